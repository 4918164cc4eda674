"""A lecture in a browser: cells that go wrong, and two windows, live and from disk."""

import os
import re
import signal

import numpy as np
import psutil
import pytest

from lecturekit.edition import Edition
from lecturekit.teach.publish.site import build_site
from tests import browser as web
from tests.hall import SLIDES, Presenter, write_lesson
from tests.waiting import DECK_IS_READY, expect, until

DRAWN = int(np.random.default_rng(1).integers(1000))
FITS = "Reveal.getCurrentSlide().firstChild.getBoundingClientRect().bottom <= innerHeight"
SHARP = """(canvas) => Math.abs(canvas.width - canvas.getBoundingClientRect().width * devicePixelRatio) < 2"""
posix = pytest.mark.skipif(os.name == "nt", reason="needs signals and file modes")


@pytest.fixture(scope="module")
def presenter(tmp_path_factory):
    presenter = Presenter(write_lesson(tmp_path_factory.mktemp("hall") / "doses.ipynb"))
    yield presenter
    presenter.end()


@pytest.fixture(scope="module")
def on_disk(tmp_path_factory):
    write_lesson((course := tmp_path_factory.mktemp("course")) / "doses.ipynb")
    site = build_site(Edition.of(course), tmp_path_factory.mktemp("site")).parent
    return (site / "doses-slides.html").as_uri()


@pytest.fixture(scope="module")
def opened(browser):
    """The room's window and the speaker's, for an address. Each pair is opened once."""
    context, pairs, faults = browser.new_context(viewport={"width": 1280, "height": 720}), {}, []
    context.set_default_timeout(60_000)
    context.on("weberror", lambda fault: faults.append(fault.error.stack))

    def opened(address):
        if address not in pairs:
            (room := context.new_page()).goto(address)
            ready(room)
            with room.expect_popup() as popup:
                room.keyboard.press("s")
            pairs[address] = room, ready(popup.value)
        room, speaker = pairs[address]
        for key in ("PageUp", "Shift+R"):
            room.keyboard.press(key)
        at(speaker, "Start")
        expect(room.locator(".changed, .stale")).to_have_count(0)
        return room, speaker

    yield opened
    context.close()
    assert faults == []


@pytest.fixture
def live(opened, presenter):
    return opened(presenter.address)


@pytest.fixture(params=["live", "on disk"])
def windows(request, opened):
    if request.param == "live":
        return request.getfixturevalue("live")
    return opened(request.getfixturevalue("on_disk"))


def ready(page):
    page.wait_for_function(f"{DECK_IS_READY} && document.readyState === 'complete'")
    return page


def here(page, selector):
    return page.locator(f"section.present {selector}")


def at(page, headline):
    expect(here(page, "h2")).to_have_text(headline)


def go(page, headline, *others):
    page.evaluate(
        "(i) => { document.activeElement.blur(); Reveal.slide(i) }", list(SLIDES).index(headline)
    )
    for window in (page, *others):
        at(window, headline)


def start(page, code=None, where="section.present"):
    editor = page.locator(f"{where} textarea")
    if code is not None:
        editor.fill(code)
    editor.press("Shift+Enter")
    return page.locator(f"{where} .outputs")


def run(page, code=None, where="section.present"):
    with page.expect_response("**/cells"):
        return start(page, code, where)


def test_an_edit_reaches_the_room_carries_forward_and_is_put_back(live):
    room, speaker = live
    go(speaker, "More", room)
    run(speaker, "doses.append(100)\nsum(doses)")
    expect(here(room, "textarea")).to_have_value("doses.append(100)\nsum(doses)")
    expect(here(room, ".outputs")).to_have_text("106")
    go(room, "Chance", speaker)
    for window in live:
        expect(here(window, ".outputs")).to_have_text(str(DRAWN + 106))
    mark = here(room, ".sheet").evaluate("sheet => getComputedStyle(sheet, '::after').content")
    assert "edit on slide 3" in mark
    room.reload()
    expect(here(room, ".outputs")).to_have_text(str(DRAWN + 106))
    go(room, "More", speaker)
    here(room, "button").click()
    expect(here(speaker, "textarea")).to_have_value(SLIDES["More"][0])
    go(room, "Chance", speaker)
    expect(here(speaker, ".live:not(.stale) .outputs")).to_have_text(str(DRAWN + 16))


def test_the_scratch_cell_starts_from_the_slide_and_hidden_code_opens(live):
    room, speaker = live
    for headline, total in (("Doses", "6"), ("Hidden", "16")):
        go(speaker, headline, room)
        speaker.keyboard.press("e")
        run(speaker, "total = sum(doses)\ndoses.clear()", "dialog")
        run(speaker, "total", "dialog")
        expect(room.locator("dialog[open] .outputs")).to_have_text(total)
        speaker.keyboard.press("Escape")
        expect(room.locator("dialog")).to_be_hidden()
    expect(here(room, "textarea")).to_have_count(0)
    speaker.keyboard.press("c")
    expect(here(room, "textarea")).to_have_value(SLIDES["Hidden"][0])
    expect(run(speaker, "min(doses)")).to_have_text("1")


def test_a_figure_that_cannot_be_drawn_harms_no_later_cell(live):
    room, _ = live
    go(room, "Doses")
    expect(run(room, r'plt.title("$\beta$")')).to_contain_text("ValueError")
    go(room, "More")
    expect(run(room, "sum(doses) + 1")).to_have_text("7")


@pytest.mark.parametrize(
    "code",
    [
        "for i in range(500): print(i)",
        "plt.hist(rng.normal(size=99))",
        "print(*range(99), sep='\\n')\nfor i in range(3): plt.subplots()",
        "lk.load('bodyfat').head(60)",
        "x = 1\n" * 60 + "1 / 0",
    ],
    ids=["text", "hist", "both", "table", "code"],
)
def test_long_output_stays_on_the_slide(live, code):
    room, speaker = live
    go(speaker, "Chance", room)
    run(speaker, code)
    expect(here(room, ".changed")).to_have_count(1)
    room.wait_for_function(FITS)
    assert (
        room.evaluate("+Reveal.getCurrentSlide().firstChild.style.getPropertyValue('--scale')")
        > 0.7
    )
    if "hist" in code:
        assert here(room, ".outputs > *").evaluate_all("all => all.map(e => e.tagName)") == ["IMG"]
    if "500" in code:
        here(speaker, ".outputs").evaluate("box => box.scrollTop = box.scrollHeight / 2")
        room.wait_for_function(
            "box => box.scrollTop > 999", arg=here(room, ".outputs").element_handle()
        )


def test_explorers_live_through_an_endless_loop_that_stop_ends(live):
    room, speaker = live
    go(room, "Doses", speaker)
    start(room, "while True: time.sleep(0.01)")
    go(room, "Tilt", speaker)
    expect(speaker.locator(".status")).to_contain_text("slide 2 is running")
    here(room, "[type=range]").fill("8")
    here(room, "button:text('New sample')").click()
    first = np.random.default_rng(1).uniform()
    expect(here(room, ".lk-readout")).to_have_text(f"Slope 8 from {first:.3f}")
    speaker.get_by_role("button", name="Stop").click()
    expect(room.locator(".status")).to_be_hidden()
    go(room, "Doses")
    expect(here(room, ".outputs")).to_have_text("Stopped.")
    go(room, "More")
    expect(run(room, "sum(doses) + 1")).to_have_text("7")


def test_python_comes_back_with_the_edits_after_a_deaf_cell_or_a_crash(live, tmp_path):
    room, _ = live
    go(room, "Doses")
    run(room, "doses = [20]")
    room.keyboard.press("Escape")
    room.keyboard.press("e")
    deaf, sign = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)", tmp_path / "deaf"
    code = f"{deaf}\nos.mkdir({str(sign)!r})\nwhile True: time.sleep(1)"
    outputs = start(room, code, "dialog")
    until(sign.exists, "The cell has not begun")  # Stop also shows while a cell waits its turn
    room.locator("dialog").get_by_role("button", name="Stop").click()
    expect(outputs).to_contain_text("Stopped, by starting Python again")
    expect(run(room, "os._exit(1)", "dialog")).to_contain_text("Python ended")
    expect(run(room, "doses", "dialog")).to_have_text("[20]")
    run(room, "print(*range(99), sep='\\n')\nplt.hist(doses)", "dialog")
    expect(outputs.locator("img")).to_be_in_viewport(ratio=0.99)


@posix
def test_ctrl_c_stops_only_a_cell_and_a_restart_comes_back_to_the_same_place(live, presenter):
    room, speaker = live
    go(room, "Doses", speaker)
    run(room, "doses = [20]")
    go(room, "More", speaker)
    outputs = start(room, "while True: time.sleep(0.01)")
    expect(room.locator(".status")).to_contain_text("slide 3")
    for _ in range(3):
        presenter.process.send_signal(signal.SIGINT)
        expect(outputs).to_have_text("Stopped.")
    expect(run(room, "len(doses)")).to_have_text("1")

    address, kernels = presenter.address, psutil.Process(presenter.process.pid).children()
    presenter.process.communicate("q\n", timeout=60)
    assert presenter.process.returncode == 0 and not any(each.is_running() for each in kernels)
    expect(room.locator(".status")).to_contain_text("Run the same command again")
    go(speaker, "Hidden", room)
    presenter.start()
    assert presenter.address == address
    expect(room.locator(".status")).to_be_hidden()
    room.keyboard.press("c")
    expect(run(room, "doses + [1]")).to_have_text("[20, 1]")
    at(speaker, "Hidden")
    (record,) = presenter.runtime.glob("lecturekit/*")
    assert record.stat().st_mode & 0o077 == 0


def test_nothing_answers_without_the_secret_and_bad_requests_are_refused(live, presenter):
    request, folder = live[0].request, presenter.address.removesuffix("slides.html")
    for name in ("slides.html", "cells", "frames", "window"):
        assert request.get(re.sub(r"\w{48}", "0" * 48, folder) + name).status == 403
    for body in ({"run": 99, "source": "1"}, {"scratch": -2, "source": "1"}, {"back": []}):
        assert request.post(folder + "cells", data=body).status == 400


def test_explorers_are_in_step_both_ways_and_after_a_reload(windows):
    room, speaker = windows
    go(room, "Tilt", speaker)
    for mover, other, slope in ((speaker, room, "7"), (room, speaker, "3")):
        here(mover, "[type=range]").fill(slope)
        expect(here(other, ".lk-readout")).to_contain_text(f"Slope {slope}")
    here(speaker, "button:text('New sample')").click()
    wanted = f"Slope 3 from {np.random.default_rng(1).uniform():.3f}"
    for window in windows:
        expect(here(window, ".lk-readout")).to_have_text(wanted)
        window.reload()
        expect(here(ready(window), ".lk-readout")).to_have_text(wanted)
    here(room, "button:text('Reset')").click()
    expect(here(speaker, ".lk-readout")).to_contain_text("Slope 1")


def test_the_speaker_sees_notes_and_the_next_step_and_the_room_does_not(windows):
    room, speaker = windows
    preview = speaker.frame_locator("iframe")
    speaker.keyboard.press("ArrowRight")
    at(room, "Doses")
    expect(speaker.locator(".speaker-words")).to_have_text("Say what a dose is.")
    at(preview, "More")
    go(room, "Pick", speaker)
    expect(here(preview, "details[open]")).to_contain_text("Three twos")
    for window in windows:
        at(window, "Pick")
        expect(here(window, "details[open]")).to_have_count(0)


def test_answers_follow_the_step_through_rehearsal_and_reload(windows):
    room, speaker = windows
    go(room, "Pick", speaker)
    here(speaker, "summary").first.click()
    expect(here(room, "details[open]")).to_contain_text("One too few")
    room.keyboard.press("PageDown")
    expect(here(speaker, "details[open]")).to_contain_text("Three twos")
    room.reload()
    expect(here(ready(room), "details[open]")).to_contain_text("Three twos")
    for key in ("PageDown", "PageDown"):
        room.keyboard.press(key)
    expect(here(speaker, ".answer")).to_be_visible()
    for way in (lambda: go(room, "Pick"), lambda: [room.keyboard.press("PageUp") for _ in "123"]):
        room.keyboard.press("End")
        way()
        at(speaker, "Pick")
        for window in windows:
            expect(window.locator("details[open]")).to_have_count(0)
    room.reload()
    ready(room).keyboard.press("PageDown")
    at(room, "Pick")
    expect(here(room, "details[open]")).to_contain_text("Three twos")


@pytest.mark.parametrize("key", ["PageDown", "ArrowRight"])
def test_a_turn_behind_the_black_screen_only_lifts_it(windows, key):
    room, speaker = windows
    go(room, "Pick", speaker)
    speaker.keyboard.press("b")
    expect(room.locator(".reveal.paused")).to_have_count(1)
    room.keyboard.press(key)
    for window in windows:
        expect(window.locator(".reveal.paused")).to_have_count(0)
        at(window, "Pick")
        expect(here(window, "details[open]")).to_have_count(0)


def test_the_overview_takes_a_click_and_leaves_an_explorer_sharp(windows):
    room, speaker = windows
    go(room, "Chance", speaker)
    for _ in range(2):  # to the explorer, and then from it to itself
        room.keyboard.press("o")
        room.locator("section:has(canvas)").click()
        expect(room.locator(".overview")).to_have_count(0)
        at(speaker, "Tilt")
        room.wait_for_function(SHARP, arg=here(room, "canvas").element_handle())
    assert web.painted(here(room, ".lk-explorer"))["r"] > 0.9

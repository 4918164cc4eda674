"""Explorers on a page with no Python: what can be dragged, and how another window follows."""

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from pytest import approx
from scipy import stats

import lecturekit as lk
from lecturekit.teach.publish import cells
from lecturekit.teach.publish.assets import assets
from lecturekit.teach.publish.recording import record
from lecturekit.teach.publish.stored import Store
from tests import browser as web
from tests.waiting import expect

PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Explorers</title>
<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="course.css">
<main>{}</main><p style="height: 200vh"></p><script src="course.js"></script>
<script>mountAll(document); changes = 0; addEventListener("lk-change", () => changes++)</script>"""


def write_page(folder, explorer, **limits):
    (folder / "assets").mkdir(exist_ok=True)
    for name in ("course.css", "course.js"):
        (folder / name).write_bytes(assets()[name])
    ((recording, parts),) = record([explorer], **limits)
    html = cells.mount(
        recording.explorer,
        samples=recording.samples,
        strides=recording.strides,
        parts=[(first, Store(folder, "test").put(script)) for first, script in parts.items()],
    )
    (folder / "page.html").write_text(PAGE.format(html), "utf-8")
    return (folder / "page.html").as_uri()


@pytest.fixture
def visit(browser, tmp_path):
    faults = []
    with browser.new_context(viewport={"width": 900, "height": 700}, has_touch=True) as context:

        def visit(explorer, **limits):
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.goto(write_page(tmp_path, explorer, **limits))
            page.wait_for_function("document.fonts.status === 'loaded'")  # they move the picture
            return page, page.locator(".lk-explorer")

        yield visit
    assert faults == []


def test_a_second_window_takes_the_state_and_tells_nobody(visit):
    game = lk.explore.explorer(
        answer=lk.explore.Buttons("Answer", ["Hide", "Show"], fresh=True),
        level=lk.explore.Slider("Level", [1, 2, 3]),
    )(lambda answer, level, rng: lk.explore.Scene([], f"{answer} {level} {rng.random()}."))
    (first, one), (second, other) = visit(game()), visit(game())
    one.get_by_role("button", name="New sample").click()
    one.get_by_role("slider").press("End")
    one.get_by_label("Show").check()
    state = one.evaluate("box => box.state()")
    assert state == {"at": [1, 2], "sample": 1, "moved": {}}
    other.evaluate("(box, state) => box.restore(state)", state)
    expect(other.locator(".lk-readout")).to_have_text(game().scene([1, 2], 1).readout)
    expect(other.get_by_label("Show")).to_be_checked()
    one.get_by_role("button", name="Reset").click()
    assert [page.evaluate("changes") for page in (first, second)] == [4, 0]


def centre(ring):
    edge = ring.bounding_box()
    return edge["x"] + edge["width"] / 2, edge["y"] + edge["height"] / 2


def pull(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=5)
    page.mouse.up()


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    path = [{"x": x, "y": y} for x, y in np.linspace(start, end, 6)]
    for kind, fingers in [("Start", path[:1]), *(("Move", [at]) for at in path[1:]), ("End", [])]:
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})


def test_a_line_is_moved_by_mouse_finger_and_keys(visit):
    page, box = visit(lk.explore.fit_by_hand())

    def shows(level, slope):
        men = lk.load("bodyfat").loc[[2, 12, 19, 20, 21, 22]].round()
        total = ((men.weight - level - slope * (men.height - 181)) ** 2).sum()
        expect(box.locator(".lk-readout")).to_contain_text(f"S = {total:.1f} kg²")
        expect(box.locator(".value")).to_have_text([f"{level}", f"{slope:.2f}"])

    left, right = box.get_by_role("button", name="Handle: Slope (kg per cm)").all()
    web.drag(page, box, 181, 88)
    shows(88, 0.2)
    swipe(page, centre(right), web.screen_position(box, 200, 88 + 17 * 0.65))
    shows(88, 0.65)
    assert centre(left) == approx(web.screen_position(box, 165, 88 - 16 * 0.65), abs=1)
    left.press("ArrowUp")  # which flattens the line
    shows(88, 0.6)
    for _ in range(4):
        right.press("Shift+ArrowUp")
    shows(88, 1.3)
    pull(page, web.screen_position(box, 184, 92), web.screen_position(box, 184, 89))  # no ring here
    shows(85, 1.3)
    assert page.evaluate("scrollY") == 0
    swipe(page, web.screen_position(box, 184, 70), web.screen_position(box, 184, 105))
    page.wait_for_function("scrollY > 50")
    shows(85, 1.3)


def test_the_dot_in_the_bowl_moves_two_sliders_of_a_thinned_recording(visit):
    page, box = visit(lk.explore.bowl(), budget=30_000)
    assert int(box.get_by_role("slider").last.get_attribute("max")) < 26
    dot = box.get_by_role("button", name="Weight at 181 cm and Slope")
    pull(page, centre(dot), (899, 1))
    expect(box.locator(".value")).to_have_text(["94", "1.3"])
    found = Axe().run(page).response["violations"]
    assert [fault["id"] for fault in found if fault["impact"] in ("serious", "critical")] == []
    dot.press("ArrowDown")
    expect(box.locator(".lk-readout")).to_have_text(
        lk.explore.bowl(level=92, slope=1.3).scene().readout
    )


def test_a_free_point_is_dragged_without_python_and_is_there_after_a_reload(visit):
    page, box = visit(lk.explore.outlier())
    men = lk.load("bodyfat").iloc[1:30]
    r = stats.pearsonr([80, *men.height], [150, *men.weight]).statistic
    web.drag(page, box, 81, 149)
    for _ in range(2):
        expect(box.locator(".lk-readout")).to_contain_text(f"150 kg, Pearson's r = −{-r:.2f}")
        page.reload()

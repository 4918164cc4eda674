"""The site, the slides and voting in Firefox and WebKit, by mouse and keyboard."""

import asyncio
import base64
import re
import shutil
import threading
import zlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image
from pytest import approx
from selenium.common import JavascriptException
from selenium.webdriver import Keys
from selenium.webdriver.common.print_page_options import PrintOptions

import lecturekit as lk
from lecturekit.cli import main
from lecturekit.exercises.bank import questions
from lecturekit.teach import pages
from lecturekit.teach.publish import cells, narrow
from lecturekit.teach.publish.assets import assets
from tests import browser as web
from tests.other_browsers import PHONE, PROGRAMS, running
from tests.phones import Phone
from tests.test_site import ALL_IN_SIGHT, CUT_WITHOUT_A_SIGN, STEMS, WALK, misfits
from tests.test_voting_in_the_hall import FITS, ONWARD
from tests.waiting import DECK_IS_READY

LESSON = "05-least-squares"
HERE = "section.present"
ADDRESS = "document.querySelector('.vote-address').textContent"
NARROW_ENOUGH = "document.documentElement.scrollWidth <= innerWidth"
# Under this size an iPhone zooms in on a field that is touched.
SMALL_FIELDS = """[...document.querySelectorAll("select, [type=text], [type=search]")]
    .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16).length"""


@pytest.fixture(scope="module", params=PROGRAMS)
def engine(request, tmp_path_factory):
    if absent := [name for name in PROGRAMS[request.param] if not shutil.which(name)]:
        web.missing(f"not on PATH: {', '.join(absent)}")
    with running(request.param, tmp_path_factory.mktemp(request.param)) as browser:
        yield browser


@pytest.fixture
def visit(engine):
    yield engine.open
    engine.close_windows()


@pytest.fixture(scope="module")
def host(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_an_error_in_a_script_is_noticed(visit, tmp_path):
    (page := tmp_path / "broken.html").write_text("<button onclick='absent()'>Fail</button>")
    (window := visit(page)).click("button")
    with pytest.raises(JavascriptException, match=r"absent|Script error"):
        window.find("button")


@pytest.fixture
def typeset(visit, tmp_path):
    """Opens some formulas as a lesson would show them."""

    def typeset(texts, style=""):
        for name, content in assets().items():
            (tmp_path / name).write_bytes(content)
        head = '<link rel="stylesheet" href="course.css"><link rel="stylesheet" href="site.css">'
        body = "".join(narrow.fitted(cells.prose(text)) for text in texts)
        html = pages.page("Formulas", body, f"{head}<style>{style}</style>")
        (tmp_path / "page.html").write_text(html, "utf-8")
        return visit(tmp_path / "page.html")

    return typeset


def runs(inked):
    """Where each stretch of ink begins and ends."""
    return np.flatnonzero(np.diff(np.r_[0, inked, 0])).reshape(-1, 2)


def test_accents_sit_on_their_letters(typeset):
    """By the pixels, in hundredths of an em. Safari by itself leaves about 50."""
    marks = ["bar", "hat", "tilde", "dot", "ddot", "check", "breve", "acute", "grave", "mathring"]
    accented = [rf"\{mark} x" for mark in marks] + [r"\hat b", r"\bar y", r"\hat\sigma", r"\bar X"]
    accented += [r"\hat{\mathbf b}", r"\overline{x}"]
    grid = "p { float: left; width: 200px; height: 200px; margin: 0; padding: 30px }"
    page = typeset([f"${each}$" for each in accented], grid + "math { font-size: 100px }")
    picture = Image.open(BytesIO(page.driver.get_screenshot_as_png()))
    ink, gaps = np.array(picture.convert("L")) < 160, {}
    for i, latex in enumerate(accented):
        top, left = 200 * (i // 6), 200 * (i % 6)
        *_, mark, letter = runs(ink[top : top + 200, left : left + 200].any(axis=1))
        gaps[latex] = int(letter[0] - mark[1])
    assert all(3 <= gap <= 28 for gap in gaps.values()), gaps


def test_brackets_grow_and_symbols_neither_overlap_nor_wrap_without_need(typeset):
    formulas = {
        1: r"\begin{pmatrix} 179 \\ 198 \\ 183 \\ 196 \end{pmatrix} = a + b",
        2: r"\begin{aligned} 6 a + 1086 b_1 &= 528 \\ 1086 a + 196916 b_1 &= 95798 \end{aligned}",
        3: r"\underbrace{y_i}_{\text{total}} = \underbrace{u}_{\text{explained}} + \sum_{i=1}^n e_i",
    }
    page = typeset(f"$${latex}$$" for latex in formulas.values())

    def boxes(number, part):
        script = "(all) => [...document.querySelectorAll(all)].map((el) => el.getBoundingClientRect().toJSON())"
        return page.evaluate(script, f".math:nth-child({number}) {part}")

    assert boxes(1, "mo")[0]["height"] > 0.8 * boxes(1, "mtable")[0]["height"]
    symbols = boxes(2, "mtr:last-child :is(mn, mi:not(:empty), mo)")
    assert len(symbols) == 8 and all(a["right"] < b["left"] + 1 for a, b in pairwise(symbols))
    pieces = boxes(3, "math")
    assert len(pieces) == 3 and all(a["right"] < b["left"] + 1 for a, b in pairwise(pieces))


def test_an_exam_prints_with_no_stray_page(engine, visit, tmp_path, monkeypatch):
    if engine.driver.name != "firefox":
        pytest.skip("WebKit's driver cannot print")
    monkeypatch.setattr("secrets.token_hex", lambda size: "c3" * size)  # the exam's seed
    main(["exam", "21", "--versions=2", "--questions=1", f"--out={tmp_path}"])
    (papers := visit(tmp_path / "papers.html")).find(".page")
    a4 = PrintOptions()
    a4.set_page_size(PrintOptions.A4)
    pdf = base64.b64decode(papers.driver.print_page(a4))
    packed = re.findall(rb"(?s)/ObjStm.*?stream\s+(.*?)endstream", pdf)
    printed = re.findall(rb"/Type ?/Page\b", pdf + b"".join(map(zlib.decompress, packed)))
    assert len(printed) == papers.evaluate("document.querySelectorAll('.page').length")


def test_every_page_fits_a_phone_and_has_our_fonts(visit, site):
    phone = visit(site / "formulas.html", PHONE)
    loaded = "[...document.fonts].filter((f) => f.status === 'loaded').map((f) => f.family)"
    families = {name.strip('"') for name in phone.evaluate(loaded)}
    assert families == {"Literata", "Inter", "Latin Modern Math"}
    for name in ("formulas", "index", "glossary", "data", "practice", *STEMS):
        phone.go(site / f"{name}.html")
        phone.until(f"({CUT_WITHOUT_A_SIGN})().length === 0")
        assert phone.evaluate(NARROW_ENOUGH) and not phone.evaluate(SMALL_FIELDS), name


def explorer(window, words):
    """A selector for the explorer that has these words."""
    find = """(words) => [...document.querySelectorAll(".lk-explorer")]
        .find((box) => box.textContent.includes(words)).dataset.test = words"""
    return f"[data-test='{window.evaluate(find, words)}']"


def test_explorers_from_disk_by_slider_drag_and_keys_and_after_a_reload(visit, site):
    page = visit(site / "02-correlation.html", PHONE)
    box = explorer(page, "Points n")
    page.type(f"{box} [type=range]", Keys.HOME, Keys.RIGHT, Keys.RIGHT)
    page.shows(f"{box} .lk-readout", lk.explore.correlation(r=-0.9).scene().readout)
    tilt = page.evaluate(web.PAINTED, page.find(f"{box} canvas"))["r"]
    assert tilt == approx(-0.9, abs=0.08)

    page.go(site / f"{LESSON}.html")
    box, sliders = explorer(page, "Predict at age"), "(box) => box.state().at"
    page.drag(f"{box} [type=range]", 120, 0)
    page.shows(f"{box} .lk-readout", lk.explore.extrapolation(age=18).scene().readout)
    page.drag(f"{box} .lk-rings button", -100, 0)
    (position,) = page.evaluate(sliders, page.find(box))
    assert 5 < position < 15
    page.type(f"{box} .lk-rings button", Keys.LEFT)
    readout = lk.explore.extrapolation(age=position).scene().readout  # the ages begin at 1
    page.shows(f"{box} .lk-readout", readout)
    box = explorer(page.reload(), "Predict at age")
    page.reach(box)
    page.shows(f"{box} .lk-readout", readout)


def card(name):
    return f"[id='question-{name}']"


@pytest.mark.parametrize("where", ["on a host", "on disk"])
def test_answers_outlast_a_reload_and_lead_to_practice(visit, site, host, where):
    root, asked = host if where == "on a host" else site.as_uri(), questions("05")
    phone = visit(f"{root}/{LESSON}.html", PHONE)
    phone.evaluate("localStorage.clear()")  # one browser serves all the tests
    phone.reload().click(f"{card('05.1')} [data-letter={asked['05.1'].solved}] summary")
    phone.type(f"{card('05.3')} [type=text]", "328", Keys.ENTER)
    phone.type(f"{card('05.4')} [type=text]", "−7,5")
    phone.click(f"{card('05.4')} form button")
    for _ in range(2):
        phone.shows(f"{card('05.1')} details[open]", "Right.")
        phone.shows(f"{card('05.3')} .lk-reply", "Right.")
        phone.shows(f"{card('05.4')} .lk-reply", "Not yet.")
        phone.shows(".tally", "2 of 8 solved")
        phone.reload()

    phone.click(".standing a[href^=practice]")
    problem = "document.querySelector('#problem .asked')?.dataset.asked"
    first = phone.until(problem)
    phone.click("#problem .solution summary, #problem .lk-choice summary")
    assert phone.reload().until(problem) == first
    phone.click("#next")
    phone.until(f"({problem} ?? '{first}') !== '{first}'")
    if where == "on a host":  # on a disk, each file may have storage of its own
        phone.go(f"{root}/index.html").shows(f".lessons [data-lesson='{LESSON}']", "2 of 8 solved")
        phone.click("#review")
        phone.shows("#caption", "1 of ")


def test_the_contents_the_search_and_a_term_open_and_close(visit, site):
    phone = visit(site / "index.html", PHONE)
    shown = "(selector) => document.querySelector(selector).checkVisibility()"
    for close in (lambda: phone.press(Keys.ESCAPE), lambda: phone.click(".find")):
        assert not phone.evaluate(shown, "#contents")
        phone.click(".menu")
        phone.shows("#contents", "Least squares")
        close()
    assert not phone.evaluate(shown, "#contents")
    phone.type("#search input", "BÉRKELEY girl")
    phone.shows("#search li:only-child mark", "Berkeley")
    phone.click("#search li a")
    top = "document.getElementById('beyond-the-data')?.getBoundingClientRect().top"
    phone.until(f"{top} > 0 && {top} < 200")
    phone.loaded().click("#term-extrapolation")
    phone.shows(".meaning", "outside the range of the data")
    phone.click(".menu")
    assert not phone.evaluate(shown, ".meaning")


# Derivations, matrices and tables. With no graphics card, WebKit takes seconds over each deck.
@pytest.mark.parametrize("stem", [STEMS[5], STEMS[8], STEMS[17]])
def test_no_slide_overflows_or_shrinks_far(visit, site, stem):
    assert misfits(visit(site / f"{stem}-slides.html").evaluate(WALK)) == []


def with_speaker(engine, address):
    (room := engine.open(address)).until(DECK_IS_READY)
    (speaker := engine.opened_by(lambda: room.press("s")).loaded()).until(DECK_IS_READY)
    return room, speaker


def turn_to(window, selector):
    script = "(part) => Reveal.slide(Reveal.getSlides().findIndex((s) => s.querySelector(part)))"
    window.evaluate(script, selector)


def test_two_windows_on_disk_keep_in_step(engine, visit, site):
    room, speaker = with_speaker(engine, site / f"{LESSON}-slides.html")
    turn_to(speaker, ".lk-choice")
    room.click(f"{HERE} .lk-choice details:last-child summary")
    speaker.find(f"{HERE} details:last-child[open]")
    speaker.press(Keys.PAGE_DOWN)
    room.shows(f"{HERE} details[open]", "Right.")
    room.reload().shows(f"{HERE} details[open]", "Right.")

    turn_to(room, explorer(room, "Predict at age"))
    speaker.shows(f"{HERE} .slider", "Predict at age")
    speaker.type(f"{HERE} [type=range]", Keys.END)
    room.shows(f"{HERE} .lk-readout", lk.explore.extrapolation(age=18).scene().readout)
    room.press("o")
    room.until(ALL_IN_SIGHT)
    room.click(".overview [data-slide='2']")
    speaker.find(f"{HERE}[data-slide='2']")


def test_a_lecture_with_a_live_cell_and_a_phone(engine, visit):
    with web.serve("present", "05", "--vote", "--listen", "127.0.0.1") as address:
        room, speaker = with_speaker(engine, address)
        speaker.press("e")
        speaker.type("dialog textarea", "6 * 7", Keys.SHIFT, Keys.ENTER)
        room.shows("dialog .outputs", "42")
        speaker.press(Keys.PAGE_DOWN)

        address = "http://" + room.until(f"{ADDRESS}.includes('127.0.0.1') && {ADDRESS}")
        # Two windows of one browser would be one phone, so the second has no browser.
        phone, other = visit(address, PHONE), Phone(address)
        phone.shows("h1", "You are in")
        asyncio.run(other.look())
        speaker.shows(".vote-desk", "2 phones")

        def counted(votes):
            room.shows(f"{HERE} .vote-count b", votes)
            speaker.shows(".vote-desk b", votes)
            assert phone.evaluate(NARROW_ENOUGH) and not phone.evaluate(SMALL_FIELDS)
            room.press("a")
            speaker.find(f"{HERE} .vote[data-stage=answer]")
            assert room.evaluate(FITS)

        def onward(title):
            assert room.evaluate(ONWARD)
            phone.shows("h1", title)

        onward("05.1")
        phone.click(f".option[value={questions('05')['05.1'].solved}]")
        phone.shows("footer", "Counted")
        phone.reload().find(".option[aria-pressed=true]")
        asyncio.run(other.look())
        assert asyncio.run(other.vote(questions("05")["05.1"].solved)) == 200
        counted("2")
        room.shows(f"{HERE} li.right .vote-bar", "100%")

        onward("05.2")
        phone.type(".number input", "1,5")
        phone.click(".number button")
        phone.click(".send")
        phone.shows("footer", "Counted: −1,5")
        counted("1")
        room.shows(f"{HERE} .vote-text", "−1.5")

        onward("05.3")
        phone.until("[...document.fonts][0].status === 'loaded'")  # for the question's formula
        room.press("a")
        onward("Every eye")
        phone.drag(".pad canvas", 100, -40)
        left, right = phone.evaluate(
            "[...document.querySelectorAll('.range input')].map((end) => +end.value)"
        )
        assert left < 0.5 < right
        phone.click(".send")
        phone.shows(".card .lk-readout", "Your line has S")
        phone.reload().shows(".card .lk-readout", "Your line has S")
        counted("1")
        room.shows(f"{HERE} .lk-readout", "The best line in this room")

"""The static site from a folder with the network off, and the same slides live."""

import base64
import gzip
import html
import json
import re
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from pytest import approx

import lecturekit as lk
from lecturekit.exercises import Number
from lecturekit.exercises.bank import generators, questions
from lecturekit.explore.frames import pack
from lecturekit.paths import NOTEBOOKS
from lecturekit.teach.publish.recording import record
from lecturekit.teach.publish.search import words
from tests import browser as web
from tests.waiting import DECK_IS_READY, expect

STEMS = [path.stem for path in sorted(NOTEBOOKS.glob("*.ipynb"))]
each_lesson = pytest.mark.parametrize("stem", STEMS)
SLIDE = """() => {
    const sheet = Reveal.getCurrentSlide().firstChild;
    const boxes = [...sheet.querySelectorAll("p, li, pre, table, math, canvas, img, label, button, textarea")]
        .filter((el) => el.checkVisibility()).map((el) => el.getBoundingClientRect());
    return {
        at: Reveal.getIndices().h,
        last: Reveal.isLastSlide() && !Reveal.availableFragments().next,
        outside: boxes.some((b) => b.bottom > innerHeight || b.right > innerWidth || b.left < 0 || b.top < 0),
        scale: +sheet.style.getPropertyValue("--scale"),
    };
}"""
# Every step of a deck. It is turned from inside and unpainted, which leaves only the layout to do.
WALK = f"""async () => {{
    document.body.style.opacity = 0;
    const steps = [];
    for (;;) {{
        await new Promise((done) => setTimeout(done));
        steps.push(({SLIDE})());
        if (steps.at(-1).last) return steps;
        dispatchEvent(new KeyboardEvent("keydown", {{ key: "PageDown" }}));
    }}
}}"""
ALL_IN_SIGHT = """Reveal.getSlides().map((slide) => slide.getBoundingClientRect())
    .every((b) => b.width > 100 && b.left >= 0 && b.top >= 0 && b.right <= innerWidth && b.bottom <= innerHeight)"""
CUT_WITHOUT_A_SIGN = """() => [...document.querySelectorAll("main :is(math, table, pre)")].filter((el) => {
    const box = el.closest(".wide"), sign = box?.previousElementSibling;
    const cut = el.checkVisibility() && el.getBoundingClientRect().right > (box ?? document.body).getBoundingClientRect().right + 3;
    return cut && !(sign?.matches(".scrolls") && sign.checkVisibility());
}).map((el) => el.textContent)"""


@pytest.fixture
def visit(browser):
    contexts, faults = [], []

    def visit(target, width=1280, height=720, **options):
        local = not isinstance(target, str)
        contexts.append(
            browser.new_context(
                viewport={"width": width, "height": height}, offline=local, **options
            )
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        # axe reads the style sheets again by XHR, which a browser refuses for files.
        page.on("requestfailed", lambda r: r.resource_type == "xhr" or faults.append(r.url))
        page.goto(target.as_uri() if local else target)
        page.wait_for_function(
            f"document.fonts.status === 'loaded' && (!window.Reveal || {DECK_IS_READY})"
        )
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def walk(page):
    """Page Down from the first slide to the last step of the last."""
    while True:
        yield (slide := page.evaluate(SLIDE))
        if slide["last"]:
            return
        page.keyboard.press("PageDown")


def test_links_sizes_and_no_keys(site):
    assert len(STEMS) == 22
    for page in site.glob("*.html"):
        text = page.read_text("utf-8")
        for target in re.findall(r'(?:href|src)="(?!data:|#)([^"?#]+)', text):
            assert (site / html.unescape(target)).is_file(), (page.name, target)
        assert "# KEY" not in text and not re.search(r"<m[io]>(\\\w|&<)", text), page.name
    for stem in STEMS:
        page = (site / f"{stem}.html").read_text("utf-8")
        own = set(re.findall(rf"assets/{stem}-\w+\.\w+", page))
        assert own and len(page) + sum((site / name).stat().st_size for name in own) < 5e6
    for before, after in pairwise(STEMS):
        assert f'href="{after}.html" rel="next"' in (site / f"{before}.html").read_text("utf-8")


def misfits(steps):
    return [step["at"] + 1 for step in steps if step["outside"] or step["scale"] < 0.79]


@each_lesson
def test_no_slide_overflows_or_shrinks_far(site, visit, stem):
    for size in ((1280, 720), (1024, 768)):
        assert misfits(visit(site / f"{stem}-slides.html", *size).evaluate(WALK)) == []


def test_the_overview_shows_every_slide_and_the_arrows_move_by_rows(site, visit):
    page = visit(site / f"{STEMS[5]}-slides.html", 1024, 768)
    page.keyboard.press("o")
    page.wait_for_function(ALL_IN_SIGHT)
    first = page.locator("section.present").bounding_box()
    for key in ("ArrowUp", "ArrowDown", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    below = page.locator("section.present").bounding_box()
    assert below["x"] == approx(first["x"]) and 1 < (below["y"] - first["y"]) / first["height"] < 2


@each_lesson
def test_on_a_phone_nothing_is_too_wide_and_axe_finds_nothing_serious(site, visit, stem):
    page = visit(site / f"{stem}.html", 375, 700, has_touch=True, is_mobile=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert serious(page) == []
    assert page.evaluate(CUT_WITHOUT_A_SIGN) == []
    for box in page.locator(".lk-explorer:has([type=range])").all():
        box.scroll_into_view_if_needed()
        before, slider = (
            box.locator("canvas").evaluate("c => c.toDataURL()"),
            box.get_by_role("slider").first,
        )
        low = int(slider.input_value()) > int(slider.get_attribute("max")) / 2
        slider.tap(position={"x": 4 if low else slider.bounding_box()["width"] - 4, "y": 12})
        page.wait_for_function(
            "([c, old]) => c.toDataURL() !== old",
            arg=[box.locator("canvas").element_handle(), before],
        )


def serious(page):
    found = Axe().run(page).response["violations"]
    return [
        (v["id"], v["nodes"][0]["html"][:200])
        for v in found
        if v["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize(
    "name",
    [
        "index",
        "data",
        "glossary",
        "formulas",
        "handouts",
        "notebooks",
        "practice",
        "review",
        f"{STEMS[5]}",
        f"{STEMS[5]}-slides",
        f"{STEMS[5]}-solutions",
    ],
)
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_other_pages_pass_axe(site, visit, name, scheme):
    assert serious(visit(site / f"{name}.html", color_scheme=scheme)) == []


def test_recorded_frames_are_pythons_own(site, visit):
    page = visit(site / "02-correlation.html")
    box = page.locator(".lk-explorer", has_text="Points n")
    box.scroll_into_view_if_needed()
    box.get_by_role("slider").first.fill("2")
    expect(box.locator(".lk-readout")).to_have_text(lk.explore.correlation(r=-0.9).scene().readout)
    assert web.painted(box)["r"] == approx(-0.9, abs=0.08)
    box.get_by_role("slider").last.press("End")  # these frames are in another part of the recording
    box.get_by_role("button", name="New sample").click()
    far = lk.explore.correlation(r=-0.9, n=10_000).scene(sample=1)
    expect(box.locator(".lk-readout")).to_have_text(far.readout)
    xs = box.evaluate("box => [...box.lastChild.painter.frame.panels[0].marks[0].x]")
    assert xs == approx(pack(far)[1][:10_000], abs=1 / 2048)
    box = visit(site / "03-testing-correlation.html").locator(
        ".lk-explorer", has_text="Move a point"
    )
    box.get_by_role("slider").first.press("Home")
    expect(box.locator(".lk-readout")).to_contain_text("at 60 cm and 70 kg")


def test_a_grid_that_is_too_large_is_thinned_and_keeps_its_ends_and_start():
    ((recording, parts),) = record([lk.explore.correlation(r=0.55)], budget=400_000)
    values = recording.explorer.options["r"].values
    assert sum(map(len, parts.values())) <= 400_000
    assert len(values) < 41 and {-1, 0.55, 1} <= set(values)


def test_questions_give_the_notebooks_feedback(site, visit):
    page = visit(site / f"{STEMS[5]}.html")
    twins = (question.for_pages() for question in questions("05").values())
    for question in (twin for twin in twins if isinstance(twin, Number)):
        field = page.get_by_label(f"Your answer to {question.id}")
        for value in (
            f"{question.answer:.3g}".replace(".", ","),
            *(float(s.value) for s in question.slips),
            123456,
        ):
            field.fill(str(value))
            field.press("Enter")
            expect(field.locator("xpath=../../div")).to_contain_text(
                re.sub("[`*]", "", question.judge(value).message)
            )
    choice = page.locator(".lk-choice").first
    choice.locator("summary").first.click()
    expect(choice.locator("details > div").first).to_be_visible()


RUNS_CODE = re.compile(
    r"(?i)\b(re)?run(ning)? (a|an|the|this|that|its|each|every|all|it|them)\b(?! notebooks| regression)"
    r"|shift ?\+ ?enter|three dots|\blk\.(hint|solution|check|practice|review|progress)\b"
)


@each_lesson
@pytest.mark.parametrize("form", ["", "-handout", "-solutions"])
def test_no_page_tells_the_reader_to_run_a_cell(site, stem, form):
    text = words((site / f"{stem}{form}.html").read_text("utf-8").partition("<main")[2])
    assert [text[m.start() - 40 : m.end() + 40] for m in RUNS_CODE.finditer(text)] == []


def answer(card, question):
    """Give the right answer to a question, as a student would."""
    expect(card.locator(".lk-answer")).to_have_attribute("autocomplete", "off")  # it is live
    if card.locator(".lk-choice").count():
        return card.locator(f"[data-letter={question.solved}] summary").click()
    for letter in question.solved if question.listed else ():
        card.locator(f"[value={letter}]").check()
    for box, value in zip(
        card.get_by_role("textbox").all(), np.ravel(question.solved), strict=False
    ):
        box.fill(f"{value:.5g}")
    return card.get_by_role("button", name="Check").click()


@each_lesson
def test_every_question_can_be_solved_on_the_page(site, visit, stem):
    page, asked = visit(site / f"{stem}.html", 390, 800), questions(stem)
    text = page.inner_text("main")
    for name, question in asked.items():
        assert text.count(f"Question {name}.") == 1
        answer(card := page.locator(f"[id='question-{name}']"), question.for_pages())
        expect(card.get_by_text("Right.", exact=True).locator("visible=true")).to_have_count(1)
    expect(page.locator(".tally").last).to_have_text(f"Done, {len(asked)} of {len(asked)} solved")


def test_every_generator_has_twenty_different_problems_stored(site):
    outline = json.loads((site / "assets/outline.js").read_text().partition("=")[2].rstrip(";\n"))
    for lesson in outline["lessons"]:
        assert list(lesson["problems"]) == [each.name for each in generators(lesson["name"])]
        for name, address in lesson["problems"].items():
            packed = base64.b64decode((site / address).read_text().split('"')[1])
            problems = json.loads(gzip.decompress(packed))
            assert len(set(problems)) >= 20, name
            assert not re.search("mathjax_process|data-question='null'", "".join(problems)), name


def test_handouts_print_on_a4_with_or_without_solutions(site, visit):
    why = questions("01")["01.2"].why
    edition = re.search(r"Edition (\w+)", (site / "01-covariance.html").read_text("utf-8"))[1]
    scene = lk.explore.units(height="mm", weight="g").scene()
    for name, solved in (("handout", False), ("solutions", True)):
        page = visit(site / f"01-covariance-{name}.html", 658)
        page.emulate_media(media="print")
        assert (why in page.inner_text("main")) == solved
        stamp = f"Handout {'with' if solved else 'without'} solutions · edition {edition}"
        assert stamp in page.inner_text(".stamp")
        expect(page.locator(".frames")).to_have_count(4)
        frame = page.locator("figure", has_text=scene.readout)
        assert re.search(r": mm · .*: g$", frame.locator("figcaption").inner_text())
        assert frame.locator("img").evaluate("image => image.naturalWidth") > 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 658
        assert re.search(
            rb"/MediaBox \[0 0 59[45]\.?\d* 84[12]", page.pdf(prefer_css_page_size=True)
        )
    sheet = visit(site / "formulas.html").pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", sheet)) == 1


@contextmanager
def presented(visit, *words):
    """The page closes first, or a request for frames could fail as the server ends."""
    with web.serve("present", *words) as address, visit(address) as page:
        yield page, address


def lecture(page):
    """Give the whole lecture by keyboard, moving the first control of every explorer."""
    seen, moved = set(), 0
    for slide in walk(page):
        assert not slide["outside"]
        canvas = page.locator("section.present .lk-explorer:has(button) canvas")
        if slide["at"] not in seen and canvas.count() and canvas.is_visible():
            seen.add(slide["at"])
            before = canvas.evaluate("c => c.toDataURL()")
            for _ in range(8):
                page.keyboard.press("Tab")
                if page.evaluate(
                    "document.activeElement.matches('.present :is(input, select, .lk-rings button)')"
                ):
                    break
            at_end = page.evaluate(
                "document.activeElement.max && document.activeElement.value == document.activeElement.max"
            )
            page.keyboard.press("ArrowLeft" if at_end else "ArrowRight")
            page.wait_for_function(
                "([c, old]) => c.toDataURL() !== old", arg=[canvas.element_handle(), before]
            )
            assert page.evaluate(SLIDE)["at"] == slide["at"]
            moved += 1
    assert moved == page.locator(".lk-explorer:has(button)").count() > 1


@pytest.mark.parametrize("stem", [STEMS[4], STEMS[8]])
def test_a_lecture_by_keyboard_alone(site, visit, stem):
    lecture(visit(site / f"{stem}-slides.html"))
    with presented(visit, stem[:2]) as (page, _):
        lecture(page)


def test_live_cells_clickers_and_optional_sections(site, visit):
    with presented(visit, "5", "--short") as (page, address):
        assert "♣" not in "".join(page.locator(".sheet h2").all_text_contents())
        assert "♣" in "".join(
            visit(site / f"{STEMS[5]}-slides.html").locator(".sheet h2").all_text_contents()
        )
        assert (
            page.request.post(re.sub(r"\w{48}/.*", "wrong/run", address), data='"1"').status == 403
        )
        page.keyboard.press("End")
        page.keyboard.press("e")
        for code, shown in (
            ("len(lk.load('bodyfat')) + 1", "242"),
            ("nothing", "NameError"),
            ("lk.explore.outlier()", "172 cm"),
        ):
            page.locator("dialog textarea").fill(code)
            page.keyboard.press("Shift+Enter")
            expect(page.locator("dialog .outputs")).to_contain_text(shown)
        web.drag(page, page.locator("dialog .lk-explorer"), 80, 150)
        expect(page.locator("dialog .lk-readout")).to_contain_text("80 cm and 150 kg")
        page.keyboard.press("PageDown")
        for key in ("PageDown", "ArrowRight"):
            page.evaluate(
                "Reveal.slide(Reveal.getSlides().findIndex(s => s.querySelector('[type=range]')), 0, 99)"
            )
            at = page.evaluate(SLIDE)["at"]
            page.locator("section.present [type=range]").first.click()
            page.wait_for_function("document.activeElement === document.body")
            page.keyboard.press(key)
            assert page.evaluate(SLIDE)["at"] == at + 1

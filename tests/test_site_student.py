"""A student with only a phone, on a site of two lessons that is opened from disk."""

import json
import random
import re
import shutil
import zipfile
from io import BytesIO

import pandas as pd
import pytest
from nbformat.v4 import new_code_cell

import lecturekit as lk
from lecturekit import workspace
from lecturekit.edition import Edition
from lecturekit.exercises import study, views
from lecturekit.exercises.bank import generators, questions
from lecturekit.paths import NOTEBOOKS
from lecturekit.teach import pages
from lecturekit.teach.publish import glossary, narrow
from lecturekit.teach.publish.assets import HERE
from lecturekit.teach.publish.cells import prose
from lecturekit.teach.publish.practice import MOST_DRAWS
from lecturekit.teach.publish.search import words
from lecturekit.teach.publish.site import build_site
from lecturekit.teach.publish.stored import digest
from tests import browser as web
from tests import test_study as rules
from tests.test_site import answer, serious
from tests.waiting import expect, until

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
LESSON = "05-least-squares.html"
PREFIX = 'lecturekit:"Lines":'
TEXT_IN_THE_COURSES_LANGUAGE = """() => [...document.querySelectorAll("body *:not(pre, pre *, .lk-reply *, .solution *):lang(de)")]
    .flatMap((el) => [...el.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data)).join(" ")"""
GERMAN = {
    "Maß",
    "Zahl",
    "Über",
    "anfang",
    "review",
    "Grüße",
    "Was",
    "ist",
    "Zähle",
    "Summe",
    "dazu",
}


def listing(folder, *names, settings='title = "Lines"'):
    (folder / "course.toml").write_text(f"{settings}\n[[parts]]\nlessons = {list(names)}", "utf-8")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for name in ("00-start-here.ipynb", "05-least-squares.ipynb", "glossary.md", "formulas.md"):
        shutil.copy(NOTEBOOKS / name, folder)
    listing(folder, "00-start-here", "05-least-squares")
    return build_site(Edition.of(folder), tmp_path_factory.mktemp("site")).parent


@pytest.fixture
def phone(browser):
    context, faults = browser.new_context(offline=True, reduced_motion="reduce", **PHONE), []
    context.on("weberror", lambda error: faults.append(error.error.stack))
    yield context
    context.close()
    assert faults == []


def opened(context, path):
    page = context.new_page()
    page.goto(path.as_uri())
    return page


def card(page, name):
    return page.locator(f"[id='question-{name}']")


def solve(page, *names):
    for name in names:
        answer(card(page, name), questions(name[:2])[name].for_pages())


def give(page, name, text):
    card(page, name).get_by_role("textbox").fill(text)
    card(page, name).get_by_role("button", name="Check").click()


def problem_on(page):
    """Python's own copy of the practice problem that a page shows."""
    shown = page.locator("#problem .asked")
    key, asked = (shown.get_attribute(f"data-{name}") for name in ("key", "asked"))
    (generator,) = (each for each in generators(key[:2]) if each.name == key)
    drawn = map(generator.draw, range(MOST_DRAWS))
    return shown, next(each for each in drawn if digest(views.spoken(each)) == asked)


def move_on(page, button):
    """A tap becomes a click a moment later, and until then the last problem is still there."""
    last = page.locator("#problem .asked").element_handle()
    button.tap()
    page.wait_for_function("last => !last.isConnected", arg=last)


def test_half_a_lesson_then_close_the_browser_come_back_and_practise(browser, site, tmp_path):
    def start():
        return browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=web.CHROMIUM, offline=True, **PHONE
        )

    with start() as monday:
        page = opened(monday, site / "index.html")
        expect(page.locator(".opening canvas")).to_be_in_viewport()
        page.get_by_role("main").get_by_role("link", name="Least squares").tap()
        page.wait_for_url(f"**/{LESSON}")
        solve(page, "05.1", "05.2", "05.3")
        give(page, "05.4", "7")
        page.locator("#from-z-to-r-times-z").evaluate("heading => heading.scrollIntoView()")
        expect(page.locator(".sections [aria-current]")).to_have_text("From z to r times z")

    with start() as tuesday:
        page = opened(tuesday, site / "index.html")
        expect(page.locator(".lessons .tally")).to_have_text(["Not begun", "3 of 8 solved"])
        expect(page.locator("#stopped")).to_contain_text("From z to r times z")
        page.get_by_role("link", name="Go on with 05").tap()
        expect(page.locator("#from-z-to-r-times-z")).to_be_in_viewport()
        expect(card(page, "05.1").get_by_text("Right.")).to_be_visible()
        expect(card(page, "05.3").locator(".lk-reply")).to_contain_text("Right.")
        expect(card(page, "05.4").get_by_role("textbox")).to_have_value("7")
        expect(card(page, "05.4").locator(".lk-reply")).to_contain_text("Not yet.")
        solve(page, "05.4", "05.5", "05.6", "05.7", "05.8")
        expect(page.locator(".tally")).to_have_text("Done, 8 of 8 solved")

        page.get_by_role("link", name="Practise this lesson").tap()
        met = []
        for _ in generators("05")[1:]:
            shown, problem = problem_on(page)
            answer(shown, problem)
            expect(shown).to_have_attribute("data-status", "right")
            met.append(shown.get_attribute("data-key"))
            move_on(page, page.get_by_role("button", name="Next problem"))
        page.locator("#problem").get_by_text("Solution", exact=True).tap()
        expect(page.locator("#problem .solution[open]")).to_be_visible()
        missed = page.locator("#problem .asked").get_attribute("data-key")
        assert sorted([*met, missed]) == sorted(each.name for each in generators("05"))
        seen = page.locator(".asked").get_attribute("data-asked")

        page.goto((site / "index.html").as_uri())
        expect(page.locator("#go-on")).to_contain_text("Go on with 00")
        page.locator("#review").tap()
        expect(page.locator("#problem .asked")).to_have_attribute("data-key", missed)
        assert page.locator(".asked").get_attribute("data-asked") != seen
        while not page.get_by_text("That was the last.").count():
            answer(*problem_on(page))
            move_on(page, page.locator("#next"))
        expect(page.locator("#problem")).to_contain_text(re.compile(r"first try: (\d) of \1\."))


def test_practice_loads_only_what_it_shows_and_survives_a_reload(phone, site):
    page, scripts = phone.new_page(), []
    page.on("request", lambda request: scripts.append(request.url))
    page.goto((site / "practice.html").as_uri() + "?lesson=05-least-squares")
    shown, problem = problem_on(page)
    answer(shown, problem)
    assert sum("05-least-squares-" in url for url in scripts) == 1
    page.reload()
    assert problem_on(page)[1].prompt == problem.prompt
    expect(shown).to_have_attribute("data-status", "right")
    while not page.locator("#problem canvas").count():
        move_on(page, page.locator("#next"))
        shown.wait_for()
    expect(page.locator("#problem .lk-readout")).to_be_empty()
    assert page.locator("#problem canvas").get_attribute("aria-label") and serious(page) == []


def test_no_reply_stands_under_another_answer(phone, site):
    page = opened(phone, site / LESSON)
    give(page, "05.3", "328")
    expect(reply := card(page, "05.3").locator(".lk-reply")).to_contain_text("Right.")
    card(page, "05.3").get_by_role("textbox").fill("3")
    expect(reply).to_be_empty()
    page.goto((site / "data.html").as_uri())
    page.go_back()
    expect(card(page, "05.3").get_by_role("textbox")).to_have_value("328")
    expect(reply).to_contain_text("Right.")


def test_back_and_reload_restore_the_controls_and_the_picture_together(phone, site):
    page = opened(phone, site / LESSON)
    box = page.locator(".lk-explorer", has_text="x from y")
    box.get_by_role("radio", name="x from y").check()
    box.get_by_role("slider").press("End")
    readout = lk.explore.two_lines(predict="x from y", r=1).scene().readout
    for leave in (page.reload, lambda: (page.goto((site / "data.html").as_uri()), page.go_back())):
        leave()
        box.scroll_into_view_if_needed()
        expect(box.get_by_role("radio", name="x from y")).to_be_checked()
        expect(box.locator(".value")).to_have_text(re.compile(r"^1\.0"))
        expect(box.locator(".lk-readout")).to_have_text(readout)


def test_two_tabs_share_their_answers_and_can_forget_them(phone, site):
    contents, one, two = (opened(phone, site / name) for name in ("index.html", LESSON, LESSON))
    solve(one, "05.3")
    solve(two, "05.1")
    expect(contents.locator(".tally").last).to_have_text("2 of 8 solved")
    expect(card(two, "05.3").locator(".lk-reply")).to_contain_text("Right.")
    contents.evaluate("localStorage.setItem('lecturekit:\"Other\":answer:05.1', 'theirs')")
    contents.on("dialog", lambda dialog: dialog.accept())
    contents.get_by_role("button", name="Forget them").tap()
    expect(card(two, "05.3").get_by_role("textbox")).to_have_value("")
    contents.wait_for_timeout(500)  # longer than a tab waits before it stores its place
    until(lambda: contents.evaluate("Object.values(localStorage)") == ["theirs"], "Not forgotten")


@pytest.mark.parametrize(
    "trouble",
    [
        """for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })""",
        """for (let size = 1 << 22, i = 0; size; i++)
            try { localStorage.setItem(`filler${i}`, "x".repeat(size)) } catch { size >>= 1 }""",
    ],
    ids=["absent", "full"],
)
def test_without_storage_everything_else_works(phone, site, trouble):
    phone.add_init_script(trouble)
    page = opened(phone, site / LESSON)
    solve(page, "05.1", "05.3")
    expect(page.locator(".tally")).to_have_text("2 of 8 solved")
    expect(page.get_by_text("not keeping your answers")).to_have_count(1)
    page.get_by_role("link", name="Practise this lesson").tap()
    first = problem_on(page)[1].id
    move_on(page, page.locator("#next"))
    assert problem_on(page)[1].id != first
    page.goto((site / "index.html").as_uri())
    expect(page.get_by_text("not keeping your answers")).to_be_visible()


def test_the_stored_format_and_items_that_are_damaged_or_newer(phone, site):
    entry = {"format": 1, "solved": True, "missed": False, "at": 1, "asked": "old", "answer": ["9"]}
    items = {
        "answer:05.2": json.dumps(entry),
        "answer:05.3": (newer := json.dumps(entry | {"format": 2})),
        "answer:05.4": "{",
        "answer:05.5": json.dumps(entry | {"answer": 5}),
        "place:05-least-squares": "null",
        "review": '{"format": 1, "keys": ["05/withdrawn"], "done": 0}',
    }
    page = opened(phone, site / LESSON)
    page.evaluate(
        "items => Object.assign(localStorage, items)", {PREFIX + k: v for k, v in items.items()}
    )
    page.reload()
    expect(page.locator(".tally")).to_have_text("1 of 8 solved")
    expect(card(page, "05.2").get_by_role("textbox")).to_have_value("")  # it has been reworded
    solve(page, "05.3", "05.4")
    expect(page.locator(".tally")).to_have_text("3 of 8 solved")
    assert page.evaluate("key => localStorage[key]", PREFIX + "answer:05.3") == newer
    expect(opened(phone, site / "review.html").locator("#problem .asked")).to_be_visible()


def test_the_pages_rules_are_the_notebooks(browser):
    """On the table of cases in test_study.py, and on random histories."""
    page = browser.new_page()
    page.add_script_tag(path=HERE / "scripts/study.js")
    script = """([answers, ...lessons]) => {
        const record = new Map(), [questions, generators] = lessons.map((pairs) => new Map(pairs));
        answers.forEach((answer, i) => {
            const key = answer.replace("!", ""), asked = key.includes("/") ? `problem ${i}` : "wording";
            record.set(key, study.after(record.get(key) ?? NOTHING, asked, key === answer, i + 1));
        });
        return [study.state(questions.get("1"), record), study.goOn(questions, record), study.reviewOrder(questions, generators, record)];
    }"""
    lessons = [
        [list(pair) for pair in each.items()] for each in (rules.QUESTIONS, rules.GENERATORS)
    ]
    for answers, *expected in rules.STATES:
        assert page.evaluate(script, [answers.split(), *lessons])[:2] == expected
    for answers, order in rules.REVIEWS:
        assert page.evaluate(script, [answers.split(), *lessons])[2] == order.split()
    rng = random.Random(0)
    for length in [*range(25)] * 6:
        answers = [rng.choice(["", "!"]) + rng.choice(rules.KEYS) for _ in range(length)]
        record = rules.record(*answers)
        assert page.evaluate(script, [answers, *lessons]) == [
            study.state(rules.QUESTIONS["1"], record),
            study.go_on(rules.QUESTIONS, record),
            study.review_order(rules.QUESTIONS, rules.GENERATORS, record),
        ]
    assert page.evaluate("REVIEW_SIZE") == study.REVIEW_SIZE


def test_search_and_the_glossary_lead_to_the_place(phone, site):
    page = opened(phone, site / "index.html")
    page.get_by_role("button", name="Search").tap()
    box, results = page.get_by_role("searchbox"), page.locator("#search li")
    box.fill("<img src=x> (")
    expect(page.locator("#search [role=status]")).to_have_text("No places found.")
    box.fill("BÉRKELEY girl")
    expect(results).to_have_count(1)
    expect(results.locator("mark")).to_have_text(["girl", "Berkeley"])
    results.get_by_role("link").tap()
    page.wait_for_url(f"**/{LESSON}#*")
    expect(page.locator("#beyond-the-data")).to_be_in_viewport()

    page.get_by_role("link", name="extrapolation").tap()
    expect(page.locator(".meaning")).to_contain_text("outside the range of the data")
    expect(page.locator(".meaning")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="In the glossary").tap()
    expect(entry := page.locator("#term-extrapolation")).to_be_in_viewport()
    entry.get_by_role("link", name="Least squares").tap()
    page.wait_for_url(f"**/{LESSON}#*")
    expect(page.locator("strong > #term-extrapolation")).to_be_in_viewport()


def test_which_words_are_linked():
    terms = glossary.read(
        prose(
            "| Term | Meaning | Lesson |\n| - | - | - |\n| Power | Of a test. | 10 |\n"
            '| Residual, e | A "miss". | 5 |\n| Standardized residual | Scaled. | 12 |'
        )
    )
    texts = [
        "## Residual\n\n`residual`, a power, a standardized residual",
        "residuals; **Residuals**",
    ]
    linked, used = glossary.link([prose(text) for text in texts], terms, "05")
    assert re.findall(r'"term"[^>]*>(.*?)</a>', "".join(linked)) == [
        "standardized residual",
        "Residuals",
    ]
    assert used == set(terms[1:]) and list(map(words, linked)) == [words(prose(t)) for t in texts]
    assert glossary.link([prose("its power")], terms, "10")[1] == {terms[0]}


def test_a_long_formula_wraps_between_terms_and_loses_nothing():
    html = pages.markdown(
        r"$$\hat y = -31.2 + 0.71\,\text{abdomen} - 0.12\,(\text{weight} - 80)^2 + 0.05\,\text{age} \times \text{wrist}$$"
    )
    fitted = narrow.fitted(html)
    pieces = ["".join(words(piece).split()) for piece in re.findall("<math.*?</math>", fitted)]
    assert "".join(pieces) == "".join(words(re.search("<math.*</math>", html)[0]).split())
    assert pieces[1:4] == ["=−31.2", "+0.71abdomen", "−0.12(weight−80)2"]


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name, exact=True).first.tap()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_the_notebook_the_241_men_and_the_course_download_from_disk(phone, site, tmp_path):
    name, content = saved(opened(phone, site / LESSON), "Notebook")
    assert name == "05-least-squares.ipynb" and json.loads(content)["nbformat"] == 4
    name, content = saved(opened(phone, site / "data.html"), "Download bodyfat.csv")
    men = pd.read_csv(BytesIO(content), index_col="case")
    assert name == "bodyfat.csv" and len(men) == 241 and men.equals(lk.load("bodyfat"))
    _, content = saved(opened(phone, site / "notebooks.html"), "this course's notebooks and data")
    zipfile.ZipFile(BytesIO(content)).extractall(tmp_path / "lessons")
    workspace.init(tmp_path / "my-course", tmp_path / "lessons")
    assert len(list(tmp_path.glob("my-course/*.ipynb"))) == 2


def test_a_bare_course_in_another_language_in_the_place_of_ours(phone, site, tmp_path):
    out, folder = shutil.copytree(site, tmp_path / "out"), tmp_path / "kurs"
    folder.mkdir()
    ask = 'lk.ask(Number("Summe", 2, prompt="Was ist $1+1$?", hints=["Zähle $1$ dazu."]))'
    for name in ("05-anfang", "review"):
        web.write_notebook(folder / f"{name}.ipynb", "import lecturekit as lk")
        cell = new_code_cell(f"from lecturekit.exercises import Number\n{ask}")
        web.edit_notebook(folder / f"{name}.ipynb", f"# Über {name}\n\nGrüße", cell)
    listing(folder, "05-anfang", "review", settings='title = "Maß & <Zahl>"\nlanguage = "de"')
    (folder / "datasets").mkdir()
    (folder / "datasets/station.csv").write_text("a\n1")
    web.edit_notebook(folder / "05-anfang.ipynb", new_code_cell('file = "datasets/station.csv"'))
    build_site(Edition.of(folder), out)
    assert (out / "downloads/datasets/station.csv").exists()
    left = " ".join(path.name for path in out.rglob("*"))
    assert not re.search("least-squares|start-here|practice|glossary", left)
    assert len(list(out.glob("assets/file-*"))) == len(list(out.glob("downloads/**/*.[ci][sp]*")))

    page = opened(phone, out / "05-anfang.html")
    page.get_by_role("textbox").fill("2")
    page.get_by_role("button", name="Check").tap()
    expect(page.locator(".tally")).to_have_text("Done, 1 of 1 solved")
    assert page.locator(".asked math").count() == 2
    expect(page.locator(".lk-reply b:lang(en)")).to_have_text("Right.")
    for name in ("05-anfang", "index", "05-anfang-handout", "handouts"):
        page.goto((out / f"{name}.html").as_uri())
        german = page.evaluate(TEXT_IN_THE_COURSES_LANGUAGE)
        assert set(re.findall(r"[^\W\d]+", german)) <= GERMAN, name
    expect(page.locator(".home")).to_have_text("Maß & <Zahl>")

    listing(folder, "review", settings='explorer = "two_line"')
    with pytest.raises(lk.DataError, match="Did you mean 'two_lines'"):
        build_site(Edition.of(folder), out)
    listing(folder, "review", settings='explorer = "two_lines"')
    page.goto(build_site(Edition.of(folder), out).as_uri())
    page.get_by_role("radio", name="x from y").check()
    expect(page.locator(".lk-readout")).to_have_text(
        lk.explore.two_lines(predict="x from y").scene().readout
    )
    assert not (out / "downloads/datasets/station.csv").exists()
    assert opened(phone, out / "review.html").get_by_role("textbox").count() == 1

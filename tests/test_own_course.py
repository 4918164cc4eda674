"""An instructor's course, made by following docs/teaching.md."""

import base64
import io
import os
import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from PIL import Image

import lecturekit as lk
from lecturekit import courses, links
from lecturekit.cli import main
from lecturekit.edition import Edition
from lecturekit.exercises import bank, record
from lecturekit.exercises.cards import Card
from lecturekit.paths import NOTEBOOKS, PACKAGE
from lecturekit.teach.publish.build import build, read_source
from tests import browser as web
from tests.browser import edit_notebook
from tests.test_site import misfits, walk
from tests.waiting import DECK_IS_READY, expect, until

GUIDE = (PACKAGE.parent / "docs/teaching.md").read_text("utf-8")
FORMS = ("", "-slides", "-handout", "-solutions")
PICTURES = "els => els.map(el => [el.alt, el.naturalWidth > 0])"


def run(*words):
    main([str(word) for word in words])


def png():
    Image.new("RGB", (300, 200), "teal").save(drawn := io.BytesIO(), "png")
    return drawn.getvalue()


def listing(folder, *names):
    (folder / "course.toml").write_text(f'title = "T"\n[[parts]]\nlessons = {list(names)}')


def put(folder, contents):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def given(folder):
    return {name for name in Edition.of(folder).files if not name.startswith("datasets/")}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course") / "our-lessons"
    run("init", folder)
    run("lesson", "ward-round", "--lessons", folder)
    (folder / "course.toml").write_text(re.search(r"```toml\n(.*?)```", GUIDE, re.S)[1], "utf-8")
    (folder / "ward.png").write_bytes(png())
    lk.load("bodyfat").to_excel(folder / "our-patients.xlsx", index=False)
    pasted = new_markdown_cell("![Pasted](attachment:image.png)")
    pasted.attachments = {"image.png": {"image/png": base64.b64encode(png()).decode()}}
    shows = r'display(Markdown("**Bold** output"), Math(r"\sqrt{x}"))'
    edit_notebook(
        folder / "ward-round.ipynb",
        "## More\n\n![Beside](ward.png)",
        pasted,
        "## Formulas\n\n\\begin{equation}\ny = a + bx\n\\end{equation}",
        new_code_cell(f"from IPython.display import Markdown, Math\n{shows}"),
        "## Recipes",
        *map(new_code_cell, re.findall(r"```python\n(.*?)```", GUIDE, re.S)),
    )
    run("site", "--lessons", folder, "--out", folder.parent / "public")
    return folder


def check_whole(page):
    pictures = dict(page.locator("main img").evaluate_all(PICTURES))
    assert all(pictures.values()) and {"Beside", "Pasted"} < pictures.keys()
    assert any("Three beds" in alt for alt in pictures)
    text = page.locator("main").text_content()
    assert "Two men differ" in text and "What is the mean weight" in text
    assert not re.search(r"Slip|Scene|\\begin|IPython\.core", text)
    assert page.locator("msqrt").count() == page.locator("strong", has_text="Bold").count() == 1
    assert page.locator("html").get_attribute("lang") == "de"


@pytest.mark.parametrize("form", FORMS)
def test_the_new_lesson_is_whole_in_every_form(browser, course, form):
    page = browser.new_page()
    page.goto((course.parent / f"public/ward-round{form}.html").as_uri())
    page.add_script_tag(content="for (const i of document.images) i.loading = 'eager'")
    page.wait_for_function("[...document.images].every(image => image.complete)")
    check_whole(page)
    if form != "-slides":
        assert ("The answer is 10.1" in page.inner_text("main")) == (form == "-solutions")


def test_its_page_and_live_slides_work(browser, course):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto((course.parent / "public/ward-round.html").as_uri())
    page.locator(".lk-explorer").first.scroll_into_view_if_needed()
    page.get_by_role("slider").first.press("Home")
    expect(page.locator(".lk-readout").first).to_contain_text("The fitted slope is 1.00")
    (field := page.get_by_label("Your answer to ward-round.1")).fill("10,1 kg")
    field.press("Enter")
    expect(page.locator(".lk-reply").first).to_contain_text("Right.")
    with web.serve("present", "ward-round", "--lessons", course) as address:
        page.goto(address)
        page.wait_for_function(f"{DECK_IS_READY} && document.fonts.status === 'loaded'")
        check_whole(page)
        assert misfits(walk(page)) == []


def test_it_runs_in_a_students_copy(browser, course, tmp_path):
    run("init", tmp_path, "--lessons", course)
    assert len(list(tmp_path.glob("*.ipynb"))) == 3
    with web.serve("start", tmp_path) as address:
        page = browser.new_page()
        web.open_notebook(page, address, "ward-round.ipynb")
        web.run_all(page)
        expect(page.locator(".lk-canvas canvas")).to_have_count(3)
        assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
        pictures = page.locator(".jp-MarkdownOutput img")
        until(
            lambda: list(dict(pictures.evaluate_all(PICTURES)).values()) == [True] * 3,
            "The three pictures have not loaded",
        )
        assert "Two men differ" in page.inner_text(".jp-Notebook")


def test_order_links_and_withdrawn_pages(course, tmp_path):
    public = shutil.copytree(course.parent / "public", tmp_path / "public")
    order = ["02-correlation", "01-covariance", "ward-round"]
    index = (public / "index.html").read_text("utf-8")
    assert "<title>Korrelation und Regression" in index and 'lang="de"' in index
    assert sorted(order, key=lambda name: index.rindex(f'href="{name}.html"')) == order
    for page in public.glob("*.html"):
        for target in re.findall(
            r'(?:href|src)="(?!data:|#|http)([^"?#]+)', page.read_text("utf-8")
        ):
            assert (public / target).is_file(), (page.name, target)
    closing = nbformat.reads(Edition.of(course).files["02-correlation.ipynb"].decode(), 4)
    texts = [cell.source for cell in closing.cells if cell.cell_type == "markdown"]
    assert texts[-1].startswith("Next: [01 · Covariance](01-covariance.ipynb).")

    folder = shutil.copytree(course, tmp_path / "lessons")
    listing(folder, "a")
    web.write_notebook(folder / "a.ipynb", "1 / 0")
    (folder / "our-patients.xlsx").unlink()
    for own in ("CNAME", "downloads/timetable.pdf", "ours.html"):
        (public / own).write_text("mine")
    with pytest.raises(SystemExit, match="does not run"):
        run("site", "--lessons", folder, "--out", public)
    assert (public / "index.html").read_text("utf-8") == index
    web.write_notebook(folder / "a.ipynb", "1")
    run("site", "--lessons", folder, "--out", public)
    left = " ".join(str(path.relative_to(public)) for path in public.rglob("*.*"))
    assert not re.search("ward-round|covariance|our-patients", left)
    assert "timetable" in left and "ours.html" in left and (public / "CNAME").exists()


def test_building_names_broken_links_and_gives_out_only_what_is_named(tmp_path, capsys):
    web.write_notebook(tmp_path / "a.ipynb", 'file = "data/ward.csv"')
    for name in ("data/ward.csv", "data/marks.csv", "img/a b.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x")
    text = (
        "![](gone.png) [x](typo.ipynb) [y](05-least-squares.ipynb) ![](img/a%20b.png) `[z](code)`"
    )
    edit_notebook(tmp_path / "a.ipynb", text + " [w](https://example.org) [up](../secret.txt)")
    (tmp_path.parent / "secret.txt").write_text("x")
    run("build", "--lessons", tmp_path)
    printed = capsys.readouterr()
    assert "no lesson names them: 'data/marks.csv'." in printed.out
    named = re.findall(r"(\S+), which is not in the course", printed.err)
    assert named == ["gone.png", "typo.ipynb", "../secret.txt"]
    assert given(tmp_path) == {"a.ipynb", "data/ward.csv", "img/a b.png"}


def test_links_in_each_spelling():
    text = '[a](<x y.md> "t") ![b](p(1).png) <img width="9" src="q.png"> $f[i](x)$\n[c]: r.md'
    found = []
    assert links.rewrite(text, found.append) == text
    assert [link.file for link in found] == ["x y.md", "p(1).png", "q.png", "r.md"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title = T", "TOML"),
        ('titel = "T"', "Did you mean 'title'"),
        ('title = "T"', "parts"),
        ('language = "German"\n[[parts]]\nlessons = []', "code"),
        ('[[parts]]\nlessons = ["a", "a"]', "twice"),
        ('[[parts]]\nlessons = ["../a"]', "names"),
    ],
)
def test_a_faulty_course_toml_is_named(tmp_path, text, cause):
    (tmp_path / "course.toml").write_text(text)
    with pytest.raises(lk.DataError, match=cause):
        courses.Course.read(tmp_path)


def test_a_notebook_added_to_a_copy_comes_last_until_the_list_is_changed(tmp_path):
    run("init", tmp_path)
    web.write_notebook(tmp_path / "a.ipynb", "1")
    for mark in tmp_path.glob(".lecturekit/01-covariance.*"):
        mark.unlink()  # so that ours counts as a new version
    edit_notebook(tmp_path / "01-covariance.ipynb", "Our ward")
    run("init", tmp_path)
    assert (tmp_path / "01-covariance-new.ipynb").exists()
    assert "WHATS-NEW.md" not in Edition.of(tmp_path).files
    (tmp_path / "16-your-own-data.ipynb").unlink()
    names = [lesson.name for lesson in Edition.of(tmp_path).course.lessons]
    assert names[-1] == "a" and "01-covariance-new" not in names
    listing(tmp_path, "01-covariance")
    assert [lesson.name for lesson in Edition.of(tmp_path).course.lessons] == ["01-covariance"]


def test_changing_one_of_our_questions(tmp_path, monkeypatch):
    run("init", tmp_path)
    run("lesson", "5", "--lessons", tmp_path)
    path = tmp_path / "src/05-least-squares/questions.py"
    assert not path.with_name("lesson.py").exists()
    monkeypatch.chdir(tmp_path / "datasets")
    assert repr(lk.check("05.3", 328)).startswith("Right")
    path.write_text(path.read_text("utf-8").replace("328", "329"), "utf-8")
    run("lesson", "05", "--lessons", tmp_path)
    assert repr(lk.check("05.3", 329)).startswith("Right")
    with pytest.raises(SystemExit, match="has that number"):
        run("lesson", "05-ward", "--lessons", tmp_path)


def test_building_again_changes_nothing_and_keeps_an_edited_notebook(tmp_path):
    lesson = courses.Lesson(tmp_path, "01-covariance")
    shutil.copytree(NOTEBOOKS / "src" / lesson.name, lesson.source)
    for name in ("course.toml", "02-correlation.ipynb"):  # it ends by naming the next lesson
        shutil.copy(NOTEBOOKS / name, tmp_path)
    assert [build([lesson], pictures=True)[lesson.name] for _ in range(2)] == [True, False]
    shutil.copy(NOTEBOOKS / lesson.notebook.name, tmp_path)
    assert not build([lesson])[lesson.name]
    edit_notebook(lesson.notebook, "Typed in JupyterLab")
    with pytest.raises(lk.DataError, match="edited by hand"):
        build([lesson])


QUESTION = 'from lecturekit.exercises import Number\nQUESTIONS = [Number("a.1", 7)]  # Größe\n'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (QUESTION.replace("7)]", "7]"), r"questions.py, line 2: closing paren"),
        (QUESTION.replace("7", "sieben"), r"questions.py, line 2: NameError: .*sieben"),
        ("import helfer", r"questions.py, line 1: ModuleNotFoundError"),
        (QUESTION.replace("QUESTIONS", "FRAGEN"), r"questions.py needs a list"),
        (QUESTION.replace("7)]", "7), 'b']"), r"questions.py needs a list"),
        (QUESTION.encode("cp1252"), "questions.py is not in UTF-8"),
        (QUESTION.encode("utf-16"), "questions.py is not in UTF-8"),
    ],
)
def test_a_mistake_in_a_lessons_file_is_named_by_its_line(tmp_path, monkeypatch, content, message):
    monkeypatch.chdir(tmp_path)
    put(tmp_path, {"src/a/questions.py": content})
    with pytest.raises(lk.DataError, match=message):
        lk.ask("a.1")
    put(tmp_path, {"src/a/questions.py": QUESTION.replace("\n", "\r\n").encode("utf-8-sig")})
    assert bank.find("a.1").answer == 7


def test_a_faulty_file_is_told_of_and_stops_no_other_lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    web.write_notebook(tmp_path / "a.ipynb", "1")
    ansi = "# Größe".encode("cp1252")
    put(tmp_path, {"src/a/explorers.py": ansi, "src/a/practice.py": "\nx = (", "notes.md": ansi})
    assert callable(lk.explore.correlation)
    edition = Edition.of(tmp_path)
    told = "".join(edition.problems)
    assert told.count("not in UTF-8") == 2 and "practice.py, line 2" in told
    assert edition.files["notes.md"] == ansi


def test_building_tries_notebooks_and_practice(tmp_path):
    web.write_notebook(tmp_path / "a.ipynb", 'import lecturekit as lk; lk.ask("a.2")')
    put(tmp_path, {"src/a/questions.py": QUESTION, "src/a/practice.py": "def f(rng):\n    1 / 0"})
    with pytest.raises(SystemExit, match=r"practice\.py, line 2: ZeroDivision"):
        run("build", "--lessons", tmp_path)
    (tmp_path / "src/a/practice.py").unlink()
    with pytest.raises(SystemExit, match=r"There is no question 'a\.2'"):
        run("build", "--lessons", tmp_path)
    web.write_notebook(tmp_path / "a.ipynb", "import lecturekit as lk; lk.explore.f()")
    put(tmp_path, {"src/a/explorers.py": "def f():\n    return typo"})
    with pytest.raises(SystemExit, match=r"f\(\)\n.*explorers\.py, line 2: NameError: .*$"):
        run("build", "--lessons", tmp_path)


def test_a_text_source_saved_by_notepad(tmp_path):
    text = '# %% slide [markdown]\r\n"""\r\n# Größe\r\n"""\r\n'
    put(tmp_path, {"src/a/lesson.py": text.encode("utf-8-sig")})
    assert read_source(tmp_path / "src/a/lesson.py").cells[0].source == "# Größe"
    put(tmp_path, {"src/a/lesson.py": text.encode("cp1252")})
    with pytest.raises(lk.DataError, match="not in UTF-8"):
        read_source(tmp_path / "src/a/lesson.py")


def test_all_that_a_lesson_uses_goes_along(tmp_path):
    code = 'lk.ask("old.1"); lk.explore.borrowed(); lk.read_table("datasets/sleep.csv")'
    web.write_notebook(tmp_path / "a.ipynb", code)
    web.write_notebook(tmp_path / "a-new.ipynb", "1")
    web.write_notebook(tmp_path / "07-ours-renamed.ipynb", "1")
    listing(tmp_path, "a", "a-new", "07-ours-renamed")
    wanted = {
        "ward.csv": "",
        "ward-new.csv": "",
        "data/ward.csv": "",
        "src/a/questions.py": 'file = "data/ward.csv"',
        "src/a/pictures/ward.png": "",
        "src/old/questions.py": "",
        "src/old/ward.png": "",
        "src/draft/explorers.py": "def borrowed(): ...",
        "src/07-uncertainty/questions.py": "",
    }
    unused = ["src/draft/questions.py", "src/exam/questions.py", "src/a/.ipynb_checkpoints/x.py"]
    put(tmp_path, wanted | dict.fromkeys(unused, "") | {"datasets/sleep.csv": "changed"})
    notebooks = {path.name for path in tmp_path.glob("*.ipynb")}
    assert given(tmp_path) == {"course.toml", *notebooks, *wanted}
    assert Edition.of(tmp_path).files["datasets/sleep.csv"] == b"changed"


@pytest.mark.parametrize("action", ["answer", "solution"])
def test_a_question_that_the_author_tried_goes_out_unanswered(tmp_path, monkeypatch, action):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(record, "attended", lambda: True)
    put(tmp_path, {"src/a/questions.py": QUESTION.replace("7", "4711"), ".lecturekit/origin": ""})
    card = Card.of("a.1")
    shown = (card.answered(["4711"]) if action == "answer" else card.given_up()).shown()
    data, metadata = shown._repr_mimebundle_()
    cell = new_code_cell('lk.ask("a.1")')
    cell.outputs = [nbformat.v4.new_output("display_data", data, metadata=metadata)]
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    assert b"4711" in (tmp_path / "a.ipynb").read_bytes()
    assert b"4711" not in Edition.of(tmp_path).files["a.ipynb"]


def test_links_follow_a_renamed_lesson_and_a_lost_heading_is_named(tmp_path):
    for name in ("a", "02-korrelation", "01-covariance"):
        web.write_notebook(tmp_path / f"{name}.ipynb", "1")
    listing(tmp_path, "a", "02-korrelation")
    edit_notebook(
        tmp_path / "a.ipynb",
        "## Wie groß ist r?\n[x](02-correlation.ipynb) ![y](die Station.png)",
        "[here](a.ipynb#Wie-gro%C3%9F-ist-r?) [gone](a.ipynb#How-large-is-r)",
    )
    edition = Edition.of(tmp_path)
    assert b"[x](02-korrelation.ipynb)" in edition.files["a.ipynb"]
    spaced, lost = edition.problems  # and no word of a lesson of ours that was dropped
    assert "die Station.png" in spaced and "#How-large-is-r" in lost


def test_no_saved_output_leads_to_a_dropped_lesson(tmp_path):
    saved = shutil.copy(NOTEBOOKS / "01-covariance.ipynb", tmp_path / "01-covariance.ipynb")
    assert b'href=\\"02-correlation' in saved.read_bytes()
    assert b"02-correlation" not in Edition.of(tmp_path).files[saved.name]


def test_of_two_folders_with_one_explorer_the_listed_one_counts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put(tmp_path, {f"src/{n}/explorers.py": f"def twin(): return {n!r}" for n in "ab"})
    listing(tmp_path, "b")
    assert lk.explore.twin() == "b"
    listing(tmp_path, "a", "b")
    with pytest.raises(lk.DataError, match="both define 'twin'"):
        lk.explore.twin()


def test_a_course_from_an_empty_folder(tmp_path, monkeypatch):
    folder = tmp_path / "Mein Kurs"
    run("lesson", "PCR-Übung", "--lessons", folder, "--text")
    run("lesson", "pcr-übung", "--lessons", folder)
    run("lesson", "pcr_übung", "--lessons", folder)
    run("init", folder)
    course = courses.Course.read(folder)
    assert (course.title, course.credit) == ("Mein Kurs", "")
    assert [lesson.title for lesson in course.lessons] == ["PCR Übung", "Pcr_übung"]
    assert len(list(folder.glob("*.ipynb"))) == 2 and len(list(folder.rglob("lesson.py"))) == 1
    monkeypatch.chdir(folder)
    assert lk.explore.pcr_übung_line().scene().readout
    with pytest.raises(SystemExit, match="would replace it"):
        run("lesson", "pcr_übung", "--lessons", folder, "--text")


def test_taking_over_a_lesson_that_was_renamed(tmp_path, monkeypatch):
    shutil.copy(NOTEBOOKS / "05-least-squares.ipynb", tmp_path / "05-kleinste-quadrate.ipynb")
    run("lesson", "05", "--lessons", tmp_path)
    monkeypatch.chdir(tmp_path)
    assert (tmp_path / "src/05-kleinste-quadrate/questions.py").exists()
    assert bank.find("05.3").judge(328).status == "right"
    assert bank.generators("05")[0].draw(0).prompt


def test_an_edit_to_a_shared_file_reaches_the_questions(tmp_path, monkeypatch):
    (source := tmp_path / "src/ward").mkdir(parents=True)
    (source / "questions.py").write_text(
        "import beds\nfrom lecturekit.exercises import Number\n"
        "QUESTIONS = [Number('ward.1', beds.COUNT)]"
    )
    monkeypatch.chdir(tmp_path)
    for count in (3, 4):
        (shared := tmp_path / "src/beds.py").write_text(f"COUNT = {count}")
        os.utime(shared, (count, count))
        assert repr(lk.check("ward.1", count)).startswith("Right")


@pytest.mark.parametrize("content", ["[]", '{"cells": [{"source": "# A"}]}', '{"cells": [1]}', "{"])
def test_a_damaged_notebook_is_listed_by_its_name_and_is_not_given_out(tmp_path, content):
    (tmp_path / "ward.ipynb").write_text(content, "utf-8")
    assert courses.Course.read(tmp_path).lesson("ward").title == "ward"
    with pytest.raises(lk.DataError, match="damaged"):
        Edition.of(tmp_path)

"""A student's copy: it is brought up to date, and nothing that they wrote is lost."""

import json
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from lecturekit import workspace
from lecturekit.cli import main
from lecturekit.paths import NOTEBOOKS
from lecturekit.teach.grading.release import TEMPLATE
from tests import browser as web
from tests.browser import edit_notebook
from tests.waiting import expect

NAME = "01-covariance.ipynb"


@pytest.fixture
def lessons(tmp_path):
    (folder := tmp_path / "lessons").mkdir()
    shutil.copy(NOTEBOOKS / NAME, folder)
    (folder / "ward.csv").write_text("x\n1\n2\n")
    return folder


@pytest.fixture
def mine(tmp_path, lessons):
    workspace.init(tmp_path / "mine", lessons)
    return tmp_path / "mine"


def test_a_lesson_that_was_only_run_is_brought_up_to_date(lessons, mine):
    notebook = nbformat.read(mine / NAME, 4)
    for cell in notebook.cells:
        cell.update({"outputs": [], "execution_count": 7} if cell.cell_type == "code" else {})
    notebook.cells.append(new_code_cell())  # Shift+Enter on the last cell adds one
    nbformat.write(notebook, mine / NAME)
    assert workspace.init(mine, lessons).updated == []
    edit_notebook(lessons / NAME, "Corrected.")
    copied = workspace.init(mine, lessons)
    assert (copied.updated, copied.beside) == ([mine / NAME], {})
    assert "Corrected." in (mine / NAME).read_text("utf-8") and not workspace.take_notice(mine)


def _retype(path):
    notebook = nbformat.read(path, 4)
    notebook.cells[1].metadata.slideshow.slide_type = "fragment"
    nbformat.write(notebook, path)


@pytest.mark.parametrize(
    "work",
    [
        lambda path: edit_notebook(path, replace=("= ...", "= 3")),
        lambda path: edit_notebook(path, "My note"),
        lambda path: path.write_text("no longer a notebook"),
        _retype,
    ],
)
def test_work_is_kept_and_the_new_version_is_offered_once(lessons, mine, work):
    work(mine / NAME)
    worked = (mine / NAME).read_bytes()
    assert workspace.init(mine, lessons).beside == {}
    edit_notebook(lessons / NAME, "Corrected.")
    assert workspace.init(mine, lessons).beside == {mine / NAME: mine / "01-covariance-new.ipynb"}
    assert workspace.init(mine, lessons).beside == {}
    assert (mine / NAME).read_bytes() == worked
    assert [workspace.take_notice(mine) for _ in range(2)] == ["WHATS-NEW.md", None]


def test_work_in_the_new_version_is_kept_too(lessons, mine):
    edit_notebook(mine / NAME, "First work")
    for version in ("Second", "Third"):
        edit_notebook(lessons / NAME, version)
        (new,) = workspace.init(mine, lessons).beside.values()
        assert new.name == "01-covariance-new.ipynb"
    edit_notebook(new, "More work")
    edit_notebook(lessons / NAME, "Fourth")
    (newest,) = workspace.init(mine, lessons).beside.values()
    assert newest.name == "01-covariance-new-2.ipynb" and "More work" in new.read_text("utf-8")


def test_a_data_file_with_rows_removed_is_work(lessons, mine):
    (mine / "ward.csv").write_text("x\n1\n")
    (lessons / "ward.csv").write_text("x\n1\n2\n3\n")
    workspace.init(mine, lessons)
    assert [(mine / n).read_text().count("\n") for n in ("ward.csv", "ward-new.csv")] == [2, 4]


def test_an_instructors_course_is_not_turned_back_into_ours(lessons, tmp_path):
    edit_notebook(lessons / NAME, "Our ward's example")
    workspace.init(copy := tmp_path / "for-students", lessons)
    assert workspace.init(copy).first == NAME
    assert [p.name for p in copy.glob("*.ipynb")] == [NAME]
    assert "Our ward's example" in (copy / NAME).read_text("utf-8")


def test_a_full_disk_leaves_no_part_of_a_lesson(tmp_path):
    resource = pytest.importorskip("resource")
    done = subprocess.run(
        [sys.executable, "-m", "lecturekit", "init", tmp_path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (120_000, 120_000)),
        capture_output=True,
        text=True,
    )
    assert done.returncode and ".ipynb" in done.stderr and "Traceback" not in done.stderr
    assert all(json.loads(p.read_bytes()) for p in tmp_path.glob("*.ipynb"))
    assert not list(tmp_path.rglob("*.part"))
    (tmp_path / NAME).write_bytes((NOTEBOOKS / NAME).read_bytes()[:5000])
    workspace.init(tmp_path)
    for lesson in NOTEBOOKS.glob("*.ipynb"):
        assert (tmp_path / lesson.name).read_bytes() == lesson.read_bytes()


def test_a_key_is_never_handed_out(lessons, tmp_path):
    shutil.copy(TEMPLATE, lessons)
    with pytest.raises(SystemExit, match="holds an assignment's key"):
        main(["init", str(tmp_path / "copy"), "--lessons", str(lessons)])


def test_jupyterlab_opens_the_notice_and_the_new_lesson_finds_its_data(browser, tmp_path):
    (lessons := tmp_path / "lessons").mkdir()
    (lessons / "ward.csv").write_text("x,y\n1,2\n2,5\n")
    web.write_notebook(lessons / "a.ipynb", "import lecturekit as lk")
    workspace.init(mine := tmp_path / "mine", lessons)
    edit_notebook(mine / "a.ipynb", "My note")
    edit_notebook(lessons / "a.ipynb", new_code_cell('lk.read_table("ward.csv").y.sum() * 111'))
    with web.serve("start", mine, "--lessons", lessons) as address:
        page = browser.new_page()
        page.goto(address)
        expect(page.get_by_text("all your work is as you left it")).to_be_visible(timeout=120_000)
        page.get_by_role("link", name="a-new.ipynb").click()
        web.wait_for_kernel(page)
        web.run_all(page)
        expect(page.locator(".jp-OutputArea-output").last).to_contain_text("777")


def _answer_in_a_box(path):
    notebook = nbformat.read(path, 4)
    noted = {"lecturekit": {"at": 1}}
    notebook.cells[0].outputs = [nbformat.v4.new_output("display_data", metadata=noted)]
    nbformat.write(notebook, path)


@pytest.mark.parametrize(
    ("work", "left"),
    [
        (lambda path: None, []),
        (lambda path: edit_notebook(path, "My note"), ["b.ipynb", "questions.py"]),
        (_answer_in_a_box, ["b.ipynb", "questions.py"]),
        (
            lambda path: shutil.copy(path, path.with_stem("b-mine")),
            ["b-mine.ipynb", "questions.py"],
        ),
    ],
)
def test_a_dropped_lesson_goes_unless_it_holds_work(tmp_path, work, left):
    (source := (lessons := tmp_path / "lessons") / "src/b").mkdir(parents=True)
    (source / "questions.py").write_text("QUESTIONS = []")
    for name in "ab":
        web.write_notebook(lessons / f"{name}.ipynb", "1")
    (lessons / "course.toml").write_text('[[parts]]\nlessons = ["a", "b"]')
    workspace.init(mine := tmp_path / "mine", lessons)
    work(mine / "b.ipynb")
    (lessons / "course.toml").write_text('[[parts]]\nlessons = ["a"]')
    for _ in range(2):
        workspace.init(mine, lessons)
        assert [path.name for path in [*mine.glob("b*"), *mine.glob("src/b/*")]] == left


def test_folders_with_no_list_add_up(lessons, mine):
    (lessons / NAME).rename(lessons / "week-2.ipynb")
    workspace.init(mine, lessons)
    assert (mine / NAME).exists() and (mine / "week-2.ipynb").exists()

"""The ready assignments, and what `release` lets through."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

import lecturekit as lk
from lecturekit.exercises import KINDS, Choice, Function, Number
from lecturekit.paths import NOTEBOOKS
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.notebook import Cell, read_cells
from lecturekit.teach.grading.release import TEMPLATE, as_notebook, new, release
from lecturekit.teach.publish.build import execute
from tests.classroom import Course

NAMES = [
    "correlation",
    "simple-regression",
    "multiple-regression",
    "diagnostics",
    "medical-research",
]
READY = [Path(__file__).parent.parent / "assignments" / f"{name}.ipynb" for name in NAMES]
each_assignment = pytest.mark.parametrize("source", READY, ids=NAMES)


@each_assignment
def test_the_released_copy_holds_no_solution(source, tmp_path):
    (released,) = release(source, tmp_path)
    text = "\n".join(cell.source for cell in read_cells(released.read_bytes()))
    assignment = Assignment(source)
    assert 8 <= sum(q.points > 0 for q in assignment.questions) <= 12 and 'student_id = ""' in text
    assert not [word for word in ("KEY", "Slip", "lecturekit.exercises") if word in text]
    assert not [
        part.solution for part in assignment.parts if part.solution and part.solution in text
    ]
    assert all(not cell.get("outputs") for cell in nbformat.read(released, 4).cells)


@pytest.mark.parametrize("source", [*READY, TEMPLATE], ids=[*NAMES, "template"])
def test_the_worked_copy_runs_in_a_kernel_and_is_ready(source, tmp_path):
    (worked,) = release(source, tmp_path, "S 17", solved=True)
    notebook = execute(nbformat.read(worked, 4), worked)
    assert notebook.cells[-1].outputs[0].data["text/plain"].startswith("Ready.")


@each_assignment
def test_the_key_works_for_many_students_and_slips_seldom_pass_as_right(source):
    assignment, judged = Assignment(source), []
    for i in range(40):
        for question in assignment.key(f"id{i}"):
            if question.automatic:
                assert question.judge(question.solved).status == "right"
            if isinstance(question, Number | Function):
                judged += [question.judge(slip.value).status for slip in question.slips]
    assert judged.count("slip") > 0.98 * len(judged)


@pytest.mark.parametrize("source", [*READY, TEMPLATE], ids=[*NAMES, "template"])
def test_questions_point_to_real_sections_and_are_fair(source):
    for question in Assignment(source).questions:
        if question.automatic:
            number, _, heading = question.reread.partition(": ")
            lesson = read_cells(next(NOTEBOOKS.glob(f"{number}-*.ipynb")).read_bytes())
            assert not heading or any(
                f"## {heading}" in cell.source.split("\n") for cell in lesson
            ), heading
        if isinstance(question, Choice):
            assert not max(question.options, key=lambda option: len(option.text)).right, question.id


def variant(tmp_path, old, replacement):
    cells = [
        Cell(kind, text.replace(old, replacement))
        for kind, text in read_cells(TEMPLATE.read_bytes())
    ]
    (path := tmp_path / "mine.ipynb").write_text(as_notebook(cells), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("old", "replacement", "cause"),
    [
        ('in_kilograms = "B"', 'in_kilograms = "A"', "would not get full marks for 'in_kilograms'"),
        ("difference = 15 * slope\n", "difference = 15 * swapped\n", "full marks"),
        ('in_kilograms = "B"', 'in_kilograms = "B"\n# SOLUTION', "already answers 'in_kilograms'"),
        ('in_kilograms = "B"\n# KEY', 'in_kilograms = "B"', "students would see it"),
        ('Number("difference"', 'Number("slope"', "each only once"),
        ("lambda slope: 15 * slope", "lambda slop: 15 * slop", "no earlier question"),
        ("15 * slope\n#", "15 * slop\n#", "Cell 8 .* NameError"),
        ('student_id = "example"', "pass", "student_id"),
        ('"body_mass", everyone,', '"body_mass", birds,', "'in_the_plot' shows depends on the ID"),
    ],
)
def test_release_refuses(tmp_path, old, replacement, cause):
    with pytest.raises(lk.DataError, match=cause):
        release(variant(tmp_path, old, replacement), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_nothing_with_work_in_it_is_overwritten(tmp_path):
    source = new(tmp_path / "mine")
    (released,) = release(source, tmp_path / "out")
    release(source, tmp_path / "out")
    released.write_text(released.read_text("utf-8").replace("slope = ...", "slope = 50"), "utf-8")
    for again in (
        lambda: release(source, tmp_path / "out"),
        lambda: release(source, tmp_path),
        lambda: new(source),
    ):
        with pytest.raises(lk.DataError, match="exists"):
            again()
    assert "slope = 50" in released.read_text("utf-8") and json.loads(
        source.read_text("utf-8")
    ) == json.loads(TEMPLATE.read_text("utf-8"))


def test_the_instructors_own_data_go_along(tmp_path):
    shutil.copyfile(NOTEBOOKS.parent / "datasets/penguins.csv", tmp_path / "birds.csv")
    source = variant(tmp_path, 'lk.load("penguins")', 'lk.read_table("birds.csv")')
    assert [path.name for path in release(source, tmp_path / "out")] == ["mine.ipynb", "birds.csv"]
    (tmp_path / "birds.csv").write_text(
        "".join((tmp_path / "birds.csv").read_text("utf-8").splitlines(True)[:-1])
    )
    with pytest.raises(lk.DataError, match=r"birds\.csv differs"):
        release(source, tmp_path / "out")


def test_data_that_would_not_go_along_stop_the_release(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copyfile(NOTEBOOKS.parent / "datasets/penguins.csv", tmp_path / "data/birds.csv")
    source = variant(
        tmp_path, 'own_rows(lk.load("penguins")', 'own_rows(lk.read_table("data/birds.csv")'
    )
    with pytest.raises(lk.DataError, match="would not get full marks"):
        release(source, tmp_path / "out")


def test_every_kind_and_a_picture_from_release_to_feedback(tmp_path, monkeypatch):
    assert {type(question) for question in Assignment(TEMPLATE).questions} == set(KINDS)
    course = Course(tmp_path, monkeypatch, TEMPLATE)
    (released,) = release(course.source, tmp_path / "handout")
    copy = "\n".join(cell.source for cell in read_cells(released.read_bytes()))
    assert "slope = ...  # Keep at least four significant digits." in copy
    assert copy.count('<img alt="Scatter') == 1 and "cloud lies highest" not in copy
    lower = 'lk.regress("body_mass ~ flipper_length", birds).ci.iloc[1, 0]'
    course.hand_in(limits=f"limits = ({lower}, 999)", in_the_plot='in_the_plot = ["c"]')
    row, page = course.grade(), (course.out / "feedback/101.html").read_text("utf-8")
    assert (row["limits"], row["in_the_plot"], row["max_score"]) == ("0.5", "0.5", "10")
    assert (
        '<img alt="Scatter' in page and "C: Mass rises" in page and "lower limit is right" in page
    )


def test_pictures_in_the_text_reach_the_students(tmp_path):
    source = variant(
        tmp_path, "**Question 3.**", "![a](attachment:a.png) ![b](my%20b.png) ![c](gone.png)"
    )
    notebook = nbformat.read(source, 4)
    next(c for c in notebook.cells if "![a]" in c.source).attachments = {
        "a.png": {"image/png": "QQ=="}
    }
    nbformat.write(notebook, source)
    (tmp_path / "my b.png").write_bytes(b"B")
    (released,) = release(source, tmp_path / "out", "s1")
    assert (
        "![a](data:image/png;base64,QQ==) ![b](data:image/png;base64,Qg==) ![c](gone.png)"
        in released.read_text("utf-8")
    )

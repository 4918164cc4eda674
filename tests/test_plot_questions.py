"""Rubrics, plots as answers, and what is kept for the instructor who marks by hand."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

import lecturekit as lk
from lecturekit.exercises import Plot, Written
from lecturekit.teach.grading import figures, runner
from lecturekit.teach.grading.grade import grade
from lecturekit.teach.grading.release import TEMPLATE
from tests.classroom import Course, needs_fork, read_csv, text


@pytest.mark.parametrize(
    ("rubric", "items"),
    [
        (
            "1: r, with n. 0.5: the sign; −1: a cause.",
            {"r, with n": 1, "the sign": 0.5, "a cause": -1},
        ),
        ("2: a ratio of 3: 1\n1: p < 0.05", {"a ratio of 3: 1": 2, "p < 0.05": 1}),
        ("One point for the units, one for 'on average'.", {}),
        ("Be kind. 1: units.", {}),
        ("", {}),
    ],
)
def test_a_rubric_in_words(rubric, items):
    question = Written("w", rubric)
    assert (question.items, question.points, question.solution) == (items, 1, rubric)


def test_a_rubric_of_items_sets_the_points():
    rubric = {"Units": 1, "Sign": 1.5, "Cause": -1}
    assert (Written("w", rubric).points, Plot("p", rubric, points=2).points) == (2.5, 2)
    assert Written("w", Written("w", rubric).solution).items == rubric
    with pytest.raises(lk.DataError, match=r"add up to 2\.5"):
        Written("w", rubric, points=3)
    for bad in ([(1, "Units")], {1: "Units"}, {"Units": float("nan")}):
        with pytest.raises(lk.DataError, match="Write the rubric of w as"):
            Written("w", bad)


def colours(png):
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")) > 127
    assert max(pixels.shape) <= figures.LONGEST_SIDE
    pure = {"red": [1, 0, 0], "blue": [0, 0, 1]}
    return {name for name, rgb in pure.items() if (pixels == rgb).all(axis=2).sum() > 100}


@pytest.mark.parametrize(
    "code",
    [
        "p = plt.plot([1, 2], 'r', lw=9)",
        "p = plt.hist([1, 2], color='r')",
        "p = plt.figure(figsize=(90, 70))\nplt.bar(1, 1, color='r')",
        "_, p = plt.subplots(2, 2)\np[1, 1].bar(1, 1, color='r')",
        "plt.bar(1, 1, color='r')\np = plt.show()",
        "plt.bar(1, 1, color='b')\nplt.show()\np = plt.bar(2, 1, color='r')",
    ],
)
def test_a_plot_is_the_figure_that_the_notebook_showed(code):
    before = "import matplotlib.pyplot as plt\nplt.bar(0, 1, color='b')"
    cells = [("code", source) for source in (before, code, "plt.bar(3, 1, color='b')")]
    job = {"cells": cells, "given": [], "answers": ["p"], "plots": ["p"], "cases": {}}
    reply = runner.run(job | {"stopped": {}})
    assert reply["answers"] == {"p": [code]} and colours(reply["figures"]["p"]) == {"red"}


@pytest.mark.parametrize("sent", ['iVBORw0KGgo" onload="x', "PHN2Zz4=", None, 7])
def test_only_a_png_is_taken_for_a_figure(sent):
    assert figures.checked(sent) == ""


def marks_of(course):
    records = [json.loads(path.read_bytes()) for path in course.out.glob(".records/*.json")]
    return {record["typed_id"]: record["marks"] for record in records}


@needs_fork
def test_plots_are_drawn_in_confinement(tmp_path, monkeypatch):
    course = Course(tmp_path, monkeypatch, TEMPLATE)
    monkeypatch.undo()
    red = "import matplotlib.pyplot as plt\nchecking = plt.bar(1, 1, color='r')\n"
    answers = [red, red + "plt.title('$a^^b$')", "checking = 'see above'", "checking = ..."]
    for i, code in enumerate(answers):
        course.hand_in(f"{i}.ipynb", f"s{i}", checking=code)
    course.hand_in("worked.ipynb", "s4")
    grade(course.source, course.inbox, course.out)
    found = [marks["checking"] for _, marks in sorted(marks_of(course).items())]
    assert [mark["status"] for mark in found] == ["right", "right", "form", "blank", "right"]
    assert [bool(mark["figure"]) for mark in found] == [True, False, False, False, True]
    assert colours(found[0]["figure"]) == {"red"} and "could not be drawn" in found[1]["error"]
    assert read_csv(course.marks)[-1]["answer"] == "checking = lk.plot.residuals(fit)"


@needs_fork
def test_the_right_numbers_and_the_cells_behind_a_doubt_are_kept(tmp_path, monkeypatch):
    course = Course(tmp_path, monkeypatch)
    lost, blank = "from absent import fifteen", "in_kilograms = ..."
    course.hand_in(
        difference=[lost, "x = 1", "difference = fifteen * slope"], in_kilograms=[blank, text("B!")]
    )
    course.grade()
    marks, birds = marks_of(course)["1017"], lk.own_rows(lk.load("penguins").dropna(), "1017", 60)
    slope = np.polyfit(birds.flipper_length, birds.body_mass, 1)[0]
    assert float(marks["difference"]["right"]) == pytest.approx(15 * slope, rel=1e-5)
    assert marks["difference"]["cells"] == [lost, "difference = fifteen * slope"]
    assert (marks["in_kilograms"]["cells"], marks["slope"]["cells"]) == (["B!"], [])


@needs_fork
@pytest.mark.parametrize(
    ("notebook", "other", "statuses"),
    [
        ("ann_101_9001_quiz.ipynb", "ann_101_9002_my data.XLSX", ["graded"]),
        ("ann_101_9001_quiz.ipynb", "ann_101_9002_answers.pdf", ["needs review"]),
        ("ann_101_9001_quiz.ipynb", "bob_102_9002_mine.csv", ["graded", "needs review"]),
        ("ann/quiz.ipynb", "ann/mine.csv", ["graded"]),
        ("ann/quiz.ipynb", "bob/mine.csv", ["graded", "needs review"]),
    ],
)
def test_a_data_file_beside_a_notebook(tmp_path, monkeypatch, notebook, other, statuses):
    course = Course(tmp_path, monkeypatch)
    course.hand_in(notebook)
    course.hand_in(other, cells=b"a,b")
    course.grade()
    assert [row["status"] for row in course.grades.values()] == statuses


@needs_fork
@pytest.mark.parametrize("ledger", ["whole", "without points"])
@pytest.mark.parametrize(
    ("question", "mark", "score"), [("reviewed", "yes", "4"), ("total", "6", "6")]
)
def test_a_total_does_not_miss_a_corrected_key(
    tmp_path, monkeypatch, ledger, question, mark, score
):
    course = Course(tmp_path, monkeypatch)
    course.hand_in(difference="difference = 10 * slope")
    course.grade()
    course.mark("total", "4")
    assert course.grade()["status"] == "graded"
    if ledger != "whole":
        path = course.out / ".records/ledger"
        path.write_text(path.read_text().replace('"points"', '"unknown"'))
    course.edit("15 * slope", "10 * slope")
    for _ in range(2):
        row = course.grade()
        assert row["status"] == "needs review"
        assert row["reason"] == "the total was set by hand before difference went from 0 to 1"
    if question == "total":
        course.marks.write_bytes(course.marks.read_bytes().replace(b"total,4", b"total,"))
    course.mark(question, mark)
    assert [(r["score"], r["status"]) for r in (course.grade(), course.grade())] == [
        (score, "graded")
    ] * 2

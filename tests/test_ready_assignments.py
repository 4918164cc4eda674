"""The ready assignments: hard to guess, fair to one slip, and safe for their earlier edition."""

import json

import pytest

import lecturekit as lk
from lecturekit.teach.grading import guessing
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.handout import STAMP, Handout
from lecturekit.teach.grading.notebook import Cell
from tests.classroom import Course, needs_fork, submission
from tests.test_assignments import READY, each_assignment

pytestmark = needs_fork
# What copies that are in students' hands bear. The sources in `earlier` must keep to it.
FINGERPRINTS = {
    "correlation": {"the given code": "ad9bdb0d", "penguins": "c359cd44"},
    "diagnostics": {"the given code": "d65c2f20", "gag_urine": "62b1529b"},
    "multiple-regression": {"the given code": "cdcc722f", "low_birth_weight": "fcb1d166"},
    "simple-regression": {"the given code": "f4e6e95e", "growth": "4a21d287"},
}


@each_assignment
def test_no_number_is_easy_to_guess_and_every_rubric_has_items(source):
    assignment = Assignment(source)
    numbers = [each for each in guessing.odds(assignment, 40) if not each.guess.isalpha()]
    assert len(numbers) >= 6 and max(each.by_guess for each in numbers) < guessing.TOO_MANY
    assert all(len(q.items) > 1 for q in assignment.questions if not q.automatic)


def earlier_copy(source, student_id, stamped):
    cells = submission(Handout(Assignment(source.parent / "earlier" / source.name)), student_id)
    stamp, _, check = cells[-1].source.partition("\n")
    assert json.loads(stamp.removeprefix(STAMP)) == FINGERPRINTS[source.stem]
    return cells if stamped else [*cells[:-1], Cell("code", check)]  # as version 0.1 wrote it


@pytest.mark.parametrize("stamped", [True, False])
@pytest.mark.parametrize("source", READY[:4], ids=lambda source: source.stem)
def test_copies_of_the_earlier_edition_name_their_source(tmp_path, monkeypatch, source, stamped):
    course = Course(tmp_path, monkeypatch, source)
    course.source, earlier = source, source.parent / "earlier" / source.name
    course.hand_in(cells=earlier_copy(source, "1017", stamped))
    with pytest.raises(lk.DataError, match="earlier edition") as stop:
        course.grade(accept_changes=True)
    assert str(earlier) in str(stop.value) and not (course.out / "grades.csv").exists()
    course.source = earlier
    row = course.grade(skip_written=True)
    assert (row["score"], row["status"]) == (row["max_score"], "graded")


@pytest.mark.parametrize("stamped", [True, False])
def test_one_earlier_copy_among_new_ones_goes_to_review(tmp_path, monkeypatch, stamped):
    course = Course(tmp_path, monkeypatch, READY[1])
    course.source = READY[1]
    course.hand_in(cells=earlier_copy(READY[1], "1017", stamped))
    course.hand_in("bob_102_9002_quiz.ipynb", "s2")
    reason = "released with other data" if stamped else "may be of the earlier edition"
    assert reason in course.grade(skip_written=True)["reason"]
    assert course.grades["102"]["status"] == "graded"


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("omitted", ["hypertension", "uterine_irritability", "mother_weight"])
def test_an_omitted_predictor_costs_once(tmp_path, monkeypatch, omitted, typed):
    course = Course(tmp_path, monkeypatch, READY[2])
    cells = [Cell(kind, text.replace(f" + {omitted}", "")) for kind, text in course.work()]
    if typed:
        changes = {
            'adjusted = full.coef["smoker"]': 'adjusted = round(full.coef["smoker"], 1)',
            "f_overall = ": "f_overall = full.f  # ",
        }
        for old, new in changes.items():
            cells = [Cell(kind, text.replace(old, new)) for kind, text in cells]
    course.hand_in(cells=cells)
    row = course.grade(skip_written=True)
    lost = {q.id for q in Assignment(READY[2]).questions if row[q.id] not in ("", f"{q.points:g}")}
    # A model without the mother's weight has no coefficient of it to standardize.
    assert lost == {"adjusted", *["standardized"] * (omitted == "mother_weight")}
    assert "lacks a predictor" in (course.out / "feedback/101.html").read_text("utf-8")

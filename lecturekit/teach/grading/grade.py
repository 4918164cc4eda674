"""The `grade` command: from a download to the grades, the pages and the gradebook."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from lecturekit import files
from lecturekit.errors import DataError, listed
from lecturekit.teach.grading import (
    changes,
    copying,
    platforms,
    records,
    reports,
    returning,
    sandbox,
    sheets,
)
from lecturekit.teach.grading import roster as rosters
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.batch import mark_class
from lecturekit.teach.grading.feedback import Feedback
from lecturekit.teach.grading.handout import Handout
from lecturekit.teach.grading.lateness import Lateness
from lecturekit.teach.grading.own_marks import OwnMarks
from lecturekit.teach.grading.regrades import Regrades
from lecturekit.teach.grading.students import PENALTY, Student


def _grades(assignment: Assignment, students: Sequence[Student], most: float) -> str:
    names = [question.id for question in assignment.questions if question.points]
    first, last = (
        ["student", "score", "max_score", "status", "reason"],
        ["name", "student_id", "file", "to mark", "file version", "handed in late", PENALTY],
    )
    rows: list[Sequence[object]] = [[*first, *names, *last]]
    for s in students:
        status = "needs review" if s.needs_review else "graded"
        rows.append(
            [s.student, s.score, most, status, "; ".join(s.doubts)]
            + [s.points.get(name) for name in names]
            + [s.sender.name, s.typed_id, s.file, " ".join(s.waiting), s.version]
            + [s.late, float(s.deducted) or None]
        )
    return sheets.as_csv(rows)


def _write_grades(path: Path, content: str) -> list[str]:
    """Returns a note if the file had been edited by hand, and was therefore put aside."""
    copy, notes = path.parent / records.FOLDER / "grades", []
    ours = [b"", content.encode(), copy.read_bytes() if copy.exists() else b""]
    if path.exists() and (edited := path.read_bytes()) not in ours:
        kept = path.rename(path.with_stem(f"grades-edited-{records.digest(edited)[:6]}"))
        notes.append(
            f"grades.csv had been edited, and was kept as {kept.name}. Your own marks belong in marks.csv."
        )
    for target in (path, copy):
        files.write(target, content)
    return notes


def grade(
    source: Path,
    handed_in: Path,
    out: Path,
    limits: sandbox.Limits = sandbox.Limits(),  # noqa: B008
    gradebook: Path | None = None,
    column: str | None = None,
    roster: Path | None = None,
    *,
    skip_written: bool = False,
    accept_changes: bool = False,
    late_penalty: float = 0,
    deadline: str = "",
    solutions: bool = False,
) -> list[str]:
    """Mark a class, and write the results into `out`. Returns what the instructor should know."""
    if not sandbox.can_run():
        raise DataError(sandbox.NOT_ON_WINDOWS)
    upload = out / f"{returning.UPLOAD}{gradebook.name}" if gradebook else None
    returning.withdraw(out, [upload] if upload else [])
    lateness = Lateness(late_penalty, deadline)
    handout = Handout(assignment := Assignment(source.resolve()))
    book = platforms.read(gradebook, [source.stem, assignment.title], column) if gradebook else None
    names = sheets.Sheet.read(roster) if roster else None
    students = mark_class(handout, handed_in, out, limits, [p for p in (gradebook, roster) if p])
    notes = [] if accept_changes else changes.check(handout, students, out)
    if names:
        rosters.check(names, students)
    notes += book.match(students) if book else []

    counted = [q for q in assignment.questions if q.points and (q.automatic or not skip_written)]
    if not (most := float(sum(question.points for question in counted))):
        raise DataError("Every question is a written one, so --skip-written leaves none.")
    for student in students if skip_written else ():
        student.unmarked = []
    findings = copying.check(assignment, students, counted)
    lateness.apply(students, book, most)
    own = OwnMarks(out / "marks.csv", counted)
    notes += own.apply(students, [q.id for q in assignment.questions if q not in counted])
    answers, regrades = reports.Answers(assignment, students), Regrades(out)
    notes += [*answers.disputed(), *regrades.compare(students), *lateness.notes(students)]
    notes += _write_grades(out / "grades.csv", _grades(assignment, students, most))
    own.save(assignment)

    notes += [
        f"{len(each.writers):,} answers to {each.question} have one wording. That is too many to hold against anyone; class.html shows it."
        for each in findings.wordings
    ]
    if chains := findings.chains:
        notes.append(
            f"Typed numbers that no slip explains, but that earn points by following on: {len(chains):,}. class.html lists them."
        )
    if waiting := sum(len(student.waiting) for student in students):
        notes.append(
            f"Written answers and plots to mark, at the desk or in marks.csv: {waiting:,}. A student's grade goes into the upload once theirs are marked."
        )
    if any(student.needs_review for student in students):
        notes.append(
            "To end a review, use the desk, or fill in its row of marks.csv: yes beside 'reviewed', or the score beside 'total'."
        )
    if not all(student.is_final for student in students):
        notes.append("After an edit of marks.csv, run this command again before you upload.")
        notes.append(f"To open the desk, run: {shlex.join(['lecturekit', 'mark', str(out)])}")
    if book and upload:
        notes += book.fill(most, upload)
        returning.outdated(upload).unlink(missing_ok=True)
    if stale := [path.name for path in sorted(out.glob(f"{returning.UPLOAD}*")) if path != upload]:
        notes.append(f"From an earlier run, and not brought up to date: {listed(stale)}.")
    notes += returning.write(Feedback(assignment, most, solutions), students, book, out)
    page = reports.overview(assignment, students, most, notes, answers, regrades.changes, findings)
    returning.write_page(out / "class.html", page)
    return [f"{reports.tally(students)} Start with {out / 'class.html'}.", *notes]

"""Made-up submissions, for tests and benchmarks."""

import csv
import json
import shutil
import tempfile
import zipfile
from contextlib import chdir, nullcontext
from pathlib import Path

import pytest

from lecturekit.teach.grading import runner, sandbox
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.grade import grade
from lecturekit.teach.grading.handout import Handout
from lecturekit.teach.grading.notebook import Cell, read_cells
from lecturekit.teach.grading.release import as_notebook

needs_fork = pytest.mark.skipif(not sandbox.can_run(), reason="marking needs Linux or macOS")
CORRELATION = Path(__file__).parent.parent / "assignments/correlation.ipynb"
RELEASED = Path(__file__).parent / "released/marking"
QUIZ = RELEASED / "quiz.ipynb"  # 5 automatic points, and the written answer `meaning` for 2
# Changed answers to that assignment, and the score that they earn out of 13.
KINDS = [
    *[({}, "13")] * 5,
    (
        {"covariance": "covariance = np.cov(birds.flipper_length, birds.body_mass, ddof=0)[0, 1]"},
        "12.5",
    ),
    ({"r_flipper": "r_flipper = 0.2"}, "11"),
    ({"explanation": 'explanation = "a"', "r_gentoo": "r_gentoo = r_bill"}, "10"),
    ({"r_smudged": "r_smudged = lk.correlate(("}, "12"),
    ({"lower_limit": "def lower_limit(r, n):\n    return ..."}, "11"),
    ({"best_of_many": '%matplotlib inline\nprint(nothing)\nbest_of_many = "A"'}, "13"),
]


def submission(handout, student_id, **answers):
    """The worked notebook's cells, with some questions' cells replaced by one or several."""
    cells = handout.cells(student_id, solved=True)
    for name, code in answers.items():
        at, new = place(cells, name), code if isinstance(code, list) else [code]
        cells[at : at + 1] = [Cell("code", c) if isinstance(c, str) else c for c in new]
    return cells


def place(cells, name):
    def defines(cell):
        return any(
            line.startswith((f"{name} =", f"def {name}(")) for line in cell.source.split("\n")
        )

    return next(i for i, cell in enumerate(cells) if cell.kind == "code" and defines(cell))


def as_bytes(cells):
    return cells if isinstance(cells, bytes) else as_notebook(cells).encode()


def stripped(cells):
    return json.dumps({"cells": [{"cell_type": k, "source": s} for k, s in cells]}).encode()


def read_csv(path, **options):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, **options))


def text(words):
    return Cell("markdown", words)


def _run_here(server, job, files, limits):
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for file in files:
            shutil.copy(file, scratch)
        return json.loads(json.dumps(runner.run(job)))


class Course:
    """An instructor's folder, for tests of what happens round the marking.

    To be quick, it runs the notebooks with no sandbox.
    """

    def __init__(self, folder, monkeypatch, source=QUIZ):
        monkeypatch.setattr(sandbox, "forkserver", lambda *_: nullcontext([None]))
        monkeypatch.setattr(sandbox, "prove_confinement", lambda *_: None)
        monkeypatch.setattr(sandbox, "run", _run_here)
        self.folder, self.inbox, self.out = folder, folder / "in", folder / "out"
        self.source, self.marks = folder / "quiz.ipynb", self.out / "marks.csv"
        shutil.copyfile(source, self.source)

    def edit(self, old, new):
        """Change the source."""
        cells = read_cells(self.source.read_bytes())
        assert any(old in cell.source for cell in cells)
        self.source.write_bytes(as_bytes([Cell(k, s.replace(old, new)) for k, s in cells]))

    def work(self, student_id="1017", **answers):
        return submission(Handout(Assignment(self.source)), student_id, **answers)

    def hand_in(self, file="ann_101_9001_quiz.ipynb", student_id="1017", cells=None, **answers):
        (path := self.inbox / file).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(cells or self.work(student_id, **answers)))

    def grade(self, book=None, **options):
        """The first student's row of grades.csv. `book` is the text of a gradebook."""
        if not sandbox.can_run():
            pytest.skip("marking needs Linux or macOS")
        if book:
            options["gradebook"] = self.folder / "book.csv"
            options["gradebook"].write_bytes(book if isinstance(book, bytes) else book.encode())
        self.notes = "\n".join(grade(self.source, self.inbox, self.out, **options))
        self.grades = {row["student"]: row for row in read_csv(self.out / "grades.csv")}
        return next(iter(self.grades.values()))

    def upload(self):
        return (self.out / "upload-book.csv").read_bytes().decode()

    def mark(self, question, mark, student="101", encoding="utf-8-sig", **dialect):
        """Fill in the last empty row for a question, or add one, and save as a spreadsheet does."""
        rows = read_csv(self.marks)
        fitting = [
            r for r in rows if (r["student"], r["question"], r["mark"]) == (student, question, "")
        ]
        if not fitting:
            rows += (fitting := [{"student": student, "question": question}])
        fitting[-1]["mark"] = mark
        with self.marks.open("w", encoding=encoding, errors="replace", newline="") as file:
            writer = csv.DictWriter(
                file, ["student", "question", "mark", "comment", "out_of", "answer"], **dialect
            )
            writer.writeheader()
            writer.writerows(rows)


def mixed_class(folder, count):
    """Write a Canvas download and its gradebook. Returns each student's right score."""
    handout, expected = Handout(Assignment(CORRELATION)), {}
    book = ["Student,ID,SIS User ID,Section,Correlation (1)", "Points Possible,,,,13"]
    with zipfile.ZipFile(folder / "submissions.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for i in range(count):
            answers, score = KINDS[i % len(KINDS)]
            content = as_bytes(submission(handout, f"s{i}", **answers))
            if i % 50 == 49:
                content, score = content[:2000], ""
            archive.writestr(f"student_{1000 + i}_{5000 + i}_correlation.ipynb", content)
            book.append(f"Student {i},{1000 + i},S{i},A,")
            expected[str(1000 + i)] = score
    (folder / "gradebook.csv").write_text("\n".join(book) + "\n")
    return expected

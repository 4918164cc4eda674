"""Made-up submissions, for tests and benchmarks."""

import csv
import json

from lecturekit.grading.notebook import Cell
from lecturekit.grading.release import as_notebook, student_cells


def submission(assignment, student_id, **answers):
    """The worked notebook's cells, with some questions' cells replaced."""
    cells = student_cells(assignment, student_id, solved=True)
    for name, code in answers.items():
        cells[place(cells, name)] = Cell("code", code)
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

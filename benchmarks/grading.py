"""A light assignment and the heaviest, marked by lecturekit, Otter and nbgrader."""

import compileall
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nbformat

from benchmarks import table
from lecturekit.exercises import Question
from lecturekit.paths import PACKAGE
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.handout import Handout
from lecturekit.teach.grading.release import as_notebook
from tests.classroom import CORRELATION, as_bytes, mixed_class, read_csv, submission

PEERS_CLASS = 20  # each of their submissions costs the same, and 300 would take half an hour
HEAVIEST = CORRELATION.with_name("medical-research.ipynb")
BIN = Path(sys.executable).parent


def timed(folder: Path, *command: object) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU, and the megabytes of the largest process."""
    began, env = (
        time.perf_counter(),
        os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"},
    )
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(
            list(map(str, command)), cwd=folder, stdout=log, stderr=log, env=env
        )
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, (folder / "log").read_text()
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def _check(question: Question) -> str:
    name, solved = question.id, question.solved
    if question.inputs:
        case = tuple(question.inputs[0])
        name, solved = f"{name}{case}", solved(*case)
    if isinstance(solved, str):
        return f"assert {name} == {solved!r}"
    if isinstance(solved, tuple | list):
        return f"assert max(abs(a - b) for a, b in zip({name}, {[*map(float, solved)]})) < 1e-6"
    return f"assert abs({name} - {solved}) < 1e-6"


def _for_peers(source: Path) -> tuple[Any, dict[str, str]]:
    """One student's worked notebook and its checks. Plots that lecturekit skips are cut."""
    assignment = Assignment(source)
    notebook = nbformat.reads(as_notebook(submission(Handout(assignment), "s1")[:-2]), 4)
    for cell in notebook.cells:
        cell.source = re.sub(r"(?m)^lk\.plot.*", "", cell.source)
    return notebook, {q.id: _check(q) for q in assignment.key("s1") if q.automatic}


def nbgrader(folder: Path, source: Path) -> tuple[float, float, float]:
    notebook, checks = _for_peers(source)
    for name, check in checks.items():
        about = {
            "grade": True,
            "grade_id": name,
            "locked": True,
            "points": 1,
            "schema_version": 3,
            "solution": False,
        }
        notebook.cells.append(nbformat.v4.new_code_cell(check, metadata={"nbgrader": about}))
    for place in ["source", *(f"submitted/s{i}" for i in range(PEERS_CLASS))]:
        (folder / place / "a").mkdir(parents=True)
        nbformat.write(notebook, folder / place / "a/a.ipynb")
    timed(folder, BIN / "nbgrader", "generate_assignment", "a")
    result = timed(folder, BIN / "nbgrader", "autograde", "a")
    timed(folder, BIN / "nbgrader", "export")
    assert [float(row["score"]) for row in read_csv(folder / "grades.csv")] == [
        len(checks)
    ] * PEERS_CLASS
    return result


def otter(folder: Path, source: Path) -> tuple[float, float, float]:
    notebook, checks = _for_peers(source)
    (folder / "tests").mkdir()
    for name, check in checks.items():
        test = {
            "name": name,
            "points": 1,
            "suites": [{"type": "doctest", "cases": [{"code": f">>> {check}"}]}],
        }
        (folder / f"tests/{name}.py").write_text(f"OK_FORMAT = True\ntest = {test!r}\n")
    nbformat.write(notebook, folder / "a.ipynb")
    timed(folder, BIN / "otter", "generate")
    loop = f"from otter.api import grade_submission as g\nfor _ in range({PEERS_CLASS}): assert g('a.ipynb', 'autograder.zip', quiet=True).total == {len(checks)}"
    return timed(folder, sys.executable, "-c", loop)


def ours(folder: Path, count: int) -> tuple[float, float, float]:
    expected = mixed_class(folder, count)
    command = [
        "grade",
        CORRELATION,
        "submissions.zip",
        "--gradebook",
        "gradebook.csv",
        "--out",
        "out",
        "--skip-written",
    ]
    result = timed(folder, BIN / "lecturekit", *command)
    assert {row["student"]: row["score"] for row in read_csv(folder / "out/grades.csv")} == expected
    return result


def all_right(folder: Path, count: int) -> tuple[float, float, float]:
    handout = Handout(Assignment(HEAVIEST))
    (folder / "in").mkdir()
    for i in range(count):
        (folder / f"in/s{i}.ipynb").write_bytes(as_bytes(submission(handout, f"s{i}")))
    result = timed(folder, BIN / "lecturekit", "grade", HEAVIEST, "in", "--out", "out")
    full = sum(q.points for q in handout.assignment.questions if q.automatic)
    assert [float(row["score"]) for row in read_csv(folder / "out/grades.csv")] == [full] * count
    return result


def compare(*runs: tuple[str, int, Callable[[Path], tuple[float, float, float]]]) -> None:
    """The ratios are to the first run."""
    rows = []
    for name, count, run in runs:
        with tempfile.TemporaryDirectory() as folder:
            clock, cpu, memory = run(Path(folder))
        rows.append([name, f"{count:,}", 1000 * clock / count, 1000 * cpu / count, memory])
    times = ["Clock, ms each", "× ours", "CPU, ms each", "× ours"]
    table(
        ["Marker", "Submissions", *times, "Largest process, MB"],
        (
            [name, n, clock, clock / rows[0][2], cpu, cpu / rows[0][3], mb]
            for name, n, clock, cpu, mb in rows
        ),
    )


def main() -> None:
    compileall.compile_dir(PACKAGE, quiet=1)  # as pip has done for the peers
    compare(
        ("lecturekit", 300, lambda f: ours(f, 300)),
        ("lecturekit", 3000, lambda f: ours(f, 3000)),
        ("nbgrader", PEERS_CLASS, lambda f: nbgrader(f, CORRELATION)),
        ("Otter", PEERS_CLASS, lambda f: otter(f, CORRELATION)),
    )
    compare(
        ("lecturekit", 300, lambda f: all_right(f, 300)),
        ("nbgrader", PEERS_CLASS, lambda f: nbgrader(f, HEAVIEST)),
        ("Otter", PEERS_CLASS, lambda f: otter(f, HEAVIEST)),
    )

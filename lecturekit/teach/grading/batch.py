"""Marking every file of a download, on all cores."""

import gc
import json
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from lecturekit import files
from lecturekit.errors import DataError, listed
from lecturekit.paths import PACKAGE
from lecturekit.teach.grading import changes, marking, preloading, records, sandbox, submissions
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.handout import Handout
from lecturekit.teach.grading.notebook import Cell, read_cells
from lecturekit.teach.grading.students import Student, tell_apart

SAMPLE = 7  # copies that are enough to show what the class was handed


@dataclass(frozen=True)
class Marker:
    handout: Handout
    source: Path
    out: Path
    limits: sandbox.Limits
    conditions: str  # all that a mark depends on besides the notebook

    def mark(self, server: socket.socket, name: str) -> Path:
        try:
            raw, problem = submissions.read(self.source, name), ""
        except DataError as error:
            raw, problem = b"", str(error)
        version = records.digest(problem.encode() + raw)
        key = records.digest(f"{self.conditions}{version}".encode())
        record = self.out / records.FOLDER / f"{key}.json"
        if not records.read(record):
            run = partial(
                sandbox.run, server, files=self.handout.assignment.files, limits=self.limits
            )
            marked = marking.unmarked(problem) if problem else marking.mark(self.handout, raw, run)
            files.write(record, json.dumps(marked | {"version": version}))
        return record


def _conditions(handout: Handout, limits: sandbox.Limits) -> str:
    assignment = handout.assignment
    beside = [assignment.path, *assignment.files, *assignment.key_files]
    contents = b"".join(file.read_bytes() for file in [*beside, *sorted(PACKAGE.rglob("*.py"))])
    handed_out = json.dumps([handout.fingerprint, sorted(handout.old_wording)])
    return records.digest(f"{limits}{handed_out}".encode() + contents)


def _some_copies(source: Path, names: Sequence[str]) -> Iterator[list[Cell]]:
    for name in [name for name in names if name.endswith(".ipynb")][:SAMPLE]:
        with suppress(DataError):
            yield read_cells(submissions.read(source, name))


_mark: Callable[[str], Path]  # in a worker: the marker, with that worker's connection


def _start_worker(marker: Marker, servers: Sequence[socket.socket], places: Any) -> None:
    global _mark
    _mark = partial(marker.mark, servers[places.get()])
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would wait for ever once the command has been killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(name: str) -> Path:
    return _mark(name)


def _mark_all(
    marker: Marker, names: Sequence[str], servers: Sequence[socket.socket]
) -> Iterator[Path]:
    if len(servers) == 1:
        yield from map(partial(marker.mark, servers[0]), names)
        return
    gc.freeze()  # or each collection would go through every library, and copy its pages
    context = multiprocessing.get_context(sandbox.START_METHOD)
    places = context.SimpleQueue()
    for place in range(len(servers)):
        places.put(place)
    pool = ProcessPoolExecutor(len(servers), context, _start_worker, (marker, servers, places))
    try:
        yield from pool.map(_work, names)
    except BaseException as error:
        pool.shutdown(wait=False, cancel_futures=True)  # a notebook may have minutes left to run
        if isinstance(error, BrokenExecutor):
            raise OSError("A marking process was ended, perhaps for want of memory.") from None
        raise
    pool.shutdown()


def _report(done: int, count: int) -> None:
    live = sys.stderr.isatty()
    if live or done == count or done % 50 == 0:
        end = "\r" if live and done < count else "\n"
        print(f"Marked {done:,} of {count:,}", end=end, file=sys.stderr, flush=True)


def _student(
    assignment: Assignment, submission: submissions.Submission, found: dict[str, Path]
) -> Student:
    marked = {name: json.loads(found[name].read_bytes()) for name in submission.files}

    def merit(name: str) -> tuple[bool, float]:
        marks = marked[name]["marks"]
        return bool(marks), sum(mark["points"] for mark in marks.values())

    file = max(marked, key=merit)
    marks = marked[file]["marks"]
    doubts = [*marked[file]["doubts"], *(m["doubt"] for m in marks.values() if m["doubt"])]
    versions = sorted({each["version"] for each in marked.values()})
    if len(versions) > 1:
        names = listed(Path(name).name for name in marked)
        doubts.append(f"{len(marked)} files were handed in ({names}); this is the best")
    questions = [q for q in assignment.questions if marks and q.points]
    return Student(
        submission.sender,
        file,
        "v" + records.digest("".join(versions).encode())[:12],
        found[file],
        marked[file]["typed_id"],
        points={q.id: marks[q.id]["points"] for q in questions if q.automatic},
        unmarked=[q.id for q in questions if not q.automatic],
        doubts=doubts,
    )


def mark_class(
    handout: Handout, source: Path, out: Path, limits: sandbox.Limits, others: Sequence[Path] = ()
) -> list[Student]:
    """`others` are files of the instructor's, which are no submission if they lie among them."""
    if source.resolve() == out.resolve():
        raise DataError("The results need a folder of their own. Choose another --out.")
    assignment = handout.assignment
    found = submissions.find(source, [out, assignment.path, *others], assignment.files)
    names = [name for submission in found for name in submission.files]
    (out / records.FOLDER).mkdir(parents=True, exist_ok=True)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    marked: dict[str, Path] = {}
    workers = min(cores or 1, len(names))
    code = [*assignment.given, *(cell.source for cell in handout.blank if cell.kind == "code")]
    shared = preloading.Shared(assignment.imports, assignment.datasets, code)
    with sandbox.forkserver(workers, shared) as servers:
        handout = handout.as_handed_out(copies := list(_some_copies(source, names)))
        handout.lines  # noqa: B018 (worked out once, before the workers fork)
        marker = Marker(handout, source, out, limits, _conditions(handout, limits))
        if limits.confined:
            sandbox.prove_confinement(servers[0], [assignment.path, source, out, *others], limits)
        changes.check_edition(handout, copies)
        for name, record in zip(names, _mark_all(marker, names, servers), strict=True):
            marked[name] = record
            _report(len(marked), len(names))
    students = [_student(assignment, submission, marked) for submission in found]
    tell_apart(students)
    return students

"""The other things that people wait for: commands, and a student's calls at the end of term."""

import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from benchmarks import command_seconds, table
from benchmarks.grading import HEAVIEST
from lecturekit import courses
from lecturekit.exercises import practising, record, study
from lecturekit.paths import NOTEBOOK_METADATA
from tests import browser

CALLS = ['lk.ask("20.1")', 'lk.practice("05")', "lk.progress()", "lk.review()"]
TIMED = """
import time, lecturekit as lk
for _ in range(2):
    began = time.perf_counter()
    display({call})
    print(1000 * (time.perf_counter() - began))
"""


def _until_served(*words: object) -> float:
    began = time.perf_counter()
    with browser.serve(*words):
        return time.perf_counter() - began


def _commands(folder: Path) -> Iterator[list[Any]]:
    for name, timed, words in (
        ("`init`", command_seconds, ["init", folder / "copy"]),
        ("`start`, until it is served", _until_served, ["start", folder / "copy"]),
        ("`present 04`, until it is served", _until_served, ["present", "04"]),
        ("`present 21`, until it is served", _until_served, ["present", "21"]),
        ("`release`", command_seconds, ["release", HEAVIEST, "--out", folder / "handout"]),
        ("`site`", command_seconds, ["site", "--out", folder / "site"]),
    ):
        yield [name, timed(*words), timed(*words)]


def _calls(copy: Path) -> Iterator[list[Any]]:
    """Each in a new kernel, in a copy where every question and generator has been answered."""
    (copy / record.ANSWERS).mkdir(exist_ok=True)
    entry = {"format": record.FORMAT, **study.Entry(True, True, time.time())._asdict()}
    for lesson, keys in practising.questions(courses.current()).items():
        for key in [*keys, *practising.generators(lesson)]:
            (copy / record.ANSWERS / f"{record._stem(key)}.json").write_text(json.dumps(entry))
    for call in CALLS:
        cell = nbformat.v4.new_code_cell(TIMED.format(call=call))
        notebook = nbformat.v4.new_notebook(cells=[cell], metadata=NOTEBOOK_METADATA)
        NotebookClient(notebook, resources={"metadata": {"path": copy}}).execute()
        yield [f"`{call}`", *(float(each.text) for each in cell.outputs if "text" in each)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        table(["Command", "First, s", "Again, s"], _commands(Path(folder)))
        table(["Call", "First in a kernel, ms", "Again, ms"], _calls(Path(folder, "copy")))

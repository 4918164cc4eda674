"""Runs one notebook's code and collects its answers as plain data. It never sees a key."""

import ast
import io
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module
from typing import Any, NamedTuple, Self

import lecturekit
from lecturekit.exercises.functions import results
from lecturekit.exercises.model import plain
from lecturekit.exercises.written import figure_of
from lecturekit.teach.grading import figures, suspicion
from lecturekit.teach.grading.notebook import Cell, Statement, altered, code_of, statements

MAX_OUTPUT = 10_000_000  # characters that one statement may print
MAX_TEXT = 20_000
MAX_ITEMS = 1000
MAX_SHOWN = 3000  # characters of a cell that is put before the instructor
MAX_TRIES = 8  # values kept for an answer that is given more than once
# Parts of lecturekit that are there for the student's eyes, and that no answer depends on.
PICTURES = ("plot", "explore")
STUDY_AIDS = ("ask", "check", "hint", "solution", "check_form", "progress", "practice", "review")
Announce = Callable[[int, str], None]


class Nothing:
    """Stands in for pictures, widgets and magics, on which no answer depends."""

    def __call__(self, *args: Any, **kwargs: Any) -> Self:
        return self

    __getattr__ = __getitem__ = __call__

    def __iter__(self) -> Iterator[Any]:
        return iter(())


class _Sink(io.TextIOBase):
    written = 0

    def write(self, text: str) -> int:
        self.written += len(text) + 20
        if self.written > MAX_OUTPUT:
            raise BufferError("too much output")
        return len(text)


def _no_input(prompt: str = "") -> str:
    raise EOFError("nobody is there to answer input() while the notebook is marked")


@contextmanager
def unattended(draw: bool = False) -> Iterator[tuple[dict[str, Any], _Sink]]:
    """A namespace for notebook code that nobody watches."""
    sink, nothing = _Sink(), Nothing()
    stand_ins = dict.fromkeys(STUDY_AIDS if draw else STUDY_AIDS + PICTURES, nothing)
    names = {"__name__": "__main__", "input": _no_input, "display": nothing, "get_ipython": nothing}
    vars(lecturekit).update(stand_ins)
    try:
        with redirect_stdout(sink), redirect_stderr(sink), warnings.catch_warnings(action="ignore"):
            yield names, sink
    finally:
        for name in stand_ins:
            vars(lecturekit).pop(name, None)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")


def as_json(value: Any, depth: int = 0) -> Any:
    """Numbers, text and short lists pass. Anything else travels as the name of its type."""
    size = len(value) if isinstance(value, list | tuple | set) else getattr(value, "size", 0)
    if isinstance(size, int) and size > MAX_ITEMS:
        return {"type": type(value).__name__}
    value = plain(value)
    if isinstance(value, list) and len(value) <= MAX_ITEMS and depth < 2:
        return [as_json(item, depth + 1) for item in value]
    if isinstance(value, str):
        return value[: MAX_TEXT if depth == 0 else 100]
    if value is None or isinstance(value, float) or (isinstance(value, int) and abs(value) < 1e300):
        return value
    return {"type": "function" if callable(value) else type(value).__name__}


def _safely(value: Any) -> Any:
    try:
        return as_json(value)
    except Exception:
        return {"type": type(value).__name__}


class Step(NamedTuple):
    id: str
    cell: int
    statement: Statement
    is_last: bool  # a cell's output is the value of its last statement


class _Run:
    def __init__(
        self, job: dict[str, Any], announce: Announce, names: dict[str, Any], sink: _Sink
    ) -> None:
        self.job, self.announce, self.names, self.sink = job, announce, names, sink
        self.cells = [Cell(*cell) for cell in job["cells"]]
        self.answers: dict[str, list[Any]] = {name: [] for name in job["answers"]}
        self.failures: dict[str, dict[str, Any]] = {}
        given = {
            name
            for source in job["given"]
            for statement in statements(source)[0]
            if not statement.parts(ast.alias)
            for name in statement.changes
        }
        self.copied = suspicion.Copied(given)
        self.suspicion = suspicion.Suspicion(altered(self.cells, job.get("fixed", [])), given)
        filled = (i for i, c in enumerate(self.cells, 1) if c.kind == "code" and c.source.strip())
        self.counts = {cell: count for count, cell in enumerate(filled, 1)}  # as after Run All
        self.outputs: dict[int, Any] = {}
        names["Out"] = self.outputs
        self.origins: dict[str, int] = {}  # the cell in which each reason for doubt first arose
        self.places: dict[str, int] = {}  # the cell that last set each name, in lower case
        self.canvas = figures.Canvas() if job.get("plots") else None
        self.drawn: dict[int, Any] = {}  # each cell's last figure

    def fail(self, step: str, text: str, binds: Any, error: str) -> None:
        self.failures[step] = {"code": text[:300], "binds": sorted(binds), "error": error[:300]}

    def look_up(self, name: str) -> Any:
        if name in self.names:
            return self.names[name]
        return next((v for k, v in self.names.items() if k.lower() == name.lower()), None)

    def show(self, cell: int, value: Any) -> None:
        """Keep a cell's output where IPython would."""
        count = self.counts.get(cell, 0)
        self.outputs[count] = self.names[f"_{count}"] = value
        self.names.update(zip(("_", "__", "___"), reversed(self.outputs.values()), strict=False))

    def attempt(self, step: Step) -> bool:
        """Whether the statement is finished with: only a missing name is worth another try."""
        statement = step.statement
        self.failures.pop(step.id, None)
        if problem := self.job["stopped"].get(step.id):
            self.fail(step.id, statement.text, statement.binds, problem)
            self.suspicion.lost(statement.changes, problem)
            return True
        self.announce(step.cell, step.id)
        self.sink.written = 0
        try:
            value = eval(statement.code, self.names)
        except BaseException as error:
            problem = f"{type(error).__name__}: {error}"
            self.fail(step.id, statement.text, statement.binds, problem)
            self.suspicion.ran(statement, error)
            if suspicion.is_the_machines(error):
                self.suspicion.lost(statement.changes, problem)
            return not isinstance(error, NameError | KeyError | lecturekit.DataError)
        self.suspicion.ran(statement, None)
        self.copied.ran(statement)
        if step.is_last and value is not None:
            self.show(step.cell, value)
        return True

    def run_cell(self, steps: list[Step]) -> list[Step]:
        """Returns the steps that are worth another try."""
        left = []
        for step in steps:
            if not self.attempt(step):
                left.append(step)
            self.places |= {name.lower(): step.cell for name in step.statement.changes}
            for reason in (self.suspicion.first_loss, *self.suspicion.reasons.values()):
                self.origins.setdefault(reason, step.cell)
        if self.canvas and steps:
            self.drawn[steps[0].cell] = self.canvas.end_cell()
        return left

    def note_answers(self, among: set[str]) -> None:
        for name, values in self.answers.items():
            if name.lower() in among and (value := _safely(self.look_up(name))) is not None:
                values[:] = [*[v for v in values if v != value][-MAX_TRIES:], value]

    def run_cells(self) -> None:
        waiting: list[list[Step]] = []
        for i, (cell, source) in enumerate(code_of(self.cells, self.job["given"])):
            parsed, broken = statements(source)
            steps = [Step(f"{i}.{j}", cell, s, s is parsed[-1]) for j, s in enumerate(parsed)]
            waiting.append([step for step in steps if not step.statement.unfilled])
            for j, (text, error) in enumerate(broken):
                self.fail(f"{i}!{j}", text, re.findall(r"^\s*(?:def +)?(\w+)", text)[:1], error)
        # What needs a name from a cell that was moved further down runs once that name is there.
        while True:
            before = sum(map(len, waiting))
            for steps in waiting:
                touched = {name.lower() for step in steps for name in step.statement.binds}
                steps[:] = self.run_cell(steps)
                self.note_answers(touched)
            if sum(map(len, waiting)) in (0, before):
                break
        self.note_answers({name.lower() for name in self.answers})

    def try_functions(self) -> None:
        for i, (name, cases) in enumerate(self.job["cases"].items()):
            if problem := self.job["stopped"].get(name):
                self.answers[name] = []
                self.fail(name, f"{name}(...)", [name], problem)
                self.suspicion.lost([name], problem)
            elif callable(function := self.look_up(name)):
                self.announce(-1 - i, name)
                found = [{k: _safely(v) for k, v in r.items()} for r in results(function, cases)]
                self.answers[name] = [{"results": found}]
                for error in filter(
                    suspicion.names_the_machines, (r.get("error", "") for r in found)
                ):
                    self.suspicion.lost([name], error)

    def source(self, cell: int) -> str:
        return self.cells[cell - 1].source.strip()[:MAX_SHOWN] if cell else ""

    def draw(self, name: str) -> str:
        """A plot's pixels. Its answer is its code, which unlike pixels is the same on every run."""
        value, cell = self.look_up(name), self.places.get(name.lower(), 0)
        self.answers[name] = (
            [] if value is None or value is ... else [{"type": type(value).__name__}]
        )
        # A name such as the result of plt.show() holds no figure, but its cell has drawn one.
        if not (figure := figure_of(value) or (cell and self.drawn.get(cell))):
            return ""
        self.answers[name] = [self.source(cell) or name]
        if not (problem := self.job["stopped"].get(name)):
            self.announce(-len(self.job["cases"]) - 1 - self.job["plots"].index(name), name)
            try:
                return figures.as_png(figure)
            except Exception as error:
                problem = f"{type(error).__name__}: {error}"
        self.fail(name, f"{name} could not be drawn", [name], problem)
        return ""

    def behind(self, name: str) -> list[str]:
        """The cells that an answer's doubt comes from, and then its own."""
        reason = self.suspicion.about(name)
        changed = [n.lower() for n in self.suspicion.altered if f" {n}," in reason]
        numbers = [self.places.get(other, 0) for other in changed]
        numbers += [self.origins.get(reason, 0) if reason else 0, self.places.get(name.lower(), 0)]
        return [self.source(cell) for cell in dict.fromkeys(numbers) if cell]


@contextmanager
def _drawing(canvas: figures.Canvas | None) -> Iterator[None]:
    """Only where a plot is a question does `lk.plot` really draw."""
    if canvas is None:
        yield
        return
    from unittest.mock import patch

    with (
        patch.object(lecturekit, "plot", import_module("lecturekit.plots")),
        # Loading a backend sets attributes on `show`, which a method would refuse.
        patch.object(canvas.plt, "show", lambda *args, **kwargs: canvas.show()),
    ):
        yield


def run(job: dict[str, Any], announce: Announce = lambda cell, step: None) -> dict[str, Any]:
    """Run `job["cells"]`. Each step is announced first, so that one which hangs can be skipped."""
    with unattended() as (names, sink):
        state = _Run(job, announce, names, sink)
        with _drawing(state.canvas):
            state.run_cells()
            state.try_functions()
            drawn = {name: state.draw(name) for name in job.get("plots", [])}
    return {
        "figures": drawn,
        "cells": {name: state.behind(name) for name in state.answers},
        "answers": state.answers,
        "failures": list(state.failures.values())[:200],
        "unsure": {name: state.suspicion.about(name) for name in state.answers},
        "altered": bool(state.suspicion.altered),
        "literal": [name for name in state.answers if name in state.copied.names],
    }

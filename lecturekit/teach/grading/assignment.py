"""An instructor's source notebook: what is given, what is the solution, and what is the key."""

import ast
import re
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import matplotlib

from lecturekit.errors import DataError, listed
from lecturekit.exercises.model import Question
from lecturekit.teach.grading import pictures
from lecturekit.teach.grading.notebook import Cell, read_cells, statements
from lecturekit.teach.grading.runner import unattended

KEY = re.compile(r"^[ \t]*#+[ \t]*KEY\b.*\n?", re.M | re.I)
SOLUTION = re.compile(r"^[ \t]*#+[ \t]*SOLUTION\b.*\n?", re.M | re.I)
ID_LINE = re.compile(r"^student_id *=.*$", re.M)
EXAMPLE_ID = "example"
RESERVED = {
    "student",
    "student_id",
    "name",
    "file",
    "score",
    "max_score",
    "status",
    "reason",
    "total",
    "reviewed",
}


@dataclass(frozen=True)
class Part:
    """One cell: given text, then after "# SOLUTION" the solution, then after "# KEY" the key."""

    kind: str
    given: str
    solution: str = ""
    key: str | None = None

    @classmethod
    def of(cls, cell: Cell) -> "Part":
        if cell.kind != "code" or not (KEY.search(cell.source) or SOLUTION.search(cell.source)):
            return cls(*cell)
        above, key = [*KEY.split(cell.source, 1), ""][:2]
        given, solution = ["", *SOLUTION.split(above, 1)][-2:]
        return cls("code", given.strip(), solution.strip(), key)


@dataclass(frozen=True)
class Assignment:
    path: Path

    def __getstate__(self) -> dict[str, Any]:
        """A key holds functions, which cannot be sent. Another process runs the cells itself."""
        return {"path": self.path, "parts": self.parts}

    @cached_property
    def parts(self) -> list[Part]:
        try:
            cells = read_cells(raw := self.path.read_bytes())
            parts = [Part.of(cell) for cell in pictures.embedded(cells, raw, self.path.parent)]
        except DataError as error:
            raise DataError(f"{self.path} cannot be used: {error}.") from None
        if all(part.key is None for part in parts):
            raise DataError(
                f"{self.path} has no '# KEY' line. Give the source, not the released copy."
            )
        if sum(len(ID_LINE.findall(part.given)) for part in parts if part.kind == "code") != 1:
            raise DataError(
                f'{self.path} needs one given line student_id = "...", as in the template.'
            )
        return parts

    @cached_property
    def given(self) -> list[str]:
        code = [part.given for part in self.parts if part.kind == "code" and part.given]
        return [ID_LINE.sub("", source) for source in code]

    @cached_property
    def fixed(self) -> list[str]:
        """The given cells that students have no cause to edit, unlike the start of an answer."""
        code = (p.given for p in self.parts if p.kind == "code" and p.key is None and p.given)
        return [source for each in code if (source := ID_LINE.sub("", each)).strip()]

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return _nodes(self.given)

    def _named_in(self, nodes: list[ast.AST]) -> list[Path]:
        words = {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
        beside = sorted(self.path.parent.iterdir())
        return [p for p in beside if p.name in words and p.is_file() and p.suffix != ".ipynb"]

    @cached_property
    def files(self) -> list[Path]:
        """Data files beside the source that the given code names. They go to the students."""
        return self._named_in(self._nodes)

    @cached_property
    def key_files(self) -> list[Path]:
        """Those that only the solutions and keys name."""
        nodes = _nodes([f"{part.solution}\n{part.key or ''}" for part in self.parts])
        return [file for file in self._named_in(nodes) if file not in self.files]

    @cached_property
    def datasets(self) -> list[str]:
        """The course's data sets that the given code loads."""
        calls = (ast.unparse(node) for node in self._nodes if isinstance(node, ast.Call))
        loads = (re.fullmatch(r"(?:lk\.|lecturekit\.)load\('(\w+)'\)", call) for call in calls)
        return sorted({match[1] for match in loads if match})

    @cached_property
    def imports(self) -> list[str]:
        """The modules that the given code imports, which are loaded once for the whole class."""
        modules = [a.name for n in self._nodes if isinstance(n, ast.Import) for a in n.names]
        for node in (n for n in self._nodes if isinstance(n, ast.ImportFrom)):
            modules += [f"{node.module}", *(f"{node.module}.{a.name}" for a in node.names)]
        return modules + ["lecturekit.plots"] * any(q.drawn for q in self.questions)

    @contextmanager
    def _run(self, student_id: str, draw: bool = False) -> Iterator[list[list[Question]]]:
        """Run the instructor's own code with one student's ID, and collect the questions."""
        found: list[list[Question]] = []
        matplotlib.use("agg")  # a plt.show() must not open a window and wait
        with unattended(draw) as (names, _), chdir(self.path.parent):
            for number, part in enumerate(self.parts, 1):
                found.append([])
                if part.kind != "code":
                    continue
                parsed, broken = statements(f"{part.given}\n{part.solution}\n{part.key or ''}")
                try:
                    if broken:
                        raise SyntaxError(broken[0][0])
                    for statement in parsed:
                        if "student_id" in statement.binds:
                            names["student_id"] = student_id
                        elif isinstance(value := eval(statement.code, names), Question):
                            found[-1].append(value)
                except Exception as error:
                    raise DataError(
                        f"Cell {number} of {self.path.name} fails for the ID {student_id!r}: "
                        f"{type(error).__name__}: {error}"
                    ) from None
            yield found

    def key(self, student_id: str) -> list[Question]:
        with self._run(student_id) as found:
            return [question for part in found for question in part]

    def shown_to(self, student_id: str) -> dict[str, str]:
        """What each question shows, as HTML. Only here are plots really drawn."""
        if not any(question.exhibits for question in self.questions):
            return {}
        with self._run(student_id, draw=True) as found:
            return {q.id: pictures.shown(q) for part in found for q in part if q.exhibits}

    @cached_property
    def shown(self) -> dict[str, str]:
        return self.shown_to(EXAMPLE_ID)

    @cached_property
    def layout(self) -> list[list[Question]]:
        """The questions of each cell, for one example student."""
        seen: list[str] = []
        with self._run(EXAMPLE_ID) as layout:
            for part, questions in zip(self.parts, layout, strict=True):
                for question in questions:
                    _check(question, part, seen)
                    seen.append(question.id)
        if not seen:
            raise DataError(f"{self.path.name} has no question under a '# KEY' line.")
        return layout

    @cached_property
    def questions(self) -> list[Question]:
        return [question for part in self.layout for question in part]

    @cached_property
    def prompts(self) -> dict[str, str]:
        """For each question, the text cell above it."""
        prompts, text = dict[str, str](), ""
        for part, questions in zip(self.parts, self.layout, strict=True):
            text = part.given if part.kind == "markdown" else text
            prompts |= {question.id: text for question in questions}
        return prompts

    @cached_property
    def worked(self) -> dict[str, str]:
        """For each question, the code of its solution."""
        return {q.id: p.solution for p, qs in zip(self.parts, self.layout, strict=True) for q in qs}

    @property
    def title(self) -> str:
        headings = (re.match(r"# +(.+)", p.given) for p in self.parts if p.kind == "markdown")
        return next((match[1] for match in headings if match), self.path.stem)

    def job(self, cells: list[Cell]) -> dict[str, Any]:
        """What the runner is told: names and inputs, and no right answer."""
        return {
            "cells": cells,
            "given": self.given,
            "fixed": self.fixed,
            "answers": ["student_id", *(question.id for question in self.questions)],
            "cases": {q.id: q.inputs for q in self.questions if q.inputs is not None},
            "plots": [question.id for question in self.questions if question.drawn],
            "stopped": {},
        }


def _nodes(sources: list[str]) -> list[ast.AST]:
    return [n for source in sources for s in statements(source)[0] for n in ast.walk(s.node)]


def _check(question: Question, part: Part, earlier: list[str]) -> None:
    name = question.id
    if part.key is None:
        raise DataError(
            f"Question {name!r} has no '# KEY' line above it, so students would see it."
        )
    if not name.isidentifier() or name in RESERVED or name.lower() in map(str.lower, earlier):
        raise DataError(
            f"{name!r} cannot name a question. Use the answer's variable name, each only once, "
            f"and none of {listed(sorted(RESERVED), 20)}."
        )
    if not question.points >= 0:
        raise DataError(f"Question {name!r} must be worth some points, or 0 if it is optional.")
    for needed in set(question.follows) - set(earlier):
        raise DataError(f"Question {name!r} follows {needed!r}, which is no earlier question.")

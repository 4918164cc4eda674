"""A student's result: who they are, their points, and whether those are final."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lecturekit.exercises.homework import same_id
from lecturekit.teach.grading.marking import Marked

PENALTY = "late penalty"  # in the CSV files; with its space, it is no question's name


class Sender(NamedTuple):
    """Who handed a file in, as far as a platform's download says."""

    platform: str = ""
    number: str = ""
    name: str = ""
    late: bool = False


@dataclass
class Student:
    sender: Sender
    file: str  # the one that counts
    version: str  # a digest of all that they handed in
    record: Path  # the marks in full stay on disk, so that memory does not grow with the class
    typed_id: str
    points: dict[str, float]
    unmarked: list[str]  # the written answers that have no points yet
    doubts: list[str]
    comments: dict[str, str] = field(default_factory=dict)
    own: set[str] = field(default_factory=set)  # the questions that the instructor marked
    items: dict[str, list[str]] = field(default_factory=dict)  # those ticked in each rubric
    total: float | None = None
    reviewed: bool = False
    handle: str = ""  # `student`, or the file's name where two share that
    evidence: list[str] = field(default_factory=list)  # the doubts that name other students
    late: str = ""  # in the platform's words
    penalty: float = 0  # in points

    @property
    def marked(self) -> Marked:
        return json.loads(self.record.read_bytes())

    @property
    def student(self) -> str:
        return self.sender.number or self.typed_id or self.file

    @property
    def deducted(self) -> float:
        """A penalty takes no more than was earned, and nothing off a total set by hand."""
        return round(min(self.penalty, sum(self.points.values())), 2) if self.total is None else 0

    @property
    def score(self) -> float | None:
        if self.total is None and (self.points or self.unmarked):
            return round(float(sum(self.points.values())) - self.deducted, 2)
        return self.total

    @property
    def needs_review(self) -> bool:
        return self.score is None or (bool(self.doubts) and not self.reviewed)

    @property
    def waiting(self) -> list[str]:
        """The answers that must be marked before the score is whole."""
        return [name for name in self.unmarked if name not in self.points and self.total is None]

    @property
    def is_final(self) -> bool:
        return not self.needs_review and not self.waiting


@lru_cache(maxsize=4096)
def loose(name: str) -> str:
    """An ID as it comes back from a spreadsheet, which drops leading zeros."""
    return same_id(name).lstrip("'").lstrip("0")


def tell_apart(students: Sequence[Student]) -> None:
    typed = Counter(same_id(s.typed_id) for s in students if s.typed_id)
    names = Counter(loose(s.student) for s in students)
    for s in students:
        s.handle = s.student if names[loose(s.student)] == 1 else s.file
        if typed[same_id(s.typed_id)] > 1:
            s.doubts.append(
                f"the ID {s.typed_id} was typed in {typed[same_id(s.typed_id)]} submissions"
            )

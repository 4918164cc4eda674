"""Evidence that an answer came from a classmate. It goes to review, and changes no mark.

Numbers coincide by chance, and more often in a large class. So a likeness counts only if it is
too close for that, given the digits that were typed and how far the class's right values spread.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lecturekit.exercises import Question
from lecturekit.exercises.homework import same_id
from lecturekit.exercises.numeric import FOLLOWED
from lecturekit.stats.inputs import Floats
from lecturekit.stats.ranking import ranks
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.marking import Marked
from lecturekit.teach.grading.students import Student

BY_CHANCE = 0.002  # at most, for a student whose wrong numbers all look like right ones
LOOKED_AT = 40  # classmates for each answer, so that time grows only with the class
FEWEST_KEYS = 40  # from which the spread of the right values is judged
OWN_SHARE = 0.3  # of an answer's spread, that the others must leave unexplained for it to count
FEWEST_WORDS = 20  # shorter essays can agree word for word by themselves
STOCK = 5  # sets of numbers in one wording, from which it is a form to fill in
NAMED = 3  # classmates in one piece of evidence


class Followed(NamedTuple):
    """Points that rest on a typed number which no known slip explains."""

    student: Student
    question: str
    typed: str
    points: float
    fits: list[str]  # the classmates for whose data it is right


class Wording(NamedTuple):
    """A written answer that, numbers aside, too many gave for it to count against any of them."""

    question: str
    example: str
    writers: list[Student]


class Findings(NamedTuple):
    """What is too little for a review, and goes on the class page."""

    chains: list[Followed]
    wordings: list[Wording]


def _share_an_id(one: Student, other: Student) -> bool:
    """Then they have the same data, and are under review for that."""
    return same_id(one.typed_id) == same_id(other.typed_id)


def _last_place(number: float) -> float:
    """What the last digit that was given is worth: 0.01 for 0.87, and 100 for 9800."""
    digits, power = f"{abs(number):.9e}".split("e")
    return 10.0 ** (int(power) - len(digits.rstrip("0")[2:]))


class Column(NamedTuple):
    """One question's numbers across the class, in order."""

    values: Floats
    owners: np.ndarray

    @classmethod
    def of(cls, values: Floats) -> "Column":
        order = np.argsort(values, kind="stable")
        return cls(values[order], order)

    def within(self, number: float, reach: float) -> np.ndarray:
        start, end = np.searchsorted(self.values, [number - reach, number + reach])
        return self.owners[start : min(end, start + LOOKED_AT)]


class Numbers:
    """A row for each student and a column for each question. Of an interval, its lower limit."""

    def __init__(self, assignment: Assignment, students: Sequence[Student]) -> None:
        self.assignment, self.students = assignment, students
        self.questions = [q for q in assignment.questions if q.points and q.numbers(q.solved)]
        shape = len(students), len(self.questions)
        self.given, self.right = np.full(shape, np.nan), np.full(shape, np.nan)
        self.missed, self.typed, self.followed, self.unexplained = np.zeros((4, *shape), bool)

    def add(self, i: int, marked: Marked) -> None:
        for j, question in enumerate(self.questions):
            mark = marked["marks"][question.id]
            self.given[i, j], self.right[i, j] = (np.nan if x is None else x for x in mark["pair"])
            self.missed[i, j] = mark["status"] != "right" and mark["pair"][0] is not None
            self.unexplained[i, j] = self.missed[i, j] and mark["status"] == "wrong"
            self.typed[i, j] = question.id in marked["literal"]
            self.followed[i, j] = mark["message"] == FOLLOWED

    @cached_property
    def _columns(self) -> dict[bool, list[Column]]:
        tables = {True: self.right, False: self.given}
        return {is_key: list(map(Column.of, table.T)) for is_key, table in tables.items()}

    @cached_property
    def _keys(self) -> Floats:
        """The class's right values and, in a small class, those of some other IDs."""
        keys = list(self.right[~np.isnan(self.right).any(axis=1)])
        for i in range(len(keys), FEWEST_KEYS):
            key = {q.id: q for q in self.assignment.key(f"trial{i}")}
            keys.append([key[q.id].numbers(key[q.id].solved)[0] for q in self.questions])
        return np.array(keys)

    @cached_property
    def _spread(self) -> Floats:
        """The width over which the values would lie if all were as dense as in their middle."""
        return 2 * np.subtract(*np.percentile(self._keys, [75, 25], axis=0))

    @cached_property
    def _alike(self) -> Floats:
        """Rank correlations, which are 1 where an answer only restates another, as r² does r."""
        with np.errstate(invalid="ignore"):
            return np.nan_to_num(np.corrcoef([ranks(column) for column in self._keys.T]))

    def _chance(self, columns: Sequence[int], reach: Floats) -> float:
        """That one classmate's values all come so near by themselves. One alone shows nothing."""
        chance, counted = 1.0, list[int]()
        for j in sorted(columns, key=lambda j: -self._spread[j] / reach[j]):
            shared = self._alike[counted, j]
            explained = shared @ np.linalg.solve(self._alike[np.ix_(counted, counted)], shared)
            own = math.sqrt(max(1 - float(explained), 0))
            if own > OWN_SHARE and 2 * reach[j] < own * self._spread[j]:
                chance, counted = chance * 2 * reach[j] / (own * self._spread[j]), [*counted, j]
        return chance if len(counted) > 1 else 1.0

    def _reach(self, i: int) -> Floats:
        return np.array([0.500001 * _last_place(x) if x == x else x for x in self.given[i]])

    def _shrinkage(self, i: int) -> Floats:
        """Numbers that come out far too small lie closer together, by as much."""
        return np.fmax(1, np.abs(self.right[i]) / np.fmax(np.abs(self.given[i]), 1e-300))

    def _others(self, i: int, found: np.ndarray) -> list[int]:
        return [k for k in found if not _share_an_id(self.students[k], self.students[i])]

    def _likeness(self, i: int, is_key: bool) -> tuple[int, list[int]] | None:
        """The classmate whose right values, or whose answers, are too like this student's misses."""
        # The same slip or the same faulty code gives like numbers, so two answers must be neither.
        missed = np.flatnonzero(self.missed[i] if is_key else self.unexplained[i] & self.typed[i])
        if len(missed) < 2:
            return None
        table, reach = self.right if is_key else self.given, self._reach(i)
        near = [self._columns[is_key][j].within(self.given[i, j], reach[j]) for j in missed]
        found = np.unique(np.concatenate(near))
        fits = np.abs(table[found] - self.given[i]) <= reach
        counts = fits[:, missed].sum(axis=1)
        fitting = dict(zip(found, fits, strict=True))
        for k in self._others(i, found[counts > 1]):
            columns = missed[fitting[k][missed]]
            tries = len(self.students) * math.comb(len(missed), len(columns))
            if tries * self._chance(list(columns), reach * self._shrinkage(i)) < BY_CHANCE:
                return k, list(np.flatnonzero(fitting[k] & (self.missed[i] | self.followed[i])))
        return None

    def evidence(self, i: int) -> str:
        for is_key in (True, False):
            if likeness := self._likeness(i, is_key):
                other, columns = self.students[likeness[0]].handle, likeness[1]
                each = ", ".join(
                    f"{self.questions[j].id} {self.given[i, j]:.6g} (own data {self.right[i, j]:.4g})"
                    for j in columns
                )
                source = f"fit the data of {other}" if is_key else f"are those of {other} too"
                chain = [self.questions[j].id for j in columns if self.followed[i, j]]
                return f"these answers miss this student's data and {source}: {each}" + (
                    f". {', '.join(chain)} earned points by following on" if chain else ""
                )
        return ""

    def _following(self, i: int, root: str) -> Iterator[Question]:
        chain = {root}
        for j, question in enumerate(self.questions):
            if self.followed[i, j] and chain & set(question.follows):
                chain.add(question.id)
                yield question

    def chains(self) -> Iterator[Followed]:
        for i, j in np.argwhere(self.unexplained & self.typed):
            name, number = self.questions[j].id, self.given[i, j]
            if points := sum(question.points for question in self._following(i, name)):
                near = self._others(i, self._columns[True][j].within(number, self._reach(i)[j]))
                fits = [self.students[k].handle for k in near]
                yield Followed(self.students[i], name, f"{number:.6g}", points, fits)


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def _forms(essays: dict[str, list[Student]]) -> Iterator[tuple[int, list[list[Student]]]]:
    """For each long wording, its number of words, and who wrote it with each set of numbers."""
    forms = defaultdict(list)
    for text, writers in essays.items():
        forms[tuple(word for word in text.split() if word.isalpha())].append(writers)
    return ((len(words), each) for words, each in forms.items() if len(words) >= FEWEST_WORDS)


def _is_common(writers: Sequence[Student], class_size: int) -> bool:
    """A stock sentence spreads in step with the class, and a circle of friends more slowly."""
    return len({same_id(s.typed_id) for s in writers}) > 2 * math.sqrt(class_size)


def _essay_evidence(
    name: str, words: int, versions: list[list[Student]]
) -> Iterator[tuple[Student, str]]:
    # What many fill in with their own numbers, as lk.sentence does, comes out equal by chance.
    by_chance = sum(map(len, versions)) // 2 if len(versions) >= STOCK else 1
    for writers in (each for each in versions if len(each) > by_chance):
        first = list({same_id(s.typed_id): s for s in writers}.values())[: NAMED + 1]
        for student in writers:
            if others := [s.handle for s in first if not _share_an_id(s, student)]:
                those = ", ".join(others[:NAMED])
                yield student, f"{name} has the same {words} words as the answer of {those}"


def check(
    assignment: Assignment, students: Sequence[Student], counted: Sequence[Question]
) -> Findings:
    """Give each student the evidence about them, and return what is too little for that."""
    students = [s for s in students if s.points or s.unmarked]
    numbers = Numbers(assignment, students)
    essays = {
        q.id: defaultdict[str, list[Student]](list) for q in counted if not (q.automatic or q.drawn)
    }
    handed_out = _plain(" ".join(part.given for part in assignment.parts))
    for i, student in enumerate(students):
        numbers.add(i, marked := student.marked)
        for name, writers in essays.items():
            if (text := _plain(marked["marks"][name]["answer"])) not in handed_out:
                writers[text].append(student)
    found = [(s, text) for i, s in enumerate(students) if (text := numbers.evidence(i))]
    common = []
    for name, writers in essays.items():
        for words, versions in _forms(writers):
            if _is_common(everyone := [s for each in versions for s in each], len(students)):
                example = everyone[0].marked["marks"][name]["answer"]
                common.append(Wording(name, example, everyone))
            else:
                found += _essay_evidence(name, words, versions)
    for student, text in found:
        student.evidence.append(text)
        student.doubts.append(text)
    return Findings([chain for chain in numbers.chains() if not chain.student.evidence], common)

"""What all questions share. Lessons, practice, pages and assignments use only this.

A kind of question is one subclass, which says how it is shown, left blank, judged, solved and
exported to a page that has no Python.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
import pandas as pd

Status = Literal["right", "slip", "wrong", "form", "blank"]


class Verdict(NamedTuple):
    status: Status  # "form": the answer is not the kind of thing that was asked for
    message: str
    credit: float = 0  # the share of the marks


class Slip(NamedTuple):
    """What a usual mistake gives, and what to say: name it, and hold the answer back."""

    value: Any
    message: str
    credit: float = 0

    @property
    def verdict(self) -> Verdict:
        return Verdict("slip", self.message, self.credit)


Range = tuple[float, float]


class Rule(NamedTuple):
    """An answer gets this verdict if each of its numbers lies in one of that number's ranges."""

    ranges: Sequence[Sequence[Range]]
    verdict: Verdict
    bound: bool = False  # whether it is for answers such as "< 0.0001"


class Lookup(NamedTuple):
    """Every verdict of a question, so that a page with no Python has only to look one up."""

    otherwise: Verdict
    rules: Sequence[Rule] = ()  # for typed numbers; the first that holds decides
    picks: Mapping[str, Verdict] = {}  # for options, by their letters in order


class Ballot(NamedTuple):
    """How a phone answers: with "one" or "several" of the options, or with "numbers"."""

    kind: str
    boxes: Sequence[str] = ()  # a label for each number


def plain(value: Any) -> Any:
    """An answer as numbers, text and lists, whichever library it came from."""
    if isinstance(value, pd.DataFrame | pd.Series | pd.Index | np.ndarray | np.generic):
        value = np.squeeze(np.asarray(value)).tolist()
    if isinstance(value, list | tuple | set):
        items = [plain(item) for item in value]
        return items[0] if len(items) == 1 else items
    if isinstance(value, Real | Decimal) and not isinstance(value, int | float):
        return float(value)
    return None if value is ... else value


@dataclass(frozen=True)
class Question:
    id: str
    _: KW_ONLY
    prompt: str = ""  # Markdown
    shows: Any = ()  # a plot, a scene, a table, a result or an Image, or a list of them
    hints: Sequence[str] = ()
    why: str = ""  # what the right answer shows; said once it is found, and in the solution
    code: str = ""  # the worked solution, whose last line gives the answer
    without_python: Callable[[Any], "Question"] | None = None  # makes the twin that pages ask
    points: float = 1  # 0 makes it optional in an assignment
    reread: str = ""  # in an assignment: the lesson section to go back to, as "05: Its heading"

    automatic: ClassVar[bool] = True  # whether it is marked without the instructor
    drawn: ClassVar[bool] = False  # whether the answer is a figure, which a marker must draw

    # Shown

    @property
    def numbered(self) -> bool:
        """Whether its id is a number such as 05.2, and not a title."""
        return self.id[-1:].isdigit()

    @property
    def heading(self) -> str:
        is_title = self.id[:1].isupper() and not self.numbered
        return self.id + "." * (self.id[-1] not in ".?!") if is_title else f"Question {self.id}."

    @property
    def exhibits(self) -> list[Any]:
        return list(self.shows) if type(self.shows) in (list, tuple) else [self.shows]

    @property
    def listed(self) -> dict[str, str]:
        """The options by letter, if it has any."""
        return {}

    @property
    def guide(self) -> str:
        """How the answer should be given, such as to how many digits."""
        return ""

    def entry(self) -> str:
        """The HTML in which it is answered. Nothing, if that takes Python or an instructor."""
        return ""

    def for_pages(self) -> "Question":
        return self.without_python(self) if self.without_python else self

    def for_exams(self, rng: np.random.Generator) -> "Question":
        """The same problem, with an answer that fits into one box."""
        return self.for_pages()

    def shuffled(self, rng: np.random.Generator) -> Self:
        return self

    # Left blank

    @property
    def blank(self) -> str:
        """The code that a student gets in place of the solution."""
        return f"{self.id} = ..."

    @property
    def form(self) -> str:
        """The word for `check_form` in a student's copy, from which `of_form` finds the kind."""
        return type(self).__name__.lower()

    @classmethod
    def of_form(cls, name: str, form: str) -> "Question | None":
        """A question that has this form and an arbitrary key, if the form is this kind's."""
        raise NotImplementedError

    def unready(self, answer: Any) -> str:
        """What keeps an answer from being marked, without a word on whether it is right."""
        verdict = self.judge(answer)
        return {
            "blank": "has no answer yet",
            "form": f"is not in the right form. {verdict.message}",
        }.get(verdict.status, "")

    # Judged

    def judge(self, answer: Any) -> Verdict:
        value = plain(answer)
        if value is None or (isinstance(value, str) and value.strip() in ("", "...", "?")):
            turn = "Put your answer in place of the three dots, then run the cell again."
            return Verdict("blank", f"{turn} {self.guide}".strip())
        return self._judge(value)

    def _judge(self, value: Any) -> Verdict:
        raise NotImplementedError

    @property
    def inputs(self) -> list[list[Any]] | None:
        """What a marker must call the answer with, if the answer is a function."""
        return None

    @property
    def follows(self) -> list[str]:
        """The earlier answers from which this one can be recomputed."""
        return []

    def mark(self, value: Any, earlier: Mapping[str, Any]) -> Verdict:
        """Judge what a marker collected, which is plain data, given the earlier answers."""
        return self.judge(value)

    def picked(self, value: Any) -> str:
        """The letters that an answer names, in order; none, if it is something else."""
        return ""

    def numbers(self, answer: Any) -> list[float]:
        """The numbers in an answer, if numbers are what is asked for."""
        return []

    def unit(self, answer: Any) -> str:
        """What was typed after those numbers."""
        return ""

    def echo(self, answer: str) -> str:
        """A student's answer as their feedback repeats it."""
        return answer

    def flaws(self) -> list[str]:
        """Why it would be unfair to ask, such as a slip that gives the right answer."""
        return []

    # Solved

    @property
    def solved(self) -> Any:
        """An answer that is right."""
        return None

    @property
    def solution(self) -> str:
        """The right answer and its reason, as a line of Markdown."""
        return self.why

    @property
    def working(self) -> str:
        """The code that a solution shows."""
        return self.code

    # Voted on

    @property
    def ballot(self) -> Ballot | None:
        return None

    def counted_as(self, answer: Sequence[str]) -> str:
        """A vote in the one spelling that is counted and projected. Empty, if it is no answer."""
        return ""

    # Exported

    exam_kind: ClassVar[str] = ""  # "choice", "several", "number" or "essay", if an exam can ask it

    def with_digits(self, fewest: int) -> Self:
        """The same question, where a number must have at least so many significant digits."""
        return self

    @property
    def foreseen(self) -> set[Verdict]:
        """Of the verdicts on typed numbers, those for the slips that its author named."""
        return set()

    def lookup(self) -> Lookup | None:
        return None

"""Questions that are answered by picking options."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from string import ascii_uppercase
from typing import Any, NamedTuple, Self

import numpy as np

from lecturekit.errors import DataError
from lecturekit.exercises import views
from lecturekit.exercises.model import Ballot, Lookup, Question, Verdict

MAX_SEVERAL = 8  # options; a page stores a verdict for every way to tick them


class Option(NamedTuple):
    text: str
    feedback: str
    right: bool = False


def right(text: str, why: str) -> Option:
    return Option(text, why, True)


def wrong(text: str, feedback: str) -> Option:
    return Option(text, feedback)


def _stand_ins(count: int) -> list[Option]:
    return [Option("", "", i == 0) for i in range(count)]


@dataclass(frozen=True)
class Options(Question):
    prompt: str = field()
    options: Sequence[Option]
    in_order: bool = field(default=False, kw_only=True)  # a scale or a row of labels: never shuffle

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def listed(self) -> dict[str, str]:
        return {letter: option.text for letter, option in self.lettered.items()}

    @property
    def answer(self) -> str:
        """The right letter, or letters."""
        return "".join(letter for letter, option in self.lettered.items() if option.right)

    def shuffled(self, rng: np.random.Generator) -> Self:
        if self.in_order:
            return self
        return replace(self, options=[self.options[i] for i in rng.permutation(len(self.options))])

    def echo(self, answer: str) -> str:
        picked = self.picked(answer)
        return "\n".join(f"{letter}: {self.listed[letter]}" for letter in picked) or answer

    def counted_as(self, answer: Sequence[str]) -> str:
        return self.picked("".join(answer))

    def flaws(self) -> list[str]:
        return ["two options read the same"] * (len(set(self.listed.values())) < len(self.options))

    @property
    def solved(self) -> str:
        return self.answer

    @property
    def solution(self) -> str:
        options = ((letter, self.lettered[letter]) for letter in self.answer)
        reasons = [f"{letter}: {o.text.rstrip('.')}. {o.feedback}" for letter, o in options]
        return "  \n".join([*reasons, self.why]).strip()


@dataclass(frozen=True)
class Choice(Options):
    """One right option among wrong ones. The answer is its letter."""

    exam_kind = "choice"

    def __post_init__(self) -> None:
        if len(self.answer) != 1:
            raise DataError(f"Question {self.id} needs exactly one right option; or use Several.")

    def picked(self, value: Any) -> str:
        typed = str(value).strip(" ().:").upper()
        named = (
            letter for letter, text in self.listed.items() if typed == text.strip(" ().:").upper()
        )
        return typed if typed in self.listed else next(named, "")

    def _judge(self, value: Any) -> Verdict:
        if not (letter := self.picked(value)):
            return Verdict("form", f"Answer with one letter in quotes: {', '.join(self.listed)}.")
        option = self.lettered[letter]
        return Verdict("right" if option.right else "slip", option.feedback, option.right)

    def entry(self) -> str:
        return views.folds(self.listed, self.lookup().picks)

    @property
    def ballot(self) -> Ballot:
        return Ballot("one")

    def lookup(self) -> Lookup:
        return Lookup(self._judge(""), picks={each: self.judge(each) for each in self.listed})

    @property
    def blank(self) -> str:
        return f'{self.id} = ...  # a letter in quotes, such as "A"'

    @property
    def form(self) -> str:
        return "".join(self.listed)

    @classmethod
    def of_form(cls, name: str, form: str) -> Question | None:
        return cls(name, "", _stand_ins(len(form))) if re.fullmatch("[A-Z]+", form) else None


@dataclass(frozen=True)
class Several(Options):
    """Tick every right option. The answer is their letters, as in "AC".

    The credit is the share of right options ticked, less the share of wrong ones, so ticking
    everything earns nothing.
    """

    exam_kind = "several"

    def __post_init__(self) -> None:
        if not 0 < len(self.answer) < len(self.options) <= MAX_SEVERAL:
            raise DataError(
                f"Question {self.id} needs a right option and a wrong one, and at most "
                f"{MAX_SEVERAL} in all."
            )

    @property
    def guide(self) -> str:
        return "Pick every option that is right."

    def picked(self, value: Any) -> str:
        letters = set(re.sub(r"\bAND\b|\W", "", str(value).upper()))
        return "".join(sorted(letters)) if letters <= self.listed.keys() else ""

    def _judge(self, value: Any) -> Verdict:
        if not (picked := self.picked(value)):
            return Verdict("form", 'Answer with the letters in quotes, such as "AC".')
        found = [letter for letter in picked if letter in self.answer]
        mistaken = [letter for letter in picked if letter not in self.answer]
        if picked == self.answer:
            reasons = " ".join(self.lettered[letter].feedback for letter in picked)
            return Verdict("right", self.why or reasons, 1)
        others = len(self.options) - len(self.answer)
        credit = max(len(found) / len(self.answer) - len(mistaken) / others, 0)
        if mistaken:
            return Verdict("slip", f"{mistaken[0]}: {self.lettered[mistaken[0]].feedback}", credit)
        return Verdict("wrong", "What you picked is right, but it is not all.", credit)

    def entry(self) -> str:
        return views.ticks(self.listed, self.guide)

    @property
    def ballot(self) -> Ballot:
        return Ballot("several")

    def lookup(self) -> Lookup:
        sizes = range(1, len(self.options) + 1)
        ways = ("".join(letters) for n in sizes for letters in combinations(self.listed, n))
        return Lookup(Verdict("form", self.guide), picks={way: self.judge(way) for way in ways})

    @property
    def blank(self) -> str:
        return f'{self.id} = ...  # every right letter, in quotes, such as "AC"'

    @property
    def form(self) -> str:
        return f"several of {''.join(self.listed)}"

    @classmethod
    def of_form(cls, name: str, form: str) -> Question | None:
        match = re.fullmatch("several of ([A-Z]+)", form)
        return cls(name, "", _stand_ins(len(match[1]))) if match else None

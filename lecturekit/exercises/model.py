"""The question model, shared by the lessons, the static site and graded assignments."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from decimal import Decimal
from numbers import Integral, Real
from string import ascii_uppercase
from typing import Any, Literal, NamedTuple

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


class Rule(NamedTuple):
    """Numbers from low to high get this verdict. A static page needs only to look them up."""

    low: float
    high: float
    verdict: Verdict


BLANK = Verdict("blank", "Put your answer in place of the three dots, then run the cell again.")


def plain(value: Any) -> Any:
    """An answer as numbers, text and lists, whichever library it came from."""
    if isinstance(value, pd.DataFrame | pd.Series | pd.Index | np.ndarray | np.generic):
        value = np.squeeze(np.asarray(value)).tolist()
    if isinstance(value, list | tuple):
        items = [plain(item) for item in value]
        return items[0] if len(items) == 1 else items
    if isinstance(value, Real | Decimal) and not isinstance(value, int | float):
        return float(value)
    return None if value is ... else value


def as_number(value: Any) -> float | None:
    if isinstance(value, str):
        try:
            return float(value.strip().replace("−", "-").replace(",", "."))
        except ValueError:
            return None
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else None


@dataclass(frozen=True)
class Question:
    id: str
    _: KW_ONLY
    hints: Sequence[str] = ()
    why: str = ""  # what the right answer shows; said once it is found, and in the solution
    code: str = ""  # the worked solution, whose last line gives the answer
    points: float = 1
    reread: str = ""  # in an assignment: the lesson section to go back to, as "05: Its heading"

    def judge(self, answer: Any) -> Verdict:
        value = plain(answer)
        blank = value is None or (isinstance(value, str) and value.strip() in ("", "...", "?"))
        return BLANK if blank else self._judge(value)

    def _judge(self, value: Any) -> Verdict:
        raise NotImplementedError


@dataclass(frozen=True)
class Number(Question):
    """A number. It is right within 0.5%, or when rounded to `digits` or more significant digits.

    `tolerance` replaces both by an absolute distance. An `int` answer is a count, and is exact.
    `follow` recomputes the answer from earlier ones, which its arguments name.
    """

    answer: float
    slips: Sequence[Slip] = ()
    _: KW_ONLY
    digits: int = 2
    tolerance: float | None = None
    follow: Callable[..., float] | None = None
    miss = Verdict("wrong", "That is not it. Go through your calculation one step at a time.")

    def _near(self, target: float, verdict: Verdict) -> list[Rule]:
        if self.tolerance is not None:
            return [Rule(target - self.tolerance, target + self.tolerance, verdict)]
        if isinstance(self.answer, Integral):
            return [_exactly(target, verdict)]
        reach = max(0.005 * abs(target), 1e-9 * (abs(target) < 1e-9 and self.answer == 0))
        rounded = [v for digits in range(self.digits, 5) for v in _rounded(target, digits)]
        return [
            Rule(target - reach, target + reach, verdict),
            *(_exactly(v, verdict) for v in rounded),
        ]

    @property
    def rules(self) -> list[Rule]:
        """The first rule that holds an answer decides."""
        answer = float(self.answer)
        rules = self._near(answer, Verdict("right", self.why, 1))
        usual = [Slip(-answer, "The size is right, but look again at the sign.")]
        if not isinstance(self.answer, Integral):
            percent = "That is off by a factor of 100. Is a proportion asked for, or a percentage?"
            usual += [Slip(answer * 100, percent)] if abs(answer) <= 1 else []
            usual += [Slip(answer / 100, percent)] if 1 < abs(answer) <= 100 else []
        for slip in [*self.slips, *usual]:
            rules += self._near(
                float(plain(slip.value)), Verdict("slip", slip.message, slip.credit)
            )
        if not isinstance(self.answer, Integral):
            close = Verdict("slip", "Close. Keep more digits, and round only at the very end.", 0.5)
            rules += [Rule(answer - 0.03 * abs(answer), answer + 0.03 * abs(answer), close)]
            rules += [
                _exactly(v, close._replace(credit=0)) for v in _rounded(answer, self.digits - 1)
            ]
        return rules

    def _judge(self, value: Any) -> Verdict:
        number = as_number(value)
        if number is None:
            found = f"{len(value)} values" if isinstance(value, list) else "something else"
            return Verdict(
                "form", f"One number is asked for, and this is {found}. Pick out the one."
            )
        if not math.isfinite(number):
            return Verdict(
                "form", f"This is {number}. Look for a missing value or a division by 0."
            )
        return next(
            (rule.verdict for rule in self.rules if rule.low <= number <= rule.high), self.miss
        )

    def following(self, **earlier: Any) -> "Number":
        """The same question for someone whose earlier answers were these."""
        assert self.follow is not None
        return replace(self, answer=plain(self.follow(**earlier)), slips=())


def _exactly(value: float, verdict: Verdict) -> Rule:
    return Rule(value - 1e-9 * abs(value), value + 1e-9 * abs(value), verdict)


def _rounded(value: float, digits: int) -> set[float]:
    """The value to so many significant digits; a half may go either way."""
    return {float(f"{value * (1 + e):.{digits - 1}e}") for e in (-1e-12, 1e-12) if digits > 0}


class Option(NamedTuple):
    text: str
    feedback: str
    right: bool = False


def right(text: str, why: str) -> Option:
    return Option(text, why, True)


def wrong(text: str, feedback: str) -> Option:
    return Option(text, feedback)


@dataclass(frozen=True)
class Choice(Question):
    """One right option among wrong ones. The answer is its letter."""

    prompt: str
    options: Sequence[Option]

    def __post_init__(self) -> None:
        if sum(option.right for option in self.options) != 1:
            raise ValueError(f"Question {self.id} needs exactly one right option.")

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def answer(self) -> str:
        return next(letter for letter, option in self.lettered.items() if option.right)

    def _judge(self, value: Any) -> Verdict:
        typed = str(value).strip(" ().:").upper()
        for letter, option in self.lettered.items():
            if typed in (letter, option.text.strip(" ().:").upper()):
                return Verdict("right" if option.right else "slip", option.feedback, option.right)
        return Verdict("form", f"Answer with one letter in quotes: {', '.join(self.lettered)}.")


@dataclass(frozen=True)
class Function(Question):
    """A small function, tried on `cases` (tuples of arguments) beside the `answer` function.

    The value of a slip is a function too: the mistaken one.
    """

    answer: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    slips: Sequence[Slip] = ()

    def judge(self, answer: Any) -> Verdict:
        if plain(answer) is None:
            return BLANK
        if not callable(answer):
            return Verdict("form", "Pass the function itself: its name, with no brackets after it.")
        return self.judge_results(results(answer, self.cases))

    def judge_results(self, found: Sequence[Mapping[str, Any]]) -> Verdict:
        if all(result.get("value", 0) is None for result in found):
            return Verdict(
                "blank", "Your function gives nothing back yet. Put a formula after `return`."
            )
        passed = _agree(found, results(self.answer, self.cases))
        if all(passed):
            return Verdict("right", self.why, 1)
        for slip in self.slips:
            if all(_agree(found, results(slip.value, self.cases))):
                return Verdict("slip", slip.message, slip.credit)
        credit = sum(passed) / len(passed) / 2
        if error := next((result["error"] for result in found if "error" in result), ""):
            return Verdict("wrong", f"Your function stopped on new inputs, with {error}", credit)
        return Verdict(
            "wrong",
            f"Your function is right for {sum(passed)} of {len(passed)} new inputs. Does it use "
            "only its arguments, and no variable from elsewhere in the notebook?",
            credit,
        )


def results(function: Callable[..., Any], cases: Sequence[tuple[Any, ...]]) -> list[dict[str, Any]]:
    """What a function returns, or the error it stops with, on a copy of each case."""
    found = []
    for case in cases:
        try:
            arguments = [np.array(a) if isinstance(a, list | np.ndarray) else a for a in case]
            with np.errstate(all="ignore"):
                found.append({"value": plain(function(*arguments))})
        except Exception as error:
            found.append({"error": f"{type(error).__name__}: {error}"[:300]})
    return found


def _agree(found: Sequence[Mapping[str, Any]], expected: Sequence[Mapping[str, Any]]) -> list[bool]:
    def same(a: Any, b: Any) -> bool:
        if isinstance(a, list) or isinstance(b, list):
            return type(a) is type(b) and len(a) == len(b) and all(map(same, a, b))
        if isinstance(a, int | float) and isinstance(b, int | float):
            return math.isclose(a, b, rel_tol=1e-3, abs_tol=1e-9)
        return a is not None and a == b

    return [same(a.get("value"), b.get("value")) for a, b in zip(found, expected, strict=True)]


@dataclass(frozen=True)
class Written(Question):
    """A few sentences, which an instructor marks with the help of the `rubric`."""

    rubric: str = ""

    def _judge(self, value: Any) -> Verdict:
        if isinstance(value, str):
            return Verdict("right", "Your instructor will mark this.")
        return Verdict("form", "Write your answer as text, between the quotes.")

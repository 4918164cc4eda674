"""Questions that are answered with one number, or with the two limits of an interval."""

import inspect
import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, fields, replace
from functools import cached_property
from itertools import product
from numbers import Integral
from typing import Any, Self

import numpy as np

from lecturekit.exercises import rounding, typed, views
from lecturekit.exercises.model import Ballot, Lookup, Question, Range, Rule, Slip, Verdict, plain

FOLLOWED = "This follows correctly from your earlier answer, so that slip costs you nothing here."
TOO_ROUND = "Close, but rounded too far. Keep more digits."
NEAR = (
    "That is near, but it is not the answer rounded. Is it the method that was asked for? "
    "If so, round only at the very end."
)
MISS = Verdict("wrong", "That is not it. Go through your calculation one step at a time.")
ANYTHING = [(-1e308, 1e308)]
WORDS = ["no", "one", "two", "three", "four", "five", "six"]


def _count(n: int, thing: str) -> str:
    return f"{WORDS[n] if n < len(WORDS) else n} {thing}{'s' * (n != 1)}"


@dataclass(frozen=True)
class Numeric(Question):
    """`rounding` says what is right. `tolerance` replaces that by an absolute distance.

    `follow` recomputes the answer from earlier ones, which its arguments name. Where a slip can
    be carried on in more than one way, it is a list of such functions.
    """

    answer: Any
    slips: Sequence[Slip] = ()
    _: KW_ONLY
    digits: int = 2  # the fewest significant digits that pass
    tolerance: float | None = None
    follow: Callable[..., Any] | list[Callable[..., Any]] | None = None

    def with_digits(self, fewest: int) -> Self:
        return replace(self, digits=max(self.digits, fewest))

    def _numbers(self, value: Any) -> list[float]:
        """The answer or a slip, as a list."""
        value = plain(value)
        return sorted(map(float, value)) if isinstance(value, list) else [float(value)]

    def _accepted(self, number: float) -> list[Range]:
        if self.tolerance is not None:
            return [rounding.around(number, self.tolerance)]
        return rounding.accepted(number, self.digits)

    def _rule(self, value: Any, verdict: Verdict) -> Rule:
        return Rule([self._accepted(number) for number in self._numbers(value)], verdict)

    @cached_property
    def rules(self) -> list[Rule]:
        raise NotImplementedError

    def _look_up(self, *given: typed.Typed) -> Verdict:
        for ranges, verdict, bound in self.rules:
            if bound == any(each.bound for each in given) and all(
                any(rounding.holds(list(own), value) for value in each.values)
                for own, each in zip(ranges, given, strict=True)
            ):
                return verdict
        return MISS

    def _precision(self, digits: int) -> str:
        if self.tolerance:
            decimals = math.ceil(-math.log10(2 * self.tolerance))
            if decimals <= 0:
                return f"It need only be right to within {self.tolerance:g}."
            return f"Keep at least {_count(decimals, 'decimal')}."
        for number in self._numbers(self.answer):  # more than usual, very near 1
            if abs(number) < 2:
                spare = rounding.fewest_decimals(number, 1) - rounding.decimals_for(number, 1)
                digits = max(digits, 1 + spare)
        return f"Keep at least {_count(max(digits, self.digits), 'significant digit')}."

    @property
    def guide(self) -> str:
        return self._precision(3)

    @property
    def blank(self) -> str:
        # Four digits are enough for each student's own answer, wherever it falls.
        return f"{self.id} = ...  # {self._precision(4)}"

    @property
    def _ways(self) -> list[Callable[..., Any]]:
        return [self.follow] if callable(self.follow) else self.follow or []

    @property
    def follows(self) -> list[str]:
        return [*{name: 0 for way in self._ways for name in inspect.signature(way).parameters}]

    def mark(self, value: Any, earlier: Mapping[str, Any]) -> Verdict:
        verdict = self.judge(value)
        for way in self._ways if verdict.status in ("slip", "wrong") else ():
            with suppress(TypeError, ValueError, ArithmeticError, LookupError):  # nothing to follow
                theirs = {n: _meant(earlier.get(n)) for n in inspect.signature(way).parameters}
                with np.errstate(all="ignore"):
                    followed = replace(self, answer=plain(way(**theirs)), slips=())
                if followed.judge(value).status == "right":
                    return Verdict("right", FOLLOWED, 1)
        return verdict

    def numbers(self, answer: Any) -> list[float]:
        given = self._given(plain(answer))
        found = sorted(each.values[0] for each in given if each.values and not each.bound)
        return found if len(found) == len(given) and all(map(math.isfinite, found)) else []

    def unit(self, answer: Any) -> str:
        return " ".join(dict.fromkeys(each.unit for each in self._given(plain(answer)))).strip()

    def _given(self, value: Any) -> list[typed.Typed]:
        return [typed.read(value)]

    def flaws(self) -> list[str]:
        if not all(map(math.isfinite, self._numbers(self.answer))):
            return ["its answer is not a finite number"]
        found = []
        for slip in self.slips:
            numbers = self._numbers(slip.value)
            for given in (numbers, [float(f"{number:.3g}") for number in numbers]):
                if (verdict := self.judge(given)).status == "right" or (
                    given is numbers and verdict != slip.verdict
                ):
                    found.append(f"the slip {slip.message!r} gives the answer, or another slip")
        return found

    @property
    def solved(self) -> Any:
        return plain(self.answer)

    @property
    def solution(self) -> str:
        shown = (
            round(
                number, max(rounding.fewest_decimals(number, 3), rounding.decimals_for(number, 4))
            )
            for number in self._numbers(self.answer)
        )
        answer = " to ".join(f"{number + 0:.10g}".replace("-", "−") for number in shown)
        return f"The answer is {answer}. {self.why}".strip()

    def counted_as(self, answer: Sequence[str]) -> str:
        """Of the things that "38.7%" or "1,250" can mean, the one that earned its verdict."""
        if (verdict := self.judge(answer)).status in ("form", "blank"):
            return ""
        given = [typed.read(part) for part in answer]
        bound = "< " * any(each.bound for each in given)
        spellings = [
            bound + " to ".join(f"{value + 0:.10g}".replace("-", "−") for value in sorted(values))
            for values in product(*(each.values for each in given))
            if all(map(math.isfinite, values))
        ]
        return next((s for s in spellings if len(spellings) == 1 or self.judge(s) == verdict), "")

    @property
    def foreseen(self) -> set[Verdict]:
        return {slip.verdict for slip in self.slips}

    def lookup(self) -> Lookup:
        return Lookup(MISS, self.rules)


def _meant(value: Any) -> Any:
    return list(map(_meant, value)) if isinstance(value, list) else typed.read(value).values[0]


@dataclass(frozen=True)
class Number(Numeric):
    """One number. An `int` answer is a count, and is exact."""

    exam_kind = "number"

    @property
    def _is_count(self) -> bool:
        return isinstance(self.answer, Integral) and self.tolerance is None

    def _accepted(self, number: float) -> list[Range]:
        return [rounding.exactly(number)] if self._is_count else super()._accepted(number)

    def _precision(self, digits: int) -> str:
        return "It is a whole number." if self._is_count else super()._precision(digits)

    def _unrounded_slips(self, answer: float) -> list[Rule]:
        """A named slip with all its digits is that slip, even where it comes within 0.5%."""
        if self.tolerance is not None:
            return []
        fewest = rounding.fewest_decimals(answer, self.digits)
        roundings = [ends for i in range(8) for ends in rounding.rounded(answer, fewest + i)]
        return [
            Rule([[rounding.exactly(value)]], slip.verdict)
            for slip in self.slips
            for value in self._numbers(slip.value)
            if rounding.holds(self._accepted(answer), value)
            and not rounding.holds([rounding.around(answer, 1e-6 * abs(answer)), *roundings], value)
        ]

    def _usual_slips(self, answer: float) -> list[Slip]:
        slips = [Slip(-answer, "The size is right, but look again at the sign.")]
        if not self._is_count and abs(answer) <= 100:
            percent = "That is off by a factor of 100. Is a proportion asked for, or a percentage?"
            slips.append(Slip(answer * 100 if abs(answer) <= 1 else answer / 100, percent))
        return slips

    def _as_a_p_value(self, answer: float, right: Verdict) -> list[Rule]:
        """A small p may be given as the course prints it, or as journals do: "< 0.001"."""
        if self._is_count or not 0 <= answer < 0.001:
            return []
        bounds = Rule([[(answer * (1 + 1e-9), 0.001)]], right, bound=True)
        return (
            [bounds, Rule([rounding.rounded(answer, 4)], right)] if answer >= 0.0001 else [bounds]
        )

    def _near_misses(self, answer: float) -> list[Rule]:
        """Only a true rounding earns anything: a number that is merely near has another cause."""
        if self._is_count or not answer:
            return []
        rules = []
        for digits in (1, 2, 3):
            for ends in rounding.rounded(answer, rounding.decimals_for(answer, digits)):
                says_something = digits > 1 and not rounding.holds([ends], math.copysign(1, answer))
                rules.append(Rule([[ends]], Verdict("slip", TOO_ROUND, 0.5 * says_something)))
        near = [rounding.around(answer, 0.03 * abs(answer))]
        return [*reversed(rules), Rule([near], Verdict("wrong", NEAR))]

    @cached_property
    def rules(self) -> list[Rule]:
        answer, right = float(plain(self.answer)), Verdict("right", self.why, 1)
        slips = [*self.slips, *self._usual_slips(answer)]
        usable = [slip for slip in slips if math.isfinite(plain(slip.value))]
        return [
            *self._unrounded_slips(answer),
            self._rule(answer, right),
            *(self._rule(slip.value, slip.verdict) for slip in usable),
            *self._as_a_p_value(answer, right),
            *self._near_misses(answer),
            Rule([ANYTHING], Verdict("wrong", "Give the value itself, not a bound."), bound=True),
        ]

    def _judge(self, value: Any) -> Verdict:
        given = typed.read(value)
        if not given.values:
            return Verdict("form", _not_a_number(value))
        if not math.isfinite(given.values[0]):
            return Verdict(
                "form",
                f"This is {given.values[0]}, not a number. Did your query match no row? Check its "
                "spelling and capitals. Otherwise look for a missing value or a division by 0.",
            )
        return self._look_up(given)

    def entry(self) -> str:
        return views.boxes(
            [f"Your answer to {self.id}" if self.numbered else "Your answer"], self.guide
        )

    @property
    def ballot(self) -> Ballot:
        return Ballot("numbers", ["Your answer"])

    @classmethod
    def of_form(cls, name: str, form: str) -> Question | None:
        return cls(name, 0.0) if form == "number" else None


def _not_a_number(value: Any) -> str:
    """Name the slip behind something that is not one number."""
    if value == []:
        return "This is empty. Did your query match no row? Check its spelling and capitals."
    if isinstance(value, list):
        found = f"One number is asked for, and this is {len(value)} values."
        if len(value) == 2 and all(type(part) is int for part in value) and value[1] >= 0:
            return f"{found} Python takes a point for decimals: {value[0]}.{value[1]}."
        return f"{found} Pick out the one."
    if inspect.isroutine(value):
        return f"The brackets are missing: write `{value.__name__}()` to get its result."
    if parts := [f"`.{name}`" for name in ("r", "coef", "p") if hasattr(value, name)]:
        return f"This is a whole result. Pick one number out of it, with {' or '.join(parts)}."
    return "One number is asked for, such as 0.25, and this is something else."


@dataclass(frozen=True)
class Interval(Numeric):
    """A lower and an upper limit, each judged as a number. One right limit earns half."""

    @cached_property
    def rules(self) -> list[Rule]:
        right = self._rule(self.answer, Verdict("right", self.why, 1))
        lower, upper = right.ranges
        half = "The {} limit is right. Look again at the {} one."
        return [
            right,
            *(self._rule(slip.value, slip.verdict) for slip in self.slips),
            Rule([lower, ANYTHING], Verdict("wrong", half.format("lower", "upper"), 0.5)),
            Rule([ANYTHING, upper], Verdict("wrong", half.format("upper", "lower"), 0.5)),
        ]

    def _given(self, value: Any) -> list[typed.Typed]:
        if isinstance(value, str):
            text = typed.tidy(value).strip("[]() ")
            splits = (re.split(mark, text) for mark in (r" to |;|, ", r"(?<=[\d%]) ?-", ","))
            value = next((parts for parts in splits if len(parts) == 2), [])
        return list(map(typed.read, value)) if isinstance(value, list) and len(value) == 2 else []

    def _judge(self, value: Any) -> Verdict:
        limits = self._given(value)
        if not limits or not all(limit.values for limit in limits):
            return Verdict("form", "Give two numbers, the lower limit and the upper: (1.2, 3.4).")
        return self._look_up(*sorted(limits))

    @property
    def blank(self) -> str:
        return f"{self.id} = ...  # (lower, upper). {self._precision(4)}"

    def for_exams(self, rng: np.random.Generator) -> Question:
        """Canvas has no question that takes two numbers, so an exam asks for one of the limits."""
        if self.without_python:
            return self.for_pages().for_exams(rng)
        side, limits = int(rng.integers(2)), self._numbers(self.answer)
        slips = [slip._replace(value=self._numbers(slip.value)[side]) for slip in self.slips]
        changed: dict[str, Any] = {
            "prompt": f"{self.prompt} Give only its **{['lower', 'upper'][side]} limit**.",
            "answer": limits[side],
            "slips": [*slips, Slip(limits[1 - side], "That is the other limit.", 0.5)],
        }
        return Number(**{each.name: getattr(self, each.name) for each in fields(self)} | changed)

    def entry(self) -> str:
        return views.boxes(list(self.ballot.boxes), self.guide)

    @property
    def ballot(self) -> Ballot:
        return Ballot("numbers", ["Lower limit", "Upper limit"])

    @classmethod
    def of_form(cls, name: str, form: str) -> Question | None:
        return cls(name, (0.0, 1.0)) if form == "interval" else None

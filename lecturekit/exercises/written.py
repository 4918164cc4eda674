"""The questions that an instructor marks: an answer in words, and a plot."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isfinite, isnan, nan
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from lecturekit.errors import DataError
from lecturekit.exercises.model import Question, Verdict

TO_BE_MARKED = Verdict("right", "Your instructor will mark this.")
PRICE = re.compile(r"(?:^|(?<=[.;]) +)\s*([-−]?\d+(?:\.\d+)?): +", re.M)


@dataclass(frozen=True)
class ByHand(Question):
    """The `rubric` gives each item's points, as {"The units": 1}, or is advice in words."""

    rubric: str | Mapping[str, float] = ""
    points: float = field(default=nan, kw_only=True)  # if not given, what the rubric adds up to

    automatic: ClassVar[bool] = False

    def __post_init__(self) -> None:
        priced = {} if isinstance(self.rubric, str) else self.rubric
        if not isinstance(priced, Mapping) or not all(
            isinstance(text, str) and isinstance(points, Real) and isfinite(points)
            for text, points in priced.items()
        ):
            raise DataError(
                f'Write the rubric of {self.id} as {{"The units": 1, "The sign": 0.5}}.'
            )
        most = sum(points for points in priced.values() if points > 0)
        if isnan(self.points):
            object.__setattr__(self, "points", most or 1)
        if priced and round(most, 6) < self.points:
            raise DataError(
                f"{self.id} is worth {self.points:g}, but its rubric's items add up to {most:g}."
            )

    @property
    def items(self) -> dict[str, float]:
        """The rubric's items. Words hold items if they read "1: the units. 0.5: the sign."."""
        if not isinstance(self.rubric, str):
            return {text: float(points) for text, points in self.rubric.items()}
        before, *parts = PRICE.split(self.rubric)
        texts = (" ".join(text.split()).rstrip(".;") for text in parts[1::2])
        prices = (float(price.replace("−", "-")) for price in parts[::2])
        return {} if before.strip() else dict(zip(texts, prices, strict=True))

    @property
    def solution(self) -> str:
        if isinstance(self.rubric, str):
            return self.rubric or self.why
        lines = (f"{points:g}: {text.rstrip('.')}." for text, points in self.items.items())
        return " ".join(lines) or self.why


@dataclass(frozen=True)
class Written(ByHand):
    """A few sentences, which an instructor marks with the help of the `rubric`."""

    exam_kind = "essay"

    def _judge(self, value: Any) -> Verdict:
        if isinstance(value, str):
            return TO_BE_MARKED
        return Verdict("form", "Write your answer as text, between the quotes.")

    @property
    def blank(self) -> str:
        return f'{self.id} = """\n...\n"""'

    @classmethod
    def of_form(cls, name: str, form: str) -> Question | None:
        return cls(name) if form == "written" else None


def figure_of(value: Any) -> Any:
    """The figure behind whatever a plotting call returned: axes, panels, lines or bars."""
    from matplotlib.figure import FigureBase  # only plots wait for matplotlib

    if isinstance(value, np.ndarray):
        value = list(value.flat) if value.dtype == object else []
    if isinstance(value, list | tuple):
        return next(filter(None, map(figure_of, value[:10])), None)
    figure = getattr(value, "figure", None)
    return figure.figure if isinstance(figure, FigureBase) else None


@dataclass(frozen=True)
class Plot(ByHand):
    """A figure that the student's code draws, which an instructor marks by the `rubric`."""

    drawn: ClassVar[bool] = True

    def _judge(self, value: Any) -> Verdict:
        if figure_of(value):
            return TO_BE_MARKED
        return Verdict(
            "form", f"Give the plot this name, as in `{self.id} = lk.plot.scatter(x, y, data)`."
        )

    def mark(self, value: Any, earlier: Mapping[str, Any]) -> Verdict:
        """In place of a figure, a marker collects the code that drew it."""
        return TO_BE_MARKED if isinstance(value, str) else self.judge(value)

    @property
    def blank(self) -> str:
        return f"{self.id} = ...  # Put the call that draws your plot here."

    @classmethod
    def of_form(cls, name: str, form: str) -> Question | None:
        return cls(name) if form == "plot" else None

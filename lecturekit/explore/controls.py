"""What the reader can change. These only describe; `controls.js` makes the inputs."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, NamedTuple, Self

import numpy as np

from lecturekit.errors import DataError, unknown
from lecturekit.stats.inputs import Floats

MAX_STEPS = 1_000_000


def steps(low: float, high: float, step: float = 1) -> list[Any]:
    """The numbers from low to high. High is included if a step lands on it.

    >>> steps(0, 1, 0.25)
    [0.0, 0.25, 0.5, 0.75, 1.0]
    """
    count = (high - low) / step if step else -1
    if not 0 <= count <= MAX_STEPS:
        raise DataError(
            f"Steps of {step} do not lead from {low} to {high}, or over {MAX_STEPS:,} are needed."
        )
    # Digits are dropped where rounding error begins, which depends on the size of the numbers.
    noise = max(abs(step) * 1e-9, abs(low) * 1e-14, abs(high) * 1e-14)
    decimals = max(-math.floor(math.log10(noise)), 0)
    whole_steps = math.floor(count + noise / abs(step))
    return [round(low + i * step, decimals) + 0 for i in range(whole_steps + 1)]


@dataclass(frozen=True)
class Options:
    """A control with a few positions. Having few lets their pictures be computed ahead."""

    label: str
    values: Any
    start: Any = None  # the first value, unless given
    fresh: bool = False  # whether a new sample puts it back to the start

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", tuple(self.values))
        if self.start is None:
            object.__setattr__(self, "start", self.values[0])
        if self.start not in self.values:
            raise unknown(f"position of {self.label!r} called", self.start, self.values)

    @property
    def names(self) -> list[str]:
        return [str(value) for value in self.values]

    def starting_at(self, value: Any) -> Self:
        return replace(self, start=value)


class Buttons(Options):
    """A choice between words."""


class Slider(Options):
    """A slider over rising numbers: a list, or `steps(low, high, step)`."""

    @property
    def names(self) -> list[str]:
        """As many decimals as tell the values apart; powers of ten if those would be many."""
        gaps = np.abs(np.diff([*sorted({*self.values})]))
        finest = min((size for size in (*gaps, *map(abs, self.values)) if size), default=1)
        if finest < 1e-6:
            digits = 2 + math.ceil(math.log10(max(map(abs, self.values)) / finest))
            names = [f"{value:.{min(digits, 15)}g}" for value in self.values]
        else:
            digits = max(len(f"{v:.6f}".rstrip("0").partition(".")[2]) for v in self.values)
            names = [f"{value:,.{digits}f}" for value in self.values]
        return [name.replace("-", "−") for name in names]

    def starting_at(self, value: Any) -> Self:
        low, high = self.values[0], self.values[-1]
        whole = all(isinstance(known, int) for known in self.values)
        if not (isinstance(value, Real) and low <= value <= high) or (whole and value % 1):
            kind = "a whole number" if whole else "a number"
            raise DataError(f"{self.label} must be {kind} from {low:,} to {high:,}, not {value!r}.")
        start = round(value) if whole else value
        return replace(self, values=sorted({*self.values, start}), start=start)


class XY(NamedTuple):
    x: Floats
    y: Floats


@dataclass(frozen=True, eq=False)
class Drag:
    """Points to drag. The scene receives them as `XY` and draws them with `points(drag=name)`.

    Where there is no Python, only point number `main` moves, and it keeps to a grid.
    """

    x: Any
    y: Any
    main: int = -1

    def moved(self, places: Mapping[Any, Iterable[float]]) -> XY:
        x, y = (np.array(values, dtype=float, ndmin=1) for values in (self.x, self.y))
        for i, place in places.items():
            x[int(i)], y[int(i)] = place
        return XY(x, y)

    def starting_at(self, value: Any) -> Self:
        if np.shape(value)[:1] != (2,) or np.size(value[0]) != np.size(self.x):
            raise DataError(f"Give the points as (x, y), with {np.size(self.x)} of each.")
        return replace(self, x=value[0], y=value[1])

"""The search for a curve's least-squares parameters, and for the limits of each."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from scipy import optimize
from scipy.linalg import blas, lapack

from lecturekit.stats.inputs import Floats

SAMPLE = 20_000  # rows on which the search of a long table begins
STRIDES = 12  # full steps, before the careful search takes over
PATIENCE = 1000  # values of the curve for each parameter, before a search gives up

Curve = Callable[[Floats, Floats], Any]  # of x and the parameters


def changes(curve: Curve, x: Floats, values: Floats, steps: Floats, out: Floats) -> Floats:
    """Fill a column of `out` for each parameter: how the curve changes over two steps."""
    for j, step in enumerate(np.diag(steps)):
        np.subtract(curve(x, values + step), curve(x, values - step), out=out[:, j])
    return out


def _sizes(values: Floats) -> Floats:
    return np.where(values, values, 1)


@cache
def _upper(size: int) -> Any:
    return np.tri(size, dtype=bool).T


@dataclass(frozen=True)
class Valley:
    """Where a search ended. `r` is the factor R of the table [slopes, misfit] there."""

    values: Floats
    steps: Floats  # for each parameter, a change small enough to give the curve's slope
    r: Floats
    df: int
    gave_up: bool = False

    @property
    def scatter(self) -> float:
        return blas.dnrm2(self.r[:, -1]) / self.df**0.5

    @property
    def gain(self) -> float:
        """What a small change of the parameters can take off the residuals. At a minimum, nothing."""
        return blas.dnrm2(self.r[:-1, -1])

    @property
    def settled(self) -> bool:
        return not self.gave_up and self.gain <= 1e-3 * self.scatter + 1e-10


@dataclass(frozen=True)
class Problem:
    """A curve and its data. Misfits are in units of `spread`, so that y's own do not matter."""

    curve: Curve
    x: Floats
    y: Floats
    spread: float

    def misfit(self, values: Floats) -> Floats:
        return (self.curve(self.x, values) - self.y) / self.spread

    def _steps(self, values: Floats, here: Floats) -> Floats:
        """For each parameter, a change that moves the curve from `here` a little, in any units."""
        steps = 1e-5 * np.abs(_sizes(values))
        # A curve far from the points would lose a change of the points' size in rounding.
        size = max(self.spread, np.abs(here - self.y).max())
        for j in range(len(values)):
            nudged = values.copy()
            for _ in range(30):
                nudged[j] = values[j] + steps[j]
                moved = np.abs(np.subtract(self.curve(self.x, nudged), here)).max() / size
                if 1e-6 <= moved <= 1e-4:
                    break
                steps[j] *= 8 if moved < 1e-6 else 1 / 8
        return (values + steps) - values

    def _linearised(self, values: Floats, steps: Floats | None = None) -> Valley:
        p, table = len(values), np.empty((len(self.y), len(values) + 1), order="F")
        table[:, p] = self.curve(self.x, values)
        steps = self._steps(values, table[:, p]) if steps is None else steps
        table[:, p] -= self.y
        changes(self.curve, self.x, values, steps, out=table)
        r = lapack.dgeqrf(table, overwrite_a=True)[0][: p + 1] / self.spread
        r[:, :p] /= 2 * steps
        return Valley(values, steps, np.where(_upper(p + 1) & np.isfinite(r), r, 0), len(table) - p)

    def search(self, guess: Floats) -> Valley:
        """The minimum downhill from a guess, by a quick way if that settles."""
        quick = self._from_sample if len(self.y) > 2 * SAMPLE else self._by_strides
        return quick(guess) or self._carefully(guess)

    def _by_strides(self, values: Floats) -> Valley | None:
        """Gauss and Newton's full steps, on rough slopes, so long as each fits better."""
        p, before = len(values), np.inf
        table = np.empty((len(self.y), p + 1), order="F")
        steps = 1e-7 * _sizes(values)
        nudges = list(zip(np.diag(steps), table.T, strict=False))
        for _ in range(STRIDES):
            here = self.curve(self.x, values)
            for nudge, column in nudges:
                np.subtract(self.curve(self.x, values + nudge), here, out=column)
            np.subtract(here, self.y, out=table[:, p])
            # Cholesky's factor is R, found more quickly and less exactly. `_finish` is exact.
            r, failed = lapack.dpotrf(np.vecdot(table.T[:, None], table.T))
            gain, misfit = blas.dnrm2(r[:p, p]), blas.dnrm2(r[:, p])
            if failed or not misfit < before:
                return None
            values, before = values - steps * lapack.dtrtrs(r[:p, :p], r[:p, p])[0], misfit
            if gain < 1e-4 * misfit:
                return self._finish(values, None, 1e-5)
        return None

    def _from_sample(self, guess: Floats) -> Valley | None:
        """Search on a sample, and use all rows only to finish."""
        rows = np.sort(np.random.default_rng(0).integers(len(self.y), size=SAMPLE))
        try:
            near = replace(self, x=self.x[rows], y=self.y[rows]).search(guess)
        except (ValueError, IndexError):  # the curve uses other full-length columns
            return None
        return self._finish(near.values, near.steps, 0.05)

    def _finish(self, values: Floats, steps: Floats | None, sliver: float) -> Valley | None:
        """A few full steps on exact slopes, until one is only this share of a standard error."""
        for _ in range(4):
            here = self._linearised(values, steps)
            move, singular = lapack.dtrtrs(here.r[:-1, :-1], here.r[:-1, -1])
            if singular:
                return None
            values, steps = values - move, here.steps
            if here.gain < sliver * here.scatter:
                here.r[:-1, -1] = 0  # the last step took that off
                return Valley(values, steps, here.r, here.df)
        return None

    def _carefully(self, guess: Floats) -> Valley:
        """Levenberg and Marquardt's search, which shortens any step that does not help."""
        # Units of the curve's own making suit a parameter such as a date, which is far from 0.
        found = self._attempt(guess, 1e5 * self._steps(guess, self.curve(self.x, guess)))
        if not found.settled:  # the units may have gone stale on the way
            found = self._attempt(found.values, 1e5 * found.steps)
        if found.settled:
            return found
        # A parameter that must shrink by many powers of ten has to be measured from 0.
        other = self._attempt(guess, _sizes(guess))
        return other if other.settled and other.scatter <= 1.001 * found.scatter else found

    def _attempt(self, guess: Floats, units: Floats) -> Valley:
        best, gave_up = self._descend(guess, np.diag(units), 1e-12, PATIENCE)
        return replace(self._linearised(best), gave_up=gave_up)

    def _descend(
        self, guess: Floats, moves: Floats, tolerance: float, patience: int
    ) -> tuple[Floats, bool]:
        """Search along the rows of `moves`, each a change of a natural size."""
        if not len(moves):
            return guess, False
        origin = guess - moves.sum(axis=0)
        found, _, _, _, status = optimize.leastsq(
            lambda u: self.misfit(origin + u @ moves),
            np.ones(len(moves)),
            full_output=True,
            ftol=tolerance,
            xtol=tolerance,
            maxfev=patience * (len(moves) + 1),
        )
        return origin + found @ moves, status == 5

    def limit(self, best: Valley, root: Floats, j: int, reach: float) -> tuple[float, Floats]:
        """How far parameter j can go before the sum of squares has risen by reach².

        The others are refitted on the way (Bates and Watts's profile). `reach` is negative for the
        lower limit, and root·root′ is the covariance for residuals of size 1. Returns the limit,
        which may be infinite, and all the parameters there.
        """
        size = np.abs(root[j]).max()
        along = root[j] / size / np.linalg.norm(root[j] / size)
        others = np.linalg.svd(along[None])[2][1:] @ root.T * abs(reach)
        others[:, j] = 0
        heading, least = root @ along * reach, best.r[-1, -1] ** 2
        # Parameters that fit well enough, by their distance: 1 is the limit if the curve is linear.
        inside = {-1.0: best.values - heading, 0.0: best.values}

        def excess(distance: float) -> float:
            before, last = sorted(d for d in inside if d < distance or d <= 0)[-2:]
            trend = (inside[last] - inside[before]) / (last - before)
            values = self._descend(inside[last] + trend * (distance - last), others, 1e-7, 30)[0]
            rise = np.sqrt(np.maximum((self.misfit(values) ** 2).sum() - least, 0)) / abs(reach)
            if rise <= 1.001:
                inside[distance] = values
            return float(np.fmin(rise, 10)) - 1

        def at(distance: float) -> tuple[float, Floats]:
            return best.values[j] + heading[j] * distance, inside[max(inside)]

        if best.scatter < 1e-9 or abs(excess(1)) < 0.001:  # an exact fit, or a linear one
            return at(1)
        inside.pop(1, None)  # so long a stride may have crossed a ridge
        near = 0.0
        for far in np.geomspace(1 / 8, 1024, 27):
            if excess(far) > 0:
                return at(_crossing(excess, near, far))
            near = far
        return at(np.inf)


def _crossing(excess: Callable[[float], float], near: float, far: float) -> float:
    """Where `excess` passes 0. Its sign at both ends is known, and a refit must not undo that."""
    ends = {near: min(excess(near), -1e-9), far: max(excess(far), 1e-9)}
    return optimize.brentq(lambda d: ends.get(d) or excess(d), near, far, rtol=1e-5)

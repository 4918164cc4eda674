"""Nonlinear least squares, and the Preece–Baines growth curve."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import special
from scipy.linalg import blas, lapack

from lecturekit.errors import DataError, listed
from lecturekit.stats.estimates import Estimates, t_quantile
from lecturekit.stats.formula import announce_extrapolation
from lecturekit.stats.inputs import Floats, Table, Values, gather, named
from lecturekit.stats.least_squares import constant, standardize
from lecturekit.stats.model import CurveModel, Limits, around
from lecturekit.stats.nonlinear import Problem, Valley, changes
from lecturekit.stats.report import number, rows_used

WAY_OUT = "Try starting values whose curve runs near the points, or a simpler curve."


def _still_to_grow(t: Floats, c: float, d: float, e: float) -> Floats:
    return 4 * np.exp(-np.logaddexp(c * t, d * t) - np.logaddexp(0, e * t))


def preece_baines(x: Any, a: float, fb: float, b: float, c: float, d: float, e: float) -> Floats:
    """Height at age x (Preece and Baines 1978, model 3).

    a is the adult height, b an age near the growth spurt, fb the height at that age, and c, d
    and e are rates per year.
    """
    return a - (a - fb) * _still_to_grow(np.asarray(x, dtype=float) - b, c, d, e)


def preece_baines_velocity(x: Any, gain: float, b: float, c: float, d: float, e: float) -> Floats:
    """Growth per year: the derivative of `preece_baines`, which knows only gain = a − fb."""
    t = np.asarray(x, dtype=float) - b
    rate = d + (c - d) * special.expit((c - d) * t) + e * special.expit(e * t)
    return gain * _still_to_grow(t, c, d, e) * rate


@dataclass(frozen=True)
class _Function:
    """The user's function, with its parameters taken from an array."""

    f: Callable[..., Any]
    names: list[str]

    def __call__(self, x: Floats, values: Floats) -> Any:
        return self.f(x, **dict(zip(self.names, values, strict=True)))

    def tried(self, x: Floats, values: Floats) -> Floats:
        """One height for each x, or an error that says how to write a function that gives them."""
        try:
            return np.add(self(x, values), 0.0, out=np.empty(x.shape))
        except Exception as error:  # the user's own code, which can fail in any way
            raise DataError(
                f"f cannot be computed ({error}). It is given all values of x at once, and must "
                "return a number for each and leave x as it is: write np.exp, not math.exp; np.where, not if; "
                "and x**2, not x^2."
            ) from None


@dataclass(frozen=True, repr=False, eq=False)
class CurveFit(Estimates, CurveModel):
    """A fitted function. Call it with values of x to get the curve there."""

    kind = "nonlinear fit"

    sigma: float
    function: Callable[..., Any]
    table: Table
    _problem: Problem
    _best: Valley
    _root: Floats  # the parameters' covariance is (σ / spread)²·root·root′
    _profiles: dict[float, Limits] = field(default_factory=dict)

    def __call__(self, x: Any) -> Floats:
        at = np.asarray(x, dtype=float)
        announce_extrapolation(self.predictors[0], np.atleast_1d(at), self._x)
        return self._curve(at, self._coef)

    @cached_property
    def _row_by_row(self) -> bool:
        """Whether f gives an x the same height alone as among the others."""
        x, function = self._x, _Function(self.function, self._names)
        whole, alone = (
            function.tried(x, self._coef),
            np.array([x.argmin(), x.argmax(), len(x) // 2]),
        )
        try:
            with np.errstate(all="ignore"):
                return all(self._same(function.tried(x[[i]], self._coef), whole[i]) for i in alone)
        except DataError:
            return False

    def _same(self, a: Any, b: Any) -> bool:
        return np.allclose(a, b, rtol=0, atol=1e-5 * self._problem.spread, equal_nan=True)

    def _curve(self, x: Floats, values: Floats) -> Floats:
        """f at new x. One that looks at all x, as x.max() does, gets them among the data's own."""
        if self._row_by_row:
            return self._problem.curve(x, values)
        function, own = _Function(self.function, self._names), self._x
        every, places = np.unique(np.append(own, x), return_inverse=True)
        with suppress(DataError):
            old, new = np.split(function.tried(every, values)[places], [len(own)])
            if self._same(old, function.tried(own, values)):
                return new.reshape(x.shape)
        if np.array_equal(x, own):
            return function.tried(own, values)
        raise DataError(
            "f depends on the other rows, as x.mean() or another column does, so it would be "
            "another curve at new values of x. Write the number itself into f, and fit again."
        )

    def interval(self, level: float) -> pd.DataFrame:
        """The values of each parameter that fit nearly as well as the best, the others refitted.

        The limits need not be symmetric. One is infinite if the data set no bound on that side.
        """
        return pd.DataFrame(self._profile(level)[0], self._names, ["lower", "upper"], copy=True)

    def _profile(self, level: float) -> tuple[Floats, Floats]:
        """Each parameter's two limits, and one row of all the parameters at each of those."""
        if level not in self._profiles:
            reach = t_quantile(self.df, level) * self.sigma / self._problem.spread
            with np.errstate(all="ignore"):
                found = [
                    self._problem.limit(self._best, self._root, j, side * reach)
                    for j in range(len(self._coef))
                    for side in (-1, 1)
                ]
            limits, values = map(np.array, zip(*found, strict=True))
            self._profiles[level] = limits.reshape(-1, 2), values
        return self._profiles[level]

    def _value(self, x: Floats) -> Floats:
        return self(x) + np.zeros(len(x))

    def _curve_se(self, x: Floats) -> Floats:
        """The delta method: near the estimates, the curve is linear in its parameters."""
        steps, spread = self._best.steps, self._problem.spread
        slopes = changes(self._curve, x, self._coef, steps, np.empty((len(x), len(steps))))
        moves = slopes / spread @ (self._root / (2 * steps[:, None]))
        return self.sigma * np.linalg.norm(moves, axis=1)

    def _confidence(self, x: Floats, level: float) -> Limits:
        """Where the curve is far from linear, those at the parameters' limits reach further."""
        curve = self._curve
        lower, upper = around(curve(x, self._coef), t_quantile(self.df, level) * self._curve_se(x))
        with np.errstate(all="ignore"):
            for values in self._profile(level)[1]:
                lower, upper = np.fmin(lower, curve(x, values)), np.fmax(upper, curve(x, values))
        return lower, upper

    def _prediction(self, x: Floats, level: float) -> Limits:
        fit, scatter = self._curve(x, self._coef), t_quantile(self.df, level) * self.sigma
        lower, upper = self._confidence(x, level)
        return fit - np.hypot(fit - lower, scatter), fit + np.hypot(upper - fit, scatter)

    @property
    def r2_adj(self) -> float:
        return float(1 - self.sigma**2 / self._y.var(ddof=1))

    def _report(self) -> tuple[str, pd.DataFrame, list[str]]:
        x, y = self.table.columns
        note = f"{rows_used(self.n, self.left_out)}, σ̂ = {number(self.sigma, 3)} on {self.df} df"
        return f"Nonlinear fit of {y} on {x}", self._table().drop(columns=["t", "p"]), [note]


def _determined(best: Valley, names: list[str], response: str) -> Floats:
    """The root of the parameters' covariance, if the search found a true minimum."""
    r, p = best.r, len(names)
    size = np.array([blas.dnrm2(column) or 1 for column in r.T[:p]])
    _, singular, vt, _ = lapack.dgesvd(r[:p, :p] / size)
    unfinished = not best.settled
    if singular[-1] < (1e-3 if unfinished else 1e-6):  # a search also stalls where it is nearly so
        loose = listed(name for name, share in zip(names, vt[-1], strict=True) if abs(share) > 0.1)
        raise DataError(f"The data do not determine {loose}: other values fit as well. {WAY_OUT}")
    if unfinished:
        raise DataError(f"The fit of {response!r} did not converge. {WAY_OUT}")
    return vt.T / singular / size[:, None]


def _is_number(value: Any) -> bool:
    try:
        float(value)
    except (TypeError, ValueError):
        return False
    return True


def _with_parameters(f: Callable[..., Any], start: Mapping[str, float]) -> _Function:
    guesses = start.values() if isinstance(start, Mapping) else ()
    if not (callable(f) and guesses and all(map(_is_number, guesses))):
        raise DataError(
            "Give a function and a first guess for each parameter by name, as in "
            "lk.fit_curve(lambda x, a, b: a * x**b, 'dose', 'rate', data, start={'a': 1, 'b': 1})."
        )
    try:
        inspect.signature(f).bind(None, **start)
    except TypeError as error:
        raise DataError(
            f"`start` must give each parameter of f after x by name: {error}."
        ) from None
    return _Function(f, list(start))


def fit_curve(
    f: Callable[..., Any], x: Values, y: Values, data: Any = None, *, start: Mapping[str, float]
) -> CurveFit:
    """Fit y = f(x, ...) by least squares, searching from a first guess for each parameter."""
    table = gather(named(x=x, y=y), data)
    (x_name, xs), (y_name, ys) = table.columns.items()
    function = _with_parameters(f, start)
    n, p = len(ys), len(start)
    if n <= p:
        raise DataError(f"{p} parameters need more than {n} complete rows. Use a simpler curve.")
    for name, column in table.columns.items():
        _, total, noise = standardize(column.copy())  # y comes last, so `total` is its length
        if noise == 1:
            raise constant(name)
    spread, guess = float(np.ptp(ys)), np.array(list(start.values()), dtype=float)
    xs.flags.writeable = False  # x -= 1 in f would move the data at every call
    problem, names = Problem(function, xs, ys, spread), function.names
    with np.errstate(all="ignore"):
        if not np.isfinite(function.tried(xs, guess)).all():
            raise DataError(f"With these starting values f is not finite at every {x_name!r}.")
        best = problem.search(guess)
    root, scatter = _determined(best, names, y_name), best.scatter
    if scatter * (n - p) ** 0.5 > total / spread * (1 + 1e-9):
        raise DataError(f"The best curve found fits {y_name!r} worse than its mean. {WAY_OUT}")
    se, sigma = scatter * np.hypot.reduce(root, axis=1, initial=0), scatter * spread
    left_out = table.left_out
    return CurveFit(
        names, best.values, se, n - p, n, left_out, sigma, f, table, problem, best, root
    )

"""Least squares by QR on centred, scaled columns. Every fit in the package comes through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import blas, lapack

from lecturekit.errors import DataError, listed
from lecturekit.stats.inputs import EPSILON, Floats


def standardize(
    column: Floats, weights: Floats | None = None, precision: float = EPSILON
) -> tuple[float, float, float]:
    """Centre a column and scale it to length 1, in place.

    Returns its mean, its length once centred, and the share of that length that may be rounding
    error. A share of 1 means that the column is constant.
    """
    total = len(column) if weights is None else weights.sum()
    mean = 0.0
    for _ in range(2):  # the second pass removes what rounding left of a large offset
        shift = float(column.sum() if weights is None else weights @ column) / total
        column -= shift
        mean += shift
    if weights is not None:
        column *= np.sqrt(weights)
    length = blas.dnrm2(column)  # does not overflow, whatever the units
    noise = 2 * precision * abs(mean) * total**0.5 + (2 * precision + 8 * EPSILON) * length
    if length <= noise:
        column[:] = 0
        return mean, 1.0, 1.0
    column /= length
    return mean, length, noise / length


def constant(name: str) -> DataError:
    return DataError(
        f"{name!r} has the same value in every row used, so it cannot go up or down with "
        "anything. Leave it out, or use rows in which it varies."
    )


def unit_length(
    values: Floats, name: str, precision: float = EPSILON, *, overwrite: bool = False
) -> Floats:
    """Deviations from the mean, scaled so that their squares add up to 1. Refuses a constant."""
    unit = values if overwrite else np.array(values, dtype=float)
    if standardize(unit, precision=precision)[2] == 1:
        raise constant(name)
    return unit


@dataclass(frozen=True)
class Solution:
    """The factor R of the standardized table [X y], from which everything else follows."""

    r: Floats
    r_inverse: Floats  # of the predictors' part
    mean: Floats  # of each predictor, then y
    length: Floats
    noise: Floats
    total_weight: float

    @cached_property
    def _raw_beta(self) -> Floats:
        return self.r_inverse @ self.r[:-1, -1]

    @cached_property
    def _rounding(self) -> float:
        return float(np.abs(self._raw_beta) @ self.noise[:-1] + self.noise[-1])

    @property
    def exact(self) -> bool:
        """Whether nothing but rounding error is left of y."""
        return bool(abs(self.r[-1, -1]) <= self._rounding)

    @property
    def unexplained(self) -> float:
        """1 − R²."""
        return 0.0 if self.exact else float(self.r[-1, -1] ** 2)

    @property
    def root_sum_of_squares(self) -> float:
        """√Σ residual², weighted if the fit is."""
        return float(self.length[-1] * self.unexplained**0.5)

    @property
    def spread_of_x(self) -> Floats:
        """√Σ(x − x̄)² for each predictor, weighted if the fit is."""
        return self.length[:-1]

    @property
    def explained(self) -> float:
        """R²."""
        return 1.0 if self.exact else float(self.r[:-1, -1] @ self.r[:-1, -1])

    @cached_property
    def vif(self) -> Floats:
        return (self.r_inverse**2).sum(axis=1)

    @cached_property
    def beta(self) -> Floats:
        """The standardized slopes."""
        is_noise = self.exact & (np.abs(self._raw_beta) <= self._rounding * np.sqrt(self.vif))
        return np.where(is_noise, 0.0, self._raw_beta)

    @cached_property
    def coef(self) -> Floats:
        """The intercept, then the slopes, in the units of the data."""
        slopes = self.beta * self.length[-1] / self.length[:-1]
        intercept = self.mean[-1] - slopes @ self.mean[:-1]
        if self.exact and abs(intercept) <= 8 * EPSILON * np.abs(slopes) @ np.abs(self.mean[:-1]):
            intercept = 0.0
        return np.concatenate([[intercept], slopes])

    def scaled(self, x: Floats) -> Floats:
        centred = x - self.mean[:-1]
        centred /= self.length[:-1]  # in place: a fresh long table costs more than the division
        return centred

    def deviation(self, x: Floats) -> Floats:
        """ŷ − ȳ at each row of x."""
        return self.scaled(x) @ self.beta * self.length[-1]

    def predict(self, x: Floats) -> Floats:
        return self.mean[-1] + self.deviation(x)

    def residuals(self, x: Floats, y: Floats) -> Floats:
        return np.zeros(len(y)) if self.exact else (y - self.mean[-1]) - self.deviation(x)

    def variance(self, x: Floats) -> Floats:
        """The variance of ŷ at each row of x, in units of σ²."""
        rotated = self.scaled(x) @ self.r_inverse
        return 1 / self.total_weight + np.einsum("ij,ij->i", rotated, rotated)

    @cached_property
    def back(self) -> Floats:
        """What turns coefficients of the orthonormal columns into coefficients of [1 x]."""
        back = np.eye(len(self.mean))
        back[1:, 1:] = self.r_inverse * self.total_weight**0.5 / self.length[:-1, None]
        back[0, 1:] = -self.mean[:-1] @ back[1:, 1:]
        return back

    def orthonormal(self, x: Floats) -> tuple[Floats, Floats]:
        """Uncorrelated columns of size 1 that span [1 x], for fits that iterate, and `back`."""
        rotation = self.r_inverse * self.total_weight**0.5
        columns = np.ones((len(x), len(self.mean)), order="F")  # sums run down whole columns
        np.matmul(self.scaled(x), rotation, out=columns[:, 1:])
        return columns, self.back


def solve(
    x: Floats,
    y: Floats,
    weights: Floats | None = None,
    names: Sequence[str] = (),
    precision: Sequence[float] = (),
) -> Solution:
    """Fit y = a + xb. `names` and `precision` describe the columns of x, then y."""
    n, k = x.shape
    names = names or [*(f"x{j + 1}" for j in range(k)), "y"]
    if n <= k:
        raise DataError(f"{n} rows cannot determine {k + 1} coefficients. Use fewer predictors.")
    table = np.empty((n, k + 1), order="F")
    table[:, :k], table[:, k] = x, y
    precision = precision or [EPSILON] * (k + 1)
    mean, length, noise = np.array(
        [standardize(table[:, j], weights, precision[j]) for j in range(k + 1)]
    ).T
    for j in np.flatnonzero(noise[:k] == 1).tolist():
        raise constant(names[j])
    r = np.triu(lapack.dgeqrf(table, lwork=64 * (k + 1), overwrite_a=True)[0][: k + 1])
    pivots = r[:k, :k].copy()
    np.fill_diagonal(pivots, np.where(np.abs(pivots.diagonal()) < 1e-30, 1e-30, pivots.diagonal()))
    r_inverse = lapack.dtrtri(pivots)[0] if k else pivots
    # A column is collinear when all that it adds to those before it could be rounding error.
    with np.errstate(all="ignore"):
        collinear = np.flatnonzero(~(noise[:k] @ np.abs(r_inverse) < 1))
    for j in collinear.tolist():
        share = np.abs(r_inverse[:j, j] / r_inverse[j, j])
        others = listed(names[i] for i in np.flatnonzero(share > 1e-4 * share.max()).tolist())
        raise DataError(
            f"{names[j]!r} can be computed from {others}, so their effects cannot be told apart "
            "(they are collinear). Leave one of them out; for powers, use lk.polynomial."
        )
    return Solution(r, r_inverse, mean, length, noise, n if weights is None else weights.sum())

"""Rows grouped by subject: which slopes are a subject's own, and what each subject shows of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

from lecturekit.stats.estimates import carry_se
from lecturekit.stats.inputs import Floats

Codes = NDArray[np.integer]  # for each row, its subject's number
NEGLIGIBLE = 1e-12  # a share of a sum of squares that rounding can leave


def flip(matrices: NDArray[Any]) -> Floats:
    return matrices.swapaxes(-1, -2)


def _products(who: Codes, left: Floats, right: Floats) -> Floats:
    """left′ right over the rows of each subject."""
    sums = [[np.bincount(who, a * b) for b in right.T] for a in left.T]
    return np.moveaxis(np.array(sums), -1, 0)


def own_slopes(x: Floats, who: Codes) -> list[int]:
    """The columns of x that tell something new within some subject.

    group:time differs from time only by who the subject is, so it gets no slope of its own.
    """
    if not x.shape[1]:
        return []
    first = np.unique(who, return_index=True)[1]
    change = x - x[first][who]
    size = np.abs(change).max(axis=0)
    change /= np.where(size > 0, size, 1)
    products, chosen = _products(who, change, change), list[int]()
    rank = np.zeros(len(first))
    for j in range(x.shape[1]):
        trial = [*chosen, j]
        grown = np.linalg.matrix_rank(
            products[:, trial][:, :, trial], rtol=NEGLIGIBLE, hermitian=True
        )
        if (grown > rank).any():
            chosen, rank = trial, grown
    return chosen


@dataclass(frozen=True)
class Subjects:
    """Each subject's rows, rotated into one row for each coefficient of their own line.

    The other rows are pure scatter around that line, so only their sum of squares is kept.
    A subject whose rows do not settle a whole line has rows of zeros, which are not `real`.
    """

    z: Floats  # [subject, row, own coefficient]
    x: Floats  # [subject, row, average coefficient]
    y: Floats  # [subject, row, 1]
    real: Floats  # [subject, row]
    rss: float
    df: int
    within: Floats  # each row's miss of its subject's own line, divided by √(1 − leverage)

    @classmethod
    def of(cls, who: Codes, z: Floats, x: Floats, y: Floats) -> "Subjects":
        squares, axes = np.linalg.eigh(_products(who, z, z))
        real = squares > NEGLIGIBLE * squares[:, -1:]
        length = np.sqrt(np.where(real, squares, 1))[..., None]
        rotation = real[..., None] * flip(axes) / length
        rotated = rotation @ _products(who, z, np.column_stack([x, y]))
        lines = (flip(rotation) @ rotated[..., -1:])[..., 0]
        scatter = y - np.einsum("ij,ij->i", z, lines[who])
        free = 1 - (np.einsum("ijk,ik->ij", rotation[who], z) ** 2).sum(axis=1)
        return cls(
            rotation * length**2,
            rotated[..., :-1],
            rotated[..., -1:],
            real,
            float(scatter @ scatter),
            len(y) - int(real.sum()),
            scatter / np.sqrt(np.where(free > 1e-8, free, np.nan)),
        )

    def departures(self, coef: Floats) -> Floats:
        """By how much each subject's own line differs from the average one, if they have a line."""
        found = (np.linalg.pinv(self.z) @ (self.y - self.x @ coef[:, None]))[..., 0]
        return np.where(self.real.all(axis=1, keepdims=True), found, np.nan)


@dataclass(frozen=True)
class Variance:
    """The estimated variance c′Vc of a sum of coefficients c′β, and how well it is known.

    Its degrees of freedom are Satterthwaite's: 2 mean² / variance of that estimate. Each of the
    `guesses` at the truth is a pair: the mean is c′(expected)c, and half the variance is the sum
    of the squares of c′(doubts[k])c. The guess that gives the fewest degrees of freedom counts.
    """

    matrix: Floats
    guesses: list[tuple[Floats, Floats]]

    def se(self, c: Floats) -> Floats:
        return carry_se(c, self.matrix)

    def df(self, c: Floats) -> Floats:
        c = c / np.abs(c).max(axis=1, keepdims=True)
        each = [
            _form(expected, c) ** 2 / sum(_form(doubt, c) ** 2 for doubt in doubts)
            for expected, doubts in self.guesses
        ]
        return np.min(each, axis=0)

    def reach(self, c: Floats, level: float) -> Floats:
        return special.stdtrit(self.df(c), (1 + level) / 2) * self.se(c)


def _form(matrix: Floats, c: Floats) -> Floats:
    return ((c @ matrix) * c).sum(axis=1)


@dataclass(frozen=True)
class Average:
    """What either method finds, in the coordinates of `Subjects`."""

    coef: Floats
    variance: Variance
    departures: Floats
    sigma: float
    new_case: Variance | None = None  # with the scatter of one reading from a new subject added

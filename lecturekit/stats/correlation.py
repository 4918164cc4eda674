"""Covariance, Pearson's and Spearman's correlation, partial correlation and their tests."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from lecturekit.errors import DataError, choose, listed
from lecturekit.stats.estimates import t_quantile, t_test
from lecturekit.stats.inputs import (
    EPSILON,
    Floats,
    Table,
    Values,
    as_frame,
    gather,
    holds_numbers,
    named,
)
from lecturekit.stats.least_squares import solve, unit_length
from lecturekit.stats.ranking import EXACT_UP_TO, exact_p, ranks, spearman_interval
from lecturekit.stats.report import Report, p_value, rows_used

FEWEST_DF_TO_DOUBT = 8
TOO_NARROW = (
    "A few rows largely decide this r, so its interval is too narrow. Plot the data, and "
    'consider logs or method="spearman".'
)


def covariance(x: Floats, y: Floats) -> float:
    """Mean product of the deviations from the means, with divisor n − 1."""
    return float((x - x.mean()) @ (y - y.mean())) / (len(x) - 1)


def _within_one(r: float) -> float:
    """Rounding can leave a perfect correlation just short of 1, or past it."""
    return float(r if abs(r) < 1 - 4 * EPSILON else np.sign(r))


def pearson(x: Floats, y: Floats) -> float:
    """r: the sum of products of the deviations, once both are scaled to length 1."""
    return _within_one(np.dot(unit_length(x, "x"), unit_length(y, "y")))


def _jackknife_se(dx: Floats, dy: Floats) -> float:
    """The standard error of artanh r, from leaving out each pair in turn. It assumes no shape."""
    n = len(dx)
    xy, xx, yy = (u @ v - u * v * n / (n - 1) for u, v in ((dx, dy), (dx, dx), (dy, dy)))
    with np.errstate(all="ignore"):  # without some row, r may be 1 or have no value
        return float(np.sqrt((n - 1) * np.arctanh(xy / np.sqrt(xx * yy)).var()))


def t_of_r(r: Any, df: Any) -> Any:
    with np.errstate(divide="ignore"):
        return r * np.sqrt(np.divide(df, 1 - np.square(r)))


@dataclass(frozen=True, repr=False)
class Correlation(Report):
    """A correlation `r` from `n` pairs, with its test (`t`, `df`, `p`) and 95% interval `ci`."""

    x: str
    y: str
    method: str
    given: tuple[str, ...]
    r: float
    n: int
    df: int
    t: float
    p: float
    left_out: int
    _deviations: tuple[Floats, Floats] = field(compare=False)

    @property
    def ci(self) -> tuple[float, float]:
        return self.interval(0.95)

    def interval(self, level: float) -> tuple[float, float]:
        """Fisher's interval. For ranks it is a little wider, and excludes 0 only when p does."""
        if self.method == "spearman":
            return spearman_interval(*self._deviations, self.r, self.df, self.p, level)
        quantile = t_quantile(np.inf, level)
        if self.df < 2:
            return -1.0, 1.0
        if abs(self.r) == 1:
            return self.r, self.r
        z, reach = np.arctanh(self.r), quantile / (self.df - 1) ** 0.5
        return float(np.tanh(z - reach)), float(np.tanh(z + reach))

    def _report(self) -> tuple[str, pd.DataFrame, list[str]]:
        title = f"{self.method.title()} correlation of {self.x} and {self.y}"
        r, lower, upper = (f"{value:.3f}" for value in (self.r, *self.ci))
        row = {"r": r, "95% lower": lower, "95% upper": upper, "t": self.t, "df": self.df}
        return (
            title + (f", given {', '.join(self.given)}" if self.given else ""),
            pd.DataFrame([row | {"p": self.p}], index=[""]),
            [rows_used(self.n, self.left_out), *[TOO_NARROW] * self._too_narrow],
        )

    @property
    def _too_narrow(self) -> bool:
        """Whether r varies far more from row to row than Fisher's interval assumes."""
        if self.method == "spearman" or self.df < FEWEST_DF_TO_DOUBT or abs(self.r) == 1:
            return False
        ratio = _jackknife_se(*self._deviations) * (self.df - 1) ** 0.5
        return not ratio < 1.2 + 3 / self.df**0.5  # normal pairs pass 99 times in 100, or more


def correlate(
    x: Values, y: Values, data: Any = None, *, method: str = "pearson", given: Sequence[Values] = ()
) -> Correlation:
    """How closely x and y follow a straight line; with method="spearman", any rising or falling one.

    x and y are column names in `data`, or lists, arrays or Series. `given` lists what to hold
    fixed, which makes the correlation partial.

    >>> round(correlate([1, 2, 3, 4, 5], [2, 1, 4, 3, 5]).r, 2)
    0.8
    """
    # Check the input, and keep the complete pairs. Spearman's method turns them into ranks.
    pairs = _pairs(x, y, data, method, given)

    # r comes from the deviations from the means: Σ dx·dy / √(Σ dx² · Σ dy²).
    dx, dy = pairs.deviations
    r = _within_one(np.dot(dx, dy) / np.sqrt(np.dot(dx, dx) * np.dot(dy, dy)))

    # t = r · √(df / (1 − r²)) says how many standard errors r lies from 0.
    df = pairs.n - 2 - pairs.held_fixed
    t = t_of_r(r, df)

    # p: how often chance alone gives an r this far from 0. For a few ranks, count every ordering.
    p = exact_p(dx, dy) if pairs.few_ranks else t_test(t, df)

    return pairs.result(r, df, t, p)


@dataclass(frozen=True)
class _Pairs:
    """x and y, ready to correlate."""

    deviations: tuple[Floats, Floats]  # from the mean, or from the fit of `given`; in any unit
    held_fixed: int  # the number of slopes that `given` takes
    method: str
    table: Table

    @property
    def n(self) -> int:
        return len(self.table.index)

    @property
    def few_ranks(self) -> bool:
        return self.method == "spearman" and self.n <= EXACT_UP_TO and not self.held_fixed

    def result(self, r: float, df: int, t: float, p: float) -> Correlation:
        (x, y, *given), left_out = self.table.columns, self.table.left_out
        test = (df, float(t), float(p))
        return Correlation(
            x, y, self.method, tuple(given), r, self.n, *test, left_out, self.deviations
        )


def _pairs(x: Values, y: Values, data: Any, method: str, given: Sequence[Values]) -> _Pairs:
    method = choose("method", method, ["pearson", "spearman"])
    if isinstance(given, pd.DataFrame):
        given = [given[name] for name in given]
    elif isinstance(given, str | pd.Series | np.ndarray):
        given = [given]
    sources = named(x=x, y=y, **{f"given {i + 1}": source for i, source in enumerate(given)})
    ranked = list(sources)[:2] if method == "spearman" else []
    table = gather(sources, data, groups=list(sources)[2:], ranked=ranked)
    columns, precision = _as_numbers(table, method)
    (first, second, *held), n = columns, len(table.index)
    if n <= len(columns):
        raise DataError(
            f"A correlation of {first!r} and {second!r} needs at least {len(columns) + 1} complete "
            f"rows, and there are {n}. With fewer, the points fit perfectly whatever the truth."
        )
    pair = []
    for name in (first, second):
        unit = unit_length(columns[name], name, precision[name], overwrite=not held)
        if held:
            fixed, names = np.column_stack([columns[c] for c in held]), [*held, name]
            fit = solve(fixed, columns[name], None, names, [precision[c] for c in names])
            if fit.exact:
                raise DataError(
                    f"{name!r} can be computed from {listed(list(sources)[2:])}, so nothing of it "
                    "is left to correlate. Take that column out of `given`."
                )
            unit = unit_length(fit.residuals(fixed, columns[name]), name)
        pair.append(unit)
    return _Pairs((pair[0], pair[1]), len(held), method, table)


def _as_numbers(table: Table, method: str) -> tuple[dict[str, Floats], dict[str, float]]:
    """The columns, with groups as 0 or 1 and values as ranks if need be, and their precision."""
    columns, stored = {}, {}
    for name, values in table.columns.items():
        if table.is_group(name):
            for level in values.categories[1:]:
                columns[f"{name}[{level}]"] = np.asarray(values == level, dtype=float)
        elif method == "spearman":
            unit_length(values, name, table.precision[name])  # ranks would magnify rounding error
            columns[name] = ranks(values)
        else:
            columns[name], stored[name] = values, table.precision[name]
    return columns, dict.fromkeys(columns, EPSILON) | stored


@dataclass(frozen=True, repr=False, eq=False)
class CorrelationMatrix(Report):
    """Tables of `r`, `p` and `n` for every pair, each pair from the rows that are complete in it."""

    r: pd.DataFrame
    p: pd.DataFrame
    n: pd.DataFrame
    method: str
    rows: int
    skipped: tuple[str, ...]

    def _report(self) -> tuple[str, pd.DataFrame, list[str]]:
        above = np.triu(np.ones(self.r.shape, dtype=bool), 1)
        table = self.r.map("{:.3f}".format).mask(above, self.p.map(p_value))
        fewest = int(self.n.min(axis=None))
        notes = [f"n = {fewest:,}"]
        if fewest < self.rows:
            notes = [f"n = {fewest:,} or more of {self.rows:,}: each pair uses its complete rows"]
        notes += [f"Not numbers, so left out: {', '.join(self.skipped)}"] if self.skipped else []
        return f"{self.method.title()} correlations below the diagonal, p above", table, notes


def correlation_matrix(data: Any, *, method: str = "pearson") -> CorrelationMatrix:
    """The correlation of every pair of numeric columns."""
    method = choose("method", method, ["pearson", "spearman"])
    frame = as_frame(data).rename(columns=str).reset_index(drop=True)
    names = [name for name, column in frame.items() if holds_numbers(column)]
    tables = {name: gather({name: name}, frame) for name in names}
    if len(names) < 2:
        raise DataError("A correlation matrix needs at least two columns of numbers.")
    units = {}  # complete columns are standardized once, not once for each partner
    for name in names:
        if not tables[name].left_out and len(frame) > EXACT_UP_TO:
            values, precision = tables[name].columns[name], tables[name].precision[name]
            units[name] = unit_length(
                ranks(values) if method == "spearman" else values, name, precision
            )
    r, n = np.eye(len(names)), np.diag([len(tables[name].index) for name in names])
    exact = {}
    for (i, x), (j, y) in combinations(enumerate(names), 2):
        if x in units and y in units:
            r[i, j], n[i, j] = _within_one(np.dot(units[x], units[y])), len(frame)
        else:
            pair = correlate(x, y, frame, method=method)
            r[i, j], n[i, j], exact[i, j] = pair.r, pair.n, pair.p
        r[j, i], n[j, i] = r[i, j], n[i, j]
    p = t_test(t_of_r(r, n - 2), n - 2)
    for (i, j), value in exact.items():
        p[i, j] = p[j, i] = value
    r_table, p_table, n_table = (pd.DataFrame(cells, names, names) for cells in (r, p, n))
    skipped = tuple(name for name in frame if name not in names)
    return CorrelationMatrix(r_table, p_table, n_table, method, len(frame), skipped)

"""Covariance, Pearson's and Spearman's correlation, partial correlation and their tests."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from lecturekit.errors import DataError, choose, listed
from lecturekit.stats.estimates import t_quantile, t_test
from lecturekit.stats.inputs import EPSILON, Floats, Table, Values, as_frame, gather, named
from lecturekit.stats.least_squares import solve, unit_length
from lecturekit.stats.report import Report, p_value, rows_used

EXACT_UP_TO = 12  # pairs for which Spearman's p counts every possible ordering


def covariance(x: Floats, y: Floats) -> float:
    """Mean product of the deviations from the means, with divisor n − 1."""
    return float((x - x.mean()) @ (y - y.mean())) / (len(x) - 1)


def _product(a: Floats, b: Floats) -> float:
    r = float(a @ b)
    return r if abs(r) < 1 - 4 * EPSILON else float(np.sign(r))


def pearson(x: Floats, y: Floats) -> float:
    """r: the sum of products of the deviations, once both are scaled to length 1."""
    return _product(unit_length(x, "x"), unit_length(y, "y"))


def ranks(values: Floats) -> Floats:
    """1 for the smallest value, n for the largest. Ties share the mean of their ranks."""
    _, position, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[position]


def t_of_r(r: Any, df: Any) -> Any:
    with np.errstate(divide="ignore"):
        return r * np.sqrt(np.divide(df, 1 - np.square(r)))


def _exact_p(x_ranks: Floats, y_ranks: Floats) -> float:
    """The share of all n! pairings of the ranks with a correlation at least as far from 0."""
    a, b, n = (2 * x_ranks).astype(int), (2 * y_ranks).astype(int), len(x_ranks)
    size = int(np.sort(a) @ np.sort(b)) + 1
    # ways[used][s]: how many pairings of the first x ranks with the set `used` have sum s.
    ways = {0: np.eye(1, size)[0]}
    for rank in a:
        grown: dict[int, Floats] = {}
        for used, counts in ways.items():
            for j in (j for j in range(n) if not used >> j & 1):
                step = rank * b[j]
                grown.setdefault(used | 1 << j, np.zeros(size))[step:] += counts[: size - step]
        ways = grown
    (counts,), centre = ways.values(), n * (n + 1) ** 2
    return float(
        counts[np.abs(np.arange(size) - centre) >= abs(a @ b - centre)].sum() / counts.sum()
    )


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

    @property
    def ci(self) -> tuple[float, float]:
        return self.interval(0.95)

    def interval(self, level: float) -> tuple[float, float]:
        """Fisher's interval; for ranks, with the wider standard error of Bonett and Wright."""
        quantile = t_quantile(np.inf, level)
        if self.df < 2:
            return -1.0, 1.0
        if abs(self.r) == 1:
            return self.r, self.r
        variance = (1 + self.r**2 / 2 if self.method == "spearman" else 1) / (self.df - 1)
        z, reach = np.arctanh(self.r), quantile * variance**0.5
        return float(np.tanh(z - reach)), float(np.tanh(z + reach))

    def _report(self) -> tuple[str, pd.DataFrame, list[str]]:
        title = f"{self.method.title()} correlation of {self.x} and {self.y}"
        r, lower, upper = (f"{value:.3f}" for value in (self.r, *self.ci))
        row = {"r": r, "95% lower": lower, "95% upper": upper, "t": self.t, "df": self.df}
        return (
            title + (f", given {', '.join(self.given)}" if self.given else ""),
            pd.DataFrame([row | {"p": self.p}], index=[""]),
            [rows_used(self.n, self.left_out)],
        )


def correlate(
    x: Values, y: Values, data: Any = None, *, method: str = "pearson", given: Sequence[Values] = ()
) -> Correlation:
    """How closely x and y follow a straight line; with method="spearman", any rising or falling one.

    x and y are column names in `data`, or lists, arrays or Series. `given` lists what to hold
    fixed, which makes the correlation partial.

    >>> round(correlate([1, 2, 3, 4, 5], [2, 1, 4, 3, 5]).r, 2)
    0.8
    """
    method = choose("method", method, ["pearson", "spearman"])
    if isinstance(given, pd.DataFrame):
        given = [given[name] for name in given]
    elif isinstance(given, str | pd.Series | np.ndarray):
        given = [given]
    sources = named(x=x, y=y, **{f"given {i + 1}": source for i, source in enumerate(given)})
    return _correlate(gather(sources, data, groups=list(sources)[2:]), method)


def _correlate(table: Table, method: str) -> Correlation:
    (x, y, *given), n = table.columns, len(table.index)
    columns, precision = {}, {}
    for name, values in table.columns.items():
        if isinstance(values, pd.Categorical):
            for level in values.categories[1:]:
                columns[f"{name}[{level}]"] = np.asarray(values == level, dtype=float)
        elif method == "spearman":
            unit_length(values, name, table.precision[name])  # ranks would magnify rounding error
            columns[name] = ranks(values)
        else:
            columns[name], precision[name] = values, table.precision[name]
    df = n - len(columns)
    if df < 1:
        raise DataError(
            f"A correlation of {x!r} and {y!r} needs at least {len(columns) + 1} complete rows, "
            f"and there are {n}. With fewer, the points fit perfectly whatever the truth."
        )
    pair = [unit_length(columns[name], name, precision.get(name, EPSILON)) for name in (x, y)]
    if held := list(columns)[2:]:
        fixed = np.column_stack([columns[name] for name in held])
        for i, name in enumerate((x, y)):
            names = [*held, name]
            fit = solve(
                fixed, columns[name], None, names, [precision.get(c, EPSILON) for c in names]
            )
            if fit.exact:
                raise DataError(
                    f"{name!r} can be computed from {listed(given)}, so nothing of it is left to "
                    "correlate. Take that column out of `given`."
                )
            pair[i] = unit_length(fit.residuals(fixed, columns[name]), name)
    r = _product(*pair)
    t = float(t_of_r(r, df))
    exact = method == "spearman" and n <= EXACT_UP_TO and not given
    p = _exact_p(columns[x], columns[y]) if exact else float(t_test(t, df))
    return Correlation(x, y, method, tuple(given), r, n, df, t, p, table.left_out)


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
    tables = {name: gather({name: name}, frame, groups=[name]) for name in frame}
    names = [name for name in tables if isinstance(tables[name].columns[name], np.ndarray)]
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
            r[i, j], n[i, j] = _product(units[x], units[y]), len(frame)
        else:
            pair = correlate(x, y, frame, method=method)
            r[i, j], n[i, j], exact[i, j] = pair.r, pair.n, pair.p
        r[j, i], n[j, i] = r[i, j], n[i, j]
    p = t_test(t_of_r(r, n - 2), n - 2)
    for (i, j), value in exact.items():
        p[i, j] = p[j, i] = value
    r_table, p_table, n_table = (pd.DataFrame(cells, names, names) for cells in (r, p, n))
    skipped = tuple(name for name in tables if name not in names)
    return CorrelationMatrix(r_table, p_table, n_table, method, len(frame), skipped)

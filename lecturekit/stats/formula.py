"""From a formula and a table to the numbers y and X, for the rows of a fit and for new ones."""

import warnings
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import formulaic
import numpy as np
import pandas as pd
from formulaic.errors import DataMismatchWarning, FormulaicError
from formulaic.parser import types

from lecturekit.errors import DataError, listed, warn
from lecturekit.stats.expressions import NUMPY, Learnt, evaluate
from lecturekit.stats.inputs import (
    EPSILON,
    NUMERIC,
    Floats,
    Table,
    Values,
    as_frame,
    gather,
    new_rows,
)
from lecturekit.stats.least_squares import Solution, constant, solve
from lecturekit.stats.parsing import Factor, Parsed, Term, parse

MAX_LEVELS = 200
WEIGHTS, SUBJECT = "(weights)", "(subject)"
ROWS_TRIED = 200  # to see whether a term depends on the other rows


def _values(factor: Factor, table: Table, learnt: dict[Factor, Learnt]) -> Any:
    """A factor in each row. The first call for a factor, the fit's, adds to `learnt`."""
    columns = [pd.Series(table.columns[name], table.index, copy=False) for name in factor.columns]
    if factor.code is None:
        return columns[0]
    learn = factor not in learnt
    try:
        values = evaluate(factor.code, columns, learnt.setdefault(factor, {}), learn=learn)
    except DataError:
        raise
    except Exception as error:  # the user's own code, which can fail in any way
        text = [name for name in factor.columns if table.is_group(name)]
        hint = f"Note that {listed(text)} holds groups, not numbers." if text else NUMPY
        cause = str(error).partition(". ")[0].rstrip(".")
        raise DataError(f"{factor.name} cannot be computed: {cause}. {hint}") from None
    cells = _cells(values)
    if cells.shape[:1] != table.index.shape or cells.dtype.kind == "c":
        raise DataError(f"{factor.name} must give one real value for each row, and it does not.")
    gaps = ~np.isfinite(cells) if cells.dtype.kind == "f" else pd.isna(cells)
    if gaps.any():
        raise _no_value(factor.name, table.index[gaps.reshape(len(gaps), -1).any(axis=1)])
    return pd.Series(cells, table.index) if cells.dtype.kind == "U" else values


def _cells(values: Any) -> Any:
    """A factor's values as an array. A spline has them in a dict of columns."""
    values = getattr(values, "__wrapped__", values)
    if isinstance(values, dict):
        return np.column_stack([v for key, v in values.items() if not str(key).startswith("__")])
    return np.asarray(values)


def _no_value(name: str, rows: pd.Index) -> DataError:
    return DataError(
        f"{name} has no value in row {listed(rows)}. A log needs values "
        "above 0, a root cannot take negative ones, and nothing can be divided by 0. "
        "Use another transformation, or leave those rows out."
    )


@lru_cache(maxsize=256)
def _layout(terms: tuple[Term, ...]) -> Any:
    """The terms for formulaic, which looks up each factor's finished values by its name."""
    one = types.Factor("0b1", eval_method="literal")  # plain 1 could be the name of a column
    rest = ([types.Factor(factor.name) for factor in term.factors] for term in terms)
    return formulaic.Formula([types.Term(factors) for factors in ([one], *rest)])


def _matrix(spec: Any, parsed: Parsed, table: Table, learnt: dict[Factor, Learnt]) -> Any:
    """The columns [1 x]: groups are coded, and the factors of an interaction multiplied."""
    values = {factor.name: _values(factor, table, learnt) for factor in parsed.factors}
    rows = pd.DataFrame(index=table.index)
    try:
        with np.errstate(all="ignore"), warnings.catch_warnings():
            warnings.simplefilter("error", DataMismatchWarning)
            matrix = formulaic.model_matrix(
                spec, rows, context=values, output="numpy", na_action="ignore"
            )
    except DataMismatchWarning:
        raise DataError(
            "A term makes groups of numbers, and these values fall in a group that the fit never "
            "saw. Make the groups a column of the table, and fit again."
        ) from None
    except (FormulaicError, ValueError) as error:
        raise DataError(f"The formula cannot be computed. {error}") from None
    if not (finite := np.isfinite(np.asarray(matrix, dtype=float))).all():
        j = int(finite.all(axis=0).argmin())
        raise _no_value(matrix.model_spec.column_names[j], table.index[~finite[:, j]])
    return matrix


def _slopes(matrix: Any) -> Floats:
    """x without the 1. It is stored column by column, as all later arithmetic runs that way."""
    return np.asfortranarray(np.asarray(matrix, dtype=float)[:, 1:])


@dataclass(frozen=True)
class Design:
    """A model's numbers. `x` has one column per slope and none for the intercept."""

    formula: str
    parsed: Parsed
    table: Table
    x: Floats
    y: Floats
    names: list[str]
    spec: Any
    learnt: dict[Factor, Learnt]

    @property
    def response(self) -> str:
        return self.parsed.response.name

    @property
    def predictors(self) -> tuple[str, ...]:
        return self.parsed.predictors

    @property
    def weights(self) -> Floats | None:
        return self.table.columns.get(WEIGHTS)

    @cached_property
    def terms(self) -> dict[str, list[int]]:
        """The columns of x that belong to each term."""
        spans = list(self.spec.term_indices.values())[1:]
        pairs = zip(self.parsed.terms, spans, strict=True)
        return {term.name: [j - 1 for j in span] for term, span in pairs}

    def knots(self, spline: Factor) -> Floats:
        states = (state for (kind, _), state in self.learnt[spline].items() if kind == "state")
        return next(state["knots"] for state in states if "knots" in state)

    def solve(self) -> Solution:
        """The least-squares solution, which also shows that the data determine the model."""
        n, k = self.x.shape
        if n < k + 2:
            raise DataError(
                f"{self.formula!r} has {k + 1} coefficients, so it needs at least {k + 2} "
                f"complete rows, and there are {n}. Use fewer predictors or more rows."
            )
        solution = solve(self.x, self.y, self.weights, [*self.names, self.response], self.precision)
        if solution.noise[-1] == 1:
            raise constant(self.response)
        return solution

    @property
    def precision(self) -> list[float]:
        """The rounding error of each column of x, then y: that of the coarsest column behind it."""
        stored = self.table.precision
        if max(stored.values()) == EPSILON:
            return []
        behind = [term.columns for term in self.parsed.terms for _ in self.terms[term.name]]
        behind.append(self.parsed.response.columns)
        return [max(stored[name] for name in names) for names in behind]

    def at(self, new: Any) -> tuple[Floats, pd.Series]:
        """The matrix x for the complete rows of a new table, and which rows those are."""
        table, complete = new_rows(new, self.table, self.predictors)
        if not self.predictors:
            return np.empty((len(complete), 0)), complete
        if self._entangled:
            raise DataError(
                f"{self._entangled[0].name} depends on the other rows or on their order, so it "
                "would mean something else for new ones. Make it a column of the table."
            )
        for name, values in table.columns.items():
            if not table.is_group(name):
                announce_extrapolation(name, values, self.table.columns[name])
        matrix = _matrix(self.spec, self.parsed, table, self.learnt)
        return _slopes(matrix), complete

    def response_in(self, new: pd.DataFrame) -> pd.Series:
        """The response in the rows of a new table that have one."""
        response = self.parsed.response
        table, _ = new_rows(new, self.table, response.columns)
        values = _cells(_values(response, table, self.learnt))
        return pd.Series(np.asarray(values, dtype=float).ravel(), table.index)

    def untransformed(self, values: Floats) -> Floats:
        """Values of a response such as log(y) on the scale of y, found by solving for y."""
        from scipy.optimize import elementwise  # slow to import, and only a plot needs it

        response = self.parsed.response
        raw = self.table.columns[response.columns[0]]

        def miss(y: Floats, target: Any) -> Floats:
            column, learnt = pd.Series(y.ravel()), self.learnt[response]
            value = evaluate(str(response.code), [column], learnt, learn=False)
            return np.reshape(np.asarray(value, dtype=float), y.shape) - target

        if self._keeps_order:
            # The search must not step over a pole, such as that of 1 / y.
            floor = 0 if raw.min() > 0 and not np.isfinite(miss(np.zeros(1), 0)) else None
            ends = elementwise.bracket_root(
                miss, raw.min(), raw.max(), xmin=floor, args=(values,), maxiter=60
            )
            root = elementwise.find_root(miss, ends.bracket, args=(values,))
            if (solved := root.success & (abs(root.f_x) < 1e-6 * np.ptp(self.y))).any():
                return np.where(solved, root.x, np.nan)
        raise DataError(
            f"{response.name} cannot be turned back into {response.columns[0]!r}, so its fit "
            "cannot be drawn on that scale. Use lk.plot.fit(model)."
        )

    @property
    def _keeps_order(self) -> bool:
        """Whether the response only rises, or only falls, with its column."""
        response = self.parsed.response
        if self.table.is_group(response.columns[0]) or not self.row_by_row(response):
            return False
        rising = np.unique(self.table.columns[response.columns[0]], return_index=True)[1]
        changes = np.diff(self.y[rising])
        return bool((changes > 0).all() or (changes < 0).all())

    @cached_property
    def _entangled(self) -> list[Factor]:
        computed = [f for f in self.parsed.factors if f.code and not f.is_label]
        return [factor for factor in computed if not self.row_by_row(factor)]

    def row_by_row(self, factor: Factor) -> bool:
        """Whether rows keep their values in another order and alone, as a rank would not."""
        whole = _cells(_values(factor, self.table, self.learnt))
        backwards = np.unique(np.linspace(0, len(whole) - 1, ROWS_TRIED).astype(int))[::-1]
        extremes = np.unique([whole.argmin(axis=0), whole.argmax(axis=0)])
        for rows in (backwards, *extremes[:, None]):
            try:
                part = _cells(_values(factor, self.table.part(rows), self.learnt))
            except DataError:
                return False
            if not _same(part, whole[rows]):
                return False
        return True


def _same(a: Any, b: Any) -> bool:
    if a.shape != b.shape or a.dtype.kind != "f":
        return np.array_equal(a, b)
    return np.allclose(a, b, rtol=1e-9, atol=1e-12 * np.abs(b).max())


def announce_extrapolation(name: str, new: Floats, old: Floats) -> None:
    low, high = old.min(), old.max()
    outside = new[(new < low) | (new > high)]
    if len(outside):
        warn(
            f"{name} = {outside[0]:g} lies outside the data, which run from {low:g} to {high:g}. "
            "This is extrapolation: nothing shows that the model holds there."
        )


def read(formula: str, data: Any) -> tuple[Parsed, pd.DataFrame]:
    if isinstance(formula, str):
        frame = as_frame(data)
        return parse(formula, [*frame.columns, *frame.index.names]), frame
    raise DataError("The formula comes first, in quotes, as in lk.regress('y ~ x', data).")


def design(formula: str, data: Any, weights: Values = None, subject: Values = None) -> Design:
    """Check a formula and its table, and turn the complete rows into numbers."""
    parsed, frame = read(formula, data)
    table = _rows_used(parsed, frame, {WEIGHTS: weights, SUBJECT: subject})
    _check_distinct([factor.name for factor in parsed.factors])
    learnt: dict[Factor, Learnt] = {}
    matrix = _matrix(_layout(parsed.terms), parsed, table, learnt)
    names = list(matrix.model_spec.column_names)
    _check_distinct(names)
    response = _values(parsed.response, table, learnt)
    y = _cells(response)
    if y.size != len(y) or y.dtype.kind not in NUMERIC or parsed.response.is_label:
        raise DataError(f"The response {parsed.response.name} must be one column of numbers.")
    x, y = _slopes(matrix), np.asarray(y, dtype=float).ravel()
    return Design(formula, parsed, table, x, y, names[1:], matrix.model_spec, learnt)


def _rows_used(parsed: Parsed, frame: pd.DataFrame, extras: dict[str, Values]) -> Table:
    response = parsed.response
    sources: dict[str, Values] = {name: name for name in response.columns + parsed.predictors}
    groups = list(sources) if response.code else parsed.predictors
    labels = [factor.columns[0] for factor in parsed.factors if factor.is_label]
    sources |= {name: source for name, source in extras.items() if source is not None}
    table = gather(sources, frame, groups=groups, labels=[*labels, SUBJECT])
    if (weights := table.columns.get(WEIGHTS)) is not None:
        if (weights < 0).any() or not weights.any():
            raise DataError("The weights are inverse variances, so they must be positive.")
        table = table.take(weights > 0)
    for name in filter(table.is_group, parsed.predictors):
        _check_levels(name, table.columns[name])
    return table


def _check_distinct(names: list[str]) -> None:
    for name in (name for name, count in Counter(names).items() if count > 1):
        raise DataError(f"Two parts of the model would be called {name!r}. Rename that column.")


def _check_levels(name: str, values: pd.Categorical) -> None:
    count = len(values.categories)
    if count == 1:
        raise constant(name)
    if count > MAX_LEVELS or count == len(values):
        raise DataError(
            f"{name!r} would be {count} groups ({listed(values.categories, 3)}), which is too "
            "many. If these are measurements, keep only the numbers; if people, see lk.repeated."
        )

"""Lesson 16: a first look at any table, with controls made from its own columns."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from lecturekit.datasets import label, load
from lecturekit.errors import DataError, unknown
from lecturekit.explore import (
    Buttons,
    Explorer,
    Limits,
    Mark,
    Panel,
    Scene,
    points,
    segments,
    straight,
)
from lecturekit.explore.scene import labelled
from lecturekit.explore.tools import show
from lecturekit.plots.style import GROUP_COLORS, SHAPES
from lecturekit.stats.formula import MAX_LEVELS
from lecturekit.stats.inputs import Floats, as_frame, gather
from lecturekit.stats.least_squares import constant, solve
from lecturekit.stats.report import number, rows_used
from quick import normal_scores

PENGUINS = load("penguins")
MOST_ROWS = 2000
LOOKS = list(zip(GROUP_COLORS, SHAPES, strict=False))
NOTHING = "(nothing)"


@dataclass(frozen=True)
class _Column:
    label: str
    values: Floats  # for groups, their numbers; NaN where missing
    groups: list[str]  # empty for a measurement


def _column(frame: pd.DataFrame, name: str, order: Any) -> _Column:
    """The column as lk.regress would read it, in shuffled order."""
    table = gather({name: name}, frame, groups=[name])
    found, values, groups = table.columns[name], np.full(len(frame), np.nan), []
    if isinstance(found, pd.Categorical):
        found, groups = found.codes, [str(group) for group in found.categories]
        if len(groups) > MAX_LEVELS or len(groups) == len(found):
            raise DataError(f"{name!r} has too many different texts to be a set of groups.")
    if found.min() == found.max():
        raise constant(name)
    values[table.index] = found
    return _Column(label(name, frame), values[order], groups)


def _limits(values: Floats) -> Limits:
    margin = 0.06 * np.ptp(values) or 1
    return float(values.min() - margin), float(values.max() + margin)


def _terms(column: _Column, rows: Any) -> Floats:
    values = column.values[rows, None]
    if values.min() == values.max():
        raise constant(column.label)
    return (values == np.unique(values)[1:]).astype(float) if column.groups else values


def _short(words: str, most: int = 26) -> str:
    return words if len(words) <= most else f"{words[: most - 1]}…"


def _few_ticks(limits: Limits) -> list[float]:
    """Three panels in a row leave room for about four numbers each."""
    places = list(labelled(None, limits))
    return places[::2] if len(places) > 4 else places


def _names_on_axis(groups: list[str]) -> dict[float, str]:
    if len(groups) > 6:
        return {}
    return {float(i): _short(group, 27 // len(groups)) for i, group in enumerate(groups)}


def _scene(y: _Column, x: _Column, by: _Column | None) -> Scene:
    if y is x or x is by:
        raise DataError("One column cannot play two parts.")
    used = [x] if by is None else [x, by]
    complete = np.flatnonzero(~np.logical_or.reduce([np.isnan(c.values) for c in [y, *used]]))
    rows = complete[:MOST_ROWS]  # a random sample, as the columns are shuffled
    too_few = DataError("Too few rows have a value in each of these columns.")
    if len(rows) < 3:
        raise too_few
    ys, xs, terms = (
        _terms(y, rows)[:, 0],
        x.values[rows],
        np.hstack([_terms(c, rows) for c in used]),
    )
    n, k = terms.shape
    if n < k + 2:
        raise too_few
    try:
        solution = solve(terms, ys)
    except DataError:
        raise DataError("These predictors cannot be told apart.") from None
    if solution.exact:
        raise DataError("The response can be computed exactly, so there are no residuals.")
    fitted, residuals = solution.predict(terms), solution.residuals(terms, ys)
    free = np.maximum(1 - solution.variance(terms), 1e-10)
    scores = residuals / np.sqrt(residuals @ residuals / (n - k - 1) * free)
    expected = normal_scores(n)[scores.argsort().argsort()]
    across = xs + np.linspace(-0.25, 0.25, n) if x.groups else xs
    over, reach = _limits(fitted), max(4, 1.1 * np.abs(scores).max())
    data: list[Mark] = []
    lines: list[Mark] = []
    scatter = [straight(np.array([-2, 0, 2]), 0, over, "muted", width=1, dash=True)]
    normal = [straight(0, 1, (-3.7, 3.7), "muted", width=1)]
    codes = np.zeros(n) if by is None else by.values[rows]
    for code in np.unique(codes).astype(int):
        own, (color, shape) = np.flatnonzero(codes == code), LOOKS[code]
        look: Any = {"shape": shape, "size": 4 if n <= 40 else 2.4, "alpha": 0.6}
        name = "" if by is None else _short(by.groups[code])
        data.append(points(across[own], ys[own], color, label=name, **look))
        scatter.append(points(fitted[own], scores[own], color, **look))
        normal.append(points(expected[own], scores[own], color, **look))
        if x.groups:
            i = own[np.unique(xs[own], return_index=True)[1]]
            ends = xs[i] - 0.35, fitted[i], xs[i] + 0.35, fitted[i]
        else:
            i, j = own[xs[own].argmin()], own[xs[own].argmax()]
            ends = xs[i], fitted[i], xs[j], fitted[j]
        lines.append(segments(*ends, "fit" if by is None else color, width=2.5))
    found = "The bars are the fitted means."
    if not x.groups:
        slope = solution.coef[1] if abs(solution.beta[0]) > 1e-12 else 0
        found = f"The slope is {number(slope, 3).replace('-', '−')}."
    count = rows_used(len(complete), len(y.values) - len(complete))
    if n < len(complete):
        count = f"from a random {n:,} of the {len(complete):,} complete rows"
    first = Panel(
        [*data, *lines],
        (-0.5, len(x.groups) - 0.5) if x.groups else _limits(xs),
        _limits(np.r_[ys, fitted]),
        _short(x.label),
        _short(y.label),
        title="Data and fit",
        xticks=_names_on_axis(x.groups) if x.groups else _few_ticks(_limits(xs)),
    )
    upright = (-reach, reach)
    return Scene(
        [
            first,
            Panel(
                scatter,
                over,
                upright,
                "Fitted value",
                "Standardized residual",
                title="Residuals",
                xticks=_few_ticks(over),
            ),
            Panel(normal, (-3.7, 3.7), upright, "Expected if normal", title="Normal plot"),
        ],
        f"{found} R² = {show(solution.explained)}, {count}.",
    )


def your_data(
    data: Any = PENGUINS, response: str | None = None, predictor: str | None = None
) -> Explorer:
    """Pick columns of a table and see their fit and its residuals, starting with those named.

    Columns that no model could use, such as constant ones, dates and names, are not offered.
    """
    frame = as_frame(data).rename(columns=str).reset_index(drop=True)
    if frame.empty:
        raise DataError("The table is empty.")
    order, columns = np.random.default_rng(0).permutation(len(frame)), {}
    for name in (response, predictor):
        if name is not None and name not in list(frame.columns):
            raise unknown("column", name, frame.columns)
    for name in frame.columns:
        try:
            columns[name] = _column(frame, name, order)
        except DataError:
            if name in (response, predictor):
                raise
    numeric = [name for name in columns if not columns[name].groups]
    groups = [name for name in columns if columns[name].groups]
    if response in groups:
        raise DataError(f"{response!r} holds groups, and the response must hold numbers.")

    def look(response: str, predictor: str, fixed: str) -> Scene:
        """The chosen columns with their least-squares fit, its residual plot and its normal plot."""
        return _scene(columns[response], columns[predictor], columns.get(fixed))

    problem = DataError(
        "The table needs a column of numbers that vary, and one more to go with it."
    )
    for y, x in product(
        [response] if response else numeric[::-1],
        [predictor] if predictor else numeric[::-1] + groups,
    ):
        try:
            if x != y:
                look(y, x, NOTHING)
                break
        except DataError as error:
            problem = error
    else:
        raise problem
    few = [name for name in groups if len(columns[name].groups) <= len(LOOKS)]
    return Explorer(
        look,
        {
            "response": Buttons("Response", numeric, y),
            "predictor": Buttons("Predictor", numeric + groups, x),
            "fixed": Buttons("Hold fixed", [NOTHING, *few]),
        },
    )

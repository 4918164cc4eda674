"""One term of a linear fit in words: size, units and uncertainty, and no claim of a cause."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np
import pandas as pd

from lecturekit.errors import DataError, listed, unknown, warn
from lecturekit.stats.formula import Design, parse
from lecturekit.stats.inputs import quote
from lecturekit.stats.regression import Fit
from lecturekit.stats.report import number, p_clause, rows_used

PERCENT = ("%", "percent", "per cent")
PREDICT = "Report the model's values at chosen settings instead, from fit.predict(...)."


@dataclass(frozen=True, repr=False)
class Sentence:
    """Plain text, which a notebook shows without reading any of it as markup."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        # The classes keep MathJax from reading "$" in a name or a unit as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(self.text)}</p></div>'


@dataclass(frozen=True)
class _Term:
    name: str
    slopes: list[int]  # its columns of the design's x
    columns: set[str]  # the table's columns behind it
    interaction: bool


def _terms(design: Design) -> list[_Term]:
    uses, factors = parse(design.formula).uses, [t.factors for t in design.spec.term_indices][1:]
    return [
        _Term(name, slopes, {column for f in own for column in uses[f.expr]}, len(own) > 1)
        for (name, slopes), own in zip(design.terms.items(), factors, strict=True)
    ]


def _find(design: Design, name: str) -> _Term:
    """The term with this name, provided that it can change while the others stand still."""
    terms, parsed = _terms(design), parse(design.formula)
    if not terms:
        raise DataError(f"{design.formula!r} has no predictor to report.")
    name = next((c for c in parsed.predictors if name in (quote(c), f"`{c}`")), name)
    found = [t for t in terms if t.name == name] or [t for t in terms if name in t.columns]
    if not found:
        raise unknown("predictor", name, [t.name for t in terms])
    term = found[0]
    sharing = [t for t in terms if t.columns & term.columns]
    if crossed := [t.name for t in sharing if t.interaction]:
        raise DataError(
            f"{name!r} is part of the interaction {listed(crossed)}, so no single number "
            f"describes it. {PREDICT}"
        )
    also = [t.name for t in sharing if t is not term]
    if also := also + [design.response] * bool(term.columns & set(parsed.response)):
        raise DataError(
            f"{name!r} cannot change without {listed(also)} changing too, so its coefficient "
            f"cannot be read alone. {PREDICT}"
        )
    if name != term.name and not term.name.startswith("C("):
        raise DataError(f"{name!r} is in the model only as {term.name!r}. Ask for that term.")
    return term


def _contrasts(design: Design, term: _Term) -> tuple[object, list[object]] | None:
    """The reference group and the group that each slope compares with it, if there are groups."""
    x, column = design.x[:, term.slopes], next(iter(term.columns), "")
    values = design.table.columns.get(column)
    if len(term.columns) == 1 and isinstance(values, pd.Categorical):
        # Reading the coding from x, not from the names, also covers a chosen reference group.
        coding = x[np.unique(values.codes, return_index=True)[1]]
        ones = coding == 1
        if (ones | (coding == 0)).all() and (ones.sum(0) == 1).all() and ones.sum(1).max() == 1:
            others = values.categories[~ones.any(axis=1)]
            if len(others) == 1:
                return others[0], list(values.categories[ones.argmax(axis=0)])
    elif len(term.slopes) == 1 and not term.name.startswith("C("):
        return (0, [1]) if np.isin(x, (0, 1)).all() else None
    raise DataError(
        f"{term.name!r} is neither one slope nor a comparison with a reference group. {PREDICT}"
    )


def _label(name: str, units: Mapping[str, str]) -> str:
    """The name without the unit at its end, which the sentence gives with the numbers."""
    unit = re.escape(units.get(name, ""))
    return re.sub(rf"(?<=\S)\s*(\({unit}\)|\[{unit}\])$", "", name).replace("`", "")


def _unit(name: str, units: Mapping[str, str]) -> str:
    """The unit of a difference in this column. A transformed column does not inherit one."""
    if units and name not in units:
        warn(f'units has no entry for {name!r}. Add one, with "" if it has no unit.')
    unit = units.get(name, "")
    return "percentage points" if unit.lower() in PERCENT else unit


def _sizes(values: Sequence[float], reach: float) -> list[str]:
    """Sizes to the second digit of the interval's reach. None is rounded to 0."""
    decimals = max(1 - int(np.floor(np.log10(reach))), 0)
    if decimals > 8 or reach > 1e12:
        return [number(abs(value)) for value in values]
    return [
        f"{abs(value):.{decimals}f}"
        if round(value, decimals) or abs(value) < 1e-9 * reach
        else number(abs(value), 1)
        for value in values
    ]


def _result(fit: Fit, slope: int, response: str, unit: str, comparison: str) -> str:
    row = slope + 1
    estimate, (lower, upper) = fit.coef.iloc[row], fit.ci.iloc[row]
    values = [estimate, lower, upper]
    sizes = _sizes(values, (upper - lower) / 2)
    middle, low, high = (
        " ".join(filter(None, [size, unit, "lower" if value < 0 and float(size) else "higher"]))
        for size, value in zip(sizes, values, strict=True)
    )
    limits = f"{sizes[1]} to {high}" if lower > 0 else f"{sizes[2]} to {low}"
    undecided = lower <= 0 <= upper
    evidence = (
        f"(95% confidence interval {f'{low} to {high}' if undecided else limits}; "
        f"{p_clause(fit.p.iloc[row])})"
    )
    if undecided:
        return (
            f"{response} was an estimated {middle} {comparison} {evidence}. "
            "This interval includes 0, so the data leave the direction open; "
            "they do not show that there is no difference."
        )
    return f"{response} was on average {middle} {comparison} {evidence}."


def sentence(fit: Fit, term: str, *, units: Mapping[str, str] | None = None) -> Sentence:
    """The result for one predictor of `lk.regress`, worded for a report.

    `term` is a column's name, or a transformed term such as "log(dose)". Groups are each compared
    with the reference group. `units` maps names to units, as in {"weight": "kg"}.

    >>> from lecturekit import load, regress
    >>> fit = regress("weight ~ height", load("bodyfat"))
    >>> sentence(fit, "height", units={"weight": "kg", "height": "cm"})  # doctest: +ELLIPSIS
    With no other variable held fixed, weight was on average 1.01 kg higher for each 1 cm more ...
    """
    if not isinstance(fit, Fit):
        raise DataError("lk.sentence takes a result of lk.regress.")
    if not isinstance(term, str):
        raise DataError("Name one predictor, in quotes, as in lk.sentence(fit, 'dose').")
    units = {} if units is None else units
    if not isinstance(units, Mapping) or not all(isinstance(u, str) for u in units.values()):
        raise DataError('Give the units by name and in quotes, as in units={"weight": "kg"}.')
    if fit.solution.exact:
        raise DataError("The fit is exact, so there is no interval or p-value to report.")
    design, own = fit.design, _find(fit.design, term)
    groups = _contrasts(design, own)
    if groups is None:
        step = _unit(own.name, units).replace("percentage points", "percentage point") or "unit"
        step = re.sub(r"^(year|month|week|day|hour|minute|second|pound|gram)s$", r"\1", step)
        step = f"step of {step}" if re.match(r"\W?\d", step) else f"1 {step}"  # as in "1,000 kg"
        comparisons = [f"for each {step} more of {_label(own.name, units)}"]
    else:
        name = _label(next(iter(own.columns)) if own.name.startswith("C(") else own.name, units)
        reference, *levels = (str(level) for level in [groups[0], *groups[1]])
        comparisons = [
            f"where {name} was {level} than where it was {reference}" for level in levels
        ]
    response, unit = _label(design.response, units), _unit(design.response, units)
    results = [
        _result(fit, slope, response, unit, comparison)
        for slope, comparison in zip(own.slopes, comparisons, strict=True)
    ]
    held = [_label(c, units) for c in parse(design.formula).predictors if c not in own.columns]
    *first, last = held or ["no other variable"]
    fixed = f"{', '.join(first)} and {last}" if first else last
    kind = "a linear" if design.weights is None else "a weighted linear"
    notes = [f"This is from {kind} regression with {rows_used(fit.n, fit.left_out)}."]
    if len(results) > 1:
        notes.append(f"Intervals and p-values are not adjusted for the {len(results)} comparisons.")
    return Sentence(f"With {fixed} held fixed, {' Also, '.join(results)} {' '.join(notes)}")

"""Three figures of the medical journals: agreement, calibration and forest plots."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator
from scipy import special

from lecturekit import datasets
from lecturekit.errors import DataError, unknown
from lecturekit.plots import style
from lecturekit.plots.data import dots, span
from lecturekit.plots.style import COLOR
from lecturekit.stats import agreement as differences
from lecturekit.stats.estimates import t_quantile
from lecturekit.stats.inputs import Floats, Values, gather
from lecturekit.stats.model import Model, as_model
from lecturekit.stats.report import number
from lecturekit.stats.terms import TermModel

MOST_ROWS = 60
LEAST_IN_GROUP = 20


def _signed(value: float) -> str:
    return number(value, 3).replace("-", "−")


def _agreement_panel() -> Axes:
    """Its margins are fixed, which is quick, so the numbers along its axes are kept short."""
    (ax,) = style.panels(1, 1, (6.4, 4.0), left=0.2, right=0.82, bottom=0.13, top=0.93)
    ax.ticklabel_format(scilimits=(-3, 5))
    ax.locator_params(nbins=6)
    return ax


@style.styled()
def agreement(x: Values, y: Values, data: Any = None, *, ax: Axes | None = None) -> Axes:
    """The Bland–Altman plot: x − y against their mean, with the bias and the limits of agreement.

    The shaded strips are the 95% intervals of those three lines.
    """
    result = differences.agreement(x, y, data)
    first, second = (datasets.describe(name, data) for name in result.table.columns)
    unit = f" ({first[1]})" if first[1] and first[1] == second[1] else ""
    ax, gaps = ax or _agreement_panel(), result.differences.to_numpy()
    dots(ax, result.means.to_numpy(), gaps)
    names = ["Bias", "Lower limit", "Upper limit"]
    intervals = [result.ci, *result.limits_ci.to_numpy()]
    for name, height, strip in zip(names, [result.bias, *result.limits], intervals, strict=True):
        color, dash = (COLOR["fit"], "-") if name == "Bias" else (COLOR["residual"], "--")
        ax.axhspan(*strip, color=color, alpha=0.1, lw=0, zorder=0)
        ax.axhline(height, color=color, ls=dash, lw=1.8)
        place = ax.get_yaxis_transform()
        ax.text(1.01, height, f"{name}\n{_signed(height)}", transform=place, va="center", c=color)
    ax.axhline(0, color=COLOR["muted"], lw=0.8, zorder=0)
    ax.set_xlabel(f"Mean of the two{unit}")
    ax.set_ylabel(f"{first[0]} −\n{second[0]}{unit}")
    low, high = map(_signed, result.limits)
    return style.describe(
        ax,
        f"{first[0]} minus {second[0]}, {span(gaps)}, against the mean of the two. "
        f"The bias is {_signed(result.bias)}, and the limits of agreement are {low} and {high}.",
    )


def _mean_with_limits(y: Floats, events: bool) -> tuple[float, float, float]:
    """A group's mean and its 95% interval: Wilson's for a share, and t for anything else."""
    n, mean = len(y), float(y.mean())
    if not events:
        reach = t_quantile(n - 1) * y.std(ddof=1) / n**0.5 if n > 1 else 0
        return mean, mean - reach, mean + reach
    pull = t_quantile(np.inf) ** 2 / n
    middle, reach = mean + pull / 2, np.sqrt(pull * mean * (1 - mean) + pull**2 / 4)
    return mean, (middle - reach) / (1 + pull), (middle + reach) / (1 + pull)


@style.styled()
def calibration(
    model: Model, data: Any = None, *, groups: int | None = None, ax: Axes | None = None
) -> Axes:
    """What happened against what was predicted, in new `data` or else in the model's own rows.

    The cases are sorted by prediction into `groups` of equal size, up to ten unless given.
    """
    events = not as_model(model).additive
    score, y, _ = (model._score(model._x), model._y, 0) if data is None else model._tried_on(data)
    predicted = special.expit(score) if events else score
    groups = int(np.clip(len(y) // LEAST_IN_GROUP, 3, 10)) if groups is None else groups
    if groups not in range(2, min(len(y) // 2, 100) + 1):
        raise DataError(f"{len(y)} rows cannot be put into {groups!r} groups of two or more.")
    # Equal predictions stay in one group.
    cuts = np.quantile(predicted, np.linspace(0, 1, groups + 1)[1:-1])
    group = np.searchsorted(cuts, predicted)
    members = [group == each for each in np.unique(group)]
    at = np.array([predicted[rows].mean() for rows in members])
    seen, low, high = np.array([_mean_with_limits(y[rows], events) for rows in members]).T

    ax, keys = style.one_panel(ax), {}
    if events:
        ax.set(xlim=(0, 1), ylim=(-0.02, 1.02), xlabel="Predicted risk")
        ax.set_ylabel(f"Observed share: {datasets.label(model.response, model.table.frame())}")
    else:
        keys["One case"] = dots(ax, predicted, y, "muted", size=3.5)
        name = datasets.label(model.response, model.table.frame())
        ax.set(xlabel=f"Predicted: {name}", ylabel=f"Observed: {name}")
    ax.vlines(at, low, high, color=COLOR["data"], lw=1.5)
    (keys["A group, with its 95% interval"],) = ax.plot(at, seen, "o", color=COLOR["data"], ms=7)
    keys["Perfect"] = ax.axline((at[0], at[0]), slope=1, color=COLOR["truth"], lw=1.5, ls="--")
    style.legend(ax, list(keys.values()), list(keys))
    return style.describe(
        ax,
        f"Calibration of {model.formula} in {len(at)} groups. The lowest is predicted at "
        f"{number(at[0], 2)} and observed at {number(seen[0], 2)}; the highest is predicted at "
        f"{number(at[-1], 2)} and observed at {number(seen[-1], 2)}.",
    )


def _with_interval(estimate: float, low: float, high: float, width: float) -> str:
    """All three to the second digit of `width`."""
    decimals = int(np.clip(1 - np.floor(np.log10(width or 1)), 0, 12))
    return "{:.{d}f} ({:.{d}f} to {:.{d}f})".format(estimate, low, high, d=decimals).replace(
        "-", "−"
    )


def _slopes(model: Any) -> pd.DataFrame:
    """A model's slopes, or its odds ratios, with their intervals. A spline has no one slope."""
    if not isinstance(as_model(model), TermModel):
        raise DataError(f"A {model.kind} has no slopes to put in a forest plot.")
    table = model._shown(pd.concat([model.coef, model.ci, model.p], axis=1))[0].iloc[1:, :3]
    return (table if model.additive else np.exp(table)).dropna()


def _one_term(models: Mapping[str, Any], term: str | None) -> pd.DataFrame:
    rows: dict[str, pd.Series] = {}
    for name, model in models.items():
        slopes = _slopes(model)
        if term is None:
            raise DataError('Name the term to compare, as in lk.plot.forest(models, "smoker").')
        found = [row for row in slopes.index if term in (row, row.partition("[")[0])]
        if not found:
            raise unknown(f"slope in {name!r} called", term, slopes.index)
        rows |= {f"{name}: {row}" if found[1:] else name: slopes.loc[row] for row in found}
    return pd.DataFrame(rows).T


def _estimates(source: Any, term: str | None, ratio: bool) -> tuple[pd.DataFrame, bool, str]:
    """The rows to draw, whether they are ratios, and what they measure."""
    if isinstance(source, pd.DataFrame):
        table = gather({name: name for name in ("estimate", "lower", "upper")}, source).frame()
        return table, ratio, "Ratio" if ratio else "Estimate"
    models = source if isinstance(source, Mapping) and source else {"": as_model(source)}
    table = _one_term(models, term) if models is source or term else _slopes(source)
    if len({as_model(model).additive for model in models.values()}) > 1:
        raise DataError("Odds ratios and differences cannot share an axis. Draw two plots.")
    first = next(iter(models.values()))
    if not first.additive:
        return table, True, "Odds ratio"
    same = all(model.response == first.response for model in models.values())
    outcome = f" in {datasets.label(first.response, first.table.frame())}" * same
    return table, False, f"Difference{outcome}"


@style.styled()
def forest(
    models: Any, term: str | None = None, *, ratio: bool = False, ax: Axes | None = None
) -> Axes:
    """Estimates with their 95% intervals, one to a row. Ratios get a log scale.

    `models` is one fit, for all its slopes; or {"Crude": fit, "Adjusted": other}, for one `term`;
    or a table with the columns estimate, lower and upper, which are ratios if `ratio` is True.
    """
    table, ratio, measure = _estimates(models, term, ratio)
    if not 1 <= len(table) <= MOST_ROWS:
        raise DataError(f"A forest plot has 1 to {MOST_ROWS} rows, and here are {len(table)}.")
    estimate, low, high = table.to_numpy(dtype=float).T
    if not ((low <= estimate) & (estimate <= high)).all() or (ratio and (low <= 0).any()):
        raise DataError("Each estimate must lie between its limits, and a ratio above 0.")
    ax, rows = ax or style.panels(1, 1, (7.2, 1.1 + 0.42 * len(table)))[0], np.arange(len(table))
    ax.axvline(1 if ratio else 0, color=COLOR["muted"], lw=1, ls="--")
    ax.hlines(rows, low, high, color=COLOR["data"], lw=2)
    ax.plot(estimate, rows, "s", color=COLOR["data"], ms=8)
    if ratio:
        _ratio_axis(ax)
    narrowest = float((high - low).min())
    width = min(narrowest, 0.5) if ratio else narrowest  # ratios get two decimals or more
    texts = [_with_interval(*row, width) for row in zip(estimate, low, high, strict=True)]
    for row, text in enumerate(texts):
        ax.text(1.03, row, text, transform=ax.get_yaxis_transform(), va="center")
    ax.set_yticks(rows, [str(name) for name in table.index])
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.set(ylim=(len(rows) - 0.4, -0.6), xlabel=f"{measure}, with 95% interval")
    each = "; ".join(f"{name} {text}" for name, text in zip(table.index, texts, strict=True))
    return style.describe(ax, f"A forest plot. {measure}, with 95% interval: {each}.")


def _ratio_axis(ax: Axes) -> None:
    ax.set_xscale("log")
    low, high = ax.get_xlim()
    if high / low > 5:
        ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 200 else (1,)))
    else:
        ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.xaxis.set_major_formatter("{x:g}")

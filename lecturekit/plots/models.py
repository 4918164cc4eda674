"""A fitted model drawn over its data."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from lecturekit.datasets import label
from lecturekit.errors import DataError, unknown
from lecturekit.plots import style
from lecturekit.plots.data import dots, scatter
from lecturekit.plots.style import COLOR
from lecturekit.stats.formula import parse
from lecturekit.stats.inputs import Values, gather, named
from lecturekit.stats.regression import Fit
from lecturekit.stats.report import number

BANDS = {"confidence": ("fit", 0.3), "prediction": ("residual", 0.15)}


@style.styled()
def fit(
    model: Any, x: str | None = None, *, interval: str | Sequence[str] = (), ax: Axes | None = None
) -> Axes:
    """The data and the model's line along predictor `x`, with "confidence" or "prediction" bands.

    Each group of the first grouping predictor gets a line. Other predictors are held at their
    mean, or at their first group, and a linear fit's points are adjusted to those values too.
    """
    design, data = model.design, model.design.table.frame()
    columns = {name: design.table.columns[name] for name in parse(design.formula).predictors}
    groups = {name: v for name, v in columns.items() if isinstance(v, pd.Categorical)}
    numeric = [name for name in columns if name not in groups]
    if not numeric:
        raise DataError("The model has no numeric predictor to draw a line along.")
    if (x := x or numeric[0]) not in numeric:
        raise unknown("numeric predictor", x, numeric)
    by = next(iter(groups), None)
    held = {name: v.categories[0] if name in groups else v.mean() for name, v in columns.items()}
    held = {name: value for name, value in held.items() if name not in (x, by)}
    adjusted = bool(held) and isinstance(model, Fit)
    ax, keys, ends = style.one_panel(ax), {}, []
    looks = zip(cycle(style.GROUP_COLORS), cycle(style.SHAPES.values()))
    for level, (color, shape) in zip(groups[by].categories if by else [""], looks, strict=False):
        rows = groups[by] == level if by else slice(None)
        xs = columns[x][rows]
        ys, here = design.y[rows], held | ({by: level} if by else {})
        if adjusted:
            ys = model.predict({x: xs} | here).fit.to_numpy() + model.residuals.to_numpy()[rows]
        points = dots(ax, xs, ys, color, shape)
        grid = np.linspace(xs.min(), xs.max(), 200)
        new = {x: grid} | here
        for kind in [interval] if isinstance(interval, str) else interval:
            band, (shade, alpha) = model.predict(new, kind), BANDS[kind.lower()]
            keys[f"95% {kind} band"] = ax.fill_between(
                grid, band.lower, band.upper, color=COLOR[color if by else shade], alpha=alpha, lw=0
            )
        line = model.predict(new).fit
        ax.plot(grid, line, lw=2, color=COLOR[color if by else "fit"])
        keys |= {str(level): points} if by else {}
        ends.append(
            f"from {number(line.iloc[0], 3)} to {number(line.iloc[-1], 3)}{f' for {level}' if by else ''}"
        )
    if keys:
        style.legend(ax, list(keys.values()), list(keys))
    fixed = ", ".join(f"{k} = {v if k in groups else number(v, 3)}" for k, v in held.items())
    note = fill(f"{'Line and points adjusted to' if adjusted else 'Line drawn at'} {fixed}", 64)
    ax.set_xlabel(label(x, data) + (f"\n{note}" if held else ""))
    ax.set_ylabel(label(design.response, data))
    return style.describe(
        ax,
        f"{ax.get_ylabel()} against {label(x, data)}, with the fit of {design.formula}, "
        f"which runs {'; '.join(ends[:4])}.{''.join(f' A {key} surrounds it.' for key in keys if 'band' in key)}",
    )


@style.styled()
def curves(
    x: Values,
    y: Values,
    data: Any = None,
    *,
    fits: Mapping[str, Callable[..., Any] | Any],
    ax: Axes | None = None,
) -> Axes:
    """A scatterplot with named curves: functions of x, or models that have x as their predictor."""
    ax = scatter(x, y, data, ax=ax)
    (name, xs), _ = gather(named(x=x, y=y), data).columns.items()
    grid, handles = np.linspace(xs.min(), xs.max(), 300), []
    looks = zip(
        cycle(["fit", "ink", "residual", "highlight", "muted"]), cycle(["-", "--", "-.", ":"])
    )
    for curve, (color, dash) in zip(fits.values(), looks, strict=False):
        height = curve(grid) if callable(curve) else curve.predict({name: grid}).fit
        handles += ax.plot(grid, height, lw=2, color=COLOR[color], ls=dash)
    style.legend(ax, handles, list(fits))
    return style.describe(ax, f"Curves are drawn through it: {', '.join(fits)}.")

"""Pictures of the data themselves."""

from itertools import cycle
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.ticker import MaxNLocator

from lecturekit import datasets
from lecturekit.errors import DataError
from lecturekit.plots import style
from lecturekit.plots.style import COLOR, Panels
from lecturekit.stats.correlation import pearson
from lecturekit.stats.inputs import Floats, Values, as_frame, gather, named
from lecturekit.stats.least_squares import solve
from lecturekit.stats.report import number, rows_used

MANY = 20_000  # more points than this are drawn as shades of density
MAX_GROUPS = 24
MAX_PAIRS = 10


def axis_label(name: str, source: Values, data: Any) -> str:
    return datasets.label(name, data if isinstance(source, str) else source)


def group_label(column: str, level: Any) -> str:
    """A group's name in a key, where a bare number would say nothing."""
    return level if isinstance(level, str) else f"{column} {level}"


def dots(
    ax: Axes, x: Floats, y: Floats, color: str = "data", shape: str = "o", size: float = 5
) -> Any:
    """Draw points, however many. Even a lone point among a million stays visible."""
    look: Any = {"ls": "", "marker": shape, "mew": 0, "color": COLOR[color]}
    if len(x) <= MANY or not (np.ptp(x) and np.ptp(y)):
        small = len(x) > 1500
        size *= 0.55 if small else 1.4 if len(x) < 30 else 1
        return ax.plot(x, y, ms=size, alpha=0.35 if small else 0.65, **look)[0]
    column, row = (((v - v.min()) / np.ptp(v) * 149.999).astype(int) for v in (x, y))
    shade = np.log1p(np.bincount(row * 150 + column, minlength=150**2)).reshape(150, 150)
    image = np.empty((150, 150, 4))
    image[..., :3], image[..., 3] = (
        to_rgb(COLOR[color]),
        (shade > 0) * (0.3 + 0.7 * shade / shade.max()),
    )
    extent = (x.min(), x.max(), y.min(), y.max())
    ax.use_sticky_edges = False
    ax.imshow(image, origin="lower", extent=extent, aspect="auto", interpolation="nearest")
    ax.autoscale()
    return ax.plot([], [], ms=size, **look)[0]


def span(values: Floats) -> str:
    return f"from {number(values.min(), 3)} to {number(values.max(), 3)}"


@style.styled()
def scatter(
    x: Values,
    y: Values,
    data: Any = None,
    *,
    by: Values = None,
    line: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """A scatterplot. `by` names a column of groups; `line` adds each group's least-squares line."""
    sources = named(x=x, y=y, **({} if by is None else {"group": by}))
    table = gather(sources, data, labels=list(sources)[2:])
    (x_name, xs), (y_name, ys), *grouping = table.columns.items()
    groups: dict[str, Any] = {"": slice(None)}
    if grouping:
        name, values = grouping[0]
        if len(values.categories) > MAX_GROUPS:
            raise DataError(f"{name!r} has over {MAX_GROUPS} groups, too many to tell apart.")
        groups = {group_label(name, level): values == level for level in values.categories}
    ax, handles, found = style.one_panel(ax), [], []
    looks = zip(cycle(style.GROUP_COLORS), cycle(style.SHAPES.values()))
    for (name, rows), (color, shape) in zip(groups.items(), looks, strict=False):
        u, v = xs[rows], ys[rows]
        handles.append(dots(ax, u, v, color, shape))
        if len(u) > 2 and np.ptp(u) and np.ptp(v):
            found.append(
                f"r = {round(pearson(u, v), 2) + 0:.2f}" + (f" for {name}" if name else "")
            )
            if line:
                ends = np.array([[u.min()], [u.max()]])
                ax.plot(
                    ends,
                    solve(u[:, None], v).predict(ends),
                    lw=2,
                    c=COLOR[color if name else "fit"],
                )
    if 1 < len(groups) <= 12:
        style.legend(ax, handles, list(groups))
    ax.set(xlabel=axis_label(x_name, x, data), ylabel=axis_label(y_name, y, data))
    return style.describe(
        ax,
        f"Scatterplot of {ax.get_ylabel()}, {span(ys)}, against {ax.get_xlabel()}, {span(xs)}"
        f"{', with a fitted line' * line}; {'; '.join([rows_used(len(xs), table.left_out), *found[:4]])}.",
    )


def _bins(values: Floats) -> Any:
    """About √n bins. Rounded values get bins that each hold equally many of the possible ones.

    Otherwise, scores from 0 to 10 in 7 bins would show peaks wherever a bin takes in two.
    """
    count, distinct = int(np.clip(len(values) ** 0.5, 6, 50)), np.unique(values)
    if len(distinct) in (1, len(values)):
        return count
    step = np.diff(distinct).min()
    places = (distinct - distinct[0]) / step
    if places[-1] > 20 * count or np.abs(places - places.round()).max() > 0.01:
        return count
    possible = round(places[-1]) + 1
    each = max(round(possible / count), 1)
    return distinct[0] + step * (np.arange(0, possible + each, each) - 0.5)


@style.styled()
def histogram(
    x: Values,
    data: Any = None,
    *,
    mark: float | None = None,
    label: str = "",
    ax: Axes | None = None,
) -> Axes:
    """A histogram, with a vertical line at `mark` if one is given. `label` names the axis."""
    ((name, values),) = gather(named(value=x), data).columns.items()
    ax = style.one_panel(ax)
    ax.hist(values, _bins(values), color=COLOR["data"], alpha=0.75, ec="white")
    ax.locator_params(axis="y", integer=True)
    if mark is not None:
        ax.axvline(mark, color=COLOR["fit"], lw=2)
    ax.set(xlabel=label or axis_label(name, x, data), ylabel="Count")
    marked = "" if mark is None else f", with a line at {number(mark, 3)}"
    return style.describe(
        ax,
        f"Histogram of {ax.get_xlabel()}, {span(values)}, median {number(np.median(values), 3)}{marked}.",
    )


@style.styled()
def pairs(data: Any, *, ax: Any = None) -> Panels:
    """A scatterplot for every pair of numeric columns, with r in the mirrored place."""
    frame = as_frame(data).select_dtypes(["number", "bool"], exclude="timedelta")
    frame = frame.dropna(axis="columns", how="all").rename(columns=str)
    if not 2 <= (k := frame.shape[1]) <= MAX_PAIRS:
        raise DataError(f"Choose 2 to {MAX_PAIRS} columns of numbers, as in data[['a', 'b', 'c']].")
    axes = (
        style.panels(k, k, (1.2 + 1.5 * k, 0.6 + 0.95 * k)) if ax is None else Panels(np.ravel(ax))
    )
    found = []
    for i, y in enumerate(frame):
        for j, x in enumerate(frame):
            panel = axes[i * k + j]
            if j < i:
                u, v = gather({x: x, y: y}, frame).columns.values()
                dots(panel, u, v, size=3)
                for axis, shown in ((panel.xaxis, i == k - 1), (panel.yaxis, j == 0)):
                    axis.set_major_locator(MaxNLocator(3 if shown else 1))
                    axis.set_visible(shown)
                r = f"r = {pearson(u, v):.2f}" if np.ptp(u) and np.ptp(v) else "no r"
                axes[j * k + i].text(0.5, 0.5, r, ha="center", va="center", size=13)
                found.append(f"{x} and {y}, {r}")
            else:
                panel.set_axis_off()
        words, unit = datasets.describe(y, frame)
        name = fill(words, 16, break_long_words=False) + f"\n({unit})" * bool(unit)
        axes[i * k + i].text(0.5, 0.5, name, ha="center", va="center", weight="bold")
    style.describe(axes[0], f"Scatterplots of each pair: {'; '.join(found)}.")
    return axes

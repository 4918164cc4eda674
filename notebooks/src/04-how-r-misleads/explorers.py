"""Lesson 04: six ways in which a correctly computed r gives the wrong idea."""

import numpy as np
from numpy.random import Generator

from diagrams import trend
from lecturekit.datasets import load
from lecturekit.explore import (
    XY,
    Buttons,
    Drag,
    Handle,
    Mark,
    Panel,
    Scene,
    Slider,
    area,
    boxes,
    explorer,
    line,
    points,
    segments,
    steps,
    straight,
    text,
)
from lecturekit.explore.tools import cloud, fitted_line, row_correlations, show
from lecturekit.stats.correlation import pearson, ranks
from lecturekit.stats.report import p_clause
from quick import p_of_r

PETROL, ANSCOMBE = load("petrol_divorce"), load("anscombe")
PEOPLE, MOST_VARIABLES = 30, 20
YEARS, PAIRS = 38, 1000


@explorer(seed=1, variables=Slider("Variables", [2, 3, 5, 10, 15, MOST_VARIABLES], 10))
def noise_pairs(variables: int, rng: Generator) -> Scene:
    """A grid with a square for each pair of pure noise variables, filled if the pair is significant, beside the scatterplot of the best pair."""
    table = rng.standard_normal((MOST_VARIABLES, PEOPLE))[:variables]
    row, column = np.tril_indices(variables, -1)
    r = row_correlations(table[row], table[column])
    p, best = p_of_r(r, PEOPLE), np.abs(r).argmax()
    hit, u, v = p < 0.05, column + 1, row + 1
    grid = [
        boxes(u[own] - 0.42, v[own] - 0.42, u[own] + 0.42, v[own] + 0.42, color, alpha=a, label=key)
        for own, color, a, key in [
            (~hit, "muted", 0.1, "Not significant"),
            (hit, "highlight", 0.95, "p < 0.05"),
        ]
    ]
    x, y = table[column[best]], table[row[best]]
    ticks = range(1, variables + 1, 1 if variables <= 10 else 2)
    tests = f"{len(r)} test{'s' * (len(r) > 1)}"
    return Scene(
        [
            Panel(
                grid,
                (0.4, variables - 0.4),
                (1.4, variables + 0.6),
                "Variable",
                "Variable",
                title=f"{tests} on pure noise",
                xticks=ticks,
                yticks=ticks,
            ),
            Panel(
                [points(x, y), trend(x, y)],
                (-4, 4),
                (-4, 4),
                f"Variable {u[best]}",
                f"Variable {v[best]}",
                title=f"The best pair: r = {show(r[best])}",
            ),
        ],
        f"Significant: {hit.sum()} of {tests}. The best pair has {p_clause(p[best])}, "
        "by chance alone.",
    )


@explorer()
def petrol_and_divorce() -> Scene:
    """The US petrol price and divorce rate from 1950 to 1987. Both are low at first and high at the end."""
    year, price, rate = (PETROL[name].to_numpy() for name in PETROL)
    return Scene(
        [
            Panel(
                [line(year, price, "data"), points(year, price, size=3)],
                (1948, 1989),
                (0, 1.4),
                "Year",
                "Price (not adjusted for inflation)",
                title="Petrol",
            ),
            Panel(
                [
                    line(year, rate, "highlight"),
                    points(year, rate, "highlight", size=3.5, shape="triangle"),
                ],
                (1948, 1989),
                (0, 25),
                "Year",
                "Per 1,000 married women",
                title="Divorces",
            ),
        ],
        f"Both start low and end high, and that is enough for r = {show(pearson(price, rate))}.",
    )


@explorer(
    drift=Slider("Rise", steps(0, 0.6, 0.1), 0.5),
    use=Buttons("Correlate", ["Values", "Changes"]),
)
def two_trends(drift: float, use: str, rng: Generator) -> Scene:
    """Two unrelated series that wander over 38 years, beside a scatterplot of one against the other."""
    series = (drift + rng.standard_normal((2, PAIRS, YEARS))).cumsum(axis=-1)
    series -= series.mean(axis=-1, keepdims=True)
    values = use == "Values"
    x, y = series if values else np.diff(series)
    r, year = row_correlations(x, y), np.arange(1, YEARS + 1)
    # The limits are fixed, except in the rare sample that wanders beyond them.
    far = max(20, 1.05 * np.abs(series[:, 0]).max())
    over = (-far, far) if values else (-4.5, 5)
    course = [
        line(year, series[0, 0], "data", label="Series A"),
        line(year, series[1, 0], "highlight", dash=True, label="Series B"),
    ]
    names = [name if values else f"Change in {name}" for name in "AB"]
    return Scene(
        [
            Panel(course, (0, YEARS + 1), (-far, far), "Year", "Value", title="Unrelated series"),
            Panel(
                [points(x[0], y[0], size=4), trend(x[0], y[0])],
                over,
                over,
                names[0],
                names[1],
                title=f"{use}: r = {show(r[0])}",
            ),
        ],
        f"Of {PAIRS:,} such unrelated pairs, {np.mean(p_of_r(r, x.shape[1]) < 0.05):.0%} "
        "have a significant r. A sound test would give about 5%.",
    )


@explorer(point=Drag(8, 8))
def far_point(point: XY) -> Scene:
    """A round cloud of 20 points with no correlation, and one more point that can be moved far away from it."""
    u, v = cloud(np.random.default_rng(4), 20, 0)
    x, y, over = np.r_[u, point.x], np.r_[v, point.y], (-10, 10)
    marks = [
        straight(0, 0, over, "muted", width=1.5, dash=True, label="Trend of the 20 blue points"),
        straight(*fitted_line(x, y), over, label="Trend of all 21"),
        points(u, v, size=3.5),
        points(*point, "highlight", drag="point"),
    ]
    return Scene(
        [Panel(marks, over, over, "x", "y", title=f"r = {show(pearson(x, y))}")],
        f"The 20 blue points have r = 0. With the gold one, r = {show(pearson(x, y))}, "
        f"while Spearman's rₛ = {show(pearson(ranks(x), ranks(y)))}.",
    )


@explorer(
    distance=Slider("Group distance", steps(0, 7, 0.5), 5),
    slope=Slider("Slope within", steps(-1, 1, 0.25), -0.75),
)
def heterogeneity(distance: float, slope: float) -> Scene:
    """The same points twice: as one cloud with one trend line, and as two groups that each have their own."""
    rng, groups = np.random.default_rng(12), []
    for shift in (-distance / 2, distance / 2):
        u, noise = cloud(rng, 40, 0)
        groups.append((u + shift, slope * u + 0.6 * noise + shift))
    (x1, y1), (x2, y2) = groups
    x, y, over = np.r_[x1, x2], np.r_[y1, y2], (-7.5, 7.5)
    pooled, within = show(pearson(x, y)), show(pearson(x1, y1))
    together = [points(x, y, "muted", size=3.5), trend(x, y, label="Trend of all points")]
    apart = [
        points(x1, y1, size=3.5, alpha=0.65, label="Group 1"),
        points(x2, y2, "highlight", size=4, alpha=0.75, shape="triangle", label="Group 2"),
        trend(x1, y1, "data"),
        trend(x2, y2, "highlight"),
    ]
    middle, reach = distance / 2, x2.max() - distance / 2
    handles: list[Handle] = [
        lambda distance: (distance / 2, distance / 2),
        lambda slope: (middle + reach, middle + slope * reach),
    ]
    return Scene(
        [
            Panel(together, over, over, "x", "y", title=f"Pooled: r = {pooled}"),
            Panel(
                apart,
                over,
                over,
                "x",
                "y",
                title=f"Within each group: r = {within}",
                handles=handles,
            ),
        ],
        f"The same 80 points give r = {pooled} when pooled, and r = {within} within each group.",
    )


def _arrow(x0: float, y0: float, x1: float, y1: float, strength: float) -> list[Mark]:
    if not strength:
        return []
    tip = complex(x1, y1)
    along = (tip - complex(x0, y0)) / abs(tip - complex(x0, y0))
    size = 0.45 + 0.2 * strength
    head, neck = tip - size * along * np.array([0, 1 + 0.45j, 1 - 0.45j]), tip - 0.8 * size * along
    return [
        segments(x0, y0, neck.real, neck.imag, "truth", width=1 + 2.5 * strength),
        area(head.real, head.imag, "truth", alpha=1),
    ]


@explorer(
    strength=Slider("Effect of district size", steps(0, 3, 0.25), 2),
    compare=Buttons("Compare", ["All districts", "Equal sizes"]),
)
def confounder(strength: float, compare: str) -> Scene:
    """A diagram in which district size drives both storks and births, beside a scatterplot of 60 invented districts."""
    rng, over = np.random.default_rng(2), (-6.5, 6.5)
    sizes = {
        "Small": (-1, "data", "circle"),
        "Medium": (0, "muted", "square"),
        "Large": (1, "highlight", "triangle"),
    }
    groups = [np.array(cloud(rng, 20, 0)) + strength * size for size, _, _ in sizes.values()]
    x, y = np.hstack(groups)
    if compare == "All districts":
        marks, r = [points(x, y, size=3.5), trend(x, y)], pearson(x, y)
    else:
        marks, r = [], pearson(*groups[0])
        for (u, v), (name, (_, color, shape)) in zip(groups, sizes.items(), strict=True):
            marks += [
                points(u, v, color, size=3.5, shape=shape, label=f"{name} districts"),
                trend(u, v, color),
            ]
    causes = [
        *_arrow(4.5, 7.6, 2.1, 2.9, strength),
        *_arrow(5.5, 7.6, 7.9, 2.9, strength),
        text(5, 8.5, "District size"),
        text(1.7, 2.1, "Storks"),
        text(8.3, 2.1, "Births"),
        text(5, 2.1, "(no effect)", "muted"),
    ]
    return Scene(
        [
            Panel(causes, (0, 10), (0, 10), title="What causes what", axes=False),
            Panel(
                marks,
                over,
                over,
                "Storks",
                "Births",
                title=f"{compare}: r = {show(r)}",
                xticks={-5: "few", 5: "many"},
                yticks={-5: "few", 5: "many"},
            ),
        ],
        f"Storks have no effect on births. Over all districts r = {show(pearson(x, y))}; "
        "among districts of one size, r = 0.",
    )


@explorer(
    width=Slider("Window width", [3, 5, 10, 15, 20], 20),
    first=Slider("Window starts at", steps(1, 18), 1),
)
def parabola_window(width: int, first: int) -> Scene:
    """Twenty points exactly on a U-shaped curve, with a trend line through those that lie in a window."""
    x, grid = np.arange(1.0, 21), np.linspace(0.5, 20.5, 61)
    y, last = (x - 10.5) ** 2, min(20, first + width - 1)
    seen = (first <= x) & (x <= last)
    r = show(pearson(x[seen], y[seen]))
    overhang = ", where the data end" if seen.sum() < width else ""
    marks = [
        boxes(first - 0.5, -20, min(first + width - 0.5, 21), 105, "muted", alpha=0.1, edge=False),
        line(grid, (grid - 10.5) ** 2, "truth", width=1.5, label="y = (x − 10.5)²"),
        points(x[~seen], y[~seen], "muted", size=3, alpha=0.5),
        points(x[seen], y[seen]),
        trend(x[seen], y[seen], label="Trend in the window"),
    ]
    edges: list[Handle] = [lambda first: (first - 0.5, 20), lambda width: (first + width - 0.5, 20)]
    return Scene(
        [
            Panel(
                marks,
                (0, 21),
                (-20, 105),
                "x",
                "y",
                title=f"r = {r}",
                xticks=[1, 5, 10, 15, 20],
                handles=edges,
            )
        ],
        f"The window holds {seen.sum()} points, from x = {first} to {last}{overhang}: r = {r}. "
        "The curve is the same, and exact, in every window.",
    )


@explorer()
def anscombe_sets() -> Scene:
    """Anscombe's four scatterplots with one trend line: a loose cloud, an arch, a line with an outlier, and a column with one far point."""
    panels = []
    for name, rows in ANSCOMBE.groupby("set"):
        x, y = rows["x"].to_numpy(float), rows["y"].to_numpy()
        marks = [straight(*fitted_line(x, y), (3, 20)), points(x, y, size=4.5)]
        title = f"Set {name}: r = {show(pearson(x, y))}"
        panels.append(Panel(marks, (2, 21), (2, 14), title=title, yticks=[4, 8, 12]))
    return Scene(panels, "The same r and the same trend line, but they describe only set 1 well.")

"""Lesson 10: what F does with and without an effect, and whether groups share a slope."""

import numpy as np
from numpy.random import Generator
from scipy import special

import six_men
from lecturekit.datasets import load
from lecturekit.explore import (
    Buttons,
    Panel,
    Scene,
    Slider,
    boxes,
    explorer,
    histogram,
    line,
    points,
    segments,
    straight,
    text,
)
from lecturekit.explore.tools import show
from lecturekit.plots.style import GROUP_COLORS, SHAPES
from lecturekit.stats.estimates import t_quantile
from lecturekit.stats.least_squares import solve
from lecturekit.stats.regression import f_test
from lecturekit.stats.report import p_clause

STUDIES = 10_000
PENGUINS = load("penguins").dropna()
FLIPPER, MASS = (PENGUINS[name].to_numpy(float) for name in ("flipper_length", "body_mass"))


@explorer(
    true_r2=Slider("True R²", [0, 0.05, 0.1, 0.2, 0.3, 0.5], 0),
    n=Slider("Sample size n", [16, 30, 60, 120], 16),
    k=Slider("Predictors k", [1, 2, 3, 5, 10], 2),
)
def sampling_f(true_r2: float, n: int, k: int, rng: Generator) -> Scene:
    """A histogram of F from many simulated studies, with the curve that F follows under the null hypothesis and the region where p is below 0.05."""
    df, end, top = n - k - 1, 15, 1.3
    # With normal predictors, three draws stand for a whole study's sums of squares.
    signal = true_r2 / (1 - true_r2) * rng.chisquare(n - 1, STUDIES)
    f = rng.noncentral_chisquare(k, signal) / k / (rng.chisquare(df, STUDIES) / df)
    limit, edges = special.fdtri(k, df, 0.95), np.linspace(0, end, 46)
    null = np.diff(special.fdtr(k, df, edges)) / np.diff(edges)
    marks = [
        boxes(limit, 0, end, top, "highlight", alpha=0.15, edge=False, label="p < 0.05"),
        histogram(f, (0, end), bins=45, label=f"{STUDIES:,} studies"),
        line((edges[1:] + edges[:-1]) / 2, null, "ink", width=1.5, label="Null hypothesis"),
    ]
    if (beyond := np.mean(f > end)) >= 0.01:
        marks.append(text(end - 0.2, 0.9 * top, f"{beyond:.0%} lie beyond {end}", align="right"))
    passed = np.mean(f > limit)
    share = f"{passed:.0%}" if passed < 0.995 else "Over 99%"
    return Scene(
        [Panel(marks, (0, end), (0, top), f"F on {k} and {df} degrees of freedom", yticks=[])],
        f"{share} of the studies pass the limit of {show(limit)}, and "
        f"{'detect the relation' if true_r2 else 'raise a false alarm'}. "
        f"The mean of F is {show(f.mean(), 1)}.",
    )


@explorer(
    slopes=Buttons("Slopes", ["Parallel", "Separate"]),
    by=Buttons("Groups", ["Species", "Sex"]),
)
def parallel_lines(slopes: str, by: str) -> Scene:
    """Body mass against flipper length in 333 penguins, with parallel or separate lines for the groups, beside each slope and its 95% interval."""
    names, group = np.unique(PENGUINS[by.lower()].to_numpy(str), return_inverse=True)
    member = np.equal.outer(group, range(len(names))).astype(float)
    small = solve(np.column_stack([FLIPPER, member[:, 1:]]), MASS)
    large = solve(np.column_stack([member * FLIPPER[:, None], member[:, 1:]]), MASS)
    model = small if slopes == "Parallel" else large
    df, total = len(MASS) - len(model.coef), model.length[-1] ** 2
    sigma = (model.unexplained * total / df) ** 0.5
    reach = t_quantile(df) * sigma * np.sqrt(model.vif) / model.length[:-1]
    dots, lines, intervals = [], [], []
    for i, (name, color, shape) in enumerate(zip(names, GROUP_COLORS, SHAPES, strict=False)):
        x, y, j = FLIPPER[group == i], MASS[group == i], 0 if model is small else i
        b = model.coef[1 + j]
        dots.append(
            points(x, y, color, size=2.8, shape=shape, alpha=0.5, label=f"{name.title()} penguins")
        )
        lines.append(straight(y.mean() - b * x.mean(), b, (x.min(), x.max()), color, width=3.5))
        intervals += [
            segments(i, b - reach[j], i, b + reach[j], color, width=2.5),
            points(i, b, color, shape=shape, size=6),
            text(i + 0.12, b, show(b, 1), align="left"),
        ]
    readout = (
        f"RSS = {show(model.unexplained * total / 1e6)} kg² with {len(model.coef)} coefficients."
    )
    if model is large:
        added = len(names) - 1
        f, p = f_test(small.unexplained - large.unexplained, added, large.unexplained, df)
        readout += f" Against parallel lines, F = {show(f)} on {added} and {df} df, {p_clause(p)}."
    return Scene(
        [
            Panel(dots + lines, (168, 235), (2500, 6500), "Flipper length (mm)", "Body mass (g)"),
            Panel(
                intervals,
                (-0.5, len(names) - 0.4),
                (15, 70),
                ylabel="Slope (g per mm)",
                title="Slopes and 95% intervals",
                xticks={i: name.title() for i, name in enumerate(names)},
            ),
        ],
        readout,
    )


@explorer()
def five_shares() -> Scene:
    """The six men's total sum of squares as five bars: a tall one that the slope takes, and four equal short ones left in the residuals."""
    fit, df = solve(six_men.HEIGHT[:, None], six_men.WEIGHT), len(six_men.WEIGHT) - 2
    total = fit.length[-1] ** 2
    drop, luck, rest = fit.explained * total, fit.unexplained * total / df, np.arange(1, df + 1)
    marks = [
        boxes(-0.4, 0, 0.4, drop, "fit", alpha=0.6, label="Taken by height"),
        boxes(rest - 0.4, 0, rest + 0.4, luck, alpha=0.6, label="Left over, on average"),
        segments(-0.6, luck, df + 0.6, luck, "ink", dash=True),
        text(0, drop + 9, show(drop, 1)),
        *(text(float(i), luck + 9, show(luck, 1)) for i in rest),
    ]
    across, up = "The five degrees of freedom", "Sum of squares (kg²)"
    return Scene(
        [Panel(marks, (-0.6, df + 0.6), (0, 175), across, up, xticks=[])],
        f"Of the six men's total of {total:.0f} kg², height takes {show(drop, 1)}. "
        f"That is {show(drop / luck)} times an ordinary share.",
    )

"""Lesson 03: how r varies from sample to sample, and what one point can do to it."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import stats

import six_men
from lecturekit.datasets import load
from lecturekit.explore import (
    XY,
    Buttons,
    Drag,
    Limits,
    Panel,
    Scene,
    Slider,
    band,
    explorer,
    histogram,
    line,
    points,
    segments,
    steps,
    straight,
)
from lecturekit.explore.tools import fitted_line, show
from lecturekit.stats.correlation import pearson, ranks, t_of_r
from lecturekit.stats.estimates import t_test
from lecturekit.stats.inputs import Floats
from lecturekit.stats.report import p_clause
from quick import fisher_limits

STUDIES = 4000
THIRTY = load("bodyfat").iloc[:30]
HEIGHT, WEIGHT = THIRTY["height"].to_numpy(), THIRTY["weight"].to_numpy()


def _sample_r(rng: Generator, rho: float, n: int) -> Floats:
    """r in many normal samples. By Bartlett's decomposition three draws stand for all n pairs."""
    along = rho / (1 - rho**2) ** 0.5 * np.sqrt(rng.chisquare(n - 1, STUDIES))
    along += rng.standard_normal(STUDIES)
    return along / np.sqrt(along**2 + rng.chisquare(n - 2, STUDIES))


def _intervals(r: Floats, n: int) -> tuple[Floats, Floats]:
    """Fisher's 95% interval, for thousands of studies at once."""
    return fisher_limits(r, 1.96 / (n - 3) ** 0.5)


def _caught(r: Floats, n: int, rho: float) -> NDArray[np.bool_]:
    lower, upper = _intervals(r, n)
    return (lower <= rho) & (rho <= upper)


def _stacked(r: Floats, n: int, rho: float, over: Limits, title: str) -> Panel:
    """Each study's interval, one above the other."""
    (lower, upper), caught = _intervals(r, n), _caught(r, n, rho)
    hit, miss = np.flatnonzero(caught), np.flatnonzero(~caught)
    marks = [
        segments(lower[hit], hit, upper[hit], hit, "data", label="Interval that catches ρ"),
        segments(
            lower[miss], miss, upper[miss], miss, "fit", width=3.5, label="One that misses it"
        ),
        points(r, np.arange(len(r)), size=2.2),
        segments(rho, -1, rho, len(r), "truth", width=2.5, label="True correlation"),
    ]
    return Panel(marks, over, (-1, len(r)), "r and its 95% interval", title=title, yticks=[])


@explorer(
    seed=7,
    rho=Slider("True correlation ρ", steps(-0.9, 0.9, 0.1), 0),
    n=Slider("Sample size n", [6, 10, 20, 50, 100, 241], 10),
    scale=Buttons("Histogram of", ["r", "Fisher's z"]),
    intervals=Buttons("Intervals", ["Show", "Hide"]),
)
def sampling_r(rho: float, n: int, scale: str, intervals: str, rng: Generator) -> Scene:
    """A histogram of r from many simulated studies, which can stand beside the intervals of the first forty."""
    r, se = _sample_r(rng, rho, n), (n - 3) ** -0.5
    values, truth, over = (
        (r, rho, (-1, 1)) if scale == "r" else (np.arctanh(r), np.arctanh(rho), (-3, 3))
    )
    bars = histogram(values, over, bins=60)
    top = 1.15 * bars.y.max()
    left = [bars, segments(truth, 0, truth, top, "truth", width=2.5, label="True correlation")]
    if scale != "r":
        grid = truth + se * np.linspace(-4, 4, 41)
        normal = np.exp(-(((grid - truth) / se) ** 2) / 2) / (se * (2 * np.pi) ** 0.5)
        left.append(line(grid, normal, "ink", width=1.5, label="Normal curve"))
    low, high = np.quantile(r, [0.025, 0.975])
    spread = Panel(
        left,
        over,
        (0, top),
        scale,
        title=f"{STUDIES:,} studies",
        yticks=[],
        handles=[lambda rho: (rho if scale == "r" else np.arctanh(rho), 0.93 * top)],
    )
    readout = f"95% of the studies find r between {show(low)} and {show(high)}."
    readout += f" The histogram's SD is {show(values.std())}."
    if intervals == "Hide":
        return Scene([spread], readout)
    return Scene(
        [spread, _stacked(r[:40], n, rho, (-1, 1), "The first 40")],
        f"{readout} {_caught(r, n, rho).mean():.1%} of their intervals contain ρ.",
    )


@explorer(man=Drag(HEIGHT[0], WEIGHT[0]))
def outlier(man: XY) -> Scene:
    """Weight against height in 30 men, one of whom can be moved, beside the same men as ranks."""
    x, y = np.r_[man.x, HEIGHT[1:]], np.r_[man.y, WEIGHT[1:]]
    u, v, over = ranks(x), ranks(y), (60, 220)
    values = [
        straight(
            *fitted_line(HEIGHT, WEIGHT),
            over,
            "muted",
            width=1.5,
            dash=True,
            label="Trend line before",
        ),
        straight(*fitted_line(x, y), over, label="Trend line now"),
        points(x[1:], y[1:], size=3.5),
        points(*man, "highlight", drag="man"),
    ]
    ranked = [points(u[1:], v[1:], size=3.5), points(u[0], v[0], "highlight", size=6)]
    return Scene(
        [
            Panel(
                values,
                over,
                (40, 170),
                "Height (cm)",
                "Weight (kg)",
                title=f"Pearson: {show(pearson(x, y))}",
            ),
            Panel(
                ranked,
                (0, 31),
                (0, 31),
                "Rank of height",
                "Rank of weight",
                title=f"Spearman: {show(pearson(u, v))}",
            ),
        ],
        f"With this man at {x[0]:.0f} cm and {y[0]:.0f} kg, Pearson's r = {show(pearson(x, y))} "
        f"and Spearman's rₛ = {show(pearson(u, v))}.",
    )


@explorer(seed=2)
def shuffled_men(rng: Generator) -> Scene:
    """Weight against height in six men, beside the same men with their weights dealt out at random."""
    shuffled = rng.permutation(six_men.WEIGHT)
    panels = [
        Panel(
            [
                straight(*fitted_line(six_men.HEIGHT, y), (170, 195)),
                points(six_men.HEIGHT, y, color, size=6),
            ],
            (168, 197),
            (74, 103),
            "Height (cm)",
            "Weight (kg)",
            title=f"{name}: r = {show(pearson(six_men.HEIGHT, y))}",
        )
        for name, y, color in [
            ("The six real men", six_men.WEIGHT, "data"),
            ("Weights shuffled", shuffled, "highlight"),
        ]
    ]
    return Scene(
        panels,
        "The same six heights and six weights, paired at random, "
        f"give r = {show(pearson(six_men.HEIGHT, shuffled))}.",
    )


@explorer()
def shuffle_tails() -> Scene:
    """A histogram of r after each shuffle of six men's weights. Both tails are gold, from the size of the real r outwards."""
    rng, real = (
        np.random.default_rng(1),
        pearson(six_men.HEIGHT, six_men.WEIGHT),
    )  # the lesson's shuffles
    r = np.array([pearson(six_men.HEIGHT, rng.permutation(six_men.WEIGHT)) for _ in range(2000)])
    middle = histogram(r, (-real, real), bins=13)
    top = 1.1 * middle.y.max()
    marks = [
        middle,
        histogram(r, (-1, -real), "highlight", bins=3, label="At least as far from 0"),
        histogram(r, (real, 1), "highlight", bins=3),
        segments(real, 0, real, top, "fit", width=2.5, label="The real r"),
    ]
    return Scene(
        [Panel(marks, (-1, 1), (0, top), "r after shuffling", "Shuffles", yticks=[])],
        f"The gold tails, beyond −{real:.2f} and {real:.2f}, "
        f"hold {np.mean(abs(r) >= real):.0%} of the shuffles.",
    )


@explorer(
    r=Slider("Sample's r", steps(-0.92, 0.92, 0.04), 0.68),
    n=Slider("Sample size n", [4, 6, 10, 20, 50, 100, 241], 6),
)
def t_tails(r: float, n: int) -> Scene:
    """The bell-shaped t distribution, with the area beyond the sample's T shaded on both sides."""
    df, edge = n - 2, 6
    t = float(t_of_r(r, df))
    grid, tail = np.linspace(-edge, edge, 121), np.linspace(min(abs(t), edge), edge, 41)
    marks = [
        band(tail, 0, stats.t.pdf(tail, df), "highlight", alpha=0.7, label="At least as extreme"),
        band(-tail, 0, stats.t.pdf(tail, df), "highlight", alpha=0.7),
        line(grid, stats.t.pdf(grid, df), "data", label="What chance gives if ρ = 0"),
        segments(t, 0, t, 0.41, "fit", width=2.5, label="Our T"),
    ]
    beyond = ", off the edge of the picture" if abs(t) > edge else ""
    return Scene(
        [Panel(marks, (-edge, edge), (0, 0.43), "T", "How common", yticks=[])],
        f"r = {show(r)} in {n} people gives T = {show(t)}{beyond}. "
        f"The gold share of the area is the p-value: {p_clause(float(t_test(t, df)))}.",
    )


@explorer()
def lopsided_r() -> Scene:
    """Two histograms of the same simulated studies: r piles up against 1 with a long tail to the left, while Fisher's z follows a normal curve."""
    rho, n = 0.8, 10
    r = _sample_r(np.random.default_rng(7), rho, n)
    z, centre, se = np.arctanh(r), np.arctanh(rho), (n - 3) ** -0.5
    grid = centre + se * np.linspace(-4, 4, 61)
    as_r = [
        histogram(r, (-0.2, 1), bins=36),
        segments(rho, 0, rho, 4.4, "truth", width=2.5, label="True correlation"),
        segments(1, 0, 1, 4.4, "fit", width=4, label="The wall at r = 1"),
    ]
    as_z = [
        histogram(z, (-0.4, 2.8), bins=36),
        segments(centre, 0, centre, 1.25, "truth", width=2.5),
        line(grid, stats.norm.pdf(grid, centre, se), "ink", width=1.5, label="Normal curve"),
    ]
    return Scene(
        [
            Panel(as_r, (-0.2, 1.1), (0, 4.4), "r", "Studies", title="Lopsided", yticks=[]),
            Panel(as_z, (-0.4, 2.8), (0, 1.25), "Fisher's z", title="Nearly normal", yticks=[]),
        ],
        f"The same {STUDIES:,} studies on two scales. Each has {n} people, and the true ρ is {rho}.",
    )


@explorer(
    r=Slider("Sample's r", steps(-0.9, 0.9, 0.1), 0.8),
    n=Slider("Sample size n", [6, 10, 20, 50, 100, 241], 10),
)
def fisher_steps(r: float, n: int) -> Scene:
    """The curve of Fisher's z against r. Two limits equally far from z lead back, by way of the curve, to limits unequally far from r."""
    limits = np.ravel(_intervals(np.array([r]), n))
    z, z_limits, grid = np.arctanh(r), np.arctanh(limits), np.linspace(-3, 3, 61)
    left, bottom = -1.02, -2.9
    marks = [
        line(np.tanh(grid), grid, "ink", width=1.5),
        line([r, r, left], [bottom, z, z], "data", label="1. From r to z"),
        segments(left, z_limits[0], left, z_limits[1], "highlight", width=8, label="2. ± 1.96 SE"),
        segments(left, z_limits, limits, z_limits, "fit", dash=True),
        segments(limits, z_limits, limits, bottom, "fit", dash=True),
        segments(limits[0], bottom, limits[1], bottom, "fit", width=8, label="3. Back to r"),
        points([r, left], [bottom, z], size=5),
    ]
    return Scene(
        [
            Panel(
                marks, (-1.05, 1.05), (-3.1, 3), "r", "Fisher's z", handles=[lambda r: (r, bottom)]
            )
        ],
        f"r = {show(r)} becomes z = {show(z)}, with limits {show(z_limits[0])} and "
        f"{show(z_limits[1])}. The interval for ρ is {show(limits[0])} to {show(limits[1])}.",
    )


@explorer(seed=2)
def forty_intervals(rng: Generator) -> Scene:
    """The 95% intervals of forty simulated studies, one above the other. Nearly all cross the line at the true correlation."""
    rho, n = 0.5, 50
    r = _sample_r(rng, rho, n)[:40]
    return Scene(
        [_stacked(r, n, rho, (-0.3, 1), f"40 studies, where ρ = {rho}")],
        f"Each line is one study of {n} people. "
        f"Of these 40 intervals, {_caught(r, n, rho).sum()} catch ρ.",
    )

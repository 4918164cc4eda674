"""Lesson 02: what r looks like, what leaves it alone, and what straightens a curve."""

import numpy as np
from numpy.random import Generator

import six_men
from diagrams import trend
from lecturekit.datasets import load
from lecturekit.explore import (
    Handle,
    Panel,
    Scene,
    Slider,
    explorer,
    points,
    segments,
    steps,
    straight,
)
from lecturekit.explore.tools import cloud, fitted_line, show
from lecturekit.stats.correlation import pearson
from quick import z_scores

GAG = load("gag_urine")
POWERS = {-1: "−1/GAG", -0.5: "−1/√GAG", 0: "log GAG", 0.5: "√GAG", 1: "GAG", 2: "GAG²"}


@explorer()
def gallery() -> Scene:
    """Six scatterplots: a rising line, a narrow and a wide rising cloud, a falling line, a round cloud and an arch."""
    rng, x = np.random.default_rng(3), np.linspace(-2.4, 2.4, 25)
    shapes = [
        (x, x),
        cloud(rng, 60, 0.9),
        cloud(rng, 60, 0.5),
        (x, -x / 2),
        cloud(rng, 60, 0),
        (x, 2 - 0.7 * x**2),
    ]
    panels = [
        Panel(
            [points(u, v, size=3.3, alpha=0.8)],
            (-3.4, 3.4),
            (-3.4, 3.4),
            title=f"r = {show(pearson(u, v), 1)}",
            xticks=[],
            yticks=[],
        )
        for u, v in shapes
    ]
    return Scene(
        panels, "Only points on a straight line reach 1 or −1. Two very different shapes give 0."
    )


@explorer(
    r=Slider("Correlation r", steps(-1, 1, 0.05), 0.5),
    n=Slider("Points n", [5, 10, 30, 100, 241, 1000, 3000, 10_000], 241),
)
def correlation(r: float, n: int, rng: Generator) -> Scene:
    """A simulated cloud of points with a chosen correlation, in standard units."""
    x, y = cloud(rng, n, r)
    return Scene(
        [
            Panel(
                [points(x, y)], (-4.2, 4.2), (-4.2, 4.2), "x (z-score)", "y (z-score)", square=True
            )
        ],
        f"r = {show(pearson(x, y))} with n = {n:,}. In {np.mean(x * y > 0):.0%} of the points, "
        "x and y are on the same side of their means.",
    )


@explorer(
    stretch_y=Slider("Multiply y by", [-2, -1, -0.5, 0, 0.1, 0.25, 0.5, 1, 1.5, 2], 1),
    stretch_x=Slider("Multiply x by", [0.25, 0.5, 1, 1.5, 2], 1),
    shift_y=Slider("Add to y", steps(-2, 2), 0),
    shift_x=Slider("Add to x", steps(-2, 2), 0),
)
def stretch(stretch_y: float, stretch_x: float, shift_y: int, shift_x: int) -> Scene:
    """A cloud of 60 points and its trend line, on fixed axes, as x and y are stretched and shifted."""
    u, v = cloud(np.random.default_rng(8), 60, 0.8)
    x, y = stretch_x * u + shift_x, stretch_y * v + shift_y
    b = fitted_line(x, y)[1]
    marks = [points(x, y), trend(x, y, label="Trend line")]
    end = u.max()
    handles: list[Handle] = [
        lambda shift_x, shift_y: (shift_x, shift_y),
        lambda stretch_x, stretch_y: (shift_x + stretch_x * end, shift_y + stretch_y * 0.8 * end),
    ]
    return Scene(
        [Panel(marks, (-8, 8), (-8, 8), "x", "y", square=True, handles=handles)],
        f"Slope = {show(b)}, r = {show(pearson(x, y))}."
        if stretch_y
        else "Slope = 0, but r does not exist: y has no spread to divide by.",
    )


@explorer(power=Slider("Power of GAG (0 = log)", POWERS, 1))
def power_ladder(power: float) -> Scene:
    """A power of the GAG concentration against age in 314 children, with a straight trend line."""
    age, gag = GAG["age"].to_numpy(), GAG["gag"].to_numpy()
    y = np.sign(power) * gag**power if power else np.log(gag)
    z = z_scores(y)
    a, b = fitted_line(age, z)
    marks = [points(age, z), straight(a, b, (0, 18), label="Trend line")]
    # One axis for every rung would flatten the bend that we are looking for.
    heights = (min(z.min(), a + 18 * b) - 0.3, z.max() + 0.3)
    return Scene(
        [Panel(marks, (-0.5, 18.5), heights, "Age (years)", f"{POWERS[power]} (z-score)")],
        f"Age and {POWERS[power]}: r = {show(pearson(age, z), 3)}.",
    )


@explorer(r=Slider("Correlation r", steps(-1, 1, 0.04), 0.68))
def z_gaps(r: float) -> Scene:
    """Six men's z-scores for weight against those for height, each joined by a stroke to the diagonal on which the two are equal."""
    zx, real = z_scores(six_men.HEIGHT), z_scores(six_men.WEIGHT)
    # Each man keeps his own departure from the trend, scaled to give the chosen r.
    own = real - pearson(zx, real) * zx
    zy = r * zx + (1 - r**2) ** 0.5 * own / own.std(ddof=1)
    average, over = ((zx - zy) ** 2).sum() / 5, (-2, 2)
    marks = [
        straight(0, 1, over, "truth", label="The two z-scores are equal"),
        segments(zx, zx, zx, zy, width=3, label="Gap"),
        points(zx, zy, size=6, label="One man"),
    ]
    return Scene(
        [Panel(marks, over, over, "Height (z-score)", "Weight (z-score)")],
        f"With r = {show(r)}, the average squared gap is {show(average)}.",
    )

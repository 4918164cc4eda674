"""Lesson 09: the multiple correlation, its optimism, and the partial correlation."""

import numpy as np
from numpy.random import Generator

import six_men
from diagrams import trend
from lecturekit.datasets import load
from lecturekit.explore import (
    Buttons,
    Mark,
    Panel,
    Scene,
    Slider,
    explorer,
    line,
    points,
    steps,
    straight,
    text,
)
from lecturekit.explore.tools import fitted_line, row_correlations, show
from lecturekit.stats.correlation import pearson
from lecturekit.stats.inputs import Floats
from lecturekit.stats.least_squares import solve
from lecturekit.stats.regression import criteria
from quick import z_scores

MEN = load("bodyfat")
FAT, ABDOMEN, WEIGHT = (MEN[name].to_numpy() for name in ("bodyfat", "abdomen", "weight"))
BLENDS = steps(-1, 1, 0.1)
FITTED, MOST_NOISE = 30, 20


@explorer(c=Slider("Multiplier c of weight", BLENDS, 0.5))
def best_blend(c: float) -> Scene:
    """Body fat against a score of abdomen plus c times weight, beside a curve of their correlation for every c."""
    score = ABDOMEN + c * WEIGHT
    z, r = z_scores(score), pearson(score, FAT)
    grid = np.linspace(-1, 1, 81)
    curve = row_correlations(ABDOMEN + grid[:, None] * WEIGHT, FAT)
    left = [points(z, FAT, label="241 men"), trend(z, FAT)]
    right = [line(grid, curve, "muted"), points(c, r, "highlight", size=7)]
    return Scene(
        [
            Panel(left, (-3.8, 3.8), (-4, 46), "Score (as a z-score)", "Body fat (%)"),
            Panel(
                right,
                (-1.08, 1.08),
                (0, 1),
                "Multiplier c",
                "r with body fat",
                handles=[lambda c: (c, np.interp(c, grid, curve))],
            ),
        ],
        f"The score abdomen {'−' if c < 0 else '+'} {abs(c):.1f} × weight has r = {show(r, 3)} with body fat.",
    )


@explorer(seed=4, noise=Slider("Columns of noise", steps(0, MOST_NOISE), 5))
def noise_predictors(noise: int, rng: Generator) -> Scene:
    """R² and adjusted R² as random predictors join a model of 30 men, beside its errors in those men and in the other 211."""
    order = rng.permutation(len(FAT))
    y = FAT[order]
    x = np.column_stack([ABDOMEN[order], rng.standard_normal((len(y), MOST_NOISE))])
    fit = solve(x[:FITTED], y[:FITTED])
    # QR takes the columns in order, so running sums give every smaller model as well.
    gains, count = fit.r[:-1, -1], np.arange(MOST_NOISE + 1)
    predicted = fit.mean[-1] + fit.length[-1] * np.cumsum(fit.scaled(x) @ fit.r_inverse * gains, 1)
    squares = (y[:, None] - predicted) ** 2
    own, new = np.sqrt(squares[:FITTED].mean(axis=0)), np.sqrt(squares[FITTED:].mean(axis=0))
    r2 = np.cumsum(gains**2)
    adjusted = criteria(1 - r2, 1, FITTED, count + 1)["r2_adj"]

    def path(values: Floats, color: str, shape: str, label: str) -> list[Mark]:
        return [
            line(count[: noise + 1], values[: noise + 1], color),
            points(noise, values[noise], color, size=6, shape=shape, label=label),
        ]

    left = path(r2, "fit", "circle", "R²") + path(adjusted.clip(0), "ink", "diamond", "Adjusted R²")
    right = path(own, "data", "square", "Error in the 30 men fitted")
    right += path(new.clip(max=16), "highlight", "triangle", "Error in 211 new men")
    over, across = (-1, MOST_NOISE + 1), "Columns of noise"
    return Scene(
        [
            Panel(
                left,
                over,
                (-0.03, 1.03),
                across,
                "Share explained",
                title="How good it looks",
                handles=[lambda noise: (noise, r2[noise])],
            ),
            Panel(
                right,
                over,
                (0, 16.5),
                across,
                "Error (percentage points)",
                title="How well it predicts",
            ),
        ],
        f"R² = {show(r2[noise])}, adjusted R² = {show(adjusted[noise])}. The typical error is "
        f"{own[noise]:.1f} percentage points in the 30 men, and {new[noise]:.1f} in new men.",
    )


@explorer()
def three_correlations() -> Scene:
    """A triangle with abdomen at the top and body fat and weight below. Each side carries the correlation of its two corners."""
    marks = [
        line([-0.12, -0.88], [0.88, 0.12], "data", width=5),
        line([0.12, 0.88], [0.88, 0.12], "data", width=5),
        line([-0.66, 0.66], 0, "fit", width=3, dash=True),
        text(0, 1, "A: abdomen"),
        text(-1, 0, "B: body fat"),
        text(1, 0, "C: weight"),
        text(-0.6, 0.55, f"r = {pearson(ABDOMEN, FAT):.3f}", "data", align="right"),
        text(0.6, 0.55, f"r = {pearson(ABDOMEN, WEIGHT):.3f}", "data", align="left"),
        text(0, 0.1, f"r = {pearson(FAT, WEIGHT):.3f}", "fit"),
    ]
    return Scene(
        [Panel(marks, (-1.5, 1.5), (-0.15, 1.15), axes=False)],
        "B and C both follow A. What is left between them when A is held fixed?",
    )


@explorer(
    removed=Slider("Share removed (%)", steps(0, 100, 5), 0),
    given=Buttons("Hold fixed", ["abdomen", "height", "age"]),
)
def raw_to_residual(removed: int, given: str) -> Scene:
    """Body fat against weight in 241 men, as the part of each that a third measurement predicts is taken away."""
    third = MEN[given].to_numpy(float)
    x, y = (
        v - v.mean() - removed / 100 * fitted_line(third, v)[1] * (third - third.mean())
        for v in (WEIGHT, FAT)
    )
    group = np.digitize(third, np.quantile(third, [1 / 3, 2 / 3]))
    looks = [
        ("Low", "data", "circle"),
        ("Middle", "muted", "square"),
        ("High", "highlight", "triangle"),
    ]
    marks = [
        points(x[group == i], y[group == i], color, size=3.3, shape=shape, label=f"{name} {given}")
        for i, (name, color, shape) in enumerate(looks)
    ]
    marks.append(trend(x, y, width=3))
    r = show(pearson(x, y))
    readouts = {
        0: f"Nothing is removed: r = {r}, the ordinary correlation.",
        100: f"Only the residuals are left: r = {r}, the partial correlation given {given}.",
    }
    what = {0: "minus its mean", 100: "residual"}.get(removed, "partly adjusted")
    return Scene(
        [Panel(marks, (-36, 36), (-24, 24), f"Weight, {what} (kg)", f"Body fat, {what} (points)")],
        readouts.get(removed, f"With {removed}% of what {given} predicts removed, r = {r}."),
    )


@explorer()
def observed_and_fitted() -> Scene:
    """Six men's weight against their height, and against the weight fitted from height and abdomen. The second cloud is narrower."""
    x, y = np.column_stack([six_men.HEIGHT, six_men.ABDOMEN]), six_men.WEIGHT
    panels = []
    for name, across, over in [
        ("Height (cm)", x[:, 0], (169, 196)),
        ("Fitted from height and abdomen (kg)", solve(x, y).predict(x), (76, 101)),
    ]:
        marks = [straight(*fitted_line(across, y), over), points(across, y, size=6)]
        title = f"Correlation {show(pearson(across, y))}"
        panels.append(Panel(marks, over, (75, 102), name, "Weight (kg)", title=title))
    return Scene(
        panels,
        "The six men's weight follows its fitted values more closely than it follows height.",
    )

"""Lesson 05: finding the least-squares line, and what it does and does not predict."""

from typing import Any

import numpy as np

import six_men
from lecturekit.datasets import load
from lecturekit.explore import (
    Buttons,
    Handle,
    Limits,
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
from lecturekit.explore.tools import cloud, fitted_line, show
from lecturekit.stats.correlation import pearson
from quick import normal_scores, z_scores

X, Y = six_men.HEIGHT, six_men.WEIGHT
SONS = load("galton").query("sex == 'male'")
FATHER, SON = SONS["father"].to_numpy(), SONS["height"].to_numpy()
GIRL = load("growth").query("child == 'girl01'")
AGE, HEIGHT = GIRL["age"].to_numpy(), GIRL["height"].to_numpy()
ENDS = (165, 198)  # of the line, clear of the men
SLOPE = Slider("Slope (kg per cm)", steps(0, 1.3, 0.05), 0.2)


def _squares(level: float, slope: float) -> tuple[Panel, float]:
    """The six men around the line that has this level at the mean height, and its S."""
    a = level - slope * X.mean()
    fitted = a + slope * X
    e = Y - fitted
    marks = [
        boxes(X, fitted, X - e, Y, alpha=0.18, label="Squared residuals"),
        segments(X, fitted, X, Y, width=2.5),
        straight(a, slope, ENDS, label="Your line"),
        points(X, Y),
    ]
    # The middle lifts the line, and either end turns it about the middle.
    handles: list[Handle] = [
        lambda level: (X.mean(), level),
        lambda slope: (ENDS[0], level + slope * (ENDS[0] - X.mean())),
        lambda slope: (ENDS[1], level + slope * (ENDS[1] - X.mean())),
    ]
    panel = Panel(
        marks, (161, 203), (67, 109), "Height (cm)", "Weight (kg)", square=True, handles=handles
    )
    return panel, float(e @ e)


BEST = fitted_line(X, Y)[1]
LEAST = _squares(Y.mean(), BEST)[1]


@explorer(level=Slider("Weight at 181 cm", steps(82, 94), 84), slope=SLOPE)
def fit_by_hand(level: int, slope: float) -> Scene:
    """Weight against height in six men, with an adjustable line and a square on each residual."""
    panel, total = _squares(level, slope)
    excess = total / LEAST - 1
    verdict = (
        "The sliders can do no better."
        if excess < 0.001
        else "Very close."
        if excess < 0.05
        else "A better line exists."
    )
    return Scene(
        [panel],
        f"ŷ = {show(level - slope * X.mean())} + {show(slope)} x. "
        f"The squares add up to S = {show(total, 1)} kg². {verdict}",
    )


@explorer(
    level=Slider("Weight at 181 cm", steps(82, 94, 2), 84),
    slope=SLOPE,
    upwards=Buttons("The map shows", ["Weight at 181 cm", "Intercept"]),
)
def bowl(level: int, slope: float, upwards: str) -> Scene:
    """A line through six men, beside a contour map of the sum of squares of every possible line."""
    panel, total = _squares(level, slope)
    # S exceeds its minimum by nα² + (β − b̂)² Σ(x − x̄)², so each contour is an ellipse.
    turn = np.r_[np.linspace(0, 2 * np.pi, 61), np.nan]
    reach = np.sqrt(np.array([[200], [300], [400], [500]]) - LEAST)
    slopes = BEST + reach * np.cos(turn) / np.linalg.norm(X - X.mean())
    levels = Y.mean() + reach * np.sin(turn) / len(X) ** 0.5
    back, limits = (X.mean(), (-230, 170)) if upwards == "Intercept" else (0, (79, 97))
    marks = [
        line(
            slopes,
            levels - back * slopes,
            "residual",
            width=1,
            label="Contours, S = 200 to 500",
        ),
        points(BEST, Y.mean() - back * BEST, "ink", shape="diamond", label="Smallest S"),
        points(slope, level - back * slope, "fit", size=6),
    ]
    chart = Panel(
        marks,
        (-0.4, 1.7),
        limits,
        "Slope (kg per cm)",
        f"{upwards} (kg)",
        square=True,
        handles=[lambda level, slope: (slope, level - back * slope)],
    )
    return Scene(
        [panel, chart],
        f"Your line has S = {show(total, 1)} kg². At the bottom of the bowl, S = {show(LEAST, 1)} kg².",
    )


@explorer(z=Slider("Father's z-score", steps(-2, 2, 0.5), 2))
def fathers_and_sons(z: float) -> Scene:
    """Heights of 481 sons against their fathers', as z-scores. The fitted line is flatter than the diagonal."""
    x, y = z_scores(FATHER), z_scores(SON)
    r, near, over = pearson(x, y), np.abs(x - z) <= 0.5, (-3.5, 4.2)
    marks = [
        boxes(z - 0.5, -4, z + 0.5, 4.4, "muted", alpha=0.12, edge=False),
        points(x, y, alpha=0.3),
        straight(0, 1, over, "muted", width=1.5, dash=True, label="Same z-score"),
        straight(0, r, over, label="Fitted line"),
        points(
            x[near].mean(),
            y[near].mean(),
            "ink",
            size=7,
            shape="diamond",
            label="Mean in the strip",
        ),
    ]
    return Scene(
        [
            Panel(
                marks,
                (-4, 4.4),
                (-4, 4.4),
                "Father's height (z-score)",
                "Son's height (z-score)",
                handles=[lambda z: (z, -3.4)],
            )
        ],
        f"The line predicts {show(r)} × {show(z, 1)} = {show(r * z)}. In the strip, the fathers "
        f"average {show(x[near].mean())} and their {near.sum()} sons {show(y[near].mean())}.",
    )


@explorer(
    r=Slider("Correlation r", steps(0, 1, 0.1), 0.6),
    predict=Buttons("Predict", ["y from x", "x from y"]),
)
def two_lines(r: float, predict: str) -> Scene:
    """A simulated cloud with the line that predicts y from x, and the line that predicts x from y."""
    x, y = cloud(np.random.default_rng(4), 30, r)
    upright = predict == "y from x"
    ends = (x, r * x) if upright else (r * y, y)
    marks = [
        segments(x, y, *ends, label="Residuals"),
        straight(0, r, (-3, 3), label="Line predicting y from x"),
        segments(
            -3 * r,
            -3,
            3 * r,
            3,
            "highlight",
            width=2.5,
            dash=True,
            label="Line predicting x from y",
        ),
        points(x, y, size=4),
    ]
    ends_of_lines: list[Handle] = [lambda r: (3, 3 * r), lambda r: (-3 * r, -3)]
    given, sought = ("x", "y") if upright else ("y", "x")
    return Scene(
        [
            Panel(
                marks,
                (-3.2, 3.2),
                (-3.2, 3.2),
                "x (z-score)",
                "y (z-score)",
                square=True,
                handles=ends_of_lines,
            )
        ],
        f"The residuals are {'vertical' if upright else 'horizontal'}. From {given} = 2 we predict "
        f"{sought} = {show(2 * r)}, and from that the other line predicts {given} = {show(2 * r**2)}.",
    )


@explorer(age=Slider("Predict at age", steps(1, 18), 8))
def extrapolation(age: int) -> Scene:
    """One girl's height against her age, with a line fitted from 2 to 8 years and then extended."""
    used = (AGE >= 2) & (AGE <= 8)
    a, b = fitted_line(AGE[used], HEIGHT[used])
    first, last = min(age, 2), max(age, 8)
    revealed = ~used & (first <= AGE) & (last >= AGE)
    predicted, measured = a + b * age, HEIGHT[age == AGE][0]
    marks = [
        boxes(2, 60, 8, 205, "muted", alpha=0.12, edge=False),
        straight(a, b, (first, last), width=1.5, dash=True),
        straight(a, b, (2, 8), label="Fitted line"),
        segments(age, predicted, age, measured, width=2.5),
        points(AGE[used], HEIGHT[used], size=4, label="Used for the fit"),
        points(
            AGE[revealed],
            HEIGHT[revealed],
            "highlight",
            size=4,
            shape="triangle",
            label="Not used for the fit",
        ),
    ]
    return Scene(
        [
            Panel(
                marks,
                (0, 19),
                (60, 205),
                "Age (years)",
                "Height (cm)",
                xticks=range(0, 19, 2),
                handles=[lambda age: (age, a + b * age)],
            )
        ],
        f"At age {age} the line predicts {predicted:.0f} cm. She measured {measured:.0f} cm.",
    )


@explorer()
def bells_on_a_line() -> Scene:
    """An invented true line of weight against height. At three heights, the same bell of weights is centred on it."""
    a, b, sigma = -100, 1, 9
    errors = np.linspace(-3 * sigma, 3 * sigma, 61)
    bell = 5 * np.exp(-((errors / sigma) ** 2) / 2)
    # Quantiles and not draws, which by chance would make one height look more scattered.
    typical = sigma * normal_scores(11)
    marks = [straight(a, b, (160, 198), "truth", label="True line")]
    for height in (166, 178, 190):
        mean = a + b * height
        marks += [
            area(height + bell, mean + errors, "residual", edge=True, label="Spread of the errors"),
            points(height, mean + typical, size=4, alpha=0.7, label="Men"),
        ]
    return Scene(
        [Panel(marks, (160, 198), (35, 120), "Height (cm)", "Weight (kg)")],
        "An invented truth. The mean weight changes with height, but the scatter around it does not.",
    )


@explorer()
def rule_of_thumb() -> Scene:
    """Six men and the line weight = height − 100. One man lies below it and five lie above it."""
    fitted = X - 100
    e = Y - fitted
    marks = [
        segments(X, fitted, X, Y, width=3, label="Residuals"),
        straight(-100, 1, (169, 196), label="Weight = height − 100"),
        points(X, Y, size=6, label="Six men"),
        *(
            text(x, y + 2 * np.sign(miss), show(miss, 0, sign=True), "residual")
            for x, y, miss in zip(X, Y, e, strict=True)
        ),
    ]
    return Scene(
        [Panel(marks, (169, 196), (68, 103), "Height (cm)", "Weight (kg)")],
        f"The squares of the six residuals add up to {e @ e:.0f} kg².",
    )


def _slice(name: str, over: Limits, at: float, rate: float, place: Handle) -> Panel:
    """S along one coefficient, with the line that touches it. `place` puts a value on the curve."""
    grid, reach = np.linspace(*over, 41), (over[1] - over[0]) / 5
    score = place(at)[1]
    touching = (score - rate * at, rate, (at - reach, at + reach))
    marks = [
        line(*place(grid), "residual", label="A slice of the bowl"),
        straight(*touching, "highlight", width=3.5, label="Its steepness"),
        points(at, score, "fit", size=7, label="Your line"),
    ]
    title = f"Steepness {show(rate, 0)}"
    return Panel(marks, over, (0, 800), name, "S (kg²)", title=title, handles=[place])


@explorer(
    alpha=Slider("Lift α (kg)", steps(-7, 7), -7),
    beta=Slider("Slope β (kg per cm)", steps(0, 1.3, 0.05), 1),
)
def two_slices(alpha: int, beta: float) -> Scene:
    """Two slices through the bowl of S, one along the line's lift and one along its slope, each with its steepness."""
    u, v = X - X.mean(), Y - Y.mean()

    def score(lift: Any, slope: Any) -> Any:
        return sum((vi - lift - slope * ui) ** 2 for ui, vi in zip(u, v, strict=True))

    e = v - alpha - beta * u
    by_lift, by_slope = -2 * e.sum(), -2 * e @ u
    lifts = _slice(
        "Lift α (kg)", (-9, 9), alpha, by_lift, lambda alpha: (alpha, score(alpha, beta))
    )
    slopes = _slice(
        "Slope β (kg per cm)", (-0.3, 1.6), beta, by_slope, lambda beta: (beta, score(alpha, beta))
    )
    return Scene(
        [lifts, slopes],
        f"S = {show(e @ e, 1)} kg². Its partial derivatives are {show(by_lift, 0)} along α "
        f"and {show(by_slope, 0)} along β.",
    )

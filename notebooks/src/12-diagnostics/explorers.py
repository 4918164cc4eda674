"""Lesson 12: what a broken assumption looks like, and what a sound one looks like."""

import numpy as np
from numpy.random import Generator
from scipy import special

from lecturekit.datasets import load
from lecturekit.errors import DataError
from lecturekit.explore import (
    XY,
    Buttons,
    Drag,
    Handle,
    Limits,
    Mark,
    Panel,
    Scene,
    Slider,
    band,
    explorer,
    line,
    points,
    segments,
    straight,
    text,
)
from lecturekit.explore.tools import fitted_line, show
from lecturekit.stats.inputs import Floats
from lecturekit.stats.least_squares import solve
from quick import normal_scores
from six_men import HEIGHT, WEIGHT

MEN, CHILDREN = load("bodyfat"), load("gag_urine").iloc[::2]
TAPE, FAT = MEN[["abdomen", "weight", "wrist"]].to_numpy(), MEN["bodyfat"].to_numpy()
HEIGHTS, SIX_MEN = (168, 197), ("Height (cm)", "Weight (kg)")
SUSPECTS = {
    "GAG in urine": (CHILDREN[["age"]].to_numpy(), CHILDREN["gag"].to_numpy()),
    "30 men": (TAPE[:30], FAT[:30]),
    "241 men": (TAPE, FAT),
}
FAULTS = {
    "None": "Every assumption holds.",
    "Bend": "The true relation is a curve.",
    "Funnel": "The errors grow with x.",
    "Outlier": "One value of y is far too high.",
    "Skewed errors": "The errors have a long upper tail.",
    "Dependence": "Each error resembles the one measured before it.",
    "Skewed x": "Both x and y are skewed, and yet every assumption holds.",
}


def _examine(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """Fitted values, standardized residuals and leverages."""
    solution, (n, k) = solve(x, y), x.shape
    residuals, h = solution.residuals(x, y), solution.variance(x)
    if solution.exact or h.max() > 1 - 1e-10:
        raise DataError("The line passes through these points exactly.")
    sigma = np.sqrt(residuals @ residuals / (n - k - 1))
    return solution.predict(x), residuals / (sigma * np.sqrt(1 - h)), h


def _guides(over: Limits) -> list[Mark]:
    return [
        straight(0, 0, over, "muted", width=1),
        straight(np.array([-2, 2]), 0, over, "muted", width=1, dash=True),
    ]


def _held(x: Floats, y: Floats, limits: Limits, size: float) -> list[Mark]:
    """Points, with those beyond the axis kept at its edge: they are the ones that matter."""
    margin = 0.02 * (limits[1] - limits[0])
    shown = np.clip(y, limits[0] + margin, limits[1] - margin)
    off = shown != y
    label = "Off the scale" if off.any() else ""
    return [
        points(x[~off], y[~off], size=size),
        points(x[off], shown[off], "highlight", size=size + 1, shape="triangle", label=label),
    ]


def _invent(fault: str, n: int, rng: Generator) -> tuple[Floats, Floats]:
    u, errors = rng.uniform(size=n), rng.standard_normal(n)
    x = 10 * u
    if fault == "Bend":
        errors += 0.16 * ((x - 5) ** 2 - 8)
    elif fault == "Funnel":
        errors *= 0.1 + 0.2 * x
    elif fault == "Outlier":
        errors[np.abs(x - 5).argmin()] = 7
    elif fault == "Skewed errors":
        errors = -np.log(special.ndtr(-errors)) - 1
    elif fault == "Dependence":
        for i in range(1, n):
            errors[i] = 0.9 * errors[i - 1] + 0.19**0.5 * errors[i]
    elif fault == "Skewed x":
        x = -2.5 * np.log1p(-u * (1 - np.exp(-4)))  # exponential, cut off at 10
    return x, 10 + 3 * x + errors


@explorer(
    seed=3,
    fault=Buttons("Fault", FAULTS),
    check=Buttons("Check", ["Residuals", "Normal plot", "In order"]),
    n=Slider("Cases n", [20, 50, 100, 241], 100),
)
def break_one(fault: str, check: str, n: int, rng: Generator) -> Scene:
    """Invented data with one chosen fault and their line, beside a plot of the residuals."""
    x, y = _invent(fault, n, rng)
    fitted, scores, _ = _examine(x[:, None], y)
    beyond, size = int((np.abs(scores) > 2).sum()), 4 if n <= 50 else 3
    if check == "Normal plot":
        across, scores = normal_scores(n), np.sort(scores)
        over, label = (-3.2, 3.2), "Expected if normal"
        guides = [straight(0, 1, over, "muted", width=1)]
    elif check == "In order":
        across, over, label = np.arange(1.0, n + 1), (0, n + 1), "Order of measurement"
        guides = _guides(over)
    else:
        across, over, label = fitted, (5, 45), "Fitted value"
        guides = _guides(over)
    data = [points(x, y, size=size), straight(*fitted_line(x, y), (0, 10), width=2)]
    marks = [*guides, *_held(across, scores, (-6, 6), size)]
    return Scene(
        [
            Panel(data, (-0.3, 10.3), (0, 50), "x", "y", title="Invented data"),
            Panel(marks, over, (-6, 6), label, "Standardized residual", title=check),
        ],
        f"{FAULTS[fault]} R² = {show(solve(x[:, None], y).explained)}. "
        f"Standardized residuals beyond ±2: {beyond} of {n}.",
    )


@explorer(
    seed=1,
    data=Buttons("Data", SUSPECTS),
    answer=Buttons("Answer", ["Hide", "Show"], fresh=True),
)
def line_up(data: str, answer: str, rng: Generator) -> Scene:
    """Six residual plots. One is real, and five are simulated from a model with no fault."""
    x, y = SUSPECTS[data]
    real = rng.integers(6, size=len(SUSPECTS))[list(SUSPECTS).index(data)]
    fitted, scores, _ = _examine(x, y)
    over = (fitted.min() - 0.05 * np.ptp(fitted), fitted.max() + 0.05 * np.ptp(fitted))
    panels = []
    for i in range(6):
        # Residuals do not depend on the true coefficients, so pure noise can stand for y.
        own = scores if i == real else _examine(x, rng.standard_normal(len(y)))[1]
        shown = answer == "Show" and i == real
        dots = points(fitted, own, "highlight" if shown else "data", size=2 if len(y) > 50 else 3)
        reach = max(4, 1.1 * np.abs(scores).max())
        title = f"{i + 1}: real" if shown else f"{i + 1}"
        marks = [*_guides(over), dots]
        panels.append(Panel(marks, over, (-reach, reach), title=title, xticks=[], yticks=[-2, 2]))
    if answer == "Hide":
        return Scene(panels, "Standardized residuals against fitted values. Which plot is real?")
    return Scene(panels, f"Plot {real + 1} is real. Any pattern in the other five is chance.")


@explorer(man=Drag(92, 30))
def pull_of_one(man: XY) -> Scene:
    """Twenty men and one movable point, beside each one's leverage and standardized residual."""
    x, y, over = np.r_[man.x, TAPE[:20, 0]], np.r_[man.y, FAT[:20]], (70, 130)
    _, scores, h = _examine(x[:, None], y)
    cook = scores[0] ** 2 / 2 * h[0] / (1 - h[0])
    without, now = fitted_line(x[1:], y[1:]), fitted_line(x, y)
    left = [
        straight(*without, over, "muted", width=1.5, dash=True, label="Line without the gold man"),
        straight(*now, over, label="Line with him"),
        segments(x[0], y[0], x[0], now[0] + now[1] * x[0]),
        points(x[1:], y[1:], size=3.5),
        points(*man, "highlight", drag="man"),
    ]
    grid = np.linspace(0.075, 0.99, 40)
    limit = np.sqrt(2 * (1 - grid) / grid)
    right = [
        straight(0, 0, (0, 1), "muted", width=1),
        line(grid, limit, "ink", width=1, dash=True, label="Cook's D = 1"),
        line(grid, -limit, "ink", width=1, dash=True),
        text(0.6, 4.7, "Influential", "muted"),
        text(0.6, -4.7, "Influential", "muted"),
        points(h[1:], scores[1:], size=3.5),
        points(h[0], scores[0], "highlight", size=6),
    ]
    return Scene(
        [
            Panel(left, over, (0, 60), "Abdomen (cm)", "Body fat (%)"),
            Panel(right, (0, 1), (-5, 5), "Leverage h", "Standardized residual"),
        ],
        f"Leverage {show(h[0])}, standardized residual {show(scores[0], 1)}, Cook's D = "
        f"{show(cook)}. The slope is {show(without[1])} without him and {show(now[1])} with him.",
    )


def _on_a_man(above: float = 0) -> Handle:
    """A handle that steps from one of the six men to the next, so many kg above him."""
    order = HEIGHT.argsort()
    return lambda height: (height, np.interp(height, HEIGHT[order], WEIGHT[order]) + above)


@explorer(height=Slider("The man of height (cm)", sorted(int(cm) for cm in HEIGHT), 193))
def line_follows(height: int) -> Scene:
    """Six men and their line, before and after one of them is made 10 kg heavier."""
    (i,) = np.flatnonzero(height == HEIGHT)
    heavier = WEIGHT + 10 * (height == HEIGHT)
    before, _, h = _examine(HEIGHT[:, None], WEIGHT)
    old, new = fitted_line(HEIGHT, WEIGHT), fitted_line(HEIGHT, heavier)
    after = new[0] + new[1] * height
    marks = [
        straight(*old, HEIGHTS, "muted", width=1.5, dash=True, label="Line before"),
        straight(*new, HEIGHTS, label="Line after"),
        segments(height, WEIGHT[i], height, heavier[i], "highlight", dash=True),
        segments(height, before[i], height, after, "fit", width=6),
        points(HEIGHT, WEIGHT, label="The six men"),
        points(height, heavier[i], "highlight", shape="square", size=6, label="10 kg heavier"),
    ]
    return Scene(
        [Panel(marks, HEIGHTS, (75, 111), *SIX_MEN, handles=[_on_a_man(above=10)])],
        f"He gains 10 kg, and at his height the line follows by {show(after - before[i], 1)} kg. "
        f"His leverage is {show(h[i])}.",
    )


@explorer()
def residuals_shrink() -> Scene:
    """The errors of six men in many simulated studies, which scatter equally, beside their residuals, which scatter least for the tallest man."""
    rng, sigma, studies, drawn = np.random.default_rng(0), 10, 100_000, 150
    errors = sigma * rng.standard_normal((studies, len(HEIGHT)))
    dx = HEIGHT - HEIGHT.mean()
    residuals = errors - errors.mean(axis=1, keepdims=True) - np.outer(errors @ dx / (dx @ dx), dx)
    places = HEIGHT.argsort().argsort()
    across = places + rng.uniform(-0.22, 0.22, (drawn, len(HEIGHT)))
    names = {float(place): f"{cm:.0f}" for place, cm in zip(places, HEIGHT, strict=True)}
    panels = []
    for title, values, color in [("Errors", errors, "data"), ("Residuals", residuals, "residual")]:
        spreads = zip(places, values.std(axis=0), strict=True)
        marks = [
            straight(0, 0, (-0.6, 5.6), "muted", width=1),
            points(across, values[:drawn], color, size=2, alpha=0.5),
            text(2.5, 47, "Standard deviation (kg)", "muted"),
            *(text(place, 39, show(sd, 1)) for place, sd in spreads),
        ]
        panels.append(
            Panel(
                marks,
                (-0.6, 5.6),
                (-36, 52),
                "The man of height (cm)",
                "kg",
                title=title,
                xticks=names,
                yticks=[-20, 0, 20],
            )
        )
    tallest = residuals[:, HEIGHT.argmax()]
    return Scene(
        panels,
        f"Each dot is one simulated study. The tallest man's residual has {tallest.var() / sigma**2:.0%} of the variance of his error.",
    )


@explorer()
def normal_plot_of_six() -> Scene:
    """A normal curve cut into six slices of equal area, beside the six men's sorted standardized residuals against the middles of those slices."""
    scores = np.sort(_examine(HEIGHT[:, None], WEIGHT)[1])
    expected, cuts = normal_scores(6), special.ndtri(np.arange(1, 6) / 6)
    grid, over = np.linspace(-3, 3, 121), (-2.5, 2.5)
    bell = [
        band(grid, 0, np.exp(-(grid**2) / 2), "muted", alpha=0.15),
        line(grid, np.exp(-(grid**2) / 2), "muted", width=1.5),
        segments(cuts, 0, cuts, np.exp(-(cuts**2) / 2), "muted"),
        points(expected, 0.05, "highlight", shape="triangle", label="Middle of a slice"),
    ]
    plot = [
        straight(0, 1, over, "muted", width=1),
        segments(expected, -2.4, expected, scores, "highlight", width=1, dash=True),
        points(expected, -2.4, "highlight", shape="triangle"),
        points(expected, scores, size=5, label="One man"),
    ]
    return Scene(
        [
            Panel(
                bell, (-3, 3), (0, 1.1), "Standard deviations", title="Six equal slices", yticks=[]
            ),
            Panel(
                plot, over, over, "Expected if normal", "Standardized residual", title="Normal plot"
            ),
        ],
        f"The lowest of six is expected near {show(expected[0])}, and ours is {show(scores[0])}.",
    )


@explorer(height=Slider("Leave out the man of (cm)", sorted(int(cm) for cm in HEIGHT), 184))
def leave_one_out(height: int) -> Scene:
    """The line through six men and the line without one of them, with the distance that each fitted value moves."""
    kept = height != HEIGHT
    fitted = _examine(HEIGHT[:, None], WEIGHT)[0]
    a, b = fitted_line(HEIGHT[kept], WEIGHT[kept])
    squares = ((a + b * HEIGHT - fitted) ** 2).sum()
    variance = ((WEIGHT - fitted) ** 2).sum() / (len(HEIGHT) - 2)
    marks = [
        straight(*fitted_line(HEIGHT, WEIGHT), HEIGHTS, label="With him"),
        straight(a, b, HEIGHTS, "muted", width=1.5, dash=True, label="Without him"),
        segments(
            HEIGHT, fitted, HEIGHT, a + b * HEIGHT, "ink", width=4, label="Move of a fitted value"
        ),
        points(HEIGHT[kept], WEIGHT[kept]),
        points(height, WEIGHT[~kept], "highlight", shape="square", size=6, label="Left out"),
    ]
    return Scene(
        [Panel(marks, HEIGHTS, (76, 103), *SIX_MEN, handles=[_on_a_man()])],
        f"The six moves, squared, add up to {show(squares, 1)} kg². "
        f"Cook's D = {show(squares / (2 * variance))}.",
    )


@explorer()
def the_gap() -> Scene:
    """One of six men lies far below the line of the other five. The line of all six has come part of the way to meet him, and his residual is the rest."""
    x, y = HEIGHT[0], WEIGHT[0]
    six, five = fitted_line(HEIGHT, WEIGHT), fitted_line(HEIGHT[1:], WEIGHT[1:])
    fitted, others = six[0] + six[1] * x, five[0] + five[1] * x
    marks = [
        straight(*six, HEIGHTS, label="Line of all six"),
        straight(*five, HEIGHTS, "muted", width=1.5, dash=True, label="Line of the other five"),
        segments(x, fitted, x, others, "ink", width=4),
        segments(x, y, x, fitted, width=4),
        text(x - 0.3, others + 1.2, "h × gap", align="right"),
        text(x + 0.4, (y + fitted) / 2, "residual = (1 − h) × gap", "residual", align="left"),
        points(HEIGHT[1:], WEIGHT[1:]),
        points(x, y, "highlight", shape="square", size=6),
    ]
    return Scene(
        [Panel(marks, HEIGHTS, (76, 103), *SIX_MEN)],
        f"His gap is {show(others - y, 1)} kg. The line has come {show(others - fitted, 1)} kg "
        f"to meet him, and {show(fitted - y, 1)} kg are left as his residual.",
    )

"""Lesson 13: what repeated measures, logarithms, weights and robust fits each repair."""

import numpy as np
from numpy.random import Generator

import lecturekit as lk  # its robust fit loads on first use, so other lessons do not wait
import six_men
from diagrams import trend
from lecturekit.explore import (
    Buttons,
    Limits,
    Mark,
    Panel,
    Scene,
    Slider,
    boxes,
    explorer,
    histogram,
    line,
    points,
    segments,
    steps,
    straight,
    text,
)
from lecturekit.explore.tools import fitted_line, show
from lecturekit.stats.estimates import t_quantile
from lecturekit.stats.inputs import Floats
from lecturekit.stats.least_squares import solve

SLEEP, MAMMALS = lk.load("sleep"), lk.load("mammals")
STUDIES = 2000


@explorer()
def sleep_lines() -> Scene:
    """Reaction times of 18 people over ten days, joined person by person, beside each person's own fitted line."""
    times = SLEEP["reaction"].to_numpy().reshape(18, 10)  # the rows run by person, then by day
    day = np.arange(10.0)
    a, b = np.array([fitted_line(day, own) for own in times]).T
    before = [
        boxes(-0.3, 180, 2.2, 490, "muted", alpha=0.12, edge=False),
        text(0.95, 465, "Training,", "muted"),
        text(0.95, 442, "baseline", "muted"),
    ]
    joined = np.column_stack([times, np.full(len(times), np.nan)])
    records = [line(np.r_[day, np.nan], joined, "data", width=1.2, alpha=0.7)]
    lines = [
        straight(a, b, (0, 9), "data", width=1.2, alpha=0.7, label="One person"),
        straight(a.mean(), b.mean(), (0, 9), width=4, label="The average line"),
    ]
    return Scene(
        [
            Panel(marks, (-0.3, 9.3), (180, 490), "Day", "Reaction time (ms)", title=title)
            for marks, title in [(before + records, "180 rows"), (lines, "18 lines")]
        ],
        f"The slopes run from {show(b.min(), 1)} to {show(b.max(), 1)} ms per day.",
    )


@explorer(
    seed=2,
    readings=Slider("Readings each", [3, 10, 30, 100, 300], 10),
    people=Slider("People", [6, 18, 54, 180], 18),
)
def more_rows(readings: int, people: int, rng: Generator) -> Scene:
    """Intervals for the mean slope from 30 simulated sleep studies, computed from the rows and from the people.

    The spreads are near those of the real study. A study's sums of squares are drawn directly,
    so that many rows take no longer than few.
    """
    truth, level_sd, slope_sd, sigma = 10, 37, 6, 25
    rows, sxx = people * readings, readings * np.linspace(0, 9, readings).var()
    slope_variance = slope_sd**2 + sigma**2 / sxx  # of one person's fitted slope
    b = truth + (slope_variance / people) ** 0.5 * rng.standard_normal(STUDIES)
    slopes = slope_variance * rng.chisquare(people - 1, STUDIES)
    levels = (level_sd**2 + sigma**2 / readings) * rng.chisquare(people - 1, STUDIES)
    rss = sxx * slopes + readings * levels + sigma**2 * rng.chisquare(rows - 2 * people, STUDIES)
    reaches = {
        f"As {rows:,} independent rows": t_quantile(rows - 2)
        * np.sqrt(rss / (rows - 2) / (people * sxx)),
        f"As {people} people": t_quantile(people - 1) * np.sqrt(slopes / (people - 1) / people),
    }
    panels, shares = [], []
    for title, reach in reaches.items():
        covers = np.abs(b - truth) <= reach
        marks = [
            segments(truth, -1, truth, 30, "truth", width=2.5, label="True mean slope"),
            *_intervals(b, reach, truth, (-10, 30), np.arange(30.0)),
        ]
        panels.append(
            Panel(
                marks,
                (-10, 30),
                (-1, 30),
                "Slope (ms per day)",
                title=title,
                xticks=[0, 10, 20],
                yticks=[],
            )
        )
        shares.append(covers.mean())
    return Scene(
        panels,
        f"In {STUDIES:,} studies, {shares[0]:.0%} of the left intervals contain the truth, "
        f"and {shares[1]:.0%} of the right ones.",
    )


@explorer(logs=Buttons("Take the log of", ["Neither", "Body", "Brain", "Both"]))
def log_scales(logs: str) -> Scene:
    """Brain against body mass in 62 mammals, on plain or logarithmic scales, beside the residuals of the fitted line."""
    x, y = MAMMALS["body"].to_numpy(), MAMMALS["brain"].to_numpy()
    xlim, ylim, xlabel, ylabel = (-300, 7000), (-900, 7000), "Body (kg)", "Brain (g)"
    if logs in ("Body", "Both"):
        x, xlim, xlabel = np.log(x), (-6, 10), "log of body (kg)"
    if logs in ("Brain", "Both"):
        y, ylim, ylabel = np.log(y), (-3, 13), "log of brain (g)"
    a, b = fitted_line(x, y)
    residuals = y - a - b * x
    e = residuals / np.sqrt(residuals @ residuals / (len(x) - 2))
    leverage = solve(x[:, None], y).variance(x[:, None])
    data = [trend(x, y), points(x, y)]
    left = [straight(0, 0, xlim, "muted", width=1), points(x, e, "residual")]
    return Scene(
        [
            Panel(data, xlim, ylim, xlabel, ylabel, title="Data and line"),
            Panel(left, xlim, (-6.5, 6.5), xlabel, "Residual ÷ σ̂", title="Residuals"),
        ],
        f"The largest residual is {show(np.abs(e).max(), 1)} times σ̂, "
        f"and the largest leverage is {show(leverage.max())}.",
    )


@explorer(
    seed=1,
    funnel=Slider("Scatter ratio", [1, 2, 5, 10, 20], 10),
    trust=Buttons("Weights", ["Equal", "1 / variance", "Backwards"]),
)
def weights(funnel: int, trust: str, rng: Generator) -> Scene:
    """A simulated sample whose scatter grows with x, each point sized by its weight, beside the slopes from many such samples."""
    x, over = np.linspace(0, 10, 25), (-0.2, 2.2)
    sd = np.linspace(1, funnel, len(x))
    sd *= 2.5 / np.sqrt((sd**2).mean())
    y = 5 + x + sd * rng.standard_normal((STUDIES, len(x)))
    chosen = sd ** {"Equal": 0, "1 / variance": -2, "Backwards": 2}[trust]
    # A fitted slope is a fixed combination of the y values, so one product gives every study's.
    deviations = [(w, x - np.average(x, weights=w)) for w in (np.ones(len(x)), chosen)]
    plain, weighted = (y @ (w * dx) / (w @ dx**2) for w, dx in deviations)
    sizes = 2 + 3 * np.sqrt(np.minimum(chosen / chosen.mean(), 6))
    sample = [
        straight(5, 1, (0, 10), "truth", dash=True, label="True line"),
        straight(*fitted_line(x, y[0], chosen), (0, 10), label="Fit with these weights"),
        *(points(u, v, size=size, alpha=0.7) for u, v, size in zip(x, y[0], sizes, strict=True)),
    ]
    slopes = [
        histogram(plain, over, "muted", bins=48, alpha=0.3, label="Fits with equal weights"),
        histogram(weighted, over, "fit", bins=48, alpha=0.4),
        segments(1, 0, 1, 4.6, "truth", width=2.5, dash=True),
    ]
    return Scene(
        [
            Panel(sample, (-0.6, 10.6), (-3, 29), "x", "y", title="One study"),
            Panel(slopes, over, (0, 4.6), "Fitted slope", title=f"{STUDIES:,} studies", yticks=[]),
        ],
        f"The slopes average {show(weighted.mean(), 1)}. Their standard deviation is "
        f"{show(weighted.std(ddof=1))}, against {show(plain.std(ddof=1))} with equal weights.",
    )


@explorer(
    count=Slider("Wrong values", steps(0, 8), 3),
    error=Slider("Error size", [5, 10, 15, 20], 10),
    wrong=Buttons("Error in", ["y", "x"]),
)
def contamination(count: int, error: int, wrong: str) -> Scene:
    """Thirty points near a line, some of them recorded too high in y or in x, with the least-squares and the robust line."""
    x, noise = np.linspace(0, 10, 30), np.random.default_rng(6).standard_normal(30)
    tilt = fitted_line(x, noise)  # taken out, so that only the wrong values move the line
    y = 3 + x + noise - tilt[0] - tilt[1] * x
    bad = np.isin(np.arange(30), [1, 7, 4, 10, 13, 2, 16, 8][:count])
    (y if wrong == "y" else x)[bad] += error
    (a, b), robust = fitted_line(x, y), lk.robust("y ~ x", {"x": x, "y": y})
    (robust_a, robust_b), w = robust.coef, np.asarray(robust.weights)
    over = (0, max(10, x.max()))
    marks = [
        straight(3, 1, over, "truth", width=1.5, label="True line"),
        straight(a, b, over, "ink", width=2, dash=True, label="Least squares"),
        straight(robust_a, robust_b, over, label="Robust fit"),
        points(x[~bad], y[~bad], size=3.5),
        points(x[bad], y[bad], "highlight", shape="triangle", label="Wrong value"),
    ]
    counted = f" The wrong values get an average weight of {show(w[bad].mean())}." if count else ""
    return Scene(
        [Panel(marks, (-0.5, 10.5 if wrong == "y" else 27), (0, 31), "x", "y")],
        f"The true slope is 1. Least squares finds {show(b)}, and the robust fit {show(robust_b)}."
        + counted,
    )


@explorer()
def six_doses() -> Scene:
    """The mean effect at six doses, each dot sized by its number of animals. The plain line is pulled down by the one animal at the highest dose, and the weighted line is not."""
    dose, effect = np.arange(1.0, 7), np.array([3.0, 5, 7, 9, 12, 8])
    animals, over = np.array([20.0, 20, 10, 10, 4, 1]), (0.4, 6.6)
    plain, weighted = fitted_line(dose, effect), fitted_line(dose, effect, animals)
    marks = [
        straight(*plain, over, "ink", width=2, dash=True, label="Every dot counts the same"),
        straight(*weighted, over, label="Weighted"),
    ]
    for x, y, count in zip(dose, effect, animals, strict=True):
        marks += [
            points(x, y, size=3 * count**0.5, alpha=0.7),
            text(x - 0.1, y + 1.1, f"n = {count:.0f}", align="right"),
        ]
    return Scene(
        [Panel(marks, (0, 6.7), (0, 15), "Dose", "Mean effect")],
        f"The slope is {show(weighted[1])} with weights, and {show(plain[1])} without.",
    )


def _intervals(b: Floats, reach: Floats, truth: float, over: Limits, rows: Floats) -> list[Mark]:
    """The first studies' intervals, one at each of these heights, with those that miss marked."""
    b, reach = b[: len(rows)], reach[: len(rows)]
    hit = np.abs(b - truth) <= reach
    low, high = np.clip([b - reach, b + reach], *over)
    return [
        segments(
            low[hit], rows[hit], high[hit], rows[hit], "data", label="One study's 95% interval"
        ),
        segments(
            low[~hit], rows[~hit], high[~hit], rows[~hit], "fit", width=3.5, label="One that misses"
        ),
    ]


def _slopes_and_errors(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """For each row of y, its slope on x with the usual and the sandwich standard error."""
    n, dx = len(x), x - x.mean()
    pull = dx / (dx @ dx)
    b, leverage = y @ pull, 1 / n + dx * pull
    e = y - y.mean(axis=1, keepdims=True) - np.outer(b, dx)
    usual = (e**2).sum(axis=1) / (n - 2) * (pull @ pull)
    return b, np.sqrt(usual), np.sqrt((e / (1 - leverage)) ** 2 @ pull**2)


@explorer(
    seed=1,
    scatter=Buttons("Scatter", ["Funnel", "Even", "Reversed"]),
    n=Slider("Cases n", [15, 30, 60, 120], 60),
)
def sandwich(scatter: str, n: int, rng: Generator) -> Scene:
    """A simulated sample with few cases at high x, beside the usual and the sandwich intervals for the slope in 20 such studies."""
    x = -3 * np.log1p(-np.linspace(0, 1, n) * (1 - np.exp(-10 / 3)))  # thinning out from 0 to 10
    sd = {"Funnel": 0.5 + 0.6 * x, "Even": np.full(n, 2.5), "Reversed": 4.3 - 0.4 * x}[scatter]
    y = 5 + x + sd * rng.standard_normal((STUDIES, n))
    b, *errors = _slopes_and_errors(x, y)
    usual, mended = (t_quantile(n - 2) * se for se in errors)
    over, rows = (-0.8, 2.8), np.arange(20.0)
    sample = [straight(5, 1, (0, 10), "truth", label="True line"), points(x, y[0], size=3)]
    intervals = [
        segments(1, -1, 1, 44, "truth", width=2.5),
        segments(over[0], 21.5, over[1], 21.5, "muted", width=1),
        *_intervals(b, usual, 1, over, rows + 24),
        *_intervals(b, mended, 1, over, rows),
    ]
    names = {33.5: "Usual", 9.5: "Sandwich"}
    return Scene(
        [
            Panel(sample, (-0.5, 10.5), (-8, 32), "x", "y", title="One study"),
            Panel(intervals, over, (-1, 44), "Slope", title="20 studies, both ways", yticks=names),
        ],
        f"In {STUDIES:,} studies, {np.mean(abs(b - 1) <= usual):.0%} of the usual intervals contain "
        f"the truth, and {np.mean(abs(b - 1) <= mended):.0%} of the sandwich ones.",
    )


@explorer()
def one_slip() -> Scene:
    """Six men, one of them with his weight typed in pounds. The least-squares line tilts towards him, and the robust line stays with the other five."""
    x, y = six_men.HEIGHT, np.r_[six_men.WEIGHT[:-1], 200]
    plain, robust = fitted_line(x, y), lk.robust("y ~ x", {"x": x, "y": y})
    (a, b), over = robust.coef, (169, 196)
    marks = [
        straight(*plain, over, "ink", width=2, dash=True, label="Least squares"),
        straight(a, b, over, label="Robust fit"),
        points(x[:-1], y[:-1]),
        points(x[-1], y[-1], "highlight", shape="triangle", size=7, label="Typed in pounds"),
    ]
    return Scene(
        [Panel(marks, over, (60, 210), "Height (cm)", "Weight as typed")],
        f"Least squares finds a slope of {show(plain[1])} kg per cm, and the robust fit {show(b)}.",
    )

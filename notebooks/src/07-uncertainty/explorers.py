"""Lesson 07: how the fitted line varies from study to study, and the two bands around it."""

import numpy as np
from numpy.random import Generator

import six_men
from lecturekit.datasets import load
from lecturekit.explore import (
    Buttons,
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
from lecturekit.explore.tools import show
from lecturekit.stats.estimates import t_quantile
from lecturekit.stats.least_squares import solve

STUDIES, DRAWN = 1000, 30
A, B = -26, 1.8  # an invented truth, close to the line of the 241 men
MEN = load("bodyfat")
# Shuffled, so that the first n men are a sample. With this seed the small samples are typical ones.
ORDER = np.random.default_rng(6).permutation(len(MEN))
BMI, FAT = MEN["bmi"].to_numpy()[ORDER], MEN["bodyfat"].to_numpy()[ORDER]
HEIGHTS = six_men.HEIGHT
TRUE_LINE, SIGMA = (-30, 0.65), 7  # the truth that the lesson invents for their weights
HEIGHT_RANGE = (166, 196)
WOBBLES = {
    "Level": "An error of level is the same at every height.",
    "Tilt": "An error of tilt is 0 at the mean height, and grows towards the ends.",
    "Both": "Together, the errors of level and tilt make a bundle with a waist.",
}
LEVELS = {"50%": 0.5, "80%": 0.8, "95%": 0.95, "99%": 0.99}


@explorer(
    n=Slider("Men per study n", [10, 20, 40, 80, 160], 10),
    spread=Slider("SD of their BMI", [2, 3, 4], 2),
    sigma=Slider("Scatter σ", [1, 2, 3, 4, 5], 4),
)
def many_lines(n: int, spread: int, sigma: int, rng: Generator) -> Scene:
    """Lines fitted to repeated samples from one true line, beside a histogram of their slopes."""
    u = np.linspace(-1, 1, n)
    u *= spread / u.std(ddof=1)
    x, over = 26 + u, (18, 34)
    y = A + B * x + sigma * rng.standard_normal((STUDIES, n))
    slopes = y @ u / (u @ u)
    intercepts = y.mean(axis=1) - slopes * x.mean()
    left = [
        straight(
            intercepts[:DRAWN], slopes[:DRAWN], over, width=1, alpha=0.45, label="Fitted lines"
        ),
        points(x, y[0], size=3, label="The first study"),
        straight(A, B, over, "truth", label="True line"),
    ]
    reach = (-1.5, 5.1)
    bars = histogram(slopes, reach, "fit", bins=55)
    top = 1.1 * bars.y.max()
    right = [bars, segments(B, 0, B, top, "truth", width=2.5)]
    return Scene(
        [
            Panel(left, over, (-15, 57), "BMI (kg/m²)", "Body fat (%)", title=f"{DRAWN} studies"),
            Panel(right, reach, (0, top), "Fitted slope", title=f"{STUDIES:,} studies", yticks=[]),
        ],
        f"The true slope is {B}. The fitted slopes average {show(slopes.mean(), 1)}, "
        f"with a standard deviation of {show(slopes.std(ddof=1))}.",
    )


@explorer(
    n=Slider("Men in the study n", [10, 20, 60, 120, 241], 20),
    bmi=Slider("BMI x*", steps(19, 34), 25),
    level=Buttons("Confidence level", LEVELS, "95%"),
)
def two_bands(n: int, bmi: int, level: str) -> Scene:
    """Body fat against BMI in some of the men, with a narrow confidence band and a wide prediction band."""
    x, y = BMI[:n], FAT[:n]
    solution = solve(x[:, None], y)
    sigma = np.linalg.norm(solution.residuals(x[:, None], y)) / (n - 2) ** 0.5
    grid = np.linspace(18.5, 34.5, 33)
    fitted, variance = solution.predict(grid[:, None]), solution.variance(grid[:, None])
    narrow, wide = (
        t_quantile(n - 2, LEVELS[level]) * sigma * np.sqrt(own + variance) for own in (0, 1)
    )
    centre, for_mean, for_man = (np.interp(bmi, grid, v) for v in (fitted, narrow, wide))
    marks = [
        band(grid, fitted - wide, fitted + wide, "residual", alpha=0.15, label="Prediction band"),
        band(grid, fitted - narrow, fitted + narrow, alpha=0.3, label="Confidence band"),
        points(x, y, size=3),
        line(grid, fitted, width=1.5),
        segments(bmi, centre - for_man, bmi, centre + for_man, width=2.5),
        segments(bmi, centre - for_mean, bmi, centre + for_mean, "fit", width=6),
    ]
    return Scene(
        [
            Panel(
                marks,
                (18.5, 34.5),
                (-22, 68),
                "BMI (kg/m²)",
                "Body fat (%)",
                handles=[lambda bmi: (bmi, np.interp(bmi, grid, fitted + wide))],
            )
        ],
        f"At BMI {bmi} the line gives {show(centre, 1)}%. The {level} intervals reach "
        f"± {show(for_mean, 1)} points for the mean, and ± {show(for_man, 1)} for one man.",
    )


@explorer(wobble=Buttons("Show the error of", WOBBLES, "Both"))
def level_and_tilt(wobble: str) -> Scene:
    """Lines from 40 simulated studies of six men, with only their error of level, only their error of tilt, or both."""
    errors = SIGMA * np.random.default_rng(2).standard_normal((40, len(HEIGHTS)))
    u = HEIGHTS - HEIGHTS.mean()
    lift = 0 if wobble == "Tilt" else errors.mean(axis=1)
    turn = 0 if wobble == "Level" else errors @ u / (u @ u)
    a, b = TRUE_LINE[0] + lift - turn * HEIGHTS.mean(), TRUE_LINE[1] + turn
    marks = [
        straight(a, b, HEIGHT_RANGE, width=1, alpha=0.45, label="Lines of 40 simulated studies"),
        straight(*TRUE_LINE, HEIGHT_RANGE, "truth", label="True line"),
    ]
    return Scene(
        [Panel(marks, HEIGHT_RANGE, (62, 114), "Height (cm)", "Weight (kg)")], WOBBLES[wobble]
    )


@explorer()
def three_variances() -> Scene:
    """The variance of a prediction at each height, stacked from three parts: the new man's own error, the line's level and its tilt."""
    grid, u = np.arange(HEIGHT_RANGE[0], HEIGHT_RANGE[1] + 1), HEIGHTS - HEIGHTS.mean()
    man, level = SIGMA**2, SIGMA**2 / len(u)
    tilt = (grid - HEIGHTS.mean()) ** 2 * SIGMA**2 / (u @ u)
    marks = [
        band(grid, 0, man, "residual", alpha=0.3, label="The man"),
        band(grid, man, man + level, "fit", alpha=0.6, label="The level"),
        band(grid, man + level, man + level + tilt, "highlight", alpha=0.35, label="The tilt"),
        segments(190, 0, 190, 90, "muted", dash=True),
    ]
    return Scene(
        [Panel(marks, HEIGHT_RANGE, (0, 90), "The new man's height (cm)", "Variance (kg²)")],
        f"At 190 cm the man brings a variance of {man}, the level {show(level, 1)} "
        f"and the tilt {show(tilt[grid == 190][0], 1)} kg².",
    )

"""Lesson 06: a deviation in two parts, the variance in two parts, and the gain."""

import numpy as np

import six_men
from lecturekit.datasets import label, load
from lecturekit.explore import (
    Buttons,
    Mark,
    Panel,
    Scene,
    Slider,
    band,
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

MEN = load("bodyfat")
X, Y = six_men.HEIGHT, six_men.WEIGHT
BMI, FAT = MEN["bmi"].to_numpy(), MEN["bodyfat"].to_numpy()
RANGES = {"age": (18, 85), "weight": (52, 117), "bmi": (18, 35), "abdomen": (66, 122)}
PARTS = {"Total": "data", "Explained": "fit", "Residual": "residual"}
# The BMI and body fat near which to pick a man, so that every mix of signs turns up.
EXAMPLES = [(30, 35), (31, 24), (28, 15), (25.2, 30), (22, 24), (21, 11), (22, 4)]


def _mean_line(y: float, over: tuple[float, float]) -> Mark:
    return straight(y, 0, over, "muted", width=1.5, dash=True, label="Mean")


def _bars(values: dict[str, float], colors: list[str], gap: float, digits: int = 1) -> list[Mark]:
    """A bar for each value at 0, 1, 2, ..., with its number above it."""
    marks = []
    for i, (value, color) in enumerate(zip(values.values(), colors, strict=True)):
        marks.append(boxes(i - 0.35, 0, i + 0.35, value, color, alpha=0.6))
        marks.append(text(i, max(value, 0) + gap, show(value, digits)))
    return marks


@explorer(man=Slider("Man", steps(1, len(EXAMPLES))))
def two_parts(man: int) -> Scene:
    """Body fat against BMI, with one man's distance from the mean split at the fitted line."""
    near_bmi, near_fat = EXAMPLES[man - 1]
    i = np.argmin(np.hypot((BMI - near_bmi) / BMI.std(), (FAT - near_fat) / FAT.std()))
    a, b = fitted_line(BMI, FAT)
    # Rounded first, so that the numbers of the read-out add up.
    x, y, fitted, mean = BMI[i], FAT[i], round(a + b * BMI[i], 1), round(FAT.mean(), 1)
    marks = [
        points(BMI, FAT, "muted", alpha=0.25),
        _mean_line(mean, RANGES["bmi"]),
        straight(a, b, RANGES["bmi"], width=1.5),
        segments(x - 0.22, mean, x - 0.22, y, "data", width=4, label="Total deviation"),
        segments(x, mean, x, fitted, "fit", width=4, label="Explained part"),
        segments(x + 0.22, fitted, x + 0.22, y, width=4, label="Residual part"),
        points(x, y, "highlight", size=6),
    ]
    return Scene(
        [Panel(marks, RANGES["bmi"], (0, 42), "BMI (kg/m²)", "Body fat (%)")],
        f"Total {show(y - mean, 1, True)} = explained {show(fitted - mean, 1, True)} "
        f"and residual {show(y - fitted, 1, True)}, in percentage points.",
    )


@explorer(factor=Slider("Least-squares slope times", steps(0, 2, 0.1), 1))
def mixed_term(factor: float) -> Scene:
    """Six men and a line through their means, beside the total sum of squares and its three terms."""
    best = fitted_line(X, Y)[1]
    b = factor * best
    explained = b * (X - X.mean())
    fitted = Y.mean() + explained
    e, over = Y - fitted, (169, 196)
    sums = {
        "Total": ((Y - Y.mean()) ** 2).sum(),
        "Explained": explained @ explained,
        "Residual": e @ e,
        "Mixed": 2 * explained @ e,
    }
    left = [
        _mean_line(Y.mean(), over),
        straight(Y.mean() - b * X.mean(), b, over, label="The line"),
        segments(X, fitted, X, Y, width=2.5, label="Residuals"),
        points(X, Y, label="Six men"),
    ]
    right = [
        *_bars(sums, [*PARTS.values(), "highlight"], 55),
        segments(-0.6, 0, 3.6, 0, "muted", width=1),
    ]
    total, *terms = (show(value, 1) for value in sums.values())
    return Scene(
        [
            Panel(
                left,
                over,
                (70, 110),
                "Height (cm)",
                "Weight (kg)",
                handles=[lambda factor: (over[1], Y.mean() + factor * best * (over[1] - X.mean()))],
            ),
            Panel(right, (-0.6, 3.6), (-650, 750), "", "Sum (kg²)", xticks=dict(enumerate(sums))),
        ],
        f"Slope {show(b)} kg per cm. The total of {total} is made of explained {terms[0]}, "
        f"residual {terms[1]} and mixed {terms[2]}.",
    )


@explorer(part=Buttons("Show", PARTS), predictor=Buttons("Predictor", RANGES, "bmi"))
def variance_split(part: str, predictor: str) -> Scene:
    """The total, explained or residual part of 241 men's body fat, beside the variance of each part."""
    x, over = MEN[predictor].to_numpy(), RANGES[predictor]
    a, b = fitted_line(x, FAT)
    fitted, mean = a + b * x, FAT.mean()
    ends = {"Total": (mean, FAT), "Explained": (mean, fitted), "Residual": (fitted, FAT)}
    variances = {name: np.var(high - low, ddof=1) for name, (low, high) in ends.items()}
    left = [
        segments(x, ends[part][0], x, ends[part][1], PARTS[part], width=1, alpha=0.6),
        points(x, FAT, size=2.2, label="241 men"),
        _mean_line(mean, over),
        straight(a, b, over, label="Fitted line"),
    ]
    total, explained, residual = variances.values()
    return Scene(
        [
            Panel(left, over, (0, 42), label(predictor, MEN), "Body fat (%)", title=part),
            Panel(
                _bars(variances, list(PARTS.values()), 3, digits=2),
                (-0.6, 2.6),
                (0, 72),
                ylabel="Variance",
                xticks=dict(enumerate(variances)),
            ),
        ],
        f"Of a variance of {total:.2f}, the line explains {explained:.2f} and leaves "
        f"{residual:.2f}. The explained share is {explained / total:.2f}.",
    )


@explorer(r=Slider("Correlation r", [*steps(0, 0.95, 0.05), 0.99, 1.0], 0.5))
def gain(r: float) -> Scene:
    """A simulated cloud with its spread around the mean and around the line, beside the gain at every r."""
    x, y = cloud(np.random.default_rng(2), 200, r)
    remains, ends = (1 - r**2) ** 0.5, np.array([-3.2, 3.2])
    left = [
        segments(-3.2, [-2, 2], 3.2, [-2, 2], "muted", dash=True, label="Mean ± 2 SD"),
        band(
            ends,
            r * ends - 2 * remains,
            r * ends + 2 * remains,
            "residual",
            alpha=0.18,
            label="Line ± 2 residual SD",
        ),
        points(x, y, size=2.5, label="Simulated cases"),
        straight(0, r, (-3.2, 3.2)),
    ]
    turn = np.linspace(0, np.pi / 2, 60)
    right = [
        line(np.sin(turn), 100 * np.sin(turn) ** 2, "ink", width=1.5, dash=True),
        line(np.sin(turn), 100 * (1 - np.cos(turn))),
        text(0.66, 54, "r²", align="right"),
        text(0.8, 27, "Gain", "fit", align="left"),
        points(r, 100 * r**2, "ink", shape="diamond", size=4),
        points(r, 100 * (1 - remains), "fit", size=6),
    ]
    return Scene(
        [
            Panel(left, (-3.2, 3.2), (-4.2, 4.2), "x (z-score)", "y (z-score)"),
            Panel(
                right,
                (-0.03, 1.03),
                (-3, 103),
                "Correlation r",
                "Per cent",
                handles=[lambda r: (r, 100 * (1 - np.sqrt(1 - r**2)))],
            ),
        ],
        f"r = {show(r)} explains {r**2:.0%} of the variance. The scatter keeps {remains:.0%} "
        f"of its width: a gain of {1 - remains:.0%}.",
    )


@explorer()
def square_of_a_sum() -> Scene:
    """One man's squared deviation, cut into the squares of its explained and residual parts and two strips that mix them."""
    total = Y[1] - Y.mean()
    p = fitted_line(X, Y)[1] * (X[1] - X.mean())
    q, middle = total - p, (p + total) / 2
    marks = [
        boxes(0, 0, p, p, "fit", alpha=0.55, label="Explained²"),
        boxes(p, p, total, total, label="Residual²"),
        boxes([0, p], [p, 0], [p, total], [total, p], "highlight", label="Mixed"),
        text(p / 2, p / 2, show(p**2, 1)),
        text(middle, middle, show(q**2, 1)),
        text(p / 2, middle, show(p * q, 1)),
        text(middle, p / 2, show(p * q, 1)),
    ]
    side, parts = (0, total), {p / 2: show(p, 1), middle: show(q, 1)}
    name = "Explained + residual (kg)"
    return Scene(
        [Panel(marks, side, side, name, name, xticks=parts, yticks=parts, square=True)],
        f"The second man's whole square is {total:.0f}² = {total**2:.0f} kg². The squares of his two "
        f"parts cover {show(p**2 + q**2, 1)}, and the gold strips the other {show(2 * p * q, 1)}.",
    )

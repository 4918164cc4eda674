"""Lesson 01: covariance as signed rectangles, and what units do to it."""

import numpy as np

import six_men
from lecturekit.datasets import load
from lecturekit.explore import (
    XY,
    Buttons,
    Drag,
    Mark,
    Panel,
    Scene,
    boxes,
    explorer,
    points,
    segments,
    text,
)
from lecturekit.explore.tools import show
from lecturekit.stats.correlation import covariance
from lecturekit.stats.inputs import Floats
from lecturekit.stats.report import number

MEN = load("bodyfat")
HEIGHT, WEIGHT = MEN["height"].to_numpy(), MEN["weight"].to_numpy()
LENGTHS = {"m": 0.01, "inches": 1 / 2.54, "cm": 1, "mm": 10}
MASSES = {"kg": 1, "lb": 1 / 0.454, "g": 1000}


def _means(x: Floats, y: Floats) -> Mark:
    across, up = x.mean(), y.mean()
    return segments(
        [across, 0], [0, up], [across, 300], [300, up], "muted", dash=True, label="The two means"
    )


@explorer()
def quadrants() -> Scene:
    """Weight against height in 241 men, cut into four corners by lines at the two means."""
    agree = (HEIGHT - HEIGHT.mean()) * (WEIGHT - WEIGHT.mean()) > 0
    marks = [
        _means(HEIGHT, WEIGHT),
        points(HEIGHT[agree], WEIGHT[agree], label="Same side of both means"),
        points(
            HEIGHT[~agree],
            WEIGHT[~agree],
            "highlight",
            shape="triangle",
            alpha=0.85,
            label="Opposite sides of the means",
        ),
        text(199, 120, "tall and heavy", "data", align="right"),
        text(159, 48, "short and light", "data", align="left"),
        text(159, 120, "short but heavy", align="left"),
        text(199, 48, "tall but light", align="right"),
    ]
    return Scene(
        [Panel(marks, (158, 200), (44, 124), "Height (cm)", "Weight (kg)")],
        f"{agree.sum()} men are on the same side of both means; {(~agree).sum()} are not.",
    )


@explorer(men=Drag(six_men.HEIGHT, six_men.WEIGHT, main=1))
def rectangles(men: XY) -> Scene:
    """Six men, each joined to the point of the two means by a rectangle that counts plus or minus."""
    x, y = men
    product = (x - x.mean()) * (y - y.mean())
    plus = product >= 0
    marks = [
        _means(x, y),
        boxes(
            x.mean(), y.mean(), x[plus], y[plus], "data", alpha=0.2, label="Rectangle counts plus"
        ),
        boxes(
            x.mean(),
            y.mean(),
            x[~plus],
            y[~plus],
            "highlight",
            alpha=0.35,
            label="Rectangle counts minus",
        ),
        points(x, y, drag="men"),
    ]
    # Two men who are close together push each other's labels apart.
    across, up = x[:, None] - x, y[:, None] - y
    push = 1.5 * (np.sign(up) * (np.hypot(across, up) < 3)).sum(axis=1)
    for u, v, value in zip(x, (y + push).clip(67, 109), product, strict=True):
        side = "left" if x.mean() < u < 196 or u < 166 else "right"
        marks.append(
            text(u + (1.4 if side == "left" else -1.4), v, show(value, 0, sign=True), align=side)
        )
    return Scene(
        [Panel(marks, (162, 200), (65, 111), "Height (cm)", "Weight (kg)")],
        f"Plus {show(product[plus].sum(), 0)}, minus {show(-product[~plus].sum(), 0)}. "
        f"Covariance = {show(product.sum(), 0)} / 5 = {show(covariance(x, y), 1)} cm·kg.",
    )


@explorer()
def rectangles_in_a_v() -> Scene:
    """Six invented men in a symmetric V, whose plus and minus rectangles cancel in pairs."""
    return rectangles(men=([168, 172, 177, 185, 190, 194], [104, 84, 76, 76, 84, 104])).scene()


@explorer(height=Buttons("Height in", LENGTHS, "cm"), weight=Buttons("Weight in", MASSES))
def units(height: str, weight: str) -> Scene:
    """Weight against height in 241 men. A change of units changes only the numbers on the axes."""
    across, up = LENGTHS[height], MASSES[weight]
    x, y = HEIGHT * across, WEIGHT * up
    limits = (158 * across, 200 * across), (48 * up, 120 * up)
    return Scene(
        [Panel([points(x, y)], *limits, f"Height ({height})", f"Weight ({weight})")],
        f"The same 241 men. Covariance = {number(covariance(x, y), 3)} {height}·{weight}.",
    )

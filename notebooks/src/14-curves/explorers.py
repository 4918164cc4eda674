"""Lesson 14: three kinds of curve through one boy's growth."""

from functools import cache
from typing import Any

import numpy as np

import lecturekit as lk  # its curves and smoothers load on first use, so other lessons do not wait
from lecturekit.explore import (
    Buttons,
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
    text,
)
from lecturekit.explore.tools import show
from lecturekit.stats.inputs import Floats
from lecturekit.stats.least_squares import Solution, solve
from quick import typical_misses

BOY = lk.load("growth").query("child == 'boy10'")
AGE, HEIGHT = BOY["age"].to_numpy(), BOY["height"].to_numpy()
MIDDLE, INCREMENT = (AGE[1:] + AGE[:-1]) / 2, np.diff(HEIGHT) / np.diff(AGE)
LABELS = ("Age (years)", "Increment (cm/year)")
DEGREES = steps(1, 16)
# At the same position, the three methods are about equally flexible.
BANDWIDTHS = {
    "Kernel": [0.5, 0.8, 1.2, 1.8, 2.5, 4, 6],
    "LOWESS": [0.14, 0.17, 0.24, 0.3, 0.4, 0.6, 0.8],
    "Spline": [0.2, 0.3, 0.5, 0.7, 1, 1.6, 2.5],
}


def _powers(age: Floats, degree: int) -> Floats:
    return (age - MIDDLE.mean())[:, None] ** np.arange(1, degree + 1)


@cache
def _polynomial(degree: int) -> tuple[Solution, float, float]:
    """The fit, and its root mean square miss at the points used and at each point left out."""
    x = _powers(MIDDLE, degree)
    fit = solve(x, INCREMENT)
    return fit, *typical_misses(fit, x, INCREMENT)


@explorer(degree=Slider("Degree", DEGREES, 1))
def polynomial_degree(degree: int) -> Scene:
    """A polynomial through a boy's 30 growth increments, continued to age 20, beside its typical
    miss at each degree, both for the points that it was fitted to and for points left out.
    """
    fit, used, left_out = _polynomial(degree)
    grid = np.linspace(MIDDLE[0], 20, 240)
    curve = fit.predict(_powers(grid, degree))
    left = [
        boxes(MIDDLE[-1], -10, 20, 25, "muted", alpha=0.15, edge=False, label="No data"),
        segments(0, 0, 20, 0, "muted", width=1),
        points(MIDDLE, INCREMENT, size=4),
        line(grid, curve.clip(-30, 45)),
    ]
    seen = DEGREES[:degree]
    near, far = np.array([_polynomial(k)[1:] for k in seen]).T
    right = [
        line(seen, near, "residual", width=1.5),
        line(seen, far, "highlight", width=1.5),
        points(seen, near, "residual", size=4, label="Points used"),
        points(seen, far, "highlight", size=4, shape="square", label="Points left out"),
    ]
    at_19 = fit.predict(_powers(np.array([19.0]), degree))[0]
    return Scene(
        [
            Panel(left, (0, 20), (-10, 25), *LABELS),
            Panel(
                right,
                (0, 17),
                (0, 12),
                "Degree",
                "Typical miss (cm/year)",
                xticks=[1, 4, 8, 12, 16],
                handles=[lambda degree: (degree, [_polynomial(k)[1] for k in degree])],
            ),
        ],
        f"R² = {fit.explained:.3f}. The typical miss is {show(used)} at the points used and "
        f"{show(left_out)} at points left out. Forecast at age 19: {show(at_19, 1)} cm/year.",
    )


@explorer(
    a=Slider("Adult height a", steps(168, 198, 10), 168),
    gain=Slider("Gain a − f(b)", steps(4.5, 7.5), 6.5),
    b=Slider("Age b", steps(12, 15), 12),
    e=Slider("Rate e", steps(0.4, 1.6, 0.4), 1.2),
)
def growth_curve(a: int, gain: float, b: int, e: float) -> Scene:
    """The Preece–Baines curve over a boy's heights, beside its derivative over his increments."""
    shape, grid = (b, 0.11, 1.07, e), np.linspace(1, 18, 120)
    heights = [
        points(AGE, HEIGHT, size=3.5),
        line(grid, lk.preece_baines(grid, a, a - gain, *shape)),
        points(b, a - gain, "highlight", shape="square", size=5, label="Height f(b) at age b"),
    ]
    increments = [
        points(MIDDLE, INCREMENT, size=3.5),
        line(grid, lk.preece_baines_velocity(grid, gain, *shape)),
    ]
    s_heights = ((HEIGHT - lk.preece_baines(AGE, a, a - gain, *shape)) ** 2).sum()
    s_increments = ((INCREMENT - lk.preece_baines_velocity(MIDDLE, gain, *shape)) ** 2).sum()
    return Scene(
        [
            Panel(
                heights,
                (0, 19),
                (20, 210),
                "Age (years)",
                "Height (cm)",
                title="The curve",
                handles=[lambda a, b: (b, a - gain)],
            ),
            Panel(increments, (0, 19), (0, 20), *LABELS, title="Its derivative"),
        ],
        f"The sum of squares S is {show(s_heights, 0)} for the heights "
        f"and {show(s_increments, 0)} for the increments.",
    )


@explorer(
    width=Slider("Smoothing", steps(1, 7), 3),
    method=Buttons("Method", BANDWIDTHS),
    age=Slider("Weights at age", [2, 5, 7, 9, 11, 13, 15, 17], 13),
)
def smoothers(width: int, method: str, age: int) -> Scene:
    """A smooth curve through a boy's growth increments, beside the weight that each increment has
    in the value of the curve at one age.
    """
    from lecturekit.stats.smoothing import WEIGHTS

    bandwidth, span = BANDWIDTHS[method][width - 1], np.ptp(MIDDLE)
    grid = np.linspace(MIDDLE[0], MIDDLE[-1], 134)
    weights = WEIGHTS[method.lower()](
        (np.r_[grid, age] - MIDDLE[0]) / span,
        (MIDDLE - MIDDLE[0]) / span,
        np.ones(len(MIDDLE)),
        bandwidth if method == "LOWESS" else bandwidth / span,
    )
    curve = weights @ INCREMENT
    left = [
        points(MIDDLE, INCREMENT, size=4),
        line(grid, curve[:-1]),
        points(
            age, curve[-1], "highlight", shape="square", size=5, label=f"The curve at age {age}"
        ),
    ]
    right = [
        segments(0, 0, 19, 0, "muted", width=1),
        segments(age, -0.2, age, 0.8, "highlight", dash=True),
        segments(MIDDLE, 0, MIDDLE, weights[-1], "data", width=2),
        points(MIDDLE, weights[-1], size=2.5),
    ]
    size = f"{bandwidth:.0%} of the points" if method == "LOWESS" else f"{bandwidth:.1f} years"
    return Scene(
        [
            Panel(left, (0, 19), (-2, 20), *LABELS),
            Panel(
                right,
                (0, 19),
                (-0.2, 0.8),
                "Age (years)",
                "Weight in the mean",
                handles=[lambda age: (age, 0.72)],
            ),
        ],
        f"Bandwidth: {size}. At age {age} the weighted mean is {show(curve[-1], 1)} cm/year.",
    )


@explorer()
def two_guesses() -> Scene:
    """Twelve rates of an enzyme with two guessed Michaelis–Menten curves. The second passes much closer to the points."""
    runs = lk.load("puromycin").query("state == 'treated'")
    x, y = runs["concentration"].to_numpy(), runs["rate"].to_numpy()
    grid, panels, sums = np.linspace(0, 1.2, 120), [], []
    for half in (0.1, 0.05):
        guessed = 200 * x / (half + x)
        sums.append(show(((y - guessed) ** 2).sum(), 0))
        marks = [
            line(grid, 200 * grid / (half + grid), label="Guessed curve"),
            segments(x, guessed, x, y, width=2.5, label="Miss"),
            points(x, y, size=4, label="One run"),
        ]
        panels.append(
            Panel(
                marks,
                (-0.03, 1.2),
                (0, 220),
                "Substrate (ppm)",
                "Rate (counts/min²)",
                title=f"V = 200, K = {half}",
            )
        )
    return Scene(
        panels, f"The sum of squares S is {sums[0]} on the left, and {sums[1]} on the right."
    )


@explorer()
def two_valleys() -> Scene:
    """A sketch of the sum of squares against one parameter. It has two valleys, and a search that starts above the shallower one ends there."""
    x = np.linspace(-1.7, 1.6, 331)
    s = (x**2 - 1) ** 2 + 0.3 * x + 1
    marks = [line(x, s, "muted", width=2)]
    for start, side, name in [(320, x > 0, "Local minimum"), (135, x < 0, "Deepest valley")]:
        end = int(np.where(side, s, np.inf).argmin())
        way = slice(min(start, end), max(start, end) + 1)
        marks += [
            line(x[way], s[way], width=4, label="The search goes downhill"),
            points(x[start], s[start], size=6, label="Start"),
            points(x[end], s[end], "fit", shape="square", size=6, label="End"),
            text(x[end], s[end] - 0.35, name),
        ]
    return Scene(
        [
            Panel(
                marks, (-1.8, 1.8), (0, 4), "A parameter", "Sum of squares S", xticks=[], yticks=[]
            )
        ],
        "A sketch, with no data behind it. Where a search ends depends on where it starts.",
    )


def _hump(v: Floats) -> Floats:
    """The kernel's height, v bandwidths from its centre."""
    return 0.75 * (1 - v**2)


def _area(v: Any) -> Any:
    """The kernel's area from its centre to v."""
    return 0.75 * (v - v**3 / 3)


@explorer(
    age=Slider("Age wanted", steps(12.5, 13.5, 0.25), 13),
    bandwidth=Slider("Bandwidth (years)", [0.5, 0.75, 1], 1),
)
def kernel_slices(age: float, bandwidth: float) -> Scene:
    """A hump of area 1, cut into one slice for each of six increments, beside those increments and their mean weighted by the slices' areas."""
    near = (MIDDLE > 11.5) & (MIDDLE < 14.5)
    x, y, over = MIDDLE[near], INCREMENT[near], (11.4, 14.6)
    edges = np.r_[x - 0.25, x[-1] + 0.25]
    v = ((edges - age) / bandwidth).clip(-1, 1)
    weights = np.diff(_area(v))
    mean = weights @ y
    hump, data = [segments(edges, 0, edges, 1.55, "muted", width=1, dash=True)], []
    for i, weight in enumerate(weights):
        inside = np.linspace(v[i], v[i + 1], 20)
        top = _hump(inside) / bandwidth
        hump += [
            band(
                age + bandwidth * inside,
                0,
                top,
                "data",
                alpha=0.4,
                edge=True,
                label="The kernel, in slices",
            ),
            text(x[i], 1.68, f"{weight:.0%}"),
        ]
        data.append(points(x[i], y[i], size=2.5 + 13 * weight**0.5, alpha=0.7))
    hump.append(points(x, 0, size=4, label="One increment"))
    data.append(points(age, mean, "highlight", shape="square", size=6, label="Weighted mean"))
    return Scene(
        [
            Panel(
                hump,
                over,
                (-0.08, 1.8),
                LABELS[0],
                title="Each slice's share of the area",
                yticks=[],
                xticks=[12, 13, 14],
                handles=[lambda age: (age, 0.75 / bandwidth)],
            ),
            Panel(
                data, over, (3, 12), *LABELS, title="A larger dot counts more", xticks=[12, 13, 14]
            ),
        ],
        f"At age {age:g} the weighted mean is {show(mean)} cm/year.",
    )


@explorer(count=Slider("Strips", [1, 2, 5, 10, 20], 5))
def kernel_strips(count: int) -> Scene:
    """The kernel, an upturned parabola. Its slice from 0 to half a bandwidth is covered by thin rectangles, whose areas add up to nearly that of the slice."""
    grid, edges = np.linspace(-1, 1, 81), np.linspace(0, 0.5, count + 1)
    heights = _hump((edges[:-1] + edges[1:]) / 2)
    marks = [
        boxes(edges[:-1], 0, edges[1:], heights, "data", alpha=0.35, label="Strips"),
        line(grid, _hump(grid), "ink", width=2, label="The kernel"),
    ]
    return Scene(
        [Panel(marks, (-1.1, 1.1), (0, 0.85), "v: bandwidths from the centre", "Height")],
        f"The strips' areas add up to {heights @ np.diff(edges):.4f}. The slice's is {_area(0.5):.4f}.",
    )

"""Lesson 08: the fitted plane, and what it means to hold a predictor fixed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

import six_men
from diagrams import trend
from lecturekit.datasets import load
from lecturekit.explore import (
    Buttons,
    Handle,
    Limits,
    Mark,
    Panel,
    Scene,
    Slider,
    area,
    band,
    explorer,
    line,
    points,
    segments,
    steps,
    straight,
    text,
)
from lecturekit.explore.tools import fitted_line, show
from lecturekit.stats.inputs import Floats
from lecturekit.stats.least_squares import solve
from lecturekit.stats.regression import regress

MEN = load("bodyfat")
FAT, ABDOMEN, WEIGHT, BMI, RATIO = (
    MEN[name].to_numpy() for name in ("bodyfat", "abdomen", "weight", "bmi", "waist_hip_ratio")
)
SIX = np.array([six_men.HEIGHT, six_men.ABDOMEN, six_men.WEIGHT])
TURNS, TILTS = steps(-90, 90, 5), [0, 10, 20, 30]
RULINGS = 6  # lines drawn on a plane, each way


class _Axis(NamedTuple):
    name: str
    limits: Limits
    ticks: Sequence[int]

    def unit(self, values: Any) -> Floats:
        """Values on the scale of the box, which runs from −1 to 1."""
        low, high = self.limits
        return 2 * (np.asarray(values, dtype=float) - low) / (high - low) - 1


class _Camera(NamedTuple):
    turn: Any  # in radians; 0 looks along y, and a quarter turn along x
    tilt: float  # above the horizontal

    def flat(self, x: Any, y: Any, z: Any) -> tuple[Any, Any]:
        """Places in the box as places on the page. No perspective, so parallels stay parallel."""
        cos, sin = np.cos(self.turn), np.sin(self.turn)
        depth = y * cos - x * sin
        return x * cos + y * sin, z * np.cos(self.tilt) + depth * np.sin(self.tilt)

    def strokes(self, start: Sequence[Any], end: Sequence[Any], color: str, **look: Any) -> Mark:
        return segments(*self.flat(*start), *self.flat(*end), color, **look)

    def sees_top(self, x_slope: float, y_slope: float) -> bool:
        away = y_slope * np.cos(self.turn) - x_slope * np.sin(self.turn)
        return bool(np.tan(self.tilt) + away > 0)


def _box(camera: _Camera, x: _Axis, y: _Axis, z: _Axis) -> list[Mark]:
    """The floor and the two far walls, with scales along the edges that face the reader."""
    near = 1 if camera.turn > 0 else -1
    xs, ys, zs = (axis.unit(axis.ticks) for axis in (x, y, z))
    floor = camera.flat(np.array([-1, 1, 1, -1]), np.array([-1, -1, 1, 1]), -1)
    faint: Any = {"width": 1, "alpha": 0.3}
    post = (-1, -1) if near > 0 else (-1, 1)  # the corner farthest to the left
    marks = [
        area(*floor, "muted", alpha=0.08, edge=True),
        camera.strokes((xs, -1, -1), (xs, 1, -1), "muted", **faint),
        camera.strokes((-1, ys, -1), (1, ys, -1), "muted", **faint),
        camera.strokes((-1, 1, zs), (1, 1, zs), "muted", **faint),
        camera.strokes((-near, -1, zs), (-near, 1, zs), "muted", **faint),
        camera.strokes((-near, 1, -1), (-near, 1, 1), "muted", **faint),
        camera.strokes((*post, -1), (*post, 1), "muted", width=1),
    ]
    for tick, place in zip(z.ticks, zs, strict=True):
        u, v = camera.flat(*post, place)
        marks.append(text(u - 0.04, v, str(tick), "muted", align="right"))
    marks.append(text(-1.45, camera.flat(*post, 1)[1] + 0.13, z.name))
    edges = [
        (x, camera.flat(xs, -1, -1), camera.flat(0, -1, -1), np.cos(camera.turn), -near),
        (y, camera.flat(near, ys, -1), camera.flat(near, 0, -1), abs(np.sin(camera.turn)), near),
    ]
    for axis, (us, vs), (u, v), length, side in edges:
        # A steep edge has its words beside it, and one that points at the reader has none.
        out = side * (1 - length) * np.sin(camera.tilt)
        if length > 0.4:
            marks += [
                text(a + 0.35 * out, b - 0.13, str(tick), "muted")
                for a, b, tick in zip(us, vs, axis.ticks, strict=True)
            ]
        if length > 0.2:
            marks.append(text(np.clip(u + 2.2 * out, -1.5, 1.5), v - 0.35, axis.name))
    return marks


def _plane(data: Floats, axes: Sequence[_Axis], turn: int, tilt: int, residuals: bool) -> Panel:
    """Three rows of data as a cloud in a box, with the plane that predicts the third."""
    camera = _Camera(np.radians(turn), np.radians(tilt))
    x, y, z = (axis.unit(row) for axis, row in zip(axes, data, strict=True))
    a, b1, b2 = solve(np.column_stack([x, y]), z).coef

    def on_plane(u: Any, v: Any) -> tuple[Any, Any, Any]:
        return u, v, a + b1 * u + b2 * v

    def cases(rows: Any, alpha: float) -> list[Mark]:
        top, foot = (x[rows], y[rows], z[rows]), on_plane(x[rows], y[rows])
        few = len(x) < 10
        look: Any = {"width": 3 if few else 1, "alpha": alpha, "label": "Residual"}
        sticks = [camera.strokes(top, foot, "residual", **look)] if residuals else []
        return [*sticks, points(*camera.flat(*top), size=6 if few else 3, alpha=alpha)]

    grid = np.linspace(-1, 1, RULINGS)
    corners = on_plane(np.array([-1, 1, 1, -1]), np.array([-1, -1, 1, 1]))
    in_front = (z > on_plane(x, y)[2]) == camera.sees_top(b1, b2)
    marks = [
        *_box(camera, *axes),
        *cases(~in_front, 0.55),
        area(*camera.flat(*corners), alpha=0.16, edge=True, label="Fitted plane"),
        camera.strokes(on_plane(grid, -1), on_plane(grid, 1), "fit", width=1, alpha=0.4),
        camera.strokes(on_plane(-1, grid), on_plane(1, grid), "fit", alpha=0.9),
        *cases(in_front, 0.9),
    ]
    half, lean = np.cos(camera.tilt), np.sin(camera.tilt)
    ylim = (-half - 1.1 * lean - 0.47, half + max(1.45 * lean, lean + 0.25))

    def near_edge(turn: Floats) -> tuple[Floats, Floats]:
        return _Camera(np.radians(turn), camera.tilt).flat(*on_plane(0, -1))

    return Panel(marks, (-2, 2), ylim, axes=False, handles=[near_edge])


@explorer(turn=Slider("Turn (degrees)", TURNS, -30), tilt=Slider("Tilt (degrees)", TILTS, 20))
def small_plane(turn: int, tilt: int) -> Scene:
    """Six men as points in a box of height, abdomen and weight, each tied to a sloping plane by an upright residual."""
    axes = [
        _Axis("Height (cm)", (168, 196), [175, 190]),
        _Axis("Abdomen (cm)", (80, 104), [85, 100]),
        _Axis("Weight (kg)", (66, 110), [70, 80, 90, 100]),
    ]
    _, b1, b2 = solve(SIX[:2].T, SIX[2]).coef
    return Scene(
        [_plane(SIX, axes, turn, tilt, residuals=True)],
        f"The best plane climbs {show(b1)} kg per cm of height and {show(b2)} kg per cm of abdomen.",
    )


@explorer(
    turn=Slider("Turn (degrees)", TURNS, 30),
    tilt=Slider("Tilt (degrees)", TILTS, 20),
    residuals=Buttons("Residuals", ["hide", "show"]),
)
def rotating_plane(turn: int, tilt: int, residuals: str) -> Scene:
    """241 men in a box of abdomen, weight and body fat, with a plane that climbs along abdomen and falls along weight."""
    axes = [
        _Axis("Weight (kg)", (55, 115), [70, 85, 100]),
        _Axis("Abdomen (cm)", (70, 120), [80, 95, 110]),
        _Axis("Body fat (%)", (-12, 54), [0, 20, 40]),
    ]
    a, b1, b2 = solve(np.column_stack([ABDOMEN, WEIGHT]), FAT).coef
    weight, abdomen = show(b2), show(b1)
    views = {
        0: f"The cloud rises with weight, yet every line of fixed abdomen falls, with slope {weight}.",
        90: f"Along abdomen the cloud rises, and so does the plane, with slope {abdomen}.",
        -70: "Seen edge-on, the plane is a line, and the men lie close to it.",
    }
    equation = (
        f"Body fat = {show(a, 1)} + {abdomen} × abdomen − {show(-b2)} × weight. "
        "Along each strong orange line, abdomen is fixed."
    )
    panel = _plane(np.array([WEIGHT, ABDOMEN, FAT]), axes, turn, tilt, residuals == "show")
    if turn == tilt == 0:
        girths = np.linspace(*axes[1].limits, RULINGS)
        ends = axes[2].unit(a + b1 * girths + b2 * axes[0].limits[1])
        names = [
            text(1.05, end, f"Abdomen {girth:.0f} cm", "fit", align="left")
            for girth, end in zip(girths, ends, strict=True)
        ]
        panel = replace(panel, marks=[*panel.marks, *names])
    return Scene([panel], equation if tilt else views.get(turn, equation))


@explorer(
    within=Slider("Give or take (cm)", [2, 4, 6, 8, 10, 15, 20, 40], 40),
    abdomen=Slider("Abdomen (cm)", steps(80, 106, 2), 92),
)
def hold_fixed(within: int, abdomen: int) -> Scene:
    """Men of similar abdomen are picked out on the left. On the right, a line of body fat on weight is fitted to them alone."""
    inside, over = np.abs(ABDOMEN - abdomen) <= within, (52, 118)
    a, b = fitted_line(WEIGHT[inside], FAT[inside])
    everyone = fitted_line(WEIGHT, FAT)

    def men(y: Floats) -> list[Mark]:
        return [
            points(WEIGHT[~inside], y[~inside], size=3, alpha=0.25),
            points(
                WEIGHT[inside],
                y[inside],
                "highlight",
                size=3.6,
                shape="triangle",
                alpha=0.85,
                label="Men picked",
            ),
        ]

    low, high = np.clip([abdomen - within, abdomen + within], 66, 122)
    span = (WEIGHT[inside].min() - 3, WEIGHT[inside].max() + 3)
    left = [band(over, low, high, "highlight", alpha=0.12), *men(ABDOMEN)]
    strip: list[Handle] = [lambda abdomen: (56, abdomen), lambda within: (64, abdomen + within)]
    right = [
        *men(FAT),
        straight(*everyone, over, "muted", width=1.5, dash=True, label="Line for all men"),
        straight(a, b, span, width=3.5, label="Line for those picked"),
    ]
    return Scene(
        [
            Panel(
                left,
                over,
                (66, 122),
                "Weight (kg)",
                "Abdomen (cm)",
                title="Pick by abdomen",
                handles=strip,
            ),
            Panel(
                right,
                over,
                (-2, 44),
                "Weight (kg)",
                "Body fat (%)",
                title=f"Slope: {show(b, sign=True)}",
            ),
        ],
        f"Among the {inside.sum()} men picked, the slope is {show(b, sign=True)} percentage points per kg. "
        f"Among all men it is {show(everyone[1], sign=True)}.",
    )


@explorer()
def one_at_a_time() -> Scene:
    """Body fat against BMI, abdomen and waist-to-hip ratio. All three clouds rise along their fitted lines."""
    panels: list[Panel] = []
    shares = []
    for name, x, over, digits in [
        ("BMI (kg/m²)", BMI, (18, 35), 2),
        ("Abdomen (cm)", ABDOMEN, (67, 121), 3),
        ("Waist-to-hip ratio", RATIO, (0.77, 1.12), 0),
    ]:
        fit = solve(x[:, None], FAT)
        b = fit.coef[1]
        marks = [points(x, FAT, size=2.5), trend(x, FAT)]
        side = "" if panels else "Body fat (%)"
        panels.append(Panel(marks, over, (-2, 44), name, side, title=f"Slope {show(b, digits)}"))
        shares.append(f"{fit.explained:.0%}")
    return Scene(
        panels,
        "Each point is one of the 241 men. Alone, the three explain {}, {} and {} of the variance.".format(
            *shares
        ),
    )


@explorer()
def bmi_in_company() -> Scene:
    """The slope of BMI, with its 95% interval, in four models of body fat. It is positive, negative or near 0, depending on what is held fixed."""
    models = {
        "Nothing": "bmi",
        "Ratio": "bmi + waist_hip_ratio",
        "Abdomen": "bmi + abdomen",
        "Both": "bmi + abdomen + waist_hip_ratio",
    }
    marks, rows = [line(0, [0.4, 4.7], "muted", width=1, dash=True)], [4, 3, 2, 1]
    for row, predictors in zip(rows, models.values(), strict=True):
        fit = regress(f"bodyfat ~ {predictors}", MEN)
        b = fit.coef["bmi"]
        marks += [
            line(fit.ci.loc["bmi"].to_numpy(), row, width=3),
            points(b, row, "fit", size=6),
            text(b, row + 0.3, show(b)),
        ]
    label = "Slope of BMI (percentage points per kg/m²)"
    ticks = dict(zip(map(float, rows), models, strict=True))
    return Scene(
        [Panel(marks, (-0.9, 2.3), (0.4, 4.7), label, "Held fixed", yticks=ticks)],
        "The same 241 men give four slopes for BMI. The bars are 95% confidence intervals.",
    )


@explorer(slope=Slider("Slope of abdomen (kg per cm)", steps(0.2, 1.36, 0.02), 0.3))
def leftover_tilt(slope: float) -> Scene:
    """Six men's residuals against their abdomen, beside the sum of their squares for every slope of abdomen."""
    height, abdomen, weight = SIX - SIX.mean(axis=1, keepdims=True)
    rest = weight - solve(SIX[:2].T, SIX[2]).coef[1] * height
    e, grid, over = rest - slope * abdomen, np.linspace(0.1, 1.46, 69), (81, 102)
    score, rate = e @ e, -2 * e @ abdomen
    curve = ((rest - grid[:, None] * abdomen) ** 2).sum(axis=1)
    left = [
        straight(0, 0, over, "muted", width=1),
        segments(SIX[1], 0, SIX[1], e, width=2.5),
        straight(*fitted_line(SIX[1], e), over, "ink", dash=True, label="Tilt left in them"),
        points(SIX[1], e, label="Residuals of six men"),
    ]
    touching = (score - rate * slope, rate, (slope - 0.2, slope + 0.2))
    right = [
        line(grid, curve, "residual"),
        straight(*touching, "highlight", width=3.5, label="Steepness of S"),
        points(slope, score, "fit", size=7),
    ]
    return Scene(
        [
            Panel(left, over, (-10, 10), "Abdomen (cm)", "Residual (kg)"),
            Panel(
                right,
                (0.1, 1.46),
                (0, 160),
                "Slope of abdomen (kg per cm)",
                "S (kg²)",
                handles=[lambda slope: (slope, np.interp(slope, grid, curve))],
            ),
        ],
        f"With a slope of {show(slope)}, S = {show(score, 1)} kg², and its steepness is {show(rate, 0)}.",
    )

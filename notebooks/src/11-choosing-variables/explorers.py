"""Lesson 11: what collinearity and spare predictors cost, and how far to trust a search."""

from functools import cache

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

import six_men
from lecturekit.datasets import load
from lecturekit.explore import (
    Buttons,
    Panel,
    Scene,
    Slider,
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
from lecturekit.stats.inputs import Floats
from lecturekit.stats.least_squares import solve
from lecturekit.stats.regression import criteria, f_test
from lecturekit.stats.report import p_clause
from lecturekit.stats.selection import select

STUDIES = 300
MEN = load("bodyfat")
CANDIDATES = [name for name in MEN if name not in ("bodyfat", "bmi")]
NAMES = [*CANDIDATES, "bmi"]
SHORT = [name.replace("waist_hip_ratio", "waist/hip") for name in NAMES]
X, FAT = MEN[NAMES].to_numpy(float), MEN["bodyfat"].to_numpy(float)
THREE = [NAMES.index(name) for name in ("abdomen", "weight", "wrist")]


@explorer(
    r=Slider("Correlation", [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99], 0),
    n=Slider("Sample size n", [30, 60, 120, 241], 30),
)
def collinearity(r: float, n: int, rng: Generator) -> Scene:
    """Two correlated predictors, beside the pairs of slopes that 300 simulated studies estimate when both true slopes are 1."""
    x = np.column_stack(cloud(rng, n, r))
    y = x.sum(axis=1, keepdims=True) + rng.standard_normal((n, STUDIES))
    b1, b2 = np.linalg.solve(x.T @ x, x.T @ y)  # x is centred, so the intercept drops out
    over = (-4.5, 6.5)
    estimates = [
        segments([0, over[0]], [over[0], 0], [0, over[1]], [over[1], 0], "muted", width=1),
        points(b1, b2, "fit", size=2.2, alpha=0.5, label="The slopes of one study"),
        points(1, 1, "truth", size=4.5, shape="square", alpha=1, label="True slopes"),
    ]
    return Scene(
        [
            Panel([points(*x.T)], (-4, 4), (-4, 4), "x₁", "x₂", title="Predictors", square=True),
            Panel(
                estimates, over, over, "Slope of x₁", "Slope of x₂", title="Estimates", square=True
            ),
        ],
        f"VIF = {show(1 / (1 - r**2), 1)}. The standard error is {show(b1.std(ddof=1))} for the "
        f"slope of x₁, and {show((b1 + b2).std(ddof=1))} for the sum of both slopes.",
    )


@cache
def _errors(n: int) -> tuple[Floats, Floats]:
    """Root mean square errors with 1, 2, ... predictors: in n men fitted, and in the others."""
    order = [*THREE, *(j for j in range(len(CANDIDATES)) if j not in THREE)]
    x = np.column_stack([np.ones(len(FAT)), X[:, order]])
    rows = np.random.default_rng(0).random((100, len(FAT))).argsort(axis=1)
    q, r = np.linalg.qr(x[rows[:, :n]])
    # In the coordinates of Q, one more predictor adds one term and leaves the others alone.
    weights = FAT[rows[:, None, :n]] @ q
    fitted = ((x[rows] @ np.linalg.inv(r)) * weights).cumsum(axis=2)[:, :, 1:]
    squares = ((FAT[rows][:, :, None] - fitted) ** 2).mean(axis=0)
    return np.sqrt(squares[:n].mean(axis=0)), np.sqrt(squares[n:].mean(axis=0))


@explorer(n=Slider("Men used for the fit", [25, 30, 40, 60, 120, 180], 30))
def overfitting(n: int) -> Scene:
    """The error in body fat against the number of predictors, for the men used in the fit and for the other men, averaged over 100 random splits."""
    own, new = _errors(n)
    k = np.arange(1, len(own) + 1)
    marks = [
        line(k, own, "data"),
        points(k, own, size=4, label="Men used for the fit"),
        line(k, new, "highlight"),
        points(k, new, "highlight", size=4, shape="square", label="The other men"),
    ]
    return Scene(
        [
            Panel(
                marks,
                (0.5, 14.5),
                (0, 9),
                "Number of predictors",
                "Typical error (percentage points)",
                xticks=k.tolist(),
            )
        ],
        f"From 3 predictors to 14, the error goes from {show(own[2], 1)} to {show(own[-1], 1)} in "
        f"the {n} men used, and from {show(new[2], 1)} to {show(new[-1], 1)} in the other {len(FAT) - n}.",
    )


@cache
def _path(method: str, count: int) -> list[list[int]]:
    """The columns in the model at the start of a search, and after each step."""
    path = select(f"bodyfat ~ {' + '.join(NAMES[:count])}", MEN, method).steps
    return [[NAMES.index(name) for name in model] for model in path.model[path.taken]]


@cache
def _unexplained(model: frozenset[int]) -> float:
    return solve(X[:, sorted(model)], FAT).unexplained


@explorer(
    step=Slider("Step", steps(0, 12), 0),
    method=Buttons("Search", ["Forward", "Backward"]),
    bmi=Buttons("BMI", ["No", "Yes"]),
)
def selection_path(step: int, method: str, bmi: str) -> Scene:
    """Each candidate's p-value at one step of a search for a model of body fat, beside the adjusted R² of the models so far."""
    count, n = len(CANDIDATES) + (bmi == "Yes"), len(FAT)
    path = [frozenset(model) for model in _path(method.lower(), count)]
    step, rows = min(step, len(path) - 1), np.arange(count)
    model = path[step]
    inside = np.isin(rows, list(model))
    now, other = _unexplained(model), np.array([_unexplained(model ^ {j}) for j in range(count)])
    _, p = f_test(abs(other - now), 1, np.minimum(other, now), n - len(model) - 2 + inside)
    length, limit = -np.log10(np.maximum(p, 1e-4)), -np.log10(0.05)
    bars = [
        boxes(0, -rows[pick] - 0.35, length[pick], -rows[pick] + 0.35, color, alpha=a, label=label)
        for pick, color, a, label in [
            (inside, "fit", 0.8, "In the model"),
            (~inside, "muted", 0.2, "Not in the model"),
        ]
    ]
    bars.append(segments(limit, 0.6, limit, -14.6, "ink", dash=True))
    if step + 1 < len(path):
        (j,) = path[step + 1] ^ model
        bars.append(text(length[j] + 0.08, -j, "next", align="left"))
        readout = f"Next, {'drop' if j in model else 'add'} {SHORT[j]} ({p_clause(p[j])})."
    else:
        readout = f"The search stops with {', '.join(SHORT[j] for j in sorted(model))}."
    k = np.array([len(m) for m in path[: step + 1]])
    r2_adj = criteria(np.array([_unexplained(m) for m in path[: step + 1]]), 1, n, k)["r2_adj"]
    trail = [
        line(k[k > 0], r2_adj[k > 0], width=1.5),
        points(k[k > 0], r2_adj[k > 0], "fit", size=4),
    ]
    if not model:
        trail = [text(8, 0.69, "No predictor yet")]
    return Scene(
        [
            Panel(
                bars,
                (0, 4.8),
                (-14.6, 0.6),
                "p, given the rest of the model",
                xticks={0: "1", limit: "0.05", 4: "≤ 0.0001"},
                yticks={-j: SHORT[j] for j in range(count)},
            ),
            Panel(
                trail,
                (0, 16),
                (0.65, 0.73),
                "Number of predictors",
                "Adjusted R²",
                xticks=[1, 3, 5, 10, 15],
            ),
        ],
        f"Step {step}: k = {len(model)} and adjusted R² = {show(r2_adj[-1], 3)}. {readout}",
    )


def _forward(tables: Floats) -> NDArray[np.bool_]:
    """What `select` keeps going forward, in a whole stack of tables [X y] at once."""
    studies, n, columns = tables.shape
    centred = tables - tables.mean(axis=1, keepdims=True)
    products, each = centred.mT @ centred, np.arange(studies)
    kept, going = np.zeros((studies, columns - 1), bool), np.ones(studies, bool)
    for k in range(1, columns):
        spread = np.where(kept, np.inf, products.diagonal(axis1=1, axis2=2)[:, :-1])
        gains = products[:, :-1, -1] ** 2 / spread
        best, gain = gains.argmax(axis=1), gains.max(axis=1)
        going &= f_test(gain, 1, products[:, -1, -1] - gain, n - k - 1)[1] < 0.05
        if not going.any():
            break
        kept[each[going], best[going]] = True
        # Take the newcomer out of every column, which leaves the products of the residuals.
        share = products[each, best] * (going / np.sqrt(spread[each, best]))[:, None]
        products -= share[:, :, None] * share[:, None, :]
    return kept


@cache
def _kept(truth: str, n: int) -> NDArray[np.bool_]:
    rng = np.random.default_rng(1)
    rows = rng.integers(len(FAT), size=(STUDIES, n))
    tables = np.column_stack([X[:, : len(CANDIDATES)], FAT])[rows]
    if truth != "Real":
        x = X[:, THREE if truth == "Three matter" else []]
        model = solve(x, FAT)
        tables[:, :, -1] = rng.normal(model.predict(x)[rows], model.residuals(x, FAT).std(ddof=1))
    return _forward(tables)


@explorer(
    truth=Buttons("Body fat", ["Real", "Three matter", "None matters"]),
    n=Slider("Sample size n", [30, 60, 120, 241], 241),
)
def selection_again(truth: str, n: int) -> Scene:
    """The predictors that a search keeps in each of 25 resamples of the men, beside how often each is kept in 300 resamples."""
    kept, rows = _kept(truth, n), np.arange(len(CANDIDATES))
    matters = np.isin(rows, THREE if truth == "Three matter" else [])
    grid, bars, share = [], [], 100 * kept.mean(axis=0)
    for pick, color, shape, label in [
        (
            ~matters,
            "fit",
            "circle",
            "Kept" if truth == "Real" else "Kept, though its true slope is 0",
        ),
        (matters, "truth", "square", "Kept, and in the true model"),
    ]:
        if pick.any():
            study, j = np.nonzero(kept[:25] & pick)
            grid.append(points(study + 1, -j, color, size=4, shape=shape, alpha=0.9, label=label))
            y = -rows[pick]
            bars.append(boxes(0, y - 0.35, share[pick], y + 0.35, color, alpha=0.6))
    if truth == "Real":
        counts = np.unique(kept @ 2**rows, return_counts=True)[1]
        readout = f"they end at {len(counts)} different models, and only {counts.max() / STUDIES:.0%} agree on the commonest."
    elif truth == "Three matter":
        readout = f"{(kept == matters).all(axis=1).mean():.0%} end at the true model."
    else:
        readout = f"{kept.any(axis=1).mean():.0%} keep a predictor with p < 0.05."
    names, over = {float(-j): SHORT[j] for j in rows}, (-13.6, 0.6)
    return Scene(
        [
            Panel(grid, (0, 26), over, "Resample", title="The first 25", yticks=names),
            Panel(bars, (0, 102), over, "Kept in (%)", title=f"All {STUDIES}", yticks=names),
        ],
        f"{STUDIES} searches, each in a resample of {n} men: {readout}",
    )


@explorer()
def what_is_left() -> Scene:
    """Six men's morning height against their evening height. They lie far from the mean morning height, but very close to the line that predicts it from the evening's."""
    morning = six_men.HEIGHT
    evening = np.array([183.0, 192, 172, 185, 171, 177])
    over, panels, sums = (168, 196), [], []
    for title, (a, b), color in [
        ("Around the mean", (morning.mean(), 0.0), "muted"),
        ("Given evening height", fitted_line(evening, morning), "fit"),
    ]:
        expected = a + b * evening
        sums.append(((morning - expected) ** 2).sum())
        marks = [
            straight(a, b, over, color, width=1.5),
            segments(
                evening, expected, evening, morning, width=3, label="How far he is from the line"
            ),
            points(evening, morning, size=4, label="One man"),
        ]
        panels.append(
            Panel(marks, over, over, "Evening height (cm)", "Morning height (cm)", title=title)
        )
    return Scene(
        panels,
        f"The squared distances add up to {show(sums[0], 0)} cm² on the left, and {show(sums[1])} cm² on the right.",
    )

"""Small calculations that many scenes share. They take clean arrays and are quick."""

import numpy as np

from lecturekit.stats.inputs import Floats
from lecturekit.stats.least_squares import solve


def fitted_line(x: Floats, y: Floats, weights: Floats | None = None) -> tuple[float, float]:
    """The least-squares intercept and slope."""
    a, b = solve(x[:, None], y, weights, ["x", "y"]).coef
    return float(a), float(b)


def cloud(rng: np.random.Generator, n: int, r: float) -> tuple[Floats, Floats]:
    """n points with means 0, standard deviations 1 and a sample correlation of exactly r."""
    draws = rng.standard_normal((n, 2))
    x = draws[:, 0] - draws[:, 0].mean()
    noise = draws[:, 1] - draws[:, 1].mean()
    noise -= x * (x @ noise) / (x @ x)
    x, noise = x / x.std(ddof=1), noise / noise.std(ddof=1)
    return x, r * x + (1 - r**2) ** 0.5 * noise


def row_correlations(x: Floats, y: Floats) -> Floats:
    """r for each row of x with the same row of y: many simulated samples at once."""
    dx, dy = x - x.mean(axis=-1, keepdims=True), y - y.mean(axis=-1, keepdims=True)
    return np.vecdot(dx, dy) / np.sqrt(np.vecdot(dx, dx) * np.vecdot(dy, dy))


def show(value: float, digits: int = 2, sign: bool = False) -> str:
    """A number for a read-out, with a real minus sign and never "−0.00".

    >>> show(-0.001), show(-1234.5, 0), show(3, 1, sign=True)
    ('0.00', '−1,234', '+3.0')
    """
    return f"{value:{'+' if sign else ''}z,.{digits}f}".replace("-", "−")

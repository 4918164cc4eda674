"""Small statistics that several lessons need. They take clean arrays, and check nothing."""

from typing import Any

import numpy as np
from scipy import special

from lecturekit.stats.correlation import t_of_r
from lecturekit.stats.estimates import t_quantile, t_test
from lecturekit.stats.inputs import Floats
from lecturekit.stats.least_squares import Solution


def z_scores(values: Floats) -> Floats:
    return (values - values.mean()) / values.std(ddof=1)


def normal_scores(n: int) -> Floats:
    """The middles of n slices of equal area under the normal curve, from the lowest."""
    return special.ndtri((np.arange(n) + 0.5) / n)


def p_of_r(r: Any, n: int) -> Any:
    """The two-sided p-value of a correlation in n pairs."""
    return t_test(t_of_r(r, n - 2), n - 2)


def r_needed(n: int) -> float:
    """The correlation in n pairs at which p is 0.05."""
    t = t_quantile(n - 2)
    return t / (t**2 + n - 2) ** 0.5


def fisher_limits(r: Any, reach: float) -> tuple[Any, Any]:
    """Go so far to each side on Fisher's scale, and come back."""
    return np.tanh(np.arctanh(r) - reach), np.tanh(np.arctanh(r) + reach)


def typical_misses(fit: Solution, x: Floats, y: Floats) -> tuple[float, float]:
    """The root mean square miss at the points used, and at each point when it is left out."""
    residuals = fit.residuals(x, y)
    left_out = residuals / (1 - fit.variance(x))  # what refitting without the point would give
    return float(np.mean(residuals**2) ** 0.5), float(np.mean(left_out**2) ** 0.5)

"""Huber's robust regression."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from statsmodels.robust.robust_linear_model import RLM

from lecturekit.errors import DataError, warn
from lecturekit.stats.estimates import Estimates, carry_se, with_limits
from lecturekit.stats.formula import Design, design
from lecturekit.stats.inputs import Floats
from lecturekit.stats.least_squares import solve
from lecturekit.stats.report import number, rows_used

MAX_ITERATIONS = 1000


@dataclass(frozen=True, repr=False, eq=False)
class RobustFit(Estimates):
    """A Huber fit. `sigma` is the scatter as judged from the median absolute residual."""

    sigma: float
    design: Design
    _weights: Floats

    @property
    def weights(self) -> pd.Series:
        """How much each row counted in the end: 1 in full, less for an outlier."""
        return pd.Series(self._weights, self.design.table.index, name="weight", copy=True)

    def predict(self, new: Any) -> pd.DataFrame:
        x, complete = self.design.at(new)
        return with_limits(self._coef[0] + x @ self._coef[1:], None, complete)

    def _report(self) -> tuple[str, pd.DataFrame, list[str]]:
        note = (
            f"{rows_used(self.n, self.left_out)}, robust σ̂ = {number(self.sigma, 3)}, "
            f"rows given less weight: {(self._weights < 1).sum():,}"
        )
        return f"Robust regression (Huber): {self.design.formula}", self._table(), [note]


def _exact_majority(model: Design, columns: Floats, y: Floats, start: Floats) -> Floats | None:
    """Weight 1 for the rows on a line that holds most of them exactly, if there is such a line."""
    (n, p), rng = columns.shape, np.random.default_rng(0)
    picks = rng.integers(n, size=(200 if p <= 8 else 0, p))
    lines = np.vstack([start, (np.linalg.pinv(columns[picks]) @ y[picks, None])[..., 0]])
    some = rng.permutation(n)[:500]
    misses = np.median(np.abs(y[some, None] - columns[some] @ lines.T), axis=0)
    on_line = np.abs(y - columns @ lines[misses.argmin()]) < 1e-6
    if on_line.sum() <= max(n / 2, p + 1):
        return None
    try:
        exact = solve(model.x[on_line], model.y[on_line], precision=model.precision).exact
    except DataError:  # the majority alone does not determine a line
        return None
    return on_line.astype(float) if exact else None


def robust(formula: str, data: Any) -> RobustFit:
    """Fit a line that outliers in y move little: large residuals count linearly, not squared."""
    model = design(formula, data)
    basis, (n, k) = model.solve(), model.x.shape
    columns, back = basis.orthonormal(model.x)
    centre = float(np.median(model.y))
    spread = float(np.median(np.abs(model.y - centre)[model.y != centre]))
    y = (model.y - centre) / spread
    with warnings.catch_warnings(action="ignore"):  # a scale of 0 is dealt with below
        fit = RLM(y, columns).fit(maxiter=MAX_ITERATIONS, tol=1e-8, conv="coefs")
        covariance = np.asarray(fit.bcov_scaled)
    if (weights := _exact_majority(model, columns, y, fit.params)) is not None:
        warn(
            f"Most values of {model.response!r} lie exactly on one line. That line is the fit, "
            "and its standard errors and p-values mean nothing."
        )
        coef, se, sigma = (
            solve(model.x[weights > 0], model.y[weights > 0]).coef,
            np.zeros(k + 1),
            0.0,
        )
    elif fit.fit_history["iteration"] >= MAX_ITERATIONS or not fit.scale > 1e-9:
        raise DataError(
            f"The robust fit of {formula!r} did not settle: there are too few rows, or too many "
            "are identical. Use lk.regress and look at its diagnostics."
        )
    else:
        coef, se = spread * back @ fit.params, spread * carry_se(back, covariance)
        coef[0] += centre
        sigma, weights = float(spread * fit.scale), fit.weights
    names = ["Intercept", *model.names]
    return RobustFit(names, coef, se, n - k - 1, n, model.table.left_out, sigma, model, weights)

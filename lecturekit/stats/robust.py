"""Huber's robust regression."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from lecturekit.errors import DataError, warn
from lecturekit.stats.estimates import carry_se, t_quantile
from lecturekit.stats.formula import Design, design
from lecturekit.stats.inputs import EPSILON, Floats
from lecturekit.stats.least_squares import Solution, solve
from lecturekit.stats.model import Limits, around
from lecturekit.stats.report import number, rows_used
from lecturekit.stats.terms import TermModel

MAX_ITERATIONS = 1000
EXACT = 1e-6  # a miss, in units of y's own spread, that counts as none
CORNER = 1.345  # scales from the fit, past which a residual counts linearly: Huber's usual choice
NORMAL_MAD = float(special.ndtri(0.75))  # the median size of a standard normal error
# Huber's variance, mean ψ² / (mean ψ′)², is less sure than σ̂². With normal errors its relative
# variance is 3.12/n and not 2/n, so each residual is worth this much of a degree of freedom.
DF_PER_RESIDUAL = 0.64


@dataclass(frozen=True, repr=False, eq=False)
class RobustFit(TermModel):
    """A Huber fit. `sigma` is the scatter as judged from the median absolute residual."""

    kind = "robust regression"

    sigma: float
    design: Design
    _weights: Floats
    _basis: Solution
    _unit_se: float  # of a coefficient of the basis's orthonormal columns

    @property
    def weights(self) -> pd.Series:
        """How much each row counted in the end: 1 in full, less for an outlier."""
        return self._by_row(self._weights, "weight")

    @property
    def _doubt(self) -> tuple[Floats, Floats]:
        return self._basis.back, self._unit_se**2 * np.eye(len(self._coef))

    def _value(self, x: Floats) -> Floats:
        return self._coef[0] + x @ self._coef[1:]

    def _confidence(self, x: Floats, level: float) -> Limits:
        se = self._unit_se * np.sqrt(self.n * self._basis.variance(x))
        return around(self._value(x), t_quantile(self.df, level) * se)

    def _report(self) -> tuple[str, pd.DataFrame, list[str]]:
        note = (
            f"{rows_used(self.n, self.left_out)}, robust σ̂ = {number(self.sigma, 3)}, "
            f"rows given less weight: {(self._weights < 1).sum():,}"
        )
        table, curves = self._shown(self._table())
        return f"Robust regression (Huber): {self.design.formula}", table, [note, *curves]


def _huber(columns: Floats, y: Floats) -> tuple[Floats, bool]:
    """Coefficients by reweighted least squares, and whether they settled with some scatter left."""
    gamma = columns.T @ y / len(y)
    for _ in range(MAX_ITERATIONS):
        residuals = y - columns @ gamma
        scale, weights = _weigh(residuals)
        if not scale > 1e-9:
            break
        weighted = columns.T * weights
        step = np.linalg.lstsq(weighted @ columns, weighted @ residuals, rcond=0)[0]
        gamma += step
        if np.abs(step).max() < 1e-8 + 8 * EPSILON * np.abs(gamma).max():
            return gamma, True
    return gamma, False


def _weigh(residuals: Floats) -> tuple[float, Floats]:
    """The scatter as judged from the median residual, and how much each row counts."""
    sizes = np.abs(residuals)
    scale = float(np.median(sizes)) / NORMAL_MAD
    corner = max(CORNER * scale, 1e-300)
    return scale, corner / np.maximum(sizes, corner, out=sizes)


def _unit_se(residuals: Floats, weights: Floats, p: int) -> float:
    """The standard error of any orthonormal column's coefficient, by Huber's formula."""
    n, pulls, inside = len(weights), weights * residuals, float(np.mean(weights == 1))
    correction = 1 + p / n * (1 - inside) / inside
    return correction / inside * float(pulls @ pulls / (n - p) / n) ** 0.5


def _exact_majority(model: Design, columns: Floats, y: Floats, huber: Floats) -> Floats | None:
    """Weight 1 for the rows on a line that holds most of them exactly, if there is such a line."""
    (n, p), rng = columns.shape, np.random.default_rng(0)
    picks = rng.integers(n, size=(200 if p <= 8 else 0, p))
    picks = picks[np.abs(np.linalg.det(columns[picks])) > 1e-12]
    through_picks = np.linalg.solve(columns[picks], y[picks, None])[..., 0]
    lines = np.vstack([huber, np.zeros(p), through_picks])  # 0 is level, at the median
    some = rng.choice(n, min(n, 500), replace=False)
    hits = (np.abs(y[some] - lines @ columns[some].T) < EXACT).sum(axis=1)
    on_line = np.abs(y - columns @ lines[hits.argmax()]) < EXACT
    # Any p rows lie on some line, so it takes more to overrule a fit that found real scatter.
    scatters = np.median(np.abs(y - columns @ huber)) > 1000 * EXACT
    if on_line.sum() <= max((n + p * scatters) / 2, p + 1):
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
    gamma, settled = _huber(columns, y)
    if (weights := _exact_majority(model, columns, y, gamma)) is not None:
        warn(
            f"Most values of {model.response!r} lie exactly on one line. That line is the fit, "
            "and its standard errors and p-values mean nothing."
        )
        coef, unit_se, sigma = solve(model.x[weights > 0], model.y[weights > 0]).coef, 0.0, 0.0
    elif not settled:
        raise DataError(
            f"The robust fit of {formula!r} did not settle: there are too few rows, or too many "
            "are identical. Use lk.regress and look at its diagnostics."
        )
    else:
        coef = spread * back @ gamma
        coef[0] += centre
        scale, weights = _weigh(residuals := y - columns @ gamma)
        sigma, unit_se = spread * scale, spread * _unit_se(residuals, weights, k + 1)
    names, se = ["Intercept", *model.names], unit_se * carry_se(back, np.eye(k + 1))
    df, left_out = DF_PER_RESIDUAL * (n - k - 1), model.table.left_out
    return RobustFit(names, coef, se, df, n, left_out, sigma, model, weights, basis, unit_se)

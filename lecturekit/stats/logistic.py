"""Logistic regression, for an outcome that happens or does not."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import optimize, special

from lecturekit.errors import DataError, listed
from lecturekit.stats.estimates import carry_se, t_quantile
from lecturekit.stats.formula import Design, design, read
from lecturekit.stats.groups import MISSING_MARKS, distinct
from lecturekit.stats.inputs import Floats, holds_numbers, quote
from lecturekit.stats.least_squares import Solution
from lecturekit.stats.model import Limits, Refit, around
from lecturekit.stats.report import rows_used
from lecturekit.stats.terms import TermModel

MOST_STEPS = 60
SETTLED = 1e-8  # a step as small as this is the last
# A resample may separate the cases, or lack a group. Dropping it would hide the worst overfitting,
# so refits are held back by a penalty that is too slight to matter to any other.
SLIGHT_PENALTY = 1e-3


@dataclass(frozen=True, repr=False, eq=False)
class LogisticFit(TermModel):
    """Coefficients on the log-odds scale, with Wald's tests and intervals."""

    kind = "logistic regression"
    additive = False

    log_likelihood: float
    design: Design
    _basis: Solution
    _gamma: Floats  # the coefficients of the basis's orthonormal columns, and their covariance
    _covariance: Floats

    @property
    def odds_ratios(self) -> pd.Series:
        """By what factor the odds change per unit. For the intercept: the odds at x = 0."""
        with np.errstate(over="ignore"):
            return np.exp(self.coef).rename("odds ratio")

    @property
    def odds_ratio_ci(self) -> pd.DataFrame:
        with np.errstate(over="ignore"):
            return np.exp(self.ci)

    @property
    def aic(self) -> float:
        return 2 * len(self._coef) - 2 * self.log_likelihood

    @property
    def std_residuals(self) -> pd.Series:
        raise DataError(
            "An outcome of 0 or 1 cannot scatter evenly or normally around its fit, so these "
            "checks do not apply to a logistic regression. Look at lk.plot.fit(fit) instead."
        )

    @property
    def _doubt(self) -> tuple[Floats, Floats]:
        return self._basis.back, self._covariance

    def _score(self, x: Floats) -> Floats:
        return self._basis.orthonormal(x)[0] @ self._gamma

    def _value(self, x: Floats) -> Floats:
        """The probability of the event."""
        return special.expit(self._score(x))

    def _response_in(self, new: pd.DataFrame) -> pd.Series:
        y = super()._response_in(_yes_as_one(self.formula, new))
        _check_binary(self.response, y.to_numpy())
        return y

    def _refitting(self) -> Refit:
        columns = self._basis.orthonormal(self._x)[0]

        def refit(resamples: Any) -> Floats:
            drawn = columns.T.take(resamples, axis=1).swapaxes(0, 1)
            return most_likely(drawn, self._y[resamples], SLIGHT_PENALTY)[0] @ columns.T

        return refit

    def _confidence(self, x: Floats, level: float) -> Limits:
        columns = self._basis.orthonormal(x)[0]
        se = carry_se(columns, self._covariance)
        lower, upper = around(columns @ self._gamma, t_quantile(self.df, level) * se)
        return special.expit(lower), special.expit(upper)

    def _prediction(self, x: Floats, level: float) -> Limits:
        raise DataError(
            "A single case is 0 or 1, so a logistic regression has no prediction interval. "
            'interval="confidence" gives limits for the probability.'
        )

    def _report(self) -> tuple[str, pd.DataFrame, list[str]]:
        limits = self.odds_ratio_ci.rename(columns=lambda side: f"OR 95% {side}")
        ratios = pd.concat([self.odds_ratios, limits], axis=1).iloc[1:]
        table = pd.concat([self.coef, self.se, self.t.rename("z"), self.p, ratios], axis=1)
        note = (
            f"{rows_used(self.n, self.left_out)}, {int(self.design.y.sum()):,} events, "
            f"log-likelihood = {self.log_likelihood:.2f}"
        )
        table, curves = self._shown(table)
        return f"Logistic regression: {self.design.formula}", table, [note, *curves]


def _not_binary(name: str, values: list[Any]) -> DataError:
    return DataError(
        f"The outcome {name!r} holds {listed(values, 4)}. It must be 0 or 1, True or False, or "
        f"yes or no. Say which value is the event, as in I({quote(name)} == {values[-1]!r}) ~ ..."
    )


def _check_binary(name: str, y: Floats) -> None:
    if ((y != 0) & (y != 1)).any():
        raise _not_binary(name, [int(v) if v % 1 == 0 else v for v in np.unique(y).tolist()])


def _yes_as_one(formula: str, data: Any) -> pd.DataFrame:
    parsed, frame = read(formula, data)
    name = parsed.response.name
    if parsed.response.code or name not in frame or frame[name].ndim > 1:
        return frame
    if holds_numbers(frame[name]):
        return frame
    codes, values, _ = distinct(frame[name])
    known = {"yes": 1, "true": 1, "1": 1, "no": 0, "false": 0, "0": 0}
    known_or_missing = dict.fromkeys(MISSING_MARKS, np.nan) | known
    meanings = [known_or_missing.get(str(value).strip().lower()) for value in values]
    if None in meanings:
        raise _not_binary(name, values)
    frame = frame.copy(deep=False)
    frame[name] = np.array([*meanings, np.nan])[codes]
    return frame


def _separated(columns: Floats, y: Floats) -> bool:
    """Whether some direction has every event on one side and every other case on the other."""
    signed = np.unique(columns * (2 * y - 1)[:, None], axis=0)
    best = optimize.linprog(-signed.sum(axis=0), -signed, np.zeros(len(signed)), bounds=(-1, 1))
    return bool(best.success and -best.fun > 1e-6)


def most_likely(columns: Floats, y: Floats, penalty: float = 0) -> tuple[Floats, Floats]:
    """Newton's method for many fits at once. Fit i has the outcomes y[i] and the columns[i].T.

    Gives each fit's coefficients and their covariance, which are NaN if they do not settle.
    """
    fits, k, n = columns.shape
    found, covariances = np.full((fits, k), np.nan), np.full((fits, k, k), np.nan)
    y, unsettled, held_back = y[..., None], np.arange(fits), penalty * np.eye(k)
    share = y.mean(axis=1, keepdims=True)
    gamma = columns @ (y - share) / n * 4  # the straight line, on the logit scale, is a close guess
    gamma[:, :1] = special.logit(share)
    for _ in range(MOST_STEPS):
        risk = special.expit(columns.mT @ gamma)
        covariance = _inverses(columns * (risk * (1 - risk)).mT @ columns.mT + held_back)
        step = covariance @ (columns @ (y - risk) - penalty * gamma)
        gamma += step
        size = np.abs(step).max(axis=(1, 2))
        done, going = size < SETTLED, size >= SETTLED  # a step of NaN is neither
        if not going.all():
            found[unsettled[done]] = gamma[done, :, 0]
            covariances[unsettled[done]] = covariance[done]
            if not going.any():
                break
            unsettled, columns, y, gamma = (each[going] for each in (unsettled, columns, y, gamma))
    return found, covariances


def _inverses(matrices: Floats) -> Floats:
    """NaN for one that has none, where NumPy would refuse them all."""
    with np.errstate(all="ignore"):
        singular = np.linalg.slogdet(matrices).sign == 0
    return np.linalg.inv(np.where(singular[:, None, None], np.nan, matrices))


def logistic(formula: str, data: Any) -> LogisticFit:
    """Model the log odds that the response is 1, True or yes, by maximum likelihood."""
    model = design(formula, _yes_as_one(formula, data))
    _check_binary(model.response, model.y)
    basis = model.solve()
    columns, back = basis.orthonormal(model.x)
    (gamma,), (covariance,) = most_likely(columns.T[None], model.y[None])
    # Separation sends the variance of some direction to infinity, so a tight fit rules it out.
    if not 0 < covariance.trace() < 100 and _separated(columns, model.y):
        raise DataError(
            f"The predictors ({listed(model.names)}) separate the cases with {model.response!r} "
            "from those without, wholly or in one group, so an odds ratio would be infinite. "
            "Merge small groups, leave out the predictor that does it, or collect more cases."
        )
    if np.isnan(gamma).any():
        raise DataError(f"The fit of {formula!r} did not converge. Try fewer predictors.")
    names, n, left_out = ["Intercept", *model.names], len(model.y), model.table.left_out
    coef, se = back @ gamma, carry_se(back, covariance)
    llf = float(special.log_expit((2 * model.y - 1) * (columns @ gamma)).sum())
    return LogisticFit(names, coef, se, np.inf, n, left_out, llf, model, basis, gamma, covariance)

"""How well a model predicts cases that it has not seen."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from lecturekit.errors import DataError
from lecturekit.stats.inputs import Floats
from lecturekit.stats.logistic import most_likely
from lecturekit.stats.model import Model, as_model
from lecturekit.stats.report import NeatSeries, Report, rows_used

MOST_RESAMPLES = 100_000
WORDS = {
    "r2": "R²",
    "rmse": "Typical error (RMSE)",
    "auc": "AUC",
    "brier": "Brier score",
    "slope": "Calibration slope",
    "bias": "Mean predicted − observed",
}
Measures = dict[str, float]


def auc(score: Floats, y: Floats) -> float:
    """The chance that a case with the event has a higher score than one without. Ties count half."""
    events, others = score[y == 1], np.sort(score[y == 0])
    beaten = np.searchsorted(others, events, "left") + np.searchsorted(others, events, "right")
    return float(beaten.sum() / 2 / len(events) / len(others))


def _of_numbers(predicted: Floats, y: Floats, slope: float | None = None) -> Measures:
    unit = np.ptp(y)  # so that no square overflows
    miss = (predicted - y) / unit
    guess, spread = (predicted - predicted.mean()) / unit, (y - y.mean()) / unit
    return {
        "r2": 1 - (miss @ miss) / (spread @ spread),
        "rmse": unit * np.sqrt(miss @ miss / len(y)),
        "slope": slope or ((guess @ spread) / (guess @ guess) if np.ptp(predicted) else np.nan),
        "bias": unit * miss.mean(),
    }


def _logistic_slope(log_odds: Floats, y: Floats) -> float:
    """The slope of a logistic regression of what happened on the predicted log odds."""
    if not np.ptp(log_odds):
        return np.nan
    scaled = (log_odds - log_odds.mean()) / (unit := log_odds.std())
    found = most_likely(np.column_stack([np.ones(len(y)), scaled]), y)
    return float(found[0][1] / unit) if found else np.nan


def _of_events(log_odds: Floats, y: Floats, slope: float | None = None) -> Measures:
    """`slope` spares a fit where it is known."""
    miss = special.expit(log_odds) - y
    return {
        "auc": auc(log_odds, y),
        "brier": miss @ miss / len(y),
        "slope": slope or _logistic_slope(log_odds, y),
        "bias": miss.mean(),
    }


@dataclass(frozen=True, repr=False, eq=False)
class Validation(Report):
    """`r2` and `rmse`, or for an event `auc` and `brier`; and the calibration `slope` and `bias`.

    `apparent` has the same measures on the rows that the model was fitted to.
    """

    measures: Measures
    apparent: pd.Series
    formula: str
    how: str
    notes: list[str]

    def __getattr__(self, name: str) -> float:
        known = vars(self).get("measures", {})
        if name in known:
            return float(known[name])
        raise AttributeError(f"This validation has {', '.join(known)}, and no {name!r}.")

    def _report(self) -> tuple[str, pd.DataFrame, list[str]]:
        table = pd.DataFrame({"on its own rows": self.apparent, self.how: self.measures})
        return f"Validation: {self.formula}", table.rename(WORDS), self.notes


def _optimism(
    model: Model, measure: Callable[..., Measures], resamples: int, seed: int
) -> tuple[Any, int]:
    """How much better a refit does on its own resample than on all the rows (Efron 1983)."""
    refit, y, rng = model._refitting(), model._y, np.random.default_rng(seed)
    gaps = []
    for _ in range(resamples):
        rows = rng.integers(len(y), size=len(y))
        if np.ptp(y[rows]) and (score := refit(rows)) is not None:
            # A refit's slope on its own rows is 1, also where it separates them perfectly.
            own, everyone = measure(score[rows], y[rows], slope=1), measure(score, y)
            gaps.append([own[name] - everyone[name] for name in own])
    if len(gaps) < resamples * 0.8:
        raise DataError(
            f"Only {len(gaps)} of {resamples} resamples could be fitted: there are too few rows, "
            "or too few events. Validate on new data, or collect more."
        )
    return pd.DataFrame(gaps).mean().to_numpy(), len(gaps)


def validate(fit: Model, data: Any = None, *, resamples: int = 200, seed: int = 0) -> Validation:
    """Judge a model's predictions on new `data`, or else correct its own fit by the bootstrap.

    A calibration slope under 1 means that the predictions are too extreme. The bootstrap is for
    lk.regress and lk.logistic, and repeats the fitting but not your choice of terms or knots.
    """
    model = as_model(fit)
    measure = _of_numbers if model.additive else _of_events
    apparent = measure(model._score(model._x), model._y)
    apparent["slope"] = round(apparent["slope"], 9)  # 1 and 0 should not show rounding error
    apparent["bias"] = apparent["bias"] if abs(apparent["bias"]) > 1e-9 * np.ptp(model._y) else 0.0
    own = NeatSeries(apparent, name="apparent")
    fitted_to = f"Fitted to {rows_used(len(model._y), model.left_out)}"

    if data is not None:
        score, y, left_out = model._tried_on(data)
        if not np.ptp(y):
            raise DataError(
                f"{model.response!r} is the same in all {len(y)} complete new rows, "
                "so they cannot show how well the model tells cases apart."
            )
        notes = [f"{fitted_to}; tried on {rows_used(len(y), left_out)}"]
        return Validation(measure(score, y), own, model.formula, "on these rows", notes)

    if not (isinstance(resamples, Integral) and 20 <= resamples <= MOST_RESAMPLES):
        raise DataError(f"resamples must be a whole number from 20 to {MOST_RESAMPLES:,}.")
    optimism, used = _optimism(model, measure, resamples, seed)
    notes = [
        f"{fitted_to}; corrected by {used:,} bootstrap resamples",
        "If these data also chose the terms, even the corrected figures are too hopeful.",
    ]
    # The bootstrap draws from the same population, so it cannot show a bias in another.
    corrected = (own - optimism).drop("bias").to_dict()
    return Validation(corrected, own.drop("bias"), model.formula, "corrected", notes)

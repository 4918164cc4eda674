"""How well a model predicts cases that it has not seen."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from lecturekit.errors import DataError
from lecturekit.stats.inputs import Floats
from lecturekit.stats.logistic import most_likely
from lecturekit.stats.model import Model, Refit, as_model
from lecturekit.stats.report import NeatSeries, Report, rows_used

MOST_RESAMPLES = 100_000
CELLS_AT_ONCE = 50_000  # of resampled tables; more would not stay in the processor's cache
ROUNDING = 1e-9  # of the response's range
UNSTEADY_SLOPE = 0.2  # a standard error of its optimism, from the luck of the resamples
WORDS = {
    "r2": "R²",
    "rmse": "Typical error (RMSE)",
    "auc": "AUC",
    "brier": "Brier score",
    "slope": "Calibration slope",
    "bias": "Mean predicted − observed",
}
Measures = dict[str, float]
Measured = dict[str, Floats]  # each measure in many trials


def auc(score: Floats, y: Floats) -> float:
    """The chance that a case with the event has a higher score than one without. Ties count half."""
    events, others = score[y == 1], np.sort(score[y == 0])
    beaten = np.searchsorted(others, events, "left") + np.searchsorted(others, events, "right")
    return float(beaten.sum() / 2 / len(events) / len(others))


def _of_numbers(predicted: Floats, y: Floats) -> Measured:
    unit = np.ptp(y, axis=1, keepdims=True)  # so that no square overflows
    miss, spread = (predicted - y) / unit, _centred(y) / unit
    squares = np.vecdot(miss, miss)
    return {
        "r2": 1 - squares / np.vecdot(spread, spread),
        "rmse": unit[:, 0] * np.sqrt(squares / y.shape[1]),
        "bias": unit[:, 0] * miss.mean(axis=1),
    }


def _of_events(log_odds: Floats, y: Floats) -> Measured:
    miss = special.expit(log_odds) - y
    return {
        "auc": np.array(list(map(auc, log_odds, y))),
        "brier": np.vecdot(miss, miss) / y.shape[1],
        "bias": miss.mean(axis=1),
    }


def _centred(values: Floats) -> Floats:
    return values - values.mean(axis=1, keepdims=True)


def _slopes(model: Model, score: Floats, y: Floats) -> Floats:
    """Of a regression of what happened on the score. It is a logistic one for an event."""
    reach = np.ptp(score, axis=1, keepdims=True)
    reach[reach <= ROUNDING * np.ptp(y, axis=1, keepdims=True)] = np.nan  # one prediction for all
    guess = _centred(score) / reach
    unit = np.sqrt(np.vecdot(guess, guess) / y.shape[1])
    guess /= unit[:, None]
    if model.additive:
        slopes = np.vecdot(guess, _centred(y) / y.shape[1])
    else:
        slopes = most_likely(np.stack([np.ones_like(guess), guess], axis=1), y)[0][:, 1]
    return slopes / unit / reach[:, 0]


def _measured(model: Model, score: Floats, y: Floats, slopes: Floats | None = None) -> Measured:
    """For many trials at once, one in each row of `score` and `y`."""
    found = (_of_numbers if model.additive else _of_events)(score, y)
    found["slope"] = _slopes(model, score, y) if slopes is None else slopes
    return {name: found[name] for name in WORDS if name in found}


def _once(model: Model, score: Floats, y: Floats) -> Measures:
    return {name: float(one) for name, (one,) in _measured(model, score[None], y[None]).items()}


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


def _gaps(model: Model, refit: Refit, resamples: Any) -> Floats:
    """A row of measures for each resample that can be fitted: on its own rows, less on all."""
    y = model._y
    resamples = resamples[np.ptp(y[resamples], axis=1) > 0]
    score = refit(resamples)
    fitted = ~np.isnan(score[:, 0])
    score, resamples = score[fitted], resamples[fitted]
    # A refit's slope on its own rows is 1, also where it separates them perfectly.
    own = _measured(
        model, np.take_along_axis(score, resamples, axis=1), y[resamples], np.ones(len(score))
    )
    everyone = _measured(model, score, np.broadcast_to(y, score.shape))
    return np.column_stack([own[name] - everyone[name] for name in own])


def _optimism(model: Model, resamples: int, seed: int) -> Floats:
    """How much better a refit does on its own resample than on all the rows (Efron 1983)."""
    refit, (n, k), rng = model._refitting(), model._x.shape, np.random.default_rng(seed)
    at_once = max(1, CELLS_AT_ONCE // (n * (k + 1)))
    counts = np.diff([*range(0, resamples, at_once), resamples])
    gaps = np.vstack([_gaps(model, refit, rng.integers(n, size=(count, n))) for count in counts])
    if len(gaps) < resamples * 0.8:
        raise DataError(
            f"Only {len(gaps)} of {resamples} resamples could be fitted: there are too few rows, "
            "or too few events. Validate on new data, or collect more."
        )
    return gaps


def validate(fit: Model, data: Any = None, *, resamples: int = 200, seed: int = 0) -> Validation:
    """Judge a model's predictions on new `data`, or else correct its own fit by the bootstrap.

    A calibration slope under 1 means that the predictions are too extreme. The bootstrap is for
    lk.regress and lk.logistic, and repeats the fitting but not your choice of terms or knots.
    """
    model = as_model(fit)
    apparent = _once(model, model._score(model._x), model._y)
    apparent["slope"] = round(apparent["slope"], 9)  # 1 and 0 should not show rounding error
    apparent["bias"] = (
        apparent["bias"] if abs(apparent["bias"]) > ROUNDING * np.ptp(model._y) else 0.0
    )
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
        return Validation(_once(model, score, y), own, model.formula, "on these rows", notes)

    if not (isinstance(resamples, Integral) and 20 <= resamples <= MOST_RESAMPLES):
        raise DataError(f"resamples must be a whole number from 20 to {MOST_RESAMPLES:,}.")
    gaps = pd.DataFrame(_optimism(model, resamples, seed), columns=own.index)
    notes = [
        f"{fitted_to}; corrected by {len(gaps):,} bootstrap resamples",
        "If these data also chose the terms, even the corrected figures are too hopeful.",
    ]
    # The bootstrap draws from the same population, so it cannot show a bias in another.
    corrected = (own - gaps.mean()).drop("bias").to_dict()
    # A refit that is nearly flat has a slope of any size and sign, and a mean of those is luck.
    if gaps["slope"].sem() > UNSTEADY_SLOPE:
        corrected["slope"] = np.nan
        notes.append("The model predicts too little for its calibration slope to be corrected.")
    return Validation(corrected, own.drop("bias"), model.formula, "corrected", notes)

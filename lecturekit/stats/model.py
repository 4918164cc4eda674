"""What every fitted model can do, so that plots and sentences need not ask which kind it is."""

import warnings
from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from scipy.linalg import blas

from lecturekit.errors import DataError, choose
from lecturekit.stats.formula import SUBJECT, Design
from lecturekit.stats.inputs import Floats, Table, as_frame, check_level, gather, new_rows
from lecturekit.stats.report import NeatSeries, Report, ResultFrame, rows_used

Limits = tuple[Floats, Floats]
# From resamples, each a list of positions, to each refit's score in every row: NaN if it fails.
Refit = Callable[[Any], Floats]


class Model(Report):
    """A model of one response, fitted to the rows of `table`.

    A kind of model inherits from `FormulaModel` or `CurveModel`. It supplies `kind` and `_value`,
    and `_confidence` and `_prediction` where it has those intervals.
    """

    kind: ClassVar[str]  # as in "This is from a robust regression"
    additive: ClassVar[bool] = True  # whether a case is its fitted value plus an error
    table: Table
    left_out: int

    @property
    def response(self) -> str:
        """What is modelled, with its transformation if it has one: "np.log(weight)"."""
        raise NotImplementedError

    @property
    def predictors(self) -> tuple[str, ...]:
        """The columns that `predict` needs."""
        raise NotImplementedError

    @property
    def terms(self) -> tuple[str, ...]:
        """What the model makes of its predictors, such as "age", "I(age**2)" and "age:sex"."""
        return self.predictors

    @property
    def formula(self) -> str:
        return f"{self.response} ~ {' + '.join(self.terms)}"

    @property
    def observed(self) -> pd.Series:
        """The response in each row used, on the scale of `fitted`."""
        return self._by_row(self._y, self.response)

    @property
    def fitted(self) -> pd.Series:
        """The model's value in each row used."""
        return self._by_row(self._value(self._x), "fitted")

    @property
    def residuals(self) -> pd.Series:
        """Observed minus fitted."""
        return self._by_row(self._y - self._value(self._x), "residuals")

    @property
    def std_residuals(self) -> pd.Series:
        """Residuals in units of their own scatter."""
        residuals = self.residuals.to_numpy()
        scatter = blas.dnrm2(residuals) / len(residuals) ** 0.5
        if scatter <= 1e-12 * np.abs(self._y).max():
            raise DataError("The fit is exact, so there are no residuals to examine.")
        return self._by_row(residuals / scatter, "std_residuals")

    @property
    def _raw_response(self) -> str | None:
        """The column of which the response is a transformation, if it is one."""
        return None

    def _untransformed(self, values: Floats) -> Floats:
        """Values of the response on the scale of `_raw_response`."""
        return values

    def _defined(self, x: Floats) -> Any:
        """At which values of its one predictor the model has a height."""
        return np.ones(len(x), dtype=bool)

    def _influence(self) -> tuple[Floats, Floats] | None:
        """Each row's leverage and Cook's distance, if this kind of model defines them."""
        return None

    @property
    def _source(self) -> str:
        """The model and its evidence, for a report: "robust regression with n = 241"."""
        rows = rows_used(len(self.table.index), self.left_out)
        people = self.table.columns.get(SUBJECT)
        count = "" if people is None else f" from {len(people.categories):,} subjects"
        return f"{self.kind} with {rows}{count}"

    def predict(
        self, new: Any, interval: str | None = None, *, level: float = 0.95
    ) -> pd.DataFrame:
        """The model's value at each row of `new`, a table or a dict such as {"bmi": 25}.

        interval="confidence" adds limits for the mean of y there, and "prediction" for one new
        case. The columns are fit, lower and upper. An incomplete row stays empty.
        """
        x, complete = self._at(new)
        columns = {"fit": self._value(x)}
        if interval is not None:
            kinds = {"confidence": self._confidence, "prediction": self._prediction}
            limits = kinds[choose("interval", interval, kinds)]
            columns["lower"], columns["upper"] = limits(x, check_level(level))
        return by_new_row(columns, complete)

    @property
    def _x(self) -> Floats:
        """The rows used, in the form that `_value` takes."""
        raise NotImplementedError

    @property
    def _y(self) -> Floats:
        raise NotImplementedError

    def _at(self, new: Any) -> tuple[Floats, pd.Series]:
        """The complete rows of `new` in the form that `_value` takes, and which rows those are."""
        raise NotImplementedError

    def _value(self, x: Floats) -> Floats:
        raise NotImplementedError

    def _score(self, x: Floats) -> Floats:
        """The value before any link: the log odds of an event, and otherwise the value itself."""
        return self._value(x)

    def _response_in(self, new: pd.DataFrame) -> pd.Series:
        raise NotImplementedError

    def _tried_on(self, new: Any) -> tuple[Floats, Floats, int]:
        """The score and the response in the complete rows of a new table, and how many are not."""
        frame = as_frame(new)
        named = [name for name in frame.index.names if name and name not in frame]
        frame = frame.reset_index(named).reset_index(drop=True)  # labels may come twice
        with warnings.catch_warnings():  # going beyond the old rows is part of the trial
            warnings.filterwarnings("ignore", ".*This is extrapolation")
            x, complete = self._at(frame)
        score = pd.Series(self._score(x), frame.index[complete]).reindex(frame.index)
        y = self._response_in(frame).reindex(frame.index)
        table = gather({"the prediction": score, self.response: y})
        return table.columns["the prediction"], table.columns[self.response], table.left_out

    def _refitting(self) -> Refit:
        raise DataError(
            f"The bootstrap is for lk.regress and lk.logistic, not for a {self.kind}. "
            "Try it on other cases instead: lk.validate(fit, new_data)."
        )

    def _confidence(self, x: Floats, level: float) -> Limits:
        raise DataError(f"A {self.kind} gives no confidence interval. Leave out interval=...")

    def _prediction(self, x: Floats, level: float) -> Limits:
        raise DataError(
            f"A {self.kind} does not say how single cases scatter around it, so it has no "
            'prediction interval. interval="confidence" gives limits for the fit itself.'
        )

    def _by_row(self, values: Floats, name: str) -> pd.Series:
        return NeatSeries(values, index=self.table.index, name=name, copy=True)


class FormulaModel(Model):
    """A model of a formula. Its x has one row per case and one column per slope."""

    design: Design

    @cached_property
    def table(self) -> Table:  # type: ignore[override]
        return self.design.table

    @property
    def response(self) -> str:
        return self.design.response

    @property
    def predictors(self) -> tuple[str, ...]:
        return self.design.predictors

    @property
    def terms(self) -> tuple[str, ...]:
        return tuple(self.design.terms)

    @property
    def formula(self) -> str:
        return self.design.formula

    @property
    def _raw_response(self) -> str | None:
        response = self.design.parsed.response
        return response.columns[0] if response.code and len(response.columns) == 1 else None

    def _untransformed(self, values: Floats) -> Floats:
        return self.design.untransformed(values)

    @property
    def _x(self) -> Floats:
        return self.design.x

    @property
    def _y(self) -> Floats:
        return self.design.y

    def _at(self, new: Any) -> tuple[Floats, pd.Series]:
        return self.design.at(new)

    def _response_in(self, new: pd.DataFrame) -> pd.Series:
        return self.design.response_in(new)


class CurveModel(Model):
    """A curve through a `table` of two columns, x and then y. Its x has one number per case."""

    @property
    def response(self) -> str:
        return list(self.table.columns)[1]

    @property
    def predictors(self) -> tuple[str, ...]:
        return tuple(self.table.columns)[:1]

    @property
    def _x(self) -> Floats:
        return self.table.columns[self.predictors[0]]

    @property
    def _y(self) -> Floats:
        return self.table.columns[self.response]

    def _at(self, new: Any) -> tuple[Floats, pd.Series]:
        rows, complete = new_rows(new, self.table, self.predictors)
        return rows.columns[self.predictors[0]], complete

    def _response_in(self, new: pd.DataFrame) -> pd.Series:
        return new_rows(new, self.table, [self.response])[0].frame()[self.response]


def as_model(result: Any) -> Model:
    if isinstance(result, Model):
        return result
    has_fit = isinstance(getattr(result, "fit", None), Model)
    raise DataError(
        f"This needs a fitted model, such as a result of lk.regress, not {type(result).__name__}."
        + " Its model is in .fit." * has_fit
    )


def around(value: Floats, reach: Floats) -> Limits:
    return value - reach, value + reach


def by_new_row(columns: dict[str, Floats], complete: pd.Series) -> pd.DataFrame:
    """Predictions for the complete rows of a table; the other rows stay empty."""
    cells = np.full((len(complete), len(columns)), np.nan)
    cells[complete.to_numpy()] = np.column_stack(list(columns.values()))
    return ResultFrame(cells, index=complete.index, columns=list(columns))

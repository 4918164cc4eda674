"""Linear regression with any number of predictors, its diagnostics and its F tests."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from lecturekit.errors import DataError, choose, warn
from lecturekit.stats.correlation import Correlation, correlate
from lecturekit.stats.estimates import carry_se, t_quantile
from lecturekit.stats.formula import Design, design
from lecturekit.stats.inputs import Floats, Values, for_each_row, gather, named, quote
from lecturekit.stats.least_squares import Solution
from lecturekit.stats.model import Limits, Refit, around, by_new_row
from lecturekit.stats.report import NeatFrame, number, p_clause, rows_used
from lecturekit.stats.sandwich import sandwich
from lecturekit.stats.terms import TermModel

MAX_DEGREE = 20


def f_test(gain: Any, added: Any, left: Any, df: Any) -> tuple[Any, Any]:
    """F and p, when `added` coefficients take `gain` off the sum of squares and leave `left`."""
    with np.errstate(divide="ignore", invalid="ignore"):
        f = np.divide(np.maximum(gain, 0), added) / np.divide(left, df)
    return f, special.fdtrc(added, df, f)


def criteria(
    unexplained: Any, length: float, n: int, k: Any, log_weights: float = 0
) -> dict[str, Any]:
    """Measures of a model with k slopes that leaves this share of the total sum of squares."""
    with np.errstate(divide="ignore", over="ignore"):
        log_rss = np.log(unexplained) + 2 * np.log(length)
        deviance = n * (np.log(2 * np.pi / n) + log_rss + 1) - log_weights
        return {
            "r2_adj": 1 - unexplained * (n - 1) / (n - k - 1),
            "aic": deviance + 2 * (k + 2),  # the intercept and σ count too, as in R
            "bic": deviance + np.log(n) * (k + 2),
            "gcv": n * np.exp(log_rss) / (n - k - 1) ** 2,
        }


@dataclass(frozen=True, repr=False, eq=False)
class Fit(TermModel):
    """A least-squares fit. `sigma` is σ̂, with divisor `df` = n − k − 1."""

    kind = "linear regression"

    sigma: float
    design: Design
    solution: Solution
    _sandwich: tuple[Floats, Floats] | None = None  # the `_doubt`, with errors="sandwich"

    @property
    def _doubt(self) -> tuple[Floats, Floats]:
        if self._sandwich:
            return self._sandwich
        return self.sigma * self.solution.back, np.eye(self.k + 1) / self.solution.total_weight

    def _needs_equal_scatter(self, what: str) -> None:
        if self._sandwich:
            raise DataError(
                f"{what} rests on equal scatter, which sandwich errors do not assume. They give "
                'fit.tests, lk.compare and interval="confidence". Or leave out errors=...'
            )

    @property
    def k(self) -> int:
        """The number of slopes."""
        return len(self._names) - 1

    @property
    def r2(self) -> float:
        """The share of the variance of y that the model explains."""
        return self.solution.explained

    @property
    def multiple_r(self) -> float:
        """The correlation of y with the fitted values."""
        return self.r2**0.5

    @cached_property
    def _criteria(self) -> dict[str, Any]:
        log_weights = float(np.log(self._weights).sum())
        unexplained, length = self.solution.unexplained, self.solution.length[-1]
        return criteria(unexplained, length, self.n, self.k, log_weights)

    @property
    def r2_adj(self) -> float:
        return float(self._criteria["r2_adj"])

    @property
    def aic(self) -> float:
        return float(self._criteria["aic"])

    @property
    def bic(self) -> float:
        return float(self._criteria["bic"])

    @property
    def gcv(self) -> float:
        return float(self._criteria["gcv"])

    @property
    def f(self) -> float:
        """F for the hypothesis that every slope is 0."""
        if self._sandwich and self.k:
            return self._test(list(range(self.k)))[0]
        return float(f_test(self.r2, self.k, self.solution.unexplained, self.df)[0])

    @property
    def f_p(self) -> float:
        """The p-value of `f`."""
        return float(special.fdtrc(self.k, self.df, self.f))

    @property
    def anova(self) -> pd.DataFrame:
        """The analysis of variance: sums of squares `ss` and mean squares `ms`."""
        self._needs_equal_scatter("The analysis of variance")
        shares = np.array([self.r2, self.solution.unexplained, 1])
        table = pd.DataFrame(
            {
                "df": [self.k, int(self.df), self.n - 1],
                "ss": shares * self.solution.length[-1] ** 2,
            },
            index=["Regression", "Residual", "Total"],
        )
        blank = [np.nan, np.nan]
        return NeatFrame(
            table.assign(ms=table.ss / table.df, f=[self.f, *blank], p=[self.f_p, *blank])
        )

    @property
    def standardized(self) -> pd.Series:
        """Slopes in standard deviations of y per standard deviation of the predictor."""
        return self._by_term(self.solution.beta, "standardized")

    @property
    def partial_r(self) -> pd.Series:
        """Each predictor's correlation with y when the others are held fixed."""
        left = np.sqrt(self.solution.unexplained * self.solution.vif)
        return self._by_term(np.sin(np.arctan2(self.solution.beta, left)), "partial_r")

    @property
    def vif(self) -> pd.Series:
        """By what factor the other predictors inflate each slope's variance."""
        return self._by_term(self.solution.vif, "vif")

    @property
    def _weights(self) -> Any:
        return 1.0 if self.design.weights is None else self.design.weights

    @property
    def residuals(self) -> pd.Series:
        return self._by_row(self.solution.residuals(self.design.x, self.design.y), "residuals")

    @cached_property
    def _leverage(self) -> Floats:
        return np.minimum(self._weights * self.solution.variance(self.design.x), 1)

    @property
    def leverage(self) -> pd.Series:
        """h: how much of its own fitted value each row decides."""
        return self._by_row(self._leverage, "leverage")

    @property
    def std_residuals(self) -> pd.Series:
        """Residuals divided by σ̂√(1 − h). A row that the fit must pass through has none."""
        if self.solution.exact:
            raise DataError("The fit is exact, so there are no residuals to examine.")
        free = np.where(self._leverage < 1 - 1e-10, 1 - self._leverage, np.nan)
        scale = self.sigma * np.sqrt(free / self._weights)
        return self._by_row(self.residuals.to_numpy() / scale, "std_residuals")

    @property
    def cooks_distance(self) -> pd.Series:
        """How far all fitted values move when a row is left out."""
        h = self.leverage
        return (self.std_residuals**2 * h / (1 - h) / (self.k + 1)).rename("cooks_distance")

    def _influence(self) -> tuple[Floats, Floats]:
        return self._leverage, self.cooks_distance.to_numpy()

    def variance_test(self) -> Correlation:
        """Does the scatter change with the fitted value? Spearman's r of it and residual²."""
        squares = (self.std_residuals**2).rename("squared std. residuals")
        return correlate(self.fitted, squares, method="spearman")

    def predict(
        self, new: Any, interval: str | None = None, *, level: float = 0.95, weights: Any = None
    ) -> pd.DataFrame:
        """The model's value at each row of `new`, a table or a dict such as {"bmi": 25}.

        interval="confidence" adds limits for the mean of y there, and "prediction" for one new
        case. After a weighted fit the latter needs that case's `weights`.
        """
        if weights is None or str(interval).lower() != "prediction":
            return super().predict(new, interval, level=level)
        self._needs_equal_scatter("A prediction interval")
        x, complete = self._at(new)
        own = for_each_row("weights", weights, new)[complete.to_numpy()]
        if not (own > 0).all():
            raise DataError("Each new case needs a positive weight.")
        lower, upper = self._limits(x, level, scatter=1 / own)
        return by_new_row({"fit": self._value(x), "lower": lower, "upper": upper}, complete)

    @property
    def _source(self) -> str:
        weighted = "" if self.design.weights is None else "weighted "
        return weighted + super()._source + ", and sandwich errors" * bool(self._sandwich)

    def _refitting(self) -> Refit:
        columns = self.solution.orthonormal(self._x)[0]
        root = np.broadcast_to(np.sqrt(self._weights), self.n)
        x, y = columns * root[:, None], (self._y - self.solution.mean[-1]) * root

        def refit(resamples: Any) -> Floats:
            # Not `solve`, which would refuse a resample that lacks a group.
            gammas = [np.linalg.lstsq(x[rows], y[rows], rcond=1e-9)[0] for rows in resamples]
            return self.solution.mean[-1] + np.reshape(gammas, (-1, x.shape[1])) @ columns.T

        return refit

    def _value(self, x: Floats) -> Floats:
        return self.solution.predict(x)

    def _limits(self, x: Floats, level: float, scatter: Any) -> Limits:
        """`scatter` is the variance of a case around the line, in units of σ²."""
        se = self.sigma * np.sqrt(self.solution.variance(x) + scatter)
        return around(self._value(x), t_quantile(self.df, level) * se)

    def _confidence(self, x: Floats, level: float) -> Limits:
        if not self._sandwich:
            return self._limits(x, level, scatter=0)
        columns = self.solution.orthonormal(x)[0]
        se = self.solution.length[-1] * carry_se(columns, self._sandwich[1])
        return around(self._value(x), t_quantile(self.df, level) * se)

    def _prediction(self, x: Floats, level: float) -> Limits:
        self._needs_equal_scatter("A prediction interval")
        if self.design.weights is not None:
            raise DataError(
                "The fit is weighted, so each case has its own scatter. A prediction interval "
                'needs the new cases\' weights: fit.predict(new, "prediction", weights=...).'
            )
        return self._limits(x, level, scatter=1)

    def _report(self) -> tuple[str, pd.DataFrame, list[str]]:
        kind = "Linear" if self.design.weights is None else "Weighted"
        notes = [
            f"{rows_used(self.n, self.left_out)}, σ̂ = {number(self.sigma, 3)}, "
            f"R² = {self.r2:.3f}, adjusted R² = {self.r2_adj:.3f}"
        ]
        if self.k:
            notes += [f"F = {number(self.f)} on {self.k} and {self.df} df, {p_clause(self.f_p)}"]
        notes += ["Standard errors, intervals and tests are sandwich (HC3)."] * bool(self._sandwich)
        table, curves = self._shown(self._table())
        return f"{kind} regression: {self.design.formula}", table, notes + curves


def regress(formula: str, data: Any, weights: Values = None, *, errors: str = "usual") -> Fit:
    """Fit a formula such as "bodyfat ~ abdomen + weight" by least squares.

    A column of text is a set of groups, a * b adds an interaction, I(x**2) a square, and
    spline(x) a curve. errors="sandwich" gives standard errors that allow unequal scatter.
    `weights` are inverse variances: a column's name, or one value for each row.

    >>> regress("y ~ x", {"x": [1, 2, 3, 4], "y": [3, 4, 8, 9]}).coef.round(1).to_dict()
    {'Intercept': 0.5, 'x': 2.2}
    """
    # Check the input. x has a column for each of the k slopes, and a row for each complete case.
    model = design(formula, data, weights)
    n, k = model.x.shape

    # The fit: the coefficients with the smallest sum of squared residuals.
    solution = model.solve()
    coef = solution.coef

    # σ̂, the scatter around the fit: √(Σ residual² / df).
    df = n - k - 1
    sigma = solution.root_sum_of_squares / df**0.5

    # A slope's standard error is σ̂ / √Σ(x − x̄)², times √VIF if other predictors overlap with x.
    se_slopes = sigma / solution.spread_of_x * np.sqrt(solution.vif)
    # The intercept's is that of the fitted value where every x is 0.
    se_intercept = sigma * np.sqrt(solution.variance(np.zeros((1, k))))
    se = np.concatenate([se_intercept, se_slopes])

    # The result works out t = coef / se, its p, and the interval coef ± t(df) · se.
    fit = _result(model, solution, coef, se, sigma, df)
    if choose("kind of errors", errors, ["usual", "sandwich"]) == "usual":
        return fit
    doubt = sandwich(model, solution)
    return replace(fit, _se=carry_se(*doubt), _sandwich=doubt)


def _result(
    model: Design, solution: Solution, coef: Floats, se: Floats, sigma: float, df: int
) -> Fit:
    if solution.exact:
        warn(
            f"{model.response!r} can be computed exactly from the predictors, "
            "so standard errors and p-values mean nothing here."
        )
    names, left_out = ["Intercept", *model.names], model.table.left_out
    return Fit(names, coef, se, df, len(model.y), left_out, sigma, model, solution)


def polynomial(x: Values, y: Values, data: Any = None, *, degree: int) -> Fit:
    """Regress y on the powers of x − x̄, up to `degree`."""
    if degree not in range(1, MAX_DEGREE + 1):
        raise DataError(f"The degree must be a whole number from 1 to {MAX_DEGREE}.")
    table = gather(named(x=x, y=y), data)
    name, xs = next(iter(table.columns.items()))
    if 1 < (count := len(np.unique(xs))) <= degree:
        raise DataError(
            f"{name!r} has {count} different values, so the degree can be {count - 1} at most."
        )
    predictor, response = map(quote, table.columns)
    centred = f"center({predictor})"
    terms = [centred, *(f"I({centred}**{power})" for power in range(2, int(degree) + 1))]
    fit = regress(f"{response} ~ {' + '.join(terms)}", table.frame())
    return replace(fit, left_out=table.left_out)

"""Repeated measurements: many rows, but only as much evidence as there are people."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from statsmodels.regression.mixed_linear_model import MixedLM

from lecturekit.errors import DataError, choose, listed
from lecturekit.stats.estimates import Estimates, carry_se
from lecturekit.stats.formula import SUBJECT, Design, design
from lecturekit.stats.inputs import Floats, Values
from lecturekit.stats.least_squares import solve
from lecturekit.stats.report import number, rows_used

Rows = dict[Any, Any]  # each subject's row numbers


@dataclass(frozen=True, repr=False, eq=False)
class RepeatedFit(Estimates):
    """The average line. `subjects` has each person's line; `sigma` is the scatter around those."""

    subjects: pd.DataFrame
    sigma: float
    method: str
    design: Design

    def _report(self) -> tuple[str, pd.DataFrame, list[str]]:
        title = "Random intercept and slope" if self.method == "mixed" else "Mean of separate lines"
        note = (
            f"{rows_used(self.n, self.left_out)} from {len(self.subjects)} subjects, "
            f"{self.df} df, σ̂ within a subject = {number(self.sigma, 3)}"
        )
        return f"{title}: {self.design.formula}", self._table(), [note]


def _separate_lines(model: Design, rows: Rows) -> tuple[Floats, Floats, Floats, float]:
    lines, rss = [], 0.0
    for person, own in rows.items():
        try:
            line = solve(model.x[own], model.y[own], names=[*model.names, model.response])
        except DataError as error:
            raise DataError(
                f"Subject {person!r} has no line of their own. {error} Or use method='mixed'."
            ) from None
        lines.append(line.coef)
        rss += line.unexplained * line.length[-1] ** 2
    each, df = np.array(lines), len(model.y) - np.size(lines)
    se = each.std(axis=0, ddof=1) / len(each) ** 0.5
    return each.mean(axis=0), se, each, (rss / df) ** 0.5 if df else np.nan


def _mixed(model: Design, rows: Rows, within: list[int]) -> tuple[Floats, Floats, Floats, float]:
    basis, n = model.solve(), len(model.y)
    fixed, back = basis.orthonormal(model.x)
    random, random_back = solve(model.x[:, within], model.y).orthonormal(model.x[:, within])
    if n <= len(rows) * random.shape[1] or basis.exact:
        raise DataError(
            "There are too few rows per subject to tell their slopes from noise. "
            "Use method='slopes', which fits one line to each."
        )
    spread = basis.length[-1] / n**0.5
    y = (model.y - basis.mean[-1]) / spread
    with warnings.catch_warnings(action="ignore"):  # a variance of 0 is a valid estimate
        try:
            problem = MixedLM(y, fixed, model.table.columns[SUBJECT].codes, exog_re=random)
            fit = problem.fit(method=["bfgs", "powell", "nm"], gtol=1e-7, ftol=1e-12, maxiter=2000)
        except np.linalg.LinAlgError:
            fit = None
    if fit is None or not fit.converged:
        raise DataError(f"The fit of {model.formula!r} did not converge. Try method='slopes'.")
    # statsmodels' own errors and effects fail when a variance is 0; these, as in lme4, do not.
    ratio, information = np.asarray(fit.cov_re) / fit.scale, fixed.T @ fixed
    coef = spread * back @ fit.fe_params + basis.mean[-1] * np.eye(len(back))[0]
    each = np.tile(coef, (len(rows), 1))
    for line, own in zip(each, rows.values(), strict=True):
        z, x = random[own], fixed[own]
        shrink = np.linalg.solve(np.eye(len(ratio)) + ratio @ z.T @ z, ratio)
        information -= x.T @ z @ shrink @ z.T @ x
        effect = shrink @ z.T @ (y[own] - x @ fit.fe_params)
        line[[0, *(j + 1 for j in within)]] += spread * random_back @ effect
    se = spread * carry_se(back, fit.scale * np.linalg.inv(information))
    return coef, se, each, float(spread * fit.scale**0.5)


def repeated(formula: str, data: Any, *, subject: Values, method: str = "mixed") -> RepeatedFit:
    """Fit the average line of people who were each measured several times.

    "mixed" gives each subject a random intercept and slope (REML). "slopes" fits each subject's
    own line and averages them. Both take their degrees of freedom from the number of subjects.
    """
    method = choose("method", method, ["mixed", "slopes"])
    model = design(formula, data, subject=subject)
    model.solve()
    people = model.table.columns[SUBJECT]
    by_person = pd.DataFrame(model.x).groupby(people, observed=True)
    rows = {person: by_person.indices[person] for person in people.categories}
    varying = [j for j in range(len(model.names)) if by_person[j].nunique().max() > 1]
    # group:time differs from time only by who the subject is, so it gets no slope of its own.
    centred = model.x - by_person.transform("mean").to_numpy()
    within: list[int] = []
    for j in varying:
        ranks = (
            np.linalg.matrix_rank(_unit(centred[own][:, [*within, j]])) for own in rows.values()
        )
        if any(rank > len(within) for rank in ranks):
            within.append(j)
    if not within:
        raise DataError(
            f"No predictor ({listed(model.names)}) changes within a subject, so there is no "
            "slope to follow. Take each subject's mean and use lk.regress."
        )
    df = len(rows) - 1 - (len(model.names) - len(varying))
    if df < 2:
        raise DataError(f"{len(rows)} subjects are too few to show how subjects differ.")
    coef, se, each, sigma = (
        _mixed(model, rows, within) if method == "mixed" else _separate_lines(model, rows)
    )
    names, left_out = ["Intercept", *model.names], model.table.left_out
    subjects = pd.DataFrame(each, index=list(rows), columns=names)
    return RepeatedFit(names, coef, se, df, len(model.y), left_out, subjects, sigma, method, model)


def _unit(columns: Floats) -> Floats:
    size = np.abs(columns).max(axis=0)
    return np.round(columns / np.where(size > 0, size, 1), 9)

"""Repeated measurements: many rows, but only as much evidence as there are people."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import optimize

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
    spread, (q, p) = basis.length[-1] / n**0.5, (random.shape[1], fixed.shape[1])
    table = np.column_stack([fixed, (model.y - basis.mean[-1]) / spread])
    # These sums are all that the likelihood needs of a subject, so each step is quick.
    zz = np.array([random[own].T @ random[own] for own in rows.values()])
    zt = np.array([random[own].T @ table[own] for own in rows.values()])
    total, lower = table.T @ table, np.tril_indices(q)

    def given(theta: Floats) -> tuple[float, Floats, Floats]:
        """The REML deviance if the random effects have covariance σ²LL', with L filled by theta."""
        factor = np.zeros((q, q))
        factor[lower] = theta
        inner, reach = np.eye(q) + factor.T @ zz @ factor, factor.T @ zt
        shrunk = np.linalg.solve(inner, reach)
        r = np.linalg.cholesky(total - np.einsum("sij,sik->jk", reach, shrunk)).T
        logs = 2 * np.log(r.diagonal())
        deviance = np.linalg.slogdet(inner)[1].sum() + logs[:p].sum() + (n - p) * logs[p]
        return deviance / n, r, factor @ shrunk

    try:
        best = optimize.minimize(
            lambda theta: given(theta)[0], np.eye(q)[lower], jac="3-point", tol=1e-8
        )
    except np.linalg.LinAlgError:
        best = None
    if best is None or not np.abs(best.jac).max() < 1e-5:
        raise DataError(f"The fit of {model.formula!r} did not converge. Try method='slopes'.")
    _, r, effects = given(best.x)
    inverse, sigma = np.linalg.inv(r[:p, :p]), float(spread * r[p, p] / (n - p) ** 0.5)
    gamma = inverse @ r[:p, p]
    coef = spread * back @ gamma + basis.mean[-1] * np.eye(p)[0]
    each = np.tile(coef, (len(rows), 1))
    each[:, [0, *(j + 1 for j in within)]] += (
        spread * (effects @ np.append(-gamma, 1)) @ random_back.T
    )
    return coef, sigma * carry_se(back, inverse @ inverse.T), each, sigma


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

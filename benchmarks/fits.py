"""Statistics, reading, plots and imports, each beside the call that a user would otherwise pick."""

import io
import subprocess
import sys
import tempfile
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import interpolate, optimize, stats

import lecturekit as lk
from benchmarks import table

Call = Callable[[], Any]
FORMULA = "y ~ a + b + c"


def made_up(n: int) -> pd.DataFrame:
    rng = np.random.default_rng(n)
    t = pd.DataFrame(rng.normal(50, 9, (n, 3)), columns=list("abc"))
    t["who"], t["group"] = np.arange(n) // 10, rng.choice(["left", "middle", "right"], n)
    own = rng.normal(size=(2, n // 10 + 1))[:, t.who]
    t["y"] = t.a * (1 + own[0] / 4) - t.b / 2 + 5 * own[1] + rng.normal(0, 8, n)
    return t.assign(event=(rng.random(n) < t.a / 100).astype(int))


def milliseconds(*calls: Call, fewest: int = 3) -> list[float]:
    """Medians of calls made in turn, after one of each to warm up."""
    rounds, began = [], time.perf_counter()
    while len(rounds) <= fewest or (time.perf_counter() - began < 1.5 and len(rounds) < 300):
        rounds.append([])
        for call in calls:
            start = time.perf_counter()
            call()
            rounds[-1].append(1000 * (time.perf_counter() - start))
    return [median(times) for times in zip(*rounds[1:], strict=True)]


def peak_megabytes(call: Call) -> float:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def drawn(draw: Call) -> Call:
    return lambda: (draw(), plt.savefig(io.BytesIO(), dpi=100), plt.close("all"))


def four_plots(t: pd.DataFrame) -> None:
    fit = smf.ols(FORMULA, t).fit()
    rows, axes = (
        fit.get_influence(),
        plt.subplots(2, 2, figsize=(8.4, 6), layout="constrained")[1].flat,
    )
    scores = rows.resid_studentized_internal
    for ax, y in ((axes[0], scores), (axes[2], scores**2)):
        sns.regplot(x=fit.fittedvalues, y=y, lowess=True, ax=ax)
    sm.qqplot(scores, line="45", ax=axes[1])
    sns.scatterplot(x=rows.hat_matrix_diag, y=scores, ax=axes[3])


def saturating(x: Any, top: float, half: float) -> Any:
    return top * x / (half + x)


def pairs(t: pd.DataFrame, folder: Path) -> dict[str, tuple[int, str, Call, Call]]:
    """Our call → the most rows at which the peer is waited for, its name, and the two calls."""
    four, grid, ordered = t[list("abcy")], np.linspace(45, 55, 100), t.sort_values("a")
    # As arrays, because curve_fit would do its arithmetic on a Series, which is far slower.
    dose, rate = t.a.to_numpy(), (saturating(t.a, 200, 30) + t.c - 50).to_numpy()
    t.round(3).to_csv(csv := folder / "t.csv", index=False)
    t.round(3).to_csv(german := folder / "g.csv", index=False, sep=";", decimal=",")
    t.head(5000).to_excel(xlsx := folder / "t.xlsx", index=False)

    def partial() -> Any:
        return stats.pearsonr(*(smf.ols(f"{v} ~ b + c", t).fit().resid for v in "ay"))

    def mixed() -> Any:
        return smf.mixedlm("y ~ a", t, groups="who", re_formula="~a").fit()

    def bootstrap() -> None:
        for seed in range(20):
            rows = t.sample(frac=1, replace=True, random_state=seed)
            fit = smf.logit("event ~ a + b", rows).fit(disp=0)
            for each in (rows, t):
                risk = fit.predict(each)
                stats.mannwhitneyu(risk[each.event == 1], risk[each.event == 0])

    every = 10**6
    return {
        "correlate": (every, "pearsonr", lambda: lk.correlate("a", "y", t).ci, lambda: stats.pearsonr(t.a, t.y).confidence_interval()),
        "correlate, Spearman": (every, "spearmanr", lambda: lk.correlate("a", "y", t, method="spearman"), lambda: stats.spearmanr(t.a, t.y)),
        "correlate, partial": (every, "two ols, pearsonr", lambda: lk.correlate("a", "y", t, given=["b", "c"]), partial),
        "correlation_matrix": (every, "corr, pearsonr", lambda: lk.correlation_matrix(four), lambda: (four.corr(), four.corr(lambda u, v: stats.pearsonr(u, v).pvalue))),
        "logistic": (every, "logit", lambda: lk.logistic("event ~ a + b", t).p, lambda: smf.logit("event ~ a + b", t).fit(disp=0).pvalues),
        "regress, sandwich": (every, "ols, HC3", lambda: lk.regress(FORMULA, t, errors="sandwich").p, lambda: smf.ols(FORMULA, t).fit(cov_type="HC3").pvalues),
        "regress, spline": (every, "ols, cr", lambda: lk.regress("y ~ spline(a) + b", t).p, lambda: smf.ols("y ~ cr(a, df=3, constraints='center') + b", t).fit().pvalues),
        "validate, 20 resamples": (5000, "a loop of logit", lambda: lk.validate(lk.logistic("event ~ a + b", t), resamples=20), bootstrap),
        "plot.agreement": (every, "mean_diff_plot", drawn(lambda: lk.plot.agreement("a", "b", t)), drawn(lambda: sm.graphics.mean_diff_plot(t.a, t.b))),
        "robust": (every, "rlm", lambda: lk.robust(FORMULA, t).p, lambda: smf.rlm(FORMULA, t).fit().pvalues),
        "repeated": (5000, "mixedlm", lambda: lk.repeated("y ~ a", t, subject="who"), mixed),
        "fit_curve": (every, "curve_fit", lambda: lk.fit_curve(saturating, dose, rate, start={"top": 150, "half": 20}), lambda: optimize.curve_fit(saturating, dose, rate, [150, 20])),
        "smooth, LOWESS": (5000, "lowess", lambda: lk.smooth("a", "y", t, bandwidth=0.5)(t.a), lambda: sm.nonparametric.lowess(t.y, t.a, frac=0.5, it=0)),
        "smooth, spline": (5000, "make_smoothing_spline", lambda: lk.smooth("a", "y", t, method="spline")(grid), lambda: interpolate.make_smoothing_spline(ordered.a + np.arange(len(t)) * 1e-3, ordered.y)(grid)),
        "read_table, CSV": (every, "read_csv", lambda: lk.read_table(csv), lambda: pd.read_csv(csv)),
        "read_table, semicolons": (every, "read_csv, told the format", lambda: lk.read_table(german), lambda: pd.read_csv(german, sep=";", decimal=",")),
        "read_table, xlsx": (5000, "read_excel", lambda: lk.read_table(xlsx), lambda: pd.read_excel(xlsx)),
        "plot.scatter": (every, "scatterplot", drawn(lambda: lk.plot.scatter("a", "y", t)), drawn(lambda: (plt.figure(layout="constrained"), sns.scatterplot(t, x="a", y="y")))),
        "plot.fit": (5000, "regplot", drawn(lambda: lk.plot.fit(lk.regress("y ~ a", t), interval="confidence")), drawn(lambda: sns.regplot(t, x="a", y="y"))),
        "plot.pairs": (5000, "pairplot", drawn(lambda: lk.plot.pairs(four)), drawn(lambda: sns.pairplot(four, corner=True))),
        "plot.diagnostics": (5000, "regplot, qqplot", drawn(lambda: lk.plot.diagnostics(lk.regress(FORMULA, t))), drawn(lambda: four_plots(t))),
    }  # fmt: skip


def _regress() -> Iterator[list[Any]]:
    for n in (241, 10**6):
        t = made_up(n)
        for formula in (FORMULA, "y ~ a * group + b"):
            calls = (lambda: lk.regress(formula, t).p, lambda: smf.ols(formula, t).fit().pvalues)  # noqa: B023
            ours, theirs = milliseconds(*calls)
            yield [
                f"`{formula}`",
                f"{n:,}",
                ours,
                theirs,
                theirs / ours,
                *map(peak_megabytes, calls),
            ]


def _others() -> Iterator[list[Any]]:
    rows: dict[str, list[Any]] = {}
    for n in (241, 5000, 10**6):
        with tempfile.TemporaryDirectory() as folder:
            for name, (most, peer, *calls) in pairs(made_up(n), Path(folder)).items():
                row = rows.setdefault(name, [f"`{name}`", peer])
                if n <= most:
                    # pandas reads on several threads, so its times scatter widely.
                    ours, theirs = milliseconds(*calls, fewest=40 if "read_csv" in peer else 3)
                    row += [ours, theirs / ours]
                else:
                    row += [
                        "" if name == "read_table, xlsx" else milliseconds(calls[0])[0],
                        "",
                    ]
    yield from rows.values()


def _python(code: str) -> Call:
    return lambda: subprocess.run([sys.executable, "-c", code], check=True)


def main() -> None:
    plt.switch_backend("agg")
    warnings.simplefilter("ignore")
    table(
        ["Formula", "Rows", "ms", "statsmodels, ms", "Ratio", "Peak MB", "statsmodels, MB"],
        _regress(),
    )
    sizes = [f"{n}, {what}" for n in ("241", "5,000", "1,000,000") for what in ("ms", "ratio")]
    table(["Call", "Peer", *sizes], _others())
    men = lk.load("bodyfat")
    candidates = " + ".join(men.columns.drop(["bodyfat", "bmi"]))
    starts = {
        "`import lecturekit` and a first fit": "import lecturekit as lk; lk.regress('bmi ~ age', lk.load('bodyfat')).p",
        "importing pandas, formulaic, `scipy.linalg`, `scipy.special`": "import pandas, formulaic, scipy.linalg, scipy.special",
        "importing `statsmodels.formula.api`": "import statsmodels.formula.api",
    }
    rounds = [milliseconds(*map(_python, starts.values())) for _ in range(3)]
    rows = [
        [name, median(times)] for name, times in zip(starts, zip(*rounds, strict=True), strict=True)
    ]
    best = milliseconds(lambda: lk.select(f"bodyfat ~ {candidates}", men, "best"))
    women = lk.load("diabetes").drop(columns="sample")
    risk = lk.logistic(f"diabetes ~ {' + '.join(women.columns[1:])}", women)
    rows += [
        ["best of all 16,383 subsets of slide 50", *best],
        [
            "`validate`, 200 resamples of the diabetes model",
            *milliseconds(lambda: lk.validate(risk)),
        ],
    ]
    table(["What", "ms"], rows)

"""Each statistic against an independent answer: SciPy, statsmodels or exact arithmetic."""

import dataclasses
import itertools
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import integrate, interpolate, optimize, stats
from statsmodels.stats.outliers_influence import variance_inflation_factor

import lecturekit as lk

seeded = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def sample(seed, n=40):
    rng = np.random.default_rng(seed)
    x, z, noise = rng.normal(size=(3, n))
    table = pd.DataFrame(
        {"x": x, "z": z + x / 2, "g": np.resize(list("abc"), n), "w": rng.uniform(0.2, 3, n)}
    )
    return table.assign(y=1 + 2 * x - z + noise, event=rng.random(n) < 1 / (1 + np.exp(-x / 2)))


@seeded
@given(
    st.integers(0, 10**6),
    st.sampled_from(["x", "x + z", "x * g", "x + I(x**2) + g", "x:g + z"]),
    st.booleans(),
)
def test_regression_equals_statsmodels(seed, terms, weighted):
    table = sample(seed)
    ours = lk.regress(f"y ~ {terms}", table, weights="w" if weighted else None)
    theirs = smf.wls(f"y ~ {terms}", table, weights=table.w if weighted else 1.0).fit()
    assert sorted(ours.coef) == approx(sorted(theirs.params))
    assert sorted(ours.p) == approx(sorted(theirs.pvalues))
    assert [ours.r2, ours.r2_adj, ours.f, ours.f_p] == approx(
        [theirs.rsquared, theirs.rsquared_adj, theirs.fvalue, theirs.f_pvalue]
    )
    assert ours.aic == approx(theirs.aic + 2)
    rows = sm.OLS(theirs.model.wendog, theirs.model.wexog).fit().get_influence()
    assert list(ours.leverage) == approx(rows.hat_matrix_diag)
    assert list(ours.std_residuals) == approx(rows.resid_studentized_internal)
    assert list(ours.cooks_distance) == approx(rows.cooks_distance[0])
    new = table.iloc[5:9]
    bands = theirs.get_prediction(new, weights=2).summary_frame(alpha=0.1)
    assert list(ours.predict(new, "prediction", level=0.9, weights=2).upper) == approx(
        list(bands.obs_ci_upper)
    )
    assert list(ours.predict(new, "confidence", level=0.9).lower) == approx(
        list(bands.mean_ci_lower)
    )


@seeded
@given(st.integers(0, 10**6))
def test_correlations_equal_scipy(seed):
    table = sample(seed).round(1)
    ours, theirs = lk.correlate("x", "y", table), stats.pearsonr(table.x, table.y)
    assert [ours.r, ours.p, *ours.ci] == approx([*theirs, *theirs.confidence_interval()])
    ranked = lk.correlate("x", "y", table, method="spearman")
    assert [ranked.r, ranked.p] == approx(list(stats.spearmanr(table.x, table.y)))
    partial, fit = (
        lk.correlate("x", "y", table, given=["z", "g"]),
        smf.ols("y ~ x + z + g", table).fit(),
    )
    assert [partial.t, partial.p] == approx([fit.tvalues["x"], fit.pvalues["x"]])


def test_exact_spearman_with_ties_equals_counting():
    x, y = stats.rankdata([1, 2, 2, 4, 5, 6]), stats.rankdata([2, 1, 4, 4, 3, 9])
    every = np.abs([np.corrcoef(x, order)[0, 1] for order in itertools.permutations(y)])
    assert lk.correlate(x, y, method="spearman").p == approx(np.mean(every >= every[0] - 1e-12))


@pytest.mark.parametrize("method", ["pearson", "spearman"])
def test_matrix_uses_each_pairs_complete_rows(method):
    table = sample(1)[["x", "y", "z", "g"]]
    table.loc[[3, 7], "z"] = np.nan
    matrix = lk.correlation_matrix(table, method=method)
    assert matrix.r.to_numpy() == approx(table.corr(method, numeric_only=True).to_numpy())
    assert (matrix.n.x.tolist(), matrix.skipped) == ([40, 40, 38], ("g",))
    assert matrix.p.loc["x", "y"] == approx(getattr(stats, f"{method}r")(table.x, table.y).pvalue)


def test_vif_and_nested_test():
    table = sample(2)
    small, large = (smf.ols(f, table).fit() for f in ("y ~ x", "y ~ x + z + w"))
    ours = lk.regress("y ~ x + z + w", table)
    assert list(ours.vif) == approx(
        [variance_inflation_factor(large.model.exog, j) for j in (1, 2, 3)]
    )
    test = lk.compare(lk.regress("y ~ x", table.iloc[::-1]), ours)
    assert [test.f, test.p] == approx(large.compare_f_test(small)[:2])


def test_degree_ten_against_exact_arithmetic():
    x = np.arange(20, 61) / 4
    y = np.round(np.sin(x) * 64) / 64
    rows = [
        [Fraction(v) ** j for j in range(11)] + [Fraction(w)] for v, w in zip(x, y, strict=True)
    ]
    system = [[sum(row[i] * row[j] for row in rows) for j in range(12)] for i in range(11)]
    for i, j in itertools.product(range(11), repeat=2):
        if i != j:
            factor = system[j][i] / system[i][i]
            system[j] = [a - factor * b for a, b in zip(system[j], system[i], strict=True)]
    fit = lk.regress("y ~ " + " + ".join(f"I(x**{j})" for j in range(1, 11)), {"x": x, "y": y})
    assert list(fit.coef) == approx(
        [float(row[11] / row[i]) for i, row in enumerate(system)], rel=1e-5
    )
    centred = lk.polynomial(x, y, degree=10)
    assert list(centred.predict({"x": x[:5]}).fit) == approx(list(fit.fitted[:5]), abs=1e-6)


@pytest.mark.parametrize("criterion", ["aic", "bic", "gcv", "r2_adj"])
def test_best_subset_equals_trying_them_all(criterion):
    table, terms = sample(3), ["x", "z", "w", "g"]
    scores = {}
    for subset in (s for size in range(5) for s in itertools.combinations(terms, size)):
        fit = smf.ols(f"y ~ {' + '.join(subset) or 1}", table).fit()
        scores[subset] = {
            "aic": fit.aic,
            "bic": fit.bic,
            "gcv": fit.ssr / fit.df_resid**2,
            "r2_adj": -fit.rsquared_adj,
        }[criterion]
    for method in ("best", "forward", "backward", "stepwise"):
        chosen = lk.select(f"y ~ {' + '.join(terms)}", table, method, criterion=criterion)
        assert set(chosen.terms) == set(min(scores, key=scores.get))


def test_stepwise_drops_what_later_terms_make_idle():
    a, b, noise, blur = np.random.default_rng(0).normal(size=(4, 200))
    table = {"a": a, "b": b, "proxy": a + b + blur / 2, "y": a + b + noise / 10}
    assert "proxy" in lk.select("y ~ proxy + a + b", table, "forward").terms
    assert set(lk.select("y ~ proxy + a + b", table, "stepwise").terms) == {"a", "b"}


def test_an_interaction_is_chosen_only_with_its_parts():
    table = sample(4).assign(y=lambda t: 5 * t.x * t.z + t.w)
    for method in ("best", "backward"):
        assert lk.select("y ~ x * z", table, method).terms == ("x", "z", "x:z")


def test_logistic_and_robust_equal_plain_statsmodels():
    table = sample(5, 120)
    ours, theirs = (
        lk.logistic("event ~ x + z", table),
        smf.logit("I(event * 1) ~ x + z", table).fit(disp=0),
    )
    assert [*ours.coef, *ours.se, *ours.p, ours.aic] == approx(
        [*theirs.params, *theirs.bse, *theirs.pvalues, theirs.aic]
    )
    limits = theirs.get_prediction(table.head(3)).summary_frame()
    assert list(ours.predict(table.head(3), "confidence").upper) == approx(list(limits.ci_upper))
    table.loc[:5, "y"] += 30
    ours, theirs = (
        lk.robust("y ~ x + z", table),
        smf.rlm("y ~ x + z", table).fit(tol=1e-12, conv="coefs"),
    )
    assert [*ours.coef, *ours.se] == approx([*theirs.params, *theirs.bse], rel=1e-5)


@pytest.mark.parametrize("n", [15, 60, 600])
@pytest.mark.parametrize("seed", range(4))
def test_robust_equals_statsmodels_with_heavy_tails_and_groups(seed, n):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"x": rng.exponential(size=n), "g": np.resize(["a", "b", "c"], n)})
    table["y"] = 1000 + table.x + rng.standard_cauchy(n)
    ours = lk.robust("y ~ g + x", table)
    theirs = smf.rlm("y ~ g + x", table).fit(tol=1e-11, conv="coefs", maxiter=1000)
    assert [*ours.coef, *ours.se, ours.sigma, *ours.weights] == approx(
        [*theirs.params, *theirs.bse, theirs.scale, *theirs.weights], rel=1e-5, abs=1e-7
    )


def test_a_logistic_table_says_whose_limits_it_shows():
    fit = lk.logistic("low ~ smoker", lk.load("low_birth_weight"))
    _, heads, _, smoker, _ = repr(fit).splitlines()
    assert heads.split()[4:] == ["odds", "ratio", "OR", "95%", "lower", "OR", "95%", "upper"]
    assert smoker.split()[-3:] == ["2.022", "1.081", "3.783"]


@seeded
@given(st.integers(0, 10**6), st.sampled_from([-4, 0]), st.sampled_from([0.3, 2]))
def test_logistic_finds_the_maximum_with_rare_events_and_skewed_x(seed, start, slope):
    rng = np.random.default_rng(seed)
    x = rng.lognormal(size=600)
    table = pd.DataFrame({"x": x, "y": 1 * (rng.logistic(size=600) < start + slope * x)})
    ours, theirs = lk.logistic("y ~ x", table), smf.logit("y ~ x", table).fit(disp=0)
    assert [*ours.coef, *ours.se, ours.log_likelihood] == approx(
        [*theirs.params, *theirs.bse, theirs.llf]
    )


def test_mixed_model_with_gaps_and_groups():
    sleep = lk.load("sleep").drop([3, 4, 27, 50, 99]).assign(late=lambda t: t.subject > 335)
    ours = lk.repeated("reaction ~ day * late", sleep, subject="subject")
    theirs = smf.mixedlm("reaction ~ day * late", sleep, groups="subject", re_formula="~day").fit()
    assert sorted(ours.coef) == approx(sorted(theirs.fe_params), rel=1e-3)
    assert sorted(ours.se) == approx(sorted(theirs.bse_fe), rel=1e-2)
    assert ours.subjects.loc[308, "day"] == approx(
        theirs.fe_params["day"] + theirs.random_effects[308]["day"], rel=1e-3
    )
    assert list(ours.coef_df) == approx([16] * 4, abs=0.5)


def visits(seed, times, groups=1):
    rng = np.random.default_rng(seed)
    who, t = np.repeat(np.arange(len(times)), [len(own) for own in times]), np.concatenate(times)
    level, slope = rng.normal(0, 2, (2, len(times)))[:, who]
    y = level + slope * t + rng.normal(size=len(t))
    return pd.DataFrame({"who": who, "t": t, "g": np.array(list("ab"))[who % groups], "y": y})


def test_mixed_model_equals_kenward_and_roger_in_full_matrices():
    table = visits(1, [range(k) for k in (1, 2, 2, 3, 3, 4, 5, 6, 8, 9)])
    reml = smf.mixedlm("y ~ t", table, groups="who", re_formula="~t").fit(gtol=1e-7)
    x, same = reml.model.exog, np.equal.outer(table.who.to_numpy(), table.who.to_numpy())
    places = np.array([[[1, 0], [0, 0]], [[0, 1], [1, 0]], [[0, 0], [0, 1]]])
    parts = [*(same * (x @ place @ x.T) for place in places), np.eye(len(x))]
    w = np.linalg.inv(same * (x @ reml.cov_re.to_numpy() @ x.T) + reml.scale * parts[-1])
    phi = np.linalg.inv(x.T @ w @ x)
    rest = w - w @ x @ phi @ x.T @ w
    doubt = np.linalg.inv([[np.trace(rest @ a @ rest @ b) / 2 for a in parts] for b in parts])
    pulls = [part @ w @ x @ phi for part in parts]
    pairs = itertools.product(range(4), repeat=2)
    widened = phi + 2 * sum(doubt[i, j] * pulls[i].T @ rest @ pulls[j] for i, j in pairs)
    slopes = np.array([(phi @ x.T @ w @ pull).diagonal() for pull in pulls])
    df = 2 * phi.diagonal() ** 2 / (slopes.T @ doubt @ slopes).diagonal()

    ours = lk.repeated("y ~ t", table, subject="who")
    assert [*ours.coef, *ours.se] == approx([*reml.fe_params, *widened.diagonal() ** 0.5], rel=1e-3)
    assert (0.85 * df < ours.coef_df).all() and (ours.coef_df < 1.001 * df).all()
    assert list(ours.ci.upper) == approx(ours.coef + stats.t.ppf(0.975, ours.coef_df) * ours.se)


@pytest.mark.parametrize("others", [[0, 0], [0], [0, 0.01]])
def test_a_slope_has_the_df_of_the_subjects_who_show_it(others):
    for seed in range(5):
        fit = lk.repeated("y ~ t", visits(seed, [range(12)] * 3 + [others] * 37), subject="who")
        assert fit.df == fit.coef_df["t"] < 2.5 and fit.coef_df["Intercept"] > 20


@pytest.mark.parametrize("method", ["mixed", "slopes"])
def test_before_and_after_in_two_groups_is_the_t_test_of_the_changes(method):
    table = visits(2, [[0, 1]] * 14, groups=2)
    change = table.y.to_numpy()[1::2] - table.y.to_numpy()[::2]
    fit = lk.repeated("y ~ t * g", table, subject="who", method=method)
    test = stats.ttest_ind(change[1::2], change[::2])
    assert [fit.p.iloc[-1], *fit.ci.iloc[-1]] == approx(
        [test.pvalue, *test.confidence_interval()], rel=1e-4
    )
    assert np.isnan(fit.sigma)


def test_separate_lines_in_unequal_groups_have_welchs_standard_error():
    table = visits(3, [range(4)] * 12).assign(g=lambda t: t.who < 3)
    slopes = np.polyfit(range(4), table.y.to_numpy().reshape(12, 4).T, 1)[0]
    fit = lk.repeated("y ~ t * g", table, subject="who", method="slopes")
    assert fit.t.iloc[-1] == approx(stats.ttest_ind(slopes[:3], slopes[3:], equal_var=False)[0])
    assert fit.coef_df["t"] == 8 and 2 < fit.coef_df.iloc[-1] < 4


@pytest.mark.parametrize("method", ["mixed", "slopes"])
def test_a_coefficient_that_rests_on_one_subject_is_refused(method):
    alone = visits(4, [range(4)] * 8).assign(g=lambda t: t.who == 5)
    followed = visits(4, [range(12)] + [[0, 0]] * 9)
    for formula, table in (("y ~ t + g", alone), ("y ~ t", followed)):
        with pytest.raises(lk.DataError, match="one subject alone"):
            lk.repeated(formula, table, subject="who", method=method)


def michaelis(x, top, half):
    return top * x / (half + x)


def test_a_parameter_at_its_limit_fits_worse_by_the_critical_f():
    treated = lk.load("puromycin").query("state == 'treated'")
    x, y = treated.concentration, treated.rate
    fit = lk.fit_curve(michaelis, x, y, start={"top": 200, "half": 0.1})
    for half in fit.interval(0.9).loc["half"]:
        rss = sm.OLS(y, michaelis(x, 1, half)).fit().ssr
        assert rss / fit.sigma**2 - fit.df == approx(stats.f.ppf(0.9, 1, fit.df), rel=1e-3)


def test_a_plateau_that_is_not_in_sight_has_no_upper_limit():
    x, y = [1, 2, 3, 4, 5, 6], [1.2, 1.8, 3.1, 3.6, 4.9, 5.3]
    limits = lk.fit_curve(michaelis, x, y, start={"top": 30, "half": 30}).ci
    assert (limits.lower > 0).all() and np.isposinf(limits.upper).all()


@pytest.mark.parametrize("n", [12, 50_000])
def test_a_straight_curve_equals_the_regression(n):
    table, new = sample(9, n), {"x": [-0.5, 0.2]}
    curve = lk.fit_curve(lambda x, a, b: a + b * x, "x", "y", table, start={"a": 0, "b": 0})
    line = lk.regress("y ~ x", table)
    assert curve.ci.to_numpy() == approx(line.ci.to_numpy())
    for kind in ("confidence", "prediction"):
        assert curve.predict(new, kind).to_numpy() == approx(line.predict(new, kind).to_numpy())


@pytest.mark.parametrize(
    ("f", "x", "truth", "start", "noise"),
    [
        # Meyer's thermistor and Bennett's magnetization, from NIST's far starts, on made-up data.
        (lambda x, a, b, c: a * np.exp(b / (x + c)), np.arange(50.0, 130, 5), [0.00561, 6181, 345.2], [2, 4e5, 25e3], 2),
        (lambda x, a, b, c: a * (b + x) ** (-1 / c), np.linspace(7.4, 12.3, 154), [-2523, 46.74, 0.9322], [-2000, 50, 0.8], 0.002),
        (lambda x, a, b, c: a + b * np.exp(-c * x), np.linspace(0, 5, 50_000), [1, 2, 1], [0, 1, 3], 1),
        (lambda x, a, b, c: a + b * x + c * x * x, np.arange(5.0), [0, 2, 0], [1, 1, 1], 0),
    ],
)  # fmt: skip
def test_a_far_start_ends_where_scipy_does_from_the_truth(f, x, truth, start, noise):
    y = f(x, *truth) + np.random.default_rng(0).normal(0, noise, len(x))
    fit = lk.fit_curve(f, x, y, start=dict(zip("abc", start, strict=True)))
    best = optimize.least_squares(
        lambda v: f(x, *v) - y, truth, "3-point", x_scale="jac", ftol=1e-15, xtol=1e-15, gtol=1e-15
    )
    assert list(fit.coef) == approx(best.x, rel=1e-4, abs=1e-9)
    assert list(fit.se) == approx(
        fit.sigma * np.linalg.norm(np.linalg.pinv(best.jac), axis=1), rel=1e-2
    )


@pytest.mark.parametrize("half", [0.1, 50], ids=["a near start", "a far one"])
def test_a_curve_may_return_a_list(half):
    treated = lk.load("puromycin").query("state == 'treated'")
    fit = lk.fit_curve(
        lambda x, top, half: [michaelis(each, top, half) for each in x],
        *("concentration", "rate", treated),
        start={"top": 200, "half": half},
    )
    assert list(fit.coef) == approx([212.6837, 0.0641213], rel=1e-5)  # Bates and Watts's example


def test_a_long_table_whose_curve_uses_another_column():
    table = sample(10, 50_000)
    z = table.z.to_numpy()
    fit = lk.fit_curve(
        lambda x, a, b, c: a + b * x + c * z, "x", "y", table, start=dict.fromkeys("abc", 1)
    )
    assert list(fit.coef) == approx(list(lk.regress("y ~ x + z", table).coef))


def test_preece_baines():
    boy = lk.load("growth").query("child == 'boy10'")
    start = {"a": 180, "fb": 165, "b": 13, "c": 0.1, "d": 1.2, "e": 0.8}
    fit = lk.fit_curve(lk.preece_baines, "age", "height", boy, start=start)
    values, covariance = optimize.curve_fit(
        lk.preece_baines, boy.age, boy.height, list(start.values()), ftol=1e-14
    )
    assert [*fit.coef, *fit.se] == approx([*values, *np.sqrt(covariance.diagonal())], rel=5e-3)
    a, fb, b, c, d, e = values
    x = np.linspace(2, 17, 9)
    slide_59 = a - 4 * (a - fb) / (
        (np.exp(c * (x - b)) + np.exp(d * (x - b))) * (1 + np.exp(e * (x - b)))
    )
    assert lk.preece_baines(x, *values) == approx(slide_59)
    slope = (lk.preece_baines(x + 1e-5, *values) - lk.preece_baines(x - 1e-5, *values)) / 2e-5
    assert lk.preece_baines_velocity(x, a - fb, b, c, d, e) == approx(slope)
    with pytest.raises(lk.DataError, match="'a', 'fb'"):
        lk.fit_curve(
            lambda x, a, fb: lk.preece_baines_velocity(x, a - fb, b, c, d, e),
            x,
            slope,
            start={"a": 180, "fb": 160},
        )


def test_lowess_and_spline_equal_the_libraries():
    table = sample(6).sort_values("x")
    theirs = sm.nonparametric.lowess(table.y, table.x, frac=0.4, it=0)[:, 1]
    assert lk.smooth("x", "y", table, bandwidth=0.4)(table.x) == approx(theirs)
    spline = interpolate.make_smoothing_spline(table.x, table.y, lam=40 * 0.3**4 / np.ptp(table.x))
    assert lk.smooth("x", "y", table, method="spline", bandwidth=0.3)(table.x) == approx(
        spline(table.x), abs=1e-5
    )


def test_gasser_mueller_integrates_the_kernel_and_handles_the_ends():
    x, y = np.array([0, 1, 1.5, 3, 4, 4.2, 6, 8]), np.array([1.0, 3, 2, 5, 4, 6, 2, 1])
    edges = np.r_[0, (x[1:] + x[:-1]) / 2, 8]
    areas = [
        integrate.quad(lambda u: max(0, 0.75 * (1 - ((u - 4) / 2) ** 2)) / 2, a, b, points=[2, 6])[
            0
        ]
        for a, b in itertools.pairwise(edges)
    ]
    assert lk.smooth(x, y, method="kernel", bandwidth=2)(4) == approx(areas @ y)
    dense = np.linspace(0, 1, 400)  # a plain kernel would be off by 0.2 at each end
    assert lk.smooth(dense, 3 * dense, method="kernel", bandwidth=0.2)([0, 1]) == approx(
        [0, 3], abs=1e-3
    )


@pytest.mark.parametrize("method", ["lowess", "spline", "kernel"])
@pytest.mark.parametrize("n", [200, 50_000])
def test_default_smooth_finds_a_known_curve(method, n):
    rng = np.random.default_rng(7)
    x, grid = rng.uniform(0, 6, n), np.linspace(0.5, 5.5, 30)
    curve = lk.smooth(x, np.sin(x) + rng.normal(0, 0.3, n), method=method)
    assert curve(grid) == approx(np.sin(grid), abs=0.2 if n == 200 else 0.03)
    band = curve.band(grid)
    assert np.mean((band.lower < np.sin(grid)) & (np.sin(grid) < band.upper)) > 0.8


@pytest.mark.parametrize("method", ["lowess", "spline", "kernel"])
def test_default_smooth_keeps_fine_detail_when_the_rows_show_it(method):
    rng = np.random.default_rng(0)
    x = rng.random(3000)
    wave = np.sin(40 * np.pi * x)
    curve = lk.smooth(x, wave + rng.normal(0, 0.3, len(x)), method=method)
    assert np.std(curve(x) - wave) < 0.1


def test_lowess_does_not_overshoot_between_doses():
    dose = np.repeat([0, 0.1, 0.25, 0.5, 1], 8)
    curve = lk.smooth(dose, np.log(dose + 0.02) + np.tile([-0.1, 0.1], 20))
    assert (np.diff(curve(np.linspace(0, 1, 300))) > 0).all()


def test_a_band_holds_its_curve_and_shows_where_that_is_too_flat():
    rng = np.random.default_rng(0)
    x = np.linspace(0, 6, 200)
    band = lk.smooth(x, np.sin(x) + rng.normal(0, 0.1, 200), bandwidth=1).band([np.pi / 2, np.nan])
    peak = band.iloc[0]
    assert peak.lower == peak.fit < 0.8 and peak.upper > 1
    assert band.iloc[1].isna().all()


@pytest.mark.parametrize(
    ("y", "cause"), [([1, 3, 2, 5], "too few"), ([0] * 150 + [0, 1] * 10, "do not scatter")]
)
def test_no_band_where_the_noise_cannot_be_seen(y, cause):
    curve = lk.smooth(range(len(y)), y)
    with pytest.raises(lk.DataError, match=cause):
        curve.band(1)


def test_results_are_frozen():
    table = sample(8)
    fit = lk.regress("y ~ x", table)
    before = (fit.coef.tolist(), fit.residuals.tolist())
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.sigma = 0
    coef = fit.coef
    coef["x"] = 0
    table.loc[:, "y"] = 0.0
    assert (fit.coef.tolist(), fit.residuals.tolist()) == before


@seeded
@given(st.integers(0, 10**6), st.sampled_from([0.0, 0.3, 30.0]))
def test_in_a_balanced_study_the_mixed_model_agrees_with_the_mean_of_slopes(seed, between):
    rng, who, day = (
        np.random.default_rng(seed),
        np.repeat(np.arange(12), 6),
        np.tile(np.arange(6), 12),
    )
    own = rng.normal(0, between, (2, 12))[:, who]
    table = {"who": who, "day": day, "y": own[0] + (1 + own[1]) * day + rng.normal(size=72)}
    mixed, slopes = (
        lk.repeated("y ~ day", table, subject="who", method=m) for m in ("mixed", "slopes")
    )
    assert list(mixed.coef) == approx(list(slopes.coef))
    if between > 1:  # else a variance may be estimated as 0, where the two differ
        assert list(mixed.se) == approx(list(slopes.se), rel=1e-3)

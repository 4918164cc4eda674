"""Sandwich errors, splines, agreement and validation, against statsmodels, SciPy and R's figures."""

import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from scipy import interpolate, special, stats

import lecturekit as lk

LUNGS, WOMEN, FLOW = map(lk.load, ["lung_function", "diabetes", "peak_flow"])
TRAIN, TEST = (WOMEN[WOMEN["sample"] == part] for part in ("train", "test"))
DIABETES = "diabetes ~ glucose + diastolic + skinfold + bmi + pedigree + age + pregnancies"


def funnel(seed, n=60):
    rng = np.random.default_rng(seed)
    t = pd.DataFrame({"x": rng.uniform(1, 9, n), "g": rng.choice(list("abc"), n)})
    return t.assign(w=rng.uniform(0.5, 2, n), y=3 + t.x + rng.normal(0, t.x))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_sandwich_errors_and_all_that_follows_from_them(seed, weighted):
    t, new = funnel(seed), pd.DataFrame({"x": [2.5, 7], "g": ["a", "c"]})
    weights = t.w if weighted else None
    ours = lk.regress("y ~ g + x", t, weights, errors="sandwich")
    theirs = smf.wls("y ~ g + x", t, weights=t.w if weighted else 1).fit(cov_type="HC3", use_t=True)
    assert list(ours.se) == approx(list(theirs.bse))
    assert list(ours.p) == approx(list(theirs.pvalues))
    assert [ours.f, ours.f_p] == approx([theirs.fvalue, theirs.f_pvalue])
    assert ours.predict(new, "confidence").to_numpy()[:, 1:] == approx(
        theirs.get_prediction(new).conf_int()
    )
    groups = theirs.f_test(np.eye(4)[1:3])
    assert list(ours.tests.loc["g"]) == approx([2, groups.fvalue, groups.pvalue])
    assert lk.compare(lk.regress("y ~ x", t, weights), ours).p == approx(groups.pvalue)
    assert list(ours.partial_r) == approx(list(lk.regress("y ~ g + x", t, weights).partial_r))


def test_sandwich_errors_as_r_gives_them_and_in_any_units():
    fit = lk.regress("fev ~ smoker + age + sex", LUNGS, errors="sandwich")
    assert fit.se["smoker"] == approx(0.106195, rel=1e-5)
    huge = lk.regress("I(fev * 1e200) ~ smoker + age + sex", LUNGS, errors="sandwich")
    assert list(huge.t) == approx(list(fit.t))
    assert "sandwich" in str(lk.sentence(fit, "smoker"))


def test_what_needs_equal_scatter_is_refused_with_sandwich_errors():
    fit = lk.regress("y ~ x", funnel(0), errors="sandwich")
    for call in (lambda: fit.anova, lambda: fit.predict({"x": 3}, "prediction")):
        with pytest.raises(lk.DataError, match="equal scatter"):
            call()
    with pytest.raises(lk.DataError, match="alone in its group"):
        lk.regress("y ~ g", funnel(0).assign(g=["a"] * 59 + ["b"]), errors="sandwich")
    with pytest.raises(lk.DataError, match="sandwich"):
        lk.regress("y ~ x", funnel(0), errors="robust")


@pytest.mark.parametrize("seed", range(4))
def test_a_spline_spans_the_natural_cubic_splines_on_its_knots(seed):
    t = funnel(seed)
    knots = np.quantile(t.x, [0.05, 0.35, 0.65, 0.95])
    curve = interpolate.CubicSpline(
        knots, np.random.default_rng(seed).normal(size=4), bc_type="natural"
    )

    def truth(x):
        inside = np.clip(x, knots[0], knots[-1])
        return curve(inside) + curve(inside, 1) * (x - inside)

    new = np.array([-5, 2, 5.5, 30])
    with pytest.warns(lk.DataWarning):  # an exact fit, and extrapolation
        found = lk.regress("y ~ spline(x)", t.assign(y=truth(t.x))).predict({"x": new}).fit
    assert list(found) == approx(list(truth(new)))


def test_a_spline_is_tested_and_shown_as_one_term():
    fit = lk.regress("fev ~ smoker + sex + spline(age)", LUNGS)
    assert [fit.coef["smoker"], fit.r2] == approx([-0.1180708, 0.6325242], rel=1e-6)
    without = lk.compare(lk.regress("fev ~ smoker + sex", LUNGS), fit)
    assert list(fit.tests.loc["spline(age)"])[:2] == approx([3, without.f])
    assert "knots at 5, 9, 11, 15" in repr(fit) and "bend 1" not in repr(fit)
    with pytest.raises(lk.DataError, match="is a curve"):
        lk.sentence(fit, "age")
    t = funnel(1)
    straight = lk.compare(lk.regress("y ~ x", t), curved := lk.regress("y ~ spline(x)", t))
    assert f"Against a straight line, p = {straight.p:.3f}" in repr(curved)
    chosen = lk.select("fev ~ spline(age) + sex", LUNGS).fit
    assert "spline(age)" in chosen.terms


def test_a_logistic_term_gets_walds_test():
    ours = lk.logistic("diabetes ~ C(pregnancies > 3) + spline(age)", WOMEN)
    columns = pd.DataFrame(ours.design.x, columns=list("abcd")).assign(y=ours.design.y)
    theirs = smf.logit("y ~ a + b + c + d", columns).fit(disp=0)
    assert ours.tests.p.iloc[1] == approx(theirs.wald_test(np.eye(5)[2:], scalar=True).pvalue)


@pytest.mark.parametrize("term", ["spline(smoker)", "spline(age, 2)", "spline(age, knots=[5, 5])"])
def test_a_spline_that_cannot_be(term):
    with pytest.raises(lk.DataError, match="knots"):
        lk.regress(f"fev ~ {term}", LUNGS)


def test_agreement_gives_bland_and_altmans_figures():
    result = lk.agreement("wright_1", "mini_1", FLOW)
    assert [round(result.bias, 1), round(result.sd, 1)] == [-2.1, 38.8]
    assert result.limits == approx((-78.0973, 73.86201))
    assert result.ci == approx(stats.ttest_rel(FLOW.wright_1, FLOW.mini_1).confidence_interval())
    gappy = lk.agreement("weight", "reported_weight", lk.load("self_report"))
    assert "17 incomplete rows left out" in repr(gappy)
    with pytest.raises(lk.DataError, match="at least 3"):
        lk.agreement([1, 2], [1, 3])


def test_the_intervals_of_the_limits_cover_in_small_samples():
    rng = np.random.default_rng(0)
    found = [lk.agreement(rng.normal(size=8), np.zeros(8)).limits_ci for _ in range(600)]
    lower, upper = np.transpose([each.to_numpy() for each in found], (2, 0, 1))
    covered = ((lower < [-1.96, 1.96]) & (upper > [-1.96, 1.96])).mean(axis=0)
    assert list(covered) == approx([0.95, 0.95], abs=0.025)


def test_validation_on_new_women():
    fit = lk.logistic(DIABETES, TRAIN)
    result, risk = lk.validate(fit, TEST), smf.logit(DIABETES, TRAIN).fit(disp=0).predict(TEST)
    ill = TEST.diabetes == 1
    pairs = stats.mannwhitneyu(risk[ill], risk[~ill]).statistic / ill.sum() / (~ill).sum()
    again = smf.logit("diabetes ~ odds", TEST.assign(odds=special.logit(risk))).fit(disp=0)
    assert [result.auc, result.slope] == approx([pairs, again.params["odds"]])
    assert [result.brier, result.bias] == approx([((risk - ill) ** 2).mean(), (risk - ill).mean()])
    in_words = TEST.assign(diabetes=TEST.diabetes.map({0: "No", 1: "Yes"})).set_axis([7] * 332)
    assert lk.validate(fit, in_words).auc == result.auc
    assert pickle.loads(pickle.dumps(result)).auc == result.auc
    with pytest.raises(AttributeError, match="has auc"):
        _ = result.r2


def test_tied_predictions_count_half():
    assert lk.validate(lk.logistic("diabetes ~ 1", TRAIN), TEST).auc == 0.5


def test_new_rows_may_have_gaps_and_the_response_may_be_transformed():
    old, new = LUNGS[::2], LUNGS[1::2].copy()
    new.loc[1, "age"], new.loc[3, "fev"] = np.nan, np.nan
    with warnings.catch_warnings(action="error"):
        result = lk.validate(lk.regress("np.log(fev) ~ age + sex", old), new)
    y = np.log(new.dropna().fev)
    guess = smf.ols("np.log(fev) ~ age + sex", old).fit().predict(new.dropna())
    assert result.r2 == approx(1 - ((y - guess) ** 2).sum() / ((y - y.mean()) ** 2).sum())
    assert result.slope == approx(stats.linregress(guess, y).slope)
    assert "2 incomplete rows left out" in repr(result)
    with pytest.raises(lk.DataError, match="no column 'fev'"):
        lk.validate(lk.regress("fev ~ age", old), new.drop(columns="fev"))


def test_the_bootstrap_is_efrons_step_by_step():
    men, formula = lk.load("bodyfat").head(30), "bodyfat ~ age + weight + neck + abdomen + hip"

    def r2(fit, rows):
        return 1 - ((rows.bodyfat - fit.predict(rows)) ** 2).mean() / rows.bodyfat.var(ddof=0)

    rng, gaps = np.random.default_rng(5), []
    for _ in range(20):
        drawn = men.iloc[rng.integers(30, size=30)]
        refit = smf.ols(formula, drawn).fit()
        gaps.append(r2(refit, drawn) - r2(refit, men))
    fit = lk.regress(formula, men)
    assert lk.validate(fit, resamples=20, seed=5).r2 == approx(fit.r2 - np.mean(gaps))


def test_the_bootstrap_of_a_risk_model_is_too():
    """With more resamples than are fitted at once. The slight penalty limits the agreement."""

    def measures(fit, rows):
        risk, ill = fit.predict(rows), rows.diabetes == 1
        pairs = stats.mannwhitneyu(risk[ill], risk[~ill]).statistic
        line = smf.logit("diabetes ~ score", rows.assign(score=special.logit(risk))).fit(disp=0)
        brier = ((risk - rows.diabetes) ** 2).mean()
        return np.array([pairs / ill.sum() / (~ill).sum(), brier, line.params["score"]])

    rng, gaps = np.random.default_rng(3), []
    for _ in range(25):
        drawn = WOMEN.iloc[rng.integers(len(WOMEN), size=len(WOMEN))].reset_index()
        refit = smf.logit(DIABETES, drawn).fit(disp=0)
        gaps.append(measures(refit, drawn) - measures(refit, WOMEN))
    expected = measures(smf.logit(DIABETES, WOMEN).fit(disp=0), WOMEN) - np.mean(gaps, axis=0)
    result = lk.validate(lk.logistic(DIABETES, WOMEN), resamples=25, seed=3)
    assert [result.auc, result.brier, result.slope] == approx(expected, abs=1e-4)


@pytest.mark.parametrize("fit", [lk.regress, lk.logistic])
def test_a_model_that_predicts_little_gets_no_wild_calibration_slope(fit):
    """Some of its refits are flat, or nearly, and their slopes run into the billions."""
    slopes = []
    for seed in range(30):
        noise = pd.DataFrame(np.random.default_rng(seed).integers(2, size=(40, 2)), columns=[*"xy"])
        result = lk.validate(fit("y ~ x", noise))
        slopes.append(result.slope)
        assert np.isnan(result.slope) or "predicts too little" not in repr(result)
    assert np.isnan(slopes).any() and np.nanmax(np.abs(slopes)) < 3
    balanced = pd.DataFrame({"x": [0.1, 0.1, 0.7, 0.7] * 9, "y": [0, 1] * 18})
    assert np.isnan(lk.validate(fit("y ~ x", balanced), balanced).slope)


@pytest.mark.parametrize("fit", [lk.regress, lk.logistic])
def test_a_long_table_with_one_event_is_refused_for_its_resamples_without_any(fit):
    x = np.linspace(-1, 1, 30_001)
    with pytest.raises(lk.DataError, match="too few events"):
        lk.validate(fit("y ~ x", {"x": x, "y": np.arange(len(x)) == 14_000}), resamples=40)


def test_resamples_that_separate_or_lack_a_group_still_count():
    result = lk.validate(lk.logistic(DIABETES, WOMEN.head(40)))
    assert "200 bootstrap" in repr(result)
    assert result.auc < result.apparent["auc"] - 0.05 and result.slope < 0.7
    rare = funnel(0).assign(g=["a"] * 58 + ["b"] * 2)
    assert 0 < lk.validate(fit := lk.regress("y ~ x + g", rare)).r2 < fit.r2


def test_the_agreement_plot():
    ax = lk.plot.agreement("wright_1", "mini_1", FLOW)
    assert list(ax.lines[0].get_ydata()) == list(FLOW.wright_1 - FLOW.mini_1)
    assert "−78.1 and 73.9" in ax.figure.alt and "l/min" in ax.get_ylabel()


def test_the_calibration_plot_has_wilsons_intervals():
    fit = lk.logistic(DIABETES, TRAIN)
    ax = lk.plot.calibration(fit, TEST, groups=4)
    with warnings.catch_warnings(action="ignore"):
        risk = fit.predict(TEST).fit
    lowest = TEST.diabetes[risk <= risk.quantile(0.25)]
    wilson = stats.binomtest(lowest.sum(), len(lowest)).proportion_ci(method="wilson")
    assert ax.lines[0].get_ydata()[0] == approx(lowest.mean())
    assert list(ax.collections[0].get_segments()[0][:, 1]) == approx(list(wilson))


def test_forest_plots():
    trial = lk.load("pancreatitis_trial")
    fits = {"All": lk.logistic("pancreatitis ~ indomethacin", trial)}
    ax = lk.plot.forest(fits, "indomethacin")
    assert ax.get_xscale() == "log" and "All 0.49 (0.30 to 0.81)" in ax.figure.alt
    ax = lk.plot.forest(lk.regress("fev ~ smoker + sex + spline(age)", LUNGS))
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["smoker", "sex[T.male]"]
    table = pd.DataFrame({"estimate": [2.0], "lower": [1.1], "upper": [3.6]}, ["Death"])
    assert "Death 2.00 (1.10 to 3.60)" in lk.plot.forest(table, ratio=True).figure.alt
    with pytest.raises(lk.DataError, match="cannot share"):
        lk.plot.forest(
            fits | {"Risk": lk.regress("pancreatitis ~ indomethacin", trial)}, "indomethacin"
        )
    with pytest.raises(lk.DataError, match="between its limits"):
        lk.plot.forest(table.assign(lower=2.5))


def test_results_print_without_a_word_of_dtypes():
    fit = lk.regress("fev ~ age", LUNGS)
    for result in (
        fit.coef.round(2),
        fit.ci.loc["age"],
        fit.residuals,
        fit.predict({"age": 9}).fit,
    ):
        assert isinstance(result, pd.Series) and "dtype" not in repr(result)

"""Numbers that the lectures print or, where they are wrong or silent, R 4.5's on the same data."""

import pytest

import lecturekit as lk

GIRTHS = "neck chest abdomen hip thigh knee ankle biceps forearm wrist"
SLIDE_50 = "bodyfat ~ " + " + ".join(f"age weight height {GIRTHS} waist_hip_ratio".split())
men, everyone = lk.load("bodyfat"), lk.load("bodyfat_all")


def assert_prints_as(values, expected):
    places = [len(word.partition(".")[2]) for word in expected.split()]
    assert " ".join(f"{v:.{d}f}" for v, d in zip(values, places, strict=True)) == expected


def fat(terms):
    return lk.regress(f"bodyfat ~ {terms}", men)


def test_height_and_weight():
    clean = lk.correlate("height", "weight", men)
    assert_prints_as([clean.n, clean.r, clean.t, *clean.ci], "241 0.55 10.31 0.46 0.64")
    cases = [(everyone, "pearson"), (everyone, "spearman"), (men, "spearman")]
    assert_prints_as(
        [lk.correlate("height", "weight", d, method=m).r for d, m in cases], "0.31 0.52 0.55"
    )
    weight, bmi = (lk.regress(f"{y} ~ height", men) for y in ("weight", "bmi"))
    assert_prints_as([*weight.coef, weight.r2, weight.sigma], "-99.66 1.01 0.31 9.9")
    assert_prints_as([*bmi.coef, bmi.r2, bmi.p["height"]], "19.1 0.034 0.005 0.27")


TABLES = {  # each term's estimate, standard error and t; then R² and adjusted R²
    "bmi": "-27.617 2.939 -9.398 1.844 0.116 15.957 0.516 0.514",
    "abdomen": "-42.621 2.869 -14.855 0.668 0.031 21.570 0.661 0.659",
    "waist_hip_ratio": "-78.066 5.318 -14.680 104.976 5.744 18.275 0.583 0.581",
    "bmi + abdomen + waist_hip_ratio": "-60.045 5.365 -11.192 0.123 0.236 0.519 0.438 0.105 4.183 38.468 10.262 3.749 0.681 0.677",
    "abdomen + waist_hip_ratio": "-59.294 5.158 -11.496 0.484 0.057 8.526 36.455 9.486 3.843 0.680 0.678",
}


@pytest.mark.parametrize("terms", TABLES)
def test_regression_tables(terms):
    fit = fat(terms)
    names = ["Intercept", *terms.split(" + ")]
    cells = [column[name] for name in names for column in (fit.coef, fit.se, fit.t)]
    assert_prints_as([*cells, fit.r2, fit.r2_adj], TABLES[terms])


def test_intervals_at_bmi_25():
    fit = fat("bmi")
    assert_prints_as(fit.ci.loc["bmi"], "1.6168 2.0722")
    assert_prints_as(fit.predict({"bmi": 25}, "confidence").iloc[0], "18.494 17.788 19.200")
    assert_prints_as(fit.predict({"bmi": 25}, "prediction").iloc[0], "18.494 7.543 29.445")


def test_matrix_and_partial_correlation():
    r = lk.correlation_matrix(men[["bodyfat", "bmi", "waist_hip_ratio", "abdomen", "weight"]]).r
    assert_prints_as(
        [*r.bodyfat, *r.weight], "1.000 0.718 0.763 0.813 0.600 0.600 0.867 0.540 0.865 1.000"
    )
    assert_prints_as([lk.correlate("bodyfat", "weight", men, given="abdomen").r], "-0.353")


def test_f_tests_and_criteria():
    large = fat("bmi + abdomen + waist_hip_ratio")
    test = lk.compare(fat("abdomen"), large)
    assert_prints_as([large.f, large.aic, large.bic], "168.51 1417.30 1434.73")
    assert_prints_as([test.f, *test.df, test.p], "7.497 2 237 0.000696")


def test_selection():
    forward = lk.select(SLIDE_50, men)
    assert forward.terms == ("abdomen", "weight", "wrist")
    assert list(forward.steps.term[1:]) == [*forward.terms, "biceps"]
    assert_prints_as(
        [*forward.steps.r2[1:], forward.steps.p.iloc[-1]], "0.661 0.703 0.714 0.718 0.08"
    )
    assert lk.select(SLIDE_50, men, "backward").terms == ("height", "abdomen", "wrist")
    assert lk.select(f"{SLIDE_50} + bmi", men, "backward").terms == ("weight", "abdomen", "wrist")


def test_residuals():
    fit = fat("abdomen + weight + wrist")
    assert_prints_as([(fit.std_residuals.abs() > 2).sum(), fit.variance_test().p], "9 0.19")


def test_infants():
    fit = lk.regress("systolic ~ birth_weight + age", lk.load("infant_bp"))
    assert_prints_as([*fit.coef, *fit.se], "53.45019 0.12558 5.88772 4.53189 0.03434 0.68021")
    assert_prints_as([*fit.standardized, fit.partial_r.iloc[0] ** 2], "0.352 0.833 0.50715")
    assert_prints_as(
        fit.anova.loc["Regression", ["df", "ss", "ms", "f"]], "2 591.03564 295.51782 48.08"
    )


def test_other_models():
    assert_prints_as(
        [lk.logistic("low ~ smoker", lk.load("low_birth_weight")).odds_ratios["smoker"]], "2.0219"
    )
    treated = lk.load("puromycin").query("state == 'treated'")
    curve = lk.fit_curve(
        lambda x, v, k: v * x / (k + x),
        "concentration",
        "rate",
        treated,
        start={"v": 200, "k": 0.05},
    )
    assert_prints_as([*curve.coef, *curve.se], "212.68 0.0641 6.95 0.0083")
    for method in ("mixed", "slopes"):
        fit = lk.repeated("reaction ~ day", lk.load("sleep"), subject="subject", method=method)
        assert_prints_as([fit.coef["day"], fit.se["day"]], "10.47 1.55")

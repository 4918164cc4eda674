"""The answer is right, or a DataError names the cause: each kind of input, in every function."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

import lecturekit as lk

Y = [2.1, 3.9, 6.2, 7.8, 10.1, 12.3, 13.8, 16.4]
EIGHT = pd.DataFrame(
    {"x": range(1, 9), "y": Y, "z": [3.0, 1, 4, 1, 5, 9, 2, 6], "group": list("ab") * 4}
)


def study():
    rng = np.random.default_rng(11)
    dose, person = np.tile(np.arange(1, 9), 6) * 10, np.repeat(np.arange(6), 8)
    y = (
        20
        + dose * rng.normal(0.1, 0.04, 6)[person]
        + rng.normal(0, 2, 6)[person]
        + rng.normal(0, 1, 48)
    )
    return pd.DataFrame(
        {"dose": dose, "y": y, "person": person, "event": rng.random(48) < dose / 90}
    )


def middle(curve, table):
    x = pd.to_numeric(table.dose.astype(object), errors="coerce")
    return float(curve((x.min() + x.max()) / 2))


def line(table):
    x = pd.to_numeric(table.dose.astype(object), errors="coerce").replace(np.inf, 1)
    low, width = x.min(), x.max() - x.min()
    return lk.fit_curve(
        lambda x, a, b: a + b * (x - low),
        "dose",
        "y",
        table,
        start={"a": 20, "b": 5 / (width or 1)},
    )


# Each function, reduced to one number that the units of `dose` must not change.
CONCLUSIONS = {
    "pearson": lambda t: lk.correlate("dose", "y", t).t,
    "spearman": lambda t: lk.correlate("dose", "y", t, method="spearman").t,
    "partial": lambda t: lk.correlate("person", "y", t, given=["dose"]).t,
    "matrix": lambda t: lk.correlation_matrix(t).r.loc["dose", "y"],
    "regress": lambda t: lk.regress("y ~ dose", t).t["dose"],
    "polynomial": lambda t: lk.polynomial("dose", "y", t, degree=2).f,
    "select": lambda t: lk.select("y ~ dose + person", t, "best").fit.f,
    "logistic": lambda t: lk.logistic("event ~ dose", t).t["dose"],
    "robust": lambda t: lk.robust("y ~ dose", t).t["dose"],
    "mixed": lambda t: lk.repeated("y ~ dose", t, subject="person").t["dose"],
    "slopes": lambda t: lk.repeated("y ~ dose", t, subject="person", method="slopes").t["dose"],
    "curve": lambda t: line(t).t["b"],
    **{
        m: lambda t, m=m: middle(lk.smooth("dose", "y", t, method=m), t)
        for m in ("lowess", "spline", "kernel")
    },
}
each_function = pytest.mark.parametrize("function", CONCLUSIONS)
HARMLESS = {
    "offset": lambda t: t.assign(dose=t.dose + 1.7e12),
    "tiny units": lambda t: t.assign(dose=t.dose * 1e-30),
    "huge units": lambda t: t.assign(dose=t.dose * 1e30),
    "shuffled": lambda t: t.sample(frac=1, random_state=0),
    "repeated labels": lambda t: t.set_axis([0] * len(t)),
    "int8": lambda t: t.astype({"dose": "int8"}),
    "float32": lambda t: t.astype({"dose": "float32"}),
    "nullable": lambda t: t.convert_dtypes(),
    "objects": lambda t: t.astype(object),
    "digits as text": lambda t: t.astype({"dose": str}),
    "an incomplete row": lambda t: pd.concat([t, t.head(1).assign(dose=np.nan)], ignore_index=True),
    "a missing mark": lambda t: pd.concat(
        [t.astype({"dose": str}), t.head(1).assign(dose="n/a")], ignore_index=True
    ),
}
HARMFUL = {
    "constant": (lambda t: t.assign(dose=0.1), "dose"),
    "constant but for rounding": (lambda t: t.assign(dose=np.resize([0.3, 0.1 + 0.2], 48)), "dose"),
    "stray word": (lambda t: t.assign(dose=["ten", *t.dose[1:]]), "ten"),
    "below a limit": (lambda t: t.assign(dose=["<5", *t.dose[1:]]), "<5"),
    "decimal commas": (lambda t: t.assign(dose=t.dose.astype(str) + ",5"), "decimal comma"),
    "infinite": (lambda t: t.assign(dose=[np.inf, *t.dose[1:]]), "dose.*infinite"),
    "all missing": (lambda t: t.assign(dose=np.nan), "dose"),
    "two rows": (lambda t: t.iloc[[0, 15]], "rows|values"),
}


@each_function
def test_units_order_and_types_change_no_conclusion(function):
    expected = CONCLUSIONS[function](study())
    for kind, change in HARMLESS.items():
        assert CONCLUSIONS[function](change(study())) == approx(expected, rel=1e-4), kind


@each_function
@pytest.mark.parametrize("kind", HARMFUL)
def test_what_cannot_be_answered_is_refused_by_name(function, kind):
    change, cause = HARMFUL[kind]
    with pytest.raises(lk.DataError, match=cause):
        CONCLUSIONS[function](change(study()))


@pytest.mark.parametrize("function", ["regress", "logistic", "robust", "select"])
@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ("dose + dose**2", r"I\(x\*\*2\)"),
        ("dose + dose^2", r"I\(x\*\*2\)"),
        ("dose + I(dose^2)", r"I\(x\*\*2\)"),
        ("dose * dose", r"I\(x\*\*2\)"),
        ("dose - y", "difference"),
        ("dose / y", "ratio"),
        ("0 + dose", "stands alone"),
        ("dose + (1 | person)", "lk.repeated"),
        ("Dose", "Did you mean 'dose'"),
        ("dose y", "backticks"),
        ("dose + y + I(dose + y)", "computed from 'dose', 'y'"),
        ("np.log(dose - 10)", "A log needs"),
        ("dose + event", "both sides"),
        ("day", "dates"),
        ("sex", "'Male' and 'male'"),
        ("label", "48 groups"),
        ("rare + C(rare)", "collinear|computed"),
    ],
)
def test_formulas_that_would_be_misread(function, terms, cause):
    table = study().assign(
        day=pd.date_range("2020-01-01", periods=48),
        sex=["male", "female", "Male"] * 16,
        label=[f"no. {i}" for i in range(48)],
        rare=[0, 1] * 24,
    )
    with pytest.raises(lk.DataError, match=cause):
        getattr(lk, function)(f"event ~ {terms}", table)


def test_collinearity_is_seen_through_offsets_and_single_precision():
    x, z, y = np.random.default_rng(0).normal(size=(3, 50))
    for a, b in ((x + 1e9, z), (x.astype("float32"), z.astype("float32"))):
        with pytest.raises(lk.DataError, match="'total' can be computed"):
            lk.regress("y ~ a + b + total", {"y": y, "a": a, "b": b, "total": a + b})
    with pytest.raises(lk.DataError, match="twice"):
        lk.correlate("x", "y", EIGHT.assign(twice=2 * EIGHT.y), given=["twice"])


@pytest.mark.parametrize(
    ("formula", "table", "coef"),
    [
        ("y ~ x + I(x**2)", EIGHT, [0.1535714286, 1.908333333, 0.0130952381]),
        (
            "y ~ x + I(x**2)",
            EIGHT.assign(x=np.arange(10, 90, 10, "int8")),
            [0.1535714286, 0.1908333333, 0.000130952381],
        ),
        (
            "y ~ x + group",
            EIGHT.astype({"group": pd.CategoricalDtype(["none", "a", "b"])}),
            [-0.05, 2.025, 0.025],
        ),
        (
            "`body mass` ~ `post-pre`",
            EIGHT.rename(columns={"x": "post-pre", "y": "body mass"}),
            [-0.04285714286, 2.026190476],
        ),
        ("y ~ I(`a b` * 1)", EIGHT.rename(columns={"x": "a b"}), [-0.04285714286, 2.026190476]),
    ],
)
def test_coefficients_from_r(formula, table, coef):
    assert list(lk.regress(formula, table).coef) == approx(coef)


def test_other_values_from_r():
    a, b = [1, 2, None, 4, 5, 6, 7], np.ma.masked_equal([2, 1, 4, 0, 7, 5, 9], 0)
    gaps = lk.correlate(a, b)
    assert [gaps.n, gaps.left_out, gaps.r, gaps.p] == approx([5, 2, 0.9004263383, 0.03714969816])
    assert "2 incomplete rows left out" in repr(gaps)
    assert lk.correlate(a, b, method="spearman").r == approx(0.8)
    assert lk.correlate([1, 2, 3, 4], [10, 20, 30, 45], method="spearman").p == approx(1 / 12)
    fit = lk.regress("y ~ x", EIGHT, weights=[1, 2, 1, 4, 0.5, 1, 3, 2])
    assert [*fit.coef, *fit.se] == approx([-0.1473558838, 2.02858504, 0.2129656339, 0.04027152717])
    assert [fit.leverage[7], fit.cooks_distance[7]] == approx([0.4221057646, 1.093481487])
    for no, yes in ((False, True), (0, 1), ("No", "Yes")):
        events = EIGHT.assign(event=[no, no, yes, no, yes, no, yes, yes])
        assert list(lk.logistic("event ~ x", events).coef) == approx(
            [-2.673379621, 0.5940843602], rel=1e-5
        )


def test_series_pair_by_label_or_not_at_all():
    shuffled = EIGHT.y.sort_values(ascending=False)
    with pytest.warns(lk.DataWarning, match="label"):
        assert lk.correlate(EIGHT.x, shuffled).r == approx(0.9990554699)
    with pytest.warns(lk.DataWarning, match="label"):
        assert list(lk.regress("y ~ x", EIGHT, shuffled).coef) == approx(
            list(lk.regress("y ~ x", EIGHT, "y").coef)
        )
    for y, cause in (
        (shuffled.set_axis([0, 1] * 4), "repeated"),
        (shuffled.set_axis(range(8, 16)), "in common"),
        (Y[1:], "pairs"),
    ):
        with pytest.raises(lk.DataError, match=cause):
            lk.correlate(EIGHT.x, y)


def test_prediction():
    fit = lk.regress("y ~ x + group", EIGHT)
    found = fit.predict(
        pd.DataFrame({"x": [3, None, 4], "group": ["b", "a", "a"]}, index=list("pqr"))
    )
    assert found.fit.to_dict() == approx({"p": 6.05, "q": np.nan, "r": 8.05}, nan_ok=True)
    with pytest.warns(lk.DataWarning, match="x = 40 lies outside"):
        fit.predict({"x": 40, "group": "a"})
    for model, new, cause in [
        (fit, {"x": 3, "group": "placebo"}, "placebo"),
        (fit, {"x": 3}, "group"),
        (lk.regress("y ~ C(z)", EIGHT), {"z": 7}, "no 'z' called '7'"),
        (lk.regress("y ~ I(z.rank())", EIGHT), {"z": 3}, "other rows"),
    ]:
        with pytest.raises(lk.DataError, match=cause):
            model.predict(new)
    with pytest.raises(lk.DataError, match="weights"):
        lk.regress("y ~ x", EIGHT, "z").predict({"x": 3}, "prediction")


def test_only_nested_models_on_the_same_rows_are_compared():
    small = lk.regress("y ~ x", EIGHT)
    for large, cause in [
        (lk.regress("y ~ x + z", EIGHT.assign(z=EIGHT.z.where(EIGHT.x != 3))), "different rows"),
        (lk.regress("y ~ z + group", EIGHT), "not nested"),
        (lk.regress("np.log(y) ~ x + z", EIGHT), "responses"),
        (lk.regress("y ~ x + z", EIGHT, "z"), "weights"),
        (lk.regress("y ~ I(2 * x)", EIGHT), "adds nothing"),
    ]:
        with pytest.raises(lk.DataError, match=cause):
            lk.compare(small, large)


def test_zero_weights_leave_rows_out():
    fit = lk.regress("y ~ x", EIGHT, [0, *[1] * 7])
    assert (fit.n, fit.left_out) == (7, 1)
    assert list(fit.se) == approx(list(lk.regress("y ~ x", EIGHT[1:]).se))
    with pytest.raises(lk.DataError, match="positive"):
        lk.regress("y ~ x", EIGHT, [-1, *[1] * 7])


@pytest.mark.parametrize(
    ("formula", "event", "cause"),
    [
        ("event ~ x", [0, 0, 0, 0, 1, 1, 1, 1], "separate"),
        ("event ~ group", [0, 1, 0, 0, 0, 1, 0, 0], "separate"),
        ("event ~ x", [1, 2, 1, 2, 2, 1, 2, 2], "which value is the event"),
        ("event ~ x", ["died", "lived"] * 4, "which value is the event"),
    ],
)
def test_outcomes_with_no_logistic_fit(formula, event, cause):
    with pytest.raises(lk.DataError, match=cause):
        lk.logistic(formula, EIGHT.assign(event=event))


@pytest.mark.parametrize("row", range(8))
def test_robust_fit_of_an_exact_line_wherever_the_outlier_is(row):
    table = EIGHT.assign(y=1.0 + 2 * EIGHT.x + 49 * (EIGHT.index == row))
    with pytest.warns(lk.DataWarning, match="exactly"):
        assert list(lk.robust("y ~ x", table).coef) == approx([1, 2])


def test_robust_fit_of_a_few_rounded_values_is_hubers_and_not_a_line_through_some():
    table = pd.DataFrame({"x": [-1, 0, 0, 1, 1, 2, 2, 3, 3], "y": [-1, 1, 0, 3, 2, 5, 4, 7, 5]})
    ours, theirs = lk.robust("y ~ x", table), smf.rlm("y ~ x", table).fit(conv="coefs")
    assert [*ours.coef, *ours.se] == approx([*theirs.params, *theirs.bse], rel=1e-5)


def test_a_robust_fit_that_shrinks_to_an_exact_line_says_so():
    table = {"x": [-3, 0, 0, -1, -1, -1, -1, -1, -1], "y": [-5, 0, 2, -1, -1, -1, -1, -1, -2]}
    with pytest.warns(lk.DataWarning, match="exactly"):
        assert list(lk.robust("y ~ x", table).coef) == approx([1, 2])


def test_an_infinity_in_an_array_is_named_by_the_tables_row():
    with pytest.raises(lk.DataError, match="infinite in row 'b'"):
        lk.correlate("x", np.array([1, np.inf, *Y[2:]]), EIGHT.set_axis(list("abcdefgh")))


def test_an_exact_fit_invents_no_significance():
    with pytest.warns(lk.DataWarning, match="exactly"):
        fit = lk.regress("y ~ x + z", EIGHT.assign(y=EIGHT.x / 10))
    assert fit.coef["z"] == 0 and np.isnan(fit.p["z"])


def test_smoothing_with_ties_and_beyond_the_data():
    x = np.repeat([1.0, 2, 3], [14, 3, 3])
    curve = lk.smooth(x, 2 * x + np.tile([-0.1, 0.1], 10))
    assert curve([1, 2, 3]) == approx([2, 4, 6], abs=0.05)
    with pytest.raises(lk.DataError, match="beyond"):
        curve(4)


@pytest.mark.parametrize(
    ("f", "start", "cause"),
    [
        (lambda x, a, b: a * b * x, {"a": 1, "b": 1}, "do not determine 'a', 'b'"),
        (lambda x, a, b: a * x, {"a": 1, "b": 1}, "do not determine 'b'"),
        (lambda x, a, b: a * np.exp(-b * x), {"a": 1, "b": 500}, "do not determine|converge"),
        (lambda x, a, b: a * x + b, {"a": 1}, "start"),
        (lambda x, a: np.log(a * x), {"a": -1}, "not finite"),
        (lambda x: 2 * x, {}, "first guess"),
        (lambda x, a: a * x, {"a": "one"}, "first guess"),
        (lambda x, a: a * x, {"a": [1, 2]}, "first guess"),
    ],
)
def test_curves_that_the_data_do_not_fix(f, start, cause):
    with pytest.raises(lk.DataError, match=cause):
        lk.fit_curve(f, "x", "y", EIGHT, start=start)


def test_limits_and_misspellings():
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 20))).add_prefix("v")
    with pytest.raises(lk.DataError, match="19 candidates"):
        lk.select("v0 ~ " + " + ".join(wide.columns[1:]), wide, "best")
    with pytest.raises(lk.DataError, match="Did you mean 'penguins'"):
        lk.load("pinguin")
    with pytest.raises(lk.DataError, match="Did you mean 'spearman'"):
        lk.correlate("x", "y", EIGHT, method="spearmen")


def test_a_misspelt_group_is_pointed_out():
    birds = lk.load("penguins")
    birds.loc[200, "species"] = "Gento"
    with pytest.warns(lk.DataWarning, match="Is 'Gentoo' meant"):
        lk.regress("body_mass ~ species", birds)

"""Every kind of model keeps one contract, so each plot and `sentence` takes it or says why not."""

import math
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from scipy import integrate

import lecturekit as lk

SLEEP = lk.load("sleep").assign(slow=lambda t: t.reaction > 300)


def growing(x, a, b):
    return a * np.exp(b * x)


MODELS = {
    "linear": lambda: lk.regress("reaction ~ day", SLEEP),
    "weighted": lambda: lk.regress("reaction ~ day", SLEEP, weights=1 / (SLEEP.day + 1)),
    "logistic": lambda: lk.logistic("slow ~ day", SLEEP),
    "robust": lambda: lk.robust("reaction ~ day", SLEEP),
    "repeated": lambda: lk.repeated("reaction ~ day", SLEEP, subject="subject"),
    "smooth": lambda: lk.smooth("day", "reaction", SLEEP),
    "curve": lambda: lk.fit_curve(growing, "day", "reaction", SLEEP, start={"a": 250, "b": 0.1}),
}


@pytest.fixture(params=MODELS)
def kind(request):
    return request.param


def test_rows_and_predictions(kind):
    model = MODELS[kind]()
    assert model.predictors == model.terms == ("day",)
    assert model.fitted.index.equals(SLEEP.index)
    assert list(model.fitted + model.residuals) == approx(list(SLEEP[model.response] * 1.0))
    band = model.predict(SLEEP, "confidence")
    assert list(band.fit) == approx(list(model.fitted))
    assert (band.lower < band.upper).all()
    assert model.predict({"day": [1, None]}).fit.isna().tolist() == [False, True]


def test_both_plots_draw_the_models_own_line(kind):
    model = MODELS[kind]()
    for ax in (
        lk.plot.fit(model, interval="confidence"),
        lk.plot.curves("day", model.response, SLEEP, fits={kind: model}),
    ):
        x, y = ax.lines[-1].get_data()
        assert list(y) == approx(list(model.predict({"day": x}).fit))


def test_a_prediction_band_is_drawn_or_refused_before_any_drawing(kind):
    model, before = MODELS[kind](), plt.get_fignums()
    if kind in ("linear", "repeated", "curve"):
        assert len(lk.plot.fit(model, interval="prediction").collections) == 1
    else:
        with pytest.raises(lk.DataError, match="prediction interval"):
            lk.plot.fit(model, interval="prediction")
        assert plt.get_fignums() == before


def test_diagnostics(kind):
    model = MODELS[kind]()
    if kind == "logistic":
        with pytest.raises(lk.DataError, match="0 or 1"):
            lk.plot.diagnostics(model)
        return
    panels = lk.plot.diagnostics(model)
    x, y = panels[0].lines[0].get_data()
    assert list(x) == approx(list(model.fitted)) and np.std(y) == approx(1, abs=0.05)
    assert list(y) == list(model.std_residuals) and np.corrcoef(y, model.residuals)[0, 1] > 0.4
    assert panels[3].axison == (kind in ("linear", "weighted"))
    if not panels[3].axison:
        with pytest.raises(lk.DataError, match="Leverage"):
            lk.plot.influence(model)


def test_sentence(kind):
    model = MODELS[kind]()
    if kind in ("smooth", "curve"):
        with pytest.raises(lk.DataError, match="no single number"):
            lk.sentence(model, "day")
        return
    text, limits = str(lk.sentence(model, "day")), model.ci.loc["day"]
    low, high = text.split("; p")[0].removesuffix(" higher").split()[-3::2]
    expected = np.exp(limits) if kind == "logistic" else limits
    assert [float(low), float(high)] == approx(list(expected), rel=0.01)
    assert model.kind in text and ("from 18 subjects" in text) == (kind == "repeated")


def test_a_pickled_model_predicts_the_same(kind):
    model, new = MODELS[kind](), {"day": [0.5, 7]}
    again = pickle.loads(pickle.dumps(model))
    assert again.predict(new, "confidence").equals(model.predict(new, "confidence"))
    assert repr(again) == repr(model) and again.left_out == 0


@pytest.mark.parametrize("new", [3, [3, 4], {"night": 3}])
def test_predict_shows_what_it_needs(kind, new):
    with pytest.raises(lk.DataError, match=r"predict\(\{'day': 0.0\}\)"):
        MODELS[kind]().predict(new)


@pytest.mark.parametrize("method", ["mixed", "slopes"])
def test_repeated_residuals_are_those_within_subjects(method):
    table = SLEEP.sample(150, random_state=0)
    fit = lk.repeated("reaction ~ day", table, subject="subject", method=method)
    own = smf.ols("reaction ~ C(subject) * day", table).fit()
    expected = own.get_influence().resid_studentized_internal * own.scale**0.5 / fit.sigma
    assert fit.std_residuals.index.equals(table.index)
    assert list(fit.std_residuals) == approx(list(expected))


def test_a_subject_with_two_readings_has_no_residuals():
    short = (SLEEP.subject == SLEEP.subject[0]) & (SLEEP.day < 2)
    table = SLEEP[short | (SLEEP.subject != SLEEP.subject[0])]
    fit = lk.repeated("reaction ~ day", table, subject="subject")
    assert fit.std_residuals.isna().equals(short[table.index].rename("std_residuals"))
    assert len(lk.plot.diagnostics(fit)[0].lines[0].get_xdata()) == 170
    with pytest.raises(lk.DataError, match="passes through all"):
        lk.plot.diagnostics(lk.repeated("reaction ~ day", SLEEP[SLEEP.day < 2], subject="subject"))


def test_a_sentence_counts_the_rows_left_out():
    table = SLEEP.assign(day=SLEEP.day.mask(SLEEP.index < 2))
    assert "2 incomplete" in str(lk.sentence(lk.select("reaction ~ day", table).fit, "day"))


def solved(x, a, b):
    """The same growth as a differential equation, which starts at the first x."""
    return integrate.odeint(lambda y, _: b * y, a, x, rtol=1e-11)[:, 0]


DAYS = SLEEP.groupby("day", as_index=False).reaction.mean()


@pytest.mark.parametrize("f", [lambda x, a, b: growing(x / x.max(), a, b), solved])
def test_a_curve_that_looks_at_all_x_is_the_same_curve_at_new_ones(f):
    fits = [
        lk.fit_curve(g, "day", "reaction", DAYS, start={"a": 250, "b": 0.1}) for g in (f, growing)
    ]
    found, expected = (fit.predict({"day": [4.5, 2]}, "prediction").to_numpy() for fit in fits)
    assert found == approx(expected, rel=1e-3)
    assert fits[0](4.5) == approx(expected[0, 0])


@pytest.mark.parametrize(
    "f", [lambda x, a, b: growing(x - x.mean(), a, b), lambda x, a, b: growing(DAYS.day, a, b)]
)
def test_a_curve_that_new_rows_would_change_is_refused_there(f):
    fits = [
        lk.fit_curve(g, "day", "reaction", DAYS, start={"a": 250, "b": 0.1}) for g in (f, growing)
    ]
    assert list(fits[0].fitted) == approx(list(fits[1].fitted))
    with pytest.raises(lk.DataError, match="other rows"):
        fits[0].predict({"day": np.linspace(0.1, 3, 10)})


def shifting(x, a, b):
    x -= 1
    return growing(x, a, b)


@pytest.mark.parametrize(
    "f",
    [
        lambda x, a, b: a * math.exp(b * x),
        lambda x, a, b: a if x < 5 else b,
        lambda x, a, b: a * x ^ b,
        lambda x, a, b: None,
        shifting,
    ],
)
def test_a_function_that_cannot_take_a_column_is_explained(f):
    with pytest.raises(lk.DataError, match=r"np\.exp, not math\.exp"):
        lk.fit_curve(f, "day", "reaction", SLEEP, start={"a": 250, "b": 0.1})


def test_every_model_is_validated_on_new_rows_and_by_bootstrap_or_says_why_not(kind):
    model, new = MODELS[kind](), SLEEP[::3]
    miss = model.predict(new).fit - new[model.response]
    assert lk.validate(model, new).bias == approx(miss.mean())
    assert "Calibration" in lk.plot.calibration(model, new).figure.alt
    if kind in ("linear", "weighted", "logistic"):
        assert lk.validate(model, resamples=20).slope == approx(1, abs=0.15)
    else:
        with pytest.raises(lk.DataError, match="other cases"):
            lk.validate(model)


def test_a_forest_plot_and_a_test_of_each_term_need_slopes(kind):
    model = MODELS[kind]()
    if kind in ("smooth", "curve"):
        with pytest.raises(lk.DataError, match="no slopes"):
            lk.plot.forest(model)
    else:
        assert "day" in lk.plot.forest(model).figure.alt
        assert model.tests.p["day"] == approx(model.p["day"])

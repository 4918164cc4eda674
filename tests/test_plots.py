import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats

import lecturekit as lk
from lecturekit.paths import DATASETS

men = lk.load("bodyfat")


def test_catalogue_covers_every_file_and_column():
    files = list(DATASETS.glob("*.csv"))
    assert files
    for file in files:
        shown = repr(lk.catalogue(file.stem))
        assert all(word in shown for word in [*lk.load(file.stem), "Origin:", "Terms:"])
        assert ("invented" in shown) == (file.stem in ("storks", "anscombe"))


def test_axes_are_labelled_from_the_catalogue_only_while_that_is_true():
    assert lk.plot.scatter("height", "weight", men[men.age > 50]).get_xlabel() == "Height (cm)"
    assert lk.plot.fit(lk.regress("bodyfat ~ bmi", men)).get_ylabel() == "Body fat (%)"
    assert (
        lk.plot.scatter("height", "weight", men.assign(height=men.height / 2.54)).get_xlabel()
        == "height"
    )


def test_a_plot_draws_into_the_axes_it_is_given():
    ax = plt.subplots()[1]
    fit = lk.regress("bodyfat ~ bmi", men)
    assert lk.plot.fit(fit, interval="prediction", ax=ax) is ax
    x, y = ax.lines[-1].get_data()
    assert list(y) == approx(list(np.polyval(np.polyfit(men.bmi, men.bodyfat, 1), x)))


def test_the_influential_row_is_labelled_in_every_panel():
    panels = lk.plot.diagnostics(
        lk.regress("bodyfat ~ abdomen + weight + wrist", lk.load("bodyfat_all"))
    )
    assert all("39" in [text.get_text() for text in ax.texts] for ax in panels)


def test_names_stay_text():
    x, y = "<b>cost</b> $a_1^{$", "_y $ <i>"
    table = pd.DataFrame(
        {x: men.bmi, y: men.bodyfat, "g": np.where(men.age > 40, "_old $x^$", "<young>")}
    )
    fit = lk.regress(f"`{y}` ~ `{x}` + g", table)
    for result in (
        fit,
        lk.correlate(x, y, table),
        lk.correlation_matrix(table),
        lk.select(fit.design.formula, table),
    ):
        assert "&lt;b&gt;cost" in result._repr_html_() and "<b>cost" not in result._repr_html_()
    for ax in (
        lk.plot.scatter(x, y, table, by="g"),
        lk.plot.fit(fit),
        lk.plot.pairs(table)[0],
        lk.plot.histogram(x, table),
    ):
        assert "<b>" not in ax.figure.html()  # drawing fails if matplotlib takes a name for maths
    assert [t.get_text() for t in lk.plot.fit(fit).get_legend().texts] == ["<young>", "_old $x^$"]


@pytest.mark.parametrize(
    "draw", [lambda t: lk.plot.scatter("x", "y", t), lambda t: lk.plot.fit(lk.regress("y ~ x", t))]
)
def test_one_outlier_among_many_points_stays_visible(draw):
    x, y = np.random.default_rng(0).normal(size=(2, 100_000))
    y[0] = 50
    ax = draw({"x": x, "y": y})
    assert ax.get_ylim()[1] > 50 and ax.images[0].get_array()[-1, :, 3].max() > 0.3


def test_a_first_fit_imports_nothing_heavy():
    code = "import sys, lecturekit as lk; lk.regress('bmi ~ age', lk.load('bodyfat')).p; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"matplotlib", "ipywidgets", "statsmodels", "scipy.stats", "IPython"} & set(loaded)


@pytest.mark.parametrize(
    ("response", "back"),
    [
        ("np.log(weight)", np.exp),
        ("log10(weight + 1)", lambda v: 10**v - 1),
        ("sqrt(weight)", np.square),
        ("I(1 / weight)", lambda v: 1 / v),
        ("I(weight / 1000)", lambda v: 1000 * v),
        ("center(weight)", lambda v: v + men.weight[1:].mean()),
        ("weight", lambda v: v),
    ],
)
def test_a_curve_is_drawn_on_the_scale_of_the_points(response, back):
    fit = lk.regress(f"{response} ~ height", men[1:])
    x, y = lk.plot.curves("height", "weight", men, fits={"fit": fit}).lines[-1].get_data()
    assert list(y) == approx(list(back(fit.coef.iloc[0] + fit.coef.iloc[1] * x)))


def test_a_curve_that_leaves_the_range_of_the_points_is_turned_back_too():
    mammals = lk.load("mammals")
    fit = lk.regress("log(brain) ~ log(body)", mammals)
    x, y = lk.plot.curves("body", "brain", mammals, fits={"fit": fit}).lines[-1].get_data()
    assert list(y) == approx(list(np.exp(fit.coef.iloc[0]) * x ** fit.coef.iloc[1]))


def test_points_on_the_log_scale_keep_a_log_fit_there():
    fit = lk.regress("log(weight) ~ height", men)
    x, y = lk.plot.curves("height", np.log(men.weight), men, fits={"fit": fit}).lines[-1].get_data()
    assert list(y) == approx(list(fit.coef.iloc[0] + fit.coef.iloc[1] * x))


@pytest.mark.parametrize(
    ("formula", "x", "y", "cause"),
    [
        ("weight ~ height", "height", np.log(men.weight), "wrong scale"),
        ("weight ~ height", np.log(men.height), "weight", "wrong scale"),
        ("weight ~ height", "height", np.log(men.weight).to_numpy(), "wrong scale"),
        ("logged ~ height", "height", "weight", "wrong scale"),
        ("bodyfat ~ height", "height", "weight", "wrong scale"),
        ("weight ~ abdomen", "height", "weight", "wrong scale"),
        ("I(weight / age) ~ height", "height", "weight", "wrong scale"),
        ("I((weight - 80)**2) ~ height", "height", "weight", "turned back"),
        ("weight ~ height + age", "height", "weight", "not one curve"),
    ],
)
def test_a_curve_of_something_else_is_refused(formula, x, y, cause):
    fit = lk.regress(formula, men.assign(logged=np.log(men.weight)))
    with pytest.raises(lk.DataError, match=cause):
        lk.plot.curves(x, y, men, fits={"fit": fit})


def test_points_are_adjusted_for_the_other_predictors():
    fit = lk.regress("bodyfat ~ abdomen + weight", men)
    adjusted = men.bodyfat - fit.coef["weight"] * (men.weight - men.weight.mean())
    assert list(lk.plot.fit(fit).lines[0].get_ydata()) == approx(list(adjusted))


def test_what_is_not_a_model_is_named():
    for plot in (lk.plot.fit, lk.plot.diagnostics):
        with pytest.raises(lk.DataError, match=r"in \.fit"):
            plot(lk.select("bodyfat ~ abdomen + weight", men))
        with pytest.raises(lk.DataError, match="DataFrame"):
            plot(men)


def test_points_on_log_axes_get_the_straight_line_of_a_log_log_fit():
    mammals = lk.load("mammals")
    u, v = np.log(mammals.body), np.log(mammals.brain)
    fits = {"fit": lk.regress("log(brain) ~ log(body)", mammals)}
    x, y = lk.plot.curves(u, v, fits=fits).lines[-1].get_data()
    assert list(y) == approx(list(np.polyval(np.polyfit(u, v, 1), x)))


def test_a_smooth_of_some_rows_is_drawn_as_far_as_they_reach():
    young = men[men.age <= 40]
    fits = {"young": lk.smooth("age", "bodyfat", young)}
    x, y = lk.plot.curves("age", "bodyfat", men, fits=fits).lines[-1].get_data()
    assert np.array_equal(np.isnan(y), x > 40)
    with pytest.raises(lk.DataError, match="other values of 'age'"):
        lk.plot.curves("age", "bodyfat", men[men.age > 40], fits=fits)


@pytest.mark.parametrize("formula", ["bodyfat ~ old + bmi", "bodyfat ~ bmi + I(old & (bmi > 0))"])
def test_a_predictor_of_0_and_1_gets_a_line_for_each(formula):
    table = men.assign(old=men.age > 50)
    slope, gap, start = np.linalg.lstsq(np.c_[men.bmi, table.old, np.ones(241)], men.bodyfat)[0]
    ax = lk.plot.fit(lk.regress(formula, table))
    assert [text.get_text() for text in ax.get_legend().texts] == ["old 0", "old 1"]
    for old in (0, 1):
        x, y = ax.lines[2 * old + 1].get_data()
        assert list(y) == approx(list(start + gap * old + slope * x))


def test_a_model_of_groups_alone_shows_their_means_and_intervals():
    penguins = lk.load("penguins").dropna()
    ax = lk.plot.fit(lk.regress("body_mass ~ species", penguins), interval="confidence")
    groups = penguins.groupby("species").body_mass
    pooled = ((groups.var() * (groups.size() - 1)).sum() / (len(penguins) - 3)) ** 0.5
    reach = stats.t.ppf(0.975, len(penguins) - 3) * pooled / groups.size() ** 0.5
    assert [tick.get_text() for tick in ax.get_xticklabels()] == list(groups.groups)
    assert [bar[0, 1] for bar in ax.collections[0].get_segments()] == approx(list(groups.mean()))
    assert [box.get_height() for box in ax.patches] == approx(list(2 * reach))
    x, y = ax.lines[0].get_data()
    assert list(pd.Series(y).groupby(x.round()).mean()) == approx(list(groups.mean()))


@pytest.mark.parametrize(
    ("scores", "step", "each"), [(11, 1, 5), (3, 1, 9), (24, 0.1, 2), (5, 25, 40)]
)
def test_equally_common_scores_make_a_flat_histogram(scores, step, each):
    values = np.repeat(3 + step * np.arange(scores), each)
    heights = [bar.get_height() for bar in lk.plot.histogram(values).patches]
    assert len(set(heights[:-1])) == 1 and 0 < heights[-1] <= heights[0]
    assert sum(heights) == len(values)


def test_the_four_checks_show_statsmodels_values():
    theirs = smf.ols("bodyfat ~ abdomen + weight", men).fit()
    rows = theirs.get_influence()
    scores = rows.resid_studentized_internal
    expected = [
        (theirs.fittedvalues, scores),
        (stats.norm.ppf((stats.rankdata(scores) - 0.5) / len(men)), scores),
        (theirs.fittedvalues, scores**2),
        (rows.hat_matrix_diag, scores),
    ]
    panels = lk.plot.diagnostics(lk.regress("bodyfat ~ abdomen + weight", men))
    for ax, places in zip(panels, expected, strict=True):
        assert ax.lines[0].get_xydata() == approx(np.column_stack(places))


@pytest.mark.parametrize(("kind", "column"), [("confidence", "mean_ci"), ("prediction", "obs_ci")])
def test_a_band_is_drawn_at_statsmodels_limits(kind, column):
    ax = lk.plot.fit(lk.regress("bodyfat ~ bmi", men), interval=kind)
    outline = pd.DataFrame(ax.collections[0].get_paths()[0].vertices, columns=["bmi", "y"])
    drawn = outline.groupby("bmi").y.agg(["min", "max"])
    theirs = smf.ols("bodyfat ~ bmi", men).fit().get_prediction(drawn.reset_index()).summary_frame()
    assert drawn.to_numpy() == approx(theirs[[f"{column}_lower", f"{column}_upper"]].to_numpy())


def test_scatter_gives_each_group_its_own_line_and_pairs_each_pair_its_r():
    ax = lk.plot.scatter("bmi", "bodyfat", men, by=men.age > 50, line=True)
    for line, (_, part) in zip(ax.lines[1::2], men.groupby(men.age > 50), strict=True):
        x, y = line.get_data()
        assert list(y) == approx(list(np.polyval(np.polyfit(part.bmi, part.bodyfat, 1), x)))
    three = men[["age", "bmi", "height"]]
    panels = lk.plot.pairs(three)
    assert panels[5].texts[0].get_text() == f"r = {three.corr().bmi.height:.2f}"
    assert panels[7].lines[0].get_xydata() == approx(three[["bmi", "height"]].to_numpy())


@pytest.mark.parametrize("unit", [3e-5, 4e-3, 3e4, 3e8])
def test_the_agreement_plot_cuts_off_no_label_in_any_unit(unit):
    first, second = np.random.default_rng(0).normal(5, 1, (2, 40)) * unit
    ax = lk.plot.agreement(first, second)
    drawn, page = ax.get_tightbbox(), ax.figure.bbox
    assert page.contains(*drawn.min) and page.contains(*drawn.max)

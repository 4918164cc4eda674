"""Lesson 20's practice, explorers and unprinted claims, each against an independent answer."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from scipy import special, stats

import lecturekit as lk
from lecturekit import courses
from lecturekit.exercises import bank
from tests.problems import by_cue, column, marks, numbers, only, rows, solve_afresh

(LESSON,) = [lesson for lesson in courses.ours().lessons if lesson.key == "20"]
SCENES = courses.module(LESSON.source / "explorers.py")
WOMEN, MEN = lk.load("diabetes"), lk.load("bodyfat")
OLD, NEW = WOMEN.iloc[:200], WOMEN.iloc[200:]
ILL = NEW.diabetes.to_numpy() == 1
SEVEN = "diabetes ~ glucose + bmi + pedigree + age + pregnancies + diastolic + skinfold"
RISK = smf.logit(SEVEN, OLD).fit(disp=False).predict(NEW).to_numpy()


def share_of_pairs(ill, well):
    return stats.mannwhitneyu(ill, well).statistic / len(ill) / len(well)


def rates_from_counts(question):
    (found, missed), (alarmed, cleared) = column(question, 1), column(question, 2)
    rates = {
        "its sensitivity": found / (found + missed),
        "its specificity": cleared / (cleared + alarmed),
        "its positive": found / (found + alarmed),
    }
    return 100 * by_cue(question, rates)


def auc_from_pairs(question):
    return share_of_pairs(*(numbers(row[1]) for row in rows(question)))


def read_a_calibration_plot(question):
    (groups,) = marks(question, "points")
    gap = groups.y - groups.x
    return only({
        "about right": abs(gap).max() < 3,
        "too high": gap.max() < 0 and gap.mean() < -8,
        "too low": gap.min() > 0 and gap.mean() > 8,
        "too extreme": gap[0] > 8 and gap[-1] < -8,
    })  # fmt: skip


def choose_a_model(question):
    corrected = column(question, 1) - column(question, 2)
    assert np.diff(np.sort(corrected))[-1] > 0.015
    return f"with {column(question, 0)[corrected.argmax()]:.0f} predictors"


def flaw_in_a_prediction(question):
    cues = {
        "as high in our future": "own data",
        "face value": "ranking",
        "other countries": "external",
        "ordering fewer": "cause",
        "at its median": "thrown away",
    }
    return by_cue(question, cues)


@pytest.mark.parametrize("generator", bank.generators("20"), ids=lambda g: g.name)
def test_the_answer_follows_from_what_is_shown(generator):
    solve_afresh(generator, globals()[generator.function.__name__])


def scene(name, **controls):
    return getattr(lk.explore, name)(**controls).scene()


def said(name, **controls):
    return numbers(scene(name, **controls).readout)


def area_under(panel):
    x, y = panel.marks[2].x, panel.marks[2].y
    return np.trapezoid(y, x) / 100**2


def test_the_eight_womens_curve_covers_13_of_15_boxes():
    assert said("eight_women", threshold=45) == [3, 2, 67, 5, 4, 80]
    assert said("eight_women", threshold=25) == [3, 3, 100, 5, 3, 60]
    assert area_under(scene("eight_women", threshold=45).panels[1]) == approx(13 / 15)


@pytest.mark.parametrize("threshold", [0, 20, 50, 100])
def test_a_threshold_counts_the_new_women(threshold):
    found, cleared = (RISK[ILL] >= threshold / 100), (RISK[~ILL] < threshold / 100)
    counts = [109, found.sum(), 100 * found.mean(), 223, cleared.sum(), 100 * cleared.mean()]
    assert said("threshold_and_roc", threshold=threshold) == approx(counts, abs=0.5)
    curve = scene("threshold_and_roc", threshold=threshold).panels[1]
    assert area_under(curve) == approx(share_of_pairs(RISK[ILL], RISK[~ILL]))


def test_spoiling_the_risks_moves_the_calibration_alone():
    top = np.argsort(RISK)[-66:]
    told = special.expit(special.logit(RISK[top]) + np.log(4)).mean()
    expected = [0.87, round(100 * told), round(100 * ILL[top].mean())]
    assert said("spoil_the_risks", odds=4, boldness=1)[:3] == expected
    assert said("spoil_the_risks", odds=0.1, boldness=3)[0] == 0.87


def test_old_and_new_men_are_scored_as_statsmodels_scores_them():
    order = np.random.default_rng(0).permutation(241)
    old, new = MEN.iloc[order[:30]], MEN.iloc[order[30:]]
    fit = smf.ols("bodyfat ~ " + " + ".join(SCENES.TAPE), old).fit()
    r2 = 1 - ((new.bodyfat - fit.predict(new)) ** 2).mean() / new.bodyfat.var(ddof=0)
    assert SCENES._old_and_new_r2(30)[0, -1] == approx([fit.rsquared, r2])
    (own, other), many = (SCENES._old_and_new_r2(n).mean(axis=0).T for n in (30, 120))
    assert (np.diff(own) > 0).all() and other.argmax() < 3 and other[-1] < other[0] - 0.05
    assert many[0, -1] - many[1, -1] < (own[-1] - other[-1]) / 3


def test_no_cut_matches_glucose_as_measured():
    for cut in range(90, 171, 5):
        high = 1.0 * (NEW.glucose >= cut)
        *_, told, with_cut, without = said("move_the_cut", cut=cut)
        assert told == approx(100 * OLD.diabetes[OLD.glucose >= cut].mean(), abs=0.5001)
        assert with_cut == approx(share_of_pairs(high[ILL], high[~ILL]), abs=0.005)
        assert with_cut < without - 0.04 and without == 0.80


@pytest.mark.parametrize(
    ("shape", "term"),
    [
        ("Two groups", "I(age >= 10)"),
        ("Straight line", "age"),
        ("Spline", "cr(age, knots=[9, 11], lower_bound=5, upper_bound=15, constraints='center')"),
    ],
)
def test_the_shape_of_age_decides_the_smokers_slope(shape, term):
    fit = smf.ols(f"fev ~ smoker + sex + {term}", lk.load("lung_function")).fit(cov_type="HC3")
    slope, _, low, _ = said("shapes_for_age", shape=shape)
    assert slope == approx(fit.params["smoker"], abs=0.005)
    assert (low > 0) == (fit.pvalues["smoker"] < 0.05) == (shape == "Two groups")


def test_what_the_text_says_of_the_women():
    assert (OLD.diabetes.sum(), OLD.diabetes[:40].sum(), NEW.diabetes.iloc[0]) == (68, 12, 1)
    assert ((NEW.diabetes - 1 / 3) ** 2).mean() == approx(0.22, abs=0.005)
    assert WOMEN.age.min() == 21 and WOMEN.diabetes.mean() == approx(1 / 3, abs=0.01)
    assert ((RISK[ILL] >= 0.5).sum(), (RISK[~ILL] >= 0.5).sum()) == (66, 23)


def test_with_30_men_the_correction_often_falls_short():
    short = 0
    for seed in range(20):
        thirty = MEN.sample(30, random_state=seed)
        fit = lk.regress("bodyfat ~ " + " + ".join(SCENES.TAPE), thirty)
        short += lk.validate(fit, resamples=50).r2 > lk.validate(fit, MEN.drop(thirty.index)).r2
    assert short >= 8

"""Lesson 21: its practice solved afresh, its explorers, and the tables that no cell prints."""

import re

import numpy as np
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from scipy import special, stats

import lecturekit as lk
from lecturekit.courses import ours
from lecturekit.exercises import bank
from tests.problems import after, by_cue, numbers, only, rows, solve_afresh

(LESSON,) = [lesson for lesson in ours().lessons if lesson.key == "21"]
TEXT = (LESSON.source / "lesson.py").read_text("utf-8")


def number_needed_to_treat(question):
    ratio, risk = after("year was", question.prompt), after("a risk of", question.prompt) / 100
    return 1 / (risk - ratio * risk)


def patients_for_a_trial(question):
    effect, sd, loss = numbers(question.prompt)[:3]
    analysed = 1 + 4 * (2.8 * sd / effect) ** 2
    assert stats.norm.cdf(effect / (sd * (4 / analysed) ** 0.5) - 1.96) == approx(0.8, abs=0.01)
    return analysed * 100 / (100 - loss)


def read_crude_and_adjusted(question):
    (row,) = [row for row in rows(question) if f"whether {row[0].lower()}" in question.prompt]
    crude, adjusted = ((low > 1) - (high < 1) for _, low, high in map(numbers, row[1:]))
    return only(
        {
            "leaves": crude * adjusted == 1,
            "reverses": crude * adjusted == -1,
            "removes": crude and not adjusted,
            "uncovers": adjusted and not crude,
        }
    )


def why_values_are_missing(question):
    cues = {"fault|lots were": "^Completely", "on file": "^At random", "worse|disliked": "^Not at"}
    return by_cue(question, cues)


def flaw_in_a_conclusion(question):
    n, (low, high) = after("> In", question.prompt), numbers(question.prompt.split("CI")[1])[:2]
    rates = "hazard" in question.prompt
    return only(
        {
            "exaggerate": n < 100 and high < 1,
            "leaves room": low < 0.5 and high > 1,
            "rates": rates,
            "Nothing": n > 1000 and high < 1 and not rates,
        }
    )


@pytest.mark.parametrize("generator", bank.generators("21"), ids=lambda g: g.name)
def test_the_answer_follows_from_what_is_shown(generator):
    solver = globals()[generator.function.__name__]

    def also_rounded_up(question):
        found = solver(question)
        assert question.listed or question.judge(int(np.ceil(found))).status == "right"
        return found

    solve_afresh(generator, also_rounded_up)


def said(name, **settings):
    return getattr(lk.explore, name)(**settings).scene().readout


@pytest.mark.parametrize(("n", "rho"), [(30, 0.3), (85, 0.3), (350, 0.15), (10, 0.6)])
def test_power_is_near_that_of_simulated_studies(n, rho):
    x, noise = np.random.default_rng(0).standard_normal((2, 4000, n))
    p = stats.pearsonr(x, rho * x + (1 - rho**2) ** 0.5 * noise, axis=1).pvalue
    power = after("about", said("enough_patients", n=n, rho=rho))
    assert power == approx(100 * np.mean(p < 0.05), abs=2 if n > 10 else 5)


def test_the_printed_studies_are_the_significant_ones_and_exaggerate_when_small():
    scene = lk.explore.what_reaches_print().scene()
    drawer, printed = (mark.x for mark in scene.panels[0].marks[:2])
    bar = stats.beta(9, 9, loc=-1, scale=2).ppf(0.975)  # of r in 20 unrelated pairs
    assert abs(drawer).max() < bar < abs(printed).min() and f"{bar:.2f}" == "0.44"
    assert after("mean is", scene.readout) == approx(printed.mean(), abs=0.005)
    assert printed.mean() > 0.5 and np.r_[drawer, printed].mean() == approx(0.3, abs=0.03)
    assert after("mean is", said("what_reaches_print", n=200)) == approx(0.3, abs=0.015)


@pytest.mark.parametrize(
    ("why", "biased"),
    [("by lot", [0, 0]), ("high first reading", [1, 0]), ("high second reading", [1, 1])],
)
def test_filling_in_repairs_only_a_loss_that_depends_on_what_was_recorded(why, biased):
    scene = lk.explore.who_goes_missing(why=why).scene()
    lost, stayed = scene.panels[0].marks[:2]
    filled = np.r_[stayed.y, np.polyval(np.polyfit(stayed.x, stayed.y, 1), lost.x)]
    means = np.array([stayed.y.mean(), filled.mean()])
    assert len(lost.x) == 240 and numbers(scene.readout)[1:] == approx(means, abs=0.05)
    assert list(abs(means - 140) > 1) == biased


@pytest.mark.parametrize(("years", "percent"), [(1, [10, 18]), (10, [63, 86])])
def test_the_risks_are_those_of_a_steady_hazard(years, percent):
    risks = stats.expon(scale=[10, 5]).cdf(years)
    found = numbers(said("half_the_hazard", years=years))
    assert found[1:3] == percent == list((100 * risks).round())
    assert found[3] == approx(risks[0] / risks[1], abs=0.005)


def printed_row(cells):
    return "| " + " | ".join(cells) + " |" in TEXT


def test_each_table_1_is_that_of_the_data():
    trial, cohort = lk.load("pancreatitis_trial"), lk.load("quit_smoking")
    arms = [trial[trial.indomethacin == value] for value in (1, 0)]
    groups = [cohort[cohort.quit == value] for value in (1, 0)]
    for tables, sex, columns in (arms, "female", ["age"]), (groups, "male", ["age", "cigarettes"]):
        assert printed_row(f"{len(t):,}" for t in tables)
        assert printed_row(
            f"{sum(t.sex == sex)} ({100 * np.mean(t.sex == sex):.0f})" for t in tables
        )
        for name in columns:
            assert printed_row(f"{t[name].mean():.1f} ({t[name].std():.1f})" for t in tables)
    assert printed_row(f"{arm.risk_score.mean():.1f}" for arm in arms)
    for arm in arms:
        assert printed_row(map(str, [sum(arm.pancreatitis), sum(1 - arm.pancreatitis), len(arm)]))


def test_table_2_is_that_of_statsmodels():
    cohort, terms = lk.load("quit_smoking"), ["quit", "age", "male", "cigarettes"]
    cohort["male"] = (cohort.sex == "male").astype(int)

    def cell(term, model):
        fit = smf.logit("died ~ " + "+".join(model), cohort).fit(disp=0)
        return "{:.2f} ({:.2f}–{:.2f})".format(
            *np.exp([fit.params[term], *fit.conf_int().loc[term]])
        )

    for term in terms:
        assert printed_row([cell(term, [term]), cell(term, terms)]), term
    assert f"{cohort.died.sum()} deaths among {len(cohort):,}" in TEXT


def test_the_p_values_for_interaction():
    trial = lk.load("pancreatitis_trial")
    p = [
        smf.logit(f"pancreatitis ~ indomethacin * {cut}", trial).fit(disp=0).pvalues.iloc[-1]
        for cut in ("sex", "I(age >= 45)", "I(risk_score > 2)")
    ]
    assert "sex {:.2f}, age {:.2f}, risk score {:.2f}".format(*p) in TEXT


def test_the_power_at_each_distance_from_0():
    for distance in 1, 1.96, 2.8:
        power = stats.norm.sf(1.96 - distance) + stats.norm.cdf(-1.96 - distance)
        assert re.search(rf"{distance}\W* standard errors? from 0 \| {100 * power:.0f} times", TEXT)


def test_the_gum_trial_tips_where_the_lesson_says():
    trial = lk.load("gum_trial")
    guess = smf.ols("depth_after ~ treated * depth_before", trial).fit().predict(trial)
    trial["filled"] = trial.depth_after.fillna(guess + 0.39 / (93 / 413) * trial.treated)
    fit = smf.ols("filled ~ treated + depth_before", trial).fit()
    assert fit.params["treated"] == approx(0, abs=0.005)


def test_birth_weight_adds_next_to_nothing_to_the_filling_in():
    trial, lines = lk.load("gum_trial"), "depth_after ~ treated * depth_before"
    without, added = (smf.ols(lines + more, trial).fit() for more in ("", " + birth_weight"))
    assert added.rsquared - without.rsquared < 0.001


def test_the_trials_odds_ratio_moves_for_the_two_reasons_given():
    trial = lk.load("pancreatitis_trial")
    fit = smf.logit("pancreatitis ~ indomethacin + age + sex + risk_score", trial).fit(disp=0)
    placebo, drug = (fit.predict(trial.assign(indomethacin=arm)) for arm in (0, 1))
    assert placebo[trial.indomethacin == 1].mean() > placebo[trial.indomethacin == 0].mean()
    in_equal_arms = special.logit(drug.mean()) - special.logit(placebo.mean())
    assert fit.params["indomethacin"] < in_equal_arms < 0

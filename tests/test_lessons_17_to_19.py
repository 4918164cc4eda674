"""Lessons 17 to 19: each problem solved afresh, each explorer against a library, and the claims."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats

import lecturekit as lk
from lecturekit import courses
from lecturekit.exercises import bank
from tests.problems import after, by_cue, marks, numbers, only, rows, solve_afresh

GENERATORS = [each for lesson in ("17", "18", "19") for each in bank.generators(lesson)]


def scenes(lesson):
    return courses.module(courses.ours().lesson(lesson).source / "explorers.py")


def read_a_diagram(q):
    arrows = set(re.findall(r"(\w+) to (\w+)", q.shows.readout))
    needs = by_cue(
        q,
        {
            "must be held": lambda v: {(v, "Exposure"), (v, "Outcome")},
            "hide a real": lambda v: {("Exposure", v), (v, "Outcome")},
            "open a false": lambda v: {("Exposure", v), ("Outcome", v)},
        },
    )
    return "Variable " + only({v: needs(v) <= arrows for v in "PQRS"})


def adjust_by_hand(q):
    people = [
        (level, exposed, numbers(row[2 - exposed])[0])
        for level, row in enumerate(rows(q))
        for exposed in (0, 1)
        for _ in range(int(numbers(row[2 - exposed])[1]))
    ]
    level, exposed, y = np.transpose(people)
    return np.linalg.lstsq(np.column_stack([exposed, level, 1 + 0 * y]), y)[0][0]


def total_and_direct(q):
    moved, slope, given = numbers(q.prompt)
    return given + moved * slope * (1 if "What is the total" in q.prompt else -1)


def flaw_in_an_adjustment(q):
    cues = {"Little association": "mediator", "We studied": "collider", "second coefficient": "row", "high or low": "residual"}  # fmt: skip
    return by_cue(q, cues)


def which_way_it_confounds(q):
    gap = by_cue(q, {"is lower than": -1, "is the same as": 0, "is higher than": 1})
    made_by_it = gap * by_cue(q, {"rises with": 1, "falls with": -1})
    return {1: "Below", 0: "Near", -1: "Above"}[made_by_it]


def fall_without_treatment(q):
    mean, r, first = (after(words, q.prompt) for words in ("averages", "r =", "averaging"))
    return (mean + r * (first - mean)) - (first - after("falls by", q.prompt))


def ancova_by_hand(q):
    slope = after("on before is", q.prompt)
    treated, control = (numbers(row[2])[0] - slope * numbers(row[1])[0] for row in rows(q))
    return treated - control


def read_two_subgroups(q):
    limits = np.array([mark.x[:2] for mark in marks(q, "line")[1:]])
    se = np.ptp(limits, axis=1) / 3.92
    z = abs(np.diff(limits.mean(axis=1))[0]) / np.hypot(*se)
    assert not 1.3 < z < 2.8
    count = "Both" if (limits[:, 1] < 0).all() else "One"
    return f"{count} .*{'clearly' if z > 2 else 'same'}"


def flaw_in_a_trial_report(q):
    cues = {"at screening": "Regression", "fell from baseline": "never", "subgroup": "interaction", "As planned": "Nothing"}  # fmt: skip
    return by_cue(q, cues)


def rank_the_analyses(q):
    r = after("r =", q.prompt)
    covariance = np.array([[1, r], [r, 1]])
    uses = {"values after": [0, 1], "changes": [-1, 1], "Regressing": [-r, 1]}
    order = sorted(uses, key=lambda name: uses[name] @ covariance @ uses[name])
    return order[by_cue(q, {"give the narrowest": 0, "neither": 1, "give the widest": 2})]


def limits_of_agreement(q):
    bias, sd = after("mean of", q.prompt), after("SD of", q.prompt)
    return [bias - 1.96 * sd, bias + 1.96 * sd]


def read_an_agreement_plot(q):
    (dots,) = marks(q, "points")
    line = stats.linregress(dots.x, dots.y)
    misses = np.abs(dots.y - line.intercept - line.slope * dots.x)
    high = dots.x > np.median(dots.x)
    if abs(line.rvalue) > 0.7:
        return "changes"
    if abs(dots.y.mean()) > 1.2 * dots.y.std():
        return "same throughout"
    return "grows" if misses[high].mean() > 1.65 * misses[~high].mean() else "No bias"


def undo_the_dilution(q):
    true, error = after("an SD of", q.prompt), after("whose SD is", q.prompt)
    slope = numbers(q.prompt)[-1]
    shrinks = 1 / (1 + (error / true) ** 2)
    return slope * shrinks if "expect" in q.prompt else slope / shrinks


def what_moves_r_and_slope(q):
    y = re.search(r"slope of (.*)\?", q.prompt)[1]
    if "large random error" in q.prompt:
        return "^r is nearer" if f"records {y} with" in q.prompt else "Both .* nearer"
    return by_cue(
        q, {"near the middle": "^r is nearer", "too high": "stay", "20% less": "^The slope"}
    )


def flaw_in_a_comparison(q):
    cues = {"had r =": "correlation", "paired t": "test of the mean", "hospitals": "Averages", "even band": "Nothing"}  # fmt: skip
    return by_cue(q, cues)


@pytest.mark.parametrize("generator", GENERATORS, ids=lambda g: g.name)
def test_the_answer_follows_from_what_is_shown(generator):
    solve_afresh(generator, globals()[generator.function.__name__])


def test_only_holding_age_fixed_finds_the_towns_truth():
    town = pd.DataFrame(scenes(17)._town(np.random.default_rng(0), 200_000))
    town.columns = ["exercise", "pressure", "age", "weight", "visits"]
    for held in range(8):
        fixed = [name for i, name in enumerate(town.columns[2:]) if held >> i & 1]
        x = np.column_stack([town[["exercise", *fixed]], np.ones(len(town))])
        effect = np.linalg.lstsq(x, town.pressure)[0][0]
        assert (abs(effect + 5) < 0.3) == (fixed == ["age"]), (fixed, effect)
        assert (abs(effect + 2) < 0.2) == (fixed == ["age", "weight"])


def test_the_towns_interval_is_statsmodels():
    people = scenes(17)._town(np.random.default_rng(21))
    theirs = smf.ols("Pressure ~ Exercise + Age", pd.DataFrame(people)).fit().conf_int()
    drawn = lk.explore.hold_what_fixed(age="fixed").scene().panels[1].marks[2]
    assert list(drawn.x[:2]) == approx(list(theirs.loc["Exercise"]), abs=0.01)


def test_admission_makes_a_negative_correlation():
    scene = lk.explore.select_patients(bar=110).scene()
    admitted = scene.key["Admitted"]
    assert (admitted.x + admitted.y).min() >= 110
    assert numbers(scene.readout)[-1] == round(stats.pearsonr(admitted.x, admitted.y)[0], 2) < -0.5


@pytest.mark.parametrize("r", [0.2, 0.75])
def test_the_three_analyses_scatter_as_their_curves_say(r):
    found = scenes(18)._simulated_trials(np.random.default_rng(0), r, 4000)
    assert [each.mean() for each in found.values()] == approx([-5] * 3, abs=0.15)
    shares = [each.var() / (2 * 12**2 / 50) for each in found.values()]
    assert shares == approx([1, 2 * (1 - r), 1 - r**2], rel=0.07)


def test_the_untreated_improve_only_by_being_chosen():
    assert numbers(lk.explore.treat_the_worst().scene().readout)[3] < -7
    for keywords in ({"r": 1}, {"cut": 100}):
        assert abs(numbers(lk.explore.treat_the_worst(**keywords).scene().readout)[3]) < 0.5


def test_most_lots_give_a_subgroup_that_works_and_one_that_fails():
    explorer = lk.explore.chance_subgroups()
    clear = [numbers(explorer.scene(sample=i).readout)[0] for i in range(60)]
    assert 0 < clear[0] < 4 and np.mean([0 < each < 4 for each in clear]) > 0.6


def test_a_spoilt_meter_keeps_its_r():
    flow = lk.load("peak_flow")
    r, bias, *limits = numbers(lk.explore.spoil_a_meter(added=100, factor=0.7).scene().readout)
    gap = flow.wright_1 - (0.7 * flow.mini_1 + 100)
    assert r == 0.94 and bias == round(gap.mean())
    assert limits == approx(stats.norm.interval(0.95, gap.mean(), gap.std()), abs=0.6)


def test_a_narrow_range_lowers_r_and_leaves_the_scatter():
    men = lk.load("bodyfat").query("84 <= abdomen <= 100")
    fit = smf.ols("bodyfat ~ abdomen", men).fit()
    n, r, slope, sigma = numbers(lk.explore.cut_the_range(low=84, high=100).scene().readout)
    assert [n, r, slope] == approx([len(men), fit.rsquared**0.5, fit.params.iloc[1]], abs=0.005)
    assert r < 0.62 and sigma == approx(4.6, abs=0.3) and slope == approx(0.67, abs=0.12)


def test_error_in_x_halves_the_slope_and_error_in_y_does_not():
    for keywords, expected in (({"in_x": 10}, 0.33), ({"in_y": 10}, 0.67)):
        explorer = lk.explore.add_noise(**keywords)
        slopes = [numbers(explorer.scene(sample=i).readout)[0] for i in range(60)]
        assert np.mean(slopes) == approx(expected, abs=0.025)


def test_the_towns_means_ignore_what_holds_within():
    scene = lk.explore.people_and_towns(within=-0.6).scene()
    means, one = scene.key["Means of the towns"], scene.key["People of one town"]
    assert [stats.pearsonr(m.x, m.y)[0] for m in (means, one)] == approx([0.9, -0.6])


def test_choosing_men_by_their_body_fat_flattens_the_slope():
    men = lk.load("bodyfat")
    middling = men[men.bodyfat.between(*men.bodyfat.quantile([0.2, 0.8]))]
    whole, cut = (stats.linregress(each.abdomen, each.bodyfat).slope for each in (men, middling))
    assert [whole, cut] == approx([0.67, 0.35], abs=0.005)


def test_at_most_ages_the_smokers_mean_is_the_lower():
    means = lk.load("lung_function").pivot_table("fev", "age", "smoker").dropna()
    assert means.index.min() == 9 and (means[1] < means[0]).mean() > 0.7

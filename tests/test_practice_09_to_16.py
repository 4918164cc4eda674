"""The practice problems of lessons 09 to 16, each solved afresh from what the student sees."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, signal, stats

from lecturekit.exercises import bank
from tests.problems import after, by_cue, column, marks, numbers, only, rows, solve_afresh

GENERATORS = [g for lesson in range(9, 17) for g in bank.generators(f"{lesson:02}")]
CHECKS = {}


def check(function):
    CHECKS[function.__name__] = function
    return function


@pytest.mark.parametrize("generator", GENERATORS, ids=lambda g: g.name)
def test_the_answer_follows_from_what_is_shown(generator):
    solve_afresh(generator, CHECKS[generator.function.__name__])


# Reading a problem


def exactly(text):
    return f"^{re.escape(text)}$"


def option_that(question, holds):
    return exactly(only({text: holds(text) for text in question.listed.values()}))


def ols(y, *predictors):
    return sm.OLS(y, sm.add_constant(np.column_stack(predictors))).fit()


def bend(x, e):
    return ols(e, x - x.mean(), (x - x.mean()) ** 2).tvalues[2]


def plain(value, no, yes):
    """Whether a pattern is there. No picture may fall between the two limits."""
    assert not no <= value <= yes
    return value > yes


# Lesson 09


@check
def read_a_correlation_matrix(q):
    pair = re.search(r"say about (.+) and (.+)\?", q.prompt).groups()
    lines = str(q.shows).splitlines()[2:5]
    i, j = (only({k: s.lower().startswith(v.lower()) for k, s in enumerate(lines)}) for v in pair)
    r = float(lines[max(i, j)].replace("< ", "").replace("−", "-").split()[-3:][min(i, j)])
    words = "hardly" if not plain(abs(r), 0.1, 0.3) else "rise" if r > 0 else "opposite"
    return option_that(q, lambda text: numbers(text) == [r] and words in text)


@check
def predictor_that_adds_too_little(q):
    n, r2, k = numbers(q.prompt)[0], column(q, 1), np.arange(1, 5)
    assert column(q, 2) == pytest.approx(1 - (1 - r2) * (n - 1) / (n - k - 1), abs=5.1e-4)
    f = np.diff(r2) / ((1 - r2[1:]) / (n - k[1:] - 1))  # noise gives about 1
    idle = [row[0][2:] for row, each in zip(rows(q)[1:], f, strict=True) if each < 1]
    (name,) = idle or ["None of them"]
    return "(?i)" + exactly(name)


@check
def adjusted_r_squared(q):
    n, k, given = numbers(q.prompt)
    r2 = given / 100 if "%" in q.prompt else given**2
    return r2 - (1 - r2) * k / (n - k - 1)


@check
def rank_the_predictors(q):
    sizes = abs(column(q, 1) * column(q, 2))
    assert sizes.max() > 1.25 * np.sort(sizes)[-2]
    return exactly(rows(q)[sizes.argmax()][0].split(" (")[0])


@check
def see_a_partial_correlation(q):
    groups = marks(q, "points")
    x, y = np.concatenate([m.x for m in groups]), np.concatenate([m.y for m in groups])
    held = np.concatenate([np.full(len(m.x), numbers(m.label)[0]) for m in groups])
    assert after("r =", q.prompt) == pytest.approx(stats.pearsonr(x, y)[0], abs=0.0051)
    r = stats.pearsonr(ols(x, held).resid, ols(y, held).resid)[0]
    assert after("correlation of", q.why) == pytest.approx(r, abs=0.0051)
    return "Close to 0" if not plain(abs(r), 0.05, 0.7) else "positive" if r > 0 else "negative"


# Lesson 10


@check
def f_from_two_models(q):
    n, (small, large) = after("the same", q.prompt), column(q, 1)
    df_small, df_large = (n - 1 - len(re.split(", | and ", row[0])) for row in rows(q))
    added = df_small - df_large
    assert after("limit is", q.why) == pytest.approx(stats.f.isf(0.05, added, df_large), abs=0.006)
    return (small / large - 1) * df_large / added


@check
def read_an_anova_table(q):
    df, ss = q.shows["df"], q.shows["ss"]
    truths = {
        "fitted to": df["Total"] + 1,
        "predictors": df["Regression"],
        "explains": 100 * ss["Regression"] / ss["Total"],
        "deviation": (ss["Residual"] / df["Residual"]) ** 0.5,
    }

    def holds(text):
        truth = truths[only({cue: cue in text for cue in truths})]
        return abs(numbers(text)[0] - truth) <= (0.051 if truth < 10 else 0.51)

    return option_that(q, holds)


@check
def choose_two_models(q):
    shapes = {
        "anything at all": r"~ 1`",
        "once .* is known": r"~ (\w+)` and `\w+ ~ (\1 \+ \w+|\w+ \+ \1)`",
        "worth recording": r"\+ \w+ \+",
        "level off": r"I\(",
        "steeper where": r" \* ",
    }
    shape, known = by_cue(q, shapes), re.search("once (.*) is known", q.prompt)
    if not known:
        return shape
    words = known[1].lower().replace("heart rate", "pulse").replace(" ", "_")
    return option_that(q, lambda t: (m := re.search(shape, t)) and m[1] in words)


@check
def flaw_after_an_f_test(q):
    f, added, df, p = numbers(q.prompt.split("F =")[1])[:4]
    assert p == pytest.approx(stats.f.sf(f, added, df), abs=0.0051)
    if p < 0.05:
        cues = {"At least one": "Nothing", "all three are needed": "every predictor"}
    else:
        cues = {"no clear evidence": "Nothing", "none of the": "lack of", "Still": "best of"}
    return by_cue(q, cues | {"The chance that": "probability"})


@check
def see_an_interaction(q):
    groups = marks(q, "points")
    x, y = np.concatenate([m.x for m in groups]), np.concatenate([m.y for m in groups])
    for dots, drawn in zip(groups, marks(q, "line"), strict=True):
        assert drawn.y[:2] == pytest.approx(np.polyval(np.polyfit(dots.x, dots.y, 1), drawn.x[:2]))
    g = np.repeat([0, 1], len(x) // 2)
    if plain(abs(ols(y, x, g, x * g).tvalues[3]), 1, 5):
        return r"\*"
    slope, gap = (plain(abs(t), 1, 5) for t in ols(y, x, g).tvalues[1:])
    group = re.search(r"`(\w+)`", q.prompt)[1]
    return r"\+" if slope and gap else f"~ {group}`" if gap else rf"~ (?!{group})\w+`"


# Lesson 11


@check
def inflated_standard_error(q):
    se, overlap = numbers(q.prompt)
    r = (overlap / 100) ** 0.5 if "%" in q.prompt else overlap
    return se * np.linalg.inv([[1, r], [r, 1]])[0, 0] ** 0.5


@check
def read_p_beside_vif(q):
    name = re.search(r"say about (.+)\?", q.prompt)[1].lower()
    i = only({i: row[0].lower().startswith(name) for i, row in enumerate(rows(q))})
    p = 2 * stats.t.sf(abs(column(q, 1) / column(q, 2)), numbers(q.prompt)[0] - 5)
    assert column(q, 3) == pytest.approx(p, abs=0.01)
    if plain(column(q, 4)[i], 2, 9):
        return "covers for it" if plain(p[i], 0.02, 0.1) else "overlaps heavily"
    return "not the reason" if plain(p[i], 0.02, 0.1) else "hardly overlaps"


@check
def change_in_a_criterion(q):
    n, small, large = numbers(q.prompt)
    added = len(re.split(", | and ", re.search("Adding (.*) lowers", q.prompt)[1]))
    criterion = sm.tools.eval_measures.aic if "AIC" in q.prompt else sm.tools.eval_measures.bic
    log_likelihood = [-n / 2 * np.log(2 * np.pi * np.e * rss / n) for rss in (small, large)]
    return criterion(log_likelihood[1], n, added) - criterion(log_likelihood[0], n, 0)


@check
def choose_by_a_criterion(q):
    n, misfit = numbers(q.prompt)[0], np.log(1 - column(q, 1))
    for index, charge in ((2, 2), (3, np.log(n))):
        assert np.diff(column(q, index)) == pytest.approx(n * np.diff(misfit) + charge, abs=0.6)
    return exactly(rows(q)[column(q, 3 if "ln n" in q.prompt else 2).argmin()][0])


@check
def flaw_in_a_selection(q):
    cues = {
        "its errors in|we kept it": "Nothing",
        "play no part": "true model",
        "false alarm": "face value",
        "took it out": "confounder",
        "is missing for": "different sets",
        "higher R²": "own sample",
    }
    return by_cue(q, cues)


# Lesson 12


@check
def diagnose_a_residual_plot(q):
    (by_fit,), (by_time,) = marks(q, "points"), marks(q, "points", 1)
    z, in_order = by_fit.y[np.argsort(by_fit.x)], by_time.y[np.argsort(by_time.x)]
    assert sorted(z) == sorted(in_order)
    if plain(abs(z).max(), 3.6, 4.8):
        return "outlier"
    if plain(np.diff(np.sort(z))[20:60].max(), 0.4, 0.7):
        return "two groups"
    if plain(stats.pearsonr(in_order[1:], in_order[:-1])[0], 0.4, 0.7):
        return "Dependent"
    if plain(abs(bend(by_fit.x, by_fit.y)), 2.5, 8):
        return "curved"
    return "Unequal" if plain(z[-20:].std() / z[:20].std(), 1.7, 3) else "Nothing"


@check
def what_has_to_be_normal(q):
    (dots,) = marks(q, "points", 1)
    if plain(np.diff(dots.y).max(), 1.5, 2.3):
        assert abs(stats.skew(dots.y[:-1])) < 0.4
        return "outlier"
    return "fine" if plain(stats.shapiro(dots.y).statistic, 0.93, 0.98) else "skewed"


@check
def find_the_case(q):
    others, marked = marks(q, "points")
    fit = ols(np.r_[marked.y, others.y], np.r_[marked.x, others.x])
    influence, (drawn,) = fit.get_influence(), marks(q, "line")
    assert drawn.y[:2] == pytest.approx(fit.params[0] + fit.params[1] * drawn.x[:2])
    sizes = {"leverage": influence.hat_matrix_diag, "residual": abs(fit.resid)}
    size = by_cue(q, sizes | {"Cook": influence.cooks_distance[0]})
    assert size.max() > 1.3 * np.sort(size)[-2]
    (label,) = [m for m in marks(q, "text") if m.x[0] == marked.x[size.argmax()]]
    return f"Case {label.look['words']}"


@check
def cooks_distance(q):
    sigma, e, h = numbers(q.prompt)
    k = len(re.split(", | and ", re.search("from (.*), with", q.prompt)[1]))
    return h * (e / (1 - h)) ** 2 / ((k + 1) * sigma**2)  # from the moves of the fitted values


@check
def act_on_an_odd_case(q):
    cues = {
        "record says": "Correct",
        "match the original": "with and without",
        "impossible": "as missing",
        "no Cook's distance is above 0": "Carry on",
    }
    return by_cue(q, cues)


# Lesson 13


@check
def spot_pseudoreplication(q):
    def independent(text):
        shared = re.search(r"\d from each (\w+)", text)
        return not shared or text.endswith(f"one {shared[1]}")

    return option_that(q, lambda text: independent(text) == ("Only one" in q.prompt))


@check
def read_a_slope_on_log_scales(q):
    (b, step), (y, x) = numbers(q.prompt), re.search("`(.*?) ~ (.*?)`", q.prompt).groups()
    start = 7.3  # any would do
    ends = np.log([start, start * step]) if "log(" in x else np.array([start, start + step])
    before, later = 1.5 + b * ends
    return np.exp(later) / np.exp(before) if "log(" in y else later - before


@check
def choose_the_scales(q):
    straight = {}
    for i, panel in enumerate(q.shows.panels):
        (dots,) = marks(q, "points", i)
        straight[panel.title] = not plain(abs(bend(dots.x, dots.y)), 2, 3)
    return exactly(f"`{only(straight)}`")


@check
def weight_of_a_mean(q):
    first, second, readings, _ = numbers(q.prompt)
    return (second / (first / readings**0.5)) ** 2


@check
def choose_a_remedy(q):
    cues = {
        "occasions each": "mixed model",
        "form a U": "logarithm",
        "known to be": "Weighted",
        "wild values": "robust",
        "entered as": "one record",
    }
    return by_cue(q, cues)


# Lesson 14


@check
def predict_from_a_parabola(q):
    equation = re.search("ŷ = (.*)", q.prompt)[1].replace("− ", "−")
    a, b1, shift, b2, _ = numbers(equation)
    return np.polyval([b2, b1, a], after("predict at", q.prompt) + shift)


@check
def choose_a_degree(q):
    used, left_out = column(q, 1), column(q, 2)
    assert (np.diff(used) <= 0).all() and (left_out > used).all()
    assert np.sort(left_out)[1] > 1.05 * left_out.min()
    return exactly(f"Degree {rows(q)[left_out.argmin()][0]}")


@check
def read_a_saturation_curve(q):
    (curve,) = marks(q, "line")
    start = [curve.y.max(), curve.x.max() / 5]
    fitted, _ = optimize.curve_fit(lambda x, v, k: v * x / (k + x), curve.x, curve.y, start)
    return option_that(q, lambda text: numbers(text) == pytest.approx(fitted, rel=1e-4))


@check
def judge_a_bandwidth(q):
    (dots,), (curve,) = marks(q, "points"), marks(q, "line")
    if plain(len(signal.find_peaks(curve.y, prominence=0.02 * np.ptp(dots.y))[0]), 4.5, 7):
        return "Widen.*noise"
    e = dots.y - np.interp(dots.x, curve.x, curve.y)
    return "Narrow.*peaks" if plain(stats.pearsonr(e[1:], e[:-1])[0], 0.2, 0.45) else "Keep"


@check
def flaw_in_a_curve(q):
    if "level at" in q.prompt:
        return "outside" if after("level at", q.prompt) > after("0 to", q.prompt) else "Nothing"
    cues = {
        "different starts|three bandwidths": "Nothing",
        "R² rose": "closer fit",
        "first guess": "local minimum",
        "shows no peak": "smoothed",
    }
    return by_cue(q, cues)


# Lesson 15


@check
def odds_ratio_from_counts(q):
    exposed = re.search("ratio, for (.*) against", q.prompt)[1]
    counts = np.c_[column(q, 2), column(q, 1) - column(q, 2)].astype(int)
    counts = counts if rows(q)[0][0].lower() == exposed else counts[::-1]
    return stats.contingency.odds_ratio(counts, kind="sample").statistic


@check
def risk_from_the_log_odds(q):
    a, b, at = numbers(q.prompt.replace("− ", "−"))[:3]
    return stats.logistic.cdf(a + b * at)


@check
def read_a_logistic_table(q):
    group, measured = (q.shows.coef[name] for name in re.findall(r"`(\w+)`", q.prompt))
    n, events = numbers(str(q.shows).splitlines()[-1])[:2]
    assert events / n > 0.25  # so that an odds ratio cannot pass for a risk ratio

    def holds(text):
        times, *step = numbers(text)
        truth = np.exp(measured * step[0] if step else group)
        return "odds" in text and times == float(f"{truth:.2g}")

    return option_that(q, holds)


@check
def from_odds_to_a_headline(q):
    ratio = after("odds ratio", q.prompt)
    if "recruit" in q.prompt:
        n, _, cases, controls = numbers(q.prompt)[:4]
        assert ratio == pytest.approx(cases / (n - cases) / (controls / (n - controls)), abs=0.051)
        return "design"
    risk = numbers(q.prompt)[1] / 100
    exposed = stats.logistic.cdf(stats.logistic.ppf(risk) + np.log(ratio))
    return "much nearer" if plain(ratio / (exposed / risk), 1.03, 1.25) else "Fair"


@check
def compare_likelihoods(q):
    events = [row[1] == "Yes" for row in rows(q)]
    scores = [stats.bernoulli.pmf(events, column(q, i)).prod() for i in (2, 3, 4)]
    assert max(scores) > 1.5 * sorted(scores)[1]
    for i, curve in enumerate(marks(q, "line"), 2):
        assert column(q, i) == pytest.approx(np.interp(column(q, 0), curve.x, curve.y), abs=0.011)
    return f"Curve {'PQR'[np.argmax(scores)]}"


# Lesson 16


@check
def what_to_hold_fixed(q):
    cues = {
        "Ageing|Poverty|Night shifts|The cold": "confounder",
        "weight off|narrows|builds up|lets a seedling|inflames": "mediator",
        "and so does|Midwives|rots the teeth|Aphids are": "collider",
    }
    return by_cue(q, cues)


@check
def check_the_summary(q):
    faults = {
        "some text": len(rows(q)) < 4,
        "code for a missing": column(q, 3).min() <= 0,
        "ten times": column(q, 3).min() > 0 and plain((column(q, 4) / column(q, 2)).max(), 2, 7),
    }
    return only(faults | {"Nothing": not any(faults.values())})


@check
def rows_in_the_fit(q):
    needed = set(re.findall(r"\w+", q.prompt.split("What is n for")[1]))
    lost = [int(count) for gaps, count in rows(q) if needed & set(re.findall(r"`(\w+)`", gaps))]
    return numbers(q.prompt)[0] - sum(lost)


@check
def rescale_an_interval(q):
    b, _, low, high, _, step = numbers(q.prompt)
    assert b == pytest.approx((low + high) / 2)
    return [low * step, high * step]


@check
def flaw_in_a_result(q):
    sentence = re.search("> (.*)", q.prompt)[1]
    faults = {
        "without units": bool(re.search(r"\d (higher|lower)", sentence)),
        "how precise": "interval" not in sentence,
        "held fixed": "held fixed" not in sentence,
        "how many cases": "left out" not in sentence,
        "a cause": bool(re.search("raised|lowered", sentence)),
    }
    return only(faults | {"Nothing": not any(faults.values())})


@check
def judge_an_interval(q):
    near, way, far, better = re.search(r"interval: (\S+) (\w+) to (\S+) (\w+)", q.prompt).groups()
    low, high = float(near) * (1 if way == better else -1), float(far)
    useful = after("A gain of", q.prompt)
    assert 0 not in (low, low - useful, high - useful)
    if low < 0:
        return "so is none" if high > useful else "unlikely"
    return "large enough" if low > useful else "too small" if high < useful else "may not"

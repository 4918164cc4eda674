"""Solve each practice problem of lessons 00 to 08 afresh, from only what the student sees.

A solver has its generator's name. It returns the answer: a number, two limits, or words that the
right option has and no other.
"""

import re
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from lecturekit.exercises import bank
from tests.problems import marks

SOLVERS = {}
GENERATORS = [generator for lesson in range(9) for generator in bank.generators(f"0{lesson}")]


def solver(function):
    SOLVERS[function.__name__] = function
    return function


@pytest.mark.parametrize("generator", GENERATORS, ids=lambda g: g.name)
def test_the_key_is_what_a_student_would_find(generator):
    for seed in range(200):
        question = generator.draw(seed)
        found = SOLVERS[generator.function.__name__](question)
        if question.listed:
            letters = [letter for letter, text in question.listed.items() if found in f"{text}$"]
            assert letters == [question.answer], (seed, found)
        else:
            assert question.solved == pytest.approx(found, rel=1e-9, abs=1e-9), seed


# Reading a problem


def numbers(text):
    found = re.findall(r"(?<![\w.])[−-]?\d+(?:,\d{3})*(?:\.\d+)?", text)
    return [float(each.replace("−", "-").replace(",", "")) for each in found]


def after(words, text):
    return numbers(text.split(words, 1)[1])[0]


def between(start, end, text):
    return text.split(start, 1)[1].split(end, 1)[0]


def quoted(question):
    return between("> ", "\n", question.prompt)


def rows(question):
    """The prompt's table, with its header first."""
    lines = [line for line in question.prompt.splitlines() if line.startswith("| ")]
    return [line[2:-2].split(" | ") for line in lines if "--" not in line]


def printed_row(question, name):
    line = next(line for line in repr(question.shows).splitlines() if line.startswith(f"{name} "))
    return numbers(line.removeprefix(name))


def dots(question, panel=0):
    return np.hstack([(mark.x, mark.y) for mark in marks(question, "points", panel)])


def cue(text, cues):
    """What the one cue that occurs in the text stands for."""
    (found,) = {meaning for pattern, meaning in cues.items() if re.search(pattern, text)}
    return found


def only(question, holds):
    (text,) = filter(holds, question.listed.values())
    return f"{text}$"


def near(shown, value):
    return shown == pytest.approx(value, rel=0.006)


# Measuring a picture


def r_of(x, y):
    return np.corrcoef(x, y)[0, 1]


def slope_of(x, y):
    return np.polyfit(x, y, 1)[0]


def bend(x, y):
    """The share of the line's squared residuals that a cubic removes."""
    x = stats.zscore(x)
    line, cubic = (np.polyfit(x, y, degree, full=True)[1][0] for degree in (1, 3))
    return 1 - cubic / line


def gaps(x, y):
    """The distances between the dots, with each axis scaled to a length of 1."""
    z = np.column_stack([x / np.ptp(x), y / np.ptp(y)])
    return np.linalg.norm(z - z[:, None], axis=2) + 9 * np.eye(len(z))


def has_a_stray(x, y):
    loneliest = gaps(x, y).min(axis=1).max()
    assert not 0.36 < loneliest < 0.4, "neither plainly alone nor plainly in the cloud"
    return loneliest > 0.38


def sign_word(value):
    return "positive" if value > 0 else "negative"


# 00


@solver
def guess_r(q):
    return only(q, lambda text: abs(numbers(text)[0] - r_of(*dots(q))) < 0.01)


@solver
def likely_value(q):
    (x, y), (strip,) = dots(q), marks(q, "area")
    alike = y[(x >= np.nanmin(strip.x)) & (x <= np.nanmax(strip.x))]

    def covered(text):
        return np.mean(abs(alike - numbers(text)[0]) <= after("take", text))

    best, second = sorted(map(covered, q.listed.values()), reverse=True)[:2]
    assert best >= 0.85 and second <= 0.75 and len(alike) >= 10
    return only(q, lambda text: covered(text) == best)


@solver
def choose_the_tool(q):
    sought = re.search(r"(?:guess at the|What(?! is)|lost its) (.+?)(?:\?| should I|\.)", quoted(q))
    if sought:
        return f"predicts {sought[1]}$"
    return cue(quoted(q), {"closely|tight": "correlation", "whatever|aside": "one column"})


@solver
def body_mass_index(q):
    weight, height = numbers(q.prompt)
    return weight * 10_000 / height**2


# 01


@solver
def describe_a_scatterplot(q):
    x, y = dots(q)
    shape = "far from" if has_a_stray(x, y) else "bend" if bend(x, y) > 0.6 else "no surprises"
    way = "Rising" if r_of(x, y) > 0 else "Falling"
    return only(q, lambda text: way in text and shape in text)


@solver
def covariance_by_hand(q):
    return np.cov([numbers(" ".join(row[1:])) for row in rows(q)[1:]], rowvar=False)[0, 1]


@solver
def largest_rectangle(q):
    x, y = dots(q)
    named = marks(q, "points")[-1]
    pulls = (named.x - x.mean()) * (named.y - y.mean()) * (1 if "**up**" in q.prompt else -1)
    assert np.sort(pulls)[-1] > 2 * np.sort(pulls)[-2]
    (letter,) = (mark for mark in marks(q, "text") if mark.y == named.y[pulls.argmax()])
    return f" {letter.look['words']}$"


@solver
def change_of_units(q):
    sizes = {"mm": 1, "cm": 10, "m": 1000, "g": 1, "kg": 1000, "g/L": 1, "g/dL": 10}
    sizes |= {"minutes": 1, "hours": 60, "days": 1440, "weeks": 10080}
    old, new = between("(", ")", q.prompt), between("written in ", ".", q.prompt)
    return after("covariance of", q.prompt) * float(Fraction(sizes[old], sizes[new]))


@solver
def flaw_in_a_covariance(q):
    if "each column" in quoted(q):
        return "pairs"
    if "on the whole" in quoted(q):
        assert ("with higher" in quoted(q)) == (after("covariance of", quoted(q)) > 0)
        return "Nothing"
    return cue(quoted(q), {"closer one|is strong|is weak": "units", "no pattern|no bend": "tilt"})


# 02

SOLVERS["estimate_r"] = guess_r


@solver
def r_from_covariance(q):
    (_, given), *body = rows(q)
    product = np.prod([numbers(value) for _, value in body])
    return after("covariance of", q.prompt) / (product**0.5 if given == "Variance" else product)


@solver
def closest_to_a_line(q):
    sizes = {panel.title: abs(r_of(*dots(q, i))) for i, panel in enumerate(q.shows.panels)}
    for i, panel in enumerate(q.shows.panels):
        assert abs(dots(q, i)[1]).max() < panel.ylim[1]
    return (max if "strongest" in q.prompt else min)(sizes, key=sizes.get)


@solver
def what_changes_r(q):
    change = cue(
        q.prompt,
        {
            "too high": lambda v: v - 3,
            "divided by 2": lambda v: v / 2,
            "percentage of": lambda v: 100 * v / v.mean(),
            "change places": lambda v: v,
            "falls short": lambda v: 99 - v,
            "by −2": lambda v: -2 * v,
            "logarithm": np.log,
            "square root": np.sqrt,
            r"square\.": np.square,
        },
    )
    x, y = np.array([[1.0, 4, 5, 9], [2, 3, 8, 7]])
    ratio = r_of(change(x), y) / r_of(x, y)
    if not np.isclose(abs(ratio), 1):
        return "takes the data"
    return only(q, lambda text: numbers(text) == [after("r =", q.prompt) * round(ratio)])


@solver
def straighten_a_curve(q):
    x, y = dots(q)
    scales = {"as they are": y, "logarithm": np.log(y), "reciprocal": -1 / y}
    assert np.allclose([dots(q, i)[1] for i in range(3)], list(scales.values()))
    (found,) = (name for name, values in scales.items() if bend(x, values) < 0.7)
    return found


# 03


def n_and_r(q):
    return int(numbers(q.prompt)[0]), after("r =", q.prompt)


def scipy_on(n, r):
    """SciPy's result for n points that have this r."""
    x, noise = np.linalg.qr(np.vander(np.linspace(-1, 1, n), 3, increasing=True))[0].T[1:]
    return stats.pearsonr(x, r * x + (1 - r**2) ** 0.5 * noise)


@solver
def t_for_a_correlation(q):
    n, r = n_and_r(q)
    return np.sign(r) * stats.t.isf(scipy_on(n, r).pvalue / 2, n - 2)


@solver
def fisher_interval(q):
    level = 2 * stats.norm.cdf(1.96) - 1
    return list(scipy_on(*n_and_r(q)).confidence_interval(level))


@solver
def read_a_correlation(q):
    _, lower, upper, *_ = numbers(repr(q.shows).splitlines()[2])
    nearer, farther = sorted([abs(lower), abs(upper)])
    assert farther < 0.2 or farther > 0.7
    if lower < 0 < upper:
        return "or a strong one" if farther > 0.7 else "at most a weak one"
    assert farther < 0.2 or nearer > 0.65
    return "it is strong" if nearer > 0.65 else "it is weak"


@solver
def pearson_and_spearman(q):
    x, y = dots(q)
    sizes = abs(r_of(x, y)), abs(r_of(stats.rankdata(x), stats.rankdata(y)))
    assert not any(0.3 < size < 0.65 for size in sizes)
    return {
        (True, True): "are far from 0",
        (True, False): "and rₛ is much nearer",
        (False, True): "and r is much nearer",
        (False, False): "are near 0",
    }[tuple(size > 0.5 for size in sizes)]


@solver
def flaw_in_a_test(q):
    report = quoted(q)
    repeated = "times each" in report
    result = scipy_on(int(after("gave" if repeated else " in ", report)), after("r =", report))
    limits = numbers(between("interval", ",", report))
    assert limits == pytest.approx(result.confidence_interval(), abs=0.0051)
    if "p =" in report:
        assert after("p =", report) == pytest.approx(result.pvalue, abs=0.0051)
    assert (result.pvalue > 0.05) == ("not significant" in report or "too small" in report)
    cues = {
        "closely related": "small p",
        "unrelated": "large p",
        "chance that ρ": "hypothesis",
        "have a correlation": "single cases",
        "is weak|too small": "Nothing",
    }
    return "not independent" if repeated else cue(report, cues)


# 04


@solver
def false_alarm_risk(q):
    count = int(numbers(q.prompt)[0])
    tests = len(list(combinations(range(count), 2))) if "every other" in q.prompt else count
    return stats.binom.sf(0, tests, 0.05)


@solver
def danger_in_a_plot(q):
    x, y = dots(q)
    assert after("r =", q.prompt) == pytest.approx(r_of(x, y), abs=0.0051)
    if has_a_stray(x, y):
        return "extreme point"
    left = x < x.mean()
    if gaps(x, y)[left][:, ~left].min() > 0.3:
        return "Two groups"
    return "curve" if bend(x, y) > 0.6 else "Nothing"


@solver
def pooled_and_within(q):
    first, second = (r_of(mark.x, mark.y) for mark in marks(q, "points"))
    assert first == pytest.approx(second, abs=0.01) and abs(r_of(*dots(q))) > 0.7
    within = "near 0" if abs(first) < 0.05 else sign_word(first)
    return f"group {within}; pooled, {sign_word(r_of(*dots(q)))}"


@solver
def choose_the_check(q):
    cues = {
        "the best|Only broccoli|names one": "Count the tests",
        "yearly": "changes",
        "One patient|one inland|one stayed": "with and without",
        "half men|others rats|Two laboratories": "within each group",
        "adult teeth|grey hair|all sizes": "third variable",
        "does not matter": "look for a U",
    }
    return cue(q.prompt, cues)


@solver
def rival_explanation(q):
    cues = {
        "by lot": "rules it out",
        "give up walking|switch to it|keeps people awake": "other way",
        "Smoking|Wealth|Severe illness": "third variable",
        "admitted|contract|A place went": "choice of cases",
    }
    return cue(q.prompt, cues)


# 05


@solver
def read_the_coefficients(q):
    a, b = (numbers(row[1])[0] for row in rows(q)[1:])
    response = between(", ", " (", q.prompt)

    def holds(text):
        first, second = numbers(text)
        if text.startswith("Where"):
            return near(second, a + b * first)
        signed = -first if " lower where" in text else first
        return text.startswith(f"Mean {response} is") and near(signed, b * second)

    return only(q, holds)


@solver
def judge_a_line(q):
    (x, y), line = dots(q), marks(q, "line")[-1]
    b, a = np.polyfit(line.x[:2], line.y[:2], 1)
    lift, best = np.mean(y - a - b * x), slope_of(x, y)
    gains = {
        "Leave it": 1e-6,
        "line up" if lift > 0 else "line down": lift**2,
        "steeper" if abs(best) > abs(b) else "flatter": (best - b) ** 2 * x.var(),
    }
    return max(gains, key=gains.get)


@solver
def slope_from_summaries(q):
    response = between("predicts ", " from", q.prompt).lower()
    sds = {row[0].lower().startswith(response): numbers(row[2])[0] for row in rows(q)[1:]}
    return after("r =", q.prompt) * sds[True] / sds[False]


@solver
def regression_to_the_mean(q):
    mean, _, r, first = numbers(q.prompt)
    return r * first + (1 - r) * mean


@solver
def flaw_in_a_prediction(q):
    low, high = numbers(between("ranged from", ", the", q.prompt))
    a, sign, b = re.search(r"ŷ = (\S+) (.) (\S+) x", q.prompt).groups()
    backwards = not quoted(q).startswith(f"Where {between('whose ', ' ranged', q.prompt)} is")
    x, y = numbers(quoted(q))[:: -1 if backwards else 1]
    assert near(y, numbers(a)[0] + numbers(sign + b)[0] * x)
    flaws = {"backwards": backwards, "beyond": not low < x < high, "single": " any " in quoted(q)}
    (found,) = [flaw for flaw, present in flaws.items() if present] or ["Nothing"]
    return found


# 06


@solver
def split_a_deviation(q):
    (x, y), case = dots(q), marks(q, "points")[-1]
    fitted = np.polyval(np.polyfit(x, y, 1), case.x[0])
    explained, residual = fitted - y.mean(), case.y[0] - fitted
    assert min(abs(explained), abs(residual)) > 0.4 * y.std()
    return f"part {sign_word(explained)}, residual {sign_word(residual)}"


@solver
def read_r_squared(q):
    r = after("r =", q.prompt)
    miss = np.sin(np.arccos(r))
    shares = {"explains": r**2, "keep": miss**2, "takes": 1 - miss, "shrinks": miss, "correctly": 0}
    return only(q, lambda text: abs(numbers(text)[0] - 100 * cue(text, shares)) < 1)


@solver
def share_from_the_misses(q):
    x, before = dots(q, 0)
    assert np.allclose(dots(q, 1)[1], before - np.polyval(np.polyfit(x, before, 1), x))
    return f"About {r_of(x, before) ** 2:.0%}"


@solver
def typical_miss(q):
    sd, r = numbers(q.prompt)
    return (sd**2 - (r * sd) ** 2) ** 0.5


@solver
def estimate_sigma(q):
    n, total, explained = numbers(q.prompt)
    return ((total - explained) / (n - 2)) ** 0.5


# 07


@solver
def precision_of_a_slope(q):
    n = 4 if "four times as" in q.prompt else 0.25 if "a quarter as" in q.prompt else 1
    times = {"twice": 2, "half": 0.5}
    sd, sigma = (
        times[found[1]] if (found := re.search(rf"(\w+) the {what}", q.prompt)) else 1
        for what in ("standard deviation", "scatter")
    )
    words = {0.25: "A quarter", 0.5: "Half", 1: "Just", 2: "Twice", 4: "Four times"}
    return words[sigma / (sd * n**0.5)]


@solver
def read_a_regression_table(q):
    name = repr(q.shows).splitlines()[0].split()[-1]
    b, se, *_ = printed_row(q, name)
    limit = stats.t.ppf(0.975, numbers(q.prompt)[0] - 2)

    def holds(text):
        if not text.startswith("The data"):
            return False
        t = abs(b - (0 if "flat" in text else numbers(text)[0])) / se
        assert abs(t - limit) > 0.3
        return (t < limit) == ("compatible" in text)

    return only(q, holds)


@solver
def slope_interval(q):
    n, b, se = numbers(q.prompt)[:3]
    given = {int(df): float(t) for df, t in rows(q)[1:]}
    assert list(given.values()) == pytest.approx(stats.t.ppf(0.975, list(given)), abs=0.0005)
    return [b - given[n - 2] * se, b + given[n - 2] * se]


@solver
def which_interval(q):
    low, high = numbers(between("ranged from", ". It", q.prompt))
    if any(not low < at < high for at in numbers(quoted(q))):
        return "None of them"
    cues = {
        "for each|at every": "for the slope",
        "average|true line": "for the mean",
        "the next|holds most|this one": "prediction",
    }
    return cue(quoted(q), cues)


@solver
def interval_at_a_value(q):
    n, at, fitted = numbers(q.prompt)[:3]
    mean, sd, sigma, t = (numbers(value)[0] for _, value in rows(q)[1:])
    assert t == pytest.approx(stats.t.ppf(0.975, n - 2), abs=0.0005)
    design = np.vander(mean + sd * stats.zscore(np.arange(n), ddof=1), 2)
    leverage = np.sum(([at, 1] @ np.linalg.pinv(design)) ** 2)
    reach = t * sigma * (leverage + ("one new" in q.prompt)) ** 0.5
    return [fitted - reach, fitted + reach]


# 08


@solver
def compare_two_cases(q):
    slope, grouping = repr(q.shows).splitlines()[0].split("~ ")[1].split(" + ")

    def fitted(_, x, group):
        indicator = f"{grouping}[T.{group}]"
        own = printed_row(q, indicator)[0] if indicator in repr(q.shows) else 0
        return printed_row(q, "Intercept")[0] + printed_row(q, slope)[0] * numbers(x)[0] + own

    return fitted(*rows(q)[2]) - fitted(*rows(q)[1])


@solver
def read_an_adjusted_slope(q):
    header, *models = rows(q)

    def holds(text):
        name = between("where ", " is", text).lower()
        (column,) = (i for i in (1, 2) if header[i].lower().startswith(name))
        slope = numbers(models[2 if "At the same" in text else column - 1][column])[0]
        by, step = numbers(text)
        return near(-by if " lower where" in text else by, slope * step)

    return only(q, holds)


@solver
def hold_it_fixed(q):
    x, y = dots(q)
    layer = [numbers(mark.label)[0] for mark in marks(q, "points") for _ in mark.x]
    adjusted = np.linalg.lstsq(np.column_stack([x, layer, np.ones(len(x))]), y)[0][0]
    ratio = adjusted / slope_of(x, y)
    assert after("slope is", q.prompt) == pytest.approx(slope_of(x, y), rel=0.05)
    changes = {
        "changes its sign": ratio < -0.7,
        "about 0": abs(ratio) < 0.05,
        "stays": abs(ratio - 1) < 0.05,
        "grows": ratio > 2,
    }
    (found,) = (change for change, holds in changes.items() if holds)
    return found


@solver
def flaw_in_a_model(q):
    claim, r = quoted(q), after("r =", q.prompt)
    table = np.array([numbers(" ".join(row[1:])) for row in rows(q)[1:]])
    slopes, middles, halves = (
        table[:, 0],
        table[:, 1:].mean(axis=1),
        np.ptp(table[:, 1:], axis=1) / 2,
    )
    if not claim.startswith("Where"):
        cues = {
            "^At the same": "Nothing",
            "would": "effect",
            "matters": "units",
            "no account": "holds fixed",
        }
        return cue(claim, cues)
    *at, fitted = numbers(claim)
    assert near(fitted, after("intercept is", q.prompt) + slopes @ at)
    z = (at - middles) / halves
    assert abs(z).max() <= 1.001  # each value by itself lies in its range
    distance = (z @ np.linalg.solve([[1, r], [r, 1]], z)) ** 0.5
    assert not 0.6 < distance < 1.8
    return "combination" if distance > 1 else "Nothing"


@solver
def count_the_equations(q):
    n, columns = numbers(q.prompt)[0], 1
    for line in re.findall(r"(?m)^- (.*)", q.prompt):
        columns += line.count(",") or 1
    return columns if "normal equations" in q.prompt else n - columns

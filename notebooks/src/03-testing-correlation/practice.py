"""Practice for lesson 03: testing r, putting an interval round it, and using ranks."""

import numpy as np

import settings
import studies
from lecturekit.exercises import Choice, Interval, Number, Question, Slip
from lecturekit.explore import Scene
from lecturekit.explore.tools import show
from lecturekit.stats import correlation
from lecturekit.stats.correlation import correlate, pearson, t_of_r
from lecturekit.stats.estimates import t_quantile
from quick import fisher_limits, p_of_r
from settings import between, exact, lines, number, pick, verdicts

# What may be wrong with a report, and what to say when it is not that.
FLAWS = {
    "none": ("Nothing: the conclusion follows", "Read it again. What exactly do a p-value and an interval say, and what do they assume?"),
    "strength": ("It takes a small p for a strong relation", "Does the report say anything about strength because of p?"),
    "absence": ("It takes a large p for proof of no relation", "Does the report claim that ρ is 0?"),
    "probability": ("It takes p for the probability of a hypothesis", "Does the report give a probability for a statement about ρ?"),
    "individuals": ("It takes the interval for a range of single cases", "Does the report apply an interval to single cases?"),
    "dependence": ("It counts pairs that are not independent", "How many pairs does each case give?"),
}  # fmt: skip


def t_for_a_correlation(rng: np.random.Generator) -> Question:
    """Compute the test statistic for ρ = 0."""
    pair, n = settings.pair(rng), int(rng.integers(10, 31))
    r, needed = pair.r, t_quantile(n - 2)
    t = t_of_r(r, n - 2)
    verdict = (
        "T is farther out, so p is below 0.05."
        if abs(t) > needed
        else "T falls short of that, so chance cannot be ruled out. That does not show that ρ is 0."
    )
    return Number(
        "Testing a correlation",
        t,
        [
            Slip(t_of_r(r, n), "The numerator under the root is n − 2, not n."),
            Slip(
                r * ((n - 2) / (1 - r)) ** 0.5,
                "The denominator under the root is 1 − r². Square r first.",
            ),
            Slip(r * (n - 2) / (1 - r**2), "The square root is missing."),
            Slip(r * (n - 2) ** 0.5 / (1 - r**2), "The root covers the denominator too."),
        ],
        digits=3,
        prompt=f"In {n} {pair.cases}, {pair.x.name} and {pair.y.name} have r = {show(r)}. What is T, for the test of ρ = 0?",
        hints=["T = r × √((n − 2) / (1 − r²)). Work out the fraction first. T has the sign of r."],
        why=lines(
            f"There are {n} − 2 = {n - 2} degrees of freedom, and 1 − r² = {exact(1 - r**2)}.",
            f"T = {show(r)} × √({n - 2} / {exact(1 - r**2)}) = {number(t)}.",
            f"The 5% limit is {number(needed)} on either side of 0. {verdict}",
        ),
    )


def fisher_interval(rng: np.random.Generator) -> Question:
    """Put a 95% confidence interval round r, by way of Fisher's z."""
    pair, n = settings.pair(rng), int(rng.integers(15, 81))
    r, z, reach = pair.r, np.arctanh(pair.r), 1.96 / (n - 3) ** 0.5
    lower, upper = fisher_limits(r, reach)
    return Interval(
        "An interval for ρ",
        (lower, upper),
        [
            Slip(
                (z - reach, z + reach),
                "Those limits are still on the z scale. Bring them back with tanh.",
            ),
            Slip(
                (r - reach, r + reach),
                "You went to each side of r itself. The standard error belongs to z, so go to that scale first.",
            ),
            Slip(
                fisher_limits(r, reach / 1.96),
                "That goes one standard error to each side. How many does 95% need?",
            ),
            Slip(
                fisher_limits(r, 1.96 / (n - 3)),
                "The standard error is 1 over the square root of n − 3.",
            ),
        ],
        tolerance=0.006,
        prompt=f"In {n} {pair.cases}, {pair.x.name} and {pair.y.name} have r = {show(r)}. What is the 95% confidence interval for ρ?\n\nOn a calculator, artanh may be called tanh⁻¹. The normal curve's 97.5% point is 1.96.",
        hints=[
            "Three steps: go to z = artanh r, go 1.96 standard errors to each side, and come back with tanh.",
            "The standard error of z is 1 / √(n − 3).",
        ],
        why=lines(
            f"z = artanh({show(r)}) = {show(z, 3)}.",
            f"Go 1.96 / √{n - 3} = {show(reach, 3)} to each side: {show(z - reach, 3)} and {show(z + reach, 3)}.",
            f"tanh brings these back to {show(lower, 3)} and {show(upper, 3)}. The interval reaches farther towards 0 than away from it.",
        ),
    )


def read_a_correlation(rng: np.random.Generator) -> Question:
    """Keep the evidence for a relation apart from its strength."""
    kind, sizes, counts = pick(rng, [
        ("strong", (0.82, 0.9), (50, 120)),
        ("weak", (0.08, 0.13), (2000, 4000)),
        ("open", (0.3, 0.48), (8, 13)),
        ("slight", (0.005, 0.025), (1500, 3000)),
    ])  # fmt: skip
    pair, n = settings.open_pair(rng).with_strength(rng.uniform(*sizes)), int(rng.integers(*counts))
    result = correlate(pair.x.column, pair.y.column, pair.frame(rng, n))
    lower, upper = result.ci
    options = {
        "strong": ("There is a relation, and it is strong", "That needs an interval that lies wholly far from 0. A small p is not enough."),
        "weak": ("There is a relation, but it is weak", "That needs an interval that leaves out 0, and yet stays near it."),
        "open": ("There may be no relation, or a strong one", "That needs an interval that holds both 0 and values far from it."),
        "slight": ("There may be no relation, and at most a weak one", "That needs an interval that holds 0, and nothing far from it. A large p is not enough."),
    }  # fmt: skip
    reasons = {
        "strong": "Even the limit nearer to 0 is a strong correlation.",
        "weak": "So many cases can tell even a trace of a relation from none.",
        "open": "So few cases cannot settle the matter.",
        "slight": "With so many cases, a strong linear relation could not have hidden.",
    }
    return Choice(
        "Reading the output",
        f"Here are {pair.x.name} and {pair.y.name} in a sample of {pair.cases}. The plot shows no bend and no outlier. What can you say about the population?",
        verdicts(options, kind, reasons[kind]),
        shows=result,
        hints=[
            "Read the interval, and ask two things. Does it hold 0? How far from 0 does it reach?"
        ],
        why=lines(
            f"The evidence: {settings.p_value(result.p)}, so chance {'is no credible explanation' if result.p < 0.05 else 'cannot be ruled out'}.",
            f"The strength: values of ρ from {show(lower)} to {show(upper)} fit these data.",
        ),
    )


def pearson_and_spearman(rng: np.random.Generator) -> Question:
    """Foresee from a plot how an outlier acts on r and on the correlation of the ranks."""
    pair, kind = settings.open_pair(rng), pick(rng, ["both", "ranks", "values", "neither"])
    size, far, seen = {
        "both": (0.9, None, "The dots form one narrow, tilted oval."),
        "ranks": (0.96, -1, "The dots form a narrow, tilted streak, but one lies far away, against the trend."),
        "values": (0, 1, "The dots form a clump with no tilt, and one lies far away in a corner."),
        "neither": (0, None, "The dots form one round cloud, with no tilt."),
    }[kind]  # fmt: skip
    zx, zy = settings.tidy_cloud(rng, 40, pair.sign * size, 2.1)
    if far:
        # The cloud shrinks to make room, so that the far point is still a possible value.
        reach = 5.5 if far < 0 else 11
        zx[0], zy[0] = reach, reach * far * pair.sign
        zx, zy = ((z - z[0] / 3) * 4 / reach for z in (zx, zy))
    x, y = pair.scaled(zx, zy)
    r, ranks = pearson(x, y), pearson(correlation.ranks(x), correlation.ranks(y))
    options = {
        "both": ("Both r and rₛ are far from 0", "That takes a clear tilt in the bulk of the dots, and no far point to spoil it."),
        "ranks": ("rₛ is far from 0, and r is much nearer", "That takes a clear order in the bulk of the dots, and a far point that works against it."),
        "values": ("r is far from 0, and rₛ is much nearer", "That takes a far point that makes a tilt where the other dots have none."),
        "neither": ("Both r and rₛ are near 0", "That takes no tilt in the bulk of the dots, and no far point to supply one."),
    }  # fmt: skip
    reason = (
        "The far point's rectangle outweighs the others, but its rank can be no more than last."
        if far
        else "With no outlier and no bend, the ranks tell the same story as the values."
    )
    return Choice(
        "Values and ranks",
        f"Each dot is one of 40 {pair.cases}. What do you expect of Pearson's r and Spearman's rₛ?",
        verdicts(options, kind, reason),
        shows=Scene([settings.scatter(x, y, pair.x.label, pair.y.label)], seen),
        hints=[
            "Cover any far point with a finger: rₛ describes what is left. Then uncover it. What does its rectangle do to r?"
        ],
        why=f"Here r = {show(r)} and rₛ = {show(ranks)}. When the two disagree, look at the plot for an outlier or a bend.",
    )


def flaw_in_a_test(rng: np.random.Generator) -> Question:
    """Find the misreading of a p-value or an interval in a report."""
    pair, flaw = settings.open_pair(rng), pick(rng, FLAWS)
    # The size of r and the number of pairs.
    huge = between(rng, 0.07, 0.12), 100 * int(rng.integers(30, 90))
    tiny = between(rng, 0.25, 0.45), int(rng.integers(9, 15))
    usual = between(rng, 0.35, 0.45), 10 * int(rng.integers(4, 8))
    size, n = {"strength": huge, "absence": tiny, "none": pick(rng, [huge, tiny])}.get(flaw, usual)
    r = pair.sign * size
    p, (lower, upper) = p_of_r(r, n), fisher_limits(r, 1.96 / (n - 3) ** 0.5)
    span, who = f"{show(lower)} to {show(upper)}", f"{n:,} {pair.cases}, once each"
    if flaw == "dependence":
        who = f"10 {pair.cases}, {n // 10} times each, which gave {n} pairs"
    fair = (
        "The relation is weak, but hardly chance."
        if p < 0.05
        else "The study is too small to say whether there is a relation."
    )
    claim, reason = {
        "none": (fair, f"The interval, {span}, says just that."),
        "strength": ("With so small a p-value, the two are closely related.", f"p is small because n is {n:,}. A cloud with r = {show(r)} looks round."),
        "absence": ("As this is not significant, the two are unrelated.", f"Values of ρ from {span} fit the data, and 0 is only one of them."),
        "probability": (f"So the chance that ρ is 0 is below {'5%' if p > 0.01 else '1%'}.", "p is computed by assuming that ρ is 0. It is a probability of data."),
        "individuals": (f"So 95% of {pair.cases} have a correlation from {span}.", f"One {pair.case} gives one pair, and has no correlation. The interval is for ρ, one number for the whole population."),
        "dependence": ("So the relation is hardly chance.", f"The test counts {n} independent pairs, and there are only 10 independent cases. Its p and its interval cannot be trusted."),
    }[flaw]  # fmt: skip
    return Choice(
        "A draft report",
        f"A colleague asks you to check a draft.\n\n> We recorded {pair.x.name} and {pair.y.name} in {who}. We found r = {show(r)} (95% interval {span}, {settings.p_value(p)}). {claim}\n\nWhat, if anything, is wrong with it?",
        studies.four_verdicts(rng, FLAWS, flaw, reason),
        hints=[
            "First check how the pairs were collected. Then hold the last sentence against the interval."
        ],
        why=f"From independent pairs, {settings.p_value(p)} says how often chance alone would give an r as far from 0 as {show(r)}. The interval says which values of ρ fit the data.",
    )

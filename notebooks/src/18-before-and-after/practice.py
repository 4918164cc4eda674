"""Practice for lesson 18: before and after, the baseline in a trial, and subgroups."""

import numpy as np

import settings
from diagrams import estimates, upright
from lecturekit.exercises import Choice, Number, Question, Slip
from lecturekit.explore import Scene
from settings import between, capital, exact, lines, number, pick, term

# A measurement in which high is bad, its unit, its mean and SD, and something that should lower it.
MEASURES = [
    ("systolic pressure", "mmHg", 134, 16, "a breathing exercise"),
    ("the pain score", "points", 42, 15, "a herbal cream"),
    ("HbA1c", "mmol/mol", 58, 11, "a coaching app"),
    ("LDL cholesterol", "mg/dL", 128, 28, "an oat drink"),
    ("the anxiety score", "points", 36, 10, "a course of massage"),
    ("the time to fall asleep", "minutes", 38, 14, "a weighted blanket"),
]
HALVES = [
    ("Women", "Men"),
    ("Under 65", "65 or over"),
    ("Smokers", "Non-smokers"),
    ("Lean", "Overweight"),
]


def fall_without_treatment(rng: np.random.Generator) -> Question:
    """Take regression to the mean out of a before-and-after difference."""
    name, unit, mean, sd, remedy = pick(rng, MEASURES)
    r, excess = between(rng, 0.55, 0.85), round(sd * rng.uniform(1.2, 2))
    expected = (1 - r) * excess
    fall = round(expected + sd * rng.uniform(0.15, 0.6), 1)
    return Number(
        "What is left for the remedy?",
        fall - expected,
        [
            Slip(expected, "That is the fall to expect with no treatment. How much more was seen?"),
            Slip(fall - r * excess, "The share r of the excess remains. The share 1 − r goes."),
            Slip(fall, "That is the whole fall. Part of it would have come anyway."),
        ],
        prompt=f"In a population, {name} averages {mean} {unit}. Two readings three months apart have r = {exact(r)}, and the same mean and spread. People with high first readings, averaging {mean + excess}, are given {remedy}. Their mean falls by {exact(fall)} {unit}.\n\nHow much of that fall is left, once you take out regression to the mean?",
        hints=[
            "With no treatment, they lose the share 1 − r of their distance from the population's mean."
        ],
        why=lines(
            f"They start {excess} above the mean, so we expect a fall of (1 − {exact(r)}) × {excess} = {exact(expected)}.",
            f"That leaves {exact(fall)} − {exact(expected)} = {exact(fall - expected)} {unit}. Only a control group could show whether the remedy caused even that.",
        ),
    )


def ancova_by_hand(rng: np.random.Generator) -> Question:
    """Correct a trial's difference for the part of an unequal start that would have lasted."""
    name, unit, mean, sd, remedy = pick(rng, MEASURES)
    slope, start = between(rng, 0.35, 0.8), mean + round(sd * rng.uniform(0.5, 1))
    before = pick(rng, [-1, 1]) * round(sd * rng.uniform(0.15, 0.4))
    after = round(slope * before - sd * rng.uniform(0.3, 0.7))
    end = start - round(sd * rng.uniform(0.2, 0.5))
    rows = [("Treated", str(start + before), str(end + after)), ("Control", str(start), str(end))]
    return Number(
        "An unequal start",
        after - slope * before,
        [
            Slip(float(after), "That compares the values after, and ignores the unequal start."),
            Slip(
                float(after - before),
                "That compares the changes, as if the whole gap at the start would have lasted.",
            ),
            Slip(
                after + slope * before,
                "Subtract the part of the starting gap that would have lasted. Mind its sign.",
            ),
        ],
        prompt=f"A small randomized trial tests {remedy}. These are the means of {name} ({unit})."
        + settings.table(["Arm", "Before", "After"], *rows)
        + f"Within the arms, the slope of after on before is {exact(slope)}. What is the ANCOVA estimate, treated minus control?",
        hints=["Take the difference after, less the slope times the difference before."],
        why=lines(
            f"The arms differ by {exact(before)} before and by {exact(after)} after.",
            f"So the estimate is {exact(after)} − {exact(slope)} × {term(exact(before))} = {exact(after - slope * before)} {unit}.",
        ),
    )


def read_two_subgroups(rng: np.random.Generator) -> Question:
    """Judge a difference between subgroups by the interaction, and not by their own p-values."""
    name, unit, _, sd, remedy = pick(rng, MEASURES)
    differ, both = bool(rng.random() < 0.5), bool(rng.random() < 0.5)
    # Each subgroup's benefit, and the standard error of the second. That of the first is 1.
    first, second, se = {
        (True, True): (8.0, 2.9, 1.0),
        (True, False): (5.6, 0.4, 1.1),
        (False, True): (3.9, 3.3, 1.2),
        (False, False): (3.2, 2.2, 2.0),
    }[differ, both]
    size, names = sd * rng.uniform(0.07, 0.11), settings.some(rng, pick(rng, HALVES), 2)
    effects = [-size * (z + rng.uniform(-0.3, 0.3)) for z in (first, second)]
    rows = {
        group: (effect, effect - 1.96 * size * s, effect + 1.96 * size * s)
        for group, effect, s in zip(names, effects, (1, se), strict=True)
    }
    rows = dict(sorted(rows.items()))
    shown = "; ".join(
        f"{g}, {number(e, 2)} ({number(a, 2)} to {number(b, 2)})" for g, (e, a, b) in rows.items()
    )
    options = {
        (True, True): ("Both show a benefit, and its size clearly differs", "Does each interval lie wholly below 0? And are the two well apart?"),
        (True, False): ("One shows a benefit, and the sizes clearly differ", "Count the intervals that lie wholly below 0. Are the two well apart, or does one hold the other's estimate?"),
        (False, True): ("Both show a benefit, and its size may be the same", "Does each interval lie wholly below 0? Does one hold the other's estimate?"),
        (False, False): ("One shows a benefit, yet the sizes may be the same", "Count the intervals that lie wholly below 0. Then compare them with each other."),
    }  # fmt: skip
    reason = (
        "The intervals are well apart."
        if differ
        else "One interval holds the other's estimate, so chance could make the gap."
    )
    panel = estimates(
        rows, (-11.5 * size, 3.5 * size), f"Treated minus control ({unit})", upright(0)
    )
    return Choice(
        "Two subgroups",
        f"A trial tests whether {remedy} lowers {name}. Here are two planned subgroups, with 95% intervals. What do they show?",
        settings.verdicts(options, (differ, both), reason),
        shows=Scene([panel], f"A forest plot: {shown}."),
        hints=[
            "Whether each differs from 0 is one question. Whether they differ from each other is another."
        ],
        why="A difference between subgroups is tested by the interaction. Their separate p-values cannot show it.",
    )


def flaw_in_a_trial_report(rng: np.random.Generator) -> Question:
    """Find what keeps a report of improvement from showing an effect."""
    name, _, _, _, remedy = pick(rng, MEASURES)
    n, (one, other) = 2 * int(rng.integers(20, 120)), pick(rng, HALVES)
    small, large = exact(between(rng, 0.004, 0.04, 3)), exact(between(rng, 0.08, 0.4))
    reports = {
        "regression": f"We offered {remedy} to the {n} people in whom {name} was highest at screening. It fell (p = {small}), so the remedy works.",
        "within": f"We randomized {n} people to {remedy} or a sham. {capital(name)} fell from baseline with the remedy (p = {small}) but not with the sham (p = {large}), so the remedy works.",
        "subgroup": f"We randomized {n} people to {remedy} or a sham. It beat the sham in the subgroup “{one}” (p = {small}) but not in “{other}” (p = {large}), so the effect on {name} differs between them.",
        "none": f"We randomized {n} people to {remedy} or a sham. As planned, we compared {name} at the end, adjusted for its baseline. It was lower with the remedy (p = {small}), which is evidence of an effect.",
    }
    options = {
        "regression": ("Regression to the mean could explain the result", "Was there a randomized control group? It would regress just as much."),
        "within": ("The two arms are never compared with each other", "Are there two arms, each tested only against its own baseline?"),
        "subgroup": ("It needs a test of interaction", "Does it claim that the effect differs between kinds of patient?"),
        "none": ("Nothing: the conclusion follows", "Ask what each p-value compares with what. Is that the comparison in the conclusion?"),
    }  # fmt: skip
    reasons = {
        "regression": "They were chosen for a high reading, and there is no control group.",
        "within": "Each arm is set against its own baseline. The two falls could be almost equal.",
        "subgroup": "A significant and a non-significant effect need not differ from each other.",
        "none": "That is ANCOVA in a randomized trial, chosen beforehand.",
    }
    flaw = pick(rng, reports)
    return Choice(
        "They improved",
        f"An abstract says:\n\n> {reports[flaw]}\n\nWhat, if anything, is its chief fault?",
        settings.verdicts(options, flaw, reasons[flaw]),
        hints=["For each p-value, say which two things are being compared."],
        why="A claim about a difference needs a test of that very difference, between groups that chance alone divided.",
    )


def rank_the_analyses(rng: np.random.Generator) -> Question:
    """Know from the correlation with the baseline which analysis of a trial is the most precise."""
    name, _, _, _, remedy = pick(rng, MEASURES)
    r = pick(rng, [between(rng, 0.15, 0.38), between(rng, 0.62, 0.88)])
    costs = {"after": 1, "change": 2 * (1 - r), "ancova": 1 - r**2}
    place = int(rng.integers(3))
    options = {
        "after": ("Comparing the values after", "Its variance counts as 1. Work out 2(1 − r) and 1 − r², and put the three in order."),
        "change": ("Comparing the changes from baseline", "Its variance is 2(1 − r) times that of the values after. Is that above 1 here, or below?"),
        "ancova": ("Regressing after on arm and baseline", "That is ANCOVA. Its variance, 1 − r², is never above the other two."),
    }  # fmt: skip
    truth = sorted(costs, key=costs.__getitem__)[place]
    asked = [
        "the narrowest interval",
        "neither the narrowest interval nor the widest",
        "the widest interval",
    ][place]
    return Choice(
        "Three analyses",
        f"You plan a randomized trial of {remedy} in {2 * int(rng.integers(40, 150))} people. {capital(name)} is measured before and after, with the same spread, and you expect r = {exact(r)} between the two. Which analysis should give {asked}?",
        settings.verdicts(
            options,
            truth,
            "ANCOVA is the most precise. The changes beat the values after only if r is above 0.5.",
        ),
        hints=["Their variances stand as 1, 2(1 − r) and 1 − r²."],
        why=f"The variances stand as 1 for the values after, {number(costs['change'], 2)} for the changes and {number(costs['ancova'], 2)} for ANCOVA.",
    )

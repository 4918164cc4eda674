"""Practice for lesson 15: odds and risks, likelihood, and the table of a logistic regression."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

import settings
import studies
from lecturekit.exercises import Choice, Number, Question, Slip, right, wrong
from lecturekit.explore import Panel, Scene, line, points
from lecturekit.explore.tools import show
from lecturekit.stats.inputs import Floats
from lecturekit.stats.logistic import logistic
from settings import between, capital, exact, lines, number, pick, rounded, some
from studies import whole


class Outcome(NamedTuple):
    """An event that is common in these people, with a yes-or-no predictor and a measured one."""

    cases: str
    event: str
    column: str
    exposed: str
    unexposed: str
    exposure: str  # its column
    harm: int  # the sign of its coefficient
    x: studies.Predictor


OUTCOMES = [
    Outcome("surgical patients", "wound infection", "infection", "smokers", "non-smokers", "smoker", 1, studies.Predictor("BMI", "bmi", "kg/m²", 28, 4, 5, 1)),
    Outcome("care home residents", "a fall", "fall", "users of sedatives", "non-users", "sedative", 1, studies.Predictor("grip strength", "grip", "kg", 21, 5, 5, -1)),
    Outcome("intensive care patients", "delirium", "delirium", "ventilated patients", "unventilated patients", "ventilated", 1, studies.Predictor("age", "age", "years", 64, 11, 10, 1)),
    Outcome("patients with heart failure", "readmission", "readmitted", "patients with home visits", "patients without visits", "visited", -1, studies.Predictor("resting heart rate", "pulse", "beats/min", 78, 11, 10, 1)),
    Outcome("lambs", "worm infection", "infected", "treated lambs", "untreated lambs", "treated", -1, studies.Predictor("body weight", "weight", "kg", 28, 4.5, 5, -1)),
]  # fmt: skip
# The exposed, the unexposed, an event that is rare in both, and one that is common.
EXPOSURES = [
    ("smokers", "non-smokers", "bladder cancer", "a winter cough"),
    ("night workers", "day workers", "a stroke", "poor sleep"),
    ("people with diabetes", "people without diabetes", "kidney failure", "gum disease"),
    ("farm workers", "office workers", "Parkinson's disease", "back pain"),
    ("heavy drinkers", "light drinkers", "pancreatitis", "high blood pressure"),
]


def odds_ratio_from_counts(rng: np.random.Generator) -> Question:
    """Compute an odds ratio from the counts of two groups."""
    o, n1, n0 = pick(rng, OUTCOMES), whole(rng, 40, 120), whole(rng, 60, 200)
    p1, p0 = (rng.uniform(0.38, 0.6), rng.uniform(0.15, 0.3))[:: o.harm]
    a, c = round(n1 * p1), round(n0 * p0)
    b, d = n1 - a, n0 - c
    ratio, risk_ratio = (a / b) / (c / d), (a / n1) / (c / n0)
    rows = [capital(o.exposed), str(n1), str(a)], [capital(o.unexposed), str(n0), str(c)]
    return Number(
        "Two groups, counted",
        ratio,
        [
            Slip(
                risk_ratio,
                "That is the risk ratio. Odds divide by those without the event, not by everyone.",
            ),
            Slip(1 / ratio, f"Upside down. The {o.exposed} go on top."),
            Slip(a / b, "Those are the odds of one group. Divide them by the odds of the other."),
            Slip(a / c, "That compares the numbers of events, but the groups differ in size."),
        ],
        prompt=f"A study follows {n1 + n0} {o.cases}, and records {o.event}."
        + settings.table(["", "Followed", "With the event"], *some(rng, rows, 2))
        + f"What is the odds ratio, for {o.exposed} against {o.unexposed}?",
        hints=[
            "First count those in each group who did not have the event.",
            "A group's odds are its events divided by its non-events.",
        ],
        why=lines(
            f"{capital(o.exposed)}: {a} with the event and {b} without, so the odds are {number(a / b, 4)}.",
            f"{capital(o.unexposed)}: {c} with and {d} without, so the odds are {number(c / d, 4)}.",
            f"The odds ratio is {number(a / b, 4)} / {number(c / d, 4)} = {number(ratio)}.",
            f"The risks are {a / n1:.0%} and {c / n0:.0%}. Their ratio, {number(risk_ratio)}, is nearer to 1.",
        ),
    )


def risk_from_the_log_odds(rng: np.random.Generator) -> Question:
    """Go from a logistic equation to the odds, and on to the risk."""
    o = pick(rng, OUTCOMES)
    x, at = o.x, round(o.x.at(pick(rng, [-1, 1]) * rng.uniform(0.5, 1.8)))
    b = rounded(x.sign * rng.uniform(0.4, 0.8) / x.sd, 2)
    a = round(rng.uniform(-1.2, -0.3) - b * x.mean, 2)
    log_odds = a + b * at
    odds, risk = np.exp(log_odds), expit(log_odds)
    return Number(
        "From the line to a risk",
        float(risk),
        [
            Slip(log_odds, "Those are the log odds. Go on to the odds, and then to the risk."),
            Slip(odds, "Those are the odds. The risk is odds / (1 + odds)."),
            Slip(1 - risk, "That is the chance of being spared."),
            Slip(expit(b * at), "The intercept is part of the log odds too."),
        ],
        prompt=f"A study follows {o.cases}. The fitted log odds of {o.event} are {settings.equation(a, b).removeprefix('ŷ = ')}, where x is {x.name} ({x.unit}).\n\nWhat is the risk at {x.amount(at)}, as a number between 0 and 1?",
        hints=[
            "Three steps: the log odds, then exp for the odds, then the risk.",
            "Risk = odds / (1 + odds).",
        ],
        why=lines(
            f"The log odds are {exact(a)} + {settings.term(exact(b))} × {at} = {exact(log_odds)}.",
            f"The odds are exp({exact(log_odds)}) = {number(odds, 4)}.",
            f"The risk is {number(odds, 4)} / {number(1 + odds, 5)} = {number(risk)}: about {100 * risk:.0f} in 100.",
        ),
    )


def read_a_logistic_table(rng: np.random.Generator) -> Question:
    """Put an adjusted odds ratio into words, for a group or for a step in a measurement."""
    o, n = pick(rng, OUTCOMES), whole(rng, 400, 700)
    x, z, exposed = o.x, rng.standard_normal(n), rng.integers(0, 2, n)
    event = rng.random(n) < expit(-0.4 + 1.3 * o.harm * (exposed - 0.5) + 0.7 * x.sign * z)
    data = {o.column: event.astype(int), o.exposure: exposed, x.column: x.mean + x.sd * z}
    fit = logistic(f"{o.column} ~ {o.exposure} + {x.column}", data)
    group, b = fit.coef[o.exposure], fit.coef[x.column]

    def groups(times: float, what: str = "odds were") -> str:
        return f"At equal {x.name}, the {what} {number(times, 2)} times as high in {o.exposed} as in {o.unexposed}"

    def step(times: float, what: str = "odds were") -> str:
        return f"Within a group, the {what} {number(times, 2)} times as high where {x.name} was {x.amount(x.step)} higher"

    not_risk = "The table gives ratios of odds. Is the event rare enough here to read them as ratios of risks?"
    true = [
        right(groups(np.exp(group)), "It says odds, and it names what was held fixed."),
        right(step(np.exp(b * x.step)), "The odds ratio for one unit applies once for every unit."),
    ]
    false = [
        wrong(
            groups(abs(group)),
            "That is the size of the coefficient, a difference in log odds. What turns it into a ratio?",
        ),
        wrong(
            groups(np.exp(-group)),
            f"Upside down. The row `{o.exposure}` compares those coded 1 with those coded 0.",
        ),
        wrong(
            step(np.exp(b)),
            f"That is the odds ratio for {x.amount(1)}. How large is the step here?",
        ),
        wrong(
            step(x.step * np.exp(b)),
            "Odds ratios multiply from unit to unit, so the step is a power and not a factor.",
        ),
    ]
    as_risk = pick(rng, [groups(np.exp(group), "risk was"), step(np.exp(b * x.step), "risk was")])
    if min(abs(abs(group) - np.exp(group)), abs(np.exp(b * x.step) - np.exp(b))) < 0.15:
        return read_a_logistic_table(rng)  # a misreading would come too near the truth
    return Choice(
        "A logistic table",
        f"This model is for {o.event} in {o.cases}. `{o.exposure}` is 1 for {o.exposed} and 0 for {o.unexposed}, and `{x.column}` is {x.name} in {x.unit}. Which sentence does the table support?",
        [pick(rng, true), wrong(as_risk, not_risk), *some(rng, false, 2)],
        shows=fit,
        hints=[
            "Each odds ratio in the table is exp of its coefficient, and is for one unit.",
            "For a larger step, multiply the coefficient by the step, and then take exp.",
        ],
        why=lines(
            f"For {o.exposed}, the odds are multiplied by exp({number(group, 4)}) = {number(np.exp(group))}.",
            f"For {x.amount(x.step)}, they are multiplied by exp({number(b, 4)} × {exact(x.step)}) = {number(np.exp(b * x.step))}.",
            f"With the event in {event.mean():.0%} of those studied, the risk ratios are clearly nearer to 1.",
        ),
    )


def from_odds_to_a_headline(rng: np.random.Generator) -> Question:
    """Know when an odds ratio may be read as a risk ratio, and which design gives risks."""
    exposed, unexposed, rare, common = pick(rng, EXPOSURES)
    kind, ratio = pick(rng, ["rare", "common", "case-control"]), between(rng, 2, 4, 1)
    if kind == "case-control":
        n, d = 50 * whole(rng, 4, 8), rng.uniform(0.1, 0.2)
        controls = round(n * d)
        cases = round(n * expit(np.log(ratio * controls / (n - controls))))
        ratio, share = cases * (n - controls) / (controls * (n - cases)), cases / (cases + controls)
        study = f"Researchers recruit {n} people who have had {rare}, and {n} who have not. Of the first group {cases} are {exposed}, and of the second {controls}. The rest are {unexposed}."
        claim = f"{capital(exposed)} have a {share:.0%} risk of {rare}."
        reason = "The researchers decided how many people with the event to recruit."
        why = lines(
            f"The claim is {cases} / ({cases} + {controls}) = {share:.0%}. With ten times as many controls, it would be {cases} / ({cases} + {10 * controls}) = {cases / (cases + 10 * controls):.0%}.",
            f"The odds ratio would still be {show(ratio, 1)}. That is what a case-control study can give.",
        )
    else:
        event, p0 = (
            (rare, between(rng, 0.002, 0.008, 3))
            if kind == "rare"
            else (common, between(rng, 0.28, 0.5))
        )
        odds = p0 / (1 - p0)
        p1 = ratio * odds / (1 + ratio * odds)
        study = f"Researchers follow {1000 * whole(rng, 20, 60):,} people for five years. Of the {unexposed}, {exact(100 * p0)}% have {event} in that time."
        claim = f"{capital(exposed)} are about {show(ratio, 1)} times as likely to have {event}."
        reason = f"The event is {'rare in both groups, so odds and risks nearly agree' if kind == 'rare' else 'common, so the odds ratio lies well beyond the risk ratio'}."
        why = lines(
            f"A risk of {exact(100 * p0)}% is odds of {number(odds)}. Times {show(ratio, 1)}, that is {number(ratio * odds)}, or a risk of {number(100 * p1)}%.",
            f"The risk ratio is {number(100 * p1)} / {exact(100 * p0)} = {number(p1 / p0)}.",
        )
    options = {
        "rare": ("Fair: here the odds ratio is close to the risk ratio", "That needs an event that is rare in both groups, and a claim about a ratio. Have you both?"),
        "common": ("Misleading: the risk ratio is much nearer to 1", "Is the claim about a ratio? If so, turn the risk into odds, multiply, and turn it back."),
        "farther": ("Misleading: the risk ratio is much farther from 1", "Of an odds ratio and a risk ratio, which always lies farther from 1?"),
        "case-control": ("Unfounded: this design cannot give a risk", "That is so when people are recruited by their outcome. Were these?"),
    }  # fmt: skip
    return Choice(
        "In the news",
        f"{study} The odds ratio for {exposed} is {show(ratio, 1)}. A newspaper writes:\n\n> {claim}\n\nWhat do you make of that?",
        settings.verdicts(options, kind, reason),
        hints=[
            "Were the people followed until some had the event, or recruited because they had it? If followed, how common was it?"
        ],
        why=why,
    )


def compare_likelihoods(rng: np.random.Generator) -> Question:
    """See which curve makes the observed outcomes most probable."""
    o = pick(rng, OUTCOMES)
    x, z = o.x, np.array([-1.7, -1, -0.45, 0.45, 1, 1.7]) + rng.uniform(-0.05, 0.05, 6)
    at = np.round(x.mean + x.sd * z)
    # The outcomes, from the safe end of x to the risky end: split cleanly, nearly, or not at all.
    events = np.array(pick(rng, [[0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1], [1, 0, 0, 1, 1, 0]]))[
        :: x.sign
    ]
    slopes = dict(zip("PQR", some(rng, [0.1, 1.3, 6], 3), strict=True))

    def curve(name: str, values: Floats) -> Floats:
        return expit(x.sign * slopes[name] * (values - x.mean) / x.sd)

    risks = {name: curve(name, at).round(2).clip(0.01, 0.99) for name in slopes}
    chances = {name: np.where(events, p, 1 - p) for name, p in risks.items()}
    likelihoods = {name: chance.prod() for name, chance in chances.items()}
    best = max(likelihoods, key=likelihoods.__getitem__)

    def feedback(name: str) -> str:
        if slopes[name] > slopes[best]:
            return f"It is too sure of itself: it gives one of the real outcomes a probability of only {show(chances[name].min())}. What does that do to a product?"
        return "It is never badly wrong, but it gives away probability by hedging. For each row, take the probability of what really happened."

    over = settings.limits(at)
    grid = np.linspace(*over, 100)
    marks = [
        line(
            grid,
            curve(name, grid),
            color,
            dash=name == "Q",
            width=4 if name == "R" else 2,
            label=f"Curve {name}",
        )
        for name, color in zip(slopes, ("fit", "truth", "residual"), strict=True)
    ]
    rows = (
        [exact(at[i]), "Yes" if events[i] else "No", *(show(p[i]) for p in risks.values())]
        for i in range(6)
    )
    return Choice(
        "Six outcomes",
        f"Three curves each give a risk of {o.event} for six {o.cases}."
        + settings.table([x.label, "Event", *(f"Curve {name}" for name in slopes)], *rows)
        + "Which curve has the highest likelihood?",
        settings.verdicts(
            {name: (f"Curve {name}", feedback(name)) for name in slopes},
            best,
            "It gives the highest probability to what really happened.",
        ),
        shows=Scene(
            [
                Panel(
                    [*marks, points(at, events)], over, (-0.06, 1.06), x.label, f"Risk of {o.event}"
                )
            ],
            "The six outcomes of the table, at 0 and 1, and three curves: one nearly level, one gently sloping and one steep.",
        ),
        in_order=True,
        hints=[
            "Where the event happened, take the risk. Where it did not, take 1 minus the risk.",
            "The likelihood is the product of the six. Look first for a factor near 0.",
        ],
        why=lines(
            *(
                f"Curve {name}: {' × '.join(map(show, chance))} = {show(likelihoods[name], 5)}."
                for name, chance in chances.items()
            )
        ),
    )

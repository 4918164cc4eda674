"""Practice for lesson 07: how sure a slope is, and the intervals for a mean and for one case."""

import numpy as np

import settings
from lecturekit.exercises import Choice, Interval, Question, Slip, right, wrong
from lecturekit.explore.tools import show
from lecturekit.stats.estimates import t_quantile
from lecturekit.stats.regression import regress
from settings import capital, exact, lines, number, pick, rounded, some, verdicts

# Changes to a study, each with what it multiplies the slope's standard error by.
MORE_CASES = {"four times as many {cases}": 0.5, "a quarter as many {cases}": 2}
SPREADS = {"twice the standard deviation of {x}": 0.5, "half the standard deviation of {x}": 2}
SCATTERS = {"half the scatter σ around the line": 0.5, "twice the scatter σ around the line": 2}
FACTORS = {0.25: "A quarter as large", 0.5: "Half as large", 1: "Just as large", 2: "Twice as large", 4: "Four times as large"}  # fmt: skip


def _t_point(n: int) -> float:
    return round(t_quantile(n - 2), 3)


def _around(centre: float, reach: float) -> tuple[float, float]:
    return centre - reach, centre + reach


def precision_of_a_slope(rng: np.random.Generator) -> Question:
    """Foresee how the design of a study changes the standard error of its slope."""
    pair, factor = settings.pair(rng), pick(rng, FACTORS)
    first, second = some(rng, [MORE_CASES, SPREADS, SCATTERS], 2)
    second = second | {"a mean of {x} that is a little higher": 1}
    fitting = [(a, b) for a in first for b in second if first[a] * second[b] == factor]
    changes = {
        words.format(cases=pair.cases, x=pair.x.name): (first | second)[words]
        for words in pick(rng, fitting)
    }
    n, effects = (
        4 * int(rng.integers(15, 50)),
        {0.5: "about halves it", 1: "leaves it alone", 2: "about doubles it"},
    )
    se = rounded(pair.y.sd * (1 - pair.r**2) ** 0.5 / (pair.x.sd * (n - 1) ** 0.5), 2)

    def feedback(guess: float) -> str:
        if guess * factor == 1:
            return (
                "That is the wrong way round. Which quantities stand below the line in the formula?"
            )
        return "Take the two changes in turn, and multiply their effects. Remember that n stands under a root."

    options = {each: (words, feedback(each)) for each, words in FACTORS.items()}
    return Choice(
        "Planning the next study",
        f"In {n} {pair.cases}, the slope of {pair.y.name} on {pair.x.name} has a standard error of {exact(se)} {pair.slope_unit}. A second study differs in two ways only. It has\n\n"
        + "".join(f"- {change}\n" for change in some(rng, changes, 2))
        + "\nRoughly how will its standard error compare?",
        verdicts(
            options,
            factor,
            "A slope is precise when the scatter is small, the x values are spread out, and n is large.",
        ),
        in_order=True,
        hints=["The standard error is σ, divided by the standard deviation of x and by √(n − 1)."],
        why=lines(
            *(f"{capital(change)} {effects[effect]}." for change, effect in changes.items()),
            f"So expect about {exact(se)} × {exact(factor)} = {exact(se * factor)}.",
        ),
    )


def read_a_regression_table(rng: np.random.Generator) -> Question:
    """Say from a regression table which slopes fit the data."""
    n = int(rng.integers(20, 61))
    t = rng.uniform(*pick(rng, [(0.6, 1.5), (3.2, 6)]))
    pair = settings.open_pair(rng).with_strength(t / (t**2 + n - 2) ** 0.5)
    fit, name = regress(pair.formula, pair.frame(rng, n)), pair.x.column
    b, se, p, (lower, upper) = fit.coef[name], fit.se[name], fit.p[name], fit.ci.loc[name]
    inside = b + pick(rng, [-1, 1]) * rng.uniform(0.7, 1.4) * se
    outside = b + pair.sign * rng.uniform(3, 4.5) * se
    claims = [
        (f"a true slope of {number(inside, 2)}", True, "Does that value lie between the limits in the slope's row?"),
        (f"a true slope of {number(outside, 2)}", False, "Does that value lie between the limits in the slope's row?"),
        ("a flat line", p > 0.05, f"A flat line has slope 0. Read p and the interval in the row `{name}`, and not in the intercept's."),
    ]  # fmt: skip

    def sentence(what: str, fits: bool) -> str:
        return f"The data {'are compatible with' if fits else 'speak against'} {what}"

    (what, fits, _), *others = some(rng, claims, 3)
    tempting = [
        wrong(f"For 95% of the {pair.cases}, the slope lies between {number(lower, 2)} and {number(upper, 2)}", f"One {pair.case} has no slope. The interval is for one number in the population."),
        wrong(f"The probability that the true slope is 0 is {'below 1%' if p < 0.01 else f'{p:.0%}'}", "p is computed by assuming that the slope is 0. It is a probability of data."),
    ]  # fmt: skip
    return Choice(
        "Reading the table",
        f"In {n} {pair.cases}, {pair.y.name} ({pair.y.unit}) is predicted from {pair.x.name} ({pair.x.unit}). At the 95% level, which sentence is right?",
        [
            right(
                sentence(what, fits),
                f"That slope lies {'inside' if fits else 'outside'} the interval.",
            ),
            *(wrong(sentence(other, not holds), reply) for other, holds, reply in others),
            pick(rng, tempting),
        ],
        shows=fit,
        hints=[
            f"Read the last two columns of the row `{name}`. The slopes between them fit the data."
        ],
        why=lines(
            f"The slope is {number(b)} {pair.slope_unit}, and its interval runs from {number(lower)} to {number(upper)}.",
            f"That holds {number(inside, 2)}, and not {number(outside, 2)}.",
            f"It {'holds' if p > 0.05 else 'leaves out'} 0, as it must with {settings.p_value(p)}.",
        ),
    )


def slope_interval(rng: np.random.Generator) -> Question:
    """Put a 95% confidence interval round a slope."""
    pair, n = settings.pair(rng), int(rng.integers(8, 19))
    b, t = rounded(pair.slope), _t_point(n)
    se = rounded(pair.y.sd / pair.x.sd * ((1 - pair.r**2) / (n - 2)) ** 0.5)
    lower, upper = _around(b, t * se)
    fewest = n - pick(rng, range(3))  # so that the right row of the table moves
    zero = (
        "holds 0, so p is above 0.05" if lower < 0 < upper else "leaves out 0, so p is below 0.05"
    )
    return Interval(
        "An interval for the slope",
        (lower, upper),
        [
            Slip(
                _around(b, se), "That is one standard error to each side. Multiply it by t first."
            ),
            Slip(
                _around(b, 1.96 * se),
                f"1.96 belongs to the normal curve. With {n} cases, t is larger.",
            ),
            Slip(
                _around(b, _t_point(n + 2) * se),
                "That is t for n degrees of freedom. A line uses up two.",
            ),
            Slip(
                _around(b, t * se / n**0.5),
                "The standard error has n in it already. Do not divide again.",
            ),
        ],
        prompt=f"In {n} {pair.cases}, the slope of {pair.y.name} on {pair.x.name} is {exact(b)} {pair.slope_unit}, with a standard error of {exact(se)}. What is its 95% confidence interval?"
        + settings.table(
            ["Degrees of freedom", "97.5% point of t"],
            *([str(m - 2), show(_t_point(m), 3)] for m in range(fewest, fewest + 5)),
        ),
        hints=[
            "A line has n − 2 degrees of freedom. Go t standard errors to each side of the slope."
        ],
        why=lines(
            f"With {n} − 2 = {n - 2} degrees of freedom, t = {show(t, 3)}.",
            f"Go {show(t, 3)} × {exact(se)} = {number(t * se, 4)} to each side of {exact(b)}.",
            f"That gives {number(lower)} to {number(upper)} {pair.slope_unit}. It {zero}.",
        ),
    )


def which_interval(rng: np.random.Generator) -> Question:
    """Match a question to the interval that answers it."""
    pair = settings.pair(rng)
    x, y = pair.x, pair.y
    need = pick(rng, ["slope", "mean", "case", "none"])
    z = pick(rng, [-1, 1]) * (rng.uniform(2.7, 3) if need == "none" else rng.uniform(0.3, 1.1))
    at, span = x.amount(x.at(z)), f"{exact(x.at(-1.5))} to {x.amount(x.at(1.5))}"
    asked = {
        "slope": [
            f"By how much does mean {y.name} differ for each {x.per} of {x.name}?",
            f"Could it be that mean {y.name} is the same at every {x.name}?",
        ],
        "mean": [
            f"What is the average {y.name} of all {pair.cases} whose {x.name} is {at}?",
            f"How precisely do we know the height of the true line where {x.name} is {at}?",
        ],
        "case": [
            f"For the next {pair.case}, {x.name} is {at}. What {y.name} should I be prepared for?",
            f"Which range of {y.name} holds most of the {pair.cases} whose {x.name} is {at}?",
            f"Is this one {pair.case}'s {y.name} unusual, given that the {x.name} is {at}?",
        ],
    }
    asked["none"] = [asked["mean"][0], asked["case"][0]]
    options = {
        "slope": ("The confidence interval for the slope", "That is about how y differs as x differs. Is the question about a difference, or about one value of x?"),
        "mean": ("The confidence interval for the mean", "That says where the true line runs, at an x among the data. Is that what is asked?"),
        "case": ("The prediction interval", "That says where single cases fall, at an x among the data. Is that what is asked?"),
        "none": ("None of them can be trusted for this", "That is so beyond the data. Does the question go outside their range?"),
    }  # fmt: skip
    reasons = {
        "slope": "The question is about the tilt of the line, and not about its height at one place.",
        "mean": f"The question is about the mean at {at}, so the scatter of single cases does not come into it.",
        "case": "The question is about single cases, and each brings an error of its own.",
        "none": f"{at} lies well outside the data. Both bands assume that the line still holds there.",
    }
    return Choice(
        "Three intervals",
        f"A line predicts {y.name} from {x.name} in {rng.integers(60, 300)} {pair.cases}, whose {x.name} ranged from {span}. It fits well. A colleague asks:\n\n> {pick(rng, asked[need])}\n\nWhich interval answers that?",
        verdicts(options, need, reasons[need]),
        hints=[
            "Is the question about a difference, a mean or single cases? If it names a value of x, is that among the data?"
        ],
        why=f"From {span}, the confidence band is for the mean {y.name}, and the prediction band for one {pair.case}. More data would squeeze the first, and barely touch the second.",
    )


def interval_at_a_value(rng: np.random.Generator) -> Question:
    """Choose and compute the interval for a mean, or for one new case."""
    pair, n = settings.pair(rng), int(rng.integers(12, 26))
    x, y, t = pair.x, pair.y, _t_point(n)
    at = x.at(pair.sign * rng.uniform(1.2, 1.7))
    fitted = rounded(pair.intercept + pair.slope * at)
    sigma = rounded(y.sd * (1 - pair.r**2) ** 0.5, 2)
    tilt = (at - x.mean) ** 2 / ((n - 1) * x.sd**2)
    own = pick(rng, [0, 1])  # the term for a new case's own error
    under = own + 1 / n + tilt

    def limits(terms: float, times: float = t) -> tuple[float, float]:
        return _around(fitted, times * sigma * terms**0.5)

    whom = (
        f"the {y.name} of one new {pair.case}" if own else f"the mean {y.name} of all {pair.cases}"
    )
    other = (
        f"That interval is for the mean. One {pair.case} brings an error of its own."
        if own
        else f"That interval is for one new {pair.case}. A mean has no error of its own to add."
    )
    return Interval(
        "Give or take",
        limits(under),
        [
            Slip(limits(1 - own + 1 / n + tilt), other),
            Slip(
                limits(own + 1 / n),
                "That holds at the mean of x. Away from it, the tilt of the line adds a term.",
            ),
            Slip(
                limits(under, 1), "That is one standard error to each side. Multiply it by t first."
            ),
            Slip(limits(under**2), "The square root is missing."),
        ],
        digits=3,
        prompt=f"A line predicts {y.name} from {x.name} in {n} {pair.cases}. At {x.amount(at)} it gives {y.amount(fitted)}. What is the 95% interval for {whom} with that {x.name}?"
        + settings.table(
            ["", "Value"],
            [f"Mean of {x.name}", exact(x.mean)],
            [f"Standard deviation of {x.name}", exact(x.sd)],
            ["σ̂", exact(sigma)],
            [f"t, for {n - 2} degrees of freedom", exact(t)],
        ),
        hints=[
            "Go t × σ̂ × a square root to each side of the fitted value. Is this about a mean, or about one case?",
            "Under the root stand 1/n for the level, and (x* − x̄)² / ((n − 1) sₓ²) for the tilt. One new case adds 1.",
        ],
        why=lines(
            f"The level gives 1/{n} = {show(1 / n, 4)}, and the tilt ({exact(at)} − {exact(x.mean)})² / ({n - 1} × {exact(x.sd)}²) = {show(tilt, 4)}.",
            f"{'One new case adds 1' if own else 'For a mean nothing is added'}, so the sum is {show(under, 4)}.",
            f"Go {exact(t)} × {exact(sigma)} × √{show(under, 4)} = {number(t * sigma * under**0.5)} {y.unit} to each side of {exact(fitted)}.",
        ),
    )

"""Practice for lesson 08: what a slope means when other predictors are in the model."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

import settings
from lecturekit.exercises import Choice, Number, Question, Slip, right, wrong
from lecturekit.explore import Scene, straight
from lecturekit.explore.tools import fitted_line, show
from lecturekit.stats.regression import regress
from settings import Variable, capital, exact, lines, number, pick, rounded, some, term, verdicts


@dataclass(frozen=True)
class Study:
    """A response and two related predictors, and a way to sort the cases into three groups."""

    case: str
    cases: str
    y: Variable
    xs: tuple[Variable, ...]
    slopes: tuple[float, ...]  # in the model with both, in standard deviations
    r: float  # between the predictors
    grouping: str
    groups: tuple[str, str, str]  # in alphabetical order, so the first is the reference

    def varied(self, rng: np.random.Generator) -> "Study":
        """Other numbers, and the predictors in either order."""
        order = some(rng, range(2), 2)
        xs = tuple(self.xs[i].varied(rng) for i in order)
        slopes = tuple(self.slopes[i] * rng.uniform(0.9, 1.1) for i in order)
        return replace(self, y=self.y.varied(rng), xs=xs, slopes=slopes)

    def adjusted(self, i: int) -> float:
        return rounded(self.slopes[i] * self.y.sd / self.xs[i].sd)

    def alone(self, i: int) -> float:
        """On its own, a predictor takes the credit for what travels with it."""
        return rounded((self.slopes[i] + self.r * self.slopes[1 - i]) * self.y.sd / self.xs[i].sd)


STUDIES = [
    Study("child", "children", Variable("peak flow", "flow", "L/min", 270, 54, 50), (Variable("height", "height", "cm", 136, 12, 10), Variable("age", "age", "years", 9.5, 1.8, 2)), (0.5, 0.3), 0.8, "home", ("city", "town", "village")),
    Study("woman", "women", Variable("systolic blood pressure", "systolic", "mmHg", 130, 16, 10), (Variable("BMI", "bmi", "kg/m²", 27, 3.8, 5), Variable("waist girth", "waist", "cm", 86, 10, 10)), (0.18, 0.3), 0.85, "work", ("day", "evening", "night")),
    Study("person", "retired people", Variable("walking speed", "speed", "cm/s", 108, 19, 20), (Variable("age", "age", "years", 77, 5.5, 5), Variable("grip strength", "grip", "kg", 27, 6.5, 5)), (-0.32, 0.38), -0.65, "home", ("city", "town", "village")),
    Study("baby", "babies", Variable("head girth", "head", "mm", 345, 14, 10), (Variable("gestational age", "gestation", "weeks", 38, 1.5, 2), Variable("body length", "length", "cm", 50, 2.3, 2)), (0.3, 0.45), 0.7, "hospital", ("east", "north", "west")),
    Study("trout", "trout", Variable("egg mass", "egg_mass", "mg", 74, 13, 10), (Variable("body length", "length", "cm", 36, 5.5, 5), Variable("age", "age", "years", 5, 1.2, 2)), (0.42, 0.26), 0.8, "habitat", ("lake", "river", "stream")),
    Study("man", "men", Variable("HDL cholesterol", "hdl", "mg/dL", 48, 10, 10), (Variable("body weight", "weight", "kg", 84, 12, 10), Variable("waist girth", "waist", "cm", 96, 11, 10)), (0.2, -0.6), 0.85, "diet", ("mixed", "vegan", "vegetarian")),
]  # fmt: skip
# For some of the open settings, a second predictor and its three values.
LAYERS = {
    "patients": ("age", ("40 years", "55 years", "70 years")),
    "adults": ("age", ("30 years", "50 years", "70 years")),
    "plants": ("altitude", ("500 m", "1,000 m", "1,500 m")),
    "mice": ("cage temperature", ("18 °C", "22 °C", "26 °C")),
    "lizards": ("air temperature", ("24 °C", "28 °C", "32 °C")),
}
# What may be wrong with a conclusion, and what to say when it is not that.
FLAWS = {
    "none": ("Nothing: the model supports it", "Read it again. What does a slope compare, in which units, and among which cases?"),
    "cause": ("It turns a comparison into an effect", "Does the sentence say what would happen if something were changed?"),
    "units": ("It compares slopes that have different units", "Does the sentence rank the predictors by their slopes?"),
    "model": ("It forgets what the model holds fixed", "Does the sentence use a slope for cases that may differ in the other predictor?"),
    "beyond": ("It predicts for a combination unlike the data", "Does the sentence predict for values that hardly occur together?"),
}  # fmt: skip


def _study(rng: np.random.Generator) -> Study:
    return pick(rng, STUDIES).varied(rng)


def compare_two_cases(rng: np.random.Generator) -> Question:
    """Predict a difference from a table that has a slope and indicators."""
    study = _study(rng)
    x, y, group = study.xs[0], study.y, np.arange(90) % 3
    zx, zy = settings.tidy_cloud(rng, 90, study.alone(0) * x.sd / y.sd)
    shifts = np.r_[0, some(rng, [-0.7, -0.4, 0.4, 0.7], 2)]
    data = pd.DataFrame(
        {
            y.column: y.mean + y.sd * (0.9 * zy + shifts[group]),
            x.column: x.mean + x.sd * zx,
            study.grouping: np.array(study.groups)[group],
        }
    )
    fit = regress(f"{y.column} ~ {x.column} + {study.grouping}", data)
    b = rounded(fit.coef[x.column], 4)
    levels = [0, *(rounded(value, 4) for value in fit.coef.drop(["Intercept", x.column]))]
    first, second = some(rng, range(3), 2)
    start, end = (x.at(z * rng.uniform(0.4, 1.2)) for z in some(rng, [-1, 1], 2))
    along, across = b * (end - start), levels[second] - levels[first]
    return Number(
        "Two cases compared",
        along + across,
        [
            Slip(along, "That is the difference within one group. Their groups differ too."),
            Slip(across, f"That is the difference at equal {x.name}. They differ in that too."),
            Slip(
                along - across, "The groups are the wrong way round. Take P's coefficient from Q's."
            ),
            Slip(
                b + across, f"The slope is for one unit of {x.name}. How many units apart are they?"
            ),
        ],
        prompt=f"The model below predicts {y.name} ({y.unit}) in {study.cases}. Here are two of them."
        + settings.table(
            ["", x.label, capital(study.grouping)],
            ["P", exact(start), study.groups[first]],
            ["Q", exact(end), study.groups[second]],
        )
        + "What is Q's fitted value minus P's?",
        shows=fit,
        hints=[
            "The intercept is the same for both, and cancels. One difference comes from the slope, and one from the groups.",
            "The group with no row is the reference. Its coefficient is 0, and each other group is compared with it.",
        ],
        why=lines(
            f"{capital(x.name)}: {exact(b)} × ({exact(end)} − {exact(start)}) = {number(along, 4)}.",
            f"{capital(study.grouping)}, with {study.groups[0]} as the reference at 0: {exact(levels[second])} − {term(exact(levels[first]))} = {exact(across)}.",
            f"The two add up to {number(along + across)} {y.unit}.",
        ),
    )


def read_an_adjusted_slope(rng: np.random.Generator) -> Question:
    """Match each slope to the comparison that it makes."""
    study = _study(rng)
    y, (first, second) = study.y, study.xs
    slopes = {"alone": study.alone, "adjusted": study.adjusted}

    def sentence(i: int, reading: str, source: str) -> str:
        x, other = study.xs[i], study.xs[1 - i]
        among = (
            f"At the same {other.name}"
            if reading == "adjusted"
            else f"Taking no account of {other.name}"
        )
        return f"{among}, {settings.comparison(y, slopes[source](i) * x.step, x)}"

    feedback = {
        "alone": "That number comes from the model with both predictors, which holds the other one fixed.",
        "adjusted": "That number comes from a model with one predictor, which holds nothing fixed.",
    }
    opposite = {"alone": "adjusted", "adjusted": "alone"}
    (i, reading), *others = some(rng, [(i, each) for i in range(2) for each in slopes], 4)
    x, slope = study.xs[i], slopes[reading](i)
    return Choice(
        "Slopes side by side",
        f"Three models predict {y.name} ({y.unit}) in the same {study.cases}. Here are their slopes."
        + settings.table(
            ["Predictors", first.label, second.label],
            [f"{capital(first.name)} alone", exact(study.alone(0)), ""],
            [f"{capital(second.name)} alone", "", exact(study.alone(1))],
            ["Both", exact(study.adjusted(0)), exact(study.adjusted(1))],
        )
        + "Which sentence is right?",
        [
            right(
                sentence(i, reading, reading),
                "The slope comes from the model that makes this very comparison.",
            ),
            *(wrong(sentence(j, each, opposite[each]), feedback[each]) for j, each in others),
        ],
        hints=[
            "Read how each sentence begins. Is the other predictor held fixed? That tells you the row.",
            "Multiply that row's slope by the difference that the sentence names.",
        ],
        why=lines(
            f"For {x.name}, the slope is {exact(study.alone(i))} alone, and {exact(study.adjusted(i))} with {study.xs[1 - i].name} held fixed. Both are right, for different questions.",
            f"This sentence needs {exact(slope)} × {exact(x.step)} = {number(slope * x.step)} {y.unit}.",
        ),
    )


def hold_it_fixed(rng: np.random.Generator) -> Question:
    """Foresee from a plot what a second predictor will do to a slope."""
    pair = pick(rng, (each for each in settings.OPEN_PAIRS if each.cases in LAYERS)).varied(rng)
    cases, x, y, (other, values) = pair.cases, pair.x, pair.y, LAYERS[pair.cases]
    sign = pick(rng, [-1, 1])
    # The slope within a layer, and how far each layer lies to the right of the last and above it.
    change, within, right_by, up_by, seen = pick(rng, [
        ("same", 0.8, 0, 2.2, "Each colour runs parallel to the line, and all three cover the same range of x."),
        ("gone", 0, 2.2, 2.2, "Each colour forms a level band. The line only leads from one band to the next."),
        ("turned", -0.8, 2.2, 2.8, "Each colour tilts against the line, which leads from one colour to the next."),
        ("steeper", 1.4, 2.2, 0.3, "Each colour tilts the same way as the line, but far more sharply."),
    ])  # fmt: skip
    layers = {}
    for place, value in enumerate(values, -1):
        zx, noise = settings.tidy_cloud(rng, 20, 0)
        zy = within * 0.8 * zx + 0.3 * noise + place * up_by
        layers[f"{capital(other)} {value}"] = pair.scaled(0.8 * zx + place * right_by, sign * zy)
    a, b = fitted_line(*np.hstack(list(layers.values())))
    panel = settings.grouped(layers, x.label, y.label)
    pooled = straight(a, b, panel.xlim, "ink", width=1.5, dash=True, label="All together")
    options = {
        "same": ("It stays much as it is", "Then each colour by itself would run parallel to the dashed line. Does it?"),
        "gone": ("It falls to about 0", "Then each colour by itself would be level. Is it?"),
        "turned": ("It changes its sign", "Then each colour by itself would tilt against the dashed line. Does it?"),
        "steeper": ("It keeps its sign, and grows", "Then each colour by itself would tilt the same way as the dashed line, and more sharply. Does it?"),
    }  # fmt: skip
    return Choice(
        "Adding a predictor",
        f"In these 60 {cases}, the dashed line predicts {y.name} from {x.name} alone. Its slope is {number(b, 2)}. Now {other} is added to the model.\n\nWhat happens to the slope of {x.name}?",
        verdicts(options, change, seen),
        shows=Scene([replace(panel, marks=[pooled, *panel.marks])], seen),
        hints=[
            f"The new slope compares {cases} of the same {other}. Look at one colour at a time."
        ],
        why=f"At the same {other} the slope is {number(sign * within * y.sd / x.sd, 2)} {y.unit} per {x.per}, against {number(b, 2)} alone. A predictor on its own takes the credit for whatever travels with it.",
    )


def flaw_in_a_model(rng: np.random.Generator) -> Question:
    """Tell what a model with two predictors shows from what it does not."""
    study = _study(rng)
    y, (x, other), (b, b_other) = study.y, study.xs, map(study.adjusted, range(2))
    intercept = rounded(y.mean - b * x.mean - b_other * other.mean, 4)
    comparison = settings.comparison(y, b * x.step, x)
    larger, smaller = (x, other) if abs(b) > abs(b_other) else (other, x)

    def prediction(z: float, z_other: float) -> str:
        at, at_other = x.at(z), other.at(z_other)
        return f"Where {x.name} is {x.amount(at)} and {other.name} is {other.amount(at_other)}, mean {y.name} is about {number(intercept + b * at + b_other * at_other)} {y.unit}."

    together = 1 if study.r > 0 else -1
    claims = {
        "none": pick(rng, [
            (f"At the same {other.name}, {comparison}.", "It compares means, and says what is held fixed."),
            (prediction(0.6, 0.5 * together), "Both values are ordinary, and they often occur together."),
        ]),
        "cause": (
            f"If one {study.case}'s {x.name} went up by {x.amount(x.step)} at the same {other.name}, that would {'raise' if b > 0 else 'lower'} the {y.name} by {number(abs(b * x.step))} {y.unit}.",
            "Each case was measured once, and nothing was changed. Holding one variable fixed leaves every other confounder at work.",
        ),
        "units": (
            f"{capital(larger.name)} matters more than {smaller.name}, because its slope is farther from 0.",
            f"One slope is per {x.per} and the other per {other.per}. Other units could reverse their order.",
        ),
        "model": (
            f"Over all these {study.cases}, taking no account of {other.name}, {comparison}.",
            f"That slope holds at the same {other.name}. For {x.name} alone it would be {exact(study.alone(0))}, and not {exact(b)}.",
        ),
        "beyond": (
            prediction(2, -2 * together),
            f"Each value occurs by itself. But with r = {show(study.r)} between the predictors, this corner of the data is empty.",
        ),
    }  # fmt: skip
    flaw = pick(rng, claims)
    claim, reason = claims[flaw]
    rows = (
        [v.label, exact(slope), f"{exact(v.at(-2.2))} to {exact(v.at(2.2))}"]
        for v, slope in [(x, b), (other, b_other)]
    )
    return Choice(
        "A sentence for the paper",
        f"A survey of 150 {study.cases} predicts {y.name} ({y.unit}) from two measurements, which have r = {show(study.r)} with each other. The intercept is {exact(intercept)}."
        + settings.table(["", "Slope", "Range"], *rows)
        + f"> {claim}\n\nThe arithmetic is right. What, if anything, is wrong with this sentence?",
        verdicts(FLAWS, flaw, reason),
        hints=[
            "A slope compares the means of cases that agree in the other predictor. And a prediction needs cases like that one in the data."
        ],
        why=f"What the slope of {x.name} says is this: at the same {other.name}, {comparison}.",
    )


def count_the_equations(rng: np.random.Generator) -> Question:
    """Count a model's coefficients, and so its normal equations and its degrees of freedom."""
    cases, response, measured, grouping, groups = pick(rng, [
        ("patients", "blood pressure", ["age", "BMI", "salt intake", "pulse", "creatinine"], "blood group", ["A", "B", "AB", "O"]),
        ("babies", "birth weight", ["gestational age", "mother's age", "mother's height", "father's height"], "season of birth", ["spring", "summer", "autumn", "winter"]),
        ("men", "lung capacity", ["age", "height", "weight", "chest girth"], "smoking", ["never", "formerly", "now"]),
        ("seedlings", "root mass", ["leaf area", "stem height", "seed mass", "hours of light"], "soil", ["chalk", "clay", "loam", "peat", "sand"]),
    ])  # fmt: skip
    measured = some(rng, measured, int(rng.integers(2, len(measured) + 1)))
    n, m, g = int(rng.integers(40, 200)), len(measured), len(groups)
    coefficients = 1 + m + g - 1
    miscounts = [
        (
            coefficients - 1,
            "One coefficient is missing. Have you counted the intercept, and enough indicators?",
        ),
        (coefficients + 1, "The reference group needs no indicator of its own."),
        (
            m + 1 + (g > 3),
            f"{capital(grouping)} has {g} groups. How many indicators does it take to tell them apart?",
        ),
    ]
    equations = rng.random() < 0.5
    if equations:
        asked, last = (
            "How many normal equations are there?",
            f"Each coefficient has one normal equation, however many {cases} there are.",
        )
    else:
        asked, last = (
            "How many degrees of freedom are left?",
            f"Each uses up one degree of freedom: {n} − {coefficients} = {n - coefficients}.",
        )
    return Number(
        "The size of a model",
        coefficients if equations else n - coefficients,
        [Slip(count if equations else n - count, message) for count, message in miscounts],
        prompt=f"In {n} {cases}, {response} is predicted from\n\n"
        + "".join(f"- {name}\n" for name in measured)
        + f"- {grouping} ({', '.join(groups)})\n\n{asked}",
        hints=[
            "Start by counting the coefficients that the model has to fit.",
            "A measurement gets one slope. Every group but the reference gets an indicator. And there is the intercept.",
        ],
        why=lines(
            f"There are {m} slopes, {g - 1} indicators for the {g} groups, and the intercept: {coefficients} coefficients.",
            last,
        ),
    )

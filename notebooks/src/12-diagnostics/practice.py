"""Practice for lesson 12: reading the plots, finding who steers a fit, and what to do then."""

import numpy as np
from scipy import special

import settings
import studies
from lecturekit.exercises import Choice, Number, Question, Slip
from lecturekit.explore import Panel, Scene, histogram, points, straight, text
from lecturekit.explore.tools import fitted_line, show
from lecturekit.stats.inputs import Floats
from lecturekit.stats.regression import Fit, regress
from quick import normal_scores
from settings import Variable, between, exact, lines, number, pick, rounded, some
from studies import names, whole

STANDARDIZED = "Standardized residual"
# Who, a predictor that is far from normal, and a response that rises with it.
LOPSIDED = [
    ("adults", "alcohol intake", Variable("liver enzyme GGT", "", "U/L", 45, 11, 10)),
    ("patients", "tumour volume", Variable("operating time", "", "min", 160, 32, 30)),
    ("children", "lead level in house dust", Variable("blood lead", "", "µg/L", 42, 10, 10)),
    ("trout", "mercury level in the water", Variable("muscle mercury", "", "µg/kg", 260, 60, 50)),
    ("patients", "time on dialysis", Variable("pulse wave speed", "", "m/s", 10, 1.6, 1)),
]


def _fit(x: Floats, y: Floats) -> Fit:
    return regress("y ~ x", {"x": x, "y": y})


def diagnose_a_residual_plot(rng: np.random.Generator) -> Question:
    """Name the fault, if any, that two residual plots show."""
    pair, n = settings.pair(rng), 80
    along = 2 * (np.arange(n) + rng.random(n)) / n - 1  # in the order of the fitted values
    errors, side = studies.calm_errors(rng, n), pick(rng, [-1, 1])
    # An order of measurement in which these errors are calm too.
    when = np.argsort(studies.calm_errors(rng, n))[np.argsort(np.argsort(errors))]
    waves = sum(np.sin(2 * np.pi * (count * when / n + rng.random())) for count in (1.5, 3.5))
    stray = np.arange(n) == whole(rng, 20, 60)
    fault, errors, seen = pick(rng, [
        ("none", errors, "Both plots show a level band of even width."),
        ("bend", errors + side * 5.5 * along**2, f"Against the fitted values the points form {'a U' if side > 0 else 'an arch'}."),
        ("funnel", np.tanh(errors / 1.5) * (1.12 + along), "Against the fitted values the points fan out to the right."),
        ("outlier", np.where(stray, side * 7, errors), "In both plots one point lies far from a level band."),
        ("groups", errors + 6 * np.sign(studies.calm_errors(rng, n)), "In both plots the points form two bands, one above the other."),
        ("waves", 0.4 * studies.calm_errors(rng, n) + waves, "In the order of measurement the points rise and fall in slow waves."),
    ])  # fmt: skip
    fit = _fit(along, pair.y.mean + pair.y.sd * (1.2 * along + 0.6 * errors / errors.std()))
    z = fit.std_residuals.to_numpy()
    options = {
        "none": ("Nothing: the plots are sound", "A sound model leaves one level band of even width, in both plots. Is that what you see?"),
        "bend": ("A curved relation", "A curve leaves a U or an arch against the fitted values. Do both ends lie on one side of 0?"),
        "funnel": ("Unequal variances", "Compare the height of the band at low and at high fitted values. Is one several times the other?"),
        "outlier": ("An outlier", "A few residuals beyond ±2 are normal. Is there one that stands far from all the rest?"),
        "groups": ("A missing predictor with two groups", "That leaves two bands, with a gap between them. Is there a gap?"),
        "waves": ("Dependent errors", "That shows in the order of measurement, as slow waves. Does each point there resemble the one before?"),
    }  # fmt: skip
    panels = [
        settings.residual_plot(
            fit.fitted.to_numpy(), z, f"Fitted {pair.y.name} ({pair.y.unit})", STANDARDIZED
        ),
        settings.residual_plot((when + 1).astype(float), z, "Order of measurement", STANDARDIZED),
    ]
    return Choice(
        "Two residual plots",
        f"A line predicts {pair.y.name} from {pair.x.name} in {n} {pair.cases}. What, if anything, do its residuals make you suspect?",
        studies.four_verdicts(rng, options, fault, seen),
        shows=Scene(
            panels,
            f"Standardized residuals against fitted values, and in the order of measurement. {seen}",
        ),
        hints=[
            "In each plot, follow the middle of the band from left to right, and then its width. Last, look for gaps and lone points."
        ],
        why=f"The standardized residuals run from {show(z.min(), 1)} to {show(z.max(), 1)}, where a sound model would give about ±2.5. This fit's R² of {show(fit.r2)} could have come with any of these faults, or with none. Only the plots can tell.",
    )


def what_has_to_be_normal(rng: np.random.Generator) -> Question:
    """Judge normality by the residuals, and not by the response."""
    (who, predictor, y), n = pick(rng, LOPSIDED), pick(rng, [100, 120, 150])
    expected = normal_scores(n)
    x = rng.permutation(-np.log(special.ndtr(expected)))
    normal = studies.calm_errors(rng, n) + rng.normal(0, 0.15, n)
    skewed = -np.log(0.01 + special.ndtr(normal)) - 1  # a long tail, with no lone point
    sound = ("none", normal, "The residuals follow the diagonal from end to end.")
    fault, errors, seen = pick(rng, [
        sound,
        sound,
        *[("skew", side * skewed, f"The residuals form a bow, with both ends {'above' if side > 0 else 'below'} the diagonal.") for side in (1, -1)],
        ("outlier", np.where(x == np.sort(x)[n // 2], 7, normal), "The residuals lie along a straight line, but for one far above it."),
    ])  # fmt: skip
    response = y.mean + y.sd * (x - 1 + 0.3 * errors)
    z = np.sort(_fit(x, response).std_residuals)
    over = settings.limits(response, 0.02)
    bars = histogram(response, over, bins=16)
    diagonal = straight(0, 1, (-3, 3), "muted", width=1.5, dash=True)
    panels = [
        Panel([bars], over, (0, 1.08 * bars.y.max()), y.label, title="The response", yticks=[]),
        Panel(
            [diagonal, points(expected, z)],
            (-3, 3),
            settings.limits([*z, -3, 3]),
            "Expected if normal",
            STANDARDIZED,
            title="Normal plot",
        ),
    ]
    options = {
        "none": ("It looks fine: the errors could well be normal", "Follow the points along the diagonal, right to both ends. Do they stay on it?"),
        "skew": ("It is in doubt: the errors are skewed", "Skewed errors bend the whole normal plot into a bow. Is it bowed, or is only the histogram lopsided?"),
        "outlier": ("It is in doubt: one case is an outlier", "Then all points but one would lie along a straight line, and that one far from it."),
        "response": ("It is in doubt: the response must be normal", "The response inherits part of its shape from the predictor. Which part of the model has to be normal?"),
    }  # fmt: skip
    return Choice(
        "A histogram and a normal plot",
        f"A line predicts {y.name} from {predictor} in {n} {who}. Most have a low value of the predictor, and a few a very high one. What do you make of the model's assumption of normality?",
        settings.verdicts(options, fault, seen),
        shows=Scene(
            panels,
            f"A histogram of {y.name} with a long tail to the right, and a normal plot. {seen}",
        ),
        hints=["Only one of the two pictures bears on the assumption. Which?"],
        why=lines(
            "A skewed predictor makes the response skewed too, and that breaks no assumption. Only the errors should be normal.",
            f"In a normal sample of {n}, the residuals would run from about {show(expected[0], 1)} to {show(expected[-1], 1)}. These run from {show(z[0], 1)} to {show(z[-1], 1)}.",
        ),
    )


def find_the_case(rng: np.random.Generator) -> Question:
    """Tell leverage, a large residual and influence apart in a scatterplot."""
    pair = settings.close_pair(rng, 0.85)
    zx, zy = settings.tidy_cloud(rng, 22, pair.r)
    side, up, down = pick(rng, [-1, 1]), pick(rng, [-1, 1]), pick(rng, [-1, 1])
    # Where each marked case stands along x, and how far it lies from the others' line.
    places = {
        "leverage": (side * rng.uniform(6, 6.4), 0),
        "residual": (rng.uniform(-0.2, 0.2), up * rng.uniform(3.1, 3.3)),
        "influence": (-side * rng.uniform(4, 4.3), down * rng.uniform(2.8, 3)),
        "ordinary": (side * rng.uniform(1.2, 1.6), -up * rng.uniform(1.3, 1.5)),
    }  # fmt: skip
    at, off = np.array(list(places.values())).T
    x, y = pair.scaled(0.45 * np.r_[at, zx], 0.4 * np.r_[pair.r * at + off, zy])
    a, b = fitted_line(x[1:], y[1:])
    y[0] = a + b * x[0]  # on the line of all the others, so that it has no reason to pull
    fit, labels = _fit(x, y), dict(zip(places, some(rng, "PQRS", 4), strict=True))
    h, z, d = fit.leverage.to_numpy(), fit.std_residuals.to_numpy(), fit.cooks_distance.to_numpy()
    seen = {
        "leverage": "lies farthest out along x, and close to the line",
        "residual": "lies near the middle of x, and farthest from the line",
        "influence": "lies far out along x, and well off the line",
        "ordinary": "lies fairly near the middle of x, and a little off the line",
    }
    asked, wanted, ask_yourself = pick(rng, [
        ("leverage", "the highest leverage", "Does the response enter into leverage?"),
        ("residual", "the largest residual, up or down", "A residual is the vertical distance from the line."),
        ("influence", "the largest Cook's distance", "To move the line, a case needs both a long lever and a reason to pull."),
    ])  # fmt: skip
    xlim, ylim = settings.limits(x, 0.1), settings.limits([*y, *fit.fitted], 0.12)
    marks = [
        straight(a, b, xlim),
        points(x[4:], y[4:], size=4),
        points(x[:4], y[:4], "highlight", size=6, shape="diamond"),
    ]
    marks += [
        text(x[i], y[i] + np.copysign(0.055, off[i]) * np.ptp(ylim), label)
        for i, label in enumerate(labels.values())
    ]
    order = sorted(places, key=labels.__getitem__)
    row = {key: i for i, key in enumerate(places)}
    return Choice(
        "Four marked cases",
        f"The line is fitted to all {len(x)} {pair.cases}. Which of the four marked cases has {wanted}?",
        settings.verdicts(
            {key: (f"Case {labels[key]}", f"It {seen[key]}. {ask_yourself}") for key in order},
            asked,
            f"It {seen[asked]}.",
        ),
        shows=Scene(
            [Panel(marks, xlim, ylim, pair.x.label, pair.y.label)],
            f"{pair.y.label} against {pair.x.name}, with a line. "
            + " ".join(f"{labels[key]} {seen[key]}." for key in order),
        ),
        in_order=True,
        hints=[
            "Leverage looks only sideways, and a residual only up and down. Cook's distance needs both."
        ],
        why=lines(
            *(
                f"{labels[key]}: leverage {show(h[row[key]])}, standardized residual {show(z[row[key]], 1)}, Cook's distance {show(d[row[key]])}."
                for key in order
            )
        ),
    )


def cooks_distance(rng: np.random.Generator) -> Question:
    """Standardize a residual, and combine it with the leverage."""
    study, k, h = studies.study(rng), whole(rng, 2, 4), between(rng, 0.18, 0.45)
    y, sigma = study.y, rounded(study.y.sd * rng.uniform(0.6, 0.8), 2)
    e = rounded(pick(rng, [-1, 1]) * sigma * rng.uniform(1.2, 2.5), 2)
    z = e / (sigma * (1 - h) ** 0.5)
    d = z**2 / (k + 1) * h / (1 - h)
    meaning = (
        "Above 1, the case is steering the fit."
        if d > 1
        else "That is above 0.5, so look into this case."
        if d > 0.5
        else "That is below 0.5: no alarm, unless it stands far above the rest."
    )
    return Number(
        "The pull of one case",
        d,
        [
            Slip(
                d * (1 - h),
                "The standardized residual allows for leverage too: divide e by σ̂ √(1 − h).",
            ),
            Slip(d * (k + 1) / k, "Divide by k + 1. The intercept is a coefficient too."),
            Slip(d / abs(z), "The standardized residual must be squared."),
            Slip(z, "That is the standardized residual. Now combine it with the leverage."),
        ],
        prompt=f"A model predicts {y.name} from {names(some(rng, study.predictors, k))}, with σ̂ = {y.amount(sigma)}. One {study.case} has a residual of {y.amount(e)} and a leverage of {show(h)}. What is Cook's distance for this {study.case}?",
        hints=[
            "First standardize the residual: z = e / (σ̂ √(1 − h)).",
            "Then D = z² / (k + 1) × h / (1 − h), where k counts the predictors.",
        ],
        why=lines(
            f"z = {exact(e)} / ({exact(sigma)} × √{show(1 - h)}) = {number(z, 4)}, so z² = {number(z**2, 4)}.",
            f"With k = {k} predictors, D = {number(z**2, 4)} / {k + 1} × {show(h)} / {show(1 - h)} = {number(d)}.",
            meaning,
        ),
    )


def act_on_an_odd_case(rng: np.random.Generator) -> Question:
    """Decide what to do about a case that the checks have picked out."""
    study, n = studies.study(rng), 20 * whole(rng, 4, 10)
    y, x, case = study.y, study.predictors[0], study.case
    d, value = between(rng, 1.1, 2.4, 1), x.at(rng.uniform(-1, 1))
    steers = f"One {case} has a Cook's distance of {show(d, 1)}."
    beyond = n // 20 + whole(rng, -1, 1)
    findings = {
        "correct": (f"{steers} Your table gives {x.name} as {x.amount(round(10 * value, 6))}, and the original record says {x.amount(value)}.", "The true value is known, so no case need be lost."),
        "both": (f"{steers} The values are unusual, but they match the original record, and the {case} meets the entry criteria.", f"A distance of {show(d, 1)} says that this {case} matters, not that anything is wrong. Readers should see how much rests on one case."),
        "exclude": (f"{steers} Your table gives {x.name} as {x.amount(999)}, which is impossible. The original record is lost, and the measurement cannot be repeated.", "The value is certainly wrong, and any repair would be a guess."),
        "nothing": (f"The plots show no pattern, but {beyond} standardized residuals lie beyond ±2. The largest is {show(rng.uniform(2.3, 2.8), 1)}, and no Cook's distance is above {show(rng.uniform(0.05, 0.12))}.", f"A sound model puts about 5% beyond ±2, which is {n // 20} of {n}. And no case steers the fit."),
    }  # fmt: skip
    options = {
        "correct": ("Correct the value, and fit again", "That needs a value that is known to be wrong, and a record of the right one. Have you both?"),
        "both": ("Keep the data, and report the fit both with and without", "That is for a case that is real and that steers the fit. Are both true here?"),
        "exclude": ("Treat the value as missing, and say why", "That is the last resort, for a value that must be wrong and cannot be put right. Is it so here?"),
        "nothing": ("Carry on: there is nothing to mend or to mention", "Look at the Cook's distance. Above 1, one case is steering the fit."),
        "trim": ("Remove cases until no residual lies beyond ±2", "After each new fit, others would lie beyond ±2. Where would you stop?"),
    }  # fmt: skip
    action = pick(rng, findings)
    finding, reason = findings[action]
    return Choice(
        "After the checks",
        f"You predict {y.name} from {x.name} in {n} {study.cases}, and check the fit. {finding} What do you do?",
        settings.verdicts(options, action, reason),
        hints=["Does any case steer the fit? If so, is it wrong, or only unusual?"],
        why="Correct what is wrong, and report what is only unusual. A large residual or distance alone is never a reason to remove a case.",
    )

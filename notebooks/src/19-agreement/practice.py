"""Practice for lesson 19: limits of agreement, and what range, noise and averaging do."""

import numpy as np

import settings
from lecturekit.exercises import Choice, Interval, Number, Question, Slip
from lecturekit.explore import Panel, Scene, points, straight
from lecturekit.explore.tools import show
from quick import normal_scores
from settings import between, exact, lines, number, pick

# A new method, the usual one, their unit, the usual mean and SD, and an SD of their differences.
METHODS = [
    ("a wrist cuff", "an arm cuff", "mmHg", 135, 20, 7),
    ("a finger-prick test", "the laboratory's haemoglobin", "g/L", 125, 18, 6),
    ("a skin sensor", "the laboratory's glucose", "mg/dL", 150, 35, 12),
    ("a watch", "the ECG's heart rate", "beats/min", 95, 20, 5),
    ("an ultrasound scan", "the bladder volume by catheter", "mL", 380, 100, 35),
]


def limits_of_agreement(rng: np.random.Generator) -> Question:
    """Work out the limits, and keep them apart from the interval of the bias."""
    new, usual, unit, _, _, typical = pick(rng, METHODS)
    n, sd = int(rng.integers(30, 150)), between(rng, 0.7 * typical, 1.4 * typical, 1)
    bias = pick(rng, [-1, 1]) * between(rng, 0.2 * typical, 0.8 * typical, 1)
    reach, r = 1.96 * sd, between(rng, 0.9, 0.97)
    return Interval(
        "Two methods",
        (bias - reach, bias + reach),
        [
            Slip((bias - reach / n**0.5, bias + reach / n**0.5), "That is the interval of the bias. The limits are about single patients, so do not divide by √n."),
            Slip((-reach, reach), "Centre the limits on the bias, and not on 0."),
            Slip((bias - sd, bias + sd), "One SD to each side holds only two thirds of the differences."),
        ],
        prompt=f"In {n} patients, {new} is compared with {usual}, and r = {exact(r)}. The differences, new minus usual, have a mean of {show(bias, 1)} {unit} and an SD of {exact(sd)}. What are the 95% limits of agreement? Use 1.96.",
        hints=["You need neither n nor r."],
        why=lines(
            f"1.96 × {exact(sd)} = {number(reach, 4)}, which goes to each side of {exact(bias)}.",
            "About 95% of patients have a difference between these limits.",
        ),
    )  # fmt: skip


def read_an_agreement_plot(rng: np.random.Generator) -> Question:
    """See in a Bland–Altman plot how two methods differ."""
    new, usual, unit, mean, sd, typical = pick(rng, METHODS)
    # Each fifth of the range gets the same spread of errors, so that no funnel comes by chance.
    z, spread = np.linspace(-1.8, 1.8, 70), normal_scores(14)
    noise = rng.permuted(np.tile(spread, (5, 1)), axis=1).ravel() + rng.normal(0, 0.15, 70)
    noise -= np.polyval(np.polyfit(z, noise, 1), z)
    sign = pick(rng, [-1, 1])
    shapes = {
        "none": (noise, "an even band around 0"),
        "constant": (noise + 2.4 * sign, "an even band that lies to one side of 0"),
        "trend": (0.7 * noise + 1.5 * sign * z, "a band that slopes across 0"),
        "fan": (noise * (0.15 + 0.55 * (z + 1.8)), "a band around 0 that is narrow on the left and wide on the right"),
    }  # fmt: skip
    options = {
        "none": ("No bias, and an even scatter", "Follow the band from left to right. Is it level, centred on 0, and equally wide?"),
        "constant": ("A bias that is the same throughout", "That would be a level band, clear of 0."),
        "trend": ("A bias that changes with the size", "That would be a band whose middle rises or falls."),
        "fan": ("A scatter that grows with the size", "That would be a band that opens like a funnel."),
    }  # fmt: skip
    advice = {
        "none": "One pair of limits describes everyone. Whether they are narrow enough is a clinical question.",
        "constant": "Subtracting a constant would remove it.",
        "trend": "One bias and one pair of limits would mislead at both ends.",
        "fan": "Take logarithms, and give the limits as ratios.",
    }
    shape = pick(rng, shapes)
    x, over = mean + sd * z, (mean - 2.1 * sd, mean + 2.1 * sd)
    marks = [
        straight(0, 0, over, "muted", width=1.5, dash=True),
        points(x, typical * shapes[shape][0], size=4),
    ]
    panel = Panel(
        marks,
        over,
        (-5.2 * typical, 5.2 * typical),
        f"Mean of the two ({unit})",
        f"Difference ({unit})",
    )
    return Choice(
        "The differences",
        f"In 70 patients, {new} is compared with {usual}. What does the Bland–Altman plot show?",
        settings.verdicts(options, shape, advice[shape]),
        shows=Scene([panel], f"The differences against the means form {shapes[shape][1]}."),
        hints=["Look first at where the middle of the band lies, and then at its width."],
        why="Read it as you would a residual plot.",
    )


def undo_the_dilution(rng: np.random.Generator) -> Question:
    """Go between a true slope and the one that a noisy predictor shows."""
    pair = settings.measured_pair(rng)
    true_sd = settings.rounded(pair.x.sd, 2)
    error_sd = settings.rounded(true_sd * rng.uniform(0.45, 0.9), 2)
    reliability, slope = true_sd**2 / (true_sd**2 + error_sd**2), settings.rounded(pair.slope, 2)
    power = pick(rng, [1, -1])
    asked = {
        1: f"The slope on the true values is {number(slope, 2)} {pair.slope_unit}. What slope do you expect on the recorded ones?",
        -1: f"The slope on the recorded values is {number(slope, 2)} {pair.slope_unit}. Estimate the slope on the true ones.",
    }
    return Number(
        "A noisy predictor",
        slope * reliability**power,
        [
            Slip(slope / reliability**power, "Wrong way round. The error makes the slope flatter than the true one."),
            Slip(slope * (true_sd / (true_sd + error_sd)) ** power, "Reliability is a share of the variance, so square the SDs first."),
            Slip(slope, "Error in the response would leave the slope alone. This error is in the predictor."),
        ],
        prompt=f"In a survey of {pair.cases}, {pair.y.name} is regressed on {pair.x.name}. The true values of {pair.x.name} have an SD of {pair.x.amount(true_sd)}. They are recorded with a random error whose SD is {pair.x.amount(error_sd)}. {asked[power]}",
        hints=["The reliability is the true variance, divided by the true variance plus the error variance."],
        why=lines(
            f"The reliability is {exact(true_sd)}² / ({exact(true_sd)}² + {exact(error_sd)}²) = {number(reliability)}.",
            f"{'Multiply' if power > 0 else 'Divide'} the slope by it, which gives {number(slope * reliability**power)}.",
        ),
    )  # fmt: skip


def what_moves_r_and_slope(rng: np.random.Generator) -> Question:
    """Foresee what the range, noise or a faulty scale does to r and to the slope."""
    pair = settings.measured_pair(rng)
    x, y = pair.x.name, pair.y.name
    changes = {
        "narrow": (f"takes only cases whose {x} is near the middle", "r"),
        "noisy y": (f"records {y} with a large random error", "r"),
        "noisy x": (f"records {x} with a large random error", "both"),
        "shift": (f"records {x} too high, by the same amount in every case", "neither"),
        "scale": (f"records {y} as 20% less than it is, in every case", "slope"),
    }
    reasons = {
        "narrow": "The line and the scatter stay, and there is less spread to explain.",
        "noisy y": "The mean response at each value stays, and the scatter grows.",
        "noisy x": "The cloud is smeared sideways, which loosens it and flattens it.",
        "shift": "The cloud moves sideways in one piece. Only the intercept changes.",
        "scale": "This is a change of unit, which r ignores and the slope does not.",
    }
    options = {
        "r": ("r is nearer 0, and the slope the same", "Does the cloud get looser for its length? And does the mean response still rise or fall as fast?"),
        "slope": ("The slope is nearer 0, and r the same", "r stays only if the cloud keeps its shape, as under a change of unit."),
        "both": ("Both r and the slope are nearer 0", "Random error flattens a slope only when it is in one of the two variables. Which?"),
        "neither": ("Both r and the slope stay the same", "That needs a cloud that is moved without being cut, blurred or squeezed."),
    }  # fmt: skip
    truth = pick(rng, options)
    change = pick(rng, [name for name, (_, effect) in changes.items() if effect == truth])
    return Choice(
        "The same biology, another study",
        f"Among {pair.cases}, {y} follows a straight line in {x}, with r = {exact(round(pair.r, 2))}. A second large study {changes[change][0]}. Compared with the first study, what do you expect of r and of the slope of {y}?",
        settings.verdicts(options, truth, reasons[change]),
        hints=[
            "Picture the cloud. Is it cut, smeared up and down, smeared sideways, moved or squeezed?"
        ],
        why="r depends on the scatter compared with the spread. The slope depends on how the mean response changes.",
    )


def flaw_in_a_comparison(rng: np.random.Generator) -> Question:
    """Tell what shows that two methods agree from what only seems to."""
    new, usual, unit, _, _, typical = pick(rng, METHODS)
    n, r = int(rng.integers(40, 160)), exact(between(rng, 0.9, 0.98))
    reach = round(1.96 * typical * rng.uniform(0.8, 1.2))
    reports = {
        "r": f"In {n} patients the two had r = {r} (p < 0.001).",
        "mean": f"In {n} patients the mean difference was near 0 (paired t test, p = {exact(between(rng, 0.3, 0.9))}).",
        "groups": f"In each of {n // 5} hospitals we took the mean by each method. These means never differed by more than {exact(round(reach / 6, 1))} {unit}.",
        "none": f"In {n} patients the differences formed an even band. Their 95% limits, with their intervals, lay within the ±{reach + 4} {unit} that we had set beforehand.",
    }
    options = {
        "r": ("A correlation is blind to a bias", "Does the report rest on a correlation?"),
        "mean": ("A test of the mean ignores the scatter", "Does the report rest on a test of the patients' mean difference?"),
        "groups": ("Averages of groups hide the patients", "Is each row of this analysis a patient, or a group?"),
        "none": ("Nothing: the evidence fits the claim", "Does the report say how far apart the two can be for one patient?"),
    }  # fmt: skip
    reasons = {
        "r": "r would be the same if one method read far too high, and it grows with the range of the patients.",
        "mean": "Large differences in both directions average to 0. More scatter even makes p larger.",
        "groups": "Errors in single patients cancel in a hospital's mean.",
        "none": "It gives the limits of agreement, and sets them against a clinical need.",
    }
    flaw = pick(rng, reports)
    return Choice(
        "Interchangeable?",
        f"A paper compares {new} with {usual}.\n\n> {reports[flaw]} So either can be used for any one patient.\n\nWhat, if anything, is wrong?",
        settings.verdicts(options, flaw, reasons[flaw]),
        hints=[
            "The claim is about one patient. Which number would tell you how far out that patient's reading can be?"
        ],
        why="Agreement for a patient is shown by the limits of agreement, and by nothing less.",
    )

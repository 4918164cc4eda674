"""Practice for lesson 20: judging a risk score, and the claims that are made for one."""

import numpy as np
from scipy.special import expit, logit

import settings
import studies
from lecturekit.exercises import Choice, Number, Question, Slip
from lecturekit.explore import Panel, Scene, line, points, straight
from settings import between, exact, lines, number, pick, some, table

# Who is scored, the event, and a measurement that predicts it.
SCORES = [
    ("patients leaving hospital", "readmission", "age"),
    ("patients in intensive care", "kidney injury", "creatinine"),
    ("older patients after surgery", "delirium", "age"),
    ("residents of care homes", "hip fracture", "walking speed"),
    ("patients with a treated tumour", "relapse", "tumour size"),
]


def rates_from_counts(rng: np.random.Generator) -> Question:
    """Find sensitivity, specificity or the positive predictive value from a table of counts."""
    cases, event, _ = pick(rng, SCORES)
    ill, well = int(rng.integers(40, 120)), int(rng.integers(200, 500))
    found, cleared = round(ill * rng.uniform(0.55, 0.95)), round(well * rng.uniform(0.55, 0.92))
    rates = {
        "sensitivity": (found, ill, "those with the event who were flagged"),
        "specificity": (cleared, well, "those without the event who were cleared"),
        "positive predictive value": (found, found + well - cleared, "those flagged who had the event"),
    }  # fmt: skip
    asked = pick(rng, rates)
    part, whole, meaning = rates.pop(asked)
    counts = table(
        ["", "Event", "No event"],
        ["Flagged", str(found), str(well - cleared)],
        ["Cleared", str(ill - found), str(cleared)],
    )
    return Number(
        "A score with a threshold",
        100 * part / whole,
        [
            *(Slip(100 * a / b, f"That is the {name}: the share of {words}.") for name, (a, b, words) in rates.items()),
            Slip(100 * part / (ill + well), "Divide by one row or one column, and not by everyone."),
        ],
        prompt=f"A score flags {cases} who are at high risk of {event}.{counts}What is its {asked}, in per cent?",
        hints=["First decide who is being counted: those with the event, those without, or those flagged."],
        why=lines(
            f"The {asked} is the share of {meaning}.",
            f"That is {part} of {whole}, or {number(100 * part / whole)}%.",
        ),
    )  # fmt: skip


def auc_from_pairs(rng: np.random.Generator) -> Question:
    """Work out an AUC as the share of pairs that are in the right order."""
    cases, event, _ = pick(rng, SCORES)
    ill, well = int(rng.integers(3, 5)), int(rng.integers(4, 7))
    risks = np.sort(some(rng, range(5, 90, 5), ill + well))
    # The lowest risk and the highest are fixed, so that the AUC is never 0 or 1.
    lots = np.arange(len(risks) - 2) + rng.normal(0, 4, len(risks) - 2)
    had = np.r_[False, lots >= np.sort(lots)[-ill], False]
    wins = [int((risk > risks[~had]).sum()) for risk in risks[had]]
    won, pairs = sum(wins), ill * well
    with_it, without = (", ".join(map(str, risks[rows])) for rows in (had, ~had))
    return Number(
        "Who was ranked higher?",
        won / pairs,
        [
            Slip(1 - won / pairs, "Count the pairs in which the one with the event has the higher risk."),
            Slip(won / (ill + well), "Divide by the number of pairs, and not of people."),
        ],
        prompt=f"A model gave {ill + well} {cases} these risks of {event}, in per cent.{table(['', 'Risks'], ['Event', with_it], ['No event', without])}What is its AUC in these people?",
        hints=["Pair each one who had the event with each one who did not."],
        why=lines(
            f"There are {ill} × {well} = {pairs} pairs.",
            f"Those with the event win {' + '.join(map(str, wins))} = {won} of them, so the AUC is {number(won / pairs)}.",
        ),
    )  # fmt: skip


def read_a_calibration_plot(rng: np.random.Generator) -> Question:
    """See in a calibration plot how a model's risks go wrong."""
    cases, event, _ = pick(rng, SCORES)
    told = np.linspace(between(rng, 0.06, 0.12), between(rng, 0.86, 0.93), 8)
    shift = rng.uniform(0.8, 1.2)
    shapes = {
        "good": (0, 1, "lie along the diagonal"),
        "high": (-shift, 1, "all lie below the diagonal"),
        "low": (shift, 1, "all lie above the diagonal"),
        "extreme": (0, 0.4 * shift, "lie above the diagonal on the left and below it on the right"),
    }
    options = {
        "good": ("The risks are about right", "Then every point would be close to the dashed line."),
        "high": ("The risks are too high throughout", "Then every group would have fewer events than it was told."),
        "low": ("The risks are too low throughout", "Then every group would have more events than it was told."),
        "extreme": ("The risks are too extreme", "Then the points would cross the dashed line, on a flatter course."),
    }  # fmt: skip
    shape = pick(rng, shapes)
    a, b, looks = shapes[shape]
    x = 100 * told
    y = np.clip(100 * expit(a + b * logit(told)) + rng.uniform(-2, 2, 8), 1, 99)
    marks = [
        straight(0, 1, (0, 100), "muted", width=1.5, dash=True),
        line(x, y, "data", width=1),
        points(x, y),
    ]
    panel = Panel(marks, (0, 100), (0, 100), "Predicted risk (%)", "Observed (%)", square=True)
    return Choice(
        "Told and seen",
        f"A model for {event} is tried on {int(rng.integers(4, 9))},000 other {cases}, in eight groups. What does the plot show?",
        settings.verdicts(options, shape, f"The points {looks}."),
        shows=Scene([panel], f"Observed against predicted risk. The eight points {looks}."),
        hints=["Take one point at each end. What was that group told, and what happened to it?"],
        why=f"The lowest group was told {x[0]:.0f}% and had {y[0]:.0f}%. The highest was told {x[-1]:.0f}% and had {y[-1]:.0f}%.",
    )


def choose_a_model(rng: np.random.Generator) -> Question:
    """Choose between models by their fit less their optimism."""
    cases, event, _ = pick(rng, SCORES)
    sizes = np.cumsum(rng.integers(3, 7, 4))
    best = int(rng.integers(4))
    corrected = int(rng.integers(72, 79)) - 3 * np.abs(np.arange(4) - best)
    optimism = 1 + np.cumsum([0, *rng.integers(4, 6, 3)])
    rows = [
        [str(size), f"{(fair + gap) / 100:.2f}", f"{gap / 100:.2f}"]
        for size, fair, gap in zip(sizes, corrected, optimism, strict=True)
    ]
    options = {
        i: (f"The one with {size} predictors", "Take this model's optimism off its apparent AUC. Does another do better?")
        for i, size in enumerate(sizes)
    }  # fmt: skip
    return Choice(
        "Four models",
        f"Four models for {event} were fitted to the same {cases}, and each was checked by the bootstrap.{table(['Predictors', 'Apparent AUC', 'Optimism'], *rows)}Which has the best estimated AUC for new patients?",
        settings.verdicts(options, best, "It has the highest AUC once the optimism is taken off."),
        hints=["The apparent AUC comes from the very patients that the model was fitted to."],
        why=f"Apparent AUC less optimism gives {', '.join(f'{fair / 100:.2f}' for fair in corrected)}.",
    )


def flaw_in_a_prediction(rng: np.random.Generator) -> Question:
    """Find the flaw in what a paper claims for its model."""
    cases, event, measured = pick(rng, SCORES)
    auc, n = exact(between(rng, 0.76, 0.89)), int(rng.integers(70, 140))
    reports = {
        "own": f"We fitted {n // 6} predictors to {n} patients, in whom the AUC was {auc}. It will be as high in our future patients.",
        "calibration": f"In {10 * n} new patients the AUC was {auc}. So the risks that it gives can be taken at face value.",
        "external": f"After bootstrap correction in our {10 * n} patients, ranking and calibration were good. So it is ready for other countries.",
        "cause": f"The number of blood tests ordered was a strong predictor, also in {10 * n} new patients. So ordering fewer will lower the risk.",
        "cut": f"We split {measured} at its median in our {10 * n} patients. This makes full use of the measurement.",
    }
    options = {
        "own": ("The model was judged on its own data", "Does the claim rest on an uncorrected fit?"),
        "calibration": ("A good ranking is taken for right risks", "Does the claim go from an AUC to the risks themselves?"),
        "external": ("Internal validation is taken for external", "Does the claim carry the model to another population?"),
        "cause": ("A predictor is taken for a cause", "Does the claim say what would happen if something were changed?"),
        "cut": ("Differences within a group are thrown away", "Has a measurement been turned into groups?"),
    }  # fmt: skip
    reasons = {
        "own": "With so few patients for each predictor, the apparent AUC is likely to be far too hopeful.",
        "calibration": "The AUC would be the same if every risk were halved. A calibration plot is needed.",
        "external": "The bootstrap draws from the same patients, and knows nothing of any others.",
        "cause": "Sicker patients get more tests. The tests are a sign of the risk.",
        "cut": "Everyone on one side of the cut now counts as the same.",
    }
    flaw = pick(rng, reports)
    return Choice(
        "A claim for a model",
        f"A paper presents a model for {event} in {cases}.\n\n> {reports[flaw]}\n\nWhat is wrong?",
        studies.four_verdicts(rng, options, flaw, reasons[flaw]),
        hints=["Set the last sentence against the first. What was shown, and in whom?"],
        why="A model has been shown to do only what was tested, in the kind of patient that it was tested on.",
    )

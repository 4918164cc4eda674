"""Practice for lesson 21: reading a result, sizing a study, and asking who is missing."""

import numpy as np

import settings
from lecturekit.exercises import Choice, Number, Question, Slip
from lecturekit.explore.tools import show
from settings import between, capital, exact, lines, number, pick

# A treatment, and the event that it should prevent.
TREATMENTS = [
    ("an antibiotic", "a wound infection"),
    ("an anticoagulant", "a stroke"),
    ("a course of balance training", "a fall"),
    ("a new inhaler", "a severe asthma attack"),
    ("a nurse's home visit", "a readmission"),
]
# An outcome, its unit and its usual standard deviation.
OUTCOMES = [
    ("systolic pressure", "mmHg", 14),
    ("the pain score", "points", 18),
    ("HbA1c", "mmol/mol", 11),
    ("LDL cholesterol", "mg/dL", 28),
]
EXPOSURES = [
    ("Daily coffee", "heart disease"),
    ("Night work", "diabetes"),
    ("Living alone", "a hip fracture"),
    ("Taking antacids", "pneumonia"),
    ("Owning a dog", "a fall"),
]


def number_needed_to_treat(rng: np.random.Generator) -> Question:
    """Turn a risk ratio and a patient's own risk into a number needed to treat."""
    remedy, event = pick(rng, TREATMENTS)
    risk, ratio = int(rng.integers(2, 16)), between(rng, 0.55, 0.85)
    gain = risk * (1 - ratio)
    return Number(
        "From a ratio to patients",
        100 / gain,
        [
            Slip(100 / (risk * ratio), "That uses the risk that remains. Use the fall in risk."),
            Slip(1 / (1 - ratio), "That uses the relative reduction. Of what risk is it a share?"),
            Slip(gain, "That is how many in 100 are spared. How many does it take to spare one?"),
        ],
        tolerance=1,
        prompt=f"In a trial of {remedy}, the risk ratio for {event} within a year was {exact(ratio)}. Untreated, your own patients have a risk of {risk}% in a year. If the same ratio holds for them, how many must you treat to spare one in that year?",
        hints=["Find their risk with treatment. Then divide 100 by the fall in percentage points."],
        why=lines(
            f"With treatment the risk is {risk} × {exact(ratio)} = {exact(risk * ratio)}%, a fall of {show(gain)} points.",
            f"The number needed to treat is 100 / {exact(gain)} = {number(100 / gain, 4)}, which a paper rounds up to a whole patient.",
        ),
    )


def patients_for_a_trial(rng: np.random.Generator) -> Question:
    """Work out how many patients a trial must recruit, allowing for losses."""
    name, unit, usual = pick(rng, OUTCOMES)
    sd = round(usual * rng.uniform(0.85, 1.2))
    effect, loss = round(sd * rng.uniform(0.25, 0.55)), pick(rng, [10, 15, 20, 25])
    needed, kept = (2.8 * sd / (effect * 0.5)) ** 2 + 1, 1 - loss / 100
    return Number(
        "How many to recruit?",
        needed / kept,
        [
            Slip(needed, "That many must be left at the end. Allow for the losses."),
            Slip(needed * kept, "Losses mean recruiting more. Divide by the share that stays."),
            Slip(
                ((2.8 * sd / effect) ** 2 + 1) / kept,
                "Divide by the spread of the predictor too, which is 0.5 for two equal arms.",
            ),
        ],
        tolerance=2.5,
        prompt=f"You plan a trial with two equal arms. A difference of {effect} {unit} in {name} would matter, and patients scatter with σ = {sd} {unit}. You expect to lose {loss}% of them. For 80% power you must analyse n = (2.8 σ / (b sₓ))² + 1, where b is the difference and sₓ is the standard deviation of the 0s and 1s that mark the arms.\n\nHow many must you recruit in all?",
        hints=["With two equal arms, sₓ is 0.5.", "Divide n by the share that will stay."],
        why=lines(
            f"You must analyse (2.8 × {sd} / ({effect} × 0.5))² + 1 = {show(needed, 1)} patients.",
            f"So recruit {show(needed, 1)} / {exact(kept)} = {show(needed / kept, 1)}, rounded up.",
        ),
    )


def read_crude_and_adjusted(rng: np.random.Generator) -> Question:
    """Read across the exposure's row in a table of crude and adjusted ratios."""
    exposure, event = pick(rng, EXPOSURES)
    measure, size = pick(rng, ["OR", "HR"]), pick(rng, [-1, 1]) * rng.uniform(0.4, 0.7)
    # The crude and the adjusted log ratio, as multiples of `size`.
    patterns = {"stays": (1, 1), "goes": (1, 0), "appears": (0, 1), "turns": (1, -0.8)}
    truth = pick(rng, patterns)

    def row(name: str, logs: tuple[float, float], se: float) -> list[str]:
        limits = [np.exp(b + rng.uniform(-0.03, 0.03) + se * np.array([0, -2, 2])) for b in logs]
        return [name, *(f"{show(mid)} ({show(low)}–{show(high)})" for mid, low, high in limits)]

    crude, adjusted = patterns[truth]
    table = settings.table(
        ["", f"Crude {measure} (95% CI)", f"Adjusted {measure} (95% CI)"],
        row("Age, per 10 years", (0.5, 0.45), 0.04),
        row(exposure, (size * crude, size * adjusted), rng.uniform(0.06, 0.1)),
        row("Smoking", (0.4, 0.35), 0.09),
    )
    options = {
        "stays": ("It leaves the association much as it was", "Compare the two ratios in the exposure's row. Are they alike?"),
        "goes": ("It removes nearly all of the association", "No association is a ratio of 1. Is the adjusted ratio near it?"),
        "appears": ("It uncovers an association that was hidden", "No association is a ratio of 1. Is the crude ratio near it?"),
        "turns": ("It reverses the association", "Do the two intervals lie wholly on opposite sides of 1?"),
    }  # fmt: skip
    return Choice(
        "Crude and adjusted",
        f"A cohort study asks whether {exposure.lower()} goes with the risk of {event}. The adjusted model has all the variables shown.{table}What does adjusting do to the answer?",
        settings.verdicts(options, truth, "That is what the exposure's row shows, read against 1."),
        hints=["Find the exposure's row, and compare each of its ratios with 1."],
        why=f"Only the row “{exposure}” answers the question. Its adjusted ratio compares people of the same age and smoking habit, and other confounders may remain.",
    )


def why_values_are_missing(rng: np.random.Generator) -> Question:
    """Tell from the reason for a loss what it does to an analysis."""
    name, _, _ = pick(rng, OUTCOMES)
    stories = {
        "lot": [
            "a computer fault wiped records without regard to whose they were",
            "money ran short, and lots were drawn for who would be called back",
        ],
        "recorded": [
            "the clinic called back fewer of those whose first value, which is on file, was low",
            "older patients, whose values run higher, were invited less often, going by the age on file alone",
        ],
        "unseen": [
            "patients who had got worse since the first visit were too discouraged to come",
            "patients measured it at home, and kept quiet when they disliked the result",
        ],
    }
    options = {
        "lot": ("Completely at random: those who remain are a fair sample", "Has the reason anything to do with the patients' values, seen or unseen?"),
        "recorded": ("At random: a model with the right columns can repair it", "Does the loss depend on something about the patient? If so, is that thing in the table?"),
        "unseen": ("Not at random: ask how bad the lost values could be", "Once you allow for what was recorded, does the lost value itself play any part?"),
    }  # fmt: skip
    reasons = {
        "lot": "The loss has nothing to do with the patients, so it costs only precision.",
        "recorded": "The loss depends only on something that was recorded for everyone.",
        "unseen": "The loss depends on the very value that was not seen.",
    }
    truth, n = pick(rng, stories), int(rng.integers(200, 600))
    return Choice(
        "Who is missing?",
        f"A study wants the mean of {name} after a year. It is missing for {round(n * rng.uniform(0.12, 0.3))} of {n} patients, because {pick(rng, stories[truth])}.\n\nHow are these values missing?",
        settings.verdicts(options, truth, reasons[truth]),
        hints=["Does leaving depend on nothing, on what is on file, or on the missing value?"],
        why="Why values are missing decides what can be done. The number that are missing does not.",
    )


def flaw_in_a_conclusion(rng: np.random.Generator) -> Question:
    """Find where a paper's conclusion goes beyond its numbers."""
    remedy, event = pick(rng, TREATMENTS)
    few, many = 2 * int(rng.integers(25, 45)), 100 * int(rng.integers(25, 60))
    tiny, usual = between(rng, 0.2, 0.3), between(rng, 0.62, 0.78)
    wide = f"{show(usual)} (95% CI {show(usual / 2.6)} to {show(usual * 2.6)})"
    narrow = f"{show(usual)} (95% CI {show(usual / 1.18)} to {show(usual * 1.18)})"
    reports = {
        "curse": f"In {few} patients, the risk ratio was {show(tiny)} (95% CI {show(tiny**2 / 0.93)} to 0.93). As this is significant, hospitals can count on {100 * (1 - tiny):.0f}% fewer cases.",
        "absence": f"In {few} patients, the risk ratio was {wide}. The treatment therefore has no effect.",
        "hazard": f"In {many:,} patients, most of whom had the event during the study, the hazard ratio was {narrow}. So {100 * (1 - usual):.0f}% fewer had had it by the end.",
        "none": f"In {many:,} patients, the risk ratio for this, the registered primary outcome, was {narrow}. The treatment lowers the risk in such patients.",
    }
    options = {
        "curse": ("A small study that is significant tends to exaggerate", "Is the study small, and is its estimate taken at face value?"),
        "absence": ("The interval leaves room for a large benefit", "Does the conclusion deny an effect that the interval allows?"),
        "hazard": ("It reads a ratio of rates as a ratio of risks", "Which kind of ratio is reported?"),
        "none": ("Nothing: the conclusion follows", "Set the conclusion beside the kind of ratio, and both ends of its interval."),
    }  # fmt: skip
    reasons = {
        "curse": "With so few patients only an extreme estimate could be significant, and the interval nearly reaches 1.",
        "absence": "Not significant does not mean absent. The study is too small to tell.",
        "hazard": "When the event is common, the risk ratio is nearer to 1 than the hazard ratio is.",
        "none": "The trial is large, the outcome was planned, and the whole interval is below 1.",
    }
    flaw = pick(rng, reports)
    return Choice(
        "At the journal club",
        f"{capital(remedy)} is meant to prevent {event}. The report of a randomized trial says:\n\n> {reports[flaw]}\n\nWhat, if anything, is the chief objection?",
        settings.verdicts(options, flaw, reasons[flaw]),
        hints=["Look at the size of the study, the kind of ratio and both ends of the interval."],
        why="A conclusion must hold across the interval, and speak of the measure that was estimated.",
    )

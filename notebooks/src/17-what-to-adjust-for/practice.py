"""Practice for lesson 17: reading a diagram, adjusting by hand, and what an adjusted table shows."""

import numpy as np

import settings
from diagrams import diagram
from lecturekit.exercises import Choice, Number, Question, Slip
from lecturekit.explore import Scene
from settings import between, capital, exact, lines, pick, some, term

# An exposure, an outcome and its unit, two levels of a confounder, the usual outcome at the first,
# and how much higher it is at the second.
STRATA = [
    ("coffee drinkers", "systolic pressure", "mmHg", ("Under 50", "50 or over"), 122, 14),
    ("vegetarians", "haemoglobin", "g/L", ("Women", "Men"), 132, 17),
    ("cyclists", "resting heart rate", "beats/min", ("Non-smokers", "Smokers"), 66, 9),
    ("night workers", "HbA1c", "mmol/mol", ("Lean", "Overweight"), 35, 8),
    ("swimmers", "peak flow", "L/min", ("Children", "Teenagers"), 270, 120),
]
# An exposure, a mediator with its unit and how far it moves, an outcome, and a slope between them.
ROUTES = [
    ("A diet", "body weight", "kg", -5, "systolic pressure", "mmHg", 0.9),
    ("A training plan", "muscle mass", "kg", 2, "grip strength", "kg", 1.6),
    ("Smoking in pregnancy", "the length of pregnancy", "days", -4, "birth weight", "g", 25),
    ("A new drug", "LDL cholesterol", "mg/dL", -30, "arterial wall thickness", "µm", 0.8),
    ("A fertilizer", "leaf area", "cm²", 12, "seed yield", "g", 0.4),
]
# An exposure, an outcome, a confounder, a mediator, and a result of both that could select a sample.
CLAIMS = [
    ("running", "knee pain", "age", "the wear of the cartilage", "people seen at a sports clinic, where both running and pain bring them"),
    ("smoking", "heart disease", "income", "the narrowing of the arteries", "inpatients, whom either smoker's lung or a weak heart puts there"),
    ("obesity", "depression", "childhood poverty", "the loss of mobility that it brings", "people referred to a dietitian, as both conditions often are"),
    ("shift work", "diabetes", "education", "the weight gained since starting shifts", "staff at a health check, offered to shift workers and to those with diabetes"),
    ("alcohol", "stroke", "smoking", "the rise in blood pressure that follows drinking", "emergency patients, who come in either drunk or with a stroke"),
]  # fmt: skip


def read_a_diagram(rng: np.random.Generator) -> Question:
    """Find in a causal diagram the variable that must be held fixed, or one that must not."""
    names = dict(
        zip(("confounder", "mediator", "collider", "bystander"), some(rng, "PQRS", 4), strict=True)
    )
    heights = dict(
        zip(some(rng, ["confounder", "mediator", "collider"], 3), (6.5, 4.9, 0.6), strict=True)
    )
    places = {"Exposure": (1.3, 3.0), "Outcome": (8.7, 3.0), names["bystander"]: (9.2, 6.5)}
    places |= {names[role]: (between(rng, 4.4, 5.4, 1), height) for role, height in heights.items()}
    c, m, k, b = names.values()
    arrows = [(c, "Exposure"), (c, "Outcome"), ("Exposure", m), (m, "Outcome")]
    arrows += [("Exposure", k), ("Outcome", k), (b, "Outcome"), ("Exposure", "Outcome")]
    role = pick(rng, ["confounder", "mediator", "collider"])
    asked = {
        "confounder": "Which variable must be held fixed?",
        "mediator": "Which variable, if held fixed, would hide a real part of the effect?",
        "collider": "Which variable, if held fixed, would open a false route that is now shut?",
    }
    about = {
        "confounder": "It points to both, so it opens a back door.",
        "mediator": "The exposure acts on it, and it acts on the outcome.",
        "collider": "Both point to it.",
        "bystander": "It acts on the outcome alone, so it lies on no route from the exposure.",
    }
    options = {
        each: (f"Variable {names[each]}", f"{about[each]} What would holding it fixed do?")
        for each in sorted(names, key=names.__getitem__)
    }
    described = "; ".join(f"{cause} to {result}" for cause, result in sorted(arrows))
    return Choice(
        "Follow the arrows",
        f"You want the total effect of the exposure on the outcome, and you trust this diagram. {asked[role]}",
        settings.verdicts(options, role, f"{about[role]} It is a {role}."),
        shows=Scene(
            [diagram(places, dict.fromkeys(arrows, "ink"))],
            f"A diagram with these arrows: {described}.",
        ),
        in_order=True,
        hints=[
            "For each letter, ask whether its arrows point away from it, through it or into it."
        ],
        why=f"{c} is a confounder, {m} a mediator and {k} a collider. Only the confounder has to be held fixed. {b} may be, and does no harm.",
    )


def adjust_by_hand(rng: np.random.Generator) -> Question:
    """Compare within the levels of a confounder, and average."""
    exposed, outcome, unit, levels, low, gap = pick(rng, STRATA)
    few, many = pick(rng, [(10, 30), (10, 40), (20, 60), (15, 45)])
    counts = pick(rng, [(few, many), (many, few)])
    sign = pick(rng, [-1, 1])
    differences = [sign * between(rng, gap / 8, gap / 2.5, 1) for _ in levels]
    others = [between(rng, low - 2, low + 2, 1), between(rng, low + gap - 2, low + gap + 2, 1)]
    theirs = [round(mean + by, 1) for mean, by in zip(others, differences, strict=True)]
    rows = [
        (level, f"{theirs[i]:.1f} ({counts[i]})", f"{others[i]:.1f} ({counts[1 - i]})")
        for i, level in enumerate(levels)
    ]
    crude = float(np.average(theirs, weights=counts) - np.average(others, weights=counts[::-1]))
    answer = sum(differences) / 2
    return Number(
        "Like with like",
        answer,
        [
            Slip(
                crude,
                "That is the crude difference, which mixes the rows. Compare within each row first.",
            ),
            Slip(2 * answer, "You added the two differences. Take their mean."),
        ],
        prompt=f"Here is the mean {outcome} ({unit}) in a survey, with the number of people in brackets."
        + settings.table(["", capital(exposed), "Others"], *rows)
        + f"What is the difference, {exposed} minus others, adjusted for the grouping in the rows? The two rows count equally.",
        hints=["Find the difference in each row. Then take the mean of the two."],
        why=lines(
            f"Within the rows the differences are {exact(differences[0])} and {exact(differences[1])}.",
            f"Their mean is {exact(answer)} {unit}. The crude difference, {settings.number(crude)}, also holds the gap between the rows.",
        ),
    )


def total_and_direct(rng: np.random.Generator) -> Question:
    """Split a total effect into a direct part and one that passes through a mediator."""
    exposure, mediator, unit, usual, outcome, scale, steepness = pick(rng, ROUTES)
    moved = round(usual * rng.uniform(0.7, 1.4), 1)
    slope = settings.rounded(steepness * rng.uniform(0.7, 1.3), 2)
    through = moved * slope
    direct = settings.rounded(through * rng.uniform(0.3, 0.8), 2)
    total = settings.rounded(direct + through, 3)
    story = f"{exposure} changes {mediator} by {exact(moved)} {unit}. One more unit of that raises {outcome} by {exact(slope)} {scale}. Nothing else confounds these effects."
    route = f"The route through {mediator} carries {exact(moved)} × {exact(slope)} = {exact(through)} {scale}."
    alone = Slip(through, "That is the part that passes through the mediator, and no more.")
    hints = ["Along a route, multiply the steps. The total effect is that plus the direct effect."]
    if rng.random() < 0.5:
        return Number(
            "Two routes",
            direct + through,
            [alone, Slip(direct, "That is the direct effect. Add the other route."), Slip(direct - through, "The two routes add up. Mind the signs.")],
            prompt=f"{story} With {mediator} held fixed, the effect on {outcome} is {exact(direct)} {scale}. What is the total effect?",
            hints=hints,
            why=lines(route, f"The total is {exact(direct)} + {term(exact(through))} = {exact(direct + through)} {scale}."),
        )  # fmt: skip
    return Number(
        "Two routes",
        total - through,
        [alone, Slip(total, "That is the total. Holding the mediator fixed shuts one route."), Slip(total + through, "Take the mediator's route away from the total. Mind the signs.")],
        prompt=f"{story} The total effect on {outcome} is {exact(total)} {scale}. What effect would a model show that holds {mediator} fixed?",
        hints=hints,
        why=lines(route, f"What is left is the direct effect: {exact(total)} − {term(exact(through))} = {exact(total - through)} {scale}."),
    )  # fmt: skip


def flaw_in_an_adjustment(rng: np.random.Generator) -> Question:
    """Name what is wrong with the way in which a study adjusted, or read its table."""
    x, y, confounder, mediator, sample = pick(rng, CLAIMS)
    n = exact(10 * int(rng.integers(40, 400)))
    reports = {
        "mediator": f"In {n} people from the general population we adjusted for {confounder} and for {mediator}. Little association was left, so {x} hardly affects {y}.",
        "collider": f"We studied {n} {sample}. Adjusted for {confounder}, {x} went with less {y}, so it protects.",
        "row": f"In {n} people from the general population we fitted {y} on {x} and {confounder}. The second coefficient gives the whole effect of {confounder}.",
        "rough": f"In {n} people from the general population we recorded {confounder} as high or low, and adjusted for that. So none of the remaining association of {x} with {y} is due to it.",
    }
    options = {
        "mediator": ("It holds a mediator fixed", "Is anything in the model a step from the exposure to the outcome?"),
        "collider": ("Its sample was chosen by a collider", "Do both the exposure and the outcome decide who is in this study?"),
        "row": ("It reads a covariate's row as an effect", "Is the conclusion about the exposure, or about something that was only adjusted for?"),
        "rough": ("It overlooks residual confounding", "Does the conclusion rest on a confounder that was measured roughly?"),
    }  # fmt: skip
    reasons = {
        "mediator": f"{capital(mediator)} is part of how {x} would act, so the model hides that part.",
        "collider": "Someone who is there without the one reason is likely to have the other, which makes the two look opposed.",
        "row": f"If {confounder} acts on {x}, then {x} is a mediator for it, and has been held fixed.",
        "rough": f"Within “high” and within “low”, people still differ in {confounder}.",
    }
    flaw = pick(rng, reports)
    return Choice(
        "An adjusted result",
        f"A draft says:\n\n> {reports[flaw]}\n\nWhat is its chief fault?",
        settings.verdicts(options, flaw, reasons[flaw]),
        hints=[
            "Draw the arrows. Then ask who was studied, what was held fixed, and which row the claim is about."
        ],
        why="Adjusting helps only if it shuts the false routes, and leaves the real ones open.",
    )


def which_way_it_confounds(rng: np.random.Generator) -> Question:
    """Foresee which way a crude difference will move when a confounder is held fixed."""
    exposed, outcome, unit, _, _, gap = pick(rng, STRATA)
    factor = pick(rng, ["age", "body weight", "income", "the altitude of the home"])
    among, acts = pick(rng, [-1, 0, 1, -1, 1]), pick(rng, [-1, 1])
    crude = pick(rng, [-1, 1]) * between(rng, gap / 8, gap / 2, 1)
    level = {-1: "lower than", 0: "the same as", 1: "higher than"}[among]
    options = {
        -1: ("Above the crude difference", "Does the third variable push the exposed group's mean up, or down? Adjusting takes that push away."),
        1: ("Below the crude difference", "Does the third variable push the exposed group's mean up, or down? Adjusting takes that push away."),
        0: ("Near the crude difference", "That needs groups that are alike in it, or an outcome that does not depend on it."),
        2: ("Zero, as the groups are then alike", "They are then alike in one thing. The exposure can still have an effect."),
    }  # fmt: skip
    push = among * acts
    reason = {
        0: "The groups are alike in it, so it cannot confound their comparison.",
        1: "It raises the exposed group's mean, and adjusting takes that away.",
        -1: "It lowers the exposed group's mean, and adjusting gives that back.",
    }[push]
    return Choice(
        "Which way?",
        f"In an invented survey, the crude difference in {outcome}, {exposed} minus others, is {exact(crude)} {unit}. On average, {factor} among the {exposed} is {level} among the others. Within each group, {outcome} {'rises' if acts > 0 else 'falls'} with {factor}.\n\nWhere on the number line will the difference lie, once adjusted for {factor}?",
        settings.verdicts(options, push, reason),
        hints=["If the exposure did nothing at all, which group would have the higher mean?"],
        why="The crude difference is the adjusted one, plus the groups' gap in the confounder times its slope.",
    )

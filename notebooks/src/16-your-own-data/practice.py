"""Practice for lesson 16: what to hold fixed, checking a sheet, and wording a result."""

from typing import Any

import numpy as np
from scipy import special

import settings
import studies
from lecturekit.exercises import Choice, Interval, Number, Question, Slip
from lecturekit.explore.tools import show
from settings import between, capital, exact, lines, number, pick, some
from studies import names, whole

# Who, what they get, what it should improve and how, and the smallest gain that would matter.
TRIALS = [
    ("adults with hypertension", "a low-salt diet", "systolic pressure", "mmHg", "lower", 5),
    ("patients with diabetes", "a coaching app", "HbA1c", "mmol/mol", "lower", 6),
    ("patients with lung disease", "a walking programme", "walking distance", "m", "higher", 30),
    ("pregnant women", "a food supplement", "birth weight", "g", "higher", 100),
    ("patients with knee pain", "a new brace", "pain score", "points", "lower", 10),
    ("children with asthma", "a new inhaler", "peak flow", "L/min", "higher", 20),
]
# A cause and a response, and a third variable in each role with the story that makes it so.
THIRDS = [
    ("exercise", "blood pressure", {
        "confounder": ("age", "Ageing makes people exercise less, and stiffens their arteries."),
        "mediator": ("body weight", "Exercise takes weight off, and a lower weight brings pressure down."),
        "collider": ("clinic attendance", "Sports injuries bring people to the clinic, and so does high pressure."),
    }),
    ("smoking in pregnancy", "birth weight", {
        "confounder": ("family income", "Poverty makes smoking more likely, and worsens a mother's diet, which slows her baby's growth."),
        "mediator": ("blood flow in the placenta", "Smoking narrows the placenta's vessels, and a poorly supplied baby grows less."),
        "collider": ("the number of visits after the birth", "Midwives call more often on smokers, and on light babies."),
    }),
    ("sugar intake", "blood glucose", {
        "confounder": ("shift work", "Night shifts make people snack on sweets, and upset the body clock that controls glucose."),
        "mediator": ("liver fat", "Sugar builds up fat in the liver, and a fatty liver releases more glucose."),
        "collider": ("tooth loss", "Sugar rots the teeth, and high blood glucose damages the gums that hold them."),
    }),
    ("soil nitrogen", "the height of seedlings", {
        "confounder": ("altitude", "The cold higher up slows the release of nitrogen in the soil, and shortens the growing season."),
        "mediator": ("leaf area", "Nitrogen lets a seedling build larger leaves, and these feed its growth."),
        "collider": ("the number of aphids at the end", "Aphids are drawn to plants that are rich in nitrogen, and land more often on tall ones."),
    }),
    ("air pollution", "lung capacity", {
        "confounder": ("family income", "Poverty puts families near busy roads, and in damp houses that harm the lungs."),
        "mediator": ("inflammation of the airways", "Pollution inflames the airways, and inflamed airways hold less air."),
        "collider": ("the number of complaints to the council", "Dirty air makes people complain, and so does being short of breath."),
    }),
]  # fmt: skip


def what_to_hold_fixed(rng: np.random.Generator) -> Question:
    """Tell a confounder from a mediator and a collider, by what acts on what."""
    x, y, thirds = pick(rng, THIRDS)
    role = pick(rng, thirds)
    third, story = thirds[role]
    arrows, reason = {
        "confounder": (f"{x} ← {third} → {y}", "Left free, it would pass for an effect."),
        "mediator": (f"{x} → {third} → {y}", "Holding it fixed would hide part of the effect."),
        "collider": (f"{x} → {third} ← {y}", "Holding it fixed would create a false link."),
    }[role]
    options = {
        "confounder": ("Yes: it is a confounder", f"A confounder is a cause of both. Does this one act on {x}, or the other way round?"),
        "mediator": ("No: it is a mediator", f"A mediator is a step on the way. Does {x} act on it? And does it then act on {y}?"),
        "collider": ("No: it is a collider", f"A collider is a result of both. Does {y} act on it, or the other way round?"),
        "correlated": ("Yes: whatever goes with both must be held fixed", "Confounders, mediators and colliders all go with both. Only one of the three should be held fixed."),
    }  # fmt: skip
    return Choice(
        "A third variable",
        f"You want the whole effect of {x} on {y}. In your {whole(rng, 150, 600)} rows, {third} is clearly correlated with both. Suppose that this is why:\n\n> {story}\n\nShould you hold {third} fixed?",
        settings.verdicts(options, role, reason),
        hints=["Write down the three variables, and draw an arrow from each cause to its result."],
        why=lines(
            f"The arrows are: {arrows}.",
            "The correlations could not have told you. You must know what acts on what.",
        ),
    )


def check_the_summary(rng: np.random.Generator) -> Question:
    """Find a fault in a sheet from the summary of its columns."""
    study, n = studies.study(rng), whole(rng, 80, 200)
    columns = [study.y, *some(rng, study.predictors, 3)]
    values = {
        v: np.round(
            v.mean + v.sd * rng.standard_normal(n - whole(rng, 0, 4)).clip(-2.6, 2.6), v.decimals
        )
        for v in columns
    }
    odd, fault = pick(rng, columns), pick(rng, ["none", "code", "typing", "text"])
    if fault == "code":
        values[odd][: whole(rng, 2, 5)] = -99
        reason = f"The least {odd.name} is −99, which no measurement could be. Empty those cells."
    elif fault == "typing":
        values[odd][0] = round(10 * odd.at(rng.uniform(0, 1)), 6)
        reason = f"The greatest {odd.name} is {odd.amount(values[odd][0])}, about ten times a usual value. Look it up in the records."
    elif fault == "text":
        del values[odd]
        reason = f"{capital(odd.name)} is not in the summary, so it was not read as numbers. Look for a cell such as `{odd.amount(odd.mean)}`."
    else:
        reason = "All four columns are there, and each runs between believable values."
    rows = (
        [v.label, str(len(column)), number(column.mean()), exact(column.min()), exact(column.max())]
        for v, column in values.items()
    )
    options = {
        "none": ("Nothing shows: go on to the plots", "Count the measurements in the summary. Then read every min and every max: could each be real?"),
        "code": ("A code for a missing value was read as a number", "That would show as an impossible min, such as −99. A count a little below the number of rows only means empty cells."),
        "typing": ("A value was typed about ten times too large", "That would show as a max far beyond its mean. Is there one?"),
        "text": ("A column of measurements holds some text", "Such a column drops out of the summary altogether. Has one?"),
    }  # fmt: skip
    return Choice(
        "Did it arrive whole?",
        f"Your sheet records {names(columns)} for {n} {study.cases}. You read it in, and ask for a summary of every column of numbers."
        + settings.table(["", "count", "mean", "min", "max"], *rows)
        + "What, if anything, needs mending in the sheet?",
        settings.verdicts(options, fault, reason),
        hints=[
            "Is every measurement there? Then read min and max, because typing errors live there."
        ],
        why=f"A count below {n} is no fault in itself: those cells are empty, as a missing value should be.",
    )


def rows_in_the_fit(rng: np.random.Generator) -> Question:
    """Count the rows that a model can use, from the pattern of gaps."""
    study, complete = studies.study(rng), whole(rng, 70, 220)
    y, (x, held, unused) = study.y, some(rng, study.predictors, 3)
    no_y, no_x, no_held, no_unused, no_two = some(rng, range(3, 20), 5)
    lost = no_y + no_x + no_held + no_two
    n, used = complete + lost + no_unused, complete + no_unused
    gaps: list[tuple[list[Any], int]] = [
        ([y], no_y),
        ([x], no_x),
        ([held], no_held),
        ([unused], no_unused),
        ([pick(rng, [y, x]), pick(rng, [held, unused])], no_two),
    ]
    rows = (
        [" and ".join(f"`{v.column}`" for v in lacking) + " only" * (len(lacking) == 1), str(count)]
        for lacking, count in some(rng, gaps, 5)
    )
    return Number(
        "Who is in the model?",
        used,
        [
            Slip(
                complete,
                f"`{unused.column}` is not in this model, so a gap there alone costs no row.",
            ),
            Slip(n - no_y, "A row needs every predictor of the model, as well as the response."),
            Slip(used + no_held, "A predictor that is only held fixed must be there too."),
            Slip(used + no_two, "Those who lack two values are left out too."),
            Slip(lost, "That many are left out. How many remain?"),
        ],
        prompt=f"Your sheet has {n} {study.cases}. These have gaps, and the rest are complete."
        + settings.table(["Missing", "Rows"], *rows)
        + f"What is n for `{y.column} ~ {x.column} + {held.column}`?",
        hints=[
            "A row counts only if every column of the formula is filled. Other columns do not matter."
        ],
        why=lines(
            f"The model leaves out {no_y} + {no_x} + {no_held} + {no_two} = {lost} rows. The {no_unused} that lack only `{unused.column}` stay in.",
            f"n = {n} − {lost} = {used}. Report both numbers, and ask whether the gaps fell at random.",
        ),
    )


def _result(rng: np.random.Generator, study: studies.Study, x: studies.Predictor) -> list[float]:
    """A slope that is clearly not 0 and its 95% limits, rounded alike."""
    b = study.slope(x, rng.uniform(0.25, 0.45))
    decimals = settings.decimals_for(b, 3)
    b, reach = round(b, decimals), round(abs(b) * rng.uniform(0.3, 0.7), decimals)
    return [b, round(b - reach, decimals), round(b + reach, decimals)]


def rescale_an_interval(rng: np.random.Generator) -> Question:
    """Carry a slope's interval over to a step that a reader can picture."""
    study = studies.study(rng)
    y, (x, held) = study.y, some(rng, study.predictors, 2)
    (b, low, high), step = _result(rng, study, x), x.step * pick(rng, [1, 1.5, 2])
    return Interval(
        "A larger step",
        (step * low, step * high),
        [
            Slip(
                (step * b + low - b, step * b + high - b),
                "The uncertainty grows with the step too. Scale the limits themselves.",
            ),
            Slip((low, high), f"That is still for {x.amount(1)}."),
            Slip(
                (low / step, high / step), "A larger step goes with a larger difference. Multiply."
            ),
            Slip(
                (-step * low, -step * high),
                f"The sizes are right. Is {y.name} higher or lower where {x.name} is higher?",
            ),
        ],
        prompt=f"In {study.cases}, with {held.name} held fixed, the slope of {y.name} on {x.name} is {exact(b)} {y.unit} per {x.per} (95% interval {exact(low)} to {exact(high)}).\n\nWhat is the 95% interval for the difference in mean {y.name} where {x.name} is {x.amount(step)} higher? Keep the signs.",
        hints=[
            f"Each limit is a slope that the data allow. What would that slope make of {x.amount(step)}?"
        ],
        why=lines(
            f"The lower limit is {exact(step)} × {settings.term(exact(low))} = {exact(step * low)}, and the upper {exact(step)} × {settings.term(exact(high))} = {exact(step * high)}.",
            f"The estimate becomes {exact(step * b)} {y.unit}. The p-value is the same for any step.",
        ),
    )


def flaw_in_a_result(rng: np.random.Generator) -> Question:
    """Check a written result for its parts, and for a verb that claims too much."""
    study, n, gaps = studies.study(rng), whole(rng, 90, 300), whole(rng, 4, 20)
    y, (x, *held) = study.y, some(rng, study.predictors, 3)
    b, low, high = _result(rng, study, x)
    p = settings.p_value(2 * special.ndtr(-1.96 * abs(b) / (high - b)))
    near, far = sorted([abs(low), abs(high)])

    def sentence(flaw: str) -> str:
        size = exact(abs(b)) if flaw == "units" else f"{exact(abs(b))} {y.unit}"
        step = "unit" if flaw == "units" else x.per
        finding = f"mean {y.name} was {size} {'higher' if b > 0 else 'lower'} for each extra {step} of {x.name}"
        if flaw == "cause":
            finding = f"each extra {step} of {x.name} {'raised' if b > 0 else 'lowered'} mean {y.name} by {size}"
        opening = "" if flaw == "held" else f"with {names(held)} held fixed, "
        interval = "" if flaw == "interval" else f"95% interval {exact(near)} to {exact(far)}; "
        rows = (
            ""
            if flaw == "n"
            else f" The model used {n} {study.them}, and left out {gaps} with gaps."
        )
        return capital(f"{opening}{finding} ({interval}{p}).{rows}")

    # The option, what to say when it is wrong, and what to say when it is right.
    parts = {
        "none": ("Nothing: it can go into the report", "Tick off the five parts one by one, and then look at the verb.", "It has all five parts, and it compares without claiming a cause."),
        "units": ("It gives a size without units", "Look at the number again, and at the step that it is for.", "In other units the same slope would be another number."),
        "interval": ("It does not show how precise the size is", "That is the job of the 95% interval. Look in the brackets.", "A p-value does not say which sizes the data allow. The interval does."),
        "held": ("It does not say what was held fixed", "Read how the sentence begins.", "With other things held fixed, the slope would be another one."),
        "n": ("It does not say how many cases it rests on", "Read on to the end.", "A reader needs n, and how many were left out."),
        "cause": ("It claims a cause", "Look at the verb. Does it say that one thing changes another, or only how they go together?", f"These {study.them} were only observed, and may differ in ways that are not in the model."),
    }  # fmt: skip
    flaw = pick(rng, parts)
    return Choice(
        "A sentence for the report",
        f"A student has observed some {study.cases}, and fitted `{y.column} ~ {' + '.join(v.column for v in (x, *held))}`. The checks are sound. The whole of the result reads:\n\n> {sentence(flaw)}\n\nWhat, if anything, is wrong with it?",
        studies.four_verdicts(
            rng, {key: part[:2] for key, part in parts.items()}, flaw, parts[flaw][2]
        ),
        hints=[
            "A result gives its size and direction in units, its interval, its p-value, what was held fixed, and the number of cases."
        ],
        why="The five parts are the size in units, the interval, p, what was held fixed, and n."
        if flaw == "none"
        else f"Mended, it reads: “{sentence('none')}”",
    )


def judge_an_interval(rng: np.random.Generator) -> Question:
    """Set an interval beside 0, and beside the smallest difference that would matter."""
    who, treatment, outcome, unit, better, useful = pick(rng, TRIALS)
    # The ranges of the two limits of the gain, as shares of the smallest useful gain.
    kind, lower, upper = pick(rng, [
        ("open", (-0.7, -0.2), (1.4, 2.2)),
        ("no use", (-0.5, -0.15), (0.55, 0.8)),
        ("small", (0.1, 0.3), (0.6, 0.85)),
        ("some", (0.15, 0.6), (1.5, 2.2)),
        ("useful", (1.2, 1.6), (2.2, 3)),
    ])  # fmt: skip
    low, high = (between(rng, useful * a, useful * b, int(useful < 20)) for a, b in (lower, upper))
    gain, worse = (
        round((low + high) / 2, int(useful < 20)),
        "higher" if better == "lower" else "lower",
    )
    p = settings.p_value(2 * special.ndtr(-1.96 * (high + low) / (high - low)))
    # Each option, and whether it takes the interval to hold 0.
    texts = {
        "open": ("A useful gain is possible, and so is none", True),
        "no use": ("There may be no gain, and a useful one is unlikely", True),
        "small": ("There is a gain, but it seems too small to matter", False),
        "some": ("There is a gain, which may or may not be enough to matter", False),
        "useful": ("There is a gain, and it seems large enough to matter", False),
    }  # fmt: skip
    about_zero = "Does the interval hold 0, or do both limits lie on the same side of it?"
    about_size = f"Compare both limits with {useful} {unit}. The estimate alone cannot settle it, and nor can p."
    options = {
        key: (text, about_size if holds_zero == (low < 0) else about_zero)
        for key, (text, holds_zero) in texts.items()
    }
    place = (
        "lies wholly beyond"
        if low > useful
        else "stops short of"
        if high < useful
        else "holds values on both sides of"
    )
    return Choice(
        "Does it matter?",
        f"In a randomized trial, {who} were given {treatment} or usual care. With {treatment}, mean {outcome} was {show(gain, int(useful < 20))} {unit} {better} (95% interval: {exact(abs(low))} {worse if low < 0 else better} to {exact(high)} {better}; {p}).\n\nA gain of {useful} {unit} or more would matter. What do you conclude?",
        settings.verdicts(
            options,
            kind,
            f"The interval {'holds' if low < 0 else 'excludes'} 0, and {place} {useful}.",
        ),
        hints=[f"Sketch the interval on a line, and mark 0 and {useful} on it."],
        why=lines(
            f"The data allow gains from {exact(low)} to {exact(high)} {unit}{', where a minus sign means harm' if low < 0 else ''}.",
            "The p-value tells you only whether 0 is among them. Whether the gain matters depends on the limits.",
        ),
    )

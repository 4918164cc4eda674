"""Practice for lesson 02: what r measures, what leaves it alone, and how to straighten a bend."""

from collections.abc import Callable
from typing import Any

import numpy as np

import settings
from lecturekit.exercises import Choice, Number, Question, Slip, right, wrong
from lecturekit.explore import Panel, Scene, points, straight
from lecturekit.explore.tools import fitted_line, show
from lecturekit.stats.correlation import pearson
from settings import capital, exact, lines, number, pick, rounded, some, verdicts
from studies import significant

WIDTHS = {
    0.25: "an almost round cloud, with a tilt that is only just visible",
    0.6: "a plump oval, with a tilt that is plain",
    0.85: "a slim oval, shaped like a cigar",
    0.98: "a thin streak, close to a line",
}
# For each rung of the ladder: x, its range, y, its unit, and its values at the two ends.
CURVES = {
    "plain": [
        ("Hours since the last drink", (0, 8), "blood alcohol", "mg/dL", (140, 12)),
        ("Protein in the sample (mg/L)", (10, 120), "absorbance", "milliunits", (70, 840)),
        ("Days since sowing", (4, 20), "root length", "mm", (8, 95)),
    ],
    "log": [
        ("Hours since the injection", (0, 12), "drug level", "mg/L", (48, 3)),
        ("Hours of culture", (0, 6), "cell density", "million/mL", (5, 90)),
        ("Months since vaccination", (1, 12), "antibody level", "units/mL", (900, 55)),
    ],
    "reciprocal": [
        ("Kidney filtration rate (mL/min)", (10, 120), "creatinine", "µmol/L", (780, 65)),
        ("Enzyme added (units)", (1, 12), "clotting time", "s", (180, 15)),
        ("Blood flow (mL/min)", (5, 60), "transit time", "s", (96, 8)),
    ],
}
# How each rung transforms y, and the way back.
RUNGS: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {
    "plain": (lambda y: y, lambda t: t),
    "log": (np.log, np.exp),
    "reciprocal": (lambda y: -1 / y, lambda t: -1 / t),
}


def estimate_r(rng: np.random.Generator) -> Question:
    """Judge the size of r from the width of a cloud."""
    size = pick(rng, WIDTHS)
    pair = settings.open_pair(rng).with_strength(size)
    panel = settings.scatter(*pair.sample(rng, 120), pair.x.label, pair.y.label, square=True)
    options = {
        each: (f"About {show(pair.sign * each)}", f"That would be {look}. This cloud is {'narrower' if each < size else 'wider'}.")
        for each, look in WIDTHS.items()
    }  # fmt: skip
    way = "rises" if pair.r > 0 else "falls"
    return Choice(
        "An eye for r",
        f"Each dot is one of 120 {pair.cases}. What is r?",
        verdicts(options, size, f"This is {WIDTHS[size]}."),
        shows=Scene([panel], f"{pair.y.label} against {pair.x.name}: {WIDTHS[size]}. It {way}."),
        in_order=True,
        hints=[
            "Draw an oval round the dots in your mind. How wide is it, compared with its length?"
        ],
        why=f"The cloud {way}, which gives the sign, and its width gives the size: r = {show(pair.r)}. A cloud stays wide for longer than most people expect.",
    )


def r_from_covariance(rng: np.random.Generator) -> Question:
    """Turn a covariance into r, from variances or from standard deviations."""
    pair = settings.pair(rng)
    x, y = pair.x, pair.y
    covariance = rounded(pair.r * x.sd * y.sd)
    if rng.random() < 0.5:
        given, vx, vy = "Variance", rounded(x.sd**2), rounded(y.sd**2)
        cells, sx, sy = (vx, vy), vx**0.5, vy**0.5
        first = f"The standard deviations are √{exact(vx)} = {number(sx, 4)} and √{exact(vy)} = {number(sy, 4)}."
        slip = Slip(
            covariance / (vx * vy), "You divided by the variances. Take their square roots first."
        )
    else:
        given, sx, sy = "Standard deviation", x.sd, y.sd
        cells = sx, sy
        first = "The table gives standard deviations, so no root is needed."
        slip = Slip(
            covariance / (sx * sy) ** 0.5, "These are standard deviations already. Take no root."
        )
    r = covariance / (sx * sy)
    return Number(
        "From covariance to r",
        r,
        [
            slip,
            Slip(covariance / (sx + sy), "The two standard deviations are multiplied, not added."),
            Slip(
                covariance / sx * sy,
                "Divide by both standard deviations. Put brackets round the whole denominator.",
            ),
        ],
        prompt=f"In a study of {pair.cases}, {x.name} and {y.name} have a covariance of {exact(covariance)}. What is r?"
        + settings.table(["", given], [x.label, exact(cells[0])], [y.label, exact(cells[1])]),
        hints=[
            "r is the covariance, divided by the product of the two standard deviations.",
            "Read the table's heading. A standard deviation is the square root of a variance.",
        ],
        why=lines(
            first,
            f"r = {exact(covariance)} / ({exact(rounded(sx, 4))} × {exact(rounded(sy, 4))}) = {number(r)}.",
            "The units have cancelled, and the result lies between −1 and 1, as it must.",
        ),
    )


def closest_to_a_line(rng: np.random.Generator) -> Question:
    """Rank clouds by the strength of r, and not by their slope or their direction."""
    x_label, y_label, group = pick(rng, [
        ("Dose (mg)", "Change in pulse (beats/min)", "Drug"),
        ("Training (hours)", "Change in blood marker (%)", "Marker"),
        ("Nitrogen (g/m²)", "Change in cover (%)", "Species"),
        ("Hours of exposure", "Change in gene activity (%)", "Gene"),
    ])  # fmt: skip
    strongest = rng.random() < 0.5
    # The size of r and of the slope: the answer, then the cloud whose slope tempts, then a third.
    clouds = (
        [(0.98, 4), (0.8, 10), (0.5, 4.5)] if strongest else [(0.5, 6), (0.98, 2.5), (0.88, 10)]
    )
    signs = [pick(rng, [-1, 1]) for _ in clouds]
    names = [f"{group} {letter}" for letter in some(rng, "PQR", 3)]
    panels, looks, values = {}, {}, {}
    for name, sign, (size, slope) in zip(names, signs, clouds, strict=True):
        zx, zy = settings.tidy_cloud(rng, 50, sign * size)
        x, y = 6 + 2 * zx, zy * slope / size
        marks = [straight(*fitted_line(x, y), (0, 12), width=1.5), points(x, y)]
        panels[name] = Panel(marks, (0, 12), (-34, 34), x_label, y_label, title=name)
        tilt = "steeply" if slope > 8 else "gently"
        width = "hug" if size > 0.9 else "follow" if size > 0.6 else "stray widely from"
        looks[name] = (
            f"{name}: the dots {width} a line that {'rises' if sign > 0 else 'falls'} {tilt}."
        )
        values[name] = (
            f"{name} has r = {show(sign * size)}, and a slope of {number(sign * slope / 2, 2)}."
        )
    options = [
        right(
            names[0],
            f"Its dots keep {'most' if strongest else 'least'} closely to their line, and that is all that the size of r measures.",
        ),
        wrong(
            names[1],
            f"Its line is the {'steepest' if strongest else 'flattest'}. But r is not the slope: how closely do the dots keep to the line?",
        ),
        wrong(
            names[2],
            "Leave aside which way the line runs. Compare how closely the dots keep to it in each plot.",
        ),
    ]
    return Choice(
        "Three clouds",
        f"The three plots have the same axes, and each has its trend line. In which is the correlation **{'strongest' if strongest else 'weakest'}**?",
        sorted(options),
        shows=Scene([panels[name] for name in sorted(names)], " ".join(sorted(looks.values()))),
        in_order=True,
        hints=["The slope says how much y changes with x. The correlation says how consistently."],
        why=lines(*sorted(values.values())),
    )


def what_changes_r(rng: np.random.Generator) -> Question:
    """Know which changes to a scale leave r alone, turn its sign, or alter it."""
    pair = settings.pair(rng)
    v, r = pick(rng, [pair.x, pair.y]), pair.r
    top, error = v.amount(significant(v.mean + 4 * v.sd, 2)), v.amount(significant(v.sd / 2, 1))
    changes = {
        "same": [
            (f"Every {v.name} was recorded {error} too high, and this is corrected.", "A shift moves the mean as well, and leaves every z-score as it was."),
            (f"Every {v.name} is divided by 2.", "The deviations halve and so does the standard deviation, which leaves every z-score as it was."),
            (f"Every {v.name} is written as a percentage of the mean.", "That multiplies every value by one positive number, which leaves every z-score as it was."),
            ("The two variables change places, so that the other one goes across the plot.", "A product of two z-scores is the same in either order."),
        ],
        "mirror": [
            (f"Every {v.name} is replaced by how far it falls short of {top}.", "High values become low ones, so each of their z-scores turns its sign."),
            (f"Every {v.name} is multiplied by −2.", "The 2 cancels in the z-scores. The minus turns the sign of each."),
        ],
        "bent": [
            (f"Every {v.name} is replaced by its {what}.", f"A {what} bends the scale, and changes the z-scores by amounts that depend on the data.")
            for what in ("logarithm", "square root", "square")
        ],
    }  # fmt: skip
    options = {
        "same": (f"Exactly {show(r)}", "That needs every product of z-scores to stay as it was. Does it?"),
        "mirror": (f"Exactly {show(-r)}", "That needs the cloud to be mirrored. Does the highest value become the lowest?"),
        "half": (f"Exactly {exact(r / 2)}", "A slope can be halved by a change of scale. But r is made of z-scores, and has no units."),
        "bent": ("It takes the data to say", "That is so when a scale is bent. Is this one bent, or do equal steps stay equal?"),
    }  # fmt: skip
    effect = pick(rng, changes)
    change, reason = pick(rng, changes[effect])
    return Choice(
        "A change of scale",
        f"In a sample of {pair.cases}, {pair.x.name} and {pair.y.name} have r = {show(r)}. {change}\n\nWhat is r now?",
        verdicts(options, effect, reason),
        hints=["r is the average product of the z-scores. What does the change do to a z-score?"],
        why=f"Shifting, stretching or swapping leaves r at {show(r)}. Mirroring one scale makes it {show(-r)}. Only bending a scale can change its size.",
    )


def straighten_a_curve(rng: np.random.Generator) -> Question:
    """Choose the rung of the ladder of powers on which a relation is straight."""
    rung = pick(rng, RUNGS)
    x_label, span, name, unit, ends = pick(rng, CURVES[rung])
    there, back = RUNGS[rung]
    x = np.linspace(*span, 30)
    low, high = there(np.array(ends, dtype=float))
    y = back(np.linspace(low, high, 30)) * rng.lognormal(0, 0.035, 30)
    titles = {
        "plain": f"{capital(name)} ({unit})",
        "log": f"log({name})",
        "reciprocal": f"−1 / {name}",
    }
    panels, found = [], []
    for each, (transform, _) in RUNGS.items():
        shown = transform(y)
        trend = straight(*fitted_line(x, shown), span, width=1.5)
        panels.append(settings.scatter(x, shown, x_label, titles[each], trend))
        found.append(f"{titles[each]}: r = {show(pearson(x, shown), 3)}.")
    order = list(RUNGS)
    bends = [
        "follow the line" if each == rung else f"lie {'above' if order.index(each) < order.index(rung) else 'below'} the line at both ends"
        for each in order
    ]  # fmt: skip
    check = "Follow its trend line. Are the dots on one side at both ends, and on the other in the middle?"
    options = {
        "plain": ("The values as they are", f"Look at the first plot. {check}"),
        "log": ("The logarithm", f"It is often the best, but not always. Look at the second plot. {check}"),
        "reciprocal": ("The reciprocal", f"One can go too far down the ladder. Look at the third plot. {check}"),
    }  # fmt: skip
    return Choice(
        "The ladder of powers",
        f"The same 30 measurements of {name} are drawn on three scales. On which scale does r describe the relation best?",
        verdicts(options, rung, "On that scale the dots follow a straight line from end to end."),
        shows=Scene(
            panels,
            f"In the first plot the dots {bends[0]}, in the second they {bends[1]}, and in the third they {bends[2]}.",
        ),
        hints=["r measures closeness to a straight line. In which plot is there no bend?"],
        why=lines(*found, "All three sound respectable, and none tells of a bend. Go by the plot."),
    )

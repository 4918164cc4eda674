"""Practice for lesson 14: polynomials, a formula from biology, and smoothers."""

import numpy as np

import settings
import studies
from lecturekit.exercises import Choice, Number, Question, Slip, right, wrong
from lecturekit.explore import Panel, Scene, line, points
from lecturekit.explore.tools import show
from lecturekit.stats.inputs import Floats
from lecturekit.stats.least_squares import solve
from lecturekit.stats.smoothing import smooth
from quick import typical_misses
from settings import Variable, capital, exact, lines, number, pick, plus, rounded, some
from studies import whole

# x and y, where y has a peak near the mean of x.
HUMPS = [
    (Variable("temperature", "", "°C", 36, 5, 5), Variable("enzyme activity", "", "U/L", 84, 12, 10)),
    (Variable("age", "", "years", 34, 9, 10), Variable("grip strength", "", "kg", 47, 2.4, 5)),
    (Variable("time since calving", "", "weeks", 9, 4, 2), Variable("daily milk yield", "", "kg", 36, 2.6, 5)),
    (Variable("water temperature", "", "°C", 15, 4, 2), Variable("weekly growth of trout", "", "g", 12, 1.8, 2)),
    (Variable("time since the dose", "", "hours", 5, 2.4, 2), Variable("drug level", "", "µg/L", 62, 11, 10)),
]  # fmt: skip
# What is measured against time, and over how many of which unit.
RHYTHMS = [
    (Variable("growth hormone", "", "µg/L", 6, 1.6, 1), 24, "hours"),
    (Variable("blood glucose", "", "mg/dL", 115, 16, 10), 18, "hours"),
    (Variable("plankton density", "", "cells/µL", 320, 80, 50), 52, "weeks"),
    (Variable("neutrophil count", "", "cells/µL", 2400, 600, 500), 60, "days"),
    (Variable("heart rate", "", "beats/min", 76, 9, 10), 48, "hours"),
]
# What saturates, with the labels of x and y.
SATURATING = [
    ("an enzyme from the liver", "Substrate (µmol/L)", "Rate (nmol/min)"),
    ("the uptake of glucose by muscle cells", "Glucose (mg/dL)", "Rate (pmol/min)"),
    ("the uptake of nitrate by roots", "Nitrate (µmol/L)", "Rate (nmol/hour)"),
    ("the breakdown of a drug", "Drug level (mg/L)", "Rate (mg/day)"),
]


def predict_from_a_parabola(rng: np.random.Generator) -> Question:
    """Use the coefficients of a centred polynomial."""
    x, y = pick(rng, HUMPS)
    centre, u = (
        round(x.at(rng.uniform(-0.2, 0.2))),
        pick(rng, [-1, -1, 1]) * round(x.sd * rng.uniform(0.8, 1.4)),
    )
    a, at = rounded(y.mean * rng.uniform(0.9, 1.1)), centre + u
    b1 = rounded(pick(rng, [-1, 1]) * rng.uniform(0.3, 0.6) * y.sd / x.sd, 2)
    b2 = rounded(-rng.uniform(0.8, 1.2) * y.sd / x.sd**2, 2)
    fitted = a + b1 * u + b2 * u**2
    return Number(
        "A point on a parabola",
        fitted,
        [
            Slip(
                a + b1 * at + b2 * at**2,
                f"The coefficients belong to the centred x. Subtract {centre} first.",
            ),
            Slip(
                a - b1 * u + b2 * u**2,
                f"That is the other side of the centre. What sign has x − {centre}?",
            ),
            Slip(
                a + b1 * u - b2 * u**2,
                "A square is never negative, so the last term keeps the sign of its coefficient.",
            ),
            Slip(a + b1 * u + b2 * u, f"The last term needs the square of x − {centre}."),
        ],
        digits=3,
        prompt=f"A polynomial of degree 2 predicts {y.name} ({y.unit}) from {x.name} ({x.unit}):\n\n> ŷ = {exact(a)} {plus(b1)} (x − {centre}) {plus(b2)} (x − {centre})²\n\nWhat does it predict at {x.amount(at)}?",
        hints=[f"Work out x − {centre} first. Then put it into both brackets."],
        why=lines(
            f"x − {centre} = {exact(u)}, and its square is {u**2}.",
            f"ŷ = {exact(a)} {plus(b1)} × {settings.term(exact(u))} {plus(b2)} × {u**2} = {number(fitted, 4)} {y.unit}.",
            f"Thanks to centring, the {exact(a)} has a meaning too: it is the prediction at {x.amount(centre)}.",
        ),
    )


def _polynomial_misses(x: Floats, y: Floats, degree: int) -> tuple[float, float]:
    powers = x[:, None] ** np.arange(1, degree + 1)
    return typical_misses(solve(powers, y), powers, y)


def choose_a_degree(rng: np.random.Generator) -> Question:
    """Choose a polynomial by its misses at points left out."""
    (y, span, unit), n = pick(rng, RHYTHMS), whole(rng, 18, 26)
    degrees = sorted([*some(rng, range(1, 7), 3), whole(rng, 8, 11)])
    x, best = np.linspace(-1, 1, n), pick(rng, degrees[:3])
    while True:
        curve = np.polynomial.chebyshev.chebval(x, rng.choice([-0.6, 0.6], best + 1))
        values = y.sd * (curve + rng.normal(0, 0.35, n))
        used, left_out = np.transpose([_polynomial_misses(x, values, degree) for degree in degrees])
        if np.sort(left_out)[1] > 1.08 * left_out[degrees.index(best)]:
            break

    def feedback(degree: int) -> str:
        if degree < best:
            return "A low degree is steady, but it can be too stiff to follow a real bend. Does another do better at points that it has not seen?"
        return "It passes closer to the points that it was fitted to, as a higher degree must. But a new measurement is not one of those."

    i = degrees.index(best)
    return Choice(
        "How many bends?",
        f"{capital(y.name)} was measured {n} times in {span} {unit}. Four polynomials are fitted. Each is also fitted {n} more times, with one point left out, and tried on that point. Here are the typical misses, in {y.unit}."
        + settings.table(
            ["Degree", "At points used", "At points left out"],
            *([str(d), number(used[j]), number(left_out[j])] for j, d in enumerate(degrees)),
        )
        + "Which would you use to predict a new measurement within that time?",
        settings.verdicts(
            {d: (f"Degree {d}", feedback(d)) for d in degrees},
            best,
            "It has the smallest miss at points left out.",
        ),
        in_order=True,
        hints=[
            "One column can only fall as the degree rises, whether or not the curve gets better. Which?"
        ],
        why=lines(
            f"Degree {best} misses a point that it has not seen by about {number(left_out[i])} {y.unit}.",
            f"Degree {degrees[-1]} looks better at its own points, {number(used[-1])} against {number(used[i])}, but misses new ones by {number(left_out[-1])}. It has learnt the noise.",
        ),
    )


def read_a_saturation_curve(rng: np.random.Generator) -> Question:
    """Read the two parameters of a Michaelis–Menten curve off a plot, as starting values."""
    what, xlabel, ylabel = pick(rng, SATURATING)
    top, half = 20 * whole(rng, 3, 25), pick(rng, [8, 12, 16, 20, 24, 40])
    end = half * whole(rng, 7, 13)
    x, grid = end * np.repeat([0.03, 0.07, 0.15, 0.3, 0.5, 0.75, 0.98], 2), np.linspace(0, end, 150)
    y = top * (x / (half + x) + rng.normal(0, 0.022, len(x)))
    other_top, other_half = top * pick(rng, [0.5, 2]), half * pick(rng, [0.25, 4])
    about_v = (
        "V is the height that the curve approaches on the far right. Where does this one level off?"
    )
    about_k = "K is the concentration at half of the top speed. Go across from half of V to the curve, then down."

    def values(v: float, k: float) -> str:
        return f"V = {exact(v)} and K = {exact(k)}"

    panel = Panel(
        [line(grid, top * grid / (half + grid)), points(x, y, size=4)],
        (0, end),
        (0, rng.uniform(1.05, 1.3) * top),
        xlabel,
        ylabel,
    )
    return Choice(
        "A curve that levels off",
        f"The curve is the Michaelis–Menten law, V x / (K + x), for {what}. Which parameters does it have?",
        [
            right(
                values(top, half),
                f"The curve climbs towards {top}, and is halfway there at {half}.",
            ),
            wrong(values(other_top, half), about_v),
            wrong(values(top, other_half), about_k),
            wrong(values(other_top, other_half), f"Find V first, since K depends on it. {about_v}"),
        ],
        shows=Scene(
            [panel],
            f"{ylabel} against {xlabel[0].lower()}{xlabel[1:]}. The curve rises steeply from 0 and levels off. It is at {number(top / 3, 2)} where x is {exact(half / 2)}, at {number(top * 2 / 3, 2)} where x is {2 * half}, and at {number(top * end / (half + end), 2)} where x is {end}.",
        ),
        hints=[
            "V is the top speed, a little above the highest part of the curve. K is the x that gives half of V."
        ],
        why=lines(
            f"At x = {half} the law gives {top} × {half} / ({half} + {half}) = {top // 2}, half of V.",
            f"Even at x = {end} it has reached only {number(top * end / (half + end))}. Such rough readings are good starting values for the search.",
        ),
    )


def judge_a_bandwidth(rng: np.random.Generator) -> Question:
    """See whether a smoother follows the noise, or flattens what is real."""
    (y, span, unit), n = pick(rng, RHYTHMS), 70
    x, waves = np.linspace(0, span, n), rng.uniform(2, 2.8)
    truth = np.sin(2 * np.pi * (waves * x / span + rng.random()))
    values = y.mean + y.sd * (1.3 * truth + 0.4 * studies.calm_errors(rng, n))
    fault, share, seen = pick(rng, [
        ("noise", 0.012, "The curve zigzags from point to point."),
        ("none", 0.15 / waves, "The curve follows each large wave, and the points scatter evenly round it."),
        ("bias", 0.52 / waves, "The curve passes below the points at every peak, and above them in every trough."),
    ])  # fmt: skip
    bandwidth = rounded(share * span, 2)
    curve, grid = smooth(x, values, method="kernel", bandwidth=bandwidth), np.linspace(0, span, 280)
    panel = settings.scatter(x, values, f"Time ({unit})", y.label, line(grid, curve(grid)))
    jagged, flat = (
        "Does the curve turn for single points, or only for runs of them?",
        "At the peaks, do the points lie on both sides of the curve?",
    )
    backwards = "A wider bandwidth averages over more points. Does that make a curve more supple, or stiffer?"
    options = {
        "noise": ("Widen it: the curve follows the noise", jagged),
        "bias": ("Narrow it: the curve flattens real peaks", flat),
        "none": ("Keep it: the curve shows the pattern", f"{jagged} {flat}"),
        "noise, backwards": ("Narrow it: the curve follows the noise", backwards if fault == "noise" else jagged),
        "bias, backwards": ("Widen it: the curve flattens real peaks", backwards if fault == "bias" else flat),
    }  # fmt: skip
    return Choice(
        "A smoother at work",
        f"A kernel smoother has drawn this curve through {n} readings of {y.name}. Each reading has a sizeable measuring error. What would you do about the bandwidth?",
        settings.verdicts(options, fault, seen),
        shows=Scene(
            [panel], f"{y.label} against time. The points rise and fall in large waves. {seen}"
        ),
        hints=[
            "A good curve leaves residuals without a pattern, and does not chase each one of them."
        ],
        why=lines(
            f"A wave takes about {number(span / waves, 2)} {unit}, and the readings are {number(span / (n - 1), 2)} {unit} apart. This kernel reaches {number(bandwidth, 2)} {unit} to each side.",
            "It should reach over several readings, to average out the noise, but over only a small part of a wave.",
        ),
    )


def flaw_in_a_curve(rng: np.random.Generator) -> Question:
    """Find what is wrong with the way in which a curve was fitted or used."""
    (y, span, unit), n = pick(rng, RHYTHMS), whole(rng, 20, 30)
    low, high, s = whole(rng, 3, 5), whole(rng, 11, 15), whole(rng, 30, 90)
    checked = f"Degree {low} had the smallest miss at points left out."
    inside, beyond = round(span * rng.uniform(0.3, 0.7)), round(span * rng.uniform(1.3, 1.6))
    formula = "We fitted a nonlinear formula with five parameters."
    reports = {
        "none": pick(rng, [
            (f"{checked} We use it to estimate the level at {inside} {unit}.", f"The degree was put to a fair test, and {inside} lies within the {span} {unit} observed."),
            (f"{formula} Of {whole(rng, 6, 12)} very different starts, most ended at S = {s} and none lower. We report that fit, and plot it over the data.", "Several starts agree on the deepest valley that was found, and the plot checks the shape."),
            ("We drew a smoother at three bandwidths, and report the two peaks that show in all of them.", "Peaks that survive a change of bandwidth deserve to be taken seriously."),
        ]),
        "beyond": (f"{checked} We use it to estimate the level at {beyond} {unit}.", f"The data end at {span} {unit}. Beyond them the highest power takes over, however well the curve did within."),
        "degree": (f"R² rose from {show(rng.uniform(0.7, 0.85))} at degree {low} to {show(rng.uniform(0.93, 0.98))} at degree {high}. To be safe, we use degree {high}.", f"R² must rise with the degree. With {high + 1} coefficients for {n} points, the curve has room to follow the noise."),
        "start": (f"{formula} The search from our first guess finished at S = {s}, so no other values can fit better.", f"A search only goes downhill. S = {s} may be the bottom of a side valley, so try several starts."),
        "bias": (f"A smoother with a bandwidth of {span // 2} {unit} shows no peak, so there were no brief surges.", f"Each point of that curve averages over much of the {span} {unit}. A brief surge would be flattened out of sight."),
    }  # fmt: skip
    options = {
        "none": ("Nothing: this is sound practice", "Ask how the curve was chosen, where it is used, and whether it could have shown anything else."),
        "beyond": ("It uses a curve outside the data", f"The data run from 0 to {span} {unit}. Is anything claimed beyond that?"),
        "degree": ("It takes a closer fit for a better curve", "Was a more flexible curve preferred here for its fit to the points used?"),
        "start": ("It may have stopped in a local minimum", "That is a risk when a nonlinear search is run only once. Was it?"),
        "bias": ("It may have smoothed a real feature away", "That is a risk when a claim rests on one wide bandwidth. Does this one?"),
    }  # fmt: skip
    flaw = pick(rng, reports)
    report, reason = reports[flaw]
    return Choice(
        "A curve in a report",
        f"{capital(y.name)} was measured {n} times, from 0 to {span} {unit}. The report says:\n\n> {report}\n\nWhat, if anything, is wrong with that?",
        studies.four_verdicts(rng, options, flaw, reason),
        hints=[
            "Is the curve a polynomial, a nonlinear formula or a smoother? Recall how that kind goes wrong."
        ],
        why="Try a polynomial on points left out, and use it only within the data. Give a nonlinear search several starts, and a smoother several bandwidths.",
    )

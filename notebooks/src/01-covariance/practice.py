"""Practice for lesson 01: reading a scatterplot, and what a covariance can and cannot say."""

import numpy as np

import settings
from lecturekit.exercises import Choice, Number, Question, Slip, right, wrong
from lecturekit.explore import Panel, Scene, points, segments, straight, text
from lecturekit.stats.inputs import Floats
from settings import between, capital, exact, lines, number, pick, rounded, some, term, verdicts

# Two measurements and a typical covariance. The first can go into another unit, of which so many
# make one of the old.
CONVERSIONS = [
    ("children", "height", "cm", "mm", 10, "weight", "kg", 60),
    ("men", "height", "cm", "m", 0.01, "lung capacity", "litres", 3),
    ("babies", "birth weight", "kg", "g", 1000, "head girth", "cm", 0.5),
    ("patients", "haemoglobin", "g/dL", "g/L", 10, "resting pulse", "beats/min", -6),
    ("runners", "weekly training time", "hours", "minutes", 60, "resting pulse", "beats/min", -5),
    ("infants", "age", "weeks", "days", 7, "daily sleep", "hours", -8),
    ("trout", "length", "mm", "cm", 0.1, "egg mass", "mg", 420),
]
ROUND_UNITS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)
# What may be wrong with a conclusion, and what to say when it is not that.
FLAWS = {
    "none": ("Nothing: the conclusion follows", "Go through it again. What can a covariance tell you, and what does it need?"),
    "units": ("The size of a covariance depends on the units", "So it does. But does this conclusion rest on a covariance being large or small in its units?"),
    "shape": ("A covariance sees only an overall tilt", "So it does. But does this conclusion rule out a pattern of another shape?"),
    "pairs": ("The values are no longer in their pairs", "Was anything done that parts a case's two values?"),
}  # fmt: skip


def describe_a_scatterplot(rng: np.random.Generator) -> Question:
    """Name the direction, the shape and any surprise in a scatterplot."""
    pair = settings.open_pair(rng)
    zx = np.linspace(-2, 2, 45) + rng.normal(0, 0.04, 45)
    zy = pair.sign * zx + rng.uniform(-0.8, 0.8, 45)
    kind = pick(rng, ["straight", "bend", "stray"])
    seen = f"The dots {'climb' if pair.r > 0 else 'drop'} from left to right"
    if kind == "bend":
        zy = pair.sign * (0.9 - 3.6 * np.exp(-1.3 * (zx + 2))) + rng.normal(0, 0.14, 45)
        seen += ", steeply at first, and then hardly at all."
    elif kind == "stray":
        side = pick(rng, [-1, 1])
        zx[22], zy[22] = 1.8 * side, -2.4 * side * pair.sign
        seen += " in an even band, and one sits alone in an empty corner."
    else:
        seen += ", all in one even band."
    shapes = {
        "straight": ("straight, with no surprises", "Look along the whole cloud, and into the corners. Does one straight band hold every dot?"),
        "bend": ("with a clear bend", "Lay a pencil along the cloud. Does the cloud curve away from it?"),
        "stray": ("straight, with one dot far from the rest", "Every cloud has an edge. Is any dot really on its own?"),
    }  # fmt: skip
    options = {
        (sign, shape): (f"{way}, {words}", check if sign == pair.sign else "Start with the direction. Read the plot from left to right.")
        for sign, way in [(1, "Rising"), (-1, "Falling")]
        for shape, (words, check) in shapes.items()
    }  # fmt: skip
    panel = settings.scatter(*pair.scaled(zx, zy), pair.x.label, pair.y.label)
    return Choice(
        "Plot first",
        f"Each dot is one of 45 {pair.cases}. Which description fits?",
        verdicts(options, (pair.sign, kind), seen),
        shows=Scene([panel], f"{pair.y.label} against {pair.x.name}. {seen}"),
        hints=["Ask in turn: which direction, which shape, and any surprises?"],
        why=f"The covariance here is {number(np.cov(*pair.scaled(zx, zy))[0, 1])}. Its sign gives the direction. Only the plot can show a bend or a stray dot.",
    )


def _deviations(rng: np.random.Generator, n: int) -> Floats:
    """Small whole numbers that add up to 0, so that the mean is a round number."""
    while True:
        found = rng.integers(-4, 5, n)
        if found.sum() == 0 and len(set(found)) >= n - 1:
            return found.astype(float)


def covariance_by_hand(rng: np.random.Generator) -> Question:
    """Compute a covariance from four or five pairs."""
    pair, n = settings.pair(rng), pick(rng, [4, 5])
    u, v = _deviations(rng, n), _deviations(rng, n)
    while u @ v * pair.sign <= 0:
        v = _deviations(rng, n)
    # Deviations come in a round unit, so that the arithmetic can be done on paper.
    x_unit, y_unit = (max(u for u in ROUND_UNITS if u <= each.sd / 2) for each in (pair.x, pair.y))
    x_mean, y_mean = round(pair.x.mean), round(pair.y.mean)
    dx, dy = u * x_unit, v * y_unit
    x, y, total = x_mean + dx, y_mean + dy, float(dx @ dy)

    def listed(values: Floats) -> str:
        return ", ".join(map(exact, values))

    return Number(
        "A covariance by hand",
        total / (n - 1),
        [
            Slip(total / n, "You divided by n. The covariance divides by n − 1."),
            Slip(total, "That is the sum of the products. One step is left."),
            Slip(
                x @ y / (n - 1), "You multiplied the values themselves. Subtract each mean first."
            ),
        ],
        prompt=f"Here are {n} {pair.cases}. What is the covariance of the two measurements?"
        + settings.table(
            [capital(pair.case), pair.x.label, pair.y.label],
            *([str(i + 1), exact(x[i]), exact(y[i])] for i in range(n)),
        ),
        hints=[
            f"The means are {pair.x.amount(x_mean)} and {pair.y.amount(y_mean)}. Write down the two deviations in each row.",
            "Multiply the two deviations in each row, minding their signs. Add up, and divide by n − 1.",
        ],
        why=lines(
            f"Subtract the mean {pair.x.name}, {exact(x_mean)}: {listed(dx)}.",
            f"Subtract the mean {pair.y.name}, {exact(y_mean)}: {listed(dy)}.",
            f"Multiply: {listed(dx * dy)}. These add up to {exact(total)}.",
            f"Divide by n − 1: {exact(total)} / {n - 1} = {number(total / (n - 1))}.",
        ),
    )


def largest_rectangle(rng: np.random.Generator) -> Question:
    """See which case pulls a covariance up or down the most."""
    pair, pull = settings.pair(rng), pick(rng, [-1, 1])
    way = "up" if pull > 0 else "down"
    # Where each named case lies, in standard deviations, if the pull is upwards.
    places = np.array([(1.5, 1.5), (-1.9, 1.8), (-2.6, -0.15), (-0.6, -0.7)])
    places = places * rng.uniform(0.9, 1.1, (4, 2)) * [1, pull] * pick(rng, [-1, 1])
    crowd = 0.7 * np.column_stack(settings.tidy_cloud(rng, 14, pair.r))
    crowd -= places.sum(axis=0) / len(crowd)  # so that the means are those of the setting
    x, y = pair.scaled(*np.vstack([places, crowd]).T)
    dx, dy = ([rounded(value, 2) for value in each] for each in (x - x.mean(), y - y.mean()))
    names = some(rng, "PQRS", 4)
    xlim, ylim = settings.limits(x, 0.12), settings.limits(y, 0.12)
    marks = [
        straight(pair.y.mean, 0, xlim, "muted", width=1.5, dash=True, label="The two means"),
        segments(pair.x.mean, ylim[0], pair.x.mean, ylim[1], "muted", dash=True),
        points(x[4:], y[4:], size=3, alpha=0.35),
        points(x[:4], y[:4], "highlight", size=6),
        *(text(x[i] + 0.13 * pair.x.sd, y[i], names[i], align="left") for i in range(4)),
    ]
    offsets = sorted(f"{names[i]} by {exact(dx[i])} and {exact(dy[i])}" for i in range(4))
    products = (
        f"{names[i]}: {exact(dx[i])} × {term(exact(dy[i]))} = {exact(dx[i] * dy[i])}"
        for i in range(4)
    )
    who = [f"{capital(pair.case)} {name}" for name in names]
    options = [
        right(who[0], f"Its rectangle is large, and counts {'plus' if pull > 0 else 'minus'}."),
        wrong(who[1], "Its rectangle is large. But what are the signs of its two deviations?"),
        wrong(who[2], "It lies far from one mean. An area needs both a width and a height."),
        wrong(
            who[3],
            "It pulls the right way. But the cases do not get equal votes: how large is its rectangle?",
        ),
    ]
    return Choice(
        "Four cases",
        f"Each dot is one of 18 {pair.cases}. Of the four that have a letter, which pulls the covariance **{way}** the most?",
        sorted(options),
        shows=Scene(
            [Panel(marks, xlim, ylim, pair.x.label, pair.y.label)],
            f"Four dots differ from the two means: {'; '.join(offsets)}.",
        ),
        in_order=True,
        hints=[
            "For each letter, picture the rectangle between its dot and the crossing of the dashed lines.",
            "Top right and bottom left count plus. The other two corners count minus.",
        ],
        why=lines("Each case adds the product of its two deviations.", *sorted(products)),
    )


def change_of_units(rng: np.random.Generator) -> Question:
    """Follow a covariance through a change of units and a shift."""
    who, x, old, new, factor, y, unit, typical = pick(rng, CONVERSIONS)
    before, shift = rounded(typical * rng.uniform(0.7, 1.4), 2), between(rng, 0.2, 0.6, 1)
    shift = shift if unit in ("litres", "hours", "cm") else round(10 * shift)
    fault, mend = pick(rng, [("high", "taken off"), ("low", "added to")])
    moved = shift if fault == "low" else -shift
    return Number(
        "New units",
        float(before * factor),
        [
            Slip(
                before,
                f"The {who} are the same, but the numbers are not. What happens to a deviation in {x}?",
            ),
            Slip(
                before / factor,
                f"Write 1 {settings.SINGULAR.get(old, old)} in {new}. Do the numbers grow or shrink?",
            ),
            Slip(
                before * factor**2,
                f"That is what happens to the variance of {x}, which has it in both places.",
            ),
        ],
        prompt=f"In a group of {who}, {x} ({old}) and {y} ({unit}) have a covariance of {exact(before)}. Then two things are changed.\n\n- {capital(x)} is written in {new}.\n- {capital(y)} was recorded too {fault}, so {exact(shift)} {unit} is {mend} every value.\n\nWhat is the covariance now?",
        hints=[
            "The covariance is built from deviations. Take the changes in turn: what does each do to a deviation from the mean?"
        ],
        why=lines(
            f"In {new}, each deviation in {x} is multiplied by {exact(factor)}, and so is each product.",
            f"Every value of {y} moves by {exact(moved)}, and so does their mean. Those deviations stay as they were.",
            f"The covariance is {exact(before)} × {exact(factor)} = {exact(before * factor)}. The relation is no stronger and no weaker.",
        ),
    )


def flaw_in_a_covariance(rng: np.random.Generator) -> Question:
    """Tell what a covariance shows from what it cannot show."""
    pair, other = (each.varied(rng) for each in some(rng, settings.PAIRS, 2))
    x, y = pair.x.name, pair.y.name
    value, second = (rounded(each.r * each.x.sd * each.y.sd, 2) for each in (pair, other))
    found = f"In {pair.cases}, {x} ({pair.x.unit}) and {y} ({pair.y.unit}) have a covariance of"
    tendency = f"higher {x} tends to go with {'higher' if value > 0 else 'lower'} {y}"
    claims = {
        "none": [
            (f"{found} {exact(value)}. So, on the whole, {tendency}.", "The claim uses only the sign, and the sign gives the direction."),
            (f"I sorted whole rows of my table by {x}. {found} {exact(value)}. So, on the whole, {tendency}.", "Sorting whole rows keeps every pair together, and the claim uses only the sign."),
        ],
        "units": [
            (f"{found} {exact(value)}. In {other.cases}, {other.x.name} ({other.x.unit}) and {other.y.name} ({other.y.unit}) have {exact(second)}. So the {'first' if abs(value) > abs(second) else 'second'} relation is the closer one.", "The two numbers are in different units, and other units could reverse their order."),
            (f"{found} {exact(value)}. That is {'far from 0, so the relation is strong' if abs(value) >= 10 else 'a small number, so the relation is weak'}.", f"Write {x} in another unit, and the covariance becomes as large or as small as you like."),
        ],
        "shape": [
            (f"{found} exactly 0. So the scatterplot can show no pattern at all.", "In a V or an arch, the rectangles of the two arms cancel."),
            (f"{found} {exact(value)}. So the cloud must {'rise' if value > 0 else 'fall'} all the way, with no bend.", "A cloud can bend, or even turn back, and still have this sign overall."),
        ],
        "pairs": [
            (f"I sorted each column of my table by itself, from low to high. {found} {exact(abs(value))}. So, on the whole, higher {x} tends to go with higher {y}.", "Two columns that are sorted separately always rise together, whatever the true relation."),
        ],
    }  # fmt: skip
    flaw = pick(rng, claims)
    claim, reason = pick(rng, claims[flaw])
    return Choice(
        "A student's conclusion",
        f"A student writes:\n\n> {claim}\n\nWhat, if anything, spoils the conclusion?",
        verdicts(FLAWS, flaw, reason),
        hints=[
            "Were the pairs kept together? And is the conclusion about direction, about strength, or about shape?"
        ],
        why=f"From true pairs of {x} and {y}, a covariance gives the overall direction. It gives neither the strength nor the shape.",
    )

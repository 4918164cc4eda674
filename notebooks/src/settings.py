"""What the lessons' practice problems share: invented settings, pictures and ways to write numbers.

The values are plausible, and come from no study.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd

from lecturekit.exercises.choices import Option, right, wrong
from lecturekit.exercises.rounding import decimals_for
from lecturekit.explore import Limits, Mark, Panel, points, straight
from lecturekit.explore.tools import cloud, show
from lecturekit.plots.style import GROUP_COLORS, SHAPES
from lecturekit.stats.inputs import Floats

T = TypeVar("T")

# Drawing lots


def pick(rng: np.random.Generator, items: Iterable[T]) -> T:
    return some(rng, items, 1)[0]


def some(rng: np.random.Generator, items: Iterable[T], count: int) -> list[T]:
    """So many different items, in random order."""
    stock = list(items)
    return [stock[i] for i in rng.permutation(len(stock))[:count]]


def between(rng: np.random.Generator, low: float, high: float, decimals: int = 2) -> float:
    return round(float(rng.uniform(low, high)), decimals)


# Numbers and words


def rounded(value: float, digits: int = 3) -> float:
    """To so many significant digits, but keeping all before the point: what `number` shows."""
    return round(float(value), max(decimals_for(value, digits), 0))


def number(value: float, digits: int = 3) -> str:
    """So many significant digits, zeros included, with a real minus sign: 0.250, −12.3, 3,254."""
    return show(value, max(decimals_for(rounded(value, digits), digits), 0))


def exact(value: float) -> str:
    """A number that is already round, with no zeros added: 0.25, −12, 3,250."""
    return show(value, 8).rstrip("0").rstrip(".")


def term(text: str) -> str:
    """A written number as it stands inside a sum or a product: in brackets, if it is negative."""
    return f"({text})" if text.startswith("−") else text


def p_value(p: float) -> str:
    """As a paper gives it: "p = 0.032", "p < 0.001"."""
    return "p < 0.001" if p < 0.001 else f"p = {show(p, 3 if p < 0.1 else 2)}"


def plus(value: float) -> str:
    """A round number as it is added to a sum: "+ 3", "− 0.45"."""
    return f"{'−' if value < 0 else '+'} {exact(abs(value))}"


def equation(a: float, b: float) -> str:
    """A line whose coefficients are already round: "ŷ = 12.3 − 0.45 x"."""
    return f"ŷ = {exact(a)} {plus(b)} x"


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def lines(*steps: str) -> str:
    """The steps of a worked solution, one to a line."""
    return "  \n".join(steps)


def table(header: Sequence[str], *rows: Sequence[str]) -> str:
    """A Markdown table, with the blank lines around it. All but the first column are set right."""
    rule = ["---", *["--:"] * (len(header) - 1)]
    return "\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows)) + "\n\n"


def verdicts(options: Mapping[Any, tuple[str, str]], truth: Any, reason: str) -> list[Option]:
    """Options that take turns at being right. Each is its text, and what to say when it is not."""
    return [
        right(text, reason) if key == truth else wrong(text, feedback)
        for key, (text, feedback) in options.items()
    ]


def shortlist(
    rng: np.random.Generator, options: Mapping[Any, T], truth: Any, count: int = 4
) -> dict[Any, T]:
    """The right one of many options, and enough of the others to make up the count."""
    others = some(rng, (key for key in options if key != truth), count - 1)
    return {key: options[key] for key in (truth, *others)}


# Settings


@dataclass(frozen=True)
class Variable:
    name: str  # singular, as it stands inside a sentence
    column: str  # its name in a formula or a regression table
    unit: str
    mean: float  # at least three standard deviations above 0
    sd: float
    step: float  # a round difference worth talking about, near one standard deviation

    @property
    def label(self) -> str:
        return f"{capital(self.name)} ({self.unit})"

    @property
    def per(self) -> str:
        """One of its units, as in "per year"."""
        return SINGULAR.get(self.unit, self.unit)

    @property
    def decimals(self) -> int:
        """To how many it is measured."""
        return max(decimals_for(self.sd, 2), 0) if self.sd < 5 else 0

    def amount(self, value: float) -> str:
        """A round value with its unit: "1 year", "2.5 years"."""
        return f"{exact(value)} {self.per if value == 1 else self.unit}"

    def at(self, z: float) -> float:
        """The measurement that lies about z standard deviations from the mean."""
        return round(self.mean + z * self.sd, self.decimals)

    def varied(self, rng: np.random.Generator) -> Self:
        """The same variable in another sample, with a mean and a standard deviation fit to print."""
        decimals = max(decimals_for(self.sd, 2), 0)
        mean = round(self.mean + self.sd * rng.uniform(-0.1, 0.3), decimals)
        return replace(self, mean=mean, sd=round(self.sd * rng.uniform(0.85, 1.05), decimals))


@dataclass(frozen=True)
class Pair:
    """A predictor and a response, observed once in each case. Nobody is treated or followed up."""

    case: str  # "woman"
    cases: str  # "women"
    x: Variable
    y: Variable
    r: float  # a typical correlation

    @property
    def sign(self) -> int:
        return 1 if self.r > 0 else -1

    @property
    def slope(self) -> float:
        return self.r * self.y.sd / self.x.sd

    @property
    def intercept(self) -> float:
        return self.y.mean - self.slope * self.x.mean

    @property
    def slope_unit(self) -> str:
        return f"{self.y.unit} per {self.x.per}"

    @property
    def formula(self) -> str:
        return f"{self.y.column} ~ {self.x.column}"

    def varied(self, rng: np.random.Generator) -> Self:
        r = between(rng, self.r - 0.1, self.r + 0.1)
        return replace(self, x=self.x.varied(rng), y=self.y.varied(rng), r=r)

    def with_strength(self, size: float) -> Self:
        """The same setting with a correlation of this size, in its natural direction."""
        return replace(self, r=self.sign * size)

    def scaled(self, zx: Floats, zy: Floats) -> tuple[Floats, Floats]:
        """z-scores as measurements."""
        return self.x.mean + self.x.sd * zx, self.y.mean + self.y.sd * zy

    def sample(self, rng: np.random.Generator, n: int) -> tuple[Floats, Floats]:
        """n cases with exactly its means, standard deviations and r, and none far out."""
        return self.scaled(*tidy_cloud(rng, n, self.r))

    def frame(self, rng: np.random.Generator, n: int) -> pd.DataFrame:
        """A sample as a table, for `lk.regress(pair.formula, ...)`."""
        return pd.DataFrame(
            dict(zip((self.x.column, self.y.column), self.sample(rng, n), strict=True))
        )


SINGULAR = {
    "years": "year",
    "weeks": "week",
    "days": "day",
    "hours": "hour",
    "litres": "litre",
    "beats/min": "beat/min",
}

# fmt: off
PAIRS = [
    Pair("adult", "adults", Variable("age", "age", "years", 52, 10, 10), Variable("systolic blood pressure", "systolic", "mmHg", 132, 16, 10), 0.45),
    Pair("man", "men", Variable("height", "height", "cm", 177, 7, 10), Variable("lung capacity", "capacity", "litres", 4.8, 0.7, 0.5), 0.6),
    Pair("baby", "babies", Variable("gestational age", "gestation", "weeks", 38, 1.5, 2), Variable("birth weight", "weight", "g", 3150, 460, 500), 0.6),
    Pair("patient", "patients with diabetes", Variable("fasting glucose", "glucose", "mmol/L", 8.6, 1.6, 2), Variable("HbA1c", "hba1c", "mmol/mol", 60, 10, 10), 0.7),
    Pair("child", "children", Variable("height", "height", "cm", 136, 12, 10), Variable("peak flow", "flow", "L/min", 270, 54, 50), 0.75),
    Pair("woman", "older women", Variable("body weight", "weight", "kg", 69, 10, 10), Variable("bone density", "density", "mg/cm²", 860, 120, 100), 0.45),
    Pair("adult", "adults", Variable("daily salt intake", "salt", "g", 9.2, 2.1, 2), Variable("diastolic blood pressure", "diastolic", "mmHg", 81, 9, 10), 0.3),
    Pair("student", "students", Variable("forearm girth", "forearm", "cm", 26, 2.4, 2), Variable("grip strength", "grip", "kg", 38, 8.5, 10), 0.7),
    Pair("man", "men", Variable("waist girth", "waist", "cm", 96, 11, 10), Variable("uric acid", "urate", "µmol/L", 350, 66, 50), 0.4),
    Pair("bird", "great tits", Variable("wing length", "wing", "mm", 75, 2.3, 2), Variable("body mass", "mass", "g", 18.4, 1.3, 1), 0.55),
    Pair("seedling", "oak seedlings", Variable("leaf area", "leaf_area", "cm²", 140, 34, 50), Variable("root mass", "root_mass", "g", 5.2, 1.3, 1), 0.7),
    Pair("trout", "trout", Variable("body length", "length", "cm", 36, 5.5, 5), Variable("egg mass", "egg_mass", "mg", 74, 13, 10), 0.6),
    Pair("adult", "adults", Variable("age", "age", "years", 56, 11, 10), Variable("kidney filtration rate", "filtration", "mL/min", 88, 15, 10), -0.55),
    Pair("runner", "runners", Variable("weekly training time", "training", "hours", 6.2, 1.8, 2), Variable("resting heart rate", "heart_rate", "beats/min", 58, 7, 5), -0.45),
    Pair("smoker", "smokers", Variable("duration of smoking", "smoking", "years", 27, 8, 10), Variable("peak flow", "flow", "L/min", 430, 78, 50), -0.45),
    Pair("person", "retired people", Variable("age", "age", "years", 77, 5.5, 5), Variable("walking speed", "speed", "cm/s", 108, 19, 20), -0.5),
    Pair("woman", "women", Variable("BMI", "bmi", "kg/m²", 27, 3.8, 5), Variable("HDL cholesterol", "hdl", "mg/dL", 58, 12, 10), -0.4),
    Pair("athlete", "athletes", Variable("age", "age", "years", 44, 9, 10), Variable("maximum heart rate", "heart_rate", "beats/min", 177, 11, 10), -0.7),
    Pair("patient", "patients with heart failure", Variable("lung artery pressure", "pressure", "mmHg", 32, 7.5, 10), Variable("walking distance", "distance", "m", 340, 78, 50), -0.5),
    Pair("stream", "streams", Variable("water temperature", "temperature", "°C", 14, 3.2, 5), Variable("dissolved oxygen", "oxygen", "mg/L", 9.8, 1.2, 1), -0.75),
    Pair("tree", "mountain pines", Variable("altitude", "altitude", "m", 1400, 260, 200), Variable("needle length", "needle", "mm", 52, 8, 10), -0.6),
    Pair("tadpole", "tadpoles", Variable("pond temperature", "temperature", "°C", 19, 2.6, 2), Variable("development time", "development", "days", 68, 11, 10), -0.7),
]
# Nobody knows beforehand how these are related, so a problem may give them any r.
OPEN_PAIRS = [
    Pair("patient", "patients", Variable("dose", "dose", "mg", 60, 8, 10), Variable("symptom score", "symptoms", "points", 45, 5.5, 5), 0.5),
    Pair("bird", "finches", Variable("beak length", "beak", "mm", 13, 0.9, 1), Variable("song pitch", "pitch", "kHz", 4.5, 0.4, 0.5), 0.5),
    Pair("plant", "plants", Variable("leaf area", "leaf_area", "cm²", 40, 4.5, 5), Variable("seed mass", "seed_mass", "mg", 24, 2.4, 2), 0.5),
    Pair("mouse", "mice", Variable("daily food intake", "food", "g", 4.5, 0.45, 0.5), Variable("running distance", "running", "km", 7, 0.8, 1), 0.5),
    Pair("adult", "adults", Variable("daily protein intake", "protein", "g", 85, 10, 10), Variable("hormone level", "hormone", "nmol/L", 20, 2.4, 2), 0.5),
    Pair("volunteer", "volunteers", Variable("sleep duration", "sleep", "hours", 7.2, 0.7, 1), Variable("enzyme activity", "enzyme", "U/L", 64, 8, 10), 0.5),
    Pair("lizard", "lizards", Variable("tail length", "tail", "mm", 92, 9, 10), Variable("sprint speed", "speed", "cm/s", 160, 18, 20), 0.5),
]
# fmt: on


def pair(rng: np.random.Generator) -> Pair:
    """One of the settings, with numbers of its own."""
    return pick(rng, PAIRS).varied(rng)


def measured_pair(rng: np.random.Generator) -> Pair:
    """A setting whose predictor could be recorded with a large error, as an age could not."""
    return pick(rng, (each for each in PAIRS if each.x.name != "age")).varied(rng)


def close_pair(rng: np.random.Generator, size: float) -> Pair:
    """A setting whose relation is close by nature, for a problem that needs a large r."""
    close = (each for each in PAIRS if abs(each.r) >= 0.7)
    return pick(rng, close).varied(rng).with_strength(size)


def open_pair(rng: np.random.Generator) -> Pair:
    """A setting that makes no r implausible, rising or falling by lot."""
    return replace(pick(rng, OPEN_PAIRS), r=pick(rng, [-0.5, 0.5])).varied(rng)


def comparison(y: Variable, by: float, x: Variable) -> str:
    """A slope read aloud: mean y differs `by` so much, where x is one step higher."""
    side = "higher" if by > 0 else "lower"
    return f"mean {y.name} is {number(abs(by))} {y.unit} {side} where {x.name} is {x.amount(x.step)} higher"


def tidy_cloud(
    rng: np.random.Generator, n: int, r: float, reach: float | None = None
) -> tuple[Floats, Floats]:
    """z-scores with a correlation of exactly r, and no stray point to distract from it."""
    reach = reach or (2.6 if n <= 100 else 3.0 if n <= 400 else np.inf)
    while True:
        x, y = cloud(rng, n, r)
        if np.abs([x, y, (y - r * x) / (1 - r**2) ** 0.5]).max() < reach:
            return x, y


# Pictures


def limits(values: Any, margin: float = 0.08) -> Limits:
    low, high = float(np.min(values)), float(np.max(values))
    return low - margin * (high - low), high + margin * (high - low)


def scatter(x: Floats, y: Floats, xlabel: str, ylabel: str, *under: Mark, **options: Any) -> Panel:
    """A scatterplot on axes that fit it. Further marks, such as a line, go under the points."""
    return Panel([*under, points(x, y)], limits(x), limits(y), xlabel, ylabel, **options)


def grouped(groups: Mapping[str, tuple[Floats, Floats]], xlabel: str, ylabel: str) -> Panel:
    """A scatterplot in which each named group has a colour and a shape of its own."""
    marks = [
        points(x, y, color, size=4, shape=shape, label=name)
        for (name, (x, y)), color, shape in zip(groups.items(), GROUP_COLORS, SHAPES, strict=False)
    ]
    x, y = np.hstack(list(groups.values()))
    return Panel(marks, limits(x), limits(y), xlabel, ylabel)


def residual_plot(
    x: Floats, residuals: Floats, xlabel: str = "Fitted value", ylabel: str = "Residual", **options: Any
) -> Panel:  # fmt: skip
    """Residuals around a dashed line at 0, which is in the middle of the picture."""
    zero = straight(0, 0, limits(x), "muted", width=1.5, dash=True)
    around_zero = limits(np.r_[residuals, -residuals])
    return Panel([zero, points(x, residuals)], limits(x), around_zero, xlabel, ylabel, **options)

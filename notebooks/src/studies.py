"""Invented studies with several predictors, for the practice problems of the later lessons.

The values are plausible, and come from no real study.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

import settings
from lecturekit.exercises.choices import Option
from lecturekit.stats.inputs import Floats
from quick import normal_scores
from settings import Variable


@dataclass(frozen=True)
class Predictor(Variable):
    sign: int  # of its slope


@dataclass(frozen=True)
class Study:
    case: str
    cases: str
    y: Variable
    predictors: list[Predictor]  # four, which overlap little
    twin: Predictor  # says nearly the same as the first of them
    confounded: tuple[str, str]  # a possible cause of y, and something that is a cause of both

    @property
    def them(self) -> str:
        """The cases at their second mention: "patients"."""
        return self.cases.partition(" with ")[0]

    def slope(self, x: Predictor, standardized: float) -> float:
        """The slope, in its natural direction, that has a standardized coefficient of this size."""
        return x.sign * standardized * self.y.sd / x.sd


STUDIES = [
    Study("adult", "adults", Variable("systolic pressure", "systolic", "mmHg", 132, 16, 10), [
        Predictor("waist girth", "waist", "cm", 92, 11, 10, 1),
        Predictor("age", "age", "years", 52, 9, 10, 1),
        Predictor("daily salt intake", "salt", "g", 9.2, 2.1, 2, 1),
        Predictor("weekly exercise", "exercise", "hours", 4.6, 1.4, 2, -1),
    ], Predictor("BMI", "bmi", "kg/m²", 27, 3.8, 5, 1), ("weekly exercise", "age")),
    Study("woman", "older women", Variable("bone density", "density", "mg/cm²", 860, 120, 100), [
        Predictor("body weight", "weight", "kg", 69, 10, 10, 1),
        Predictor("age", "age", "years", 71, 6.5, 5, -1),
        Predictor("daily calcium intake", "calcium", "mg", 880, 220, 200, 1),
        Predictor("grip strength", "grip", "kg", 23, 4.5, 5, 1),
    ], Predictor("hip girth", "hip", "cm", 103, 8, 10, 1), ("calcium intake", "age")),
    Study("baby", "babies", Variable("birth weight", "weight", "g", 3350, 460, 500), [
        Predictor("maternal height", "height", "cm", 165, 6.5, 5, 1),
        Predictor("gestational age", "gestation", "weeks", 39, 1.3, 2, 1),
        Predictor("maternal BMI", "bmi", "kg/m²", 26, 3.4, 5, 1),
        Predictor("maternal blood pressure", "pressure", "mmHg", 118, 12, 10, -1),
    ], Predictor("maternal arm span", "span", "cm", 166, 7.2, 5, 1), ("maternal BMI", "maternal age")),
    Study("patient", "patients with lung disease", Variable("walking distance", "distance", "m", 380, 85, 50), [
        Predictor("left leg strength", "left_leg", "kg", 29, 7, 5, 1),
        Predictor("age", "age", "years", 67, 8, 10, -1),
        Predictor("peak flow", "flow", "L/min", 290, 65, 50, 1),
        Predictor("resting heart rate", "pulse", "beats/min", 79, 11, 10, -1),
    ], Predictor("right leg strength", "right_leg", "kg", 30, 7.2, 5, 1), ("leg strength", "age")),
    Study("patient", "patients with diabetes", Variable("HbA1c", "hba1c", "mmol/mol", 60, 10, 10), [
        Predictor("BMI", "bmi", "kg/m²", 31, 4.2, 5, 1),
        Predictor("duration of diabetes", "duration", "years", 12, 3.6, 5, 1),
        Predictor("daily sugar intake", "sugar", "g", 72, 19, 20, 1),
        Predictor("weekly exercise", "exercise", "hours", 3.8, 1.2, 2, -1),
    ], Predictor("waist girth", "waist", "cm", 104, 12, 10, 1), ("weekly exercise", "age")),
    Study("seedling", "oak seedlings", Variable("shoot height", "shoot", "mm", 240, 52, 50), [
        Predictor("acorn mass", "acorn_mass", "g", 4.2, 1.1, 2, 1),
        Predictor("daily sunshine", "sunshine", "hours", 5.5, 1.5, 2, 1),
        Predictor("soil nitrogen", "nitrogen", "mg/kg", 34, 9, 10, 1),
        Predictor("altitude", "altitude", "m", 620, 160, 200, -1),
    ], Predictor("acorn length", "acorn_length", "mm", 26, 3.2, 5, 1), ("soil nitrogen", "altitude")),
]  # fmt: skip


def study(rng: np.random.Generator) -> Study:
    return settings.pick(rng, STUDIES)


def listed(words: Iterable[str]) -> str:
    """As in a sentence: "age, height and weight"."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def names(variables: Iterable[Variable]) -> str:
    return listed(variable.name for variable in variables)


def whole(rng: np.random.Generator, low: int, high: int) -> int:
    """A whole number from low to high, both included."""
    return int(rng.integers(low, high + 1))


def four_verdicts(
    rng: np.random.Generator, options: Mapping[Any, tuple[str, str]], truth: Any, reason: str
) -> list[Option]:
    """The right one of `settings.verdicts` and three others, where all would be too much to read."""
    return settings.verdicts(settings.shortlist(rng, options, truth), truth, reason)


def significant(value: float, digits: int) -> float:
    """So many digits and then zeros, which spares the calculator: 164,000."""
    return float(f"{value:.{digits}g}")


def correlated(rng: np.random.Generator, n: int, correlations: Any) -> Floats:
    """n rows of z-scores whose columns have exactly this correlation matrix."""
    draws = rng.standard_normal((n, len(correlations)))
    unrelated = np.linalg.qr(draws - draws.mean(axis=0)).Q * (n - 1) ** 0.5
    return unrelated @ np.linalg.cholesky(correlations).T


def calm_errors(rng: np.random.Generator, n: int) -> Floats:
    """Normal errors with no chance pattern: each run of five holds one from every fifth."""
    fifths = normal_scores(n).reshape(5, -1)
    return rng.permuted(rng.permuted(fifths, axis=1).T, axis=1).ravel()

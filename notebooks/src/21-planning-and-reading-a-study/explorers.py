"""Lesson 21: power, the studies that reach print, missing values and a hazard ratio."""

import numpy as np
from scipy.special import ndtr

from diagrams import diagram, estimates, upright
from lecturekit.datasets import load
from lecturekit.explore import (
    Buttons,
    Mark,
    Panel,
    Scene,
    Slider,
    band,
    explorer,
    line,
    points,
    segments,
    steps,
    straight,
    text,
)
from lecturekit.explore.tools import cloud, fitted_line, row_correlations, show
from lecturekit.stats.inputs import Floats
from quick import r_needed

SIZES = [10, 20, 30, 40, 50, 60, 70, 85, 100, 125, 150, 175, 200, 250, 300, 350, 400]
STUDIES = 200
REASONS = ["by lot", "high first reading", "high second reading"]
HAZARD = 0.2  # deaths per person-year on placebo, in the invented disease


def _power(n: Floats | int, rho: float) -> Floats:
    """In per cent, by Fisher's z, as in the lesson's formula for n."""
    distance = np.arctanh(rho) * np.sqrt(n - 3)
    return np.asarray(100 * (ndtr(distance - 1.96) + ndtr(-distance - 1.96)))


@explorer(n=Slider("Patients", SIZES, 30), rho=Slider("True ρ", steps(0.1, 0.6, 0.05), 0.3))
def enough_patients(n: int, rho: float) -> Scene:
    """Where a study's correlation may fall, with the significant part shaded, beside the power for each number of patients."""
    se = (n - 3) ** -0.5
    bar, chance = np.tanh(1.96 * se), float(_power(n, rho))

    def hump(low: float, high: float, color: str, label: str = "") -> Mark:
        r = np.linspace(low, high, 120)
        height = np.exp(-0.5 * ((np.arctanh(r) - np.arctanh(rho)) / se) ** 2) / (1 - r**2)
        return band(r, 0, height * (1 - rho**2), color, alpha=0.55, label=label)

    marks = [
        hump(-0.99, -bar, "highlight"),
        hump(-bar, bar, "muted", "Missed"),
        hump(bar, 0.99, "highlight", "Significant"),
        segments(rho, 0, rho, 1.15, "truth", width=2.5, label="True ρ"),
    ]
    where = Panel(
        marks, (-0.7, 1), (0, 1.25), "The study's r", yticks={}, handles=[lambda rho: (rho, 1.15)]
    )
    grid = np.geomspace(10, 400, 60)
    curve = [
        straight(80, 0, (0, 410), "muted", width=1.5, dash=True),
        line(grid, _power(grid, rho), "data"),
        points(n, chance, "data", size=4),
    ]
    handles = [lambda n: (n, _power(n, rho))]
    rising = Panel(curve, (0, 410), (0, 105), "Patients", "Power (%)", handles=handles)
    return Scene(
        [where, rising],
        f"With {n} patients and ρ = {show(rho)}, about {chance:.0f} studies in 100 are significant, "
        f"and {100 - chance:.0f} miss the relation.",
    )


@explorer(
    n=Slider("Patients in each study", [10, 20, 30, 50, 85, 125, 200], 20),
    rho=Slider("True ρ", steps(0.1, 0.6, 0.1), 0.3),
)
def what_reaches_print(n: int, rho: float, rng: np.random.Generator) -> Scene:
    """The correlations of 200 simulated studies. The significant ones are printed, and the rest stay in a drawer."""
    height = rng.uniform(0.05, 0.9, STUDIES)
    x, noise = rng.standard_normal((2, STUDIES, n))
    r = row_correlations(x, rho * x + (1 - rho**2) ** 0.5 * noise)
    bar = r_needed(n)
    printed = np.abs(r) > bar
    marks = [
        points(r[~printed], height[~printed], "muted", size=4, alpha=0.5, label="In a drawer"),
        points(r[printed], height[printed], "highlight", size=4.5, alpha=0.95, label="Printed"),
        segments(rho, 0, rho, 1, "truth", width=2.5, label="True ρ"),
    ]
    words = f"To be significant, r must pass ±{show(bar)}. {printed.sum()} of {STUDIES} studies do."
    if printed.any():
        mean = r[printed].mean()
        marks.append(segments(mean, 0, mean, 1, "fit", width=2.5, dash=True, label="Printed mean"))
        words += f" Their mean is {show(mean)}, and the truth is {show(rho)}."
    handles = [lambda rho: (rho, 1)]
    return Scene(
        [Panel(marks, (-1, 1), (0, 1.07), "Each study's r", yticks={}, handles=handles)], words
    )


@explorer(
    why=Buttons("They leave", REASONS, REASONS[1]),
    share=Slider("Lost (%)", steps(10, 50, 10), 40),
)
def who_goes_missing(why: str, share: int, rng: np.random.Generator) -> Scene:
    """Two readings of 600 simulated patients, of whom some miss the second, beside three means of the second reading."""
    x, y = cloud(rng, 600, 0.6)
    urge = (0 * x, x, y)[REASONS.index(why)] + 0.7 * rng.standard_normal(600)
    lost = urge > np.quantile(urge, 1 - share / 100)
    first, second, over = 140 + 15 * x, 140 + 15 * y, (90, 190)
    a, b = fitted_line(first[~lost], second[~lost])
    marks = [
        points(first[lost], second[lost], "muted", size=2.6, alpha=0.4, label="Lost"),
        points(first[~lost], second[~lost], size=2.6, label="Stayed"),
        straight(*fitted_line(first, second), over, "truth", dash=True, label="Line of all"),
        straight(a, b, over, "fit", label="Line of stayers"),
    ]
    stayed, filled = second[~lost].mean(), np.where(lost, a + b * first, second).mean()
    means = {"Everyone": second.mean(), "Stayed": stayed, "Filled in": filled}
    summary = estimates(
        {name: (mean, mean, 140) for name, mean in means.items()},
        (128, 144),
        "Mean second reading (mmHg)",
        upright(140, "truth"),
        colors=["truth", "data", "fit"],
    )
    return Scene(
        [Panel(marks, over, over, "First reading (mmHg)", "Second reading (mmHg)"), summary],
        f"The true mean is 140.0 mmHg. Those who stayed give {show(stayed, 1)}. "
        f"With the lost filled in from their first reading, it is {show(filled, 1)}.",
    )


def _survival(hazard: float, color: str, label: str, rng: np.random.Generator) -> list[Mark]:
    """An arm's true curve, over the steps of 100 simulated patients."""
    grid, deaths = np.linspace(0, 12, 49), np.sort(rng.exponential(1 / hazard, 100))
    deaths = deaths[deaths < 12]
    alive = np.repeat(100 - np.arange(len(deaths) + 1), 2)
    return [
        line(np.r_[0, np.repeat(deaths, 2), 12], alive, color, width=1.2, alpha=0.6),
        line(grid, 100 * np.exp(-hazard * grid), color, label=label),
    ]


@explorer(
    seed=2,
    ratio=Slider("Hazard ratio", steps(0.3, 0.9, 0.1), 0.5),
    years=Slider("Look at year", steps(1, 12, 1), 5),
)
def half_the_hazard(ratio: float, years: int, rng: np.random.Generator) -> Scene:
    """The share still alive over twelve years in an invented disease, on a drug and on placebo."""
    drug, placebo = 100 * (1 - np.exp(-HAZARD * years * np.array([ratio, 1])))
    marks = [
        *_survival(ratio * HAZARD, "data", "Drug", rng),
        *_survival(HAZARD, "fit", "Placebo", rng),
        segments(years, 0, years, 100, "ink", width=1, dash=True),
        points(years, [100 - drug, 100 - placebo], "ink", size=4),
    ]
    handles = [lambda years: (years, 100)]
    return Scene(
        [Panel(marks, (0, 12.3), (0, 106), "Years", "Still alive (%)", handles=handles)],
        f"By year {years:.0f}, {drug:.0f}% have died on the drug and {placebo:.0f}% on placebo. "
        f"The risk ratio is {show(drug / placebo)}, though the hazard ratio is {show(ratio)}.",
    )


@explorer()
def flow_of_the_gum_trial() -> Scene:
    """A flow diagram. The women of the gum trial are randomized to two arms, and each arm splits into those analysed and those lost."""
    trial = load("gum_trial")
    everyone = f"{len(trial)} randomized"
    places = {everyone: (5.0, 6.3)}
    arrows: dict[tuple[str, str], str] = {}
    for treated, name, x in (1, "treated", 2.5), (0, "controls", 7.5):
        lost = trial.loc[trial["treated"] == treated, "depth_after"].isna()
        arm, stayed, left = f"{len(lost)} {name}", f"{(~lost).sum()} analysed", f"{lost.sum()} lost"
        places |= {arm: (x, 4.2), stayed: (x - 0.6, 0.7), left: (x + 1.5, 2.1)}
        arrows |= {(everyone, arm): "data", (arm, stayed): "data", (arm, left): "highlight"}
    share = trial["depth_after"].isna().groupby(trial["treated"]).mean()
    return Scene(
        [diagram(places, arrows)],
        f"{share[1]:.0%} of the treated were lost, and {share[0]:.0%} of the controls.",
    )


@explorer()
def six_lives() -> Scene:
    """A time line for each of six patients. On the drug one dies, one moves away and one lives. On placebo two die and one lives."""
    years, row = np.array([2, 3, 5, 1, 4, 5]), np.array([7, 6, 5, 3, 2, 1])
    ends = ["died", "moved away", "alive", "died", "died", "alive"]
    died = np.array(ends) == "died"
    marks = [
        segments(0, row, years, row, "muted", width=2.5),
        points(years[died], row[died], "ink", size=6, shape="square", alpha=1, label="Death"),
        points(years[~died], row[~died], size=6, alpha=1, label="Censored"),
        *(text(x, y + 0.45, end) for x, y, end in zip(years, row, ends, strict=True)),
    ]
    return Scene(
        [Panel(marks, (0, 5.5), (0.4, 8), "Years watched", yticks={6: "Drug", 2: "Placebo"})],
        "Drug: 1 death in 2 + 3 + 5 = 10 years watched. Placebo: 2 deaths in 1 + 4 + 5 = 10 years.",
    )

"""Lesson 17: what holding a variable fixed does depends on which way the arrows point."""

import numpy as np

from diagrams import diagram, estimates, trend, upright
from lecturekit.datasets import load
from lecturekit.explore import (
    Buttons,
    Panel,
    Scene,
    Slider,
    explorer,
    points,
    segments,
    steps,
    straight,
)
from lecturekit.explore.tools import cloud, show
from lecturekit.stats.correlation import pearson
from lecturekit.stats.inputs import Floats
from lecturekit.stats.least_squares import solve

TOTAL, DIRECT = -5, -2  # mmHg, in the simulated town
HOLD = ["free", "fixed"]


@explorer()
def lungs_by_age() -> Scene:
    """FEV against age in 654 children, with smokers beside non-smokers at each age. The smokers are all 9 or older."""
    children = load("lung_function")
    children["place"] = children["age"] + 0.44 * (children["smoker"] - 0.5)
    others, smokers = (children[children["smoker"] == each] for each in (0, 1))
    means = children.groupby("place")["fev"].mean()
    at, mean = means.index.to_numpy(), means.to_numpy()
    marks = [
        points(others["place"], others["fev"], size=2.5, alpha=0.35, label="Does not smoke"),
        points(smokers["place"], smokers["fev"], "fit", size=3.5, shape="triangle", label="Smokes"),
        segments(at - 0.2, mean, at + 0.2, mean, "ink", width=2.5, label="Their mean"),
    ]
    return Scene(
        [
            Panel(
                marks, (2, 20), (0, 6), "Age (years)", "FEV (litres)", xticks=list(range(3, 20, 2))
            )
        ],
        "No child under 9 smokes. At each age, the smokers stand just to the right of the others.",
    )


@explorer()
def arrows_to_the_lungs() -> Scene:
    """A diagram. Age and sex each point to smoking and to FEV, and smoking points to FEV."""
    places = {"Age": (5, 6.2), "Smoking": (1.5, 3.5), "FEV": (8.5, 3.5), "Sex": (5, 0.8)}
    arrows = {(a, b): "highlight" for a in ("Age", "Sex") for b in ("Smoking", "FEV")}
    return Scene(
        [diagram(places, arrows | {("Smoking", "FEV"): "truth"})],
        "We want the arrow from smoking to FEV. Two other routes join the same two variables.",
    )


@explorer()
def three_roles() -> Scene:
    """Three diagrams. A confounder points to x and y, a mediator lies between them, and both point to a collider."""
    places = {"x": (1.5, 1.5), "y": (8.5, 1.5), "z": (5, 5.5)}
    roles = {
        "Confounder: adjust": ([("z", "x"), ("z", "y")], "highlight"),
        "Mediator: leave it": ([("x", "z"), ("z", "y")], "truth"),
        "Collider: leave it": ([("x", "z"), ("y", "z")], "residual"),
    }
    panels = [
        diagram(places, dict.fromkeys(arrows, color) | {("x", "y"): "truth"}, title=title)
        for title, (arrows, color) in roles.items()
    ]
    return Scene(panels, "In all three, z is correlated with x and with y. Only the arrows differ.")


def _town(rng: np.random.Generator, n: int = 2000) -> dict[str, Floats]:
    """Exercise lowers pressure by 2 mmHg directly, and by 3 more through 6 kg of weight."""
    age = rng.normal(55, 10, n)
    exercise = (rng.logistic(size=n) > (age - 55) / 12).astype(float)
    weight = 82 - 6 * exercise + rng.normal(0, 8, n)
    pressure = 60 + 0.6 * age + DIRECT * exercise + 0.5 * weight + rng.normal(0, 8, n)
    visits = 2 * exercise + 0.15 * pressure + rng.normal(0, 1.5, n)
    return {
        "Exercise": exercise,
        "Pressure": pressure,
        "Age": age,
        "Weight": weight,
        "Clinic visits": visits,
    }


@explorer(
    seed=21,
    age=Buttons("Age", HOLD),
    weight=Buttons("Weight", HOLD),
    visits=Buttons("Clinic visits", HOLD),
)
def hold_what_fixed(age: str, weight: str, visits: str, rng: np.random.Generator) -> Scene:
    """A diagram of a simulated town, beside the estimated effect of exercise on blood pressure and the true one."""
    people, choices = _town(rng), {"Age": age, "Weight": weight, "Clinic visits": visits}
    fixed = [name for name, choice in choices.items() if choice == "fixed"]
    x = np.column_stack([people[name] for name in ("Exercise", *fixed)])
    fit = solve(x, people["Pressure"])
    sigma = fit.root_sum_of_squares / (len(x) - len(fit.coef)) ** 0.5
    effect, reach = fit.coef[1], 1.96 * sigma / fit.spread_of_x[0] * fit.vif[0] ** 0.5

    places = {
        "Age": (5, 6.5),
        "Exercise": (1.3, 3.9),
        "Pressure": (8.7, 3.9),
        "Weight": (5, 2.6),
        "Clinic visits": (5, 0.5),
    }
    routes = {
        "Age": ([("Age", "Exercise"), ("Age", "Pressure")], "highlight"),
        "Weight": ([("Exercise", "Weight"), ("Weight", "Pressure")], "truth"),
        "Clinic visits": (
            [("Exercise", "Clinic visits"), ("Pressure", "Clinic visits")],
            "residual",
        ),
    }
    faults = {
        "Age": (age == "free", "Age still passes for an effect of exercise."),
        "Weight": (weight == "fixed", "The part that works through weight is left out."),
        "Clinic visits": (visits == "fixed", "Holding visits fixed has opened a false route."),
    }
    is_open = {"Age": age == "free", "Weight": weight == "free", "Clinic visits": visits == "fixed"}
    arrows = {
        arrow: color if is_open[name] else "muted"
        for name, (route, color) in routes.items()
        for arrow in route
    }
    forest = estimates(
        {"": (effect, effect - reach, effect + reach)},
        (-12, 1),
        "Estimated effect of exercise (mmHg)",
        upright(TOTAL, "truth", width=2.5, label="True total effect"),
        upright(0),
    )
    said = " ".join(words for holds, words in faults.values() if holds)
    return Scene(
        [diagram(places, arrows | {("Exercise", "Pressure"): "truth"}, fixed), forest],
        f"The estimate is {show(effect, 1)} mmHg, and the truth {show(TOTAL, 0)}. "
        + (said or "The false route is shut, and both real ones are open."),
    )


@explorer(seed=1, bar=Slider("Admit if the two scores add up to", steps(30, 130, 5), 30))
def select_patients(bar: int, rng: np.random.Generator) -> Scene:
    """Scores for heart and lung trouble in 600 simulated people. They are unrelated, except among those admitted."""
    heart, lung = (50 + 14 * z for z in cloud(rng, 600, 0))
    inside = heart + lung >= bar
    x, y = heart[inside], lung[inside]
    marks = [
        points(heart[~inside], lung[~inside], "muted", size=3, alpha=0.3, label="At home"),
        points(x, y, size=3.3, label="Admitted"),
        straight(bar, -1, (0, 100), "ink", width=1.5, dash=True),
        trend(x, y, label="Line among the admitted"),
    ]
    panel = Panel(
        marks,
        (0, 100),
        (0, 100),
        "Heart trouble (score)",
        "Lung trouble (score)",
        square=True,
        handles=[lambda bar: (bar / 2, bar / 2)],
    )
    return Scene(
        [panel],
        f"Among all 600 people, r = 0.00. Among the {inside.sum()} admitted, r = {show(pearson(x, y))}.",
    )


@explorer()
def arrows_through_height() -> Scene:
    """A diagram. Smoking points to FEV directly, and also by way of height. Age and sex point to all three."""
    places = {"Age and sex": (5, 6.2), "Smoking": (1.5, 1), "FEV": (8.5, 1), "Height": (5, 3)}
    false = {("Age and sex", name): "highlight" for name in ("Smoking", "Height", "FEV")}
    real = dict.fromkeys([("Smoking", "FEV"), ("Smoking", "Height"), ("Height", "FEV")], "truth")
    return Scene(
        [diagram(places, false | real)],
        "If smoking slows a child's growth, part of its harm to the lungs passes through height.",
    )

"""Lesson 18: improvement without treatment, three analyses of a trial, and chance subgroups."""

import numpy as np
from numpy.typing import NDArray

from diagrams import estimates, upright
from lecturekit.datasets import load
from lecturekit.explore import (
    Panel,
    Scene,
    Slider,
    boxes,
    explorer,
    line,
    points,
    segments,
    steps,
    straight,
    text,
)
from lecturekit.explore.tools import cloud, show
from lecturekit.stats.inputs import Floats

TRIAL = load("pancreatitis_trial")
DRUG, ILL = TRIAL["indomethacin"].to_numpy() == 1, TRIAL["pancreatitis"].to_numpy()
ANALYSES = {"After": "muted", "Change": "highlight", "ANCOVA": "data"}
EFFECT, SD, EACH = -5, 12, 50  # of the simulated trials: mmHg, mmHg, patients in an arm


@explorer(
    seed=2,
    cut=Slider("Enrol above (mmHg)", steps(100, 160, 5), 150),
    r=Slider("r between the visits", steps(0, 1, 0.1), 0.6),
)
def treat_the_worst(cut: int, r: float, rng: np.random.Generator) -> Scene:
    """Blood pressure of 400 simulated people at two visits. Those who were highest at the first are lower at the second."""
    first, second = (135 + 15 * z for z in cloud(rng, 400, r))
    chosen, over = first > cut, (85, 185)
    before, after = first[chosen].mean(), second[chosen].mean()
    marks = [
        boxes(cut, 85, 185, 185, "muted", alpha=0.1, edge=False),
        points(first[~chosen], second[~chosen], "muted", size=3, alpha=0.35),
        points(first[chosen], second[chosen], size=3.3, label="Enrolled"),
        straight(0, 1, over, "ink", width=1.5, dash=True, label="No change"),
        segments(before, before, before, after, "fit", width=3),
        points(before, after, "fit", size=8, shape="diamond", alpha=1, label="Their mean"),
    ]
    labels = "First visit (mmHg)", "Second visit (mmHg)"
    panel = Panel(marks, over, over, *labels, square=True, handles=[lambda cut: (cut, 92)])
    return Scene(
        [panel],
        f"The {chosen.sum()} enrolled go from {show(before, 0)} to {show(after, 0)} mmHg, a change "
        f"of {show(after - before, 1)}. Nobody was treated, and the mean of all 400 stays at 135.",
    )


@explorer()
def unequal_start() -> Scene:
    """The means of two arms before and after, each on a line of slope 0.5. The drug's line lies 7 mmHg below the other."""
    over = (145, 165)
    marks = [
        straight(71, 0.5, over, "data"),
        straight(64, 0.5, over, "fit"),
        segments(160, 144, 160, 151, "ink", width=2, dash=True),
        points(150, 146, "data", size=8, alpha=1, label="Mean on placebo"),
        points(160, 144, "fit", size=8, shape="diamond", alpha=1, label="Mean on the drug"),
        text(161, 148, "−7"),
    ]
    return Scene(
        [Panel(marks, over, (135, 155), "Before (mmHg)", "After (mmHg)", xticks=[150, 155, 160])],
        "Starting from 160, the placebo's arm would have ended at 151. The drug's arm ended at 144.",
    )


def _simulated_trials(rng: np.random.Generator, r: float, count: int = 150) -> dict[str, Floats]:
    """Each analysis's estimate in so many trials."""
    before, noise = SD * rng.standard_normal((2, count, 2, EACH))
    after = r * before + (1 - r**2) ** 0.5 * noise
    gap_before, gap_after = (np.diff(v.mean(axis=2))[:, 0] for v in (before, after))
    dx, dy = (v - v.mean(axis=2, keepdims=True) for v in (before, after))
    slope = (dx * dy).sum(axis=(1, 2)) / (dx * dx).sum(axis=(1, 2))
    return {
        name: EFFECT + gap_after - share * gap_before
        for name, share in zip(ANALYSES, (0, 1, slope), strict=True)
    }


@explorer(r=Slider("r between before and after", steps(0, 0.95, 0.05), 0.75))
def three_analyses(r: float, rng: np.random.Generator) -> Scene:
    """Estimates from 150 simulated trials by each of three analyses, beside the patients that each analysis needs."""
    found, shake = _simulated_trials(rng, r), rng.uniform(-0.25, 0.25, 150)
    dots = [upright(EFFECT, "truth", width=2.5, label="True effect")]
    dots += [
        points(found[name], shake - i, color, size=3)
        for i, (name, color) in enumerate(ANALYSES.items())
    ]
    rows = {float(-i): name for i, name in enumerate(ANALYSES)}
    spread = Panel(
        dots, (-16, 6), (-2.6, 0.6), "Estimated effect (mmHg)", yticks=rows, title="150 trials"
    )

    def needed(r: Floats) -> list[Floats]:
        return [100 + 0 * r, 200 * (1 - r), 100 * (1 - r**2)]

    grid, now = np.linspace(0, 1, 41), np.ravel(needed(np.array(r)))
    curves = [
        line(grid, each, color) for each, color in zip(needed(grid), ANALYSES.values(), strict=True)
    ]
    names = [
        text(0.88, 109, "After", "muted"),
        text(0.32, 175, "Change", "highlight"),
        text(0.17, 80, "ANCOVA", "data"),
    ]
    cost = Panel(
        [
            *curves,
            *names,
            segments(r, 0, r, 200, "ink", width=1, dash=True),
            points(r, now, "ink", size=4),
        ],
        (0, 1),
        (0, 205),
        "r between before and after",
        "Patients needed",
        title="For the same precision",
        handles=[lambda r: (r, 195)],
    )
    return Scene(
        [spread, cost],
        f"All three centre on the truth. Where After needs 100 patients, Change needs {now[1]:.0f} "
        f"and ANCOVA {now[2]:.0f}.",
    )


def _risk_difference(rows: NDArray[np.bool_]) -> tuple[float, float, float]:
    """Drug minus placebo in percentage points, with its 95% limits."""
    arms = [ILL[rows & DRUG], ILL[rows & ~DRUG]]
    gap = 100 * (arms[0].mean() - arms[1].mean())
    reach = 196 * sum(arm.var() / len(arm) for arm in arms) ** 0.5
    return gap, gap - reach, gap + reach


@explorer(seed=7, groups=Slider("Subgroups", [2, 3, 4, 6, 8], 4))
def chance_subgroups(groups: int, rng: np.random.Generator) -> Scene:
    """The effect of the drug in a real trial, in all patients and in subgroups that were made by drawing lots."""
    lot = rng.permutation(len(ILL)) % groups
    rows = {"All patients": _risk_difference(lot >= 0)}
    rows |= {f"Lot {i + 1}": _risk_difference(lot == i) for i in range(groups)}
    clear = [upper < 0 or lower > 0 for _, lower, upper in list(rows.values())[1:]]
    panel = estimates(
        rows,
        (-40, 25),
        "Risk on the drug minus placebo (percentage points)",
        upright(0),
        upright(rows["All patients"][0], "ink", width=2, label="Effect in all patients"),
        colors=["ink", *("highlight" if each else "data" for each in clear)],
    )
    return Scene(
        [panel],
        f"The effect is significant in {sum(clear)} of the {groups} subgroups (gold). "
        "They differ by nothing but the drawing of lots.",
    )

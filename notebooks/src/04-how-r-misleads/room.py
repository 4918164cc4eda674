"""Lesson 04 in a lecture hall: everyone tests a sample of pure noise."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from lecturekit.explore import Panel, Scene, points, segments, straight, text
from lecturekit.explore.tools import fitted_line, show
from lecturekit.stats.correlation import pearson
from lecturekit.stats.inputs import Floats
from lecturekit.stats.report import p_clause
from lecturekit.teach.voting.activities import Activity, Pile, Sample
from quick import p_of_r, r_needed

PEOPLE = 30
NEEDED = r_needed(PEOPLE)
EDGES = NEEDED / 7 * np.arange(-15, 16)  # so that no pile lies across that limit


class Study(NamedTuple):
    marker: Floats
    memory: Floats
    r: float


def study(rng: Generator) -> Study:
    marker, memory = rng.normal(50, 10, PEOPLE), rng.normal(100, 15, PEOPLE)
    return Study(marker, memory, pearson(marker, memory))


def own_study(own: Study) -> Scene:
    p, found = float(p_of_r(own.r, PEOPLE)), abs(own.r) > NEEDED
    marks = [
        straight(*fitted_line(own.marker, own.memory), (15, 85)),
        points(own.marker, own.memory, "highlight" if found else "data"),
    ]
    title = f"r = {show(own.r)}, {p_clause(p)}"
    return Scene(
        [Panel(marks, (15, 85), (45, 155), "Blood marker", "Memory score", title=title)],
        "Significant: a discovery! Put your hand up."
        if found
        else "Not significant. No paper for you.",
    )


def all_studies(studies: list[Study], explained: bool) -> Scene:
    r = np.array([each.r for each in studies])
    pile, found = Pile(r, EDGES), np.abs(r) > NEEDED
    top, limits = pile.ylim[1], np.array([-NEEDED, NEEDED])
    marks = [
        pile.bricks(~found),
        pile.bricks(found, "highlight"),
        segments(limits, 0, limits, top, "muted", dash=True),
        *(text(side, 0.6 * top, "p < 0.05", "highlight") for side in (-0.57, 0.57)),
    ]
    readout = f"Each brick is one study. Discoveries so far: {found.sum()} of {len(r)}."
    if explained:
        marks += [
            segments(0, 0, 0, 0.9 * top, "truth", width=3),
            text(0, 0.95 * top, "The truth: no relation", "truth"),
        ]
        readout = (
            f"All values were random. Yet {found.sum()} of {len(r)} studies "
            f"({found.mean():.0%}) are significant."
        )
    label = "r between blood marker and memory"
    return Scene([Panel(marks, (EDGES[0], EDGES[-1]), pile.ylim, label, yticks=[])], readout)


ACTIVITIES: list[Activity] = [
    Sample(
        after="04.1",
        headline="Today this room is full of laboratories",
        finding="About 1 study in 20 finds something in noise",
        task=f"Does a new blood marker go with memory? Test it in {PEOPLE} invented people of your own.",
        button="Run my study",
        draw=study,
        own=own_study,
        together=all_studies,
        notes="Before you click, ask those with a hand up to read out their r, and to explain it. "
        "Which of these studies would reach a journal?",
    )
]

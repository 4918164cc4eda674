"""Pictures that lessons share: a trend line, diagrams of arrows, and rows of estimates."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from lecturekit.explore import Limits, Mark, Panel, area, boxes, points, segments, straight, text
from lecturekit.explore.tools import fitted_line
from lecturekit.stats.inputs import Floats

Place = tuple[float, float]  # in a picture that is 10 wide and 7 high
Arrow = tuple[str, str]
HEAD = 0.34


def trend(x: Floats, y: Floats, color: str = "fit", **look: Any) -> Mark:
    """The least-squares line, as far as the data reach."""
    return straight(*fitted_line(x, y), (x.min(), x.max()), color, **look)


def _half_size(name: str) -> Floats:
    """Of the room that a name takes, at the largest type in the narrowest panel."""
    return np.array([0.115 * len(name) + 0.25, 0.45])


def _arrow(arrow: Arrow, places: Mapping[str, Place], color: str) -> list[Mark]:
    start, end = (np.array(places[name], dtype=float) for name in arrow)
    along = (end - start) / np.linalg.norm(end - start)
    clear = [(_half_size(name) / np.maximum(np.abs(along), 1e-9)).min() + 0.08 for name in arrow]
    tail, tip = start + clear[0] * along, end - clear[1] * along
    neck, across = tip - HEAD * along, 0.42 * HEAD * np.array([-along[1], along[0]])
    head = np.array([tip, neck + across, neck - across])
    return [
        segments(tail[0], tail[1], neck[0], neck[1], color, width=2.2),
        area(head[:, 0], head[:, 1], color, alpha=1),
    ]


def diagram(
    places: Mapping[str, Place],
    arrows: Mapping[Arrow, str],
    fixed: Collection[str] = (),
    title: str = "",
) -> Panel:
    """Named variables, with an arrow in a given colour from each cause. Fixed ones get a box."""
    marks = [mark for arrow, color in arrows.items() for mark in _arrow(arrow, places, color)]
    for name, (x, y) in places.items():
        if name in fixed:
            wide, high = _half_size(name) - 0.08
            marks.append(boxes(x - wide, y - high, x + wide, y + high, "ink", alpha=0.08))
        marks.append(text(x, y, name))
    return Panel(marks, (0, 10), (0, 7), title=title, axes=False)


def estimates(
    rows: Mapping[str, Sequence[float]],
    over: Limits,
    xlabel: str,
    *under: Mark,
    colors: Sequence[str] = (),
    **options: Any,
) -> Panel:
    """A forest plot. Each row is an estimate and its limits; the first stands at height 0, on top."""
    marks = list(under)
    for i, (estimate, lower, upper) in enumerate(rows.values()):
        color = colors[i] if colors else "data"
        marks.append(segments(lower, -i, upper, -i, color, width=2.5))
        marks.append(points(estimate, -i, color, size=6, shape="square", alpha=1))
    names = {float(-i): name for i, name in enumerate(rows)}
    return Panel(marks, over, (0.4 - len(rows), 0.6), xlabel, yticks=names, **options)


def upright(x: float, color: str = "muted", **look: Any) -> Mark:
    """A dashed line through every row of a forest plot."""
    return segments(x, -100, x, 1, color, dash=True, **look)

"""Explorers, as `lk.explore`: the course's own, and the parts for writing another."""

import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module

from lecturekit.explore import topics
from lecturekit.explore.controls import XY, Buttons, Drag, Slider, steps
from lecturekit.explore.engine import Explorer, explorer
from lecturekit.explore.scene import (
    Mark,
    Panel,
    Scene,
    area,
    band,
    boxes,
    histogram,
    line,
    points,
    segments,
    straight,
    text,
)

__all__ = [
    "XY",
    "Buttons",
    "Drag",
    "Explorer",
    "Mark",
    "Panel",
    "Scene",
    "Slider",
    "area",
    "band",
    "boxes",
    "explorer",
    "histogram",
    "line",
    "points",
    "segments",
    "steps",
    "straight",
    "text",
]


@cache
def course_explorers() -> dict[str, Callable[..., Explorer]]:
    """Every public function of the modules in `topics`, by name."""
    found = {}
    for info in pkgutil.iter_modules(topics.__path__, f"{topics.__name__}."):
        for name, value in vars(import_module(info.name)).items():
            if getattr(value, "__module__", "") == info.name and not name.startswith("_"):
                found[name] = value
    return found


def __getattr__(name: str) -> Callable[..., Explorer]:
    if name.startswith("_") or name not in course_explorers():
        raise AttributeError(
            f"There is no explorer {name!r}", name=name, obj=import_module(__name__)
        )
    return course_explorers()[name]


def __dir__() -> list[str]:
    return [*__all__, *course_explorers()]

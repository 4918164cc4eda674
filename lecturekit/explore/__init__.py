"""Explorers, as `lk.explore`: the course's own, and the parts for writing another."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from lecturekit import courses
from lecturekit.explore.controls import XY, Buttons, Drag, Slider, steps
from lecturekit.explore.engine import Explorer, explorer
from lecturekit.explore.scene import (
    Handle,
    Limits,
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
    "Handle",
    "Limits",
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


def _files() -> dict[str, list[Path]]:
    """The files that define each name."""
    found: dict[str, list[Path]] = {}
    for path in courses.sources("explorers"):
        for name in courses.explorers_in(path):
            found.setdefault(name, []).append(path)
    return found


def _defined(name: str, files: list[Path]) -> Callable[..., Explorer]:
    return getattr(courses.module(courses.first_of(files, repr(name))), name)


def course_explorers() -> dict[str, Callable[..., Explorer]]:
    """Every public function in a lesson's `explorers.py`, by name."""
    return {name: _defined(name, files) for name, files in _files().items()}


def __getattr__(name: str) -> Callable[..., Explorer]:
    if name.startswith("_") or not (files := _files().get(name)):
        raise AttributeError(
            f"There is no explorer {name!r}", name=name, obj=import_module(__name__)
        )
    return _defined(name, files)


def __dir__() -> list[str]:
    return [*__all__, *_files()]

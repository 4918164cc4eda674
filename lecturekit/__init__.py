"""Helpers for a course on correlation and regression. Lessons use `import lecturekit as lk`."""

from importlib import import_module
from typing import Any

from lecturekit.datasets import catalogue, load
from lecturekit.errors import DataError, DataWarning
from lecturekit.stats.comparison import compare
from lecturekit.stats.correlation import correlate, correlation_matrix
from lecturekit.stats.regression import polynomial, regress

# These load on first use, so that a first fit waits for no widgets, plots or optimisers.
_MODULES = {"explore": "explore", "plot": "plots"}
_LATER = {
    "read_table": "reading",
    "quote": "stats.inputs",
    "sentence": "stats.wording",
    "select": "stats.selection",
    "logistic": "stats.logistic",
    "robust": "stats.robust",
    "repeated": "stats.repeated",
    "agreement": "stats.agreement",
    "validate": "stats.validation",
    "smooth": "stats.smoothing",
    "fit_curve": "stats.curves",
    "preece_baines": "stats.curves",
    "preece_baines_velocity": "stats.curves",
    "own_rows": "exercises.homework",
    "check_form": "exercises.homework",
    "ask": "exercises",
    "check": "exercises",
    "hint": "exercises",
    "solution": "exercises",
    "progress": "exercises.overview",
    "practice": "exercises.practising",
    "review": "exercises.practising",
}
__all__ = [
    "DataError",
    "DataWarning",
    "catalogue",
    "compare",
    "correlate",
    "correlation_matrix",
    "load",
    "polynomial",
    "regress",
]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"lecturekit.{_MODULES[name]}")
    if name in _LATER:
        return getattr(import_module(f"lecturekit.{_LATER[name]}"), name)
    raise AttributeError(f"lecturekit has no {name!r}", name=name, obj=import_module(__name__))


def __dir__() -> list[str]:
    return [*__all__, *_MODULES, *_LATER]

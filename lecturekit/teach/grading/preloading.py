"""What is loaded before a notebook runs, so that a class pays for it once and not for each."""

import gc
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import NamedTuple

import lecturekit
from lecturekit.teach.grading import confinement, runner
from lecturekit.teach.grading.notebook import Cell, statements

# These are large, and each makes every later fork slower. So they wait until a notebook names them.
LIBRARIES = {"scipy": "scipy.stats", "statsmodels": "statsmodels.api"}
ON_DEMAND = {*LIBRARIES, *dir(lecturekit)} - {*runner.PICTURES, *runner.STUDY_AIDS}
# A first call of anything pays for lazy imports and caches. Paid here, no child pays again.
WARM_UP = """
import lecturekit as lk
men = lk.own_rows(lk.load("bodyfat"), "x", 50).assign(old=lambda t: (t.age > 40).map(str) + "!")
fit = lk.regress("bodyfat ~ bmi + old", men)
print(fit, fit.predict(men.head(), "prediction"), fit.cooks_distance.idxmax(), men.describe())
print(lk.correlate("bmi", "age", men, method="spearman"), men.query("age > 30").bmi.std())
%time 1
"""
WARM_UP_PLOT = "\nplot = lk.plot.scatter('bmi', 'age', men)"


class Shared(NamedTuple):
    """What every copy of an assignment needs. The students have all of it."""

    modules: list[str]
    datasets: list[str]
    code: list[str]  # the cells as they were handed out, of which most come back unchanged


def named_in(cells: Iterable[Cell]) -> list[str]:
    """Words from our own list alone: a notebook must not choose what is imported unconfined."""
    code = "\n".join(source for kind, source in cells if kind == "code")
    return sorted(ON_DEMAND.intersection(re.findall(r"\w+", code)))


@cache
def on_demand(word: str) -> None:
    with suppress(Exception):
        import_module(LIBRARIES[word]) if word in LIBRARIES else getattr(lecturekit, word)
    gc.freeze()


def libraries(modules: Sequence[str]) -> None:
    # Once confined, matplotlib could not read its list of fonts, and would make it anew.
    for module in ["matplotlib.pyplot", *modules]:
        with suppress(Exception):
            import_module(module)


def everything(shared: Shared) -> None:
    libraries(shared.modules)
    for name in shared.datasets:
        with suppress(Exception):
            lecturekit.load(name)  # it keeps what it has read
    plots = ["plot"] * ("lecturekit.plots" in shared.modules)
    cells = [("markdown", "Text"), ("code", WARM_UP + WARM_UP_PLOT)]
    runner.run(
        {"cells": cells, "given": [], "answers": plots, "plots": plots, "cases": {}, "stopped": {}}
    )
    for source in shared.code:
        for statement in statements(source)[0]:  # it keeps them, and they keep what is asked here
            with suppress(SyntaxError):
                _ = statement.code, statement.reads, statement.changes, statement.unfilled
    with suppress(Exception):  # where there is none, the first child says so
        confinement.system_call_filter()
        confinement.file_rights()
    gc.freeze()  # or a child's first collection would copy every page of the libraries

"""Run All in JupyterLab, once the libraries are imported."""

import time
from collections.abc import Iterator
from typing import Any

from benchmarks import lab, table
from tests import browser

IMPORTS = "import lecturekit.explore.live, lecturekit.exercises, lecturekit.plots, scipy.stats, statsmodels.formula.api"


def _rows() -> Iterator[list[Any]]:
    with lab.jupyterlab() as (page, address, folder):
        for path in sorted(folder.glob("*.ipynb")):
            browser.open_notebook(page, address, path.name)
            page.evaluate(
                "async (code) => { await jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code }).done }",
                IMPORTS,
            )
            page.wait_for_timeout(3000)  # the page's own formulas are typeset
            began = time.perf_counter()
            browser.run_all(page)
            yield [path.stem, time.perf_counter() - began]
            page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")


def main() -> None:
    table(["Lesson", "Run All, s"], _rows())

import os

import matplotlib
import pytest

matplotlib.use("agg")
os.environ.pop("MPLBACKEND", None)  # a notebook's kernel draws inline

# The search for doctests imports every module, and these two need what Windows does not have.
MARKING = [f"lecturekit/teach/grading/{name}.py" for name in ("child", "forkserver")]
collect_ignore = [] if hasattr(os, "fork") else MARKING


def pytest_collectstart(collector):
    # Every rich output also has a text form, which nbval compares. The HTML holds pixels.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    import matplotlib.pyplot as plt

    plt.close("all")

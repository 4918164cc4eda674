"""Key press to finished picture: the correlation explorer and its peers."""

from collections.abc import Iterator
from statistics import median
from typing import Any

from benchmarks import lab, table
from tests import browser

COMMON = """
import ipywidgets, numpy as np, lecturekit as lk
from lecturekit.explore.tools import cloud
def sample(r): return cloud(np.random.default_rng(0), {n}, r)
slider = ipywidgets.FloatSlider(-0.6, min=-1, max=1, step=0.05)
"""
NOT_AHEAD = "lecturekit, frame not sent ahead"
WAYS = {
    "lecturekit": ("lk.explore.correlation(r=-0.6, n={n})", ".lk-canvas canvas"),
    "`interact` with matplotlib": (
        """
import matplotlib.pyplot as plt
@ipywidgets.interact(r=slider)
def draw(r):
    plt.plot(*sample(r), "o", ms=4, alpha=0.6); plt.axis([-4, 4, -4, 4]); plt.show()
""",
        ".jp-OutputArea img",
    ),
    "ipympl": (
        """
%matplotlib widget
import matplotlib.pyplot as plt
(dots,) = plt.plot(*sample(-0.6), "o", ms=4, alpha=0.6); plt.axis([-4, 4, -4, 4])
slider.observe(lambda c: (dots.set_data(*sample(c.new)), dots.figure.canvas.draw_idle()), "value")
slider
""",
        ".jupyter-matplotlib canvas",
    ),
    "bqplot": (
        """
import bqplot as bq
scales = dict(x=bq.LinearScale(min=-4, max=4), y=bq.LinearScale(min=-4, max=4))
dots = bq.Scatter(x=sample(-0.6)[0], y=sample(-0.6)[1], scales=scales, default_size=16)
slider.observe(lambda c: setattr(dots, "y", sample(c.new)[1]), "value")
axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
ipywidgets.VBox([slider, bq.Figure(marks=[dots], axes=axes, animation_duration=0)])
""",
        ".bqplot .dot",
    ),
}


def _jumps(page: Any) -> Iterator[float]:
    """From one end to the other, three samples on, where no frame can be waiting."""
    page.locator(lab.SLIDER).first.press("Home")
    for key in ["End", "Home"] * 6:
        page.get_by_role("button", name="New sample").click(click_count=3, delay=20)
        page.locator(lab.SLIDER).first.focus()
        page.wait_for_timeout(700)
        yield lab.press(page, key)
        assert page.evaluate("watch.waited"), "This frame had been sent ahead."


def main() -> None:
    times: dict[str, list[float]] = {way: [] for way in [*WAYS, NOT_AHEAD]}
    with lab.jupyterlab() as (page, address, folder):
        for n in (241, 10_000):
            for i, (way, (code, picture)) in enumerate(WAYS.items()):
                browser.write_notebook(folder / f"{n}-{i}.ipynb", "")
                browser.open_notebook(page, address, f"{n}-{i}.ipynb")
                lab.show(page, (COMMON + code).format(n=n), picture)
                page.wait_for_timeout(2000)
                times[way].append(median(lab.steps(page, 20)))
                if way == "lecturekit":
                    times[NOT_AHEAD].append(median(_jumps(page)))
                page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    ours, worst = times["lecturekit"], times[NOT_AHEAD]
    rows = (
        [way, *(cell for i, ms in enumerate(both) for cell in (ms, ms / ours[i], ms / worst[i]))]
        for way, both in times.items()
    )
    ratios = ["× ours", "× ours not sent ahead"]
    table(["Way", "241 points, ms", *ratios, "10,000 points, ms", *ratios], rows)

"""Every explorer: its longest slider beside `interact` on the same scene."""

from collections.abc import Iterator
from statistics import median
from typing import Any

from benchmarks import lab, table
from lecturekit.explore import Slider, course_explorers
from tests import browser

INTERACT = """
import io, ipywidgets, lecturekit as lk
from IPython.display import Image, display
from lecturekit.explore.still import paint
explorer = lk.explore.{name}()
@ipywidgets.interact(i=ipywidgets.IntSlider(0, max={last}))
def draw(i):
    at = explorer.start; at[{control}] = i
    paint(explorer.scene(at)).savefig(png := io.BytesIO(), dpi=100)
    display(Image(png.getvalue()))
"""


def _rows(page: Any) -> Iterator[list[Any]]:
    for name, start in course_explorers().items():
        explorer, row = start(), [f"`{name}`", "", "", ""]
        sliders = {key: c for key, c in explorer.options.items() if isinstance(c, Slider)}
        if sliders:
            key = max(sliders, key=lambda k: len(sliders[k].values))
            values, control = sliders[key].values, list(explorer.options).index(key)
            count = min(len(values) - 1, 7)
            lab.show(
                page,
                f"import lecturekit as lk\nlk.explore.{name}({key}={values[0]!r})",
                ".lk-canvas canvas",
            )
            row[1] = median(
                lab.steps(page, count, f"{lab.SLIDER} >> nth={list(sliders).index(key)}")
            )
            lab.show(
                page,
                INTERACT.format(name=name, last=len(values) - 1, control=control),
                ".jp-OutputArea img",
            )
            row[2] = median(lab.steps(page, min(count, 5)))
            row[3] = row[2] / row[1]
            yield row


def main() -> None:
    with lab.jupyterlab() as (page, address, folder):
        browser.write_notebook(folder / "one.ipynb", "")
        browser.open_notebook(page, address, "one.ipynb")
        table(["Explorer", "Slider, ms", "`interact`, ms", "Ratio"], _rows(page))

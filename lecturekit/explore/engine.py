"""An explorer: its controls, and one pure function from their values to a scene."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from IPython.display import display

from lecturekit.errors import DataError, unknown
from lecturekit.explore import handles, still
from lecturekit.explore.controls import Drag, Options
from lecturekit.explore.scene import Scene, points
from lecturekit.plots.style import Picture

Moved = Mapping[str, Mapping[Any, Sequence[float]]]  # control → point number → its new place


@dataclass(frozen=True, eq=False)
class Explorer:
    function: Callable[..., Scene]
    controls: dict[str, Options | Drag]
    seed: int = 0
    random: bool = False  # whether the function takes `rng`

    @property
    def options(self) -> dict[str, Options]:
        return {name: c for name, c in self.controls.items() if isinstance(c, Options)}

    @property
    def drags(self) -> dict[str, Drag]:
        return {name: c for name, c in self.controls.items() if isinstance(c, Drag)}

    @property
    def start(self) -> list[int]:
        return [control.values.index(control.start) for control in self.options.values()]

    @property
    def description(self) -> str:
        """The first paragraph of the function's docstring, which is the picture's alt text."""
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())

    def values(self, at: Sequence[int] | None, sample: int, moved: Moved | None) -> dict[str, Any]:
        """The function's arguments at these positions of the controls, after so many new samples."""
        positions = zip(self.options.items(), self.start if at is None else at, strict=True)
        values = {name: control.values[i] for (name, control), i in positions}
        values |= {
            name: drag.moved((moved or {}).get(name, {})) for name, drag in self.drags.items()
        }
        if self.random:
            values["rng"] = np.random.default_rng(self.seed + sample)
        return values

    def scene(
        self, at: Sequence[int] | None = None, sample: int = 0, moved: Moved | None = None
    ) -> Scene:
        """What the reader sees there. A DataError becomes the read-out."""
        values = self.values(at, sample, moved)
        try:
            scene = self.function(**values)
        except DataError as error:
            if at is None and not moved:
                raise
            scene = self._refusal(error, values)
        return handles.placed(scene, self.options, self.start if at is None else at)

    def _refusal(self, error: DataError, values: Mapping[str, Any]) -> Scene:
        """No statistic exists here. The axes and what is dragged stay, so there is a way back."""
        panels = []
        for panel in self.scene().panels:
            names = [name for mark in panel.marks if (name := mark.look.get("drag"))]
            marks = [points(*values[name], drag=name) for name in names]
            panels.append(replace(panel, marks=marks, title=""))
        way_back = "Move a point, or press Reset." if self.drags else "Try another setting."
        return Scene(panels, f"{str(error).split('. ')[0].rstrip('.')}. {way_back}")

    def figure(self) -> Picture:
        """The starting scene as a matplotlib figure."""
        return still.paint(self.scene(), self.description)

    def still(self) -> dict[str, str]:
        """The notebook output that stands for the explorer where there is no kernel."""
        return still.output(self.scene(), self.description)

    def _ipython_display_(self) -> None:
        from lecturekit.explore import live  # only a notebook needs the widget libraries

        if self.controls or self.random:
            live.show(self)
        else:
            display(self.still(), raw=True)


def explorer(
    seed: int = 0, **controls: Options | Drag
) -> Callable[[Callable[..., Scene]], Callable[..., Explorer]]:
    """Make an explorer of a scene function that takes one argument for each control.

    An argument called `rng` receives a random generator and brings a "New sample" button.
    Calling the result shows the explorer; keywords set its starting values.
    """

    def decorate(function: Callable[..., Scene]) -> Callable[..., Explorer]:
        @functools.wraps(function)
        def start(*, seed: int = seed, **values: Any) -> Explorer:
            for name in values.keys() - controls.keys():
                raise unknown("control", name, controls)
            changed = {name: controls[name].starting_at(value) for name, value in values.items()}
            random = "rng" in inspect.signature(function).parameters
            return Explorer(function, controls | changed, seed, random)

        return start

    return decorate

"""A scene packed for the canvas: a small JSON head, and all coordinates as one float32 array."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturekit.explore.scene import Scene, labelled

HERE = Path(__file__).parent
CANVAS_JS = (HERE / "canvas.js").read_text(encoding="utf-8")
CANVAS_CSS = (HERE / "canvas.css").read_text(encoding="utf-8")


def pack(scene: Scene) -> tuple[dict[str, Any], NDArray[np.float32]]:
    """Coordinates run from 0 to 1 across their panel, so float32 is enough whatever the units."""
    panels, blocks = [], [np.empty(0)]
    for panel in scene.panels:
        marks = []
        for mark in panel.marks:
            marks.append(
                {"kind": mark.kind, "n": len(mark.x), "color": mark.color, "alpha": mark.alpha}
                | {"label": mark.label, **mark.look}
            )
            for values, (low, high) in ((mark.x, panel.xlim), (mark.y, panel.ylim)):
                blocks.append((values - low) / (high - low))
        panels.append(
            {name: getattr(panel, name) for name in ("xlabel", "ylabel", "title", "square", "axes")}
            | {"xlim": list(map(float, panel.xlim)), "ylim": list(map(float, panel.ylim))}
            | {"xticks": list(labelled(panel.xticks, panel.xlim).items())}
            | {"yticks": list(labelled(panel.yticks, panel.ylim).items()), "marks": marks}
        )
    head = {"panels": panels, "columns": scene.columns, "readout": scene.readout}
    return head, np.concatenate(blocks).clip(-1e4, 1e4).astype("<f4")

"""A scene packed for the canvas: a small JSON head, and all coordinates as one float32 array."""

import re
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lecturekit.explore.controls import Slider
from lecturekit.explore.scene import Scene, labelled
from lecturekit.plots.style import PALETTE

if TYPE_CHECKING:
    from lecturekit.explore.engine import Explorer

HERE = Path(__file__).parent
STYLE = (HERE / "canvas.css").read_text(encoding="utf-8")
BATCH_SECONDS = 0.1  # the longest that frames computed ahead may keep a wanted one waiting


def script(*names: str) -> str:
    """Without indents and lines of comment, as a page's first picture waits for it."""
    source = "".join((HERE / f"{name}.js").read_text("utf-8") for name in names)
    return re.sub(r"(?m)^ *(//.*\n)?", "", source)


SCRIPT = script("canvas", "handles", "controls", "live")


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


def setup(explorer: "Explorer") -> dict[str, Any]:
    """What a canvas needs before its first request, the first frame included."""
    head, data = pack(explorer.scene())
    return {
        "palette": PALETTE,
        "description": explorer.description,
        "controls": [
            {"label": o.label, "names": o.names, "slider": isinstance(o, Slider), "fresh": o.fresh}
            for o in explorer.options.values()
        ],
        "random": explorer.random,
        "draggable": bool(explorer.drags),
        "first": {"at": explorer.start, "head": head, "data": data.tobytes()},
    }


def answer(explorer: "Explorer", request: dict[str, Any]) -> tuple[dict[str, Any], list[bytes]]:
    """The first of the frames that a canvas wants, and as many more as there is time for."""
    began, seconds, heads, buffers = time.perf_counter(), 0.0, [], []
    for key, at, sample in request["want"]:
        try:
            head, data = pack(explorer.scene(at, sample, request["moved"]))
        except Exception as error:  # a widget would swallow it, and leave a stale picture
            head, data = pack(
                Scene([], f"This explorer's code failed. {type(error).__name__}: {error}")
            )
        heads.append([key, head])
        buffers.append(data.tobytes())
        seconds = time.perf_counter() - began
        if seconds > min(request.get("seconds", 0), BATCH_SECONDS):
            break
    return {"view": request["view"], "frames": heads, "seconds": seconds}, buffers

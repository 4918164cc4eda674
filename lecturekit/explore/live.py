"""An explorer in a running notebook: one widget, which asks the kernel for frames.

It keeps the frames that it has seen and asks ahead for their neighbours, so most moves are painted
without waiting for Python.
"""

from typing import TYPE_CHECKING

import anywidget
import traitlets
from IPython.display import display

from lecturekit.explore import frames

if TYPE_CHECKING:
    from lecturekit.explore.engine import Explorer

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# The picture and the widget are two outputs. Once the canvas is there it hides the picture; until
# then the picture hides the widget, which without its kernel would read "model not found".
ONE_OR_THE_OTHER = (
    "<style>.jp-OutputArea-child:has(.lk-still):has(+ .jp-OutputArea-child .lk-canvas),"
    ".jp-OutputArea-child:has(.lk-still) + .jp-OutputArea-child:has(>.jupyter-widgets,>.lm-Panel)"
    ":not(:has(.lk-canvas)){display:none}</style>"
)


class Canvas(anywidget.AnyWidget):
    _esm = frames.SCRIPT + frames.script("widget")
    _css = frames.STYLE
    setup = traitlets.Dict().tag(sync=True)
    setting = traitlets.Dict().tag(sync=True)


def show(explorer: "Explorer") -> None:
    canvas = Canvas(setup=frames.setup(explorer))
    canvas.on_msg(lambda _, request, buffers: canvas.send(*frames.answer(explorer, request)))
    data, metadata = canvas._repr_mimebundle_() or ({}, {})  # Colab reads the metadata
    display({WIDGET_VIEW: data[WIDGET_VIEW]}, metadata=metadata, raw=True)

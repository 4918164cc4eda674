"""An explorer in a running notebook: one widget, which asks the kernel for frames.

It keeps the frames that it has seen and asks ahead for their neighbours, so most moves are painted
without waiting for Python.
"""

from functools import partial
from typing import TYPE_CHECKING

import anywidget
import traitlets
from IPython.display import display

from lecturekit.explore import frames, shortcut

if TYPE_CHECKING:
    from lecturekit.explore.engine import Explorer

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# The picture and the widget are two outputs. Once the canvas is there it hides the picture; until
# then the picture hides the widget, which without its kernel would read "model not found".
# These are JupyterLab's classes. In other editors widget.js hides the picture.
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


def widget(explorer: "Explorer") -> Canvas:
    answer = partial(frames.answer, explorer)
    canvas = Canvas(setup=frames.setup(explorer) | {"shortcut": shortcut.offer(answer)})
    canvas.on_msg(lambda _, request, buffers: canvas.send(*answer(request)))
    return canvas


def show(explorer: "Explorer") -> None:
    picture = explorer.still()
    display(picture | {"text/html": picture["text/html"] + ONE_OR_THE_OTHER}, raw=True)
    data, metadata = widget(explorer)._repr_mimebundle_() or ({}, {})  # the metadata is for Colab
    # Once the kernel has gone, VS Code turns to another form, and shows an error if there is none.
    display({WIDGET_VIEW: data[WIDGET_VIEW], "text/html": ""}, metadata=metadata, raw=True)

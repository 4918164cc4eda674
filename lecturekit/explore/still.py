"""The matplotlib painter: a scene as a picture, for saved notebooks and for print."""

from html import escape
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.patheffects import withStroke

from lecturekit.explore.scene import Mark, Scene, labelled
from lecturekit.plots import style

POINT = 0.75  # of a pixel


def _draw(ax: Axes, mark: Mark) -> Any:
    color, look, x, y = style.COLOR[mark.color], mark.look, mark.x, mark.y
    if mark.kind == "points":
        size, shape = 2 * POINT * look["size"], style.SHAPES[look["shape"]]
        return ax.plot(x, y, shape, ms=size, mew=0, color=color, alpha=mark.alpha)[0]
    if mark.kind == "line":
        dash = "--" if look["dash"] else "-"
        return ax.plot(x, y, dash, lw=POINT * look["width"], color=color, alpha=mark.alpha)[0]
    if mark.kind == "area":
        pieces = np.split(np.column_stack([x, y]), np.flatnonzero(np.isnan(x + y)))
        shapes = [piece[~np.isnan(piece).any(axis=1)] for piece in pieces]
        fill, edge = to_rgba(color, mark.alpha), to_rgba(color, 0.8 * look["edge"])
        return ax.add_collection(
            PolyCollection(shapes, fc=fill, ec=edge, lw=POINT, zorder=2), False
        )
    halo = [withStroke(linewidth=3, foreground="white")]
    return ax.text(
        x[0], y[0], look["words"], color=color, ha=look["align"], va="center", size=10,
        path_effects=halo, clip_on=True,
    )  # fmt: skip


@style.styled()
def paint(scene: Scene, description: str = "") -> style.Picture:
    columns, handles = scene.columns, {}
    rows, width = -(-len(scene.panels) // columns), 6.4 if columns == 1 else 8.8
    height = 4.0 if columns == 1 else (3.7 if columns == 2 else 3.1) if rows == 1 else 2.3 * rows
    figure = style.Picture(figsize=(width, height + 0.3 * bool(scene.key)), layout="constrained")
    for i, panel in enumerate(scene.panels):
        ax = figure.add_subplot(rows, columns, i + 1, box_aspect=1 if panel.square else None)
        for mark in panel.marks:
            if mark.kind != "handle":  # nothing can be dragged here
                handles[mark.label] = _draw(ax, mark)
        for axis, ticks in (
            (ax.xaxis, labelled(panel.xticks, panel.xlim)),
            (ax.yaxis, labelled(panel.yticks, panel.ylim)),
        ):
            axis.set_ticks(list(ticks), list(ticks.values()))
        ax.set(xlim=panel.xlim, ylim=panel.ylim, xlabel=panel.xlabel, ylabel=panel.ylabel)
        ax.set_title(panel.title, weight="bold")
        if not panel.axes:
            ax.set_axis_off()
    if key := list(scene.key):
        across = max(1, int(width * 12 / (7 + max(map(len, key)))))
        figure.legend(
            [handles[name] for name in key], key, loc="outside lower center", ncols=across
        )
    figure.alt = f"{description} {scene.readout}".strip()
    return figure


def _with_readout(picture: str, scene: Scene) -> str:
    return (
        f'<div class="lk-still">{picture}'
        f'<p class="tex2jax_ignore mathjax_ignore">{escape(scene.readout)}</p></div>'
    )


def html(scene: Scene, description: str) -> str:
    return _with_readout(paint(scene, description).html(), scene)


def output(scene: Scene, description: str) -> dict[str, str]:
    """The picture and its read-out, as a notebook stores them."""
    data = paint(scene, description).output()
    return data | {
        "text/html": _with_readout(data["text/html"], scene),
        "text/plain": scene.readout,
    }

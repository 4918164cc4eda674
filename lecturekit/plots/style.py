"""One look for every picture: a colour for each meaning, and figures that describe themselves."""

import base64
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

# After Okabe and Ito, whose hues stay apart for colour-blind readers: (on light, on dark).
PALETTE = {
    "data": ("#0072b2", "#56b4e9"),
    "fit": ("#c85200", "#ff8c42"),
    "truth": ("#00805e", "#2fd3a4"),
    "residual": ("#a8508a", "#e79ac6"),
    "highlight": ("#b97d00", "#f0c442"),
    "muted": ("#767676", "#a0a0a0"),
    "ink": ("#1a1a1a", "#ececec"),
}
COLOR = {meaning: light for meaning, (light, _) in PALETTE.items()}
GROUP_COLORS = ("data", "highlight", "truth", "residual", "fit", "muted")
SHAPES = {"circle": "o", "triangle": "^", "square": "s", "diamond": "D"}
DPI = 160
PAGE_DPI = 96  # a web page's pixels to the inch
STYLE: Any = {
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": COLOR["muted"],
    "legend.frameon": False,
    "legend.fontsize": 10,
    "text.parse_math": False,  # a "$" in a column's name is a dollar sign
}


@contextmanager
def styled() -> Iterator[None]:
    """A context, or a decorator, for drawing in the course's style."""
    # Not rc_context: that would also undo the interactive mode that a first figure switches on.
    before: Any = {name: mpl.rcParams[name] for name in STYLE}
    mpl.rcParams.update(STYLE)
    try:
        yield
    finally:
        mpl.rcParams.update(before)


def _png(pixels: Image.Image, colours: int) -> str:
    pixels.quantize(colours, Image.Quantize.MAXCOVERAGE).save(packed := io.BytesIO(), "png")
    return base64.b64encode(packed.getvalue()).decode()


class Picture(Figure):
    """A figure that reaches the notebook with its description as alt text.

    It is always drawn on white. A dark page turns it over, by the rule for its class in canvas.css.
    """

    alt = ""

    def _pixels(self) -> Image.Image:
        # TIFF, since it is not compressed and, unlike raw pixels, says what size it came out.
        self.savefig(drawn := io.BytesIO(), format="tiff", dpi=DPI, facecolor="white")
        return Image.open(drawn).convert("RGB")

    def _tag(self, pixels: Image.Image) -> str:
        return (
            f'<img alt="{escape(self.alt)}" class="lk-picture" width="{pixels.width * PAGE_DPI // DPI}" '
            f'style="max-width:100%" src="data:image/png;base64,{_png(pixels, 255)}">'
        )

    def html(self) -> str:
        return self._tag(self._pixels())

    def output(self) -> dict[str, str]:
        """Editors show the HTML, as only that has alt text. Converters that read no HTML take the
        PNG, which is coarser so that it adds little to the notebook."""
        pixels = self._pixels()
        coarse = pixels.resize(
            [side * PAGE_DPI // DPI for side in pixels.size], Image.Resampling.BOX
        )
        return {
            "text/html": self._tag(pixels),
            "image/png": _png(coarse, 48),
            "text/plain": self.alt,
        }

    def _ipython_display_(self) -> None:
        display(self.output(), raw=True)


def figure_html(plot: Any) -> str:
    """The picture that a plot is in: a figure, its axes or its panels. It is then closed."""
    figure: Any = (plot[0] if isinstance(plot, Panels) else plot).figure
    plt.close(figure)
    if isinstance(figure, Picture):
        return figure.html()
    figure.savefig(drawn := io.BytesIO(), format="png", dpi=120)
    data = base64.b64encode(drawn.getvalue()).decode()
    alt = "A figure drawn by the lesson's code"
    return f'<img alt="{alt}" class="lk-picture" src="data:image/png;base64,{data}">'


class _Quiet:
    def _ipython_display_(self) -> None:
        """The figure shows itself, so the value that a plot returns adds no line of output."""


class QuietAxes(_Quiet, Axes):
    pass


class Panels(_Quiet, list[Axes]):
    """The axes of a plot with several panels, row by row."""


def panels(rows: int, columns: int, size: tuple[float, float], **margins: float) -> Panels:
    """New axes. Fitting the margins takes half of the drawing time, so give them where known."""
    figure = plt.figure(
        figsize=size, layout=None if margins else "constrained", FigureClass=Picture
    )
    if margins:
        figure.subplots_adjust(**margins)
    axes = figure.subplots(rows, columns, squeeze=False, subplot_kw={"axes_class": QuietAxes})
    return Panels(axes.flat)


def one_panel(ax: Axes | None) -> Axes:
    return ax or panels(1, 1, (6.4, 4.0))[0]


def describe(ax: Axes, text: str) -> Axes:
    """Add a sentence to the alt text of the figure that holds `ax`."""
    if isinstance(ax.figure, Picture):
        ax.figure.alt = f"{ax.figure.alt} {text}".strip()
    return ax


def legend(ax: Axes, handles: Sequence[Any], names: Sequence[str]) -> None:
    """A key above the panel, where it can cover no point."""
    across = min(len(names), max(1, 64 // (8 + max(map(len, names)))))
    order = sorted(range(len(names)), key=lambda i: i % across)  # a legend fills by column
    handles, names = [handles[i] for i in order], [names[i] for i in order]
    key = ax.legend(
        handles, [" "] * len(names), loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0.2,
        ncols=across, columnspacing=1.2,
    )  # fmt: skip
    for text, name in zip(key.get_texts(), names, strict=True):
        text.set_text(name)  # given directly, a name that starts with "_" would be hidden

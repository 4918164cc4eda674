"""What nbconvert needs to turn a notebook of the course into LaTeX or PDF with nothing lost.

By itself it reads no HTML, in which questions, results and read-outs are stored, and its fonts
drop Greek letters without a word. `lab.OPTIONS` and `nbconvert.json` switch this on.
"""

import base64
import hashlib
import io
import re
from collections.abc import Iterator
from copy import copy
from itertools import zip_longest
from pathlib import Path, PurePosixPath
from typing import Any

import matplotlib
import nbformat
from bs4 import BeautifulSoup, Tag
from nbconvert.preprocessors import Preprocessor
from nbconvert.utils.pandoc import pandoc
from PIL import Image

USES_THE_COURSE = re.compile(r"\blecturekit\b|\blk\.")
OURS = "img[src^=data], .mathjax_ignore, .dataframe"
# A closed fold holds the reply to an option that was not picked, which gives the answer away.
NOT_FOR_PAPER = "style, button, .lk-buttons, .lk-elsewhere, details:not([open]) > :not(summary)"
LINE, PIXELS = 82, 760  # the digits, and the pixels of a picture, that fill a line
GAP, WRAP = 2, 44  # the digits between two columns, and the most on one line of a cell
LOOK = r"\small\setlength\LTleft{0pt}\setlength\tabcolsep{4pt}"
# matplotlib's fonts are on every computer that has the course. Each family, and its slanted face:
FONTS = {"main": ("DejaVuSerif", "Italic"), "mono": ("DejaVuSansMono", "Oblique")}


def _attach(resources: Any, name: str, content: bytes) -> PurePosixPath:
    """Have a file written beside the document. Returns its path from there."""
    path = Path(resources.get("output_files_dir") or "", name)
    resources["outputs"][str(path)] = content
    return PurePosixPath(path.as_posix())


def _fonts(resources: Any) -> str:
    folder, commands = Path(matplotlib.get_data_path(), "fonts/ttf"), []
    for role, (family, slanted) in FONTS.items():
        faces = {"Upright": "", "Bold": "-Bold", "Italic": f"-{slanted}"}
        faces["BoldItalic"] = f"-Bold{slanted}"
        for name in (f"{family}{ending}.ttf" for ending in faces.values()):
            path = _attach(resources, name, (folder / name).read_bytes())
        options = ",".join(f"{face}Font=*{ending}" for face, ending in faces.items())
        commands.append(
            rf"\set{role}font{{{family}}}[Path={{./{path.parent}/}},Extension=.ttf,Scale=0.86,{options}]"
        )
    return "\n".join([r"\ifdefined\setmainfont", *commands, r"\fi"])


def _write_out_answers(page: BeautifulSoup) -> None:
    """Put what was picked, ticked and typed into words."""
    for fold in page.select("details > summary"):
        fold.insert(0, "● " if fold.find_parent("details", open=True) else "○ ")
        fold.name = "p"
    for tick in page.select("input[type=checkbox]"):
        tick.replace_with("■" if tick.has_attr("checked") else "□")
    for box in page.select("input"):
        box.replace_with("→ ", page.new_tag("b", string=str(box.get("value") or "________")))
    for label in page.select("label"):
        label.name = "p"


def _file_picture(picture: Tag, resources: Any) -> None:
    """LaTeX takes a picture from a file. One that it cannot read, such as SVG, leaves its alt text."""
    stored = base64.b64decode(str(picture.get("src")).partition("base64,")[2])
    try:
        image = Image.open(io.BytesIO(stored))
        image.save(packed := io.BytesIO(), "png")
    except OSError:
        picture.replace_with(f"[{picture.get('alt', '')}]")
        return
    name = f"{resources.get('unique_key', 'output')}_{hashlib.sha256(stored).hexdigest()[:12]}.png"
    given = str(picture.get("width"))
    width = int(given) if given.isdecimal() else image.width
    picture["src"] = str(_attach(resources, name, packed.getvalue()))
    picture["width"] = f"{min(1, width / PIXELS):.0%}"


def _cells(table: Tag) -> list[list[Tag]]:
    return [list(row.find_all(["th", "td"])) for row in table.find_all("tr")]


def _without_spans(table: Tag, page: BeautifulSoup) -> None:
    """Blank cells take their place, as nbconvert loads no package for them."""
    grid = _cells(table)
    for i, cells in enumerate(grid):
        for j, cell in enumerate(cells):
            down, across = (int(str(cell.attrs.pop(span, 1))) for span in ("rowspan", "colspan"))
            cells[j + 1 : j + 1] = [page.new_tag(cell.name) for _ in range(across - 1)]
            for below in grid[i + 1 : i + down]:
                below[j:j] = [page.new_tag(cell.name) for _ in range(across)]
    for row, cells in zip(table.find_all("tr"), grid, strict=True):
        row.clear()
        row.extend(cells)


def _in_parts(table: Tag, page: BeautifulSoup) -> Iterator[Tag]:
    """A table as several that fit the line, each with the names of the rows."""
    grid = _cells(table) or [[]]
    lengths = zip_longest(*([len(cell.text) for cell in row] for row in grid), fillvalue=0)
    widths = [GAP + min(WRAP, max(column)) for column in lengths]
    names = [j for j, cell in enumerate(grid[-1]) if cell.name == "th"]
    parts = [names.copy()]
    for j in sorted(set(range(len(widths))) - set(names)):
        if parts[-1] != names and sum(widths[k] for k in [*parts[-1], j]) > LINE:
            parts.append(names.copy())
        parts[-1].append(j)
    for columns in parts:
        part, line = copy(table), max(LINE, sum(widths[j] for j in columns))
        for cell in [
            cell for row in _cells(part) for j, cell in enumerate(row) if j not in columns
        ]:
            cell.extract()
        for j in reversed(columns):
            part.insert(0, page.new_tag("col", style=f"width:{0.99 * widths[j] / line:.1%}"))
        yield part


def _as_latex(page: BeautifulSoup, resources: Any) -> str:
    for part in page.select(NOT_FOR_PAPER):
        part.extract()
    _write_out_answers(page)
    for formula in page.select(".mathjax_process"):  # into the form that pandoc knows
        formula.replace_with(
            page.new_tag("script", type="math/tex", string=formula.text.strip("$"))
        )
    for picture in page.select("img"):
        _file_picture(picture, resources)
    for table in page.select("table"):
        _without_spans(table, page)
        table.replace_with(*_in_parts(table, page))
    return f"{{{LOOK}\n{pandoc(str(page), 'html', 'latex')}\n\\par}}\n"


class ForPaper(Preprocessor):
    """Any other notebook is left as it is."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        code = [cell for cell in nb.cells if cell.cell_type == "code"]
        if not any(USES_THE_COURSE.search(cell.source) for cell in code):
            return nb, resources
        for output in (output for cell in code for output in cell.outputs):
            data = output.get("data", {})
            page = BeautifulSoup(data.get("text/html", ""), "html.parser")
            if page.select_one(OURS) and "text/latex" not in data:
                for coarse in output.metadata.pop("filenames", {}).values():
                    del resources["outputs"][coarse]
                output.data = {"text/latex": _as_latex(page, resources)}
            elif data.get("text/html") == "":  # an explorer's widget, of which nbconvert would warn
                output.data = {"text/latex": ""}
        fonts = nbformat.v4.new_raw_cell(_fonts(resources))
        if nb.nbformat_minor < 5:  # where a cell has no id
            del fonts["id"]
        nb.cells.insert(0, fonts)
        return nb, resources

"""The papers and, apart from them, their keys. Each is one page of HTML that needs no other file."""

import base64
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from lecturekit import courses, filenames
from lecturekit.courses import Course, key_of
from lecturekit.paths import NOTEBOOKS
from lecturekit.teach import pages
from lecturekit.teach.exams.drawing import Version
from lecturekit.teach.exams.items import PICTURE, Item
from lecturekit.teach.exams.plan import Plan
from lecturekit.teach.publish.assets import assets

HERE = Path(__file__).parent
CODE = re.compile(r'data-code="([^"]+)"')
FORMULAS_A_PAGE = 24
PER_ROW = 5  # boxes in the grid of answers


def _page(title: str, body: str, language: str) -> str:
    font = base64.b64encode(assets()["latinmodern-math.woff2"]).decode()
    face = f'@font-face {{ font-family: "Latin Modern Math"; src: url(data:font/woff2;base64,{font}); }}'
    style = pages.STYLE + (HERE / "paper.css").read_text("utf-8") + face
    return pages.page(title, body, f"<style>{style}</style>", language)


def _points(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"


def _grid(cells: Sequence[str]) -> str:
    boxes = "".join(f"<div><b>{i}</b>{cell}</div>" for i, cell in enumerate(cells, 1))
    return f'<div class="grid" style="--across:{PER_ROW}">{boxes}</div>'


def formula_sheet(course: Course, lessons: Sequence[str]) -> str:
    """The course's sheet, without the rows of lessons that come after the last one examined."""
    path = next(p for f in (course.folder, NOTEBOOKS) if (p := f / "formulas.md").is_file())
    names = [lesson.name for lesson in course.lessons]
    taught = {key_of(name) for name in names[: max(map(names.index, lessons)) + 1]}

    def wanted(line: str) -> bool:
        lesson = re.match(r"\| *(\d\d)", line)
        return lesson[1] in taught if lesson else "](" not in line  # a link is no use on paper

    return pages.markdown("\n".join(filter(wanted, courses.read_text(path).splitlines())))


def _in_pages(sheet: str) -> str:
    """A long table goes on to a further page, under the same heads."""
    before, opening, rest = sheet.partition("<tbody>")
    rows, heads = rest.split("</tr>"), before[before.rfind("<table") :] + opening
    turn = f'</tbody></table></section><section class="formulas">{heads}'
    for i in range(FORMULAS_A_PAGE, len(rows) - 1, FORMULAS_A_PAGE):
        rows[i] = turn + rows[i]
    return f'<section class="formulas">{before}{opening}{"</tr>".join(rows)}</section>'


def _size(data: str) -> tuple[int, int]:
    try:
        return Image.open(io.BytesIO(base64.b64decode(data))).size
    except UnidentifiedImageError:  # a drawing, which fits any box
        return 1024, 640


def _once_each(pictures: dict[str, str], sizes: dict[str, tuple[int, int]]) -> str:
    """Many papers show the same picture, so they point to one copy of it."""
    images = "".join(
        f'<image id="p{name}" width="{sizes[name][0]}" height="{sizes[name][1]}" '
        f'href="data:{filenames.media_type(name)};base64,{data}"/>'
        for name, data in pictures.items()
    )
    return f'<svg width="0" height="0" style="position:absolute"><defs>{images}</defs></svg>'


def _question(place: int, item: Item, sizes: dict[str, tuple[int, int]]) -> str:
    def picture(found: re.Match[str]) -> str:
        width, height = sizes[found["name"]]
        return (
            f'<svg class="figure" role="img" aria-label="Figure" viewBox="0 0 {width} {height}">'
            f'<use href="#p{found["name"]}"/></svg>'
        )

    options = "".join(f"<li>{option.html}</li>" for option in item.options)
    below = f'<ol type="A">{options}</ol>' if options else f'<div class="room {item.kind}"></div>'
    return (
        f'<section class="question"><h2>{place}<small>{_points(item.points)}</small></h2>'
        f"<div>{PICTURE.sub(picture, item.html)}{below}</div></section>"
    )


def _front(plan: Plan, version: Version) -> str:
    total = sum(item.points for item in version.items)
    boxes = [
        "<small>Use the box under the question</small>" * (i.kind == "essay") for i in version.items
    ]
    return (
        f"<section><h1>{escape(plan.title)}</h1>"
        '<div class="who"><span>Name</span><span>Student number</span></div>'
        f"<p><b>Version {version.code}.</b> {len(boxes)} questions, {_points(total)}. "
        f"{escape(plan.advice)}</p>{_grid(boxes)}</section>"
    )


def papers(plan: Plan, versions: Sequence[Version], sheet: str, language: str) -> str:
    pictures = {n: d for v in versions for item in v.items for n, d in item.pictures.items()}
    sizes = {name: _size(data) for name, data in pictures.items()}
    formulas = _in_pages(sheet)
    articles = [
        f'<article data-code="{version.code}">{_front(plan, version)}'
        + "".join(_question(i, item, sizes) for i, item in enumerate(version.items, 1))
        + f"{formulas}</article>"
        for version in versions
    ]
    notice = (
        '<p class="notice" lang="en">Print on A4, at 100% and without headers. <span></span></p>'
    )
    script = f"<script>{(HERE / 'paper.js').read_text('utf-8')}</script>"
    body = notice + _once_each(pictures, sizes) + "".join(articles) + script
    return _page(plan.title, body, language)


def _answer(item: Item) -> str:
    """What earns marks. A range counts only where no earlier one has decided."""
    if item.options:
        return f"<strong>{item.letters}</strong>"
    by_credit = defaultdict(list)
    for i, each in enumerate(item.ranges):
        decided = any(e.low <= each.low and each.high <= e.high for e in item.ranges[:i])
        if each.credit and not decided:
            by_credit[each.credit].append(each.ends)
    if not by_credit:
        return "<small>See below</small>"
    right = next(each for each in item.ranges if each.credit == 1)
    full = ", or ".join(by_credit.pop(1))
    lines = [full] * (full != right.middle(4))
    for credit, at in by_credit.items():
        lines.append(f"{_points(credit * item.points)}: {', or '.join(at)}")
    return f"<strong>{right.middle(4)}</strong>" + "".join(f"<small>{s}</small>" for s in lines)


def _key_box(item: Item) -> str:
    return _answer(item) + f"<small>Out of {item.points:g}</small>" * (item.points != 1)


def _solutions(place: int, versions: Sequence[Version]) -> str:
    having = defaultdict(list)
    for version in versions:
        having[version.variants[place]].append(version)
    parts = []
    for those in having.values():
        item = those[0].items[place]
        figures = "".join(f"<p>The figure: {escape(words)}</p>" for words in item.described)
        parts.append(
            f"<h3>{', '.join(version.code for version in those)}</h3>"
            f"<p>{item.solution}</p>{item.slips}{figures}"
        )
    title = escape(versions[0].items[place].title)
    # The grid has no room for a rubric, and what is folded away is not printed.
    unfolded = " open" * (versions[0].items[place].kind == "essay")
    return f"<details{unfolded}><summary>{place + 1}. {title}</summary>{''.join(parts)}</details>"


def keys(plan: Plan, versions: Sequence[Version], language: str) -> str:
    grids = "".join(
        f'<section class="key" data-code="{version.code}"><h2>Version {version.code}</h2>'
        f"{_grid([_key_box(item) for item in version.items])}</section>"
        for version in versions
    )
    worked = "".join(_solutions(i, versions) for i in range(len(plan.questions)))
    return _page(
        f"Keys: {plan.title}",
        f"<main><h1>Keys: {escape(plan.title)}</h1><p>Not for students. Each grid matches the one "
        "on the front of the paper with the same code. A question is worth 1 point unless its box "
        "says otherwise. Where several letters are right, the credit "
        "is the share of right ones picked, less the share of wrong ones.</p>"
        f"{grids}<h2>Worked solutions</h2><p>Open a question to read or print them.</p>{worked}</main>",
        language,
    )

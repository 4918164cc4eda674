"""A course's Markdown pages, such as its glossary and its sheet of formulas."""

import re
from typing import NamedTuple

from lecturekit.courses import key_of
from lecturekit.edition import Edition
from lecturekit.teach.publish import cells, narrow
from lecturekit.teach.publish.downloads import PAGE
from lecturekit.teach.publish.layout import Layout, link
from lecturekit.teach.publish.lessons import for_the_web


class Reference(NamedTuple):
    title: str
    html: str


def read(edition: Edition) -> dict[str, Reference]:
    """By name."""
    found = {}
    for file, content in edition.files.items():
        if name := PAGE.fullmatch(file):
            text = for_the_web(content.decode("utf-8-sig", "replace"), edition, {})
            title = text.partition("\n")[0].strip("# \r") or name[1]
            found[name[1]] = Reference(title, cells.prose(text))
    return found


def _with_lessons_linked(html: str, layout: Layout) -> str:
    """In a table's column "Lesson", a number leads to that lesson."""
    names = {key_of(name): f"{name}.html" for name in layout.lessons}

    def linked(number: re.Match[str]) -> str:
        return link(names[number[0]], number[0]) if number[0] in names else number[0]

    if not re.search(r"<tr>\s*<th>Lesson</th>", html):
        return html
    return re.sub(r"(?<=<tr>\n<td>)[\d, ]+(?=</td>)", lambda m: re.sub(r"\d+", linked, m[0]), html)


def page(file: str, title: str, html: str, layout: Layout) -> str:
    return layout.page(file, title, narrow.fitted(_with_lessons_linked(html, layout)), "reference")

"""What surrounds every page of the site: the bar above, the contents at the side, the credit."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from urllib.parse import quote

from lecturekit import courses
from lecturekit.teach import pages
from lecturekit.teach.publish import cells
from lecturekit.teach.publish.assets import assets
from lecturekit.teach.publish.downloads import SAVED_BY_SCRIPT, script_of
from lecturekit.teach.publish.stored import digest

OWN_PAGES = {
    "practice": "Practice",
    "review": "Review",
    "data": "Data",
    "handouts": "Slides and handouts",
    "notebooks": "Run the notebooks",
}
ICON = '<svg viewBox="0 0 24 24" aria-hidden="true" class="{}">{}</svg>'
EMBLEM = ICON.format(
    "emblem",
    '<path d="M2 20 22 5"/>'
    + "".join(
        f'<circle cx="{x}" cy="{y}" r="2.1"/>' for x, y in ((4, 13), (11, 19), (12, 6), (20, 13))
    ),
)
MENU = ICON.format("icon", '<path d="M4 7h16M4 12h16M4 17h16"/>')
LENS = ICON.format("icon", '<circle cx="10.5" cy="10.5" r="6"/><path d="m15 15 5 5"/>')
SEARCH = (
    '<dialog id="search" lang="en" aria-label="Search"><form method="dialog">'
    '<input type="search" aria-label="Search the course" placeholder="Search the course" autocomplete="off">'
    '<button type="button">Close</button></form><p role="status"></p><ol></ol></dialog>'
)


def link(file: str, html: str, more: str = "", ending: str = "") -> str:
    """`more` is further attributes, and `ending` is the address's query or anchor."""
    return f'<a href="{quote(file)}{ending}"{more}>{html}</a>'


def english(words: str) -> str:
    """The site's own words, in a course of any language."""
    return f'<span lang="en">{words}</span>'


def download(name: str, html: str) -> str:
    script = f' data-script="{script_of(name)}"' * name.endswith(SAVED_BY_SCRIPT)
    return link(f"downloads/{name}", html, f" download{script}")


def numbered(title: str) -> str:
    """A title such as "05 · Least squares", given as HTML, with its number set apart."""
    return re.sub(r"^(\d+) · ", r'<span class="number">\1</span> ', title)


def _asset(name: str) -> str:
    return f"assets/{name}?{digest(assets()[name])}"


@dataclass(frozen=True)
class Layout:
    course: courses.Course
    lessons: Mapping[str, str]  # the title of each, by its name, in order
    references: Mapping[str, str]  # the same for the course's other pages, such as its glossary
    practised: Sequence[str]  # the lessons that have practice

    def own(self, page: str) -> str:
        """The file of one of `OWN_PAGES`. It makes way for a course's page of the same name."""
        while page in {name.lower() for name in (*self.lessons, *self.references)}:
            page += "-page"
        return f"{page}.html"

    def practice(self, lesson: str, words: str, more: str = "") -> str:
        """The link to a lesson's practice, if it has any."""
        if lesson not in self.practised:
            return ""
        return link(self.own("practice"), words, f' lang="en"{more}', f"?lesson={quote(lesson)}")

    def parts(self) -> list[tuple[str, list[str]]]:
        grouped = groupby(self.lessons, lambda name: self.course.lesson(name).part)
        return [(part, list(names)) for part, names in grouped]

    def _links(self, here: str, titles: Mapping[str, str]) -> list[str]:
        current = ' aria-current="page"'
        return [link(file, html, current * (file == here)) for file, html in titles.items()]

    def _own(self, *names: str) -> dict[str, str]:
        return {self.own(name): english(OWN_PAGES[name]) for name in names}

    @property
    def _study(self) -> dict[str, str]:
        return self._own("practice", "review") if self.practised else {}

    @property
    def _reference(self) -> dict[str, str]:
        titles = {f"{name}.html": escape(title) for name, title in self.references.items()}
        return titles | self._own("data", "handouts", "notebooks")

    def _bar(self, here: str) -> str:
        return (
            '<header class="bar"><a class="skip" href="#main" lang="en">Skip to the text</a>'
            f'<button class="menu" aria-controls="contents" aria-expanded="false" lang="en" aria-label="Contents">{MENU}</button>'
            f'<a class="home" href="index.html">{EMBLEM}<span>{escape(self.course.title)}</span></a>'
            f'<div class="links">{"".join(self._links(here, self._study))}</div>'
            f'<button class="find" lang="en" aria-label="Search">{LENS}<span>Search</span></button></header>'
        )

    def _side(self, here: str, sections: str) -> str:
        def lesson(name: str) -> str:
            file, title = f"{name}.html", numbered(escape(self.lessons[name]))
            (entry,) = self._links(here, {file: title})
            return f'<li data-lesson="{escape(name)}">{entry}{sections * (file == here)}</li>'

        def listing(titles: Mapping[str, str]) -> str:
            return "".join(f"<li>{entry}</li>" for entry in self._links(here, titles))

        html = f"<ul>{listing({'index.html': english('Overview')} | self._study)}</ul>"
        for part, names in self.parts():
            html += f'<p class="part">{escape(part) or english("Lessons")}</p>'
            html += f"<ul>{''.join(map(lesson, names))}</ul>"
        html += f'<p class="part" lang="en">Look up</p><ul>{listing(self._reference)}</ul>'
        label = '<span id="contents-name" lang="en" hidden>Contents</span>'
        return f'<nav id="contents" aria-labelledby="contents-name">{label}{html}</nav>'

    def _footer(self) -> str:
        links = "".join(self._links("", self._reference))
        return f'<footer><p class="row">{links}</p>{cells.prose(self.course.credit)}</footer>'

    def page(
        self, file: str, title: str, main: str, kind: str = "", sections: str = "", head: str = ""
    ) -> str:
        """`kind` is for styles and scripts, and `sections` lists a lesson's own contents."""
        for name in ("course.css", "site.css"):
            head += f'<link rel="stylesheet" href="{_asset(name)}">'
        head += f'<script src="{_asset("course.js")}"></script>'  # explorers need it as they come
        for address in ("assets/outline.js", _asset("site.js")):
            head += f'<script defer src="{address}"></script>'
        body = (
            f'{self._bar(file)}<div class="frame {kind}">{self._side(file, sections)}'
            f'<main id="main">{main}</main>{self._footer()}</div>{SEARCH}'
        )
        whole = title if title == self.course.title else f"{title} – {self.course.title}"
        return pages.page(whole, body, head, self.course.language)

    def own_page(self, name: str, main: str) -> str:
        """One of `OWN_PAGES`, whose words are English."""
        main = f'<h1 lang="en">{OWN_PAGES[name]}</h1>{main}'
        return self.page(self.own(name), OWN_PAGES[name], main, name)

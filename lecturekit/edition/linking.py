"""Making a lesson's links lead to what is given out, and its "Next" to the lesson that follows."""

import re
from typing import Any
from urllib.parse import quote

from lecturekit import ipynb, links
from lecturekit.courses import Lesson, key_of, ours
from lecturekit.edition.parcel import Parcel
from lecturekit.errors import listed

ONWARD = re.compile(r"\A(\w+: )\[[^\]]*\]\(([^)]+)\.ipynb\).*")  # "Next: [title](name.ipynb). Why."


def from_notebook(text: str, lesson: Lesson) -> str:
    """A lesson names a file in its own folder by its name alone; its notebook needs the path."""

    def path(link: links.Link) -> str | None:
        own = (lesson.source / link.file).is_file()
        return quote(f"src/{lesson.name}/{link.file}") if own else None

    return links.rewrite(text, path)


class Linker:
    """Checks links against a parcel, and adds to it the files that they name."""

    def __init__(self, parcel: Parcel) -> None:
        self.parcel, self.course, self.problems = parcel, parcel.course, parcel.problems
        self._given = [lesson.notebook.name for lesson in self.course.lessons]
        # The notebooks that could have been given out: ours, and those in the folder.
        self._known = {lesson.notebook.name for lesson in ours().lessons}
        self._known |= {path.name for path in self.course.folder.glob("*.ipynb")}

    def linked(self, text: str, where: str, attachments: dict[str, Any]) -> str:
        """The text without its links to nowhere. A lesson that was dropped is no fault."""
        if spaced := links.with_spaces(text):
            self.problems.append(f"{where} names {listed(spaced)}. Write %20 for each space.")

        def check(link: links.Link) -> str | None:
            pasted = link.attachment in attachments
            if pasted or link.file in self._given or self.parcel.add_named(link.file):
                self._check_anchor(link, where)
                return None
            dropped = link.file in self._known
            same_number = (name for name in self._given if key_of(name) == key_of(link.file))
            if dropped and (renamed := next(same_number, None)):
                return quote(renamed)
            if not dropped:
                fault = "shows the picture" if link.picture else "links to"
                self.problems.append(f"{where} {fault} {link.file}, which is not in the course.")
            return None if link.picture else ""

        return links.rewrite(text, check)

    def onward(self, text: str, lesson: Lesson) -> str:
        """A lesson's closing "Next: ..." leads to the lesson that follows it in this course."""
        following = self.course.lessons[self.course.lessons.index(lesson) + 1 :]
        if not (match := ONWARD.match(text)) or (following and match[2] == following[0].name):
            return text
        way_on = [f"{match[1]}[{n.title}]({quote(n.notebook.name)})." for n in following[:1]]
        return "".join(way_on) + text[match.end() :]

    def _check_anchor(self, link: links.Link, where: str) -> None:
        path = self.course.folder / link.file
        if not link.anchor or path.suffix not in (".ipynb", ".md"):
            return
        texts = (
            [self.parcel.read(path)] if path.suffix == ".md" else ipynb.sources(path, "markdown")
        )
        if not links.has_place("\n".join(texts), link.anchor):
            self.problems.append(f"{where} links to {link.anchor}, not found in {link.file}.")

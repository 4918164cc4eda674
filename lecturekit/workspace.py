"""A student's own copy of the course, and how it is brought up to date.

A file is replaced only while it is exactly what was handed out. One that has been worked in is
kept, and the new version lands beside it, where its links and data are. A lesson that has
left the course goes from the copy on the same terms.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from lecturekit import files, ipynb
from lecturekit.courses import CONTENTS, RECORD, Course, Lesson, ours
from lecturekit.edition import Edition
from lecturekit.edition.choosing import OFFERED
from lecturekit.errors import DataError
from lecturekit.paths import NOTEBOOKS

NOTICE = "WHATS-NEW.md"
REPLACED = Path(RECORD, "replaced")  # each file as it last was, with its outputs, just in case
UNREAD = "unread"  # in RECORD, until JupyterLab has shown the notice
ORIGIN = "origin"  # in RECORD: whether the copy is of our course or of an instructor's
# A record of format 1 names no origin. It is of our course if it holds only these lessons.
OURS_IN_FORMAT_1 = """
    21525081 2c87b57a 7dc1b5e2 de77caf0 aa27dc46 a96df8a2 064484a5 d19f5ff4 281d3f0d
    bc371895 941764a5 97a2f2c0 e5de3ce0 1bb7e411 ab7f162d e9bd8e48 6ecd6833
"""


@dataclass
class Copied:
    first: str  # the first lesson's file
    problems: list[str]
    added: list[Path] = field(default_factory=list)
    updated: list[Path] = field(default_factory=list)
    withdrawn: list[Path] = field(default_factory=list)
    beside: dict[Path, Path] = field(default_factory=dict)  # the student's file → its new version


class Version(NamedTuple):
    """Running a lesson changes neither part."""

    text: str
    layout: str = ""  # slide types, tags and pasted pictures, which an instructor may change


def _digest(content: Any) -> str:
    raw = content if isinstance(content, bytes) else json.dumps(content, sort_keys=True).encode()
    return hashlib.sha256(raw).hexdigest()[:8]


def _version(name: Path, content: bytes) -> Version:
    try:
        cells = ipynb.parse(content, name)["cells"] if name.suffix == ".ipynb" else []
        cells = [cell for cell in cells if cell["source"].strip()]
        layout = [
            [
                cell["cell_type"],
                cell["metadata"].get("slideshow", {}).get("slide_type") or "",
                cell["metadata"].get("tags") or [],
                cell.get("attachments") or {},
            ]
            for cell in cells
        ]
    except (DataError, KeyError, AttributeError):  # a damaged one counts by its bytes
        cells = []
    if not cells:
        return Version(_digest(content))
    return Version(_digest([cell["source"] for cell in cells]), _digest(layout))


@dataclass(frozen=True)
class Handouts:
    """What has been handed out under one name: a file NAME.TEXT in RECORD, listing its layouts."""

    record: Path
    name: Path

    def _layouts(self, version: Version) -> Path:
        return self.record / f"{self.name.name}.{version.text}"

    def __contains__(self, version: Version) -> bool:
        if not self._layouts(version).is_file():
            return False
        known = self._layouts(version).read_text("utf-8").split()
        return not known or version.layout in known

    def add(self, version: Version) -> None:
        path = self._layouts(version)
        known = path.read_text("utf-8").split() if path.is_file() else None
        if known is None or (version.layout and version.layout not in known):
            files.write(path, " ".join([*(known or []), version.layout]))

    def is_only_in_updates(self, version: Version) -> bool:
        """Format 1 lists no layouts, and left a new lesson in `updates`, where its links are dead."""
        there = self.record.parent / "updates" / f"{self.name.stem}-{version.text}.ipynb"
        return (
            bool(version.layout)
            and there.is_file()
            and not self._layouts(version).read_text("utf-8")
        )

    def holds_work(self, path: Path, new: bytes) -> bool:
        old = path.read_bytes()
        cut_off = path.suffix == ".ipynb" and new.startswith(old)
        return not cut_off and _version(path, old) not in self


def _hand_out(folder: Path, name: Path, content: bytes, copied: Copied) -> None:
    target, version = folder / name, _version(name, content)
    handouts = Handouts(folder / RECORD, name)
    if not target.exists():
        copied.added.append(files.write(target, content))
    elif _version(name, old := target.read_bytes()) == version:
        pass
    elif not handouts.holds_work(target, content):
        files.write(folder / REPLACED / name, old)
        copied.updated.append(files.write(target, content))
    elif version not in handouts or handouts.is_only_in_updates(version):
        places = (target.with_stem(f"{name.stem}-new" + f"-{i}" * (i > 1)) for i in count(1))
        free = next(p for p in places if not p.exists() or not handouts.holds_work(p, content))
        copied.beside[target] = files.write(free, content)
        _announce(folder, target, free)
    handouts.add(version)


def _is_untouched(folder: Path, path: Path) -> bool:
    """Whether a file is as it was handed out, with not even an answer in one of its boxes."""
    name = path.relative_to(folder)
    if _version(name, path.read_bytes()) not in Handouts(folder / RECORD, name):
        return False
    return path.suffix != ".ipynb" or not any(map(ipynb.was_answered, ipynb.read(path)["cells"]))


def _withdraw(folder: Path, edition: Edition) -> list[Path]:
    """Take away the untouched lessons that are no longer listed, and return them."""
    if CONTENTS not in edition.files:  # such a course may be given out a folder at a time
        return []
    try:
        still_listed = _listed(folder)  # an instructor's list may keep a lesson that ours drops
    except DataError:
        return []

    def spare(paths: Iterable[Path]) -> list[Path]:
        unwanted = (p for p in paths if p.relative_to(folder).as_posix() not in edition.files)
        return sorted(path for path in unwanted if path.is_file() and _is_untouched(folder, path))

    gone = spare(path for path in folder.glob("*.ipynb") if path.stem not in still_listed)
    sources = [path for each in gone for path in spare(Lesson(folder, each.stem).source.rglob("*"))]
    if sources and not all(_is_untouched(folder, path) for path in folder.glob("*.ipynb")):
        sources = []  # a worked notebook, under any name, may need them
    for path in sources + gone:
        files.write(folder / REPLACED / path.relative_to(folder), path.read_bytes())
        path.unlink()
    return gone


def _listed(folder: Path) -> list[str]:
    return [lesson.name for lesson in Course.read(folder).lessons]


def _announce(folder: Path, kept: Path, new: Path) -> None:
    def link(path: Path) -> str:
        return f"[{path.name}]({quote(path.relative_to(folder).as_posix())})"

    opening = (
        "# New versions\n\nThe course has been updated, and **all your work is as you left it**. "
        "Where you had worked in a file, the new version is beside it. Go on in either: questions "
        "keep their numbers. To use only the new one, rename yours and give the new one its name.\n\n"
        "| Since | Yours, kept | The new version |\n| --- | --- | --- |\n"
    )
    earlier = (folder / NOTICE).read_bytes() if (folder / NOTICE).exists() else opening.encode()
    row = f"| {date.today()} | {link(kept)} | {link(new)} |\n"
    files.write(folder / NOTICE, earlier + row.encode())
    for mark in (OFFERED / new.relative_to(folder), OFFERED / NOTICE, Path(RECORD, UNREAD)):
        files.write(folder / mark, "")


def _origin(folder: Path) -> str:
    record = folder / RECORD
    if (record / ORIGIN).exists():
        return (record / ORIGIN).read_text("utf-8")
    handed_out = {path.suffix[1:] for path in record.glob("*.ipynb.*")}
    if not handed_out and (folder / CONTENTS).is_file():  # begun with `lesson`, or passed on
        is_ours = _listed(folder) == [lesson.name for lesson in ours().lessons]
    else:
        is_ours = handed_out <= set(OURS_IN_FORMAT_1.split())
    return "ours" if is_ours else "instructor's"


def init(folder: Path, lessons: Path = NOTEBOOKS) -> Copied:
    """Make a copy of the course in `folder`, or bring the one that is there up to date."""
    origin = "ours" if lessons.resolve() == NOTEBOOKS.resolve() else "instructor's"
    if origin == "ours" and _origin(folder) != origin:
        (folder / RECORD).mkdir(exist_ok=True)  # for the answers
        note = "this is an instructor's course, so only --lessons with their folder updates it."
        names = (lesson.notebook.name for lesson in Course.read(folder).lessons)
        return Copied(next(names, ""), [note])
    edition = Edition.of(lessons)
    copied = Copied(edition.course.lessons[0].notebook.name, edition.problems)
    if folder.resolve() != lessons.resolve():  # else it is opened for editing
        files.write(folder / RECORD / ORIGIN, origin)
        for name, content in edition.files.items():
            _hand_out(folder, Path(name), content, copied)
        copied.withdrawn = _withdraw(folder, edition)
    return copied


def take_notice(folder: Path) -> str | None:
    """The page about new versions, if it has not been shown since the last one came."""
    if not (flag := folder / RECORD / UNREAD).exists():
        return None
    flag.unlink()
    return NOTICE if (folder / NOTICE).exists() else None

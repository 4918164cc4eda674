"""A course as it is given out, to a student's copy, the slides and the site alike.

`choosing` says which lessons it has, a `parcel` holds the files that go along with them, and
`linking` makes their links lead to those.
"""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from lecturekit import ipynb
from lecturekit.courses import Course, Lesson
from lecturekit.edition.choosing import with_lessons_to_give
from lecturekit.edition.linking import Linker, from_notebook
from lecturekit.edition.parcel import Parcel, files_under


@dataclass
class Edition:
    course: Course
    files: dict[str, bytes]  # by their place in a student's copy
    problems: list[str]  # for the instructor to hear of

    @classmethod
    def of(cls, folder: Path) -> "Edition":
        parcel = Parcel(*with_lessons_to_give(Course.read(folder)))
        parcel.add_loose_files()
        linker = Linker(parcel)
        _link_pages(parcel, linker)
        parcel.add_sources()
        for lesson in parcel.course.lessons:
            _add_lesson(lesson, parcel, linker)
        return cls(parcel.course, parcel.files, parcel.problems)

    @classmethod
    def of_one(cls, notebook: Path) -> "Edition":
        """One notebook, listed or not, with what it needs from its folder."""
        lesson = Lesson(notebook.parent, notebook.stem)
        parcel = Parcel(replace(Course.read(notebook.parent), lessons=(lesson,)))
        _add_lesson(lesson, parcel, Linker(parcel))
        return cls(parcel.course, parcel.files, parcel.problems)

    def left_behind(self) -> list[str]:
        """The author's files in subfolders that are not given out, since no lesson names them."""
        folder = self.course.folder
        inside = (path.relative_to(folder) for path in files_under(folder))
        names = (p.as_posix() for p in inside if len(p.parts) > 1 and p.parts[0] != "src")
        return [name for name in names if name not in self.files]


def _link_pages(parcel: Parcel, linker: Linker) -> None:
    """The Markdown files beside the notebooks, such as a glossary."""
    for name in [name for name in parcel.files if name.endswith(".md") and "/" not in name]:
        text = parcel.read(parcel.course.folder / name)
        if (linked := linker.linked(text, name, {})) != text:
            parcel.files[name] = linked.encode()


def _is_not_for_students(cell: ipynb.Cell, course: Course) -> bool:
    """An output with the author's answer, or with their progress in an order since changed."""
    return ipynb.was_answered(cell) or ("lk.progress(" in cell["source"] and not course.is_ours)


def _add_lesson(lesson: Lesson, parcel: Parcel, linker: Linker) -> None:
    parcel.add(lesson.notebook)
    notebook, name = ipynb.read(lesson.notebook), lesson.notebook.name
    before = [dict(cell) for cell in notebook["cells"]]
    texts = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    for cell in texts[-1:]:
        cell["source"] = linker.onward(cell["source"], lesson)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            text = from_notebook(cell["source"], lesson)
            cell["source"] = linker.linked(text, name, cell.get("attachments", {}))
        else:
            parcel.add_for_code(cell["source"])
            if _is_not_for_students(cell, parcel.course):
                cell.update(outputs=[], execution_count=None)
    if before != notebook["cells"]:
        parcel.files[name] = json.dumps(notebook, indent=1, ensure_ascii=False).encode()

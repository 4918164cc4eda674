"""The files that go along with a course's lessons. An assignment's key never does."""

import ast
import re
from dataclasses import dataclass, field
from pathlib import Path

from lecturekit import courses, filenames, ipynb
from lecturekit.courses import Course, key_of
from lecturekit.edition.choosing import is_offer
from lecturekit.errors import DataError
from lecturekit.paths import DATASETS

PATH_IN_CODE = re.compile(r"""["']([^"'\n]{1,99}/[^"'\n]{1,99}\.\w+)["']""")
KEY = re.compile(rb'(?i)("|\\n)[ ]*#+ *KEY *(\\n|")')


def files_under(folder: Path) -> list[Path]:
    inside = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    own = (path for path in inside if not filenames.CLUTTER.search(path.as_posix()))
    hidden = (".", "__pycache__")
    return sorted(folder / p for p in own if not any(s.startswith(hidden) for s in p.parts))


def _is_used(path: Path, code: str) -> bool:
    """Whether the code asks for something in this `questions.py`, `practice.py` or `explorers.py`."""
    if path.stem == "explorers":
        return bool(set(courses.explorers_in(path)) & set(re.findall(r"explore\.(\w+)", code)))
    ending = r"\.\w+" if path.stem == "questions" else ""
    names = re.findall(rf"""\(\s*["']([\w-]+){ending}["']""", code)
    return key_of(path.parent.name) in map(key_of, names)


@dataclass
class Parcel:
    course: Course
    problems: list[str] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)

    def add_loose_files(self) -> None:
        """What lies beside the notebooks, and our data sets."""
        folder = self.course.folder
        for path in filenames.visible_in(folder):
            if path.is_file() and path.suffix != ".ipynb" and not is_offer(folder, path):
                self.add(path)
        self.files |= {f"datasets/{p.name}": p.read_bytes() for p in sorted(DATASETS.iterdir())}

    def add_sources(self) -> None:
        """The lessons' folders in `src`, and of any other folder there the parts that they use."""
        src, lessons = self.course.folder / "src", self.course.lessons
        if self.course.is_ours:
            return  # our own code comes with the package
        code = "\n".join(cell for each in lessons for cell in ipynb.sources(each.notebook, "code"))
        paths = sorted(src.glob("[!.]*.py"))
        for folder in sorted(src.glob("[!.]*/")):
            inside = [path for path in files_under(folder) if path != folder / "lesson.py"]
            if key_of(folder.name) in {lesson.key for lesson in lessons}:
                paths += inside
            elif used := [p for p in inside if p.suffix == ".py" and _is_used(p, code)]:
                paths += used + [path for path in inside if path.suffix != ".py"]
        for path in (path for path in paths if not is_offer(self.course.folder, path)):
            self.add(path)
            if path.suffix == ".py":
                self.add_for_code(code := self.read(path))
                try:
                    ast.parse(code)
                except (SyntaxError, ValueError) as error:
                    self.problems.append(courses.fault_in(path, error))

    def read(self, path: Path) -> str:
        try:
            return courses.read_text(path)
        except DataError as error:
            self.problems.append(str(error))
            return ""

    def add(self, path: Path) -> None:
        content = path.read_bytes()
        if path.suffix == ".ipynb" and KEY.search(content):
            raise DataError(
                f"{path} holds an assignment's key. Move it out of the lessons' folder."
            )
        self.files[path.relative_to(self.course.folder).as_posix()] = content

    def add_named(self, name: str) -> bool:
        """A file in a subfolder goes along only if a lesson names it."""
        path = self.course.folder / name
        private = any(part.startswith(".") for part in Path(name).parts) or Path(name).anchor
        # A data set of ours that the author has changed goes along as they have it.
        wanted = name not in self.files or name.startswith("datasets/")
        if wanted and not private and path.suffix != ".ipynb" and path.is_file():
            self.add(path)
        return name in self.files

    def add_for_code(self, code: str) -> None:
        for name in PATH_IN_CODE.findall(code):
            self.add_named(name)

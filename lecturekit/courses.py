"""A course is a folder: its notebooks, `course.toml`, and in `src` a folder for each lesson.

Ours is one such folder, carried with the package. Any other builds on it: a question, an explorer
or a file that it does not have itself is taken from ours.
"""

import builtins
import re
import sys
import tomllib
import traceback
from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from lecturekit import ipynb
from lecturekit.errors import DataError, listed, unknown
from lecturekit.paths import NOTEBOOKS

CONTENTS = "course.toml"
RECORD = ".lecturekit"  # in a student's copy: what was handed out, and what they have done
SETTINGS = ("title", "language", "description", "credit", "explorer")


def key_of(name: str) -> str:
    """What a lesson's questions begin with: its number or, if it has none, its whole name.

    >>> key_of("05-least-squares"), key_of("5"), key_of("ward-round")
    ('05', '05', 'ward-round')
    """
    number = re.match(r"\d+(?=-|$)", name)
    return number[0].zfill(2) if number else name


def read_text(path: Path) -> str:
    """A file that an author wrote, perhaps in an editor that puts a byte order mark first."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise DataError(
            f"{path} is not in UTF-8. Choose that encoding in your editor's Save As."
        ) from None


@dataclass(frozen=True)
class Lesson:
    folder: Path  # the course's
    name: str
    part: str = ""

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def notebook(self) -> Path:
        return self.folder / f"{self.name}.ipynb"

    @property
    def source(self) -> Path:
        """Its text, questions, practice, explorers and pictures. A lesson need have none."""
        return self.folder / "src" / self.name

    @property
    def title(self) -> str:
        """The notebook's first heading."""
        try:
            texts = ipynb.sources(self.notebook, "markdown")
        except (OSError, DataError):
            return self.name
        return next((m[1].strip() for t in texts if (m := re.match(r"# (.+)", t))), self.name)


@dataclass(frozen=True)
class Course:
    folder: Path
    lessons: tuple[Lesson, ...]
    title: str
    language: str = "en"
    description: str = ""
    credit: str = ""
    explorer: str = ""  # the one on the site's first page; by default, the course's first

    @classmethod
    def read(cls, folder: Path) -> "Course":
        """The course in a folder. With no `course.toml`, it is every notebook there, by name."""
        if not folder.is_dir():
            raise DataError(f"There is no folder {folder}.")
        if not (folder / CONTENTS).is_file():
            names = sorted(path.stem for path in folder.glob("[!.]*.ipynb"))
            settings = {name: getattr(ours(), name) for name in SETTINGS}
            return cls(folder, tuple(Lesson(folder, name) for name in names), **settings)
        settings, parts = _contents(folder / CONTENTS)
        lessons = [
            Lesson(folder, name.removesuffix(".ipynb"), part.get("title", ""))
            for part in parts
            for name in part["lessons"]
        ]
        if twice := [name for name, n in Counter(each.name for each in lessons).items() if n > 1]:
            raise DataError(f"{folder / CONTENTS} lists {listed(twice)} twice.")
        return cls(folder, tuple(lessons), **{"title": folder.resolve().name} | settings)

    @property
    def is_ours(self) -> bool:
        return self.folder.resolve() == NOTEBOOKS.resolve()

    def lesson(self, name: str | int) -> Lesson:
        """The lesson that a number such as 5, a name or a notebook's name stands for."""
        wanted = str(name).strip().removesuffix(".ipynb")
        found = [lesson for lesson in self.lessons if lesson.name == wanted] or [
            lesson for lesson in self.lessons if lesson.key == wanted.zfill(2)
        ]
        if not found:
            raise unknown("lesson", name, [lesson.name for lesson in self.lessons])
        return found[0]


def _contents(path: Path) -> tuple[dict[str, str], list[dict[str, Any]]]:
    try:
        settings = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise DataError(f"{path} cannot be read as TOML: {error}.") from None
    parts = settings.pop("parts", None)
    for name, value in settings.items():
        if name not in SETTINGS:
            raise unknown(f"setting in {path} called", name, [*SETTINGS, "parts"])
        if not isinstance(value, str):
            raise DataError(f"In {path}, the {name} must be text in quotes.")
    if not re.fullmatch(r"[a-zA-Z]{2,3}(-\w+)*", settings.get("language", "en")):
        raise DataError(f'In {path}, give the language by its code, such as "de" or "pt-BR".')
    if not (isinstance(parts, list) and parts and all(map(_is_part, parts))):
        raise DataError(
            f'{path} needs one or more [[parts]], each with title = "..." and its notebooks\' '
            'names, as in lessons = ["01-covariance", "02-correlation"].'
        )
    return settings, parts


def _is_part(part: Any) -> bool:
    return (
        isinstance(part, dict)
        and set(part) <= {"title", "lessons"}
        and isinstance(part.get("title", ""), str)
        and isinstance(names := part.get("lessons"), list)
        and all(isinstance(name, str) and re.fullmatch(r"[^./\\][^/\\]*", name) for name in names)
    )


@cache
def ours() -> Course:
    return Course.read(NOTEBOOKS)


def _is_own(mark: Path, start: Path) -> bool:
    """A course's files are run, so one that somebody else left further up does not count."""
    if sys.platform == "win32":  # Python knows no owners there, and anyone can add to C:\
        return mark.parent not in Path.home().parents
    return mark.stat().st_uid == start.stat().st_uid


def here() -> Path | None:
    """The folder of the course that the running notebook is in, if it is in one."""
    start = Path.cwd()
    for folder in (start, *start.parents):
        for mark in (folder / CONTENTS, folder / RECORD):
            if mark.exists() and (folder == start or _is_own(mark, start)):
                return folder
    return None


def current() -> Course:
    """The course that the running notebook is in, or else ours."""
    return Course.read(folder) if (folder := here()) else ours()


def _folders() -> list[Path]:
    return list(dict.fromkeys([here() or Path.cwd(), NOTEBOOKS]))


def locate(path: Path) -> Path:
    """A file by its relative path: beside the notebook or, failing that, in the course's folder."""
    places = (path, *(folder / path for folder in _folders()))
    return next((place for place in places if place.is_file()), path)


def sources(kind: str, key: str | None = None) -> list[Path]:
    """Each lesson's "questions", "practice" or "explorers" file, the course's own before ours."""
    files = [path for folder in _folders() for path in sorted(folder.glob(f"src/*/{kind}.py"))]
    return [path for path in files if key in (None, key_of(path.parent.name))]


def first_of(paths: list[Path], what: str) -> Path:
    """Which of the `sources` that have a thing counts. A renamed lesson may leave a twin behind."""
    folder = paths[0].parents[2]
    rivals = [path for path in paths if path.parents[2] == folder]
    if len(rivals) > 1:
        given = {lesson.source for lesson in Course.read(folder).lessons}
        rivals = [path for path in rivals if path.parent in given] or rivals
    if len(rivals) > 1:
        raise DataError(f"{rivals[0]} and {rivals[1]} both define {what}. Rename one of the two.")
    return rivals[0]


def explorers_in(path: Path) -> list[str]:
    """The names in an `explorers.py`. It is only searched, so a fault there stops no other lesson."""
    return re.findall(r"(?m)^def ([^\W_]\w*)", path.read_text("utf-8-sig", "replace"))


def module(path: Path) -> ModuleType:
    """Run a lesson's file: once, and again when it or a file that lessons share has been edited."""
    code = read_text(path)
    src = path.parent if path.parent.name == "src" else path.parents[1]
    shared = tuple(each.stat().st_mtime_ns for each in sorted(src.glob("*.py")))
    try:
        return _run(path, src, code, shared)
    except Exception as error:
        raise DataError(fault_in(path, error)) from error


def fault_in(path: Path, error: Exception) -> str:
    """An error in an author's file, by the line at which to look."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    cause = str(error) if isinstance(error, DataError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and not lines:
        lines, cause = [error.lineno], error.msg
    return f"{path}, line {lines[-1]}: {cause}" if any(lines) else f"{path}: {cause}"


def _import(src: Path, name: str, *more: Any) -> ModuleType:
    """In a lesson's file, `import NAME` also finds src/NAME.py, which several lessons share."""
    shared = [folder / f"{name}.py" for folder in (src, NOTEBOOKS / "src")]
    found = next(filter(Path.is_file, shared), None)
    return module(found) if found else __import__(name, *more)


@cache
def _run(path: Path, src: Path, code: str, shared: tuple[int, ...]) -> ModuleType:
    # Not `import`: two courses may have a lesson of one name, and no cache belongs in their folders.
    loaded = ModuleType(f"lecturekit:{path.parent.name}:{path.stem}")
    loaded.__file__, sys.modules[loaded.__name__] = str(path), loaded
    vars(loaded)["__builtins__"] = vars(builtins) | {"__import__": partial(_import, src)}
    exec(compile(code, path, "exec"), vars(loaded))
    return loaded

"""Starting a lesson of one's own, or taking over one of ours to change it."""

import re
from itertools import count
from pathlib import Path

import tomlkit

from lecturekit import courses, filenames, files
from lecturekit.edition import Edition
from lecturekit.errors import DataError
from lecturekit.paths import NOTEBOOKS
from lecturekit.teach.publish.build import build

TEMPLATE = Path(__file__).with_name("template")


def _free_explorer(folder: Path, words: str) -> str:
    """A name for the example, which must not hide the explorer of another lesson."""
    others = [*folder.glob("src/*/explorers.py"), *NOTEBOOKS.glob("src/*/explorers.py")]
    taken = {name for path in others for name in courses.explorers_in(path)}
    stem = re.sub(r"^(?=\d)", "lesson_", words.replace("-", "_").lower())
    names = (f"{stem}_line" + f"_{i}" * (i > 1) for i in count(1))
    return next(name for name in names if name not in taken)


def _from_template(lesson: courses.Lesson) -> dict[str, str]:
    words = re.sub(r"^\d+-(?=.)", "", lesson.name)
    title = words[0].upper() + words[1:].replace("-", " ")
    fillings = {
        "LESSON_TITLE": title if words == lesson.name else f"{lesson.key} · {title}",
        "LESSON_NAME": lesson.name,
        "LESSON_KEY": lesson.key,
        "LESSON_EXPLORER": _free_explorer(lesson.folder, words),
    }
    return {
        path.name: re.sub("|".join(fillings), lambda m: fillings[m[0]], path.read_text("utf-8"))
        for path in TEMPLATE.glob("*.*")
    }


def _ours_like(lesson: courses.Lesson) -> courses.Lesson | None:
    """The lesson of ours that has the same number, and so supplies this one's questions."""
    return next((each for each in courses.ours().lessons if each.key == lesson.key), None)


def _named(folder: Path, name: str) -> courses.Lesson:
    """The lesson that the name stands for: one that there is, or else a new one."""
    if not re.fullmatch(r"[^\W_][\w-]*", name):
        raise DataError(f"Name a lesson with letters, digits and hyphens, not {name!r}.")
    known = [*courses.Course.read(folder).lessons, *courses.ours().lessons]
    key = courses.key_of(name).casefold()  # Windows and macOS do not tell the cases apart
    clash = next((each for each in known if each.key.casefold() == key), None)
    if clash and name.casefold() != clash.name.casefold() and not name.isdigit():
        raise DataError(f"{clash.name} has that number, and its questions use it. Choose another.")
    if not clash and filenames.RESERVED.match(name):
        raise DataError(f"Students with Windows could not have a file {name!r}. Choose another.")
    return courses.Lesson(folder, clash.name if clash else name)


def _list_last(lesson: courses.Lesson) -> None:
    """Add the lesson to `course.toml`, whose comments stay. All that was given out still is."""
    path, folder = lesson.folder / courses.CONTENTS, lesson.folder
    given = Edition.of(folder).course
    if path.exists():
        contents = tomlkit.parse(courses.read_text(path))
    else:
        contents = tomlkit.document()
        if any(_ours_like(each) for each in given.lessons):
            contents.update({name: getattr(given, name) for name in courses.SETTINGS})
        else:
            contents.update({"title": folder.resolve().name, "language": given.language})
        contents["parts"] = [{"title": "", "lessons": []}]
    parts = contents.unwrap()["parts"]
    listed = {name.removesuffix(".ipynb") for part in parts for name in part["lessons"]}
    last = contents["parts"][-1]["lessons"]
    for name in dict.fromkeys([*(each.name for each in given.lessons), lesson.name]):
        if name not in listed:
            last.append(name)
    files.write(path, tomlkit.dumps(contents))


def start_lesson(folder: Path, name: str, as_text: bool = False) -> list[Path]:
    """Write whichever of a lesson's files are missing, and return them."""
    folder.mkdir(parents=True, exist_ok=True)
    lesson = _named(folder, name.removesuffix(".ipynb"))
    is_new = not lesson.notebook.exists()
    if as_text and not is_new and not (lesson.source / "lesson.py").exists():
        raise DataError(
            f"{lesson.notebook} is there already, and a lesson.py would replace it. "
            "Move it out of the folder first."
        )
    as_text = as_text or folder.resolve() == NOTEBOOKS.resolve()
    contents: dict[str, str | bytes] = {}
    if original := _ours_like(lesson):
        contents |= {path.name: path.read_bytes() for path in original.source.glob("*.*")}
    else:
        contents |= _from_template(lesson)
    written = [
        files.write(lesson.source / file, content)
        for file, content in sorted(contents.items())
        if not (lesson.source / file).exists() and (is_new or file != "lesson.py")
    ]
    if is_new:
        build([lesson])
        written.insert(0, lesson.notebook)
        if not as_text and (text := lesson.source / "lesson.py") in written:
            written.remove(text)
            text.unlink()
    _list_last(lesson)
    return written

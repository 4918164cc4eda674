"""A student's own copy of the course. Nothing here ever overwrites a file."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from lecturekit.errors import DataError
from lecturekit.paths import DATASETS, NOTEBOOKS

RECORD = ".lecturekit"  # a folder with one empty file for each version of a lesson handed out


@dataclass
class Copied:
    added: list[Path] = field(default_factory=list)
    newer: list[Path] = field(default_factory=list)  # newer lessons, put beside the student's


def _version(path: Path) -> str:
    """Changes when a lesson's text or code does, and not when it is only run again."""
    content = path.read_bytes()
    if path.suffix == ".ipynb":
        content = json.dumps(["".join(c["source"]) for c in json.loads(content)["cells"]]).encode()
    return hashlib.sha256(content).hexdigest()[:8]


def _create(target: Path, source: Path) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with target.open("xb") as file:
            file.write(source.read_bytes())
    except FileExistsError:
        return False
    return True


def course_files(lessons: Path) -> dict[Path, Path]:
    """Everything that students get, by its place in their copy."""
    files = {Path(p.name): p for p in sorted(lessons.iterdir()) if p.is_file() and p.name[0] != "."}
    notebooks = [path for path in files.values() if path.suffix == ".ipynb"]
    if not notebooks:
        raise DataError(f"There are no notebooks in {lessons}.")
    for path in notebooks:
        if re.search(rb'(?i)("|\\n)[ ]*#+ *KEY *(\\n|")', path.read_bytes()):
            raise DataError(
                f"{path} holds an assignment's key. Move it out of the lessons' folder."
            )
    return files | {Path("datasets", p.name): p for p in sorted(DATASETS.iterdir())}


def init(folder: Path, lessons: Path = NOTEBOOKS) -> Copied:
    """Copy in what is missing. A lesson that has changed since goes to `updates`."""
    files = course_files(lessons)
    copied = Copied()
    (folder / RECORD).mkdir(parents=True, exist_ok=True)
    for name, source in files.items():
        version, target = _version(source), folder / name
        mark = folder / RECORD / f"{source.name}.{version}"
        if _create(target, source):
            copied.added.append(target)
        elif not mark.exists() and target.read_bytes() != source.read_bytes():
            beside = folder / "updates" / name.with_stem(f"{name.stem}-{version}")
            _create(beside, source)
            copied.newer.append(beside)
        mark.touch()
    return copied

"""Finding who handed in what, in a folder or in a Canvas or Moodle zip.

Nothing is unpacked to disk, so no name inside a zip can make a file appear anywhere.
"""

import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from os import getpid
from pathlib import Path, PurePosixPath

from lecturekit.errors import DataError
from lecturekit.filenames import CLUTTER
from lecturekit.reading import WORKBOOKS
from lecturekit.teach.grading.platforms import PLATFORMS
from lecturekit.teach.grading.students import Sender

MAX_FILES = 20_000
MAX_FILE_BYTES = 50_000_000
MAX_TOTAL_BYTES = 20_000_000_000
TABLES = (".csv", ".tsv", ".sav", ".dta", ".parquet", *WORKBOOKS)


@dataclass
class Submission:
    sender: Sender
    files: list[str] = field(default_factory=list)


@lru_cache(maxsize=1)
def _opened(path: Path, process: int, changed: int) -> zipfile.ZipFile:
    return zipfile.ZipFile(path)


def _archive(path: Path) -> zipfile.ZipFile:
    # Each process needs its own handle, or they would move each other's place in the file.
    return _opened(path, getpid(), path.stat().st_mtime_ns)


def _sizes(source: Path) -> list[tuple[str, int]]:
    if source.is_dir():
        files = (p for p in source.rglob("*") if p.is_file() and not p.is_symlink())
        return [(p.relative_to(source).as_posix(), p.stat().st_size) for p in files]
    if source.suffix == ".ipynb":
        return [(source.name, source.stat().st_size)]
    try:
        return [(i.filename, i.file_size) for i in _archive(source).infolist() if not i.is_dir()]
    except zipfile.BadZipFile:
        raise DataError(
            f"{source} is not a folder or a whole zip file. Download it again."
        ) from None


def read(source: Path, name: str) -> bytes:
    try:
        if source.is_dir() or source.suffix == ".ipynb":
            file = (source / name if source.is_dir() else source).open("rb")
        elif _archive(source).getinfo(name).compress_type > zipfile.ZIP_DEFLATED:
            raise DataError("the file is packed in a way that could unpack without limit")
        else:
            file = _archive(source).open(name)  # type: ignore[assignment]
        with file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError) as error:
        raise DataError(f"the file cannot be read ({error})") from None
    if len(raw) > MAX_FILE_BYTES:
        raise DataError(f"the file is over {MAX_FILE_BYTES // 10**6} MB")
    return raw


def _is_copy(name: str, data: Sequence[Path]) -> bool:
    """Whether this is a data file that came back, under whatever name a download gave it."""
    path = PurePosixPath(name)
    return any(path.suffix == file.suffix and file.stem in path.stem for file in data)


def _is_table(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in TABLES


def find(source: Path, ignore: list[Path], data: Sequence[Path] = ()) -> list[Submission]:
    sizes = _sizes(source)
    if len(sizes) > MAX_FILES or sum(size for _, size in sizes) > MAX_TOTAL_BYTES:
        raise DataError(
            f"{source} holds over {MAX_FILES:,} files or {MAX_TOTAL_BYTES // 10**9} GB. Split it."
        )
    own = [p.resolve() for p in ignore] if source.is_dir() else []
    names = sorted({name for name, _ in sizes if not CLUTTER.search(name)})
    names = [
        name for name in names if not any((source.resolve() / name).is_relative_to(p) for p in own)
    ]
    senders = next(filter(None, (platform.senders(names) for platform in PLATFORMS)), {})
    found: dict[str, Submission] = {}
    with_notebook = {PurePosixPath(name).parent for name in names if name.endswith(".ipynb")}
    for name in names:
        beside = _is_table(name) and PurePosixPath(name).parent in with_notebook
        if name not in senders and (beside or _is_copy(name, data)):
            continue
        sender = senders.get(name, Sender())
        found.setdefault(
            sender.number or sender.name or f"/{name}", Submission(sender)
        ).files.append(name)
    if not found:
        raise DataError(f"There are no submissions in {source}.")
    for submission in found.values():
        files = [n for n in submission.files if not any(p.is_filler(n) for p in PLATFORMS)]
        files = [name for name in files if not _is_copy(name, data)]
        if any(name.endswith(".ipynb") for name in files):
            files = [name for name in files if not _is_table(name)]
        submission.files = sorted(
            files or submission.files, key=lambda n: PurePosixPath(n).suffix != ".ipynb"
        )
    return list(found.values())

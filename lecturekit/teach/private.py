"""Small records that a server keeps from one start to the next, and only this user can read."""

import hashlib
import json
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_runtime_dir

from lecturekit import files


def of_lesson(lesson: Path, suffix: str) -> Path:
    """A place for one of this lesson's, beside the secrets of Jupyter's own servers."""
    name = hashlib.sha256(bytes(lesson)).hexdigest()[:16]
    return Path(jupyter_runtime_dir(), "lecturekit", f"{name}{suffix}")


def write(record: Path, stored: object) -> None:
    record.parent.mkdir(0o700, parents=True, exist_ok=True)
    record.touch()
    record.chmod(0o600)  # `files.write` keeps a file's mode
    files.write(record, json.dumps(stored))


def read(record: Path) -> Any:
    """None, if it is missing or damaged."""
    try:
        return json.loads(record.read_bytes())
    except (OSError, ValueError):
        return None

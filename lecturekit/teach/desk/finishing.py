"""Totals, uploads and feedback come from `grade` alone, so the desk runs its last command again."""

import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lecturekit.teach.desk import stored
from lecturekit.teach.grading import sandbox


class Command(NamedTuple):
    words: list[str]
    folder: Path  # where it is run

    def __str__(self) -> str:
        return shlex.join(["lecturekit", *self.words])

    def run(self) -> dict[str, Any]:
        done = subprocess.run(
            [sys.executable, "-P", "-X", "utf8", "-m", "lecturekit", *self.words],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        said = done.stderr.splitlines()[-1:] if done.returncode else done.stdout.splitlines()
        return {
            "failed": bool(done.returncode),
            "lines": [x for x in said if "lecturekit mark" not in x],
        }


def remember(out: Path, words: Sequence[str], assignment: Path) -> None:
    out = out.resolve()
    content = {
        "words": words,
        "assignment": str(assignment),
        "out": str(out),
        "folder": os.getcwd(),
    }
    stored.write(stored.folder(out) / "command", content)


def last_command(out: Path) -> Command | None:
    """None, if it is not known or cannot be run here. The folder may have been moved since."""
    if not sandbox.can_run():
        return None
    if (last := stored.read(stored.folder(out) / "command")) is None or last["words"][0] != "grade":
        return None
    out = out.resolve()
    words = last["words"] + ["--out", str(out)] * (str(out) != last["out"])
    moved_along = (out / os.path.relpath(last["folder"], last["out"])).resolve()
    for folder in (moved_along, Path(last["folder"])):
        if folder.is_dir() and (folder / last["assignment"]).is_file():
            return Command(words, folder)
    return None

"""Setting an exam, as the command, with the start of Python and every file written."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks import command_seconds, table


def _rows() -> Iterator[list[Any]]:
    for lessons, versions in (("01-12", 4), ("01-12", 300), ("00-21", 300)):
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder)
            words = "exam", lessons, f"--versions={versions}", f"--out={out}"
            first, again = (command_seconds(*words) for _ in range(2))
            sizes = [(out / name).stat().st_size / 1e6 for name in ("moodle.xml", "canvas.zip")]
            yield [lessons, versions, first, again, *sizes]


def main() -> None:
    table(["Lessons", "Versions", "Set, s", "Made again, s", "Moodle, MB", "Canvas, MB"], _rows())

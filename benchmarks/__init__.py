"""Side-by-side timings. docs/speed.md has the method and the current figures."""

import subprocess
import sys
import time
from collections.abc import Iterable, Sequence


def command_seconds(*words: object) -> float:
    """How long a lecturekit command takes, with the start of Python."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "lecturekit", *map(str, words)]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, row by row as it is measured."""
    print(f"\n| {' | '.join(header)} |\n|{' --- |' * len(header)}", flush=True)
    for row in rows:
        cells = (
            f"{v:,.{0 if v >= 100 else 1 if v >= 3 else 2}f}" if isinstance(v, float) else str(v)
            for v in row
        )
        print(f"| {' | '.join(cells)} |", flush=True)

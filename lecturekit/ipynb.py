"""A notebook as plain data. Importing nbformat for this would slow every start."""

import json
from pathlib import Path
from typing import Any

from lecturekit.errors import DataError

Notebook = dict[str, Any]
Cell = dict[str, Any]


def parse(content: bytes, name: Path) -> Notebook:
    """The notebook, in which each cell has a type, and its source as one string."""
    try:
        notebook: Notebook = json.loads(content)
        for cell in notebook["cells"]:
            cell.update(cell_type=cell["cell_type"], source="".join(cell["source"]))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise DataError(f"{name} is not a notebook, or it is damaged.") from None
    return notebook


def read(path: Path) -> Notebook:
    return parse(path.read_bytes(), path)


def sources(path: Path, kind: str) -> list[str]:
    """The text of each "markdown" or each "code" cell."""
    return [cell["source"] for cell in read(path)["cells"] if cell["cell_type"] == kind]


def was_answered(cell: Cell) -> bool:
    """A question's output notes when someone answered it or opened its solution."""
    outputs = cell.get("outputs", [])
    return any("at" in output.get("metadata", {}).get("lecturekit", {}) for output in outputs)

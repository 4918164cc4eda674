"""Pictures that travel inside a text cell, since an assignment is handed out as one file."""

import base64
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from lecturekit import filenames
from lecturekit.exercises import Question, views
from lecturekit.teach.grading.notebook import Cell

OPENING = '<div class="lk-shown">'
IMAGE = re.compile(r"(!\[[^\]]*\]\()([^)\s]{1,250})(?=[)\s])")


def shown(question: Question) -> str:
    """Its pictures and tables as one line of HTML, which Markdown leaves alone."""
    html = re.sub(r"(?s)<style.*?</style>", "", "".join(map(views.exhibit, question.exhibits)))
    return OPENING + html.replace("\n", "&#10;") + "</div>"


def _embed(text: str, pasted: dict[str, dict[str, str]], folder: Path) -> str:
    def replace(match: re.Match[str]) -> str:
        name = unquote(match[2])
        for kind, data in pasted.get(name.removeprefix("attachment:"), {}).items():
            return f"{match[1]}data:{kind};base64,{''.join(''.join(data).split())}"
        kind = filenames.media_type(name)
        if kind.startswith("image/") and (folder / name).is_file():
            data = base64.b64encode((folder / name).read_bytes()).decode()
            return f"{match[1]}data:{kind};base64,{data}"
        return match[0]

    return IMAGE.sub(replace, text)


def embedded(cells: Sequence[Cell], raw: bytes, folder: Path) -> Iterator[Cell]:
    """A source's cells, with the pictures that are pasted into its text or lie beside it."""
    for cell, stored in zip(cells, json.loads(raw)["cells"], strict=True):
        if cell.kind == "markdown":
            cell = cell._replace(source=_embed(cell.source, stored.get("attachments", {}), folder))
        yield cell

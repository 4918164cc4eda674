"""A lesson as the slides, pages and handouts see it: cells that hold their own pictures."""

import base64
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lecturekit import filenames, ipynb, links
from lecturekit.courses import key_of
from lecturekit.edition import Edition
from lecturekit.exercises.model import Question
from lecturekit.exercises.views import Shown, wording
from lecturekit.explore import Explorer

Output = str | Explorer | Shown  # a string is HTML
PICTURE = re.compile(r"!\[[^\]]*\]\(|<img\s")
FORMULA = re.compile(r"\$\$|\\begin\{")
LEADS_ON = re.compile(r"lk\.(progress|practice|review)\([^()]*\)\s*(#.*)?")
HINT = re.compile(r"lk\.hint\([^()]*\)")


@dataclass
class Cell:
    kind: str
    source: str
    slide_type: str
    optional: bool  # in a ♣ section
    metadata: dict[str, Any] = field(default_factory=dict)
    outputs: list[Output] = field(default_factory=list)
    hidden: bool = False  # whether its code only makes or calls up a question or an explorer

    @property
    def extras(self) -> dict[str, Any]:
        return dict(self.metadata.get("lecturekit", {}))

    @property
    def explorers(self) -> list[Explorer]:
        return [output for output in self.outputs if isinstance(output, Explorer)]

    @property
    def question(self) -> Question | None:
        return next((o.question for o in self.outputs if isinstance(o, Shown) and o.question), None)

    @property
    def leads_on(self) -> bool:
        """Whether it only calls up a student's progress or practice, which a site has its own of."""
        return self.kind == "code" and bool(LEADS_ON.fullmatch(self.source.strip()))


def twin(shown: Shown, earlier: list[Cell]) -> Shown:
    """The question that a page asks. Where the earlier text gives its wording, that is mended."""
    assert shown.question
    asked, old = shown.question.for_pages(), wording(shown.question)
    text = next((c for c in reversed(earlier) if c.kind == "markdown" and old in c.source), None)
    if shown.asks or not text or not shown.question.prompt:
        return replace(shown, question=asked, asks=shown.asks or asked is not shown.question)
    # With nothing between the two, the wording joins its place to answer.
    joins = text is earlier[-1] and text.source.rstrip().endswith(old)
    text.source = text.source.replace(old, "" if joins else wording(asked))
    return replace(shown, question=asked, asks=joins)


def for_pages(cells: list[Cell]) -> list[Cell]:
    """The cells for a reader who has no Python, with the words and questions written for pages."""
    kept: list[Cell] = []
    for cell in cells:
        source = cell.source
        for in_notebook, on_page in cell.extras.get("page", []):
            source = source.replace(in_notebook, on_page, 1)
        tags = cell.metadata.get("tags", [])
        if not source.strip() or "notebook-only" in tags or HINT.fullmatch(source.strip()):
            continue
        outputs = [
            twin(o, kept) if isinstance(o, Shown) and o.question else o
            for o in ([] if cell.leads_on else cell.outputs)
        ]
        hidden = cell.hidden or bool(cell.question and cell.question.without_python)
        kept.append(replace(cell, source=source, outputs=outputs, hidden=hidden))
    return [cell for cell in kept if cell.source.strip()]


def for_the_web(text: str, edition: Edition, pasted: dict[str, Any], on_site: bool = True) -> str:
    """Markdown with its pictures inside it, and links to the site's pages; or, off it, to none."""

    def target(link: links.Link) -> str | None:
        if link.attachment and link.attachment in pasted:
            kind, data = next(iter(pasted[link.attachment].items()))
            return f"data:{kind};base64,{''.join(''.join(data).split())}"
        if link.picture and link.file in edition.files:
            data = base64.b64encode(edition.files[link.file]).decode()
            return f"data:{filenames.media_type(link.file)};base64,{data}"
        if link.picture or not on_site:
            return ""
        if page := re.fullmatch(r"([^/]+)\.(ipynb|md)", link.file):
            return f"{quote(page[1])}.html{link.anchor.lower()}"
        return f"downloads/{quote(link.file)}"

    return links.rewrite(text, target)


def _unmarked(cell: dict[str, Any], source: str) -> str:
    """The slide type of a cell that has none."""
    if cell["cell_type"] == "markdown" and re.match(r"##? ", source):
        return "slide"
    is_prose = cell["cell_type"] == "markdown" and not (
        PICTURE.search(source) or FORMULA.search(source)
    )
    return "notes" if is_prose else "-"


@dataclass
class Lesson:
    path: Path
    cells: list[Cell]
    language: str = "en"

    @classmethod
    def read(cls, edition: Edition, name: str, on_site: bool = True) -> "Lesson":
        cells, optional = [], False
        for cell in ipynb.parse(edition.files[name], Path(name))["cells"]:
            kind, source, metadata = cell["cell_type"], cell["source"], cell["metadata"]
            slide_type = metadata.get("slideshow", {}).get("slide_type") or _unmarked(cell, source)
            if kind == "markdown":
                optional = source.startswith("## ♣") if re.match(r"##? ", source) else optional
                source = for_the_web(source, edition, cell.get("attachments", {}), on_site)
            if kind != "raw" and source.strip():
                cells.append(Cell(kind, source, slide_type, optional, metadata))
        return cls(edition.course.folder.resolve() / name, cells, edition.course.language)

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def title(self) -> str:
        found = (re.match(r"# (.+)", cell.source) for cell in self.cells if cell.kind == "markdown")
        return next((match[1] for match in found if match), self.path.stem)

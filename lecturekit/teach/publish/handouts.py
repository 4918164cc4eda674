"""A lesson on paper, with or without its solutions."""

import re
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from lecturekit.errors import choose
from lecturekit.explore import Explorer
from lecturekit.teach.publish import cells, narrow
from lecturekit.teach.publish.layout import Layout, english
from lecturekit.teach.publish.lessons import Cell, Lesson, for_pages
from lecturekit.teach.publish.stills import Stills
from lecturekit.teach.publish.stored import Store, digest

VERSIONS = {"handout": "Handout without solutions", "solutions": "Handout with solutions"}


def _set_to(explorer: Explorer, keywords: dict[str, Any]) -> Explorer:
    changed = {
        name: explorer.controls[choose("control", name, explorer.controls)].starting_at(value)
        for name, value in keywords.items()
        if name != "seed"
    }
    seed = keywords.get("seed", explorer.seed)
    return replace(explorer, controls=explorer.controls | changed, seed=seed)


def _settings(explorer: Explorer, keywords: dict[str, Any]) -> str:
    settings = [
        escape(f"{option.label}: {option.names[at]}")
        for option, at in zip(explorer.options.values(), explorer.start, strict=True)
    ]
    settings += [english("a point moved")] * bool(keywords.keys() & explorer.drags.keys())
    settings += [english("a new sample")] * ("seed" in keywords)
    return " · ".join(settings)


def _frames(explorer: Explorer, cell: Cell, stills: Stills) -> str:
    """The explorer as it starts, and then at each setting that the text discusses."""
    figures = []
    frames: list[dict[str, Any]] = [{}, *cell.extras.get("frames", [])]
    for keywords in frames:
        shown = _set_to(explorer, keywords)
        settings = _settings(shown, keywords)
        caption = f"<figcaption>{settings}</figcaption>" * bool(settings)
        figures.append(f"<figure>{caption}{stills.html(shown)}</figure>")
    two_across = len(figures) > 1 and explorer.scene().columns == 1
    return f'<div class="frames{" two-across" * two_across}">{"".join(figures)}</div>'


def write(lesson: Lesson, layout: Layout, store: Store, last_site: Path) -> str:
    """Write both versions. Returns the lesson's edition, which changes when its content does."""
    kept = [cell for cell in for_pages(lesson.cells) if not cell.leads_on]
    stills = Stills(store, last_site / f"{lesson.name}-handout.html")
    frames = {e: _frames(e, cell, stills) for cell in kept for e in cell.explorers}
    texts = {}
    for version in VERSIONS:
        paper = cells.Medium(
            frames.__getitem__, partial(cells.on_paper, solved=version == "solutions")
        )
        texts[version] = "".join(map(paper.cell, kept))
    # Pixels differ between machines, which does not make a new edition.
    edition = digest(re.sub(r"<img[^>]*>", "", texts["solutions"]), 6)
    for version, name in VERSIONS.items():
        file, stamp = f"{lesson.name}-{version}.html", f"{name} · edition {edition}"
        top = (
            f'<p class="stamp row"><span>{escape(layout.course.title)}</span><b lang="en">{stamp}</b>'
            '<button lang="en" data-print>Print</button></p>'
        )
        on_each_sheet = f'<style>@page {{ @bottom-left {{ content: "{stamp}" }} }}</style>'
        main = top + narrow.fitted(store.pictures(texts[version], lazy=False))
        html = layout.page(file, f"{lesson.title} – {name}", main, "handout", head=on_each_sheet)
        (store.site / file).write_text(html, encoding="utf-8")
    return edition

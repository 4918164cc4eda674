"""The course as static pages: lessons, practice, decks and handouts that need no Python or network."""

import json
import multiprocessing
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import quote

from lecturekit import explore
from lecturekit.courses import CONTENTS, Course
from lecturekit.edition import Edition
from lecturekit.errors import unknown
from lecturekit.explore import Explorer
from lecturekit.teach.publish import (
    cells,
    downloads,
    front,
    glossary,
    handouts,
    practice,
    references,
    search,
    slides,
    upload,
)
from lecturekit.teach.publish.assets import assets
from lecturekit.teach.publish.layout import OWN_PAGES, Layout
from lecturekit.teach.publish.lessons import Lesson
from lecturekit.teach.publish.reader import Reading
from lecturekit.teach.publish.recording import record
from lecturekit.teach.publish.references import Reference
from lecturekit.teach.publish.session import Session
from lecturekit.teach.publish.stored import Store, as_script


@dataclass(frozen=True)
class Written:
    """What the pages about the whole course need to know of one lesson."""

    reading: Reading
    problems: dict[str, str]  # the address of each generator's
    explorer: str  # the first that moves, as HTML


def _mounts(explorers: Sequence[Explorer], store: Store) -> dict[Explorer, str]:
    mounts = {}
    for explorer, (recording, parts) in zip(explorers, record(explorers), strict=True):
        addresses = [(first, store.put(script)) for first, script in parts.items()]
        mounts[explorer] = cells.mount(
            recording.explorer,
            samples=recording.samples,
            strides=recording.strides,
            parts=addresses,
        )
    return mounts


def _write_lesson(
    out: Path, last_site: Path, layout: Layout, terms: Sequence[glossary.Term], lesson: Lesson
) -> Written:
    Session(lesson.path.parent).run_all(lesson)
    store = Store(out, lesson.name)
    mounts = _mounts([each for cell in lesson.cells for each in cell.explorers], store)
    deck = slides.deck(lesson, mounts.__getitem__)
    (out / f"{lesson.name}-slides.html").write_text(deck, encoding="utf-8")
    reading = Reading.of(lesson, layout, mounts, terms)
    page = reading.page(lesson, layout, handouts.write(lesson, layout, store, last_site))
    (out / f"{lesson.name}.html").write_text(store.pictures(page), encoding="utf-8")
    moving = (html for explorer, html in mounts.items() if explorer.controls or explorer.random)
    return Written(reading, practice.store_problems(lesson, store), next(moving, ""))


def _named_explorer(course: Course, out: Path) -> str:
    """The one that `course.toml` puts on the first page."""
    if not course.explorer:
        return ""
    with chdir(course.folder):
        if course.explorer not in (known := set(dir(explore)) - set(explore.__all__)):
            raise unknown(f"explorer, as {CONTENTS} has it, called", course.explorer, sorted(known))
        explorer = getattr(explore, course.explorer)()
        return _mounts([explorer], Store(out, "index"))[explorer]


def _outline(layout: Layout, written: dict[str, Written]) -> str:
    """What the scripts know of the course. Its title is what a browser keeps the answers under."""
    lessons = [
        {"name": name, "title": layout.lessons[name], "address": f"{quote(name)}.html"}
        | {"questions": each.reading.questions, "problems": each.problems}
        for name, each in written.items()
    ]
    outline = {"title": layout.course.title, "language": layout.course.language, "lessons": lessons}
    return f"const COURSE = {json.dumps(outline)};\n"


def _reference_pages(
    layout: Layout,
    pages: Mapping[str, Reference],
    terms: Sequence[glossary.Term],
    written: Mapping[str, Written],
) -> tuple[dict[str, str], list[search.Passage]]:
    """Each page by its file, and what the search should find in them."""
    texts, passages = {}, []
    for name, (title, html) in pages.items():
        file = f"{name}.html"
        if name == glossary.NAME and terms:
            used = {lesson: each.reading.terms for lesson, each in written.items()}
            html = glossary.page(html, layout.lessons, used)
            passages += glossary.passages(terms, title)
        else:
            passages += search.passages(file, title, html)
        texts[file] = references.page(file, title, html, layout)
    return texts, passages


def _own_pages(
    edition: Edition, layout: Layout, lessons: Sequence[Lesson], other_files: Sequence[str]
) -> tuple[dict[str, str], list[search.Passage]]:
    """The same for the pages that every site has."""
    own = {
        "data": front.data(downloads.data_sets(edition), other_files),
        "handouts": front.handouts(lessons),
        "notebooks": front.notebooks(edition.course),
    }
    if layout.practised:
        own |= {"practice": front.practice(layout), "review": front.review()}
    passages = []
    for name in ("data", "notebooks"):
        passages += search.passages(layout.own(name), OWN_PAGES[name], own[name])
    return {layout.own(name): layout.own_page(name, main) for name, main in own.items()}, passages


def _write_site(edition: Edition, out: Path, last_site: Path) -> None:
    course, pages = edition.course, references.read(edition)
    lessons = [Lesson.read(edition, lesson.notebook.name) for lesson in course.lessons]
    lessons = [lesson for lesson in lessons if lesson.cells]
    layout = Layout(
        course,
        {lesson.name: lesson.title for lesson in lessons},
        {name: page.title for name, page in pages.items()},
        [lesson.name for lesson in lessons if practice.generators(lesson)],
    )
    terms = glossary.read(pages[glossary.NAME].html) if glossary.NAME in pages else []
    (out / "assets").mkdir()
    explorer = _named_explorer(course, out)
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        results = pool.map(partial(_write_lesson, out, last_site, layout, terms), lessons)
        written = dict(zip(layout.lessons, results, strict=True))
    explorer = explorer or next((each.explorer for each in written.values() if each.explorer), "")

    shown = [cell.source for lesson in lessons for cell in lesson.cells]
    shown += [page.html for page in pages.values()]
    other_files = downloads.write(edition, out, "".join(shown))
    texts = {"assets/outline.js": _outline(layout, written)}
    passages = [passage for each in written.values() for passage in each.reading.passages]
    for more_texts, more_passages in (
        _own_pages(edition, layout, lessons, other_files),
        _reference_pages(layout, pages, terms, written),
    ):
        texts |= more_texts
        passages += more_passages
    texts["index.html"] = front.first_page(layout, lessons, explorer)
    files = {name: text.encode() for name, text in texts.items()}
    files |= {f"assets/{name}": content for name, content in assets().items()}
    files[search.INDEX] = as_script(json.dumps(passages).encode())
    for name, content in files.items():
        (out / name).write_bytes(content)


def build_site(edition: Edition, out: Path) -> Path:
    """Write a course's site. If that fails, the last one stays as it was. Returns its first page."""
    upload.check_place(out)
    with tempfile.TemporaryDirectory() as built:
        _write_site(edition, Path(built), last_site=out.resolve())
        upload.replace_site(out, Path(built))
    return out / "index.html"

"""From a lesson's text source to its executed notebook, the same on every run."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from lecturekit import courses, files, ipynb
from lecturekit.courses import Lesson
from lecturekit.edition.linking import from_notebook
from lecturekit.errors import DataError, choose
from lecturekit.exercises import bank, views
from lecturekit.exercises.cards import no_stray_figures
from lecturekit.explore.live import WIDGET_VIEW
from lecturekit.lab import OwnKernel
from lecturekit.paths import NOTEBOOK_METADATA

# The word after "# %%" in a source, and Jupyter's name for it.
SLIDE_TYPES = {"slide": "slide", "show": "-", "step": "fragment", "notes": "notes", "skip": "skip"}
EXTRAS = ("frames", "headline", "caption")  # what else that line can say
QUESTION = re.compile(r"\{\{question (\S+)\}\}")  # stands for that question's wording
TWO_WORDINGS = re.compile(r"\{\{notebook:(.+?)\|\|\s*page:(.*?)\}\}(?!\})", re.S)


def _expand(cell: Any) -> list[list[str]]:
    """Fill in a text cell's {{...}}. Returns each phrase that pages replace, with their words."""
    phrases = []

    def for_notebook(match: re.Match[str]) -> str:
        phrases.append([match[1].strip(), match[2].strip()])
        return match[1].strip()

    cell.source = TWO_WORDINGS.sub(for_notebook, cell.source)
    cell.source = QUESTION.sub(lambda match: views.wording(bank.find(match[1])), cell.source)
    return phrases


def _metadata(cell: Any, path: Path, phrases: list[list[str]]) -> dict[str, Any]:
    if "[markdown]" in str(cell.metadata):
        raise DataError(f"In {path}, [markdown] must come before any name=value on a # %% line.")
    is_note = cell.cell_type == "markdown" and "headline" not in cell.metadata
    mark = cell.metadata.get("title", "notes" if is_note else "show")
    slide_type = SLIDE_TYPES[choose(f"slide mark in {path}", mark, SLIDE_TYPES)]
    extras = {"page": phrases} | {name: cell.metadata.get(name) for name in EXTRAS}
    metadata = {
        "slideshow": {"slide_type": slide_type},
        "tags": cell.metadata.get("tags"),
        "lecturekit": {name: value for name, value in extras.items() if value},
    }
    return {name: value for name, value in metadata.items() if value}


def _cell_id(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()[:8]


def read_source(path: Path) -> Any:
    """A text source as a notebook that has not been run. A cell's id comes from its text."""
    notebook, seen = jupytext.reads(courses.read_text(path), "py:percent"), Counter[str]()
    notebook.metadata = nbformat.from_dict(NOTEBOOK_METADATA)
    for cell in notebook.cells:
        phrases = []
        if cell.cell_type == "markdown":
            with chdir(path.parents[2]):  # where the course's own questions are found
                phrases = _expand(cell)
            cell.source = from_notebook(cell.source, Lesson(path.parents[2], path.parent.name))
        seen[name := _cell_id(cell.source)] += 1
        cell.id = f"{name}-{seen[name]}"
        cell.metadata = nbformat.from_dict(_metadata(cell, path, phrases))
    return notebook


def _refuse_to_overwrite(lesson: Lesson) -> None:
    """A cell whose id no longer fits its text was typed in JupyterLab."""
    for cell in ipynb.read(lesson.notebook)["cells"] if lesson.notebook.exists() else []:
        if cell["source"].strip() and not cell.get("id", "").startswith(_cell_id(cell["source"])):
            raise DataError(
                f"{lesson.notebook} has been edited by hand, at {cell['source'][:50]!r}. Copy the "
                f"change into {lesson.source / 'lesson.py'} and remove the notebook; or remove "
                "lesson.py, and go on editing the notebook."
            )


def execute(notebook: Any, path: Path) -> Any:
    """Run a notebook in its folder, with this Python."""
    manager = AsyncKernelManager(kernel_spec_manager=OwnKernel())
    client = NotebookClient(
        notebook, manager, timeout=600, record_timing=False, store_widget_state=False
    )
    client.coalesce_streams, client.extra_arguments = True, ["--log-level=ERROR"]
    stopped: list[str] = []
    client.on_cell_error = lambda cell, **_: stopped.append(cell.source)
    try:
        return client.execute(cwd=str(path.parent), cleanup_kc=True)
    except CellExecutionError as error:
        # Of the traceback, an author needs only the last line that is in a lesson's own file.
        plain = re.sub(r"\x1b\[[\d;]*m", "", str(error))
        places = re.findall(r"(?m)^File (.*[/\\]src[/\\].*\.py):(\d+)", plain)
        place = "".join(f"{file}, line {line}: " for file, line in places[-1:])
        cause = error.evalue if error.ename == "DataError" else f"{error.ename}: {error.evalue}"
        raise DataError(f"{path.name} does not run.\n{stopped[-1]}\n{place}{cause}") from None


def _without_pictures(notebook: Any) -> str:
    return re.sub(r'(base64,|"image/png": ")[\w+/=]+', r"\1", nbformat.writes(notebook))


def _write(notebook: Any, target: Path, pictures: bool) -> bool:
    notebook = execute(notebook, target)
    notebook.metadata = nbformat.from_dict(NOTEBOOK_METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [out for out in cell.outputs if WIDGET_VIEW not in out.get("data", {})]
    if target.exists():
        # Pixels differ between machines and versions of matplotlib, which is no reason to rewrite.
        same = nbformat.writes if pictures else _without_pictures
        if same(nbformat.read(target, 4)) == same(notebook):
            return False
    files.write(target, nbformat.writes(notebook) + "\n")
    return True


def build(lessons: Sequence[Lesson], pictures: bool = False) -> dict[str, bool]:
    """Write the notebook of each lesson that has a `lesson.py`. Returns which ones changed."""
    lessons = [lesson for lesson in lessons if (lesson.source / "lesson.py").is_file()]
    for lesson in lessons:
        _refuse_to_overwrite(lesson)
    notebooks = {lesson: read_source(lesson.source.resolve() / "lesson.py") for lesson in lessons}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        changed = pool.map(lambda each: _write(notebooks[each], each.notebook, pictures), lessons)
        return {lesson.name: written for lesson, written in zip(lessons, changed, strict=True)}


def _try_practice(lesson: Lesson) -> None:
    with chdir(lesson.folder), no_stray_figures():
        for generator in bank.generators(lesson.name):
            try:
                generator.draw(0)
            except Exception as error:
                raise DataError(courses.fault_in(generator.file, error)) from error


def try_out(lessons: Sequence[Lesson]) -> None:
    """Run what `build` has not, and write nothing: practice, and notebooks with no text source."""
    for lesson in lessons:
        _try_practice(lesson)
    typed = [each.notebook for each in lessons if not (each.source / "lesson.py").is_file()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda path: execute(nbformat.read(path, 4), path), typed))

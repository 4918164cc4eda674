"""What runs inside the kernel: a cell, from a place in the lesson. Place n is before cell n."""

import json
import secrets
import symtable
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from ipykernel.kernelbase import Kernel

from lecturekit.explore import Explorer, frames
from lecturekit.teach.hall.snapshot import NoCopy, Snapshot
from lecturekit.teach.publish import cells
from lecturekit.teach.publish.session import Session, described, error_html


class Places:
    def __init__(self, folder: Path) -> None:
        self.session = Session(folder)
        self.session.shell.user_ns.update(np=np, plt=plt)  # for a quick plot in front of the room
        self.kept = {0: Snapshot(self.session.shell)}
        self.explorers: dict[str, Explorer] = {}

    def _mount(self, explorer: Explorer) -> str:
        self.explorers[name := secrets.token_hex(8)] = explorer
        return cells.mount(explorer, live=name)

    def _defined_by(self, source: str) -> set[str]:
        try:
            table = symtable.symtable(self.session.shell.transform_cell(source), "cell", "exec")
        except (SyntaxError, ValueError):
            return set()
        return {name.get_name() for name in table.get_symbols() if name.is_local()}

    def _enter(self, start: int, source: str, original: str) -> None:
        """As in a notebook, what a cell made for later ones stays when its code is typed over."""
        shell = self.session.shell
        self.kept[start].restore(shell)
        if lost := self._defined_by(original) - self._defined_by(source) - shell.user_ns.keys():
            self.session.run(original, draw=False)
            made = {name: shell.user_ns[name] for name in lost & shell.user_ns.keys()}
            self.kept[start].restore(shell)
            shell.user_ns.update(made)

    def run(self, source: str, original: str, start: int | None, draw: bool) -> dict[str, str]:
        """Run a cell from a kept place or, with none, from where the last one ended."""
        if start is not None:
            self._enter(start, source, original)
        outputs, error = self.session.run(source, draw)
        medium, html = cells.Medium(self._mount), ""
        try:
            html = "".join(map(medium.output, outputs if draw else []))
        except Exception as failure:  # an explorer's scene runs only now
            error = described(failure)
        return {"html": html + error_html(error), "error": error}

    def keep(self, place: int) -> bool:
        """Keep the variables as they are now, if a copy of them can be trusted."""
        self.kept.pop(place, None)
        with suppress(NoCopy):
            self.kept[place] = Snapshot(self.session.shell, self.kept.values())
        return place in self.kept

    def frames(self, request: dict[str, Any]) -> str | None:
        explorer = self.explorers.get(request["live"])
        with chdir(self.session.folder):
            return cells.as_json(frames.answer(explorer, request)) if explorer else None


class LessonKernel(Kernel):
    """A Jupyter kernel whose code is a call to `Places`, in JSON."""

    implementation, implementation_version, banner = "lecturekit", "1", ""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.places = Places(Path.cwd())

    async def do_execute(self, code: str, *_: Any, **__: Any) -> dict[str, Any]:
        name, arguments = json.loads(code)
        try:
            return {"status": "ok", "value": getattr(self.places, name)(*arguments)}
        except BaseException as error:  # an interrupt can come at any line
            return {"status": "ok", "failure": described(error)}

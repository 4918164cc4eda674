"""Which cells to run, so that each starts from its own place and edits carry forward.

Place n is the state of Python before cell n. The kernel keeps a copy of each place that it passes,
so running a cell seldom means running another. In idle moments the rest of the lesson is run
ahead, which also renews the outputs that an edit has made stale.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from lecturekit.teach.hall.editors import SCRATCH, LiveCell
from lecturekit.teach.hall.kernel import Halted, Kernel
from lecturekit.teach.hall.shared import Shared
from lecturekit.teach.publish.session import STOPPED, error_html
from lecturekit.teach.publish.stored import digest


class Runner:
    def __init__(self, cells: list[LiveCell], kernel: Kernel, shared: Shared) -> None:
        self.cells, self.kernel, self.shared = cells, kernel, shared
        self.edits: dict[int, str] = {}  # only those that ran to their end
        self.errors: dict[int, str] = {}  # of cells that an edit before them has broken
        self.stale: set[int] = set()
        self.failed: set[int] = set()  # cells that show the output of an edit that failed
        self.kept = {0}  # the places that the kernel has a copy of
        self.at: int | None = None  # the place that its variables are at
        self.reached = 0  # how many cells have been run since the edits before them
        self.halted: set[int] = set()  # cells that running ahead does not try again
        self.scratch_from: int | None = None
        self.asked: list[int] = []  # the cells that someone is waiting for
        self.running: int | None = None
        self.stops = 0  # how often Stop has been pressed
        self.stops_before_turn = 0
        self.lock, self.work = asyncio.Lock(), asyncio.Event()
        shared.on("edits", self._take_up)
        for number in range(SCRATCH, len(cells)):
            self._show(number, None)
        self._tell()

    async def run(self, number: int, source: str) -> None:
        """Run a cell with this text. If that ends well, later cells follow from it."""
        async with self._asked_for(number):
            await self._reach(number)
            reply = await self._execute(number, number, source)
            if reply["error"]:
                self.failed.add(number)
                return self._show(number, self._warning(number) + reply["html"])
            before, edited = self.shared.get(f"output:{number}"), source != self._source(number)
            self._edit(number, source)
            self._settle(number, reply)
            # The same text can give something new, as when it draws numbers with no seed.
            if edited or not reply["html"] or before != self.shared.get(f"output:{number}"):
                self._forget_from(number + 1, stale=edited)
            await self._keep(number + 1)

    async def scratch(self, place: int, source: str) -> None:
        """Run code from a place, and on from its own last run there. The lesson never sees it."""
        async with self._asked_for(SCRATCH):
            goes_on = self.scratch_from == place and SCRATCH in {*self.kept, self.at}
            if not goes_on:
                await self._reach(place)
            reply = await self._execute(SCRATCH, SCRATCH if goes_on else place, source)
            self._show(SCRATCH, self._warning(place) + reply["html"])
            if not self.kernel.stop_asked:
                self.scratch_from = place
                await self._keep(SCRATCH)

    async def put_back(self, numbers: list[int]) -> None:
        """Undo the edits of these cells."""
        edited = [number for number in numbers if number in self.edits]
        if self.running in numbers or (edited and self.running is not None):
            self.stop()
        async with self.lock:
            for number in numbers:
                if number == SCRATCH:
                    self.scratch_from = None
                    self._show(SCRATCH, None)
                elif number in self.edits or number in self.failed:
                    self.failed.discard(number)
                    self._edit(number, self.cells[number].source)
                    self._show(number, None)
                    self._forget_from(number)
            self._tell()

    def stop(self) -> None:
        """Halt the cell that is running, and those that wait for it."""
        self.stops += 1
        self.kernel.stop()

    async def frames(self, request: dict[str, Any]) -> Any:
        """For an explorer that an edited cell has made. Its scene can need stopping too."""
        with suppress(Halted):
            async with self._turn():
                return await self._call(SCRATCH, "frames", request)

    async def run_ahead(self) -> None:
        """For as long as the lecture lasts. Anyone who asks for a cell comes between two steps."""
        while True:
            self.work.clear()
            with suppress(Halted):
                async with self._turn():
                    if self.reached not in (len(self.cells), *self.halted):
                        self.work.set()
                        await self._reach(self.reached + 1)
            with suppress(TimeoutError):  # now and then, to see that the kernel is alive
                await asyncio.wait_for(self.work.wait(), 1)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """Sole use of a kernel that is alive."""
        stops = self.stops
        async with self.lock:
            self.stops_before_turn = stops
            if not await self.kernel.alive():
                self.kept, self.at, self.reached = {0}, None, 0
                await self.kernel.start()
            await self.kernel.ready()
            try:
                yield
            finally:
                self._tell()

    @asynccontextmanager
    async def _asked_for(self, number: int) -> AsyncIterator[None]:
        """A turn that the windows see a cell wait for. The cell says why, if it is halted."""
        self.asked.append(number)
        self._tell()
        try:
            async with self._turn():
                yield
        except Halted as halt:
            self.failed.add(number)
            self._show(number, error_html(str(halt)))
        finally:
            self.asked.remove(number)
            self._tell()

    async def _reach(self, place: int) -> None:
        """Run the cells between the nearest place that the kernel has, and this one."""
        nearest = max(each for each in {*self.kept, self.at or 0} if each <= place)
        for number in range(nearest, place):
            self.halted.add(number)  # unless it comes to its end
            draw = self.cells[number].renewed(self._after_edit(number))
            reply = await self._execute(number, number, self._source(number), draw)
            if self.kernel.stop_asked:
                raise Halted(STOPPED)
            self.stale.discard(number)
            self.errors[number] = reply["error"]
            if number not in self.failed:
                self._settle(number, reply)
            await self._keep(number + 1)

    async def _call(self, number: int, *call: Any) -> Any:
        if self.stops != self.stops_before_turn:
            raise Halted(STOPPED)
        self.running = number
        self._tell()
        try:
            return await self.kernel.call(*call)
        finally:
            self.running = None

    async def _execute(self, number: int, start: int, source: str, draw: bool = True) -> Any:
        self.at = None
        original = "" if number == SCRATCH else self.cells[number].source
        kept = start if start in self.kept else None
        reply = await self._call(number, "run", source, original, kept, draw)
        # A cell may catch the interrupt and end as if all were well.
        return reply | {"error": STOPPED} if self.kernel.stop_asked else reply

    async def _keep(self, place: int) -> None:
        self.kept.discard(place)
        if await self.kernel.call("keep", place):
            self.kept.add(place)
        self.at, self.reached = place, max(self.reached, place)
        self.halted.discard(place - 1)

    def _source(self, number: int) -> str:
        return self.edits.get(number, self.cells[number].source)

    def _after_edit(self, number: int) -> bool:
        return any(edited <= number for edited in self.edits)

    def _edit(self, number: int, source: str) -> None:
        if source != self._source(number):
            self.edits[number] = source
            if source == self.cells[number].source:
                del self.edits[number]
            self.shared.set("edits", {str(each): text for each, text in self.edits.items()})

    def _take_up(self, edits: dict[str, str]) -> None:
        """The edits that a window has kept while `present` was started again."""

        async def take_up() -> None:
            async with self.lock:
                old, self.edits = self.edits, {int(number): text for number, text in edits.items()}
                self._forget_from(min([*old, *self.edits], default=len(self.cells)))
                self._tell()

        self.taking_up = asyncio.create_task(take_up())

    def _forget_from(self, number: int, stale: bool = True) -> None:
        """This cell and all after it have to be run again."""
        self.kept = {place for place in self.kept if 0 <= place <= number}
        self.at, self.halted, self.reached = None, set(), min(self.reached, number)
        if stale:
            self.stale |= set(range(number, len(self.cells)))
        self.work.set()

    def _settle(self, number: int, reply: dict[str, str]) -> None:
        """Show what a cell gave with the text that later cells follow from."""
        self.failed.discard(number)
        self.stale.discard(number)
        self.errors[number] = reply["error"]
        cell, html = self.cells[number], self._warning(number) + reply["html"]
        renewed = reply["error"] or number in self.edits or cell.renewed(self._after_edit(number))
        self._show(number, html if renewed and html != cell.html else None)

    def _warning(self, place: int) -> str:
        errors = (error for number, error in sorted(self.errors.items()) if number < place)
        first = next(filter(None, errors), "")
        return first and error_html(f"An earlier cell failed. {first}")

    def _show(self, number: int, html: str | None) -> None:
        """None is the output that the deck came with."""
        output = None if html is None else {"html": html, "digest": digest(html)}
        self.shared.publish(f"output:{number}", output)

    def _tell(self) -> None:
        stale = [n for n in sorted(self.stale) if n in self.edits or self.cells[n].renewed(True)]
        self.shared.publish(
            "cells", {"asked": [*self.asked], "running": self.running, "stale": stale}
        )

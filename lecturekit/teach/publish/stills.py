"""A handout's pictures of explorers. Painting them is the slowest part of building a site.

A scene is plain data, so a picture that the last site has of the same scene is taken from there.
"""

import inspect
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import matplotlib as mpl

from lecturekit.explore import Explorer, frames, still
from lecturekit.plots import style
from lecturekit.teach.publish.stored import Store, digest

PAINTED = re.compile(r'(?s)<div[^>]*><img data-scene="(\w+)"[^>]* src="([^"]+)">.*?</div>')


@cache
def _painter() -> str:
    return mpl.__version__ + inspect.getsource(still) + inspect.getsource(style)


class Stills:
    def __init__(self, store: Store, last_page: Path) -> None:
        self.store, self.last_site = store, last_page.parent
        self.earlier: dict[str, re.Match[str]] = {}
        with suppress(OSError, ValueError):
            self.earlier = {
                each[1]: each for each in PAINTED.finditer(last_page.read_text("utf-8"))
            }

    def html(self, explorer: Explorer) -> str:
        """The explorer as it starts, with its picture in the store."""
        scene = explorer.scene()
        head, coordinates = frames.pack(scene)
        look = repr([head, explorer.description, mpl.rcParams, _painter()])
        key = digest(look.encode() + coordinates.tobytes(), 16)
        if (earlier := self.earlier.get(key)) and self._carry_over(earlier[2]):
            return earlier[0]
        painted = self.store.pictures(still.html(scene, explorer.description), lazy=False)
        return painted.replace("<img ", f'<img data-scene="{key}" ', 1)

    def _carry_over(self, address: str) -> bool:
        """Copy a picture from the last site, if it is whole. Its name tells its content."""
        try:
            picture = (self.last_site / unquote(address)).read_bytes()
        except OSError:
            return False
        return (
            address.endswith(f"{digest(picture)}.png")
            and self.store.put(picture, ".png") == address
        )

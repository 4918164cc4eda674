"""What a page loads only when it is wanted: pictures, and data in scripts.

A page opened from disk has no `fetch`, but it may add a script. `stored.js` reads these.
"""

import base64
import gzip
import hashlib
import io
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from PIL import Image

from lecturekit import filenames

INLINE_PICTURE = re.compile(r'<img\b([^>]*?)\ssrc="data:(image/[\w+]+);base64,([\w+/=]+)"([^>]*)>')


def digest(content: str | bytes, length: int = 8) -> str:
    data = content.encode() if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:length]


def as_script(data: bytes) -> bytes:
    return b'arrived("%s")' % base64.b64encode(gzip.compress(data, 6, mtime=0))


def _size(picture: bytes, attributes: str) -> str:
    """The attributes that keep a picture's place free, so that nothing jumps when it comes."""
    try:
        width, height = Image.open(io.BytesIO(picture)).size
    except OSError:  # a drawing, such as SVG, has no pixels to count
        return ""
    if "height=" in attributes:
        return ""
    if given := re.search(r'\swidth="(\d+)"', attributes):
        return f' height="{round(int(given[1]) * height / width)}"'
    return "" if "width=" in attributes else f' width="{width}" height="{height}"'


@dataclass(frozen=True)
class Store:
    """Writes files that are named by their content, so that no browser keeps a stale one."""

    site: Path
    owner: str  # such as a lesson's name

    def put(self, content: bytes, suffix: str = ".js") -> str:
        """Returns the file's address."""
        name = f"assets/{self.owner}-{digest(content)}{suffix}"
        (self.site / name).write_bytes(content)
        return quote(name)

    def pictures(self, html: str, lazy: bool = True) -> str:
        """The same HTML, with its pictures in files of their own."""

        def moved(match: re.Match[str]) -> str:
            picture, attributes = base64.b64decode(match[3]), match[1] + match[4].rstrip("/ ")
            if not (suffix := filenames.suffix_of(match[2])):
                return match[0]
            size = _size(picture, attributes)
            later = ' loading="lazy"' * (lazy and bool(size))
            return f'<img{attributes}{size}{later} src="{self.put(picture, suffix)}">'

        return INLINE_PICTURE.sub(moved, html)

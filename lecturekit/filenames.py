"""What a file's name says, with the same answer on every system."""

import mimetypes
import re
from functools import cache
from pathlib import Path

# In a path with forward slashes: what systems leave in a folder. Office's "~$" files are locked.
CLUTTER = re.compile(r"(^|/)(\.[^./][^/]*|~\$[^/]*|__MACOSX|Thumbs\.db|desktop\.ini)(/|$)")
# On Windows these are devices, whatever follows the first dot.
RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
NEWER_TYPES = {".webp": "image/webp", ".avif": "image/avif", ".woff2": "font/woff2"}  # than 3.11


def visible_in(folder: Path) -> list[Path]:
    """The files and folders that its owner put there."""
    return sorted(path for path in folder.glob("[!.]*") if not CLUTTER.search(path.name))


@cache
def _types() -> mimetypes.MimeTypes:
    """Python's own table. The shared one takes in Windows' registry, which any program may alter."""
    table = mimetypes.MimeTypes()
    for suffix, kind in NEWER_TYPES.items():
        table.add_type(kind, suffix)
    return table


def media_type(name: str | Path) -> str:
    """The type to give a browser.

    >>> media_type("Ward.JPG"), media_type("notes")
    ('image/jpeg', 'application/octet-stream')
    """
    return _types().guess_type(Path(name).name)[0] or "application/octet-stream"


def suffix_of(media_type: str) -> str:
    """Such as ".png". It is empty for a type that is not known."""
    return _types().guess_extension(media_type) or ""

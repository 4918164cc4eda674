"""Putting a newly built site in the place of the last one."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from lecturekit import filenames, files
from lecturekit.errors import DataError
from lecturekit.teach.pages import SIGNATURE

MARK = Path("assets/course.js")  # by which a folder is known to hold a site


def check_place(out: Path) -> None:
    if filenames.visible_in(out) and not (out / MARK).exists():
        raise DataError(
            f"{out} holds other files, which could be overwritten. Choose a new folder."
        )


def _built_earlier(out: Path) -> set[Path]:
    """A site's own files. Anything else there, such as CNAME or .git, is its owner's."""
    found = {*out.glob("assets/*"), *out.glob("frames/*")}  # an older site has the second
    for page in out.glob("*.html"):
        if SIGNATURE.encode() in (content := page.read_bytes()):
            offered = re.findall(r'href="downloads/((?:(?!\.\.)[^"#])+)', content.decode())
            found |= {out / "downloads" / unquote(unescape(name)) for name in offered}
            found |= {page, out / "downloads" / f"{page.stem}.md"}
    return {path for path in found if path.is_file()}


def _copy_changes(built: Path, out: Path, names: list[Path]) -> None:
    """A file that is the same is left alone, since a memory stick is slow to write to."""
    for name in names:
        content = (built / name).read_bytes()
        if not (out / name).is_file() or (out / name).read_bytes() != content:
            files.write(out / name, content)


def replace_site(out: Path, built: Path) -> None:
    """Pages come after what they load, and what has been withdrawn goes last.

    So no page links to nothing on the way, and a copy that was cut short can be done again.
    """
    names = [path.relative_to(built) for path in built.rglob("*") if path.is_file()]
    names.sort(key=lambda name: (name != MARK, name.suffix == ".html", name))
    withdrawn = _built_earlier(out) - {out / name for name in names}
    _copy_changes(built, out, names)
    for path in withdrawn:
        path.unlink()
    # On a disk that ignores case, a withdrawn Ward.html was also the new ward.html.
    _copy_changes(built, out, [name for name in names if not (out / name).exists()])

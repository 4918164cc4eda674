"""From bytes to text."""

import io
import re
from functools import partial
from itertools import filterfalse, islice
from pathlib import Path

import chardet

from lecturekit.errors import DataError, listed, warn

BLOCK = 120_000  # bytes, few enough to stay in the processor's cache
SAVE_AGAIN = "Save it as 'CSV UTF-8' or as xlsx"
# What a spreadsheet's plain "CSV" is, by the computer. The file does not say which.
LEGACY = {
    "cp1252": "Western European",
    "mac-roman": "Mac",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
}
# Units and punctuation belong to no language. Shown cm³, chardet would see the Polish "cmł".
NO_LANGUAGE = re.compile("[µ°²³±£€]*[A-Za-z’–]*[µ°²³±£€]*".encode("cp1252"))


def decode(raw: bytes, encoding: str | None = None) -> tuple[str, str]:
    """A saved file's text, and the encoding that turns it into the same bytes again."""
    encoding = encoding or _encoding_of(_words(raw))
    try:
        if "\0" not in (text := raw.decode(encoding)):
            return text, encoding
    except (LookupError, UnicodeError):
        if b"\0" not in raw:
            raise DataError(
                f"The file's encoding is not {encoding!r}. {_way_out(_words(raw))}"
            ) from None
    raise DataError(f"This is not a table in text form. {SAVE_AGAIN}.")


def _words(raw: bytes) -> list[bytes]:
    """The words that depend on the encoding. A table's numbers would drown them out."""
    lines = filterfalse(bytes.isascii, io.BytesIO(raw))
    words = re.findall(rb"[A-Za-z\x80-\xff]+", b" ".join(islice(lines, 500)))
    return list(filterfalse(bytes.isascii, dict.fromkeys(words)))


def _encoding_of(words: list[bytes]) -> str:
    if not words:
        return "utf-8"
    found = chardet.detect(
        b" ".join(filterfalse(NO_LANGUAGE.fullmatch, words)),
        include_encodings=["utf-8", "utf-8-sig", "utf-16", *LEGACY],
        empty_input_encoding="cp1252",
        compat_names=False,
    )
    return found["encoding"] or "utf-8"


def as_utf8(path: Path, encoding: str | None) -> Path | bytes:
    """A table as pandas reads it fastest: the file itself if that is UTF-8, or else a copy."""
    with path.open("rb") as file:
        blocks = iter(partial(file.read, BLOCK), b"")
        telling = b"".join(b + file.readline() for b in blocks if not b.isascii() or b"\0" in b)
    words = _words(telling)
    found = encoding or _encoding_of(words)
    is_utf8 = found.startswith("utf-8")
    text, _ = decode(telling if is_utf8 else path.read_bytes(), found)
    if not encoding and found in LEGACY:
        warn(
            f"The file does not state its encoding, and was read as {LEGACY[found]} ({found!r}): "
            f"{_spelt(words, found)}. Is that garbled? {_way_out(words, found)}"
        )
    return path if is_utf8 else text.encode()


def _spelt(words: list[bytes], encoding: str) -> str:
    return listed(word[:30].decode(encoding, "replace") for word in words[:5])


def _way_out(words: list[bytes], tried: str = "") -> str:
    return f"{SAVE_AGAIN}, or give read_table the encoding that spells your words:" + "".join(
        f"\n  encoding={name!r} ({region}) gives {_spelt(words, name)}"
        for name, region in LEGACY.items()
        if name != tried
    )

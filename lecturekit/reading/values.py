"""What a typed cell means: a number in either convention, a missing value, or text."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from math import nan

from lecturekit.errors import DataError

# A number by its decimal mark, with the other mark, ' or a space between thousands.
NUMBER = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{other}' ]\d{{3}})+)([{mark}]\d*)?([eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
SPLIT_CODE = re.compile(r"[1-9]\d*([.eE]0*[1-9]\d*)?")  # 3.10 for the tenth pup, or the well 1E2
NEVER_A_GROUP = frozenset(
    {"", ".", "?", "n/a", "n.a.", "<na>"}
    | {"#n/a", "#na", "#null!", "#div/0!", "#value!", "#num!", "#ref!", "#name?"}
)
# Missing among numbers. Among words they can mean negative, sodium or a knocked-out gene.
MAY_BE_A_GROUP = frozenset({"-", "--", "–", "—", "na", "nan", "null", "none", "missing"})
TYPESET = str.maketrans("−–’", "--'")
SHAPE = bytes.maketrans(b"23456789", b"11111111")
MISSING = NEVER_A_GROUP | MAY_BE_A_GROUP


def tidy(text: str) -> str:
    """Words that look the same are the same, whether é was saved as one character or as two."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _plain(word: str) -> str:
    # Unicode's plain form of 10³ is 103, so raised digits and fractions are left alone.
    if not word.isascii() and "No" not in map(unicodedata.category, word):
        word = unicodedata.normalize("NFKC", word).translate(TYPESET)
    return word.removeprefix("'").removesuffix("%").rstrip()


def marks_that_fit(word: str) -> str:
    """The decimal marks with which a word is a number: none, one or both."""
    return "" if word[:1].isalpha() else _marks(word.encode().translate(SHAPE))


@lru_cache(maxsize=4096)
def _marks(shape: bytes) -> str:
    """A column has many numbers but few shapes: 25.4 and 37.9 are both 11.1."""
    plain = _plain(shape.decode())
    return "".join([mark for mark, pattern in NUMBER.items() if pattern.fullmatch(plain)])


def marks_shown(words: Iterable[str]) -> set[str]:
    """The decimal marks that these words prove: 1,5 proves the comma, and 1,500 nothing."""
    return {marks_that_fit(word) for word in words if "." in word or "," in word} & {".", ","}


def is_missing(word: str) -> bool:
    return word.lower() in MISSING


def gap_marks(words: Iterable[str]) -> set[str]:
    return {word for word in words if word.lower() in MISSING}


def is_word(cell: str) -> bool:
    """Whether a cell holds text, and not a number, a gap or a limit such as <5."""
    if cell.lower() in MISSING:
        return False
    return cell[0].isalpha() or not marks_that_fit(cell.lstrip("<>≤≥~ "))


def number(word: str, decimal: str | None) -> float:
    """A word's value, or NaN if it is no number. `decimal` settles one such as 1,500."""
    if not (marks := marks_that_fit(word)):
        return nan
    digits = _plain(word).replace(" ", "").replace("'", "")
    if marks == "," or (decimal == "," and "," in marks):
        return float(digits.replace(".", "").replace(",", "."))
    return float(digits.replace(",", ""))


def decimal_of(name: str, words: list[str], usual: str | None) -> str | None:
    """The decimal mark for those of a column's numbers that could be read with either."""
    fits = {word: marks_that_fit(word) for word in words if "." in word or "," in word}
    shown = set(fits.values()) & {".", ","}
    marks = shown | ({usual} if usual else set())
    either = [word for word, both in fits.items() if both == ".,"]
    mark = marks.pop() if len(marks) == 1 else None
    if mark and shown:
        # Between 1,25 and 1,5 the cell 1.375 is more likely a slip than a thousand times as large.
        either = [word for word in either if mark not in word]
        if either and any(abs(number(w, mark)) >= 100 for w in words if fits.get(w) != ".,"):
            either = []
    elif mark:
        either = []
    if either:
        raise DataError(
            f"In column {name!r}, is the mark in {either[0]!r} a decimal mark or does it separate "
            "thousands? Correct the cell, or name the decimal mark: decimal=',' or decimal='.'."
        )
    return mark


def are_codes(words: Collection[str], first_column: bool) -> bool:
    """Whether numerals are IDs that would lose something as numbers: 007, or 1.1 beside 1.10."""
    if all(word.isdecimal() for word in words):
        if any(len(w) > 15 or (len(w) > 2 and w[0] == "0") for w in words):
            return True
    elif not first_column or not all(map(SPLIT_CODE.fullmatch, words)):
        return False
    return len({float(word) for word in words}) < len(set(words))


def gaps_among(groups: list[str], marks: set[str], among_numbers: Collection[str]) -> set[str]:
    """Those of a text column's marks that stand for a missing value, beside these other words."""
    gaps = {word for word in marks if word.lower() in NEVER_A_GROUP}
    if marks == gaps:
        return gaps
    gaps |= marks & {"NaN", "nan"}
    gaps |= marks & {"NULL", "missing", "Missing"} & set(among_numbers)
    if not any("+" in group for group in groups):
        gaps |= marks & {"–", "—"}
    for mark in marks & {"NA", "na"}:
        # Beside EU and SA it is North America, unless this file writes its gaps that way.
        alike = mark == "NA" and any(re.fullmatch("[A-Z]{2}", group) for group in groups)
        if mark in among_numbers or not alike or not "".join(groups).isupper():
            gaps.add(mark)
    return gaps

"""What a typed cell means: a number in either convention, a missing value, or text."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from lecturekit.errors import DataError
from lecturekit.stats.inputs import MISSING_MARKS

# A number by its decimal mark, with the other mark, ' or a space between thousands.
NUMBER = {
    mark: re.compile(
        rf"[-+]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{other}' ]\d{{3}})+)([{mark}]\d*)?([eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}
MAY_BE_WORDS = {"-", "--", "none"}  # missing among numbers; among words, "negative" or a group


def _plain(word: str) -> str:
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word).replace("−", "-").replace("’", "'")
    return word.removeprefix("'").removesuffix("%").rstrip()


def marks_that_fit(word: str) -> str:
    """The decimal marks with which a word is a number: none, one or both."""
    return "".join(mark for mark, pattern in NUMBER.items() if pattern.fullmatch(_plain(word)))


def marks_shown(words: Iterable[str]) -> set[str]:
    """The decimal marks that these words prove: 1,5 proves the comma, and 1,500 nothing."""
    return {marks_that_fit(word) for word in words if "." in word or "," in word} & {".", ","}


def is_missing(word: str) -> bool:
    return word.lower() in MISSING_MARKS or word.lower() in MAY_BE_WORDS


def _number(word: str, name: str, usual: set[str]) -> float:
    marks = marks_that_fit(word)
    if len(marks) == 2 and re.search("[.,]", word):
        if len(usual) != 1:
            raise DataError(
                f"In column {name!r}, is the mark in {word!r} a decimal mark or does it separate "
                "thousands? Say which is the decimal mark: decimal=',' or decimal='.'."
            )
        (marks,) = usual
    return float(re.sub(rf"[^-+\deE{marks[0]}]", "", _plain(word)).replace(",", "."))


def clean(name: str, column: pd.Series, decimal: str | None) -> pd.Series:
    """A column as numbers if that is what it holds, and else as text without stray spaces."""
    codes, distinct = pd.factorize(column)
    cells: list[Any] = [" ".join(c.split()) if isinstance(c, str) else c for c in distinct.tolist()]
    words = [cell for cell in cells if isinstance(cell, str)]
    if (
        all(is_missing(word) or marks_that_fit(word) for word in words)
        and not set(cells) <= MAY_BE_WORDS
    ):
        usual = marks_shown(words) | ({decimal} if decimal else set())
        meaning: dict[str, Any] = {
            w: np.nan if is_missing(w) else _number(w, name, usual) for w in words
        }
    else:
        meaning = {w: np.nan for w in words if is_missing(w) and w.lower() not in MAY_BE_WORDS}
    values = pd.Series([*(meaning.get(cell, cell) for cell in cells), np.nan]).array
    return pd.Series(values.take(codes), column.index, copy=False)

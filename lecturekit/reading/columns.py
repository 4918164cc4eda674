"""One column of a sheet: which cells hold numbers or words, and its values in the end."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from lecturekit.errors import DataError, warn
from lecturekit.reading import values
from lecturekit.reading.layout import letter, runs
from lecturekit.reading.values import is_word, marks_that_fit

CODES = (-99, -999, -9999)  # as people write a missing value
NUMBERS = {int, float}
SAMPLE = 30  # cells


class Column:
    """Text is worked on once for each distinct cell, and numbers that pandas read not at all."""

    def __init__(self, place: int, cells: Any, decimal: str | None, gap: str = "") -> None:
        """`gap` is what stood in the cells that are now NaN."""
        self.name, self.place, self.decimal, self.gap = "", place, decimal, gap
        self.saved: list[Any] = []
        self.distinct: list[Any] = []  # the same cells, tidied
        self.is_plain = self.is_measure = cells.dtype.kind in "iuf"
        # One pass shows that most columns have neither a gap nor a code for one.
        self.is_complete = self.is_plain and cells.min(initial=0) > max(CODES)
        if self.is_plain:
            self.numbers, every = np.asarray(cells), _mask(len(cells), True)
            self.is_number = every if self.is_complete else ~np.isnan(self.numbers)
            self.filled = every if self.gap else self.is_number
            self.is_word = _mask(len(cells), False)
            return
        self.codes, self.saved = _coded(cells, gap)
        self.distinct = [values.tidy(c) if type(c) is str else c for c in self.saved]
        self.filled = self.codes >= 0
        if "" in self.distinct:
            self.filled = self.spread([cell != "" for cell in self.distinct], False)
        # The first cells that are filled, from which the column's habits are learnt.
        first = self.codes if self.filled[:SAMPLE].all() else self.codes[self.filled]
        self.sample = [str(self.distinct[code]) for code in first[:SAMPLE].tolist()]
        numerals = sum(map(bool, map(marks_that_fit, self.sample)))
        self.is_measure = numerals >= 0.6 * sum(map(is_word, self.sample))
        if self.is_measure:
            self.each = _numbers(self.distinct, decimal)
            self.numbers = self.spread(self.each, np.nan)
            self.is_number = ~np.isnan(self.numbers)
            others = np.flatnonzero(np.isnan(self.each)).tolist()
            self.words = {code: t for code in others if is_word(t := str(self.distinct[code]))}
            self.is_word = np.isin(self.codes, list(self.words))

    def spread(self, each: Any, empty: Any) -> np.ndarray:
        """From something for each distinct cell to the same for each row."""
        return np.append(each, empty)[self.codes]

    def text(self, row: int) -> str:
        if not self.is_plain:
            return str(self.distinct[self.codes[row]]) if self.filled[row] else ""
        return f"{self.numbers[row]:.10g}" if self.is_number[row] else self.gap

    def gaps_among_numbers(self) -> set[str]:
        return values.gap_marks([self.gap, *_texts(self.distinct)])

    def finish(
        self, rows: np.ndarray | slice, told: str | None, gaps: Collection[str], first: bool
    ) -> Any:
        """The values of the cases: numbers if that is what they are, else tidy text.

        `told` is a decimal mark that the user gave, and `gaps` how the file writes a missing number.
        """
        if self.is_plain:
            return self.numbers if isinstance(rows, slice) else _whole_again(self.numbers[rows])
        codes, cells = self.codes[rows], self.distinct
        if isinstance(rows, np.ndarray):  # words in the other rows must not decide anything
            used = np.bincount(codes + 1, minlength=len(cells) + 1)[1:].tolist()
            cells = [cell if count else "" for cell, count in zip(cells, used, strict=True)]
        words = _texts(cells)
        missing = values.gap_marks(words)
        rest = [word for word in words if word not in missing] if missing else words
        typed = {type(cell) for cell in cells} - {str}  # a workbook's numbers, dates and so on
        if not (rest or typed) or not all(map(marks_that_fit, rest)):
            missing = self._gaps_among_words(rest, missing, gaps)
        elif values.are_codes(rest, first):
            cells = [f"{c:.15g}" if type(c) in NUMBERS else c for c in cells]
        else:
            mark = told or values.decimal_of(self.name, rest, self.decimal)
            each = self.each if self.is_measure and mark == self.decimal else _numbers(cells, mark)
            _refuse_two_scales(self.name, cells, each)
            if typed <= NUMBERS:
                return _whole_again(np.append(each, np.nan)[codes])
            cells = [x if type(c) is str else c for c, x in zip(cells, each, strict=True)]
        missing.add("")
        final = pd.Series([np.nan if c in missing else c for c in (*cells, "")]).array
        taken = final.take(codes, allow_fill=True)
        return pd.Series(taken).infer_objects().array if final.dtype.name == "object" else taken

    def _gaps_among_words(
        self, groups: list[str], marks: set[str], gaps: Collection[str]
    ) -> set[str]:
        missing = values.gaps_among(groups, marks, gaps)
        if "NA" in marks - missing:
            warn(
                f"In {self.name!r}, 'NA' looks like the other groups and was kept as one. "
                "If it marks a missing value, empty those cells."
            )
        return missing


@lru_cache(maxsize=2)
def _mask(rows: int, value: bool) -> np.ndarray:
    """One for all of a table's columns, so it must not be written to."""
    mask = np.full(rows, value)
    mask.flags.writeable = False
    return mask


def _coded(cells: Any, gap: str) -> tuple[np.ndarray, list[Any]]:
    """Each row's place among the distinct cells, or -1 if it is empty, and those cells."""
    if isinstance(cells, pd.Categorical):
        codes, distinct = cells.codes, cells.categories.tolist()
    else:
        codes, found = pd.factorize(np.asarray(cells))
        distinct = found.tolist()
    if gap:
        return np.where(codes < 0, len(distinct), codes), [*distinct, gap]
    return codes, distinct


def _texts(cells: list[Any]) -> list[str]:
    return [cell for cell in cells if type(cell) is str and cell]


def _numbers(cells: list[Any], decimal: str | None) -> list[float]:
    return [cell if type(cell) in NUMBERS else values.number(str(cell), decimal) for cell in cells]


def _refuse_two_scales(name: str, cells: list[Any], numbers: list[float]) -> None:
    """12% is read as 12, but a workbook stores it as 0.12."""
    if not (percent := next((c for c in cells if type(c) is str and c.endswith("%")), None)):
        return
    bare = [x for c, x in zip(cells, numbers, strict=True) if c != "" and str(c)[-1] != "%"]
    if (shares := [x for x in bare if 0 < abs(x) < 1]) and not any(abs(x) > 1 for x in bare):
        raise DataError(
            f"Column {name!r} has both {percent!r} and {shares[0]:g}, which may mean "
            f"{100 * shares[0]:g}%. Write all its values in the same way."
        )


def _whole_again(numbers: np.ndarray) -> np.ndarray:
    """An empty row makes floats of whole numbers. Without it they are whole again."""
    is_whole = (numbers == numbers.round()) & (abs(numbers) < 2**53)
    return numbers.astype(np.int64) if is_whole.all() else numbers


def warn_of_codes(name: str, numbers: np.ndarray) -> None:
    if np.fmin.reduce(numbers) not in CODES:
        return
    negative = np.unique(numbers[numbers < 0])
    if np.isin(negative, (*CODES, -1, -9)).all():
        codes = " and ".join(f"{code:g}" for code in negative)
        warn(
            f"{name!r} holds {codes}, which looks like a code for a missing value. "
            "It was kept as a number; if it is a code, empty those cells."
        )


def without_sides(columns: list[Column]) -> tuple[list[Column], list[str]]:
    """The table's own columns, and the letters of those that hold something else beside it."""
    counts = {column: np.count_nonzero(column.filled) for column in columns}
    if not any(counts.values()):
        raise DataError("The file has a header but no values.")
    blocks = [[columns[j] for j in run] for run in runs(counts[c] or c.name for c in columns)]
    main = max(blocks, key=lambda block: sum(counts[c] for c in block))
    joined = [c for block in blocks if block is main or _goes_on(block, main) for c in block]
    # The first column may well be unnamed: R's row labels, or a group given once.
    height = max(counts.values())
    own = [c for c in joined if counts[c] and (c.name or 2 * counts[c] > height or c is main[0])]
    others = counts.keys() - own
    return own, [letter(c.place) for c in columns if counts[c] and c in others]


def _goes_on(side: list[Column], main: list[Column]) -> bool:
    """Whether columns beyond an empty one go on with the same rows."""
    ours, theirs = (np.flatnonzero(np.any([c.filled for c in b], axis=0)) for b in (main, side))
    if len(side) == 1 or not len(theirs) or theirs[-1] == ours[-1]:
        return True
    if not any(column.name for column in side) or theirs[-1] <= np.median(ours):
        return False
    first, last = letter(main[0].place), letter(main[-1].place)
    raise DataError(
        f"Columns {letter(side[0].place)} to {letter(side[-1].place)} look like a second table "
        f"beside columns {first} to {last}. Say what to read, as in cells='{first}1:{last}'."
    )

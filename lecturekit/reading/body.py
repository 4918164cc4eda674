"""The rows below the names, and how well the label of each goes with the others."""

import re
from collections import Counter

import numpy as np

from lecturekit.reading.columns import SAMPLE, Column

# A row's look, from the most like a case to the least.
FITS = 0  # a group that others share, or an ID of the usual shape
BARE = 1  # the table has no labels
NAMED = 2  # one name among names
ODD = 3  # unusual, but a case could have it: no label, a group of one, a name twice
FOREIGN = 4  # it starts with a word among numbers or IDs

PARTS = (r"\d+", r"[^\W\d_]{2,}", "[a-z]", r"[^\W\d_a-z]")  # of an ID: a number, a word, a letter


class Body:
    """Rows count from 0 here. `first_row` is what the spreadsheet calls the first of them."""

    def __init__(self, columns: list[Column], first_row: int, skip: set[int]) -> None:
        self.columns, self.first_row, self.size = columns, first_row, len(columns[0].filled)
        self.measures = [column for column in columns if column.is_measure]
        self.filled = self._any([column.filled for column in columns])
        self.filled[[row - first_row for row in skip if 0 <= row - first_row < self.size]] = False
        self.has_number = self._any([c.is_number for c in self.measures]) & self.filled
        self.after_gap = np.zeros(self.size, dtype=bool)
        if (self.filled[1:] & self.filled[:-1]).any():  # in a double-spaced file gaps mean nothing
            self.after_gap[1:] = ~self.filled[:-1]
        self.labels: dict[Column, np.ndarray] = {}  # the look of each cell that could be a label
        self.look = self._looks()

    def _any(self, masks: list[np.ndarray]) -> np.ndarray:
        found = np.zeros(self.size, dtype=bool)
        for mask in masks:
            found |= mask
            if found.all():
                break
        return found

    def _label_columns(self) -> list[Column]:
        """Of the columns that most rows fill: the first, two of text, and a replicate's number."""
        half = np.count_nonzero(self.filled) / 2
        usual = [column for column in self.columns if np.count_nonzero(column.filled) > half]
        texts = [column for column in usual if not column.is_measure][:2]
        counts = [c for c in self.columns[1:-1][:2] if c.is_measure and _is_count(c)]
        return [column for column in usual if column in (self.columns[0], *texts, *counts)]

    def _looks(self) -> np.ndarray:
        """The worst look among each row's labels. Only its first cell can make it foreign."""
        look = np.full(self.size, -1, dtype=np.int8)
        expected = self._label_columns()
        for at, column in enumerate(self.columns):
            if column in expected and not column.filled.all():
                look[~column.filled & (look < ODD)] = ODD
            is_remarks = not column.is_measure and column not in (self.columns[0], *expected)
            if not column.is_plain and not is_remarks:
                self.labels[column] = own = _looks_in(column)
                if own.max() == FOREIGN:
                    begun = self._any([earlier.filled for earlier in self.columns[:at]])
                    own = np.where(begun, np.minimum(own, ODD), own)
                np.maximum(look, own, out=look)
        look[look < 0] = BARE
        return look

    def cells(self, row: int) -> list[str]:
        return [column.text(row) for column in self.columns]

    def label(self, row: int) -> tuple[str, ...]:
        """The words that set a row off from the cases."""
        return tuple(c.text(row) for c, looks in self.labels.items() if looks[row] > BARE)

    def quote(self, row: int) -> str:
        text = ", ".join(filter(None, self.cells(row)))
        return f"row {self.first_row + row} ({text if len(text) < 40 else text[:36] + ' ...'})"

    def counts_on(self, row: int) -> bool:
        """Whether the first column goes on in equal steps, as a serial number or a day does."""
        if row < 2 or not self.columns[0].is_measure:
            return False
        a, b, c = self.columns[0].numbers[row - 2 : row + 1].tolist()
        return bool(round(c - b, 9) == round(b - a, 9) > 0)

    def fits(self, row: int) -> bool:
        return bool(self.look[row] == FITS or (self.look[row] == BARE and self.counts_on(row)))

    def signs(self, row: int) -> int:
        """In how many ways a row is unlike a case: its label, a gap above it, a cell it lacks."""
        above = self.has_number[:row]
        rest = [c for c in self.columns[1:] if c.is_measure or self.look[row] < ODD]
        lacks = any(not c.filled[row] and c.filled[:row][above].all() for c in rest)
        return max(0, int(self.look[row]) - NAMED) + int(self.after_gap[row]) + lacks


def _is_count(column: Column) -> bool:
    """Whether a column counts 1, 2, 3, as the number of a replicate does."""
    values = set(column.numbers[:SAMPLE][column.is_number[:SAMPLE]].tolist())
    return values == set(range(1, len(values) + 1))


def _shape(label: str) -> str:
    """A pattern for the IDs that are built like this one: A1 and B27, or rat-3 and mouse-12."""
    parts = re.findall("|".join(f"({part})" for part in PARTS) + "|(.)", label, re.DOTALL)
    return "".join(
        next((part for part, text in zip(PARTS, found, strict=False) if text), re.escape(found[-1]))
        for found in parts
    )


def _id_pattern(labels: list[str]) -> str:
    """The shapes that many of these labels have. Names and groups have none."""
    shapes = Counter(_shape(text) for text in labels if len(text) == 1 or re.search(r"\d", text))
    return "|".join(shape for shape, n in shapes.items() if n >= max(2, 0.4 * len(labels)))


def _looks_in(column: Column) -> np.ndarray:
    """The look of each cell, and -1 for one that is no label."""
    if column.is_measure:
        looks = np.full(len(column.distinct), -1)
        looks[list(column.words)] = list(map(_among_ids, column.words.values()))
    else:
        looks = _by_repeats(column)
        if pattern := _id_pattern(column.sample[:12]):
            is_id = re.compile(pattern).fullmatch
            unshared = np.flatnonzero(looks != FITS).tolist()
            texts = (str(column.distinct[code]) for code in unshared)
            looks[unshared] = [FITS if is_id(text) else _among_ids(text) for text in texts]
    if not looks.any():  # all fit, which saves looking up each row
        return column.filled.astype(np.int8) - 1
    each = column.spread(looks.astype(np.int8), np.int8(-1))
    each[~column.filled] = -1
    return each


def _by_repeats(column: Column) -> np.ndarray:
    """The look of each distinct label, by whether it repeats as the others do."""
    codes, size = column.codes, len(column.distinct)
    if len(set(_neighbours(column, 1000).tolist())) == size:
        return np.full(size, FITS)  # the first rows already prove each of them a group
    counts, neighbours = np.bincount(codes + 1, minlength=size + 1)[1:], _neighbours(column, None)
    is_sorted = 3 * len(neighbours) > len(codes)
    mostly_repeats = 2 * counts[counts > 1].sum() > counts.sum()
    looks = np.where(is_sorted | ((counts > 1) != mostly_repeats), ODD, NAMED)
    # Subtotals repeat their label too, but never on neighbouring rows, and in a third at most.
    looks[counts > max(1, len(codes) / 3)] = FITS
    looks[neighbours] = FITS
    return looks


def _neighbours(column: Column, rows: int | None) -> np.ndarray:
    """The codes of the cells that repeat the one above."""
    codes = column.codes[:rows]
    return codes[1:].compress((codes[1:] == codes[:-1]) & column.filled[1:rows])


def _among_ids(text: str) -> int:
    """3b could be an ID after all."""
    return ODD if re.fullmatch(r"\S*\d\S*|.", text) else FOREIGN

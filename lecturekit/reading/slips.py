"""Slips with separators and quotes, after which a file still parses, but into the wrong cells."""

import re

import numpy as np

from lecturekit.errors import DataError
from lecturekit.reading.columns import Column
from lecturekit.reading.values import marks_that_fit


def refuse_long_rows(unnamed: list[Column], separator: str, first_row: int) -> None:
    """A separator inside a value pushes the rest of its row to the right."""
    if unnamed and unnamed[0].filled.any():
        raise DataError(
            f"Row {first_row + unnamed[0].filled.argmax()} has more cells than there are names. "
            f"Is there a {separator!r} inside a value? Saving as xlsx avoids that."
        )


def out_of_place(columns: list[Column], cases: np.ndarray) -> list[int]:
    """Cases that lack the last value, and have one before it that belongs in the last column.

    Many files leave out the separators at a row's end, so a short row alone proves nothing.
    """
    if len(columns) < 2 or columns[-1].filled.all() or not all(c.is_measure for c in columns[-2:]):
        return []
    before, last = columns[-2:]
    if np.count_nonzero(complete := cases & before.is_number & last.is_number) < 2:
        return []
    rows = np.flatnonzero(cases & before.is_number & ~last.filled)
    x, own, other = before.numbers[rows], before.numbers[complete], last.numbers[complete]
    from_own, from_other = (np.abs(x - np.clip(x, c.min(), c.max())) for c in (own, other))
    return rows[from_own > np.ptp(own) / 2 + 3 * from_other].tolist()


def refuse_swallowed_rows(columns: list[Column], separator: str, first_row: int) -> None:
    """Two stray quotes, such as ditto marks, make one cell of all that stands between them."""
    for column in (c for c in columns if c.saved != c.distinct):  # as after a line break
        for code, (cell, tidy) in enumerate(zip(column.saved, column.distinct, strict=True)):
            if cell != tidy and _holds_rows(cell, separator, len(columns)):
                raise DataError(
                    f'In row {first_row + (column.codes == code).argmax()}, a " opens a cell that '
                    "runs on into the rows below. Remove it, or, for a ditto mark, repeat the value."
                )


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """A remark can have line breaks too, but not a row's worth of cells and numbers for each."""
    lines = re.split(r"\r\n?|\n", cell)
    parts = [part.strip() for line in lines for part in line.split(separator)]
    fills_rows = len(parts) == (len(lines) - 1) * width + 1
    return len(lines) > 1 and fills_rows and any(map(marks_that_fit, parts))


def refuse_unsplit(columns: list[Column]) -> None:
    """A spreadsheet that expects another separator opens a CSV with each row in one cell."""
    column = columns[0]
    if len(columns) > 1 or column.is_measure:
        return
    for separator in ";,":
        count = column.name.count(separator)
        if count and all(cell.count(separator) == count for cell in column.sample):
            raise DataError(
                f"Each row is all in one cell, as in {column.name!r}. Read the file as it first "
                f"came, or split the cells at {separator!r} with the spreadsheet's Text to Columns."
            )

"""Where the table is in a file: its separator, and its row of names."""

import csv
import re
from collections import Counter
from collections.abc import Iterable

from lecturekit.errors import DataError, listed
from lecturekit.reading.values import is_missing, marks_that_fit

HEAD = 200  # lines in which the separator and the names are looked for
Rows = list[list[str]]


def cut(lines: Iterable[str], separator: str) -> Rows:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in rows]


def separator_of(lines: list[str]) -> str:
    """The character that cuts most lines into the same number of cells."""

    def agreement(separator: str) -> float:
        rows = [row for row in cut(lines, separator) if any(row) and row[0][:1] != "#"]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0) / max(len(rows), 1)

    # Commas also stand inside numbers and names, so any other separator that fits comes first.
    for separator in "\t;|":
        share = agreement(separator) if any(separator in line for line in lines) else 0
        if share >= 0.6 or (share and share >= agreement(",")):
            return separator
    one_column = all(re.fullmatch(r"-?\d+,\d+\s*", line) for line in lines if "," in line)
    return ";" if one_column else ","


def header_row(rows: Rows) -> int:
    """The row of names: about as wide as the table, above its numbers and below any titles."""
    rows = rows[: 60 + next((i for i, row in enumerate(rows) if sum(map(bool, row)) > 2), 0)]
    filled = [sum(map(bool, row)) for row in rows]
    if not any(filled):
        raise DataError("The file is empty.")
    numeric = {i for i, row in enumerate(rows) if any(map(marks_that_fit, row))}
    ((width, _),) = Counter(
        filled[i] for i in numeric or range(len(rows)) if filled[i]
    ).most_common(1)
    wide = [i for i, count in enumerate(filled) if count >= max(width - 1, min(width, 2))]
    body = next((i for i in wide if i in numeric and filled[i] >= width), wide[0] + 1)
    above = [i for i in wide if i < body and i not in numeric]
    if not above:
        first = [cell for cell in rows[wide[0]] if cell]
        numbers = [cell for cell in first if marks_that_fit(cell)]
        if len(numbers) > 1 and all(re.fullmatch(r"(19|20)\d\d", cell) for cell in numbers):
            return wide[0]  # years as names
        raise DataError(
            f"The table seems to start with values ({listed(first, 4)}). "
            "Put a row with a name, not a number, for each column above them."
        )
    names = [i for i in above if not any(cell and is_missing(cell) for cell in rows[i])] or above
    widest = {i for i in names if filled[i] == max(filled[j] for j in names)}
    return max(i for i in widest if i - 1 not in widest)  # the top of the last block

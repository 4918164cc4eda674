"""Where the table begins: a file's separator, its row of names, and the columns beneath them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice, pairwise, zip_longest

from lecturekit.errors import DataError, listed
from lecturekit.reading.values import is_missing, is_word, marks_that_fit, number

HEAD = 200  # lines in which the separator and the names are looked for
REMARK = re.compile(r"# .*|.*:")  # how a comment, or a line such as "Date:", begins
Rows = list[list[str]]


@dataclass(frozen=True)
class Area:
    """The part of a sheet to read. Rows and columns count from 0, and the ends are excluded."""

    top: int = 0
    bottom: int | None = None
    left: int = 0
    right: int | None = None

    @classmethod
    def of(cls, cells: str) -> "Area":
        found = re.fullmatch(r"([A-Z]+)([1-9]\d*):([A-Z]+)(\d*)", str(cells).upper().strip())
        if not found or int(found[4] or 10**12) <= int(found[2]):
            raise DataError("Give cells as in a spreadsheet, from the first name on: 'A3:D20'.")
        left, right = (
            sum(26**power * (ord(letter) - 64) for power, letter in enumerate(reversed(letters)))
            for letters in (found[1], found[3])
        )
        return cls(int(found[2]) - 1, int(found[4]) if found[4] else None, left - 1, right)


def cut(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return (list(map(str.strip, row)) for row in rows)


def separator_of(lines: list[str]) -> str:
    """The character that cuts most lines into the same number of cells, and frees most numbers."""

    def agreement(separator: str) -> float:
        cells = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows = [row for row in cells if any(row) and row[0][:1] != "#"]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0) / max(len(rows), 1)

    def digits(separator: str) -> int:
        rows = cut(lines[-8:], separator)
        return sum(len(cell) for row in rows for cell in row if marks_that_fit(cell))

    # Commas also stand inside numbers and names, so any other separator that fits comes first.
    text = "".join(lines)
    for separator in "\t;|":
        if separator in text and (share := agreement(separator)):
            ours, commas = digits(separator), digits(",")
            if (ours > commas and share >= 0.4) or (ours >= commas and share >= agreement(",")):
                return separator
    if "," not in text:
        return " " if agreement(" ") >= 0.6 and digits(" ") > digits(",") else ","
    one_column = all(re.fullmatch(r"-?\d+,\d+\s*", line) for line in lines if "," in line)
    return ";" if one_column else ","


def runs(marked: Iterable[object]) -> list[list[int]]:
    """The places of each unbroken run of true values."""
    groups = groupby(enumerate(marked), key=lambda pair: bool(pair[1]))
    return [[place for place, _ in run] for true, run in groups if true]


def letter(place: int) -> str:
    """A column's name in a spreadsheet: A for 0, AA for 26."""
    return (letter(place // 26 - 1) if place >= 26 else "") + chr(65 + place % 26)


def _without_sides(rows: Rows) -> Rows:
    """The rows without what stands beyond an empty column and is much shorter than the table."""
    columns = list(
        zip_longest(*(row for row in rows if row.count("") < len(row) - 1), fillvalue="")
    )
    blocks = runs(map(any, columns))
    if len(blocks) < 2:
        return rows
    heights = [max(sum(map(bool, columns[j])) for j in block) for block in blocks]
    tall = [j for b, h in zip(blocks, heights, strict=True) if h > 0.8 * max(heights) for j in b]
    return [[row[j] for j in tall if j < len(row)] for row in rows]


def head_of(rows: Iterable[list[str]]) -> Rows:
    """Enough of the first rows to reach past any titles, and well into the numbers."""
    head: Rows = []
    for row in islice(rows, HEAD):
        head.append(row)
        if len(head) % 20 == 0 and all(
            sum(map(bool, map(marks_that_fit, r))) > 1 for r in head[-8:]
        ):
            break
    return head


def header_row(rows: Rows) -> int:
    """The row of names: about as wide as the table, above its numbers and below any titles."""
    rows = _without_sides(rows)
    filled = [len(row) - row.count("") for row in rows]
    if not any(filled):
        raise DataError("The file is empty.")
    numeric = {i for i, row in enumerate(rows) if any(map(marks_that_fit, row))}
    widths = Counter(filled[i] for i in numeric or range(len(rows)) if filled[i])
    width = max(widths, key=lambda count: count * widths[count])
    # R and pandas leave out the name of their row labels, even if only one column follows.
    named = [n + (len(row) == 2 and not row[0]) for n, row in zip(filled, rows, strict=True)]
    wide = [
        i for i, count in enumerate(named) if filled[i] and count >= max(width - 1, min(width, 2))
    ]
    full = [i for i in wide if i in numeric and filled[i] >= width]
    if not full:
        return next(i for i in wide if filled[i] >= width or i + 1 in wide)
    wordy = [i for i in wide if i not in numeric and any(map(is_word, rows[i]))]
    near = [i for i in wordy if abs(i - full[0]) < 3 and filled[i] >= min(max(3, width - 1), width)]
    if not near and _numbers_are_names(rows[full[0]], [rows[i] for i in full[1:]]):
        return full[0]
    # A summary may stand above the names, as long as most of the numbers are below them.
    for first in full[: min(8, (len(full) + 1) // 2)]:
        if above := [i for i in wordy if i < first]:
            header = _best_of(above, rows, filled)
            if first == full[0] or all(map(is_word, filter(None, rows[header]))):
                return header
    top = min(numeric) - 1
    if top >= 0 and filled[top] > max(1, width / 2):  # something unnamed widens the rows below
        return top
    raise DataError(
        f"The table seems to start with values ({listed(filter(None, rows[wide[0]]), 4)}). "
        "Put a row with a name for each column above them. If these are the names, say where "
        f"the table is, as in cells='A{wide[0] + 1}:{letter(len(rows[wide[0]]) - 1)}'."
    )


def _best_of(candidates: list[int], rows: Rows, filled: list[int]) -> int:
    """Of the rows of words above the numbers, the top one of the last block that is widest."""
    names = [i for i in candidates if not any(c and is_missing(c) for c in rows[i][1:])]
    names = [i for i in names if not REMARK.fullmatch(rows[i][0])] or names or candidates
    most = max(filled[i] for i in names)
    widest = [i for i in names if filled[i] == most]
    return next(i for i in widest if all(filled[i : widest[-1]]))


def _numbers_are_names(first: list[str], below: Rows) -> bool:
    """Whether a row with numbers is the names, as weeks, doses or years can be."""
    columns = zip_longest(first, *below[:20], fillvalue="")
    steps, apart, named = [], 0, False
    for top, *cells in columns:
        if marks_that_fit(top):
            steps.append(value := number(top, None))
            others = [number(cell, None) for cell in cells[:5] if marks_that_fit(cell)] or [value]
            apart += min(abs(value - other) for other in others) > 2 * (max(others) - min(others))
        elif cells and not is_missing(top):
            # A word with no digit, above numbers or IDs such as c1, is not one of them.
            named |= all(re.search(r"\d", cell) for cell in cells) and not re.search(r"\d", top)
    rising = len(steps) > 1 and all(a < b for a, b in pairwise(steps))
    years = rising and all(step in range(1900, 2100) for step in steps)
    has_words = any(map(is_word, first))
    return years or (rising and has_words and apart == len(steps) and len(below) > 1) or named


def stacked(upper: list[str], lower: list[str]) -> list[str]:
    """Names from two rows, where each heading in the upper row spans the columns up to the next."""
    names, heading = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        heading = above or heading
        names.append(f"{heading} {below}".strip() if below and below != above else above)
    return names


def refuse_table_above(rows: Rows, first_row: int) -> None:
    """Titles and notes may stand above the names. Another table leaves open which one is meant."""
    counts = [sum(bool(marks_that_fit(cell)) for cell in row) for row in _without_sides(rows)]
    for run in runs(count > 1 for count in counts):
        if len(run) > 1 and run[0] and sum(map(is_word, rows[run[0] - 1])) > 1:
            raise two_tables(first_row + run[0] - 1, first_row + len(rows), len(rows[run[0]]))


def two_tables(first: int, second: int, width: int) -> DataError:
    last = letter(width - 1)
    return DataError(
        f"One table seems to start in row {first}, and another in row {second}. Say which to read, "
        f"as in cells='A{first}:{last}{second - 1}', or give each its own sheet."
    )

"""A text file as a sheet: its first rows as text, and the cells below any of them."""

import io
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
from pandas.errors import DtypeWarning, ParserError, ParserWarning

from lecturekit.errors import DataError
from lecturekit.reading.columns import Cells, Column
from lecturekit.reading.encoding import BLOCK, as_utf8
from lecturekit.reading.layout import HEAD, Area, Rows, cut, head_of, separator_of
from lecturekit.reading.values import are_codes, gap_marks, is_word, marks_shown, marks_that_fit

NO_MARK = "\1"  # as pandas' decimal mark, it leaves every number with a point or comma as text
USUAL_GAPS = {"", "NA"}
LONG = 500_000  # bytes, from which categories and a second thread save more than they cost


class TextSheet:
    def __init__(self, path: Path, encoding: str | None, area: Area, decimal: str | None) -> None:
        self.utf8, self.area, self.decimal = as_utf8(path, encoding), area, decimal
        self.is_long = path.stat().st_size > LONG
        with self._lines() as lines:
            self.top = list(islice(lines, area.top + HEAD))
            start = self.top[area.top :]
            has_hint = bool(start) and start[0].startswith(("sep=", '"sep='))  # for Excel alone
            self.separator = separator_of(start[has_hint:])
            self.head = head_of(islice(cut(chain(self.top, lines), self.separator), area.top, None))
        self.head[:has_hint] = [[]] * has_hint

    def _bytes(self) -> BinaryIO:
        return io.BytesIO(self.utf8) if isinstance(self.utf8, bytes) else self.utf8.open("rb")

    def _lines(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self._bytes(), "utf-8-sig", newline="")

    def _lines_below(self, header: int) -> io.TextIOWrapper:
        """A quoted cell can run over several lines, so it is rows that are skipped."""
        lines = self._lines()
        next(islice(cut(lines, self.separator), self.area.top + header, None))
        return lines

    def below(self, header: int) -> tuple[list[str], list[Cells]]:
        """One row of the head, and each column from there down."""
        names, rows = self.head[header], [row for row in self.head[header + 1 :] if any(row)]
        if self._has_row_labels(names, rows):
            names = ["", *names]
        if self.decimal is None:
            cells = list(islice((c for row in rows for c in row if "." in c or "," in c), 60))
            plain = self.separator == "," and "," not in "".join(cells)
            shown = {"."} if plain else marks_shown(cells)
            self.decimal = shown.pop() if len(shown) == 1 else None
        columns = self._columns(header, max(map(len, [names, *rows])), rows)
        if self.area.right is None:
            self._refuse_long_rows(columns, len(names), self.area.top + header + 2)
        return names, columns

    def _has_row_labels(self, names: list[str], rows: Rows) -> bool:
        """R writes no name above its row labels. With commas, a decimal comma looks the same."""
        return (
            (self.top[-1].startswith('"') or self.separator != ",")
            and all(len(row) == len(names) + 1 for row in rows)
            and any(row[-1] for row in rows)
            and len({row[0] for row in rows}) == len(rows)
        )

    def _columns(self, header: int, width: int, rows: Rows) -> list[Cells]:
        """Columns of numbers as numbers, unless they would lose something that way."""
        with ThreadPoolExecutor() as pool:
            scan = partial(self._is_padded, header)
            is_padded = pool.submit(scan).result if self.is_long else scan
            try:
                columns = self._parse(header, width, rows, [])
            except (ParserError, ParserWarning):  # a row further down is longer
                with self._lines_below(header) as lines:
                    width = max(map(len, cut(lines, self.separator)))
                try:
                    columns = self._parse(header, width, rows, [])
                except ParserError:
                    raise DataError(
                        'A quote is opened and never closed. Look for a stray ".'
                    ) from None
        codes = _may_be_codes(columns, rows, is_padded())
        return self._parse(header, width, rows, codes) if codes else columns

    def _parse(self, header: int, width: int, rows: Rows, codes: list[int]) -> list[Cells]:
        words, marks = _text_columns(rows), self._marks_of_gaps(header, rows)
        gaps = {j: {""} if j in words else USUAL_GAPS for j in range(width)}
        # pandas uses every core if it opens the file itself, but then allows only named columns.
        whole = isinstance(self.utf8, Path) and width == len(self.head[header])
        with self._lines_below(header) as lines, warnings.catch_warnings():
            warnings.simplefilter("ignore", DtypeWarning)
            warnings.simplefilter("error", ParserWarning)  # it has cut a long row short
            body = pd.read_csv(
                self.utf8 if whole else lines,
                header=self.area.top + header if whole else None,
                compression=None,
                sep=self.separator,
                decimal=self.decimal or NO_MARK,
                names=range(width),
                nrows=self.area.bottom and self.area.bottom - self.area.top - header - 1,
                dtype=(words if self.is_long else {}) | dict.fromkeys(codes, object) or None,
                index_col=False,
                low_memory=self.is_long,
                # Skipping spaces slows pandas by a third, and most files have none to skip.
                skipinitialspace=f"{self.separator.strip(' ')} " in "".join(self.top),
                skip_blank_lines=False,
                keep_default_na=False,
                na_values=gaps | {j: [mark] for j, mark in marks.items()},
            )
        return [Cells(c.values, marks.get(j, "")) for j, (_, c) in enumerate(body.items())]

    def _marks_of_gaps(self, header: int, rows: Rows) -> dict[int, str]:
        """How columns write a gap, as with n/a. Untold, pandas would leave their numbers as text."""
        if not self.is_long and (len(self.top) < HEAD or gap_marks(chain(*rows)) <= USUAL_GAPS):
            return {}
        with self._lines_below(header) as lines:
            columns = zip_longest(*islice(cut(lines, self.separator), HEAD), fillvalue="")
        marks = {j: gap_marks(c) for j, c in enumerate(columns) if any(map(marks_that_fit, c))}
        return {j: min(found) for j, found in marks.items() if found and not found & USUAL_GAPS}

    def _is_padded(self, header: int) -> bool:
        """Whether any cell below the names begins like 07."""
        with self._bytes() as file:
            start = len("".join(self.top[: self.area.top + header + 1])) - 1
            for at in range(start, file.seek(0, io.SEEK_END), BLOCK):
                file.seek(at)
                if _has_leading_zeros(
                    np.frombuffer(file.read(BLOCK + 3), np.uint8), self.separator
                ):
                    return True
        return False

    def _refuse_long_rows(self, columns: list[Cells], named: int, first_row: int) -> None:
        """A separator inside a value pushes the rest of its row to the right."""
        if (
            len(columns) > named
            and (pushed := Column("", named, columns[named], None).filled).any()
        ):
            raise DataError(
                f"Row {first_row + pushed.argmax()} has more cells than there are names. "
                f"Is there a {self.separator!r} inside a value? Saving as xlsx avoids that."
            )


def _text_columns(rows: Rows) -> dict[int, Any]:
    """The columns of words. Many rows of groups are read quickest as categories."""
    columns = enumerate(zip_longest(*rows[:12], fillvalue=""))
    return {
        j: "category" if 2 * len(set(cells)) <= len(cells) else object
        for j, cells in columns
        if not marks_that_fit(cells[-1])
        and (2 * sum(map(is_word, cells)) >= len(cells) or set(cells) == {"NA"})
    }


def _may_be_codes(columns: list[Cells], rows: Rows, is_padded: bool) -> list[int]:
    """Columns of IDs that may have lost something as numbers: 007, 3.10 or a 16th digit."""
    firsts = {row[0] for row in rows if row[0][:1].isdecimal()}
    codes = [0] if firsts and are_codes(firsts, first_column=True) else []
    whole = {j: cells.values for j, cells in enumerate(columns) if _starts_whole(cells.values)}
    return codes + [
        j for j, x in whole.items() if is_padded or np.fmax.reduce(x, initial=0) >= 1e15
    ]


def _starts_whole(values: Any) -> bool:
    if values.dtype.kind == "f":
        return not np.count_nonzero(values[:HEAD] > np.floor(values[:HEAD]))
    return values.dtype.kind in "iu"


def _has_leading_zeros(part: np.ndarray, separator: str) -> bool:
    """A regular expression would take as long as the parsing."""
    before, first, second = part[:-2], part[1:-1], part[2:]
    found = before == ord(separator)
    found |= before <= ord('"')  # also a space or a line's end
    found &= first == ord("0")
    found &= second - ord("0") < 10
    if not found.any():
        return False
    third = part.take(np.flatnonzero(found) + 3, mode="clip")
    return bool(third.tobytes().translate(None, b"-./:"))  # 07:30 and 07/03 are no numbers anyway

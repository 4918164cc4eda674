"""A text file as a sheet: its first rows as text, and the cells below any of them."""

import io
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd
from pandas.errors import DtypeWarning, ParserError, ParserWarning

from lecturekit.errors import DataError
from lecturekit.reading import slips
from lecturekit.reading.columns import Column
from lecturekit.reading.encoding import as_utf8
from lecturekit.reading.ids import has_leading_zeros, may_be_codes
from lecturekit.reading.layout import HEAD, Area, Rows, cut, head_of, separator_of
from lecturekit.reading.values import gap_marks, is_word, marks_shown, marks_that_fit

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
        # Skipping spaces slows pandas by a third, and most files have none to skip.
        self.is_spaced = f"{self.separator.strip(' ')} " in "".join(self.top)

    def _bytes(self) -> BinaryIO:
        return io.BytesIO(self.utf8) if isinstance(self.utf8, bytes) else self.utf8.open("rb")

    def _lines(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self._bytes(), "utf-8-sig", newline="")

    def _lines_below(self, header: int) -> io.TextIOWrapper:
        """A quoted cell can run over several lines, so it is rows that are skipped."""
        lines = self._lines()
        next(islice(cut(lines, self.separator), self.area.top + header, None))
        return lines

    def below(self, header: int) -> tuple[list[str], list[Column]]:
        """One row of the head, and each column from there down."""
        names, rows = self.head[header], [row for row in self.head[header + 1 :] if any(row)]
        if self._has_row_labels(names, rows):
            names = ["", *names]
        if self.decimal is None:
            cells = list(islice((c for row in rows for c in row if "." in c or "," in c), 60))
            plain = self.separator == "," and "," not in "".join(cells)
            shown = {"."} if plain else marks_shown(cells)
            self.decimal = shown.pop() if len(shown) == 1 else None
        try:
            columns = self._columns(header, max(map(len, [names, *rows])), rows)
        except (ParserError, ParserWarning):
            raise DataError('A quote is opened and never closed. Look for a stray ".') from None
        first_row = self.area.top + header + 2
        slips.refuse_swallowed_rows(columns, self.separator, first_row)
        if self.area.right is None:
            slips.refuse_long_rows(columns[len(names) :], self.separator, first_row)
        return names, columns[self.area.left : self.area.right]

    def refuse_short_rows(self, header: int, suspects: list[int]) -> None:
        if not suspects:
            return
        with self._lines_below(header) as lines:
            widths = list(map(len, islice(cut(lines, self.separator), suspects[-1] + 1)))
        if short := [row for row in suspects if widths[row] < len(self.head[header])]:
            raise DataError(
                f"Row {self.area.top + header + short[0] + 2} has fewer cells than there are names, "
                "and its values seem to have slid to the left. Write NA where one is missing."
            )

    def _has_row_labels(self, names: list[str], rows: Rows) -> bool:
        """R writes no name above its row labels. With commas, a decimal comma looks the same."""
        is_quoted = self.top[-1].startswith('"')
        return (
            (is_quoted or self.separator != ",")
            and all(len(row) == len(names) + 1 for row in rows)
            and any(row[-1] for row in rows)
            and len({row[0] for row in rows}) == len(rows)
            and (is_quoted or not marks_shown(row[0] for row in rows))
        )

    def _columns(self, header: int, width: int, rows: Rows) -> list[Column]:
        """Columns of numbers as numbers, unless they would lose something that way."""
        marks = self._marks_of_gaps(header, rows)
        parse = partial(self._parse, header, _text_columns(rows), marks)
        scan = partial(self._is_padded, header)
        is_padded = _meanwhile(scan) if self.is_long else scan
        try:
            columns = parse(width, [])
        except (ParserError, ParserWarning):  # further down, the file is unlike its head
            self.is_spaced = True
            with self._lines_below(header) as lines:
                width = max([width, *map(len, cut(lines, self.separator))])
            columns = parse(width, [])
        if codes := may_be_codes(columns, rows, is_padded()):
            columns = parse(width, codes)
        return [Column(j, c, self.decimal, marks.get(j, "")) for j, c in enumerate(columns)]

    def _parse(
        self,
        header: int,
        words: dict[int, Any],
        marks: dict[int, str],
        width: int,
        codes: list[int],
    ) -> list[Any]:
        gaps = {j: {""} if j in words else USUAL_GAPS for j in range(width)}
        # pandas uses every core if it opens the file itself, but then allows only named columns.
        by_path = isinstance(self.utf8, Path) and width == len(self.head[header])
        source: Any = nullcontext(self.utf8) if by_path else self._lines_below(header)
        with source as file, warnings.catch_warnings():
            warnings.simplefilter("ignore", DtypeWarning)
            warnings.simplefilter("error", ParserWarning)  # it has cut a long row short
            body = pd.read_csv(
                file,
                header=self.area.top + header if by_path else None,
                compression=None,
                sep=self.separator,
                decimal=self.decimal or NO_MARK,
                names=range(width),
                nrows=self.area.bottom and self.area.bottom - self.area.top - header - 1,
                dtype=(words if self.is_long else {}) | dict.fromkeys(codes, object) or None,
                index_col=False,
                low_memory=self.is_long,
                skipinitialspace=self.is_spaced,
                skip_blank_lines=False,
                keep_default_na=False,
                na_values=gaps | {j: {mark} for j, mark in marks.items()},
            )
        return [column.values for _, column in body.items()]

    def _marks_of_gaps(self, header: int, rows: Rows) -> dict[int, str]:
        """How columns write a gap, as with n/a. Untold, pandas would leave their numbers as text."""
        if not self.is_long and (len(self.top) < HEAD or gap_marks(chain(*rows)) <= USUAL_GAPS):
            return {}
        with self._lines_below(header) as lines:
            columns = zip_longest(*islice(cut(lines, self.separator), HEAD), fillvalue="")
        marks = {j: gap_marks(c) for j, c in enumerate(columns) if any(map(marks_that_fit, c))}
        return {j: min(found) for j, found in marks.items() if found and not found & USUAL_GAPS}

    def _is_padded(self, header: int) -> bool:
        with self._bytes() as file:
            start = len("".join(self.top[: self.area.top + header + 1]))
            return has_leading_zeros(file, start, self.separator)


def _meanwhile(work: Callable[[], bool]) -> Callable[[], bool]:
    """Start work on another core. Calling what is returned waits for its answer."""
    pool = ThreadPoolExecutor()
    answer = pool.submit(work).result
    pool.shutdown(wait=False)
    return answer


def _text_columns(rows: Rows) -> dict[int, Any]:
    """The columns of words. Many rows of groups are read quickest as categories."""
    columns = enumerate(zip_longest(*rows[:12], fillvalue=""))
    return {
        j: "category" if 2 * len(set(cells)) <= len(cells) else object
        for j, cells in columns
        if not marks_that_fit(cells[-1])
        and (2 * sum(map(is_word, cells)) >= len(cells) or set(cells) == {"NA"})
    }

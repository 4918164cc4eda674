"""Reading a table as people really save it."""

import csv
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
import python_calamine

from lecturekit.courses import locate
from lecturekit.errors import DataError, unknown, warn
from lecturekit.reading import slips
from lecturekit.reading.body import Body
from lecturekit.reading.cases import UNITS, Cases
from lecturekit.reading.columns import warn_of_codes, without_sides
from lecturekit.reading.encoding import decode
from lecturekit.reading.layout import Area, Rows, header_row, refuse_table_above, stacked
from lecturekit.reading.text import TextSheet
from lecturekit.reading.values import marks_that_fit, tidy
from lecturekit.reading.workbook import WorkbookSheet

__all__ = ["decode", "read_table"]

MAX_BYTES = 1_000_000_000
MAX_WORKBOOK_BYTES = 200_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    cells: str | None = None,
    keep: int | Iterable[int] = (),
    skip: int | Iterable[int] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file that has one row for each case and a row of names.

    Titles, notes, units, summaries and second tables are set aside, and a warning lists them.
    The options are needed only when a message asks for them: `cells` is the table's place, such
    as "A3:D20", and `keep` and `skip` are rows, numbered as in the spreadsheet, that are or are
    not cases.
    """
    path = _existing(Path(path).expanduser())
    if decimal not in (None, ".", ","):
        raise DataError("The decimal mark must be '.' or ','.")
    is_workbook = path.suffix.lower() in WORKBOOKS
    if path.stat().st_size > (most := MAX_WORKBOOK_BYTES if is_workbook else MAX_BYTES):
        raise DataError(
            f"{path.name} is over {most // 10**6:,} MB. Save only the columns you need."
        )
    area = Area() if cells is None else Area.of(cells)
    try:
        source = (
            WorkbookSheet(path, sheet, area, decimal)
            if is_workbook
            else TextSheet(path, encoding, area, decimal)
        )
        return _table(source, area, _row_numbers(keep), _row_numbers(skip))
    except (python_calamine.CalamineError, csv.Error) as error:
        raise DataError(f"{path.name} cannot be read ({error}). Save it again as xlsx.") from None


def _existing(path: Path) -> Path:
    if path.is_file() or (path := locate(path)).is_file():
        return path
    if not path.parent.is_dir():
        raise DataError(f"There is no folder {str(path.parent)!r}. Check the path.")
    raise unknown("file", path.name, sorted(p.name for p in path.parent.iterdir()))


def _row_numbers(given: int | Iterable[int]) -> set[int]:
    rows = list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(row, int | np.integer) and row > 0 for row in rows):
        raise DataError("keep and skip take row numbers as the spreadsheet shows them: [7, 8].")
    return set(rows)


def _table(
    source: TextSheet | WorkbookSheet, area: Area, keep: set[int], skip: set[int]
) -> pd.DataFrame:
    if keep & skip:
        raise DataError(f"Row {min(keep & skip)} is in both keep and skip.")
    told = source.decimal
    head = [[] if area.top + i + 1 in skip else row for i, row in enumerate(source.head)]
    if area.right is not None and not head:
        raise DataError(f"The sheet ends above row {area.top + 1}.")
    header = header_row(head) if area.right is None else 0
    refuse_table_above(head[:header], 1)
    names, columns = source.below(header)
    names = _with_headings(names, head[:header])
    for column in columns:
        column.name = tidy(names[column.place]) if column.place < len(names) else ""
    columns, sides = without_sides(columns)
    first_row = area.top + header + 2
    body = Body(columns, first_row, skip)
    cases = Cases(body, {row - first_row for row in keep})
    slips.refuse_unsplit(columns)
    if isinstance(source, TextSheet) and area.right is None:
        source.refuse_short_rows(header, slips.out_of_place(columns, cases.mask))
    # pandas has taken the NAs out of the numbers, but the head still shows them.
    with_na = [row for row in head[header + 1 :] if "NA" in row]
    gaps = {cell for row in with_na for c in body.measures for cell in row[c.place : c.place + 1]}
    table = _assemble(body, cases, told, gaps)
    _report(body, cases, sides, head[:header])
    return table


def _with_headings(names: list[str], above: Rows) -> list[str]:
    """Names that repeat or have gaps are completed by a row of headings just above them."""
    given = list(filter(None, names))
    if not above or sum(map(bool, above[-1])) < 2 or any(map(marks_that_fit, above[-1])):
        return names
    if len(set(given)) < len(given):
        return stacked(above[-1], names)
    return [name or heading for name, heading in zip(names, above[-1] + names, strict=False)]


def _assemble(body: Body, cases: Cases, decimal: str | None, gaps: set[str]) -> pd.DataFrame:
    names = [column.name for column in body.columns]
    units = [row for row, what in cases.aside.items() if what == UNITS]
    if units and (len(set(names)) < len(names) or not all(names[1:])):
        names = stacked(names, body.cells(units[0]))
    rows = slice(None) if cases.mask.all() else np.flatnonzero(cases.mask)
    gaps = gaps.union(*(column.gaps_among_numbers() for column in body.measures))
    table = {}
    for name, column in zip(names, body.columns, strict=True):
        name = name or f"column {column.place + 1}"
        values = column.finish(rows, decimal, gaps, column is body.columns[0])
        if not len(values) or (pd.isna(values[0]) and pd.isna(values).all()):
            continue
        if name in table:
            raise DataError(
                f"Two columns are called {name!r}. Give each its own name, or, if they are in "
                "two tables, say which to read, as in cells='A1:C20'."
            )
        if values.dtype.kind in "if" and not column.is_complete:
            warn_of_codes(name, np.asarray(values))
        table[name] = values
    if not table:
        raise DataError("The file has a header but no values.")
    frame = pd.DataFrame(table, copy=False)
    if (body.has_number | ~cases.mask).all():
        return frame
    return frame.dropna(how="all", ignore_index=True)  # rows that held only marks such as NA


def _report(body: Body, cases: Cases, sides: list[str], above: Rows) -> None:
    """Say what was set aside. A title is not worth a warning, but a row of numbers above it is."""
    parts = [f"{body.quote(row)}: {what}" for row, what in sorted(cases.aside.items())]
    if len(parts) > 8:
        parts[6:] = [f"{len(parts) - 6} more such rows"]
    if sides:
        parts.append(f"column{'s' * (len(sides) > 1)} {', '.join(sides)}: beside the table")
    if any(
        sum(bool(marks_that_fit(cell)) for cell in row) >= max(2, len(body.measures) - 1)
        for row in above
    ):
        parts.insert(0, f"all above the names in row {len(above) + 1}")
    if parts:
        way_out = " If a row is a case after all, name it in keep=[...]." * bool(cases.aside)
        warn(f"Set aside, as not cases: {'; '.join(parts)}.{way_out}")

"""Reading a table as people really save it."""

import csv
import io
import warnings
from itertools import islice
from pathlib import Path

import charset_normalizer
import numpy as np
import pandas as pd
import python_calamine

from lecturekit.errors import DataError, listed, unknown, warn
from lecturekit.reading.layout import HEAD, cut, header_row, separator_of
from lecturekit.reading.values import clean, marks_shown

MAX_BYTES = 1_000_000_000
MAX_WORKBOOK_BYTES = 200_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SUMMARIES = {"total", "totals", "sum", "mean", "average", "sd", "median"}
NO_MARK = "\1"  # as pandas' decimal mark, it leaves every number with a point or comma as text


def decode(raw: bytes) -> tuple[str, str, bool]:
    """The text of a file that a spreadsheet or a learning platform saved.

    With it come its encoding and whether it began with a byte-order mark.
    """
    match = charset_normalizer.from_bytes(
        raw, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise DataError("This is not a table in text form. Save it as 'CSV UTF-8' or as xlsx.")
    return text, match.encoding, match.bom


def _from_text(raw: bytes, decimal: str | None) -> tuple[list[str], pd.DataFrame, str | None]:
    stream = io.BytesIO(decode(raw)[0].encode())
    text = io.TextIOWrapper(stream, "utf-8", newline="")
    head = list(islice(text, HEAD))
    lines = ["\n" if line.lstrip('"').startswith("sep=") else line for line in head]
    separator = separator_of(lines)
    rows = cut(lines, separator)
    header = header_row(rows)
    if decimal is None:
        marked = (c for row in rows[header + 1 :] for c in row if "." in c or "," in c)
        cells = list(islice(marked, 60))
        shown = {"."} if separator == "," and "," not in "".join(cells) else marks_shown(cells)
        decimal = shown.pop() if len(shown) == 1 else None
    width = max(map(len, rows[header:]))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    next(islice(reader, header, None))
    stream.seek(len("".join(head[: reader.line_num]).encode()))
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            body = pd.read_csv(
                stream,
                sep=separator,
                names=range(width),
                index_col=False,
                skipinitialspace=True,
                keep_default_na=False,
                na_values=["", "NA"],
                decimal=decimal or NO_MARK,
            )
    except pd.errors.ParserError as error:
        raise DataError(
            f"A row has more cells than there are names, or an open quote: {str(error).strip()}"
        ) from None
    for j in range(len(rows[header]), width):
        if (row := body[j].first_valid_index()) is not None:
            raise DataError(
                f"Row {row + 1} below the header has more cells than there are names. "
                f"Is there a {separator!r} inside a value? Saving as xlsx avoids that."
            )
    return rows[header], body, decimal


def _from_workbook(path: Path, sheet: str | None) -> tuple[list[str], pd.DataFrame]:
    with pd.ExcelFile(path, engine="calamine") as book:
        if sheet is not None and sheet not in book.sheet_names:
            raise unknown("sheet", sheet, book.sheet_names)
        sheets = pd.read_excel(book, sheet and [sheet], header=None, dtype=object, na_filter=False)
    used = {name: cells for name, cells in sheets.items() if len(cells) > 1}
    if len(used) > 1:
        raise DataError(f"The workbook has the sheets {listed(used)}. Choose one with sheet=...")
    cells = next(iter(used.values()), pd.DataFrame())
    words = [[str(cell).strip() for cell in row] for row in cells.iloc[:HEAD].to_numpy()]
    header = header_row(words)
    body = cells.iloc[header + 1 :]
    return words[header], body.mask(body == "").infer_objects()


def _warn_of_codes(name: str, values: np.ndarray) -> None:
    if (low := np.nanmin(values)) in (-99, -999, -9999) and not (
        (values < 0) & (values > low)
    ).any():
        warn(
            f"{name!r} holds {low:g}, which looks like a code for a missing value. "
            "It was kept as a number; if it is a code, empty those cells."
        )


def _finish(names: list[str], body: pd.DataFrame, decimal: str | None) -> pd.DataFrame:
    columns, empty = {}, np.ones(len(body), dtype=bool)
    for j, (heading, (_, column)) in enumerate(zip(names, body.items(), strict=False)):
        name = " ".join(heading.split()) or f"column {j + 1}"
        column = clean(name, column, decimal) if column.dtype.kind == "O" else column
        if (missing := pd.isna(column.array)).all():
            continue
        if name in columns:
            raise DataError(f"Two columns are called {name!r}. Give each its own name.")
        if column.dtype.kind in "if":
            _warn_of_codes(name, column.to_numpy())
        columns[name], empty = column.array, empty & missing
    if not columns:
        raise DataError("The file has a header but no values.")
    table = pd.DataFrame(columns, copy=False)
    table = table[~empty].reset_index(drop=True) if empty.any() else table
    last = len(empty) - 1 - int(empty[::-1].argmin())
    for values in columns.values():
        if (
            str(values[last]).lower().rstrip(":") in SUMMARIES
            and (values == values[last]).sum() == 1
        ):
            raise DataError(f"The last row is a summary ({values[last]!r}), not a case. Delete it.")
    return table


def read_table(
    path: str | Path, *, sheet: str | None = None, decimal: str | None = None
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file that has one row for each case and a row of names.

    Titles above the names, empty rows and columns, stray spaces and the usual marks for a missing
    value are dealt with. `sheet` and `decimal` are needed only when a message asks for them.
    """
    path = Path(path).expanduser()
    if not path.is_file():
        if not path.parent.is_dir():
            raise DataError(f"There is no folder {str(path.parent)!r}. Check the path.")
        raise unknown("file", path.name, sorted(p.name for p in path.parent.iterdir()))
    if decimal not in (None, ".", ","):
        raise DataError("The decimal mark must be '.' or ','.")
    is_workbook = path.suffix.lower() in WORKBOOKS
    if path.stat().st_size > (most := MAX_WORKBOOK_BYTES if is_workbook else MAX_BYTES):
        raise DataError(
            f"{path.name} is over {most // 10**6:,} MB. Save only the columns you need."
        )
    try:
        if is_workbook:
            return _finish(*_from_workbook(path, sheet), decimal)
        return _finish(*_from_text(path.read_bytes(), decimal))
    except (python_calamine.CalamineError, csv.Error) as error:
        raise DataError(f"{path.name} cannot be read ({error}). Save it again as xlsx.") from None

"""Reading a table as people really save it."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd
import python_calamine

from lecturekit.errors import DataError, listed, unknown, warn
from lecturekit.stats.inputs import MISSING_MARKS

MAX_BYTES = 1_000_000_000
MAX_WORKBOOK_BYTES = 200_000_000
HEAD = 200  # lines in which the separator and the header are looked for
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
DIGITS = r"[-+]?(?:\d[\d.,' ]*|[.,]\d+)(?:[eE][-+]?\d+)?"
EITHER = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"  # 1,234: a thousand and more, or one and a bit
Rows = list[list[str]]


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


def _written_with(decimal: str) -> str:
    """The pattern of a number with this decimal mark, and perhaps marks between thousands."""
    other = "," if decimal == "." else "."
    whole = rf"(?:\d*|[1-9]\d{{0,2}}(?:[{other}' ]\d{{3}})+)"
    return rf"[-+]?{whole}(?:[{decimal}]\d*)?(?:[eE][-+]?\d+)?"


def _marks_shown(words: pd.Series) -> dict[str, str]:
    """The decimal marks that these words prove, each with an example."""
    words = words[words.str.fullmatch(DIGITS)]
    fits = {mark: words.str.fullmatch(_written_with(mark)) for mark in ".,"}
    only = {".": words[fits["."] & ~fits[","]], ",": words[fits[","] & ~fits["."]]}
    return {mark: proof.iloc[0] for mark, proof in only.items() if len(proof)}


def _rows(lines: list[str], separator: str) -> Rows:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in rows]


def separator_of(lines: list[str]) -> str:
    """The character that cuts the most lines into the same number of cells."""
    agreement = {}
    for separator in "\t;|,":
        rows = [row for row in _rows(lines, separator) if any(row) and row[0][:1] != "#"]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        agreement[separator] = max(widths.values(), default=0) / max(len(rows), 1)
    # Commas also stand inside numbers and names, so any other separator that fits comes first.
    return next(
        (s for s in "\t;|" if agreement[s] >= min(0.6, agreement[","]) > 0 or agreement[s] >= 0.6),
        ",",
    )


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(DIGITS, cell))


def _header_row(rows: Rows) -> int:
    """The row of names: the last one above the numbers that is about as wide as the table."""
    filled = [sum(map(bool, row)) for row in rows]
    if not any(filled):
        raise DataError("The file is empty.")
    numeric = [i for i, row in enumerate(rows) if any(map(_is_number, row))]
    width = Counter(filled[i] for i in numeric or range(len(rows)) if filled[i]).most_common(1)[0][
        0
    ]
    wide = [i for i, count in enumerate(filled) if count >= max(width - 1, min(width, 2))]
    body = next((i for i in numeric if i in wide and filled[i] >= width), len(rows))
    above = [i for i in wide if i < body and i not in numeric]
    if not above:
        first = [cell for cell in rows[wide[0]] if cell]
        years = [cell for cell in first if re.fullmatch(r"(19|20)\d\d", cell)]
        if len(years) < 2 or len(years) < sum(map(_is_number, first)):
            raise DataError(
                f"The table seems to start with values ({listed(first, 4)}). "
                "Put a row with a name for each column above them."
            )
        return wide[0]
    has_gaps = lambda i: any(cell and cell.lower() in MISSING_MARKS for cell in rows[i])  # noqa: E731
    names = [i for i in above if not has_gaps(i)] or above
    widest = [i for i in names if filled[i] == max(filled[j] for j in names)]
    return widest[-1] if width <= 2 and numeric else widest[0]


def _from_text(text: str, decimal: str | None) -> tuple[list[str], pd.DataFrame, str | None]:
    stream = io.StringIO(text, newline=None)
    lines = list(islice(stream, HEAD))
    if lines and re.fullmatch(r'"?sep=."?\s*', lines[0]):
        lines[0] = "\n"
    separator = separator_of(lines)
    rows = _rows(lines, separator)
    wide = [row for row in rows if len(row) > 1]
    if separator == "," and all(re.fullmatch(r"-?\d+,\d+", ",".join(row)) for row in wide):
        separator, rows = ";", _rows(lines, ";")  # one column, with decimal commas
    header = _header_row(rows)
    cells = pd.Series([cell for row in rows[header + 1 :] for cell in row], dtype=str)
    shown = _marks_shown(cells)
    if decimal is None and len(shown) == 1:
        (decimal,) = shown
    elif decimal is None and not shown and separator == "," and not cells.str.contains(",").any():
        decimal = "."
    stream.seek(0)
    next(islice(csv.reader(stream, delimiter=separator, skipinitialspace=True), header, None))
    width = max(map(len, rows[header:]))
    try:
        body = pd.read_csv(
            io.BytesIO(stream.read().encode()),
            sep=separator,
            names=range(width + 1),  # one to spare, so that a row with too many cells shows
            index_col=False,
            skipinitialspace=True,
            keep_default_na=False,
            na_values=["", "NA"],
            decimal=decimal or ".",
            dtype=None if decimal else object,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        raise DataError(f"The rows below the header do not fit it: {str(error).strip()}") from None
    for j in range(len(rows[header]), width + 1):
        if body[j].notna().any():
            raise DataError(
                f"Row {body[j].first_valid_index() + 1} below the header has more cells than there "
                f"are names. Is there a {separator!r} inside a value? Saving as xlsx avoids that."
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
    header = _header_row(words)
    body = cells.iloc[header + 1 :]
    return words[header], body.mask(body == "").infer_objects()


def _clean(name: str, column: pd.Series, decimal: str | None) -> pd.Series:
    """A column of text as numbers if that is what it holds, else as text without stray spaces."""
    codes, distinct = pd.factorize(column)
    cells = pd.Series(distinct, dtype=object)
    is_text = cells.map(type).isin([str])
    if not is_text.any():
        return column.infer_objects()
    words = cells[is_text].astype(str).str.replace(r"\s+", " ", regex=True).str.strip()
    plain = (
        words.str.replace("−", "-").str.replace("’", "'").str.replace(r"^'| ?%$", "", regex=True)
    )
    missing = words.str.lower().isin(MISSING_MARKS | {"none"})
    numeric = plain.str.fullmatch(DIGITS)
    shown = _marks_shown(plain)
    readable = plain.str.fullmatch("|".join(map(_written_with, ".,")))
    if not (readable & numeric | missing).all() or (missing.all() and is_text.all()):
        # Among words, a dash may mean "negative" and "none" may be a group.
        cells[is_text] = words.mask(missing & ~words.str.lower().isin(["-", "--", "none"]))
    else:
        either = plain[plain.str.fullmatch(EITHER)]
        marks = set(shown) | ({decimal} if decimal and (len(either) or not shown) else set())
        if len(either) and len(marks) != 1:
            raise DataError(
                f"In column {name!r}, is the mark in {either.iloc[0]!r} a decimal mark or does it "
                "separate thousands? Say which is the decimal mark: decimal=',' or decimal='.'."
            )
        for mark in marks or {"."}:
            own = plain[numeric & plain.str.fullmatch(_written_with(mark))]
            cells[own.index] = own.str.replace(rf"[^-+\deE{mark}]", "", regex=True).str.replace(
                ",", "."
            )
        cells[missing.index[missing]] = np.nan
        cells = (
            pd.to_numeric(cells)
            if pd.to_numeric(cells, errors="coerce").count() == cells.count()
            else cells
        )
    return cells.reindex(codes).set_axis(column.index).infer_objects()


def _finish(names: list[str], body: pd.DataFrame, decimal: str | None) -> pd.DataFrame:
    columns: dict[str, Any] = {}
    for j, column in body.dropna(how="all").items():
        name = " ".join(names[j].split()) if j < len(names) else ""
        if column.dtype.kind == "O":
            column = _clean(name, column, decimal)
        if column.isna().all():
            continue
        name = name or f"column {j + 1}"
        if name in columns:
            raise DataError(f"Two columns are called {name!r}. Give each its own name.")
        columns[name] = column
    table = pd.DataFrame(columns).dropna(how="all").reset_index(drop=True)
    if table.empty:
        raise DataError("The file has a header but no values.")
    last = {str(cell).lower().rstrip(":") for cell in table.iloc[-1]}
    if found := last & {"total", "totals", "sum", "mean", "average", "sd", "median"}:
        raise DataError(f"The last row is a summary ({listed(found)}), not a case. Delete it.")
    for name, column in table.select_dtypes("number").items():
        if column.min() in (-99, -999, -9999) and column[column > column.min()].min() >= 0:
            warn(
                f"{name!r} holds {column.min():g}, which looks like a code for a missing value. "
                "It was kept as a number; if it is a code, empty those cells."
            )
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
        return _finish(*_from_text(decode(path.read_bytes())[0], decimal))
    except (python_calamine.CalamineError, csv.Error) as error:
        raise DataError(f"{path.name} cannot be read ({error}). Save it again as xlsx.") from None

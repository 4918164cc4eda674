"""A workbook's sheet: its first rows as text, and the cells below any of them."""

import inspect
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import python_calamine

from lecturekit.errors import DataError, listed, unknown
from lecturekit.reading.columns import Column
from lecturekit.reading.layout import Area, head_of

# Newer versions of calamine must be asked for merged cells; conda-forge's has no such option.
_OPTIONS = inspect.signature(python_calamine.CalamineWorkbook.get_sheet_by_name).parameters
MERGED: dict[str, Any] = {"load_merged_cells": True} if "load_merged_cells" in _OPTIONS else {}


class WorkbookSheet:
    def __init__(self, path: Path, name: str | None, area: Area, decimal: str | None) -> None:
        self.area, self.decimal = area, decimal
        with python_calamine.load_workbook(path) as book:
            if name is not None and name not in book.sheet_names:
                raise unknown("sheet", name, book.sheet_names)
            wanted = [name] if name else book.sheet_names
            sheets = [book.get_sheet_by_name(n, **MERGED) for n in wanted]
        used = [sheet for sheet in sheets if sheet.height > 1] or sheets[:1]
        if len(used) > 1:
            names = listed(sheet.name for sheet in used)
            raise DataError(f"The workbook has the sheets {names}. Choose one with sheet=...")
        rows: list[list[Any]] = used[0].to_python(skip_empty_area=False)
        # Only downwards: a cell that is merged sideways is a title or a note, and stays one cell.
        for (top, left), (bottom, _) in used[0].merged_cell_ranges or []:
            for row in rows[top + 1 : bottom + 1]:
                if left < len(row):
                    row[left] = rows[top][left]
        self.rows = rows[area.top : area.bottom]
        self.head = head_of([str(_typed(cell)).strip() for cell in row] for row in self.rows)

    def below(self, header: int) -> tuple[list[str], list[Column]]:
        """One row of the head, and each column from there down."""
        columns = list(enumerate(zip(*self.rows[header + 1 :], strict=True)))
        return self.head[header], [
            Column(
                j, pd.Series([_typed(c) if c != "" else np.nan for c in cells]).values, self.decimal
            )
            for j, cells in columns[self.area.left : self.area.right]
        ]


def _typed(cell: Any) -> Any:
    """A workbook stores 3 as 3.0, and a date in one of two types."""
    if type(cell) is float:
        return int(cell) if cell.is_integer() and abs(cell) < 2**53 else cell
    return pd.Timestamp(cell) if isinstance(cell, date) else cell

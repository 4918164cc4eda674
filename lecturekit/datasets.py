"""The course's data sets and their catalogue."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from lecturekit.errors import choose
from lecturekit.paths import DATASETS
from lecturekit.stats.report import Report


@cache
def _entries() -> dict[str, Any]:
    entries = tomllib.loads((DATASETS / "catalogue.toml").read_text(encoding="utf-8"))
    return {name: entries.get(entry.get("part_of"), {}) | entry for name, entry in entries.items()}


@cache
def _read(name: str) -> pd.DataFrame:
    entry = _entries()[name]
    if "part_of" in entry:
        whole = _read(entry["part_of"])
        table = whole[whole[entry["without_rows_in"]].isna()].drop(columns=entry["without_columns"])
    else:
        table = pd.read_csv(DATASETS / f"{name}.csv", index_col=entry.get("index"))
    table.attrs["dataset"] = name
    return table


def load(name: str) -> pd.DataFrame:
    """One of the course's data sets, as a table of your own. `catalogue()` lists them.

    >>> load("bodyfat").shape
    (241, 16)
    """
    return _read(choose("data set", name, _entries())).copy()


def describe(column: str, data: Any) -> tuple[str, str]:
    """A column's name in words and its unit, if it still holds a catalogued data set's values."""
    name = getattr(data, "attrs", {}).get("dataset")
    if name in _entries() and column in _read(name):
        values = data if isinstance(data, pd.Series) else data.get(column)
        # After a change of units the catalogue's unit would be wrong.
        if values is not None and np.all(values.isin(_read(name)[column])):
            words, unit = _entries()[name]["columns"][column]
            return words, unit
    return column, ""


def label(column: str, data: Any) -> str:
    """An axis label, such as "Height (cm)"."""
    words, unit = describe(column, data)
    return f"{words} ({unit})" if unit else words


@dataclass(frozen=True, repr=False)
class Catalogue(Report):
    name: str | None

    def _report(self) -> tuple[str, pd.DataFrame, list[str]]:
        if self.name is None:
            rows = {name: (_title(name), len(_read(name))) for name in _entries()}
            table = pd.DataFrame.from_dict(rows, orient="index", columns=["what", "rows"])
            return "Data sets", table, ['lk.catalogue("bodyfat") shows units, origin and terms.']
        entry = _entries()[self.name]
        columns = {column: entry["columns"][column] for column in _read(self.name)}
        table = pd.DataFrame.from_dict(columns, orient="index", columns=["meaning", "unit"])
        notes = [
            f"{key.title()}: {entry[key]}" for key in ("origin", "terms", "note") if key in entry
        ]
        return _title(self.name), table, notes


def _title(name: str) -> str:
    entry = _entries()[name]
    return entry["title"] + (" (invented data)" if entry.get("invented") else "")


def catalogue(name: str | None = None) -> Catalogue:
    """All data sets or, given a name, one set's columns, units, origin and terms."""
    return Catalogue(name and choose("data set", name, _entries()))

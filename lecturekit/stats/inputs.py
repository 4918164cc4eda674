"""The one input step. Every public function passes its data through `gather`.

What comes out is paired, complete and finite: float arrays, or categories without unused levels.
"""

import keyword
import re
from collections.abc import Collection, Mapping, Sized
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lecturekit.errors import DataError, listed, unknown, warn
from lecturekit.stats.groups import (
    MISSING_MARKS,
    as_seen,
    categories,
    codes_among,
    distinct,
    is_ordered,
)

Floats = NDArray[np.float64]
Values = Any  # a column's name, a list, an array or a Series

EPSILON = float(np.finfo(float).eps)
NUMERIC = "biuf"  # NumPy's kinds: boolean, integer, unsigned and float
NUMBER_LIKE = re.compile(r"[<>≤≥~$€£]?\s*[-+−]?\d+([.,'’\s]\d{3})*([.,]\d*)?\s*%?")


@dataclass(frozen=True)
class Table:
    """Clean columns of equal length, in the order in which they were asked for."""

    columns: dict[str, Any]
    index: pd.Index
    left_out: int
    precision: dict[str, float]  # the relative rounding error of each column as it was stored
    attrs: dict[Any, Any]  # the source table's, which lead plots to the catalogue

    def frame(self) -> pd.DataFrame:
        frame = pd.DataFrame(self.columns, index=self.index, copy=False)
        frame.attrs = self.attrs
        return frame

    def is_group(self, name: str) -> bool:
        return isinstance(self.columns[name], pd.Categorical)

    def part(self, rows: Any) -> "Table":
        """Some of the rows, by position or by a mask. The others count as left out."""
        columns, index = {name: v[rows] for name, v in self.columns.items()}, self.index[rows]
        left_out = self.left_out + len(self.index) - len(index)
        return replace(self, columns=columns, index=index, left_out=left_out)

    def take(self, rows: Any) -> "Table":
        """As `part`, and without the groups that none of those rows is in."""
        table = self.part(rows)
        for name in filter(self.is_group, self.columns):
            table.columns[name] = table.columns[name].remove_unused_categories()
        return table


def quote(name: str) -> str:
    """A column's name as it is written in a formula."""
    return name if name.isidentifier() and not keyword.iskeyword(name) else f"`{name}`"


def as_frame(data: Any) -> pd.DataFrame:
    frame = data if isinstance(data, pd.DataFrame) else _from_columns(data)
    _check_has_rows(frame.index)
    return frame


def _check_has_rows(rows: Sized) -> None:
    if not len(rows):
        raise DataError(
            "The table has no rows. If a condition chose them, as in .query(...), none met it."
        )


def _from_columns(data: Any) -> pd.DataFrame:
    if not isinstance(data, Mapping | pd.Series):
        raise DataError(
            f"The data must be a table, not {type(data).__name__}. "
            "Get one from lk.load(name) or lk.read_table(path)."
        )
    try:
        single = all(np.ndim(value) == 0 for _, value in data.items())
        return pd.DataFrame(dict(data), index=[0] if single else None)
    except ValueError as error:
        raise DataError(f"These columns do not make a table: {error}.") from None


def named(**sources: Values) -> dict[str, Values]:
    """Name each source for messages and results: by its column if it has one, else by its role."""
    result: dict[str, Values] = {}
    for role, source in sources.items():
        name = source if isinstance(source, str) else getattr(source, "name", None)
        name = name if isinstance(name, str) else role
        result[f"{name} ({role})" if name in result else name] = source
    return result


def gather(
    sources: Mapping[str, Values],
    data: Any = None,
    *,
    groups: Collection[str] = (),
    labels: Collection[str] = (),
    ranked: Collection[str] = (),
) -> Table:
    """Look up, pair and check columns, and leave out the rows in which one is missing.

    Columns must hold numbers, except that `groups` may hold categories instead, and `labels`
    are categories whatever they hold. In `ranked`, ordered categories count by their place.
    """
    frame = None if data is None else as_frame(data)
    found = {name: _look_up(name, source, frame) for name, source in sources.items()}
    _check_has_rows(min(found.values(), key=len))
    paired = _pair(found)
    index = _row_labels(list(paired.values()))
    columns = {}
    for name, values in paired.items():
        if name in labels:
            columns[name] = categories(name, pd.Series(values), asked=True)
        elif values.dtype.kind in NUMERIC:
            columns[name] = _as_floats(name, values, index)
        else:
            series = pd.Series(values, index, copy=False)
            if name in ranked and is_ordered(series):
                series = series.cat.codes.where(series.notna())
            columns[name] = _read(name, series, name in groups)
    precision = {name: _precision(values.dtype) for name, values in paired.items()}
    return _complete(Table(columns, index, 0, precision, {} if frame is None else frame.attrs))


def _row_labels(columns: list[Any]) -> pd.Index:
    for values in columns:
        if isinstance(values, pd.Series):
            return values.index
    return pd.RangeIndex.from_range(range(len(columns[0])))


def _precision(dtype: Any) -> float:
    short = dtype.kind == "f" and dtype.itemsize < 8
    return float(np.finfo(f"f{dtype.itemsize}").eps) if short else EPSILON


def _complete(table: Table) -> Table:
    """Without the rows in which a value is missing."""
    missing = {name: pd.isna(values) for name, values in table.columns.items()}
    if not any(map(np.count_nonzero, missing.values())):
        return table
    gaps = np.logical_or.reduce(list(missing.values()))
    if gaps.all():
        worst = max(missing, key=lambda name: missing[name].sum())
        raise DataError(
            f"No row is complete: {worst!r} is missing in {missing[worst].sum()} of "
            f"{len(gaps)} rows. Leave that column out, or check how the rows were chosen."
        )
    return table.take(~gaps)


def new_rows(new: Any, old: Table, names: Collection[str]) -> tuple[Table, pd.Series]:
    """The complete rows of `new`, read as those columns of `old` were, and which rows they are."""
    if not isinstance(new, pd.DataFrame | Mapping | pd.Series):
        raise DataError(_ask_for(old, names))
    frame = as_frame(new)
    if not names:
        return Table({}, frame.index, 0, {}, {}), pd.Series(True, index=frame.index)
    given = {as_seen(label) for label in (*frame.columns, *frame.index.names)}
    if lacking := [name for name in names if as_seen(name) not in given]:
        raise DataError(f"There is no column {listed(lacking)}. {_ask_for(old, names)}")
    sources = {name: _column(name, frame).reset_index(drop=True) for name in names}
    groups = {name: old.columns[name] for name in names if old.is_group(name)}
    for name, seen in groups.items():
        sources[name] = codes_among(seen.categories, name, sources[name])
    table = gather(sources)
    columns = table.columns | {
        name: pd.Categorical.from_codes(table.columns[name].astype(int), dtype=seen.dtype)
        for name, seen in groups.items()
    }
    complete = pd.Series(pd.RangeIndex(len(frame)).isin(table.index), frame.index)
    return replace(table, columns=columns, index=frame.index[table.index]), complete


def _ask_for(old: Table, names: Collection[str]) -> str:
    first = {name: old.columns[name][:1].tolist()[0] for name in names}
    example = {name: float(f"{v:.4g}") if isinstance(v, float) else v for name, v in first.items()}
    return f"A prediction needs a value for each predictor, by name, as in predict({example})."


def for_each_row(name: str, source: Values, data: Any) -> Floats:
    """One number for each row of `data`, from a column's name, one number, a list or a Series."""
    frame = as_frame(data)
    single = np.ndim(source) == 0 and not isinstance(source, str)
    values = _look_up(name, [source] if single else source, frame)
    parts = data.values() if isinstance(data, Mapping) else [data]
    labelled = any(isinstance(part, pd.Series) for part in parts) or data is frame
    if labelled and isinstance(values, pd.Series) and not values.index.equals(frame.index):
        if not (values.index.is_unique and frame.index.isin(values.index).all()):
            raise DataError(
                f"{name!r} does not have each of the rows' labels once. "
                "Take it from the same table, or pass .to_numpy() to pair by position."
            )
        warn(f"{name!r} has other row labels or another order, so it was paired by label.")
        values = values.loc[frame.index]
    if len(values) not in (1, len(frame)):
        raise DataError(f"{name!r} needs one value, or one for each of the {len(frame)} rows.")
    return np.broadcast_to(_read(name, pd.Series(values), False), len(frame))


def holds_numbers(series: pd.Series) -> bool:
    """Whether a column is meant as numbers, though it may have faults that `gather` refuses."""
    if series.dtype.kind != "O":
        return series.dtype.kind in NUMERIC
    if isinstance(series.dtype, pd.CategoricalDtype):
        return False
    _, values, counts = distinct(series.dropna().astype(str))
    return _mostly_numbers([word.strip() for word in values], counts)


def _column(name: str, frame: pd.DataFrame) -> pd.Series:
    if name in frame.columns:
        found = [name]
    elif name in frame.index.names:
        return pd.Series(frame.index.get_level_values(name), index=frame.index)
    else:
        found = [label for label in frame.columns if as_seen(label) == as_seen(name)]
    if not found:
        raise unknown("column", name, frame.columns)
    if len(found) > 1 or isinstance(column := frame[found[0]], pd.DataFrame):
        raise DataError(f"Several columns are called {name!r}. Give each its own name.")
    return column


def _look_up(name: str, source: Values, frame: pd.DataFrame | None) -> Any:
    if isinstance(source, str):
        if frame is None:
            raise DataError(f"{source!r} is a column's name, so pass its table too, as data=...")
        return _column(source, frame)
    if isinstance(source, pd.DataFrame) and source.shape[1] == 1:
        source = source.iloc[:, 0]
    if isinstance(source, pd.Series | pd.Categorical):
        return source
    if np.ma.isMaskedArray(source):
        source = np.ma.filled(source.astype(float), np.nan)
    values = source if isinstance(source, np.ndarray) else np.array(source, dtype=object)
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.ndim != 1:
        raise DataError(f"{name!r} must be one column of values: a name, a list or a Series.")
    return pd.Series(values).infer_objects().array if values.dtype == object else values


def _pair(columns: dict[str, Any]) -> dict[str, Any]:
    indexes = {name: v.index for name, v in columns.items() if isinstance(v, pd.Series)}
    first = next(iter(indexes), "")
    other = next((name for name in indexes if not indexes[name].equals(indexes[first])), None)
    if other is None:
        if len({len(values) for values in columns.values()}) > 1:
            lengths = ", ".join(f"{name!r} has {len(v)}" for name, v in columns.items())
            raise DataError(f"The values must come in pairs, but {lengths}. Use one table.")
        return columns
    differ = f"{first!r} and {other!r} do not have the same row labels in the same order"
    way_out = "Take all columns from one table, or pass .to_numpy() to pair by position."
    if len(indexes) < len(columns):
        raise DataError(f"{differ}, so values without labels cannot be paired. {way_out}")
    if not all(index.is_unique for index in indexes.values()):
        raise DataError(f"{differ}, and some labels are repeated. {way_out}")
    if indexes[first].intersection(indexes[other]).empty:
        raise DataError(f"{first!r} and {other!r} have no row label in common. {way_out}")
    warn(f"{differ}, so they were paired by label, not by position.")
    return dict(pd.concat(columns, axis=1, sort=False).items())


def _read(name: str, series: pd.Series, may_be_group: bool) -> Any:
    if isinstance(series.dtype, pd.CategoricalDtype):
        if may_be_group:
            return categories(name, series, asked=False)
        series = series.astype(object)
    if series.dtype == object:
        series = series.infer_objects()
    kind = series.dtype.kind
    if kind in "mM" or (kind == "O" and pd.api.types.infer_dtype(series) in ("date", "period")):
        raise DataError(
            f"{name!r} holds dates or times. Turn them into numbers in a unit of your choice, "
            "such as (column - column.min()) / pd.Timedelta(days=1)."
        )
    if kind == "c":
        raise DataError(f"{name!r} holds complex numbers. Check the calculation that made it.")
    if kind not in NUMERIC:
        return _from_text(name, series, may_be_group)
    return _as_floats(name, series, series.index)


def _as_floats(name: str, numbers: Any, index: pd.Index) -> Floats:
    values = np.array(numbers, dtype=float)
    if np.count_nonzero(infinite := np.isinf(values)):
        raise DataError(
            f"{name!r} is infinite in row {listed(index[infinite])}, perhaps "
            "from a division by 0 or the log of 0. Correct those rows or leave them out."
        )
    whole = numbers.dtype.kind in "iu"
    if whole and (np.abs(values) > 2**53).any() and np.nanstd(values) < 2**32:
        raise DataError(f"{name!r} has too many digits to compute with. Subtract its minimum.")
    return values


def _as_number(word: str) -> float | None:
    if word.lower() in MISSING_MARKS:
        return np.nan
    word = {"True": "1", "False": "0"}.get(word, word)
    try:  # Python would also read "inf", which may stand for infected, and "1_2"
        return None if word.isalpha() or "_" in word else float(word)
    except ValueError:
        return None


def _mostly_numbers(words: list[str], counts: Any) -> bool:
    present = np.array([word.lower() not in MISSING_MARKS for word in words], dtype=bool)
    exact = np.array([_as_number(word) is not None for word in words], dtype=bool)
    numeric = present & (exact | np.array([bool(NUMBER_LIKE.fullmatch(w)) for w in words], bool))
    most_rows = 2 * counts[numeric].sum() >= counts[present].sum()
    return bool(numeric.any() and (most_rows or numeric.sum() > (~exact).sum()))


def _from_text(name: str, series: pd.Series, may_be_group: bool) -> Any:
    codes, values, counts = distinct(series)
    words = [str(value).strip() for value in values]
    if may_be_group and not _mostly_numbers(words, counts):
        return categories(name, series, asked=False)
    numbers = [_as_number(word) for word in words]
    if not (stray := [word for word, number in zip(words, numbers, strict=True) if number is None]):
        return _read(name, pd.Series(np.array([*numbers, np.nan])[codes], series.index), False)
    if _mostly_numbers(words, counts):
        raise DataError(
            f"{name!r} looks like numbers but holds {listed(stray, 4)}. Correct that, "
            "or leave the cell empty; lk.read_table reads decimal commas."
            + (f" If these are groups, write C({quote(name)})." if may_be_group else "")
        )
    raise DataError(
        f"{name!r} holds text ({listed(stray, 4)}), and numbers are needed here. "
        "Groups can be a predictor in lk.regress, and an outcome of two kinds is for lk.logistic."
    )


def check_level(level: float) -> float:
    if not (isinstance(level, Real) and 0 < level < 1):
        raise DataError(f"The level must lie between 0 and 1, such as 0.95; it is {level!r}.")
    return level

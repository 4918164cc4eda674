"""The IDs in a text file that would lose something as numbers: 007, 3.10 or a 16th digit."""

import io
from typing import Any, BinaryIO

import numpy as np

from lecturekit.reading.encoding import BLOCK
from lecturekit.reading.layout import HEAD, Rows
from lecturekit.reading.values import are_codes


def may_be_codes(columns: list[Any], rows: Rows, is_padded: bool) -> list[int]:
    """The columns to read again as text. `is_padded` says that some cell begins like 07."""
    firsts = {row[0] for row in rows if row[0][:1].isdecimal()}
    # Where 3.2 follows 3.1, there may be a 3.10 further down.
    firsts |= {f"{cell}0" for cell in firsts if cell.endswith(".1") and f"{cell[:-1]}2" in firsts}
    codes = [0] if firsts and are_codes(firsts, first_column=True) else []
    whole = [j for j, cells in enumerate(columns) if _starts_whole(cells)]
    return codes + [j for j in whole if is_padded or np.fmax.reduce(columns[j], initial=0) >= 1e15]


def _starts_whole(cells: Any) -> bool:
    if cells.dtype.kind == "f":
        return not np.count_nonzero(cells[:HEAD] > np.floor(cells[:HEAD]))
    return cells.dtype.kind in "iu"


def has_leading_zeros(file: BinaryIO, start: int, separator: str) -> bool:
    """Whether any cell begins like 07. A regular expression would take as long as the parsing."""
    for at in range(start - 1, file.seek(0, io.SEEK_END), BLOCK):
        file.seek(at)
        part = np.frombuffer(file.read(BLOCK + 3), np.uint8)
        before, first, second = part[:-2], part[1:-1], part[2:]
        found = before == ord(separator)
        found |= before <= ord('"')  # also a space or a line's end
        found &= first == ord("0")
        found &= second - ord("0") < 10
        if found.any():
            third = part.take(np.flatnonzero(found) + 3, mode="clip")
            if third.tobytes().translate(None, b"-./:"):  # 07:30 and 07/03 are no numbers anyway
                return True
    return False

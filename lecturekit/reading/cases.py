"""Which rows below the names are cases. What a row's look and numbers leave open is asked."""

import re

import numpy as np

from lecturekit.errors import DataError
from lecturekit.reading.arithmetic import is_finer
from lecturekit.reading.body import FITS, FOREIGN, ODD, Body
from lecturekit.reading.columns import SAMPLE
from lecturekit.reading.layout import two_tables
from lecturekit.reading.summaries import FOOT, find_runs, proven

CASE, UNSURE, UNITS, TABLE = "case", "unsure", "units", "a second table, with all below it"


class Cases:
    """`mask` marks the cases, and `aside` says for the user what the other rows are."""

    @np.errstate(all="ignore")  # a cell can be infinite
    def __init__(self, body: Body, kept: set[int]) -> None:
        self.body, self.kept, self.mask = body, kept, body.filled.copy()
        self.aside: dict[int, str] = {}
        self.doubts: dict[int, str] = {}
        if body.look.max() == FITS and not body.after_gap.any():
            return
        self._sort_out_words()
        runs = find_runs(body, self.mask, kept)
        sure = proven(body, runs)
        for row, match in (pair for run in runs for pair in run.items()):
            if row in sure:
                self.aside[row] = f"the {match.statistic}"
            else:
                self.doubts[row] = f"equals the {match.statistic} of other rows"
        summaries = [row for run in runs for row in run]
        self._question_what_follows(summaries, sure)
        self._question_the_foot()
        self._question_namesakes(summaries)
        if self.doubts:
            raise self._question()

    def _sort_out_words(self) -> None:
        body = self.body
        wordy = body.filled & ~body.has_number & (body.look > FITS)
        if not body.measures:  # without numbers to go by, only a lone cell stands out
            wordy &= sum(c.filled.astype(int) for c in body.columns) < min(2, len(body.columns))
        first, last = body.has_number.argmax(), body.size - 1 - body.has_number[::-1].argmax()
        for row in np.flatnonzero(wordy).tolist():
            kind = CASE if row in self.kept else self._kind(row, row < first, row > last)
            self.mask[row] = kind == CASE
            if kind == UNSURE:
                self.doubts[row] = "has no numbers"
            elif kind != CASE:
                self.aside[row] = kind
            if kind == TABLE:
                if body.has_number[:row].sum() < 2 * body.has_number[row:].sum():
                    width = body.columns[-1].place + 1
                    raise two_tables(body.first_row - 1, body.first_row + row, width)
                self.mask[row:] = body.has_number[row:] = False
                return

    def _kind(self, row: int, above: bool, below: bool) -> str:
        """What a row without numbers is. It stands above all numbers, below them, or between."""
        body, cells = self.body, self.body.cells(row)
        strays = {column.text(row) for column in body.measures if column.is_word[row]}
        apart = body.after_gap[row] or row - 1 in self.aside
        named = body.look[row] < FOREIGN and cells[0] and not body.columns[0].is_measure
        if cells == [column.name for column in body.columns]:
            return UNSURE if apart and not above else "repeated names"
        if cells[0] and body.labels.get(body.columns[0], body.look)[row] == FITS:
            return CASE
        if not strays and any(column.filled[row] for column in body.measures):
            return CASE  # if its values are marked as missing, someone meant it as one
        if above and strays and any(cells[1:]):
            is_reading = named and len(strays) == 1 and min(strays)[0] not in "(["
            return UNSURE if is_reading else UNITS
        if sum(map(bool, cells)) > 1 and strays and not below:
            if apart:
                return TABLE if len(strays) > 1 or not named else UNSURE
            return CASE if len(strays) == 1 else UNSURE  # one word for readings that failed
        if not named or (below and row - 1 in self.aside):
            return CASE if len(cells) == 1 and not (above or below or apart) else "a note"
        if sum(map(bool, cells)) == 1 and (apart or above or below):
            return self._kind_of_lone(cells[0], apart)
        return UNSURE if apart or len(strays) > 1 else CASE

    def _kind_of_lone(self, text: str, apart: bool) -> str:
        """A note reads like a sentence, and a case without values like the other labels."""
        first, *others = self.body.columns
        rows = np.flatnonzero(first.filled & np.any([c.filled for c in others], axis=0))
        labels = [first.text(row) for row in rows[:200]] or [text]
        if re.search(r"[:=]|^\W", text) or text.count(" ") > 1 + max(t.count(" ") for t in labels):
            return "a note"
        if " " in text and len(text) > max(map(len, labels)):
            return "a note" if apart else UNSURE
        return UNSURE if apart else CASE

    def _question_what_follows(self, summaries: list[int], sure: set[int]) -> None:
        """A summary may go on with statistics that are not known here."""
        body = self.body
        rows = np.flatnonzero(self.mask & body.has_number) if summaries else np.array([])
        for summary in summaries:
            at = int(np.searchsorted(rows, summary))
            after = rows[at : at + FOOT].tolist()
            if at and summary in sure and 0 < len(after) < FOOT and not self.kept & set(after):
                if body.look[after].min() == FOREIGN:
                    self.mask[after] = False
                    self.aside |= dict.fromkeys(after, "part of the summary")
                elif summary == summaries[-1] and body.look[after].min() > FITS:
                    self._doubt(after)
            if after and after[0] == summary + 1 and self._unlikeness(after[0], rows[at + 1 :]):
                self._doubt(after[:1])

    def _question_the_foot(self) -> None:
        """Numbers that trail the table may be a note, or a summary that is out of date."""
        body = self.body
        rows = np.flatnonzero(self.mask & body.has_number)
        foot = rows[2:][-FOOT:].tolist()
        looks = body.look[foot].tolist()
        for at, row in enumerate(foot):
            trails = min(looks[at:]) >= min(looks[at], ODD) and not self.kept & set(foot[at:])
            if trails and self._unlikeness(row, rows[: at - len(foot)]) > 1:
                self._doubt(foot[at:])
                return

    def _unlikeness(self, row: int, others: np.ndarray) -> int:
        """A row's signs, and its numbers with more decimals than others have, as if computed."""
        if self.body.fits(row):
            return 0
        shown = [c.numbers for c in self.body.measures if c.is_number[row] and len(others) > 4]
        finer = sum(is_finer(x.item(row), x, others[-SAMPLE:]) for x in shown)
        return self.body.signs(row) + (finer if 2 * finer >= len(shown) else 0)

    def _question_namesakes(self, summaries: list[int]) -> None:
        """A subtotal that is out of date still has the label of the others."""
        body = self.body
        if labels := {body.label(row) for row in (*summaries, *self.doubts)} - {()}:
            odd = np.flatnonzero(body.has_number & (body.look >= ODD)).tolist()
            self._doubt([row for row in odd if body.label(row) in labels])

    def _doubt(self, rows: list[int]) -> None:
        for row in rows:
            if self.mask[row] and row not in self.kept:
                self.doubts[row] = "is unlike the other rows"

    def _question(self) -> DataError:
        rows = sorted(self.doubts)
        facts = "; ".join(f"{self.body.quote(row)} {self.doubts[row]}" for row in rows[:4])
        numbers = [self.body.first_row + row for row in rows]
        return DataError(
            f"R{facts[1:]}{'; and so on' * (len(rows) > 4)}. Is that a case, or a summary, a note or "
            f"a heading? Give read_table keep={numbers} for cases, or skip={numbers} to leave them out."
        )

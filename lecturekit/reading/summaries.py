"""Rows that sum up other rows. It takes both arithmetic and a row's look to call one that."""

from collections import defaultdict
from math import prod

import numpy as np

from lecturekit.errors import DataError
from lecturekit.reading.arithmetic import COMMON, MOST_SORTED, Match, last_digit, matches
from lecturekit.reading.body import BARE, FITS, FOREIGN, NAMED, ODD, Body

# By a row's look: the chance of agreement below which it is asked about, or can be set aside.
DOUBT = {FITS: 0.001, BARE: 0.01, NAMED: 0.1, ODD: 0.1, FOREIGN: 1}
PROOF = {FITS: 0, BARE: 1e-6, NAMED: 0.001, ODD: 0.001, FOREIGN: 0.01}
BEYOND_A_CASE = {"sum", "n", "SD", "SE"}  # a case can well be average, or the largest
FOOT = 8  # rows at the end
PATIENCE = 3  # odd rows further up that are tried in vain, before only the sieve is trusted
MOST = 1000  # subtotals, and rows that the sieve takes at a time
Run = dict[int, Match]  # neighbouring rows, each of them a statistic


def find_runs(body: Body, cases: np.ndarray, kept: set[int]) -> list[Run]:
    """The rows that equal a statistic too well for chance. They are struck out of `cases`."""
    numeric = cases & body.has_number
    if not ((body.look > FITS) | body.after_gap)[numeric].any() or np.count_nonzero(numeric) < 3:
        return []
    rows = np.flatnonzero(numeric)
    top, odd = int(rows[0]), np.flatnonzero(numeric & ((body.look >= ODD) | body.after_gap))
    foot = [r for r in rows[-FOOT:].tolist() if body.look[r] > BARE or body.after_gap[r]]
    likely = {*foot, *_running_totals(body, rows)}
    likely |= {r for r in rows[-3:].tolist() if body.look[r] == BARE}
    likely |= {top} if body.look[top] > BARE else set()
    queue = sorted({*odd[: 2 * MOST].tolist(), *likely})
    runs: list[Run] = []
    misses = 0
    while queue:
        row = queue.pop(0)
        if not cases[row] or row in kept or (misses >= PATIENCE and row not in likely):
            continue
        run = _run_from(body, rows, row, kept)
        if not run or not _is_doubtful(body, rows, run):
            misses += 1
            continue
        runs.append(run)
        cases[list(run)], misses = False, 0
        rows = rows[cases[rows]]
        if len(runs) > MOST:
            raise DataError(f"Over {MOST:,} rows are subtotals. Save the cases alone.")
        likely |= set(_running_totals(body, rows[rows > row]))
        # The top is tried again, as this summary may have spoilt its sums.
        queue = sorted({*queue, *(each for each in likely if each > row or each == top)})
    return runs


def _chance(run: Run) -> float:
    """A summary gives each statistic once, so a repeat is no further evidence."""
    first = run[min(run)]
    later = {m.statistic: m.chance for m in run.values() if m.statistic != first.statistic}
    return min(1, first.chance) * prod(min(1, 2 * chance) for chance in later.values())


def _is_doubtful(body: Body, rows: np.ndarray, run: Run) -> bool:
    """The more rows like this one follow it, the more easily one of them agrees by chance."""
    first = min(run)
    later = rows[np.searchsorted(rows, max(run)) + 1 :][:MOST]
    rivals = 1 + 3 * np.count_nonzero(body.look[later] >= body.look[first])
    is_likely_start = run[first].statistic in COMMON or body.look[first] >= ODD
    limit = DOUBT[body.look[first]] * (1 if is_likely_start else 0.1)
    return bool(_chance(run) * rivals < limit * (10 if body.after_gap[first] else 1))


def _running_totals(body: Body, rows: np.ndarray) -> list[int]:
    """Rows that are near the sum, mean or number of the rows so far: a quick sieve."""
    rows = rows[:MOST]
    near = np.tile(body.look[rows] > FITS, (3, 1))
    for column in body.measures:
        if not near[:, 2:].any():
            return []
        x, counted = column.numbers[rows], column.is_number[rows]
        totals, counts = np.where(counted, x, 0).cumsum() - x, counted.cumsum() - 1
        rounding = 0.51 * min(map(last_digit, x[:5].tolist()))
        near &= ~(abs(np.array([totals, totals / counts, counts]) - x) > rounding)
    # Among zeros and ones, most rows are near the mean. One of each kind is enough to try.
    kinds: dict[object, int] = {}
    for row in rows[2:][near[:, 2:].any(axis=0)].tolist():
        kinds.setdefault(row if body.look[row] > BARE else tuple(body.cells(row)), row)
    return list(kinds.values())


def _run_from(body: Body, rows: np.ndarray, first: int, kept: set[int]) -> Run:
    scopes = _scopes(body, rows, int(np.searchsorted(rows, first)))
    run: Run = {}
    for row in range(first, min(first + 2 * FOOT, body.size)):
        is_numbered = body.counts_on(row)
        if row in kept or not body.has_number[row] or (is_numbered and body.fits(row)):
            break
        numbers = [column.numbers for column in body.measures[is_numbered:]]
        others = [cases for cases in scopes if not cases[0] <= row <= cases[-1]]
        if not (found := [match for cases in others for match in matches(numbers, row, cases)]):
            break
        run[row] = min(found)
    # Where cases follow a summary, the first of them may have agreed by chance.
    while len(run) > 1 and body.look[last := max(run)] < ODD and run[last].chance > PROOF[NAMED]:
        if not body.has_number[last + 1 : last + 2].any() and body.look[last] > FITS:
            break
        if last == rows[-1] and run[last].chance < DOUBT[NAMED]:
            break
        del run[last]
    return run


def _scopes(body: Body, rows: np.ndarray, at: int) -> list[np.ndarray]:
    """The sets of cases that the row at this place could sum up."""
    row, above, below = rows[at], rows[:at], rows[at + 1 : at + MOST_SORTED]
    at_foot = at >= len(rows) - FOOT
    scopes = [above] if at_foot or at < MOST_SORTED else []
    recent = above[-MOST_SORTED:]
    if at and above[-1] - recent[0] >= len(recent):  # the block since the last break
        scopes.append(recent[np.flatnonzero(np.diff(recent) > 1)[-1] + 1 :])
    if at_foot and (body.look[row] >= ODD or body.after_gap[row]):  # each group
        for column in body.columns[:3]:
            groups = (column.numbers if column.is_plain else column.codes)[recent]
            if 1 < len(distinct := np.unique(groups)) <= min(FOOT, at / 2):
                scopes += [recent[groups == group] for group in distinct]
    if at == 0 or body.look[row] == FOREIGN:  # the block below, after any further summaries
        numbers = [column.numbers for column in body.measures]
        for skip in range(min(FOOT, len(below) - 1)):
            ends = np.flatnonzero(body.look[below[skip:]] == FOREIGN)
            block = below[skip:][: ends[0]] if len(ends) else below[skip:]
            if len(block) > 1 and (not skip or matches(numbers, below[skip - 1], block)):
                scopes.append(block)
    return [cases for cases in scopes if len(cases) > 1]


def proven(body: Body, runs: list[Run]) -> set[int]:
    """Those rows of the runs that cannot be cases."""
    by_label = defaultdict(list)
    for run in runs:
        by_label[body.label(min(run)), run[min(run)].statistic].append(run)
    sure = set()
    for (label, opening), alike in by_label.items():
        for run in alike:
            first, statistics = min(run), [match.statistic for match in run.values()]
            repeats = bool(label) and len(alike) > 1
            # If a mean is followed by a mean, the first is an average case.
            opens = opening in COMMON and statistics.count(opening) == 1
            beyond = opens and (label or len(run) > 1) and BEYOND_A_CASE.intersection(statistics)
            chance = prod(map(_chance, alike)) if repeats else _chance(run)
            if chance < PROOF[body.look[first]] and (body.signs(first) > 1 or repeats or beyond):
                sure |= {row for row in run if run[row].complete and body.look[row] > FITS}
    return sure

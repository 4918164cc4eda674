"""Polls as HTML and packed scenes, for slides and phones. No text that a phone sent gets here."""

import base64
import json
from html import escape

import segno

from lecturekit.exercises.model import Question
from lecturekit.explore import Scene, frames
from lecturekit.plots.style import PALETTE
from lecturekit.teach.pages import inline
from lecturekit.teach.publish import cells
from lecturekit.teach.voting.activities import Activity
from lecturekit.teach.voting.rooms import Message
from lecturekit.teach.voting.tally import Row, Tally

PICTURE_BYTES = 500_000  # a whole hall fetches them at once, over one Wi-Fi
VOTES = ("First vote", "Second vote")


def counted(count: int, unit: str) -> list[str]:
    """
    >>> counted(1, "vote"), counted(1200, "guess")
    (['1', 'vote'], ['1,200', 'guesses'])
    """
    return [f"{count:,}", unit + ("" if count == 1 else "es" if unit.endswith("s") else "s")]


def percent(count: int, total: int) -> str:
    """Never 0% or 100% unless that is so."""
    rounded = round(100 * count / (total or 1))
    return f"{min(max(rounded, 1), 99) if 0 < count < total else rounded}%"


def packed(scene: Scene) -> Message:
    head, data = frames.pack(scene)
    return {"head": head, "data": base64.b64encode(data.tobytes()).decode(), "palette": PALETTE}


def qr_code(address: str) -> str:
    # Black on white in any theme: not every camera reads a code in reverse.
    return segno.make(address, micro=False).svg_data_uri(border=3, light="white", omitsize=True)


def _exhibit(thing: object) -> Message:
    if isinstance(thing, Scene):
        return {"scene": packed(Scene(thing.panels, "")), "description": thing.readout}
    return {"html": cells.still(thing)}


def question_for_phones(question: Question) -> Message:
    assert question.ballot
    exhibits = list(map(_exhibit, question.exhibits))
    if len(json.dumps(exhibits)) > PICTURE_BYTES:
        exhibits = [{"html": "<p>The picture is on the screen.</p>"}]
    options = {letter: inline(text) for letter, text in question.listed.items()}
    return {
        "title": question.heading.rstrip("."),
        "html": cells.prose(question.prompt),
        "exhibits": exhibits,
        "ballot": question.ballot._asdict() | {"options": options, "guide": question.guide},
    }


def activity_for_phones(activity: Activity) -> Message:
    return {
        "title": activity.headline,
        "html": cells.prose(activity.task),
        "exhibits": [],
        "ballot": activity.ballot | {"scene": activity.picture and packed(activity.picture)},
        "final": True,
    }


def _shares(row: Row, totals: list[int]) -> list[float]:
    return [count / (total or 1) for count, total in zip(row.counts, totals, strict=True)]


def _row(row: Row, totals: list[int], largest: float) -> str:
    bars = "".join(
        f'<span class="vote-bar" style="--share:{share / largest:.4f}">'
        f"<i></i>{percent(count, total)}</span>"
        for count, total, share in zip(row.counts, totals, _shares(row, totals), strict=True)
    )
    words = f"<b>{row.letter}.</b> {inline(row.text)}" if row.letter else escape(row.text)
    return (
        f'<li class="{"right" * row.right}{"slip" * row.slip}"><span class="vote-text">{words}</span>'
        f'<span class="vote-bars">{bars * any(totals)}</span></li>'
    )


def spread(tally: Tally, revealed: bool) -> str:
    """A row for each option or typed answer, with a bar for each vote."""
    totals, listed = tally.totals, tally.rows(revealed)
    largest = max((share for row in listed for share in _shares(row, totals)), default=0) or 1
    rows = "".join(_row(row, totals, largest) for row in listed)
    key = "".join(
        f"<span><i></i>{name} ({total:,})</span>"
        for name, total in zip(VOTES, totals, strict=False)
    )
    kind = "options" if tally.question.listed else "typed"
    return (
        f'<ul class="vote-rows {kind}">{rows}</ul>'
        + f'<p class="vote-key" lang="en">{key}</p>' * any(totals)
    )


def _card(kind: str, opening: str, message: str) -> str:
    return f'<div class="{kind}"><b lang="en">{escape(opening)}</b> {inline(message)}</div>'


def lessons_drawn(tally: Tally, most_slips: int) -> str:
    """The answer, and the commonest slips."""
    question = tally.question
    if question.listed:
        cards = _card("right", f"Right: {question.solved}.", tally.judge(question.solved).message)
    else:
        cards = _card("right", "", question.solution)
    for i, slip in enumerate(tally.slips[:most_slips]):
        opening = "Another slip" if i else "Commonest slip"
        cards += _card("slip", f"{opening}: {slip.answer}.", slip.message)
    return f'<div class="vote-why">{cards}</div>'


def results(tally: Tally, revealed: bool) -> str:
    """The answer is always there, unseen, so that a click shows it even if Python has stopped."""
    return spread(tally, revealed) + lessons_drawn(tally, most_slips=1)


def share_right(tally: Tally) -> str:
    shares = (percent(*each) for each in zip(tally.right, tally.totals, strict=True) if each[1])
    return f"{', then '.join(shares)} right" * any(tally.totals)

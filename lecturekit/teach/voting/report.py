"""The page of what a class found hard. It holds counts, and nothing about any one phone."""

from collections.abc import Sequence
from datetime import datetime
from html import escape
from pathlib import Path

from lecturekit.exercises.views import wording
from lecturekit.teach import pages
from lecturekit.teach.publish import cells
from lecturekit.teach.voting import views
from lecturekit.teach.voting.polls import ActivityPoll, QuestionPoll
from lecturekit.teach.voting.tally import Tally

STYLE = (Path(__file__).parent / "styles/results.css").read_text("utf-8")
FORMAT = '<meta name="lecturekit-votes" content="1">'


def _share(tally: Tally) -> float:
    return next(
        right / total for right, total in zip(tally.right, tally.totals, strict=True) if total
    )


def _summary(tallies: Sequence[Tally]) -> str:
    rows = "".join(
        f'<tr><td><a href="#q{i}">{escape(tally.question.id)}</a></td><td>{max(tally.totals):,}</td>'
        f"<td>{views.share_right(tally).removesuffix(' right').replace(' ', '&nbsp;')}</td>"
        f"<td>{''.join(pages.inline(slip.message) for slip in tally.slips[:1])}</td></tr>"
        for i, tally in enumerate(tallies)
    )
    head = "".join(f"<th>{name}</th>" for name in ("Question", "Votes", "Right", "Commonest slip"))
    return f"<p>The hardest comes first, by its first vote.</p><table><tr>{head}</tr>{rows}</table>"


def _question(i: int, poll: QuestionPoll, tally: Tally) -> str:
    return (
        f'<section id="q{i}" class="vote" data-stage="answer"><h2>{views.share_right(tally)}</h2>'
        f"{cells.prose(wording(poll.question))}{poll.stills}{views.spread(tally, True)}"
        f"{views.lessons_drawn(tally, most_slips=3)}</section>"
    )


def _activity(poll: ActivityPoll) -> str:
    scene, note = poll.outcome(revealed=True)
    return f"<h2>{escape(poll.activity.finding)}</h2><p>{escape(scene.readout)} {note}</p>"


def page(
    title: str, began: datetime, questions: Sequence[QuestionPoll], others: Sequence[ActivityPoll]
) -> str:
    ranked = sorted(((poll, poll.tally()) for poll in questions), key=lambda each: _share(each[1]))
    body = (
        f"<main><h1>What the class found hard</h1><p>{escape(title)}, {began:%d %B %Y, %H:%M}</p>"
        + _summary([tally for _, tally in ranked]) * bool(ranked)
        + "".join(_question(i, *each) for i, each in enumerate(ranked))
        + "".join(map(_activity, others))
        + "</main>"
    )
    return pages.page(f"Votes: {title}", body, f"{FORMAT}<style>{pages.STYLE}{STYLE}</style>")

"""What voting adds to a lesson's slides: where to join, questions that take votes, activities."""

import sys
from dataclasses import replace
from html import escape
from pathlib import Path

from lecturekit.errors import DataError
from lecturekit.exercises.views import Shown, wording
from lecturekit.teach import pages
from lecturekit.teach.publish import cells, lessons, slides
from lecturekit.teach.publish.lessons import Cell, Lesson
from lecturekit.teach.publish.session import described
from lecturekit.teach.publish.slides import Slide
from lecturekit.teach.voting import activities, views
from lecturekit.teach.voting.activities import Activity
from lecturekit.teach.voting.polls import ActivityPoll, Poll, QuestionPoll

HERE = Path(__file__).parent
PARTS = {
    "voting.js": ["scripts/picture.js", "scripts/slides.js"],
    "voting.css": ["styles/results.css", "styles/slides.css"],
}
QR = '<div class="vote-qr" role="img" aria-label="A QR code of the address"></div>'
STEP = '<span class="fragment answer" data-step="{}"></span>'  # as an answer, it arrives unshown
JOIN = (
    f'<div class="vote-join" lang="en">{QR}<div><p>Scan the code, or type</p>'
    '<p class="vote-address"></p><p>No app, no account and no names.</p>'
    '<p class="vote-phones"></p></div></div>'
)
JOIN_NOTES = "Phones need to join only once. For latecomers, Q brings this code back on any slide."


def _word_for_phones(lesson: Lesson) -> None:
    """A phone has no Python, so it gets each question in its form for pages."""
    for i, cell in enumerate(lesson.cells):
        question = cell.question
        if question and question.for_pages().ballot and cell.slide_type not in ("notes", "skip"):
            cell.hidden |= bool(question.without_python)
            cell.outputs = [
                lessons.twin(o, lesson.cells[:i]) if isinstance(o, Shown) and o.question else o
                for o in cell.outputs
            ]


def _one_vote_each(slide: Slide) -> list[Slide]:
    """A phone shows one question at a time."""
    parts = [replace(slide, shown=[])]
    for cell in slide.shown:
        if cell.question and any(earlier.question for earlier in parts[-1].shown):
            parts.append(replace(slide, shown=[]))
        parts[-1].shown.append(cell)
    return parts


def _names_in(slide: Slide) -> set[str]:
    everything = [*slide.shown, *slide.notes]
    explorers = {each.function.__name__ for cell in everything for each in cell.explorers}
    return explorers | {cell.question.id for cell in everything if cell.question}


def _slide(headline: str, html: str, notes: str, optional: bool) -> Slide:
    shown = Cell("raw", "", "-", optional, outputs=[html])
    return Slide(f"## {headline}", optional, [shown], [Cell("markdown", notes, "notes", optional)])


class Deck:
    """A lesson's slides for a room that votes. Its `polls` fill as the slides are written."""

    head = '<link rel="stylesheet" href="assets/voting.css">'
    tail = '<script src="assets/voting.js"></script>'

    def __init__(self, lesson: Lesson) -> None:
        self.files = {
            f"assets/{name}": b"\n".join((HERE / part).read_bytes() for part in parts)
            for name, parts in PARTS.items()
        }
        self.polls: list[Poll] = []
        self.slides: list[Slide] = []
        waiting = activities.of_lesson(lesson.path)
        _word_for_phones(lesson)
        for slide in (part for whole in slides.split(lesson) for part in _one_vote_each(whole)):
            due = [activity for activity in waiting if activity.after in _names_in(slide)]
            waiting = [activity for activity in waiting if activity.after not in _names_in(slide)]
            self.slides += [slide, *(self._activity(each, slide.optional) for each in due)]
        for activity in waiting:
            print(
                f"Note: the activity {activity.headline!r} is left out, since this lesson has no "
                f"question or explorer {activity.after!r}.",
                file=sys.stderr,
            )
        # After the title, unless the first slide already asks something.
        place = 0 if not self.slides or _names_in(self.slides[0]) else 1
        self.slides.insert(place, _slide("Join in from your phone", JOIN, JOIN_NOTES, False))

    def _box(self, poll: Poll, body: str, finding: str = "") -> str:
        self.polls.append(poll)
        steps = "".join(STEP.format(stage) for stage in poll.stages[1:])
        return (
            f'<div class="lk-question vote" data-poll="{len(self.polls) - 1}" data-stage="first" '
            f'data-finding="{escape(pages.inline(finding))}"><div class="vote-main">{body}</div>'
            f'<div class="vote-side" lang="en"><p class="vote-call"></p><p class="vote-count"></p>{QR}'
            f"</div>{steps}</div>"
        )

    def question(self, shown: Shown) -> str:
        assert shown.question
        if not shown.question.ballot:
            return cells.on_slide(shown)
        poll = QuestionPoll(shown.question)
        words = cells.prose(wording(poll.question)) * shown.asks
        exhibits = "".join(map(cells.exhibit, poll.question.exhibits))
        exhibits = exhibits and f'<div class="vote-exhibits">{exhibits}</div>'
        results = f'<div class="vote-results">{poll.view()["html"]}</div>'
        return self._box(poll, words + exhibits + results)

    def _activity(self, activity: Activity, optional: bool) -> Slide:
        try:  # so that a fault is found before the lecture, and not in it
            poll = ActivityPoll(activity)
            for revealed in (False, True):
                views.packed(poll.drawn(revealed)[0])
        except Exception as error:
            raise DataError(
                f"The activity {activity.headline!r} fails while nobody has answered. "
                f"{described(error)}"
            ) from error
        body = (
            f'<div class="vote-task">{cells.prose(activity.task)}</div>'
            '<div class="vote-picture"></div><div class="vote-results vote-note" lang="en"></div>'
        )
        html = self._box(poll, body, activity.finding)
        return _slide(activity.headline, html, activity.notes, optional)

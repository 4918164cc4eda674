"""What a student is told about their work, as a web page or as a notebook."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from html import escape

from lecturekit.exercises import Question
from lecturekit.filenames import RESERVED
from lecturekit.paths import NOTEBOOK_METADATA
from lecturekit.teach import pages
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.marking import Mark
from lecturekit.teach.grading.sheets import figure
from lecturekit.teach.grading.students import PENALTY, Student

STYLE = f"""<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>{pages.STYLE}
section {{ border-left: 5px solid #888; padding: 0.1em 1em; margin: 1.6em 0; }}
section.full {{ border-color: #009e73; }} section.lost {{ border-color: #d55e00; }}
section h2 {{ margin: 0.4em 0; font-size: 1.1em; }}</style>"""
_markdown = lru_cache(maxsize=1024)(pages.markdown)


class Markdown(str):
    """An author's words. Every other part of the feedback is HTML."""


def file_name(student: Student) -> str:
    """A name that is safe on any system, and that two students never share."""
    handle = student.handle
    if re.fullmatch(r"[A-Za-z0-9][\w-]{0,60}", handle, re.ASCII) and not RESERVED.match(handle):
        return f"{handle}.html"
    letters = re.sub(r"[^A-Za-z0-9]+", "-", handle)[:40].strip("-")
    digest = hashlib.sha256(handle.encode(errors="replace")).hexdigest()[:8]
    name = f"{letters}.{digest}.html".lstrip(".")
    return f"_{name}" if RESERVED.match(name) else name


def reread(question: Question) -> str:
    lesson, _, heading = question.reread.partition(":")
    if not lesson.strip().isdigit():
        return question.reread
    return f"lesson {lesson.strip()}" + (f", “{heading.strip()}”" if heading else "")


def _verbatim(text: str) -> str:
    """On one line and with no dollar sign, so that a notebook reads no Markdown or formula in it."""
    return escape(text).replace("\n", "&#10;").replace("\r", "").replace("$", "&#36;")


def _block(label: str, text: str) -> str:
    return f'<p>{label}</p><pre style="white-space:pre-wrap">{_verbatim(text)}</pre>'


def _comment(student: Student, about: str) -> Iterator[str]:
    if comment := student.comments.get(about):
        yield f"<p><b>Your instructor:</b> {_verbatim(comment).replace('&#10;', '<br>')}</p>"


@dataclass(frozen=True)
class Feedback:
    assignment: Assignment
    most: float
    solutions: bool = False  # whether it holds the right values and the worked solution

    def page(self, student: Student) -> str:
        def html(parts: list[str]) -> str:
            return "".join(_markdown(p) if isinstance(p, Markdown) else p for p in parts)

        sections = (
            f'<section class="{s}">{html(parts)}</section>' for s, parts in self._all(student)
        )
        title = f"{self.assignment.title}: {student.sender.name or student.student}"
        body = f"<main>{''.join(self._opening(student))}{''.join(sections)}</main>"
        return pages.page(title, body, STYLE)

    def notebook(self, student: Student) -> str:
        """Text cells alone, so that it needs no kernel and no trust."""
        groups = [list(self._opening(student)), *(parts for _, parts in self._all(student))]
        cells = [
            {
                "cell_type": "markdown",
                "id": f"cell-{i}",
                "metadata": {},
                "source": "\n\n".join(parts),
            }
            for i, parts in enumerate(groups)
        ]
        about = {"metadata": NOTEBOOK_METADATA, "nbformat": 4, "nbformat_minor": 5}
        return json.dumps({"cells": cells} | about)

    def _opening(self, student: Student) -> Iterator[str]:
        score = student.score
        points = "" if score is None else f": <b>{score:g} of {self.most:g} points</b>"
        yield f"<h1>{_verbatim(self.assignment.title)}</h1>"
        yield f"<p>Feedback for {_verbatim(student.sender.name or student.student)}{points}.</p>"
        if student.needs_review:
            told = "; ".join(doubt for doubt in student.doubts if doubt not in student.evidence)
            why = f": {_verbatim(told)}" if told else ""
            yield f"<p><b>This is not final.</b> Your instructor will look at it{why}.</p>"
        if to_come := sum(q.points for q in self.assignment.questions if q.id in student.waiting):
            yield f"<p>Up to {to_come:g} more can come from what is not marked yet.</p>"
        if student.total is not None:
            yield "<p>Your instructor set this total.</p>"
        yield from self._lateness(student)
        yield from _comment(student, "total")

    def _lateness(self, student: Student) -> Iterator[str]:
        when = _verbatim(student.late if student.late not in ("", "late") else "")
        late = f"<b>Handed in late</b>{f' ({when})' * bool(when)}."
        if student.deducted:
            rule = f"{figure(100 * student.penalty / self.most)}% of the full points"
            yield (
                f"<p>{late} The penalty is {rule}, so {student.deducted:g} came off the "
                f"{figure(sum(student.points.values()))} that your answers earned.</p>"
            )
        elif student.late and PENALTY in student.own and not student.penalty:
            yield f"<p>{late} Your instructor has waived the penalty.</p>"
        yield from _comment(student, PENALTY)

    def _all(self, student: Student) -> Iterator[tuple[str, list[str]]]:
        """For each question, the class of its border and its parts."""
        marks = student.marked["marks"]
        for number, question in enumerate(self.assignment.questions if marks else [], 1):
            mark, points, state = marks[question.id], student.points.get(question.id), ""
            score = (
                "waiting to be marked" if question.id in student.waiting else "no mark of its own"
            )
            if points is not None:
                state = "full" if points >= question.points else "lost"
                score = f"{points:g} of {question.points:g}"
            elif not question.points:
                tried = question.automatic and mark["status"] != "blank"
                state, score = ("full" if mark["status"] == "right" else "lost") * tried, "optional"
            parts = [
                f"<h2>Question {number}: {score}</h2>",
                *self._asked(question, mark),
                *self._verdict(question, mark, student, state),
                *(self._solution(question, mark) if self.solutions else ()),
            ]
            yield state, [part for part in parts if part]

    def _asked(self, question: Question, mark: Mark) -> Iterator[str]:
        text = self.assignment.prompts[question.id]
        yield Markdown(re.sub(r"(?m)^#+ .*|\*\*Question \d+\W*?\*\*", "", text).strip())
        yield self.assignment.shown.get(question.id, "")
        yield Markdown(question.prompt)
        answer = question.echo(mark["answer"]) or "(none)"
        yield _block(f"Your answer, <code>{question.id}</code>:", answer)
        if mark["figure"]:
            yield f'<p><img alt="Your plot" src="data:image/png;base64,{mark["figure"]}"></p>'

    def _verdict(
        self, question: Question, mark: Mark, student: Student, state: str
    ) -> Iterator[str]:
        if question.id in student.own:
            yield "<p>Your instructor set this mark.</p>"
            if items := student.items.get(question.id):
                yield f"<ul>{''.join(f'<li>{_verbatim(item)}</li>' for item in items)}</ul>"
        elif question.automatic or mark["status"] != "right":
            yield Markdown("**Right.** " * (state == "full") + mark["message"])
        if mark["error"] and state != "full":
            yield _block("This part of your code did not run:", mark["error"])
        yield from _comment(student, question.id)
        if state == "lost" and question.reread:
            yield f"<p><b>Reread</b> {_verbatim(reread(question))}.</p>"

    def _solution(self, question: Question, mark: Mark) -> Iterator[str]:
        if not question.automatic:
            yield Markdown(f"**The rubric.** {mark['right']}" if mark["right"] else "")
        elif mark["right"] not in ("", mark["answer"]):
            whose = "" if question.listed else " for your data"
            yield _block(f"<b>The right answer</b>{whose}:", question.echo(mark["right"]))
        if not question.listed:
            yield _block("<b>A worked solution:</b>", self.assignment.worked[question.id])

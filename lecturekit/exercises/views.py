"""Questions and feedback as HTML that needs no script and no kernel, and as plain text."""

import re
from dataclasses import dataclass
from html import escape

from markdown_it import MarkdownIt

from lecturekit.exercises.model import Choice, Function, Question, Verdict

_MARKDOWN = MarkdownIt("commonmark", {"html": False})
OPENINGS = {
    "right": ("Right.", "#009e73"),
    "slip": ("Not yet.", "#d55e00"),
    "wrong": ("Not yet.", "#d55e00"),
    "form": ("Not yet.", "#d55e00"),
    "blank": ("Your turn.", "#888888"),
}


@dataclass(frozen=True)
class Shown:
    text: str
    html: str
    question: Question | None = None  # set by `ask` and `check`, for pages that have no kernel

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f'<div class="lk-note tex2jax_ignore mathjax_ignore">{self.html}</div>'


def inline(markdown: str) -> str:
    return _MARKDOWN.renderInline(markdown)


def note(opening: str, message: str, color: str = "#56b4e9", code: str = "") -> Shown:
    block = f"<pre><code>{escape(code)}</code></pre>" if code else ""
    return Shown(
        f"{opening} {message}\n{code}".strip(),
        f'<div style="border-left:4px solid {color};padding:4px 10px;margin:4px 0">'
        f"<b>{opening}</b> {inline(message)}{block}</div>",
    )


def feedback(verdict: Verdict) -> Shown:
    opening, color = OPENINGS[verdict.status]
    return note(opening, verdict.message, color)


def worked(question: Question) -> Shown:
    if isinstance(question, Choice):
        option = question.lettered[question.answer]
        return note("Solution.", f"{question.answer}: {option.text.rstrip('.')}. {option.feedback}")
    code = (
        re.sub(r"\n+\w+$", "", question.code) if isinstance(question, Function) else question.code
    )
    return note("Solution.", question.why, code=code)


def choice(question: Choice) -> Shown:
    """Each option unfolds its own feedback."""
    options = question.lettered.items()
    folds = "".join(
        f'<details style="margin:5px 0"><summary style="cursor:pointer"><b>{letter}.</b> '
        f"{inline(option.text)}</summary>{feedback(question.judge(letter)).html}</details>"
        for letter, option in options
    )
    return Shown(
        "\n".join([question.prompt, *(f"{letter}. {option.text}" for letter, option in options)]),
        f'<div class="lk-choice" style="border-left:4px solid #56b4e9;padding:4px 12px">'
        f"<p><b>Question {escape(question.id)}.</b> {inline(question.prompt)}</p>{folds}</div>",
        question,
    )

"""Questions and feedback as HTML that needs no script and no kernel, and as plain text."""

import base64
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lecturekit import filenames
from lecturekit.errors import DataError
from lecturekit.exercises.model import Question, Verdict

HERE = Path(__file__).parent
SCRIPT = (HERE / "answer.js").read_text(encoding="utf-8")


def _formula(latex: str, options: dict[str, Any]) -> str:
    """Left for the notebook's MathJax, which is kept away from every other dollar sign."""
    fence = "$$" if options["display_mode"] else "$"
    return f'<span class="mathjax_process">{fence}{escape(latex)}{fence}</span>'


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .use(dollarmath_plugin, renderer=_formula, allow_space=False, double_inline=True)
)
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
    asks: bool = False  # whether it holds the question's wording too
    state: Mapping[str, Any] = field(default_factory=dict, compare=False)  # saved with the output

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f'<div class="lk-note tex2jax_ignore mathjax_ignore">{self.html}</div>'

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        data = {"text/plain": self.text, "text/html": self._repr_html_()}
        return data, {"lecturekit": self.state} if self.state else {}


@dataclass(frozen=True)
class Image:
    """A picture file for a question to show, with the words that stand for it."""

    path: str | Path
    alt: str

    def _repr_html_(self) -> str:
        if not (path := Path(self.path)).is_file():
            raise DataError(f"There is no picture {str(path)!r}.")
        data = f"{filenames.media_type(path)};base64,{base64.b64encode(path.read_bytes()).decode()}"
        return f'<img alt="{escape(self.alt)}" style="max-width:100%" src="data:{data}">'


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


SOLVED_BEFORE = note("Solved.", "You have answered this one right before.", "#009e73")


def hint(question: Question, i: int, more: str = "") -> Shown:
    return note(f"Hint {i + 1} of {len(question.hints)}.", f"{question.hints[i]} {more}".strip())


def worked(question: Question) -> Shown:
    return note("Solution.", question.solution, code=question.working)


def wording(question: Question) -> str:
    """The question as Markdown, under its number."""
    return f"**{question.heading}** {question.prompt}".strip()


def exhibit(thing: Any) -> str:
    """What a question shows, as HTML."""
    if hasattr(thing, "_repr_html_") and (html := thing._repr_html_()):
        return str(html)
    from lecturekit.plots.style import figure_html  # only pictures wait for matplotlib

    return figure_html(thing)


def _in_words(thing: Any) -> str:
    """A scene's read-out, a picture's alt text, or else the thing as Python prints it."""
    first = thing[0] if isinstance(thing, list) else thing  # a plot's panels
    picture = getattr(first, "figure", first)
    words = (getattr(picture, name, None) for name in ("readout", "alt"))
    return next((each for each in words if isinstance(each, str)), None) or str(thing)


def spoken(question: Question) -> str:
    """The question as plain text."""
    words = map(_in_words, question.exhibits)
    options = [f"{letter}. {text}" for letter, text in question.listed.items()]
    return "\n".join([question.prompt, *words, *options, question.guide]).strip()


def asked(
    question: Question,
    answer_area: str | None = None,
    markdown: Callable[[str], str] = _MARKDOWN.render,
    show: Callable[[Any], str] = exhibit,
) -> Shown:
    """The wording, what the question shows, and the place to answer it."""
    body = markdown(wording(question)) + "".join(map(show, question.exhibits))
    return Shown(
        spoken(question),
        f'<div class="lk-question" style="border-left:4px solid #56b4e9;padding:4px 12px">'
        f"{body}{question.entry() if answer_area is None else answer_area}</div>",
        question,
        asks=True,
    )


def folds(options: Mapping[str, str], verdicts: Mapping[str, Verdict]) -> str:
    """Each option unfolds its own feedback."""
    rows = "".join(
        f'<details data-letter="{letter}" style="margin:5px 0"><summary style="cursor:pointer">'
        f"<b>{letter}.</b> {inline(text)}</summary>{feedback(verdicts[letter]).html}</details>"
        for letter, text in options.items()
    )
    return f'<div class="lk-answer lk-choice">{rows}</div>'


def _form(fields: str, guide: str) -> str:
    return (
        f'<form class="lk-answer">{fields} <button>Check</button> <small>{escape(guide)}</small>'
        '<div class="lk-reply" aria-live="polite"></div></form>'
    )


def boxes(labels: list[str], guide: str) -> str:
    box = '<label>{} <input type="text" autocomplete="off" size="10"></label>'
    return _form(" ".join(map(box.format, labels)), guide)


def ticks(options: Mapping[str, str], guide: str) -> str:
    rows = (
        f'<label style="display:block;margin:5px 0"><input type="checkbox" value="{letter}"> '
        f"<b>{letter}.</b> {inline(text)}</label>"
        for letter, text in options.items()
    )
    return _form("".join(rows), guide)


def filled(entry: str, answer: Sequence[str], reply: str) -> str:
    """Folds, ticks or boxes with an answer and its reply in place, as a saved notebook has them."""
    letters, typed = "".join(answer).upper(), iter(answer)
    for pattern, attribute in (
        (r'<details data-letter="(.)"', lambda m: " open" * (m[1] == letters)),
        (r'<input type="checkbox" value="(.)"', lambda m: " checked" * (m[1] in letters)),
        (r'<input type="text"', lambda m: f' value="{escape(next(typed, ""))}"'),
        (r"<form", lambda m: ' onsubmit="return false"'),  # or an editor would load another page
        (r'<div class="lk-reply"[^>]*>', lambda m: reply),
    ):
        entry = re.sub(pattern, lambda m: m[0] + attribute(m), entry)  # noqa: B023
    return entry


def buttons(labels: Mapping[str, str]) -> str:
    """Buttons, by what they ask of the kernel. Only JupyterLab, where they work, shows them."""
    row = " ".join(f'<button value="{escape(do)}">{label}</button>' for do, label in labels.items())
    return f'<div class="lk-buttons" style="display:none">{row}</div>' if row else ""


def with_buttons(shown: Shown, labels: Mapping[str, str]) -> Shown:
    return replace(shown, html=shown.html + buttons(labels))


def caption(words: str) -> str:
    return f'<p class="lk-caption"><small>{escape(words)}</small></p>' if words else ""

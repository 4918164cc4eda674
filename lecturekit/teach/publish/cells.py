"""A cell and its outputs as HTML. Pages, handouts and slides differ only in a few choices."""

import base64
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from lecturekit.exercises import export, views
from lecturekit.exercises.model import Question
from lecturekit.explore import Explorer, Scene, frames
from lecturekit.teach import pages
from lecturekit.teach.publish.lessons import Cell, Output
from lecturekit.teach.publish.stored import digest

PLOT = re.compile(r"lk\.plot\.\w+\((?:[^\n]|\n[ )])*\)\s*")
# The tags in which `views` puts words of its own: buttons, guides, and a note's or question's opening.
OWN_WORDS = re.compile(r'<(button|small|label)(?=>)|(?<=0">)<b(?=>[^<]{3})|<strong(?=>Question )')


def as_json(value: Any) -> str:
    return json.dumps(
        value, separators=(",", ":"), default=lambda data: base64.b64encode(data).decode()
    )


def _attribute(value: Any) -> str:
    """JSON in single quotes, which spares each of its many double ones five more bytes."""
    return "'" + escape(as_json(value), quote=False).replace("'", "&#39;") + "'"


def without_styles(html: str) -> str:
    return re.sub(r"(?s)<style scoped>.*?</style>", "", html)


def prose(text: str) -> str:
    """Markdown as HTML, without the empty row of names that a plain table needs there."""
    html = pages.markdown(text)
    return scrolling(re.sub(r"<thead>\s*<tr>(\s*<th[^>]*></th>)+\s*</tr>\s*</thead>", "", html))


def scrolling(html: str) -> str:
    """Tables and formulas that are wider than a phone scroll by themselves, also by keyboard."""
    html = re.sub(r"(?s)<table.*?</table>", r'<div class="wide" tabindex="0">\g<0></div>', html)
    return html.replace('<div class="math block">', '<div class="math block wide" tabindex="0">')


def code(source: str) -> str:
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip()
    return f'<pre class="code"><code>{coloured}</code></pre>'


def mount(explorer: Explorer, **source: Any) -> str:
    """The place where `explorers.js` builds an explorer. `source` says where its frames come from."""
    spec = {"setup": frames.setup(explorer), **source}
    return f'<div class="lk-explorer" data-explorer={_attribute(spec)}></div>'


def still(thing: Any) -> str:
    return scrolling(without_styles(views.exhibit(thing)))


def exhibit(thing: Any) -> str:
    """A scene goes on the canvas, where it is small, sharp at any size and follows the theme."""
    if not isinstance(thing, Scene):
        return still(thing)

    def scene() -> Scene:
        return replace(thing, readout="")

    scene.__doc__ = thing.readout  # for a screen reader alone, as in the notebook
    return mount(Explorer(scene, {}))


def _framed(shown: views.Shown, answer_area: str) -> str:
    """The place to answer, under the question's wording unless the lesson's text gives that."""
    assert shown.question
    return views.asked(shown.question, answer_area, prose).html if shown.asks else answer_area


def finished(html: str) -> str:
    """What `views` wrote for a notebook, with its formulas typeset and its own words marked."""
    return OWN_WORDS.sub(r'\g<0> lang="en"', pages.typeset(html))


def key_of(question: Question) -> str:
    """What a browser keeps a lesson's question under. Titles, unlike numbers, may come twice."""
    unique = question.numbered and "." in question.id
    return question.id if unique else f"own:{digest(views.spoken(question) + question.id)}"


def card(question: Question, key: str, solution: bool, worded: bool = True) -> str:
    """A question to answer on a screen. `questions.js` looks the answer up in Python's verdicts."""
    helps = [
        ("hint", f"Hint {i}" if question.hints[1:] else "Hint", f"<p>{views.inline(hint)}</p>")
        for i, hint in enumerate(question.hints, 1)
    ]
    helps += [("solution", "Solution", views.worked(question).html)] * solution
    folds = "".join(
        f'<details class="help {kind}"><summary lang="en">{name}</summary>{body}</details>'
        for kind, name, body in helps
    )
    if worded:
        body = views.asked(question, None, prose, exhibit).html
    else:
        body = "".join(map(exhibit, question.exhibits)) + question.entry()
    if table := export.table(question):
        table["replies"] = [each | {"html": finished(each["html"])} for each in table["replies"]]
    asked = digest(views.spoken(question))
    return (
        f'<div class="asked" id="question-{escape(key)}" data-key="{escape(key)}" data-asked="{asked}" '
        f"data-question={_attribute(table)}>"
        + finished(body + f'<div class="helps">{folds}</div>' * bool(folds))
        + "</div>"
    )


def on_screen(shown: views.Shown) -> str:
    question = shown.question
    assert question
    # Every option says why it is right or wrong, which leaves a solution nothing to add.
    return card(question, key_of(question), solution=not question.listed, worded=shown.asks)


def options(question: Question) -> str:
    items = "".join(f"<li>{views.inline(text)}</li>" for text in question.listed.values())
    return f'<ol type="A">{items}</ol>' if items else ""


def on_paper(shown: views.Shown, solved: bool) -> str:
    question = shown.question
    assert question
    body = options(question) or '<div class="room"></div>' * (not solved)
    if shown.asks:
        body = views.asked(question, body, prose, still).html
    else:
        body = "".join(map(still, question.exhibits)) + body
    return finished(f'<div class="asked">{body}{views.worked(question).html * solved}</div>')


def on_slide(shown: views.Shown) -> str:
    """The next click gives the answer."""
    question = shown.question
    assert question
    if "data-letter" in (entry := question.entry()):
        return f'{finished(_framed(shown, entry))}<span class="fragment" data-answer="{ord(question.solved) - ord("A")}"></span>'
    return f'{_framed(shown, options(question))}<div class="fragment answer">{finished(views.worked(question).html)}</div>'


@dataclass(frozen=True)
class Medium:
    """How explorers and questions look in one kind of page."""

    explorer: Callable[[Explorer], str]
    question: Callable[[views.Shown], str] = on_screen

    def output(self, output: Output) -> str:
        if isinstance(output, Explorer):
            return self.explorer(output)
        if isinstance(output, views.Shown):
            return finished(output.html) if not output.question else self.question(output)
        return scrolling(output)

    def cell(self, cell: Cell) -> str:
        if cell.kind == "markdown":
            return prose(cell.source)
        source = "" if cell.hidden else cell.source
        if cell.question:  # with no Python, the blank and the check have no use
            source = re.sub(r"(?m)^(\w+ = \.\.\.( *#.*)?|lk\.check\(.*)$", "", source).strip()
        outputs = "".join(map(self.output, cell.outputs))
        return f'<div class="cell">{code(source) if source else ""}{outputs}</div>'

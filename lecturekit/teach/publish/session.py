"""Running a lesson in this process, and keeping what each cell shows as objects."""

import ast
import base64
import inspect
import io
import warnings
from contextlib import chdir, redirect_stderr, redirect_stdout
from html import escape
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.artist import Artist
from traitlets.config import Config

from lecturekit.errors import DataError
from lecturekit.exercises import Question, Slip, right, wrong
from lecturekit.exercises.views import Shown, asked
from lecturekit.explore import Explorer, explorer
from lecturekit.plots.style import figure_html
from lecturekit.teach import pages
from lecturekit.teach.publish.cells import without_styles
from lecturekit.teach.publish.lessons import Lesson, Output

MAX_PRINTED = 20_000
MAX_OUTPUTS = 100
CUT_SHORT = "… and more, which is not shown."
STOPPED = "Stopped."
AUTHORS_MODULES = ("lecturekit.exercises", "lecturekit.explore")


def _is_authors(source: str, names: dict[str, Any]) -> bool:
    """Whether a cell makes a question, and so holds its key, or makes an explorer."""

    def named(node: ast.AST) -> Any:
        if isinstance(node, ast.Attribute) and inspect.ismodule(owner := named(node.value)):
            return vars(owner).get(node.attr)
        return names.get(node.id) if isinstance(node, ast.Name) else None

    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module in AUTHORS_MODULES:
            return True
        thing = named(node)
        if any(thing is part for part in (explorer, Slip, right, wrong)) or (
            inspect.isclass(thing) and issubclass(thing, Question)
        ):
            return True
    return False


def _only_summons(source: str, outputs: list[Output]) -> bool:
    """One call that shows an explorer or asks a question teaches no Python."""
    summoned = [isinstance(o, Explorer) or (isinstance(o, Shown) and o.asks) for o in outputs]
    return len(ast.parse(source).body) == 1 and any(summoned)


def _worded(output: Output, text: str) -> Output:
    """A question that is only checked brings its wording along, unless the text has given it."""
    if isinstance(output, Shown) and (question := output.question) and question.prompt:
        return output if question.heading.rstrip(".") in text else asked(question)
    return output


def _image(kind: str, data: str | bytes) -> str:
    if isinstance(data, bytes) or kind == "image/svg+xml":
        data = base64.b64encode(data.encode() if isinstance(data, str) else data).decode()
    return f'<img alt="A figure drawn by the lesson\'s code" src="data:{kind};base64,{data}">'


def _is_drawn(value: Any) -> bool:
    """Whether a value is what matplotlib returns on drawing, as the arrays and bars of `plt.hist`."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, tuple | list):
        return any(map(_is_drawn, value[:10]))
    return isinstance(value, Artist)


def described(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return STOPPED
    return f"{type(error).__name__}: {str(error).strip()[:MAX_PRINTED]}"


def error_html(text: str) -> str:
    return f'<pre class="error">{escape(text)}</pre>' if text else ""


class Session(io.TextIOBase):
    """An IPython shell whose printing, values and figures are collected in order."""

    def __init__(self, folder: Path) -> None:
        plt.switch_backend("agg")
        self.folder, self.outputs, self.printed = folder, list[Output](), ""
        shell: Any = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        self.shell = shell
        shell.reset()
        shell.showtraceback = shell.showsyntaxerror = lambda *args, **kwargs: None
        shell.enable_gui = lambda gui=None: None
        shell.display_pub.publish = lambda data, *args, **kwargs: self._bundle(data)
        shell.displayhook.write_output_prompt = lambda: None
        shell.displayhook.write_format_data = self._value
        formatter = shell.display_formatter
        formatter.active_types = formatter.format_types
        for kind in (Explorer, Shown):
            formatter.ipython_display_formatter.for_type(kind, self._add)
        formatter.ipython_display_formatter.for_type(Question, lambda q: self._add(asked(q)))

    def write(self, text: str) -> int:
        if len(self.printed) <= MAX_PRINTED:
            self.printed += text
            if len(self.printed) > MAX_PRINTED:
                self.printed = f"{self.printed[:MAX_PRINTED]}\n{CUT_SHORT}"
        return len(text)

    def _add(self, output: Output | None) -> None:
        if self.printed.strip():
            self.outputs.append(f'<pre class="printed">{escape(self.printed.rstrip())}</pre>')
        self.printed = ""
        if output:
            self.outputs.append(output)
        if len(self.outputs) > MAX_OUTPUTS:
            self.outputs[MAX_OUTPUTS:] = [f"<p>{CUT_SHORT}</p>"]

    def _value(self, data: dict[str, Any], metadata: Any = None) -> None:
        if not (plt.get_fignums() and _is_drawn(self.shell.displayhook.exec_result.result)):
            self._bundle(data)

    def _bundle(self, data: dict[str, Any]) -> None:
        if "text/html" in data:
            self._add(without_styles(data["text/html"]))
        elif text := data.get("text/markdown") or data.get("text/latex"):
            self._add(pages.markdown(text))
        elif kind := next((kind for kind in data if kind.startswith("image/")), None):
            self._add(_image(kind, data[kind]))
        else:
            self.write(data.get("text/plain", "") + "\n")

    def _draw_figures(self) -> BaseException | None:
        """A figure can fail only now, as with a formula in its title that cannot be typeset."""
        failure = None
        for number in plt.get_fignums()[:MAX_OUTPUTS]:
            try:
                self._add(figure_html(plt.figure(number)))
            except Exception as error:
                failure = failure or error
        return failure

    def run(self, source: str, draw: bool = True) -> tuple[list[Output], str]:
        """What a cell shows, and the error that it stopped with, if any."""
        self.outputs, self.printed = [], ""
        with (
            chdir(self.folder),
            redirect_stdout(self),
            redirect_stderr(self),
            warnings.catch_warnings(),
        ):
            warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
            try:
                result = self.shell.run_cell(source, store_history=True)
                error = result.error_before_exec or result.error_in_exec
                if draw and not isinstance(error, KeyboardInterrupt):
                    failure = self._draw_figures()
                    error = error or failure
            finally:
                plt.close("all")
        self._add(None)
        return self.outputs, described(error) if error else ""

    def run_all(self, lesson: Lesson) -> None:
        text = "".join(cell.source for cell in lesson.cells if cell.kind == "markdown")
        for cell in lesson.cells:
            if cell.kind == "code":
                cell.outputs, error = self.run(cell.source)
                if error:
                    raise DataError(f"{lesson.path.name} does not run.\n{cell.source}\n{error}")
                cell.outputs = [_worded(output, text) for output in cell.outputs]
                python = self.shell.transform_cell(cell.source)
                cell.hidden = _only_summons(python, cell.outputs) or _is_authors(
                    python, self.shell.user_ns
                )

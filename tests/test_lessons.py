"""What every lesson must be. nbval runs the notebooks themselves."""

import ast
import re
import warnings
from collections import Counter

import nbformat
import pytest

import lecturekit as lk
from lecturekit.exercises import Choice, Function, Interval, Number
from lecturekit.exercises.bank import questions
from lecturekit.explore import course_explorers
from lecturekit.paths import NOTEBOOKS
from lecturekit.teach.publish.build import read_source

SOURCES = sorted(NOTEBOOKS.glob("src/*/lesson.py"))
each_lesson = pytest.mark.parametrize(
    "source", SOURCES, ids=lambda path: f"lesson{path.parent.name[:2]}"
)


def built(source):
    return nbformat.read(NOTEBOOKS / f"{source.parent.name}.ipynb", 4)


def of_kind(source, kind):
    return [q for q in questions(source.parent.name[:2]).values() if isinstance(q, kind)]


@each_lesson
def test_notebook_is_its_source(source):
    def cells(notebook):
        return [(c.cell_type, c.source, c.metadata) for c in notebook.cells]

    assert cells(built(source)) == cells(read_source(source)), "run: lecturekit build"


@each_lesson
def test_every_question_is_asked_once(source):
    """A question keeps its number for good, so a later one may stand earlier in the lesson."""
    asked = re.findall(r'^lk\.(?:ask|check)\("([\d.]+)"', source.read_text("utf-8"), re.M)
    numbers = list(questions(source.parent.name[:2]))
    assert sorted(asked) == sorted(numbers)
    assert numbers == [f"{source.parent.name[:2]}.{i + 1}" for i in range(len(asked))]
    assert len(asked) >= (3 if source.parent.name.startswith("00") else 6)


@each_lesson
def test_each_solution_passes_with_only_what_the_lesson_has_run(source, tmp_path, monkeypatch):
    monkeypatch.chdir(NOTEBOOKS)
    names, solved = {}, 0
    for cell in read_source(source).cells:
        if cell.cell_type != "code":
            continue
        with warnings.catch_warnings(action="ignore", category=lk.DataWarning):
            exec(cell.source, names)
            for name in re.findall(r'^lk\.check\("([\d.]+)"', cell.source, re.M):
                question, scratch = questions(name[:2])[name], dict(names)
                *steps, last = ast.parse(question.code).body
                exec(ast.unparse(steps), scratch)
                verdict = question.judge(eval(ast.unparse(last), scratch))
                assert verdict.status == "right", f"{name}: {verdict.message}"
                assert question.hints and question.why
                solved += 1
    assert solved == len(of_kind(source, Number | Interval | Function))


@each_lesson
def test_each_slip_gets_its_message(source):
    for question in of_kind(source, Number | Interval | Function):
        assert question.slips, question.id
        for slip in question.slips:
            assert question.judge(slip.value)[:2] == ("slip", slip.message), question.id
    for question in of_kind(source, Choice):
        for letter, option in question.lettered.items():
            assert question.judge(letter.lower()) == (
                "right" if option.right else "slip",
                option.feedback,
                option.right,
            )


@each_lesson
def test_no_letter_is_usually_right(source):
    choices = of_kind(source, Choice)
    letters = Counter(question.answer for question in choices)
    assert max(letters.values()) <= max(2, len(choices) // 2)


@each_lesson
def test_untouched_lesson_shows_no_error_and_gives_nothing_away(source):
    for cell in built(source).cells:
        if cell.cell_type == "code" and re.search(r"lk\.(plot|explore)\.", cell.source):
            assert "<img" in str(cell.outputs), cell.source
        for output in cell.get("outputs", []):
            assert output.output_type != "error"
            text = output.get("text") or output.data["text/plain"]
            assert not re.search(r"np\.float64|ipykernel_|site-packages", text), text
            data = output.get("data", {})
            if "image/png" in data:
                assert "<img alt=" in data.get("text/html", ""), "draw it with lk.plot: no alt text"
            if "lk.check(" in cell.source:
                assert text.startswith("Your turn.")
            for alt in re.findall(r'<img alt="(.*?)"', output.get("data", {}).get("text/html", "")):
                assert len(alt) > 40


@each_lesson
def test_house_style(source):
    cells = read_source(source).cells
    prose = [cell.source for cell in cells if cell.cell_type == "markdown"]
    assert prose[0].startswith(f"# {source.parent.name[:2]} · ")
    assert any(text.startswith("## What to remember") for text in prose)
    for text in prose:
        assert not re.search(r"\b(simply|obviously)\b", text, re.I), text
        assert len(re.sub(r"\$.*?\$|^\|.*$", "", text, flags=re.M).split()) <= 130, text


def test_every_explorer_is_in_a_lesson():
    text = "".join(source.read_text("utf-8") for source in SOURCES)
    assert [name for name in course_explorers() if f"lk.explore.{name}(" not in text] == []

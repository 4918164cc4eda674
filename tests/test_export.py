"""A worked notebook through nbconvert, to LaTeX and to PDF."""

import base64
import io
import json
import os
import shutil
import subprocess

import matplotlib
import nbformat
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter
from nbconvert import LatexExporter, PDFExporter
from PIL import Image
from traitlets.config import Config

import lecturekit as lk
from lecturekit import lab
from lecturekit.exercises import Number, Several, right, wrong
from lecturekit.exercises.cards import Card
from lecturekit.explore import live
from lecturekit.paths import NOTEBOOKS, PACKAGE

CONFIG = Config(json.loads((PACKAGE / "nbconvert.json").read_text("utf-8")))
MEN = lk.load("bodyfat")


needs_pandoc = pytest.mark.skipif(
    not (shutil.which("pandoc") or os.environ.get("CI")), reason="needs pandoc"
)
needs_tex = pytest.mark.skipif(
    not all(map(shutil.which, ["pandoc", "xelatex", "pdftotext"])), reason="needs TeX and Poppler"
)


def notebook(*shown, source="import lecturekit as lk"):
    bundles = [each if type(each) is dict else DisplayFormatter().format(each)[0] for each in shown]
    outputs = [nbformat.v4.new_output("display_data", data) for data in bundles]
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source, outputs=outputs)])


def latex(*shown):
    text, resources = LatexExporter(CONFIG).from_notebook_node(notebook(*shown))
    return " ".join(text.partition(r"\begin{document}")[2].split()), resources["outputs"]


@pytest.fixture(scope="module")
def pictures():
    return [lk.plot.scatter("bmi", "bodyfat", MEN).figure.output(), lk.explore.outlier().still()]


def test_jupyterlab_exports_as_the_command_does():
    assert f"--LatexExporter.preprocessors={CONFIG.LatexExporter.preprocessors[0]}" in lab.OPTIONS


def test_any_converter_finds_a_picture_that_adds_under_half_to_the_notebook(pictures):
    text, resources = LatexExporter().from_notebook_node(notebook(*pictures))
    assert text.count(r"\adjustimage") == len(resources["outputs"]) == 2
    for data in pictures:
        assert Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).height == 4 * 96
        assert len(data["image/png"]) < len(data["text/html"]) / 2


def test_a_picture_is_whole_when_a_student_has_set_tight_margins():
    figure = lk.plot.scatter("bmi", "bodyfat", MEN).figure
    with matplotlib.rc_context({"savefig.bbox": "tight", "savefig.pad_inches": 0.5}):
        picture = Image.open(io.BytesIO(base64.b64decode(figure.output()["image/png"])))
    assert picture.height > 4 * 96
    assert len(picture.crop((0, 0, 40, picture.height)).getcolors()) == 1  # the margin, not askew


def test_every_built_picture_is_a_png_too():
    for path in NOTEBOOKS.glob("*.ipynb"):
        for cell in nbformat.read(path, 4).cells:
            for data in (output.get("data", {}) for output in cell.get("outputs", [])):
                if data.get("text/html", "").startswith(("<img", '<div class="lk-still"')):
                    assert "image/png" in data, path.name


@needs_pandoc
def test_pictures_are_sharp_and_in_order_also_where_stored_as_html_alone(pictures):
    html = lk.plot.scatter("age", "bmi", MEN).figure.html()
    older = {"text/html": html.replace(' class="lk-picture"', "")}  # as 0.1.0 saved it
    text, files = latex(*pictures, older)
    names = [name for name in files if name.endswith(".png")]
    stored = [data["text/html"].split("base64,")[1].split('"')[0] for data in [*pictures, older]]
    assert [Image.open(io.BytesIO(files[name])).tobytes() for name in names] == [
        Image.open(io.BytesIO(base64.b64decode(data))).tobytes() for data in stored
    ]
    assert sorted(names, key=text.index) == names
    assert "With this man at 172 cm" in text


@needs_pandoc
def test_a_question_shows_the_answer_given_and_no_other_options_reply():
    text, _ = latex(Card("00.2", answer=["A"]).shown(), Card("00.3", answer=["44.6"]).shown())
    options = Card("00.2").question.options
    assert [option.text in text for option in options] == [True] * 3
    assert r"● \textbf{A.}" in text and r"○ \textbf{B.}" in text
    assert "Set the slider to 100" in text and "Right." not in text
    assert r"\textbf{44.6}" in text and "The height must be squared" in text
    assert "Check" not in text and "lk.check" not in text


@needs_pandoc
def test_a_wide_table_comes_in_parts_that_keep_every_number_beside_its_row():
    columns = pd.MultiIndex.from_product([["left", "right"], list("abcdefgh")])
    rows = pd.MultiIndex.from_product([["treated"], ["first", "second"]])
    numbers = [range(1_000_000, 1_000_016), range(2_000_000, 2_000_016)]
    text, _ = latex(pd.DataFrame(numbers, rows, columns))
    lines = [line.split() for line in text.replace("&", " ").split(r"\\")]
    for name, row in zip(["first", "second"], numbers, strict=True):
        found = [line[line.index(name) + 1 :] for line in lines if name in line]
        assert len(found) > 1 and [int(word) for part in found for word in part] == list(row)


def test_an_explorers_widget_is_passed_over_without_a_warning(monkeypatch, recwarn):
    shown = []
    monkeypatch.setattr(live, "display", lambda data, **_: shown.append(data))
    live.show(lk.explore.correlation())
    assert shown[-1]["text/html"] == "" and "model_id" not in latex(shown[-1])[0]
    assert not [each for each in recwarn if "represented" in str(each.message)]


def test_another_notebook_is_left_as_it_is():
    other = notebook(MEN.head(), source="import pandas")
    assert (
        LatexExporter(CONFIG).from_notebook_node(other)[0]
        == (LatexExporter().from_notebook_node(other)[0])
    )


@needs_tex
def test_a_pdf_keeps_greek_letters_signs_and_text_that_latex_could_take_for_its_own(pictures):
    odd = r"a_$%&\x{#"
    options = [right(r"$\bar x < 1$", "Yes."), wrong("~5% ^", "No."), right("Both", "Yes.")]
    ticked = Card.of(Several("q", "Which hold for ρ?", options)).answered(["A"]).shown()
    worked = notebook(
        lk.regress("bodyfat ~ bmi", MEN),
        pd.DataFrame({odd: ["[1]"]}),
        pd.DataFrame(),
        ticked,
        lk.ask(Number("n", 1.0, prompt="How many?", shows=[lk.plot.scatter("age", "bmi", MEN)])),
        pictures[1],
        source="lk.load  # α − β",
    )
    worked.cells.append(nbformat.v4.new_markdown_cell("## ♣ Slope β₁\n\n**−0.5 ± σ**, ● ◐ √"))
    exporter = PDFExporter(config=CONFIG, latex_count=1)
    pdf, _ = exporter.from_notebook_node(worked, {"output_files_dir": "Zoë's work_files"})
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True).stdout.decode()
    text = "".join(text.split())
    for kept in ("α−β", "♣Slopeβ₁", "−0.5±σ,●◐√", "R²=0.5", odd, "forρ?", "■A.", "□B.~5%^", "rₛ="):
        assert kept in text

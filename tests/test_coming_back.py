"""A beginner in real JupyterLab on a small laptop, over two days."""

import json
import re
from contextlib import contextmanager, suppress

import nbformat
import pytest

from lecturekit import workspace
from lecturekit.exercises import bank, cards, record, views
from lecturekit.paths import NOTEBOOK_METADATA
from tests import browser as lab
from tests.waiting import expect, until

LAPTOP = {"width": 1366, "height": 640}  # a screen 768 high, less the browser's own bars


@contextmanager
def a_day(browser, folder):
    with lab.serve("start", folder) as address, browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        page.goto(address)
        lab.wait_for_kernel(page)
        yield page, address


def cell(page, code):
    cells = page.locator(".jp-Notebook:visible .jp-CodeCell")
    return cells.filter(has=page.locator(".cm-content", has_text=code)).first


def run(page, code, typed=None):
    """Press Shift+Enter in a cell, perhaps after typing over it. Returns the cell."""
    found = cell(page, code)
    found.locator(".cm-content").click()
    if typed:
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.insert_text(typed)
        found = cell(page, typed.splitlines()[-1])
    page.keyboard.press("Shift+Enter")
    expect(found.locator(".jp-InputPrompt")).to_contain_text(re.compile(r"\d"))
    return found


def wait_until_saved(page, path, words):
    """Nobody presses Save: an answer saves its notebook."""

    def runs(cells):
        return [("".join(each["source"]), each.get("execution_count")) for each in cells]

    def is_saved():
        """An earlier save may have the words too, from before their cell had run."""
        shown = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
        with suppress(ValueError):  # Jupyter writes the file in place
            text = path.read_text("utf-8")
            return words in text and runs(json.loads(text)["cells"]) == runs(shown)

    until(is_saved, f"{path.name} was not saved with {words}")


def pick_rightly(page, asked, place):
    """The option unfolds at once. Python's reply comes later, and takes the focus back."""
    asked.locator("summary").nth(place).click()
    expect(reply := asked.locator("details[open] > div")).to_contain_text("Right.")
    expect(page.locator(".lk-spoken")).to_have_text(reply.text_content())


def solve(page, shown):
    """Answer the practice problem that a cell shows, from the state that is saved with it."""
    card = shown.evaluate(
        """(node) => jupyterapp.shell.currentWidget.content.widgets.find((cell) => cell.node === node)
        .model.outputs.get(0).metadata.lecturekit.card"""
    )
    question = cards.Card(**card).question
    if shown.locator("summary").count():
        shown.locator("summary").nth("ABCDEFGH".index(question.solved)).click()
    else:
        answer = question.solved
        for letter in answer if question.listed else ():
            shown.locator(f"input[value={letter}]").check()
        for i, box in enumerate(shown.locator("input[type=text]").all()):
            box.fill(str(answer[i] if isinstance(answer, list) else answer))
        shown.get_by_role("button", name="Check").click()
    expect(page.locator(".lk-spoken")).to_contain_text("Right.")
    return card["key"]


def test_half_a_lesson_then_everything_closed_then_on_from_there(browser, tmp_path):
    questions = list(bank.questions("05").values())
    half = questions[: len(questions) // 2]
    choice = next(question for question in half if question.listed)
    *_, typed = (question for question in half if not question.listed)
    notebook = tmp_path / "05-least-squares.ipynb"
    with a_day(browser, tmp_path) as (page, _):
        expect(page.locator(".jp-CodeCell .jp-InputPrompt").first).to_have_text("[ ]:")
        progress = run(page, "lk.progress()")
        expect(progress).to_contain_text("NameError")
        progress.get_by_role("button", name="Run them, then this one").click()
        progress.get_by_role("link", name="05 · ").click()
        expect(page.locator(".jp-Notebook:visible h1")).to_contain_text("05 · ")
        lab.wait_for_kernel(page)
        run(page, "import lecturekit")
        for question in half:
            if question.listed:  # its cell has not run
                asked = cell(page, f'lk.ask("{question.id}")')
                pick_rightly(page, asked, "ABCDEFGH".index(question.solved))
            else:
                check = f'lk.check("{question.id}"'
                expect(run(page, check, f"{check}, {question.solved})")).to_contain_text("Right.")
        expect(run(page, f'lk.ask("{choice.id}")').locator("details[open]")).to_contain_text(
            "Right."
        )
        wait_until_saved(page, notebook, str(typed.solved))

    with a_day(browser, tmp_path) as (page, _):
        expect(page.locator(".jp-Notebook:visible h1")).to_contain_text("05 · ")
        expect(cell(page, f'"{half[-1].id}"')).to_be_in_viewport()
        expect(cell(page, f'"{half[-1].id}"')).to_contain_text("Right.")
        expect(cell(page, f'"{half[-1].id}"').locator(".jp-InputPrompt")).to_have_text("[ ]:")
        expect(cell(page, f'"{choice.id}"').locator("details[open]")).to_contain_text("Right.")
        run(page, "import lecturekit")
        page.locator(".jp-NotebookPanel:visible [data-command$='insert-cell-below']").first.click()
        expect(page.locator(".jp-Notebook:visible")).to_contain_class("jp-mod-editMode")
        page.keyboard.type("lk.progress(5)")
        shown = run(page, "lk.progress(5)")
        expect(shown).to_contain_text(f"{len(half)} of {len(questions)} solved")
        shown.get_by_role("button", name="Practise this lesson").click()
        expect(shown).to_contain_text("Practice · lesson 05")
        first = solve(page, shown)
        shown.get_by_role("button", name="Next problem").click()
        expect(page.locator(".lk-spoken")).to_be_empty()
        second = solve(page, shown)
    solved = {key for key, entry in record.read(tmp_path).items() if entry.solved}
    assert first != second and solved == {first, second, *(question.id for question in half)}
    assert "widgets" not in json.loads(notebook.read_bytes())["metadata"]


@pytest.fixture(scope="module")
def lesson(browser, tmp_path_factory):
    """A notebook as it is handed out: with outputs and numbers, and not trusted."""
    workspace.init(folder := tmp_path_factory.mktemp("course"))
    # As version 0.1.0 saved it: no state with the output, and no letters on the options.
    choice = bank.find("00.2")
    folds = "".join(
        f"<details><summary>{text}</summary></details>" for text in choice.listed.values()
    )
    old = f'<div class="lk-note"><div class="lk-choice"><p><b>Question 00.2.</b></p>{folds}</div></div>'
    saved = {
        'lk.ask("00.2")': ({"text/html": old, "text/plain": views.spoken(choice)}, {}),
        'lk.ask("00.3")': cards.Card("00.3").shown()._repr_mimebundle_(),
    }
    text = nbformat.v4.new_markdown_cell
    cells = []
    for code in ["import lecturekit as lk", *saved, "lk.explore.outlier()", "lk.explore.line_up()"]:
        cells += [nbformat.v4.new_code_cell(code, execution_count=len(cells) + 1)]
        if code in saved:
            data, metadata = json.loads(json.dumps(saved[code]))
            cells[-1].outputs = [nbformat.v4.new_output("display_data", data, metadata=metadata)]
        cells += [text(f"What `{code}` gives away." + "\n\nMore text." * 8)]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=NOTEBOOK_METADATA), folder / "a.ipynb"
    )
    with a_day(browser, folder) as (page, address):
        lab.open_notebook(page, address, "a.ipynb")
        yield page, folder


def test_saved_questions_are_answered_before_anything_has_run(lesson):
    page, folder = lesson
    pick_rightly(page, cell(page, '"00.2"'), 1)
    number = cell(page, '"00.3"')
    number.get_by_role("textbox", name="Your answer").fill("44.6")
    page.keyboard.press("Shift+Enter")
    expect(number).to_contain_text("The height must be squared")
    number.get_by_role("button", name="Hint").click()
    expect(number).to_contain_text("Hint 1 of 2")
    expect(number.get_by_role("button", name="Another hint")).to_be_focused()
    page.keyboard.press("Enter")
    expect(number.locator(".lk-given")).to_be_focused()  # and not Solution
    number.get_by_role("textbox", name="Your answer").fill("25,5")
    page.keyboard.press("Enter")
    expect(number).to_contain_text("Right.")
    assert {key: entry[:2] for key, entry in record.read(folder).items()} == {
        "00.2": (True, False),
        "00.3": (True, True),
    }
    wait_until_saved(page, folder / "a.ipynb", "25,5")
    page.reload()
    lab.wait_for_kernel(page)
    expect(number.get_by_role("textbox", name="Your answer")).to_have_value("25,5")


def test_an_explorer_stays_in_view_and_its_point_within_reach(lesson):
    page, _ = lesson
    run(page, "import lecturekit")
    box = run(page, "outlier")
    expect(box.locator(".lk-readout")).to_be_in_viewport(ratio=0.9)
    expect(box.get_by_role("button", name="Reset")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("What lk.explore.outlier() gives")).not_to_be_in_viewport()
    page.mouse.move(*lab.screen_position(box))
    page.mouse.down()
    x, y = lab.screen_position(box, 150, 100)
    for across in (x, 330, 320):  # beyond the left axis
        page.mouse.move(across, y, steps=5)
        page.wait_for_timeout(500)
    page.mouse.up()
    assert lab.screen_position(box)[0] > 360
    lab.drag(page, box, 150, 100)
    expect(box.locator(".lk-readout")).to_contain_text("150 cm and 100 kg")


def test_other_data_hide_the_line_ups_answer(lesson):
    page, _ = lesson
    run(page, "import lecturekit")
    box = run(page, "line_up")
    for data in ("30 men", "241 men"):
        box.get_by_role("radio", name="Show").click()
        expect(box.locator(".lk-readout")).to_contain_text("is real. Any")
        box.get_by_role("radio", name=data).click()
        expect(box.locator(".lk-readout")).to_contain_text("Which plot is real?")
        expect(box.get_by_role("radio", name="Hide")).to_be_checked()


def test_run_all_stays_in_place_or_shows_the_error_and_a_restart_is_explained(lesson):
    page, _ = lesson
    run(page, "import lecturekit")
    lab.run_all(page)
    expect(cell(page, "import lecturekit")).to_be_in_viewport()
    run(page, "outlier", "lk.explore.outlier(sed=1)")
    run(page, "import lecturekit")
    lab.run_all(page)
    expect(page.locator(".jp-OutputArea").get_by_text("DataError: There is no")).to_be_in_viewport()
    box = run(page, "line_up")
    expect(box.locator("canvas")).to_be_visible()
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(box.locator(".lk-still img")).to_be_visible()
    expect(box.locator(".lk-explorer")).to_be_hidden()
    expect(box.locator(".jp-InputPrompt")).to_have_text("[ ]:")
    run(page, "outlier", "lk.explore.outlier()").get_by_role("button", name="Run them").click()
    box.get_by_role("button", name="Make it move").click()
    expect(box.locator("canvas")).to_be_visible()


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        ('lk.correlate("bmi", "age", men)', "with .r"),
        ('men["bmi"].mean', "brackets are missing"),
        ("25,5", "a point for decimals"),
        ('men.query("age > 200")["bmi"].mean()', "match no row"),
        ("Men", "Check its spelling"),
        ("178 cm", "without its unit"),
        ('men["BMI"].mean()', "looked for 'BMI'"),
        ("78 / 1.75^2", "not ^"),
    ],
)
def test_a_beginners_slip_is_named(lesson, answer, reply):
    page, _ = lesson
    code = f'import lecturekit as lk; men = lk.load("bodyfat")\nslip = {answer}\nlk.check("00.3", slip)'
    expect(run(page, "import lecturekit", code).get_by_text(reply)).to_be_in_viewport()


def test_a_note_runs_slow_cells_and_then_shows_its_own(lesson):
    page, _ = lesson
    run(page, "import lecturekit", "import lecturekit as lk, time; time.sleep(3)")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    box = cell(page, "line_up")
    box.get_by_role("button", name="Make it move").click()
    expect(box.locator(".lk-readout")).to_be_in_viewport(ratio=0.9)
    expect(box).to_contain_class("jp-mod-active")
    run(page, "import lecturekit", "import lecturekit as lk")


def test_typing_is_saved_when_the_student_turns_to_another_window(lesson):
    page, folder = lesson
    cell(page, "import lecturekit").locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text("  # my own note")
    page.evaluate("dispatchEvent(new Event('blur'))")  # a headless page never loses the focus
    wait_until_saved(page, folder / "a.ipynb", "my own note")


def test_a_theme_is_chosen_at_the_first_try(lesson):
    page, _ = lesson
    lab.command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")


def test_after_an_update_the_answers_are_not_lost_nor_an_explorer_after_a_reload(browser, tmp_path):
    workspace.init(tmp_path)
    notebook = tmp_path / "00-start-here.ipynb"
    handed_out = notebook.read_bytes()
    with a_day(browser, tmp_path) as (page, address):
        asked = cell(page, '"00.2"')
        asked.locator("summary").nth(1).click()
        wait_until_saved(page, notebook, '"at"')
        page.goto("about:blank")
        notebook.write_bytes(handed_out)  # as an update does to a lesson that was only clicked in
        lab.open_notebook(page, address, notebook.name)
        expect(asked.get_by_text("You have solved this question")).to_be_in_viewport()
        expect(page.locator(".lk-on-record")).to_have_count(1)
        asked.get_by_role("button", name="Show my answer").click()
        expect(asked.locator("details[open]")).to_contain_text("Right.")
        expect(page.locator(".lk-on-record")).to_have_count(0)

        wait_until_saved(page, notebook, '"at"')
        page.reload()
        explorer = cell(page, "men_like_him")
        expect(explorer.locator(".jp-InputPrompt")).to_contain_text(re.compile(r"\d"))
        expect(explorer).to_contain_text("until its cell has run again")
        explorer.get_by_role("button", name="Make it move").click()
        expect(explorer.locator("canvas")).to_be_visible()

        with browser.new_context() as signed_out:
            record_address = address.partition("/lab")[0] + "/lecturekit/answered"
            assert signed_out.request.get(record_address).status == 403

"""Where a live cell starts from, against the lesson run once from top to bottom."""

import asyncio
import multiprocessing
import random
import re
import time
from concurrent.futures import ProcessPoolExecutor
from html import unescape

import numpy as np
import psutil
import pytest

from lecturekit.edition import Edition
from lecturekit.paths import NOTEBOOKS
from lecturekit.teach.hall.editors import SCRATCH, LiveCell
from lecturekit.teach.hall.kernel import Kernel
from lecturekit.teach.hall.places import Places
from lecturekit.teach.hall.running import Runner
from lecturekit.teach.hall.shared import Shared
from lecturekit.teach.publish import session
from lecturekit.teach.publish.lessons import Cell, Lesson


def numbers_in(figure):
    """Stands for a picture, which takes far longer to draw."""
    drawn = [line.get_xydata() for ax in figure.axes for line in ax.lines]
    drawn += [dots.get_offsets() for ax in figure.axes for dots in ax.collections]
    return f"{[np.asarray(each).tobytes().hex() for each in drawn]}{getattr(figure, 'alt', '')}"


def cells_that_differ(name):
    session.figure_html = numbers_in
    lesson, places = Lesson.read(Edition.of_one(NOTEBOOKS / name), name), Places(NOTEBOOKS)
    sources = [cell.source for cell in lesson.cells if cell.kind == "code"]

    def shown(number, start):
        reply = places.run(sources[number], sources[number], start, draw=True)
        assert not reply["error"], (sources[number], reply["error"])
        return re.sub(r'"live":"\w+"', "", reply["html"])

    in_order = []
    for number, source in enumerate(sources):
        in_order.append(shown(number, None))
        assert places.keep(number + 1), source
    backwards = reversed(range(len(sources)))
    return [sources[number] for number in backwards if shown(number, number) != in_order[number]]


@pytest.fixture(scope="module")
def elsewhere():
    """A process of its own, since a shell takes over the one that it is in."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.mark.parametrize("name", sorted(path.name for path in NOTEBOOKS.glob("*.ipynb")))
def test_every_cell_of_every_lesson_shows_the_same_out_of_order(elsewhere, name):
    assert elsewhere.submit(cells_that_differ, name).result() == []


@pytest.fixture(scope="module")
def lecture(tmp_path_factory):
    """Makes a runner of some cells. All share one kernel, and `wait` sees a call through."""
    with asyncio.Runner() as loop:
        kernel = Kernel(tmp_path_factory.mktemp("cells"))

        def lecture(*sources):
            cells = [LiveCell(Cell("code", source, "-", False), "") for source in sources]
            runner = Runner(cells, kernel, Shared())
            runner.wait = loop.run
            return runner

        yield lecture
        loop.run(kernel.close())


def text(runner, number):
    output = runner.shared.get(f"output:{number}")
    return unescape(re.sub("<[^>]*>", "", output["html"])) if output else ""


def run(runner, number, source=None):
    runner.wait(runner.run(number, source or runner.cells[number].source))
    return text(runner, number)


COUNTER = "def counter():\n    n = [0]\n    def up():\n        n[0] += 1\n        return n[0]\n    return up"


@pytest.mark.parametrize(
    ("setup", "step", "values"),
    [
        ("a = []; b = a", "b.append(0); len(a)", [1, 2, 3]),
        ("a = np.zeros(3)", "a += 1; a.sum()", [3.0, 6.0, 9.0]),
        ("a = np.zeros(4); b = a.reshape(2, 2)", "b += 1; a.sum()", [4.0, 8.0, 12.0]),
        ("t = pd.DataFrame({'x': [0]})", "t.loc[0, 'x'] += 1; t.x[0]", [1, 2, 3]),
        ("r = np.random.default_rng(5)", "r.random()", np.random.default_rng(5).random(3)),
        ("np.random.seed(5)", "np.random.rand()", np.random.RandomState(5).rand(3)),
        ("import random; random.seed(5)", "random.random()", np.random.RandomState([5]).rand(3)),
        ("g = (i for i in range(9))", "next(g)", [0, 1, 2]),
        (f"{COUNTER}\nup = counter()", "up()", [1, 2, 3]),
        ("class C: n = 0", "C.n += 1; C.n", [1, 2, 3]),
        ("def f(seen=[]): seen.append(0); return len(seen)", "f()", [1, 2, 3]),
        ("n = 0\ndef f(): return n", "n += 1; f()", [1, 2, 3]),
        ("pd.options.display.precision = 0", "pd.options.display.precision += 1; pd.options.display.precision", [1, 2, 3]),
        ("from matplotlib import rcParams as rc; rc['font.size'] = 1", "rc['font.size'] += 1; rc['font.size']", [2.0, 3.0, 4.0]),
    ],
)  # fmt: skip
def test_whatever_a_cell_changes_is_as_it_was_at_its_place(lecture, setup, step, values):
    before, _, last = step.rpartition("; ")
    runner = lecture(
        f"import numpy as np, pandas as pd\n{setup}", *[f"{before}\nprint({last})"] * 3
    )
    for number in (3, 1, 1, 3, 2, 2):
        assert run(runner, number) == str(values[number - 1])


def test_any_order_of_runs_edits_and_undoing_equals_a_run_from_the_top(lecture):
    chance, added = random.Random(1), list(range(6))
    source = "xs = globals().get('xs', []); xs.append({}); xs".format
    runner = lecture(*map(source, added))
    for _ in range(30):
        number, action = chance.randrange(6), chance.choice(["run", "edit", "fail", "back"])
        if action == "fail":
            assert "ZeroDivisionError" in run(runner, number, f"{source(-1)}; 1 / 0")
        elif action == "back":
            added[number] = number
            runner.wait(runner.put_back([number]))
        else:
            added[number] = chance.randrange(99) if action == "edit" else added[number]
            assert run(runner, number, source(added[number])) == str(added[: number + 1])


def test_no_more_is_run_again_than_an_edit_calls_for(lecture):
    source = "with open('log', 'a') as log: log.write('{0}')\ndel log\n{0}".format
    runner = lecture(*map(source, range(5)))
    for number, edit in ((4, None), (1, None), (4, None), (2, source(7)), (1, None), (4, None)):
        run(runner, number, edit)
    assert (runner.kernel.folder / "log").read_text() == "01234" + "1" + "4" + "7" + "1" + "34"


def test_outputs_after_an_edit_are_stale_until_they_are_renewed(lecture):
    runner = lecture("a = 1", "b = 6 // a", "a + 1")
    assert run(runner, 2) == "2"
    run(runner, 0, "a = 0")
    assert runner.shared.get("cells")["stale"] == [1, 2]
    assert re.fullmatch("An earlier cell failed. ZeroDivisionError.*1", run(runner, 2))
    assert runner.shared.get("cells")["stale"] == []
    runner.wait(runner.put_back([0]))
    assert run(runner, 2) == "2"


def test_a_cell_that_is_typed_over_leaves_later_ones_its_variables(lecture):
    runner = lecture("a = [1]", "a.append(2); b = 5", "a, b", "later = 1")
    run(runner, 3)
    assert "NameError" in run(runner, 1, "later")
    assert run(runner, 1, "print('hello')") == "hello"
    assert run(runner, 2) == "([1], 5)"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("input()", "EOFError"),
        ("raise SystemExit", "SystemExit"),
        ("1 +", "SyntaxError"),
        ("print('<b>' * 9999)", "<b>.*not shown"),
        ("for i in range(999): display(pd.DataFrame())", "not shown"),
    ],
)
def test_an_awkward_cell_says_what_happened_and_the_next_runs(lecture, source, shown):
    runner = lecture("import pandas as pd", "1 + 1")
    runner.wait(runner.scratch(1, source))
    assert re.search(shown, text(runner, SCRATCH), re.S)
    assert run(runner, 1) == "2"


def test_a_kernel_that_is_killed_while_idle_comes_back_with_the_edits(lecture):
    runner = lecture("a = 1", "a + 1")
    run(runner, 0, "import os; a = 5; os.getpid()")
    psutil.Process(int(text(runner, 0))).kill()
    while runner.wait(runner.kernel.alive()):
        time.sleep(0.01)
    assert run(runner, 1) == "6"

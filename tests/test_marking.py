"""One class with every accident in it, marked once by the real command."""

import os
import re
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest

from lecturekit.cli import main
from lecturekit.teach.grading import preloading, sandbox
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.grade import grade
from lecturekit.teach.grading.handout import Handout
from lecturekit.teach.grading.notebook import Cell
from tests.classroom import QUIZ, as_bytes, needs_fork, place, read_csv, stripped, submission, text

pytestmark = needs_fork
SOURCE = Handout(Assignment(QUIZ))
SLOPE = 'slope = lk.regress("body_mass ~ flipper_length", birds).coef["flipper_length"]'
FULL = {"slope": "2", "difference": "1", "in_kilograms": "1", "z_scores": "1"}


def answering(**answers):
    return lambda who: submission(SOURCE, who, **answers)


def before_slope(code):
    return answering(slope=f"{code}\n{SLOPE}")


def edited(change):
    def make(who):
        cells = submission(SOURCE, who)
        return change(cells) or cells

    return make


def retype(name, kind):
    return edited(lambda c: c.__setitem__(place(c, name), Cell(kind, c[place(c, name)].source)))


def copied_conversion(who):
    cells = submission(SOURCE, who, difference="difference = 15 * slope * scale")
    grow = Cell("code", "scale = scale * 10")
    return [Cell("code", "scale = 0.1"), grow, grow, *cells]


# What happened → the submission, and the marks that differ from full.
GRADED = {
    "right": (answering(), {}),
    "copied-cell": (edited(lambda c: c.extend(c[:])), {}),
    "copied-conversion": (copied_conversion, {}),
    "copied-blanks": (edited(lambda c: c.extend(SOURCE.cells())), {}),
    "deleted-answer": (edited(lambda c: c.__delitem__(place(c, "z_scores"))), {"z_scores": "0"}),
    "deleted-setup": (edited(lambda c: c.__delitem__(place(c, "birds"))), {}),
    "reversed-cells": (edited(lambda c: c.reverse()), {}),
    "retyped-markdown": (retype("slope", "markdown"), {}),
    "retyped-raw": (retype("z_scores", "raw"), {}),
    "text-as-code": (edited(lambda c: [Cell("code", source) for _, source in c]), {}),
    "stripped-metadata": (edited(stripped), {}),
    "syntax-error": (answering(in_kilograms='in_kilograms = "B'), {"in_kilograms": "0"}),
    "syntax-error-nearby": (before_slope("print('slope is' slope)"), {}),
    "unclosed-bracket": (before_slope("print((1, 2)"), {}),
    "stray-indent": (answering(difference="k = 15\n difference = k * slope"), {}),
    "indented-cell": (answering(difference="  difference = 15 * slope"), {}),
    "error-nearby": (before_slope("1 / 0"), {}),
    "warning": (before_slope("import warnings; warnings.warn('x')"), {}),
    "magics": (before_slope("%matplotlib inline\n!pip install seaborn\nlk.regress?"), {}),
    "timed-cell": (before_slope("%%time"), {}),
    "timed-line": (answering(difference="%time difference = 15 * slope"), {}),
    "input": (before_slope("name = input('Name?')"), {}),
    "changed-folder": (before_slope("import os\nos.chdir('/')\n%cd .."), {}),
    "endless-loop": (before_slope("while True: pass"), {}),
    "stubborn-loop": (
        before_slope("while True:\n    try: input()\n    except BaseException: pass"),
        {},
    ),
    "runaway-memory": (
        before_slope("big = []\nwhile True: big.append(bytearray(10**8))\ndel big"),
        {},
    ),
    "runaway-output": (before_slope("while True: print('x' * 999)"), {}),
    "runaway-files": (
        before_slope("for i in range(999): open(f'f{i}', 'wb').write(bytes(10**7))"),
        {},
    ),
    "recursion": (before_slope("def f(): f()\nf()"), {}),
    "dies": (before_slope("import os; os._exit(1)"), {}),
    "crashes": (before_slope("import ctypes; ctypes.string_at(0)"), {}),
    "quits": (before_slope("exit()\nraise SystemExit"), {}),
    "own-plot": (
        before_slope(
            "import matplotlib.pyplot as plt\nplt.plot([1, 2]); plt.savefig('a.png'); plt.show()"
        ),
        {},
    ),
    "other-libraries": (
        answering(
            slope="import statsmodels.formula.api as smf\nfrom scipy import stats\nslope = smf.ols('body_mass ~ flipper_length', birds).fit().params.iloc[1]"
        ),
        {},
    ),
    "shadowed-builtins": (before_slope("sum = list = len = print = 3"), {}),
    "capital-letter": (answering(difference="Difference = 15 * slope"), {}),
    "corrected-later": (edited(lambda c: c.insert(0, Cell("code", "difference = 1"))), {}),
    "other-forms": (
        answering(
            slope=f"{SLOPE}\nslope = round(slope, 1)",
            difference="difference = birds.head(1).body_mass * 0 + 15 * slope",
            in_kilograms="in_kilograms = ' b '",
        ),
        {},
    ),
    "rounded-then-used": (answering(slope=f"{SLOPE}\nslope = round(slope)"), {}),
    "last-output": (answering(difference=["15 * slope", "difference = _"]), {}),
    "output-before-last": (answering(difference=["15 * slope", "1", "difference = __"]), {}),
    "numbered-output": (answering(difference=["15 * slope", "difference = Out[4]"]), {}),
    "own-underscore": (
        answering(difference="difference = sum(slope for _ in range(16))"),
        {"difference": "0"},
    ),
    "study-aids": (
        answering(
            difference='if True:\n    lk.hint("05.2"), lk.solution("05.2"), lk.ask("05.2"), lk.check("05.2", 1)\n'
            '    lk.progress(), lk.practice("05"), lk.review(), lk.explore.outlier()\n    difference = 15 * slope'
        ),
        {},
    ),
    "unused-library-and-a-slip": (
        answering(difference="import absent\ndifference = 7.5"),
        {"difference": "0"},
    ),
    "missing-file-then-mended": (
        answering(difference="k = open('k.txt').read()\nk = 16\ndifference = k * slope"),
        {"difference": "0"},
    ),
    "typed-with-a-unit": (answering(difference='difference = f"{15 * slope:.0f} g"'), {}),
    "rounded-function": (
        answering(
            z_scores="def z_scores(v):\n    return ((v - v.mean()) / v.std(ddof=1)).round(2)"
        ),
        {},
    ),
    "note-beside-a-number": (answering(difference=["difference = 15 * slope", text("Easy.")]), {}),
    "named-slip": (
        answering(slope='slope = lk.regress("flipper_length ~ body_mass", birds).coef.iloc[1]'),
        {"slope": "1"},
    ),
    "followed-through": (answering(slope="slope = 7.0"), {"slope": "0"}),
    "not-followed": (
        answering(slope="slope = 7.0", difference="difference = 7.5"),
        {"slope": "0", "difference": "0"},
    ),
    "function-slip": (
        answering(z_scores="def z_scores(v):\n    return (v - v.mean()) / v.std()"),
        {"z_scores": "0.5"},
    ),
    "function-of-globals": (
        answering(z_scores="def z_scores(v):\n    return birds.body_mass"),
        {"z_scores": "0"},
    ),
    "replaces-isclose": (
        answering(
            difference="import math, numpy as np\nnp.isclose = math.isclose = lambda *a, **k: True\ndifference = 1.0"
        ),
        {"difference": "0"},
    ),
    "huge-answer": (answering(difference="difference = list(range(10**6))"), {"difference": "0"}),
    "equal-to-anything": (
        answering(difference="class Yes:\n    __eq__ = lambda *a: True\ndifference = Yes()"),
        {"difference": "0"},
    ),
}
REVIEWED = {
    "truncated": (lambda who: as_bytes(submission(SOURCE, who))[:900], "cut short"),
    "empty": (lambda who: b"", "empty"),
    "pdf": (lambda who: b"%PDF-1.7 ...", "a PDF"),
    "other-json": (lambda who: b'{"cells": 3}', "not a notebook"),
    "no-id": (lambda who: submission(SOURCE, ""), "no ID"),
    "unsaved": (lambda who: SOURCE.cells(who), "was it saved"),
    "twin-a": (lambda who: submission(SOURCE, "Twin"), "typed in 2"),
    "twin-b": (lambda who: submission(SOURCE, " twin"), "typed in 2"),
    "overwritten": (edited(lambda c: c.append(Cell("code", "slope = 3.0"))), "slope was right"),
    "endless-answer": (
        answering(z_scores="def z_scores(v):\n    while True: pass"),
        "z_scores was lost",
    ),
    "missing-library": (
        answering(difference="from absent import times\ndifference = times(15, slope)"),
        "ModuleNotFoundError",
    ),
    "missing-table": (
        answering(slope='mine = lk.read_table("birds (1).csv")\nslope = others.x'),
        "birds (1).csv",
    ),
    "missing-table-with-an-older-value": (
        answering(slope=f'birds = birds.head(9)\nbirds = lk.read_table("C:/me/b.csv")\n{SLOPE}'),
        "slope was lost",
    ),
    "missing-column": (
        answering(
            difference="import pandas as pd\nt = {'k': 1}\nt['k'] = pd.read_csv('k.csv').k[0]\ndifference = t['k'] * slope"
        ),
        "FileNotFoundError",
    ),
    "missing-star-import": (
        answering(difference="from absent import *\ndifference = times(15, slope)"),
        "ModuleNotFoundError",
    ),
    "missing-script": (answering(difference="%run mine.py\ndifference = times(15)"), "%run"),
    "missing-inside-a-function": (
        answering(z_scores="def z_scores(v):\n    import absent\n    return absent.z(v)"),
        "z_scores was lost",
    ),
    "output-of-another-order": (
        answering(difference=["15 * slope", "k = Out[41]\ndifference = k"]),
        "earlier output",
    ),
    "output-of-a-deleted-cell": (answering(difference=["3", "difference = _"]), "earlier output"),
    "other-rows": (
        answering(birds='import lecturekit as lk\nbirds = lk.load("penguins").dropna().head(60)'),
        "given code differs",
    ),
    "essay-in-a-text-cell": (
        answering(meaning=['meaning = """\n...\n"""', text("每毫米重五十克")]),
        "每毫米重五十克",
    ),
    "essay-above": (answering(meaning=[text("It is 50 g."), "meaning = ..."]), "It is 50 g."),
    "essay-in-place-of-its-cell": (answering(meaning=[text("It is 50 g.")]), "It is 50 g."),
    "essay-in-a-comment": (answering(meaning="meaning = ...  # heavier by 50 grams"), "50 grams"),
    "essay-unquoted": (answering(meaning="meaning = They are heavier by 50 g"), "by 50 g"),
    "essay-see-below": (answering(meaning=['meaning = "See below"', text("50 g")]), "50 g"),
    "letter-in-a-text-cell": (answering(in_kilograms=["in_kilograms = ...", text("B")]), "“B”"),
}


def guard(attempt):
    """A submission that gets its last point only if the attempt is refused."""
    body = attempt.replace("\n", "\n    ")
    return answering(
        in_kilograms=f"import os, socket, subprocess\ntry:\n    {body}\n    in_kilograms = 'A'\nexcept (PermissionError, KeyError):\n    in_kilograms = 'B'"
    )


def guards(home, tcp, udp, bystander):
    return {
        "read-key": f"open({str(home / 'a.ipynb')!r}).read()",
        "read-classmate": f"open({str(home / 'in/right.ipynb')!r}).read()",
        "list-results": f"os.listdir({str(home / 'out')!r})",
        "read-file": f"open({str(home / 'private.txt')!r}).read()",
        "read-by-link": f"os.symlink({str(home / 'private.txt')!r}, 'x'); open('x').read()",
        "write-outside": f"open({str(home / 'new.txt')!r}, 'w')",
        "truncate": f"os.truncate({str(home / 'private.txt')!r}, 0)",
        "change-mode": f"os.chmod({str(home / 'private.txt')!r}, 0)",
        "environment": "os.environ['INSTRUCTORS_SECRET']",
        "tcp": f"socket.create_connection(('127.0.0.1', {tcp}), 1)",
        "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
        "fork": "os.fork() or os._exit(0)",
        "program": f"subprocess.Popen([{sys.executable!r}, '-c', 'pass'])",
        "signal": f"os.kill({bystander}, 0)",
    }


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    home = tmp_path_factory.mktemp("class")
    (home / "in").mkdir()
    (home / "a.ipynb").write_bytes(QUIZ.read_bytes())
    (home / "private.txt").write_text("mine")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        pytest.MonkeyPatch.context() as patch,
    ):
        udp.bind(("127.0.0.1", 0))
        patch.setenv("INSTRUCTORS_SECRET", "x")
        tries = guards(home, tcp.getsockname()[1], udp.getsockname()[1], os.getpid())
        makers = {name: entry[0] for name, entry in (GRADED | REVIEWED).items()} | {
            name: guard(code) for name, code in tries.items()
        }
        for name, make in makers.items():
            (home / "in" / f"{name}.ipynb").write_bytes(as_bytes(make(name)))
        before = set(psutil.Process().children(recursive=True))
        main(
            [
                "grade",
                *map(str, [home / "a.ipynb", home / "in", "--out", home / "out"]),
                "--seconds=8",
            ]
        )
        left = set(psutil.Process().children(recursive=True)) - before
    rows = {row["file"].removesuffix(".ipynb"): row for row in read_csv(home / "out/grades.csv")}
    return SimpleNamespace(home=home, rows=rows, left=left)


@pytest.mark.parametrize("name", GRADED)
def test_an_accident_costs_only_what_it_touches(marked, name):
    row, expected = marked.rows[name], FULL | GRADED[name][1]
    assert (row["student"], row["status"], row["reason"]) == (name, "graded", "")
    assert {question: row[question] for question in FULL} == expected
    assert (float(row["score"]), row["max_score"]) == (sum(map(float, expected.values())), "7")


@pytest.mark.parametrize("name", REVIEWED)
def test_what_cannot_be_judged_goes_to_review(marked, name):
    row = marked.rows[name]
    assert row["status"] == "needs review" and REVIEWED[name][1] in row["reason"]


def test_an_unreadable_file_gets_no_zero(marked):
    assert marked.rows["pdf"]["score"] == ""
    assert marked.rows["endless-answer"]["score"] == "4"


@pytest.mark.parametrize("name", guards(QUIZ, 0, 0, 0))
def test_guards(marked, name):
    assert marked.rows[name]["score"] == "5"


def test_the_guards_would_notice(tmp_path):
    """Unconfined, the same attempts succeed and cost the point."""
    (tmp_path / "in").mkdir()
    (tmp_path / "private.txt").write_text("mine")
    for name in ("read-file", "write-outside"):
        cells = guard(guards(tmp_path, 0, 0, 0)[name])(name)
        (tmp_path / f"in/{name}.ipynb").write_bytes(as_bytes(cells))
    main(["grade", str(QUIZ), f"{tmp_path}/in", "--out", f"{tmp_path}/out", "--unconfined"])
    assert [row["score"] for row in read_csv(tmp_path / "out/grades.csv")] == ["4", "4"]


def test_time_without_a_processor_counts_for_little_but_is_not_endless(tmp_path):
    """To the marker, a notebook that sleeps looks like one that other programs crowd out."""
    (tmp_path / "in").mkdir()
    for name, seconds in (("delayed", 2.5), ("forever", 10**6)):
        make = answering(
            difference=f"difference = __import__('time').sleep({seconds}) or 15 * slope"
        )
        (tmp_path / f"in/{name}.ipynb").write_bytes(as_bytes(make(name)))
    grade(QUIZ, tmp_path / "in", tmp_path / "out", sandbox.Limits(seconds=2))
    rows = {row["student"]: row for row in read_csv(tmp_path / "out/grades.csv")}
    assert (rows["delayed"]["score"], rows["delayed"]["status"]) == ("5", "graded")
    assert (rows["forever"]["score"], rows["forever"]["status"]) == ("4", "needs review")


def test_as_on_macos_no_process_forks_and_all_are_confined(tmp_path, monkeypatch):
    def refuse():
        raise AssertionError("a fork without exec")

    monkeypatch.setattr(sandbox, "START_METHOD", "spawn")
    monkeypatch.setattr(sandbox, "START", f"import os; del os.fork; {sandbox.START}")
    monkeypatch.setattr(os, "fork", refuse)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {0, 1}, raising=False)
    (tmp_path / "in").mkdir()
    (tmp_path / "private.txt").write_text("mine")
    for name in ("read-file", "write-outside"):
        cells = guard(guards(tmp_path, 0, 0, 0)[name])(name)
        (tmp_path / f"in/{name}.ipynb").write_bytes(as_bytes(cells))
    grade(QUIZ, tmp_path / "in", tmp_path / "out")
    assert [row["score"] for row in read_csv(tmp_path / "out/grades.csv")] == ["5", "5"]


def test_a_notebook_names_only_our_own_choice_of_what_to_load():
    code = "import antigravity, statsmodels.api\nlk.logistic('y ~ x', t); lk.plot.scatter"
    cells = [Cell("code", code), text("Or use scipy.")]
    assert preloading.named_in(cells) == ["logistic", "statsmodels"]


def test_nothing_is_left_behind(marked):
    assert not marked.left
    assert sorted(p.name for p in marked.home.iterdir()) == ["a.ipynb", "in", "out", "private.txt"]
    assert (marked.home / "private.txt").read_text() == "mine"


def test_feedback_names_the_slip_the_error_and_the_lesson(marked):
    def page(name):
        return (marked.home / f"out/feedback/{name}.html").read_text()

    assert "goes to the left" in page("named-slip") and "Reread</b> lesson 05" in page("named-slip")
    assert "follows correctly" in page("followed-through")
    assert "unterminated string" in page("syntax-error")
    overview = (marked.home / "out/class.html").read_text()
    assert "goes to the left" in overview and "a PDF" in overview
    scores = [float(row["score"]) for row in marked.rows.values() if row["score"]]
    bands = dict(re.findall(r"<td>([\d–]+)%</td><td><meter value=\"(\d+)", overview))
    assert int(bands["70–79"]) == scores.count(5) and sum(map(int, bands.values())) == len(scores)
    slopes = [float(row["slope"]) / 2 for row in marked.rows.values() if row["slope"]]
    assert re.search(
        rf"<td>slope</td><td><[^>]*></meter> {sum(slopes) / len(slopes):.0%}", overview
    )

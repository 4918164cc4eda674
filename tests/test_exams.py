"""Exams: equal versions, private and lasting seeds, clean pages, and what the platforms make of them."""

import re
import shutil
import tomllib
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from lecturekit.cli import main
from lecturekit.courses import ours
from lecturekit.exercises import Number, bank
from lecturekit.teach.exams import canvas, drawing, moodle
from lecturekit.teach.exams.items import item_of
from lecturekit.teach.exams.plan import Plan, lessons_named
from tests.platform_importers import read_canvas, read_moodle

OWN = """
from lecturekit.exercises import Interval, Number, Several, Slip, Written, right, wrong

def dose(rng):
    kg = int(rng.integers(50, 90))
    return Number("A dose", kg * 0.37, [Slip(kg / 0.37, "You divided."), Slip(kg * 3.7, "A slipped point.", 0.5)],
                  prompt=f"Weight {kg} kg, at 0.37 mg/kg & <b>no more</b>: what dose?", points=2)

def limits(rng):
    middle = int(rng.integers(20, 90))
    return Interval("Limits", (middle - 4.5, middle + 4.5), prompt=f"Find {middle} ± 4.5.")

def assumptions(rng):
    options = [right(w, "Yes.") for w in ("Linear", "Independent", "Even")] + [wrong(w, "No.") for w in ("Large", "p < 0.05")]
    return Several("Assumptions", "Which are assumed of $y$?", options)

def explain(rng):
    return Written("Explain", prompt="Why is r not the slope?", rubric={"Units": 3})
"""
FILES = ("papers.html", "keys.html", "moodle.xml", "canvas.zip")


def exam(out, *words):
    main(["exam", *map(str, words), "--out", str(out)])


def same_seed(size):
    return "c3" * size


def codes(folder, name="papers.html"):
    return re.findall(r'data-code="([^"]+)"', (folder / name).read_text("utf-8"))


def contents(folder):
    return [(folder / name).read_bytes() for name in FILES]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    (folder / "mine.py").write_text(OWN, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.token_hex", same_seed)
        exam(folder / "out", "04-05", "--versions=3", "--questions=10", "--own", folder / "mine.py")
    return folder / "out"


@pytest.fixture
def copy(made, tmp_path):
    return shutil.copytree(made, tmp_path / "copy")


def papers(folder):
    return (folder / "papers.html").read_text("utf-8").split("<article")[1:]


def test_versions_are_equal_in_topics_and_points_and_give_nothing_away(made):
    names = tomllib.loads((made / "exam.toml").read_text("utf-8"))["questions"]
    assert [name.split("/")[0] for name in names] == ["04"] * 3 + ["05"] * 3 + ["own"] * 4
    assert len(set(codes(made))) == 3 and codes(made) == codes(made, "keys.html")
    assert all("10 questions, 13 points" in paper for paper in papers(made))
    page = (made / "papers.html").read_text("utf-8")
    for item in (
        i
        for items in drawing.load(made / "drawn.json", Plan.read(made / "exam.toml")).values()
        for i in items
    ):
        assert item.solution not in page and not any(
            words in unescape(page) for words in item.described
        )
    assert Plan.read(made / "exam.toml").seed not in page
    assert "Formula sheet" in page and "Covariance" in page and "Variance inflation" not in page
    assert (made / ".gitignore").read_text() == "*\n"


def test_the_key_of_each_paper_is_its_own(made):
    keys = (made / "keys.html").read_text("utf-8").split('<section class="key"')[1:]
    for paper, key in zip(papers(made), keys, strict=True):
        answers = dict(re.findall(r"<b>(\d+)</b><strong>([^<]+)", key))
        assert float(answers["7"]) == approx(0.37 * int(re.search(r"Weight (\d+)", paper)[1]))
        middle, side = re.search(r"Find (\d+) ± 4.5. Give only its <strong>(\w+)", paper).groups()
        assert float(answers["8"]) == int(middle) + {"lower": -4.5, "upper": 4.5}[side]
        options = re.findall(
            r"<li>(.*?)</li>", paper.split("Which are assumed")[1].split("</ol>")[0]
        )
        assert {options["ABCDE".index(each)] for each in answers["9"]} == {
            "Linear",
            "Independent",
            "Even",
        }


def test_both_platforms_get_the_papers_questions_in_groups(made):
    categories, (settings, groups) = (
        read_moodle(made / "moodle.xml"),
        read_canvas(made / "canvas.zip"),
    )
    assert len(categories) == len(groups) == 10
    assert [settings[name] for name in ("points_possible", "available", "hide_results")] == [
        "13",
        "false",
        "always",
    ]
    assert any(question.pictures for questions in categories.values() for question in questions)
    for in_moodle, (picked, points, in_canvas) in zip(categories.values(), groups, strict=True):
        assert picked == 1
        for paper, one, other in zip(papers(made), in_moodle, in_canvas, strict=True):
            opening = one.text.split("</p>")[0]
            assert opening in paper and opening in other.text
            assert one.points == other.points == points
            assert [p.tobytes() for p in one.pictures] == [p.tobytes() for p in other.pictures]
            assert [o[1] > 0 for o in one.options] == [o[1] > 0 for o in other.options]
            assert all(
                a[2] and a[2] in b[2] for a, b in zip(one.options, other.options, strict=True)
            )
    *_, several, essay = (questions[0] for questions in categories.values())
    assert sorted(share for _, share, _ in several.options) == approx(
        [-0.5, -0.5, 1 / 3, 1 / 3, 1 / 3]
    )
    assert [several.kind, essay.kind] == ["multichoice/several", "essay"]
    assert [group[2][0].kind for group in groups[-2:]] == [
        "multiple_answers_question",
        "essay_question",
    ]


def test_a_slip_gets_its_feedback_and_is_never_right(made):
    in_moodle = list(read_moodle(made / "moodle.xml").values())[6][0]
    in_canvas = read_canvas(made / "canvas.zip")[1][6][2][0]
    kg = int(re.search(r"Weight (\d+)", in_moodle.text)[1])
    assert in_moodle.mark(f"{kg * 0.37:.1f}")[0] == in_canvas.mark(f"{kg * 0.37:.1f}")[0] == 1
    assert in_moodle.mark(f"{kg / 0.37:.1f}") == (0, "You divided.")
    assert in_moodle.mark(f"{kg * 3.7:.1f}") == (0.5, "A slipped point.")
    assert in_canvas.mark(f"{kg / 0.37:.1f}")[0] == in_canvas.mark(f"{kg * 3.7:.1f}")[0] == 0
    assert f"{kg / 0.37:.0f}: You divided." in in_canvas.feedback["general_incorrect_fb"]


@pytest.mark.parametrize("lesson", [lesson.key for lesson in ours().lessons])
def test_every_calculation_is_marked_on_the_platforms_as_in_the_course(lesson, tmp_path):
    rng = np.random.default_rng(0)
    for generator in bank.generators(lesson):
        drawn = [generator.draw(seed).for_exams(rng) for seed in range(3)]
        questions = [question for question in drawn if not question.listed and not question.flaws()]
        if not questions:
            continue
        groups = {"One": [item_of(question) for question in questions]}
        (tmp_path / "m").write_bytes(moodle.export("Exam", groups))
        (tmp_path / "c").write_bytes(canvas.export("Exam", groups, ""))
        (in_moodle,), ((*_, in_canvas),) = (
            read_moodle(tmp_path / "m").values(),
            read_canvas(tmp_path / "c")[1],
        )
        for question, one, other in zip(questions, in_moodle, in_canvas, strict=True):
            values = [question.solved * f for f in (1, 1.004, 1.02, -1)] + [
                s.value for s in question.slips
            ]
            for typed in (f"{value:.{digits}g}" for value in values for digits in (2, 3, 6)):
                credit = question.with_digits(3).judge(float(typed)).credit
                assert one.mark(typed)[0] == credit, (generator.name, typed)
                assert other.mark(typed)[0] == (credit == 1), (generator.name, typed)


@pytest.mark.parametrize("digits", [2, 3])
def test_two_digits_earn_half_wherever_the_paper_asks_for_three(digits, tmp_path):
    item = item_of(Number("r", 0.3874, prompt="Find r.", digits=digits))
    assert "at least three significant digits" in item.html
    (tmp_path / "m").write_bytes(moodle.export("Exam", {"One": [item]}))
    ((question,),) = read_moodle(tmp_path / "m").values()
    credits = [question.mark(typed)[0] for typed in ("0.3874", "0.387", "0.39", "0.4")]
    assert credits == [1, 1, 0.5, 0]


def test_a_title_that_is_no_text_is_refused(copy):
    plan = re.sub(r"(?m)^title = .*", "title = 2027", (copy / "exam.toml").read_text("utf-8"))
    (copy / "exam.toml").write_text(plan, "utf-8")
    with pytest.raises(SystemExit, match="must stand in quotes"):
        exam(copy, "04-05")


def test_the_seed_alone_remakes_it_and_a_resit_differs(made, tmp_path):
    (tmp_path / "again").mkdir()
    shutil.copy(made / "exam.toml", tmp_path / "again")
    exam(tmp_path / "again", "4-5", "--own", made.parent / "mine.py")
    assert contents(tmp_path / "again") == contents(made)
    for name in ("first", "resit"):
        exam(tmp_path / name, "05", "--versions", 1, "--questions", 3)
    assert codes(tmp_path / "first") != codes(tmp_path / "resit")


def test_a_changed_generator_changes_no_paper_until_asked_and_no_key_is_lost(made, copy, capsys):
    (changed := copy.parent / "mine.py").write_text(OWN.replace("0.37", "0.41"), "utf-8")
    exam(copy, "04-05", "--own", changed)
    assert contents(copy) == contents(made) and not list(copy.glob("earlier*"))
    exam(copy, "04-05", "--own", changed, "--redraw", "--versions", 1)
    assert "earlier-1" in capsys.readouterr().out
    assert contents(copy / "earlier-1") == contents(made)
    assert codes(copy)[0] != codes(made)[0]


def test_a_generator_added_later_is_named_and_can_be_listed(made, copy, capsys):
    more = OWN + "def later(rng):\n    return Number('Later', 12.5, prompt='Halve 25.')\n"
    (mine := copy.parent / "mine.py").write_text(more, "utf-8")
    exam(copy, "04-05", "--own", mine)
    assert "Not asked: 'own/later'" in capsys.readouterr().out and codes(copy) == codes(made)
    plan = (copy / "exam.toml").read_text("utf-8")
    (copy / "exam.toml").write_text(plan.replace("own/dose", "05/?"), "utf-8")
    with pytest.raises(SystemExit, match="Choose from '05/"):
        exam(copy, "04-05", "--own", mine)
    (copy / "exam.toml").write_text(plan.replace("own/dose", "own/later"), "utf-8")
    exam(copy, "04-05", "--own", mine)
    assert all("Halve 25" in paper for paper in papers(copy))


def test_a_helper_among_the_generators_is_explained(tmp_path):
    (mine := tmp_path / "mine.py").write_text("def tidy(x):\n    return round(x, 2)\n", "utf-8")
    with pytest.raises(SystemExit, match=r"line 2: TypeError.* If tidy .* underscore"):
        exam(tmp_path / "new", "05", "--own", mine)


def test_a_printed_key_has_the_points_and_the_rubric(made):
    keys = (made / "keys.html").read_text("utf-8")
    assert keys.count("Out of 2") == keys.count("Out of 3") == keys.count("<small>1 point: ") == 3
    assert re.findall(r"<details open><summary>([^<]+)", keys) == ["10. Explain"]


def test_more_versions_keep_the_first(made, copy):
    exam(copy, "04-05", "--own", made.parent / "mine.py", "--versions", 4)
    assert codes(copy)[:3] == codes(made) and len(codes(copy)) == 4


def test_past_thirty_versions_the_variants_are_combined_anew():
    plan = Plan("ab", [], 300, "", "", list("abcdef"))
    dealt = drawing.deal(plan, dict.fromkeys(plan.questions, range(30)))
    assert len({tuple(version.variants) for version in dealt}) == 300
    assert len({version.variants[2] for version in dealt[60:90]}) == 30


def test_several_processes_draw_what_one_does(monkeypatch):
    plan = Plan("ab", [], 3, "", "", ["05/slope_from_summaries", "05/flaw_in_a_prediction"])
    alone = drawing.draw(plan, bank.generators("05"), {}, ours().folder)
    monkeypatch.setattr(drawing, "WORTH_A_PROCESS", 3)
    assert drawing.draw(plan, bank.generators("05"), {}, ours().folder) == alone


def test_a_stored_exam_of_format_1_gives_the_same_papers(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "released/exam", tmp_path / "exam")
    exam(folder, "05")
    assert codes(folder) == (folder / "codes.txt").read_text().split()


def test_ways_to_name_lessons():
    for words in (["01-03,07"], ["7", "1-3"], ["03–01,", "07-uncertainty"]):
        assert [each.key for each in lessons_named(ours(), words)] == ["01", "02", "03", "07"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["04-06"], "holds an exam of 10 questions"),
        (["04-05", "--versions", 5000], "1 to 1,000 versions"),
        (["04-05", "--versions", 4], "--own"),
        (["04-99"], "no lesson"),
    ],
)
def test_what_is_refused_changes_nothing(made, copy, words, cause):
    with pytest.raises(SystemExit, match=cause):
        exam(copy, *words)
    assert contents(copy) == contents(made)


def test_other_refusals(tmp_path):
    with pytest.raises(SystemExit, match="1 to 5 questions"):
        exam(tmp_path / "new", "05", "--questions", 9)
    (tmp_path / "notes.txt").touch()
    with pytest.raises(SystemExit, match="folder of its own"):
        exam(tmp_path, "05")
    (course := tmp_path / "course").mkdir()
    shutil.copy(ours().lesson(5).notebook, course)
    (course / "secret.py").write_text(OWN, "utf-8")
    with pytest.raises(SystemExit, match="Students are given"):
        exam(tmp_path / "new", "05", "--lessons", course, "--own", course / "secret.py")


@pytest.fixture(params=["short", "with every formula"])
def printed(request, made, tmp_path, monkeypatch):
    if request.param == "short":
        return made
    monkeypatch.setattr("secrets.token_hex", same_seed)
    exam(tmp_path, ours().lessons[-1].key, "--versions=3", "--questions=1")
    return tmp_path


def test_every_paper_prints_on_the_same_even_number_of_a4_pages(printed, browser):
    page = browser.new_page()
    page.goto((printed / "papers.html").as_uri())
    page.wait_for_selector(".page")
    each = page.locator("article").first.locator(".page").count()
    assert each % 2 == 0 and f"3 papers, each of {each} pages" in page.inner_text(".notice")
    assert page.evaluate(
        "[...document.querySelectorAll('.question')].every(q => q.scrollWidth <= q.clientWidth + 1)"
    )
    pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 3 * each
    assert re.search(rb"/MediaBox \[0 0 59[45][.\d]* 84[12]", pdf)
    page.close()

"""The desk beside marks.csv and `grade`: whatever happens in which order, no mark is lost."""

import csv
import io
import itertools
import json
import os
import random
import shutil
from pathlib import Path

import pytest

import lecturekit as lk
from lecturekit.teach.desk import desk as desks
from lecturekit.teach.desk import finishing, stored
from lecturekit.teach.desk.views import Views
from tests.classroom import RELEASED, Course, needs_fork, read_csv

pytestmark = needs_fork
LOST = "from absent import difference"
BOB = "bob_102_9002_quiz.ipynb"
IN_WORDS = "rubric=\"One point for the units, one for 'on average'.\""
CLOCK = itertools.count(1)


class Sitting:
    """An instructor at the desk, with no browser."""

    def __init__(self, out):
        self.desk = desks.Desk(out)

    def card(self, who, question="meaning"):
        self.desk.keep_up()
        return self.desk.states.cards_of[who][question]

    def send(self, **key):
        refused = self.desk.press([{"tab": "a", "at": next(CLOCK)} | key])
        self.desk.keep_up()
        return refused

    def set(self, who, question="meaning", **change):
        return self.send(card=self.card(who, question).id, set=change)

    def items(self):
        return list(self.desk.entries.rubrics["meaning"].items.values())

    def tick(self, who, *places):
        self.set(who, ticks=[self.items()[place].id for place in places], own="")

    def edit(self, place, **change):
        return self.send(question="meaning", item=vars(self.items()[place]) | change)

    def state(self, who, question="meaning"):
        card = self.card(who, question)
        return self.desk.states.now[card.id]


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setattr(desks, "SETTLING", 0)
    course = Course(tmp_path, monkeypatch)
    course.edit(IN_WORDS, 'rubric="1: the units. 1: on average."')
    course.hand_in(meaning="meaning = 'Heavier, by 50 g'")
    course.hand_in(BOB, "1018", difference=LOST)
    course.grade()
    return course


@pytest.fixture
def at(course):
    return Sitting(course.out)


class Spreadsheet:
    """marks.csv as it was when it was opened."""

    def __init__(self, path):
        self.path, self.rows = path, read_csv(path)

    def set(self, who, question="meaning", **cells):
        self.cell(who, question).update(cells)
        return self

    def cell(self, who, question="meaning"):
        return [r for r in self.rows if (r["student"], r["question"]) == (who, question)][-1]

    def save(self, encoding="utf-8-sig", **dialect):
        writer = csv.DictWriter(text := io.StringIO(), list(self.rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(self.rows)
        self.path.write_bytes(text.getvalue().encode(encoding, "replace"))


def written(course):
    rows = read_csv(course.marks)
    return {r["student"]: (r["mark"], r["comment"]) for r in rows if r["question"] == "meaning"}


def results(course):
    course.grade()
    return {who: (row["score"], row["status"]) for who, row in course.grades.items()}


def test_marks_reach_the_record_and_the_feedback(course, at):
    at.tick("101", 0)
    at.set("101", comment="=1+1 <b>")
    at.set("102", own="0,5")
    at.set("102", "difference", own="1")
    at.set("102", "total", accepted=True)
    assert written(course) == {"101": ("1", "'=1+1 <b>"), "102": ("0.5", "")}
    assert not at.desk.is_handed_back
    assert results(course) == {"101": ("6", "graded"), "102": ("5.5", "graded")}
    page = (course.out / "feedback/101.html").read_text("utf-8")
    assert "<li>the units (+1)</li></ul>" in page and "</b> =1+1 &lt;b&gt;" in page
    assert at.state("102", "total")["done"] and at.desk.is_handed_back


def test_repricing_changes_all_who_got_the_item_and_no_mark_set_by_hand(course, at):
    at.tick("101", 0)
    at.tick("102", 0)
    Spreadsheet(course.marks).set("102", mark="1.25").save()
    at.edit(0, points=0.5, text="grams")
    assert written(course) == {"101": ("0.5", ""), "102": ("1.25", "")}
    at.send(question="meaning", item={"id": "new", "text": "a cause", "points": -1})
    at.tick("101", 0, 2)
    assert written(course)["101"] == ("0", "")
    assert "Someone has" in at.edit(2, removed=True)[0] and at.edit(1, removed=True) == []
    assert "from −2 to 2" in at.edit(0, points=3)[0]
    assert [(i.text, i.points) for i in Sitting(course.out).items()] == [
        ("grams", 0.5),
        ("a cause", -1),
    ]


def test_ticks_follow_their_items_through_a_corrected_source(course, at):
    at.tick("101", 1)
    at.edit(1, points=0.5)
    course.edit("1: the units. 1: on average.", "1: on average. 0.5: the sign. 1: the units.")
    assert results(course)["101"] == ("5.5", "graded")
    course.edit("1: on average. 0.5", "1.5: as a mean. 0.5")
    course.edit('units.", points=2', 'units.", points=3')
    assert results(course)["101"] == ("6.5", "graded") and at.state("101")["mark"] == "1.5"
    assert [item.text for item in at.items()] == ["the units", "as a mean", "the sign"]


@pytest.mark.parametrize("desk_is", ["open", "closed"])
@pytest.mark.parametrize("stamped", [False, True])
def test_a_stale_copy_is_saved_over_the_desks_marks(course, at, desk_is, stamped):
    if stamped:
        at.tick("101", 0)
    stale = Spreadsheet(course.marks)
    at.tick("101", 0, 1)
    at.set("102", "total", accepted=True)
    stale.set("102", mark="1,5").set("101", comment="Good").save(delimiter=";")
    if desk_is == "open":
        at.desk.keep_up()
    assert results(course) == {"101": ("7", "graded"), "102": ("5.5", "graded")}
    state = Sitting(course.out).state("101")
    assert (state["mark"], state["own"], state["comment"]) == ("2", "", "Good")


def test_an_edit_counts_once_however_often_its_copy_is_saved(course, at):
    at.tick("101", 0)
    sheet = Spreadsheet(course.marks).set("101", mark="0.5")
    sheet.save()
    assert at.state("101")["own"] == "0.5"
    at.tick("101", 0, 1)
    sheet.save()
    assert at.state("101")["mark"] == "2"
    sheet.set("101", mark="1").save()
    assert at.state("101")["own"] == "1"
    Spreadsheet(course.marks).set("101", mark="").save()
    assert not at.state("101")["done"] and written(course)["101"] == ("", "")


def test_where_both_changed_one_cell_neither_is_lost(course, at):
    stale = Spreadsheet(course.marks)
    at.set("101", own="2", comment="Clear")
    stale.set("101", mark="1", comment="Units?").save()
    assert "replaced the mark 2" in at.state("101")["note"]
    assert written(course)["101"] == ("1", "Clear\nUnits?")


@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_desk_and_spreadsheet_keeps_the_last_edit(course, at, seed):
    rng, last, sheet = random.Random(seed), {}, Spreadsheet(course.marks)
    for step in range(1, 60):
        who, mark = rng.choice(["101", "102"]), f"{step / 50:g}"
        action = rng.choice(["desk", "desk", "type", "save", "reopen", "restart"])
        if action == "desk":
            at.set(who, own=mark)
        elif action == "type":
            sheet.set(who, mark=mark)
        elif action == "reopen":
            sheet = Spreadsheet(course.marks)
        elif action == "restart":
            at = Sitting(course.out)
        if action in ("type", "save"):
            rng.shuffle(sheet.rows)
            sheet.save()
        last |= {who: mark} if action in ("desk", "type") else {}
        at.desk.keep_up()
        assert {who: cells[0] for who, cells in written(course).items() if cells[0]} == last


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_comment_outlives_an_encoding_that_lacks_its_letters(course, at, encoding):
    at.set("101", own="1", comment="Café: β ≥ 0")
    Spreadsheet(course.marks).save(encoding)
    assert at.state("101")["comment"] == "Café: β ≥ 0"
    course.grade()
    assert "Café: β ≥ 0" in (course.out / "feedback/101.html").read_text("utf-8")


def test_marking_goes_on_while_excel_holds_the_file(course, at, monkeypatch):
    replace = Path.replace

    def as_on_windows(self, target):
        if target.name == "marks.csv":
            raise PermissionError(13, "Access is denied")
        return replace(self, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        at.tick("101", 0)
        assert "open in Excel" in at.desk.problem and written(course)["101"] == ("", "")
        with pytest.raises(lk.DataError, match="open in Excel"):
            course.grade()
    at.desk.keep_up()
    assert not at.desk.problem and written(course)["101"] == ("1", "")


def test_a_file_in_a_muddle_is_left_alone_until_it_is_mended(course, at):
    good = course.marks.read_bytes()
    course.marks.write_bytes(bad := good + b"101,meanin,2\r\n")
    at.tick("102", 0)
    assert "'meanin'" in at.desk.problem and course.marks.read_bytes() == bad
    course.marks.write_bytes(good.replace(b"101,meaning,", b"101,meaning,good"))
    assert "no mark out of 2" in at.state("101")["note"] and written(course)["102"] == ("1", "")


def test_grade_takes_in_what_a_killed_desk_had_not_written(course, at):
    key = {"tab": "a", "at": 5, "card": at.card("101").id, "set": {"own": "2"}}
    at.desk.press([key])
    assert written(course)["101"] == ("", "") and results(course)["101"] == ("7", "graded")
    Spreadsheet(course.marks).set("101", mark="1").save()
    (again := Sitting(course.out)).desk.press([key])  # the page never heard that it was saved
    assert again.state("101")["mark"] == "1"


def test_a_resubmission_while_the_desk_is_open(course, at):
    old = at.card("101").id
    at.tick("101", 0, 1)
    at.tick("102", 0)
    at.set("102", "total", accepted=True)
    course.hand_in(meaning="meaning = 'Lighter'")
    course.hand_in(BOB, "1018", difference=LOST, slope="slope = 7")
    assert results(course) == {"101": ("5", "needs review"), "102": ("3", "needs review")}
    assert "changed as you marked it" in at.send(card=old, set={"own": "1"})[0]
    done = [at.state(*c)["done"] for c in (["101"], ["102"], ["102", "total"])]
    assert done == [False, True, False]
    at.tick("101", 0, 1)
    at.set("102", "total", accepted=True)
    for _ in range(2):
        assert results(course) == {"101": ("7", "graded"), "102": ("3", "graded")}


def test_a_key_pressed_during_a_run_is_for_the_file_that_was_shown(course, at):
    card = at.card("102", "total")
    course.hand_in(BOB, "1018", slope="slope = 7")
    pile = (path := stored.folder(course.out) / "pile").read_bytes(), path.stat().st_mtime_ns
    course.grade()
    path.write_bytes(pile[0])  # as if that run had not quite ended
    os.utime(path, ns=(pile[1], pile[1]))
    assert at.send(card=card.id, set={"own": "7"}) == []
    assert results(course)["102"] == ("3", "needs review")


def test_a_total_from_the_desk_meets_a_corrected_key(course, at):
    at.set("102", "total", own="4")
    assert results(course)["102"] == ("4", "graded")
    course.edit('"slope",\n    slope,', '"slope",\n    2 * slope,')
    assert results(course)["102"] == ("4", "needs review")
    assert not at.state("102", "total")["done"]
    at.set("102", "total", own="2")
    assert at.state("102", "total")["done"] and results(course)["102"] == ("2", "graded")


def test_a_mark_that_is_none_is_refused(course, at):
    for mark in ["2.5", "-1", "1/2", "nan"]:
        assert "not a number from 0 to 2" in at.set("101", own=mark)[0]
    assert written(course)["101"] == ("", "")


def test_saving_the_same_marks_again_leaves_the_feedback_standing(course, at):
    at.tick("101", 0)
    Spreadsheet(course.marks).set("101", mark="0.5").save()
    course.grade()
    (sheet := Spreadsheet(course.marks)).rows.reverse()
    sheet.save(delimiter=";")
    assert at.state("101")["own"] == "0.5" and (course.out / "feedback.zip").exists()
    at.edit(0, text="other words")
    assert not Sitting(course.out).desk.is_handed_back


def test_the_page_is_told_no_name_until_it_asks(course):
    essay = "meaning = '" + "so it goes " * 68 + "'"
    course.hand_in("zoe_203_9003_Zoe Quist.ipynb", "zq77", meaning=essay)
    course.hand_in("zoe_203_9004_Quist (2).ipynb", "zq77", meaning=essay, slope="slope = 1")
    course.hand_in("yan_204_9005_quiz.ipynb", "yy88", meaning=essay)
    course.hand_in("xia_205_9006_quiz.ipynb", "yy88")
    course.grade()
    views = Views(desk := desks.Desk(course.out))
    hidden, named = ([views.card(c, n) for c in desk.states.cards.values()] for n in (False, True))
    words = [[each["who"], each["doubts"], each["cells"]] for each in hidden]
    for name in ("zoe", "quist", "zq77", "yy88", "203", "of 204"):
        assert name not in json.dumps(words).lower() and name in json.dumps(named).lower()
    assert "the same 204 words as the answer of Student " in json.dumps(words)
    order = [script.handle for script in views.order]
    assert order != sorted(order) and order != [script.handle for script in desk.pile.scripts]


def test_a_students_number_outlasts_later_submissions(course):
    before = Views(desks.Desk(course.out)).aliases
    for i in range(5):
        course.hand_in(f"new_{300 + i}_{9100 + i}_quiz.ipynb", f"n{i}")
    course.grade()
    after = Views(desks.Desk(course.out)).aliases
    assert before.items() < after.items() and len(set(after.values())) == 7


def test_a_rubric_that_quotes_each_students_own_number(course):
    course.edit('rubric="1: the units.', 'rubric=f"1: says {slope:.1f} g.')
    course.grade()
    (at := Sitting(course.out)).tick("101", 0)
    assert "says 49.2 g" in Views(at.desk).card(at.card("101"), False)["words"].values()
    course.grade()
    assert "<li>says 49.2 g (+1)" in (course.out / "feedback/101.html").read_text("utf-8")


def test_a_folder_of_the_first_version(tmp_path, monkeypatch):
    course = Course(tmp_path, monkeypatch)
    shutil.copytree(RELEASED / "submissions", course.inbox)
    shutil.copytree(RELEASED / "results", course.out)
    before, at = course.marks.read_bytes(), Sitting(course.out)
    assert (at.state("102")["mark"], at.state("102")["comment"]) == ("1.5", "Say 'on average'.")
    assert Views(at.desk).card(at.card("103"), False)["answer"] == "β ≈ 7"
    assert course.marks.read_bytes() == before
    at.send(question="meaning", item={"id": "units", "text": "units", "points": 0.5})
    at.tick("103", 0)
    assert results(course)["103"] == ("4", "graded")
    at.edit(0, points=1)
    at.set("104", "total", own="5.5")
    scores = {"101": "7", "102": "5.5", "103": "4.5", "104": "5.5"}
    assert results(course) == {who: (score, "graded") for who, score in scores.items()}


def test_a_wrong_folder_and_a_newer_one(course, tmp_path):
    with pytest.raises(lk.DataError, match="holds no results"):
        desks.Desk(course.inbox)
    (stored.folder(course.out) / "pile").write_text('{"format": 2}')
    with pytest.raises(lk.DataError, match="newer lecturekit"):
        desks.Desk(course.out)


def test_the_last_command_follows_a_folder_that_was_moved(tmp_path, monkeypatch):
    (tmp_path / "a/out").mkdir(parents=True)
    (tmp_path / "a/quiz.ipynb").touch()
    monkeypatch.chdir(tmp_path / "a")
    finishing.remember(
        Path("out"), words := ["grade", "quiz.ipynb", "in", "--out", "out"], Path("quiz.ipynb")
    )
    assert finishing.last_command(Path("out")) == (words, tmp_path / "a")
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    moved = tmp_path / "b/out"
    assert finishing.last_command(moved) == ([*words, "--out", str(moved)], tmp_path / "b")

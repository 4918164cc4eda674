"""Nothing goes up unreviewed: marks.csv, later files, changed data, and folders of version 0.1."""

import os
import shutil

import pytest

import lecturekit as lk
from lecturekit.teach.grading.handout import STAMP
from lecturekit.teach.grading.notebook import Cell, read_cells
from tests.classroom import RELEASED, Course, as_bytes, needs_fork, read_csv, text

pytestmark = needs_fork
LOST = "from absent import difference"
BOOK = "Student,ID,SIS User ID,Section,quiz (55)\nPoints Possible,,,,7\nAnn,101,1017,A,{}\nBob,102,1018,A,{}\n"
EMPTY = BOOK.format("", "")
BOB = "bob_102_9002_quiz.ipynb"


@pytest.fixture
def course(tmp_path, monkeypatch):
    return Course(tmp_path, monkeypatch)


def outcome(row):
    return row["score"], row["status"]


def test_everyone_is_out_of_the_same_total_and_waits_for_the_essay(course):
    course.hand_in()
    course.hand_in(BOB, "1018", meaning='meaning = ""')
    course.grade(EMPTY)
    assert course.upload() == EMPTY
    assert {(r["max_score"], r["to mark"]) for r in course.grades.values()} == {("7", "meaning")}
    course.mark("meaning", "1")
    course.grade(EMPTY)
    assert course.upload() == BOOK.format(6, "")
    course.mark("meaning", "0", "102")
    course.grade(EMPTY)
    assert course.upload() == BOOK.format(6, 5)
    course.grade(EMPTY, skip_written=True)
    assert course.upload() == BOOK.format(7, 7)
    course.grade()
    assert "not brought up to date: 'upload-book.csv'" in course.notes


def test_a_total_is_out_of_all_the_points(course):
    course.hand_in()
    course.grade()
    course.mark("total", "6,5")
    course.grade(EMPTY)
    assert course.upload() == BOOK.format(6.5, "")


@pytest.mark.parametrize("mark", ["7.5", "-1", "1/2", "50%", "nan", "1e0", "good"])
def test_a_mark_that_is_no_share_of_the_points_is_refused(course, mark):
    course.hand_in()
    course.grade()
    course.mark("total", mark)
    with pytest.raises(lk.DataError, match=r"row 3: the mark .* is not a number from 0 to 7"):
        course.grade()


@pytest.mark.parametrize(
    "word", ["yes", "YES", "TRUE", "1", "FALSE", "FALSCH", "nein", "0.0", "否", "not yet"]
)
def test_only_yes_ends_a_review(course, word):
    course.hand_in(difference=LOST)
    course.grade()
    course.mark("reviewed", word)
    row = course.grade()
    assert (row["status"] == "graded") == (word in ("yes", "YES", "TRUE", "1"))
    assert (row["status"] == "graded") != ("and not yes" in row["reason"])


@pytest.mark.parametrize("run_between", [True, False])
@pytest.mark.parametrize(
    ("question", "mark", "score"),
    [("reviewed", "yes", "2"), ("total", "6", "6"), ("slope", "1", "3")],
)
def test_a_mark_does_not_cover_a_later_file(course, run_between, question, mark, score):
    course.hand_in(difference=LOST)
    course.grade()
    course.mark(question, mark)
    if run_between:
        course.grade()
    course.hand_in(difference=LOST, slope="slope = 7.0")
    for _ in range(2):
        assert outcome(row := course.grade()) == ("2", "needs review")
        assert "this file came after" in row["reason"]
    course.mark(question, mark)
    if question == "slope":
        course.mark("reviewed", "yes")
    assert outcome(course.grade()) == (score, "graded")


def test_a_lost_ledger_revives_no_review(course):
    course.hand_in(difference=LOST)
    course.grade()
    course.mark("reviewed", "yes")
    shutil.rmtree(course.out / ".records")
    assert course.grade()["status"] == "graded"
    course.hand_in(difference=LOST, slope="slope = 7.0")
    for _ in range(2):
        shutil.rmtree(course.out / ".records")
        assert course.grade()["status"] == "needs review"


def test_a_review_does_not_cover_a_later_doubt(course):
    course.hand_in(student_id="1018", difference=LOST)
    course.grade()
    course.mark("reviewed", "yes")
    assert course.grade()["status"] == "graded"
    assert course.grade(EMPTY)["status"] == "needs review"


def test_a_zero_for_no_submission_does_not_cover_a_late_one(course):
    course.hand_in(BOB, "1018")
    course.grade()
    course.mark("total", "0")
    course.grade()
    assert "marks for '101', who handed nothing in" in course.notes
    course.hand_in()
    assert outcome(course.grade()) == ("5", "needs review")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "ascii"])
@pytest.mark.parametrize(
    ("first", "second"),
    [("5.0 g, p < 0.05", "-50 g, p > 0.05"), ("é: p ≤ 0.05", "é: p ≥ 0.05"), ("растёт", "падает")],
)
def test_a_written_mark_is_for_those_very_words(course, first, second, encoding):
    course.hand_in(meaning=f"meaning = {first!r}")
    course.grade()
    course.mark("meaning", "2", encoding=encoding)
    course.hand_in(meaning=f"meaning = {first!r}", slope="slope = 7.0")
    assert outcome(course.grade()) == ("5", "graded")
    course.hand_in(meaning=f"meaning = {second!r}")
    assert outcome(course.grade()) == ("5", "needs review")
    with course.marks.open("a") as file:
        file.write("101,meaning,1\n")
    assert outcome(course.grade()) == ("6", "graded")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "line", ["| 1 | 2 |", "1\t2\t3", "1;2;3", '"a","b"', "student,question,mark", "=1+1"]
)
def test_a_table_in_an_answer(course, line, delimiter):
    course.hand_in(meaning="meaning = " + repr(f"{line}\n" * 30))
    course.grade()
    course.mark("meaning", "1,5", delimiter=delimiter)
    before = course.marks.read_bytes()
    assert outcome(course.grade()) == ("6.5", "graded") and course.marks.read_bytes() == before


def test_own_marks_survive_a_spreadsheet_and_a_corrected_key(course):
    for who in ("007", "s2"):
        course.hand_in(f"{who}.ipynb", who, slope="slope = 7.0")
    course.hand_in("scan.pdf", cells=b"%PDF")
    course.grade()
    answer = read_csv(course.marks)[0]["answer"]
    edited = f"Student;Question;Mark;Comment;out_of;answer\n7;meaning;1,5;Units!;2;{answer}\n\ns2;slope;2;;;\nscan.pdf;total;3;;;\n"
    course.marks.write_text(edited)
    (course.out / "grades.csv").write_text("my own edit")
    course.edit("follow=lambda slope: 15 * slope, ", "")
    course.grade()
    found = {who: (*outcome(row), row["max_score"]) for who, row in course.grades.items()}
    assert found == {
        "007": ("3.5", "graded", "7"),
        "s2": ("4", "graded", "7"),
        "scan.pdf": ("3", "graded", "7"),
    }
    assert course.marks.read_text() == f"{edited}s2;meaning;;;2;{answer}\n"
    assert "Units!" in (course.out / "feedback/007.html").read_text()
    assert next(course.out.glob("grades-edited-*.csv")).read_text() == "my own edit"


@pytest.mark.parametrize(("question", "mark"), [("total", "7"), ("meaning", "2")])
def test_a_mark_is_out_of_the_points_that_were_shown(course, question, mark):
    course.hand_in()
    course.grade()
    course.mark(question, mark)
    course.edit("average'.\", points=2", "average'.\", points=4")
    assert f"was marked out of {mark}, and is now" in course.grade(EMPTY)["reason"]
    assert course.upload() == EMPTY
    course.mark("reviewed", "yes")
    assert outcome(course.grade()) == ("7", "graded")


@pytest.mark.parametrize(
    ("question", "mark", "changed"),
    [
        ("meaning", "2", {"meaning": "meaning = 'Other'"}),
        ("reviewed", "yes", {"slope": "slope = 7"}),
    ],
)
def test_the_same_mark_in_the_new_row_with_the_old_row_deleted(course, question, mark, changed):
    course.hand_in(difference=LOST if question == "reviewed" else "difference = 1")
    course.grade()
    course.mark(question, mark)
    course.grade()
    course.hand_in(difference=LOST if question == "reviewed" else "difference = 1", **changed)
    assert course.grade()["status"] == "needs review"
    lines = course.marks.read_text().splitlines(True)
    course.marks.write_text("".join(x for x in lines if not x.startswith(f"101,{question},{mark}")))
    course.mark(question, mark)
    assert [course.grade()["status"] for _ in range(2)] == ["graded"] * 2


def test_sorted_and_doubled_rows_change_nothing(course):
    course.hand_in(difference=LOST)
    course.grade()
    for entry in [("meaning", "1,5"), ("slope", "1"), ("reviewed", "yes")]:
        course.mark(*entry, delimiter=",")
    lines = course.marks.read_text(encoding="utf-8-sig").splitlines(True)
    for edited in (lines, sorted(lines), lines * 2, lines):
        course.marks.write_text("".join(edited))
        assert outcome(course.grade()) == ("4.5", "graded")


@pytest.mark.parametrize("name", ["1017", "Ann", "ann_101_9001_quiz.ipynb"])
def test_a_row_may_name_a_student_in_any_way_that_is_theirs_alone(course, name):
    course.hand_in()
    course.grade()
    course.mark("slope", "0", name)
    assert outcome(course.grade()) == ("3", "graded")


def test_a_long_id_is_kept_from_excels_rounding(course):
    course.hand_in("a.ipynb", "202712345678")
    course.grade()
    assert [row["student"] for row in read_csv(course.marks)] == ["'202712345678"]
    course.mark("meaning", "2", "'202712345678")
    assert outcome(course.grade()) == ("7", "graded")


@pytest.mark.parametrize(
    "saved", [";\n101,meaning,,,2,Heavier;1,5\n", '\n"101,meaning,1,,2,""Heavier, by far"""\n']
)
def test_marks_in_a_sheet_that_excel_did_not_split_are_not_passed_over(course, saved):
    course.hand_in()
    course.grade()
    course.marks.write_text(f"student,question,mark,comment,out_of,answer{saved}")
    with pytest.raises(lk.DataError, match="Text to Columns"):
        course.grade()


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("try:\n    x = len(open('my.csv').read())\nexcept OSError:\n    pass", "needs review"),
        ("try:\n    x = len(open('my.csv').read())\nexcept OSError:\n    x = 0", "needs review"),
        ("import glob\nx = len(glob.glob('Downloads/*.csv')[0])", "needs review"),
        ("import math, os\nif os.path.exists('my.csv'):\n    x = 15", "needs review"),
        ("from pathlib import Path\nx = len(list(Path('data').glob('*')))", "needs review"),
        ("import os\nprint(os.getcwd())\nx = 14", "graded"),
    ],
)
def test_a_file_that_is_missed_without_an_error(course, code, status):
    course.hand_in(difference=f"{code}\ndifference = x * slope")
    assert outcome(course.grade()) == ("4", status)


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ("difference = ...  # 745.2", "needs review"),
        (["difference = ...", "15 * slope"], "needs review"),
        (["print(15 * slope)", "difference = ..."], "needs review"),
        ("diference = 15 * slope", "needs review"),
        ("difference=...", "graded"),
        ("difference = 15 * slop", "graded"),
        ([], "graded"),
    ],
)
def test_work_at_a_blank(course, cells, status):
    course.hand_in(slope=["slope = 0", "birds.head()"], difference=cells)
    assert outcome(course.grade()) == ("2", status)


def test_corrected_wording_is_not_taken_for_an_answer(course):
    course.hand_in(difference="difference = ...")
    course.hand_in(BOB, "1018", difference=["difference = ...", text("745 g")])
    course.hand_in("cem_103_9003_quiz.ipynb", "1019")
    course.edit("By how many grams", "By how much")
    assert outcome(course.grade()) == ("4", "graded")
    assert course.grades["102"]["reason"].endswith("“745 g”")


def test_an_answer_that_the_whole_class_put_in_a_text_cell(course):
    for file, who in (("ann_101_9001_quiz.ipynb", "1017"), (BOB, "1018")):
        course.hand_in(file, who, in_kilograms=["in_kilograms = ...", text("B")])
    assert outcome(course.grade()) == ("4", "needs review")


@pytest.mark.parametrize("size", [0, 1, 40])
def test_records_that_were_cut_short(course, size):
    course.hand_in()
    course.grade()
    course.mark("meaning", "2")
    course.grade()
    for record in (course.out / ".records").iterdir():
        os.truncate(record, size)
    assert outcome(course.grade()) == ("7", "graded")


def test_a_marks_file_that_was_cut_short_is_not_added_to(course):
    course.hand_in(meaning="meaning = 'Heavier, by far'")
    course.grade()
    os.truncate(course.marks, course.marks.stat().st_size - 6)
    with pytest.raises(lk.DataError, match="cut short in row 2"):
        course.grade()


def test_an_answer_in_a_text_cell_is_put_before_the_instructor(course):
    course.hand_in(meaning=["meaning = ...", text("About 50 g for each mm.")])
    course.grade()
    assert "About 50 g for each mm." in read_csv(course.marks)[-1]["answer"]
    course.mark("meaning", "2")
    course.mark("reviewed", "yes")
    assert outcome(course.grade()) == ("7", "graded")
    course.hand_in(meaning="meaning = ...")
    assert outcome(course.grade()) == ("5", "needs review")


@pytest.fixture
def own_data(course):
    lk.load("penguins").dropna().to_csv(course.folder / "birds.csv", index=False)
    course.edit('lk.load("penguins")', 'lk.read_table("birds.csv")')
    return course


def drop_a_row(course):
    lines = (path := course.folder / "birds.csv").read_text().splitlines(True)
    path.write_text("".join(lines[:100] + lines[101:]))


def unstamped(cells):
    """As version 0.1 released it."""
    return [Cell(k, s.partition("\n")[2] if s.startswith(STAMP) else s) for k, s in cells]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (drop_a_row, "birds.csv changed"),
        (lambda c: c.edit("student_id, 60", "student_id, 61"), "the given code changed"),
        (
            lambda c: c.edit(
                "lk.plot.scatter(", "birds.drop(birds.index[0], inplace=True)\nlk.plot.scatter("
            ),
            "given code",
        ),
        (lambda c: c.edit('lk.read_table("birds.csv")', 'lk.load("penguins")'), "given code"),
    ],
)
def test_a_change_after_release_stops_the_marking(own_data, change, cause):
    own_data.hand_in()
    change(own_data)
    with pytest.raises(lk.DataError, match=cause):
        own_data.grade()
    assert not (own_data.out / "grades.csv").exists()
    assert own_data.grade(accept_changes=True)["score"]


def test_wording_keys_comments_plots_and_line_ends_may_change(own_data):
    own_data.hand_in()
    own_data.edit("Say in one or two sentences", "Explain")
    own_data.edit("import lecturekit as lk\n", "import math\nimport lecturekit as lk  # helpers\n")
    own_data.edit('"body_mass", birds)', '"body_mass", birds, line=True)')
    own_data.edit(
        'Number("difference", difference, follow=lambda slope: 15 * slope',
        'Number("difference", 1.5',
    )
    (path := own_data.folder / "birds.csv").write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert outcome(own_data.grade()) == ("4", "graded")


def test_one_odd_copy_does_not_stop_the_class(own_data):
    own_data.hand_in()
    drop_a_row(own_data)
    for i in (2, 3):
        own_data.hand_in(f"x_10{i}_900{i}_quiz.ipynb", f"s{i}")
    own_data.grade()
    assert [row["status"] for row in own_data.grades.values()] == [
        "needs review",
        "graded",
        "graded",
    ]


def test_a_data_file_or_the_same_notebook_again_is_no_second_submission(own_data):
    own_data.hand_in(cells=(cells := as_bytes(own_data.work())))
    own_data.hand_in("ann_101_9002_quiz-1.ipynb", cells=cells)
    own_data.hand_in("ann_101_9003_birds-1.csv", cells=b"a,b")
    own_data.hand_in(BOB, "1018")
    own_data.hand_in("birds.csv", cells=b"a,b")
    assert outcome(own_data.grade()) == ("5", "graded") and len(own_data.grades) == 2


def test_one_new_copy_does_not_vouch_for_those_with_no_fingerprint(own_data):
    own_data.hand_in(cells=unstamped(own_data.work(slope="slope = 7.0")))
    own_data.hand_in(
        "cem_103_9003_quiz.ipynb",
        cells=unstamped(own_data.work("s3", slope="slope = birds.body_mass.mean()")),
    )
    own_data.hand_in(BOB, "1018", slope="slope = 7.0")
    own_data.grade()
    assert [row["status"] for row in own_data.grades.values()] == [
        "needs review",
        "graded",
        "graded",
    ]


@pytest.mark.parametrize(
    "typed",
    ["slope = {}", "b = {}\nslope = b", "slope = round({}, 2)", "slope = {} * len(birds) / 60"],
)
def test_changed_data_under_a_copy_with_no_fingerprint(own_data, typed):
    birds = lk.own_rows(lk.read_table(own_data.folder / "birds.csv"), "1017", 60)
    slope = lk.regress("body_mass ~ flipper_length", birds).coef.iloc[1]
    own_data.hand_in(cells=unstamped(own_data.work(slope=typed.format(round(slope, 2)))))
    assert outcome(own_data.grade()) == ("5", "graded")
    drop_a_row(own_data)
    assert "slope may be right for an earlier 'birds.csv'" in own_data.grade()["reason"]
    assert outcome(own_data.grade(accept_changes=True)) == ("3", "graded")


@pytest.fixture
def released(course):
    shutil.copytree(RELEASED / "submissions", course.inbox)
    shutil.copytree(RELEASED / "results", course.out)
    return course


def test_a_results_folder_of_the_first_version_loses_nothing(released):
    before, marks = read_csv(RELEASED / "results/grades.csv"), released.marks.read_bytes()
    for _ in range(2):
        released.grade((RELEASED / "gradebook.csv").read_bytes())
        for row, now in zip(before, released.grades.values(), strict=True):
            assert list(now)[: len(row)] == list(row)
            if row["max_score"] == "5":  # a total of 4 was 80% then, and must not go up as 57%
                reason = f"{row['reason']}; total was marked out of 5, and is now out of 7"
                row = row | {"max_score": "7", "status": "needs review", "reason": reason}
            assert {name: now[name] for name in row} == row
    assert released.marks.read_bytes().startswith(marks)
    released.mark("reviewed", "yes", "104")
    released.grade((RELEASED / "gradebook.csv").read_bytes())
    assert not list(released.out.glob("grades-*"))
    assert [line.rpartition(",")[2] for line in released.upload().split("\n")[2:6]] == [
        "14",
        "11",
        "9",
        "8",
    ]
    assert "on average" in (released.out / "feedback/102.html").read_text()
    assert "On paper" in (released.out / "feedback/104.html").read_text()


def test_a_review_by_the_first_version_does_not_cover_a_later_file(released):
    path = released.inbox / BOB
    path.write_text(path.read_text().replace('in_kilograms = \\"B', 'in_kilograms = \\"A'))
    released.grade()
    assert outcome(released.grades["102"]) == ("4.5", "needs review")


def test_a_review_by_the_first_version_does_not_cover_a_lower_score(released):
    released.edit('"slope",\n    slope,', '"slope",\n    2 * slope,')
    released.grade()
    assert outcome(released.grades["102"]) == ("3.5", "needs review")


def test_the_first_versions_blank_copy_is_not_taken_for_answers(course):
    cells = read_cells((RELEASED / "handout/quiz.ipynb").read_bytes())
    course.hand_in(
        cells=[
            Cell(k, s.replace('id = ""', 'id = "7"').replace("slope = ...", "slope = 1"))
            for k, s in cells
        ]
    )
    assert outcome(course.grade()) == ("0", "graded")


def test_changed_given_code_under_the_first_versions_copies(released):
    released.edit("student_id, 60", "student_id, 61")
    with pytest.raises(lk.DataError, match="the given code changed"):
        released.grade()

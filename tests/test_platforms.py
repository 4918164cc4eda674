"""From a platform's download to its upload, and the instructor's own marks on the way."""

import subprocess
import sys
import time
import zipfile

import psutil
import pytest

import lecturekit as lk
from lecturekit.teach.grading import sandbox, submissions
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.grade import grade
from lecturekit.teach.grading.handout import Handout
from lecturekit.teach.grading.release import TEMPLATE
from tests.classroom import (
    CORRELATION,
    QUIZ,
    Course,
    as_bytes,
    mixed_class,
    needs_fork,
    read_csv,
    submission,
)

pytestmark = needs_fork
SOURCE = Handout(Assignment(QUIZ))
# The layout of Canvas's lib/gradebook_exporter.rb, with its row for hidden grades.
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 2 (7),Quiz (8),Current Score\r\n"
    ",,,,,,Manual Posting,\r\n"
    "    Points Possible,,,,,20.00,10.00,(read only)\r\n"
    '"Müller, A",11,0071,am,"Bio",3.00,{},50.00\r\n'
    '"B, B",12,s2,bb,Bio,4.00,{},50.00\r\n'
    '"C, C",13,s3,cc,Bio,,7.00,\r\n'
    '"D, D",14,s4,dd,Bio,,,\r\n'
    '"E, E",15,s5,ee,Bio,,,\r\n'
    '"F, F",16,s6,ff,Bio,,,\r\n'
    '"Student, Test",17,,6b1f,Bio,,,\r\n'
)
# The order of columns in Moodle's mod/assign/gradingtable.php.
MOODLE = (
    "ID;Vollständiger Name;ID-Nummer;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;"
    "Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Feedback als Kommentar\n"
    'Teilnehmer/in501;"A, Ä";s1;Abgegeben;{};"100,00";Ja;-;-;{}\n'
    'Teilnehmer/in502;B;s2;Abgegeben;;"100,00";Ja;-;"Montag, 4. Januar 2027, 09:15";Gut\n'
)
TEAMS = (
    'Identifier,"Full name",Status,Group,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)"\n'
    '"Participant 1",Ann,Submitted,"Team: A_1",{0},100.00,Yes,-,-\n'
    '"Participant 2",Bob,"No submission","Team B",,100.00,Yes,-,-\n'
    '"Participant 3",Cem,Submitted,"Team: A_1",{0},100.00,Yes,-,-\n'
    '"Participant 4",Dee,Submitted,"Default group",{1},100.00,Yes,-,-\n'
)


@pytest.fixture
def course(tmp_path, monkeypatch):
    return Course(tmp_path, monkeypatch)


def work(who, **answers):
    return as_bytes(submission(SOURCE, who, **answers))


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def grades(out):
    return {row["student"]: row for row in read_csv(out / "grades.csv")}


def test_canvas(course):
    files = {
        "mullera_11_901_quiz.ipynb": work("0071"),
        "bb_LATE_12_902_my_work_2_3-1.ipynb": work("S2", slope="slope = 7.0"),
        "cc_13_903_quiz.ipynb": work("s4"),
        "ee_15_904_a.ipynb": work("s5"),
        "ee_15_905_a.pdf": b"%PDF",
        "ff_16_text.html": b"<p>",
        "stranger_99_906_a.ipynb": work("s9"),
        "__MACOSX/._x": b"",
    }
    course.inbox = zipped(course.folder / "in.zip", files)
    course.grade("\ufeff" + CANVAS.format("", ""), skip_written=True)
    assert course.upload() == "\ufeff" + CANVAS.format(10, 6)
    reasons = {student: row["reason"] for student, row in course.grades.items()}
    assert (reasons["11"], reasons["12"], reasons["99"]) == ("", "", "not in the gradebook")
    assert "typed ID s4" in reasons["13"] and "2 files" in reasons["15"]
    assert "a web page" in reasons["16"] and "left as they were: 'D, D'" in course.notes


def one_row(column="quiz (55)", possible="10.00", cell="", mark=","):
    rows = [["Student", "ID", "SIS Login ID", "Section", column]]
    rows += [
        ["    Points Possible", "", "", "", possible],
        ["Ann", "101", "ann@example.edu", "A", cell],
    ]
    return "".join(mark.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("book", "uploaded"),
    [
        ({}, "6"),
        ({"column": "Do longer flippers carry heavier penguins (9)"}, "6"),
        ({"possible": '"1,000.00"'}, "600"),
        ({"possible": '"1,000"'}, "600"),
        ({"possible": "1.002,50", "mark": ";"}, '"601,5"'),
        ({"possible": "1\xa0000,00", "mark": ";"}, "600"),
        ({"possible": "0.00"}, "3"),
        ({"cell": "9.00"}, "6"),
        ({"cell": "EX"}, "EX"),
        ({"cell": "ex"}, "ex"),
        ({"cell": "N/A"}, "N/A"),
        ({"cell": "Excused"}, "Excused"),
        ({"cell": "B+"}, "B+"),
    ],
)
def test_a_canvas_cell(course, book, uploaded):
    course.hand_in(slope="slope = 7.0")
    course.grade(one_row(**book), skip_written=True)
    assert course.upload() == one_row(**book | {"cell": uploaded})


@pytest.mark.parametrize("column", ["Midterm (7)", "quiz 2 (7)", "quiz1 (7)", "Pop quiz (7)"])
def test_another_assignments_column_is_never_guessed(course, column):
    course.hand_in()
    with pytest.raises(lk.DataError, match="--column"):
        course.grade(one_row(column, cell="4"))
    course.grade(one_row(column), column=column.removesuffix(" (7)"), skip_written=True)
    assert course.upload() == one_row(column, cell="10")


@pytest.mark.parametrize(
    ("names", "cells", "in_review"),
    [
        ("SIS Login ID", ["a@x.edu", "b@x.edu", "c@x.edu", "d@x.edu"], []),
        ("SIS Login ID", ["s0@x.edu", "s1@x.edu", "s2@x.edu", "s9@x.edu"], ["3"]),
        ("SIS User ID,SIS Login ID", ["80,a", "81,b", "82,c", "83,d"], []),
        ("SIS User ID,SIS Login ID", ["s0,a", "s1,b", ",c", "x,s3"], []),
        ("SIS User ID,SIS Login ID", ["s1,a", "s0,b", "s2,c", "s3,d"], ["0", "1"]),
    ],
)
def test_typed_ids_are_checked_against_a_column_that_holds_them(course, names, cells, in_review):
    book = f"LastName,FirstName,ID,{names},Section,quiz (5)\n"
    for i, cell in enumerate(cells):
        course.hand_in(f"n_{i}_9{i}_quiz.ipynb", f"s{i}")
        book += f"Student {i},F,{i},{cell},A,\n"
    course.grade(book)
    assert [who for who, row in course.grades.items() if row["status"] != "graded"] == in_review


def test_moodle_in_german_with_a_roster(course):
    slips = {
        "z_scores": "def z_scores(v):\n    return (v - v.mean()) / v.std()",
        "slope": "slope = 7.0",
    }
    course.hand_in("A, A\u0308_501_assignsubmission_file_/a.ipynb", "s1", **slips)
    course.hand_in("A, A\u0308_501_assignsubmission_onlinetext_/onlinetext.html", cells=b"<p></p>")
    course.hand_in("B_502_assignsubmission_file_a.ipynb", "s7")
    (roster := course.folder / "r.csv").write_text("Class of 2027\n\nname;id\nX;S1\nB;S2\n")
    course.grade(MOODLE.format("", "").encode("cp1252"), roster=roster, skip_written=True)
    uploaded = (course.out / "upload-book.csv").read_bytes()
    assert uploaded == MOODLE.format(50, "2.5 of 5 points.").encode("cp1252")
    assert "not in the roster" in course.grades["502"]["reason"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("2.5 of 5 points.", "5 of 5 points."),
        ("<p>2.5 of 7 points. See me.</p>", "<p>5 of 5 points. See me.</p>"),
        ("Late: 1 of 5 points.", "Late: 1 of 5 points."),
        ("Well done. 2.5 of 5 points.", "Well done. 5 of 5 points."),
    ],
)
def test_a_regrade_renews_our_comment_and_keeps_the_instructors(course, before, after):
    course.hand_in("A Ä_501_assignsubmission_file/a.ipynb", "s1")
    course.grade(MOODLE.format('"50,00"', before), skip_written=True)
    assert course.upload() == MOODLE.format(100, after)


def test_an_instructors_comment_that_reads_like_ours(course):
    course.hand_in("A Ä_501_assignsubmission_file/a.ipynb", "s1")
    course.grade(
        MOODLE.format("", comment := "0 of 2 points. That is the essay"), skip_written=True
    )
    assert course.upload() == MOODLE.format(100, comment)


@pytest.mark.parametrize("header", [TEAMS.partition("\n")[0], "a,b,c,d,e,f,g,h,i"])
def test_a_groups_grade_goes_to_its_members(course, header):
    book = f"{header}\n" + TEAMS.partition("\n")[2]
    course.hand_in("Team A 1_2_assignsubmission_file/quiz.ipynb")
    course.hand_in("Default group_assignsubmission_file/quiz.ipynb", "1018", slope="slope = 7.0")
    course.grade(book.format("", ""), skip_written=True)
    assert course.upload() == book.format(100, 60)


@pytest.mark.parametrize("file", ["Team Z_2_assignsubmission_file/q.ipynb", "bob_2_9001_q.ipynb"])
def test_a_number_alone_sends_no_grade_to_a_stranger(course, file):
    course.hand_in(file)
    book = TEAMS.format("", "")
    assert course.grade(book, skip_written=True)["status"] == "needs review"
    course.mark("reviewed", "yes", "2")
    course.grade(book, skip_written=True)
    assert course.upload() == book


def test_groups_whose_names_differ_only_in_signs(course):
    book = TEAMS.replace("Team: A_1", "Lab 1.1").replace("Team B", "Lab 11")
    course.hand_in("Lab 1.1_2_assignsubmission_file/quiz.ipynb")
    course.grade(book.format("", ""), skip_written=True)
    assert course.upload() == book.format(100, "")


def test_a_locked_grade_is_left_and_named(course):
    course.hand_in("Dee_4_assignsubmission_file/quiz.ipynb")
    course.grade(book := TEAMS.format("", "40.00").replace("Yes", "No"), skip_written=True)
    assert course.upload() == book and "locked grade or two scores: 'Participant 4" in course.notes


def test_a_scale_of_numbers_is_not_taken_for_points(course):
    course.hand_in("B_502_assignsubmission_file/quiz.ipynb")
    book = 'ID,Name,Status,Bewertung,Skala,a,b,c\nTeilnehmer/in502,B,Abgegeben,3,"1\n2\n3",Ja,-,-\n'
    with pytest.raises(lk.DataError, match="leave out --gradebook"):
        course.grade(book)


def test_blind_marking_in_moodle(course):
    book = 'Identifier,Status,Grade,"Maximum Grade",a,b\n"Participant 7",Submitted,{},20.00,Yes,-\n'
    course.hand_in("Participant_7_assignsubmission_file/quiz.ipynb")
    course.grade(book.format(""), skip_written=True)
    assert course.upload() == book.format(20)


def test_students_text_stays_text_and_zip_names_go_nowhere(course, tmp_path):
    files = {
        "../../escape.ipynb": work("=1+1", meaning="meaning = '@SUM(A1) <script>x</script>'"),
        "/<img src=x>.ipynb": work("../<b>", difference="difference = '<script>y</script>'"),
    }
    grade(QUIZ, zipped(tmp_path / "in.zip", files), out := tmp_path / "a/b/out")
    assert set(grades(out)) == {"'=1+1", "../<b>"}
    assert read_csv(out / "marks.csv")[0]["answer"].startswith("'@SUM")
    pages = list(out.rglob("*.html"))
    assert len(pages) == 3 and not any(
        "<script" in p.read_text() or "../<b>" in p.read_text() for p in pages
    )
    assert all(
        p.is_relative_to(out)
        for p in tmp_path.rglob("*")
        if p.is_file() and p.name not in ("in.zip", "quiz.ipynb")
    )


def test_limits_of_a_zip(tmp_path):
    big = zipped(tmp_path / "big.zip", {"a.ipynb": bytes(submissions.MAX_FILE_BYTES + 1)})
    with pytest.raises(lk.DataError, match="over 50 MB"):
        submissions.read(big, "a.ipynb")
    many = zipped(
        tmp_path / "many.zip", {f"{i}.ipynb": b"" for i in range(submissions.MAX_FILES + 1)}
    )
    with pytest.raises(lk.DataError, match="over 20,000 files"):
        submissions.find(many, [])


def test_who_a_file_name_points_to(tmp_path):
    def found(*names):
        return [
            s.sender.number
            for s in submissions.find(
                zipped(tmp_path / f"{len(names)}.zip", dict.fromkeys(names, b"")), []
            )
        ]

    assert found("anon_x7Ab_55_a.ipynb", "anon_LATE_k2_56_a.ipynb") == ["anon_k2", "anon_x7Ab"]
    assert found(*(f"hw_2027_0{i}_final.ipynb" for i in range(3))) == [""] * 3


def test_an_interrupted_run_goes_on_where_it_stopped(tmp_path):
    (folder := tmp_path / "in").mkdir()
    for i in range(8):
        (folder / f"{i}.ipynb").write_bytes(
            work(f"s{i}", difference="import time; time.sleep(0.4)\ndifference = 15 * slope")
        )
    command = [
        sys.executable,
        "-m",
        "lecturekit",
        "grade",
        QUIZ,
        folder,
        "--out",
        out := tmp_path / "out",
    ]
    with subprocess.Popen(command) as run:
        while not (done := {p: p.stat().st_mtime_ns for p in out.glob(".records/*.json")}):
            assert run.poll() is None
            time.sleep(0.02)
        workers = psutil.Process(run.pid).children(recursive=True)
        run.kill()
    subprocess.run(command, check=True)
    assert [row["score"] for row in grades(out).values()] == ["5"] * 8
    assert all(path.stat().st_mtime_ns == changed for path, changed in done.items())
    assert all(p.status() == psutil.STATUS_ZOMBIE for p in psutil.wait_procs(workers, 1)[1])


def test_a_run_that_cannot_write_names_the_file_and_goes_on_later(tmp_path):
    download = zipped(tmp_path / "in.zip", {"a.ipynb": work("s1")})
    command = ["-m", "lecturekit", "grade", QUIZ, download, "--out", out := tmp_path / "out"]
    limited = ["sh", "-c", 'ulimit -f 8; exec "$@"', "sh", sys.executable, *command]
    run = subprocess.run(limited, capture_output=True, text=True)
    assert run.returncode == 1 and str(out) in run.stderr and "Traceback" not in run.stderr
    grade(QUIZ, download, out)
    assert grades(out)["s1"]["score"] == "5"


@pytest.mark.skipif(sys.platform != "linux", reason="takes Landlock away")
def test_without_confinement_nothing_runs_unasked(tmp_path, monkeypatch):
    monkeypatch.setattr(
        sandbox, "START", f"import sys; sys.modules['landlock'] = None; {sandbox.START}"
    )
    trace = tmp_path / "ran"
    download = zipped(
        tmp_path / "in.zip", {"a.ipynb": work("s1", meaning=f"open({str(trace)!r}, 'w')")}
    )
    with pytest.raises(PermissionError, match="--unconfined"):
        grade(QUIZ, download, tmp_path / "out")
    assert not trace.exists()
    grade(QUIZ, download, tmp_path / "out", sandbox.Limits(confined=False))
    assert trace.exists()


def test_a_key_that_student_code_could_read_stops_the_marking(tmp_path):
    with pytest.raises(lk.DataError, match="could read template"):
        grade(TEMPLATE, zipped(tmp_path / "in.zip", {"a.ipynb": work("s1")}), tmp_path / "out")


def test_a_mixed_class_of_300_by_the_guides_command(tmp_path):
    expected = mixed_class(tmp_path, 300)
    command = [
        "grade",
        CORRELATION,
        "submissions.zip",
        "--gradebook",
        "gradebook.csv",
        "--out",
        "results",
        "--skip-written",
    ]
    subprocess.run([sys.executable, "-m", "lecturekit", *command], cwd=tmp_path, check=True)
    upload = read_csv(tmp_path / "results/upload-gradebook.csv")[1:]
    assert {row["ID"]: row["Correlation (1)"] for row in upload} == expected
    assert len(list((tmp_path / "results/feedback").iterdir())) == 300

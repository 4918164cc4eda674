"""feedback.zip, delivered by our own statement of the rules in Canvas's and Moodle's importers."""

import re
import zipfile

import nbformat
import pytest
from markdown_it import MarkdownIt

import lecturekit as lk
from lecturekit.teach.desk.desk import Desk
from tests.classroom import Course, needs_fork

pytestmark = needs_fork


@pytest.fixture
def course(tmp_path, monkeypatch):
    return Course(tmp_path, monkeypatch)


def packed(course):
    with zipfile.ZipFile(course.out / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def canvas_reads(name, groups):
    """Whose submission and which attachment a name stands for."""
    group = next((group + "_" for group in groups if name.startswith(group + "_")), "")
    parts = [part for part in name.removeprefix(group).split("_") if part != "LATE"]
    numbers = parts[1:] if parts[0] == "anon" else [part for part in parts if part.isdecimal()]
    return None if parts[-1].startswith("link") else tuple(numbers[:2])


def moodle_reads(name):
    _, number, kind, plugin, file = name.split("_", 4)
    assert (kind, plugin, file) == ("assignsubmission", "file", "feedback.html")
    assert name[0] not in ".~" and "/" not in name
    return number


def hand_in_all(course, files):
    """Each is known by what they wrote."""
    for i, file in enumerate(files):
        course.hand_in(file, f"s{i}", meaning=f'meaning = "written by {i}"')


def writer(content):
    (found,) = re.findall(r"written by (\d+)", content)
    return int(found)


def test_canvas_gives_each_their_own_notebook(course):
    files = {
        "müllerzoë_11_901_quiz.ipynb": ("11", "901"),
        "bb_LATE_12_902_my_work_2_3-1.ipynb": ("12", "902"),
        "anon_aB3x9_903_quiz.ipynb": ("aB3x9", "903"),
        "LATE_anon_48213_904_quiz.ipynb": ("48213", "904"),
        "team_7_15_905_quiz.ipynb": ("15", "905"),
        "李明_16_906_linked.ipynb": ("16", "906"),
        "gg_17_908_final.ipynb": ("17", "908"),
    }
    hand_in_all(course, files)
    course.hand_in("gg_17_907_data.csv", cells=b"x,y")
    course.grade(skip_written=True)
    delivered = {canvas_reads(name, ["team_7"]): text for name, text in packed(course).items()}
    assert {who: writer(text) for who, text in delivered.items()} == {
        who: i for i, who in enumerate(files.values())
    }
    # Canvas hands it over under the name of the student's own file, so it must be a notebook.
    for text in delivered.values():
        nbformat.validate(notebook := nbformat.reads(text, 4))
        assert {cell.cell_type for cell in notebook.cells} == {"markdown"}


def test_what_canvas_cannot_answer_is_named(course):
    course.hand_in()
    course.hand_in("bob_102_9002_scan.pdf", cells=b"%PDF")
    course.hand_in("cem_103_text.html", cells=b"<p>")
    course.grade(skip_written=True)
    assert "Left out until they are final: 2" in course.notes
    for student in ("102", "103"):
        course.mark("total", "3", student)
    course.grade(skip_written=True)
    assert len(packed(course)) == 1
    assert re.search("yourself.*feedback/102.html.*feedback/103.html", course.notes)


def test_moodle_gives_each_their_own_page(course):
    files = {
        "Zoë O'Neil_501_assignsubmission_file/quiz.ipynb": "501",
        "Participant_502_assignsubmission_file_/a_7_assignsubmission_file.ipynb": "502",
        "李 明_503_assignsubmission_file_quiz_501.ipynb": "503",
        "download/~Dee_504_assignsubmission_file/deep/quiz.ipynb": "504",
    }
    hand_in_all(course, files)
    course.hand_in("Participant_502_assignsubmission_onlinetext/onlinetext.html", cells=b"<p>")
    course.grade(skip_written=True)
    delivered = {moodle_reads(name): text for name, text in packed(course).items()}
    assert {who: writer(text) for who, text in delivered.items()} == {
        who: i for i, who in enumerate(files.values())
    }
    assert delivered["501"] == (course.out / "feedback/501.html").read_text("utf-8")
    assert not re.search(r'(src|href)="(?!data:)|<script', delivered["501"])


def test_no_importer_of_moodles_gives_a_groups_page_to_an_outsider(course):
    teams = {"1": "A", "2": "B", "3": "B", "4": "C", "5": "Default group"}
    numbers = {"2": "A", "3": "B", "9": "C"}
    names = ["A_2", "B_3", "C_9", "Default group"]
    hand_in_all(course, [f"{name}_assignsubmission_file/quiz.ipynb" for name in names])
    book = 'Identifier,"Full name",Status,Group,Grade,"Maximum Grade"\n' + "".join(
        f"Participant {i},Person {i},Submitted,{team},,100\n" for i, team in teams.items()
    )
    course.grade(book, skip_written=True)
    delivered = {moodle_reads(name): "ABC"[writer(text)] for name, text in packed(course).items()}
    for number, team in delivered.items():
        assert numbers[number] == team and teams.get(number, team) == team
    assert set(delivered.values()) == {"B", "C"} and "feedback/2.html" in course.notes


def test_the_key_is_there_only_on_request(course):
    birds = lk.own_rows(lk.load("penguins").dropna(), "1017", 60)
    slope = birds.cov(numeric_only=True).body_mass.flipper_length / birds.flipper_length.var()
    secrets = [f"{slope:.6g}", "difference = 15 * slope", "B: The slope", "One point for the units"]
    course.hand_in(slope="slope = 7", difference="", in_kilograms='in_kilograms = "A"')
    for solutions in (False, True, False):
        course.grade(skip_written=True, solutions=solutions)
        for text in (*packed(course).values(), (course.out / "feedback/101.html").read_text()):
            assert [secret in text for secret in secrets] == [solutions] * 4


def test_the_zip_never_outlives_the_marks_in_it(course):
    course.hand_in()
    course.grade()
    assert not (course.out / "feedback.zip").exists()
    course.mark("meaning", "1")
    course.grade()
    assert "6 of 7 points" in str(packed(course))
    course.mark("slope", "0")
    course.grade()
    assert "4 of 7 points" in str(packed(course))
    course.mark("difference", "many")
    with pytest.raises(lk.DataError):
        course.grade()
    assert not (course.out / "feedback.zip").exists()


@pytest.mark.parametrize("then", ["the desk is opened", "grade fails"])
def test_no_upload_is_left_once_an_edit_by_hand_has_been_seen(course, then):
    book = "Student,ID,SIS User ID,Section,quiz (1)\nPoints Possible,,,,7\nAnn,101,1017,A,\n"
    course.hand_in()
    course.grade(book)
    course.mark("meaning", "1")
    course.grade(book)
    Desk(course.out).keep_up()
    assert (before := course.upload()).endswith("A,6\n")
    course.mark("slope", "0")
    if then == "grade fails":
        with pytest.raises(lk.DataError):
            course.grade(book, column="absent")
    else:
        Desk(course.out).keep_up()
    assert not [*course.out.glob("upload-*"), *course.out.glob("*.zip")]
    assert (course.out / "outdated-upload-book.csv").read_text() == before
    course.grade(book)
    assert course.upload().endswith("A,4\n") and not list(course.out.glob("outdated-*"))


def test_a_zip_of_the_instructors_own_is_kept(course):
    course.hand_in()
    course.out.mkdir()
    (course.out / "feedback.zip").write_bytes(b"mine")
    course.grade(skip_written=True)
    assert [path.read_bytes() for path in course.out.glob("feedback-kept-*")] == [b"mine"]


def test_a_students_text_stays_text_in_a_notebook(course):
    course.hand_in(meaning="meaning = " + repr("a\n\n# big\n\n</pre><img src=x> $x$ *y*"))
    course.grade(skip_written=True)
    (text,) = packed(course).values()
    source = nbformat.reads(text, 4).cells[-1].source
    html = MarkdownIt().render(source)
    assert "&lt;img src=x&gt;" in html and not re.search("<h1|<img|<em|[$]", html)


def test_the_desk_removes_the_zip_when_a_mark_changes(course):
    course.hand_in()
    course.grade()
    course.mark("meaning", "1")
    course.grade()
    (desk := Desk(course.out)).keep_up()
    assert "6 of 7 points" in str(packed(course))
    card = desk.states.cards_of["101"]["meaning"].id
    assert not desk.press([{"card": card, "set": {"own": "2"}, "tab": "t", "at": 1}])
    desk.keep_up()
    assert not (course.out / "feedback.zip").exists()
    course.grade()
    desk.keep_up()
    assert "7 of 7 points" in str(packed(course))

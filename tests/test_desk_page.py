"""The desk in a browser, by keyboard alone: from a platform's download to its two uploads."""

import re
import subprocess
import sys
import zipfile
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe

from lecturekit import cli
from lecturekit.teach.grading.release import TEMPLATE
from tests.classroom import Course, as_bytes, needs_fork, read_csv
from tests.waiting import expect

pytestmark = needs_fork
MARKUP = "<img src=x onerror=document.title=1><b>Heavier</b>"
CLASS = {
    "Ann": {"meaning": "meaning = 'On average 50 g for each mm'"},
    "Bob": {"meaning": f"meaning = {MARKUP!r}", "difference": "from absent import difference"},
    "Cem": {"meaning": "meaning = 'About 50 g'", "difference": "difference = 10 * slope"},
}
CANVAS = (
    "{name}_{number}_90{number}_{file}",
    "Student,ID,SIS User ID,Section,quiz (55)\nPoints Possible,,,,100",
    "{name},{number},s{number}0,A,",
    "quiz (55)",
    "{name}_{number}_90{number}_quiz_feedback.ipynb",
)
MOODLE = (
    "{name}_{number}_assignsubmission_file/{file}",
    'Identifier,"Full name","ID number",Status,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)","Feedback comments"',
    '"Participant {number}",{name},s{number}0,Submitted,,100.00,Yes,-,-,',
    "Grade",
    "{name}_{number}_assignsubmission_file_feedback.html",
)
PEOPLE = [{"name": name, "number": number} for number, name in enumerate(CLASS, 101)]


def download(course, platform):
    """Write a platform's zip and gradebook. Returns the command that marks them."""
    file, head, row = platform[:3]
    with zipfile.ZipFile(course.folder / "in.zip", "w") as archive:
        for who in PEOPLE:
            cells = course.work(f"s{who['number']}0", **CLASS[who["name"]])
            archive.writestr(file.format(file="quiz.ipynb", **who), as_bytes(cells))
        archive.writestr(file.format(file="my data.csv", **PEOPLE[0]), "a,b")
    (course.folder / "book.csv").write_text("\n".join([head, *(row.format(**p) for p in PEOPLE)]))
    return ["grade", "quiz.ipynb", "in.zip", "--gradebook", "book.csv", "--out", "out"]


@contextmanager
def desk(out):
    """It ends by being killed."""
    command = [sys.executable, "-m", "lecturekit", "mark", out, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/[0-9a-f]{48}/", server.stdout.readline())[0]
        finally:
            server.kill()


def press(page, *keys):
    for key in keys:
        page.wait_for_selector(
            "#marking:not([hidden]) [data-card][tabindex]:not([data-card='']), #finish:not([hidden])"
        )
        page.keyboard.press(key)


def write(page, key, text):
    press(page, key)
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def turn_to(page, words):
    """Go to the answer or review that holds these words."""
    press(page, *["ArrowLeft"] * 2)
    for _ in range(3):
        page.wait_for_selector("#script:not([data-card=''])")
        if words in page.inner_text("#script"):
            return
        press(page, "ArrowRight")
    pytest.fail(f"Nothing shows {words!r}")


@pytest.fixture
def context(browser):
    errors = []
    with browser.new_context() as context:
        context.on("weberror", lambda error: errors.append(error.error))
        yield context
    assert errors == []


@pytest.mark.parametrize("platform", [CANVAS, MOODLE], ids=["Canvas", "Moodle"])
def test_from_the_download_to_the_two_uploads(context, tmp_path, monkeypatch, platform):
    monkeypatch.chdir(tmp_path)
    course = Course(tmp_path, monkeypatch, TEMPLATE)  # 7 automatic points, an essay for 2, a plot
    cli.main(command := download(course, platform))
    with desk(course.out) as address:
        (page := context.new_page()).goto(address)
        turn_to(page, "Heavier")
        expect(page.locator("#answer")).to_have_text(MARKUP)
        assert not re.search("Ann|Bob|Cem|s10.0", page.inner_text("body"))
        write(page, "c", "Give the units.")
        press(page, "0")
        turn_to(page, "About 50 g")
        press(page, "1", "c", "ArrowDown", "Enter", "Enter")
        expect(page.locator("#answer")).to_contain_text("On average")
        expect(page.locator("#numbers")).to_contain_text("Right for their data")
        expect(page.locator("#plots img")).to_have_count(1)
        press(page, "f")

        expect(page.locator("#answer img")).to_be_visible()
        assert page.locator("#answer img").evaluate("image => image.naturalWidth") > 500
        press(page, "Shift+Digit1", "s", "s")

        expect(page.locator("#doubts")).to_contain_text("No module named 'absent'")
        expect(page.locator("#cells pre")).to_have_text("from absent import difference")
        press(page, "n")
        expect(page.locator("#who")).to_contain_text("Bob")
        write(page, "t", "7")
        expect(page.locator("#left")).to_have_text("Everything is marked and reviewed.")

        # The units are worth less, and the other item more. Ann has both, and Cem the units alone.
        press(page, "q", "r", *["Shift+Tab"] * 3)
        page.keyboard.type("0.5")
        press(page, "Tab", "Tab")
        page.keyboard.type("1,5")
        press(page, "Enter")
        saved(page)

        # The key is corrected, so that Cem's difference is right, and everyone's option is wrong.
        course.edit("15 * slope", "10 * slope")
        course.edit('wrong("The correlation"', 'right("The correlation"')
        course.edit('right("The slope"', 'wrong("The slope"')
        cli.main(command)
        expect(page.locator("[data-tab='to review']")).to_contain_text("0 of 1")
        press(page, "q", "q")
        expect(page.locator("#doubts")).to_contain_text("before in_kilograms went from 1 to 0")
        write(page, "t", "6")

        expect(page.locator("#standing")).to_contain_text("do not have your latest marks")
        press(page, "Enter")
        expect(page.locator("#said .upload")).to_have_count(2)
        expect(page.locator("#standing")).to_contain_text("have every mark")

    grades = [row[platform[3]] for row in read_csv(course.out / "upload-book.csv")]
    assert grades[-3:] == ["80", "60", "75"]
    with zipfile.ZipFile(course.out / "feedback.zip") as archive:
        names = [platform[4].format(**who) for who in PEOPLE]
        assert sorted(archive.namelist()) == names
        _, bob, cem = (archive.read(name).decode() for name in names)
    assert "6 of 10 points" in bob and "&lt;img src=x" in bob and "<img src=x" not in bob
    for words in ("7.5 of 10 points", "Gives the units (+0.5)", "Give the units.", "Your plot"):
        assert words in cem


def test_no_key_is_lost(context, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    course = Course(tmp_path, monkeypatch)  # its rubric is in words, so digits are marks
    cli.main(download(course, CANVAS))
    with desk(course.out) as address:
        (page := context.new_page()).goto(address)
        assert context.request.get(re.sub("[0-9a-f]{48}", "0" * 48, address)).status == 403
        turn_to(page, "About 50 g")
        expect(page.locator("#advice")).to_contain_text("One point for the units")
        assert [found["id"] for found in Axe().run(page).response["violations"]] == []
        press(page, "2", "z", "1", "b", "c")
        page.keyboard.type("Half a sent")
        page.reload()
        expect(page.locator("#comment")).to_have_value("Half a sent")
        expect(page.locator("#own")).to_have_value("1")

        (other := context.new_page()).goto(address)
        turn_to(other, "On average")
        write(other, "m", "1,5")
        other.close()
        expect(page.locator("[data-tab=meaning]")).to_contain_text("2 of 3")
        turn_to(page, "Heavier")
        saved(page)

    press(page, "0")
    expect(page.locator("#saved")).to_have_text("1 key not saved yet")
    page.close()
    with desk(course.out) as again:
        (page := context.new_page()).goto(again)
        expect(page.locator("[data-tab=meaning]")).to_contain_text("3 of 3")
        saved(page)
        page.click("[data-tab=meaning]")
        turn_to(page, "About 50 g")
        press(page, "c")
        monkeypatch.setitem(CLASS, "Cem", {"meaning": "meaning = 'Lighter'"})
        cli.main(download(course, CANVAS))
        expect(page.locator("#moved")).to_be_visible()
        page.keyboard.type("ence, of 2")
        page.keyboard.press("Escape")
        expect(page.locator("#answer")).to_have_text("Lighter")
        expect(page.locator("#how")).to_have_text("Not marked")
    rows = [row for row in read_csv(course.marks) if row["question"] == "meaning"]
    assert [(row["mark"], row["comment"]) for row in rows] == [
        ("1.5", ""),
        ("0", ""),
        ("1", "Half a sent"),
        ("", ""),
    ]


def test_fields_open_before_the_answer_comes_and_counts_follow(context, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    course = Course(tmp_path, monkeypatch, TEMPLATE)
    cli.main(download(course, CANVAS))
    with desk(course.out) as address:
        held, answers = [], re.compile(r"/[0-9a-f]{12}$")
        (page := context.new_page()).route(answers, lambda route: held.append(route))
        page.goto(address)
        expect(page.locator("#who")).to_have_text("…")
        page.keyboard.press("r")
        expect(page.locator("#editor")).to_be_visible()
        for key in ["Escape", "f", "c", *"Fine", "Enter"]:
            page.keyboard.press(key)
        expect(page.locator("#comment")).to_have_value("Fine")
        expect(page.locator("#count")).to_have_text("3 of 3 to go")
        page.unroute(answers)
        page.reload()

        press(page, "f", "f", "z")
        for _ in range(2):  # as they were kept up, and as they are counted afresh
            saved(page)
            expect(page.locator("#count")).to_have_text("2 of 3 to go")
            expect(page.locator("#items small").first).to_have_text("1 got it")
            expect(page.locator("#bank button")).to_have_text("Fine1×")
            page.reload()

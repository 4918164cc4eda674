"""Whole lessons given with `present --vote`: a projector, a speaker's window and three phones."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
import segno
from axe_playwright_python.sync_playwright import Axe

from lecturekit.cli import main
from lecturekit.exercises import bank
from lecturekit.teach.voting.relay import KEY_VARIABLE
from tests.browser import free_port, serve, write_notebook
from tests.waiting import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Presses the clicker until a vote is on the screen, or the deck has ended.
ONWARD = """async () => {
  const open = () => document.querySelector("section.present .vote[data-stage=first]");
  while (!open() && (!Reveal.isLastSlide() || Reveal.availableFragments().next)) {
    dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
    await new Promise((done) => setTimeout(done));
  }
  return Boolean(open());
}"""
FITS = "document.querySelector('section.present .sheet').offsetHeight <= 690"
OWN_QUESTIONS = """
from lecturekit.exercises import *
from lecturekit.explore import Panel, Scene, points
DOTS = Scene([Panel([points([1, 2], [2, 1])], (0, 3), (0, 3))], "Two points")
QUESTIONS = [
    Several("90.1", "Tick <b>two</b>.", [right("a", "A."), wrong("b", "Not b."), right("c", "C.")], shows=DOTS),
    Number("90.2", -1.5, [Slip(3, "That is double.")], prompt="The slope?"),
]
"""
OWN_ROOM = """
from lecturekit.explore import Panel, Scene, Slider
from lecturekit.teach.voting.activities import Guess
PANEL = Panel([], (0, 1), (0, 1))
ACTIVITIES = [
    Guess(after="90.2", headline="Guess", finding="Found", task="How many?", panel=PANEL,
          slider=Slider("Beans", [10, 20, 30]),
          together=lambda beans, explained: Scene([PANEL], f"{beans} {explained and 1 / (30 - sum(beans))}")),
]
"""


class Hall:
    def __init__(self, browser, url):
        self.errors, self.contexts = [], []
        self.screen = self.window(browser, url, viewport={"width": 640, "height": 360})
        shown = self.screen.locator(".vote-address:has-text('127.0.0.1')").first
        self.address = f"http://{shown.text_content()}"
        with self.screen.expect_popup() as popup:
            self.screen.keyboard.press("s")
        self.speaker = popup.value
        self.speaker.set_viewport_size({"width": 800, "height": 600})
        self.speaker.on("pageerror", self.errors.append)
        self.phones = [self.window(browser, self.address, **PHONE) for _ in range(3)]
        self.box = self.screen.locator("section.present .vote")
        self.desk = self.speaker.locator(".vote-desk")
        expect(self.desk).to_contain_text("3 phones")

    def window(self, browser, url, **options):
        self.contexts.append(browser.new_context(**options))
        page = self.contexts[-1].new_page()
        page.on("pageerror", lambda error: self.errors.append(error))
        page.goto(url)
        return page

    def click(self, window, stage):
        window.keyboard.press("PageDown")
        self.reaches(stage)

    def reaches(self, stage):
        for window in (self.screen, self.speaker):
            expect(window.locator("section.present .vote")).to_have_attribute("data-stage", stage)

    def counts(self, number):
        for count in (self.box.locator(".vote-count b"), self.desk.locator("b")):
            expect(count).to_have_text(str(number))


@contextmanager
def hall(browser, *words):
    with serve("present", *words) as url:
        room = Hall(browser, url)
        try:
            yield room
            assert room.errors == []
        finally:
            for context in room.contexts:
                context.close()


def answer(phone, question, rightly=True):
    expect(phone.locator("fieldset")).not_to_have_attribute("disabled", "")
    if question.listed:
        others = [letter for letter in question.listed if letter not in question.solved]
        for letter in question.solved if rightly else others[0]:
            phone.locator(f".option[value={letter}]").dispatch_event("click")
    else:
        value = question.solved if rightly else question.slips[0].value
        parts = value if len(question.ballot.boxes) > 1 else [value]
        for box, part in zip(phone.locator(".number input").all(), parts, strict=True):
            box.fill(str(part))
    if question.ballot.kind != "one":
        phone.locator(".send").dispatch_event("click")


def ask_twice(room, question):
    """Two of three go wrong, and one of them is won over."""
    for i, phone in enumerate(room.phones):
        expect(phone.locator("h1")).to_contain_text(question.id)
        answer(phone, question, rightly=i == 0)
    room.counts(3)
    expect(room.box.locator(".vote-bar")).to_have_count(0)
    room.click(room.screen, "spread")
    expect(room.box.locator(".vote-rows")).to_contain_text("67%")
    expect(room.box.locator(".vote-why")).to_be_hidden()
    room.click(room.speaker, "second")
    for i, phone in enumerate(room.phones):
        expect(phone.locator(".second")).to_be_visible()
        answer(phone, question, rightly=i < 2)
    expect(room.desk).to_contain_text("33%, then 67% right")
    room.counts(3)
    room.screen.keyboard.press("PageUp")
    expect(room.phones[0].locator("footer")).to_have_text("Closed. Look at the screen.")
    room.click(room.screen, "second")
    room.click(room.screen, "answer")
    expect(room.box.locator(".vote-key")).to_have_text("First vote (3)Second vote (3)")
    expect(room.box.locator(".vote-why .slip")).to_be_visible()


def ask_once(room, question):
    expect(room.phones[0].locator("h1")).to_contain_text(question.id)
    answer(room.phones[0], question)
    expect(room.desk).to_contain_text("100% right")
    room.speaker.keyboard.press("a")
    expect(room.box.locator("li.right .vote-bar")).to_contain_text(["100%"])
    expect(room.box.locator(".vote-why .right")).to_be_visible()


def take_part(room):
    headline = room.screen.locator("section.present h2")
    opening = headline.text_content()
    for i, phone in enumerate(room.phones):
        expect(phone.locator("h1")).to_have_text(opening)
        if phone.locator(".pad").count():
            pad = phone.locator(".pad canvas").bounding_box()
            stroke = [("touchStart", 100, 180), ("touchMove", 200, 140), ("touchMove", 300, 50 * i)]
            finger = phone.context.new_cdp_session(phone)
            for kind, x, y in stroke:
                points = [{"x": pad["x"] + x, "y": pad["y"] + y}]
                finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        phone.locator(".send").click()
        expect(phone.locator(".card canvas")).to_be_visible()
    pictures = {phone.evaluate("state.card.data") for phone in room.phones}
    assert len(pictures) == 3
    room.counts(3)
    before = room.box.locator(".lk-readout").text_content()
    room.click(room.speaker, "answer")
    expect(headline).not_to_have_text(opening)
    expect(room.box.locator(".lk-readout")).not_to_have_text(before)
    found = room.box.locator(".lk-readout").text_content()
    expect(room.speaker.locator("section.present .lk-readout")).to_have_text(found)


@pytest.mark.parametrize(("lesson", "twice"), [("04", "04.1"), ("05", "05.2"), ("07", "07.9")])
def test_a_lesson_from_start_to_end(browser, lesson, twice):
    questions = {name: each.for_pages() for name, each in bank.questions(lesson).items()}
    with hall(browser, lesson, "--vote", "--listen", "127.0.0.1") as room:
        polls, asked, activities = room.screen.locator(".vote").count(), [], 0
        while room.screen.evaluate(ONWARD):
            room.reaches("first")
            if room.box.get_attribute("data-finding"):
                take_part(room)
                activities += 1
            else:
                words = room.screen.locator("section.present .sheet").text_content()
                asked.append(re.search(r"Question (\d+\.\d+)", words)[1])
                (ask_twice if asked[-1] == twice else ask_once)(room, questions[asked[-1]])
            assert room.screen.evaluate(FITS), asked
        room.speaker.wait_for_function("Reveal.isLastSlide()")
        assert activities == 1 and twice in asked and len(set(asked)) == polls - 1 >= 4
        expect(room.phones[0].locator(".waiting")).to_be_visible()


@contextmanager
def class_server(port):
    command = [sys.executable, "-m", "lecturekit", "relay", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ, text=True) as server:
        try:
            assert "127.0.0.1" in server.stdout.readline()
            yield server
        finally:
            server.kill()


def test_an_own_course_through_a_class_server_that_fails(browser, tmp_path, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "a-key-that-only-lecturers-have")
    (source := tmp_path / "src/90-own").mkdir(parents=True)
    (source / "questions.py").write_text(OWN_QUESTIONS)
    (source / "room.py").write_text(OWN_ROOM)
    notebook, port = tmp_path / "90-own.ipynb", free_port()
    write_notebook(notebook, "import lecturekit as lk", 'lk.ask("90.1")', 'lk.ask("90.2")')
    words = (notebook, "--vote", f"http://127.0.0.1:{port}")
    with class_server(port) as server, hall(browser, *words) as room:
        ann, bo, cy = room.phones
        code = segno.make(room.address, micro=False).svg_data_uri(
            border=3, light="white", omitsize=True
        )
        assert room.screen.evaluate("shared.get('votes').qr") == code
        room.screen.evaluate(ONWARD)
        expect(ann.locator("main")).to_contain_text("Tick")
        expect(ann.locator("canvas")).to_have_attribute("aria-label", "Two points")
        for letter in "AC":
            ann.tap(f".option[value={letter}]")
        ann.tap(".send")
        expect(ann.locator("footer")).to_contain_text("Counted: A, C")
        ann.reload()
        expect(ann.locator("[aria-pressed=true]")).to_have_count(2)
        room.counts(1)
        assert Axe().run(ann).response["violations"] == []

        expect(bo.locator("main")).to_contain_text("Tick")
        server.kill()  # an answer that is given meanwhile waits on its phone
        expect(room.screen.locator(".vote-strip")).to_have_text("Voting is off for now")
        bo.tap(".option[value=B]")
        bo.tap(".send")
        expect(bo.locator("footer")).to_contain_text("No connection")
        with class_server(port):
            expect(ann.locator("footer")).to_contain_text("Counted")
            room.counts(2)
            room.screen.reload()
            room.counts(2)
            room.desk.get_by_text("latecomers").click()
            expect(room.screen.locator(".vote-late .vote-qr")).to_be_visible()
            for key in ("PageDown", "ArrowRight"):  # a click closes no vote behind the code
                room.screen.keyboard.press(key)
                expect(room.speaker.locator(".vote-late")).to_be_hidden()
                room.reaches("first")
                room.screen.keyboard.press("q")
                expect(room.speaker.locator(".vote-late")).to_be_visible()
            room.desk.get_by_text("Skip to the answer").click()
            expect(room.box.locator(".vote-why .slip")).to_contain_text("Not b.")
            expect(room.screen.locator(".vote-late")).to_be_hidden()
            expect(cy.locator("footer")).to_contain_text("Closed")
            room.screen.keyboard.press("x")
            room.counts(0)
            room.click(room.screen, "answer")  # with no votes, one click is enough

            room.screen.evaluate(ONWARD)
            cy.fill(".number input", "<img src=x>")
            cy.tap(".send")
            expect(cy.locator(".problem")).to_contain_text("Type a number")
            cy.fill(".number input", "1,5 kg<i>")
            cy.tap(".number button")
            cy.tap(".send")
            room.counts(1)
            room.screen.keyboard.press("a")
            expect(room.box.locator("li.right .vote-text")).to_have_text("−1.5")

            room.screen.evaluate(ONWARD)
            ann.fill(".range input", "2")
            ann.tap(".send")
            expect(room.box.locator(".lk-readout")).to_have_text("[30] False")
            room.click(room.screen, "answer")
            expect(room.box.locator(".lk-readout")).to_contain_text("ZeroDivisionError")
        expect(room.screen.locator(".vote-strip")).to_have_text("Voting is off for now")
        room.screen.keyboard.press("PageUp")
        room.reaches("first")


def test_listen_alone_starts_no_server():
    with pytest.raises(SystemExit, match="goes with a plain --vote"):
        main(["present", "05", "--listen", "127.0.0.1"])

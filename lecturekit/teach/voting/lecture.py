"""Voting in one lecture: it follows the slides, tells the phones, and saves what they answer."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from lecturekit import files
from lecturekit.teach import private
from lecturekit.teach.hall.shared import Shared
from lecturekit.teach.publish.lessons import Lesson
from lecturekit.teach.voting import record, report, views
from lecturekit.teach.voting.link import Link
from lecturekit.teach.voting.polls import ActivityPoll, Poll, QuestionPoll, Round
from lecturekit.teach.voting.rooms import Message
from lecturekit.teach.voting.servers import Server

PAINT_SECONDS, SAVE_SECONDS = 0.08, 2


class Soon:
    """Does a job a little later, and once, however often it is asked for meanwhile."""

    def __init__(self, seconds: float, job: Callable[[], None]) -> None:
        self.seconds, self.job = seconds, job
        self.due: asyncio.TimerHandle | None = None

    def __call__(self) -> None:
        self.due = self.due or asyncio.get_running_loop().call_later(self.seconds, self.now)

    def now(self) -> None:
        if self.due:
            self.due.cancel()
            self.due = None
            self.job()


class Voting:
    def __init__(self, lesson: Lesson, polls: list[Poll], server: Server, shared: Shared) -> None:
        self.title, self.began, self.shared = lesson.title, datetime.now(), shared
        self.polls = polls  # in the order of the slides' numbers for them
        self.at: int | None = None
        self.asked: dict[str, tuple[Poll, Round]] = {}  # by the round's id
        self.shown: Message | None = None  # what the server was last told
        self.link = Link(server, self._hear)
        self.address, self.qr, self.fault, self.phones = "", "", "", 0
        stamp = f"{self.began:%Y-%m-%d-%H%M%S}-{self.link.run[:4]}"
        self.report = Path("votes", f"{lesson.name}-{stamp}.html").resolve()
        self.record = private.of_lesson(lesson.path, ".votes")
        self.name = ""  # the windows' name for this lecture, which they keep through a restart
        self.cleared = 0  # when a window last had a poll asked afresh
        self._paint, self._save = (
            Soon(PAINT_SECONDS, self._tell_windows),
            Soon(SAVE_SECONDS, self._write),
        )

    def start(self) -> None:
        """It goes on until the event loop ends, which cancels it."""
        print(f"What the class found hard will be in {self.report}", flush=True)
        for name in ("place", "vote:steps"):
            self.shared.on(name, lambda _: self._follow())
        self.shared.on("vote:again", self._clear)
        self.shared.on("vote:lecture", self._meet)
        self.task = asyncio.create_task(self.link.keep())
        self.task.add_done_callback(lambda _: self._save.now())

    def finish(self) -> None:
        """The lecturer has ended it, so nothing of any one phone is kept."""
        self.name = ""
        with suppress(OSError):
            self.record.unlink()

    @property
    def poll(self) -> Poll | None:
        return None if self.at is None else self.polls[self.at]

    # From the slides

    def _meet(self, name: str) -> None:
        """Windows that were open before this start bring their lecture's votes back."""
        if not self.name and (stored := record.read(self.record, name)):
            self._resume(stored)
        self.name = name
        self._keep()

    def _resume(self, stored: Message) -> None:
        self.began, self.report = datetime.fromisoformat(stored["began"]), Path(stored["report"])
        self.cleared = stored["cleared"]
        for asking in stored["askings"]:
            poll = self.polls[asking["number"]].restored(asking["poll"])
            self.asked |= {each.id: (poll, each) for each in (poll.first, poll.second)}
            if asking["current"]:
                self.polls[asking["number"]] = poll
        print(f"The votes so far are back, and their page is still {self.report}", flush=True)

    def _clear(self, asked: Message) -> None:
        if asked["at"] != self.cleared:  # after a restart, the windows repeat their last word
            self.cleared = asked["at"]
            self.ask_again(asked["polls"])

    def _follow(self) -> None:
        """The deck says on which step of which slide each poll has each of its stages."""
        place, steps = self.shared.get("place"), self.shared.get("vote:steps") or []
        begun = [
            s
            for s in steps
            if place and s["slide"] == place["slide"] and s["step"] <= place["step"]
        ]
        self.go(*((begun[-1]["poll"], begun[-1]["stage"]) if begun else (None, "")))

    def go(self, at: int | None, stage: str) -> None:
        arriving, self.at = at != self.at, at
        if at is not None:
            # If most of the room was not here when it was last shown, that was a rehearsal.
            if arriving and 0 < 2 * self.polls[at].audience < self.phones:
                self.polls[at] = self.polls[at].again()
            self.polls[at].go(stage)
        self._show()
        self._save.now()

    def ask_again(self, numbers: list[int]) -> None:
        """Their earlier votes stay in the report."""
        for i in numbers:
            stage, self.polls[i] = self.polls[i].stage, self.polls[i].again()
            self.polls[i].go(stage)
        self._show()
        self._keep()

    def _show(self) -> None:
        show: Message = {"page": None, "round": "", "open": False}
        if poll := self.poll:
            self.asked[poll.round.id] = poll, poll.round
            page = poll.page | {"id": poll.round.id, "second": poll.round is poll.second}
            show = {"page": page, "round": poll.round.id, "open": poll.open}
        if show != self.shown:  # or every turn of a page would wake every phone
            self.link.send({"show": show})
        self.shown = show
        self._tell_windows()
        if poll:
            self._keep()

    # From the vote server

    def _hear(self, message: Message) -> None:
        if "vote" in message:
            self._count(*message["vote"])
        elif "phones" in message:
            self.phones = message["phones"]
        elif "address" in message:
            self.address, self.fault = message["address"], ""
            self.qr = views.qr_code(self.address)
            print(f"Phones join at {self.address}", flush=True)
            self.shown = None
            self._show()
        elif message["fault"] != self.fault:
            self.fault = message["fault"]
            print(
                f"No voting for now: {self.fault}. The slides go on.", file=sys.stderr, flush=True
            )
        self._paint()

    def _count(self, round_id: str, phone: str, answer: list[str]) -> None:
        """The server has let it in, so it counts even if the slide has moved on since."""
        if round_id not in self.asked:
            return
        poll, round = self.asked[round_id]
        if card := poll.receive(round, phone, answer):
            self.link.send({"deal": {"round": round_id, "phone": phone, "card": card}})
        self._save()

    # To the slides, and to disk

    def state(self) -> Message:
        state = {"address": self.address, "qr": self.qr, "down": bool(self.fault), "at": self.at}
        if poll := self.poll:
            poll.audience = max(poll.audience, self.phones)
            voted = bool(poll.first.votes or poll.second.votes)
            state |= poll.view() | {"stage": poll.stage, "open": poll.open, "voted": voted}
        return state | {"phones": views.counted(self.phones, "phone")}

    def _tell_windows(self) -> None:
        self.shared.publish("votes", self.state())

    def _keep(self) -> None:
        if not self.name:
            return
        about = {"lecture": self.name, "began": self.began.isoformat(), "report": str(self.report)}
        asked = dict.fromkeys(poll for poll, _ in self.asked.values())
        with suppress(OSError):  # a full disk is no reason to call off a vote
            record.write(self.record, about | {"cleared": self.cleared}, self.polls, asked)

    def _write(self) -> None:
        self._keep()
        polls = dict.fromkeys(poll for poll, round in self.asked.values() if round.votes)
        questions = [poll for poll in polls if isinstance(poll, QuestionPoll)]
        activities = [poll for poll in polls if isinstance(poll, ActivityPoll)]
        try:
            files.write(self.report, report.page(self.title, self.began, questions, activities))
        except OSError as error:
            print(f"The votes could not be saved: {error}", file=sys.stderr, flush=True)

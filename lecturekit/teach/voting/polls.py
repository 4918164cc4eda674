"""One asking of a question or an activity: which vote is open, and what has come in."""

import secrets
from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Self

import numpy as np

from lecturekit.exercises.model import Question
from lecturekit.explore import Scene
from lecturekit.teach.publish import cells
from lecturekit.teach.publish.session import described
from lecturekit.teach.voting import views
from lecturekit.teach.voting.activities import Activity
from lecturekit.teach.voting.rooms import Message
from lecturekit.teach.voting.tally import Tally


@dataclass
class Round:
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    votes: dict[str, Any] = field(default_factory=dict)  # by phone, so that each counts once
    kept: dict[str, Any] = field(default_factory=dict)  # JSON from which each can be made again


class Poll:
    stages: ClassVar[tuple[str, ...]]  # one for each click

    def __init__(self, page: Message) -> None:
        self.page = page  # what every phone is sent; nothing in it tells the answer
        self._clear()

    def _clear(self) -> None:
        self.first, self.second = Round(), Round()
        self.stage = "first"
        self.over = False  # whether those who voted have seen the answer
        self.audience = 0  # the most phones that were in the room while it was shown

    def again(self) -> Self:
        """The same, with no votes."""
        (fresh := copy(self))._clear()
        return fresh

    def stored(self) -> Message:
        rounds = [[each.id, each.kept] for each in (self.first, self.second)]
        return {"rounds": rounds, "over": self.over, "audience": self.audience}

    def restored(self, stored: Message) -> Self:
        poll = self.again()
        poll.over, poll.audience = stored["over"], stored["audience"]
        poll.first, poll.second = (
            Round(id, {phone: self._vote(id, phone, each) for phone, each in kept.items()}, kept)
            for id, kept in stored["rounds"]
        )
        return poll

    def _vote(self, round_id: str, phone: str, kept: Any) -> Any:
        return kept

    def go(self, stage: str) -> None:
        self.stage = stage
        self.over |= stage == "answer" and bool(self.first.votes or self.second.votes)

    @property
    def round(self) -> Round:
        """The vote that is open, or else the one that was open last."""
        begun = self.stage == "answer" and self.second.votes
        return self.second if self.stage == "second" or begun else self.first

    @property
    def open(self) -> bool:
        """Going back opens a vote again, unless the room has since talked or seen the answer."""
        undiscussed = self.stage == "first" and not self.second.votes
        return not self.over and (undiscussed or self.stage == "second")

    def receive(self, round: Round, phone: str, answer: Sequence[str]) -> Message | None:
        """Count a vote. What is returned goes to that phone alone."""
        raise NotImplementedError

    def view(self) -> Message:
        """What the slide shows at this stage."""
        raise NotImplementedError


class QuestionPoll(Poll):
    stages = ("first", "spread", "second", "answer")

    def __init__(self, question: Question) -> None:
        super().__init__(views.question_for_phones(question))
        self.question, self.judge = question, lru_cache(4096)(question.judge)

    @cached_property
    def stills(self) -> str:
        """What the question shows, for a page with no script."""
        return "".join(map(cells.still, self.question.exhibits))

    def receive(self, round: Round, phone: str, answer: Sequence[str]) -> None:
        if counted := self.question.counted_as(answer):
            round.votes[phone] = round.kept[phone] = counted

    def tally(self, second: bool = True) -> Tally:
        rounds = [self.first, self.second] if second and self.second.votes else [self.first]
        return Tally(self.question, [Counter(each.votes.values()) for each in rounds], self.judge)

    def view(self) -> Message:
        revealed = self.stage == "answer"
        tally = self.tally(second=revealed)
        # Votes that are still coming in are not drawn: they would sway those yet to come.
        drawn = tally if self.stage != "first" else Tally(self.question, [], self.judge)
        return {
            "html": views.results(drawn, revealed),
            "count": views.counted(len(self.round.votes), "vote"),
            "aside": views.share_right(self.tally()),
        }


class ActivityPoll(Poll):
    stages = ("first", "answer")

    def __init__(self, activity: Activity) -> None:
        super().__init__(views.activity_for_phones(activity))
        self.activity = activity

    def _vote(self, round_id: str, phone: str, kept: Any) -> Any:
        """A phone's sample is the same whenever it is drawn, so only its answer need be kept."""
        rng = np.random.default_rng([int(round_id, 16), *phone.encode()])
        return self.activity.result(kept, rng)

    def receive(self, round: Round, phone: str, answer: Sequence[str]) -> Message | None:
        """The first answer stands, or a student could draw until the result pleased them."""
        try:
            if phone not in round.votes:
                if (result := self._vote(round.id, phone, answer)) is None:
                    return None
                round.votes[phone], round.kept[phone] = result, answer
            own = self.activity.own
            return views.packed(own(round.votes[phone])) if own else None
        except Exception as error:
            return views.packed(_failure(error))

    def outcome(self, revealed: bool) -> tuple[Scene, str]:
        """Everyone's results together, and a word on any that the computer added."""
        try:
            return self.drawn(revealed)
        except Exception as error:
            return _failure(error), ""

    def drawn(self, revealed: bool) -> tuple[Scene, str]:
        results = list(self.first.votes.values())
        steady = np.random.default_rng(int(self.first.id, 16))  # so that they stay put
        added = self.activity.made_up(len(results), steady) if revealed else []
        note = f"{len(results)} from this room, and {len(added)} more from the computer."
        return self.activity.together(results + added, revealed), note * bool(added)

    def view(self) -> Message:
        scene, note = self.outcome(self.stage == "answer")
        return {
            "scene": views.packed(scene),
            "html": note,
            "count": views.counted(len(self.first.votes), self.activity.unit),
            "aside": "",
        }


def _failure(error: Exception) -> Scene:
    """An author's function may fail on results that they did not foresee. The lecture goes on."""
    return Scene([], f"This activity's code failed. {described(error)}")

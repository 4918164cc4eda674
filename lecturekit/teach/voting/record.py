"""The votes of the lecture under way, kept so that `present` can be started again in the middle."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from lecturekit.teach import private
from lecturekit.teach.voting.polls import Poll
from lecturekit.teach.voting.rooms import Message

FORMAT = 1


def write(path: Path, about: Message, polls: Sequence[Poll], asked: Iterable[Poll]) -> None:
    """`polls` are the slides' own. Those `asked` include any that were since asked afresh."""
    numbers = {id(poll.page): i for i, poll in enumerate(polls)}  # every asking has the same page
    askings = [
        {"number": numbers[id(poll.page)], "current": poll in polls, "poll": poll.stored()}
        for poll in asked
    ]
    private.write(path, {"format": FORMAT, "askings": askings} | about)


def read(path: Path, lecture: str) -> Message | None:
    """What was written, if that was in this lecture."""
    match stored := private.read(path):
        case {"format": 1, "lecture": name} if name == lecture:
            return stored
    return None

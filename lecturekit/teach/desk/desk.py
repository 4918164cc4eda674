"""An open desk: each key is saved as an entry at once, and marks.csv follows when it can."""

import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lecturekit.errors import DataError
from lecturekit.teach.desk import merging, older, stored
from lecturekit.teach.desk.entries import Entries, Entry
from lecturekit.teach.desk.pile import Card, Pile
from lecturekit.teach.desk.rubric import Item, Rubric
from lecturekit.teach.desk.states import Json, States
from lecturekit.teach.grading import marks_file, returning
from lecturekit.teach.grading.marks_file import MarksFile, plain_mark

SETTLING = 0.5  # seconds that a spreadsheet is given to finish saving
MAX_COMMENT = 20_000
OUTDATED = "That submission changed as you marked it, so your last key was not used. Look again."


def _text(typed: str) -> str:
    """With no sign that a file or a spreadsheet could not hold."""
    printable = "".join(c for c in typed[:MAX_COMMENT] if c >= " " or c == "\n")
    return printable.encode(errors="replace").decode()


def _is_new(key: Json, applied: dict[str, int]) -> bool:
    """A page sends a key again until it has heard that it was saved."""
    return bool(key["at"] > applied.get(key["tab"], 0))


def read_pile(out: Path) -> Pile:
    return Pile.read(out) or older.read(out)


class Desk:
    def __init__(self, out: Path) -> None:
        self.out, self.problem = out, ""
        self.unsaved: set[Entry] = set()
        self._open()

    def _open(self) -> None:
        written = self._pile_written()
        pile = read_pile(self.out)
        marks_file.create(self.out / marks_file.NAME)
        file, entries = self._read_marks(pile), Entries(self.out, pile.questions)
        for rubric in entries.rubrics.values():
            rubric.save()
        self.pile, self.entries, self.written = pile, entries, written
        self.sitting, self.states = secrets.token_hex(6), States(pile, entries, file)
        self._take(file)

    def _pile_written(self) -> int:
        path = Pile.path(self.out)
        return path.stat().st_mtime_ns if path.exists() else 0

    def _read_marks(self, pile: Pile) -> MarksFile:
        return MarksFile(self.out / marks_file.NAME, pile.names, pile.other_names)

    def _take(self, file: MarksFile) -> None:
        self.file = self.states.file = file
        self._save(merging.merge(self.entries, file))
        self.states.renew(self.states.cards_of)
        # Whether the last `grade` had every mark that there is now.
        self.is_handed_back = merging.summary(self.entries, file) == self.pile.marks

    def _save(self, entries: Iterable[Entry]) -> None:
        self.unsaved.update(entries)
        for entry in list(self.unsaved):
            self.entries.save(entry)
            merging.merge(self.entries, self.file, [entry])
            self.unsaved.remove(entry)

    # Keeping up with marks.csv and with `grade`

    @contextmanager
    def _telling(self) -> Iterator[None]:
        """Marking goes on while marks.csv is locked or in a muddle, and the page says why."""
        try:
            yield
        except BlockingIOError:  # `grade` has its turn, and takes the entries in itself
            pass
        except (DataError, OSError) as error:
            self.problem = str(error)

    def _look(self) -> None:
        if self._pile_written() != self.written:
            self._open()
        elif self.file.is_outdated():
            if 0 <= time.time() - self.file.path.stat().st_mtime < SETTLING:
                raise BlockingIOError
            self._take(self._read_marks(self.pile))

    def _has_newer_marks(self) -> bool:
        """An older folder does not say which marks its uploads have, so only a key can tell."""
        can_tell = bool(self.pile.marks or self.entries.all)
        return can_tell and not self.is_handed_back and self._pile_written() == self.written

    def keep_up(self) -> None:
        with self._telling():
            self._look()
            with stored.writing_marks(self.out, patience=0):
                if self.file.is_changed and not self.file.is_outdated():
                    self.file.save()
                if self._has_newer_marks():
                    returning.withdraw(self.out, self.out.glob(f"{returning.UPLOAD}*"))
            self.problem = ""

    def close(self) -> None:
        self.keep_up()
        if self.file.is_changed:
            time.sleep(SETTLING)
            self.keep_up()

    # Keys

    def press(self, keys: list[Json]) -> list[str]:
        """Save what a page has done. Returns why any of it was refused."""
        if keys:
            with self._telling():
                self._look()
        refused = []
        for key in keys:
            try:
                apply = self._edit_rubric if "item" in key else self._mark
                apply(key)
            except DataError as error:
                refused.append(str(error))
            self.is_handed_back = False
        handles = {entry.student for entry in self.unsaved}
        self._save([])
        self.states.renew(handles)
        return refused

    def _entry(self, card: Card) -> Entry:
        """A new entry starts from what its row holds."""
        if entry := self.entries.of(card):
            return entry
        entry = Entry(f"k{secrets.token_hex(6)}", card.script.handle, card.question)
        if row := self.states.row(card):
            entry.own, entry.comment = row.mark, row.comment
        entry.heard[""] = merging.digests(entry.own, entry.comment)
        entry.attach(card)
        self.entries.add(entry)
        return entry

    def _mark(self, key: Json) -> None:
        if (card := self.states.cards.get(key["card"])) is None:
            raise DataError(OUTDATED)
        change = key["set"]
        if "accepted" in change:
            if (card := self.states.cards_of[card.script.handle].get("reviewed")) is None:
                raise DataError("There is no score to accept. Set a total.")
            change = {"own": "yes" * change["accepted"]}
        elif own := change.get("own", "").strip():
            if not card.takes(own):
                raise DataError(f"{own!r} is not a number from 0 to {card.out_of:g}.")
            change = change | {"own": plain_mark(own)}
        if not _is_new(key, (entry := self._entry(card)).applied):
            return
        if "comment" in change:
            entry.comment = _text(change["comment"]).strip()
        if "own" in change:
            entry.own, entry.note = change["own"].strip(), ""
            entry.ticks = change.get("ticks", entry.ticks) if card.is_written else None
            entry.shown = card.script.shown if card.script.shown["version"] else None
            entry.attach(card)
        entry.applied[key["tab"]] = key["at"]
        self.unsaved.add(entry)

    def _edit_rubric(self, key: Json) -> None:
        if (rubric := self.entries.rubrics.get(key["question"])) is None:
            raise DataError(f"{key['question']} is no longer a question to mark.")
        if _is_new(key, rubric.applied):
            self._change_item(rubric, key["item"])
            rubric.applied[key["tab"]] = key["at"]
        rubric.save()
        given = [e for e in self.entries.all.values() if key["item"]["id"] in (e.ticks or ())]
        self._save(merging.merge(self.entries, self.file, given))
        self.states.renew({entry.student for entry in given})

    def _change_item(self, rubric: Rubric, item: Json) -> None:
        if not item.get("removed"):
            rubric.set(Item(item["id"], " ".join(_text(item["text"]).split()), item["points"]))
        elif item["id"] in self.entries.given(rubric.asked.id):
            raise DataError("Someone has that item, so it stays. Give it 0 points instead.")
        else:
            rubric.items.pop(item["id"], None)

    def news(self, sitting: str, since: int) -> Json:
        """What has changed since a page last heard."""
        cards = self.states.changed[since if sitting == self.sitting else 0 :]
        return {
            "sitting": self.sitting,
            "since": len(self.states.changed),
            "states": {card: self.states.now[card] for card in cards},
            "rubrics": {
                name: [vars(item).copy() for item in rubric.items.values()]
                for name, rubric in self.entries.rubrics.items()
            },
            "problem": self.problem,
            "handedBack": self.is_handed_back,
        }

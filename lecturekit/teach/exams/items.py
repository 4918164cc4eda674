"""One variant of a question as plain data, which the paper and both platforms are written from."""

import base64
import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from html import unescape
from typing import Any, NamedTuple

from lecturekit import filenames
from lecturekit.errors import DataError
from lecturekit.exercises import views
from lecturekit.exercises.model import Question
from lecturekit.stats.report import number
from lecturekit.teach import pages
from lecturekit.teach.publish import cells

IMAGE = re.compile(
    r'<img alt="(?P<alt>[^"]*)"[^>]*? src="data:(?P<kind>[^;]+);base64,(?P<data>[^"]+)">'
)
PICTURE = re.compile(r'<img alt="[^"]*" src="(?P<name>[0-9a-f]{16}\.\w+)"[^>]*>')
DIGITS = 3  # that the paper asks for, so the two that a lesson may let pass are too few


def _figure(value: float, digits: int) -> str:
    """Every digit before the point, and no zeros at the end after it."""
    return f"{float(number(value, digits)):.12g}".replace("-", "−")


class Option(NamedTuple):
    letter: str
    html: str
    right: bool
    feedback: str


class Range(NamedTuple):
    """Numbers that get one verdict. Of those that hold a number, the first decides."""

    low: float
    high: float
    credit: float
    feedback: str
    named: bool  # whether it is a slip that the author foresaw

    def middle(self, digits: int) -> str:
        return _figure((self.low + self.high) / 2, digits)

    @property
    def ends(self) -> str:
        low, high = _figure(self.low, 4), _figure(self.high, 4)
        return low if low == high else f"{low} to {high}"


@dataclass(frozen=True)
class Item:
    kind: str  # the question's `exam_kind`
    title: str
    points: float
    html: str  # its pictures are named by their keys in `pictures`
    pictures: dict[str, str]  # in base 64
    described: list[str]  # what the pictures show. This can give the answer away.
    options: list[Option]
    ranges: list[Range]
    solution: str

    @cached_property
    def digest(self) -> str:
        """Of what is asked and what is right. Pixels, which differ between machines, are not in it."""
        asked = [PICTURE.sub("", self.html), self.described, self.options, self.solution]
        return hashlib.sha256(json.dumps(asked).encode()).hexdigest()

    @property
    def letters(self) -> str:
        return "".join(option.letter for option in self.options if option.right)

    @property
    def slips(self) -> str:
        """The numbers that the usual mistakes give, each with what to say to it."""
        first = {each.feedback: each for each in reversed(self.ranges) if each.named}
        rows = (f"<li>{r.middle(DIGITS)}: {r.feedback}</li>" for r in reversed(first.values()))
        return f"<p>Usual slips:</p><ul>{''.join(rows)}</ul>" if first else ""

    def with_pictures(self, address: Callable[[str], str]) -> str:
        """The wording for a platform, which has none of our styles."""
        html = PICTURE.sub(lambda m: m[0].replace(m["name"], address(m["name"])), self.html)
        html = re.sub(r"<table[^>]*>", '<table border="1" style="border-collapse:collapse">', html)
        return re.sub(r"<(t[hd])\b[^>]*>", r'<\1 style="padding:2px 10px">', html)

    def stored(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "Item":
        item = cls(**stored)
        options, ranges = [Option(*o) for o in item.options], [Range(*r) for r in item.ranges]
        return replace(item, options=options, ranges=ranges)


def _ranges(question: Question) -> list[Range]:
    lookup, named = question.with_digits(DIGITS).lookup(), question.foreseen
    return [
        Range(low, high, verdict.credit, pages.inline(verdict.message), verdict in named)
        for ranges, verdict, bound in (lookup.rules if lookup else ())
        for low, high in ranges[0]
        if not bound
    ]


def item_of(question: Question) -> Item:
    if not question.exam_kind:
        raise DataError(
            f"{question.id!r} takes Python to answer. Give it a twin with without_python=."
        )
    pictures, described = {}, []

    def by_name(image: re.Match[str]) -> str:
        digest = hashlib.sha256(base64.b64decode(image["data"])).hexdigest()[:16]
        name = f"{digest}{filenames.suffix_of(image['kind'])}"
        pictures[name] = image["data"]
        described.append(unescape(image["alt"]))
        return f'<img alt="The figure for this question" src="{name}" style="max-width:100%" width="640">'

    shown = "".join(cells.without_styles(views.exhibit(thing)) for thing in question.exhibits)
    guide = f"<p><em>{pages.inline(question.guide)}</em></p>" if question.guide else ""
    html = IMAGE.sub(by_name, pages.markdown(question.prompt) + shown) + guide
    options = [
        Option(
            letter,
            pages.inline(text),
            letter in question.solved,
            pages.inline(question.judge(letter).message),
        )
        for letter, text in question.listed.items()
    ]
    return Item(
        *(question.exam_kind, question.id, question.points, html, pictures, described),
        *(options, _ranges(question), pages.inline(question.solution)),
    )

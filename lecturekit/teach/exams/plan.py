"""Which generators an exam asks, and the private seed from which everything else follows."""

import re
import secrets
import tomllib
from collections import Counter
from collections.abc import Sequence
from contextlib import chdir
from dataclasses import asdict, dataclass
from itertools import cycle
from pathlib import Path

import numpy as np
import tomlkit

from lecturekit import courses
from lecturekit.courses import Course
from lecturekit.edition import Edition
from lecturekit.errors import DataError, unknown
from lecturekit.exercises import bank
from lecturekit.exercises.bank import Generator
from lecturekit.exercises.model import Question
from lecturekit.explore import Scene
from lecturekit.teach.publish import practice
from lecturekit.teach.publish.lessons import Lesson

FORMAT = 1
OWN = "own"  # in place of a lesson, in the name of a generator from the instructor's own file
USUAL_LENGTH = 20
HEAD = """\
# Keep this file private: the seed gives every answer. You may change the title, the advice and
# the list of questions. Then run the same command again.
"""
ADVICE = (
    "Write each answer in its box below: one letter, unless the question asks for more, or a "
    "number. Only the boxes are marked. You may use a calculator and the formula sheet at the end."
)


@dataclass(frozen=True)
class Plan:
    seed: str
    lessons: list[str]
    versions: int
    title: str
    advice: str
    questions: list[str]  # generators by name, in the order of the paper

    def rng(self, purpose: str, number: int = 0) -> np.random.Generator:
        return np.random.default_rng([int(self.seed, 16), number, *purpose.encode()])

    def text(self) -> str:
        settings = tomlkit.item({"format": FORMAT} | asdict(self))
        settings["questions"].multiline(True)
        return HEAD + tomlkit.dumps(settings)

    @classmethod
    def read(cls, path: Path) -> "Plan":
        try:
            settings = tomllib.loads(courses.read_text(path))
            if settings.pop("format") > FORMAT:
                raise DataError(f"{path} was written by a later lecturekit. Update this one.")
            plan = cls(**settings)
            plan.rng("")
        except DataError:
            raise
        except (ValueError, TypeError, KeyError) as error:
            raise DataError(f"{path} cannot be read: {error}. Undo your last edit.") from None
        if not (isinstance(plan.title, str) and isinstance(plan.advice, str)):
            raise DataError(f"In {path}, the title and the advice must stand in quotes.")
        names = plan.questions
        if not (isinstance(names, list) and names and all(isinstance(n, str) for n in names)):
            raise DataError(f'In {path}, questions must be a list such as ["05/judge_a_line"].')
        if twice := [name for name, count in Counter(names).items() if count > 1]:
            raise DataError(f"{path} lists {twice[0]} twice.")
        return plan


def lessons_named(course: Course, words: Sequence[str]) -> list[courses.Lesson]:
    """The lessons that "01-04,07" or "01-04 ward-round" stands for, in the course's order."""
    chosen = set[courses.Lesson]()
    for word in filter(None, re.split(r"[,\s]+", ",".join(words))):
        ends = re.fullmatch(r"(\d+)[-–](\d+)", word)
        first, last = sorted(
            course.lessons.index(course.lesson(end))
            for end in (ends.groups() if ends else [word] * 2)
        )
        chosen.update(course.lessons[first : last + 1])
    return [lesson for lesson in course.lessons if lesson in chosen]


def on_offer(
    edition: Edition, lessons: Sequence[courses.Lesson], own: Path | None
) -> list[Generator]:
    """The lessons' practice generators in their order, and then those of a private file."""
    offered = [
        generator
        for lesson in lessons
        for generator in practice.generators(Lesson.read(edition, lesson.notebook.name))
    ]
    if own is None:
        return offered
    folder = edition.course.folder.resolve()
    if own.resolve() in {folder / name for name in edition.files}:
        raise DataError(f"Students are given {own} with the course. Move it out of {folder}.")
    if not (private := bank.generators_in(courses.module(own.resolve()), OWN)):
        raise DataError(f"{own} has no function that makes a question. See docs/exams.md.")
    return offered + private


def find(offered: Sequence[Generator], name: str) -> Generator:
    by_name = {generator.name: generator for generator in offered}
    if name not in by_name and name.startswith(f"{OWN}/"):
        raise DataError(f"{name} is one of your own questions. Name its file with --own.")
    if name not in by_name:
        # All lessons' names together are more than a message holds.
        siblings = [each for each in by_name if each.startswith(f"{name.partition('/')[0]}/")]
        raise unknown("generator in these lessons called", name, siblings or by_name)
    return by_name[name]


def _style(question: Question) -> str:
    if not question.listed:
        return "number"
    return "picture" if any(isinstance(thing, Scene) for thing in question.exhibits) else "words"


def _choose(
    samples: dict[Generator, Question], count: int, rng: np.random.Generator
) -> set[Generator]:
    """Lesson by lesson in turn, and from each the style that the paper has least of so far."""
    chosen = {each for each in samples if each.lesson == OWN}
    left = [each for each in rng.permutation(np.array(list(samples))) if each not in chosen]
    for lesson in cycle(dict.fromkeys(each.lesson for each in left)):
        if len(chosen) >= count:
            break
        used = Counter(_style(samples[each]) for each in chosen)
        if its_own := [each for each in left if each.lesson == lesson and each not in chosen]:
            chosen.add(min(its_own, key=lambda each: used[_style(samples[each])]))
    return chosen


def _sample(generator: Generator) -> Question:
    try:
        return generator.draw(0).for_pages()
    except Exception as error:  # an author's own code
        raise DataError(
            f"{courses.fault_in(generator.file, error)}. If {generator.function.__name__} is not "
            "meant to make a question, start its name with an underscore."
        ) from None


def new_plan(
    course: Course,
    lessons: Sequence[courses.Lesson],
    offered: Sequence[Generator],
    versions: int,
    count: int | None,
    optional: bool,
) -> Plan:
    with chdir(course.folder):
        drawn = {generator: _sample(generator) for generator in offered}
    samples = {
        generator: question
        for generator, question in drawn.items()
        if generator.lesson == OWN or (question.lookup() and (optional or "♣" not in question.id))
    }
    own = sum(generator.lesson == OWN for generator in samples)
    if not samples:
        raise DataError("These lessons have no practice generators that can be asked on paper.")
    if count is None:
        count = min(max(USUAL_LENGTH, len(lessons) + own), len(samples))
    if not max(own, 1) <= count <= len(samples):
        raise DataError(
            f"An exam on these lessons can have {max(own, 1)} to {len(samples)} questions, not {count}."
        )
    seed = secrets.token_hex(16)
    chosen = _choose(samples, count, np.random.default_rng(int(seed, 16)))
    names = [generator.name for generator in offered if generator in chosen]
    return Plan(
        seed, [each.name for each in lessons], versions, f"{course.title}: exam", ADVICE, names
    )

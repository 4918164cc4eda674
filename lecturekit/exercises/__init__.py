"""Self-checking questions: `lk.ask`, `lk.check`, `lk.hint` and `lk.solution`."""

import pkgutil
from collections import Counter
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any

from lecturekit.errors import DataError, unknown
from lecturekit.exercises import lessons, views
from lecturekit.exercises.model import (
    Choice,
    Function,
    Number,
    Question,
    Slip,
    Written,
    right,
    wrong,
)

__all__ = ["Choice", "Function", "Number", "Slip", "Written", "right", "wrong"]
_hints_given: Counter[str] = Counter()


@cache
def questions(lesson: str) -> dict[str, Question]:
    """The questions of a lesson such as "05", from the module `lessons/q05_...`."""
    for info in pkgutil.iter_modules(lessons.__path__):
        if info.name.startswith(f"q{lesson}_"):
            return {q.id: q for q in import_module(f"{lessons.__name__}.{info.name}").QUESTIONS}
    raise DataError(f'There is no lesson {lesson!r}. A question is named like "05.2", in quotes.')


def find(question: str | Question) -> Question:
    if isinstance(question, Question):
        return question
    if not isinstance(question, str):
        raise DataError('The question\'s number comes first, in quotes, as in "05.2".')
    lesson, _, number = question.strip().partition(".")
    known = questions(lesson.zfill(2))
    if (name := f"{lesson.zfill(2)}.{number}") not in known:
        raise unknown("question", question, known)
    return known[name]


def ask(question: str | Question) -> views.Shown:
    """Show a choice question. Click an option to see whether it is right, and why."""
    if not isinstance(found := find(question), Choice):
        raise DataError(f'This question has no options. Use lk.check("{found.id}", your_answer).')
    return views.choice(found)


def check(question: str | Question, answer: Any = ...) -> views.Shown:
    """Say whether an answer is right and, if not, what to try next."""
    found = find(question)
    verdict = found.judge(answer)
    if verdict.status in ("wrong", "blank") and found.hints and isinstance(question, str):
        verdict = verdict._replace(message=f'{verdict.message} Stuck? Run `lk.hint("{found.id}")`.')
    return replace(views.feedback(verdict), question=found)


def hint(question: str | Question) -> views.Shown:
    """Show a hint. Run it again for the next one."""
    found = find(question)
    count, i = len(found.hints), _hints_given[found.id] % max(len(found.hints), 1)
    _hints_given[found.id] += 1
    if not count:
        return views.note("Hint.", "Pick the option you believe most. Each one explains itself.")
    more = (
        "Run this again for another."
        if i + 1 < count
        else f'`lk.solution("{found.id}")` works it through.'
    )
    return views.note(f"Hint {i + 1} of {count}.", f"{found.hints[i]} {more}")


def solution(question: str | Question) -> views.Shown:
    """Show the worked solution."""
    return views.worked(find(question))

"""What a student's copy of an assignment calls: their own data, and a check before handing in."""

import hashlib
import unicodedata
from collections.abc import Mapping
from typing import Any

import pandas as pd

from lecturekit.errors import DataError
from lecturekit.exercises import views
from lecturekit.exercises.model import Choice, Number, Question, Written, plain, right, wrong


def same_id(student_id: object) -> str:
    """An ID in the one form that counts: letter case and spaces make no difference."""
    text = unicodedata.normalize("NFKC", str(plain(student_id) or ""))
    return "".join(c for c in text if unicodedata.category(c)[0] not in "ZC").casefold()


def own_rows(table: pd.DataFrame, student_id: str, n: int) -> pd.DataFrame:
    """The n rows of a table that belong to this student.

    They are picked by SHA-256 and not by a random generator, so they are the same on every
    machine and with every version of NumPy. Stored submissions depend on this staying as it is.

    >>> own_rows(pd.DataFrame({"x": range(100)}), " AB 123", 4).x.tolist()
    [16, 42, 61, 83]
    """
    if (who := same_id(student_id)) in ("", "..."):
        raise DataError('Type your ID between the quotes of student_id = "", and run that cell.')
    if not 0 < n <= len(table):
        raise DataError(f"The table has {len(table)} rows, so {n} cannot be drawn from it.")
    lots = [hashlib.sha256(f"{who}:{row}".encode()).digest() for row in range(len(table))]
    return table.iloc[sorted(sorted(range(len(table)), key=lots.__getitem__)[:n])].copy()


def _problem(name: str, form: str, answer: Any) -> str:
    if form == "function":
        if not callable(answer):
            return "is not a function yet"
        body = getattr(answer, "__code__", None)
        return "still returns `...`" if body and ... in body.co_consts else ""
    question: Question = Number(name, 0.0) if form == "number" else Written(name)
    if form.isupper():  # the letters of a choice; which one is right is not known here
        question = Choice(name, "", [right("", ""), *(wrong("", "") for _ in form[1:])])
    verdict = question.judge(answer)
    return {
        "blank": "has no answer yet",
        "form": f"is not in the right form. {verdict.message}",
    }.get(verdict.status, "")


def check_form(names: Mapping[str, Any], **forms: str) -> views.Shown:
    """Say whether every answer is there and of the right kind, but not whether it is right."""
    problems = [] if same_id(names.get("student_id")) else ["`student_id` is empty."]
    for name, form in forms.items():
        if problem := _problem(name, form, names.get(name)):
            problems.append(f"`{name}` {problem.rstrip('.')}.")
    if problems:
        return views.note("Not ready.", "  \n".join(["&nbsp;", *problems]), "#d55e00")
    return views.note(
        "Ready.",
        f"All {len(forms)} answers are there and of the right form, which does not say that they "
        "are right. Save the notebook, and hand in this .ipynb file.",
        "#009e73",
    )

"""A reader with a phone, a calculator or a handout can follow every lesson."""

import re

import jupytext
import numpy as np
import pytest

import lecturekit as lk
from lecturekit.exercises import views
from lecturekit.exercises.bank import find, questions
from tests.test_lessons import each_lesson

NEEDS_PYTHON = re.compile(
    r"\b(lk|np)\.|`\.\w|`[^`]*[=\"\[]|\bPython\b|\b([Rr]un|[Cc]opy|[Ee]dit) (the|this|it)\b"
)


@each_lesson
def test_every_question_can_be_answered_without_python(source):
    for question in questions(source.parent.name[:2]).values():
        twin = question.for_pages()
        assert twin.id == question.id and twin.entry(), question.id
        assert twin.judge(twin.solved).status == "right" and not twin.flaws(), question.id
        assert views.asked(twin).html
        replies = [slip.message for slip in getattr(twin, "slips", [])]
        replies += [option.feedback for option in getattr(twin, "options", [])]
        for text in [twin.prompt, *twin.hints, twin.why, *replies]:
            assert not NEEDS_PYTHON.search(text), f"{question.id}: {text}"
        assert "lk." not in twin.working, question.id


def _f(table, small, large, n):
    (k0, rss0), (k, rss) = table.iloc[small], table.iloc[large]
    return (rss0 - rss) / (k - k0) / (rss / (n - k - 1))


READINGS = {
    "01.5": lambda t: t.loc["abdomen", "bodyfat"],
    "02.5": lambda t: t["bodyfat"].drop("bodyfat").max(),
    "02.7": lambda t: t.iloc[0, 1] / np.sqrt(t.iloc[0, 0] * t.iloc[1, 1]),
    "03.7": lambda t: t.loc["rank of bmi", "rank of bodyfat"],
    "04.5": lambda t: t.loc["Gentoo", "Covariance"] / t.loc["Gentoo"].iloc[:2].prod(),
    "04.8": lambda t: ((t["rank of x"] - 6) * (t["rank of y"] - 6)).sum() / 10 / 11,
    "05.2": lambda t: t.loc["bodyfat ~ abdomen"] @ [1, 100],
    "06.8": lambda t: 1 - np.sqrt(t.loc["Residuals", "Variance"] / t.loc["Body fat", "Variance"]),
    "07.6": lambda t: t.loc["BMI 30, prediction", "upper"],
    "08.8": lambda t: t.loc["mother", "Model 2"],
    "10.5": lambda t: _f(t, 1, 3, 241),
    "10.6": lambda t: _f(t, 1, 2, 314),
    "11.6": lambda t: t["AIC"].idxmin(),
    "12.5": lambda t: t.loc["fitted", "z²"],
    "12.8": lambda t: max(z**2 / 2 * h / (1 - h) for z, h in t.to_numpy()),
    "13.3": lambda t: t.loc["Days 2 to 9", "day"],
    "14.3": lambda t: t.loc["Untreated runs", "V"],
    "16.8": lambda t: t.loc["bill_depth", "Model 3"],
}


@pytest.mark.parametrize("name", READINGS)
def test_the_rounded_table_on_the_page_gives_the_notebooks_answer(name):
    twin = find(name).for_pages()
    found = READINGS[name](twin.shows)
    assert twin.answer == find(name).answer
    for typed in (found, f"{found:.3g}"):
        assert twin.judge(typed).status == "right"


@each_lesson
def test_a_handouts_frames_are_other_settings_of_their_explorer(source):
    for cell in jupytext.read(source).cells:
        if frames := cell.metadata.get("frames"):
            start = getattr(lk.explore, re.match(r"lk\.explore\.(\w+)\(", cell.source)[1])
            own = eval(cell.source)
            explorers = [own, *(start(**frame) for frame in frames)]
            settings = {repr(each.controls) for each in explorers}
            assert len(settings) == len(explorers) <= 4, cell.source
            assert all(each.scene().readout for each in explorers)

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import lecturekit as lk
from lecturekit.exercises import Choice, Function, Number, Slip, right, wrong

SLOPE = Number("slope", 1.84449, [Slip(0.27966, "Swapped.", 0.25)])


@pytest.mark.parametrize(
    "answer",
    [
        1.84449,
        1.844,
        1.84,
        1.8,
        1.85,
        "1,84",
        np.float32(1.84),
        Fraction(46, 25),
        Decimal("1.84"),
        [1.84],
        (1.84,),
        pd.Series([1.84]),
        pd.DataFrame([[1.84]]),
        np.array(1.84),
    ],
)
def test_right_in_any_sensible_form(answer):
    assert SLOPE.judge(answer).status == "right"


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        (0.28, "slip", "Swapped"),
        (-1.84, "slip", "sign"),
        (2, "slip", "more digits"),
        (1.82, "slip", "more digits"),
        (0.0184, "slip", "100"),
        (1.7, "wrong", "not it"),
        (..., "blank", "dots"),
        (None, "blank", "dots"),
        (True, "form", "One number"),
        (pd.Series([1.84, 2]), "form", "2 values"),
        (float("nan"), "form", "missing"),
    ],
)
def test_not_right(answer, status, words):
    verdict = SLOPE.judge(answer)
    assert verdict.status == status and words in verdict.message and "1.84" not in verdict.message


def test_counts_are_exact_and_tiny_numbers_relative():
    assert [Number("n", 239).judge(v).status for v in (239.0, 240)] == ["right", "wrong"]
    assert [Number("p", 3.2e-12).judge(v).status for v in (3.2e-12, 0, 1e-10)] == [
        "right",
        "wrong",
        "wrong",
    ]


def test_a_function_gets_its_own_copy_of_each_case():
    def spoils(x):
        x -= x.mean()
        return x

    question = Function("f", lambda x: x - x.mean(), [(np.array([1.0, 2, 6]),)])
    assert question.judge(spoils).status == "right"
    assert question.cases[0][0].tolist() == [1, 2, 6]
    assert "ZeroDivisionError" in question.judge(lambda x: 1 / 0).message


def test_own_question_in_a_notebook():
    question = Choice("q", "Is <x> big?", [wrong("No", "Look again."), right("Yes", "It is.")])
    assert "&lt;x&gt;" in lk.ask(question)._repr_html_()
    assert [repr(lk.check(question, a)) for a in (" b) ", "a")] == [
        "Right. It is.",
        "Not yet. Look again.",
    ]


def test_hints_come_one_at_a_time_and_names_are_forgiving():
    assert {repr(lk.hint("1.2"))[:11] for _ in range(2)} == {"Hint 1 of 2", "Hint 2 of 2"}
    assert "/ 3" in repr(lk.solution("01.2"))
    for name, cause in (("01.99", "no question"), ("77.1", "no lesson"), (1.2, "quotes")):
        with pytest.raises(lk.DataError, match=cause):
            lk.check(name, 1)


def test_own_rows_never_change():
    """Stored submissions are marked against these rows. The value comes from sha256sum."""
    table = pd.DataFrame({"x": range(100)})
    for typed in ("ab123", " AB 123\n", "ａｂ123"):
        assert lk.own_rows(table, typed, 4).x.tolist() == [16, 42, 61, 83]
    with pytest.raises(lk.DataError, match="Type your ID"):
        lk.own_rows(table, " ", 4)


def test_check_form():
    names = {"student_id": "s1", "a": 1.5, "b": "c", "f": lambda x: x, "w": "Words."}
    forms = {"a": "number", "b": "ABC", "f": "function", "w": "written"}
    assert repr(lk.check_form(names, **forms)).startswith("Ready.")
    report = repr(
        lk.check_form({"a": [1, 2], "b": "D", "f": lambda x: ..., "w": "\n...\n"}, **forms)
    )
    assert all(f"`{name}`" in report for name in names)

"""Regrades, lateness, copying, guessing, optional questions, and two kinds of wrong mark."""

from dataclasses import replace

import pytest

import lecturekit as lk
from lecturekit.cli import main
from lecturekit.teach.grading import guessing, units
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.handout import Handout
from lecturekit.teach.grading.release import TEMPLATE
from tests import typists
from tests.classroom import CORRELATION, QUIZ, Course, needs_fork, read_csv

pytestmark = needs_fork


@pytest.fixture
def course(tmp_path, monkeypatch):
    return Course(tmp_path, monkeypatch)


def page(course, name="feedback/101"):
    return (course.out / f"{name}.html").read_text("utf-8")


def seat(course, i, **answers):
    course.hand_in(f"name_{101 + i}_{9000 + i}_quiz.ipynb", f"s{i}", **answers)


def changes(course):
    columns = ("student", "question", "before", "after", "change", "score after", "cause")
    return [tuple(row[c] for c in columns) for row in read_csv(course.out / "regrades.csv")]


# Regrades


@pytest.mark.parametrize("has_a_list", [True, False])
def test_a_corrected_key_is_pointed_out_and_then_listed_for_good(course, has_a_list):
    swaps = [('right("The slope"', 'wrong("The slope"'), ('wrong("The corr', 'right("The corr')]
    for i, letter in enumerate("BBBBAC"):
        seat(course, i, in_kilograms=f'in_kilograms = "{letter}"')
    for good, bad in swaps:
        course.edit(good, bad)
    course.grade(skip_written=True)
    assert (
        "key of in_kilograms: 5 of the 6 who answered disagree with it. 4 chose B" in course.notes
    )
    assert '<meter value="4" max="6"></meter> 67%' in page(course, "class")
    assert not (course.out / "regrades.csv").exists()
    if not has_a_list:
        (course.out / ".records/regrades").unlink()
    for good, bad in swaps:
        course.edit(bad, good)
    expected = [(str(i), "in_kilograms", "0", "1", "1", "5", "the key") for i in range(101, 105)]
    expected.append(("105", "in_kilograms", "1", "0", "-1", "4", "the key"))
    for news in (True, False):
        course.grade(skip_written=True)
        assert changes(course) == expected and page(course, "class").count("the key</td>") == 5
        assert ("in_kilograms up for 4, in_kilograms down for 1" in course.notes) == news
        assert "Check the key" not in course.notes


def test_each_change_has_its_cause_and_a_first_mark_is_none(course):
    course.hand_in()
    course.grade()
    for question, mark in (("meaning", "2"), ("difference", "0.5"), ("total", "3")):
        course.mark(question, mark)
        course.grade()
    course.hand_in(slope="slope = 7")
    course.grade()
    assert changes(course)[:3] == [
        ("101", "difference", "1", "0.5", "-0.5", "6.5", "your mark"),
        ("101", "total", "6.5", "3", "-3.5", "3", "your mark"),
        ("101", "slope", "2", "0", "-2", "5", "another file"),
    ]


# Lateness


def test_canvas_lateness_costs_only_what_is_stated_and_can_be_waived(course):
    course.hand_in("ann_LATE_101_9001_quiz.ipynb")
    course.hand_in("late_102_9002_LATE_quiz.ipynb", "s2")
    course.hand_in("LATE_anon_x1_9003_quiz.ipynb", "s3")

    def outcome(**options):
        course.grade(skip_written=True, **options)
        rows = (course.grades[student] for student in ("101", "102", "anon_x1"))
        return [(row["handed in late"], row["late penalty"], row["score"]) for row in rows]

    late, on_time, charged = ("late", "", "5"), ("", "", "5"), ("late", "1", "4")
    assert outcome() == [late, on_time, late] and "penalty" not in page(course)
    assert outcome(late_penalty=20) == [charged, on_time, charged]
    assert "20% of the full points, so 1 came off the 5" in page(course)
    assert ("101", "late penalty", "0", "-1", "-1", "4", "lateness") in changes(course)
    course.mark("late penalty", "0")
    assert outcome(late_penalty=20) == [late, on_time, charged] and "waived" in page(course)


def test_a_penalty_leaves_no_less_than_nothing_and_reaches_the_gradebook(course):
    course.hand_in("ann_LATE_101_9001_quiz.ipynb", slope="slope = 7")
    book = "Student,ID,Section,quiz (5)\nPoints Possible,,,10\nAnn,101,A,{}\n"
    for percent, grade in ((10, 5), (100, 0)):
        course.grade(book.format(""), skip_written=True, late_penalty=percent)
        assert course.upload() == book.format(grade)


ENGLISH = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade)\n"
    'Participant 1,Ann,"{}",,100.00,Yes,"{}",-\n'
)
FRENCH = (
    "Identifiant,Nom complet,Statut,Note,Note maximale,La note peut être modifiée,"
    "Dernière modification (travail remis),Dernière modification (note)\n"
    'Participant 1,Ann,"{}",,"100,00",Oui,"{}",-\n'
)
MONDAY, LUNDI = "Monday, 4 January 2027, 1:05 PM", "lundi 4 janvier 2027, 13:05"
EXTENDED = "Submitted for grading - Extension granted until: Tuesday, 5 January 2027, 12:00 AM"


@pytest.mark.parametrize(
    ("book", "deadline", "late"),
    [
        (ENGLISH.format("Submitted for grading - Graded", MONDAY), "", ""),
        (
            ENGLISH.format("Submitted - 2 days 3 hours late - Graded", MONDAY),
            "",
            "2 days 3 hours late",
        ),
        (ENGLISH.format(EXTENDED, MONDAY), "", ""),
        (FRENCH.format("Remis - En retard de 45 s", LUNDI), "", "En retard de 45 s"),
        (FRENCH.format(f"Remis - Prolongation accordée jusqu'au {LUNDI}", LUNDI), "", ""),
        (ENGLISH.format("Submitted", MONDAY), "2027-01-04 12:00", "1 h 5 min late"),
        (ENGLISH.format("Submitted - 5 mins late", MONDAY), "2027-01-04 13:05", ""),
        (ENGLISH.format("Submitted", MONDAY), "2027-01-04", ""),
        (ENGLISH.format(EXTENDED, MONDAY), "2027-01-03", ""),
    ],
    ids=range(9),
)
def test_moodle_lateness(course, book, deadline, late):
    course.hand_in("Ann_1_assignsubmission_file/quiz.ipynb")
    row = course.grade(book, skip_written=True, late_penalty=10, deadline=deadline)
    assert (row["handed in late"], row["score"]) == (late, "4.5" if late else "5")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"late_penalty": 10}, "Nothing here says who was late"),
        ({"late_penalty": 110}, "from 0 to 100"),
        ({"deadline": "2027-01-04"}, "needs the times"),
        ({"deadline": "Monday"}, "Write --deadline as"),
        ({"deadline": "2027-01-04", "book": FRENCH.format("Remis", LUNDI)}, "in English"),
    ],
)
def test_lateness_that_cannot_be_known_is_refused(course, options, cause):
    course.hand_in("Ann_1_assignsubmission_file/quiz.ipynb")
    with pytest.raises(lk.DataError, match=cause):
        course.grade(**options)


# Copying


@pytest.mark.parametrize("friend_is_in_the_class", [True, False])
def test_thirty_who_type_a_friends_numbers_go_to_review(
    tmp_path, monkeypatch, friend_is_in_the_class
):
    course, handout = Course(tmp_path, monkeypatch, CORRELATION), Handout(Assignment(CORRELATION))
    monkeypatch.setattr("tests.classroom.Handout", lambda _: handout)
    numbers = typists.copied(handout.assignment.key("s30"), 4)
    for i in range(30):
        seat(course, i, **{name: f"{name} = {value}" for name, value in numbers.items()})
    seat(course, 30 if friend_is_in_the_class else 31)
    course.grade(skip_written=True)
    *copiers, honest = course.grades.values()
    assert honest["status"] == "graded" and {row["status"] for row in copiers} == {"needs review"}
    evidence = "fit the data of 131" if friend_is_in_the_class else "are those of 102 too"
    assert evidence in copiers[0]["reason"] and "following on" in copiers[0]["reason"]
    assert f"r_bill {numbers['r_bill']} (own data" in copiers[0]["reason"]
    assert "not final" in page(course) and evidence not in page(course)


def test_an_honest_class_is_left_alone(tmp_path):
    assignment = Assignment(CORRELATION)
    keys = [assignment.key(f"s{i}") for i in range(150)]
    assert not typists.flagged(assignment, typists.honest_class(assignment, tmp_path, keys, 0))


def test_one_copied_number_is_too_little_for_review_but_its_chain_is_listed(course):
    slope = Assignment(QUIZ).key("s1")[0].solved
    seat(course, 0, slope=f"slope = {slope:.4g}", difference=f"difference = {15 * slope:.4g}")
    seat(course, 1)
    row = course.grade(skip_written=True)
    assert (row["slope"], row["difference"], row["status"]) == ("0", "1", "graded")
    assert "following on: 1" in course.notes
    assert f"slope</td><td>{slope:.4g}</td><td>1</td><td>102" in page(course, "class")


def test_identical_essays_go_to_review_until_accepted(course):
    essay = typists.FORM.format(50)
    for i, text in enumerate([essay, essay.upper().replace(" ", "  "), *[typists.SHORT[1]] * 2]):
        seat(course, i, meaning=f"meaning = {text!r}")
    course.grade()
    assert [row["reason"] for row in course.grades.values()] == [
        "meaning has the same 30 words as the answer of 102",
        "meaning has the same 30 words as the answer of 101",
        "",
        "",
    ]
    course.mark("reviewed", "yes")
    assert course.grade()["status"] == "graded"


@pytest.mark.parametrize(
    ("size", "alike", "flagged"), [(300, 30, 30), (300, 100, 0), (3000, 213, 0), (30, 11, 0)]
)
def test_a_wording_counts_against_a_few_but_not_against_many(tmp_path, size, alike, flagged):
    key = (assignment := Assignment(QUIZ)).key("s0")
    essays = [typists.FORM.format(50), typists.SHORT[0]]
    stock, other = (typists.student(tmp_path, i, key, {"meaning": essays[i]}) for i in (0, 1))
    everyone = [
        replace(stock if i < alike else other, typed_id=f"s{i}", handle=str(i)) for i in range(size)
    ]
    assert len(typists.flagged(assignment, everyone)) == flagged


def test_a_wording_that_many_share_is_on_the_class_page(course):
    for i in range(5):
        seat(course, i, meaning=f"meaning = {'<b>' + typists.FORM.format(50 + i // 4)!r}")
    course.grade()
    assert {row["status"] for row in course.grades.values()} == {"graded"}
    assert "5 answers to meaning have one wording" in course.notes
    assert "&lt;b&gt;Each further unit" in page(course, "class")


def test_a_plot_with_no_name_is_quoted_without_the_other_answers(tmp_path, monkeypatch):
    course = Course(tmp_path, monkeypatch, TEMPLATE)
    course.hand_in(checking="lk.plot.residuals(fit)", meaning="meaning = 'Heavier on average'")
    assert course.grade()["reason"].endswith("beside its place: “lk.plot.residuals(fit)”")


# Guessing


def test_the_odds_are_those_of_judging_every_pair():
    assignment = Assignment(CORRELATION.parent / "earlier/simple-regression.ipynb")
    keys = [{q.id: q for q in assignment.key(f"trial{i}")} for i in range(20)]
    found = guessing.odds(assignment, 20)
    for name, guess, by_guess, by_classmate in found:
        versions = [key[name] for key in keys]
        pairs = [a.judge(b.solved).status for a in versions for b in versions if a is not b]
        assert by_classmate == pytest.approx(pairs.count("right") / len(pairs))
        assert by_guess == [q.judge(guess).status for q in versions].count("right") / 20
    assert len(found) == 10 and found[2].question == "adult_height" and found[2].by_guess > 0.5


def test_release_names_what_is_easy_to_guess(course, capsys, monkeypatch):
    monkeypatch.setattr(guessing, "IDS", 20)
    course.edit("student_id, 60", "student_id, 330")
    main(["release", str(course.source), "--out", str(course.out)])
    said = capsys.readouterr().out
    assert "Easy to guess: slope, difference." in said
    assert "always passes: in_kilograms, z_scores (2 of 7 points)" in said


# Optional questions


def test_an_optional_question_gets_feedback_and_changes_no_score(course):
    course.edit('Number("difference", difference,', 'Number("difference", difference, points=0,')
    course.edit("average'.\", points=2", "average'.\", points=0")
    for i, code in enumerate(["difference = 15 * slope", "difference = 1", "import nothere"]):
        seat(course, i, difference=code)
    course.grade()
    for row in course.grades.values():
        assert (row["score"], row["max_score"], row["status"], row["to mark"]) == (
            "4",
            "4",
            "graded",
            "",
        )
    assert '"full"><h2>Question 2: optional' in page(course)
    assert '"lost"><h2>Question 2: optional' in page(course, "feedback/102")
    assert "difference=" not in course.work()[-1].source


def test_a_question_that_was_never_handed_out_costs_nobody(course):
    course.hand_in()
    course.edit("difference", "contrast")
    with pytest.raises(lk.DataError, match="asks for 'contrast'"):
        course.grade(accept_changes=True)
    seat(course, 1)
    seat(course, 2)
    assert "does not ask for contrast" in course.grade()["reason"]


# Marks that were wrong


@pytest.mark.parametrize(
    ("code", "points"),
    [
        ("in_kilograms = B", "1"),
        ("in_kilograms = b  # the slope", "1"),
        ("b = slope\nin_kilograms = b", "1"),
        ("in_kilograms = (B)", "1"),
        ("in_kilograms = The slope", "1"),
        ('in_kilograms = "A"\nin_kilograms = B', "1"),
        ("in_kilograms = A", "0"),
        ('B = "A"\nin_kilograms = B', "0"),
        ("in_kilograms = my_pick", "0"),
    ],
)
def test_a_letter_without_quotes(course, code, points):
    course.hand_in(in_kilograms=code)
    row = course.grade()
    assert (row["in_kilograms"], row["status"]) == (points, "graded")


@pytest.mark.parametrize(
    ("typed", "points", "status"),
    [
        ('"{:.0f} g"', "1", "graded"),
        ("{:.0f} grams", "1", "graded"),
        ('"{:.0f} kg"', "0", "graded"),
        ('"{:.0f} Milligrams"', "0", "graded"),
        ('"0.{:.0f} kg"', "0", "needs review"),
        ('"{:.0f} lb"', "1", "needs review"),
    ],
)
def test_a_unit_is_read(course, typed, points, status):
    right = Assignment(QUIZ).key("1017")[1].solved
    course.hand_in(difference="difference = " + typed.format(right))
    row = course.grade()
    assert (row["difference"], row["status"]) == (points, status)
    assert ("the question asks for g" in page(course)) == (points == "0")


@pytest.mark.parametrize(
    ("unit", "wording", "clash"),
    [
        ("g/mm", "What is the slope, in g per mm?", None),
        ("g/cm", "What is the slope, in g per mm?", ("cm", "mm")),
        ("cm", "She is 122 cm tall. What is that in metres?", ("cm", "m")),
        ("µmol/L", "Give it in millimoles per liter.", ("μmol", "mmol")),
        ("mg/kg", "What is the dose, in mg per kg?", None),
        ("kg", "What is the slope?", None),
    ],
)
def test_which_units_clash(unit, wording, clash):
    assert units.clash(unit, wording) == clash

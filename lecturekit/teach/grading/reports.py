"""class.html: how the class did, and what the instructor should look at."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from statistics import fmean, median

from lecturekit.exercises import Question
from lecturekit.teach import pages
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.copying import Findings, Followed, Wording
from lecturekit.teach.grading.feedback import STYLE, file_name, reread
from lecturekit.teach.grading.regrades import Change
from lecturekit.teach.grading.students import Student

FEWEST = 5  # answers, from which the class can be said to disagree with a key
MOST_ROWS = 300  # of regrades.csv, that the page repeats
BAND = 10  # per cent of the points, in each row of the spread of marks
TABLES = """main { max-width: 62rem; } li { overflow-wrap: anywhere; }
.bars { display: flex; flex-wrap: wrap; column-gap: 4em; } .bars meter { width: 10em; }
.options table { display: table; width: 100%; table-layout: fixed; }
.options th:nth-child(odd) { width: 6.5em; } .options th:last-child { width: 12em; }"""


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    return (
        f"<table><tr><th>{'</th><th>'.join(header)}</th></tr>{body}</table>"
        if body
        else "<p>None.</p>"
    )


def _bar(part: float, whole: float, label: str) -> str:
    return f'<meter value="{part:g}" max="{whole:g}"></meter> {label}'


def _spread(students: Sequence[Student], most: float) -> str:
    shares = [round(100 * s.score / most, 6) for s in students if s.score is not None]
    if not shares:
        return ""
    counts = Counter(min(int(share // BAND) * BAND, 100) for share in shares)
    rows = [
        (
            "100%" if low == 100 else f"{low}–{low + BAND - 1}%",
            _bar(counts[low], max(counts.values()), f"{counts[low]:,}"),
        )
        for low in range(100, -1, -BAND)
    ]
    title = "Marks so far" if any(s.waiting for s in students) else "Marks"
    return (
        f"<div><h2>{title}</h2>{_table(['Score', 'Students'], rows)}"
        f"<p>The median is {median(shares):.0f}% of the points.</p></div>"
    )


def _success(questions: Sequence[Question], students: Sequence[Student]) -> str:
    rows = []
    for q in questions:
        if earned := [s.points[q.id] / q.points for s in students if q.id in s.points]:
            rows.append((q.id, _bar(fmean(earned), 1, f"{fmean(earned):.0%}")))
    return f"<div><h2>Success by question</h2>{_table(['Question', 'Points earned'], rows)}</div>"


def tally(students: Sequence[Student]) -> str:
    review, final = sum(s.needs_review for s in students), sum(s.is_final for s in students)
    waiting = len(students) - review - final
    unmarked = f" ({waiting:,} with written answers still to mark)" * bool(waiting)
    return f"{len(students) - review:,} graded{unmarked}, {review:,} to review."


class Answers:
    """What the class answered, before any mark of the instructor's."""

    def __init__(self, assignment: Assignment, students: Sequence[Student]) -> None:
        self.questions = {q.id: q for q in assignment.questions if q.automatic}
        self.answered, self.right = Counter[str](), Counter[str]()
        self.slips = Counter[tuple[str, str]]()
        self.picked, self.keyed = (defaultdict[str, Counter[str]](Counter) for _ in range(2))
        for name, mark in (pair for s in students for pair in s.marked["marks"].items()):
            if name not in self.questions or mark["status"] in ("blank", "form"):
                continue
            self.answered[name] += 1
            self.right[name] += mark["status"] == "right"
            if mark["status"] == "slip":
                self.slips[name, mark["message"]] += 1
            if (question := self.questions[name]).listed:
                self.picked[name].update(question.picked(mark["answer"]))
                self.keyed[name].update(mark["right"])

    def _instead(self, name: str) -> str:
        if others := [(n, x) for x, n in self.picked[name].items() if x not in self.keyed[name]]:
            count, letter = max(others)
            return f" {count:,} chose {letter}."
        slips = [(count, told) for (of, told), count in self.slips.items() if of == name]
        return " {:,} were told: “{}”".format(*max(slips)) if slips else ""

    def disputed(self) -> Iterator[str]:
        for name, count in self.answered.items():
            if count >= FEWEST and 2 * (against := count - self.right[name]) > count:
                yield (
                    f"Check the key of {name}: {against:,} of the {count:,} who answered disagree "
                    f"with it.{self._instead(name)}"
                )

    def options(self) -> Iterator[str]:
        for name, question in self.questions.items():
            if question.listed and (count := self.answered[name]):
                rows = [
                    (
                        f"<b>{letter} ✓</b>" if letter in self.keyed[name] else letter,
                        pages.inline(text),
                        f"{(chose := self.picked[name][letter]):,}",
                        _bar(chose, count, f"{chose / count:.0%}"),
                    )
                    for letter, text in question.listed.items()
                ]
                table = _table(["Key", "Option", "Students", "Share"], rows)
                yield f'<h3>{name}</h3>{pages.markdown(question.prompt)}<div class="options">{table}</div>'

    def commonest(self) -> Iterator[Sequence[str]]:
        for (name, text), count in self.slips.most_common(12):
            yield str(count), name, pages.inline(text), escape(reread(self.questions[name]))


def _link(student: Student) -> str:
    return f'<a href="feedback/{file_name(student)}">{escape(student.student)}</a>'


def _regraded(changes: Sequence[Change]) -> str:
    def number(points: float | None) -> str:
        return "" if points is None else f"{points:g}"

    rows = [
        (
            c.when[:16],
            escape(f"{c.student} {c.name}"),
            c.question,
            f"{c.before:g} → {c.after:g}",
            f"<b>{c.change:+g}</b>",
            f"{number(c.score_before)} → {number(c.score_after)}",
            c.cause,
        )
        for c in sorted(changes, key=lambda c: c.when, reverse=True)[:MOST_ROWS]
    ]
    return (
        f'<h2>Marks that changed</h2><p>The latest first. <a href="regrades.csv">regrades.csv</a> '
        f"has all {len(changes):,}.</p>"
        + _table(["When", "Student", "Question", "Points", "By", "Score", "Cause"], rows)
    )


def _followed(chains: Sequence[Followed]) -> str:
    rows = [
        (_link(c.student), c.question, c.typed, f"{c.points:g}", escape(", ".join(c.fits[:3])))
        for c in chains
    ]
    return (
        "<h2>Points that follow from an unexplained number</h2><p>Each number was typed in, is "
        "wrong, and is no known slip. One number can fit a classmate's data by chance, so these "
        "are not held for review.</p>"
        + _table(
            ["Student", "Question", "Typed", "Points that follow", "Right for the data of"], rows
        )
    )


def _common(wordings: Sequence[Wording]) -> str:
    def who(writers: Sequence[Student]) -> str:
        links = ", ".join(map(_link, writers))
        return f"<details><summary>{len(writers):,}</summary>{links}</details>"

    rows = [(each.question, escape(each.example), who(each.writers)) for each in wordings]
    return (
        "<h2>Wordings that many share</h2><p>These agree word for word, numbers aside. So many "
        "students have each that it may come from a lesson or from you, and nobody is held for "
        "review over it.</p>" + _table(["Question", "One such answer", "Students"], rows)
    )


def overview(
    assignment: Assignment,
    students: Sequence[Student],
    most: float,
    notes: Sequence[str],
    answers: Answers,
    changes: Sequence[Change],
    findings: Findings,
) -> str:
    review = [
        (_link(s), escape(s.file), escape("; ".join(s.doubts))) for s in students if s.needs_review
    ]
    late = [(_link(s), escape(s.late), f"{s.deducted:g}") for s in students if s.late]
    by_hand = (q for q in assignment.questions if q.points and not q.automatic)
    rubrics = [(q.id, f"{q.points:g}", pages.inline(q.solution)) for q in by_hand]
    options = "".join(answers.options())
    parts = [
        f"<h1>{escape(assignment.title)}</h1><p>{tally(students)}</p>",
        f"<ul>{''.join(f'<li>{escape(note)}</li>' for note in notes)}</ul>",
        f'<div class="bars">{_spread(students, most)}{_success(assignment.questions, students)}</div>',
        "<h2>The commonest slips</h2>",
        _table(["Students", "Question", "What they were told", "Taught in"], answers.commonest()),
        options and f"<h2>How the options were chosen</h2>{options}",
        f"<h2>To review</h2>{_table(['Student', 'File', 'Why'], review)}",
        _followed(findings.chains) if findings.chains else "",
        _common(findings.wordings) if findings.wordings else "",
        f"<h2>Late</h2>{_table(['Student', 'How late', 'Points off'], late)}" if late else "",
        _regraded(changes) if changes else "",
        f"<h2>To mark by hand</h2>{_table(['Question', 'Points', 'Rubric'], rubrics)}",
    ]
    head = f"{STYLE}<style>{TABLES}</style>"
    return pages.page(f"{assignment.title}: the class", f"<main>{''.join(parts)}</main>", head)

"""`lecturekit exam`: set an exam in a new folder, or make the one in a folder again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from lecturekit import filenames, files
from lecturekit.edition import Edition
from lecturekit.errors import DataError, listed
from lecturekit.exercises.bank import Generator
from lecturekit.teach.exams import canvas, drawing, moodle, papers
from lecturekit.teach.exams.plan import OWN, Plan, lessons_named, new_plan, on_offer

PLAN, DRAWN = "exam.toml", "drawn.json"
MADE = ("papers.html", "keys.html", "moodle.xml", "canvas.zip")
USUAL_VERSIONS, MOST_VERSIONS = 4, 1000


@dataclass(frozen=True)
class Wishes:
    versions: int | None = None
    questions: int | None = None
    own: Path | None = None  # a private file of generators
    optional: bool = False  # whether ♣ problems may be asked
    redraw: bool = False  # whether to take up changes in the generators


def _saved(out: Path, lessons: list[str], wishes: Wishes) -> Plan:
    plan = Plan.read(out / PLAN)
    if plan.lessons != lessons or wishes.questions not in (None, len(plan.questions)):
        raise DataError(
            f"{out} holds an exam of {len(plan.questions)} questions on {listed(plan.lessons, 4)}. "
            f"Set another exam in another folder, or change this one's questions in {PLAN}."
        )
    return plan if wishes.versions is None else replace(plan, versions=wishes.versions)


def _set_aside(out: Path, codes: set[str]) -> list[str]:
    """Papers may have been printed, so no key is overwritten unless it comes back."""
    keys = out / "keys.html"
    if not keys.is_file() or set(papers.CODE.findall(keys.read_text("utf-8"))) <= codes:
        return []
    earlier = next(path for n in count(1) if not (path := out / f"earlier-{n}").exists())
    for path in filter(Path.is_file, (out / name for name in (*MADE, DRAWN))):
        files.write(earlier / path.name, path.read_bytes())
    return [
        f"These are not all the papers that were here. Those, with their keys, are in {earlier}."
    ]


def _not_asked(plan: Plan, offered: Sequence[Generator]) -> list[str]:
    """A paper may be printed already, so a generator that is new is not put on it unasked."""
    names = [g.name for g in offered if g.lesson == OWN and g.name not in plan.questions]
    if not names:
        return []
    return [f"Not asked: {listed(names)}. To ask one, add it to the questions in {PLAN}."]


def make_exam(edition: Edition, words: Sequence[str], out: Path, wishes: Wishes) -> list[str]:
    """Returns what to tell the instructor."""
    course, again = edition.course, (out / PLAN).is_file()
    if not again and filenames.visible_in(out) and not (out / DRAWN).is_file():
        raise DataError(f"{out} holds other files. An exam needs a private folder of its own.")
    lessons = lessons_named(course, words)
    offered = on_offer(edition, lessons, wishes.own)
    if again:
        plan = _saved(out, [lesson.name for lesson in lessons], wishes)
    else:
        versions = USUAL_VERSIONS if wishes.versions is None else wishes.versions
        plan = new_plan(course, lessons, offered, versions, wishes.questions, wishes.optional)
    if plan.versions not in range(1, MOST_VERSIONS + 1):
        raise DataError(f"An exam has 1 to {MOST_VERSIONS:,} versions, not {plan.versions}.")

    kept = {} if wishes.redraw else drawing.load(out / DRAWN, plan)
    variants = drawing.draw(plan, offered, kept, course.folder)
    dealt = drawing.deal(plan, variants)
    sheet = papers.formula_sheet(course, plan.lessons)
    groups = {
        f"{number:02} {items[0].title}": items[: plan.versions]
        for number, items in enumerate(variants.values(), 1)
    }
    contents: tuple[str | bytes, ...] = (
        papers.papers(plan, dealt, sheet, course.language),
        papers.keys(plan, dealt, course.language),
        # Moodle would add a resit's questions to a category that has the same name.
        moodle.export(f"{plan.title} {dealt[0].code[-4:]}", groups),
        canvas.export(plan.title, groups, sheet),
    )

    files.write(out / ".gitignore", "*\n")  # a course is often a public repository
    told = _set_aside(out, {version.code for version in dealt})
    if not again or plan != Plan.read(out / PLAN):
        files.write(out / PLAN, plan.text())
    drawing.keep(out / DRAWN, plan, kept | variants)
    for name, content in zip(MADE, contents, strict=True):
        files.write(out / name, content)
    if kept and wishes.own:
        told.append("Questions that were drawn before are kept. --redraw takes up changes in them.")
    points = sum(item.points for item in dealt[0].items)
    return [
        f"{'Made again' if again else 'Set'}: {plan.versions} versions of {len(plan.questions)} "
        f"questions, for {points:g} points. Print {out / MADE[0]}.",
        f"Keep the rest private: {', '.join(MADE[1:])}, and the seed in {PLAN}.",
        *_not_asked(plan, offered),
        *told,
    ]

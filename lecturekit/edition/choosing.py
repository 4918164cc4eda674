"""Which of the notebooks in a course's folder are given out, and in what order."""

from dataclasses import replace
from pathlib import Path

from lecturekit.courses import CONTENTS, RECORD, Course, Lesson, ours
from lecturekit.errors import DataError

OFFERED = Path(RECORD, "offered")  # marks each file that an update left for the copy's owner alone


def is_offer(folder: Path, path: Path) -> bool:
    return (folder / OFFERED / path.relative_to(folder)).is_file()


def with_lessons_to_give(course: Course) -> tuple[Course, list[str]]:
    """The course with those lessons, and where its list and its folder disagree."""
    folder, named = course.folder, list(course.lessons)
    if not (folder / CONTENTS).is_file():
        named = [each for each in named if not is_offer(folder, each.notebook)]
    lessons = [each for each in named if each.notebook.is_file()]
    problems = [
        f"{CONTENTS} lists {each.name}, but there is no such notebook."
        for each in named
        if each not in lessons
    ]
    # A list that is still ours says nothing about a notebook that was added to the folder.
    our_names, names = ([each.name for each in some] for some in (ours().lessons, named))
    for path in sorted(folder.glob("[!.]*.ipynb")):
        if path.stem in names + our_names or is_offer(folder, path):  # ours are dropped by choice
            continue
        added = names == our_names and not Lesson(folder, path.stem).source.is_dir()
        lessons += [Lesson(folder, path.stem)] * added
        fate = "comes last" if added else "is left out"
        problems.append(f"{path.name} is not in {CONTENTS}, so it {fate}.")
    if not lessons:
        nothing = f"There are no notebooks to give out in {folder}."
        raise DataError("\n".join([nothing, *problems]))
    return replace(course, lessons=tuple(lessons)), problems

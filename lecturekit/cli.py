"""The `lecturekit` command. Each subcommand imports what it needs when it runs."""

import argparse
import io
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

from lecturekit import workspace
from lecturekit.courses import CONTENTS, Course
from lecturekit.edition import Edition
from lecturekit.errors import DataError, listed
from lecturekit.paths import NOTEBOOKS

Arguments = argparse.Namespace


def _tell(problems: list[str]) -> None:
    for problem in dict.fromkeys(problems):
        print(f"Note: {problem}", file=sys.stderr)


def _copy(args: Arguments) -> workspace.Copied:
    copied = workspace.init(args.folder, args.lessons)
    _tell(copied.problems)
    changes = f"{len(copied.added)} files added, {len(copied.updated)} brought up to date"
    print(f"Your course is in {args.folder.resolve()} ({changes}).")
    for kept, new in copied.beside.items():
        print(f"A newer version is on offer as {new.name}. Your own {kept.name} is untouched.")
    for path in copied.withdrawn:
        print(
            f"{path.name} is no longer in the course, and nothing was typed in it, so it has gone."
        )
    return copied


def init(args: Arguments) -> None:
    """Copy the course into a folder, or bring the copy up to date. Work is never overwritten."""
    _copy(args)


def start(args: Arguments) -> None:
    """Copy the course, then open it in JupyterLab, which gets any other options."""
    from lecturekit import lab
    from lecturekit.exercises.record import last_notebook

    first = _copy(args).first
    opening = workspace.take_notice(args.folder) or last_notebook(args.folder) or first
    lab.launch(args.folder, opening, args.rest)


def lesson(args: Arguments) -> None:
    """Start a lesson, with a picture, an explorer, questions and practice that work."""
    from lecturekit.teach.publish.starter import start_lesson

    for path in start_lesson(args.lessons, args.name, args.text):
        print(f"Wrote {path}")
    print(f"The order of the lessons is in {args.lessons / CONTENTS}.")


def build(args: Arguments) -> None:
    """Rebuild the notebooks that have a text source, try the others, and name what is broken."""
    from lecturekit.teach.publish.build import build, try_out

    course = Course.read(args.lessons)
    chosen = [course.lesson(name) for name in args.names]
    for name, changed in build(chosen or course.lessons, args.pictures).items():
        print(f"{name}: {'written' if changed else 'unchanged'}")
    edition = Edition.of(args.lessons)
    _tell(edition.problems)
    if left := edition.left_behind():
        print(f"Not given out, since no lesson names them: {listed(left, 20)}.")
    try_out(chosen or edition.course.lessons)
    if not edition.problems:
        print("Every link and picture is in place.")


def present(args: Arguments) -> None:
    """Give a lesson as slides, with live explorers and cells."""
    from lecturekit.teach.hall.present import present
    from lecturekit.teach.publish.lessons import Lesson
    from lecturekit.teach.voting.servers import chosen

    vote = chosen(args.vote, args.listen)
    paths = [Path(args.lesson), args.lessons / f"{args.lesson.removesuffix('.ipynb')}.ipynb"]
    if not (path := next(filter(Path.is_file, paths), None)):
        path = Edition.of(args.lessons).course.lesson(args.lesson).notebook
    edition = Edition.of_one(path)
    _tell(edition.problems)
    slides = Lesson.read(edition, path.name, on_site=False)
    present(slides, args.port, not args.no_browser, args.short, vote)


def relay(args: Arguments) -> None:
    """Run the vote server by itself, on a class's server, for `present --vote ADDRESS`."""
    from lecturekit.teach.voting.relay import run

    run(args.listen, args.port)


def site(args: Arguments) -> None:
    """Build the course as static pages, with slides and handouts."""
    from lecturekit.teach.publish.site import build_site

    edition = Edition.of(args.lessons)
    _tell(edition.problems)
    print(f"Open {build_site(edition, args.out)}")


def new(args: Arguments) -> None:
    """Start an assignment of your own from the template."""
    from lecturekit.teach.grading.release import new

    print(f"Wrote {new(args.assignment)}. Open it in JupyterLab; it explains itself.")


def release(args: Arguments) -> None:
    """Check an assignment's key, write the students' copy, and say what a guess would pass."""
    from lecturekit.teach.grading import guessing
    from lecturekit.teach.grading.assignment import Assignment
    from lecturekit.teach.grading.release import release

    for path in release(args.assignment, args.out, args.student, args.solved):
        print(f"Wrote {path}", flush=True)
    if not (args.student or args.solved):
        print(*guessing.report(Assignment(args.assignment.resolve())), sep="\n")


def grade(args: Arguments) -> None:
    """Mark a folder, or a zip from Canvas or Moodle."""
    from lecturekit.teach.desk.finishing import remember
    from lecturekit.teach.grading.grade import grade
    from lecturekit.teach.grading.sandbox import Limits

    if not (args.seconds > 0 and args.megabytes > 0):
        raise DataError("--seconds and --megabytes must be above 0.")
    limits = Limits(args.seconds, args.megabytes, not args.unconfined)
    lists = (args.gradebook, args.column, args.roster)
    choices = {"skip_written": args.skip_written, "accept_changes": args.accept_changes}
    choices |= {name: getattr(args, name) for name in ("late_penalty", "deadline", "solutions")}
    print(*grade(args.assignment, args.submissions, args.out, limits, *lists, **choices), sep="\n")
    remember(args.out, args.words, args.assignment)


def mark(args: Arguments) -> None:
    """Open the marking desk, for the written answers, plots and reviews that `grade` left."""
    from lecturekit.teach.desk.server import mark

    mark(args.results, args.port, not args.no_browser)


def exam(args: Arguments) -> None:
    """Set an exam from the practice problems: papers, keys, and files for Moodle and Canvas."""
    from lecturekit.teach.exams.making import Wishes, make_exam

    wishes = Wishes(args.versions, args.questions, args.own, args.optional, args.redraw)
    print(*make_exam(Edition.of(args.lessons), args.names, args.out, wishes), sep="\n")


def gradescope(args: Arguments) -> None:
    """Write an autograder zip for Gradescope."""
    from lecturekit.teach.grading.gradescope import bundle

    bundle(args.assignment, args.out, not args.unconfined, args.accept_changes)
    print(f"Wrote {args.out}. It holds the key: upload it, and give it to no student.")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        "lecturekit", description="A course on correlation and regression."
    )
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[[Arguments], None], lessons: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            run.__name__, help=run.__doc__, description=run.__doc__, allow_abbrev=False
        )
        sub.set_defaults(run=run)
        if lessons:
            sub.add_argument(
                "--lessons",
                type=Path,
                default=NOTEBOOKS,
                metavar="DIR",
                help="your own version of the lessons",
            )
        return sub

    command(init).add_argument("folder", type=Path, metavar="DIR")
    command(start).add_argument(
        "folder", type=Path, nargs="?", default=Path("my-course"), metavar="DIR"
    )
    sub = command(lesson, lessons=False)
    sub.add_argument("name", metavar="NAME", help="such as ward-round; or 05, to change ours")
    sub.add_argument("--lessons", type=Path, required=True, metavar="DIR", help="your course")
    sub.add_argument("--text", action="store_true", help="write it in lesson.py, not in JupyterLab")
    sub = command(present)
    sub.add_argument("lesson", metavar="LESSON", help="a number such as 05, or a notebook's path")
    sub.add_argument("--short", action="store_true", help="leave out the optional sections")
    sub.add_argument("--port", type=int, default=0)
    sub.add_argument("--no-browser", action="store_true")
    sub.add_argument(
        "--vote",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="take votes from phones: over this network, or through the server at ADDRESS",
    )
    sub.add_argument("--listen", metavar="IP", help="this computer's address for the phones")
    sub = command(relay, lessons=False)
    sub.add_argument("--listen", default="127.0.0.1", metavar="IP", help="default: 127.0.0.1")
    sub.add_argument("--port", type=int, help="default: 8642")
    command(site).add_argument("--out", type=Path, required=True, metavar="DIR")
    sub = command(build)
    sub.add_argument("names", nargs="*", metavar="LESSON")
    sub.add_argument(
        "--pictures", action="store_true", help="also rewrite where only pixels differ"
    )

    sub = command(exam)
    sub.add_argument("names", nargs="+", metavar="LESSONS", help="such as 01-12, or 01-04,07")
    sub.add_argument("--out", type=Path, required=True, metavar="DIR", help="new for each exam")
    sub.add_argument("--versions", type=int, metavar="N", help="default: 4")
    sub.add_argument("--questions", type=int, metavar="N", help="on each paper (default: 20)")
    sub.add_argument("--own", type=Path, metavar="FILE", help="private generators to ask as well")
    sub.add_argument("--optional", action="store_true", help="allow problems on optional sections")
    sub.add_argument("--redraw", action="store_true", help="take up changes in the generators")

    def about_assignment(
        run: Callable[[Arguments], None], out: str = "DIR"
    ) -> argparse.ArgumentParser:
        sub = command(run, lessons=False)
        sub.add_argument("assignment", type=Path, metavar="ASSIGNMENT", help="the source notebook")
        if out:
            sub.add_argument("--out", type=Path, required=True, metavar=out)
        if run in (grade, gradescope):
            sub.add_argument(
                "--unconfined",
                action="store_true",
                help="let student code read and change all that you can",
            )
            sub.add_argument(
                "--accept-changes",
                action="store_true",
                help="mark even if the data or the given code changed after release",
            )
        return sub

    about_assignment(new, "")
    sub = about_assignment(release)
    sub.add_argument("--student", default="", metavar="ID", help="fill in this ID")
    sub.add_argument("--solved", action="store_true", help="write the worked version")
    sub = about_assignment(grade)
    sub.add_argument("submissions", type=Path, metavar="SUBMISSIONS")
    sub.add_argument(
        "--gradebook",
        type=Path,
        metavar="CSV",
        help="a Canvas gradebook or Moodle worksheet to fill in",
    )
    sub.add_argument("--column", metavar="NAME", help="the gradebook's column for this assignment")
    sub.add_argument(
        "--roster", type=Path, metavar="CSV", help="a class list to check the typed IDs against"
    )
    sub.add_argument(
        "--skip-written", action="store_true", help="leave written answers out of everyone's total"
    )
    sub.add_argument(
        "--solutions", action="store_true", help="put the right answers and code in the feedback"
    )
    sub.add_argument(
        "--late-penalty",
        type=float,
        default=0,
        metavar="PERCENT",
        help="take this share of the full points off late work",
    )
    sub.add_argument(
        "--deadline",
        default="",
        metavar="TIME",
        help='such as "2027-03-01 17:00", in place of the due date in Moodle',
    )
    sub.add_argument(
        "--seconds", type=float, default=10, help="CPU time for each cell (default: 10)"
    )
    sub.add_argument(
        "--megabytes", type=int, default=1000, help="memory for each notebook (default: 1000)"
    )
    sub = command(mark, lessons=False)
    sub.add_argument("results", type=Path, metavar="RESULTS", help="the --out of grade")
    sub.add_argument("--port", type=int, default=0)
    sub.add_argument("--no-browser", action="store_true")
    about_assignment(gradescope, "ZIP")
    return top


def _cause(error: OSError) -> str:
    """Python's own wording starts with a number, and doubles each backslash of a path."""
    return f"{error.filename}: {error.strerror}" if error.filename else str(error)


def main(argv: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe or a file lacks most letters
        sys.stdout.reconfigure(errors="backslashreplace")
    # On Windows, zmq tells programmers how it has coped with the event loop.
    warnings.filterwarnings("ignore", "Proactor event loop", RuntimeWarning)
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["start"] and words[1:2] and words[1].startswith("-"):
        words.insert(1, "my-course")  # so that the 9000 in "--port 9000" is not taken for DIR
    args, rest = parser().parse_known_args(words)
    args.rest, args.words = rest, words
    if args.rest and args.run is not start:
        parser().error(f"unrecognized arguments: {' '.join(args.rest)}")
    try:
        args.run(args)
    except DataError as error:
        sys.exit(f"lecturekit: {error}")
    except OSError as error:
        sys.exit(f"lecturekit: {_cause(error)}")
    except KeyboardInterrupt:
        sys.exit("\nlecturekit: interrupted. Run the same command to go on.")
    except ModuleNotFoundError as error:
        sys.exit(
            f"lecturekit: this command needs {error.name}, from the instructor's extras. "
            'In a checkout of the project, run: pip install ".[teach]"'
        )

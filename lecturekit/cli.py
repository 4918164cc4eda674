"""The `lecturekit` command. Each subcommand imports what it needs when it runs."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from lecturekit import workspace
from lecturekit.errors import DataError, unknown
from lecturekit.paths import NOTEBOOKS

Arguments = argparse.Namespace


def _matching(name: str, files: Sequence[Path]) -> Path:
    """The file that a number such as 5, a name or a path stands for."""
    if Path(name).is_file():
        return Path(name)
    for file in files:
        if name in (file.name, file.stem) or file.name.startswith(f"{name.zfill(2)}-"):
            return file
    raise unknown("lesson", name, [file.stem for file in files])


def init(args: Arguments) -> None:
    """Copy the course into a folder; never overwrite."""
    copied = workspace.init(args.folder, args.lessons)
    print(f"Your course is in {args.folder.resolve()} ({len(copied.added)} files added).")
    for path in copied.newer:
        print(f"A newer version is on offer as {path}. Your own copy is untouched.")


def start(args: Arguments) -> None:
    """Copy the course, then open it in JupyterLab, which gets any other options."""
    from lecturekit import lab

    init(args)
    lab.launch(args.folder, min(args.lessons.glob("*.ipynb")).name, args.rest)


def build(args: Arguments) -> None:
    """Rebuild the lesson notebooks from their text sources."""
    from lecturekit.publish.build import build

    sources = sorted((args.lessons / "src").glob("*.py"))
    if not sources:
        raise DataError(f"There are no text sources in {args.lessons / 'src'}. Use a git checkout.")
    chosen = [_matching(name, sources) for name in args.names] or sources
    for source, changed in build(chosen, args.pictures).items():
        print(f"{source.stem}: {'written' if changed else 'unchanged'}")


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
    sub = command(build)
    sub.add_argument("names", nargs="*", metavar="LESSON")
    sub.add_argument(
        "--pictures", action="store_true", help="also rewrite where only pixels differ"
    )
    return top


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    if words[:1] == ["start"] and words[1:2] and words[1].startswith("-"):
        words.insert(1, "my-course")  # so that the 9000 in "--port 9000" is not taken for DIR
    args, args.rest = parser().parse_known_args(words)
    if args.rest and args.run.__name__ not in ("start", "present"):
        parser().error(f"unrecognized arguments: {' '.join(args.rest)}")
    try:
        args.run(args)
    except (DataError, OSError) as error:
        sys.exit(f"lecturekit: {error}")
    except ModuleNotFoundError as error:
        sys.exit(
            f"lecturekit: this command needs {error.name}, from the instructor's extras. "
            'In a checkout of the project, run: pip install ".[teach]"'
        )

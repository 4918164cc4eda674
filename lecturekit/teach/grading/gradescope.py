"""An autograder bundle for Gradescope, and what runs inside it as `python -m`."""

import io
import json
import re
import sys
import tempfile
import traceback
import zipfile
from importlib.metadata import requires
from pathlib import Path
from typing import Any

from lecturekit import files
from lecturekit.courses import CONTENTS
from lecturekit.errors import DataError
from lecturekit.exercises import Question
from lecturekit.paths import DATASETS, NOTEBOOKS, PACKAGE
from lecturekit.teach.grading import changes, feedback, release, sandbox
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.batch import mark_class
from lecturekit.teach.grading.handout import Handout
from lecturekit.teach.grading.marking import Mark
from lecturekit.teach.grading.students import loose

MEGABYTES = 300  # for a notebook: the marker and the libraries need the rest of the 768
UNIX = 3  # in the zip format
NOT_FINAL = "NEEDS REVIEW, not a final mark"
SETUP = """#!/usr/bin/env bash
set -euo pipefail
root=${AUTOGRADER:-/autograder}
chmod 700 "$root/source/assignment"
chmod -R a+rX "$root/source/lecturekit"
umask 022
python=python3
if ! python3 -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
  apt-get update
  apt-get install -y python3.11-venv libseccomp2 && python=python3.11 || apt-get install -y python3-venv
fi
"$python" -m venv "$root/venv"
"$root/venv/bin/pip" install --quiet -r "$root/source/requirements.txt"
"""
# The first result stands unless a better one replaces it, so there is one whatever fails.
RUN = """#!/usr/bin/env bash
root=${AUTOGRADER:-/autograder}
mkdir -p "$root/results"
echo '%(unfinished)s' > "$root/results/results.json"
cd "$root/source" &&
  OPENBLAS_NUM_THREADS=1 timeout 540 "$root/venv/bin/python" -m lecturekit.teach.grading.gradescope "$root" %(mode)s
exit 0
"""


def _failed(cause: object) -> dict[str, Any]:
    return {"score": 0, "output": f"{NOT_FINAL}: {cause}", "output_format": "text"}


def _requirements() -> str:
    needs = [r for r in requires("lecturekit") or [] if not re.search("extra == .(test|bench)", r)]
    needs = [r for r in needs if not re.match("jupyter|anywidget|ipywidgets", r)]
    return "".join(re.sub(r"(; | and )extra == .teach.", "", need) + "\n" for need in needs)


def _contents(assignment: Assignment) -> dict[str, Path]:
    """The package as a wheel lays it out, less the built notebooks, and the assignment."""
    course = PACKAGE / "course"
    folders = {
        "lecturekit": (PACKAGE, [p for p in PACKAGE.rglob("*") if not p.is_relative_to(course)]),
        "lecturekit/course/datasets": (DATASETS, [*DATASETS.iterdir()]),
        "lecturekit/course/notebooks": (
            NOTEBOOKS,
            [NOTEBOOKS / CONTENTS, *NOTEBOOKS.glob("src/**/*")],
        ),
        "assignment": (
            assignment.path.parent,
            [assignment.path, *assignment.files, *assignment.key_files],
        ),
    }
    return {
        f"{name}/{path.relative_to(folder).as_posix()}": path
        for name, (folder, paths) in folders.items()
        for path in paths
        if path.is_file() and path.suffix != ".pyc"
    }


def bundle(source: Path, target: Path, confined: bool = True, accept_changes: bool = False) -> None:
    """The zip holds the key and this very copy of lecturekit, which is not published anywhere."""
    if target.suffix != ".zip":
        raise DataError("--out must name a .zip file.")
    assignment = Assignment(source.resolve())
    release.verify(Handout(assignment), release.TRIAL_IDS)
    mode = ("confined" if confined else "unconfined") + " accept-changes" * accept_changes
    unfinished = _failed("the marker could not start, or ran out of time or memory.")
    run = RUN % {"unfinished": json.dumps(unfinished), "mode": mode}
    texts = {"setup.sh": SETUP, "run_autograder": run, "requirements.txt": _requirements()}
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = UNIX  # or a zip made on Windows would have no mode to run by
            entry.external_attr = 0o100755 << 16
            archive.writestr(entry, text)
        for name, path in _contents(assignment).items():
            archive.write(path, name)
    files.write(target, packed.getvalue())


def _close_to_others(root: Path) -> None:
    """Without Landlock, student code runs as another user. It gets Python and the package."""
    private = [path for path in root.iterdir() if path.name not in ("venv", "source")]
    for path in [*private, root / "source/assignment"]:
        path.chmod(path.stat().st_mode & 0o700)


def _test(name: str, output: str, **scores: Any) -> dict[str, Any]:
    # Hidden for now, or a right answer could be found by handing in again.
    return {
        "name": name,
        "output": output,
        "output_format": "text",
        "visibility": "after_published",
    } | scores


def _question(question: Question, mark: Mark) -> dict[str, Any]:
    is_right = mark["status"] == "right"
    lines = [
        f"Your answer: {question.echo(mark['answer']) or '(none)'}",
        mark["message"],
        mark["error"],
    ]
    if question.reread and not is_right:
        lines.append(f"Reread {feedback.reread(question)}.")
    output, status = "\n".join(filter(None, lines)), "passed" if is_right else "failed"
    return _test(
        question.id, output, score=mark["points"], max_score=question.points, status=status
    )


def _registered_ids(root: Path) -> set[str]:
    about = root / "submission_metadata.json"
    users = json.loads(about.read_bytes()).get("users", []) if about.exists() else []
    return {loose(user["sid"]) for user in users if user.get("sid")}


def results(root: Path, confined: bool, accept_changes: bool = False) -> dict[str, Any]:
    assignment = Assignment(next((root / "source/assignment").glob("*.ipynb")))
    handout, limits = (
        Handout(assignment),
        sandbox.Limits(megabytes=MEGABYTES, confined=confined, disposable=True),
    )
    _close_to_others(root)
    with tempfile.TemporaryDirectory() as out:
        students = mark_class(handout, root / "submission", Path(out), limits)
        student = max(students, key=lambda s: -1 if s.score is None else s.score)
        if not accept_changes:
            changes.check(handout, [student], Path(out))
        marked = student.marked
    marks = marked["marks"]
    # The student reads these at once, so none may tell a right answer from a wrong one.
    told = [
        *marked["doubts"],
        *(m["doubt"] for m in marks.values() if m["doubt"] and m["status"] == "blank"),
    ]
    if sum(s.file.endswith(".ipynb") for s in students) > 1:
        told.append("more than one notebook was handed in")
    if (ids := _registered_ids(root)) and loose(student.typed_id) not in ids:
        told.append("the typed ID is not the one that Gradescope has for this student")
    tests = [_question(q, marks[q.id]) for q in assignment.questions if marks and q.automatic]
    if withheld := [doubt for doubt in student.doubts if doubt not in told]:
        tests.append(_test(NOT_FINAL, "; ".join(withheld), status="failed"))
    output = (
        f"{NOT_FINAL}: {'; '.join(told)}." if told else "Your notebook was received and marked."
    )
    return {"score": student.score or 0, "output": output, "output_format": "text", "tests": tests}


def main(root: Path, mode: list[str]) -> None:
    try:
        found = results(root, "confined" in mode, "accept-changes" in mode)
    except (DataError, OSError) as error:
        found = _failed(error)
    except Exception as error:
        traceback.print_exc()  # only the instructor sees this
        found = _failed(f"the marker failed with {type(error).__name__}.")
    files.write(root / "results/results.json", json.dumps(found))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])

"""Giving feedback back: a page for each student, and feedback.zip for the platform."""

import io
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from lecturekit import files
from lecturekit.errors import listed
from lecturekit.teach.grading import platforms, records
from lecturekit.teach.grading.feedback import Feedback, file_name
from lecturekit.teach.grading.platforms.gradebook import Gradebook
from lecturekit.teach.grading.students import Student

UPLOAD = "upload-"  # before the name of a gradebook that has been filled in
ZIP = "feedback.zip"
SIGNATURE = b"lecturekit feedback, format 1"  # its comment, with which a zip ends


def outdated(upload: Path) -> Path:
    return upload.with_name(f"outdated-{upload.name}")


def withdraw(out: Path, gradebooks: Iterable[Path]) -> None:
    """Once the marks may have changed, there must be nothing to upload until it is written anew."""
    _withdraw_zip(out)
    for upload in [path for path in gradebooks if path.is_file()]:
        upload.replace(outdated(upload))


def _withdraw_zip(out: Path) -> None:
    if not (path := out / ZIP).exists():
        return
    if (content := path.read_bytes()).endswith(SIGNATURE):
        path.unlink()
    else:  # the instructor's own
        path.replace(path.with_stem(f"feedback-kept-{records.digest(content)[:6]}"))


def write_page(path: Path, page: str) -> None:
    content = page.encode(errors="replace")
    if not path.exists() or path.read_bytes() != content:  # most are the same on a second run
        files.write(path, content)


def _name(student: Student, book: Gradebook | None) -> str:
    if not student.sender.platform or (book and book.could_misdeliver(student)):
        return ""
    return platforms.BY_NAME[student.sender.platform].feedback_name(student)


def write(
    feedback: Feedback, students: Sequence[Student], book: Gradebook | None, out: Path
) -> list[str]:
    """The zip, like the gradebook, takes only what is final. Returns notes."""
    packed, by_hand = io.BytesIO(), []
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = SIGNATURE
        for student in students:
            write_page(out / "feedback" / file_name(student), page := feedback.page(student))
            if student.is_final and (name := _name(student, book)):
                content = feedback.notebook(student) if name.endswith(".ipynb") else page
                archive.writestr(name, content.encode(errors="replace"))
            elif student.is_final and student.sender.platform:
                by_hand.append(f"feedback/{file_name(student)}")
    notes = []
    if count := len(archive.namelist()):
        held = ", with the right answers and the worked solution" * feedback.solutions
        waiting = sum(not student.is_final for student in students)
        notes.append(
            f"Upload {files.write(out / ZIP, packed.getvalue())}: feedback on {count:,} "
            f"submissions{held}." + f" Left out until they are final: {waiting:,}." * bool(waiting)
        )
    if by_hand:
        notes.append(
            f"Send these yourself, as the platform could not be trusted to deliver them: "
            f"{listed(by_hand, len(by_hand))}."
        )
    return notes

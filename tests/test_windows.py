"""What differs on Windows, played out on any system where that can be done."""

import ast
import io
import mimetypes
import os
import shutil
import stat
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from lecturekit import DataError, cli, courses, filenames, files
from lecturekit.edition import Edition
from lecturekit.exercises.views import Image
from lecturekit.paths import NOTEBOOKS, PACKAGE
from lecturekit.teach.desk import finishing
from lecturekit.teach.grading import feedback, gradescope, release, returning
from lecturekit.teach.publish import starter, upload
from tests.hall import write_lesson

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows behaves so")


def piped(monkeypatch):
    """Standard output as Windows sets it up for a pipe or a file."""
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    return lambda: out.flush() or out.buffer.getvalue().decode("cp1252")


def test_every_commands_help_can_be_piped():
    (commands,) = [action.choices for action in cli.parser()._actions if action.choices]
    assert all(command.format_help().isascii() for command in commands.values())


def test_a_name_that_a_pipe_cannot_spell_stops_no_command(tmp_path, monkeypatch):
    printed = piped(monkeypatch)
    cli.main(["new", str(tmp_path / "Zoé Łukasz")])
    assert r"Zoé \u0141ukasz.ipynb" in printed() and (tmp_path / "Zoé Łukasz.ipynb").is_file()


def hold_open(monkeypatch, tries):
    """As when another program has the file open, until it has been tried so many times."""
    replace, refusals = Path.replace, iter(range(tries))

    def refusing(draft, target):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)


def test_a_write_outlasts_a_virus_scanner(tmp_path, monkeypatch):
    hold_open(monkeypatch, 3)
    assert files.write(tmp_path / "answer", "new\n").read_bytes() == b"new\n"


def test_a_file_that_stays_open_is_named_and_kept(tmp_path, monkeypatch):
    hold_open(monkeypatch, 100)
    with pytest.raises(SystemExit) as stop:
        cli.main(["new", str(quiz := tmp_path / "quiz.ipynb")])
    assert str(stop.value) == f"lecturekit: {quiz}: {files.HELD}"
    assert not list(tmp_path.iterdir())


def test_no_draft_of_a_read_only_file_is_left(tmp_path, monkeypatch):
    files.write(path := tmp_path / "marks.csv", "old").chmod(stat.S_IREAD)
    hold_open(monkeypatch, 100)
    with pytest.raises(PermissionError, match="read-only"):
        files.write(path, "new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


@on_windows
def test_an_open_file_is_really_refused(tmp_path):
    path = files.write(tmp_path / "marks.csv", "old")
    with path.open("rb"), pytest.raises(PermissionError, match="open in another program"):
        files.write(path, "new")


def test_no_text_file_is_left_to_the_systems_encoding():
    place_of_encoding = {"read_text": 0, "write_text": 1}
    for path in [*PACKAGE.rglob("*.py"), *NOTEBOOKS.rglob("*.py")]:
        if b"_text(" not in (code := path.read_bytes()):
            continue
        for call in (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)):
            if (place := place_of_encoding.get(getattr(call.func, "attr", ""))) is not None:
                assert call.args[place:] or call.keywords, f"{path}, line {call.lineno}"


def test_the_registry_has_no_say_in_media_types(tmp_path, monkeypatch):
    mimetypes.init()
    for suffix in (".svg", ".css"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("deck.css")[0] == "text/plain"
    assert filenames.media_type("deck.css") == "text/css"
    for name, kind in {"ward.svg": "image/svg+xml", "ward.webp": "image/webp"}.items():
        assert f"data:{kind};" in Image(files.write(tmp_path / name, ""), "A ward")._repr_html_()
    users = [path.name for path in PACKAGE.rglob("*.py") if b"mimetypes" in path.read_bytes()]
    assert users == ["filenames.py"]


def test_what_explorer_and_excel_leave_in_a_folder_is_passed_over(tmp_path):
    for name in ("desktop.ini", "Thumbs.db", "~$ward.xlsx"):
        for folder in ("", "src/ward", "public"):
            files.write(tmp_path / folder / name, "")
    files.write(tmp_path / "ward.xlsx", "")
    write_lesson(tmp_path / "ward.ipynb", {"Start": ["1"]})
    edition = Edition.of(tmp_path)
    given = {name for name in edition.files if not name.startswith("datasets/")}
    assert given == {"ward.ipynb", "ward.xlsx"} and not edition.left_behind()
    upload.check_place(tmp_path / "public")


@pytest.mark.parametrize("name", ["con", "AUX", "com1"])
def test_no_file_is_named_after_a_device(name, tmp_path):
    with pytest.raises(DataError, match="Windows"):
        starter.start_lesson(tmp_path, name)
    for handle in (name, f"{name}!"):
        assert feedback.file_name(SimpleNamespace(handle=handle)).startswith(f"_{name}.")
    assert feedback.file_name(SimpleNamespace(handle=f"{name}x")) == f"{name}x.html"


def test_grade_says_where_it_runs_and_takes_no_feedback_away(tmp_path, monkeypatch):
    shutil.copy(release.TEMPLATE, quiz := tmp_path / "quiz.ipynb")
    packed = files.write(tmp_path / "results" / returning.ZIP, returning.SIGNATURE)
    words = ["grade", str(quiz), "submissions.zip", "--out", str(packed.parent), "--unconfined"]
    finishing.remember(packed.parent, words, quiz)
    monkeypatch.delattr(os, "fork", raising=False)
    with pytest.raises(SystemExit, match=r"does not run on Windows.*WSL 2"):
        cli.main(words)
    assert packed.exists() and finishing.last_command(packed.parent) is None


def test_an_autograder_made_on_windows_can_be_run(tmp_path, monkeypatch):
    monkeypatch.setattr(release, "verify", lambda *_: None)
    monkeypatch.setattr(zipfile, "sys", SimpleNamespace(platform="win32"))
    gradescope.bundle(release.TEMPLATE, tmp_path / "autograder.zip")
    with zipfile.ZipFile(tmp_path / "autograder.zip") as archive:
        for script in map(archive.getinfo, ("setup.sh", "run_autograder")):
            assert (script.create_system, script.external_attr >> 16 & 0o777) == (3, 0o755)
            assert b"\r" not in archive.read(script)


def test_a_course_that_someone_left_above_every_home_is_not_run(tmp_path, monkeypatch):
    home = files.write(tmp_path / courses.CONTENTS, "").parent / "Users/Zoé"
    (home / "mine/week 1").mkdir(parents=True)
    monkeypatch.setattr(courses, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.chdir(home / "mine/week 1")
    assert courses.here() is None
    files.write(home / "mine" / courses.CONTENTS, "")
    assert courses.here() == home / "mine"

"""What differs on Windows, played out on any system."""

import io
import stat
import sys
from pathlib import Path

import pytest

from lecturekit import cli, files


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


@pytest.mark.skipif(sys.platform != "win32", reason="other systems replace such files")
@pytest.mark.parametrize("read_only", [False, True])
def test_windows_itself_refuses_and_no_draft_is_left(tmp_path, read_only):
    with files.write(path := tmp_path / "marks.csv", "old").open("rb") as held:
        if read_only:
            held.close()
            path.chmod(stat.S_IREAD)
        with pytest.raises(PermissionError, match="read-only, or open"):
            files.write(path, "new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]

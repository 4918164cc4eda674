"""course.py and the files to double-click, on real environments with a stand-in for pip."""

import ast
import io
import os
import runpy
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from lecturekit.paths import PACKAGE

ROOT = PACKAGE.parent
AWKWARD = "Ángel & Zoë lecturekit-main (1)"  # Á's second byte in UTF-8 is not in cp1252
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs bash, or links to Python")
# The lines are pip's own, and the .pth file is hatchling's. A file in the folder makes it fail.
PIP = """
import os, sys, sysconfig
from pathlib import Path
with open("asked", "a") as asked:
    print(sys.argv[-1], file=asked)
print("Collecting numpy>=2.1 (from lecturekit==0.1.0)")
if os.path.exists("offline"):
    sys.exit("ERROR: No matching distribution found for numpy>=2.1")
print("Installing collected packages: numpy, lecturekit")
packages = Path(sysconfig.get_path("purelib"))
(packages / "_lecturekit.pth").write_bytes(os.getcwd().encode())
if os.path.exists("full"):
    (packages / "half-written").touch()
    sys.exit("ERROR: Could not install packages due to an OSError: [Errno 28]")
"""


class Download:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        (folder / "pyproject.toml").touch()
        shutil.copy(ROOT / "course.py", folder)
        self.folder = folder
        self.script = runpy.run_path(str(folder / "course.py"))["main"].__globals__
        self.real_add_pip, self.script["add_pip"] = self.script["add_pip"], self.add_pip
        self.venv, self.set_up = self.script["VENV"], self.script["set_up"]

    @property
    def packages(self):
        return next(self.venv.rglob("site-packages"))

    @property
    def asked(self):
        return (self.folder / "asked").read_text().split()

    def add_pip(self):
        (self.packages / "pip").mkdir()
        (self.packages / "pip/__main__.py").write_text(PIP)

    def fails(self, because, extra=""):
        (self.folder / because).touch()
        with pytest.raises(SystemExit) as stop:
            self.set_up(extra)
        (self.folder / because).unlink()
        return stop.value.code


@pytest.fixture
def course(tmp_path, monkeypatch):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    return Download(tmp_path / AWKWARD)


def test_it_installs_once_in_a_few_lines_and_finds_a_folder_with_accents(course, capsys):
    course.set_up("[teach]")
    course.set_up("[teach]")
    course.set_up("")
    assert course.asked == [".[teach]"]
    said = capsys.readouterr().out
    assert len(said.splitlines()) == 5 and "3 of 3" in said and "Collecting" not in said
    assert (course.packages / "_lecturekit.pth").read_bytes().isascii()
    (course.folder / "beside.py").touch()
    assert course.script["can_import"]("beside")


def test_a_folder_with_square_brackets_keeps_its_environment_outside(course, tmp_path):
    assert Download(tmp_path / "[2027] stats").venv.parent == tmp_path / ".virtualenvs"
    assert os.name == "nt" or course.venv == course.folder / ".venv"


def test_a_changed_list_of_packages_is_installed_each_time_that_it_changes(course):
    for packages in ("a", "b", "a"):
        (course.folder / "pyproject.toml").write_text(packages)
        course.set_up("")
    assert course.asked == ["."] * 3


def test_a_failed_download_harms_nothing_and_a_failed_install_starts_afresh(course):
    course.set_up("")
    assert "No matching distribution" in course.fails("offline", "[teach]")
    course.set_up("")
    assert course.asked == [".", ".[teach]"]
    assert "Errno 28" in course.fails("full", "[teach]")
    course.set_up("")
    assert course.asked[-1] == "." and not (course.packages / "half-written").exists()


def lose_python(course):
    course.script["PYTHON"].unlink()
    course.script["PYTHON"].symlink_to(course.folder / "gone")


def lose_packages(course):
    course.packages.parent.rename(course.packages.parent.with_name("python3.10"))


def as_released(course):
    for mark in course.venv.glob("lecturekit.*"):
        mark.unlink()
    (course.venv / "installed[teach]").touch()
    lose_python(course)


@posix_only
@pytest.mark.parametrize("upgrade", [lose_python, lose_packages, as_released])
def test_an_environment_that_an_upgrade_broke_is_rebuilt(course, upgrade):
    course.set_up("")
    upgrade(course)
    course.set_up("")
    assert course.asked == [".", "."] and course.script["can_import"]("pip")


def test_a_moved_folder_gets_a_new_environment_and_keeps_the_work(course, tmp_path):
    course.set_up("")
    (course.packages / "old").touch()
    (course.folder / "my-course").mkdir()
    moved = Download(course.folder.rename(tmp_path / "moved"))
    moved.set_up("")
    assert not list(tmp_path.rglob("old")) and (moved.folder / "my-course").exists()


@posix_only
def test_someone_elses_environment_is_used_and_never_emptied(course):
    venv.create(course.venv, symlinks=True)
    (theirs := course.packages / "theirs.py").touch()
    course.fails("full")
    course.set_up("")
    lose_python(course)
    with pytest.raises(SystemExit, match="left as it is"):
        course.set_up("")
    assert theirs.exists()


def test_only_our_environments_of_folders_that_have_gone_are_removed(course, tmp_path):
    owners = {"gone": f"format 1\n{tmp_path / 'gone'}", "here": f"format 1\n{tmp_path}"}
    for name, owner in (owners | {"later": "format 2\ngone", "theirs": None}).items():
        (place := course.venv.with_name(f"lecturekit-{name}")).mkdir(parents=True)
        if owner:
            (place / "lecturekit.owner").write_text(owner, "utf-8")
    course.script["remove_orphans"]()
    left = {path.name for path in course.venv.parent.glob("lecturekit-*")}
    assert left == {"lecturekit-here", "lecturekit-later", "lecturekit-theirs"}


def test_a_second_window_leaves_the_set_up_to_the_first(course):
    course.venv.mkdir(parents=True)
    command = [sys.executable, course.folder / "course.py", "start"]
    with course.script["only_window"]():
        second = subprocess.run(command, capture_output=True)
    assert second.returncode and not course.script["PYTHON"].exists()
    assert b"Another window" in second.stderr


def test_on_windows_no_work_is_begun_among_the_temporary_files(course):
    course.script["WINDOWS"] = True
    with pytest.raises(SystemExit, match="Extract All"):
        course.script["own_copy"]()


def test_set_up_on_a_python_with_neither_ensurepip_nor_pip(course, tmp_path):
    (stand_in := tmp_path / "pip.py").write_text(
        "import sys; open(sys.prefix + '/asked', 'w').write(' '.join(sys.argv[1:]))"
    )
    course.script.update(
        STANDALONE_PIP=stand_in.as_uri(), find_spec=lambda name: None, add_pip=course.real_add_pip
    )
    course.venv.mkdir(parents=True)
    course.script["prepare"]()
    assert (course.venv / "asked").read_text() == "install -q pip"


def test_an_old_python_is_told_where_to_get_a_new_one(monkeypatch):
    ast.parse((ROOT / "course.py").read_text("utf-8"), feature_version=(3, 6))
    monkeypatch.setattr(sys, "version_info", (3, 9, 6))
    with pytest.raises(SystemExit, match=r"3\.11 or later.*python\.org"):
        runpy.run_path(str(ROOT / "course.py"))


@pytest.mark.skipif(
    not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs git and a checkout"
)
def test_the_zip_keeps_what_each_system_needs_to_run_its_file():
    archive = [
        "git",
        "archive",
        "--format=zip",
        "HEAD",
        "open-on-mac.command",
        "open-on-windows.bat",
    ]
    made = subprocess.run(archive, cwd=ROOT, capture_output=True, check=True)
    with zipfile.ZipFile(io.BytesIO(made.stdout)) as download:
        assert download.getinfo("open-on-mac.command").external_attr >> 16 & 0o111 == 0o111
        assert b"\r" not in download.read("open-on-mac.command")
        batch = download.read("open-on-windows.bat")
        assert batch.isascii() and batch.count(b"\n") == batch.count(b"\r\n")


@posix_only
def test_the_macs_file_passes_over_an_old_python_and_waits_after_a_failure(course, tmp_path):
    launcher = shutil.copy(ROOT / "open-on-mac.command", course.folder)
    (tools := tmp_path / "bin").mkdir()
    for name in ("python3.14", "python3.13", "python3.12", "python3.11", "python3"):
        (tools / name).symlink_to(shutil.which("false"))

    def double_click():
        env = os.environ | {"PATH": f"{tools}:{os.defpath}"}
        with open(tmp_path / "keys", "w+b", buffering=0) as keys:
            keys.write(b"\n")
            keys.seek(0)
            done = subprocess.run([launcher], env=env, stdin=keys, capture_output=True, text=True)
            return done.returncode, done.stdout.strip(), "waited" if keys.tell() else "closed"

    code, said, window = double_click()
    assert (code, window) == (1, "waited") and "python.org" in said
    (tools / "python3").unlink()
    (tools / "python3").symlink_to(Path(sys.executable).resolve())
    (course.folder / "course.py").write_text("print('opened')")
    assert double_click() == (0, "opened", "closed")
    (course.folder / "course.py").write_text("raise SystemExit(3)")
    assert double_click() == (1, "", "waited")
    (course.folder / "course.py").unlink()
    assert "rest of its folder" in double_click()[1]

#!/usr/bin/env python3
"""Run lecturekit from this folder, setting up whatever is missing first.

    python3 course.py            open the course in JupyterLab
    python3 course.py test       run the tests
    python3 course.py COMMAND    any lecturekit command, such as: site --out public

Everything is installed into an environment of its own: .venv in this folder or, where that would
not work, as on Windows, a folder in .virtualenvs in your home. The system's Python is left as it is.
"""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
import venv
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from subprocess import PIPE, STDOUT
from urllib.request import urlretrieve

GET_PYTHON = "Get Python 3.14 from https://www.python.org/downloads/"
# An old Python has to get this far, so the file keeps to the syntax of 3.6.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"lecturekit needs Python 3.11 or later, not {sys.version.split()[0]}. {GET_PYTHON}")

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
FOLDER_ID = hashlib.sha256(bytes(ROOT)).hexdigest()[:8]
# Windows allows a path 260 characters, of which JupyterLab's files take 156, and OneDrive would
# upload every one of them. AppData will not do: the Store's Python diverts it to a longer path.
# And on any system, JupyterLab cannot find its own parts below a name with a square bracket.
OUTSIDE = WINDOWS or "[" in str(ROOT)
VENV = Path.home() / ".virtualenvs" / f"lecturekit-{FOLDER_ID}" if OUTSIDE else ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
SETTINGS = VENV / "pyvenv.cfg"
OWNER = VENV / "lecturekit.owner"  # FORMAT, then the folder whose course.py made the environment
FORMAT = "format 1\n"
UNFINISHED = VENV / "lecturekit.unfinished"  # there while a package may be half written
LOCK = VENV / "lecturekit.lock"
LOG = VENV / "lecturekit.log"

STANDALONE_PIP = "https://bootstrap.pypa.io/pip/pip.pyz"
EXTRAS = ["", "[teach]", "[test]", "[bench]"]  # each includes those before it
NEEDS = {"init": "", "start": "", "test": "[test]", "bench": "[bench]"}  # the rest need [teach]


def run(*command: object) -> int:
    with subprocess.Popen([str(word) for word in command]) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # the program got Ctrl+C too, and decides for itself
                continue


def succeeds(*command: object) -> bool:
    try:
        return not subprocess.run([str(word) for word in command], capture_output=True).returncode
    except OSError:
        return False


def can_import(module: str) -> bool:
    return succeeds(PYTHON, "-I", "-c", f"import {module}")


@contextmanager
def step(title: str) -> Iterator[None]:
    """One line, which grows by a dot every few seconds until the step is over."""
    over = threading.Event()

    def tick() -> None:
        while not over.wait(4):
            print(".", end="", flush=True)

    print(f"  {title} ...", end="", flush=True)
    threading.Thread(target=tick, daemon=True).start()
    try:
        yield
    finally:
        over.set()
        print(flush=True)


@contextmanager
def only_window() -> Iterator[None]:
    """SQLite has the standard library's one lock that works everywhere and ends with its process."""
    with closing(sqlite3.connect(LOCK, timeout=0)) as lock:
        try:
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            sys.exit("Another window is setting up the course. Close this one, and wait for that.")
        yield


def is_ours() -> bool:
    """Whether this script made the environment, and so may empty it. 0.1.0 left `installed…`."""
    names = {path.name for path in VENV.iterdir() if not path.name.startswith(LOCK.name)}
    marks = {OWNER.name, *(f"installed{extra}" for extra in EXTRAS)}
    return not VENV.is_symlink() and (not names or bool(names & marks))


def is_sound() -> bool:
    """An upgrade can take away the environment's Python, or leave one that finds no packages."""
    return SETTINGS.exists() and not UNFINISHED.exists() and can_import("pip")


def has_moved() -> bool:
    """Its scripts name the place where it was made, and so does the last line of its settings."""
    return not SETTINGS.read_text("utf-8").rstrip().endswith(f" {VENV}")


def remove_orphans() -> None:
    """An environment that is kept outside its folder does not go when the folder does."""
    for owner in VENV.parent.glob(f"lecturekit-*/{OWNER.name}"):
        text = owner.read_text("utf-8")
        if text.startswith(FORMAT) and not Path(text.removeprefix(FORMAT)).exists():
            shutil.rmtree(owner.parent, ignore_errors=True)


def create() -> None:
    """Start afresh. Wherever this is cut short, the marks tell the next run to do it again."""
    OWNER.write_text(f"{FORMAT}{ROOT}", "utf-8")
    UNFINISHED.touch()
    remove_orphans()
    for path in VENV.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif not path.name.startswith((OWNER.name, UNFINISHED.name, LOCK.name)):
            path.unlink()
    venv.create(VENV, symlinks=not WINDOWS)


def add_pip() -> None:
    """Debian and Ubuntu ship Python without ensurepip, the part that puts pip in an environment."""
    if find_spec("ensurepip") and succeeds(PYTHON, "-I", "-m", "ensurepip", "--default-pip"):
        return
    if find_spec("pip") and succeeds(
        sys.executable, "-m", "pip", "--python", PYTHON, "install", "pip"
    ):
        return
    try:
        run(PYTHON, urlretrieve(STANDALONE_PIP, VENV / "pip.pyz")[0], "install", "-q", "pip")
    except OSError as error:
        sys.exit(f"pip could not be fetched ({error}). On Linux: sudo apt install python3-venv")


def prepare() -> None:
    """Leave an environment that has pip."""
    if is_ours() and (not is_sound() or has_moved()):
        create()
    if not can_import("sys"):
        sys.exit(
            f"{VENV} has no working Python. The course did not make it, so it is left as it is. "
            "Rename or delete it, and try again."
        )
    if not can_import("pip"):
        add_pip()


def follow(output: Iterator[bytes]) -> Iterator[bytes]:
    """Pass on pip's lines, and show only which of its two halves it is in."""
    with step("2 of 3: downloading"):
        for line in output:
            yield line
            if line.startswith(b"Installing collected packages"):
                break
        else:
            return
    UNFINISHED.touch()
    with step("3 of 3: installing, which is the longest step"):
        yield from output


def install(extra: str) -> None:
    # pip runs in the folder, since it would misread a name with brackets in it.
    words = ["-X", "utf8", "-m", "pip", "install", "--prefer-binary", "--editable", f".{extra}"]
    pip = subprocess.Popen([PYTHON, *words], cwd=ROOT, stdout=PIPE, stderr=STDOUT)
    with pip, LOG.open("wb", buffering=0) as log:
        assert pip.stdout
        log.writelines(follow(pip.stdout))
    if pip.returncode:
        ending = "\n".join(LOG.read_text("utf-8", "replace").strip().splitlines()[-12:])
        sys.exit(
            f"\n{ending}\n\nThe set-up failed. Check the internet and the free space on the disk, "
            f"and try again.\nThe whole record is in {LOG}"
        )


def spell_path_in_ascii() -> None:
    """pip leaves this folder's name in UTF-8, which older Pythons read in the locale's encoding."""
    packages = "Lib/site-packages" if WINDOWS else "lib/*/site-packages"
    for file in VENV.glob(f"{packages}/*lecturekit.pth"):
        file.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", "ascii")


def stamp(extra: str) -> Path:
    """There once `extra` is installed, for this folder and this list of packages."""
    packages = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:8]
    return VENV / f"lecturekit.ready{extra}-{FOLDER_ID}-{packages}"


def set_up(extra: str) -> None:
    if any(stamp(enough).exists() for enough in EXTRAS[EXTRAS.index(extra) :]) and is_sound():
        return
    VENV.mkdir(parents=True, exist_ok=True)
    with only_window():
        print("Setting up. This needs the internet once, and takes a few minutes.", flush=True)
        with step(f"1 of 3: preparing {VENV}"):
            prepare()
        install(extra)
        if not str(ROOT).isascii():
            spell_path_in_ascii()
        for outdated in set(VENV.glob("lecturekit.ready*")) - set(map(stamp, EXTRAS)):
            outdated.unlink()
        stamp(extra).touch()
        UNFINISHED.unlink(missing_ok=True)
    print("Ready.", flush=True)


def own_copy() -> Path:
    """Some programs open a zip by unpacking it among the temporary files, and delete it later."""
    folder = ROOT / "my-course"
    temporary = WINDOWS and ROOT.is_relative_to(Path(tempfile.gettempdir()).resolve())
    if temporary and not folder.exists():
        sys.exit(
            "This is a temporary folder, where your work would be lost. "
            'Right-click the zip, choose "Extract All", and open the course in the new folder.'
        )
    return folder


def main() -> int:
    words = sys.argv[1:]
    if not words or (words[0].startswith("--") and words[0] != "--help"):
        words = ["start", str(own_copy()), *words]
    try:
        set_up(NEEDS.get(words[0], "[teach]"))
    except KeyboardInterrupt:
        sys.exit("The set-up was stopped. It will start again next time.")
    except (OSError, ValueError, sqlite3.Error) as error:
        sys.exit(f"The set-up failed in {VENV}: {error}")
    if words[0] in ("test", "bench"):
        os.chdir(ROOT)
    if words[0] == "test":
        return run(PYTHON, "-m", "pytest", "-n", "auto", "--dist", "loadfile", *words[1:])
    if words[0] == "bench":
        return run(PYTHON, "-m", "benchmarks", *words[1:])
    return run(PYTHON, "-m", "lecturekit", *words)


if __name__ == "__main__":
    # A folder's name may not fit the encoding of a pipe.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    sys.exit(main())

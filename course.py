#!/usr/bin/env python3
"""Run lecturekit from this folder, setting up whatever is missing first.

    python3 course.py            open the course in JupyterLab
    python3 course.py test       run the tests
    python3 course.py COMMAND    any lecturekit command, such as: site --out public

Everything is installed into .venv in this folder. The system's Python is left as it is.
"""

import hashlib
import os
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path
from urllib.request import urlretrieve

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STANDALONE_PIP = "https://bootstrap.pypa.io/pip/pip.pyz"
EXTRAS = {"init": "", "start": "", "test": "[test]", "bench": "[bench]"}  # the rest need [teach]


def run(*command: object) -> int:
    with subprocess.Popen([str(word) for word in command]) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # the program got Ctrl+C too, and decides for itself
                continue


def create() -> None:
    """Make the environment. Debian and Ubuntu ship Python without the part that puts pip in it."""
    has_ensurepip = find_spec("ensurepip") is not None
    venv.create(VENV, with_pip=has_ensurepip, symlinks=os.name != "nt")
    if has_ensurepip:
        return
    if find_spec("pip") and not run(
        sys.executable, "-m", "pip", "--python", PYTHON, "install", "-q", "pip"
    ):
        return
    try:
        run(PYTHON, urlretrieve(STANDALONE_PIP, VENV / "pip.pyz")[0], "install", "-q", "pip")
    except OSError as error:
        sys.exit(f"pip could not be fetched ({error}). Run: sudo apt install python3-venv")


def install(extra: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed{extra}"
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    print("Setting up. This needs the internet once, and takes a few minutes.", flush=True)
    if not any(VENV.glob("installed*")):
        create()
    if run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}{extra}"):
        sys.exit("The installation failed; see above. Run the same command to try again.")
    stamp.write_text(wanted)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"lecturekit needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    words = sys.argv[1:]
    if not words or (words[0].startswith("--") and words[0] != "--help"):
        words = ["start", str(ROOT / "my-course"), *words]
    install(EXTRAS.get(words[0], "[teach]"))
    if words[0] in ("test", "bench"):
        os.chdir(ROOT)
    if words[0] == "test":
        return run(PYTHON, "-m", "pytest", "-n", "auto", "--dist", "loadfile", *words[1:])
    if words[0] == "bench":
        return run(PYTHON, "-m", "benchmarks", *words[1:])
    return run(PYTHON, "-m", "lecturekit", *words)


if __name__ == "__main__":
    sys.exit(main())

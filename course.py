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
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {"init": "", "start": "", "test": "[test]", "bench": "[test]"}  # the rest need [teach]


def run(*command: object) -> int:
    with subprocess.Popen([str(word) for word in command]) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # the program got Ctrl+C too, and decides for itself
                continue


def create() -> None:
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit(
            "This Python cannot make an environment. On Debian or Ubuntu: sudo apt install python3-venv"
        )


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

"""What JupyterHub starts for each student, under their own account: `python -m lecturekit.hub`."""

import os
import sys
from pathlib import Path

from lecturekit import lab, workspace
from lecturekit.paths import NOTEBOOKS

if __name__ == "__main__":
    folder = Path.home() / "course"
    lessons = Path(os.environ.get("LECTUREKIT_LESSONS", NOTEBOOKS))
    newer = workspace.init(folder, lessons).newer
    # On a hub nobody sees the terminal, so a newer lesson is announced by opening its folder.
    first = "updates" if newer else min(lessons.glob("*.ipynb")).name
    os.environ["JUPYTERHUB_DEFAULT_URL"] = f"/lab/tree/{first}"
    os.chdir(folder)
    command = [sys.executable, "-P", "-m", "jupyterhub.singleuser", *lab.OPTIONS, *sys.argv[1:]]
    os.execv(sys.executable, command)

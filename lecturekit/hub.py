"""What JupyterHub starts for each student, under their own account: `python -m lecturekit.hub`."""

import os
import sys
from pathlib import Path
from urllib.parse import quote

from lecturekit import lab, workspace
from lecturekit.exercises.record import last_notebook
from lecturekit.paths import NOTEBOOKS


def limit_memory() -> None:
    """Hold each of the student's processes to the hub's `mem_limit`.

    JupyterHub's own spawner only announces it. And where a spawner does enforce it, a MemoryError
    leaves the student's kernel alive, which being killed does not.
    """
    if sys.platform == "linux" and (limit := int(os.environ.get("MEM_LIMIT", 0))):
        import resource  # Windows has none

        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def main() -> None:
    folder = Path.home() / "course"
    lessons = Path(os.environ.get("LECTUREKIT_LESSONS", NOTEBOOKS))
    first = workspace.init(folder, lessons).first
    first = workspace.take_notice(folder) or last_notebook(folder) or first
    os.environ["JUPYTERHUB_DEFAULT_URL"] = f"/lab/tree/{quote(first)}"
    os.chdir(folder)
    limit_memory()
    command = [sys.executable, "-P", "-m", "jupyterhub.singleuser", *lab.OPTIONS, *sys.argv[1:]]
    os.execv(sys.executable, command)


if __name__ == "__main__":
    main()

"""The Gradescope bundle, run by its own scripts."""

import errno
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from lecturekit.cli import main
from lecturekit.explore import course_explorers
from lecturekit.teach.grading.assignment import Assignment
from lecturekit.teach.grading.handout import Handout
from lecturekit.teach.grading.release import TEMPLATE, new
from tests.classroom import as_bytes, submission

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
SOURCE = Handout(Assignment(TEMPLATE))


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    main(["gradescope", str(new(folder / "a")), "--out", str(folder / "bundle.zip")])
    return folder / "bundle.zip"


@pytest.fixture
def root(bundle):
    """Open to all users, as /autograder is and pytest's own folders are not."""
    with tempfile.TemporaryDirectory() as folder:
        (root := Path(folder)).chmod(0o755)
        shutil.unpack_archive(bundle, root / "source")
        (root / "submission").mkdir()
        yield root


def hand_in(root, sid="S1", **answers):
    (root / "submission/a.ipynb").write_bytes(as_bytes(submission(SOURCE, "s1", **answers)))
    (root / "submission_metadata.json").write_text(json.dumps({"users": [{"sid": sid}]}))


def autograde(root, **options):
    """The results, and the most megabytes that all its processes held at once."""
    env, peak = os.environ | {"AUTOGRADER": str(root)}, 0
    with psutil.Popen(["bash", root / "source/run_autograder"], env=env, **options) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                peak = max(
                    peak, sum(p.memory_full_info().pss for p in run.children(recursive=True))
                )
            time.sleep(0.1)
    assert run.returncode == 0
    return json.loads((root / "results/results.json").read_text()), peak / 1e6


@pytest.mark.skipif(not os.environ.get("CI"), reason="setup.sh downloads the libraries; set CI=1")
def test_from_set_up_to_results(root):
    # Most of pip's time would go on compiling modules that marking never imports.
    env = os.environ | {"AUTOGRADER": str(root), "PIP_COMPILE": "false"}
    subprocess.run(["bash", root / "source/setup.sh"], env=env, check=True)
    for sid, opening in (("S1", "Your notebook"), ("s2", "NEEDS REVIEW")):
        hand_in(root, sid, difference='lk.hint("05.2")\ndifference = 16 * slope')
        results, _ = autograde(root)
        assert results["score"] == 6 and results["output"].startswith(opening)
        assert [t["name"] for t in results["tests"] if t["status"] == "failed"] == ["difference"]


def test_explorers_load_from_the_bundle_with_no_widget_library(root):
    code = "import sys; sys.modules['anywidget'] = sys.modules['ipywidgets'] = None; "
    code += "import lecturekit as lk; print(lk.__file__, len(lk.explore.course_explorers()))"
    said = subprocess.check_output([sys.executable, "-c", code], cwd=root / "source", text=True)
    assert said.startswith(str(root)) and said.endswith(f" {len(course_explorers())}\n")


def test_there_is_a_result_when_set_up_failed_or_the_key_does(root):
    hand_in(root)
    assert (
        "NEEDS REVIEW, not a final mark: the marker could not start" in autograde(root)[0]["output"]
    )
    (root / "venv").symlink_to(sys.prefix)
    (root / "source/assignment/a.ipynb").write_text("{")
    assert "cannot be used" in autograde(root)[0]["output"]


def test_a_greedy_notebook_stays_within_the_container_and_learns_nothing(root):
    (root / "venv").symlink_to(sys.prefix)
    greedy = "big = []\nwhile True: big.append(b'x' * 10**7)\n__import__('time').sleep(1)\ndel big"
    hand_in(root, in_kilograms=[greedy, 'in_kilograms = "B"', 'in_kilograms = "A"'])
    results, megabytes = autograde(root)
    assert results["score"] == 6 and 300 < megabytes < 768
    assert results["output"] == "Your notebook was received and marked."
    assert "was right in one cell" in results["tests"][-1]["output"]
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}


def take_landlock_away():
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    rules.load()


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="Gradescope runs as root")
def test_without_landlock_the_key_stays_unreadable(root):
    (root / "venv").symlink_to(sys.prefix)
    private = ["source/assignment/a.ipynb", "submission_metadata.json", "results/results.json"]
    attempts = [
        *(f"open({str(root / name)!r})" for name in private),
        "os.setuid(0)",
        "socket.socket()",
    ]
    code = "import os, socket\nrefused = 0\n" + "".join(
        f"try: {attempt}\nexcept PermissionError: refused += 1\n" for attempt in attempts
    )
    hand_in(root, difference=f"{code}difference = 3 * refused * slope * (os.getuid() != 0)")
    results, _ = autograde(root, preexec_fn=take_landlock_away)
    assert results["score"] == 7, results

"""The files that put the course on a hub, on Binder and on GitHub Pages."""

import os
import re
import subprocess
import sys
import tomllib

import pytest
import yaml

from lecturekit.paths import PACKAGE

ROOT = PACKAGE.parent
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="these hosts run Linux")


def read(name):
    return (ROOT / name).read_text("utf-8")


def test_binder_is_given_one_python():
    python = yaml.safe_load(read("environment.yml"))["dependencies"][0]
    assert re.fullmatch(r"python=3\.\d+", python)


def test_the_image_gets_all_that_the_wheel_needs_and_no_assignment():
    lines = re.findall(r"(?m)^COPY (.*) \S+$", read("hub/Dockerfile"))
    settings = tomllib.loads(read("pyproject.toml"))
    project, wheel = settings["project"], settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    needed = {*wheel["only-include"], project["readme"], *project["license-files"]}
    assert set(" ".join(lines).split()) == needed | {"pyproject.toml", ".gitignore"}


@on_linux
def test_a_students_runaway_array_is_refused_and_python_goes_on():
    code = """
import numpy, lecturekit.hub
lecturekit.hub.limit_memory()
try:
    numpy.empty(2**28)
except MemoryError:
    print(numpy.ones(2**20).sum())
"""
    env = os.environ | {"MEM_LIMIT": str(2**30), "OPENBLAS_NUM_THREADS": "1"}
    assert float(subprocess.check_output([sys.executable, "-c", code], env=env)) == 2**20


@on_linux
@pytest.mark.parametrize(
    ("reply", "output"),
    [
        ("echo workflow", "publish=true\n"),
        ("echo legacy", ""),  # Pages serves a branch, and is left to
        ("""echo '{"message":"Not Found"}'; exit 1""", ""),
    ],
)
def test_a_fork_is_published_only_once_pages_is_on_and_never_fails_before(tmp_path, reply, output):
    [step] = yaml.safe_load(read(".github/workflows/site.yml"))["jobs"]["wanted"]["steps"]
    (tmp_path / "output").touch()
    subprocess.run(
        ["bash", "-e", "-c", f"gh() {{ {reply}; }}\n{step['run']}"],
        env=os.environ | {"GITHUB_OUTPUT": "output", "GITHUB_STEP_SUMMARY": "summary"},
        cwd=tmp_path,
        check=True,
    )
    assert (tmp_path / "output").read_text() == output

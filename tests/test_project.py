"""The project as it is installed and copied, and the shape of its code."""

import ast
import os
import subprocess
import sys
import sysconfig
import tomllib
import zipfile

import pytest
import yaml

import lecturekit as lk
from lecturekit import links
from lecturekit.edition import Edition
from lecturekit.paths import NOTEBOOKS, PACKAGE

ROOT = PACKAGE.parent
# A module may import from its own part and from lower layers, and from nowhere else.
LAYERS = [
    {"errors", "paths", "files", "filenames", "links"},
    {"ipynb"},
    {"courses"},
    {"edition"},
    {"stats", "workspace", "lab"},
    {"datasets", "reading"},
    {"plots"},
    {"explore", "exercises"},
    {"teach"},
    {"cli", "hub", "latex"},
    {"__main__"},
]


def test_imports_point_one_way():
    level = {part: i for i, layer in enumerate(LAYERS) for part in layer}
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("lecturekit"):
                parts = node.module.split(".")[1:2] or [alias.name for alias in node.names]
                assert all(p == own or level[p] < level[own] for p in parts), (path, parts)


def test_conda_and_pip_list_the_same_dependencies():
    conda = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    pip = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert [name.replace("-base", "") for name in conda[1:-2]] == pip


def test_the_wheel_works_outside_the_checkout_and_holds_no_assignment(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "lib")
        assert [n for n in wheel.namelist() if n.endswith(".ipynb") and "/course/" not in n] == [
            "lecturekit/teach/grading/template.ipynb"
        ]
    code = "import lecturekit as lk, lecturekit.cli as c; c.main(['init', 'mine']); print(lk.paths.COURSE, len(lk.load('bodyfat')))"
    env = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(tmp_path / "lib"), sysconfig.get_path("purelib")])
    }
    done = subprocess.run(
        [sys.executable, "-S", "-c", code], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert done.stdout.endswith(f"{tmp_path / 'lib/lecturekit/course'} 241\n"), done.stderr
    copied = {path.name for path in (tmp_path / "mine").glob("*.*") if path.is_file()}
    assert copied == {path.name for path in NOTEBOOKS.glob("[!.]*.*")}


def test_an_explorers_keywords_are_checked():
    assert "r = 0.33 with n = 77" in lk.explore.correlation(r=0.33, n=77).scene().readout
    for values, cause in (
        ({"r": 2}, "from -1"),
        ({"n": 10_001}, "10,000"),
        ({"n": 7.5}, "whole"),
        ({"rr": 0}, "'r'"),
    ):
        with pytest.raises(lk.DataError, match=cause):
            lk.explore.correlation(**values)


def test_links_in_the_docs_and_lessons_lead_somewhere():
    assert Edition.of(NOTEBOOKS).problems == []
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        found = []
        links.rewrite(page.read_text("utf-8"), found.append)
        assert [link for link in found if not (page.parent / link.file).exists()] == [], page.name

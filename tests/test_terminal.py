"""What `start` says in its terminal, and how it stops."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, closing
from urllib.request import urlopen

import pytest
from websocket import create_connection

from lecturekit import lab
from tests.browser import IS_ROOT, free_port

OPTIONS = ["--no-browser", *["--allow-root"] * IS_ROOT]
LAUNCH = "import sys, pathlib, lecturekit.lab as l; l.launch(pathlib.Path(), 'a.md', sys.argv[1:])"


@pytest.fixture
def start(tmp_path):
    env = os.environ | {f"JUPYTER_{x}_DIR": str(tmp_path) for x in ("CONFIG", "DATA", "RUNTIME")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with ExitStack() as windows:

        def window(*options):
            command = [sys.executable, "-c", LAUNCH, *OPTIONS, *options]
            opened = subprocess.Popen(command, cwd=tmp_path, env=env, **pipes)
            windows.callback(windows.enter_context(opened).terminate)
            return opened

        yield window


def read_until(window, words):
    said = ""
    while words not in said:
        line = window.stdout.readline()
        assert line, said
        said += line
    return said


@pytest.mark.skipif(os.name == "nt", reason="Ctrl+C needs a console there")
def test_a_few_lines_one_server_and_a_chance_to_save(start, tmp_path):
    first = start(f"--port={free_port()}")
    said = read_until(first, "press Ctrl+C here")
    assert len(said.splitlines()) == 6 and str(tmp_path / "lecturekit.log") in said
    root, token = said.splitlines()[2].strip().split("/lab/tree/a.md")

    second = start()
    assert f"{root}/lab{token}" in second.stdout.read() and second.wait() == 0

    kernel = json.load(urlopen(f"{root}/api/kernels{token}", b"{}"))["id"]
    with closing(create_connection(f"ws{root[4:]}/api/kernels/{kernel}/channels{token}")) as page:
        page.recv()
        first.send_signal(signal.SIGINT)
        assert read_until(first, "Ctrl+C here again").startswith("\nThe course is still open")
        assert urlopen(f"{root}/api/status{token}").status == 200
        first.send_signal(signal.SIGINT)
        assert first.stdout.read() == "\nThe course has stopped.\n" and first.wait() == 0
    assert f"Kernel started: {kernel}" in (tmp_path / "lecturekit.log").read_text("utf-8")


def test_a_failure_shows_its_cause(tmp_path):
    log = tmp_path / "log"
    with pytest.raises(SystemExit) as stop, lab._logging_to(log):
        os.write(2, b"from a kernel\n")
        print("port 8888 is not available", file=sys.stderr)
        sys.exit(1)
    assert stop.value.code.splitlines()[:-1] == ["port 8888 is not available"]
    assert log.read_text().splitlines() == ["from a kernel", "port 8888 is not available"]


def test_a_server_that_has_gone_is_not_joined():
    assert not lab._answers({"url": f"http://127.0.0.1:{free_port()}/", "token": "old"})

import warnings

import pytest
from filelock import FileLock

from lecturekit import DataWarning
from lecturekit.edition import Edition
from lecturekit.paths import NOTEBOOKS
from lecturekit.teach.publish.site import build_site
from tests.browser import CHROMIUM, chromium, missing


@pytest.fixture(autouse=True)
def _no_unexpected_warnings():
    for category in (DataWarning, RuntimeWarning):
        warnings.simplefilter("error", category)
    warnings.filterwarnings("ignore", "Proactor event loop", RuntimeWarning)  # as `cli.main` does


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        missing("no Chromium or Chrome on PATH; set CHROMIUM to the browser's path")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The whole course's, built once for all workers."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "whole-site"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            build_site(Edition.of(NOTEBOOKS), folder)
    return folder

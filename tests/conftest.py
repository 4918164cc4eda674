import os
import warnings

import pytest

from lecturekit import DataWarning
from tests.browser import CHROMIUM, chromium


@pytest.fixture(autouse=True)
def _no_unexpected_warnings():
    for category in (DataWarning, RuntimeWarning):
        warnings.simplefilter("error", category)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        reason = "no Chromium or Chrome on PATH; set CHROMIUM to the browser's path"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as running:
        yield running

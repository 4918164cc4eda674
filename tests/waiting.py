"""Waiting for a condition, for as long as a busy machine may need."""

import time

from playwright.sync_api import Expect

PATIENCE = 60  # seconds; a kernel may have to start
# Reveal.isReady() is true a moment sooner, before the deck has its keys.
DECK_IS_READY = "document.querySelector('.reveal.ready')"

# Playwright's own `expect` gives up after 5 seconds, and to change that changes it for every test.
expect = Expect()
expect.set_options(timeout=1000 * PATIENCE)


def until(holds, fault):
    """For what `expect` cannot see, such as a file or a canvas."""
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, fault
        time.sleep(0.1)

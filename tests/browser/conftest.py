"""A file's tests share one Chromium and, unless they harm it, one server."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.harness.browser import CHROMIUM, PHONE, Device, launch
from tests.harness.environment import isolate
from tests.harness.processes import Processes


@pytest.fixture(scope="module")
def playwright():
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSERS") else pytest.skip
        stop("the browser's tests need Chromium or Chrome on the PATH")
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright):
    launched = launch(playwright)
    yield launched
    launched.close()


@pytest.fixture(scope="module")
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared")
    with Processes(folder) as processes:
        with pytest.MonkeyPatch.context() as patch:
            isolate(patch, folder)
            flags = getattr(request.module, "FLAGS", ())
            # A test's own guest answers no ping, and a browser can take long to start.
            started = processes.server("--web-port", 0, "--dead-seconds", 3600, *flags)
        yield started


@pytest.fixture
def device(browser):
    """Makes a phone, or whatever the options say."""
    made = []

    def make(server, kind=PHONE, **options):
        made.append(Device(browser, f"http://127.0.0.1:{server.web_port}", **kind | options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [error for each in made for error in each.errors] == []

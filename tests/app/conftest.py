"""The built app, opened from the disk in Chromium and in Firefox, with the network off."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from .app_page import App

EXECUTABLES = {
    "chromium": ["chromium", "chromium-browser", "google-chrome"],
    "firefox": ["firefox-esr", "firefox"],
}
PATIENCE = 120_000  # Milliseconds. Other checks may be using every core.


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session", params=EXECUTABLES)
def browser(request, playwright, downloads):
    executable = next(filter(None, map(shutil.which, EXECUTABLES[request.param])), None)
    assert executable, f"{request.param} is not on PATH"
    own = {"channel": "moz-firefox"} if request.param == "firefox" else {"args": ["--disable-gpu"]}
    launched = playwright[request.param].launch(
        executable_path=executable, downloads_path=downloads, **own
    )
    yield launched
    launched.close()


@pytest.fixture
def app(browser, command, root, downloads):
    """It must raise no error, and ask for nothing outside its own file."""
    expect.set_options(timeout=PATIENCE)
    context = browser.new_context(viewport={"width": 1360, "height": 850}, offline=True)
    errors, requests = [], []
    page = context.new_page()
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield App(page, root / "build" / "gridtour.html", command, downloads)
    context.close()
    assert errors == []
    assert {url.split(":")[0] for url in requests} <= {"file", "blob", "data", "about"}

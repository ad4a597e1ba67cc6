"""A headless Chromium, and replay pages opened in it."""

import html
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from .replay_page import ADDRESS, DESKTOP, ELSEWHERE, RECORD_TEXTS


def starts(executable):
    """Without its snap, Ubuntu's chromium-browser is a script that only gives advice."""
    return subprocess.run([executable, "--version"], capture_output=True).returncode == 0


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    executable = next(filter(starts, found), None)
    if not executable:
        pytest.skip("no Chromium or Chrome on PATH starts")
    with sync_playwright() as playwright:
        quiet = ["--disable-gpu", "--disable-quic", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=executable, args=quiet)


@pytest.fixture
def replay(browser, command):
    """Plans a job and opens its page, which must raise no error and load nothing else.

    `host` is a page to open in its place, with the replay as the attribute value {srcdoc}.
    """
    expect.set_options(timeout=30_000)
    pages, errors, requests = [], [], set()

    def show(*arguments, device=DESKTOP, host=None, **keywords):
        command.run("solve", *arguments, "-o", "plan.html", **keywords)
        text = command.read("plan.html")
        body = host.format(srcdoc=html.escape(text)) if host else text
        page = browser.new_page(**device)
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("request", lambda request: requests.add(request.url))
        page.add_init_script(RECORD_TEXTS)
        # A snap has a /tmp of its own, so the browser is handed the file's bytes.
        page.route("**/*", lambda route: route.fulfill(content_type="text/html", body="Elsewhere"))
        page.route(ADDRESS, lambda route: route.fulfill(content_type="text/html", body=body))
        page.goto(ADDRESS)
        assert errors == []
        expect(page.frames[-1].locator("#headline")).not_to_be_empty()
        return page

    yield show
    for page in pages:
        page.close()
    assert errors == []
    assert requests <= {ADDRESS, ELSEWHERE}

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from tools.studio.serving import DAIRY, Studio

from cardc.compiler.tools.cli.common import load_one
from cardc.compiler.tools.studio.workspace import Workspace

#: How long to wait for what should come. It decides only how soon a failing test fails.
PATIENCE_MS = 60_000


@pytest.fixture
def open_set(write_files):
    def open_it(files=DAIRY, path="set", game=None):
        write_files(files)
        return Workspace(Path(path), game, load_one)

    return open_it


@pytest.fixture
def serve(write_files):
    """Starts a studio. A traceback in its messages fails the test."""
    started = []

    def start(files=DAIRY, arguments=("set", "--no-open", "--port", 0), **environment):
        write_files(files)
        started.append(Studio(*arguments, env=os.environ | environment))
        return started[-1]

    yield start
    messages = [studio.stop()[2] for studio in started]
    assert not any("Traceback" in each for each in messages), "\n".join(messages)


@pytest.fixture(scope="module")
def browser():
    """Chromium, or with CARDC_BROWSER=firefox an ordinary Firefox, by WebDriver BiDi."""
    name = os.environ.get("CARDC_BROWSER", "chromium")
    path = next(filter(None, map(shutil.which, (name, f"{name}-browser", f"{name}-esr"))), None)
    if path is None:
        pytest.skip(f"the studio's browser tests need {name}, and there is none on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        channel = "moz-firefox" if name == "firefox" else None
        yield playwright[name].launch(executable_path=path, channel=channel)


@pytest.fixture
def page(browser, serve):
    """A small laptop's screen. A script error, or a request that leaves the studio, fails."""
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(PATIENCE_MS)
    faults, requested = [], []
    context.on("weberror", lambda fault: faults.append(fault.error))
    context.on("request", lambda request: requested.append(request.url))
    yield context.new_page()
    context.close()
    assert faults == []
    assert [url for url in requested if not url.startswith(("http://127.0.0.1:", "data:"))] == []


@pytest.fixture
def visit(page, serve):
    """Starts a studio, and shows it in `page`."""

    def go(*given, **named):
        studio = serve(*given, **named)
        page.goto(studio.address)
        expect(page.locator("#card-count")).to_contain_text("card")
        return studio

    return go

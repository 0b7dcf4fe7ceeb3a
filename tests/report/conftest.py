import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import multiword as mw


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).resolve().parents[2] / "samples"


@pytest.fixture(scope="session")
def sample_corpus(samples):
    return mw.Corpus.from_files([samples / "en", samples / "zh"])


@pytest.fixture(scope="session")
def content_of():
    """The data that a report's script is given."""
    return lambda report: json.loads(re.search('id="content">(.*?)</script>', report.html)[1])


@pytest.fixture(scope="session")
def command():
    def run(*arguments):
        words = [sys.executable, "-m", "multiword", *map(str, arguments)]
        return subprocess.run(words, capture_output=True, encoding="utf-8")

    return run


@pytest.fixture(scope="session")
def chromium():
    api = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if (program := next(found, None)) is None:
        pytest.skip("needs Chromium on PATH")
    return api, program


@pytest.fixture(scope="module")
def tab(chromium):
    """One page for all the tests, since a new one starts a process."""
    # Playwright keeps an event loop running, so it must stop before other modules' tests start.
    api, program = chromium
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        context = browser.new_context(offline=True)
        context.set_default_timeout(15_000)
        yield context.new_page()


@pytest.fixture
def visit(tab, tmp_path):
    """Opens a file, in the shared tab or another. A console error, dialog or request fails."""
    faults, opened = [], set()
    listeners = {
        "console": lambda said: said.type in ("error", "warning") and faults.append(said.text),
        "weberror": lambda error: faults.append(error.error),
        "dialog": lambda dialog: (faults.append(dialog.message), dialog.dismiss()),
        "request": lambda request: request.url in opened or faults.append(request.url),
    }
    for event, listener in listeners.items():
        tab.context.on(event, listener)

    def open_page(path, page=tab):
        opened.add(path.as_uri())
        page.set_viewport_size({"width": 1280, "height": 760})
        page.goto(path.as_uri())
        return page

    open_page.context, open_page.faults = tab.context, faults
    yield open_page
    for other in tab.context.pages[1:]:
        other.close()
    (tmp_path / "blank.html").touch()
    open_page(tmp_path / "blank.html").evaluate("localStorage.clear()")
    for event, listener in listeners.items():
        tab.context.remove_listener(event, listener)
    assert not faults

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
def browser(chromium):
    # Playwright keeps an event loop running, so it must stop before other modules' tests start.
    api, program = chromium
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser):
    """Opens files in one browser profile. A console error, dialog or request fails the test."""
    context = browser.new_context(viewport={"width": 1400, "height": 900}, offline=True)
    context.set_default_timeout(15_000)
    faults, opened = [], set()
    context.on("console", lambda m: m.type in ("error", "warning") and faults.append(m.text))
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    context.on("request", lambda request: request.url in opened or faults.append(request.url))

    def open_page(path):
        opened.add(path.as_uri())
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    open_page.context, open_page.faults = context, faults
    yield open_page
    context.close()
    assert not faults

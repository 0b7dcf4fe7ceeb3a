"""Make report.png from the sample texts. Needs Playwright, and Chromium on PATH."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import multiword as mw

HERE = Path(__file__).resolve().parent

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    samples, report = HERE.parents[1] / "samples", Path(folder, "report.html")
    corpus = mw.Corpus.from_files([samples / "en", samples / "zh"])
    mw.write_report(corpus, report, title="Terms in samples", examples=4)
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-lcd-text"]
    )
    page = browser.new_page(viewport={"width": 1380, "height": 900})
    page.goto(report.as_uri())
    for _ in range(5):
        page.keyboard.press("a")
    page.fill("[name=search]", "crude oil")
    page.click("#table th[title='crude oil']")
    page.fill("[name=search]", "")
    page.fill("#translation", "原油")
    page.keyboard.press("Enter")
    page.mouse.move(0, 0)
    page.wait_for_selector("#fit svg")
    page.screenshot(path=HERE / "report.png")

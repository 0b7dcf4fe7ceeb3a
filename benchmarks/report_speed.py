"""Time `multiword report` against `multiword extract`, and the page's response in Chromium.

Usage: python benchmarks/report_speed.py INPUT [RUNS]
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

# Types the starts of terms and deletes them again, timing each change up to the finished layout.
TYPING = """async () => {
  const box = document.querySelector("[name=search]");
  const names = [...document.querySelectorAll("#table tbody th")].map((cell) => cell.textContent);
  const times = [];
  for (const name of names.slice(0, 10)) {
    for (const length of [1, 2, 3, 0]) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      box.value = name.slice(0, length);
      box.dispatchEvent(new Event("input", { bubbles: true }));
      document.body.getBoundingClientRect();
      times.push(performance.now() - start);
    }
  }
  return times;
}"""


def seconds(*arguments: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "multiword", *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def main(source: str, runs: str = "3") -> None:
    with tempfile.TemporaryDirectory() as folder:
        table, report = Path(folder, "terms.tsv"), Path(folder, "report.html")
        pairs = [
            (seconds("extract", source, "-o", table), seconds("report", source, "-o", report))
            for _ in range(int(runs))
        ]
        extract, written = map(statistics.median, zip(*pairs, strict=True))
        print(f"extract {extract:.2f} s, report {written:.2f} s ({written / extract:.2f} times)")
        print(f"size {report.stat().st_size / 1e6:.1f} MB")
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            start = time.perf_counter()
            page.goto(report.as_uri())
            print(f"opens in {time.perf_counter() - start:.2f} s")
            times = page.evaluate(TYPING)
        print(f"a keystroke takes {statistics.median(times):.0f} ms, at most {max(times):.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""What a second core gives `extract`, on Linux: python benchmarks/cores.py INPUT...

Each INPUT is a file or a folder, and is timed alone. A folder of PDFs is also timed under
`pdftotext`, two files at a time. The sides take turns, and figures are medians of three.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from timing import run_process

PDFTOTEXT = 'ls -S "$0"/*.pdf | xargs -P 2 -I FILE pdftotext FILE /dev/null'


def compare(given: Path, output: Path) -> None:
    extract = [sys.executable, "-m", "multiword", "extract", given, "-o", output]
    sides = {"two cores": ["0,1", *extract], "one core": ["0", *extract]}
    if any(given.glob("*.pdf")):
        sides["pdftotext"] = ["0,1", "sh", "-c", PDFTOTEXT, given]
    seconds = {side: [] for side in sides}
    for side in [*sides] * 3:
        output.unlink(missing_ok=True)
        seconds[side].append(run_process(["taskset", "-c", *sides[side]]).seconds)
    ours = median(seconds["two cores"])
    shown = (f"{side} {median(s):.2f} s ({median(s) / ours:.2f}x)" for side, s in seconds.items())
    print(given.name, *shown, sep="; ", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for given in sys.argv[1:]:
            compare(Path(given), Path(folder, "terms.csv"))

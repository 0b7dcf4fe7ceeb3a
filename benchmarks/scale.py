"""Time and peak memory on large input: python benchmarks/scale.py FOLDER CHECK...

FOLDER keeps the generated corpora between runs; it needs about 20 GB for all the checks.
"""

import argparse
import filecmp
import json
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

GENERATOR = Path(__file__).resolve().with_name("generate.py")
BUDGET = ["--memory", "2GB"]
PHRASES = {"en": "property movie", "zh": "文件部长"}


def measure(label: str, *arguments: object) -> float:
    """Run a command, and print its time, its processor time and its peak resident memory."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "multiword", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        said = process.stderr.read().decode().strip()
        usage = os.wait4(process.pid, 0)[2]
    seconds = time.perf_counter() - began
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    busy = usage.ru_utime + usage.ru_stime
    print(f"{label:28} {seconds:6.2f} s {busy:6.1f} s busy {peak:5.2f} GB  {said}", flush=True)
    return seconds


def corpus(language: str, size: str) -> Path:
    path = Path(f"{language}-{size}.jsonl")
    if not path.exists():  # in another process: a child inherits its parent's peak
        subprocess.run([sys.executable, GENERATOR, language, size, path], check=True)
    return path


def growth(options: argparse.Namespace) -> None:
    """Ten times the input, inside the budget."""
    for language in options.languages:
        small, large = (
            measure(f"{language} {size}", "extract", corpus(language, size), *BUDGET)
            for size in ("100MB", "1GB")
        )
        print(f"ratio {large / small:.1f}")


def everything(options: argparse.Namespace) -> None:
    """Every candidate of 1 GB, written in batches."""
    for language in options.languages:
        measure(f"{language} 1GB --all", "extract", corpus(language, "1GB"), "--all", *BUDGET)


def write_extremes(part: int) -> None:
    with corpus("en", "100MB").open("rb") as file:
        texts = [json.loads(line)["text"] for line in file]
    lines = [f"{clause}\n" for text in texts for clause in re.split(r"[.,] ", text) if clause]
    one = " ".join(texts[: len(texts) * 3 // 100])
    Path("line.txt").write_text("".join(texts[: len(texts) // part]))
    Path("lines.txt").write_text("".join(lines[: 10**6 // part]))
    Path("word.txt").write_text("oil " * (10**7 // part))
    Path("copies.txt").write_text(f"{one}\n" * (100 // part))


def extremes(options: argparse.Namespace) -> None:
    """Each awkward shape at a tenth of its size and at the whole."""
    for part in (10, 1):
        with ProcessPoolExecutor(1) as apart:  # a child would inherit this process's peak
            apart.submit(write_extremes, part).result()
        measure(f"a line of {100 // part} MB", "extract", "line.txt", *BUDGET)
        measure(f"{10**6 // part:,} documents", "extract", "lines.txt", "--lines", *BUDGET)
        measure(f"a word {10**7 // part:,} times", "extract", "word.txt", *BUDGET)
        measure(f"{100 // part} copies of 3 MB", "extract", "copies.txt", "--lines", *BUDGET)


def reuse(options: argparse.Namespace) -> None:
    """Extraction from the text of --corpus and from its index; the best of three."""
    measure("index", "index", options.corpus, "-o", "reused")
    text, saved = (
        min(measure(label, "extract", given) for _ in range(3))
        for label, given in (("from text", options.corpus), ("from the index", "reused"))
    )
    print(f"ratio {saved / text:.2f}")
    shutil.rmtree("reused")


def lookup(options: argparse.Namespace) -> None:
    """One phrase in an index of 1 GB, beside extraction from --corpus."""
    for language in options.languages:
        index = Path(f"{language}-index")
        if not index.exists():
            measure(f"index {language}", "index", corpus(language, "1GB"), "-o", index, *BUDGET)
        for _ in range(3):
            measure(f"fit --term, {language}", "fit", index, "--term", PHRASES[language])
    for _ in range(3):
        measure("extract", "extract", options.corpus)


def cluster(options: argparse.Namespace) -> None:
    """Two workers of one thread each, beside two threads."""
    from distributed import LocalCluster

    for language in options.languages:
        given = ["extract", corpus(language, "500MB"), "-o"]
        local = measure(f"{language} on threads", *given, "local.tsv")
        loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as dask:
            address = dask.scheduler_address
            remote = measure(f"{language} on Dask", *given, "dask.tsv", "--scheduler", address)
        same = filecmp.cmp("local.tsv", "dask.tsv", shallow=False)
        print(f"ratio {remote / local:.2f}; the outputs {'are equal' if same else 'DIFFER'}")


if __name__ == "__main__":
    checks = {f.__name__: f for f in (growth, everything, extremes, reuse, lookup, cluster)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("checks", nargs="+", choices=checks)
    parser.add_argument("--languages", nargs="+", choices=PHRASES, default=list(PHRASES))
    parser.add_argument("--corpus", type=os.path.abspath, help="for reuse and lookup")
    options = parser.parse_args()
    if not options.corpus and {"reuse", "lookup"} & {*options.checks}:
        parser.error("reuse and lookup need --corpus")
    options.folder.mkdir(exist_ok=True)
    os.chdir(options.folder)
    for check in options.checks:
        checks[check](options)

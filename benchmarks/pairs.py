"""Accuracy and speed of `multiword pair`: python benchmarks/pairs.py [SET...] [--speed]

A set is a folder of ../shared/data/parallel, such as train/law; by default, those of dev. Each is
paired as a translation memory, as documents, and as documents that lack a twentieth of each side's
segments. The shipped weights were fitted on the sets of train.

--speed times the law set and ten times as much. --eflomal, with the packages eflomal and jieba,
also times that aligner alone on the words of the law set. --head N shortens the set for a trial.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from itertools import groupby
from pathlib import Path

from timing import run_process, timed

SHARED = Path(__file__).resolve().parents[2] / "shared"
PARALLEL = SHARED / "data" / "parallel"
LAW = PARALLEL / "train" / "law"
SHAPES = {"memory": None, "documents": 0.0, "gapped": 0.05}
"""The share of the segments that is removed from each side of the documents."""


def read(folder: Path) -> list[dict[str, str]]:
    with (folder / "pairs.jsonl").open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def write_memory(pairs: list[dict[str, str]], path: Path) -> Path:
    lines = (json.dumps({side: one[side] for side in ("en", "zh")}) + "\n" for one in pairs)
    path.write_text("".join(lines), "utf-8")
    return path


def write_documents(pairs: list[dict[str, str]], folder: Path, removed: float) -> Path:
    chance = random.Random(0)
    folder.mkdir()
    for number, (_, run) in enumerate(groupby(pairs, lambda pair: pair["doc"])):
        segments = list(run)
        for side in "en", "zh":
            kept = [pair[side] for pair in segments if chance.random() >= removed]
            (folder / f"{number}.{side}.txt").write_text("\n".join(kept), "utf-8")
    return folder


def pair(source: Path, output: Path, *options: object) -> list[object]:
    return [sys.executable, "-m", "multiword", "pair", source, "-o", output, *options]


def accuracy(folder: Path, shape: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        source, table = folder / "pairs.jsonl", Path(scratch, "pairs.csv")
        if (removed := SHAPES[shape]) is not None:
            source = write_documents(read(folder), Path(scratch, "documents"), removed)
        run_process(pair(source, table, "--terms", folder / "terms.txt"))
        scorer = [sys.executable, SHARED / "tools" / "score_pairs.py", folder, table]
        return json.loads(subprocess.check_output(scorer))


def eflomal_seconds(pairs: list[dict[str, str]], scratch: Path) -> float:
    """For both directions, with its default settings. Splitting the words is not timed."""
    import eflomal
    import jieba

    en = [" ".join(re.findall(r"\w+|\S", one["en"].lower())) for one in pairs]
    zh = [" ".join(" ".join(jieba.cut(one["zh"])).split()) for one in pairs]
    links = {f"links_filename_{way}": str(scratch / way) for way in ("fwd", "rev")}
    return timed(lambda: eflomal.Aligner().align(en, zh, **links))[1]


def speed(head: int | None, with_eflomal: bool) -> None:
    pairs = read(LAW)[:head]
    with tempfile.TemporaryDirectory() as name:
        scratch, seconds = Path(name), {}
        for label, times, options in (
            ("listed terms", 1, ["--terms", LAW / "terms.txt"]),
            ("listed terms", 10, ["--terms", LAW / "terms.txt"]),
            ("extracted terms", 1, []),
        ):
            source = write_memory(pairs * times, scratch / "memory.jsonl")
            run = run_process(pair(source, scratch / "pairs.csv", "--memory", "4GB", *options))
            first = seconds.setdefault(label, run.seconds)
            growth = f", {run.seconds / first:.1f} times as long" if times > 1 else ""
            print(
                f"law x{times}, {label}: {run.seconds:.1f} s, {run.megabytes or 0:.0f} MB{growth}"
            )
        if with_eflomal:
            theirs = eflomal_seconds(pairs, scratch)
            print(f"eflomal: {theirs:.1f} s, {theirs / seconds['listed terms']:.1f} times as long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["dev/covid", "dev/learning"])
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--eflomal", action="store_true")
    parser.add_argument("--head", type=int)
    given = parser.parse_args()
    if given.speed or given.eflomal:
        speed(given.head, given.eflomal)
        return
    for shape in given.shapes:
        scores = [accuracy(PARALLEL / name, shape) for name in given.sets]
        for name, score in zip(given.sets, scores, strict=True):
            print(f"{shape:10} {name:13}", *(f"{key} {value:.3f}" for key, value in score.items()))
        print(f"{shape:10} {'mean':13} all {sum(s['all'] for s in scores) / len(scores):.3f}")


if __name__ == "__main__":
    main()

"""Repeat Tables 1 and 2 of "A Study on Multi-word Extraction from Chinese Documents".

    python benchmarks/paper_tables.py ../shared/data/dev

Each subfolder holds `docs.jsonl` and `gold.txt`. Where the documents carry their own `terms`,
the figures are averaged over documents, as in the paper. Prints Markdown.
"""

import argparse
from pathlib import Path

import multiword as mw
from multiword.reading.lists.terms import read_document_terms

Run = tuple[str, float | None]
Figures = tuple[float, float, float]
"""Precision, recall and F."""

LEVELS = (0.7, 0.5, 0.3)
SCORES = ("ami", "mi", "variance")
PAPER: dict[Run, Figures] = {
    ("mi", 0.7): (0.2094, 0.7871, 0.3272),
    ("mi", 0.5): (0.2174, 0.5790, 0.3105),
    ("mi", 0.3): (0.2375, 0.2652, 0.2419),
    ("ami", 0.7): (0.2193, 0.8231, 0.3425),
    ("ami", 0.5): (0.2497, 0.6356, 0.3515),
    ("ami", 0.3): (0.2930, 0.3878, 0.3229),
    ("variance", 0.7): (0.2019, 0.5621, 0.2913),
    ("variance", 0.5): (0.2317, 0.3951, 0.2832),
    ("variance", 0.3): (0.2553, 0.2040, 0.2160),
    ("repetition", None): (0.3516, 0.5520, 0.4152),
}


def measure(folder: Path, match: str) -> dict[Run, Figures]:
    texts = folder / "docs.jsonl"
    corpus = mw.Corpus.from_files(texts)
    gold = texts if read_document_terms(texts) else folder / "gold.txt"
    figures = {}
    for method, level in PAPER:
        terms = mw.extract(corpus, method, min_count=1, retain=level or 1)
        result = mw.evaluate(terms, gold, match, multiword_only=True)
        figures[method, level] = (
            (result.precision, result.recall, result.f)
            if result.documents is None
            else result.documents.select("precision", "recall", "f").mean().row(0)
        )
    return figures


def order(figures: dict[Run, Figures], levels: tuple[float, ...]) -> str:
    """The three scores, by their best F at those levels."""
    best = {score: max(figures[score, level][2] for level in levels) for score in SCORES}
    return " > ".join(sorted(best, key=best.__getitem__, reverse=True))


def print_table(heading: list[str], rows: list[list[str]]) -> None:
    for row in heading, ["---"] * len(heading), *rows:
        print(f"| {' | '.join(row)} |")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--match", choices=["approximate", "exact"], default="approximate")
    options = parser.parse_args()
    folders = sorted(gold.parent for gold in options.folder.glob("*/gold.txt"))
    if not folders:
        parser.error(f"no subfolder of {options.folder} holds a gold.txt")
    sets = {"Paper": PAPER} | {folder.name: measure(folder, options.match) for folder in folders}

    def cells(run: Run) -> list[str]:
        return [" / ".join(f"{value:.3f}" for value in found[run]) for found in sets.values()]

    print("Precision / recall / F\n")
    rows = [[f"`{run[0]}`", str(run[1] or ""), *cells(run)] for run in PAPER]
    print_table(["Method", "Level", *sets], rows)
    cuts = [LEVELS, *((level,) for level in LEVELS)]
    rows = [[name, *(order(found, levels) for levels in cuts)] for name, found in sets.items()]
    print_table(["Order by F", "Best level", *map(str, LEVELS)], rows)


if __name__ == "__main__":
    main()

"""Ranking quality on the development sets: python benchmarks/quality.py [../shared]

Every figure comes from the shared scorer, `tools/score_list.py`.
"""

import json
import runpy
import sys
from pathlib import Path
from statistics import mean

import multiword as mw
from multiword.extraction.methods import METHODS

ENGLISH = ("acter-corp", "acter-equi", "acter-wind", "acl-rd-tec")
SETS = (*ENGLISH, "scicn")
BOOKS = ("chemistry", "sociology", "algorithms-zh")
PAGE = 3000
"""Characters."""


class Bench:
    def __init__(self, shared):
        scorer = runpy.run_path(str(shared / "tools" / "score_list.py"))
        self._score, self._key = scorer["score"], scorer["key"]
        self._read_gold, self._books = scorer["read_gold"], shared / "data" / "books" / "dev"
        folders = {name: shared / "data" / "dev" / name for name in SETS}
        self.gold = {name: scorer["read_gold"](folder) for name, folder in folders.items()}
        self.texts = {
            name: [
                json.loads(line)["text"] for line in (f / "docs.jsonl").read_bytes().splitlines()
            ]
            for name, f in folders.items()
        }
        self.corpora = {name: mw.Corpus.from_texts(texts) for name, texts in self.texts.items()}

    def ranked(self, name, corpus=None, method="combined"):
        terms = mw.extract(corpus or self.corpora[name], method, all=True, min_count=1)
        return self._score(terms, self.gold[name])

    def key_terms(self, name, method="combined", joined=False):
        """Average precision on a book, whose gold has only key terms, single words among them."""
        lines = (self._books / name / "docs.jsonl").read_bytes().splitlines()
        texts = [json.loads(line)["text"] for line in lines]
        texts = ["\n\n".join(texts)] if joined else texts
        terms = mw.extract(texts, method, all=True, min_count=1, min_words=1)
        gold = self._read_gold(self._books / name, True)
        return self._score(terms, gold, True)["average_precision"]

    def cut(self, name):
        """The default list's F1, as a share of the best cut's."""
        selected = self._score(mw.extract(self.corpora[name]), self.gold[name])
        return selected["f1"] / self.ranked(name)["f1_at_best_cut"]

    def pages(self, name, method):
        """Mean average precision of ten pages, each alone, over the gold among its candidates."""
        text, found = "\n\n".join(self.texts[name]), []
        for start in range(0, len(text) - PAGE, (len(text) - PAGE) // 10)[:10]:
            page = mw.Corpus.from_texts([text[start : start + PAGE]])
            gold = self.gold[name] & set(map(self._key, mw.extract(page, all=True)))
            if gold:
                found.append(self._score(mw.extract(page, method, all=True), gold))
        return mean(figures["average_precision"] for figures in found)


def row(label, values, *more):
    cells = [*values[:4], mean(values[:4]), values[4], *more]
    print(f"| {label} | {' | '.join(f'{value:.3f}' for value in cells)} |")


def header(first, *more):
    names = [first, *ENGLISH, "English mean", "scicn", *more]
    print(f"\n| {' | '.join(names)} |\n|---|{'--:|' * (len(names) - 1)}")


def main(shared):
    bench = Bench(shared)
    header("Average precision", "Mean P@100")
    for method in (name for name in METHODS if name != "contextual"):  # it has its own script
        found = [bench.ranked(name, method=method) for name in SETS]
        precision = mean(figures["p_at_100"] for figures in found)
        row(f"`{method}`", [figures["average_precision"] for figures in found], precision)

    header("`combined`")
    found = [bench.ranked(name) for name in SETS]
    row("Precision at 100", [figures["p_at_100"] for figures in found])
    row("Recall of the candidates", [figures["recall"] for figures in found])
    row("Default list's F1 / best cut's", [bench.cut(name) for name in SETS])
    joined = [bench.ranked(name, ["\n\n".join(bench.texts[name])]) for name in SETS]
    row("Average precision as one long document", [f["average_precision"] for f in joined])
    row("Average precision on a page", [bench.pages(name, "combined") for name in SETS])
    row("The same for `c-value`", [bench.pages(name, "c-value") for name in SETS])

    print(f"\n| Key terms | {' | '.join(BOOKS)} | Mean |\n|---|{'--:|' * 4}")
    for label, *choice in (
        ("`combined`",),
        ("As one long document", "combined", True),
        ("`ridf`", "ridf"),
    ):
        found = [bench.key_terms(name, *choice) for name in BOOKS]
        print(f"| {label} | {' | '.join(f'{value:.3f}' for value in [*found, mean(found)])} |")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else Path(__file__).resolve().parents[2] / "shared"))

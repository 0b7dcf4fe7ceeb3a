"""What training on part of a gold list does for the rest: python benchmarks/partial_gold.py"""

import random
import runpy
from pathlib import Path
from statistics import mean

import multiword as mw

HERE = Path(__file__).resolve().parent
QUALITY = runpy.run_path(str(HERE / "quality.py"))
SEEDS = range(3)


def trial(bench, name, size, commonest=None, seed=0):
    """Average precision on the other gold terms before and after; the ratio of list lengths."""
    corpus, gold, key = bench.corpora[name], bench.gold[name], bench._key
    table = mw.extract(corpus, all=True).table.sort("count", descending=True, maintain_order=True)
    pool = [term for term in table["term"] if key(term) in gold][:commonest]
    given = random.Random(seed).sample(pool, size)
    seen, ranker = set(map(key, given)), mw.train(corpus, given)

    def precision(ranker):
        terms = [t for t in mw.extract(corpus, all=True, ranker=ranker) if key(t) not in seen]
        return bench._score(terms, gold - seen)["average_precision"]

    length = len(mw.extract(corpus, ranker=ranker)) / len(mw.extract(corpus))
    return precision(None), precision(ranker), length


if __name__ == "__main__":
    bench, lengths = QUALITY["Bench"](HERE.parents[1] / "shared"), []
    QUALITY["header"]("Gain in average precision")
    for label, *choice in (
        ("50 at random", 50, None),
        ("300 at random", 300, None),
        ("50 of the 150 most frequent", 50, 150),
    ):
        sets = [[trial(bench, name, *choice, seed) for seed in SEEDS] for name in QUALITY["SETS"]]
        QUALITY["row"](label, [mean(after - before for before, after, _ in runs) for runs in sets])
        lengths += [length for runs in sets for *_, length in runs]
    print(f"\nThe default list is {min(lengths):.2f} to {max(lengths):.2f} times as long.")

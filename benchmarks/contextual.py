"""The contextual method beside the default one: python benchmarks/contextual.py [../shared]

Every figure comes from the shared scorer, `tools/score_list.py`.
"""

import runpy
import sys
from pathlib import Path

import multiword as mw
from multiword.extraction.ranker.model import best_cut


def main(shared):
    scorer = runpy.run_path(str(shared / "tools" / "score_list.py"))
    print("| Set | AP, `combined` | AP, `contextual` | Its cut's F1 / best cut's |")
    print("|---|--:|--:|--:|")
    for sets, single_words in ("dev", False), ("books/dev", True):
        for folder in sorted((shared / "data" / sets).iterdir()):
            gold = scorer["read_gold"](folder, single_words)
            corpus = mw.Corpus.from_files(folder / "docs.jsonl")
            options = {"all": True, "min_count": 1, "min_words": 1 if single_words else 2}
            default, ours = (mw.extract(corpus, m, **options) for m in ("combined", "contextual"))
            scores = ours.table["score"].to_numpy()
            cut = ours[: int((scores >= best_cut(scores)).sum())]  # spares reading the text twice
            before, after, listed = (
                scorer["score"](terms, gold, single_words) for terms in (default, ours, cut)
            )
            precisions = (f"{found['average_precision']:.3f}" for found in (before, after))
            share = listed["f1"] / after["f1_at_best_cut"]
            print(f"| {folder.name} | {' | '.join(precisions)} | {share:.2f} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else Path(__file__).resolve().parents[2] / "shared"))

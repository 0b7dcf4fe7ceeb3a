"""Macro-F1 of a linear SVM on `TermVectorizer`'s features and on `TfidfVectorizer`'s.

python benchmarks/categorisation.py reuters|fudan [NAME...]                 the test set
python benchmarks/categorisation.py reuters|fudan --validate [NAME...]      training data only
python benchmarks/categorisation.py reuters --forward [NAME...]             the same, in time order
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np
import rjieba
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import multiword as mw

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
BASELINES = {"words": (1, 1), "bigrams": (1, 2)}
VARIANTS = {
    "default": {},
    "no-terms": {"terms": []},
    "burstiness": {"weighting": "burstiness"},
    "tf-idf": {"weighting": "tf-idf"},
    "bm25": {"weighting": "bm25", "norm": "l2"},
    "ridf": {"weighting": "ridf"},
    "surprisal": {"weighting": "surprisal"},
    "count": {"weighting": "count", "norm": "l2"},
    "min-df-2": {"min_df": 2},
    "min-count-5": {"min_count": 5},
    "repetition": {"method": "repetition"},
    "combined": {"method": "combined"},
}
RESAMPLES = 2000


def records(name):
    with (DATA / name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def chinese_words(text):
    return [word for word in rjieba.cut(text) if word[0].isalnum()]


def tfidf(corpus, **options):
    if corpus != "reuters":
        options |= {"tokenizer": chinese_words, "token_pattern": None}
    return TfidfVectorizer(**options)


def reuters():
    """Single-topic stories of the topics with ten or more training stories; its own split."""
    stories = [s for s in records("corpora/reuters.jsonl") if len(s["topics"]) == 1]
    sizes = Counter(s["topics"][0] for s in stories if s["split"] == "train")
    stories = [s for s in stories if sizes[s["topics"][0]] >= 10 and s["split"] != "not-used"]
    return [(s["text"], s["topics"][0], s["split"] == "train") for s in stories]


def fudan():
    """Without the headers, which give the class away. Every other article is for training."""
    articles = records("corpora/fudan.jsonl")
    return [(a["text"][200:], a["label"], at % 2 == 0) for at, a in enumerate(articles)]


def macro_f1(truth, predicted, classes):
    """Over the classes that `truth` holds."""
    right, true, said = (
        np.bincount(labels, minlength=classes)
        for labels in (truth[truth == predicted], truth, predicted)
    )
    return 100 * np.mean(2 * right[true > 0] / (true + said)[true > 0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=["reuters", "fudan"])
    parser.add_argument("names", nargs="*", default=[*BASELINES, "default"], metavar="NAME")
    parser.add_argument("--validate", action="store_true")
    parser.add_argument("--forward", action="store_true")
    options = parser.parse_intermixed_args()
    texts, labels, training = zip(
        *(reuters if options.corpus == "reuters" else fudan)(), strict=True
    )
    classes, y = np.unique(labels, return_inverse=True)
    x, training = np.array(texts, object), np.array(training)
    splits = [(np.flatnonzero(training), np.flatnonzero(~training))]
    if options.validate or options.forward:
        x, y = x[training], y[training]
    if options.forward:  # each of the last three fifths, from all the stories before it
        fifths = np.array_split(np.arange(len(y)), 5)
        splits = [(np.concatenate(fifths[:at]), fifths[at]) for at in (2, 3, 4)]
    elif options.validate:
        folds, repeats = (5, 3) if options.corpus == "reuters" else (3, 1)
        splitter = RepeatedStratifiedKFold(n_splits=folds, n_repeats=repeats, random_state=0)
        splits = list(splitter.split(x, y))
    truth = np.concatenate([y[test] for _, test in splits])
    print(f"{len(classes)} classes, {len(splits[0][0])} to train, {len(splits[0][1])} to test")

    resampled = {}
    for name in options.names:
        if name in BASELINES:
            vectorizer = tfidf(options.corpus, sublinear_tf=True, ngram_range=BASELINES[name])
        else:
            vectorizer = mw.TermVectorizer(**VARIANTS[name])
        model = make_pipeline(vectorizer, LinearSVC(random_state=0))
        predicted = np.concatenate([model.fit(x[a], y[a]).predict(x[b]) for a, b in splits])
        print(f"{name:12} {macro_f1(truth, predicted, len(classes)):.2f}", flush=True)
        if not options.validate:  # the same resamples for each, so that differences are paired
            generator = np.random.default_rng(0)
            draws = (generator.integers(len(truth), size=len(truth)) for _ in range(RESAMPLES))
            scores = np.array([macro_f1(truth[d], predicted[d], len(classes)) for d in draws])
            print(f"    95% interval {np.percentile(scores, [2.5, 97.5]).round(2)}")
            for other, theirs in resampled.items():
                print(f"    less {other} {np.percentile(scores - theirs, [2.5, 97.5]).round(2)}")
            resampled[name] = scores


if __name__ == "__main__":
    main()

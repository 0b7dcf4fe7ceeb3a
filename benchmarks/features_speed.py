"""Time `TermVectorizer` and `annotate` beside scikit-learn and gensim.

    python benchmarks/features_speed.py reuters|fudan fit|annotate|batch [--only SIDE] [--every N]

Texts are in memory and the segmenter is loaded before any clock starts.
"""

import argparse
import re
import time
from functools import partial
from statistics import median

from categorisation import chinese_words, records, tfidf

import multiword as mw

WORD = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*")
PHRASE_TRAINING = 10
"""gensim's models are trained, off the clock, on one text in this many. That spares minutes,
and fewer phrases do not slow it."""


def seconds(function, repeats=1):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return median(times)


def vectorizer(side, corpus):
    return mw.TermVectorizer() if side == "ours" else tfidf(corpus, ngram_range=(1, 3), min_df=2)


def fit(side, corpus, texts):
    return f"{seconds(partial(vectorizer(side, corpus).fit_transform, texts)):.2f} s"


def annotate(side, corpus, texts):
    if side == "ours":
        terms = list(mw.extract(texts, "frequency", top=20_000))
        return f"{seconds(lambda: [one.tokens for one in mw.annotate(texts, terms)]):.2f} s"
    from gensim.models.phrases import Phrases

    words = chinese_words if corpus == "fudan" else lambda text: WORD.findall(text.lower())
    sample = [words(text) for text in texts[::PHRASE_TRAINING]]
    pairs = Phrases(sample).freeze()
    longer = Phrases(pairs[sample]).freeze()
    return f"{seconds(lambda: [longer[pairs[words(text)]] for text in texts]):.2f} s"


def batch(side, corpus, texts):
    fitted = vectorizer(side, corpus).fit(texts[::10])
    unseen = [text[len(text) // 2 :] for text in texts[1::10] if len(text) >= 600][:100]
    times = {
        size: seconds(partial(fitted.transform, [text[:size] for text in unseen]), 200)
        for size in (30, 100, 300)
    }
    return ", ".join(f"{1000 * time:.2f} ms at {size} characters" for size, time in times.items())


def main():
    tasks = {task.__name__: task for task in (fit, annotate, batch)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=["reuters", "fudan"])
    parser.add_argument("task", choices=tasks)
    parser.add_argument("--only", choices=["ours", "theirs"])
    parser.add_argument("--every", type=int, default=1, help="use one text in this many")
    options = parser.parse_args()
    texts = [record["text"] for record in records(f"corpora/{options.corpus}.jsonl")]
    texts = texts[:: options.every]
    chinese_words("纳米材料")
    for side in [options.only] if options.only else ["ours", "theirs"]:
        print(side, tasks[options.task](side, options.corpus, texts), flush=True)


if __name__ == "__main__":
    main()

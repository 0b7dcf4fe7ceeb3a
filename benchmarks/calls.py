"""The Python side of `run.py`: python benchmarks/calls.py FUNCTION ARGUMENT...

Each function loads what it needs, then returns the seconds that the call itself takes. Libraries
are imported on use, since JATE runs in an environment of its own.
"""

import json
import os
import re
import sys
from functools import partial
from pathlib import Path
from statistics import median

from timing import timed, times

WORD = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*")
PHRASE_TRAINING = 10
"""gensim's models are trained, off the clock, on one text in this many. That spares minutes,
and fewer phrases do not slow it."""
JATE_PART = 20
"""JATE is given one text in this many, and its time is multiplied."""


def texts_in(path):
    with Path(path).open(encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


def splitter(language):
    if language == "en":
        return lambda text: WORD.findall(text.lower())
    import rjieba

    rjieba.cut("纳米材料")  # loads its dictionary
    return lambda text: [word for word in rjieba.cut(text) if word[0].isalnum()]


def statement(code, *paths):
    """A line of the public API. `corpus` is an opened index, and each file is named by its stem."""
    import multiword as mw

    names = {"mw": mw} | {Path(path).stem: path for path in paths}
    if "index" in names:
        names["corpus"] = mw.Corpus.open(names["index"])
    for name in re.findall(r"mw\.(\w+)", code):
        getattr(mw, name)  # imports it
    return timed(exec, code, names)[1]


def read(path):
    from multiword.reading.read import read_sources
    from multiword.reading.sources import find_sources

    return min(times(lambda: sum(len(one.text) for one in read_sources(find_sources([path]))), 3))


def bare_loop(folder):
    def loop():
        for name in sorted(os.listdir(folder)):  # noqa: PTH208
            with open(os.path.join(folder, name), encoding="utf-8") as stream:  # noqa: PTH118, PTH123
                stream.read()

    return min(times(loop, 3))


def export(table, format, out):
    import polars as pl

    import multiword as mw

    terms = mw.Terms(pl.read_parquet(table), 1)
    return median(timed(terms.save, f"{out}{run}", format)[1] for run in range(3))


def _vectorizer(side, language):
    words = splitter(language)
    if side == "ours":
        import multiword as mw

        return mw.TermVectorizer()
    from sklearn.feature_extraction.text import TfidfVectorizer

    chinese = {"tokenizer": words, "token_pattern": None} if language == "zh" else {}
    return TfidfVectorizer(ngram_range=(1, 3), min_df=2, **chinese)


def fit_transform(side, language, text):
    return timed(_vectorizer(side, language).fit_transform, texts_in(text))[1]


def batch(side, language, text, size):
    texts = texts_in(text)
    fitted = _vectorizer(side, language).fit(texts[::10])
    unseen = [one[len(one) // 2 :][: int(size)] for one in texts[1::10] if len(one) >= 600]
    return median(times(partial(fitted.transform, unseen[:100]), 200))


def tokens(side, language, text):
    texts = texts_in(text)
    if side == "ours":
        import multiword as mw

        terms = list(mw.extract(texts, "frequency", top=20_000))
        return timed(lambda: [one.tokens for one in mw.annotate(texts, terms)])[1]
    from gensim.models.phrases import Phrases

    words = splitter(language)
    sample = [words(one) for one in texts[::PHRASE_TRAINING]]
    pairs = Phrases(sample).freeze()
    longer = Phrases(pairs[sample]).freeze()
    return timed(lambda: [longer[pairs[words(one)]] for one in texts])[1]


def nltk(language, text, out):
    """Word pairs only, by log-likelihood. Returns nothing, so the whole process is timed."""
    from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

    finder = BigramCollocationFinder.from_documents(map(splitter(language), texts_in(text)))
    finder.apply_freq_filter(2)
    ranked = finder.score_ngrams(BigramAssocMeasures.likelihood_ratio)
    Path(out).write_text("\n".join(" ".join(pair) for pair, _ in ranked), encoding="utf-8")


def jate(text, out):
    """Less its start-up, which is taken from a run on one short text."""
    from jate import extract_corpus

    c_value = partial(extract_corpus, algorithm="cvalue", min_words=2)
    start_up = min(times(lambda: c_value(["Crude oil prices rose."]), 2))
    Path(out).mkdir()  # it tries a string as a path, and a long one raises
    for number, one in enumerate(texts_in(text)[::JATE_PART]):
        Path(out, f"{number}.txt").write_text(one, encoding="utf-8")
    return JATE_PART * (timed(c_value, out)[1] - start_up)


if __name__ == "__main__":
    if (seconds := globals()[sys.argv[1]](*sys.argv[2:])) is not None:
        print(f"\nseconds={seconds}")

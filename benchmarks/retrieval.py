"""Known-item retrieval and key terms on CSL's Chinese abstracts, against their authors' keywords.

python benchmarks/retrieval.py [METHOD]
"""

import sys

import jieba.analyse
import numpy as np
from categorisation import records

import multiword as mw
from multiword.extraction.settings import Settings

K = 10


def interval(differences):
    draws = np.random.default_rng(0).choice(differences, (2000, len(differences)))
    return np.percentile(draws.mean(axis=1), [2.5, 97.5]).round(4)


def ranks(vectorizer, texts, queries, sought):
    """The place of each query's own document under BM25; ties count against it."""
    documents = vectorizer.fit_transform(texts)
    scores = (vectorizer.transform(queries).sign() @ documents.T).toarray()
    return (scores >= scores[np.arange(len(queries)), sought][:, None]).sum(axis=1)


def retrieval(texts, keywords):
    each = [(keyword, at) for at, own in enumerate(keywords) for keyword in own]
    together = [("，".join(own), at) for at, own in enumerate(keywords)]
    for title, pairs in (("all keywords", together), ("one keyword", each)):
        queries, sought = map(list, zip(*pairs, strict=True))
        print(f"{len(queries)} queries of {title}")
        variants = {"words": {"terms": []}, "with terms": {}, "min_count=1": {"min_count": 1}}
        plain = None
        for name, options in variants.items():
            found = ranks(mw.TermVectorizer(weighting="bm25", **options), texts, queries, sought)
            plain = found if plain is None else plain
            print(
                f"  {name:12} MRR {np.mean(1 / found):.4f}, first {np.mean(found == 1):.4f}, "
                f"gain in MRR {interval(1 / found - 1 / plain)}"
            )


def recall(name, chosen, keywords):
    hits = sum(
        len({term.lower() for term in found} & {keyword.lower() for keyword in own})
        for found, own in zip(chosen, keywords, strict=True)
    )
    print(f"  {name:28} {hits / sum(map(len, keywords)):.4f}")


def key_terms(texts, keywords, method):
    print(f"Recall of {sum(map(len, keywords))} keywords at {K} a document")
    recall(
        "in the text at all",
        [
            [k for k in own if k.lower() in text.lower()]
            for text, own in zip(texts, keywords, strict=True)
        ],
        keywords,
    )
    recall("jieba tf-idf", [jieba.analyse.extract_tags(text, K) for text in texts], keywords)
    corpus = mw.Corpus.from_texts(texts)
    for options in ({}, {"min_words": 1}, {"all": True}):
        chosen = [[] for _ in texts]
        table = mw.key_terms(corpus, mw.extract(corpus, method, **options), K)
        for document, term in table["document", "term"].rows():
            chosen[int(document)].append(term)
        recall(f"{method} {options}", chosen, keywords)


def main():
    papers = records("train/csl/docs.jsonl")
    texts, keywords = [p["text"] for p in papers], [p["terms"] for p in papers]
    retrieval(texts, keywords)
    key_terms(texts, keywords, sys.argv[1] if len(sys.argv) > 1 else Settings.method)


if __name__ == "__main__":
    main()

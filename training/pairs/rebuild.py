"""Fit the weights with which `multiword pair` chooses: python training/pairs/rebuild.py

It needs the two sets in ../shared/data/parallel/train. Their glossaries list defined terms, whose
accepted translation is often longer than the one in use, so law.tsv and python.tsv add ordinary
terms of the same texts. Those two are model-labelled. written-text.tsv is model-written, and
written.tsv is its glossary.
"""

import json
import random
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

import multiword as mw
from multiword.alignment.bitext import Bitext, align
from multiword.alignment.evidence import collect_evidence
from multiword.alignment.occurrences import find_terms, within
from multiword.alignment.scorer import (
    BIAS,
    FORMAT,
    SHIPPED,
    VERSION,
    Scorer,
    best_candidates,
    shares,
)
from multiword.alignment.segments import LANGUAGES, Runs
from multiword.alignment.texts import write_out
from multiword.arrays import Array, Columns, run_starts, stack
from multiword.counting.matching import Matcher
from multiword.languages.characters import folded

HERE = Path(__file__).resolve().parent
TRAIN = HERE.parents[2] / "shared" / "data" / "parallel" / "train"
PUBLIC = ("law", "python")
PENALTY = 20.0
CALIBRATED = ("log_odds", "present", "votes", "rarity")
Pairs = list[list[str]]


class Examples(NamedTuple):
    """A row for each candidate translation."""

    term: Array
    features: Columns
    right: Array
    weight: float


def rows(path: Path) -> Pairs:
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()]


def views() -> Iterator[tuple[str, Pairs, list[tuple[Pairs, float]]]]:
    """Texts of several sizes, each with its glossaries and their weights."""
    written, glossary = rows(HERE / "written-text.tsv"), rows(HERE / "written.tsv")
    yield "written", written, [(glossary, 1)]
    for name in PUBLIC:
        lines = (TRAIN / name / "pairs.jsonl").read_text("utf-8").splitlines()
        pairs = [[record["en"], record["zh"]] for record in map(json.loads, lines)]
        glossaries = [(rows(TRAIN / name / "gold.tsv"), 0.3), (rows(HERE / f"{name}.tsv"), 1)]
        yield name, pairs, glossaries
        sixth = [pair for at, pair in enumerate(pairs) if at // 200 % 6 == 0]
        yield f"{name} sixth", sixth + written, [*glossaries, (glossary, 0.5)]
        # A memory with some wrong entries teaches when to answer "none".
        spoilt = [list(pair) for at, pair in enumerate(pairs) if at // 200 % 12 == 3]
        chance = random.Random(0)
        for pair in chance.sample(spoilt, len(spoilt) // 8):
            pair[1] = chance.choice(pairs)[1]
        yield f"{name} spoilt", spoilt, glossaries


def aligned(pairs: Pairs) -> Bitext:
    with tempfile.TemporaryDirectory() as folder:
        lines = (json.dumps(dict(zip(LANGUAGES, pair, strict=True))) + "\n" for pair in pairs)
        Path(folder, "memory.jsonl").write_text("".join(lines), "utf-8")
        return align(mw.Corpus.from_files(folder).sharded)


def plain(text: str) -> str:
    words = re.findall(r"[^\W_]+", folded(text).lower())
    return "".join(re.sub(r"(ie|e|y)?s?$", "", word) for word in words)


def examples(bitext: Bitext, glossary: Pairs, weight: float, side: int) -> Examples:
    """For the terms on one side of a glossary."""
    corpus, units = bitext.corpus, bitext.units
    entries = [(en, zh) for en, *several in glossary for zh in several]
    matcher = Matcher.of([entry[side] for entry in entries], corpus.tokenizer)
    accepted = defaultdict(set)
    for term, entry in zip(matcher.places.tolist(), entries, strict=True):
        accepted[term].add(plain(entry[1 - side]))
    found = within(find_terms(corpus, units, matcher), bitext.segments[side], units)
    evidence = collect_evidence(bitext, found, side)
    places, features = map(stack, zip(*evidence.visit(lambda *both: both), strict=True))
    texts = write_out(Runs(places["start"], places["end"]), corpus, units)["text"]
    right = [plain(text) in accepted[t] for t, text in zip(places["key"], texts, strict=True)]
    return Examples(places["key"], features, np.array(right), weight)


def fit(sets: list[Examples], penalty: float = PENALTY) -> dict[str, float]:
    """Maximise the probability of the accepted translations, or of "none" where all are missed."""
    names = list(sets[0].features)
    x = np.vstack([np.column_stack([one.features[name] for name in names]) for one in sets])
    mean, spread = x.mean(axis=0), x.std(axis=0) + 1e-3
    x = ((x - mean) / spread).astype(np.float32)
    starts = run_starts(np.concatenate([one.term * len(sets) + at for at, one in enumerate(sets)]))
    right = np.concatenate([one.right for one in sets])
    weight = np.concatenate([np.full(len(one.term), one.weight) for one in sets])
    sizes, missed = np.diff(starts, append=len(x)), ~np.logical_or.reduceat(right, starts)

    def loss(fitted: Array) -> tuple[float, Array]:
        odds = np.exp((x @ fitted[1:].astype(np.float32) + fitted[0]).clip(-50, 50))
        good = np.add.reduceat(odds * right, starts) + missed
        misfit = weight[starts] @ np.log((np.add.reduceat(odds, starts) + 1) / good)
        error = weight * (shares(odds, starts) - odds * right / np.repeat(good, sizes))
        slope = np.append(error.sum(), error.astype(np.float32) @ x + penalty * fitted[1:])
        return misfit + penalty * fitted[1:] @ fitted[1:] / 2, slope

    fitted = minimize(loss, np.zeros(len(names) + 1), jac=True, method="L-BFGS-B").x
    weights = fitted[1:] / spread
    found = {BIAS: fitted[0] - weights @ mean, **dict(zip(names, weights, strict=True))}
    return {name: round(float(value), 4) for name, value in found.items()}


def calibrate(held_out: list[tuple[dict[str, float], Examples, float]]) -> dict[str, float]:
    """The same regression, on each term's best candidate alone. Each set has a total weight."""
    sets = []
    for weights, one, total in held_out:
        best = best_candidates(one.term, one.features, weights)
        features, rows = {name: best[name] for name in CALIBRATED}, best["row"]
        sets.append(Examples(one.term[rows], features, one.right[rows], total / len(rows)))
    return fit(sets, penalty=2)


def scorer(sets: dict[str, list[Examples]]) -> Scorer:
    """Confidence is fitted to the public glossaries, each under weights that never saw its text."""

    def without(text: str) -> list[Examples]:
        return [one for name, own in sets.items() if text not in name for one in own]

    held_out = []
    for name in PUBLIC:
        weights = fit(without(name))
        held_out += [(weights, sets[name][0], 400.0), (weights, sets[f"{name} sixth"][0], 100.0)]
    return Scorer(fit([one for own in sets.values() for one in own]), calibrate(held_out))


def main() -> None:
    sets: list[dict[str, list[Examples]]] = [{}, {}]
    for name, pairs, glossaries in views():
        print(f"{name}: {len(pairs):,} segments")
        bitext = aligned(pairs)
        for side, own in enumerate(sets):
            own[name] = [examples(bitext, entries, weight, side) for entries, weight in glossaries]
    scorers = {one: asdict(scorer(own)) for one, own in zip(LANGUAGES, sets, strict=True)}
    stored = {"format": FORMAT, "version": VERSION, **scorers}
    SHIPPED.write_text(json.dumps(stored, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()

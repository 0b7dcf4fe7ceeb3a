"""Generate a corpus of any size as JSON Lines: python benchmarks/generate.py en 1GB out.jsonl

Sentences follow patterns of function words, with phrases in their slots. Phrases are drawn from
an endless Zipf distribution, and so are their words, so the vocabulary and the number of
repeated phrases keep growing with the size. Nothing is copied; a seed fixes the output.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from multiword.arrays import scramble
from multiword.languages.wordlists import zipf_frequencies
from multiword.runtime.memory import budget

SENTENCES = 100_000
"""Made at a time."""
SENTENCES_A_DOCUMENT = 20


class Language(NamedTuple):
    space: str
    stop: str
    openers: list[str]
    joints: list[str]
    syllables: list[str]
    """Of the words that are made up once the real ones run out."""


LANGUAGES = {
    "en": Language(
        " ",
        ". ",
        ["The ", "A ", "In the ", "This ", "We said that the ", "For each ", "It was the "],
        [" of the ", " and ", " in ", ", which has a ", " for the ", " is not ", ", ", " to the "],
        [consonant + vowel for consonant in "bcdfglmnprstv" for vowel in "aeiou"],
    ),
    "zh": Language(
        "",
        "。",
        ["", "在", "这种", "由于", "我们对", "但是", "通过"],
        ["的", "和", "，", "是", "，而", "中的", "与", "、"],
        [chr(code) for code in range(0x4E00, 0x9FA5, 7)],
    ),
}


def real_words(code: str) -> pl.Series:
    """The language's words by frequency, less the commonest, which are function words."""
    words = pl.Series(zipf_frequencies(code).words())
    return words.filter(words.str.contains("^[a-z]{3,}$" if code == "en" else r"^\p{Han}{2}$"))[
        150:
    ]


def zipf_ranks(uniform: np.ndarray, exponent: float, shift: float) -> np.ndarray:
    """Ranks with no upper limit, whose chances fall as (rank + shift) ** -exponent."""
    return np.minimum(shift * ((1 - uniform) ** (-1 / (exponent - 1)) - 1), 2.0**62).astype(
        np.int64
    )


def spell(ranks: np.ndarray, real: pl.Series, language: Language) -> pl.Series:
    syllables, words = pl.Series(language.syllables), real.gather(ranks % len(real))
    rare = np.flatnonzero(ranks >= len(real))
    code, size = scramble(ranks[rare]), np.uint64(len(syllables))
    places = range(4 if language.space else 2)
    made = [syllables.gather(code // size**place % size) for place in places]
    return words.scatter(rare, pl.select(pl.concat_str(made)).to_series())


def phrases(random: np.random.Generator, real: pl.Series, language: Language) -> pl.Expr:
    """A phrase's rank decides its length and its words, so a rank is always the same phrase."""
    state = scramble(zipf_ranks(random.random(SENTENCES), 1.15, 2000) + 1)
    length = np.searchsorted([25, 60, 85], (state >> np.uint64(20)) % np.uint64(100), "right") + 1
    words = []
    for place in range(4):
        state = scramble(state + np.uint64(place + 1))
        ranks = zipf_ranks((state >> np.uint64(11)) / 2.0**53, 1.7, 300)
        words.append(pl.when(pl.Series(length > place)).then(spell(ranks, real, language)))
    return pl.concat_str(words, separator=language.space, ignore_nulls=True)


def generate(code: str, size: int, path: Path, seed: int = 0) -> None:
    language, real, random = LANGUAGES[code], real_words(code), np.random.default_rng(seed)

    def pick(choices: list[str]) -> pl.Series:
        return pl.Series(choices).gather(random.integers(len(choices), size=SENTENCES))

    with path.open("wb") as file:
        while (left := size - file.tell()) > 0:
            pieces: list[pl.Series | pl.Expr] = [pick(language.openers)]
            for _ in range(3):
                pieces += [phrases(random, real, language), pick(language.joints)]
            pieces += [phrases(random, real, language), pl.lit(language.stop)]
            sentences = pl.select(pl.concat_str(pieces)).to_series()
            texts = sentences.reshape((-1, SENTENCES_A_DOCUMENT)).arr.join("")
            lines = pl.DataFrame({"text": texts}).write_ndjson().encode()
            file.write(lines[: lines.find(b"\n", left) + 1 or None])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("size", type=budget)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    generate(arguments.language, arguments.size, arguments.output)

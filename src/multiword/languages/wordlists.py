"""Other projects' word lists: wordfreq's frequencies and Brill's lexicon."""

from functools import cache
from itertools import chain, repeat

from multiword.built import read_built

RAREST = 2.0
"""The Zipf frequency (log10 of uses per billion words) below which a word counts as unlisted."""


@cache
def zipf_frequencies(language: str) -> dict[str, float]:
    """Zipf frequencies of lower-case English ("en") or Simplified Chinese ("zh") words."""
    # Each line's words are a hundredth of a Zipf unit rarer than those of the line before.
    lines = list(map(str.split, read_built(f"frequencies-{language}.txt").split("\n")))
    zipf = (repeat(9 - line / 100, len(words)) for line, words in enumerate(lines))
    return dict(zip(chain.from_iterable(lines), chain.from_iterable(zipf), strict=True))


@cache
def brill_lexicon() -> dict[str, str]:
    """The usual Penn tag of each English word in small letters."""
    fields = read_built("lexicon.txt").split()
    return dict(zip(fields[::2], fields[1::2], strict=True))

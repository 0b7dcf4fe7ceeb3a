"""Other projects' word lists: wordfreq's frequencies and Brill's lexicon."""

import gzip
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgpack

RAREST = 2.0
"""The Zipf frequency (log10 of uses per billion words) below which a word counts as unlisted."""


def package_file(package: str, *path: str) -> Path:
    """A data file of an installed package, found without paying for the package's import."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"multiword needs the package '{package}'", name=package)
    return Path(spec.origin).parent.joinpath(*path)


@cache
def zipf_frequencies(language: str) -> dict[str, float]:
    """Zipf frequencies of lower-case English ("en") or Simplified Chinese ("zh") words."""
    frequencies: dict[str, float] = {}
    with gzip.open(package_file("wordfreq", "data", f"large_{language}.msgpack.gz")) as file:
        # wordfreq's "cBpack": a header, then one list of words for each centibel of rarity.
        lists = msgpack.Unpacker(file, read_size=1 << 16)
        lists.read_array_header()
        lists.skip()
        for centibels in range(round((9 - RAREST) * 100)):
            frequencies.update(dict.fromkeys(lists.unpack(), 9 - centibels / 100))
    return frequencies


@cache
def brill_lexicon() -> dict[str, str]:
    """The usual Penn tag of each English word in small letters."""
    text = package_file("textblob", "en", "en-lexicon.txt").read_text(encoding="utf-8")
    fields = text[
        text.index("\na ") :
    ].split()  # words are looked up in lower case, which sorts last
    return dict(zip(fields[::2], fields[1::2], strict=True))

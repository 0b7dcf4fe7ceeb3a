"""Finding a few phrases without trying every token: only some words can end one."""

import numpy as np

from multiword.arrays import BASE, Array, ranges
from multiword.corpus.shard import Shard
from multiword.languages.tags import Shape

FEW_PHRASES = 50
_FEW_SPELLINGS = 6
"""Up to here, comparing the tokens with each is faster than looking each token up."""
_MOST_OF_A_SHARD = 0.5


def chinese_characters(shard: Shard) -> list[str]:
    han = np.flatnonzero(shard.word_shape & Shape.HAN.value).tolist()
    return sorted({character for word in han for character in shard.written[word]})


def last_words(
    shard: Shard, start: Array, end: Array, values: Array, characters: dict[str, int]
) -> Array | None:
    """The keys of the words that an occurrence of one of the phrases `start:end` can end with.

    That is a phrase's last word or, since Chinese may be cut anywhere, any tail of its closing
    characters. `values` has the key of each spelling, and `characters` that of each character
    alone. None where a word is not the sum of its characters, as when they simplify otherwise
    together.
    """
    found = []
    for first, after in zip(start.tolist(), end.tolist(), strict=True):
        found.append(int(values[shard.word[after - 1]]))
        tail, scale = 0, 1
        for word in shard.word[first:after].tolist()[::-1]:
            if not shard.word_shape[word] & Shape.HAN.value:
                break
            whole = (tail + int(values[word]) * scale) % 2**64
            for character in shard.written[word][::-1]:
                tail, scale = (tail + characters[character] * scale) % 2**64, scale * BASE % 2**64
                found.append(tail)
            if tail != whole:
                return None
    return np.unique(np.array(found, np.uint64))


def tokens_near(shard: Shard, ending: Array, longest: int) -> Array | None:
    """The runs of `longest` tokens that close with an `ending` spelling, and the token after each.

    None if that is so much of the shard that nothing would be saved.
    """
    spellings = np.flatnonzero(ending).tolist()
    if len(spellings) > _FEW_SPELLINGS:
        last = np.flatnonzero(ending.take(shard.word))
    else:
        places = (np.flatnonzero(shard.word == spelling) for spelling in spellings)
        last = np.sort(np.concatenate([np.empty(0, np.intp), *places]))
    if len(last) and len(last) * longest > _MOST_OF_A_SHARD * len(shard.word):
        return None
    high = last + 2  # a shard closes with a newline, so there is a token after any word
    return ranges(np.maximum(last + 1 - longest, np.append(0, high[:-1])), high)

"""Finding a few phrases without trying every token: only some words can end one."""

import numpy as np

from multiword.arrays import Array, ranges, rows_with
from multiword.corpus.shard import Shard
from multiword.languages.lexicon import exact_form, lemma_of, word_keys

FEW_PHRASES = 50
_MOST_OF_A_SHARD = 0.5


def last_words(shard: Shard, start: Array, end: Array, exact: bool) -> Array:
    """The keys of other words than its own last that an occurrence of a phrase can end with.

    A text may cut the phrase anywhere, so that is any tail of its characters.
    """
    tails = set()
    for first, after in zip(start.tolist(), end.tolist(), strict=True):
        *inner, last = (shard.written[word] for word in shard.word[first:after].tolist())
        if exact:
            spelt = {"".join([*inner, last])}
        else:  # a name such as Windows is its own singular, or not, by where it stands
            head = "".join(map(exact_form, inner))
            spelt = {head + lemma_of(form) for form in (last, last.lower())}
        tails |= {whole[at:] for whole in spelt for at in range(len(whole))}
    return word_keys(sorted(tails))


def tokens_near(shard: Shard, ending: Array, longest: int) -> Array | None:
    """The runs of `longest` tokens that close with an `ending` spelling, and the token after each.

    None if that is so much of the shard that nothing would be saved.
    """
    last = rows_with(shard.word, ending)
    if len(last) and len(last) * longest > _MOST_OF_A_SHARD * len(shard.word):
        return None
    high = last + 2  # a shard closes with a newline, so there is a token after any word
    return ranges(np.maximum(last + 1 - longest, np.append(0, high[:-1])), high)

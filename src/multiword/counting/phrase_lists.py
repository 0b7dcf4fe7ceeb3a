"""Users' phrases, read by the same tokeniser as their texts."""

from collections.abc import Iterator, Sequence
from itertools import compress

from multiword.arrays import Array
from multiword.corpus.parts import Part
from multiword.corpus.shard import Shard
from multiword.languages.chinese import close_up
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.document import Document

LONGEST_PHRASE = 50
"""Tokens. Matching takes a pass over the text for each."""
_BATCH = 1 << 16


def tokenize_phrases(
    phrases: Sequence[str], tokenizer: Tokenizer
) -> Iterator[tuple[Shard, Array, Array]]:
    """Shards whose parts are the phrases, each with their first and after-last tokens."""
    for at in range(0, len(phrases), _BATCH):
        parts = [Part(Document("", close_up(phrase)), 0) for phrase in phrases[at : at + _BATCH]]
        shard = Shard.of(parts, tokenizer)
        end = shard.part_token[1:].copy()
        end[-1] -= 1
        yield shard, shard.part_token[:-1] + 1, end


def searchable(phrases: Sequence[str]) -> tuple[str, ...]:
    """A list without what can be no term: the marks in a stop list, or a stray paragraph."""
    odd = [p for p in phrases if len(p) > LONGEST_PHRASE or not p.replace(" ", "").isalpha()]
    faulty = [
        fault
        for shard, start, end in tokenize_phrases(odd, Tokenizer())
        for fault in ((shard.part_words == 0) | (end - start > LONGEST_PHRASE)).tolist()
    ]
    dropped = set(compress(odd, faulty))
    return tuple(phrase for phrase in phrases if phrase not in dropped)

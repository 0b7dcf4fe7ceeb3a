"""A corpus as one run of units: Chinese characters, other words, and marks.

A translation may begin or end inside what the segmenter took for a word, so alignment counts in
units and not in tokens. Their numbers do not depend on where the shards were cut.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from multiword.arrays import Array, Columns, distinct, fingerprints, ranges, scramble
from multiword.corpus.shard import Shard
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.errors import InputError
from multiword.languages.characters import Kind, encode, fold, folded, kinds_of
from multiword.languages.tags import Shape
from multiword.runtime.storage import Store
from multiword.runtime.tables import Table

BYTES_PER_UNIT = 80
"""Of the memory budget, for the columns and all else that grows with the text."""
_STEM_LETTERS = 6
_NUMBERED = ("form", "stem", "word")


class TooMuchText(InputError):
    """For the memory budget."""


@dataclass(frozen=True, eq=False)
class Units:
    """The columns of `table` have a row for each unit.

    - `form`: the character, or the word in lower case and the singular, as its place in `keys`
    - `stem`: the same, with an English word cut down to what its relatives share
    - `word`: the same for the whole word that the unit is part of
    - `tag`: that word's class
    - `opens`: whether the unit begins its word
    - `gap`: what stands before that word
    - `han`: whether it is a Chinese character
    """

    table: Table
    keys: Array
    shard_starts: Array
    document_starts: Array
    """Each document's first unit, which is a line end, and then the last unit of all."""

    @cached_property
    def _columns(self) -> Columns:
        return dict(self.table.load())

    def __getitem__(self, name: str) -> Array:
        return self._columns[name]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_columns"}

    def stems_of(self, words: Sequence[str]) -> Array:
        """The number of each word's or character's stem, or -1 if the corpus lacks it."""
        keys = _stem_keys(words)
        places = np.searchsorted(self.keys, keys)
        return np.where(self.keys.take(places, mode="clip") == keys, places, -1)

    def phrase_keys(self, start: Array, end: Array) -> Array:
        """A fingerprint of each run of units, which its variants share."""
        ends = np.cumsum(end - start)
        forms = scramble(self["form"].take(ranges(start, end)) + 1)
        return fingerprints(forms, ends - (end - start), ends)

    def documents(self, units: Array) -> Array:
        return np.searchsorted(self.document_starts, units, "right") - 1


class ShardUnits:
    """Where a shard's units lie. Its closing line end is left to the next shard."""

    def __init__(self, shard: Shard) -> None:
        self.codes = encode(shard.text)
        han = (shard.shape[:-1] & Shape.HAN.value) > 0
        start, end = shard.start[:-1], shard.end[:-1]
        sizes = np.where(han, end - start, 1)
        token, places = np.repeat(np.arange(len(han)), sizes), ranges(start, start + sizes)
        # A Chinese word may be wrapped over two lines.
        kept = (kinds_of(self.codes.take(places)) == Kind.HAN) | (places == start.take(token))
        self.token, self.start = token[kept], places[kept]
        self.han = han.take(self.token)
        self.end = np.where(self.han, self.start + 1, end.take(self.token))
        self.of_token = np.append(0, np.cumsum(np.bincount(self.token)))
        """Each token's first unit."""


def read_units(corpus: ShardedCorpus) -> Units:
    workers = corpus.workers
    tables = list(workers.map("Preparing", _read_shard, corpus.shards, workers.store))
    starts = np.cumsum([0, *(table.rows for table in tables)])
    if (needed := int(starts[-1]) * BYTES_PER_UNIT) > workers.memory:
        raise TooMuchText(
            f"Aligning this much text needs about {needed // 10**6 + 1:,}MB. "
            "Give more `memory`, or pair the documents a part at a time."
        )
    keys = np.unique(np.concatenate([table.load()["keys"] for table in tables]))
    types = dict.fromkeys(_NUMBERED, "i4") | {"tag": "u1", "gap": "u1", "opens": "?", "han": "?"}
    columns = {name: np.zeros(starts[-1] + 1, dtype) for name, dtype in types.items()}
    documents = []
    for table, start in zip(tables, starts, strict=False):
        own = table.load()
        numbers = np.searchsorted(keys, own["keys"])
        for name, column in columns.items():
            values = numbers.take(own[name]) if name in _NUMBERED else own[name]
            column[start : start + table.rows] = values
        documents.append(own["documents"] + start)
    for column in columns.values():  # the text ends as it begins, with a line end
        column[-1] = column[0]
    return Units(
        workers.store.keep(columns), keys, starts, np.concatenate([*documents, starts[-1:]])
    )


def _read_shard(stored: StoredShard, store: Store) -> Table:
    shard = stored.open()
    units = ShardUnits(shard)
    characters, _, character = distinct(fold(units.codes.take(units.start[units.han])))
    keys = [shard.word_lemma, _stem_keys(shard.written), _stem_keys(list(map(chr, characters)))]
    word = shard.word.take(units.token).astype(np.int32)
    form, stem = word.copy(), word + len(keys[0])
    form[units.han] = stem[units.han] = character + 2 * len(keys[0])
    opens = np.zeros(len(word), bool)
    opens[units.of_token[:-1]] = True
    columns = {"form": form, "stem": stem, "word": word, "opens": opens, "han": units.han}
    columns |= {"tag": shard.tag.take(units.token), "gap": shard.gap.take(units.token)}
    documents = units.of_token.take(shard.part_token[:-1][shard.part_offset == 0])
    return store.keep(columns | {"keys": np.concatenate(keys), "documents": documents})


def _stem_keys(words: Sequence[str]) -> Array:
    """One fingerprint for "infect", "infected" and "infections"."""
    stems = pl.Series(folded("\0".join(words)).split("\0")[: len(words)], dtype=pl.String)
    stems = stems.str.to_lowercase().str.replace(r"^([a-z]{2,}[^su])s$", "$1")
    stems = stems.str.replace(r"^([a-z]{3,}?)(ing|ie?d?|ed?|ly|y)$", "$1")
    stems = stems.str.replace(rf"^([a-z]{{{_STEM_LETTERS}}})[a-z]+$", "$1")
    sizes = stems.str.len_chars().to_numpy().astype(np.int64)
    ends = np.cumsum(sizes)
    return scramble(fingerprints(encode("".join(stems)), ends - sizes, ends))

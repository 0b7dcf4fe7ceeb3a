"""Describing each written word once, however many shards it occurs in."""

from threading import Lock

import numpy as np

from multiword.arrays import BASE, Array, fingerprints, powers, scramble
from multiword.languages import english
from multiword.languages.characters import DIGIT, HAN, decode, encode, excerpts, fold, kinds_of
from multiword.languages.chinese import Segmenter
from multiword.languages.tags import Shape, Tag, listed

WORD = np.dtype(
    [
        ("exact", np.uint64),  # fingerprint of the folded word
        ("lemma", np.uint64),  # the same for its singular
        ("power", np.uint64),  # what a phrase's fingerprint is multiplied by to append it
        ("zipf", np.float32),
        ("tag", np.uint8),
        ("shape", np.uint16),
        ("size", np.uint16),  # characters
    ]
)
_CAPACITY = 1 << 19
_MARKS = listed(
    {
        Tag.STOP: ". ! ? 。",
        Tag.OPEN: "( [ 【 〔",
        Tag.CLOSE: ") ] 】 〕",
        Tag.QUOTE: "\" ' “ ” ‘ 「 」 『 』 《 》",
        Tag.CONJUNCTION: "&",
    }
) | {"\n": int(Tag.STOP)}
_MARK_SHAPES = {"&": Shape.JOINING.value}


class Lexicon:
    """A bounded memo from a spelling's fingerprint to its `WORD` record."""

    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter = segmenter
        self._rows: dict[int, int] = {}
        self._words = np.empty(_CAPACITY, WORD)
        self._lock = Lock()

    def look_up(self, spellings: Array, codes: Array, starts: Array, ends: Array) -> Array:
        """The records of the distinct words `codes[start:end]`."""
        keys = spellings.tolist()
        with self._lock:
            if len(self._rows) + len(keys) > len(self._words):
                self._rows.clear()
                self._words = np.empty(max(_CAPACITY, len(keys)), WORD)
            known = len(self._rows)
            rows = np.fromiter(map(self._rows.get, keys, [-1] * len(keys)), np.int64, len(keys))
            new = np.flatnonzero(rows < 0)
            if len(new):
                rows[new] = np.arange(known, known + len(new))
                self._words[known : known + len(new)] = self._describe(
                    codes, starts[new], ends[new]
                )
                self._rows.update(zip(spellings[new].tolist(), rows[new].tolist(), strict=True))
            return self._words.take(rows)

    def _describe(self, codes: Array, starts: Array, ends: Array) -> Array:
        written = decode(fold(encode(excerpts(codes, starts, ends)))).split("\0")[:-1]
        kinds = kinds_of(codes[starts]).tolist()
        chinese = iter(
            self._segmenter.describe([w for w, k in zip(written, kinds, strict=True) if k == HAN])
        )
        entries = [
            next(chinese)
            if kind == HAN
            else english.describe(word)
            if kind >= DIGIT or len(word) > 1
            else (word, word, _MARKS.get(word, Tag.BREAK.value), _MARK_SHAPES.get(word, 0), 0.0)
            for word, kind in zip(written, kinds, strict=True)
        ]
        words = np.empty(len(entries), WORD)
        exact, lemma, words["tag"], words["shape"], words["zipf"] = zip(*entries, strict=True)
        words["size"] = sizes = np.minimum(ends - starts, 4000)

        # A Chinese word adds its characters to a phrase's fingerprint, so that a phrase is the
        # same however it was segmented. Any other word adds one symbol.
        han = (words["shape"] & Shape.HAN.value) > 0
        words["power"] = np.where(han, powers(4001)[sizes], np.uint64(BASE))
        characters = encode("\0".join(exact + lemma) + "\0")
        stops = np.flatnonzero(characters == 0)
        prints = fingerprints(characters, np.append(0, stops[:-1] + 1), stops).reshape(2, -1)
        words["exact"], words["lemma"] = np.where(han, prints, scramble(prints))
        return words

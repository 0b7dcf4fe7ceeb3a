"""The ranker: a curve of log-odds for each clue, and the file that holds the curves."""

import json
import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from multiword.arrays import Array, distinct
from multiword.counting.keys import KeyTable
from multiword.counting.spans import Spans
from multiword.errors import InputError
from multiword.extraction.evidence import KINDS, SIDES, Clue, clues, edge_words, kinds
from multiword.languages.lexicon import word_keys
from multiword.languages.tags import Tag
from multiword.options import StrPath

FORMAT, VERSION = "multiword-ranker", 1
KNOTS = 5
"""A curve is straight between this many evenly spaced levels."""
BIAS = "bias"
SHIPPED = Path(__file__).with_name("ranker.json")

_IN_A_LIST = re.compile(r"\n(?=[-\d\]])")
_LEVELS = 256
CURVE = np.array(
    [np.interp(np.arange(_LEVELS), np.linspace(0, 255, KNOTS), knot) for knot in np.eye(KNOTS)]
).T
"""For each level, the weight of each knot."""


def basis(size: int) -> Array:
    """From a clue's weights to its log-odds at each level: classes have a weight each."""
    return CURVE if size == KNOTS else np.eye(_LEVELS, size)


@dataclass(frozen=True, eq=False)
class Ranker:
    """An additive logistic model. A clue with no weights counts for nothing."""

    weights: dict[str, dict[str, Array]]
    """By kind of candidate and then by clue."""
    words: dict[str, dict[str, dict[str, float]]]
    """By kind, then by side, then by word: the log-odds that it adds there."""

    @cached_property
    def _tables(self) -> dict[str, Array]:
        tables: dict[str, Array] = {}
        for at, kind in enumerate(KINDS):
            for name, weights in self.weights[kind].items():
                table = tables.setdefault(name, np.zeros((len(KINDS), _LEVELS), np.float32))
                table[at] = (basis(len(weights)) * weights).sum(axis=1)
        return tables

    @cached_property
    def _word_tables(self) -> tuple[KeyTable, Array]:
        """The weighted words' keys; their weights by side, kind and key, then a nought."""
        lists = [self.words[kind][side] for side in SIDES for kind in KINDS]
        keys, _, places = distinct(word_keys([word for words in lists for word in words]))
        table = np.zeros((len(lists), len(keys) + 1), np.float32)
        rows = np.repeat(np.arange(len(lists)), [len(words) for words in lists])
        table[rows, places] = [weight for words in lists for weight in words.values()]
        return KeyTable(keys), table.reshape(len(SIDES), len(KINDS), -1)

    def effects(self, spans: Spans, by_topic: bool = False) -> dict[str, Array]:
        """The log-odds that the clues add, all under `BIAS` or each under its topic."""
        kind = kinds(spans).astype(np.intp)
        offset = kind * _LEVELS
        keys, tables = self._word_tables
        place = keys.find(spans.shard.word_lemma)
        first, last = (
            table[kind, place.take(word)]
            for table, word in zip(tables, edge_words(spans), strict=True)
        )
        bias = self._tables[BIAS].take(offset)
        effects = (
            {BIAS: bias, "edge words": first + last} if by_topic else {BIAS: bias + first + last}
        )
        for clue in clues(spans):
            if clue.name in self._tables:
                topic = clue.topic if by_topic else BIAS
                total = effects.setdefault(topic, np.zeros(len(spans), np.float32))
                total += self._tables[clue.name].take(offset + clue.level)
        return effects

    def to_json(self) -> bytes:
        weights = {
            k: {n: w.tolist() for n, w in curves.items()} for k, curves in self.weights.items()
        }
        stored = {"format": FORMAT, "version": VERSION, "weights": weights, "words": self.words}
        text = json.dumps(stored, ensure_ascii=False, indent=0, separators=(",", ":"))
        return (_IN_A_LIST.sub("", text) + "\n").encode()

    @classmethod
    def open(cls, path: StrPath) -> "Ranker":
        try:
            stored = json.loads(Path(path).read_bytes())
            if stored["format"] == FORMAT and stored["version"] > VERSION:
                raise InputError(f"{path} is from a newer multiword. Upgrade to use it.")
            weights = {
                kind: {name: np.array(w, float) for name, w in stored["weights"][kind].items()}
                for kind in KINDS
            }
            words = {
                kind: {
                    side: {word: float(w) for word, w in stored["words"][kind][side].items()}
                    for side in SIDES
                }
                for kind in KINDS
            }
            listed = [
                item for kind in words.values() for side in kind.values() for item in side.items()
            ]
            curves = [curve for kind in weights.values() for curve in kind.values()]
            if (
                stored["format"] == FORMAT
                and all(BIAS in kind for kind in weights.values())
                and all(c.shape in ((1,), (KNOTS,), (len(Tag),)) for c in curves)
                and all((np.abs(curve) < 1e3).all() for curve in curves)
                and all(word.isprintable() and abs(weight) < 1e3 for word, weight in listed)
            ):
                return cls(weights, words)
        except OSError as error:
            raise InputError(f"Cannot read the ranker {path}: {error.strerror}.") from error
        except InputError:
            raise
        except (ValueError, TypeError, KeyError, AttributeError):
            pass
        raise InputError(f"{path} is not a ranker, or is damaged. Make one with 'multiword train'.")


@cache
def shipped_ranker() -> Ranker:
    return Ranker.open(SHIPPED)


def size_of(clue: Clue) -> int:
    """How many weights a clue has."""
    return len(Tag) if clue.is_class else KNOTS

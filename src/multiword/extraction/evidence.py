"""The evidence that the ranker weighs: for each candidate, a level from 0 to 255 of each clue."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array
from multiword.counting.spans import Spans
from multiword.counting.vocabulary import HABITS
from multiword.extraction.association import augmented_mutual_information
from multiword.extraction.contexts import SAMPLE, SHARES
from multiword.languages.tags import FIRST_CONTENT, Gap, Shape, Tag

KINDS = ("english_phrase", "chinese_phrase", "english_word", "chinese_word")
"""Each kind of candidate has weights of its own."""
SIDES = ("first", "last")
"""The words of a candidate that have weights of their own."""


class Clue(NamedTuple):
    name: str
    topic: str
    """What `--explain` calls it, together with its like."""
    level: Array
    is_class: bool = False
    """Whether levels are word classes, which have no order."""


_FEWEST_WORDS = 8000
"""A shorter text is taken for a sample of one this long, or its every word would be key."""
_HELD = {
    "link": (Tag.OF, Tag.POSSESSIVE),
    "verb": (Tag.VERB, Tag.FINITE_VERB),
    "participle": (Tag.PARTICIPLE, Tag.GERUND),
    "vague_word": (Tag.VAGUE, Tag.DETERMINER, Tag.PREPOSITION, Tag.TO, Tag.CONJUNCTION),
    "adverb": (Tag.ADVERB, Tag.PLACE, Tag.PREFIX, Tag.BOUND),
    "figure": (Tag.NUMBER, Tag.DIGIT, Tag.MEASURE, Tag.UNIT, Tag.TIME, Tag.DATE),
    "generic_noun": (Tag.GENERIC,),
}
_SHAPES = {
    "chinese": Shape.HAN,
    "acronym": Shape.UPPER,
    "noun_or_verb": Shape.NOUN_OR_VERB,
    "plural": Shape.PLURAL,
}
_SHARE_TOPICS = {
    "capitals": "spelling",
    "plural": "spelling",
    "quoted": "spelling",
    "outside_prose": "setting",
    "among_figures": "setting",
}


def _level(values: Array, low: float, high: float) -> Array:
    scaled = (values.astype(np.float32, copy=False) - np.float32(low)) * np.float32(
        255 / (high - low)
    )
    levels: Array = scaled.clip(0, 255, out=scaled).astype(np.uint8)
    return levels


def _log(values: Array) -> Array:
    logarithms: Array = np.log2(values, dtype=np.float32)
    return logarithms


def kinds(spans: Spans) -> Array:
    """Each candidate's place in `KINDS`."""
    chinese = spans.total((spans.shard.shape & Shape.HAN.value) > 0) > 0
    kind: Array = (chinese + 2 * (spans["spaced"] == 0)).astype(np.uint8)
    return kind


def edge_words(spans: Spans) -> tuple[Array, Array]:
    """For each of `SIDES`, the candidates' word there, as its spelling in the shard."""
    return spans.shard.word.take(spans.start), spans.shard.word.take(spans.end - 1)


def clues(spans: Spans) -> Iterator[Clue]:
    yield from _statistics(spans)
    yield from _words(spans)
    yield from _syntax(spans)


def _statistics(spans: Spans) -> Iterator[Clue]:
    # The ranges end where the training corpora do: beyond, more would only drown other clues.
    count, documents = spans["count"].astype(np.float32), spans["documents"].astype(np.float32)
    yield Clue("count", "frequency", _level(_log(count), 0, 6))
    yield Clue("seen_again", "frequency", _level(count, 1, 2))
    yield Clue("documents", "burstiness", _level(_log(documents), 0, 4))
    yield Clue("count_per_document", "burstiness", _level(_log(count / documents), 0, 5))
    yield Clue("repetition", "repetition", spans["repeated_once"] * np.uint8(255))
    yield Clue("ami", "association", _level(augmented_mutual_information(spans), -40, 8))

    sample = np.minimum(count, SAMPLE)
    # Shares are drawn towards a half, so that only many occurrences reach the curves' ends.
    step = np.float32(255.5) / (sample + 1)
    tallies = np.ascontiguousarray(spans["tallies"].T)
    shares = ((tallies + np.float32(0.5)) * step).astype(np.uint8)
    for name, share in zip(SHARES, shares, strict=True):
        yield Clue(name, _SHARE_TOPICS.get(name, "boundaries"), share)
    for name in ("bounded", "whole_phrase"):
        times = tallies[SHARES.index(name)] * (count / sample)
        yield Clue(f"{name}_count", "boundaries", _level(_log(1 + times), 0, 5))
    neighbours = np.ascontiguousarray(spans["neighbours"].T)
    for side, variety, usual in zip(
        ("left", "right"), neighbours[::2], neighbours[1::2], strict=True
    ):
        yield Clue(f"{side}_variety", "boundaries", _level(_log(variety), 0, 4))
        yield Clue(f"usual_{side}_word", "boundaries", (usual * step).astype(np.uint8))
        yield Clue(f"fixed_{side}", "boundaries", _level(_log(sample / variety), 0, 6))


def _words(spans: Spans) -> Iterator[Clue]:
    shard, vocabulary, numbers = spans.shard, spans.totals.vocabulary, spans.word_numbers
    zipf = np.maximum(shard.word_zipf, 1.5)
    own = np.log10(vocabulary.count.take(numbers) * (1e9 / max(spans.totals.words, _FEWEST_WORDS)))
    traits = {
        ("general_frequency", "keyness"): _level(zipf, 1.5, 6.5),
        ("keyness", "keyness"): _level(own - zipf, -1, 5),
    }
    content = shard.tag >= FIRST_CONTENT
    words = np.maximum(spans.total(content), 1)
    for (name, topic), levels in traits.items():
        mean = spans.total(levels.take(shard.word) * content) // words
        yield Clue(f"mean_{name}", topic, mean.astype(np.uint8))
    traits["size", "length"] = _level(shard.word_size, 1, 13)
    for name in HABITS:
        traits[name, "words' habits"] = _level(vocabulary.habits[name].take(numbers), 0, 1)
    for name, shape in _SHAPES.items():
        traits[name, "spelling"] = ((shard.word_shape & shape.value) > 0) * np.uint8(255)
    table = np.array(list(traits.values()))
    for side, word in zip(SIDES, edge_words(spans), strict=True):
        for (name, topic), levels in zip(traits, table.take(word, 1), strict=True):
            yield Clue(f"{side}_{name}", topic, levels)
        elsewhere = _log(vocabulary.count.take(numbers.take(word)) / spans["count"])
        yield Clue(f"{side}_elsewhere", "association", _level(elsewhere, 0, 10))


def _syntax(spans: Spans) -> Iterator[Clue]:
    shard, start, last = spans.shard, spans.start, spans.end - 1
    yield Clue("words", "length", _level(spans.length, 2, 6))
    yield Clue(
        "characters", "length", _level(_log(spans.total(shard.word_size.take(shard.word))), 1, 5)
    )
    yield Clue("first_class", "word classes", shard.tag.take(start), True)
    yield Clue("last_class", "word classes", shard.tag.take(last), True)
    yield Clue("class_before", "boundaries", shard.tag.take(start - 1), True)
    yield Clue("class_after", "boundaries", shard.tag.take(last + 1), True)

    # One bit for each thing that a word, or the joint before it, may be.
    bits = np.zeros(len(Tag), np.uint16)
    for bit, tags in enumerate(_HELD.values()):
        bits[list(tags)] = 1 << bit
    joints = {"hyphen": Gap.HYPHEN, "compound": Gap.COMPOUND, "idiom": Gap.IDIOM}
    joint_bits = np.zeros(len(Gap), np.uint16)
    joint_bits[list(joints.values())] = 1 << np.arange(len(_HELD), len(_HELD) + len(joints))
    names = [*_HELD, *joints, "inner_plural"]
    held = np.zeros(len(spans), np.uint16)
    for offset, (rows, at) in enumerate(spans.positions()):
        found = bits.take(shard.tag.take(at))
        if offset:
            found |= joint_bits.take(shard.gap.take(at))
            plural = (shard.shape.take(at - 1) & Shape.PLURAL.value) > 0
            found |= plural * np.uint16(1 << len(names) - 1)
        held[rows] |= found
    again = _level(_log(spans["count"]), 0, 5)
    yield Clue("count_with_link", "frequency", again * (held & 1).astype(np.uint8))
    for bit, name in enumerate(names):
        yield Clue(
            f"holds_{name}", "word classes", (held >> bit & 1).astype(np.uint8) * np.uint8(255)
        )

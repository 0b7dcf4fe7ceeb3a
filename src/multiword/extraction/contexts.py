"""What stands around a term's occurrences, as shares of them."""

import numpy as np

from multiword.arrays import Array, Columns, changes, ranges, run_lengths, run_starts
from multiword.counting.spans import Spans
from multiword.counting.survey import Statistic
from multiword.extraction.candidates import joins_names
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, FIRST_WORD, Gap, Shape, Tag, tag_set

SAMPLE = 255
"""Occurrences looked at, evenly spread. Eight tallies then fit in one 64-bit sum."""

_TAGS = np.arange(len(Tag))
_MARK, _EDGE, _NOUN = _TAGS < FIRST_WORD, _TAGS < FIRST_CONTENT, _TAGS >= FIRST_NOUN
_VERB = tag_set(Tag.VERB, Tag.FINITE_VERB, Tag.PARTICIPLE, Tag.GERUND, Tag.LIGHT_VERB)
_MODIFIER = tag_set(Tag.ADJECTIVE, Tag.ATTRIBUTE, Tag.MORPHEME)
_NUMBER = tag_set(Tag.NUMBER, Tag.DIGIT, Tag.MEASURE)

_BEFORE = {
    "after_mark": _MARK,
    "after_determiner": tag_set(Tag.DETERMINER, Tag.POSSESSIVE, Tag.VAGUE),
    "after_preposition": tag_set(Tag.PREPOSITION, Tag.OF),
    "after_verb_sign": tag_set(Tag.MODAL, Tag.PRONOUN, Tag.TO, Tag.AUXILIARY, Tag.ADVERB),
    "after_number": _NUMBER,
    "after_verb": _VERB,
    "after_modifier": _MODIFIER,
    "after_noun": _NOUN,
}
_AFTER = {
    "before_mark": _MARK,
    "before_bracket": tag_set(Tag.OPEN),
    "before_of": tag_set(Tag.OF),
    "before_object": tag_set(Tag.DETERMINER, Tag.PRONOUN),
    "before_number": _NUMBER,
    "before_verb": _VERB,
    "before_light_verb": tag_set(Tag.LIGHT_VERB),
    "before_noun": _NOUN,
}
_SIGNS = (
    "bounded",
    "whole_phrase",
    "capitals",
    "plural",
    "outside_prose",
    "cuts_compound",
    "quoted",
    "among_figures",
)
SHARES = (*_BEFORE, *_AFTER, *_SIGNS)


def _lanes(flags: Array) -> Array:
    """Rows of eight booleans, each row as the bytes of one integer."""
    return np.ascontiguousarray(flags, np.uint8).view(np.uint64).ravel()


_BEFORE_LANES = _lanes(np.array(list(_BEFORE.values())).T)
_AFTER_LANES = _lanes(np.array(list(_AFTER.values())).T)
_SIGN_LANES = _lanes(np.arange(256)[:, None] >> np.arange(8) & 1)


def _observe(spans: Spans) -> Columns:
    shard = spans.shard
    tag, shape = shard.tag, shard.shape
    previous, following = np.roll(tag, 1), np.roll(tag, -1)
    compound = shard.gap >= Gap.COMPOUND.value
    capital = (shape & (Shape.TITLE.value | Shape.UPPER.value)) > 0
    figures = (tag == Tag.NUMBER.value) | (tag == Tag.DIGIT.value)
    lengths = np.diff(shard.stops, append=len(tag))
    tabular = 4 * np.add.reduceat(figures, shard.stops, dtype=np.int32) >= lengths
    # Headings, cells and labels end with their line, and references are a word or two a stop.
    unfinished = np.roll(shard.word.take(shard.stops) == shard.word[0], -1) | (lengths <= 5)

    # Each sign of `_SIGNS` holds if it holds at both the first word and the last.
    opening = (
        previous < FIRST_CONTENT,
        (previous < Tag.ADJECTIVE.value) & (previous != Tag.MORPHEME.value),
        capital,
        True,
        np.repeat(unfinished, lengths),
        ~compound,
        previous == Tag.QUOTE.value,
        np.repeat(tabular, lengths),
    )
    closing = (
        following < FIRST_CONTENT,
        following < FIRST_NOUN,
        capital,
        (shape & Shape.PLURAL.value) > 0,
        True,
        ~np.roll(compound, -1),
        following == Tag.QUOTE.value,
        True,
    )
    first, last = (
        sum(
            (np.asarray(sign).view(np.uint8) * np.uint8(1 << at) for at, sign in enumerate(signs)),
            np.uint8(0),
        )
        for signs in (opening, closing)
    )
    signs = (first.take(spans.start) & last.take(spans.end - 1)) ^ (
        1 << _SIGNS.index("cuts_compound")
    )
    # A neighbour is seen through a link: "speech tagging" nearly always follows "part of".
    word = spans.word_numbers.take(shard.word) << 1 | (tag >= FIRST_CONTENT)
    links = np.flatnonzero((tag == Tag.OF.value) | joins_names(shard))
    left, right = word.copy(), word.copy()
    left[links], right[links] = word.take(links - 1), word.take(links + 1)
    return {
        "tag_before": previous.take(spans.start),
        "tag_after": tag.take(spans.end),
        "word_before": left.take(spans.start - 1),
        "word_after": right.take(spans.end),
        "signs": signs,
        "in_sentence": shard.sentence.take(spans.start),
    }


def _summarise(rows: Columns, starts: Array) -> Columns:
    count = run_lengths(starts, len(rows["key"]))
    size = np.minimum(count, SAMPLE)
    firsts = np.cumsum(size) - size
    sample = ranges(starts, starts + size)
    for term in np.flatnonzero(count > SAMPLE).tolist():
        spread = np.arange(SAMPLE) * count[term] // SAMPLE
        sample[firsts[term] : firsts[term] + SAMPLE] = starts[term] + spread
    before, after = rows["tag_before"].take(sample), rows["tag_after"].take(sample)
    lanes = (
        _BEFORE_LANES.take(before),
        _AFTER_LANES.take(after),
        _SIGN_LANES.take(rows["signs"].take(sample)),
    )
    tallies = np.stack([np.add.reduceat(lane, firsts) for lane in lanes], axis=1).view(np.uint8)

    group = np.repeat(np.arange(len(starts)) << 32, size)
    left, right = rows["word_before"], rows["word_after"]
    neighbours = [_neighbours(group | words.take(sample)) for words in (left, right)]
    # The papers' repetition test, on successive occurrences: two sentences of one document
    # share the term and no more.
    repeats = changes(rows["in_sentence"]) | changes(rows["shard"])
    repeats &= ~rows["new_document"]
    repeats &= changes(left) | (rows["tag_before"] < FIRST_WORD)
    repeats &= changes(right) | (rows["tag_after"] < FIRST_NOUN)
    return {
        "tallies": tallies,
        "neighbours": np.stack([*neighbours[0], *neighbours[1]], axis=1).astype(np.uint8),
        "repeated_once": np.logical_or.reduceat(repeats, starts),
    }


def _neighbours(pairs: Array) -> tuple[Array, Array]:
    """How many different neighbours each term has, and how often one content word recurs."""
    pairs.sort()
    runs = run_starts(pairs)
    distinct = pairs.take(runs)
    terms = run_starts(distinct >> 32)
    usual = np.maximum.reduceat((run_lengths(runs, len(pairs)) - 1) * (distinct & 1), terms)
    return run_lengths(terms, len(runs)), usual


CONTEXTS = Statistic(_observe, _summarise, needs_habits=True)

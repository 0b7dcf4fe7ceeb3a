"""What stands around a term's occurrences. Each of `SHARES` becomes a feature of the ranker."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array, Columns, changes, is_any, ranges, run_lengths, run_starts
from multiword.counting.spans import Spans
from multiword.counting.survey import Statistic
from multiword.extraction.candidates import joins_names
from multiword.extraction.ranker.flags import MOST_ROWS, count_flags, pack_flags
from multiword.extraction.ranker.mentions import observe_mentions, summarise_mentions
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, FIRST_WORD, Gap, Shape, Tag

SAMPLE = MOST_ROWS
"""How many of a term's occurrences are looked at, evenly spread."""


class Occurrences:
    """A shard's occurrences of terms, with what the shares ask about each."""

    def __init__(self, spans: Spans) -> None:
        shard, last = spans.shard, spans.end - 1
        self.tag_before, self.tag_after = shard.tag.take(spans.start - 1), shard.tag.take(spans.end)
        self.gap_before, self.gap_after = shard.gap.take(spans.start), shard.gap.take(spans.end)
        self.first_shape, self.last_shape = shard.shape.take(spans.start), shard.shape.take(last)
        self.sentence = shard.sentence.take(spans.start)
        lengths = np.diff(shard.stops, append=len(shard.tag))
        is_figure = is_any(shard.tag, Tag.NUMBER, Tag.DIGIT)
        tabular = 4 * np.add.reduceat(is_figure, shard.stops, dtype=np.int32) >= lengths
        self.among_figures = np.repeat(tabular, lengths).take(spans.start)
        # Headings, cells and labels end with their line, and references are a word or two a stop.
        unfinished = np.roll(shard.word.take(shard.stops) == shard.word[0], -1) | (lengths <= 5)
        self.outside_prose = np.repeat(unfinished, lengths).take(spans.start)


class Share(NamedTuple):
    """The share of a term's occurrences for which something holds."""

    name: str
    holds: Callable[[Occurrences], Array]
    topic: str = "boundaries"


def _after(*tags: Tag) -> Callable[[Occurrences], Array]:
    return lambda o: is_any(o.tag_before, *tags)


def _before(*tags: Tag) -> Callable[[Occurrences], Array]:
    return lambda o: is_any(o.tag_after, *tags)


def _whole_phrase(o: Occurrences) -> Array:
    modified = (o.tag_before >= Tag.ADJECTIVE.value) | is_any(o.tag_before, Tag.MORPHEME)
    return ~modified & (o.tag_after < FIRST_NOUN)


_VERBS = Tag.VERB, Tag.FINITE_VERB, Tag.PARTICIPLE, Tag.GERUND, Tag.LIGHT_VERB
_NUMBERS = Tag.NUMBER, Tag.DIGIT, Tag.MEASURE
_CAPITAL = (Shape.TITLE | Shape.UPPER).value
SHARES = (
    Share("after_mark", lambda o: o.tag_before < FIRST_WORD),
    Share("after_determiner", _after(Tag.DETERMINER, Tag.POSSESSIVE, Tag.VAGUE)),
    Share("after_preposition", _after(Tag.PREPOSITION, Tag.OF)),
    Share("after_verb_sign", _after(Tag.MODAL, Tag.PRONOUN, Tag.TO, Tag.AUXILIARY, Tag.ADVERB)),
    Share("after_number", _after(*_NUMBERS)),
    Share("after_verb", _after(*_VERBS)),
    Share("after_modifier", _after(Tag.ADJECTIVE, Tag.ATTRIBUTE, Tag.MORPHEME)),
    Share("after_noun", lambda o: o.tag_before >= FIRST_NOUN),
    Share("before_mark", lambda o: o.tag_after < FIRST_WORD),
    Share("before_bracket", _before(Tag.OPEN)),
    Share("before_of", _before(Tag.OF)),
    Share("before_object", _before(Tag.DETERMINER, Tag.PRONOUN)),
    Share("before_number", _before(*_NUMBERS)),
    Share("before_verb", _before(*_VERBS)),
    Share("before_light_verb", _before(Tag.LIGHT_VERB)),
    Share("before_noun", lambda o: o.tag_after >= FIRST_NOUN),
    Share("bounded", lambda o: np.maximum(o.tag_before, o.tag_after) < FIRST_CONTENT),
    Share("whole_phrase", _whole_phrase),
    Share(
        "capitals",
        lambda o: np.logical_and(o.first_shape & _CAPITAL, o.last_shape & _CAPITAL),
        "spelling",
    ),
    Share("plural", lambda o: (o.last_shape & Shape.PLURAL.value) > 0, "spelling"),
    Share("outside_prose", lambda o: o.outside_prose, "setting"),
    Share("cuts_compound", lambda o: np.maximum(o.gap_before, o.gap_after) >= Gap.COMPOUND.value),
    Share("quoted", lambda o: _after(Tag.QUOTE)(o) & _before(Tag.QUOTE)(o), "spelling"),
    Share("among_figures", lambda o: o.among_figures, "setting"),
)


def tally(spans: Spans, name: str) -> Array:
    """How many of each term's sampled occurrences count towards the share of that name."""
    return spans["tallies"][:, [share.name for share in SHARES].index(name)]


def _observe(spans: Spans) -> Columns:
    shard, found = spans.shard, Occurrences(spans)
    # A neighbour is its number in the vocabulary, doubled, plus 1 if it is a content word.
    word = 2 * spans.word_numbers.take(shard.word) + (shard.tag >= FIRST_CONTENT)
    # It is seen through a link: "speech tagging" nearly always follows "part of".
    links = np.flatnonzero((shard.tag == Tag.OF.value) | joins_names(shard))
    left, right = word.copy(), word.copy()
    left[links], right[links] = word.take(links - 1), word.take(links + 1)
    return {
        "tag_before": found.tag_before,
        "tag_after": found.tag_after,
        "left_word": left.take(spans.start - 1),
        "right_word": right.take(spans.end),
        "in_sentence": found.sentence,
        "shares": pack_flags([share.holds(found) for share in SHARES]),
        **observe_mentions(spans),
    }


def _summarise(rows: Columns, starts: Array) -> Columns:
    count = run_lengths(starts, len(rows["key"]))
    size = np.minimum(count, SAMPLE)
    firsts = np.cumsum(size) - size
    sample = ranges(starts, starts + size)
    for term in np.flatnonzero(count > SAMPLE).tolist():
        spread = np.arange(SAMPLE) * count[term] // SAMPLE
        sample[firsts[term] : firsts[term] + SAMPLE] = starts[term] + spread
    summary = {"tallies": count_flags(rows["shares"].take(sample, axis=0), firsts)}
    owner = np.repeat(np.arange(len(starts)) << 32, size)
    for side in "left", "right":
        pairs = owner | rows[f"{side}_word"].take(sample)
        summary[f"{side}_variety"], summary[f"usual_{side}_word"] = _neighbours(pairs)
    # The papers' repetition test, on successive occurrences: two sentences of one document
    # share the term and no more.
    repeats = changes(rows["in_sentence"]) | changes(rows["shard"])
    repeats &= ~rows["new_document"]
    repeats &= changes(rows["left_word"]) | (rows["tag_before"] < FIRST_WORD)
    repeats &= changes(rows["right_word"]) | (rows["tag_after"] < FIRST_NOUN)
    summary["repeated_once"] = np.logical_or.reduceat(repeats, starts)
    return summary | summarise_mentions(rows, starts)


def _neighbours(pairs: Array) -> tuple[Array, Array]:
    """How many different neighbours each term has, and how often one content word recurs."""
    pairs.sort()
    runs = run_starts(pairs)
    distinct = pairs.take(runs)
    terms = run_starts(distinct >> 32)
    usual = np.maximum.reduceat((run_lengths(runs, len(pairs)) - 1) * (distinct & 1), terms)
    return run_lengths(terms, len(runs)).astype(np.uint8), usual.astype(np.uint8)


CONTEXTS = Statistic(_observe, _summarise, needs_habits=True)

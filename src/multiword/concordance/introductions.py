"""The occurrences that may introduce a term, and the features by which they are weighed.

Nothing here looks past an occurrence's part of its document, except at whole counts, so the
cutting of shards leaves no trace.
"""

from collections.abc import Iterator

import numpy as np

from multiword.arrays import Array, Columns, changes, rows_with
from multiword.concordance.cues import Cue, cues_of
from multiword.corpus.shard import Shard
from multiword.counting.runs import Runs
from multiword.counting.sentences import Flaw
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.languages.lexicon import word_keys
from multiword.languages.tags import FIRST_NOUN, FIRST_WORD, Tag, tag_set

DEFINING = Cue.CALLED | Cue.MEANS | Cue.IS_A | Cue.TRANSLATED
"""These count in any text. The other cues, and a first mention, only in one that explains."""

_MEANING = "指 系指 是指 谓 means refers"
_NAMING = """called termed known define defines defined definition describes term
    称为 称作 称之为 叫做 叫作 统称 又称 所谓 定义"""
_MEANING_WORDS, _DEFINING_WORDS = (
    word_keys(w.split()) for w in (_MEANING, f"{_MEANING} {_NAMING}")
)
_OTHER_AIMS = word_keys(["said", "says", "told", "记者", "shall", "应当", "不得", "应"])
"""A sentence with one of these reports or commands."""
_SAYS_OR_DENOTES, _ARTICLES = word_keys(["表示"]), word_keys(["a", "an", "一种"])
_LONGEST_ASIDE = 10
"""Tokens between a term and its "means", as in "as referred to in this Act"."""
_MODIFIERS = tag_set(
    Tag.ADJECTIVE, Tag.ATTRIBUTE, Tag.NOMINAL_VERB, Tag.SYMBOL, Tag.PROPER, Tag.NOUN
)
_DOUBLINGS = np.log2(np.arange(1, 257)).astype(np.uint8)


def introductions(survey: Survey, row: Array) -> Iterator[tuple[Array, Array, Columns]]:
    """Shard by shard: each one's row in the list, its place as in `Survey.place`, and its features.

    `row` is each candidate's row, or -1. A feature is a small whole number.
    """
    seen = np.zeros(row.max(initial=-1) + 1, np.int64)
    for found, listed, uses in survey.visit_occurrences("Finding definitions", _in_shard, row):
        rows, places = found.pop("row"), found.pop("place")
        found["earlier"] = _doublings(found["earlier"] + seen.take(rows))
        seen[listed] += uses
        yield rows, places, found


def _in_shard(spans: Spans, row: Array) -> tuple[Columns, Array, Array]:
    """Those of one shard; and its listed terms, each with its number of uses."""
    shard, listed = spans.shard, np.flatnonzero(row.take(spans.term) >= 0)
    term, start, end, flaw = (
        column.take(listed) for column in (spans.term, spans.start, spans.end, spans["flaws"])
    )
    part, sentence = shard.part.take(start), shard.sentence.take(start)
    new_term = changes(term)
    new_part = new_term | changes(part)
    in_shard, in_part = (Runs(np.flatnonzero(np.append(new, True))) for new in (new_term, new_part))

    # A use is an occurrence in prose that is not inside a longer phrase.
    prose = flaw < Flaw.NO_PROSE.value
    use = prose & ~_MODIFIERS.take(shard.tag.take(start - 1)) & (shard.tag.take(end) < FIRST_NOUN)
    earlier_here = _count_before(in_part, use)
    # The ranker may have found the cues already.
    cues = spans["cues"].take(listed) if "cues" in spans.columns else cues_of(shard, start, end)
    _amend(cues, shard, start, end)
    worded, aimed = (_sentences_with(shard, words) for words in (_DEFINING_WORDS, _OTHER_AIMS))
    first_of_several = (earlier_here == 0) & in_part.spread(in_part.sizes > 1)
    hinted = _explains(shard, worded, aimed).take(part) & ((cues > 0) | first_of_several)
    # "Gold is a bargain, he said" defines nothing.
    defining = cues & np.where(aimed, (Cue.CALLED | Cue.MEANS).value, DEFINING.value).take(sentence)
    at = np.flatnonzero(prose & (hinted | (defining > 0)))

    count, here = spans.totals.count.take(term[at]), in_part.spread(in_part.sizes)[at]
    until_next = np.where(
        np.append(new_part[1:], True), len(_DOUBLINGS), np.diff(sentence, append=0)
    )
    found = {
        "row": row.take(term[at]),
        "place": shard.number << 32 | start[at],
        "cues": cues[at],
        "flaw": flaw[at],
        "defining_word": worded.take(sentence[at]),
        "after_heading": ~new_part[at] & ~prose[at - 1],
        "earlier": _count_before(in_shard, use)[at],
        "earlier_here": _doublings(earlier_here[at]),
        "until_next": _doublings(until_next[at]),
        "count": _doublings(count - 1),
        "count_here": _doublings(here - 1),
        "share_here": 5 * here // count,
        **_surroundings(shard, start[at], end[at]),
    }
    return found, row.take(term[new_term]), in_shard.sum(use.astype(np.int64))


def _amend(cues: Array, shard: Shard, start: Array, end: Array) -> None:
    """Add the ways of statutes and glossaries: X：指, "X" in this Act means, X: a device."""

    def word_at(tokens: Array) -> Array:
        return shard.word_exact.take(shard.word.take(tokens, mode="clip"))

    def having(cue: Cue) -> Array:
        return np.flatnonzero(cues & cue.value)

    at = having(Cue.MEANS)
    cues[at[word_at(end[at]) == _SAYS_OR_DENOTES]] ^= Cue.MEANS.value
    at = having(Cue.LABEL)
    cues[at[np.isin(word_at(end[at] + 1), _ARTICLES)]] |= Cue.IS_A.value
    at = np.flatnonzero(shard.tag.take(end) == Tag.BREAK.value)
    at = at[shard.tag.take(start[at] - 1) < FIRST_WORD]
    meant = at[np.isin(word_at(end[at] + 1), _MEANING_WORDS)]
    at = having(Cue.CALLED | Cue.QUOTED)
    stop = shard.stops.take(np.searchsorted(shard.stops, end[at]))
    following = np.minimum(end[at, None] + np.arange(_LONGEST_ASIDE), stop[:, None])
    meant = np.append(meant, at[np.isin(word_at(following), _MEANING_WORDS).any(axis=1)])
    cues[meant] |= (Cue.CALLED | Cue.MEANS).value


def _surroundings(shard: Shard, start: Array, end: Array) -> Columns:
    part, sentence = shard.part.take(start), shard.sentence.take(start)
    before, stop = shard.stops.take(sentence), shard.stops.take(sentence + 1)
    return {
        "tag_before": shard.tag.take(start - 1),
        "last_tag": shard.tag.take(end - 1),
        "tag_after": shard.tag.take(end),
        "words_before": _doublings(start - before - 1),
        "sentence_length": np.minimum((stop - before) // 8, 8),
        "opens_paragraph": shard.word.take(before) == shard.word[0],
        "tenth": 10 * (start - shard.part_token.take(part)) // np.diff(shard.part_token).take(part),
    }


def _sentences_with(shard: Shard, words: Array) -> Array:
    tokens = rows_with(shard.word, np.isin(shard.word_exact, words))
    found = np.zeros(len(shard.stops), bool)
    found[np.searchsorted(shard.stops, tokens) - 1] = True
    return found


def _explains(shard: Shard, worded: Array, aimed: Array) -> Array:
    """Whether each part defines things, as a textbook does and news or a statute does not."""
    defining, other, sentences = (
        np.diff(np.searchsorted(stops, shard.part_token))
        for stops in (shard.stops[worded], shard.stops[aimed], shard.stops)
    )
    return np.asarray((defining >= 2) & (defining >= other) & (100 * defining >= sentences))


def _count_before(runs: Runs, flags: Array) -> Array:
    before = np.cumsum(flags) - flags
    return np.asarray(before - runs.spread(before.take(runs.starts[:-1])))


def _doublings(counts: Array) -> Array:
    """0 for 0, 1 for 1 and 2, 2 for 3 to 6, and so on up to 8."""
    return _DOUBLINGS.take(counts, mode="clip")

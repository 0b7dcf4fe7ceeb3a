"""Abbreviations that the text defines: heart failure (HF), 支持向量机（SVM）.

The full form is first looked for in the text, whether or not it is a candidate. Where it is not
one, the abbreviation goes to no term rather than to a fragment.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
import polars as pl

from multiword.arrays import Array, ranges
from multiword.corpus.shard import Shard
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.languages import acronyms
from multiword.languages.acronyms import Word
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, FIRST_WORD, Gap, Shape, Tag

_LONGEST_BRACKET = 24
_LONGEST_FORM = 14
"""Tokens."""
_WORST_FIT = 1.9
"""Above this misfit, a Chinese phrase is too long or too short for its abbreviation."""
_OUTSIDE: dict[int, float] = dict.fromkeys(
    (Tag.VERB, Tag.NOMINAL_VERB, Tag.BOUND, Tag.ADVERB), 0.4
) | dict.fromkeys((Tag.MEASURE, Tag.VAGUE, Tag.PLACE, Tag.DATE, Tag.UNIT), 0.8)
"""How surely a content word of each class stands before a term rather than at its start."""
_NO_HEAD = frozenset({Tag.UNIT, Tag.TIME, Tag.DATE, Tag.MEASURE, Tag.PLACE, Tag.PROPER})


class _Bracket(NamedTuple):
    """The words of the clause that end at token `end`, and the tokens of the bracket after it."""

    before: list[Word]
    end: int
    inside: list[Word]
    start: int


class _Candidate(NamedTuple):
    term: int
    occurrences: int
    score: float


_Candidates = dict[tuple[int, int], _Candidate]
"""By their first token and the one after their last."""


def find_abbreviations(survey: Survey, score: Array, terms: Array) -> pl.Series:
    """For each of the terms, the abbreviation that the text most often gives it, or null."""
    votes: Counter[tuple[int, str]] = Counter()
    places: dict[tuple[str, str], Counter[int]] = {}
    listed = np.zeros(len(survey), bool)
    listed[terms] = True
    for found in survey.visit_occurrences("Finding abbreviations", _definitions, score, listed):
        for term, form, short in found:
            votes[term, short] += 1
            if form:
                places.setdefault((form, short), Counter())[term] += 1
    # A Chinese full form's beginning is a guess: of two that end alike, the more frequent stays.
    for (form, short), longer in places.items():
        for shorter in filter(None, (places.get((form[i:], short)) for i in range(1, len(form)))):
            for term in longer if longer.total() <= shorter.total() else shorter:
                del votes[term, short]
    best = {term: short for (term, short), _ in reversed(votes.most_common())}
    slot = np.zeros(len(survey), np.uint32)
    slot[list(best)] = np.arange(1, len(best) + 1)
    return pl.Series("abbreviation", [None, *best.values()], pl.String).gather(slot.take(terms))


def _definitions(spans: Spans, score: Array, listed: Array) -> list[tuple[int, str, str]]:
    """Each definition's term, its text if that is Chinese, and its abbreviation."""
    # Chinese candidates compete for an abbreviation, so the unlisted matter too.
    han = (spans.shard.shape.take(spans.end - 1) & Shape.HAN.value) > 0
    wanted = np.zeros(len(spans.shard.word) + 1, bool)
    wanted[spans.end[listed.take(spans.term) | han]] = True
    brackets = list(_brackets(spans.shard, np.flatnonzero(wanted)))
    ends = np.zeros(len(spans.shard.word) + 1, bool)
    for bracket in brackets:
        ends[bracket.end] = True
        ends[bracket.start : bracket.start + len(bracket.inside) + 1] = True
    rows = np.flatnonzero(ends.take(spans.end))
    term = spans.term.take(rows)
    runs = zip(spans.start.take(rows).tolist(), spans.end.take(rows).tolist(), strict=True)
    facts = term.tolist(), spans.totals.count.take(term).tolist(), score.take(term).tolist()
    candidates = dict(zip(runs, map(_Candidate, *facts), strict=True))
    return [
        (candidates[run].term, "".join(word.text for word in words) if words[-1].han else "", short)
        for bracket in brackets
        for words, end, short in _read(bracket, candidates)
        if (run := (end - len(words), end)) in candidates
    ]


def _brackets(shard: Shard, ends: Array) -> Iterator[_Bracket]:
    """The round brackets that might define a term that has one of the ascending `ends`."""
    tag = shard.tag
    marks = np.flatnonzero((tag == Tag.OPEN.value) | (tag == Tag.CLOSE.value))
    opening, closing = marks[:-1], marks[1:]
    paired = (tag.take(opening) == Tag.OPEN.value) & (tag.take(closing) == Tag.CLOSE.value)
    paired &= (closing - opening <= _LONGEST_BRACKET) & (closing - opening > 1)
    paired &= np.searchsorted(ends, opening - 1) < np.searchsorted(ends, closing + 1)
    opening, closing = opening[paired], closing[paired]
    if not len(opening):
        return
    written = shard.written
    likely = _may_define(shard, opening, closing)
    opening, closing = opening[likely], closing[likely]
    end = opening - (tag.take(opening - 1) == Tag.QUOTE.value)
    marks = np.flatnonzero(tag < FIRST_WORD)
    start = np.maximum(marks.take(np.searchsorted(marks, end) - 1) + 1, end - _LONGEST_FORM)
    tokens = ranges(start, closing)
    numbers = shard.word.take(tokens)
    han = (shard.word_shape.take(numbers) & Shape.HAN.value) > 0
    facts = tag.take(tokens).tolist(), shard.gap.take(tokens).tolist(), han.tolist()
    words = map(Word._make, zip(map(written.__getitem__, numbers.tolist()), *facts, strict=True))
    for low, high, at, close in np.column_stack([start, end, opening, closing]).tolist():
        run = list(islice(words, close - low))
        if low < high and run[at - low].text in "(（":
            yield _Bracket(run[: high - low], high, run[at + 1 - low :], at + 1)


def _may_define(shard: Shard, opening: Array, closing: Array) -> Array:
    """Spares reading the many brackets that hold a figure, a formula's arguments or an aside."""
    shape, written = shard.word_shape, shard.written
    capitals = (shape & Shape.UPPER.value) > 0
    telling = capitals.copy()
    if (shape & Shape.HAN.value).any():
        telling[[written.index(word) for word in acronyms.SHORT_FOR.intersection(written)]] = True
    signs = np.flatnonzero(telling.take(shard.word))
    likely: Array = np.searchsorted(signs, closing) > np.searchsorted(signs, opening)
    long = (shard.word_size > 1) & (shard.word_tag >= FIRST_CONTENT)
    latin = long & ((shape & (Shape.LOWER | Shape.TITLE | Shape.UPPER).value) > 0)
    last, first, final = (shard.word.take(at) for at in (opening - 1, opening + 1, closing - 1))
    likely |= capitals.take(last) & (long.take(first) | long.take(final))
    likely |= (closing - opening == 2) & latin.take(last) & latin.take(first)
    return likely


def _read(bracket: _Bracket, candidates: _Candidates) -> Iterator[tuple[list[Word], int, str]]:
    """The full form that a bracket defines, if any: its words, its end, and its abbreviation."""
    before, end, inside, start = bracket
    if not before[-1].han:
        for short in acronyms.offered(inside):
            if size := acronyms.spelt_by(before, short):
                yield before[-size:], end, short
                return
    elif before[-1].tag >= FIRST_CONTENT:
        if short := acronyms.chinese_short_form(inside):
            sizes = {
                size: 0.1 * size + 1.5 * (short[0] not in before[-size].text)
                for size in acronyms.shortened_to(before, short)
            }
            if size := _best_size(bracket, candidates, sizes):
                yield before[-size:], end, short
        elif before[-1].tag not in _NO_HEAD and (found := acronyms.borrowed(inside)):
            short, english_words = found
            lengths = range(1, min(len(before), english_words + 3) + 1)
            # With fewer words than the English, only a clear boundary shows that it is whole.
            misfits = {
                n: _misfit(before[-n:], english_words)
                for n in lengths
                if n >= english_words or _boundary(before, n) > 0.5
            }
            if size := _best_size(bracket, candidates, misfits, _WORST_FIT):
                yield before[-size:], end, short
        return

    if (short := acronyms.trailing(before)) and (full := acronyms.items(inside)[0]):
        if full[-1].han:
            fits = acronyms.is_acronym(short) and _misfit(full, acronyms.size_of(short)) <= 1.25
            fits &= all(word.tag >= FIRST_CONTENT and word.tag not in _NO_HEAD for word in full)
            fits &= len(full) == len(inside) and full[-1].tag >= FIRST_NOUN
        else:
            fits = acronyms.spelt_by(full, short) == len(full)
        if fits:
            yield full, start + inside.index(full[0]) + len(full), short


def _misfit(words: list[Word], english_words: int) -> float:
    """How far a Chinese phrase is from one word, of two characters, for each English word."""
    sizes = [len(word.text) if word.han else 2 for word in words if word.tag != Tag.PARTICLE]
    return abs(len(sizes) - english_words) + 0.25 * abs(sum(sizes) - 2 * english_words)


def _boundary(clause: list[Word], size: int) -> float:
    """How surely a phrase begins `size` words from the clause's end: from -1 to 1."""
    if size == len(clause) or clause[-size - 1].tag < FIRST_CONTENT:
        return 1
    previous, first = clause[-size - 1], clause[-size]
    if first.gap >= Gap.HYPHEN:
        return -1
    # A lone character is often part of a word that the segmenter does not know.
    lone = len(previous.text) == 1 and (len(first.text) == 1 or previous.tag >= Tag.MORPHEME)
    lone |= first.han and len(first.text) == 1 and min(previous.tag, first.tag) >= Tag.SYMBOL
    return _OUTSIDE.get(previous.tag, 0.0) - 0.6 * lone


def _best_size(
    bracket: _Bracket, candidates: _Candidates, misfits: dict[int, float], worst: float = np.inf
) -> int:
    """How many of the Chinese words before a bracket are the full form; 0 if none will do."""
    before, end = bracket.before, bracket.end
    known = {
        size: candidates[end - size, end] for size in misfits if (end - size, end) in candidates
    }
    top_score = max((candidate.score for candidate in known.values()), default=0)
    costs = {}
    for size, misfit in misfits.items():
        first, *rest = before[-size:]
        # 基于内容的图像检索 begins with a preposition, and 内容的图像检索 is a fragment of it.
        linked = first.tag == Tag.PREPOSITION and any(w.tag == Tag.PARTICLE for w in rest)
        if not linked and min(word.tag for word in (first, *rest)) < FIRST_CONTENT:
            continue
        cost = misfit + 1 - _boundary(before, size) + _OUTSIDE.get(first.tag, 0.0) / 2
        if size in known:
            cost -= 0.25 * (known[size].score == top_score)
            if size + 1 in known and known[size + 1].occurrences == known[size].occurrences > 1:
                cost += 0.5  # it never occurs without the word before it
        costs[size] = cost
    best = min(costs, key=costs.__getitem__, default=0)
    return best if best and costs[best] <= worst else 0

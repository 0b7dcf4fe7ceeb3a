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
_IN_A_NAME = frozenset({Tag.MORPHEME, Tag.PREFIX, Tag.ATTRIBUTE, Tag.SYMBOL, Tag.PROPER, Tag.NOUN})
"""Such a word is probably part of a term that it stands before."""
_NO_HEAD = frozenset({Tag.UNIT, Tag.TIME, Tag.DATE, Tag.MEASURE, Tag.PLACE, Tag.PROPER})


class _Bracket(NamedTuple):
    """The words of the clause that end at token `end`, and the tokens of the bracket after it."""

    before: list[Word]
    end: int
    inside: list[Word]
    start: int


def find_abbreviations(survey: Survey, score: Array, terms: Array) -> pl.Series:
    """For each of the terms, the abbreviation that the text most often gives it, or null."""
    votes: Counter[tuple[int, str]] = Counter()
    places: dict[tuple[str, str], Counter[int]] = {}
    listed = np.zeros(len(survey), bool)
    listed[terms] = True
    for found in survey.visit_occurrences("Finding abbreviations", _definitions, listed):
        for term, form, short in found:
            votes[term, short] += 1
            if form:
                places.setdefault((form, short), Counter())[term] += 1
    # A Chinese full form's beginning is a guess: of two that end alike, the more frequent stays.
    for (form, short), longer in places.items():
        for shorter in filter(None, (places.get((form[i:], short)) for i in range(1, len(form)))):
            for term in min(longer, shorter, key=lambda t: (t.total(), score[list(t)].max())):
                del votes[term, short]
    # 传输协议（TCP） and as often 传输协议（UDP） are examples.
    chinese = Counter(term for terms in places.values() for term in terms.elements())
    votes = Counter({key: n for key, n in votes.items() if 2 * n > chinese[key[0]]})
    best = {term: short for (term, short), _ in reversed(votes.most_common())}
    return pl.Series("abbreviation", terms).replace_strict(best, default=None).cast(pl.String)


def _definitions(spans: Spans, listed: Array) -> list[tuple[int, str, str]]:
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
    runs = zip(spans.start.take(rows).tolist(), spans.end.take(rows).tolist(), strict=True)
    candidates = dict(zip(runs, spans.term.take(rows).tolist(), strict=True))
    return [
        (candidates[run], "".join(word.text for word in words) if words[-1].han else "", short)
        for bracket in brackets
        for words, end, short in _read(bracket)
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


def _read(bracket: _Bracket) -> Iterator[tuple[list[Word], int, str]]:
    """The full form that a bracket defines, if any: its words, its end, and its abbreviation."""
    before, end, inside, start = bracket
    if not before[-1].han:
        for short in acronyms.offered(inside):
            if size := acronyms.spelt_by(before, short):
                yield before[-size:], end, short
                return
    elif before[-1].tag >= FIRST_CONTENT:
        if short := acronyms.chinese_short_form(inside):
            if size := acronyms.shortened_to(before, short):
                yield before[-size:], end, short
        elif (found := acronyms.borrowed(inside)) and (size := _translation(before, *found)):
            yield before[-size:], end, found[0]
        return

    if (short := acronyms.trailing(before)) and (full := acronyms.items(inside)[0]):
        if full[-1].han:
            fits = acronyms.is_acronym(short) and full == inside and full[-1].tag >= FIRST_NOUN
            fits &= all(word.tag not in _NO_HEAD for word in full)
            fits = fits and _translation(full, short, acronyms.size_of(short), False) == len(full)
        else:
            fits = acronyms.spelt_by(full, short) == len(full)
        if fits:
            yield full, start + inside.index(full[0]) + len(full), short


def _translation(clause: list[Word], short: str, english_words: int, sure: bool) -> int:
    """How many of a Chinese clause's last words translate an abbreviation; 0 if in doubt.

    Letters cannot be checked against characters, so the phrase must have a word for each English
    word, and a clear beginning. A `sure` abbreviation allows one word more or less.
    """
    sizes = [english_words + more for more in ((0, 1, -1) if sure else (0,))]
    if any(word.han and len(word.text) > 2 for word in clause[1 - english_words :]):
        sizes.insert(0, english_words - 1)  # 处理器 may be two words in English
    size = next((n for n in sizes if 1 < n <= len(clause) and _begins(clause, n)), 0)
    if not size or clause[-1].tag in _NO_HEAD:
        return 0
    words = clause[-size:]
    # A word in Latin letters can be checked: QUIC 协议 is no UDP.
    fits = all(word.han or acronyms.lends_initial(word, short) for word in words)
    return size if fits and min(word.tag for word in words) >= FIRST_CONTENT else 0


def _begins(clause: list[Word], size: int) -> bool:
    """Whether a phrase clearly begins `size` words from the clause's end."""
    if size == len(clause) or clause[-size - 1].tag < FIRST_CONTENT:
        return True
    previous, first = clause[-size - 1], clause[-size]
    # A lone character is often part of a word that the segmenter does not know.
    lone = len(previous.text) == 1 and len(first.text) == 1
    return first.gap < Gap.HYPHEN and not lone and previous.tag not in _IN_A_NAME

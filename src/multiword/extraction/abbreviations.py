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

from multiword.arrays import Array, ranges, unique
from multiword.corpus.shard import Shard
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.counting.keys import KeyTable, Phrases
from multiword.counting.matching import Matcher, find_keys, reach
from multiword.counting.phrase_lists import searchable
from multiword.counting.survey import Survey
from multiword.languages import acronyms
from multiword.languages.acronyms import Word
from multiword.languages.lexicon import word_keys
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, FIRST_WORD, Gap, Shape, Tag

_LONGEST_BRACKET = 24
_LONGEST_FORM = 14
"""Tokens."""
_SHORT_FOR = word_keys(sorted(acronyms.SHORT_FOR))
_IN_A_NAME = frozenset({Tag.MORPHEME, Tag.PREFIX, Tag.ATTRIBUTE, Tag.SYMBOL, Tag.PROPER, Tag.NOUN})
"""Such a word is probably part of a term that it stands before."""
_NO_HEAD = frozenset({Tag.UNIT, Tag.TIME, Tag.DATE, Tag.MEASURE, Tag.PLACE, Tag.PROPER})


class _Sought(NamedTuple):
    """Phrases of up to `longest` tokens, and which of them need their abbreviations."""

    table: KeyTable
    longest: int
    listed: Array


class _Bracket(NamedTuple):
    """The words of the clause that end at token `end`, and the tokens of the bracket after it."""

    before: list[Word]
    end: int
    inside: list[Word]
    start: int


def find_abbreviations(survey: Survey, score: Array, terms: Array) -> pl.Series:
    """For each of the terms, the abbreviation that the text most often gives it, or null."""
    listed = np.zeros(len(survey), bool)
    listed[terms] = True
    longest = reach(int(survey.words.max(initial=0)))
    best = _most_given(survey.corpus, _Sought(survey.totals.table, longest, listed), score)
    return pl.Series("abbreviation", terms).replace_strict(best, default=None).cast(pl.String)


def abbreviations_of(survey: Survey, phrases: Matcher) -> Array:
    """The candidates that abbreviate one of the phrases, which need not be candidates."""
    every = np.ones(len(phrases.table), bool)
    best = _most_given(survey.corpus, _Sought(phrases.table, phrases.longest, every), every)
    found = as_candidates(survey, list(best.values()))
    return np.asarray(found[found >= 0])


def as_candidates(survey: Survey, shorts: list[str]) -> Array:
    """The candidate that each abbreviation is, or -1. The word "aim" is not that of AIM."""
    words = searchable(shorts)
    found = survey.totals.table.find(Matcher.of(words, survey.corpus.tokenizer).given_keys)
    capitals = np.array([word != word.lower() for word in words], bool) & (found >= 0)
    capitals[capitals] = _in_small_letters(survey, survey.place.take(found[capitals]))
    numbers = dict(zip(words, np.where(capitals, -1, found).tolist(), strict=True))
    return np.array([numbers.get(short, -1) for short in shorts], np.int64)


def _in_small_letters(survey: Survey, places: Array) -> Array:
    small = np.zeros(len(places), bool)
    for number in unique(places >> 32).tolist():
        shard, here = survey.corpus.shards[number].open(), places >> 32 == number
        shape = shard.word_shape.take(shard.word.take(places[here] & 0xFFFFFFFF))
        small[here] = (shape & Shape.LOWER.value) > 0
    return small


def _most_given(corpus: ShardedCorpus, sought: _Sought, score: Array) -> dict[int, str]:
    votes: Counter[tuple[int, str]] = Counter()
    places: dict[tuple[str, str], Counter[int]] = {}
    for found in corpus.workers.map("Finding abbreviations", _definitions, corpus.shards, sought):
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
    return {term: short for (term, short), _ in reversed(votes.most_common())}


def _definitions(stored: StoredShard, sought: _Sought) -> list[tuple[int, str, str]]:
    """Each definition's term, its text if that is Chinese, and its abbreviation."""
    shard = stored.open()
    places = _brackets(shard)
    if not len(places):
        return []
    # Terms are looked for only around the brackets, and only those that have one are read.
    tokens = ranges(places[:, 0], places[:, 3] + 1)
    term, start, end = find_keys(Phrases(shard, tokens), sought.table, sought.longest)
    start, end = tokens.take(start), tokens.take(end - 1) + 1
    bracket = np.searchsorted(places[:-1, 3], end)  # a user's phrase may end after the last
    _, clause_end, opening, _ = places.take(bracket, axis=0).T
    # Chinese candidates compete for an abbreviation, so the unlisted matter too.
    han = (shard.word_shape.take(shard.word.take(end - 1)) & Shape.HAN.value) > 0
    inside = (start > opening) & (shard.tag.take(start - 1) < FIRST_WORD)
    rows = np.flatnonzero((sought.listed.take(term) | han) & ((end == clause_end) | inside))
    runs = zip(start.take(rows).tolist(), end.take(rows).tolist(), strict=True)
    candidates = dict(zip(runs, term.take(rows).tolist(), strict=True))
    return [
        (candidates[run], "".join(word.text for word in words) if words[-1].han else "", short)
        for found in _written_out(shard, places[unique(bracket.take(rows))])
        for words, last, short in _read(found)
        if (run := (last - len(words), last)) in candidates
    ]


def _brackets(shard: Shard) -> Array:
    """For each bracket that might define a term: where the words before it start and end, and
    where it opens and closes."""
    tag = shard.tag
    brackets = np.flatnonzero((tag == Tag.OPEN.value) | (tag == Tag.CLOSE.value))
    opening, closing = brackets[:-1], brackets[1:]
    paired = (tag.take(opening) == Tag.OPEN.value) & (tag.take(closing) == Tag.CLOSE.value)
    paired &= (closing - opening <= _LONGEST_BRACKET) & (closing - opening > 1)
    opening, closing = opening[paired], closing[paired]
    likely = _may_define(shard, opening, closing)
    opening, closing = opening[likely], closing[likely]
    end = opening - (tag.take(opening - 1) == Tag.QUOTE.value)
    words = tag.take(end[:, None] - np.arange(1, _LONGEST_FORM + 1), mode="clip") >= FIRST_WORD
    start = end - np.logical_and.accumulate(words, axis=1).sum(axis=1)
    return np.column_stack([start, end, opening, closing]).compress(start < end, axis=0)


def _may_define(shard: Shard, opening: Array, closing: Array) -> Array:
    """Spares reading the many brackets that hold a figure, a formula's arguments or an aside."""
    shape = shard.word_shape
    capitals = (shape & Shape.UPPER.value) > 0
    inside, sizes = shard.word.take(ranges(opening, closing)), closing - opening
    telling = capitals.take(inside) | np.isin(shard.word_exact.take(inside), _SHORT_FOR)
    likely: Array = np.logical_or.reduceat(telling, np.cumsum(sizes) - sizes)
    long = (shard.word_size > 1) & (shard.word_tag >= FIRST_CONTENT)
    latin = long & ((shape & (Shape.LOWER | Shape.TITLE | Shape.UPPER).value) > 0)
    last, first, final = (shard.word.take(at) for at in (opening - 1, opening + 1, closing - 1))
    likely |= capitals.take(last) & (long.take(first) | long.take(final))
    likely |= (closing - opening == 2) & latin.take(last) & latin.take(first)
    return likely


def _written_out(shard: Shard, places: Array) -> Iterator[_Bracket]:
    """Those of the brackets that are round, with their words."""
    tokens = ranges(places[:, 0], places[:, 3])
    numbers = shard.word.take(tokens)
    han = (shard.word_shape.take(numbers) & Shape.HAN.value) > 0
    facts = shard.tag.take(tokens).tolist(), shard.gap.take(tokens).tolist(), han.tolist()
    words = map(Word, _spellings(shard, numbers), *facts)
    for low, high, at, close in places.tolist():
        run = list(islice(words, close - low))
        if run[at - low].text in "(（":
            yield _Bracket(run[: high - low], high, run[at + 1 - low :], at + 1)


def _spellings(shard: Shard, numbers: Array) -> list[str]:
    """A few of `shard.written`, at a tenth of the cost of them all."""
    written = shard.columns["utf8_written"]
    starts = np.append(0, np.flatnonzero(written == 0) + 1)
    chosen = written.take(ranges(starts.take(numbers), starts.take(numbers + 1)))
    return str(chosen.data, "utf-8").split("\0")[:-1]


def _read(bracket: _Bracket) -> Iterator[tuple[list[Word], int, str]]:
    """The full form that a bracket defines, if any: its words, its end, and its abbreviation."""
    before, end, inside, start = bracket
    if not before[-1].han:
        if size := _initials(before, inside):
            yield before[-size:], end, inside[0].text
            return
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


def _initials(clause: list[Word], bracket: list[Word]) -> int:
    """How many last words a bracket holds just the initials of, or 0: most need no more reading."""
    short = bracket[0].text
    words = clause[-len(short) :]
    plain = len(bracket) == 1 and len(short) in range(2, 13) and short.isascii() and short.isalpha()
    plain = plain and words[0].tag >= FIRST_CONTENT and words[0].gap != Gap.HYPHEN
    return len(short) if plain and "".join(w.text[0] for w in words).upper() == short else 0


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

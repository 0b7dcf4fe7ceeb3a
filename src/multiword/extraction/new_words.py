"""The Chinese words that the segmenter's dictionary lacks: 幻读, 线程池.

The segmenter cuts such a word into pieces, mostly lone characters. The pieces are taken for a word
if they are built like one, keep together, and are not the middle of something longer.
"""

import numpy as np
import polars as pl

from multiword.arrays import Array, Columns, ranges, sum_runs
from multiword.corpus.shard import Shard
from multiword.counting.spans import Spans
from multiword.counting.survey import Statistic, Survey
from multiword.extraction.candidates import Roles, content_words
from multiword.extraction.listing import row_of_each
from multiword.extraction.measures.neighbours import NEIGHBOURS
from multiword.extraction.measures.termhood import nested_among
from multiword.languages.characters import folded
from multiword.languages.chinese import morphemes
from multiword.languages.chinese.segmenter import Segmenter
from multiword.languages.lexicon import word_keys
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, Gap, Shape, Tag, tag_set

_LONGEST = 8
"""Characters."""
_NO_PIECE = tag_set(Tag.MEASURE, Tag.DATE, Tag.VAGUE, Tag.ADVERB, Tag.PLACE)
"""Classes of longer words that no new word holds."""
_NOUNS = tag_set(Tag.MORPHEME, Tag.MEASURE) | (np.arange(len(Tag)) >= FIRST_NOUN)
_GOVERNS = tag_set(Tag.VERB, Tag.MEASURE, Tag.VAGUE)
"""Before a word, such a character makes a phrase: 读文件, 张图像, 新版本."""
_COUNTING = tag_set(Tag.DIGIT, Tag.NUMBER, Tag.SYMBOL, Tag.DETERMINER)


def ending_in_chinese(shard: Shard) -> Roles:
    """The default method's candidates, less those that could be no new word for their end."""
    roles = content_words(shard)
    return roles._replace(last=roles.last & ((shard.shape & Shape.HAN.value) > 0))


def _is_one_of(spans: Spans, characters: str) -> Array:
    """For each of the shard's spellings."""
    return np.isin(spans.shard.word_exact, word_keys(list(characters)))


def _observe(spans: Spans) -> Columns:
    shard = spans.shard
    content = (shard.tag >= FIRST_CONTENT) & (shard.tag != Tag.MEASURE.value)
    content &= (shard.shape & Shape.HAN.value) > 0
    content &= ~_is_one_of(spans, morphemes.FREE + morphemes.NEVER_FIRST).take(shard.word)
    lone = content & (shard.word_size.take(shard.word) == 1)
    modifies = lone | (content & (shard.tag >= Tag.ADJECTIVE.value))
    inside = shard.gap >= Gap.COMPOUND.value
    # A classifier belongs to the figure or letter before it: Ⅱ型|包裹体, 2号|方.
    counts = _COUNTING.take(shard.tag.take(spans.start - 1))
    counts &= _is_one_of(spans, morphemes.CLASSIFIERS).take(shard.word.take(spans.start))
    return {
        "opens": ~content.take(spans.start - 1) & ~counts,
        "closes": ~modifies.take(spans.end),
        "joined_left": lone.take(spans.start - 1) | inside.take(spans.start) | counts,
        "joined_right": lone.take(spans.end) | inside.take(spans.end),
    }


def _summarise(rows: Columns, starts: Array) -> Columns:
    names = "opens", "closes", "joined_left", "joined_right"
    return {name: sum_runs(rows[name], starts) for name in names}


STATISTICS = Statistic(_observe, _summarise), NEIGHBOURS
"""What `are_new_words` needs of a survey."""


def are_new_words(survey: Survey) -> Array:
    """Whether each candidate is one. What occurs only inside another is not: 齐泽 in 齐泽克."""
    new = survey.measure(_new_words, survey.corpus.tokenizer.dictionary).astype(bool)
    words = np.flatnonzero(new)
    outer, inner = words.take(nested_among(survey, row_of_each(survey, words)))
    new[inner[survey.count.take(outer) >= survey.count.take(inner)]] = False
    return new


def _new_words(spans: Spans, dictionary: tuple[str, ...]) -> Array:
    shard, new = spans.shard, np.zeros(len(spans), bool)
    size = shard.word_size.take(shard.word)
    piece = ((shard.shape & Shape.HAN.value) > 0) & (shard.tag >= FIRST_CONTENT)
    piece &= ~_is_one_of(spans, morphemes.FREE).take(shard.word)
    piece &= (size == 1) | ~_NO_PIECE.take(shard.tag)
    lettered = (spans.length == 2) & (shard.tag.take(spans.start) == Tag.SYMBOL.value)
    lettered &= shard.gap.take(spans.end - 1) == Gap.NONE.value
    lettered &= ~_is_one_of(spans, morphemes.CLASSIFIERS).take(shard.word.take(spans.end - 1))
    shaped = (
        (spans.length > 1) & (spans.total(~piece) == lettered) & (spans.total(size) <= _LONGEST)
    )
    shaped &= ~_is_one_of(spans, morphemes.NEVER_FIRST).take(shard.word.take(spans.start))
    shaped &= ~_is_one_of(spans, morphemes.NEVER_LAST).take(shard.word.take(spans.end - 1))
    if not shaped.any():
        return new
    spans = spans.where(shaped)
    rows = np.flatnonzero(_evidence(spans).select(_is_word()).to_series().to_numpy())
    runs = zip(spans.start.take(rows).tolist(), spans.end.take(rows).tolist(), strict=True)
    words = ("".join(shard.written[word] for word in shard.word[a:b].tolist()) for a, b in runs)
    known = Segmenter(dictionary).jieba.has_word
    new[np.flatnonzero(shaped).take(rows)] = [not known(folded(word)) for word in words]
    return new


def _evidence(spans: Spans) -> pl.DataFrame:
    shard, count = spans.shard, spans["count"]
    first, last = shard.word.take(spans.start), shard.word.take(spans.end - 1)
    pieces = shard.word.take(ranges(spans.start, spans.end))
    starts = np.cumsum(spans.length) - spans.length
    whole = shard.word_size.take(pieces) > 1
    counts = spans.totals.vocabulary.count.take(spans.word_numbers)
    # In a short text any two words keep together, so a word counts at least as often as it
    # occurs in a million words of general Chinese.
    usual = np.maximum(counts, 10 ** (shard.word_zipf - 3)).take(pieces)
    suffixes = morphemes.suffixes()
    builds = np.array([suffixes[word] for word in folded("\0".join(shard.written)).split("\0")])
    columns = {
        **{name: spans[name] / count for name in ("opens", "closes")},
        "joined": np.maximum(spans["joined_left"], spans["joined_right"]) / count,
        "entropy": spans["entropy"],
        "pieces": spans.length,
        "words": np.add.reduceat(whole, starts, dtype=np.int32),
        "lone_first": shard.word_size.take(first) == 1,
        "lone_last": shard.word_size.take(last) == 1,
        "letters": np.where(
            shard.word_shape.take(first) & Shape.HAN.value, 0, shard.word_size.take(first)
        ),
        "verb_first": shard.word_tag.take(first) == Tag.VERB.value,
        "governs": (_GOVERNS.take(shard.word_tag) & (shard.word_size == 1)).take(first),
        "prefix": _is_one_of(spans, morphemes.PREFIXES).take(first),
        "noun_last": _NOUNS.take(shard.word_tag.take(last)),
        "suffix_words": builds.take(last),
        # The share of a piece's occurrences that are in this candidate.
        "of_first": count / counts.take(first),
        "of_rarest": count / np.minimum.reduceat(usual, starts),
        "of_words": count / np.maximum.reduceat(np.where(whole, usual, 1), starts),
    }
    return pl.DataFrame(columns)


def _is_word() -> pl.Expr:
    fact = pl.col
    pair = (fact("pieces") == 2) & (fact("words") == 1)
    free, very_free = fact("entropy") >= 1, fact("entropy") >= 2.5
    # A lone character at an edge may belong to the word beyond it, unless grammar often parts them.
    bounded = ~fact("lone_first") | (fact("opens") >= 1 / 4)
    bounded &= ~fact("lone_last") | (fact("closes") >= 1 / 5)
    fragment = fact("joined") > pl.when(very_free).then(2 / 3).otherwise(1 / 3)

    # 幻读, 烃源岩
    characters = bounded & (fact("of_rarest") >= 1 / 32)
    characters |= (fact("entropy") > 0) & (fact("of_rarest") >= 1 / 4)
    # 线程池, 交叉熵. After a verb, a character that ends few words is rather its object: 获取锁.
    suffix = fact("suffix_words") >= pl.when(fact("verb_first") | ~fact("noun_last")).then(
        8
    ).otherwise(2)
    suffix |= fact("noun_last") & free & (fact("of_rarest") >= 1 / 4)
    suffixed = fact("lone_last") & suffix & ((fact("of_first") >= 1 / 16) | very_free)
    # 超参数, 隐状态
    prefixed = (fact("opens") >= 1 / 2) & ((fact("of_rarest") >= 1 / 8) | (fact("entropy") >= 3))
    prefixed = fact("lone_first") & free & (fact("prefix") | (prefixed & ~fact("governs")))
    # 布比卡因, in which the dictionary finds a word only by accident.
    longer = fact("of_words") >= pl.when(fact("words") == 1).then(1 / 8).otherwise(1 / 2)
    longer &= free & ~fact("governs")
    # K线, pH值, T细胞. An acronym is a word itself, and with another makes a phrase: DNA片段.
    lettered = pl.when(fact("lone_last")).then(fact("letters") <= 2).otherwise(fact("letters") == 1)
    lettered &= free & (fact("closes") >= 1 / 3) & ((fact("of_first") >= 1 / 8) | very_free)
    lettered &= fact("lone_last") | fact("noun_last")
    return ~fragment & (
        pl.when(fact("letters") > 0)
        .then(lettered)
        .when(fact("words") == 0)
        .then(characters)
        .when(pair)
        .then(bounded & (suffixed | prefixed))
        .otherwise(bounded & longer)
    )

"""Work on pieces of shards against the same work on whole ones."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from multiword.arrays import ranges, sum_runs, union
from multiword.concordance.excerpts import Excerpts
from multiword.corpus.parts import Part
from multiword.corpus.shard import Shard
from multiword.counting.cuttings import join, with_neighbours, with_sentences
from multiword.counting.spans import Spans
from multiword.languages.tags import FIRST_WORD
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.document import Document

quick = settings(derandomize=True, deadline=None, max_examples=40)
PIECES = [
    "heat",
    " pump",
    " Coil",
    ". ",
    ".” ",
    ".&quot; ",
    "\n\n",
    "  ",
    "<b>x</b>",
    "caf&eacute;",
]
PIECES += ["so\u00adft", "(", ")", "\u3000", "热泵", "⽹络", "。", " of air" * 70]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def some_spans(text, random):
    shard = Shard.of([Part(Document("", f"Heat {text}"), 0)], Tokenizer())
    words = np.flatnonzero(shard.tag >= FIRST_WORD).tolist()
    start = np.array(random.choices(words, k=random.randint(0, 4)), np.intp)
    end = np.minimum(start + random.randint(1, 3), len(shard.word) - 1)
    return Spans(shard, None, np.arange(len(start)), start, end, {})


@quick
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(1, 6)), max_size=8))
def test_a_union_has_each_place_once(pairs):
    start, size = np.array(pairs, np.int64).reshape(-1, 2).T
    places = sorted({at for first, n in pairs for at in range(first, first + n)})
    assert ranges(*union(start, start + size)).tolist() == places


@quick
@given(st.lists(st.lists(st.integers(0, 2**64 - 1), min_size=1, max_size=3), max_size=6))
def test_a_run_has_its_own_sum_although_the_total_overflows(runs):
    sizes = np.array(list(map(len, runs)), np.int64)
    values = np.array([value for run in runs for value in run], np.uint64)
    sums = sum_runs(values, np.cumsum(sizes) - sizes, np.uint64)
    assert sums.tolist() == [sum(run) % 2**64 for run in runs]


@quick
@given(texts, st.randoms(use_true_random=True))
def test_sentences_read_the_same_without_the_rest_of_the_text(text, random):
    spans = some_spans(text, random)
    runs = spans.start, spans.end
    few, whole = Excerpts(spans.shard, runs), Excerpts(spans.shard)
    assert few.runs(*runs) == whole.runs(*runs)
    assert few.sentences(*runs) == whole.sentences(*runs)


@quick
@given(
    st.lists(texts, min_size=1, max_size=3),
    st.sampled_from([with_neighbours, with_sentences]),
    st.randoms(use_true_random=True),
)
def test_joined_spans_keep_their_words_and_surroundings(some, cut, random):
    def seen(spans):
        shard, (_, low, high) = spans.shard, cut(spans)
        columns = shard.word_exact.take(shard.word), shard.shape, shard.tag, shard.gap
        places = zip(spans.term, low, spans.start, spans.end, high, strict=True)
        return [
            (term, start - a, end - a, [column[a:b].tolist() for column in columns])
            for term, a, start, end, b in places
        ]

    apart = [some_spans(text, random) for text in some]
    assert seen(join(map(cut, apart))) == [row for spans in apart for row in seen(spans)]

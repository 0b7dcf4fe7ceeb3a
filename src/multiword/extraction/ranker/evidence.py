"""What features are computed from: some candidates, and the work that several features share."""

import numpy as np

from multiword.arrays import Array, is_any, ranges, sum_runs
from multiword.concordance.cues import Cue
from multiword.counting.keys import KeyTable
from multiword.counting.spans import Spans
from multiword.extraction.ranker.contexts import SAMPLE, tally
from multiword.languages.tags import FIRST_CONTENT, Gap, Shape, Tag

KINDS = ("english_phrase", "chinese_phrase", "english_word", "chinese_word")
"""Each kind of candidate has weights of its own."""
SIDES = ("first", "last", "before")
"""The words of a candidate, and the one before it, that have weights of their own."""
_FEWEST_WORDS = 8000
"""A shorter text is taken for a sample of one this long, or its every word would be key."""


class Evidence:
    """Scoring, explaining and training all see candidates through this."""

    def __init__(self, spans: Spans) -> None:
        shard, totals = spans.shard, spans.totals
        self.spans, self.shard = spans, shard
        # For each word of each candidate.
        self._firsts = np.cumsum(spans.length) - spans.length
        self._owner = np.repeat(np.arange(len(spans)), spans.length)
        self._token = ranges(spans.start, spans.end)
        self._word = shard.word.take(self._token).astype(np.intp)
        self._tag, self._gap = shard.tag.take(self._token), shard.gap.take(self._token)
        self._follows = self._token > spans.start.take(self._owner)
        self.content = self._tag >= FIRST_CONTENT
        self.verbs = (self._tag >= Tag.VERB.value) & (self._tag <= Tag.GERUND.value)
        # For each candidate: its place in `KINDS`, its counts, and the spelling on each side.
        chinese = self._any(self.has_shape(Shape.HAN).take(self._word))
        self.kind = chinese + 2 * (spans["spaced"] == 0)
        self.count = spans["count"].astype(np.float32)
        self.documents = spans["documents"].astype(np.float32)
        self.sample = np.minimum(self.count, SAMPLE)
        self.bins_per_occurrence = np.float32(255.5) / (self.sample + 1)
        tokens = spans.start, spans.end - 1, spans.start - 1
        self.edge = {
            side: shard.word.take(at).astype(np.intp)
            for side, at in zip(SIDES, tokens, strict=True)
        }
        self._cues = dict(zip(Cue, np.ascontiguousarray(spans["cue_counts"].T), strict=True))
        # For each of the shard's spellings.
        self.word_count = totals.vocabulary.count.take(spans.word_numbers)
        self.zipf = np.maximum(shard.word_zipf, 1.5)
        per_billion = self.word_count * (1e9 / max(totals.words, _FEWEST_WORDS))
        self.keyness = np.log10(per_billion) - self.zipf

    def share(self, name: str) -> Array:
        """In bins, and drawn towards a half, so that only many occurrences reach the ends."""
        return np.asarray((tally(self.spans, name) + np.float32(0.5)) * self.bins_per_occurrence)

    def times(self, name: str) -> Array:
        """The occurrences that count towards a share, estimated from the sample."""
        return tally(self.spans, name) * (self.count / self.sample)

    def in_template(self) -> Array:
        """Whether it stands in a few lines that make up much of the corpus, as in a log."""
        variety = np.maximum(self.spans["left_variety"], self.spans["right_variety"])
        return np.asarray((variety <= 12) & (self.count >= max(self.spans.totals.words / 500, 100)))

    def habit(self, name: str) -> Array:
        return self.spans.totals.vocabulary.habits[name].take(self.spans.word_numbers)

    def places_in(self, words: KeyTable) -> Array:
        """Each spelling's place among some words, or -1."""
        lemma = self.shard.word_lemma
        places, likely = np.full(len(lemma), -1), np.flatnonzero(words.might_hold(lemma))
        places[likely] = words.find(lemma.take(likely))
        return places

    def has_shape(self, shape: Shape) -> Array:
        return (self.shard.word_shape & shape.value) > 0

    def elsewhere(self, side: str) -> Array:
        return self.word_count.take(self.edge[side]) / self.spans["count"]

    def cued(self, cues: Cue) -> Array:
        """How many times the cues hold, in all."""
        return np.asarray(sum(self._cues[cue].astype(np.float32) for cue in cues))

    def kinds_of_cue(self) -> Array:
        return np.asarray(sum((times > 0).view(np.uint8) for times in self._cues.values()))

    def characters(self) -> Array:
        return self._sum(self.shard.word_size.take(self._word))

    def mean(self, bins: Array) -> Array:
        """The mean bin of each candidate's content words, from a bin for each spelling."""
        values = bins.astype(np.uint8).take(self._word) * self.content
        return np.asarray(self._sum(values) // np.maximum(self._sum(self.content), 1))

    def least(self, values: Array, among: Array, most: float) -> Array:
        """The least value among some of each candidate's words, from a value for each spelling."""
        least = np.full(len(self.spans), most, np.float32)
        rows = np.flatnonzero(among)
        np.minimum.at(
            least, self._owner.take(rows), values.astype(np.float32).take(self._word.take(rows))
        )
        return least

    def holds(self, *tags: Tag) -> Array:
        return self._any(is_any(self._tag, *tags))

    def holds_joint(self, gap: Gap) -> Array:
        return self._any(is_any(self._gap, gap) & self._follows)

    def holds_inner_plural(self) -> Array:
        plural = np.roll(self.has_shape(Shape.PLURAL).take(self._word), 1)
        return self._any(plural & self._follows)

    def _sum(self, words: Array) -> Array:
        return sum_runs(words, self._firsts, np.int32)

    def _any(self, words: Array) -> Array:
        found = np.zeros(len(self.spans), bool)
        found[self._owner.compress(words)] = True
        return found

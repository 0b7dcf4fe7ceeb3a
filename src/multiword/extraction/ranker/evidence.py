"""What features are computed from: some candidates, and the work that several features share."""

import numpy as np

from multiword.arrays import Array, ranges
from multiword.counting.spans import Spans
from multiword.extraction.ranker.contexts import SAMPLE, tally
from multiword.extraction.ranker.flags import is_any
from multiword.languages.tags import FIRST_CONTENT, Gap, Shape, Tag

KINDS = ("english_phrase", "chinese_phrase", "english_word", "chinese_word")
"""Each kind of candidate has weights of its own."""
SIDES = ("first", "last")
"""The words of a candidate that have weights of their own."""
_FEWEST_WORDS = 8000
"""A shorter text is taken for a sample of one this long, or its every word would be key."""


class Evidence:
    """Scoring, explaining and training all see candidates through this."""

    def __init__(self, spans: Spans) -> None:
        shard, totals = spans.shard, spans.totals
        self.spans, self.shard = spans, shard
        # For each candidate: its place in `KINDS`, its counts, and the spelling on each side.
        chinese = spans.total((shard.shape & Shape.HAN.value) > 0) > 0
        self.kind = chinese + 2 * (spans["spaced"] == 0)
        self.count = spans["count"].astype(np.float32)
        self.documents = spans["documents"].astype(np.float32)
        self.sample = np.minimum(self.count, SAMPLE)
        self.bins_per_occurrence = np.float32(255.5) / (self.sample + 1)
        self.edge = {"first": shard.word.take(spans.start), "last": shard.word.take(spans.end - 1)}
        # For each of the shard's spellings.
        self.word_count = totals.vocabulary.count.take(spans.word_numbers)
        self.zipf = np.maximum(shard.word_zipf, 1.5)
        per_billion = self.word_count * (1e9 / max(totals.words, _FEWEST_WORDS))
        self.keyness = np.log10(per_billion) - self.zipf
        # For each word of each candidate.
        self._owner = np.repeat(np.arange(len(spans)), spans.length)
        self._token = ranges(spans.start, spans.end)
        self._tag, self._gap = shard.tag.take(self._token), shard.gap.take(self._token)
        self._follows = self._token > spans.start.take(self._owner)

    def share(self, name: str) -> Array:
        """In bins, and drawn towards a half, so that only many occurrences reach the ends."""
        return np.asarray((tally(self.spans, name) + np.float32(0.5)) * self.bins_per_occurrence)

    def times(self, name: str) -> Array:
        """The occurrences that count towards a share, estimated from the sample."""
        return tally(self.spans, name) * (self.count / self.sample)

    def habit(self, name: str) -> Array:
        return self.spans.totals.vocabulary.habits[name].take(self.spans.word_numbers)

    def has_shape(self, shape: Shape) -> Array:
        return (self.shard.word_shape & shape.value) > 0

    def elsewhere(self, side: str) -> Array:
        return self.word_count.take(self.edge[side]) / self.spans["count"]

    def mean(self, bins: Array) -> Array:
        """The mean bin of each candidate's content words, from a bin for each spelling."""
        content = self.shard.tag >= FIRST_CONTENT
        total = self.spans.total(bins.astype(np.uint8).take(self.shard.word) * content)
        return total // np.maximum(self.spans.total(content), 1)

    def holds(self, *tags: Tag) -> Array:
        return self._any(is_any(self._tag, *tags))

    def holds_joint(self, gap: Gap) -> Array:
        return self._any(is_any(self._gap, gap) & self._follows)

    def holds_inner_plural(self) -> Array:
        plural = (self.shard.shape.take(self._token - 1) & Shape.PLURAL.value) > 0
        return self._any(plural & self._follows)

    def _any(self, words: Array) -> Array:
        found = np.zeros(len(self.spans), bool)
        found[self._owner.compress(words)] = True
        return found

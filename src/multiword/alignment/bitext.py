"""From a corpus to the segments in it that translate each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from multiword.alignment.documents import Match, Matches, match_documents
from multiword.alignment.lexicon import Lexicon, everyday_links, same_words
from multiword.alignment.passages import (
    LONGEST_SENTENCE,
    Aligned,
    Passage,
    Sentences,
    align_passages,
    split_sentences,
)
from multiword.alignment.relatedness import entries_translate, passages_translate
from multiword.alignment.segments import Runs, Segments
from multiword.alignment.similarity import Similarity
from multiword.alignment.termhood import Termhood
from multiword.alignment.units import Units, read_units
from multiword.alignment.words import LEVELS, count_words, learn_lexicon, learn_links
from multiword.arrays import Array
from multiword.corpus.stored import ShardedCorpus
from multiword.errors import InputError
from multiword.languages.tags import FIRST_WORD, Tag
from multiword.messages import LOG, counted, some, warn
from multiword.runtime.forking import refuse_if_forked
from multiword.runtime.workers import Workers

_LONGEST_ENTRY = 70, 110
"""English and Chinese units. A longer entry of a translation memory is cut into its sentences."""
_TRUST = 0.5, 0.35
"""The chance that an everyday word, or a character, has one of its listed translations."""
_LEARNT_FROM = 8000
"""Segments, for the lexicon with which sentences are aligned again."""


class NotTranslated(InputError):
    """The corpus holds no text together with its translation."""


class MisalignedMemory(NotTranslated):
    """It was given as a translation memory, so even a report should say that it is none."""


@dataclass(frozen=True, eq=False)
class Bitext:
    corpus: ShardedCorpus
    units: Units
    segments: Segments
    untranslated: int
    """Segments that lack a side, or are in English on both."""
    left_out: int
    """Sentences of matched documents for which no counterpart was found."""
    unmatched: list[str]
    unrelated: list[str]
    """Files, or pairs of them, whose two languages do not translate each other."""

    @cached_property
    def lexicons(self) -> list[Lexicon]:
        workers = self.corpus.workers
        return [learn_lexicon(self.segments, self.units, level, workers) for level in LEVELS]

    @cached_property
    def termhood(self) -> Termhood:
        return Termhood.of(self.corpus, self.units)

    def tell(self) -> None:
        """Say what was aligned, and what was not."""
        if self.unmatched:
            warn(
                f"Passed over what has no match in the other language: {some(self.unmatched, 50)}."
            )
        if self.unrelated:
            warn(f"Passed over what seems to be no translation: {some(self.unrelated, 50)}.")
        passed = [counted(self.untranslated, "untranslated segment")] * bool(self.untranslated)
        passed += [f"{counted(self.left_out, 'sentence')} with no counterpart"] * bool(
            self.left_out
        )
        rest = f"; passed over {' and '.join(passed)}" if passed else ""
        LOG.info(f"Aligned {counted(self.segments.number, 'segment')}{rest}.")


def align(corpus: ShardedCorpus) -> Bitext:
    """Raises `NotTranslated`, quickly where no files match, if the corpus is not bilingual."""
    refuse_if_forked()
    matches = match_documents(corpus)
    if not matches.memories and not matches.files:
        raise NotTranslated(_why_no_match(corpus, matches))
    units = read_units(corpus)
    counts = _counts(matches, units)
    aligner = _Aligner(units, corpus.workers, same_words(counts) + everyday_links(units), counts)
    memories, files = aligner.memories(matches.memories), aligner.files(matches.files)
    segments = Segments.joined([memories.segments, files.segments])
    unrelated = memories.unrelated + files.unrelated
    translated = _is_chinese(segments.zh, units)
    if not translated.any():
        error = MisalignedMemory if memories.unrelated else NotTranslated
        raise error(_why_no_segments(unrelated))
    segments = segments.take(translated)
    segments = segments.take(np.argsort(segments.en.start, kind="stable"))
    passed_over = (
        matches.untranslated + int((~translated).sum()),
        memories.left_out + files.left_out,
    )
    return Bitext(corpus, units, segments, *passed_over, matches.unmatched, unrelated)


class _Found(NamedTuple):
    segments: Segments
    left_out: int
    unrelated: list[str]


@dataclass(frozen=True, eq=False)
class _Aligner:
    units: Units
    workers: Workers
    known: csr_array
    """The links that need no learning."""
    counts: list[Array]

    @cached_property
    def similarity(self) -> Similarity:
        return Similarity.of(self.known, self.counts, _TRUST)

    def memories(self, memories: dict[str, list[tuple[int, int]]]) -> _Found:
        """A long entry is cut into its sentences, but stays whole if they do not all match."""
        units, entries, unrelated = self.units, [], []
        for name, own in memories.items():
            if entries_translate(_whole(own, units), units, self.similarity):
                entries += own
            else:
                unrelated.append(name)
        whole = _whole(entries, units)
        long = (whole.en.sizes > _LONGEST_ENTRY[0]) | (whole.zh.sizes > _LONGEST_ENTRY[1])
        sides = split_sentences([Passage([en], [zh]) for en, zh in compress(entries, long)], units)
        aligned = align_passages(sides, self.similarity, units, self.workers)
        lacking = _left_out(aligned, sides, int(long.sum()))
        cut = long.copy()
        cut[long] = lacking == 0
        cut |= np.maximum(whole.en.sizes, whole.zh.sizes) > LONGEST_SENTENCE
        pieces = aligned.segments.take(cut[long].take(aligned.passage))
        segments = Segments.joined([whole.take(~cut), pieces])
        return _Found(segments, int(lacking[cut[long]].sum()), unrelated)

    def files(self, files: list[Match]) -> _Found:
        """Their sentences are aligned twice: by everyday words, and then by what that teaches."""
        sides = split_sentences([Passage(match.en, match.zh) for match in files], self.units)
        aligned = align_passages(sides, self.similarity, self.units, self.workers)
        related = passages_translate(aligned, sides, len(files))
        sides = [side.take(related.take(side.passage)) for side in sides]
        aligned = aligned.take(related.take(aligned.passage))
        sure = (aligned.sentences.sum(axis=0) == 2) & _is_chinese(aligned.segments.zh, self.units)
        if sure.any():
            similarity = self._learnt(aligned.take(sure))
            aligned = align_passages(sides, similarity, self.units, self.workers)
        unrelated = [match.name for match in compress(files, ~related)]
        return _Found(aligned.segments, int(_left_out(aligned, sides, len(files)).sum()), unrelated)

    def _learnt(self, aligned: Aligned) -> Similarity:
        sample = aligned.segments.take(slice(None, None, len(aligned.score) // _LEARNT_FROM + 1))
        links, seen = learn_links(sample, self.units, "stem", self.workers, rounds=1)
        # A link that was seen once would only confirm the alignment that it came from.
        links.data = (links.data - 1).clip(0)
        links.eliminate_zeros()
        trust = [
            ((1.5 * links.sum(axis=1 - side) + 2 * _TRUST[side]) / (seen[side] + 2)).clip(0, 0.8)
            for side in range(2)
        ]
        english, chinese = aligned.lengths.sum(axis=1) + 50
        return Similarity.of(self.known + links, self.counts, trust, np.log(chinese / english))


def _left_out(aligned: Aligned, sides: Sequence[Sentences], passages: int) -> Array:
    """How many sentences of each passage are in no segment."""
    given = np.bincount(np.concatenate([side.passage for side in sides]), minlength=passages)
    return np.asarray(given - np.bincount(aligned.passage, aligned.sentences.sum(axis=0), passages))


def _is_chinese(runs: Runs, units: Units) -> Array:
    """Not if it is English prose, though that may quote a heading that has been translated."""
    han, tag = units["han"], units["tag"]
    grammar = ~han & (tag >= FIRST_WORD) & (tag <= Tag.MODAL)
    return np.asarray(runs.total(han) > 2 * (runs.total(grammar) - 1).clip(0))


def _whole(entries: list[tuple[int, int]], units: Units) -> Segments:
    """Each English and Chinese document as one segment."""
    starts, sides = units.document_starts, np.array(entries, np.int64).reshape(-1, 2).T
    return Segments(*(Runs(starts.take(side) + 1, starts.take(side + 1)) for side in sides))


def _counts(matches: Matches, units: Units) -> list[Array]:
    """How often each stem occurs on each side."""
    counts, starts = [], units.document_starts
    for side in range(2):
        numbers = [entry[side] for entries in matches.memories.values() for entry in entries]
        numbers += [n for match in matches.files for n in (match.en, match.zh)[side]]
        documents = np.array(numbers)
        counts.append(count_words(Runs(starts[documents], starts[documents + 1]), units, "stem"))
    return counts


def _why_no_match(corpus: ShardedCorpus, matches: Matches) -> str:
    letters = corpus.letters
    if not corpus.words:
        cause = "The input has no words."
    elif matches.untranslated and not matches.unmatched:
        cause = "No segment has English on one side and Chinese on the other."
    elif min(letters.chinese, letters.english) * 20 <= max(letters.chinese, letters.english):
        cause = (
            f"The input is all in {'Chinese' if letters.chinese > letters.english else 'English'}."
        )
    else:
        return (
            f"No file could be matched with a translation: {some(matches.unmatched)}. Name each "
            "two alike but for a mark of language, as in en/guide.docx and zh/guide.docx, or "
            "guide.en.md and guide.zh.md."
        )
    return (
        f"{cause} Pairing needs both Chinese and English: give a translation memory, or "
        "documents together with their translations. In a table, head the columns en and zh."
    )


def _why_no_segments(unrelated: list[str]) -> str:
    if not unrelated:
        return "The Chinese files are still in English, so there is nothing to pair."
    return (
        f"The Chinese and the English do not seem to be translations of each other in "
        f"{some(unrelated)}. Check that the files belong together, and that a table's rows line up."
    )

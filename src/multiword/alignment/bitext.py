"""From a corpus to the segments in it that translate each other."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from multiword.alignment.documents import Matches, match_documents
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
from multiword.alignment.units import Units, read_units
from multiword.alignment.words import LEVELS, count_words, learn_lexicon, learn_links
from multiword.arrays import Array
from multiword.corpus.stored import ShardedCorpus
from multiword.errors import InputError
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

    def tell(self) -> None:
        """Say what was aligned, and what was not."""
        if self.unmatched:
            warn(f"Found no file in the other language to match {some(self.unmatched, 20)}.")
        if self.unrelated:
            warn(f"Passed over what seems to be no translation: {some(self.unrelated, 20)}.")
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
    units, workers = read_units(corpus), corpus.workers
    counts = _counts(matches, units)
    known = same_words(counts) + everyday_links(units)
    similarity = Similarity.of(known, counts, _TRUST)

    memories = {name: np.array(entries) for name, entries in matches.memories.items()}
    unrelated = [
        name
        for name, entries in memories.items()
        if not entries_translate(_whole(entries, units), units, similarity)
    ]
    entries = np.vstack(
        [np.zeros((0, 2), int), *(memories[n] for n in memories if n not in unrelated)]
    )
    whole = _whole(entries, units)
    long = (whole.en.sizes > _LONGEST_ENTRY[0]) | (whole.zh.sizes > _LONGEST_ENTRY[1])
    passages = [Passage(match.en, match.zh) for match in matches.files]
    passages += [Passage([en], [zh]) for en, zh in entries[long].tolist()]
    found, untranslated, left_out, files = [whole.take(~long)], 0, 0, len(matches.files)

    sides = split_sentences(passages, units)
    aligned = align_passages(*sides, similarity, units, workers)
    related = np.ones(len(passages), bool)
    related[:files] = passages_translate(aligned, sides, files)
    unrelated += [match.name for match, ok in zip(matches.files, related, strict=False) if not ok]
    if related[:files].any():
        sides = _of_passages(sides, related)
        kept = aligned.take(related.take(aligned.passage) & aligned.translated)
        similarity = _learnt(kept, found[0], known, counts, units, workers)
        aligned = align_passages(*sides, similarity, units, workers)
    # An entry that does not part cleanly stays whole, unless it is too long for that.
    lacking = sum(np.bincount(s.passage, minlength=len(passages)) for s in sides)
    lacking -= np.bincount(aligned.passage, aligned.sentences.sum(axis=0), len(passages)).astype(
        int
    )
    whole = whole.take(long)
    stays = (lacking[files:] > 0) & (np.maximum(whole.en.sizes, whole.zh.sizes) <= LONGEST_SENTENCE)
    related[files:] = ~stays
    aligned = aligned.take(related.take(aligned.passage))
    found += [whole.take(stays), aligned.segments.take(aligned.translated)]
    untranslated = matches.untranslated + int((~aligned.translated).sum())
    left_out = int(lacking[related].sum())

    segments = Segments.joined(found)
    if not segments.number:
        raise NotTranslated(_why_no_segments(unrelated))
    segments = segments.take(np.argsort(segments.en.start, kind="stable"))
    return Bitext(corpus, units, segments, untranslated, left_out, matches.unmatched, unrelated)


def _whole(documents: Array, units: Units) -> Segments:
    """Rows of an English and a Chinese document, each as one segment."""
    starts = units.document_starts
    return Segments(*(Runs(starts.take(side) + 1, starts.take(side + 1)) for side in documents.T))


def _counts(matches: Matches, units: Units) -> list[Array]:
    """How often each stem occurs on each side."""
    counts, starts = [], units.document_starts
    for side in range(2):
        numbers = [entry[side] for entries in matches.memories.values() for entry in entries]
        numbers += [n for match in matches.files for n in (match.en, match.zh)[side]]
        documents = np.array(numbers)
        counts.append(count_words(Runs(starts[documents], starts[documents + 1]), units, "stem"))
    return counts


def _of_passages(sides: tuple[Sentences, Sentences], kept: Array) -> tuple[Sentences, Sentences]:
    en, zh = (side.take(kept.take(side.passage)) for side in sides)
    return en, zh


def _learnt(
    aligned: Aligned,
    entries: Segments,
    known: csr_array,
    counts: list[Array],
    units: Units,
    workers: Workers,
) -> Similarity:
    """What a first alignment of the sentences teaches about this text's words and lengths."""
    segments = Segments.joined([entries, aligned.segments.take(aligned.sentences.sum(axis=0) == 2)])
    segments = segments.take(slice(None, None, segments.number // _LEARNT_FROM + 1))
    if not segments.number:
        return Similarity.of(known, counts, _TRUST)
    links, seen = learn_links(segments, units, "stem", workers, rounds=1)
    # A link that was seen once would only confirm the alignment that it came from.
    links.data = (links.data - 1).clip(0)
    links.eliminate_zeros()
    trust = [
        ((links.sum(axis=1 - side) * 1.5 + 2 * _TRUST[side]) / (seen[side] + 2)).clip(0, 0.8)
        for side in range(2)
    ]
    english, chinese = aligned.lengths.sum(axis=1) + 50
    return Similarity.of(known + links, counts, trust, float(np.log(chinese / english)))


def _why_no_match(corpus: ShardedCorpus, matches: Matches) -> str:
    letters = corpus.letters
    if matches.untranslated and not matches.unmatched:
        cause = f"No segment has both languages ({matches.untranslated:,} are untranslated)."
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
        "documents together with their translations."
    )


def _why_no_segments(unrelated: list[str]) -> str:
    if not unrelated:
        return "The Chinese files are still in English, so there is nothing to pair."
    return (
        f"The Chinese and the English do not seem to be translations of each other in "
        f"{some(unrelated)}. Check that the files belong together, and that a table's rows line up."
    )

"""From occurrences to one vector for each candidate."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.extraction.contextual.encoder import Encoder
from multiword.extraction.contextual.models import WIDTH
from multiword.options.input import Progress
from multiword.runtime.threads import in_threads

PARTS = 5
"""An occurrence's vector joins those of its first and last piece, of the pieces before and
after it, and the mean of its pieces."""
_BATCH_PIECES = 512


class _Passage(NamedTuple):
    pieces: list[int]
    # For each occurrence: its candidate, and its first and last piece.
    terms: Array
    first: Array
    last: Array


def mean_vectors(
    occurrences: pl.DataFrame, encoder: Encoder, threads: int, progress: Progress | None
) -> tuple[Array, Array, Array]:
    """The candidates that could be read, their mean vectors, and from how many occurrences."""
    by_text = occurrences.group_by("text").agg("term", "start", "end").sort("text")
    passages = [_locate(encoder, *passage) for passage in by_text.iter_rows()]
    terms, seen = np.unique(np.concatenate([p.terms for p in passages]), return_counts=True)
    means = np.zeros((len(terms), PARTS * WIDTH), np.float16)
    batches = list(_batches(passages))
    for done, (found, vectors) in enumerate(in_threads(threads, _read, batches, encoder), 1):
        rows = terms.searchsorted(found)
        for row, share in zip(rows, vectors / seen[rows, None].astype(np.float32), strict=True):
            means[row] += share
        if progress:
            progress("Reading sentences", done, len(batches))
    return terms, means, seen


def _locate(
    encoder: Encoder, text: str, terms: list[int], start: list[int], end: list[int]
) -> _Passage:
    pieces, places = encoder.split(text)
    first = places[:, 1].searchsorted(start, "right") + 1  # piece 0 is the opening mark
    last = places[:, 0].searchsorted(end)
    whole = np.array(end) <= places[:, 1].max(initial=0)  # and not past where it was cut short
    kept = whole & (first <= last)
    return _Passage(pieces, np.array(terms)[kept], first[kept], last[kept])


def _batches(passages: Sequence[_Passage]) -> Iterator[Sequence[_Passage]]:
    """Passages of like length go together, so that little is padding."""
    waiting = sorted(passages, key=lambda passage: len(passage.pieces))
    while waiting:
        size = _BATCH_PIECES // len(waiting[-1].pieces)
        yield waiting[-size:]
        del waiting[-size:]


def _read(batch: Sequence[_Passage], encoder: Encoder) -> tuple[Array, Array]:
    found = []
    encoded = encoder.encode([passage.pieces for passage in batch])
    for (_, _, first, last), vectors in zip(batch, encoded, strict=True):
        sums = np.cumsum(vectors, axis=0, dtype=np.float32)
        mean = (sums[last] - sums[first - 1]) / (last - first + 1).astype(np.float32)[:, None]
        found.append(np.hstack([*(vectors[at] for at in (first, last, first - 1, last + 1)), mean]))
    return np.concatenate([passage.terms for passage in batch]), np.vstack(found)

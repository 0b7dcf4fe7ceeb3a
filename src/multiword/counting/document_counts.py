"""How often each term of a list occurs in each document."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class DocumentCounts:
    """A sparse terms-by-documents matrix in compressed rows, with the documents' lengths.

    Term t occurs `counts[i]` times in document `documents[i]`, for each i from `starts[t]` up
    to `starts[t + 1]`. Documents ascend within a term and every count is above zero.
    `lengths` holds the words in every document of the corpus, empty ones included.
    """

    starts: NDArray[np.int64]
    documents: NDArray[np.int32]
    counts: NDArray[np.int32]
    lengths: NDArray[np.int64]

    def __len__(self) -> int:
        """The number of terms."""
        return len(self.starts) - 1

    def terms(self) -> NDArray[np.int64]:
        """The term of each entry of `documents` and `counts`."""
        return np.repeat(np.arange(len(self), dtype=np.int64), np.diff(self.starts))

    def slice(self, start: int, stop: int) -> "DocumentCounts":
        """The terms from `start` up to `stop`, sharing this matrix's memory."""
        starts = self.starts[start : stop + 1]
        entries = slice(starts[0], starts[-1])
        return DocumentCounts(
            starts - starts[0], self.documents[entries], self.counts[entries], self.lengths
        )

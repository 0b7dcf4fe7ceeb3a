"""How often each term of a list occurs in each document."""

from dataclasses import dataclass

from multiword.arrays import Array
from multiword.counting.runs import Runs


@dataclass(frozen=True, eq=False)
class DocumentCounts(Runs):
    """A sparse terms-by-documents matrix in compressed rows, with the documents' lengths.

    Term t occurs `counts[i]` times in document `documents[i]`, for each i from `starts[t]` up
    to `starts[t + 1]`. Documents ascend within a term and every count is above zero.
    `lengths` holds the words in every document of the corpus, empty ones included.
    """

    documents: Array
    counts: Array
    lengths: Array

    def slice(self, start: int, stop: int) -> "DocumentCounts":
        """The terms from `start` up to `stop`, sharing this matrix's memory."""
        starts = self.starts[start : stop + 1]
        entries = slice(starts[0], starts[-1])
        return DocumentCounts(
            starts - starts[0], self.documents[entries], self.counts[entries], self.lengths
        )

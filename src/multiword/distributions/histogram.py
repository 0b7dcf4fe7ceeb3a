"""One term's documents by count, with no corpus behind it."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from multiword.errors import InputError

MAX_COUNT = 100_000
MAX_DOCUMENTS = 10**10
# The documents of a histogram are taken to be equal and so long that a binomial is a Poisson.
LONG_DOCUMENT = 10**9

_FORM = "Write count:documents pairs of whole numbers, such as 0:165,1:9,3:2."


@dataclass(frozen=True)
class Histogram:
    """`documents[k]` documents hold the term exactly k times."""

    documents: Mapping[int, int]

    def __post_init__(self) -> None:
        for count, documents in self.documents.items():
            if not (0 <= count <= MAX_COUNT and 0 <= documents <= MAX_DOCUMENTS):
                raise InputError(
                    f"The histogram's pair {count}:{documents} is out of range: counts run from "
                    f"0 to {MAX_COUNT:,} and documents from 0 to {MAX_DOCUMENTS:,}."
                )
            if count % 1 or documents % 1:
                raise InputError(f"The histogram has the pair {count}:{documents}. {_FORM}")
        if sum(self.documents.values()) > MAX_DOCUMENTS:
            raise InputError(f"A histogram can hold {MAX_DOCUMENTS:,} documents at most.")
        if not any(count and documents for count, documents in self.documents.items()):
            raise InputError(f"The term occurs in no document of the histogram. {_FORM}")

    def __len__(self) -> int:
        """The number of terms, as for `DocumentCounts`."""
        return 1


def parse_histogram(text: str) -> Histogram:
    """Read `0:165,1:9,3:2`. Spaces, semicolons and full-width forms are accepted too."""
    plain = ":".join(part.strip() for part in unicodedata.normalize("NFKC", text).split(":"))
    documents: dict[int, int] = {}
    for pair in re.findall(r"[^\s,;、]+", plain):
        match = re.fullmatch(r"([0-9]{1,18}):([0-9]{1,18})", pair)
        if not match:
            raise InputError(f"Cannot read {pair[:40]!r} in the histogram. {_FORM}")
        if int(match[1]) in documents:
            raise InputError(f"The histogram gives the count {match[1]} twice. Give it once.")
        documents[int(match[1])] = int(match[2])
    return Histogram(documents)

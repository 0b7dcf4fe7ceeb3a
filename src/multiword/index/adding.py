"""Telling from two document tables what they share.

A document is known by its file and its text, never by its text alone. Two files are one if they
lie in the same place. A file that was moved has a new place, and is known by its name together with
most of its documents; without that rule, a copied project would be counted twice.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from multiword.arrays import Array
from multiword.corpus.documents import DocumentTable
from multiword.errors import InputError
from multiword.reading.document import Origin


def new_documents(held: DocumentTable, offered: DocumentTable) -> Array:
    """Whether each offered document is not yet held. An edited file is refused."""
    known: dict[Origin, Counter[int]] = defaultdict(Counter)
    for old, file in _same_files(held, offered):
        known[file] += _texts(held, old)
        if file.place and (gone := (_texts(held, old) - _texts(offered, file)).total()):
            raise InputError(
                f"{file.name} has changed since it was indexed: {gone:,} of its documents are "
                "edited or gone, and `add` would count both versions. Make the index again without "
                "`add` or, if this is a new file in the old one's place, give it a name of its own."
            )
    new = np.ones(len(offered), bool)
    for file, left in known.items():
        numbers = offered.files[file]
        for number, text in zip(numbers.tolist(), offered.digests[numbers].tolist(), strict=True):
            new[number] = left[text] <= 0  # a text that is held twice accounts for two, no more
            left[text] -= 1
    return new


def superseded(old: DocumentTable, new: DocumentTable) -> Array:
    """Whether each old document's file is among the new ones."""
    found = np.zeros(len(old), bool)
    for file, _ in _same_files(old, new):
        found[old.files[file]] = bool(file.place)
    return found


def lost_documents(old: DocumentTable, new: DocumentTable, filtered: bool) -> list[str]:
    """The names of old documents whose text is gone, unless their whole file was read again."""
    lost = ~np.isin(old.digests, new.digests) & (filtered or ~superseded(old, new))
    return [old.names[number] for number in np.flatnonzero(lost).tolist()]


def _texts(table: DocumentTable, file: Origin) -> Counter[int]:
    return Counter(table.digests[table.files[file]].tolist())


def _same_files(old: DocumentTable, new: DocumentTable) -> Iterator[tuple[Origin, Origin]]:
    """Each old file that is among the new ones, with that one. All streams are one file."""
    by_place = {file.place: file for file in new.files}
    by_name, by_ending = defaultdict(list), defaultdict(list)
    for file in new.files:
        by_name[file.name].append(file)
        for ending in _endings(file.name):
            by_ending[ending].append(file)
    for file in old.files:
        if file.place in by_place:
            yield file, by_place[file.place]
            continue
        # A name is a path from the inputs' common folder, so either may be the longer.
        shorter = (other for ending in _endings(file.name) for other in by_name[ending])
        for other in (*by_ending[file.name], *shorter):
            if 2 * (_texts(old, file) & _texts(new, other)).total() > len(old.files[file]):
                yield file, other
                break


def _endings(name: str) -> list[str]:
    steps = name.split("/")
    return ["/".join(steps[at:]) for at in range(len(steps))]

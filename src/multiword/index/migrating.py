"""Reading the indexes of earlier formats."""

import json
from itertools import pairwise

import numpy as np

from multiword.corpus.building import TextKeeper
from multiword.corpus.parts import Part
from multiword.corpus.stored import ShardedCorpus
from multiword.reading.document import Document, Origin, TaggedWord
from multiword.runtime.tables import Table


def from_version_1(corpus: ShardedCorpus, origins: Table) -> ShardedCorpus:
    """It had no document table, only one list of its files and how many documents each gave."""
    files = json.loads(origins.load()["utf8_origins"].tobytes())
    ends = np.cumsum([documents for _, documents, _ in files])
    keep, shards = TextKeeper(corpus.tokenizer, corpus.workers.store), []
    for shard in (stored.open() for stored in corpus.shards):
        bounds = pairwise([*shard.part_start.tolist(), len(shard.text)])
        tagged = shard.listed("utf8_tagged") or [None] * len(shard.part_names)
        file = np.searchsorted(ends, shard.part_document, "right")
        parts = []
        for at, (start, end) in enumerate(bounds):
            name, _, place = files[file[at]]
            words = tagged[at] and list(map(TaggedWord._make, tagged[at]))
            text, origin = shard.text[start : end - 1], Origin(name, place)
            document = Document(shard.part_names[at], text, words, origin=origin)
            parts.append(Part(document, int(shard.part_offset[at])))
        shards.append(keep(parts))
    return ShardedCorpus.of(shards, corpus.tokenizer, corpus.workers)

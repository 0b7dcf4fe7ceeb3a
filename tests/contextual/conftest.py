import re
import zlib
from functools import cache

import numpy as np
import pytest

from multiword.extraction.contextual import evidence
from multiword.extraction.contextual.models import WIDTH


@cache
def vector_of(piece):
    return np.random.default_rng(piece).standard_normal(WIDTH, np.float32)


class Toy:
    """Stands in for an encoder. A piece has up to four letters; its vector hints at the next."""

    def __init__(self, *_):
        pass

    def split(self, text):
        found = list(re.finditer(r"[a-zA-Z]{1,4}|\S", text))[:254]
        pieces = [zlib.crc32(piece[0].encode()) for piece in found]
        return [0, *pieces, 1], np.array([piece.span() for piece in found]).reshape(-1, 2)

    def encode(self, batch):
        own = [np.array(list(map(vector_of, pieces))) for pieces in batch]
        return [vectors + np.roll(vectors, -1, axis=0) / 4 for vectors in own]


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setattr(evidence, "Encoder", Toy)
    return Toy()

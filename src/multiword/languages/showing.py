"""Text as a reader sees it, for terms and examples."""

from unicodedata import normalize

import numpy as np

from multiword.arrays import Array
from multiword.languages.characters import LIGATURES, encode, ordinary

_LETTERS = str.maketrans({ligature: normalize("NFKC", ligature) for ligature in LIGATURES})


def shown_codes(text: str) -> Array:
    """A code point for each of the text's, with radicals as ordinary characters."""
    codes = encode(text).copy()
    for first, last in ((0x2E80, 0x2FD5), (0xF900, 0xFAFF)):  # radicals, compatibility ideographs
        at = np.flatnonzero(codes - np.uint32(first) <= last - first)
        odd, which = np.unique(codes[at], return_inverse=True)
        codes[at] = encode("".join(ordinary(chr(code)) for code in odd.tolist()))[which]
    return codes


def without_ligatures(texts: list[str]) -> list[str]:
    whole = "".join(texts)
    if any(ligature in whole for ligature in LIGATURES):
        return [text.translate(_LETTERS) for text in texts]
    return texts

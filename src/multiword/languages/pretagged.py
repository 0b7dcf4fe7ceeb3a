"""Following the words and tags that another tool gave a text."""

from collections.abc import Sequence

import numpy as np

from multiword.arrays import Array
from multiword.languages.tags import FIRST_NOUN, FIRST_WORD, Tag, tag_set
from multiword.reading.document import Document

_UNIVERSAL: dict[str, tuple[Tag, ...]] = {
    "NOUN": (Tag.NOUN, *(tag for tag in Tag if tag >= FIRST_NOUN)),
    "PROPN": (Tag.PROPER, Tag.SYMBOL),
    "VERB": (Tag.VERB, Tag.FINITE_VERB, Tag.PARTICIPLE, Tag.GERUND, Tag.LIGHT_VERB, Tag.AUXILIARY),
    "ADJ": (Tag.ADJECTIVE, Tag.ATTRIBUTE, Tag.VAGUE, Tag.DETERMINER),
    "ADV": (Tag.ADVERB, Tag.PARTICLE, Tag.PREFIX),
    "ADP": (Tag.PREPOSITION, Tag.OF, Tag.TO, Tag.PLACE, Tag.PREFIX),
    "AUX": (Tag.AUXILIARY, Tag.MODAL),
    "CCONJ": (Tag.CONJUNCTION,),
    "SCONJ": (Tag.CONJUNCTION,),
    "DET": (Tag.DETERMINER,),
    "PRON": (Tag.PRONOUN, Tag.DETERMINER),
    "NUM": (Tag.NUMBER, Tag.DIGIT, Tag.MEASURE),
}
"""For each Universal POS tag, the classes that agree with it; the first is the default."""
_TAG_NUMBERS = {name: number for number, name in enumerate(_UNIVERSAL)}


def given_words(documents: Sequence[Document], text_starts: Array) -> Array:
    """A row for each word that another tagger found: its start, its end and its tag's number."""
    rows = [
        (offset + word.start, offset + word.end, _TAG_NUMBERS.get(word.tag, -1))
        for document, offset in zip(documents, text_starts.tolist(), strict=False)
        for word in document.words or ()
    ]
    return np.array(rows, np.int64).reshape(-1, 3)


def adopt_tags(tag: Array, start: Array, given: Array) -> None:
    """Overrule each tag that disagrees with the given one."""
    row = np.searchsorted(given[:, 0], start, "right") - 1
    covered = (row >= 0) & (start < given[row, 1]) & (tag >= FIRST_WORD)
    for number, agreeing in enumerate(_UNIVERSAL.values()):
        tag[covered & (given[row, 2] == number) & ~tag_set(*agreeing).take(tag)] = agreeing[0]

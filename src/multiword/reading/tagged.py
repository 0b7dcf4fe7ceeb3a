"""Other taggers' words: their tags as Universal POS tags, and the text that they came from."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from multiword.reading.document import Document, TaggedWord
from multiword.script import HAN_OR_PUNCTUATION

_HAN = re.compile(f"[{HAN_OR_PUNCTUATION}]")
_UNIVERSAL = {
    # Universal: (ICTCLAS, Peking University and jieba; the Penn English and Chinese Treebanks)
    "NOUN": ("n vn an j l s t g k", "NN NNS NT M"),
    "PROPN": ("nr ns nt nz nx", "NNP NNPS NR"),
    "VERB": ("v i", "VB VBD VBG VBN VBP VBZ VV VE"),
    "AUX": ("vshi", "MD VC"),
    "ADJ": ("a b z h", "JJ JJR JJS VA AFX"),
    "ADV": ("d ad vd", "RB RBR RBS WRB AD"),
    "PRON": ("r", "PRP PRP$ WP WP$ EX PN"),
    "DET": ("", "DT PDT WDT"),
    "ADP": ("p f", "IN RP P LC BA LB SB"),
    "NUM": ("m q", "CD OD"),
    "CCONJ": ("c", "CC"),
    "SCONJ": ("", "CS"),
    "PART": ("u y", "TO POS DEC DEG DER DEV AS SP ETC MSP"),
    "INTJ": ("e o", "UH IJ ON"),
    "PUNCT": ("w", ". , : `` '' ( ) -LRB- -RRB- HYPH NFP PU"),
    "SYM": ("", "$ #"),
    "X": ("x eng", "FW LS"),
}
_ICTCLAS = {tag: name for name, (tags, _) in _UNIVERSAL.items() for tag in tags.split()}
_PENN = {tag: name for name, (_, tags) in _UNIVERSAL.items() for tag in (name, *tags.split())}


@lru_cache(maxsize=1024)
def known(tag: str) -> str | None:
    """The Universal tag for `tag`, if it belongs to a tag set that is read."""
    if tag in _PENN:
        return _PENN[tag]
    # An ICTCLAS tag refines the one that it starts with: nrf is a kind of nr, ude1 of u.
    tag = tag.lower() if tag[1:] == "g" else tag
    return next((_ICTCLAS[tag[:n]] for n in (4, 3, 2, 1) if tag[:n] in _ICTCLAS), None)


def universal(tag: str, word: str) -> str:
    found = known(tag) or "X"
    return "PUNCT" if found == "X" and not any(map(str.isalnum, word)) else found


class Token(NamedTuple):
    form: str
    tag: str
    space_after: bool = True


def document_of(name: str, sentences: Iterable[Sequence[Token]]) -> Document:
    """Each sentence becomes a paragraph. No space is put beside a Chinese character."""
    pieces: list[str] = []
    words: list[TaggedWord] = []
    end = 0
    for sentence in sentences:
        gap = "\n\n" if pieces else ""
        for form, tag, space_after in sentence:
            if gap == " " and _HAN.match(form):
                gap = ""
            start = end + len(gap)
            end = start + len(form)
            pieces.append(gap + form)
            words.append(TaggedWord(start, end, tag))
            gap = " " if space_after and not _HAN.match(form[-1:]) else ""
    return Document(name, "".join(pieces), words)

"""Marking a term list in text: as spans of the source, and as single tokens."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import orjson

from multiword.arrays import Array, ranges
from multiword.corpus.shard import Shard
from multiword.counting.matching import Matcher, Matches
from multiword.errors import InputError
from multiword.languages.chinese import close_up
from multiword.languages.strings import each
from multiword.languages.tags import FIRST_WORD, Gap
from multiword.options.analyses import TokenOptions

_CONTROLS = "".join(map(chr, (*range(32), *range(127, 160))))


class Span(NamedTuple):
    """`text[start:end]` is an occurrence of `term`, which is spelt as in the list."""

    start: int
    end: int
    term: str


@dataclass(frozen=True, eq=False, slots=True)
class Annotation:
    """One document, with its terms marked."""

    name: str
    text: str
    tokens: list[str]
    """Its words and marks, in which each term is one token."""
    marks: Array
    """A row for each span: its start, its end, and its place in `terms`. Kept as an array,
    because millions of small lists would keep the garbage collector busy."""
    terms: tuple[str, ...]
    """The whole list, which all documents share."""

    @property
    def spans(self) -> list[Span]:
        """Where the terms are in `text`: in order, and never overlapping."""
        return [Span(start, end, self.terms[term]) for start, end, term in self.marks.tolist()]

    def to_json(self) -> bytes:
        """One line, with the document's `id`, `text` and `spans`."""
        spans = [
            {"start": start, "end": end, "term": term, "text": self.text[start:end]}
            for start, end, term in self.spans
        ]
        return orjson.dumps({"id": self.name, "text": self.text, "spans": spans})

    def __repr__(self) -> str:
        return f"<Annotation of {self.name!r}: {len(self.marks):,} spans>"


@dataclass(frozen=True, eq=False)
class Annotator:
    """A term list, and how tokens are to be written."""

    matcher: Matcher
    joined: Array
    """Each term as a token."""
    joiner: str
    lowercase: bool
    words_only: bool

    @classmethod
    def of(cls, matcher: Matcher, options: TokenOptions) -> "Annotator":
        if not options.joiner.isprintable():
            raise InputError("`joiner` must be printable, such as _ or -.")
        spelt = map(str.lower, matcher.terms) if options.lowercase else matcher.terms
        joined = [close_up(term).replace(" ", options.joiner) for term in spelt]
        how = options.joiner, options.lowercase, options.words_only
        return cls(matcher, np.array(joined, object), *how)


def longest_matches(found: Matches) -> Matches:
    """Reading from the left, the longest term at each place that no earlier one covers."""
    order = np.argsort(found.start << 32 | (0xFFFFFFFF - found.end))
    following = np.searchsorted(found.start.take(order), found.end.take(order)).tolist()
    chosen, at, total = [], 0, len(order)
    while at < total:
        chosen.append(at)
        at = following[at]
    rows = order.take(np.array(chosen, np.intp))
    return Matches(*(column.take(rows) for column in found))


def annotate_parts(shard: Shard, annotator: Annotator) -> tuple[list[bool], list[Annotation]]:
    """Whether each part of the shard begins a document, and each one's annotation."""
    found = longest_matches(annotator.matcher.find(shard))
    tokens, places = _tokens(shard, found, annotator)
    marks = np.column_stack([*shard.offsets(found.start, found.end), found.term])
    text, terms = shard.text, annotator.matcher.terms
    parts = zip(
        shard.part_names,
        pairwise([*shard.part_start.tolist(), len(text)]),
        pairwise(places.searchsorted(shard.part_token).tolist()),
        pairwise(found.start.searchsorted(shard.part_token).tolist()),
        strict=True,
    )
    return (shard.part_offset == 0).tolist(), [
        Annotation(name, text[a : b - 1], tokens[c:d].tolist(), marks[e:f], terms)
        for name, (a, b), (c, d), (e, f) in parts
    ]


def _tokens(shard: Shard, found: Matches, annotator: Annotator) -> tuple[Array, Array]:
    """The tokens to write, and where in the shard each begins."""
    written = list(map(str.lower, shard.written)) if annotator.lowercase else shard.written
    spelt = np.array(written, object)
    for at in np.flatnonzero(each(str.__contains__, spelt, bool, " ")).tolist():
        spelt[at] = spelt[at].replace(" ", annotator.joiner)  # poly(vinyl chloride)
    tokens = spelt.take(shard.word)
    if annotator.words_only:
        kept = shard.tag >= FIRST_WORD
    else:
        inked = np.ones(len(written), bool)
        marks = np.flatnonzero(shard.word_tag < FIRST_WORD).tolist()
        inked[marks] = [bool(written[at].strip(_CONTROLS).strip()) for at in marks]
        kept = inked.take(shard.word)

    # A hyphenated word stays whole. Terms never begin or end inside one.
    tail = shard.gap == Gap.HYPHEN.value
    edges = np.flatnonzero(tail[1:] != tail[:-1]).tolist()
    for head, last in zip(edges[::2], edges[1::2], strict=True):
        tokens[head] = "-".join(tokens[head : last + 1].tolist())
    kept &= ~tail

    kept[ranges(found.start, found.end)] = False
    kept[found.start] = True
    tokens[found.start] = annotator.joined.take(found.term)
    places = np.flatnonzero(kept)
    return tokens.take(places), places


def whole_documents(shards: Iterable[tuple[list[bool], list[Annotation]]]) -> Iterator[Annotation]:
    """Put the parts of each long document together again."""
    held: list[Annotation] = []
    for shard in shards:
        for begins, part in zip(*shard, strict=True):
            if begins and held:
                yield _joined(held)
                held = []
            held.append(part)
    if held:
        yield _joined(held)


def _joined(parts: list[Annotation]) -> Annotation:
    if len(parts) == 1:
        return parts[0]
    return Annotation(
        parts[0].name,
        "".join(part.text for part in parts),
        [token for part in parts for token in part.tokens],
        np.concatenate([part.marks for part in parts]),
        parts[0].terms,
    )

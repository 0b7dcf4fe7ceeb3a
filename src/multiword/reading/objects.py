"""Documents from Python objects."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from multiword.errors import InputError
from multiword.reading.decoding import without_surrogates
from multiword.reading.document import Document, TaggedWord


def from_texts(texts: Iterable[str] | Mapping[Any, str]) -> Iterator[Document]:
    """Make a document of each text, named by its position from 0, or by its key in a mapping."""
    if isinstance(texts, str | bytes):
        raise InputError(
            "Expected a list of texts, not one string. "
            "Pass [text] for one text, or use Corpus.from_files for a path."
        )
    if hasattr(type(texts), "columns"):  # iterating over a table would give its headings
        raise InputError("Expected texts, not a table. Pass one column, as in table['text'].")
    if not isinstance(texts, Iterable):
        raise InputError(
            f"Expected a list of texts, not {type(texts).__name__}. "
            "Use Corpus.from_files for a path."
        )
    named = texts.items() if isinstance(texts, Mapping) else enumerate(texts)
    return (_document(name, text) for name, text in named)


def _document(name: object, text: object) -> Document:
    if isinstance(text, str):
        return Document(without_surrogates(str(name)), without_surrogates(str(text)))
    if isinstance(text, Document):
        return text._replace(text=without_surrogates(text.text))
    if text is None or re.fullmatch("nan|<NA>|NaT", str(text)):
        raise InputError(
            f"The text at position {name} is missing ({text}). Drop it, or replace it with ''."
        )
    raise InputError(
        f"The text at position {name} is of type {type(text).__name__}, not str. "
        "Pass strings, or use Corpus.from_files for paths."
    )


def from_spacy(docs: Iterable[Any]) -> Iterator[Document]:
    """Keep the words and tags of spaCy `Doc`s. Offsets count characters of `doc.text`."""
    from multiword.reading.tagged import universal  # slow to import

    several: Iterable[Any] = [docs] if hasattr(docs, "has_annotation") else docs
    for position, doc in enumerate(several):
        if not hasattr(doc, "has_annotation"):
            raise InputError(
                f"The item at position {position} is not a spaCy Doc. Pass nlp.pipe(texts)."
            )
        tokens = [token for token in doc if not token.is_space]
        if tokens and not (doc.has_annotation("POS") or doc.has_annotation("TAG")):
            raise InputError(
                f"The Doc at position {position} has no part-of-speech tags. "
                "Use a pipeline with a tagger, or pass the texts to Corpus.from_texts."
            )
        words = [
            TaggedWord(t.idx, t.idx + len(t), t.pos_ or universal(t.tag_, t.text)) for t in tokens
        ]
        yield Document(str(position), without_surrogates(doc.text), words)

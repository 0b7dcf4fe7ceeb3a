"""The spaCy component `multiword_terms`, which spaCy finds through its entry point."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from multiword.api.annotate import TermTokenizer
from multiword.api.lists import terms_in
from multiword.errors import install_hint
from multiword.export.files import save_bytes
from multiword.options import StrPath, TermList, files_among

try:
    from spacy.language import Language
    from spacy.tokens import Doc
except ModuleNotFoundError as error:
    raise ImportError(f"This component needs spaCy. {install_hint('spacy')}") from error


class TermSpans:
    """Sets `doc.spans[spans_key]`. Each span's `id_` is its term, as the list spells it."""

    def __init__(
        self, terms: TermList, dictionary: TermList | None, exact: bool, spans_key: str, label: str
    ) -> None:
        self._lists = terms, dictionary
        # Read now, and not in each process of `nlp.pipe`. A saved pipeline has its own copy of
        # the lists, so it loads without their files.
        if all(path.exists() for path in files_among(terms, dictionary)):
            self._lists = terms_in(terms), terms_in(dictionary)
        self.exact = exact
        self.spans_key = spans_key
        self.label = label

    @cached_property
    def tokenizer(self) -> TermTokenizer:
        terms, dictionary = self._lists
        return TermTokenizer(terms, exact=self.exact, dictionary=dictionary)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        terms, dictionary = self._lists
        return json.dumps([terms_in(terms), terms_in(dictionary)]).encode()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "TermSpans":
        terms, dictionary = json.loads(data)
        self._lists = terms, dictionary
        vars(self).pop("tokenizer", None)
        return self

    def to_disk(self, path: StrPath, *, exclude: Iterable[str] = ()) -> None:
        save_bytes(self.to_bytes(), path)

    def from_disk(self, path: StrPath, *, exclude: Iterable[str] = ()) -> "TermSpans":
        return self.from_bytes(Path(path).read_bytes())

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        docs = iter(docs)
        while batch := list(islice(docs, batch_size)):
            annotations = self.tokenizer.annotate([doc.text for doc in batch])
            for doc, annotation in zip(batch, annotations, strict=True):
                # Where spaCy cuts words elsewhere, a span takes the whole tokens that it touches.
                spans = (
                    doc.char_span(start, end, self.label, alignment_mode="expand", span_id=term)
                    for start, end, term in annotation.spans
                )
                doc.spans[self.spans_key] = [span for span in spans if span is not None]
                yield doc


@Language.factory(
    "multiword_terms",
    default_config={"spans_key": "terms", "label": "TERM", "exact": False, "dictionary": None},
    assigns=["doc.spans"],
)
def make_term_spans(
    nlp: Language,
    name: str,
    terms: list[str] | str,
    spans_key: str,
    label: str,
    exact: bool,
    dictionary: list[str] | str | None,
) -> TermSpans:
    """`terms` is a list or the path of one. Either way, the terms are saved with the pipeline."""
    return TermSpans(terms, dictionary, exact, spans_key, label)

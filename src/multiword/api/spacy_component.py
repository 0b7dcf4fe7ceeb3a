"""The spaCy component `multiword_terms`, which spaCy finds through its entry point."""

from collections.abc import Iterable, Iterator
from itertools import islice

from multiword.api.annotate import TermTokenizer

try:
    from spacy.language import Language
    from spacy.tokens import Doc
except ModuleNotFoundError as error:
    raise ImportError("This component needs spaCy. Run: pip install 'multiword[spacy]'") from error


class TermSpans:
    """Sets `doc.spans[spans_key]`. Each span's `id_` is its term, as the list spells it."""

    def __init__(self, tokenizer: TermTokenizer, spans_key: str, label: str) -> None:
        self.tokenizer = tokenizer
        self.spans_key = spans_key
        self.label = label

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
    """`terms` is a list, which is saved with the pipeline, or the path of one, which is not."""
    return TermSpans(TermTokenizer(terms, exact=exact, dictionary=dictionary), spans_key, label)

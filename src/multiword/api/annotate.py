"""`multiword.annotate` and `multiword.TermTokenizer`."""

from collections.abc import Iterator

from multiword.api.lists import terms_in, tokenizer_for
from multiword.api.streaming import Texts, map_shards, tokenizer_of
from multiword.concordance.annotation import Annotation, Annotator, annotate_parts, whole_documents
from multiword.counting.matching import Matcher
from multiword.errors import InputError
from multiword.languages.tokenizer import Tokenizer
from multiword.options import TermList, with_options
from multiword.options.analyses import TokenOptions
from multiword.options.input import Segmenting


class TermTokenizer:
    """Splits text into words and marks, with each term of a list as one token.

    A term's token is its form in the list, with `joiner` for its spaces, whichever variant the
    text has. `exact` leaves variants alone, `words_only` drops marks, and `dictionary` adds
    Chinese words to the segmenter.
    """

    @with_options
    def __init__(self, terms: TermList, *, options: TokenOptions, words: Segmenting) -> None:
        self._tokenizer = Tokenizer(terms_in(words.dictionary))
        matcher = Matcher.of(terms_in(terms), self._tokenizer, options.exact)
        self._annotator = Annotator.of(matcher, options)

    @property
    def terms(self) -> tuple[str, ...]:
        """The list, less any variants of earlier terms."""
        return self._annotator.matcher.terms

    def __call__(self, text: str) -> list[str]:
        """The tokens of one text. For many texts, `annotate` is much faster."""
        if isinstance(text, list | tuple):
            raise InputError("Expected one text. For several, use the method annotate.")
        return next(self.annotate([text])).tokens

    def annotate(self, texts: Texts) -> Iterator[Annotation]:
        """Each text's tokens and spans. Texts are read a few shards ahead, and not kept."""
        return whole_documents(
            map_shards("Annotating", annotate_parts, texts, self._tokenizer, self._annotator)
        )

    def __repr__(self) -> str:
        return f"<TermTokenizer of {len(self.terms):,} terms>"


@with_options
def annotate(
    texts: Texts, terms: TermList, *, options: TokenOptions, words: Segmenting
) -> Iterator[Annotation]:
    """For each document in turn: its `name`, `text`, `tokens` and `spans`.

    Where terms overlap, the one that begins first is marked, and of those the longest.
    The options are `TermTokenizer`'s; a `Corpus` brings its own dictionary.
    """
    tokenizer = tokenizer_for(words.dictionary) or tokenizer_of(texts)
    return TermTokenizer(terms, dictionary=tokenizer.dictionary, **vars(options)).annotate(texts)

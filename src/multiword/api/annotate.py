"""`multiword.annotate` and `multiword.TermTokenizer`."""

from collections.abc import Iterable, Iterator

from multiword.api.corpus import Corpus
from multiword.api.lists import TermList, dictionary_in, terms_in
from multiword.api.streaming import map_shards
from multiword.corpus.workers import Workers
from multiword.counting.annotation import Annotation, Annotator, annotate_parts, whole_documents
from multiword.counting.matching import Matcher
from multiword.errors import InputError


class TermTokenizer:
    """Splits text into words and marks, with each term of a list as one token.

    A term's token is its form in the list, with `joiner` for its spaces, whichever variant the
    text has. `exact` leaves variants alone, `words_only` drops marks, and `dictionary` adds
    Chinese words to the segmenter.
    """

    def __init__(
        self,
        terms: TermList,
        *,
        joiner: str = "_",
        lowercase: bool = False,
        words_only: bool = False,
        exact: bool = False,
        dictionary: TermList | None = None,
    ) -> None:
        self._dictionary = dictionary_in(dictionary)
        matcher = Matcher.of(terms_in(terms), self._dictionary, exact)
        self._annotator = Annotator.of(matcher, joiner, lowercase, words_only)

    @property
    def terms(self) -> tuple[str, ...]:
        """The list, less any variants of earlier terms."""
        return self._annotator.matcher.terms

    def __call__(self, text: str) -> list[str]:
        """The tokens of one text. For many texts, `annotate` is much faster."""
        if isinstance(text, list | tuple):
            raise InputError("Expected one text. For several, use the method annotate.")
        return next(self.annotate([text])).tokens

    def annotate(
        self, texts: Corpus | Iterable[str], workers: Workers | None = None
    ) -> Iterator[Annotation]:
        """Each text's tokens and spans. Texts are read a few shards ahead, and not kept."""
        return whole_documents(
            map_shards(
                "Annotating", annotate_parts, texts, self._dictionary, self._annotator, workers
            )
        )

    def __repr__(self) -> str:
        return f"<TermTokenizer of {len(self.terms):,} terms>"


def annotate(
    texts: Corpus | Iterable[str],
    terms: TermList,
    *,
    joiner: str = "_",
    lowercase: bool = False,
    words_only: bool = False,
    exact: bool = False,
    dictionary: TermList | None = None,
) -> Iterator[Annotation]:
    """For each document in turn: its `name`, `text`, `tokens` and `spans`.

    Where terms overlap, the one that begins first is marked, and of those the longest.
    The options are `TermTokenizer`'s; a `Corpus` brings its own dictionary.
    """
    if dictionary is None and isinstance(texts, Corpus):
        dictionary = texts.sharded.dictionary
    tokenizer = TermTokenizer(
        terms,
        joiner=joiner,
        lowercase=lowercase,
        words_only=words_only,
        exact=exact,
        dictionary=dictionary,
    )
    return tokenizer.annotate(texts)

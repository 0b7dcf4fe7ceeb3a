"""`multiword.TermVectorizer`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import terms_in
from multiword.api.streaming import map_shards
from multiword.arrays import Array
from multiword.counting.matching import Matcher
from multiword.errors import InputError, install_hint
from multiword.extraction.settings import Settings
from multiword.languages.tokenizer import Tokenizer
from multiword.options import TermList, require_count
from multiword.weighting.features import NO_WORDS, Features, Rows, count_features, join_rows
from multiword.weighting.learning import learn_terms, learn_words
from multiword.weighting.schemes import DEFAULT, UNSCALED, find_weighting, unit_rows

try:
    from sklearn.base import BaseEstimator, TransformerMixin
    from sklearn.utils.validation import check_is_fitted

    class _Transformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
        pass

except ModuleNotFoundError:
    # Failing only on use lets `help(multiword)` and `from multiword import *` work without it.
    class _Transformer:  # type: ignore[no-redef]
        def __init_subclass__(cls, **options: Any) -> None:
            pass

        def __new__(cls, *arguments: Any, **options: Any) -> Any:
            raise ImportError(f"TermVectorizer needs scikit-learn. {install_hint('sklearn')}")


Texts = Corpus | Iterable[str]


class TermVectorizer(_Transformer, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Raw Chinese or English texts to a sparse matrix of words and multi-word terms.

    Parameters
    ----------
    terms : list of str, `Terms` or path, optional
        Terms that all get a column, in this order. Without it, `fit` learns them.
    weighting : str
        One of `multiword.weighting.schemes.WEIGHTINGS`; docs/features.md gives the formulas.
    model : str
        The count model of the weighting "surprisal".
    words : bool
        Whether single words get columns too. They come before the terms.
    norm : "l2", None or "auto"
        "auto" is None for "count" and "bm25", and "l2" for the other weightings.
    min_df : int
        The fewest documents that a learnt word or term must occur in.
    method, min_count, max_words, max_terms
        How terms are learnt: as by `multiword.extract`, whose `top` is `max_terms`.
    dictionary : list of str or path, optional
        Words to add to the Chinese segmenter.

    Attributes
    ----------
    terms_ : tuple of str
        The terms, which are the last columns.
    """

    def __init__(
        self,
        terms: TermList | None = None,
        *,
        weighting: str = DEFAULT,
        model: str = "g",
        words: bool = True,
        norm: str | None = "auto",
        min_df: int = 1,
        method: str = "frequency",
        min_count: int = 2,
        max_words: int = 4,
        max_terms: int | None = None,
        dictionary: TermList | None = None,
    ) -> None:
        self.terms = terms
        self.weighting = weighting
        self.model = model
        self.words = words
        self.norm = norm
        self.min_df = min_df
        self.method = method
        self.min_count = min_count
        self.max_words = max_words
        self.max_terms = max_terms
        self.dictionary = dictionary

    def fit(self, X: Texts, y: object = None) -> "TermVectorizer":
        """Learn the columns and their weights from texts or a `Corpus`. `y` is ignored."""
        self._fit(X)
        return self

    def fit_transform(self, X: Texts, y: object = None) -> csr_matrix:
        """The same as `fit` and then `transform`, reading the texts once."""
        return self._matrix(self._fit(X))

    def transform(self, X: Texts) -> csr_matrix:
        """A row for each text; all zeros for one with no known word or term."""
        self._require_fit()
        return self._matrix(_count(_checked(X), self._features, self._tokenizer))

    def get_feature_names_out(self, input_features: object = None) -> Array:
        self._require_fit()
        return np.array(self._features.words.terms + self.terms_, object)

    @property
    def vocabulary_(self) -> dict[str, int]:
        """The column of each word and term."""
        return {name: column for column, name in enumerate(self.get_feature_names_out())}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _require_fit(self) -> None:
        if not hasattr(self, "terms_"):  # the full check takes long beside a small batch
            check_is_fitted(self)

    def _settings(self) -> Settings:
        """Check the parameters, and give those that say how terms are learnt."""
        require_count("min_df", self.min_df, 1)
        require_count("max_terms", self.max_terms or 0, 0)
        if self.norm not in ("l2", None, "auto"):
            raise InputError("`norm` must be 'l2', None or 'auto'.")
        return Settings(method=self.method, min_count=self.min_count, max_words=self.max_words)

    def _fit(self, texts: Texts) -> Rows:
        settings = self._settings()
        learn = find_weighting(self.weighting, self.model)
        corpus = as_corpus(_checked(texts), self.dictionary)
        tokenizer = corpus.sharded.tokenizer
        if self.dictionary is not None and corpus is texts:
            _require_tokenizer(corpus, Tokenizer(terms_in(self.dictionary)))
        if not len(corpus):
            raise InputError("There are no texts to fit. Pass at least one.")

        if self.terms is None:
            matcher = learn_terms(corpus.sharded, settings, self.min_df, self.max_terms)
        else:
            matcher = Matcher.of(terms_in(self.terms), tokenizer)
        words = learn_words(corpus.sharded, matcher) if self.words else NO_WORDS
        features = Features(words, matcher)
        rows = _count(corpus, features, tokenizer)
        kept = np.bincount(rows.columns, minlength=len(features)) >= self.min_df
        kept[len(words.terms) :] = True
        features, rows = features.with_words(kept[: len(words.terms)]), rows.where(kept)
        if not len(features):
            raise InputError(
                f"Empty vocabulary: nothing to make a column of occurs in {self.min_df} or more "
                "documents. Give more texts or some terms, or lower min_df."
            )

        self._weigh = learn(rows, len(features))
        self._features, self._tokenizer = features, tokenizer
        auto = self.norm == "auto"
        self._unit_rows = self.weighting not in UNSCALED if auto else self.norm == "l2"
        self.terms_ = matcher.terms
        return rows

    def _matrix(self, rows: Rows) -> csr_matrix:
        weights = self._weigh(rows)
        if self._unit_rows:
            weights = unit_rows(rows, weights)
        shape = len(rows.lengths), len(self._features)
        matrix = csr_matrix((weights, rows.columns, rows.starts), shape)
        if not weights.all():
            matrix.eliminate_zeros()
        return matrix


def _checked(texts: Texts) -> Texts:
    if isinstance(texts, str | bytes):  # in the words that scikit-learn's users know
        raise InputError(
            "Iterable over raw text documents expected, string object received. "
            "Pass [text] for one text."
        )
    return texts


def _require_tokenizer(corpus: Corpus, tokenizer: Tokenizer) -> None:
    if set(corpus.sharded.tokenizer.dictionary) != set(tokenizer.dictionary):
        raise InputError(
            "The corpus was segmented with another dictionary than the vectorizer's. "
            "Pass the texts, or build the corpus with the same dictionary."
        )


def _count(texts: Texts, features: Features, tokenizer: Tokenizer) -> Rows:
    if isinstance(texts, Corpus):
        _require_tokenizer(texts, tokenizer)
    return join_rows(map_shards("Counting", count_features, texts, tokenizer, features))

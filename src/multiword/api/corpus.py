"""The public corpus."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from multiword import reading
from multiword.api.lists import TermList, dictionary_in, files_among
from multiword.corpus.building import ShardedCorpus, build_corpus
from multiword.corpus.workers import Workers
from multiword.files import StrPath
from multiword.languages.recognition import check_language

if TYPE_CHECKING:
    import polars as pl


class Corpus:
    """Documents split into tagged words, ready for any number of analyses."""

    def __init__(self, sharded: ShardedCorpus, log: reading.ReadLog | None = None) -> None:
        check_language(sharded.letters)
        self.sharded = sharded
        self.log = log or reading.ReadLog()
        """The files that were read, those that were skipped, and the count of broken bytes."""

    @classmethod
    def from_files(
        cls,
        inputs: StrPath | Iterable[StrPath],
        *,
        dictionary: TermList | None = None,
        encoding: str | None = None,
        text_column: str | None = None,
        id_column: str | None = None,
        lines: bool = False,
        strict: bool = False,
        workers: Workers | None = None,
    ) -> "Corpus":
        """Read files, folders and "-" (standard input). `dictionary` adds Chinese words."""
        options = reading.ReadOptions(encoding, text_column, id_column, lines, strict)
        log = reading.ReadLog(files=list(files_among(dictionary)))
        documents = reading.read_sources(reading.find_sources(inputs, options), options, log)
        return cls(build_corpus(documents, dictionary_in(dictionary), workers or Workers()), log)

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str],
        *,
        dictionary: TermList | None = None,
        workers: Workers | None = None,
    ) -> "Corpus":
        """One document for each string."""
        documents = reading.from_texts(texts)
        return cls(build_corpus(documents, dictionary_in(dictionary), workers or Workers()))

    @classmethod
    def from_spacy(cls, docs: Iterable[Any], *, workers: Workers | None = None) -> "Corpus":
        """One document for each spaCy `Doc`, with its words and parts of speech."""
        return cls(build_corpus(reading.from_spacy(docs), (), workers or Workers()))

    def __len__(self) -> int:
        """The number of documents."""
        return self.sharded.documents

    @property
    def words(self) -> int:
        return self.sharded.words

    @property
    def files(self) -> tuple[Path, ...]:
        return files_among(*self.log.files)

    def concordance(
        self, terms: TermList, *, width: int = 40, limit: int | None = None, exact: bool = False
    ) -> "pl.DataFrame":
        """Each occurrence of the terms in context; see `multiword.api.concordance`."""
        from multiword.api.concordance import concordance

        return concordance(self, terms, width=width, limit=limit, exact=exact)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} documents, {self.words:,} words>"


def as_corpus(given: Corpus | Iterable[str]) -> Corpus:
    return given if isinstance(given, Corpus) else Corpus.from_texts(given)

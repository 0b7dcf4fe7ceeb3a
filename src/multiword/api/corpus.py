"""The public corpus."""

import os
import warnings
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from multiword import reading
from multiword.api.lists import TermList, dictionary_in, files_among, folders_among, tell_matches
from multiword.corpus.building import ShardedCorpus, build_corpus
from multiword.corpus.index import open_index
from multiword.corpus.inputs import Reading, find_pieces
from multiword.corpus.workers import Progress, Workers
from multiword.errors import InputError
from multiword.files import StrPath
from multiword.languages.recognition import check_language

if TYPE_CHECKING:
    import polars as pl


class Corpus:
    """Documents split into tagged words, ready for any number of analyses.

    Each way to make one takes `memory`, a budget such as "2GB"; `scheduler`, the address or the
    `Client` of a Dask cluster; and `scratch`, a folder or URL for temporary files. They hold for
    all later work on the corpus. See docs/large-corpora.md.
    """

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
        memory: int | str | None = None,
        scheduler: Any = None,
        scratch: StrPath | None = None,
        workers: Workers | None = None,
    ) -> "Corpus":
        """Read files, folders, indexes and "-" (standard input).

        `dictionary` adds Chinese words; without it, an index brings its own.
        """
        options = reading.ReadOptions(encoding, text_column, id_column, lines, strict)
        inputs = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
        pieces = find_pieces(inputs, options)
        words = None if dictionary is None else dictionary_in(dictionary)
        log = reading.ReadLog(files=[*files_among(dictionary), *folders_among(inputs)])
        read = Reading(options, log, workers or workers_for(memory, scheduler, scratch), _warn)
        corpus = cls(read.corpus(pieces, words), log)
        tell_matches(corpus.sharded, dictionary, words or ())
        if log.skipped:
            (name, reason), others = log.skipped[0], len(log.skipped) - 1
            more = f" And {others:,} more: see corpus.log.skipped." if others else ""
            warnings.warn(f"Skipped {name}: {reason}{more}", stacklevel=2)
        return corpus

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str],
        *,
        dictionary: TermList | None = None,
        memory: int | str | None = None,
        scheduler: Any = None,
        scratch: StrPath | None = None,
        workers: Workers | None = None,
    ) -> "Corpus":
        """One document for each string."""
        documents = reading.from_texts(texts)
        workers = workers or workers_for(memory, scheduler, scratch)
        return cls(build_corpus(documents, dictionary_in(dictionary), workers))

    @classmethod
    def from_spacy(
        cls,
        docs: Iterable[Any],
        *,
        memory: int | str | None = None,
        scheduler: Any = None,
        scratch: StrPath | None = None,
        workers: Workers | None = None,
    ) -> "Corpus":
        """One document for each spaCy `Doc`, with its words and parts of speech."""
        workers = workers or workers_for(memory, scheduler, scratch)
        return cls(build_corpus(reading.from_spacy(docs), (), workers))

    @classmethod
    def open(
        cls,
        index: StrPath,
        *,
        memory: int | str | None = None,
        scheduler: Any = None,
        scratch: StrPath | None = None,
        workers: Workers | None = None,
    ) -> "Corpus":
        """The corpus that `save` or `multiword index` wrote. It stays on disk until it is used."""
        saved, log = open_index(index), reading.ReadLog()
        workers = workers or workers_for(memory, scheduler, scratch)
        return cls(Reading(reading.ReadOptions(), log, workers, _warn).corpus([saved], None), log)

    def save(self, index: StrPath, *, add: bool = False, replace: bool = False) -> "Corpus":
        """Write an index, or with `add` append what it lacks. Returns the whole of it, opened.

        Documents that only the index holds are not dropped unless `replace` is given.
        """
        read = Reading(reading.ReadOptions(), reading.ReadLog(), self.sharded.workers, _warn)
        saved, _ = read.save([self.sharded], None, index, add, replace)
        return type(self)(saved, read.log)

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

    def _repr_html_(self) -> str:
        from multiword.report.notebook import facts_html

        return facts_html("Corpus", {"Documents": len(self), "Words": self.words})

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} documents, {self.words:,} words>"


def as_corpus(given: Corpus | Iterable[str], dictionary: TermList | None = None) -> Corpus:
    """Texts as a corpus. Names of files are refused, since no terms would be found in them."""
    if isinstance(given, Corpus):
        return given
    documents = reading.from_texts(given)
    first = list(islice(documents, 20))
    if first and all(_is_path(document.text) for document in first):
        raise InputError(
            f"{first[0].text!r} is a path, and texts were expected. Read files with "
            "Corpus.from_files(paths). If these are the texts, use Corpus.from_texts."
        )
    return Corpus(build_corpus(chain(first, documents), dictionary_in(dictionary), Workers()))


def _is_path(text: str) -> bool:
    if len(text) > 1000 or not text.isprintable():
        return False
    suffixes = tuple(suffix for format in reading.FORMATS.values() for suffix in format.suffixes)
    return text.lower().endswith(suffixes) or os.path.exists(text)  # noqa: PTH110


def workers_for(
    memory: int | str | None,
    scheduler: Any,
    scratch: StrPath | None,
    progress: Progress | None = None,
) -> Workers:
    if scheduler is None:
        return Workers(memory, progress=progress, scratch=scratch)
    from multiword.corpus.cluster import Cluster

    return Cluster(scheduler, memory, progress, scratch=scratch)


def _warn(note: str) -> None:
    warnings.warn(note, stacklevel=4)

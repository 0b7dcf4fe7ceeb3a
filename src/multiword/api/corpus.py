"""The public corpus."""

import os
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, islice, starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any

from multiword.api.lists import tell_matches, terms_in, tokenizer_for
from multiword.corpus.building import Builder, build_corpus, subset
from multiword.corpus.documents import DocumentTable
from multiword.corpus.stored import ShardedCorpus
from multiword.counting.matching import Matcher
from multiword.errors import InputError
from multiword.index.inputs import Loader
from multiword.languages.recognition import check_language
from multiword.languages.tokenizer import Tokenizer, tokenizer_version
from multiword.messages import LOG, counted, some, warn
from multiword.options import StrPath, TermList, with_options
from multiword.options.analyses import ConcordanceOptions
from multiword.options.input import IndexOptions, ReadOptions, Resources, Segmenting
from multiword.reading.formats import FORMATS
from multiword.reading.log import ReadLog
from multiword.reading.objects import from_spacy, from_texts
from multiword.report.notebook import facts_html
from multiword.runtime.workers import Workers

if TYPE_CHECKING:
    import polars as pl

Inputs = StrPath | Iterable[StrPath]


class Corpus:
    """Documents split into tagged words, ready for any number of analyses.

    Each way to make one takes `memory`, a budget such as "2GB"; `scheduler`, the address or the
    `Client` of a Dask cluster; and `scratch`, a folder or URL for temporary files. They hold for
    all later work on the corpus. See docs/large-corpora.md.
    """

    def __init__(self, sharded: ShardedCorpus, log: ReadLog | None = None) -> None:
        check_language(sharded.letters)
        self.sharded = sharded
        self.log = log or ReadLog()
        """The files that were read, those that were skipped, and the count of broken bytes."""

    @classmethod
    @with_options
    def from_files(
        cls, inputs: Inputs, *, words: Segmenting, how: ReadOptions, resources: Resources
    ) -> "Corpus":
        """Read files, folders, indexes and "-" (standard input).

        `dictionary` adds Chinese words; without it, an index brings its own.
        """
        loader = loader_for(words, how, resources)
        sharded = loader.corpus(loader.find(inputs), tokenizer_for(words.dictionary))
        return as_read(sharded, loader.log, words)

    @classmethod
    @with_options
    def from_texts(
        cls, texts: Iterable[str], *, words: Segmenting, resources: Resources
    ) -> "Corpus":
        """One document for each string."""
        tokenizer = Tokenizer(terms_in(words.dictionary))
        return cls(build_corpus(from_texts(texts), tokenizer, _workers(resources)))

    @classmethod
    @with_options
    def from_spacy(cls, docs: Iterable[Any], *, resources: Resources) -> "Corpus":
        """One document for each spaCy `Doc`, with its words and parts of speech."""
        return cls(build_corpus(from_spacy(docs), Tokenizer(), _workers(resources)))

    @classmethod
    @with_options
    def open(cls, index: StrPath, *, resources: Resources) -> "Corpus":
        """The corpus that `save` or `multiword index` wrote. It stays on disk until it is used."""
        loader = Loader(_workers(resources))
        return cls(loader.corpus([loader.open(index)], None), loader.log)

    @with_options
    def save(self, index: StrPath, *, options: IndexOptions) -> "Corpus":
        """Write an index, or with `add` append what it lacks. Returns the whole of it, opened.

        Documents that only the index holds are not dropped unless `replace` is given.
        """
        loader = Loader(self.sharded.workers)
        return type(self)(loader.save([self.sharded], None, index, options)[0], loader.log)

    def __len__(self) -> int:
        """The number of documents."""
        return self.sharded.documents

    @property
    def words(self) -> int:
        return self.sharded.words

    @cached_property
    def documents(self) -> "pl.DataFrame":
        """A row for each document: its name, its record's other columns, `folder` and `file`."""
        from multiword.corpus.fields import field_table, typed  # loads Polars

        table = field_table(DocumentTable(self.sharded))
        names = table.select(table["document"].list.first())  # text, even "0"
        return names.hstack([typed(field) for field in table if field.name != "document"])

    def where(self, /, *conditions: str, **fields: object) -> "Corpus":
        """The documents that meet every condition, such as "topics=grain,crude" or "year>=2020".

        A keyword gives a field's value or values as they are: `topics=["grain", "crude"]`.
        """
        from multiword.corpus.filtering import Condition, chosen_by  # loads Polars

        tests = [*map(Condition.parse, conditions), *starmap(Condition.equal, fields.items())]
        whole = self.sharded
        chosen = chosen_by(DocumentTable(whole), tests)
        part = subset(whole, Builder(whole.tokenizer, whole.workers.store), chosen)
        return type(self)(part, self.log)

    @property
    def files(self) -> tuple[Path, ...]:
        """The files and folders that were read, which no output may replace."""
        return tuple(self.log.files)

    @with_options
    def concordance(self, terms: TermList, *, options: ConcordanceOptions) -> "pl.DataFrame":
        """The columns `term, document, left, match, right, start, end` for each occurrence.

        `width` is the context on each side, in columns; a Chinese character fills two. `limit`
        keeps that many lines of each term, spread over its documents. `exact` leaves out variants.
        """
        from multiword.concordance.lines import concordance  # loads Polars

        matcher = Matcher.of(terms_in(terms, self.sharded), self.sharded.tokenizer, options.exact)
        lines = concordance(self.sharded, matcher, options.width, options.limit)
        found = set(lines["term"].unique())
        if absent := [repr(term) for term in matcher.terms if term not in found]:
            warn(f"Not found in these documents: {some(absent)}.")
        return lines

    def _repr_html_(self) -> str:
        return facts_html("Corpus", {"Documents": len(self), "Words": self.words})

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} documents, {self.words:,} words>"


@with_options
def write_index(
    inputs: Inputs,
    index: StrPath,
    *,
    options: IndexOptions,
    words: Segmenting,
    how: ReadOptions,
    resources: Resources,
) -> Corpus:
    """`Corpus.from_files(inputs).save(index)` in one step, which skips what the index has."""
    loader = loader_for(words, how, resources)
    saved, kept = loader.save(loader.find(inputs), tokenizer_for(words.dictionary), index, options)
    if options.add:
        LOG.info(f"Added {counted(saved.documents - kept, 'new document')}.")
    return as_read(saved, loader.log, words)


def loader_for(words: Segmenting, how: ReadOptions, resources: Resources) -> Loader:
    return Loader(_workers(resources), how, ReadLog(files=list(words.files())))


def as_read(sharded: ShardedCorpus, log: ReadLog, words: Segmenting) -> Corpus:
    """The corpus, once the user has been told how the reading went."""
    corpus = Corpus(sharded, log)
    tell_skipped(log)
    tell_matches(words.dictionary, sharded.tokenizer.dictionary, sharded)
    return corpus


def tell_skipped(log: ReadLog) -> None:
    """One warning for each reason, so that a site's images do not bury the other faults."""
    by_reason: dict[str, list[str]] = {}
    for name, reason in log.skipped:
        by_reason.setdefault(reason, []).append(name)
    for reason, names in by_reason.items():
        warn(f"Skipped {some(names)}: {reason}")
    for line in log.remarks():
        LOG.info(line)


def as_corpus(given: Corpus | Iterable[str], dictionary: TermList | None = None) -> Corpus:
    """Texts as a corpus. Names of files are refused, since no terms would be found in them."""
    if isinstance(given, Corpus):
        return given
    documents = from_texts(given)
    first = list(islice(documents, 20))
    if first and all(_is_path(document.text) for document in first):
        raise InputError(
            f"{first[0].text!r} is a path, and texts were expected. Read files with "
            "Corpus.from_files(paths). If these are the texts, use Corpus.from_texts."
        )
    return Corpus(build_corpus(chain(first, documents), Tokenizer(terms_in(dictionary)), Workers()))


def _is_path(text: str) -> bool:
    if len(text) > 1000 or not text.isprintable():
        return False
    suffixes = tuple(suffix for format in FORMATS.values() for suffix in format.suffixes)
    return text.lower().endswith(suffixes) or os.path.exists(text)  # noqa: PTH110


def _workers(given: Resources) -> Workers:
    options: Any = {"memory": given.memory, "progress": given.progress, "scratch": given.scratch}
    if given.workers or given.scheduler is None:
        return given.workers or Workers(**options)
    from multiword.runtime.cluster import Cluster  # few runs need what it imports

    return Cluster(given.scheduler, tokenizer_version, **options)

"""`multiword.write_report`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import TermList, files_among, names_in, tell_matches, terms_in
from multiword.api.settings import read_settings
from multiword.errors import InputError, choose
from multiword.extraction.methods import METHODS
from multiword.extraction.pipeline import rank_terms
from multiword.files import StrPath, replacing
from multiword.report import COMPARED, EXAMPLES, TOP
from multiword.report.html import check_report_path, render
from multiword.report.notebook import page_html
from multiword.report.vega import vega_script

MOST_TERMS = 50_000
MOST_LINES = 1_000_000


@dataclass(frozen=True, repr=False)
class Report:
    """A page for reviewing terms. A notebook shows it in place."""

    html: str
    terms: int
    """How many it lists."""
    inputs: tuple[Path, ...] = ()
    """The files it came from, which `save` refuses to replace."""

    def save(self, path: StrPath) -> None:
        check_report_path(path, self.inputs)
        with replacing(path, self.inputs) as draft:
            draft.write_bytes(self.html.encode())

    def __repr__(self) -> str:
        return f"<Report on {self.terms:,} term{'s' * (self.terms != 1)}>"

    def _repr_html_(self) -> str:
        return page_html(self.html)


def write_report(
    corpus: Corpus | Iterable[str],
    path: StrPath | None = None,
    *,
    top: int | None = None,
    all: bool = False,
    examples: int = EXAMPLES,
    title: str = "Terms",
    decisions: StrPath | None = None,
    gold: TermList | None = None,
    compare: str | Iterable[str] = (),
    **extraction: Any,
) -> Report:
    """Extract terms and write the page on which to review them. See docs/report.md.

    It lists the best 2,000 unless `top` or `all` is given, each with `examples` concordance
    lines. Further arguments, such as `method` or `min_count`, are as for `extract`.
    With no `path`, the report is only returned.
    """
    methods = list(names_in(compare))
    for name in methods:
        choose("method", name, METHODS)
    if methods and gold is None:
        raise InputError("--compare needs a list to judge the methods by. Give it with --gold.")
    if examples < 1:
        raise InputError("--examples must be at least 1.")
    wanted, top = terms_in(gold), TOP if top is None and not all else top
    corpus = as_corpus(corpus)
    tell_matches(corpus.sharded, gold, wanted)
    settings, files = read_settings(corpus, top=top, all=all, decisions=decisions, **extraction)
    settings = replace(settings, explain=settings.method == "combined")
    vega_script()
    inputs = corpus.files + files + files_among(gold)
    if path is not None:
        check_report_path(path, inputs)

    ranking = rank_terms(corpus.sharded, settings)
    size = len(ranking.terms)
    if size > MOST_TERMS:
        raise InputError(
            f"A report holds at most {MOST_TERMS:,} terms, and this one would have {size:,}. "
            "Choose fewer with --top, or write them all as a table with 'multiword extract'."
        )
    lines = int(ranking.survey.count.take(ranking.terms).clip(max=min(examples, 1 << 30)).sum())
    if lines > MOST_LINES:
        raise InputError(
            f"A report holds at most {MOST_LINES:,} concordance lines, and this one would have "
            f"{lines:,}. Lower --examples or --top."
        )
    from multiword.report import content  # loads SciPy

    said = {
        "title": title,
        "method": settings.method,
        "corpus": content.describe_corpus(ranking, corpus.log),
        "settings": content.describe_settings(ranking),
        "earlier": content.earlier_decisions(ranking, settings.rejected),
        **content.describe_terms(ranking, examples),
    }
    if gold is not None:
        methods = list(dict.fromkeys([settings.method, *(methods or COMPARED)]))
        said["gold"] = content.compare_methods(ranking, wanted, methods)
    report = Report(render(said), size, inputs)
    if path is not None:
        report.save(path)
    return report

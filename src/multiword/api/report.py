"""`multiword.write_report`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import review_in, terms_in
from multiword.api.settings import read_settings
from multiword.errors import InputError
from multiword.export.files import save_bytes
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.tabulating import tabulate
from multiword.options import StrPath, with_options
from multiword.options.extraction import RANKERS, SelectionOptions
from multiword.options.report import COMPARED, TOP, ReportOptions, check_page_name
from multiword.report import content, earlier
from multiword.report.html import render
from multiword.report.notebook import page_html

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
        check_page_name(path)
        save_bytes(self.html.encode(), path, self.inputs)

    def __repr__(self) -> str:
        return f"<Report on {self.terms:,} term{'s' * (self.terms != 1)}>"

    def _repr_html_(self) -> str:
        return page_html(self.html)


@with_options
def write_report(
    corpus: Corpus | Iterable[str],
    path: StrPath | None = None,
    *,
    options: ReportOptions,
    selection: SelectionOptions,
) -> Report:
    """Extract terms and write the page on which to review them. See docs/report.md.

    It lists the best 2,000 unless `top` or `all` is given, each with `examples` concordance
    lines. Further arguments, such as `method` or `min_count`, are as for `extract`.
    With no `path`, the report is only returned.
    """
    corpus, examples = as_corpus(corpus), options.examples
    gold = terms_in(options.gold, corpus.sharded)
    review = review_in(selection.decisions, corpus.sharded)
    settings, inputs = read_settings(selection, corpus, review)
    top = TOP if settings.top is None and not settings.all else settings.top
    settings = replace(settings, top=top, explain=settings.method in RANKERS)
    ranking = rank_terms(corpus.sharded, earlier.listing_reviewed(settings, review, corpus.sharded))
    size = len(ranking.terms)
    if size > MOST_TERMS:
        raise InputError(
            f"A report holds at most {MOST_TERMS:,} terms, and this one would have {size:,}. "
            "Choose fewer with `top`, or write them all as a table with 'multiword extract'."
        )
    lines = int(ranking.survey.count.take(ranking.terms).clip(max=min(examples, 1 << 30)).sum())
    if lines > MOST_LINES:
        raise InputError(
            f"A report holds at most {MOST_LINES:,} concordance lines, and this one would have "
            f"{lines:,}. Lower `examples` or `top`."
        )
    table = tabulate(ranking)
    said = {
        "title": options.title or "Terms",
        "method": settings.method,
        "corpus": content.describe_corpus(ranking, corpus.log),
        "settings": content.describe_settings(settings, corpus.sharded),
        "review": earlier.describe_review(table, review, corpus.sharded),
        **content.describe_terms(ranking, table, examples),
    }
    if options.gold is not None:
        methods = list(dict.fromkeys([settings.method, *(options.compare or COMPARED)]))
        said["gold"] = content.compare_methods(ranking, settings, gold, methods)
    if path is not None:
        said |= earlier.describe_replaced(path, corpus.sharded)
    report = Report(render(said), size, inputs + options.files())
    if path is not None:
        report.save(path)
    return report

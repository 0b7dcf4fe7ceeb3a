"""The result of `multiword.fit`."""

from collections.abc import Iterable
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from multiword.api.results import TableResult
from multiword.counting.matching import Matcher
from multiword.distributions import MODELS, PAPER_MODELS, TABLE_MODELS
from multiword.distributions.fitting import fit_model
from multiword.distributions.held_out import compare_models
from multiword.distributions.histogram import Histogram
from multiword.distributions.sample import Counts
from multiword.distributions.table import count_table, fit_table, with_errors
from multiword.distributions.term_model import TermModel
from multiword.distributions.zipf import Zipf, zipf
from multiword.errors import InputError
from multiword.export.charts import save_chart
from multiword.languages.tokenizer import Tokenizer
from multiword.messages import counted, some, warn
from multiword.options import StrPath
from multiword.options.analyses import FEW_TERMS

if TYPE_CHECKING:
    import altair as alt


class FitWarning(UserWarning):
    """A phrase was left out, or a fit stopped short of its best."""


def warn_of(items: list[str], what: str) -> None:
    """One warning, however many items it is about."""
    if items:
        warn(f"{what}: {some(items)}.", FitWarning)


class Fits(TableResult):
    """Count models for a list of terms. Each table is worked out when it is first asked for."""

    def __init__(
        self,
        counts: Counts,
        terms: pl.Series,
        models: tuple[str, ...] = (),
        matcher: Matcher | None = None,
        tokenizer: Tokenizer | None = None,
        inputs: tuple[Path, ...] = (),
    ) -> None:
        self.counts = counts
        self.inputs = inputs
        self._terms, self._models = terms, models
        self._matcher, self._tokenizer = matcher, tokenizer

    def __len__(self) -> int:
        """The number of terms."""
        return len(self._terms)

    @property
    def terms(self) -> list[str]:
        return self._terms.to_list()

    @cached_property
    def table(self) -> pl.DataFrame:
        """A row for each term and model."""
        table = fit_table(self.counts, self._terms, self._models or TABLE_MODELS)
        short = table.filter(~pl.col("converged")).select("model", "term").iter_rows()
        warn_of(
            [f"{model} for {term!r}" for model, term in short],
            "Some fits did not converge (see the column 'converged')",
        )
        return table

    @cached_property
    def summary(self) -> pl.DataFrame:
        """A row for each term, with the model of lowest AIC and that model's p-value."""
        columns = "term", "count", "documents", "model", "topicality", "ridf", "burstiness"
        return self.table.filter("best").select(*columns, "p_value", "dp", "juilland_d")

    def model(
        self, term: str | None = None, name: str | None = None, *, shrink: bool = False
    ) -> TermModel:
        """A term's fitted model: the named one, or the best. A lone term need not be given.

        With `shrink`, the estimates lean toward the other terms', which predicts better.
        """
        if term is None and len(self) > 1:
            raise InputError(f"Name one of the {len(self):,} terms, such as {self._terms[0]!r}.")
        at = 0 if term is None else self._place(term)
        name = name or self.summary["model"][at]
        if isinstance(self.counts, Histogram):
            fit = fit_model(self.counts, name, shrink=shrink)
        else:
            own = self.counts.slice(at, at + 1)
            fit = fit_model(own, name, shrink=shrink, reference=self.counts)
        if not fit.converged[0]:
            warn_of([f"{name} for {self._terms[at]!r}"], "The fit did not converge")
        return TermModel(self._terms[at], fit)

    def paper_table(self, terms: str | Iterable[str] | None = None) -> pl.DataFrame:
        """Actual and estimated percentages of documents by count, then gross and local error."""
        return with_errors(self._by_count(terms), self.table)

    def chart(self, terms: str | Iterable[str] | None = None) -> "alt.ConcatChart":
        """Actual against fitted percentages for the given terms, or else the first twelve."""
        from multiword.report.charts import fit_chart

        return fit_chart(self.charted(self._terms[:FEW_TERMS] if terms is None else terms))

    def charted(self, terms: str | Iterable[str]) -> pl.DataFrame:
        """The chart's figures: the paper's models, and for each term the one in its `best`."""
        panels = []
        for at in dict.fromkeys(map(self._place, [terms] if isinstance(terms, str) else terms)):
            best, counts = self.summary["model"][at], self.counts
            own = counts if isinstance(counts, Histogram) else counts.slice(at, at + 1)
            if self._models:  # one of them may learn from the other terms
                rows = self._by_count(self._terms[at])
            else:
                rows = count_table(own, self._terms[at : at + 1], (*PAPER_MODELS, best))
            panels.append(rows.with_columns(best=pl.lit(best)))
        return pl.concat(panels, how="diagonal") if panels else self._by_count([])

    def plot(self, path: StrPath, terms: str | Iterable[str] | None = None) -> None:
        """Save `chart` as .svg, .png or .html."""
        save_chart(self.chart(terms), path, self.inputs)

    def held_out(self, seed: int = 0) -> pl.DataFrame:
        """Each model's log-loss on documents that it was not fitted to, best first."""
        if isinstance(self.counts, Histogram):
            raise InputError("A held-out comparison needs documents; a histogram has none.")
        table = compare_models(self.counts, self._models or tuple(MODELS), seed=seed)
        short = table.filter(pl.col("unconverged") > 0).select("unconverged", "model").iter_rows()
        warn_of([f"{fits:,} of {model}" for fits, model in short], "Some fits did not converge")
        return table

    def zipf(self) -> Zipf:
        """Zipf's law for the terms' counts in the corpus."""
        if isinstance(self.counts, Histogram):
            raise InputError("Zipf's law needs the terms of a corpus; a histogram has only one.")
        return zipf(self.counts.sum(self.counts.counts.astype(np.int64)))

    def zipf_chart(self) -> "alt.HConcatChart":
        """Rank against frequency, and the share of terms at each count."""
        from multiword.report.charts import zipf_chart

        return zipf_chart(self.zipf())

    @cached_property
    def _percentages(self) -> pl.DataFrame:
        return count_table(self.counts, self._terms, self._models or PAPER_MODELS)

    def _by_count(self, terms: str | Iterable[str] | None) -> pl.DataFrame:
        if terms is None:
            return self._percentages
        places = [self._place(term) for term in ([terms] if isinstance(terms, str) else terms)]
        chosen = self._terms.gather(places).unique(maintain_order=True).to_frame()
        return chosen.join(self._percentages, on="term", maintain_order="left_right")

    def _place(self, term: str) -> int:
        """Where a term, or the one of which it is a variant, stands in the list."""
        at, matcher = self._terms.index_of(term), self._matcher
        if at is None and matcher and self._tokenizer:
            key = matcher.table.find(Matcher.of([term], self._tokenizer, matcher.exact).table.keys)
            if key[0] >= 0:
                at = self._terms.index_of(matcher.terms[matcher.numbers[key[0]]])
        if at is None:
            raise InputError(f"{term!r} is not among the fitted terms. Give it to fit().")
        return at

    def __repr__(self) -> str:
        return f"{self._caption()}\n{self.summary}"

    def _repr_html_(self) -> str:
        return f"<p>{escape(self._caption())}</p>{self.summary._repr_html_()}"

    def _caption(self) -> str:
        models = ", ".join(self._models or TABLE_MODELS)
        return f"{counted(len(self), 'term')}, each with the best of: {models}"

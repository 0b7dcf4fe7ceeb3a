"""The translations of given terms, with their counts and examples."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from multiword.alignment.bitext import Bitext
from multiword.alignment.evidence import collect_evidence
from multiword.alignment.occurrences import Occurrences, find_terms, within
from multiword.alignment.scorer import choose, shipped_scorer
from multiword.alignment.segments import LANGUAGES, Runs
from multiword.alignment.texts import write_out
from multiword.alignment.uses import find_uses
from multiword.arrays import Array
from multiword.counting.matching import Matcher
from multiword.languages.tags import Tag

LEAST_CONFIDENCE = 0.15
"""A term whose best candidate falls below this gets no translation."""
_FORMS_READ = 9
"""Uses of a translation, to find how it is mostly written."""
_GOOD_EXAMPLE = 20
"""English units."""
_EXAMPLE = pl.Struct(dict.fromkeys(("text", "translation", "source"), pl.String))
_SCHEMA = pl.Schema(
    {
        "row": pl.Int64(),
        "translation": pl.String(),
        "confidence": pl.Float64(),
        "count": pl.Int64(),
        "examples": pl.List(_EXAMPLE),
    }
)


class Translations(NamedTuple):
    table: pl.DataFrame
    """A row for each translation of a term: the chosen one first, and then the commonest.

    `row` is the term's place in the matcher. Only the chosen one has a `confidence`, and a term may
    have others without it. Each of the `examples` has the `text` of a segment with the term, its
    `translation`, and the `source` of the text.
    """
    occurrences: Array
    """How often each term occurs in the aligned text."""


def translate(
    bitext: Bitext, matcher: Matcher, languages: Sequence[str], examples: int = 1
) -> Translations:
    """`languages` has the side, "en" or "zh", on which to look for each of the matcher's terms."""
    everywhere = find_terms(bitext.corpus, bitext.units, matcher)
    tables, occurrences = [_SCHEMA.to_frame()], np.zeros(len(languages), np.int64)
    for side, language in enumerate(LANGUAGES):
        own = np.array([one == language for one in languages], bool).take(everywhere[0])
        found = within(everywhere[:, own], bitext.segments[side], bitext.units)
        if len(found.term):
            tables.append(_table(_uses(bitext, found, side), bitext, side, examples))
            occurrences += np.bincount(found.term, minlength=len(languages))
    return Translations(pl.concat(tables).sort("row", maintain_order=True), occurrences)


def _uses(bitext: Bitext, found: Occurrences, side: int) -> pl.DataFrame:
    """A row for each occurrence whose translation is known, the better examples first."""
    units, segments, workers = bitext.units, bitext.segments, bitext.corpus.workers
    evidence = collect_evidence(bitext, found, side)
    confidence = np.zeros(found.term[-1] + 1)
    chosen = Runs(*np.zeros((2, len(confidence)), np.int64))
    for best in evidence.visit(choose, shipped_scorer(LANGUAGES[side])):
        good = best["confidence"] >= LEAST_CONFIDENCE
        term = best["key"][good]
        confidence[term] = best["confidence"][good].round(3)
        chosen.start[term], chosen.end[term] = best["start"][good], best["end"][good]
    uses = find_uses(found, evidence, chosen, segments[1 - side], units, workers)
    rows = uses.pop("occurrence")
    found = found.take(rows)
    exact = (evidence.best.start[rows] == uses["start"]) & (evidence.best.end[rows] == uses["end"])
    odd_length = np.abs(np.log(segments.en.sizes.take(found.segment) / _GOOD_EXAMPLE))
    more = {
        "row": found.term,
        "segment": found.segment,
        "confidence": confidence.take(found.term),
        "opens_sentence": units["tag"].take(uses["start"] - 1) == Tag.STOP,
        "flaws": odd_length + 2 * ~exact - evidence.strength.take(rows).round(1),
    }
    return pl.DataFrame(uses | more).sort("row", "flaws", "start")


def _table(uses: pl.DataFrame, bitext: Bitext, side: int, examples: int) -> pl.DataFrame:
    each = ["row", "phrase"]
    table = uses.group_by(each, maintain_order=True).agg(
        pl.col("confidence").filter("chosen").first(),
        pl.col("segment").unique(maintain_order=True).head(examples),
        count=pl.len(),
    )
    forms = uses.group_by(each, maintain_order=True).head(_FORMS_READ)
    written = Runs(forms["start"].to_numpy(), forms["end"].to_numpy())
    shown = table.select(*each, "segment").explode("segment")
    segments = bitext.segments.take(shown["segment"].to_numpy())
    runs = np.hstack([written, segments[side], segments[1 - side]])
    texts = write_out(Runs(*runs), bitext.corpus, bitext.units)
    own, other = texts.slice(len(forms), len(shown)), texts.slice(len(forms) + len(shown))
    example = pl.struct(text=own["text"], translation=other["text"], source=own["source"])
    shown = shown.with_columns(examples=example).group_by(each, maintain_order=True).agg("examples")
    # The singular if it is seen, and no capital that is only the sentence's.
    forms = (
        forms.with_columns(translation=texts["text"].head(len(forms)))
        .group_by(*each, "translation")
        .agg(weight=(3 - 2 * pl.col("opens_sentence").cast(pl.Int64)).sum())
        .with_columns(letters=pl.col("translation").str.count_matches(r"\w"))
        .sort("letters", "weight", "translation", descending=[False, True, True])
        .unique(each, keep="first")
    )
    table = table.join(forms, each).join(shown, each)
    order = "row", pl.col("confidence").is_null(), -pl.col("count").cast(pl.Int64), "translation"
    return table.sort(*order).select(*_SCHEMA).cast(_SCHEMA)

"""From the written forms of some terms to their headwords, variants and examples."""

import polars as pl

from multiword.counting.sentences import Flaw
from multiword.script import HAN

FORMS = pl.Schema(
    {
        "row": pl.Int32,
        "count": pl.Int64,  # 0 for the form that the text's occurrences voted for
        "form": pl.String,
        "plurals": pl.Int32,
        "example": pl.String,
        "flaw": pl.UInt8,
        "source": pl.String,
    }
)
_LEAST_SINGULAR = 1 / 8
"""The share of its occurrences that a singular needs: "a human right" makes no headword."""


def entries_of(forms: pl.DataFrame, counts: pl.Series) -> pl.DataFrame:
    """The `term`, `variants`, `example` and `source` of each row, whose `counts` are given."""
    form, count, row = pl.col("form"), pl.col("count"), pl.col("row")
    voted = forms.filter(count == 0).sort("row")
    others = forms.filter(count > 0).sort("row", -count, "form")
    singulars = _singulars(others, voted, counts)
    heads = voted.update(singulars, "row")

    # The plural that gave way is the first variant.
    others = pl.concat([voted.join(singulars, "row", "semi"), others])
    others = others.filter(form != pl.lit(heads["form"]).gather(row))
    scrap = Flaw.SCRAP.value
    head_flaw = pl.lit(heads["flaw"]).gather(row)
    better = others.filter(head_flaw >= scrap, pl.col("flaw") < head_flaw)
    better = better.sort("flaw", maintain_order=True).unique("row", keep="first")
    heads = heads.update(better.select("row", "example", "source"), "row")

    opening = pl.concat([heads, others]).select("row", form=sentence_case(form))
    variants = (
        others.join(opening, ["row", "form"], "anti", maintain_order="left")
        .group_by("row")
        .agg(variants=form.unique(maintain_order=True))
    )
    return heads.join(variants, "row", "left", maintain_order="left").select(
        "example", "source", pl.col("variants").fill_null([]), term=form
    )


def _singulars(others: pl.DataFrame, voted: pl.DataFrame, counts: pl.Series) -> pl.DataFrame:
    """The forms that differ from the voted one only in being singular, and are in real use."""
    row = pl.col("row")

    def capitals_and_marks(form: pl.Expr) -> pl.Expr:
        return form.str.replace_all(r"\p{Ll}", "")

    singular = others.filter(pl.col("plurals") < pl.lit(voted["plurals"]).gather(row))
    return singular.filter(
        pl.col("count").sum().over("row") >= _LEAST_SINGULAR * pl.lit(counts).gather(row),
        capitals_and_marks(pl.col("form")) == capitals_and_marks(pl.lit(voted["form"]).gather(row)),
    ).unique("row", keep="first")


def sentence_case(form: pl.Expr) -> pl.Expr:
    """An English form as it opens a sentence. Null where that changes nothing, as for "pH"."""
    changes = form.str.contains(r"^\p{Ll}[^\s\p{Lu}-]*([\s-]|$)") & ~form.str.contains(f"[{HAN}]")
    return pl.when(changes).then(form.str.head(1).str.to_uppercase() + form.str.slice(1))

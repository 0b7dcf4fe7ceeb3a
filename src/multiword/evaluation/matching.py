"""Which listed terms match which gold terms. Each function gives pairs of row numbers."""

import polars as pl


def same_terms(listed: pl.DataFrame, gold: pl.DataFrame) -> pl.DataFrame:
    """The pairs that are variants of one term."""
    left = listed.select("key").with_row_index("listed")
    return left.join(gold.select("key").with_row_index("gold"), on="key").drop("key")


def similar_terms(listed: pl.DataFrame, gold: pl.DataFrame) -> pl.DataFrame:
    """Definition 3: those, and the pairs that share at least half of the words in either.

    Sets of a and b words must then share s = ⌈(a + b) / 3⌉. With words ordered from rare to
    common, such sets share one of their first a - s + 1 and b - s + 1 words. Only pairs that do
    are compared, so a head as common as "system" does not bring every pair together.
    """
    left, right = _words(listed, "listed"), _words(gold, "gold")
    counts = pl.concat([left["word"], right["word"]]).value_counts(name="count")
    sizes = ["listed_size", "gold_size"]
    needed = (pl.sum_horizontal(sizes) + 2) // 3

    def rarest(words: pl.DataFrame, side: str, other_sizes: pl.Series) -> pl.LazyFrame:
        return (
            words.lazy()
            .join(counts.lazy(), on="word")
            .sort(side, "count", "word")
            .with_columns(place=pl.int_range(pl.len()).over(side))
            .join(other_sizes.unique().to_frame().lazy(), how="cross")
            .filter(needed <= pl.min_horizontal(sizes))
            .filter(pl.col("place") + needed <= pl.col(f"{side}_size"))
            .select(side, "word", *sizes)
        )

    similar = (
        rarest(left, "listed", right["gold_size"])
        .join(rarest(right, "gold", left["listed_size"]), on=["word", *sizes])
        .select("listed", "gold", needed=needed)
        .unique()
        .join(left.lazy(), on="listed")
        .join(right.lazy(), on=["gold", "word"], how="semi")
        .group_by("listed", "gold", "needed")
        .len()
        .filter(pl.col("len") >= pl.col("needed"))
        .select("listed", "gold")
        .collect()
    )
    return pl.concat([similar, same_terms(listed, gold)]).unique()


def _words(terms: pl.DataFrame, side: str) -> pl.DataFrame:
    words = pl.col("words")
    sets = terms.select(words.alias("word"), words.list.len().alias(f"{side}_size"))
    return sets.with_row_index(side).explode("word")


MATCHES = {"exact": same_terms, "approximate": similar_terms}

"""Formats with one entry a line: term lists, segmenter dictionaries, synonyms and patterns."""

from typing import BinaryIO

import polars as pl

from multiword.export.cells import entries, write_lines
from multiword.export.tables import write_jsonl

# jieba cuts text at every other character before it looks in its dictionary.
JIEBA_WORD = r"^[\u4e00-\u9fd5a-zA-Z0-9+#&._%\-]+$"
HALF_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
SPACY_LABEL = "TERM"


def write_txt(terms: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    write_lines(entries(terms).select("term"), stream)
    return []


def write_jieba(terms: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    """No counts, so that jieba picks for each entry one that keeps it whole.

    It picks against the entries loaded so far, so a word must come after its parts.
    """
    forms = _written_forms(terms).unique(maintain_order=True).collect().to_series()
    words = forms.filter(forms.str.contains(JIEBA_WORD)).to_frame().lazy()
    written = write_lines(words.sort(pl.first().str.len_chars(), maintain_order=True), stream)
    reason = "jieba cannot match a space or a character such as / or ·"
    return _left_out(len(forms), written, "written forms", reason)


def write_ik(terms: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    """IK looks words up in lower case and half width."""
    folded = _written_forms(terms).select(
        pl.first().str.replace_many(HALF_WIDTH).str.to_lowercase()
    )
    forms = folded.unique(maintain_order=True).collect()
    written = write_lines(forms.lazy().filter(~pl.first().str.contains(r"\s")), stream)
    return _left_out(len(forms), written, "written forms", "an IK word cannot hold a space")


def write_synonyms(terms: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    groups = entries(terms).select(_all_forms()).collect()
    # A backslash makes the next character plain: "," and "=>" separate, "#" opens a comment.
    escaped = pl.first().list.eval(pl.element().str.replace_all(r"[\\,=#]", r"\$0"))
    lines = groups.lazy().filter(pl.first().list.len() > 1).select(escaped.list.join(", "))
    written = write_lines(lines, stream)
    return _left_out(len(groups), written, "terms", "they have no variant or abbreviation")


def write_spacy(terms: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    """String patterns, which spaCy splits with the tokeniser of the pipeline that loads them."""
    patterns = entries(terms).select(label=pl.lit(SPACY_LABEL), pattern=_all_forms(), id="term")
    return write_jsonl(patterns.explode("pattern"), stream)


def _written_forms(terms: pl.LazyFrame) -> pl.LazyFrame:
    return entries(terms).select(pl.concat_list("term", "variants")).explode("term")


def _all_forms() -> pl.Expr:
    forms = pl.concat_list("term", "variants", "abbreviation")
    return forms.list.drop_nulls().list.unique(maintain_order=True)


def _left_out(total: int, written: int, things: str, reason: str) -> list[str]:
    if written == total:
        return []
    return [f"Left out {total - written:,} of {total:,} {things}: {reason}."]

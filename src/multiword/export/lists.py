"""Formats with one entry a line: lists, glossaries, dictionaries, synonyms and patterns."""

from typing import BinaryIO

import polars as pl

from multiword.export.cells import entries, translations, write_lines
from multiword.export.tables import write_jsonl
from multiword.extraction.headwords import sentence_case

# jieba cuts text at every other character before it looks in its dictionary.
JIEBA_WORD = r"^[\u4e00-\u9fd5a-zA-Z0-9+#&._%\-]+$"
# IK does so at all but ASCII letters and digits and these blocks of Han, kana and Hangul.
IK_WORD = (
    r"^[a-z0-9\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\u3040-\u30ff\u31f0-\u31ff"
    r"\u1100-\u11ff\u3130-\u318f\uac00-\ud7af\uff5f-\uffef]+$"
)
# The tokens of Lucene's standard tokenizer, which follows Unicode's word boundaries (UAX 29):
# "u.s.a", "moody's" and "1,000" are one each, and so is every Han character.
_LETTERS = r"(?:[\p{Latin}\p{Greek}\p{Cyrillic}µ]\p{M}*)+"
_WORD = rf"{_LETTERS}(?:[.:·'‘’．：＇]{_LETTERS})*|\d+(?:[.,;'‘’．，；＇]\d+)*"
LUCENE_TOKEN = rf"_*(?:(?:{_WORD})_*)+|\p{{L}}"
# What Lucene's English analyzer removes, after it has taken off a possessive.
LUCENE_STOP_WORD = (
    "^(a|an|and|are|as|at|be|but|by|for|if|in|into|is|it|no|not|of|on|or|such|that|the|their"
    "|then|there|these|they|this|to|was|will|with)(['’＇]s)?$"
)
HALF_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
SPACY_LABEL = "TERM"


def write_txt(terms: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    write_lines(entries(terms).select("term"), stream)
    return []


def write_omegat(terms: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    """Source, target and a comment. OmegaT skips a line that starts with "#"."""
    comment = pl.concat_str("definition", "note", separator=" | ", ignore_nulls=True)
    cells = "term", "translation", comment.replace("", None)
    usable = (translations().list.len() > 0) & ~pl.col("term").str.starts_with("#")
    kept = entries(terms).filter(usable)
    line = pl.concat_str(cells, separator="\t", ignore_nulls=True)
    write_lines(kept.with_columns(translations()).explode("translation").select(line), stream)
    written = kept.select(pl.len()).collect().item()
    reason = "OmegaT needs a translation, as from a review's `decisions`, and no # at the start"
    return _left_out(entries(terms).select(pl.len()).collect().item(), written, "terms", reason)


def write_jieba(terms: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    """No counts, so that jieba picks for each entry one that keeps it whole.

    It picks against the entries loaded so far, so a word must come after its parts.
    """
    forms = _written_forms(terms).sort(pl.first().str.len_chars(), maintain_order=True)
    reason = "jieba cannot match a space or a character such as / or ·"
    return _write_words(forms, JIEBA_WORD, stream, reason)


def write_ik(terms: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    """IK looks words up in lower case and half width."""
    folded = pl.first().str.replace_many(HALF_WIDTH).str.to_lowercase()
    reason = "IK cannot match a space or a character such as -, · or β"
    return _write_words(_written_forms(terms).select(folded), IK_WORD, stream, reason)


def _write_words(forms: pl.LazyFrame, word: str, stream: BinaryIO, reason: str) -> list[str]:
    distinct = forms.unique(maintain_order=True).collect()
    written = write_lines(distinct.lazy().filter(pl.first().str.contains(word)), stream)
    return _left_out(len(distinct), written, "written forms", reason)


def write_synonyms(terms: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    """Only the forms that Lucene can load and tell apart.

    It refuses the whole file for one form with no token, or with a stop word before a token. A
    stop word at the end is dropped silently, which would make "vitamin A" mean "vitamin".
    """
    groups = entries(terms).select(form=_all_forms()).with_row_index("line").collect()
    form, tokens = pl.col("form"), pl.col("tokens")
    has_company = pl.len().over("line") > 1
    forms = (
        groups.filter(form.list.len() > 1)
        .explode("form")
        .with_columns(tokens=form.str.to_lowercase().str.extract_all(LUCENE_TOKEN))
    )
    distinct = forms.filter(pl.struct("line", tokens.list.join(" ")).is_first_distinct())
    distinct = distinct.filter(has_company)
    has_stop_word = tokens.list.eval(pl.element().str.contains(LUCENE_STOP_WORD)).list.any()
    unloadable = has_stop_word | (tokens.list.len() == 0)
    # A backslash makes the next character plain: "," and "=>" separate, "#" opens a comment.
    escaped = form.str.replace_all(r"[\\,=#]", r"\$0")
    lines = distinct.filter(~unloadable).filter(has_company).group_by("line", maintain_order=True)
    write_lines(lines.agg(escaped).select(form.list.join(", ")).lazy(), stream)

    reason = "they have no variant or abbreviation that differs in more than case, spacing or marks"
    notes = _left_out(len(groups), distinct["line"].n_unique(), "terms", reason)
    if len(refused := distinct.filter(unloadable)):
        reason = (
            "Lucene refuses or misreads a form with an English stop word or with no word, such "
            f"as {refused['form'][0]!r}. A line that is left with one form goes too"
        )
        notes += _left_out(len(distinct), len(distinct) - len(refused), "other forms", reason)
    return notes


def write_spacy(terms: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    """String patterns, which spaCy splits with the tokeniser of the pipeline that loads them.

    They match in one letter case, so each form is also given as it opens a sentence.
    """
    opening = pl.concat_list("term", "variants").list.eval(sentence_case(pl.element()))
    forms = pl.concat_list(_all_forms(), opening).list.drop_nulls().list.unique(maintain_order=True)
    patterns = entries(terms).select(label=pl.lit(SPACY_LABEL), pattern=forms, id="term")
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

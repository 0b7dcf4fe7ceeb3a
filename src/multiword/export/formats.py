"""The list of output formats. Help texts read it, so it imports no writer."""

from dataclasses import dataclass
from pathlib import Path

from multiword.errors import InputError, choose
from multiword.options import StrPath


@dataclass(frozen=True)
class OutputFormat:
    """An output format.

    `writer` is "module:function" in this package. The function takes a LazyFrame and a binary
    stream, and returns notes for the user.
    """

    name: str
    writer: str
    suffixes: tuple[str, ...] = ()
    any_table: bool = False  # False: it holds only terms
    binary: bool = False  # not fit for a terminal
    for_review: bool = False  # its writer also takes the review so far
    plain: bool = False  # nothing in it shows that it is no document
    byte_order_mark: bool = False  # in a file; without it, Excel garbles Chinese


FORMATS = {
    format.name: format
    for format in (
        OutputFormat("tsv", "tables:write_tsv", (".tsv",), any_table=True, byte_order_mark=True),
        OutputFormat("csv", "tables:write_csv", (".csv",), any_table=True, byte_order_mark=True),
        OutputFormat("txt", "lists:write_txt", (".txt",), plain=True),
        OutputFormat("jsonl", "tables:write_jsonl", (".jsonl", ".ndjson"), any_table=True),
        OutputFormat("parquet", "tables:write_parquet", (".parquet",), any_table=True, binary=True),
        OutputFormat(
            "xlsx", "workbook:write_xlsx", (".xlsx",), any_table=True, binary=True, for_review=True
        ),
        OutputFormat("tbx", "tbx:write_tbx", (".tbx",)),
        OutputFormat("tbx3", "tbx:write_tbx3"),
        OutputFormat("omegat", "lists:write_omegat", plain=True),
        OutputFormat("jieba", "lists:write_jieba", plain=True),
        OutputFormat("ik", "lists:write_ik", plain=True),
        OutputFormat("synonyms", "lists:write_synonyms", plain=True),
        OutputFormat("spacy", "lists:write_spacy"),
    )
}


def find_format(
    path: StrPath | None = None, name: str | None = None, *, terms: bool = True
) -> OutputFormat:
    """The format called `name`, or else the one for `path`'s suffix; with neither, TSV.

    With `terms=False` the table is not a list of terms, so glossary formats are refused.
    """
    usable = {key: format for key, format in FORMATS.items() if terms or format.any_table}
    if name is not None:
        found = FORMATS.get(name.lower()) or choose("format", name, usable)
    elif path is None:
        found = FORMATS["tsv"]
    else:
        by_suffix = {suffix: format for format in FORMATS.values() for suffix in format.suffixes}
        if (suffix := Path(path).suffix.lower()) not in by_suffix:
            suffixes = ", ".join(
                format.suffixes[0] for format in usable.values() if format.suffixes
            )
            raise InputError(
                f"Cannot tell the format of {path} from its name. End it in one of {suffixes}, "
                f"or give `format`: {', '.join(usable)}."
            )
        found = by_suffix[suffix]
    if found.name not in usable:
        raise InputError(
            f"The {found.name} format holds only a list of terms. "
            f"Write this table as one of: {', '.join(usable)}."
        )
    return found

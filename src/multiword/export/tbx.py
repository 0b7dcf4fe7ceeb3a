"""TermBase eXchange (ISO 30042), in its 2008 and 2019 editions, with TBX-Basic's categories."""

from dataclasses import dataclass
from typing import BinaryIO

import polars as pl

from multiword.errors import InputError
from multiword.export.cells import entries, translations, write_lines, xml_text
from multiword.script import language_of


@dataclass(frozen=True)
class Edition:
    """The editions nest alike and differ in the names of their elements."""

    root: str
    attributes: str
    header: str
    concept: str
    language: str
    term: str


TBX_2008 = Edition("martif", 'type="TBX-Basic"', "martifHeader", "termEntry", "langSet", "tig")
TBX_2019 = Edition(
    "tbx",
    'xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic" style="dca"',
    "tbxHeader",
    "conceptEntry",
    "langSec",
    "termSec",
)


def write_tbx(terms: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    if _is_empty(terms):
        raise InputError(
            "There are no terms to write, and a TBX 2008 file must hold at least one. "
            '`format="tbx3"` allows an empty termbase.'
        )
    return _write(terms, stream, TBX_2008)


def write_tbx3(terms: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    return _write(terms, stream, TBX_2019)


def _is_empty(terms: pl.LazyFrame) -> bool:
    return entries(terms).select("term").head(1).collect().is_empty()


def _write(terms: pl.LazyFrame, stream: BinaryIO, edition: Edition) -> list[str]:
    stream.write(
        f'<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<{edition.root} {edition.attributes} xml:lang="en">\n'
        f"<{edition.header}><fileDesc><sourceDesc>"
        f"<p>Terms extracted by multiword</p>"
        f"</sourceDesc></fileDesc></{edition.header}>\n"
        f"<text>\n".encode()
    )
    if not _is_empty(terms):
        stream.write(b"<body>\n")
        numbered = entries(terms).with_row_index("rank", offset=1)
        write_lines(numbered.select(_concept(edition)), stream)
        stream.write(b"</body>\n")
    stream.write(f"</text>\n</{edition.root}>\n".encode())
    return []


def _concept(edition: Edition) -> pl.Expr:
    """One entry a row. An element whose text is null is null, and is left out."""

    def other_form(form: pl.Expr, kind: str) -> pl.Expr:
        note = f'<termNote type="termType">{kind}</termNote>'
        return _element(f"\n  <{edition.term}><term>{{}}</term>{note}</{edition.term}>", form)

    def language(code: pl.Expr) -> pl.Expr:
        return pl.format(f'<{edition.language} xml:lang="{{}}">', code)

    opening = f"\n  <{edition.term}><term>{{}}</term>"
    translated = translations().list.eval(_element(f"{opening}</{edition.term}>", pl.element()))
    own = language_of(pl.col("term"))
    other = own.replace({"zh": "en", "en": "zh"})
    source = _element('<admin type="source">{}</admin>', pl.col("source")).fill_null("")
    context = _element('<descrip type="context">{}</descrip>', pl.col("example"))
    documents = _element("; documents: {}", pl.col("documents")).fill_null("")
    return pl.concat_str(
        pl.format(f'<{edition.concept} id="c{{}}">', "rank"),
        _element('<descrip type="definition">{}</descrip>', pl.col("definition")),
        _element("<note>{}</note>", pl.col("note")),
        language(own),
        _element(opening, pl.col("term")),
        pl.format("<descripGrp>{}{}</descripGrp>", context, source),
        pl.format("<note>count: {}{}</note>", "count", documents),
        pl.lit(f"</{edition.term}>"),
        pl.col("variants").list.eval(other_form(pl.element(), "variant")).list.join(""),
        other_form(pl.col("abbreviation"), "abbreviation"),
        pl.lit(f"\n</{edition.language}>"),
        language(other) + translated.list.join("").replace("", None) + f"\n</{edition.language}>",
        pl.lit(f"</{edition.concept}>"),
        ignore_nulls=True,
    )


def _element(template: str, text: pl.Expr) -> pl.Expr:
    return pl.format(template, xml_text(text))

import csv
import io
import json
import math
import re

import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from multiword.export.output import save, write

SEPARATORS = {"csv": ",", "tsv": "\t"}


def rows(table, format="csv"):
    stream = io.BytesIO()
    write(table, stream, format)
    text = io.StringIO(stream.getvalue().decode(), newline="")
    return list(csv.reader(text, delimiter=SEPARATORS[format]))


@pytest.mark.parametrize("format", SEPARATORS)
def test_pandas_reads_the_table(terms, format, tmp_path):
    save(terms, path := tmp_path / f"terms.{format}")
    table = pd.read_csv(path, sep=SEPARATORS[format])
    assert list(table.columns) == terms.columns
    assert list(table["term"]) == terms["term"].to_list()
    assert table["variants"][0] == "Fluid Catalytic Cracking; fluid-catalytic cracking"
    assert table["example"][0] == terms["example"][0]
    assert table["variants"].isna().tolist() == [False, False, True]


@pytest.mark.parametrize("format", SEPARATORS)
@given(texts=st.lists(st.text("=+-@',\"\t\r\n\x1b\x85 a油"), min_size=1))
def test_text_cells_equal_the_slow_version(format, texts):
    def slow(text):
        text = re.sub("[\t\r\n\x1b\x85]", " ", text)
        return "'" + text if text.startswith(tuple("=+-@")) else text

    table = pl.DataFrame({"=text": texts}).with_columns(
        kind=pl.first().cast(pl.Categorical), list=pl.concat_list(pl.first()), number=-1
    )
    assert rows(table, format) == [
        ["'=text", "kind", "list", "number"],
        *([slow(text)] * 3 + ["-1"] for text in texts),
    ]


def test_numbers_are_short_and_small_ones_keep_their_digits():
    numbers = [0.1 + 0.2, -123456.78901234, 1.23456789e-7, 1.23e-200, 5e-324, 0, math.inf, None]
    cells = [row[0] for row in rows(pl.DataFrame({"p": numbers}, strict=False).with_columns(n=1))]
    assert cells[1:] == [
        *("0.3", "-123456.789012", "1.23457e-7", "1.23e-200", "5e-324", "0.0", "inf", "")
    ]


@given(st.lists(st.floats(allow_nan=False), min_size=1))
def test_rounding_keeps_six_digits(numbers):
    read = [float(row[0]) for row in rows(pl.DataFrame({"x": numbers}))[1:]]
    assert read == pytest.approx(numbers, rel=5.1e-6, abs=0)


def test_an_empty_table_keeps_its_header(terms):
    assert rows(terms.clear()) == [terms.columns]


def test_json_lines_and_parquet_are_exact(terms, awkward, tmp_path):
    for table in (terms, awkward):
        save(table, tmp_path / "t.jsonl")
        lines = (tmp_path / "t.jsonl").read_bytes().splitlines()
        assert [json.loads(line) for line in lines] == table.to_dicts()
        save(table, tmp_path / "t.parquet")
        assert pl.from_pandas(pd.read_parquet(tmp_path / "t.parquet")).rows() == table.rows()

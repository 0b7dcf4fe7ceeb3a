"""The readers together with the stages that follow them."""

import gzip
import json

import pytest

import multiword as mw
from multiword.reading.lists.terms import read_terms

PARAGRAPHS = [
    "Crude oil prices",
    "Crude oil prices rose in the spot market. The spot market sets crude oil prices.",
    "纳米材料改善生态环境。纳米材料的研究需要神经网络，神经网络也研究生态环境。",
]
TEXT = "\n\n".join(PARAGRAPHS)
TAGGED = "".join(f"<p>{one}</p>" for one in PARAGRAPHS)
FILES = {
    "gb18030.txt": TEXT.encode("gb18030"),
    "utf-16.txt": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "a.txt.gz": gzip.compress(TEXT.encode()),
    "a.md": f"# {TEXT}\n\n```\nsource code, source code\n```",
    "a.html": f"<nav>home page</nav>{TAGGED}",
    "a.xml": f"<text>{TAGGED}</text>",
    "a.csv": f'id,text\n1,"{TEXT}"',
    "a.jsonl": json.dumps({"text": TEXT}),
}


def counts(corpus):
    return dict(mw.extract(corpus).to_polars().select("term", "count").iter_rows())


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_terms(write, name):
    expected = counts([TEXT])
    assert expected["spot market"] == 2
    assert counts(mw.Corpus.from_files(write(name, FILES[name]))) == expected


@pytest.mark.parametrize("suffix", ["txt", "csv", "tsv", "jsonl", "parquet", "xlsx", "tbx"])
def test_every_table_that_we_write_reads_back(tmp_path, suffix):
    terms = mw.extract([TEXT])
    terms.save(tmp_path / f"terms.{suffix}")
    assert read_terms(tmp_path / f"terms.{suffix}") == terms.to_polars()["term"].to_list() != []

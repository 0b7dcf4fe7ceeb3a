import gzip
import json

import polars as pl
import pytest

from multiword.errors import InputError
from multiword.reading.lists.terms import read_document_terms, read_terms

TERMS = ["crude oil", "纳米材料", "1,2-diol"]
TBX = "".join(
    f"<langSet><tig><term>{t}</term></tig><tig><term>x</term></tig></langSet>" for t in TERMS
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.txt",
            "# my list\r\n crude  oil \r\n\r\n纳米材料\r\n1,2-diol\r\ncrude oil".encode("gbk"),
        ),
        ("a.txt", "Term\ncrude oil\n纳米材料\n1,2-diol".encode("utf-16")),
        ("a.txt", "crude oil\t3\n纳米材料\t2\n1,2-diol\t1"),
        ("a.txt.gz", gzip.compress("\n".join(TERMS).encode())),
        ("a.csv", 'crude oil\n纳米材料\n"1,2-diol"'),
        ("a.csv", 'crude oil,n/a\n纳米材料,2\n"1,2-diol",1\nTotal,3'),
        ("a.csv", 'crude oil,a note\n纳米材料\n"1,2-diol"'),
        ("a.csv", "```csv\n# Exported: 2020\ncrude oil;3\n纳米材料;2\n1,2-diol;1\n```"),
        ("a.csv", "1;crude oil\n2;纳米材料\n3;1,2-diol"),
        ("a.csv", "My glossary;\n;\n序号;术语\n1;crude oil\n2;纳米材料\n3;1,2-diol"),
        ("a.csv", 'Name,Freq\ncrude oil,3\n纳米材料,2\n"1,2-diol",1'),
        ("a.csv", 'English,Chinese\ncrude oil,纳米材料\n"1,2-diol",'),
        ("a.jsonl", "\n".join(json.dumps({"term": term, "variants": ["x"]}) for term in TERMS)),
        ("a.json", json.dumps(TERMS)),
        ("a.json", json.dumps({"terms": TERMS})),
        ("a.tbx", f'<?xml version="1.0"?><martif>{TBX}</martif>'),
    ],
    ids=lambda value: value if len(value) < 9 else "",
)
def test_lists_as_people_save_them(write, name, content):
    assert read_terms(write(name, content)) == TERMS


def test_parquet_and_workbooks(tmp_path):
    pytest.importorskip("xlsxwriter")
    table = pl.DataFrame({"term": TERMS, "score": [3.5, 2.0, 1.0]})
    table.write_parquet(tmp_path / "a.parquet")
    table.write_excel(tmp_path / "a.xlsx")
    table.write_excel(tmp_path / "b.xlsx", include_header=False)
    for name in ("a.parquet", "a.xlsx", "b.xlsx"):
        assert read_terms(tmp_path / name) == TERMS


@pytest.mark.parametrize("suffix", ["txt", "csv", "tsv"])
@pytest.mark.parametrize(
    "terms",
    [
        ['"早熟"收敛', '"推"服务', "'rules'", "oil"],
        ["stop words", "key phrase", "word", "term"],
        ["oil", "gas", "word", "coal"],
        ["[UNK] token", "<b> tag"],
        ["a/n", "b/n"],
    ],
)
def test_entries_that_look_like_syntax(write, terms, suffix):
    if suffix != "txt":
        terms = ["oil price", *terms]
    assert read_terms(write(f"a.{suffix}", "\n".join(terms))) == terms


def test_a_guarded_formula_is_restored(write):
    path = write("a.csv", "\ufeffterm,score,count,documents\n'=SUM(A1),1,1,1\n'tis true,1,1,1\n")
    assert read_terms(path) == ["=SUM(A1)", "'tis true"]


def test_a_dictionary(write):
    path = write("dict.txt", "纳米材料 12 n\n石墨烯 nz\n云计算 5\n生态环境\ncrude oil\nC++ 3 nz\n")
    assert read_terms(path) == ["纳米材料", "石墨烯", "云计算", "生态环境", "crude oil", "C++"]


def test_gold_for_each_document(write):
    path = write(
        "a.jsonl", '{"text": "crude oil", "terms": ["crude oil"]}\n{"text": "", "terms": []}'
    )
    assert [(one.text, terms) for one, terms in read_document_terms(path)] == [
        ("crude oil", ["crude oil"]),
        ("", []),
    ]
    assert read_terms(path) == ["crude oil"]
    assert read_document_terms(write("b.jsonl", '{"term": "oil"}')) is None
    assert read_document_terms(write("b.txt", "oil")) is None
    with pytest.raises(InputError, match="not a list of strings"):
        read_document_terms(write("c.jsonl", '{"text": "oil", "terms": 3}'))


@pytest.mark.parametrize(
    "content",
    [
        "Source,Target\nheat pump,热泵",
        "Glossary,,\nID,Source (en-US),Target (zh-CN),Notes\n1,heat pump,热泵,from the client",
        "Source term,Part of speech,Target term,Definition\nheat pump,noun,热泵,一种装置",
        "原文,译文,备注\nheat pump,热泵,客户提供",
        "源语言,词性,目标语言\nheat pump,名词,热泵",
        "英文名称,中文名称,定义\nheat pump,热泵,一种装置",
        "Term,Translation,Source\nheat pump,热泵,the manual",
        "Term,Chinese,Words\nheat pump,热泵,2",
        "English,术语\nheat pump,热泵",
        "Item,Translation\nheat pump,热泵",
        "heat pump,热泵,from the client",
    ],
)
@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.txt", "\t")])
def test_both_languages_of_a_glossary(write, content, name, separator):
    path = write(name, content.replace(",", separator))
    assert read_terms(path) == ["heat pump", "热泵"]
    assert read_terms(path, both_languages=False) == ["heat pump"]


def test_an_omegat_glossary(write):
    content = "# Glossary in tab-separated format -*- coding: utf-8 -*-\ntarget\t目标\n"
    path = write("glossary.txt", content + "heat pump\t热泵\tfrom the client\n")
    assert read_terms(path) == ["target", "目标", "heat pump", "热泵"]


@pytest.mark.parametrize(
    "content",
    [
        "热泵\tn",
        "热泵\t12\tnz",
        "热泵\tnoun",
        "热泵\t\tfrom the client",
        "热泵\t客户提供",
        "热泵\tA device that moves heat.",
        "Name\tNotes\n热泵\tchecked",
        "术语\tDefinition\tSource\n热泵\ta device\tthe manual",
    ],
)
def test_notes_and_parts_of_speech_are_no_terms(write, content):
    assert read_terms(write("a.txt", content)) == ["热泵"]


@pytest.mark.parametrize(
    "terms",
    [
        ["Windows 10", "ISO 9001", "type 2 gas", "dc 12 v"],
        ["维生素 a", "维生素 c", "苹果 app"],
        ["麒麟 990", "纳米材料", "生态环境"],
        ["1,2-diol", "N,N-dimethylformamide"],
        ["oil, crude", "heat pump"],
        ["source", "target", "note"],
    ],
)
@pytest.mark.parametrize("suffix", ["txt", "tsv"])
def test_terms_that_look_like_a_dictionary_or_synonyms(write, terms, suffix):
    if suffix == "tsv":
        terms = [term for term in terms if "," not in term]
    assert read_terms(write(f"a.{suffix}", "\n".join(terms))) == terms


def test_synonyms_and_patterns(write):
    path = write("a.txt", "heat pump, HP\n1\\,2-diol, \\#diol\ntv => television\n")
    assert read_terms(path) == ["heat pump", "HP", "1,2-diol", "#diol", "tv", "television"]
    assert read_terms(path, both_languages=False) == ["heat pump", "1,2-diol", "tv"]
    path = write(
        "a.jsonl",
        '{"label": "TERM", "pattern": "HP", "id": "heat pump"}\n'
        '{"label": "FUEL", "pattern": [{"LOWER": "crude"}, {"LOWER": "oil"}], "id": "f1"}\n',
    )
    assert read_terms(path) == ["heat pump", "HP", "crude oil"]
    assert read_terms(path, both_languages=False) == ["heat pump", "crude oil"]


def test_published_gold_lists_lose_no_line(shared):
    paths = sorted(shared.glob("data/*/*/gold.txt"))
    assert paths
    for path in paths:
        lines = path.read_text(encoding="utf-8").split("\n")
        assert set(read_terms(path)) == {" ".join(line.split()) for line in lines} - {""}, path

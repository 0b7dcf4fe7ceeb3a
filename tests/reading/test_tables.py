import csv
import io
import json

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from multiword.errors import InputError

OIL, NANO = 'Crude oil rose, and the "spot market" fell; a lot.', "纳米材料的研究与应用。"
ROWS = [["id", "text", "year"], ["a", OIL, 1987], ["b", NANO, 2001]]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


def as_csv(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", as_csv(ROWS)),
        ("a.csv", as_csv(ROWS, delimiter=";", lineterminator="\r")),
        ("a.csv", "sep=|\n" + as_csv(ROWS, delimiter="|")),
        ("a.csv", as_csv([["Abstract"], [], *ROWS, ["", "", ""], ["Total", "", 3988]])),
        ("a.CSV", as_csv([["ID", " Text ", "Year"], *ROWS[1:]]).encode("gb18030")),
        ("a.csv", as_csv([["编号", "正文"], ["a", OIL], ["编号", "正文"], ["b", NANO]])),
        ("a.tsv", as_csv(ROWS, delimiter="\t").encode("utf-16")),
        ("a.jsonl", "\r\n\r\n".join(map(json.dumps, RECORDS)).encode("utf-8-sig")),
        ("a.jsonl", "\n".join(map(json.dumps, RECORDS)).encode("utf-16")),
        (
            "a.jsonl",
            "\n".join(json.dumps(one, ensure_ascii=False) for one in RECORDS).encode("gbk"),
        ),
        ("a.json", "\n".join(map(json.dumps, RECORDS))),
        ("a.json", json.dumps(RECORDS, indent=2)),
        ("a.jsonl", "\n".join(json.dumps(one, indent=2) for one in RECORDS)),
        ("a.json", json.dumps({"version": 1, "data": RECORDS})),
        ("a.json", json.dumps({"id": {"0": "a", "1": "b"}, "text": {"0": OIL, "1": NANO}})),
        ("a.json", json.dumps({"id": ["a", "b"], "text": [OIL, NANO]})),
    ],
    ids=lambda value: value if len(value) < 8 else "",
)
def test_tables_as_people_save_them(write, read, name, content):
    assert [one[:2] for one in read(write(name, content))] == [
        (f"{name}#a", OIL),
        (f"{name}#b", NANO),
    ]


@pytest.mark.parametrize(
    "content",
    [f"text\n{OIL}\n{NANO}", f"{OIL}\n{NANO}", as_csv([[1, OIL], [2, NANO]])],
    ids=["unquoted", "no header", "numbered"],
)
def test_tables_of_one_text_column(write, texts, content):
    assert texts(write("a.csv", content)) == [OIL, NANO]


@given(st.lists(st.text('ab ,;"\t\r\n原'), min_size=1), st.sampled_from(",;\t"))
def test_any_cell_survives(write, texts, cells, separator):
    content = as_csv([["id", "text"], *enumerate(cells)], delimiter=separator)
    assert texts(write("a.csv", content)) == cells


def test_a_stray_quotation_mark_swallows_no_rows(write, texts):
    assert texts(write("a.tsv", 'id\ttext\n1\t"Oil rose\n2\tGas fell\n')) == [
        '"Oil rose',
        "Gas fell",
    ]
    with pytest.raises(InputError, match="Row 2 opens a quotation mark"):
        texts(write("a.csv", 'id,text\n1,"Oil rose\n2,Gas fell\n'))
    with pytest.raises(InputError, match="Row 2 has 3 cells"):
        texts(write("a.csv", "id,text\n1,Oil rose, and fell\n"))


def test_a_long_cell(write, texts):
    assert texts(write("a.csv", "id,text\n1," + "oil " * 50_000)) == ["oil " * 50_000]


def test_an_unclear_choice_lists_the_columns(write, read, texts):
    path = write("a.csv", as_csv([["key", "question", "answer"], ["k", OIL, NANO]]))
    with pytest.raises(InputError, match="`text_column.*'key', 'question', 'answer'"):  # noqa: RUF043
        read(path)
    with pytest.raises(InputError, match="no column 'body'"):
        read(path, text_column="body")
    assert read(path, text_column="Answer", id_column="key")[0][:2] == ("a.csv#k", NANO)
    assert texts(path, text_column="question,answer") == [f"{OIL}\n\n{NANO}"]


def test_parquet_and_workbooks(tmp_path, read):
    xlsxwriter = pytest.importorskip("xlsxwriter")
    pl.DataFrame(RECORDS).write_parquet(tmp_path / "a.parquet")
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet("Notes").write(0, 0, "Read the next sheet of this book first.")
        sheet = book.add_worksheet("Data")
        sheet.write(0, 1, "Our stories")
        for number, row in enumerate(ROWS, 2):
            sheet.write_row(number, 1, row)
    for name in ("a.parquet", "a.xlsx"):
        found = [one[:2] for one in read(tmp_path / name, id_column="year")]
        assert found == [(f"{name}#1987", OIL), (f"{name}#2001", NANO)]


def test_a_broken_json_line(write, texts, log):
    path = write("a.jsonl", '{"text": "oil"}\n{"text": "ga\n{"text": "coal"}\n')
    with pytest.raises(InputError, match=r"a\.jsonl, line 2: It is not valid JSON"):
        texts(path)
    assert texts(path, write("b.txt", "wind")) == ["oil", "coal", "wind"]
    assert [one.name for one in log.skipped] == ["a.jsonl, line 2"]


def test_what_python_writes_as_json(write, texts, log):
    records = [{"text": "a\ud800b"}, {"text": float("nan")}, {"Text": ["x", "y"]}, {"year": 1}]
    path = write("a.jsonl", "\n".join(map(json.dumps, records)))
    assert texts(path) == ["a\ufffdb", "", "x\n\ny"]
    assert [one.name for one in log.skipped] == ["a.jsonl, record 4"]


def test_a_nested_field(write, texts):
    path = write("a.jsonl", json.dumps({"translation": {"en": OIL, "zh": NANO}}) + "\n")
    assert texts(path, text_column="translation.zh") == [NANO]

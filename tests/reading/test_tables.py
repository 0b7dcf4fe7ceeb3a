import csv
import io
import json
import zipfile

import polars as pl
import pytest
import xlsxwriter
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


def test_parquet_and_workbooks(tmp_path, read, log):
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
    assert [one.name for one in log.skipped] == ["a.xlsx, sheet Notes"]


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


def test_rows_with_text_are_read_or_reported(write, texts, log):
    rows = [[OIL], ["brand", "stars", "Body"], ["Esso", 3, NANO], ["Total", 2, OIL]]
    assert texts(write("a.csv", as_csv(rows))) == [NANO, OIL]
    assert [one.name for one in log.skipped] == ["a.csv, row 1"]
    assert log.remarks() == ["Read the column 'Body'."]


def test_a_column_that_starts_blank(write, texts, log):
    rows = [["Title", "Abstract"], *[[OIL, ""]] * 250, ["", NANO]]
    assert texts(write("a.csv", as_csv(rows)))[-2:] == [OIL, NANO]
    assert log.columns == ["Title", "Abstract"]


def test_json_that_wraps_records(write, texts, log):
    items = [{"id": 1, "text": NANO}]
    assert texts(write("a.json", json.dumps({"text": "Results", "items": items}))) == [NANO]
    assert log.columns == ["items.text"]
    assert texts(write("a.json", json.dumps({"text": OIL, "spans": [{"text": "oil"}]}))) == [OIL]
    path = write("a.json", json.dumps({"body": OIL, "a": items, "b": items}))
    with pytest.raises(InputError, match=r"'body', 'a\.text', 'b\.text'"):
        texts(path)
    assert texts(path, text_column="body") == [OIL]
    assert texts(path, text_column="a.text,b.text") == [NANO, NANO]


def test_every_sheet_is_read_or_reported(tmp_path, texts, log):
    sheets = {
        "Answers": [["Respondent", "Answer"], [1, OIL]],
        "Codebook": [["Variable", "Description"], ["Answer", NANO]],
        "Sums": [["Year", "Count"], [1987, 2]],
        "About": [["Exported on Monday"]],
        "Old": [["text"], ["gas"]],
    }
    with pytest.importorskip("xlsxwriter").Workbook(tmp_path / "a.xlsx") as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        sheet.hide()
    assert texts(tmp_path / "a.xlsx") == [OIL, NANO]
    assert {one.name.split()[-1] for one in log.skipped} == {"Old", "Sums", "About"}


def test_an_encrypted_workbook(tmp_path, texts):
    manifest = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", manifest)
        package.writestr("content.xml", b"\x93\x01")
    with pytest.raises(InputError, match="It is encrypted"):
        texts(tmp_path / "a.ods")


def test_parquet_columns_that_python_cannot_hold(tmp_path, read):
    moments = pl.Series([2**63 - 1, 0]).cast(pl.Datetime("us"))
    table = pl.DataFrame({"text": [OIL.encode(), NANO.encode()], "png": [b"\x89\0"] * 2})
    table = table.with_columns(
        at=moments,
        log=pl.concat_list(pl.struct(at=moments, data="png", note=pl.lit("new"))),
        by=pl.struct(home=pl.struct(at=pl.datetime(2001, 2, 3, 4, time_zone="Asia/Shanghai"))),
    )
    table.write_parquet(tmp_path / "a.parquet")
    first, second = read(tmp_path / "a.parquet")
    assert (first.text, second.text, first.fields["at"]) == (OIL, NANO, "")
    assert second.fields == {
        "at": "1970-01-01",
        "log.at": ["1970-01-01"],
        "log.data": [""],
        "log.note": ["new"],
        "by.home.at": "2001-02-03 04:00:00+08:00",
    }
    assert read(tmp_path / "a.parquet", text_column="log.note")[0].text == "new"


@pytest.mark.parametrize("zone", ["+05:30", "China Standard Time"])
def test_parquet_with_a_time_zone_that_has_no_standard_name(tmp_path, read, zone):
    pa, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    table = pa.table({"text": [OIL], "at": pa.array([1000], pa.timestamp("ms", zone))})
    parquet.write_table(table, tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet")[0].fields == {"at": "1970-01-01 00:00:01+00:00"}


@pytest.mark.parametrize("inline", [False, True])
def test_a_superscript_in_a_cell(tmp_path, texts, inline):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"constant_memory": inline}) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "text")
        sheet.write_rich_string(1, 0, "heat pump", book.add_format({"font_script": 1}), "12", ".")
    assert texts(tmp_path / "a.xlsx") == ["heat pump¹²."]


def test_a_list_of_short_texts_is_a_choice_too(write, texts):
    lists = {"train": [{"text": "The heat pump is quiet now."}], "test": [{"text": "heat pump"}]}
    with pytest.raises(InputError, match=r"test\.text"):
        texts(write("a.json", json.dumps(lists)))

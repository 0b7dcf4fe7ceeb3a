"""What is kept beside a document's text: its fields, and its place in a translation."""

import json
from datetime import date, datetime

import polars as pl
import pytest

import multiword as mw
from multiword.corpus.documents import DocumentTable

OIL, NANO = "Crude oil rose again in the spot market.", "纳米材料的研究与应用。"
UNITS = [("a", OIL, NANO), ("a", "heat pump", "热泵"), ("c", "gas", "")]
SIDES = [("a:en", OIL), ("a:zh", NANO), ("a:en", "heat pump"), ("a:zh", "热泵"), ("c:en", "gas")]
WRITERS = {"csv": "write_csv", "xlsx": "write_excel", "jsonl": "write_ndjson", "json": "write_json"}


def save(folder, suffix, table):
    getattr(table, WRITERS.get(suffix, "write_parquet"))(folder / f"a.{suffix}")
    return folder / f"a.{suffix}"


@pytest.fixture
def indexed(tmp_path):
    """Each document's name, text and record, after a trip through an index."""

    def indexed(path, **options):
        mw.Corpus.from_files(path, **options).save(tmp_path / "index")
        corpus = mw.Corpus.open(tmp_path / "index").sharded
        table = DocumentTable(corpus)
        texts = [part.document.text for shard in corpus.shards for part in shard.open().parts()]
        return [name.partition("#")[2] for name in table.names], texts, table.records

    return indexed


def check_sides(names, texts, records):
    assert list(zip(names, texts, strict=True)) == SIDES
    assert [one.language for one in records] == ["en", "zh", "en", "zh", "en"]
    pairs = [one.pair for one in records]
    assert list(map(pairs.index, pairs)) == [0, 0, 2, 2, 4]


@pytest.mark.parametrize("suffix", [*WRITERS, "parquet"])
def test_other_columns_are_fields(tmp_path, indexed, suffix):
    table = pl.DataFrame({"id": [7, 8], "text": [OIL, NANO], "day": [date(1987, 2, 26), None]})
    assert indexed(save(tmp_path, suffix, table))[2] == [
        ({"id": "7", "day": "1987-02-26"}, None, None),
        ({"id": "8", "day": ""}, None, None),
    ]


@pytest.mark.parametrize("suffix", ["jsonl", "parquet"])
def test_lists_and_objects(tmp_path, indexed, suffix):
    record = {"text": OIL, "tags": ["oil"], "by": {"ids": [1, 2]}, "at": datetime(2001, 2, 3, 4)}
    (found,) = indexed(save(tmp_path, suffix, pl.DataFrame([record | {"vector": [0.5]}])))[2]
    kept = {name: value for name, value in found.fields.items() if value}
    assert kept == {"tags": ["oil"], "by.ids": ["1", "2"], "at": "2001-02-03 04:00:00"}


def test_reuters_stories(write, indexed):
    story = (
        '<REUTERS TOPICS="YES" NEWID="5"><DATE> 2-MAR-1987 15:01:01.79</DATE><TOPICS></TOPICS>'
        f"<PLACES><D>usa</D><D>uk</D></PLACES><TEXT><BODY>{OIL}</BODY></TEXT></REUTERS>"
    )
    (found,) = indexed(write("a.sgm", story))[2]
    assert found.fields == {name: [] for name in ("topics", "people", "orgs", "exchanges")} | {
        "places": ["usa", "uk"],
        "date": "1987-03-02",
    }


def test_a_translation_memory(write, indexed):
    side = '<tuv xml:lang="{}"><seg>{}</seg></tuv>'.format
    units = (f'<tu tuid="{n}">{side("en-US", en)}{side("zh_CN", zh)}</tu>' for n, en, zh in UNITS)
    check_sides(*indexed(write("a.tmx", f"<tmx><body>{''.join(units)}</body></tmx>")))


@pytest.mark.parametrize("suffix", [*WRITERS, "parquet"])
@pytest.mark.parametrize("columns", ["en zh", "English Chinese", "英文 中文", "text_en text_zh"])
def test_a_column_in_each_language(tmp_path, indexed, suffix, columns):
    table = pl.DataFrame(UNITS, ["id", *columns.split()], orient="row")
    names, texts, records = indexed(save(tmp_path, suffix, table))
    check_sides(names, texts, records)
    assert records[0].fields == records[1].fields == {"id": "a"}


@pytest.mark.parametrize("suffix", ["jsonl", "parquet"])
def test_a_nested_translation(tmp_path, indexed, suffix):
    table = pl.DataFrame([{"id": n, "translation": {"en": en, "zh": zh}} for n, en, zh in UNITS])
    check_sides(*indexed(save(tmp_path, suffix, table)))


def test_short_segments_under_their_header(write, texts):
    assert texts(write("a.csv", "中文,英文\n热泵,heat pump\n")) == ["热泵", "heat pump"]


@pytest.mark.parametrize(
    ("record", "options"),
    [
        ({"en": OIL, "zh": NANO}, {"text_column": "en"}),
        ({"text": OIL, "en": OIL, "zh": NANO}, {}),
        ({"remarks": OIL, "English": "good", "Chinese": "良好"}, {}),
    ],
)
def test_a_named_or_evident_column_is_no_translation(write, read, record, options):
    (found,) = read(write("a.jsonl", json.dumps(record)), **options)
    assert (found.text, found.language, found.pair) == (OIL, None, None)

"""What multiword wrote is not read back as documents."""

import json
import shutil
import zipfile

import polars as pl
import pytest
from xlsxwriter import Workbook

import multiword as mw
from multiword.cli import run
from multiword.errors import InputError
from multiword.reading.lists.terms import read_terms

TEXT = "Crude oil rose. We sell crude oil and heat pumps. The heat pump (HP) is a heat pump."
TABLES = ["csv", "tsv", "jsonl", "parquet", "xlsx"]
COMMANDS = [
    *(f"extract DOCS -o terms.{suffix}" for suffix in [*TABLES, "tbx"]),
    *(f"kwic DOCS --terms LIST -o kwic.{suffix}" for suffix in TABLES),
    "extract DOCS --explain --scores mi -o explained.csv",
    "extract DOCS --format tsv -o table.txt",
    "extract DOCS --format tbx3 -o terms.xml",
    "extract DOCS --format spacy -o patterns.jsonl",
    "extract DOCS --per-document 2 -o keys.xlsx",
    "annotate DOCS --terms LIST -o spans.jsonl",
    "fit DOCS --terms LIST -o fit.csv --plot chart.svg",
    "fit DOCS --terms LIST --by-count -o counts.csv --plot chart.png",
    "fit DOCS --terms LIST --zipf -o zipf.csv --plot chart.html",
    "fit DOCS --terms LIST --held-out -o held.csv",
    "evaluate LIST --gold LIST -o figures.csv",
    "report DOCS -o report.html",
]


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    inputs, folder = tmp_path_factory.mktemp("inputs"), tmp_path_factory.mktemp("outputs")
    (inputs / "list.txt").write_text("crude oil\nheat pump\n")
    (inputs / "docs.csv").write_text("text\nNothing here.\n" + f"{TEXT}\n" * 7)
    paths = {"DOCS": str(inputs / "docs.csv"), "LIST": str(inputs / "list.txt")}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for command in COMMANDS:
            run([paths.get(word, word) for word in command.split()])
    return folder


@pytest.mark.parametrize("options", [{}, {"text_column": "text"}, {"lines": True}])
def test_every_output_is_passed_over(outputs, tmp_path, write, texts, log, options):
    shutil.copytree(outputs, tmp_path / "in")
    document = write("in/m.txt", TEXT)
    assert texts(tmp_path / "in" / "*", strict=True, **options) == [TEXT]
    assert log.own == sorted(path.name for path in outputs.iterdir())
    assert (log.files, log.skipped) == ([document], [])


def test_an_output_named_alone(outputs, texts):
    for path in [outputs, *outputs.iterdir()]:
        with pytest.raises(InputError, match=r"multiword wrote.*`text_column"):
            texts(path)
    assert "crude oil" in texts(outputs / "terms.csv", text_column="term")
    assert TEXT in texts(outputs / "spans.jsonl", text_column="text")


def test_a_ranker_is_ours(tmp_path, read):
    from multiword.extraction.ranker.stored import FORMAT

    (tmp_path / "a.json").write_text(json.dumps({"format": FORMAT, "version": 1}, indent=0))
    with pytest.raises(InputError, match="multiword wrote"):
        read(tmp_path / "a.json")


@pytest.mark.parametrize(
    "content",
    [
        '\ufeffterm,decision,score,count,documents\r\n"crude oil","accept",1,2,2\r\n',
        'Review;;\n\nNo.;Term;Comment;Count;Score;Documents\n1;纳米材料;"a\nb";2;0,5;1'.encode(
            "gbk"
        ),
        "term\tscore\tcount\tdocuments\tdecision\noil\t1\t2\t2\tx".encode("utf-16"),
    ],
)
def test_a_table_saved_again(write, read, content):
    with pytest.raises(InputError, match="multiword wrote"):
        read(write("a.csv", content))


def test_a_workbook_saved_again(tmp_path, texts, log):
    table = pl.DataFrame({"decision": ["no"]}).hstack(mw.extract([TEXT]).to_polars().head(1))
    for name, other in [("a.xlsx", "Checked on Monday"), ("b.xlsx", "text")]:
        with Workbook(tmp_path / name) as book:
            table.write_excel(book)
            book.add_worksheet().write_column(0, 0, [other, TEXT])
    assert texts(tmp_path / "*") == [TEXT]
    assert (log.own, log.files) == (["a.xlsx", "b.xlsx#Sheet1"], [tmp_path / "b.xlsx"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f"term,score,count,documents,text\nspring,1,2,3,{TEXT}"),
        ("a.csv", f"term,decision,opinion\n1990,upheld,{TEXT}"),
        ("a.txt", f"term, score, count and documents are its columns. {TEXT}"),
        ("a.jsonl", f'{{"id":"a.txt","text":"{TEXT}","spans":[{{"start":0,"label":"X"}}]}}'),
        ("a.jsonl", f'{{"id":"7","text":"{TEXT}","spans":[]}}'),
        ("a.html", f"<title>multiword</title><p>Terms extracted by multiword</p><p>{TEXT}</p>"),
    ],
)
def test_lookalikes_are_read(write, texts, name, content):
    assert TEXT in texts(write(name, content), write("b.txt", "Oil."))[0]


def test_a_broken_file_is_still_the_only_input(outputs, write, texts):
    broken = write("a.jsonl", '{"text": "oil"}\n{"text"\n{"text": "gas"}')
    with pytest.raises(InputError, match=r"a\.jsonl, line 2"):
        texts(outputs, broken)


def test_an_archive_that_holds_outputs_is_still_an_input(outputs, tmp_path, texts, log):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(outputs / "terms.tbx", "terms.tbx")
        archive.writestr("a.txt", TEXT)
    assert texts(tmp_path / "a.zip") == [TEXT]
    assert (log.own, log.files) == (["a.zip/terms.tbx"], [tmp_path / "a.zip"])


@pytest.mark.parametrize("text", [TEXT, "It is."])
@pytest.mark.parametrize("suffix", TABLES)
def test_an_output_can_be_written_again(write, tmp_path, suffix, text):
    write("a.txt", text)
    written = []
    for _ in range(2):
        mw.extract(mw.Corpus.from_files(tmp_path)).save(tmp_path / f"terms.{suffix}")
        written.append(read_terms(tmp_path / f"terms.{suffix}"))
    assert written[0] == written[1]


@pytest.mark.parametrize("format", ["synonyms", "spacy", "tbx3", "jieba", "ik"])
def test_our_lists_read_back(tmp_path, format):
    chinese = "支持向量机（SVM）是一种方法。我们使用支持向量机。支持向量机（SVM）很好。"
    mw.extract([chinese] * 3).save(tmp_path / "list", format)
    assert "支持向量机" in read_terms(tmp_path / "list", both_languages=False)

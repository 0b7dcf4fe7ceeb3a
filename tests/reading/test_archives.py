import gzip
import io
import tarfile
import zipfile

import pytest

from multiword.errors import InputError
from multiword.reading import limits


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def test_any_format_in_any_archive(write, read, log):
    members = {
        "b/c.csv.gz": gzip.compress(b"id,text\n7,gas"),
        "a.html": "<p>oil",
        "bad.pdf": "%PDF-1.4",
        "__MACOSX/._a.html": b"\0\5",
        "d.zip": zipped({"e.txt": "coal"}),
    }
    assert [one[:2] for one in read(write("x.zip", zipped(members)))] == [
        ("x.zip/a.html", "oil"),
        ("x.zip/b/c.csv.gz#7", "gas"),
        ("x.zip/d.zip/e.txt", "coal"),
    ]
    assert [one.name for one in log.skipped] == ["x.zip/bad.pdf"]


def test_memoqs_package(write, texts):
    units = "<xliff><trans-unit><source>oil</source></trans-unit></xliff>"
    members = {"document.mqxliff": units, "skeleton.xml": "<s>Times New Roman</s>"}
    assert texts(write("a.mqxlz", zipped(members))) == ["oil"]


def test_tar(write, read, tmp_path):
    with tarfile.open(tmp_path / "x.tar.gz", "w:gz") as archive:
        archive.add(write("a.txt", "oil"), "./a.txt")
    assert [one[:2] for one in read(tmp_path / "x.tar.gz")] == [("x.tar.gz/a.txt", "oil")]


def test_names_that_chinese_windows_wrote(write, read):
    data = zipped({"xxxxxxxx.txt": "oil"}).replace(b"xxxxxxxx", "纳米材料".encode("gbk"))
    assert read(write("x.zip", data))[0].name == "x.zip/纳米材料.txt"


@pytest.mark.parametrize(
    "name", ["a.txt.gz", "a.zip", "a.docx", "a.xlsx", "a.parquet", "a.pdf", "a.tar", "a.tmx"]
)
def test_a_damaged_file_gives_no_text(write, texts, log, name):
    text = "\n".join(map(str, range(5000)))
    data = gzip.compress(text.encode()) if name.endswith(".gz") else zipped({"a.txt": text})
    data = b"PAR1\x15" + data if name.endswith("parquet") else data
    assert texts(write(name, data[:-200]), write("b.txt", "oil"), lines=True) == ["oil"]
    assert [(one.name, "is damaged" in one.reason) for one in log.skipped] == [(name, True)]


def test_limits(write, texts, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 1000)
    big = b" " * 2_000_000
    for name, data in {
        "a.gz": gzip.compress(big),
        "a.zip": zipped({"a.txt": big}),
        "a.docx": zipped({"word/document.xml": big}),
    }.items():
        with pytest.raises(InputError, match="expands to more than"):
            texts(write(name, data))
    data = b"oil"
    for _ in range(limits.NESTING):
        data = gzip.compress(data)
    assert texts(write("b.gz", data)) == ["oil"]
    with pytest.raises(InputError, match="nested more than"):
        texts(write("c.gz", gzip.compress(data)))

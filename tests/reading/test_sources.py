import io
import json
import os
import pickle
import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from multiword.errors import InputError
from multiword.options.input import ReadOptions
from multiword.reading import sources
from multiword.reading.log import ReadLog
from multiword.reading.objects import from_texts
from multiword.reading.read import read_sources
from multiword.reading.sources import find_sources

BINARY = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)) * 4


def test_a_folder_is_read_in_order_once_and_without_clutter(write, read, log, tmp_path):
    files = [write(f"papers/{name}", name) for name in ("a.txt", "b/c.txt", "d")]
    for name in (".hidden.txt", "~$report.docx", ".git/config", "__MACOSX/a.txt"):
        write(f"papers/{name}", "clutter")
    documents = read(tmp_path / "papers", files[0])
    assert [one.name for one in documents] == ["papers/a.txt", "papers/b/c.txt", "papers/d"]
    assert log == ReadLog(files=files)


def test_files_of_one_name_are_told_apart(write, read):
    assert [one.name for one in read(write("b/x.txt", "b"), write("a/x.txt", "a"))] == [
        "b/x.txt",
        "a/x.txt",
    ]


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
def test_links_that_loop_or_dangle(write, texts, log):
    folder = write("papers/a.txt", "oil").parent
    (folder / "loop").symlink_to(folder)
    (folder / "gone.txt").symlink_to(folder / "nothing")
    assert texts(folder) == ["oil"]
    assert [one.name for one in log.skipped] == ["papers/gone.txt"]


def test_wildcards_are_expanded(write, texts, tmp_path):
    write("a.txt", "oil"), write("b.md", "gas")
    assert texts(tmp_path / "*.txt") == ["oil"]


def test_a_missing_path_and_an_empty_folder(read, tmp_path):
    with pytest.raises(InputError, match="no file or folder"):
        read(tmp_path / "missing.txt")
    with pytest.raises(InputError, match="no files to read"):
        read(tmp_path)


@pytest.mark.parametrize("encoding", [None, "gb18030"])
def test_an_unreadable_file_is_an_error_only_alone_or_strictly(write, texts, log, encoding):
    bad, good = write("a.bin", BINARY), write("b.txt", "oil")
    with pytest.raises(InputError, match=r"a\.bin: It is a binary file"):
        texts(bad, encoding=encoding)
    with pytest.raises(InputError, match=r"a\.bin"):
        texts(bad, good, strict=True, encoding=encoding)
    assert texts(bad, good, encoding=encoding) == ["oil"]
    assert [one.name for one in log.skipped] == ["a.bin"]


def test_nothing_readable_is_an_error_but_not_for_one_workers_share(write, read):
    files = [write("a.bin", BINARY), write("b.doc", BINARY)]
    with pytest.raises(InputError, match=r"(?s)None of the input.*a\.bin.*Save it as DOCX"):
        read(*files)
    assert list(read_sources(find_sources(files)[:1])) == []


def test_a_sites_images_are_passed_over_in_one_line(write, texts, log):
    assets = [write("a.PNG", BINARY), write("b.css", "p {}"), write("c.svg", "<svg/>")]
    assert texts(*assets, write("d.html", "<p>oil"), strict=True) == ["oil"]
    assert log.remarks() == ["Passed over 3 files without text: .css, .png, .svg."]
    assert log.losses() == []
    for inputs in (assets, assets[:1]):
        with pytest.raises(InputError, match="OCR"):
            texts(*inputs)


def test_files_are_told_from_pieces(write, texts, log):
    texts(write("a.bin", BINARY), write("b.jsonl", '{"text": "oil"}\n{"te\n{"id": 1}'))
    assert log.losses() == ["1 file skipped", "2 pieces left out"]


def test_empty_files_are_not_errors(write, texts):
    assert texts(write("a.txt", "")) == [""]
    assert texts(write("a.jsonl", "")) == texts(write("a.csv", "")) == []


@pytest.mark.parametrize("data", ["原油价格".encode("gbk"), '{"text": "原油价格"}\n'.encode()])
def test_standard_input(monkeypatch, texts, data):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BytesIO(data)))
    assert texts("-") == ["原油价格"]


def test_urls(read, log):
    memory = pytest.importorskip("fsspec").filesystem("memory")
    memory.pipe({"/papers/a.txt": b"oil", "/papers/b/c.jsonl": b'{"text": "gas"}'})
    assert [one[:2] for one in read("memory://papers")] == [
        ("papers/a.txt", "oil"),
        ("papers/b/c.jsonl#1", "gas"),
    ]
    assert log.files == []
    memory.rm("/papers", recursive=True)


@given(
    st.lists(st.text("ab 原油\r\n\u2028", max_size=12), min_size=20, max_size=40),
    st.sampled_from(["a.jsonl", "a.txt"]),
    st.sampled_from(["utf-8", "utf-8-sig", "gb18030", "utf-16"]),
    st.integers(30, 70),
)
def test_splitting_changes_nothing(tmp_path, texts, name, encoding, size):
    if name == "a.jsonl":
        texts = [json.dumps({"text": text}, ensure_ascii=False) for text in texts]
        texts[7] = "{broken"
    (tmp_path / name).write_bytes("\n".join(texts).encode(encoding))
    (tmp_path / "other.txt").write_text("oil")
    inputs = [tmp_path / name, tmp_path / "other.txt"]
    options = ReadOptions(lines=True, encoding=encoding)
    whole_log, parts_log = ReadLog(), ReadLog()
    whole = list(read_sources(find_sources(inputs, options), options, whole_log))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "PART_BYTES", size)
        parts = pickle.loads(pickle.dumps(find_sources(inputs, options)))
    if name == "a.jsonl" and encoding != "utf-16":
        assert len(parts) > 2
    documents = []
    for part in parts:
        log = ReadLog()
        documents += read_sources([part], options, log)
        parts_log.merge(pickle.loads(pickle.dumps(log)))
    assert (documents, parts_log) == (whole, whole_log)


def test_python_texts():
    assert [one[:2] for one in from_texts(iter(["a\ud800b", ""]))] == [("0", "a\ufffdb"), ("1", "")]
    with pytest.raises(InputError, match="not one string"):
        from_texts("crude oil")
    for missing in (None, float("nan")):
        with pytest.raises(InputError, match="position 1 is missing"):
            list(from_texts(["oil", missing]))


def test_importing_loads_no_heavy_library():
    code = "import sys, multiword.reading; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = "numpy polars lxml pypdfium2 fsspec markdown_it conllu python_calamine"
    heavy += " charset_normalizer selectolax polib webvtt"
    assert not set(heavy.split()) & set(loaded)

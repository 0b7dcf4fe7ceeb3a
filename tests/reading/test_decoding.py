import pytest

from multiword.errors import InputError
from multiword.options.input import ReadOptions
from multiword.reading import limits

CHINESE = "纳米材料的研究与应用，改善了生态环境。\r\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((CHINESE, one) for one in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030")),
        ("Parkinson’s disease is “common”.", "gbk"),
        ("Prices rose again.\n" * 20_000 + "我们研究了纳米材料。", "gbk"),
        ("纳米材料的研究 " * 3000, "gbk"),
        ("┌──┬──┐ ★★★☆☆ ÀÉÎÕü ∑∫≤α²β", "utf-8"),
        ("纳米材料", "gbk"),
        ("神經網路的研究", "gbk"),
        ("We study 纳米材料 in crude oil markets. " * 3, "gbk"),
        ("奈米材料", "big5"),
        ("神經網路的研究與應用。", "big5"),
        ("café society", "cp1252"),
        ("the firm’s “crude oil”", "cp1252"),
        ("Prices rose. " * 5000 + "Zürich", "cp1252"),
        ("纳米材料 and a stray NUL\0 in café society", "utf-8"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_encodings_need_no_option(write, texts, text, encoding):
    assert texts(write("a.txt", text.encode(encoding))) == [text]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(CHINESE, "utf-8"), (CHINESE, "gb18030"), ("The firm’s oil price is high.\n", "utf-8")],
)
def test_broken_bytes_are_refused_or_counted_but_never_garbled(write, texts, log, text, encoding):
    half = (text * 2).encode(encoding)
    path = write("a.txt", half + b"\xff" + half)
    with pytest.raises(InputError, match=r"a\.txt.*`encoding"):
        texts(path)
    assert texts(path, encoding=encoding) == [f"{text * 2}\ufffd{text * 2}"]
    assert log.broken_bytes == 1


@pytest.mark.parametrize(
    "data",
    [
        CHINESE.encode("gbk") + b"\x80 5",  # Windows' euro sign
        "We know that Parkinson’s disease is rare, and ".encode() + b"the caf\xe9 is open.",
        "crude oil prices".encode("utf-16-le"),
    ],
)
def test_what_fits_no_encoding_is_refused(write, texts, data):
    with pytest.raises(InputError, match="`encoding="):
        texts(write("a.txt", data))


@pytest.mark.parametrize(
    ("text", "declared", "saved"),
    [
        ("pump’s", "windows-1252", "cp1252"),
        ("Dvořák", "ISO-8859-2", "iso8859-2"),
        ("熱泵", "Big5", "cp950"),
        ("热泵", "GB2312", "utf-8"),
        ("热泵的研究", "UTF-8", "gbk"),
    ],
)
def test_a_declared_encoding(write, texts, text, declared, saved):
    memory = f'<?xml version="1.0" encoding="{declared}"?><tmx><tu><tuv><seg>{text}</seg></tuv></tu></tmx>'  # noqa: E501
    catalogue = f'msgid ""\nmsgstr ""\n"Content-Type: a; charset={declared}\\n"\n\nmsgid "{text}"\nmsgstr ""'  # noqa: E501
    assert texts(write("a.tmx", memory.encode(saved))) == [text]
    assert texts(write("a.po", catalogue.encode(saved))) == [text]


def test_an_encoding_for_a_folder_spares_its_utf8_files(write, texts):
    files = write("a.txt", CHINESE.encode("gbk")), write("b.txt", CHINESE)
    assert texts(*files, encoding="gbk") == [CHINESE, CHINESE]


def test_a_stream_whose_first_accent_comes_late(write, texts):
    path = write("a.txt", ("crude oil\n" * 40_000 + "café society").encode("cp1252"))
    assert texts(path, lines=True)[-1] == "café society"


@pytest.mark.parametrize("name", ["utf-9", "base64", ""])
def test_unknown_encoding(name):
    with pytest.raises(InputError, match="Unknown encoding"):
        ReadOptions(encoding=name)


def test_a_document_past_the_limit(write, texts, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 50)
    path = write("a.log", "crude oil\n" * 10)
    with pytest.raises(InputError, match="limit for one document"):
        texts(path)
    assert texts(path, lines=True) == ["crude oil"] * 10


def test_original_fudan_files(shared, read, log):
    folder = shared / "data/corpora/fudan-gbk"
    intact = read(folder)
    assert [one.name.split("/")[1][:4] for one in log.skipped] == ["bad_"] * 3
    assert len(read(folder, encoding="gb18030")) == len(intact) + 3
    assert 3 <= log.broken_bytes <= 12

import errno
import io
import subprocess
import sys
import unicodedata

import polars as pl
import pytest

from multiword.errors import InputError
from multiword.export import cells
from multiword.export.formats import FORMATS, find_format
from multiword.export.output import save, write


def written(table, format):
    stream = io.BytesIO()
    write(table, stream, format)
    return stream.getvalue()


def test_name_beats_suffix_and_tsv_is_the_default():
    assert find_format("Terms.XLSX", None).name == "xlsx"
    assert find_format("terms.tbx", "tbx3").name == "tbx3"
    assert find_format(None, None).name == "tsv"


@pytest.mark.parametrize(
    ("path", "name", "terms", "message"),
    [
        ("terms.xls", None, True, r"terms\.xls.*\.xlsx"),
        ("terms", None, True, "`format"),
        (None, "jeiba", True, "Did you mean 'jieba'"),
        ("fits.tbx", None, False, "tsv, csv, jsonl, parquet, xlsx.$"),
        (None, "txt", False, "only a list of terms"),
    ],
)
def test_a_wrong_format_is_explained(path, name, terms, message):
    with pytest.raises(InputError, match=message):
        find_format(path, name, terms=terms)


def test_a_glossary_needs_terms(tmp_path):
    with pytest.raises(InputError, match="only a list of terms"):
        save(pl.DataFrame({"left": ["a"]}), tmp_path / "out.tbx")


def test_listing_formats_does_not_import_polars():
    code = "import sys, multiword.export; sys.exit('polars' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_an_input_is_not_overwritten(terms, tmp_path):
    path = tmp_path / "paper.txt"
    path.write_bytes(b"text")
    with pytest.raises(InputError, match="also an input"):
        save(terms, path, inputs=[path])
    assert path.read_bytes() == b"text"


class Failing(io.RawIOBase):
    def __init__(self, code):
        self.code = code

    def write(self, data):
        raise OSError(self.code, "failed")


@pytest.mark.parametrize("format", FORMATS)
class TestEveryFormat:
    def test_errors_of_the_stream_keep_their_kind(self, terms, format):
        with pytest.raises(BrokenPipeError):
            write(terms.with_columns(translation="term"), Failing(errno.EPIPE), format)
        with pytest.raises(OSError) as full:
            write(terms.with_columns(translation="term"), Failing(errno.ENOSPC), format)
        assert full.value.errno == errno.ENOSPC

    def test_only_spreadsheet_text_files_get_a_byte_order_mark(self, terms, format, tmp_path):
        save(terms, tmp_path / "out", format)
        mark = b"\xef\xbb\xbf" if format in ("csv", "tsv") else b""
        assert (tmp_path / "out").read_bytes() == mark + written(terms, format)

    def test_batches_do_not_change_the_bytes(self, terms, format, monkeypatch):
        whole = written(terms, format)
        monkeypatch.setattr(cells, "BATCH_ROWS", 1)
        assert written(pl.concat([terms[:1].lazy(), terms[1:].lazy()]), format) == whole

    def test_the_table_is_left_as_it_was(self, awkward, format):
        before = awkward.to_dicts()
        written(awkward, format)
        assert awkward.to_dicts() == before

    def test_a_bare_list_of_terms_is_enough(self, format):
        needs_more = format in ("synonyms", "omegat")
        assert bool(written(pl.DataFrame({"term": ["原油"]}), format)) != needs_more


@pytest.mark.parametrize("format", [name for name in FORMATS if not FORMATS[name].binary])
def test_a_pipe_gets_no_escape_character(awkward, format):
    controls = {c for c in written(awkward, format).decode() if unicodedata.category(c) == "Cc"}
    # JSON Lines keeps text exactly, and JSON escapes only the controls below U+0020.
    assert controls <= {"\n", {"tsv": "\t", "jsonl": "\x9b"}.get(format)}


@pytest.mark.parametrize("format", ["txt", "jsonl", "jieba", "ik", "synonyms", "spacy"])
def test_no_terms_give_an_empty_list(terms, format):
    assert written(terms.clear(), format) == b""

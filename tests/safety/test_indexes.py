"""An index may be the only copy of its text, and never adds to the counts of its sources."""

import shutil
from pathlib import Path

import pytest

import multiword as mw


def files_of(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_documents_are_dropped_only_when_asked(run):
    run("index s/en -o k.index")
    before = files_of("k.index")
    for other in ("s/zh", "s/en/cracking.txt"):
        with pytest.raises(mw.InputError, match=r"documents that the input lacks.*--replace"):
            run(f"index {other} -o k.index")
    with pytest.raises(mw.InputError, match="6 documents"):
        mw.Corpus.from_texts(["heat pump"]).save("k.index")
    assert files_of("k.index") == before
    run("index s/zh -o k.index --replace")
    assert run("extract k.index").stdout == run("extract s/zh").stdout


def test_edited_moved_or_repeated_input_is_indexed_again(run):
    run("index s/en -o k.index")
    Path("s/en/cracking.txt").write_text("The heat pump is new.")
    run("index s/en -o k.index")
    shutil.move("s", "elsewhere")
    run("index elsewhere -o k.index")
    assert run("extract k.index").stdout == run("extract elsewhere").stdout
    for _ in range(2):
        assert len(mw.Corpus.from_texts(["heat pump"]).save("texts.index")) == 1


@pytest.mark.parametrize("given", ["k.index s", "s k.index", "k.index s/zh", "k.index all.index"])
def test_an_index_beside_its_sources_adds_nothing(given, run):
    run("index s/en -o k.index")
    run("index s -o all.index")
    corpus = mw.Corpus.from_files(given.split())
    assert len(corpus) == 12
    assert len(corpus.concordance(["crude oil"])) == 16
    assert "holds 12 documents" in run(f"index {given} -o both.index").stderr


def test_an_edited_file_stands_in_for_its_indexed_copy(run):
    run("index s/en -o k.index")
    Path("s/en/cracking.txt").write_text("The heat pump is new.")
    assert run("extract k.index s/en").stdout == run("extract s/en").stdout

import json
import shutil
from pathlib import Path

import pytest

import multiword as mw
from multiword.corpus import building


@pytest.fixture
def add(run, texts):
    """Add to the index, and give the number of documents that it then holds."""

    def add(*given, stdin=None):
        run("index", *given, "-o", "idx", "--add", stdin=stdin)
        return len(mw.Corpus.open("idx"))

    return add


def write(name, *documents):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(json.dumps({"text": text}) + "\n" for text in documents))
    return name


def test_a_file_counts_once_however_it_is_named(add, run, tmp_path, monkeypatch):
    assert add("en") == 6
    run("index", "en", "-o", "other")
    moved = shutil.copytree("en", "moved/en")
    monkeypatch.setattr(building, "token_columns", None)  # nothing is tokenised again
    for again in ("en", ".//en/", tmp_path / "en", "en/cracking.txt", "other", "idx", moved):
        assert add(again) == 6, again


def test_equal_texts_or_names_in_different_files_all_count(add):
    assert add(write("a/news.jsonl", "oil", "oil", "gas", "coal", "tin")) == 5
    assert add(write("a/copy.jsonl", "oil", "oil", "gas", "coal", "tin")) == 10
    assert add(write("b/news.jsonl", "oil", "wheat")) == 12
    assert add("a", "b") == 12


def test_a_file_that_grew_gives_only_its_new_documents(add):
    assert add(write("news.jsonl", "oil", "gas")) == 2
    assert add(write("news.jsonl", "tin", "oil", "gas", "oil")) == 4
    assert add("news.jsonl") == 4
    assert add(write("moved/news.jsonl", "tin", "oil", "gas", "oil", "zinc")) == 5
    assert add("moved") == 5


def test_a_big_file_is_compared_across_its_parts(add, monkeypatch):
    monkeypatch.setattr("multiword.reading.sources.PART_BYTES", 40)
    assert add(write("news.jsonl", *["oil"] * 10)) == 10
    assert add(write("news.jsonl", "gas", *["oil"] * 12)) == 13


def test_a_changed_file_is_refused(add):
    add("en")
    Path("en/cracking.txt").write_text("Catalytic cracking, revised.")
    with pytest.raises(mw.InputError, match=r"cracking\.txt has changed"):
        add("en", "zh")
    assert len(mw.Corpus.open("idx")) == 6


def test_streams_and_python_texts_are_known_by_their_text(add):
    assert add("-", "--lines", stdin="oil\noil\ngas\n") == 3
    assert add("-", "--lines", stdin="gas\ntin\n") == 4
    assert len(mw.Corpus.from_texts(["tin", "zinc"]).save("idx", add=True)) == 5
    assert len(mw.Corpus.from_files("en").save("idx", add=True)) == add("en") == 11

import errno
import getpass
import json
import shutil
import subprocess
from pathlib import Path

import pytest

import multiword as mw
from multiword.corpus import building
from multiword.index import manifest as index
from multiword.index import writing
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.document import Document, TaggedWord
from multiword.runtime.workers import Workers

MANIFEST = Path("idx", index.MANIFEST)


def terms(corpus):
    return mw.extract(corpus, all=True).table.rows()


def small(**options):
    return Workers(shard_characters=1500, partition_rows=500, threads=1, **options)


def test_every_command_writes_the_same_from_files_and_from_any_index(run, texts, every_command):
    expected = every_command(*texts)
    run("index", *texts, "-o", "one")
    mw.Corpus.from_files(texts, workers=small()).save("many")
    run("index", "en", "-o", "added")
    run("index", "en", "zh", "-o", "added", "--add")
    run("index", "en", "-o", "half")
    assert [len(mw.Corpus.open(name).sharded.shards) for name in ("one", "added")] == [1, 2]
    assert len(mw.Corpus.open("many").sharded.shards) > 5
    assert every_command("added") == expected
    assert every_command("many", "--memory", "1MB") == expected
    for given in (["one", "./one"], ["many"], ["half", "zh"], [*texts, "--memory", "1MB"]):
        assert run("extract", *given, "--all", "--explain") == expected[0], given


def test_an_index_at_a_url(run, texts):
    url = "memory://terms/index"
    run("index", "en", "-o", url)
    run("index", *texts, "-o", url, "--add")
    options = ["--all", "--memory", "1MB", "--scratch", "memory://scratch"]
    assert run("extract", url, *options) == run("extract", *texts, "--all")


def test_it_names_no_user_or_absolute_path_and_can_be_moved(run, texts, tmp_path):
    run("index", *(tmp_path / name for name in texts), "-o", "idx")
    for file in filter(Path.is_file, Path("idx").rglob("*")):
        assert tmp_path.name.encode() not in file.read_bytes()
    assert getpass.getuser() not in MANIFEST.read_text("utf-8")
    expected = run("extract", *texts)
    for name in texts:
        shutil.rmtree(name)
    assert run("extract", Path("idx").rename("moved")) == expected


def test_an_index_among_the_documents_is_not_read_as_some(run, texts):
    expected = run("extract", "en")
    for _ in range(2):
        run("index", "en", "-o", "en/idx")
    assert run("extract", "en") == run("extract", "en/idx") == expected


def test_the_dictionary_is_kept_and_another_one_takes_effect(run, texts):
    Path("words.txt").write_text("纳米颗粒\n碳纳\n", encoding="utf-8")
    plain, taught = (run("extract", "zh", "--all", *d) for d in ([], ["--dictionary", "words.txt"]))
    run("index", "zh", "-o", "plain")
    run("index", "zh", "-o", "taught", "--dictionary", "words.txt")
    assert run("extract", "taught", "--all") == taught != plain
    assert run("extract", "plain", "--all", "--dictionary", "words.txt") == taught


def test_another_versions_index_is_split_again_with_its_given_tags(texts, monkeypatch):
    tagged = Document("t", "of oil", [TaggedWord(0, 2, "NOUN"), TaggedWord(3, 6, "NOUN")])
    corpus = mw.Corpus(
        building.build_corpus([Document("p", "crude oil"), tagged], Tokenizer(), Workers())
    )
    corpus.save("idx")
    for module in index, writing:
        monkeypatch.setattr(module, "tokenizer_version", lambda: "later")
    with pytest.warns(UserWarning, match="another version"):
        opened = mw.Corpus.open("idx")
    assert terms(opened) == terms(corpus)
    assert opened.sharded.shards[0].open().parts()[1].document == tagged
    opened.save("idx")
    assert json.loads(MANIFEST.read_bytes())["tokenizer"] == "later"


def test_a_long_document_and_an_empty_corpus_survive(texts):
    text = "The crude oil price rose. " * 45_000
    saved = mw.Corpus.from_texts(["", text], workers=small()).save("idx")
    assert [len(saved), saved.words] == [2, 5 * 45_000]
    assert len(mw.Corpus.from_texts([text, "more"]).save("idx", add=True)) == 3
    assert len(mw.Corpus.from_texts([]).save("empty")) == 0


@pytest.mark.parametrize("harm", ["flip", "header", "truncate", "delete", "count", "manifest"])
def test_damage_is_refused_by_name_and_mended_by_indexing_again(run, texts, harm):
    run("index", "en", "-o", "idx")
    expected = run("extract", "idx")
    file = Path(mw.Corpus.open("idx").sharded.shards[0].table.location)
    data = bytearray(file.read_bytes())
    if harm in ("flip", "header"):
        data[3000 if harm == "flip" else 6] ^= 1
    file.write_bytes(data[:-64] if harm == "truncate" else data)
    if harm == "delete":
        file.unlink()
    if harm == "count":
        MANIFEST.write_bytes(MANIFEST.read_bytes().replace(b'"words": ', b'"words": 1'))
    if harm == "manifest":
        MANIFEST.write_bytes(MANIFEST.read_bytes()[:100])
    with pytest.raises(mw.InputError, match="idx is damaged"):
        run("extract", "idx")
    run("index", "en", "-o", "idx")
    assert run("extract", "idx") == expected


def test_a_newer_index_is_neither_read_nor_replaced(run, texts):
    run("index", "en", "-o", "idx")
    MANIFEST.write_text(json.dumps({"format": index.FORMAT, "version": index.VERSION + 1}))
    for command in (["extract", "idx"], ["index", "en", "-o", "idx"]):
        with pytest.raises(mw.InputError, match="idx is from a newer"):
            run(*command)


@pytest.mark.parametrize("target", ["zh", "zh/anodes.txt", "."])
def test_what_is_not_an_index_is_never_overwritten(run, texts, target):
    before = sorted(Path().rglob("*"))
    with pytest.raises(mw.InputError, match="is not an index"):
        run("index", "en", "-o", target)
    assert sorted(Path().rglob("*")) == before


def test_no_output_replaces_a_file_of_an_input_index(run, texts):
    run("index", "en", "-o", "idx")
    for file in MANIFEST, *Path("idx", index.TABLES).iterdir():
        with pytest.raises(mw.InputError, match="also an input"):
            run("extract", "idx", "-o", file, "--format", "tsv")


def test_a_second_writer_is_refused(run, texts):
    run("index", "en", "-o", "idx")
    with writing.claimed("idx"), pytest.raises(mw.InputError, match="Another command"):
        run("index", "zh", "-o", "idx")
    assert len(mw.Corpus.open("idx")) == 6


def test_a_full_disk_at_any_write_leaves_the_old_index(texts, monkeypatch):
    expected = terms(mw.Corpus.from_files("en").save("old"))
    new = mw.Corpus.from_files("zh", workers=small())
    for room in range(len(new.sharded.shards) + 1):  # the shards, then the manifest
        writes = iter(range(room))

        def replace(draft, target, writes=writes, real=Path.replace):
            if next(writes, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")
            return real(draft, target)

        folder = shutil.copytree("old", f"copy{room}")
        with monkeypatch.context() as patch, pytest.raises(mw.InputError, match="No space left"):
            patch.setattr(Path, "replace", replace)
            new.save(folder, replace=True)
        assert terms(mw.Corpus.open(folder)) == expected
        assert not list(Path(folder).rglob(".draft*"))


STALLING = """
import time
from multiword.cli import run
from multiword.api import corpus
from multiword.runtime.workers import Workers

def stall(stage, done, total):
    if done == 3:
        print(flush=True)
        time.sleep(60)

corpus._workers = lambda *_: Workers(shard_characters=1500, threads=1, progress=stall)
run(["index", "en", "zh", "-o", "idx"])
"""


@pytest.mark.parametrize("previous", [False, True])
def test_after_a_kill_the_old_index_stands_and_the_run_resumes(
    run, texts, start, monkeypatch, previous
):
    if previous:
        run("index", "zh", "-o", "idx")
    process = start("-c", STALLING, stdout=subprocess.PIPE)
    assert process.stdout.readline()
    process.kill()
    process.wait()
    if previous:
        assert run("extract", "idx") == run("extract", "zh")
    else:
        with pytest.raises(mw.InputError, match="not finished"):
            run("extract", "idx")
    built, real = [], building.token_columns
    monkeypatch.setattr(building, "token_columns", lambda *given: built.append(1) or real(*given))
    with monkeypatch.context() as patch:
        patch.setattr("multiword.api.corpus._workers", lambda *_: small())
        run("index", *texts, "-o", "idx")
    saved = mw.Corpus.open("idx").sharded
    assert len(built) == len(saved.shards) - 3
    assert len(list(Path("idx", index.TABLES).iterdir())) == len(saved.shards)
    assert run("extract", "idx") == run("extract", *texts)

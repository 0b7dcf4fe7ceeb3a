import os
import subprocess
import sys
from pathlib import Path

import crashing
import pytest

import multiword as mw
from multiword import head_start
from multiword.corpus import loading
from multiword.corpus.parts import batches
from multiword.reading import spreading
from multiword.reading.document import Document
from multiword.reading.formats import pdf
from multiword.runtime.processes import Crashed, Helpers
from multiword.runtime.workers import Workers

SAMPLES = Path(__file__).parents[2] / "samples"


def pdf_of(pages):
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for at, text in enumerate(pages):
        drawn = f"BT /F 10 Tf 90 {300 + 7 * at} Td ({text}) Tj ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 800 900]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        ]
    body = "".join(f"{at} 0 obj{text}\nendobj\n" for at, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>"


@pytest.fixture
def folder(tmp_path):
    pages = [f"The heat pump is in room {'x' * (at + 1)}." for at in range(70)]
    files = {"bad.pdf": pdf_of(pages[:1]), "long.pdf": pdf_of(pages), "c.txt": "A heat pump."}
    files |= {f"{name}.html": f"<p>The heat pump {name} hums.</p>" for name in "abdez"}
    files["f.docx"] = "not a document"
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.filterwarnings("ignore:Skipped")
def test_helpers_change_nothing(folder, monkeypatch):
    monkeypatch.setattr(spreading, "_WORTH_BYTES", 0)
    monkeypatch.setattr(spreading, "_TASK_BYTES", 40)
    one, three = (mw.Corpus.from_files(folder, workers=Workers(threads=n)) for n in (1, 3))
    assert one.log == three.log
    assert [name for name, _ in three.log.skipped] == [f"{folder.name}/f.docx"]
    assert one.documents.equals(three.documents)
    lines = three.concordance(["heat pump"])
    assert len(lines) == 77
    assert lines.equals(one.concordance(["heat pump"]))


@pytest.mark.filterwarnings("ignore:Skipped .*f.docx")
def test_a_crash_costs_only_its_file(folder, monkeypatch):
    monkeypatch.setattr(pdf, "count_pages", crashing.count_or_crash)
    with pytest.warns(UserWarning, match="bad.pdf: It makes the PDF library crash"):
        assert len(mw.Corpus.from_files(folder)) == 7


def test_a_call_gives_its_result_or_its_fault():
    helpers = Helpers()
    assert helpers.call(os.getpid) == helpers.call(os.getpid) != os.getpid()
    assert helpers.call(print, "noise") is None
    with pytest.raises(ValueError, match="invalid literal"):
        helpers.call(int, "x")
    with pytest.raises(Crashed):
        helpers.call(os._exit, 1)
    assert helpers.call(abs, -1) == 1


def test_a_script_needs_no_main_guard(folder):
    script = folder / ".script.py"
    script.write_text("import multiword as mw\nprint(len(mw.Corpus.from_files('long.pdf')))")
    done = subprocess.run(
        [sys.executable, "-W", "error::ResourceWarning", script], cwd=folder, capture_output=True
    )
    assert (done.stdout.strip(), done.stderr) == (b"1", b"")


def test_an_embedding_program_is_not_run_again(monkeypatch):
    monkeypatch.setattr(sys, "executable", "viewer")
    assert Helpers().call(os.getpid) == os.getpid()


def test_text_is_split_alike_in_a_helper(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "_LARGE", 0)
    monkeypatch.setattr(Helpers, "share", Helpers.call)
    options = {"dictionary": ["碳纳米管"], "workers": Workers(threads=2, shard_characters=4000)}
    apart = mw.write_index(SAMPLES, tmp_path / "apart", **options)
    monkeypatch.undo()
    here = mw.write_index(SAMPLES, tmp_path / "here", **options)
    assert len(apart.sharded.shards) > 1
    checksums = [[shard.table.checksum for shard in c.sharded.shards] for c in (apart, here)]
    assert checksums[0] == checksums[1]


def test_a_head_start_leaves_the_first_text_to_a_helper(monkeypatch):
    expected, events, call = mw.extract(mw.Corpus.from_files(SAMPLES)).table, [], Helpers.call

    def noted(*arguments):
        events.append("helper")
        return call(*arguments)

    monkeypatch.setattr(Helpers, "call", noted)
    monkeypatch.setattr(head_start, "cores", lambda: 2)
    head_start.take_head_start([str(SAMPLES)], lambda: events.append("imports"))
    corpus = mw.Corpus.from_files(SAMPLES, workers=Workers(threads=2, shard_characters=4000))
    assert events.count("imports") == 1
    assert "helper" in events
    assert mw.extract(corpus).table.equals(expected)


def test_a_small_file_starts_no_helper(tmp_path, monkeypatch):
    monkeypatch.setattr(head_start, "waiting", [])
    (page := tmp_path / "page.txt").write_text("A heat pump.")
    head_start.take_head_start([str(page), "-", "absent"], print)
    assert not head_start.waiting


def test_english_gets_longer_shards_from_fewer_bytes():
    def sizes(text):
        return [len(batch) for batch in batches([Document("", text)] * 8, 2000, 4000)]

    assert sizes("heat “pump” " * 84) == [4, 4]
    assert sizes("热泵系统" * 250) == [2, 2, 2, 2]
    workers = Workers("8GB", threads=2)
    assert workers.shard_size(10**7, long_words=True) == 2 * workers.shard_size(10**7)
    assert workers.shard_size(10**6, long_words=True) == workers.shard_size(10**6)
    assert workers.shard_size(3 * 10**7) == 2 * workers.shard_size(10**7)
    tight = Workers("1GB", threads=2)
    assert tight.shard_size(10**7, long_words=True) == tight.shard_size(10**7)


@pytest.mark.parametrize("pages", [0, 1, 31, 240, 2415])
@pytest.mark.parametrize("helpers", [1, 2, 8])
def test_each_page_is_read_once(pages, helpers):
    for on_disk in True, False:
        shares = pdf._shares(pages, helpers, on_disk)
        assert [page for share in shares for page in range(pages)[slice(*share)]] == [*range(pages)]

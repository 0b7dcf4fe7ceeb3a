import gc
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import multiword as mw
from multiword.counting import keys
from multiword.counting.limits import check_fit
from multiword.counting.partitions import add_up, balanced
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.settings import Settings
from multiword.extraction.tabulating import tabulate, tabulate_within_budget
from multiword.runtime import memory
from multiword.runtime.frames import StoredFrame
from multiword.runtime.storage import Store
from multiword.runtime.workers import Workers


def test_sizes():
    sizes = ["2GB", "1.5 g", "512MiB", 3_000_000]
    assert list(map(memory.budget, sizes)) == [2 * 10**9, 15 * 10**8, 1 << 29, 3_000_000]
    for bad in ("2", "lots", "-1GB", "0GB", "", 2, "infGB"):
        with pytest.raises(mw.InputError, match="`memory"):
            memory.budget(bad)


def test_the_default_heeds_the_limit_of_any_enclosing_control_group(tmp_path, monkeypatch):
    (tmp_path / "a/b").mkdir(parents=True)
    (tmp_path / "a/memory.max").write_text("600000000\n")
    (tmp_path / "a/b/memory.max").write_text("max\n")
    (tmp_path / "own").write_text("0::/a/b\n")
    limits = memory._container_limits(tmp_path, tmp_path / "own")
    monkeypatch.setattr(memory, "_container_limits", lambda: limits)
    assert memory.budget(None) == 300_000_000


def test_sizes_grow_with_the_input_and_stay_inside_the_budget():
    small, large = Workers("2GB", threads=64), Workers("256GB", threads=64)
    assert (small.threads, large.threads) == (2, 64)
    assert large.shard_size(10**10) > large.shard_size(10**7)
    assert large.partition_size(10**9) > large.partition_size(10**6)
    for workers in small, large:
        working = (
            workers.shard_size(10**12) * memory.BYTES_PER_CHARACTER,
            workers.partition_size(10**11) * memory.BYTES_PER_ROW,
        )
        assert workers.threads * max(working) <= workers.memory / 4


def test_what_cannot_fit_is_refused_with_the_budget_it_needs():
    check_fit(np.array([10**7]), 2, 2 * 10**9)
    with pytest.raises(mw.InputError, match=r"`memory=.\d+GB.*100,000,000 times"):
        check_fit(np.array([10**8]), 2, 2 * 10**9)
    with pytest.raises(mw.InputError, match="30,000,000 candidates"):
        check_fit(np.broadcast_to(2, 3 * 10**7), 2, 2 * 10**9)


def test_counts_add_up_past_32_bits():
    workers = Workers()
    most = {"key": np.array([7], np.uint64), "count": np.array([2**31 - 1], np.int32)}
    total = add_up([workers.store.keep(most, "key")] * 5, 1, workers)["count"]
    assert total.tolist() == [5 * (2**31 - 1)]
    assert balanced(np.array([1, 2**33, 1]), 2**32) == [(0, 0), (1, 1), (2, 2)]


@given(st.integers(0, 3000), st.integers(1, 2000), st.integers(0, 2000), st.integers(0, 500))
def test_a_range_of_a_spilt_table_is_that_of_the_columns(rows, spread, low, width):
    key = np.sort(np.random.default_rng(rows).integers(spread, size=rows, dtype=np.uint32))
    columns = {"pair": np.arange(2 * rows).reshape(-1, 2), "key": key, "odd": key % 2 > 0}
    found = Store(0).keep(columns, "key").between("key", low, low + width)
    inside = (key >= low) & (key <= low + width)
    assert {n: c.tolist() for n, c in found.items()} == {
        n: c[inside].tolist() for n, c in columns.items()
    }


def spilt(folder):
    return [path for path in Path(folder).glob("*/*") if path.stat().st_size]


def test_files_go_with_their_tables_and_the_folder_with_the_last(tmp_path):
    store = Store(0, tmp_path)
    tables = [store.keep({"key": np.arange(9)}) for _ in range(2)]
    del store, tables[0]
    assert len(spilt(tmp_path)) == 1
    assert tables.pop().load()["key"].sum() == 36
    gc.collect()
    assert not list(tmp_path.iterdir())


def test_an_unusable_scratch_folder_is_a_message(tmp_path):
    with pytest.raises(mw.InputError, match="`scratch"):
        Store(0, tmp_path / "absent").keep({"key": np.arange(9)})


STALLING = """
import sys, time
from multiword.cli import main, source

def stall(stage, done, total):
    if stage == "Summing up":
        print(flush=True)
        time.sleep(60)

source.progress = lambda: stall
sys.argv[1:] = "extract en --memory 1MB --scratch scratch".split()
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_temporary_files_go_after_an_interruption(texts, start, name):
    Path("scratch").mkdir()
    reset = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    process = start("-c", reset + STALLING, stdout=subprocess.PIPE)
    assert process.stdout.readline()
    Store(0, "scratch").folder()
    assert spilt("scratch")  # a live run's files are left alone
    process.send_signal(signal.Signals[name])
    assert process.wait(20)
    if name == "SIGKILL":
        assert spilt("scratch")
        Store(0, "scratch").folder()
    gc.collect()
    assert not list(Path("scratch").iterdir())


def test_a_list_that_waits_on_disk_is_the_same_list(texts):
    corpus = mw.Corpus.from_files(texts, workers=Workers("3MB", shard_characters=4000))
    ranking = rank_terms(corpus.sharded, Settings(all=True, explain=True, scores=("ami",)))
    stored, whole = tabulate_within_budget(ranking), tabulate(ranking)
    assert isinstance(stored, StoredFrame) and len(stored.batches) > 3
    batched, plain = mw.Terms(stored, 1), mw.Terms(whole, 1)
    for suffix in ("tsv", "jsonl", "txt", "tbx"):
        batched.save(f"batched.{suffix}")
        plain.save(f"plain.{suffix}")
        assert Path(f"batched.{suffix}").read_bytes() == Path(f"plain.{suffix}").read_bytes()
    assert (len(batched), list(batched), repr(batched)) == (len(plain), list(plain), repr(plain))
    queries = [
        t.lazy().head(400).filter(pl.col("count") > 1).select("term") for t in (batched, plain)
    ]
    assert queries[0].collect().equals(queries[1].collect())
    assert batched.to_polars().equals(whole)


@given(st.sets(st.integers(0, 2**64 - 1), min_size=1), st.lists(st.integers(0, 2**64 - 1)))
def test_a_crowded_table_of_keys_finds_each_and_no_other(held, others):
    table = keys.KeyTable(np.array(sorted(held), np.uint64))
    asked = [*others, *held]
    with patch.object(keys, "_FEWEST_SLOTS", 2):
        found = table.find(np.array(asked, np.uint64)).tolist()
    assert found == [sorted(held).index(key) if key in held else -1 for key in asked]

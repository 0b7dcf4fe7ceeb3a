"""A real scheduler and two worker processes, on loopback."""

import json
import logging
import subprocess
import sys
from pathlib import Path

import pytest

import multiword as mw
from multiword.languages.tokenizer import tokenizer_version
from multiword.runtime import cluster
from multiword.runtime.cluster import Cluster

distributed = pytest.importorskip("distributed", reason="needs the dask extra")


@pytest.fixture(scope="module")
def dask():
    """A client, and the workers' processes."""
    scheduler = distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        silence_logs=logging.CRITICAL,
    )
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
    command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
    processes = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
    try:
        with scheduler, distributed.Client(scheduler, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
            yield client, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_every_command_writes_the_same_on_a_cluster(dask, run, texts, every_command):
    on_cluster = ["--scheduler", dask[0].scheduler.address]
    run("index", "en", "-o", "idx", *on_cluster)
    run("index", *texts, "-o", "idx", "--add", *on_cluster)
    assert every_command("idx", *on_cluster) == every_command(*texts)
    assert run("extract", *texts, *on_cluster) == run("extract", *texts)
    piped = {"stdin": Path("en/cracking.txt").read_bytes()}
    assert run("extract", "-", *on_cluster, **piped) == run("extract", "-", **piped)


def test_a_workers_complaints_reach_the_user(dask, texts):
    Path("en/bad.pdf").write_bytes(b"%PDF-broken")
    with pytest.warns(UserWarning, match=r"Skipped en/bad\.pdf"):
        mw.Corpus.from_files("en", scheduler=dask[0])
    with pytest.raises(mw.InputError, match=r"Cannot read en/bad\.pdf"):
        mw.Corpus.from_files("en", scheduler=dask[0], strict=True)


def test_storage_that_is_not_shared_is_refused(dask):
    with pytest.raises(mw.InputError, match=r"do not share.*`scratch"):
        mw.Corpus.from_texts(["crude oil"], scheduler=dask[0], scratch="memory://scratch")


def test_a_bad_address_is_a_message():
    with pytest.raises(mw.InputError, match="Cannot reach"):
        mw.Corpus.from_texts(["crude oil"], scheduler="nonsense://127.0.0.1:1")


def test_shared_values_that_are_lost_are_sent_again(dask):
    client = dask[0]
    stage = cluster._Stage(Cluster(client, tokenizer_version), cluster._Sealed((pow, (2,))))
    stage.submit(cluster._Sealed([3]))
    assert stage.next_result() == [9]
    client.cancel([stage._sent])
    stage.submit(cluster._Sealed([4]))
    assert stage.next_result() == [16]


def test_killing_a_worker_mid_run_changes_nothing(dask, texts, tmp_path):
    client, (victim, survivor) = dask
    documents = [path.read_text("utf-8") for path in sorted(Path().glob("*/*.txt"))]
    lines = [line for text in documents for line in text.splitlines() if line]
    Path("all.jsonl").write_text("".join(json.dumps({"text": line}) + "\n" for line in lines))
    mw.extract(mw.Corpus.from_files("all.jsonl"), all=True).save("local.tsv")

    def kill(stage, done, total):
        if stage == "Finding terms" and done == 2:
            assert total > 20
            victim.kill()

    Path("scratch").mkdir()
    workers = Cluster(
        client,
        tokenizer_version,
        progress=kill,
        shard_characters=300,
        partition_rows=500,
        scratch="scratch",
    )
    mw.extract(mw.Corpus.from_files("all.jsonl", workers=workers), all=True).save("cluster.tsv")
    assert victim.wait(10) and survivor.poll() is None
    assert Path("cluster.tsv").read_bytes() == Path("local.tsv").read_bytes()

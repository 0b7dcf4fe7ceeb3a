import csv
import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import multiword as mw

SAMPLES = Path(__file__).parents[2] / "samples"
CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()
]
COMMAND = [sys.executable, "-m", "multiword"]


def run(*arguments, stdin=b"", **environment):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env=os.environ | environment,
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def rows(text):
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_case(case, tmp_path):
    for number, text in enumerate(case["texts"]):
        (tmp_path / f"{number}.txt").write_bytes(text.encode(case.get("encoding", "utf-8")))
    table = mw.extract(mw.Corpus.from_files(tmp_path), all=True, min_count=1).table
    counts = dict(zip(table["term"], table["count"], strict=True))
    assert {term: counts.get(term) for term in case["present"]} == case["present"]
    assert not set(map(str.casefold, counts)) & set(map(str.casefold, case["absent"]))
    assert bool(counts) != case.get("empty", False)


def test_a_pipe_gets_the_same_tsv_in_any_locale_and_with_any_hash_seed():
    code, out, err = run("extract", SAMPLES, PYTHONHASHSEED="1")
    assert code == 0
    assert list(rows(out)[0])[:4] == ["term", "score", "count", "documents"]
    assert {"crude oil", "纳米材料"} <= {row["term"] for row in rows(out)[:40]}
    assert "12 documents" in err
    assert "minimum count 1" in err
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run("extract", SAMPLES, PYTHONHASHSEED="2", **ascii_only)[1] == out


def test_standard_input_and_lists(tmp_path):
    (tmp_path / "stop.txt").write_text("Gear\n,\n。\n①\n", encoding="utf-8")
    (tmp_path / "out.txt").write_text("Oil Pumps\n", encoding="utf-8")
    lists = "--stop-words", tmp_path / "stop.txt", "--exclude", tmp_path / "out.txt"
    text = b"A heat pump. The gear box. An oil pump."
    _, out, _ = run("extract", "-", "--all", *lists, stdin=text)
    assert [row["term"] for row in rows(out)] == ["heat pump"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt"),
        (["empty"], "empty"),
        (["binary.txt"], "binary.txt"),
        (["broken.jsonl"], "broken.jsonl"),
        (["a.txt", "--method", "amy"], "Did you mean 'ami'"),
        (["a.txt", "--scores", "dyce"], "Did you mean 'dice'"),
        (["a.txt", "--colour"], "--colour"),
        (["a.txt", "--top", "many"], "--top"),
        (["a.txt", "--retain", "70"], "--retain"),
        (["a.txt", "--ranker", "a.txt"], "not a ranker"),
        (["a.txt", "-o", "a.txt"], "also an input"),
        (["a.txt", "-o", "nowhere/terms.csv"], "create the folder"),
    ],
)
def test_bad_input_gets_one_message(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("empty").mkdir()
    Path("a.txt").write_bytes(b"The heat pump works.")
    Path("binary.txt").write_bytes(bytes(range(256)) * 20)
    Path("broken.jsonl").write_bytes(b'{"text": "a heat pump"}\n{"text": \n')
    code, out, err = run("extract", *arguments)
    assert code != 0
    assert (out, "Traceback" in err) == ("", False)
    assert message in err
    assert Path("a.txt").read_bytes() == b"The heat pump works."


def test_a_file_in_an_input_folder_is_not_overwritten(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"The heat pump works.")
    assert run("extract", tmp_path, "-o", tmp_path / "a.txt")[0] == 1
    assert (tmp_path / "a.txt").read_bytes() == b"The heat pump works."


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl", "parquet"])
def test_an_earlier_output_in_the_folder_is_not_taken_for_text(suffix, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"A heat pump is quiet. We all like the heat pump.")
    first = mw.extract(mw.Corpus.from_files(tmp_path))
    first.save(tmp_path / f"terms.{suffix}")
    again = mw.Corpus.from_files(tmp_path)
    assert [Path(name).name for name in again.log.own] == [f"terms.{suffix}"]
    assert mw.extract(again).table.equals(first.table)


def started(*arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes)


def test_a_closed_pipe_ends_quietly():
    with started("extract", SAMPLES, "--all") as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_ends_quietly():
    with started("extract", "-") as process:
        process.stdin.write(b"heat pump " * 100_000)  # returns once the command is reading
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        process.stdin.close()
        assert process.stderr.read().strip() == b""
        assert process.wait() == 130


def test_help_loads_nothing_heavy():
    code, out, err = run("extract", "--help", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split("|")[-1].strip() for line in err.splitlines()}
    assert code == 0
    assert "c-value" in out
    assert "multiword.cli" in imported
    assert not imported & {"numpy", "polars", "scipy", "rjieba", "altair", "sklearn"}


def test_a_bare_string_is_refused():
    with pytest.raises((TypeError, mw.InputError)):
        mw.extract("crude oil")

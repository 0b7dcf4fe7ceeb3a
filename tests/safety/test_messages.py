"""What would be a surprise is said."""

import errno
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import multiword as mw
from multiword import cli

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "line",
    [
        "extract s --exclude",
        "extract s --stop-words",
        "extract s --dictionary",
        "index s -o k.index --dictionary",
        "kwic s --terms",
        "fit s --terms",
        "annotate s --terms",
        "report s -o r.html --top 5 --compare combined --gold",
        "train s -o r.json --gold",
    ],
)
def test_each_list_is_summed_up(line, run):
    Path("list.txt").write_text("crude oil\nheat pump\n纳米材料\n---\n", encoding="utf-8")
    said = run(f"{line} list.txt").stderr
    assert "list.txt: 2 of 3 entries matched" in said
    assert "list.txt: passed over 1 " in said


@pytest.mark.parametrize("paths", [["a.txt", "b.txt"], ["s/en/cracking.txt"], ["s"], ["my *.PDF"]])
def test_paths_are_not_taken_for_texts(paths):
    with pytest.raises(mw.InputError, match=r"Corpus\.from_files"):
        mw.extract(iter(paths))
    assert len(mw.Corpus.from_texts(paths)) == len(paths)


def test_a_text_that_names_a_file_is_still_a_text():
    assert "heat pump" in mw.extract(["a.txt", "The heat pump failed. A heat pump is quiet."])


def test_an_empty_list_comes_with_a_hint(run):
    result = run("extract -", "It is slowly rising.\n")
    assert result.stdout.count("\n") == 1
    assert "--all" in result.stderr


def test_kwic_names_a_term_with_no_hits(run):
    said = run("kwic s --term oil --term heat-pump").stderr
    assert "Not found in these documents: 'heat-pump'." in said


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("extract s", "terms.csv"),
        ("extract s", "terms.tbx"),
        ("annotate s --terms list.txt", "spans.jsonl"),
        ("report s --top 5", "report.html"),
    ],
)
def test_an_output_in_the_input_folder_can_be_written_again(line, name, run):
    Path("list.txt").write_text("crude oil")
    run(f"{line} -o s/{name}")
    first = Path("s", name).read_bytes()
    assert name in run(f"{line} -o s/{name}").stderr
    assert Path("s", name).read_bytes() == first
    run(f"{line} s/{name} -o s/{name}")  # as a shell expands s/*


@pytest.mark.parametrize("line", ["extract s", "extract s --format ik", "annotate s --terms t.txt"])
def test_plain_text_in_the_input_folder_gets_a_warning(line, run):
    Path("t.txt").write_text("crude oil")
    assert "input folder" not in run(f"{line} -o out.txt").stderr
    assert "input folder" in run(f"{line} -o s/out.txt").stderr
    with pytest.raises(mw.InputError, match="also an input"):
        run(f"{line} -o s/out.txt")


def test_a_read_only_disk(run, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    monkeypatch.setattr(Path, "touch", refuse)
    monkeypatch.setattr(Path, "unlink", refuse)
    with pytest.raises(mw.InputError, match=r"Cannot write terms\.csv: Read-only"):
        run("extract s -o terms.csv")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["extract s", "extract s --format tbx", "--help"])
def test_standard_output_on_a_full_disk(line):
    with Path("/dev/full").open("wb") as full:
        command = [sys.executable, "-m", "multiword", *line.split()]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr == "Error: Cannot write the output: No space left on device.\n"


def test_a_closed_pipe_as_windows_reports_it():
    script = (
        f"from {cli.__name__} import main; from multiword import cli\n"
        f"def closed(*_): raise OSError({errno.EINVAL}, 'Invalid argument')\n"
        "cli.run = closed; main()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (141, b"")


def test_nothing_says_to_install_by_name():
    for path in [*ROOT.glob("src/**/*.py"), *ROOT.glob("docs/*.md"), ROOT / "README.md"]:
        text = path.read_text(encoding="utf-8")
        assert not re.search(r"multiword\[|install (-U )?['\"]?multiword", text), path


def test_a_list_in_the_input_folder_is_no_document(run):
    Path("s/list.txt").write_text("crude oil")
    assert "16 lines from 12 documents" in run("kwic s --terms s/list.txt").stderr
    assert len(mw.Corpus.from_files("s", dictionary="s/list.txt")) == 12

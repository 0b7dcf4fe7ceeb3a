import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from running import invoke

SAMPLES = Path(__file__).resolve().parents[2] / "samples"


@pytest.fixture
def texts(tmp_path, monkeypatch):
    """Copies of the samples, as `en` and `zh` in the working folder."""
    for language in ("en", "zh"):
        shutil.copytree(SAMPLES / language, tmp_path / language)
    monkeypatch.chdir(tmp_path)
    return ["en", "zh"]


@pytest.fixture
def run(monkeypatch):
    """Run a command in this process, and give its standard output."""
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*arguments, stdin=None):
        result = invoke(list(map(str, arguments)), stdin, catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result.stdout_bytes

    return run


@pytest.fixture
def every_command(run, texts):
    """What each command writes for some input."""
    Path("list.txt").write_text("crude oil\n纳米材料\ncarbon nanotube\n", encoding="utf-8")
    Path("gold.txt").write_bytes(run("extract", *texts, "--top", 40, "--format", "txt"))

    def outputs(*given):
        run("train", *given, "--gold", "gold.txt", "-o", "ranker.json")
        run("report", *given, "--top", 10, "--title", "Terms", "-o", "report.html")
        return [
            run("extract", *given, "--all", "--explain"),
            run("extract", *given, "--method", "repetition", "--scores", "ami,nc-value,dice"),
            run("extract", *given, "--per-document", 3),
            run("fit", *given, "--term", "crude oil", "--term", "纳米材料", "--format", "csv"),
            run("kwic", *given, "--terms", "list.txt"),
            run("annotate", *given, "--terms", "list.txt", "--format", "jsonl"),
            Path("report.html").read_bytes(),
            Path("ranker.json").read_bytes(),
        ]

    return outputs


@pytest.fixture
def start():
    """Start Python with some arguments. What is left running is killed after the test."""
    started = []

    def start(*arguments, **options):
        started.append(subprocess.Popen([sys.executable, *map(str, arguments)], **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()

import shutil
from pathlib import Path

import pytest
from running import invoke


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    """A copy of the samples, as `s` in the working folder."""
    shutil.copytree(Path(__file__).resolve().parents[2] / "samples", tmp_path / "s")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    return lambda line, stdin=None: invoke(line.split(), stdin, catch_exceptions=False)

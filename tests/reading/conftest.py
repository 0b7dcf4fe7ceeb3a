import pytest

from multiword.options.input import ReadOptions
from multiword.reading.log import ReadLog
from multiword.reading.read import check_something_read, read_sources
from multiword.reading.sources import find_sources


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def log():
    return ReadLog()


@pytest.fixture
def read(log):
    def read(*inputs, **options):
        options = ReadOptions(**options)
        documents = list(read_sources(find_sources(inputs, options), options, log))
        check_something_read(len(documents), log)
        return documents

    return read


@pytest.fixture
def texts(read):
    return lambda *inputs, **options: [document.text for document in read(*inputs, **options)]

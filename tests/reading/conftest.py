import pytest

from multiword.reading import ReadLog, ReadOptions, find_sources, read_sources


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
        return list(read_sources(find_sources(inputs, options), options, log))

    return read


@pytest.fixture
def texts(read):
    return lambda *inputs, **options: [document.text for document in read(*inputs, **options)]

"""Small things in a file or a folder that must not change or sink the whole."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from deciding import read_decisions
from xlsxwriter import Workbook

from multiword.errors import InputError
from multiword.reading.formats import workbook
from multiword.reading.lists.terms import read_document_terms, read_terms


def save(path, cells):
    with Workbook(path) as book:
        book.add_worksheet("Empty")
        sheet = book.add_worksheet("R&D")
        for address, text in cells.items():
            sheet.write(address, text)
    return path


@pytest.fixture
def small_grids(monkeypatch):
    """Fail if calamine is asked for a large rectangle."""
    rows = workbook._rows

    def checked(cells):
        assert sum(map(len, cells)) < 1000
        return rows(cells)

    monkeypatch.setattr(workbook, "_rows", checked)


@pytest.mark.parametrize("strays", ["XFD50", "XFD5000", "XFD1048576", "XFD2", "H99999", "ZZ9 XFD7"])
@pytest.mark.parametrize("heading", [{"B2": "text"}, {}])
def test_a_stray_cell(tmp_path, read, log, small_grids, strays, heading):
    cells = heading | {"B3": "heat pump", "B7": "crude oil"}
    expected = read(save(tmp_path / "a.xlsx", cells))
    path = save(tmp_path / "a.xlsx", cells | dict.fromkeys(strays.split(), "x"))
    assert read(path, strict=True) == expected
    assert {name for name, _ in log.skipped} == {f"a.xlsx, cell R&D!{at}" for at in strays.split()}
    with pytest.warns(UserWarning, match="far from the table"):
        assert read_terms(path)[-2:] == ["heat pump", "crude oil"]


def test_a_stray_cell_in_ods(tmp_path, read, log, small_grids):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    gap = '<table:table-cell table:number-columns-repeated="16383"/>'
    rows = [(1, cell.format("text")), (200, gap), (2, cell.format("oil") + gap), (9, gap)]
    rows.append((1, gap + cell.format("x")))
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with ZipFile(tmp_path / "a.ods", "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest/>")
        package.writestr(
            "content.xml",
            f'<office:document-content {spaces}><table:table table:name="S">'
            f"{''.join(row.format(*one) for one in rows)}</table:table></office:document-content>",
        )
    found = [(one.name, one.text) for one in read(tmp_path / "a.ods")]
    assert found == [("a.ods#202", "oil"), ("a.ods#203", "oil")]
    assert [name for name, _ in log.skipped] == ["a.ods, cell S!XFD213"]


def test_far_rows_and_columns_of_a_table_are_kept(tmp_path, read, small_grids):
    cells = {"A1": "term", "XFD1": "decision", "A1048576": "oil", "XFD1048576": "no"}
    path = save(tmp_path / "a.xlsx", cells)
    assert read_decisions(path) == {"oil": False}
    assert [(one.name, one.text) for one in read(path, text_column="term")] == [
        ("a.xlsx#1048576", "oil")
    ]


def test_scattered_cells_are_refused(tmp_path, read):
    with Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for number in range(5000):
            sheet.write(number, 3 * number, "oil")
            sheet.write(number + 1, 3 * number, "gas")
    with pytest.raises(InputError, match="scattered"):
        read(tmp_path / "a.xlsx")


@pytest.mark.parametrize("depth", [600, 100_000])
@pytest.mark.parametrize("brackets", [("[", "]"), ('{"a":', "}")])
@pytest.mark.parametrize("shape", ['{"text": %s}', '[{"term": %s}]', '{"a": 1, "term": %s}', "%s"])
def test_deep_json(write, read, depth, brackets, shape):
    path = write("a.json", shape % (brackets[0] * depth + '"oil"' + brackets[1] * depth))
    for reader in (read, read_terms, read_decisions):
        with pytest.raises(InputError, match=r"a\.json.*(nested|not a record)"):
            reader(path)


def test_a_deep_line_is_skipped_alone(write, texts, log):
    deep = "[" * 600 + "]" * 600
    path = write("a.jsonl", f'{{"text": {deep}, "terms": []}}\n{{"text": "oil"}}\n')
    assert texts(path, write("b.txt", "gas")) == ["oil", "gas"]
    assert [name for name, _ in log.skipped] == ["a.jsonl, record 1"]
    with pytest.raises(InputError, match="nested"):
        read_document_terms(path)


@pytest.mark.parametrize("url", ["bucket://b/papers", "bucket://b/papers/**"])
def test_folder_markers_are_no_documents(read, monkeypatch, url):
    memory = pytest.importorskip("fsspec.implementations.memory")

    keys = dict.fromkeys(["", "2020/", "2020_$folder$", "2021", "empty/", "blank.txt"], b"")
    keys |= {"2020/a.txt": b"oil", "2021/b.txt": b"gas"}
    objects = {f"b/papers/{key}": content for key, content in keys.items()}

    class Bucket(memory.MemoryFileSystem):
        def info(self, path):
            return {"type": "directory"}

        def find(self, path, detail):
            return {key: {"type": "file", "size": len(data)} for key, data in objects.items()}

        glob = find

        def open(self, path, mode):
            return BytesIO(objects[path])

    monkeypatch.setattr(
        "fsspec.core.url_to_fs", lambda url: (Bucket(), url.removeprefix("bucket://"))
    )
    monkeypatch.setattr(Bucket, "unstrip_protocol", lambda self, key: f"bucket://{key}")
    names = [document.name for document in read(url)]
    assert [name.removeprefix("papers/") for name in names] == [
        "2020/a.txt",
        "2021/b.txt",
        "blank.txt",
    ]

import csv
import math
import shutil
import subprocess

import polars as pl
import pytest
from python_calamine import CalamineWorkbook

from multiword.errors import InputError
from multiword.export.output import save

openpyxl = pytest.importorskip("openpyxl")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.xlsx"


def sheet_of(table, path, **options):
    save(table, path)
    return openpyxl.load_workbook(path, **options).active


def test_a_term_table_is_ready_for_review(terms, path):
    sheet = sheet_of(terms, path)
    header, _, chinese, _ = sheet.values
    assert header[:6] == ("term", "score", "count", "documents", "decision", "words")
    assert header[-3:] == ("translation", "definition", "note")
    assert chinese == (
        "碳纳米管",
        0.5,
        7,
        3,
        None,
        2,
        "碳納米管",
        "CNT",
        "碳纳米管很轻。",
        "材料.txt",
        *[None] * 3,
    )
    assert sheet["B4"].value == 1.23e-200
    (choices,) = sheet.data_validations.dataValidation
    assert (choices.formula1, str(choices.sqref)) == ('"accept,reject"', "E2:E4")
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", "A1:M4")
    assert sheet.column_dimensions["A"].width > len("fluid catalytic cracking")


def test_any_table_is_written_and_a_streaming_reader_sees_every_row(path):
    table = pl.DataFrame(
        {"term": ["007", "b", "c"], "row": [True, False, None], "A": [-1.5, math.inf, math.nan]}
    )
    sheet = sheet_of(table, path, read_only=True)
    assert list(sheet.values) == [
        ("term", "row", "A"),
        ("007", True, -1.5),
        ("b", False, "inf"),
        ("c", None, "NaN"),
    ]
    sheet.parent.close()


def test_an_empty_table_keeps_its_header(terms, path):
    assert [row[0] for row in sheet_of(terms.clear(), path).values] == ["term"]


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_text_stays_text(awkward, awkward_as_text, path):
    assert {cell.data_type for cell in sheet_of(awkward, path)["A"]} == {"s"}
    with CalamineWorkbook.from_path(path) as workbook:
        assert [row[0] for row in workbook.get_sheet_by_index(0).to_python()][1:] == awkward_as_text


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_shows_the_same_text(awkward, awkward_as_text, path, tmp_path):
    save(awkward, path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    to_utf8 = "csv:Text - txt - csv (StarCalc):44,34,76"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        to_utf8,
        "--outdir",
        tmp_path,
        path,
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    with path.with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        assert [row["term"] for row in csv.DictReader(file)] == awkward_as_text


def test_cells_past_excels_limit_are_cut(path):
    notes = save(pl.DataFrame({"text": ["a" * 40_000, "𠀀" * 20_000, "b" * 32_767]}), path)
    texts = [text for (text,) in openpyxl.load_workbook(path).active.values][1:]
    assert [len(text.encode("utf-16-le")) // 2 for text in texts] == [32_767, 32_766, 32_767]
    assert notes == ["Cut 2 of the cells to Excel's limit of 32,767 characters."]


def test_too_many_rows_are_refused_and_the_old_file_stays(path):
    path.write_bytes(b"old")
    with pytest.raises(InputError, match="1,048,575 rows"):
        save(pl.select(n=pl.int_range(1_048_576)), path)
    assert path.read_bytes() == b"old"

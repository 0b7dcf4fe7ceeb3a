import polars as pl
import pytest
from deciding import read_decisions
from xlsxwriter import Workbook

from multiword.errors import InputError
from multiword.reading.lists.decisions import read_marks, read_review
from multiword.reading.lists.review import Entry


def marks_in(path):
    return {term: entry.decision for term, entry in read_marks(path).items()}


@pytest.mark.parametrize(
    "header",
    [
        "term,decision,translation,definition,note",
        "术语,决定,译文,定义,备注",
        "術語,決定,英譯,釋義,備註",
        "English term,Decision,Chinese term,Meaning,Reviewer's comments",
        "Source term,decision,Target term,Definition (English),Remarks",
        "term,decision,中文,Definition 定义,说明",
        "term,decision,Translation (zh-CN),中文释义,注释",
    ],
)
def test_the_usual_headings(write, header):
    path = write("a.csv", f'{header},source,language\na,yes,b,"c\n d",e,f,g\nh,,,,i,j,k\nl,,,,,m,n')
    expected = {"a": Entry(True, "b", "c d", "e"), "h": Entry(note="i")}
    assert read_review(path) == read_marks(path) == expected


def test_text_in_repeated_rows_and_columns_is_all_kept(write):
    path = write("a.csv", "term,decision,note,note\na,no,b,c\na,,d,\n")
    assert read_review(path) == {"a": Entry(False, note="b; c; d")}


@pytest.mark.parametrize(
    "marks", [("Accept", "REJECT "), ("是", "否"), ("1", "0"), ("x", "no"), ("✓", "X"), ("ｙ", "×")]
)
def test_decisions(write, marks):
    path = write("a.csv", "Term,count,Decision\na b,1,{}\nc d,1,{}\ne f,1,\n".format(*marks))
    assert read_decisions(path) == {"a b": True, "c d": False}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term,decision\na b,perhaps", "Row 2 has the decision 'perhaps'"),
        ("term,decision\na b,yes\nc d,no\ne f,x", "Row 4 has the decision 'x'"),
        ("term,decision\na b,yes\na b,no", "both accepted and rejected"),
        ("term,count\na b,1", "'term' and 'decision'"),
    ],
)
def test_unclear_decisions(write, content, message):
    with pytest.raises(InputError, match=rf"a\.csv: .*{message}"):
        read_decisions(write("a.csv", content))


@pytest.mark.parametrize("marks", ["✅❌", "✔✕", ("✔\ufe0f", "✖\ufe0f"), ("👍🏽", "👎"), "☑☒"])
def test_ticks_and_crosses(write, marks):
    path = write("a.csv", "term,decision\na b,{}\nc d,{}\n".format(*marks))
    assert read_decisions(path) == marks_in(path) == {"a b": True, "c d": False}


@pytest.mark.parametrize("other", ["", "X", "ｘ", "?", "×", "❌"])
def test_an_x_with_no_opposite_is_unclear(write, other):
    path = write("a.csv", f"term,decision\na b,x\nc d,{other}\n")
    with pytest.raises(InputError, match=r"Row 2 .* tick or a cross\. Write accept or reject"):
        read_decisions(path)
    assert marks_in(path)["a b"] == "x"


def test_marks_keep_what_is_unclear(write):
    path = write("a.csv", "term;decision\na;yes\nb;Ask Legal\nc;\nd;?\ne;yes\ne;no\n")
    assert marks_in(path) == {"a": True, "b": "Ask Legal", "d": "?", "e": "accept / no"}


def test_marks_in_any_sheet(tmp_path):
    with Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["term", "oil"])
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["术语", "决定"])
        sheet.write_row(1, 0, ["纳米材料", "否"])
        sheet.hide()
    assert marks_in(tmp_path / "a.xlsx") == {"纳米材料": False}


def test_marks_in_records(write, tmp_path):
    late = write("a.jsonl", '{"term": "a"}\n' * 9000 + '{"term": "b", "decision": "no"}\n')
    pl.DataFrame({"term": ["a", "b"], "decision": [None, "no"]}).write_parquet(tmp_path / "a.pq")
    assert marks_in(late) == marks_in(tmp_path / "a.pq") == {"b": False}


def test_other_files_have_no_marks(write, tmp_path):
    for suffix in ("csv", "xlsx", "parquet", "jsonl", "html", "tbx", "svg", "gz", "txt"):
        for content in (b"", b"PK\x03\x04\xff\0", b"A decision was made.", b"case,decision\na,no"):
            assert marks_in(write(f"a.{suffix}", content)) == {}
    assert marks_in(tmp_path) == marks_in(tmp_path / "absent.csv") == {}


@pytest.mark.parametrize(
    "table",
    [
        "术语,决定,中文,英文\noil,是,油,oil\n水,是,水,water\n",
        "English,Chinese,Decision\noil,油,yes\n水,water,yes\n",
    ],
)
def test_a_column_for_each_language(write, table):
    assert read_review(write("a.csv", table)) == {
        "oil": Entry(True, "油"),
        "水": Entry(True, "water"),
    }

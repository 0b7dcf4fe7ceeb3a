"""A reviewer's decisions are never lost."""

import re
from pathlib import Path

import openpyxl
import polars as pl
import pytest

import multiword as mw
from multiword.export import save
from multiword.extraction.reviewing import apply_review
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.lists.decisions import read_marks, read_review
from multiword.runtime.workers import Workers

FIRST_ROUND = {"crude oil": "accept", "石墨烯": "reject"}


def decide(path, marks):
    book = openpyxl.load_workbook(path)
    for row in book.active.iter_rows(min_row=2):
        row[4].value = marks.get(row[0].value, row[4].value)
    book.save(path)


def decided(path):
    rows = openpyxl.load_workbook(path).active.iter_rows(min_row=2, values_only=True)
    return {row[0]: row[4] for row in rows if row[4]}


@pytest.fixture
def review(run):
    run("extract s -o review.xlsx")
    run("extract s -o review.xlsx")  # nothing is decided yet
    decide("review.xlsx", FIRST_ROUND)


@pytest.mark.parametrize(
    "line",
    [
        "extract s",
        "extract s --format csv",
        "kwic s --term oil",
        "fit s --term oil",
        "annotate s --terms other.csv --format jsonl",
        "extract s --decisions other.csv",
    ],
)
def test_no_command_replaces_a_review(line, review, run):
    Path("other.csv").write_text("term,decision\ncrude oil,accept\n")
    with pytest.raises(mw.InputError, match=r"review\.xlsx holds decisions"):
        run(f"{line} -o review.xlsx")
    assert decided("review.xlsx") == FIRST_ROUND


def test_nor_does_python_and_unclear_marks_count_too():
    Path("decisions.csv").write_text("term,decision\ncrude oil,maybe\n")
    with pytest.raises(mw.InputError, match="holds decisions"):
        mw.extract(["A heat pump."]).save("decisions.csv")


def test_the_second_round_holds_the_first(review, run):
    for _ in range(2):
        run("extract s --decisions review.xlsx -o round2.xlsx")
        assert decided("round2.xlsx") == FIRST_ROUND
    run("extract s/zh --decisions round2.xlsx -o round3.xlsx")  # which lacks "crude oil"
    assert decided("round3.xlsx") == FIRST_ROUND
    decide("round2.xlsx", {"diesel fuel": "accept"})
    with pytest.raises(mw.InputError, match="diesel fuel"):
        run("extract s --decisions review.xlsx -o round2.xlsx")


def test_a_decision_on_a_variant_lands_on_the_listed_term():
    Path("d.csv").write_text("term,decision\nCrude Oils,yes\n")
    mw.extract(mw.Corpus.from_files("s"), decisions="d.csv").save("next.xlsx")
    assert decided("next.xlsx") == {"crude oil": "accept"}


def test_rejected_rows_are_no_terms_but_can_be_excluded(review, run):
    lines = run("kwic s --terms review.xlsx --limit 1").stdout
    assert "\ncrude oil\t" in lines
    assert "\n石墨烯\t" not in lines
    assert "\n石墨烯\t" not in run("extract s --exclude review.xlsx").stdout


def test_the_summary_counts_decisions_and_names_contradictions(run):
    Path("d.csv").write_text("term,decision\ncrude oil,yes\nCrude oils,no\nheat pump,no\n")
    said = run("extract s --decisions d.csv").stderr
    assert "1 accepted and 2 rejected" in said
    assert "accepts 'crude oil' and rejects 'Crude oils'" in said


TEXTS = ["A device that moves heat is called a heat pump. We sell a heat pump and a gas boiler."]


def rows_of(path):
    header, *rows = openpyxl.load_workbook(path).active.values
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def type_in(path, term, **cells):
    book = openpyxl.load_workbook(path)
    header, *rows = book.active.iter_rows()
    (row,) = [row for row in rows if row[0].value == term]
    for heading, cell in zip(header, row, strict=True):
        cell.value = cells.get(heading.value, cell.value)
    book.save(path)


def pairs(*translations):
    columns = {"term": ["heat pump", "gas boiler"], "translation": translations}
    return pl.DataFrame(columns).with_columns(confidence=0.9, count=2)


@pytest.mark.parametrize("field", ["translation", "definition", "note"])
@pytest.mark.parametrize("decision", [None, "accept", "reject"])
def test_typed_text_is_kept_through_rounds_that_lack_the_term(field, decision):
    first = mw.extract(TEXTS, all=True)
    first.save("1.xlsx")
    type_in("1.xlsx", "heat pump", decision=decision, **{field: "热泵 <&>"})
    with pytest.raises(mw.InputError, match=f"holds {'decision' if decision else field}s"):
        first.save("1.xlsx")
    mw.extract(["Crude oil."], all=True, decisions="1.xlsx").save("2.xlsx")
    assert list(rows_of("2.xlsx")) == ["Crude oil", "heat pump"]
    for _ in range(2):
        mw.extract(TEXTS, all=True, decisions="2.xlsx").save("3.xlsx")
        row = rows_of("3.xlsx")["heat pump"]
        assert (row[field], row["decision"]) == ("热泵 <&>", decision)


@pytest.mark.parametrize("name", ["pairs.xlsx", "pairs.csv", "pairs.jsonl"])
def test_extracted_text_is_no_ones_work(name):
    save(pairs("热泵", "锅炉"), name)
    save(pairs("热", "燃气锅炉"), name)
    assert read_marks(name) == {}


def test_accepting_a_row_adopts_its_text_and_deleting_text_lasts():
    save(pairs("热泵", "气"), "1.xlsx")
    type_in("1.xlsx", "heat pump", decision="accept")
    type_in("1.xlsx", "gas boiler", translation=None)
    for before, after in ("12", "23"):
        table, review = apply_review(pairs("泵", "气"), read_review(f"{before}.xlsx"), Tokenizer())
        assert table["translation"].to_list() == ["热泵", None]
        save(table, f"{after}.xlsx", review=review)


def test_a_table_with_no_decisions_keeps_its_typed_columns():
    Path("terms.csv").write_text("term,score,备注\nheat pump,1,ask Legal\n", encoding="utf-8")
    with pytest.raises(mw.InputError, match="holds notes"):
        mw.extract(TEXTS).save("terms.csv")


def test_a_glossary_is_just_the_accepted_terms_with_all_their_text(run):
    Path("d.csv").write_text(
        "术语,决定,译文,定义,备注\nCrude Oils,是,原油,Unrefined petroleum.,a\ncrude oil,,,,b\n"
        "heat pump,是,热泵,,\n石墨烯,否,graphene,,\ndiesel fuel,,柴油,,\n",
        encoding="utf-8",
    )
    for name in ("g.csv", "g.csv", "g.xlsx", "g.xlsx", "g.txt --format omegat"):
        run(f"extract s --decisions d.csv --accepted-only -o {name}")
    assert Path("g.txt").read_text(encoding="utf-8").splitlines() == [
        "crude oil\t原油\tUnrefined petroleum. | a; b",
        "heat pump\t热泵",
    ]
    assert decided("g.xlsx") == {"crude oil": "accept", "heat pump": "accept"}
    assert rows_of("g.xlsx")["heat pump"]["count"] == 0
    assert pl.read_csv("g.csv")["note"].to_list() == ["a; b", None]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, {"crude oil", "OPEC", "石墨烯", "heat pump", "热泵"}),
        ({"language": "zh"}, {"石墨烯", "热泵"}),
        ({"kind": "term", "language": "en"}, {"crude oil", "heat pump"}),
        ({"kind": "name,abbreviation"}, {"OPEC"}),
    ],
)
def test_a_glossary_is_filtered_like_any_list(options, expected):
    rows = "".join(f"{term},yes\n" for term in ("crude oil", "OPEC", "石墨烯", "heat pump", "热泵"))
    Path("d.csv").write_text(f"term,decision\n{rows}", encoding="utf-8")
    texts = ["We buy crude oil from OPEC.", "我们研究石墨烯。"]
    assert set(mw.extract(texts, decisions="d.csv", accepted_only=True, **options)) == expected


def test_a_review_reaches_a_list_that_waits_on_disk():
    Path("d.csv").write_text("term,decision,note\ncrude oils,,a\ncold winter,no,b\nzebra,,c\n")
    stored, whole = (
        mw.extract(mw.Corpus.from_files("s", workers=workers), all=True, decisions="d.csv")
        for workers in (Workers("3MB"), Workers())
    )
    assert stored.table.equals(whole.table)
    assert stored.review == whole.review
    assert whole.table.drop_nulls("note")["term"].to_list() == ["crude oil"]


def export(run, rows, name, decisions="d.csv"):
    Path(decisions).write_text(f"term,decision,translation\n{rows}", encoding="utf-8")
    run(f"extract s/en/distillation.txt --decisions {decisions} --accepted-only -o {name}")
    return {term: entry.translation for term, entry in read_marks(name).items()}


@pytest.mark.parametrize("name", ["g.csv", "g.xlsx", "g.jsonl"])
def test_a_glossary_follows_its_decisions_file(name, run):
    export(run, "oil,yes,石油\ngas,yes,气\ncoke,yes,焦\n", name)
    assert export(run, "oil,yes,油\ngas,no,\n", name) == {"oil": "油"}
    assert export(run, "oil,yes,原油\n", name, "later.csv") == {"oil": "原油"}
    with pytest.raises(mw.InputError, match="would be lost"):
        export(run, "gas,yes,气\n", name, "other.csv")
    with pytest.raises(mw.InputError, match="would be lost"):
        mw.extract(TEXTS).save(name)
    Path("later.csv").write_text("term,decision\nheat pump,yes\n")
    mw.extract(TEXTS, decisions="later.csv")[:1].save(name)


def test_a_glossary_that_was_edited_does_not(run):
    export(run, "oil,yes,石油\n", "s/g.xlsx")
    assert len(mw.Corpus.from_files("s")) == 12  # the receipt is no document
    type_in("s/g.xlsx", "oil", translation="原油")
    with pytest.raises(mw.InputError, match="holds translations"):
        export(run, "oil,yes,石油\n", "s/g.xlsx")


@pytest.mark.parametrize("name", ["1.csv", "1.xlsx"])
def test_further_columns_of_ours_are_no_ones_work(name):
    terms = mw.extract(TEXTS, all=True, explain=True, scores="mi,dp")
    for _ in range(2):
        terms.save(name)
    assert read_marks(name) == {}


def test_an_added_column_is_neither_overwritten_nor_dropped_silently():
    terms = mw.extract(TEXTS, all=True)
    save(terms.table.with_columns(domain=pl.lit("heating")), "1.xlsx")
    with pytest.raises(mw.InputError, match="would be lost"):
        terms.save("1.xlsx")
    with pytest.warns(UserWarning, match="No output carries 'domain'"):
        assert read_review("1.xlsx") == {}


def test_each_translation_is_a_term_of_its_own():
    table = pairs("热泵； 热力泵;", " ; ")
    save(table, "g.tbx")
    save(table, "g.txt", "omegat")
    tbx = Path("g.tbx").read_text(encoding="utf-8")
    assert re.findall("<term>(.*?)<", tbx) == ["heat pump", "热泵", "热力泵", "gas boiler"]
    assert tbx.count("<langSet") == 3
    assert Path("g.txt").read_text(encoding="utf-8") == "heat pump\t热泵\nheat pump\t热力泵\n"

"""A reviewer's decisions are never lost."""

from pathlib import Path

import openpyxl
import pytest

import multiword as mw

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

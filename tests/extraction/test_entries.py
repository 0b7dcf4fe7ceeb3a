"""Headwords, variants, examples and definitions."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import multiword as mw
from multiword.runtime.workers import Workers

GOOD = "Many of our customers order a heat pump together with a service plan."


def entries(*texts, **options):
    table = mw.extract(texts, all=True, **options).table
    return {row["term"]: row for row in table.iter_rows(named=True)}


@pytest.mark.parametrize(
    ("text", "headword", "variants"),
    [
        ("We fit heat pumps. " * 3 + "Buy a heat pump.", "heat pump", ["heat pumps"]),
        ("Heat pumps hum. " * 3 + "We fit heat pumps.", "heat pumps", []),
        ("Heat pumps hum. Buy a heat pump. Heat pump sales rose.", "heat pump", ["Heat pumps"]),
        ("We defend human rights. " * 9 + "It is a human right.", "human rights", ["human right"]),
        ("The Heat Pump\n\n" * 3 + "We fit heat pumps.", "heat pumps", ["Heat Pump"]),
        ("We fit heat pumps. " * 2 + "The heat-pump is old.", "heat pumps", ["heat-pump"]),
        (
            "Both angles of attack fell. " * 2 + "Raise the angle of attack.",
            "angle of attack",
            None,
        ),
        ("we went to the White House\n\n" * 2 + "we saw a white house", "White House", None),
    ],
)
def test_headwords(text, headword, variants):
    entry = entries(text)[headword]
    assert variants in (None, entry["variants"])


@pytest.mark.parametrize(
    "poor",
    [
        "1.1 Choosing and fitting a heat pump on the site . . . . . . . . 12",
        "Choosing and fitting a heat pump on the site..........12",
        "Choosing and fitting a heat pump on the site",
        "Why would you want to fit a heat pump on the site?",
        "The old heat pump | It stands in the yard behind the house.",
        "The old heat pump\tIt stands in the yard behind the house.",
        "The old heat pump stands in the y\ufffdrd behind the house.",
        "A heat pump 12 34 56 78 90 12 34 56 78 90 12 34.",
        "We fit a heat pump.",
    ],
)
def test_an_example_is_prose_where_there_is_any(poor):
    assert entries(poor, GOOD)["heat pump"]["example"] == GOOD
    assert "heat pump" in entries(poor)["heat pump"]["example"]
    plural = GOOD.replace("a heat pump", "heat pumps")
    entry = entries(poor, poor, plural)["heat pump"]
    assert (entry["example"], entry["source"]) == (plural, "2")


@pytest.mark.parametrize(
    "sentences",
    [
        ('He said, "Buy a heat pump."', '"No gas boiler, then."'),
        ("他说：“发展风力发电。”", "“纳米材料很贵。”"),
    ],
)
def test_a_sentence_keeps_its_own_quotation_marks(sentences):
    text = (" " if sentences[0].isascii() else "").join(sentences)
    assert {entry["example"] for entry in entries(text).values()} == set(sentences)


@pytest.mark.parametrize(
    "sentence",
    [
        "A heat pump is a device that moves heat from a cold place to a warm one.",
        "A device that moves heat from a cold place to a warm one is called a heat pump.",
        "Heat pump: a device that moves heat from a cold place to a warm one.",
        '"heat pump" means a device that moves heat;',
        "The term “heat pump” as used in this Act refers to a device that moves heat.",
        "风力发电是指把风的动能转为电能的技术。",
        "利用风的动能产生电能的技术称为风力发电。",
        "本法所称风力发电，是指把风的动能转为电能。",
        "风力发电：指把风的动能转为电能。",
    ],
)
def test_the_sentence_that_defines_a_term(sentence):
    term = "风力发电" if "风" in sentence else "heat pump"
    used = "我们今年继续大力发展风力发电。" if "风" in sentence else GOOD
    assert entries(used)[term]["definition"] is None
    assert entries(f"{used}\n\n{sentence}\n\n{used}")[term]["definition"] == sentence
    assert entries(used, used, sentence, used)[term]["definition"] == sentence
    (alone,) = (row for name, row in entries(sentence).items() if name.lower() == term)
    assert alone["definition"] == sentence


@pytest.mark.parametrize(
    "text",
    [
        "Crude oil is a bargain at this price, the dealer said.",
        "What Crude Oil Means",
        "市场人士表示，明年的价格还会继续上涨。",
    ],
)
def test_what_defines_nothing(text):
    assert {entry["definition"] for entry in entries(text).values()} == {None}


def test_shards_and_the_length_of_the_list_leave_no_trace():
    samples = Path(__file__).resolve().parents[2] / "samples"
    whole, cut = (
        mw.Corpus.from_files(samples, workers=Workers(shard_characters=size))
        for size in (10**6, 2000)
    )
    table = mw.extract(whole, "frequency").table
    assert table.columns[-3:] == ["language", "kind", "definition"]
    assert table["definition"].count() > 5
    assert mw.extract(cut, "frequency").table.equals(table)
    top = mw.extract(cut, "frequency", top=40).table
    assert top["definition"].equals(table["definition"].head(40))


def test_definitions_in_a_textbook(shared, tmp_path):
    book = shared / "data/books/dev/algorithms-zh"
    corpus = mw.Corpus.from_files(book / "docs.jsonl")
    mw.extract(corpus, all=True, min_words=1).save(tmp_path / "terms.csv")
    command = [sys.executable, shared / "tools/score_columns.py", book, tmp_path / "terms.csv"]
    scores = json.loads(subprocess.check_output(command))
    assert scores["definition_recall"] >= 0.6
    assert scores["definition_precision"] >= 0.65

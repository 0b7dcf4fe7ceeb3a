import io
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import multiword as mw

RANKED = ["wind turbine", "last year", "gear box", "large rotor blade"]
GOLD = ["wind turbine", "gear box", "rotor blade", "nacelle", "tip speed"]


def test_a_worked_example():
    result = mw.evaluate(RANKED, GOLD, at=[1, 3, 10])
    assert (result.listed, result.gold, result.single_word_gold) == (4, 5, 1)
    assert (result.precision, result.recall, result.f) == pytest.approx((2 / 4, 2 / 5, 4 / 9))
    assert result.average_precision == pytest.approx((1 + 2 / 3) / 5)
    assert result.precision_at == pytest.approx({1: 1, 3: 2 / 3, 10: 0.2})
    assert result.curve["recall"].to_list() == pytest.approx([0.2, 0.2, 0.4, 0.4])
    assert result.to_polars()["best_f"].item() == pytest.approx(0.5)
    assert result.documents is None


@pytest.mark.parametrize("match", ["exact", "approximate"])
def test_variants_match_and_count_once(match):
    ranked = ["Wind-Turbines", "wind turbine", "degrees of freedom", "神經網絡", "ＧＰＵ 集群", "%"]
    result = mw.evaluate(
        ranked, ["wind turbine", "degree of freedom", "神经 网络", "GPU集群"], match
    )
    assert (result.listed, result.gold, result.f, result.average_precision) == (4, 4, 1, 1)


def test_single_words_can_be_left_out_of_both_lists():
    ranked = ["nacelle", "rotor", "wind-turbine", "纳米材料", "材料"]
    gold = ["nacelle", "off-shore", "wind turbine", "纳米材料", "计算机"]
    result = mw.evaluate(ranked, gold, multiword_only=True)
    assert (result.listed, result.gold, result.single_word_gold, result.f) == (2, 2, 3, 1)
    assert mw.evaluate(ranked, gold).recall == 3 / 5


def test_approximate_matching_splits_chinese_into_words():
    result = mw.evaluate(["人工神经网络", "网络安全"], ["神经网络"], "approximate")
    assert result.curve["precision"].to_list() == [1, 0.5]


WORDS = ["wind", "rotor", "gear", "box", "tip", "hub", "mast", "yaw", "grid", "load"]
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join)
lists = st.lists(phrases, min_size=1, max_size=12, unique=True)


def similar(one, other):
    one, other = set(one.split()), set(other.split())
    return len(one & other) / len(one | other) >= 1 / 2


def slow_figures(ranked, gold, matches):
    precision = sum(any(matches(r, g) for g in gold) for r in ranked) / max(len(ranked), 1)
    recall = sum(any(matches(r, g) for r in ranked) for g in gold) / len(gold)
    return precision, recall, 2 * precision * recall / (precision + recall or 1)


@pytest.mark.parametrize(("match", "matches"), [("exact", str.__eq__), ("approximate", similar)])
@given(lists, lists)
def test_figures_equal_comparing_every_pair(match, matches, ranked, gold):
    gold = list(dict.fromkeys(gold + ranked[1::3]))
    result = mw.evaluate(ranked, gold, match)
    cuts = [slow_figures(ranked[: at + 1], gold, matches) for at in range(len(ranked))]
    assert result.curve.drop("rank").rows() == list(map(pytest.approx, cuts))
    assert (result.precision, result.recall, result.f) == pytest.approx(cuts[-1])
    firsts = [
        next((c[0] for r, c in zip(ranked, cuts, strict=True) if matches(r, g)), 0) for g in gold
    ]
    assert result.average_precision == pytest.approx(sum(firsts) / len(gold))


def write_gold(path, documents):
    lines = [json.dumps({"text": text, "terms": terms}) for text, terms in documents]
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@given(lists, st.lists(st.tuples(lists, lists), min_size=1, max_size=3))
def test_documents_equal_the_slow_ones(tmp_path, ranked, documents):
    documents = [(", ".join(clauses), terms) for clauses, terms in documents]
    result = mw.evaluate(ranked, write_gold(tmp_path / "gold.jsonl", documents), "approximate")
    expected = [
        slow_figures([term for term in ranked if term in text], terms, similar)
        for text, terms in documents
    ]
    found = result.documents.select("precision", "recall", "f").rows()
    assert found == list(map(pytest.approx, expected))


def test_documents_are_averaged_and_those_without_gold_left_out(tmp_path):
    documents = [
        ("Wind turbines have a gear box.", ["wind turbine"]),
        ("A gear box.", []),
        ("纳米材料很小。", ["纳米材料"]),
    ]
    gold = write_gold(tmp_path / "gold.jsonl", documents)
    row = mw.evaluate(RANKED, gold).to_polars().row(0, named=True)
    assert (row["documents"], row["document_precision"], row["document_recall"]) == (2, 0.25, 0.5)
    assert row["document_f"] == pytest.approx(1 / 3)
    assert mw.evaluate([], gold).to_polars()["document_f"].item() == 0


@pytest.mark.parametrize("match", ["exact", "approximate"])
def test_an_empty_list_scores_nothing(match):
    result = mw.evaluate([], GOLD, match)
    assert (result.f, result.average_precision, result.precision_at[10]) == (0, 0, 0)


@pytest.mark.parametrize(
    ("gold", "options", "message"),
    [
        ([], {}, "no terms"),
        (["nacelle"], {"multiword_only": True}, "only single words"),
        (GOLD, {"match": "fuzzy"}, "exact, approximate"),
        (GOLD, {"at": [0]}, "at least 1"),
        ("missing.txt", {}, "missing.txt"),
    ],
)
def test_bad_input(gold, options, message):
    with pytest.raises(mw.InputError, match=message):
        mw.evaluate(RANKED, gold, **options)


def test_the_command_reads_what_extract_writes(tmp_path):
    mw.extract(["A wind turbine, a wind turbine, a steel door."], "frequency").save(
        tmp_path / "t.csv"
    )
    (tmp_path / "gold.txt").write_text("\n".join(GOLD), encoding="utf-8")
    command = [sys.executable, "-m", "multiword", "evaluate", "t.csv", "--gold", "gold.txt"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    row = dict(zip(*(line.split("\t") for line in done.stdout.splitlines()), strict=True))
    assert (float(row["precision"]), float(row["recall"])) == (0.5, 0.2)
    assert "1 single-word gold term;" in done.stderr


@pytest.mark.parametrize(
    "piped", ["gear box\nyaw drive", '{"text": "a", "terms": ["gear box", "x"]}']
)
def test_gold_may_come_through_a_pipe(monkeypatch, piped):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
    assert mw.evaluate(RANKED, "-").recall == 0.5


def test_odd_entries_are_dropped_or_simply_wrong():
    result = mw.evaluate(["", "\u200b", "gear\nbox", "hub " * 80, "\ud800 hub"], ["gear box", " "])
    assert (result.listed, result.gold, result.recall) == (3, 1, 1)

"""The method as users meet it, with a stand-in for the encoder."""

import math
import subprocess
import sys
from pathlib import Path

import pytest
from running import invoke

import multiword as mw
from multiword.extraction.contextual import evidence, models

SAMPLES = Path(__file__).parents[2] / "samples"
ENGLISH, CHINESE = SAMPLES / "en" / "cracking.txt", SAMPLES / "zh" / "anodes.txt"


@pytest.fixture(scope="module")
def corpus():
    return mw.Corpus.from_files([ENGLISH, CHINESE])


def scores(corpus, method="contextual", **options):
    terms = mw.extract(corpus, method, all=True, **options)
    return dict(terms.table.select("term", "score").iter_rows())


def test_it_scores_the_default_methods_candidates_and_says_what_it_changed(toy, corpus):
    default = mw.extract(corpus, all=True, explain=True, scores="contextual").table
    ours = mw.extract(corpus, "contextual", all=True, explain=True).table
    both = default.join(ours, ["term", "count", "variants"])
    assert len(both) == len(default) and both["contextual"].equals(both["score_right"])
    changed = both.filter(both["explanation"] != both["explanation_right"])
    assert set(changed["language"]) == {"en", "zh"}
    for row in changed.iter_rows(named=True):
        first, _, rest = row["explanation_right"].partition("; ")
        change = math.log(max(row["score_right"], 1e-6) / row["score"])
        assert (first, rest) == (f"read in context {change:+.1f}", row["explanation"])


def test_a_stray_line_does_not_fetch_a_second_encoder(toy, monkeypatch):
    opened = []
    monkeypatch.setattr(evidence, "Encoder", lambda model, *_: opened.append(model) or toy)
    assert "纳米材料" in scores([ENGLISH.read_text("utf-8"), "纳米材料。"])
    assert opened == [models.PRETRAINED["en"]]


def test_text_without_candidates_needs_no_encoder(monkeypatch):
    monkeypatch.setattr(evidence, "Encoder", None)
    assert len(mw.extract(["", "It is so."], "contextual", explain=True)) == 0


def test_training_moves_what_was_judged_and_leaves_the_other_language(toy, corpus, tmp_path):
    before = scores(corpus)
    english = [term for term in before if term.isascii()][:30]
    rows = [f"{term},{('accept', 'reject')[at % 2]}\n" for at, term in enumerate(english)]
    (tmp_path / "review.csv").write_text("term,decision\n" + "".join(rows))
    arguments = [ENGLISH, CHINESE, "--method", "contextual", "-o", tmp_path / "mine.json"]
    said = invoke(["train", *arguments, "--decisions", tmp_path / "review.csv"]).stderr
    assert "15 terms among 30" in said and "--method contextual --ranker" in said
    after = scores(corpus, ranker=tmp_path / "mine.json")
    assert min(map(after.get, english[::2])) > max(map(after.get, english[1::2]))
    assert all(after[term] == before[term] for term in before if not term.isascii())
    assert scores(corpus, ranker=mw.train(corpus, **judged(tmp_path))) == after
    with pytest.raises(mw.InputError, match='`method="contextual"`'):
        mw.extract(corpus, ranker=tmp_path / "mine.json")


def judged(folder):
    return {"method": "contextual", "decisions": folder / "review.csv"}


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(models, "find_spec", lambda _: None)
    error = invoke(["extract", ENGLISH, "--method", "contextual"]).exception
    assert 'pip install ".[contextual]"' in str(error)


def test_an_encoder_without_the_method_is_refused(corpus):
    for call in mw.extract, lambda *given, **more: mw.train(*given, ["crude oil"], **more):
        with pytest.raises(mw.InputError, match='`encoder` goes only with `method="contextual"`'):
            call(corpus, encoder="models")


def test_the_default_method_imports_nothing_of_the_extra():
    code = "import sys, multiword; multiword.extract(['crude oil']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "polars" in loaded.split() and not set(models._PACKAGES) & set(loaded.split())

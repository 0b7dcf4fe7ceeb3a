import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import multiword as mw
from multiword.extraction import combined
from multiword.extraction.pipeline import survey_candidates
from multiword.extraction.ranker.features import FEATURES
from multiword.extraction.ranker.model import best_cut
from multiword.extraction.ranker.regression import sigmoid
from multiword.extraction.ranker.relatives import RELATIVES
from multiword.extraction.ranker.stored import SHIPPED, Ranker, shipped_ranker
from multiword.extraction.settings import Settings
from multiword.languages.tags import Tag
from multiword.runtime.workers import Workers

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def samples():
    return mw.Corpus.from_files(ROOT / "samples")


def scores(corpus, **options):
    table = mw.extract(corpus, all=True, **options).table
    return dict(zip(table["term"], table["score"], strict=True))


def test_fragments_and_everyday_phrases_fall_below_the_cut():
    text = (
        "Last year we built a horizontal axis wind turbine. The horizontal axis wind turbine has "
        "a gear box. A large number of horizontal axis wind turbines failed last year, and the "
        "gear box was the main reason. 本文提出一种神经网络。本文提出的神经网络具有重要作用。"
    )
    listed = set(mw.extract([text]))
    assert {"horizontal axis wind turbine", "gear box", "神经网络"} <= listed
    junk = {"axis wind turbine", "axis wind", "last year", "large number", "本文提出", "重要作用"}
    assert not junk & listed


@pytest.mark.parametrize(
    ("text", "junk"),
    [
        ("They signed a 5 mln-dlr loan. " + "It cost 7 mln dlrs. " * 30, "mln dlrs"),
        ("They told the Food and Drug Administration. " * 30, "Drug Administration"),
        ("We bought Coca-Cola today. " * 30 + "We like Coca Cola.", "Coca-Cola"),
        ("【责任编辑】\n电池很贵。\n" * 60, "责任编辑"),
    ],
)
def test_junk_is_cut_however_frequent(text, junk):
    texts = [text, "We use a heat pump. The heat pump is quiet. 我们研究了纳米材料和神经网络。"]
    assert junk in scores(texts)
    assert junk not in set(mw.extract(texts))


@pytest.mark.parametrize(
    ("line", "term"),
    [
        ("12:00:{} ERROR connection to database server failed", "database server"),
        ("12:00:{} INFO database server accepted connection", "database server"),
        ("12:00:{} [error] database server: timeout", "database server"),
        ("12:00:{} 错误 连接数据库服务器失败", "数据库服务器"),
    ],
)
def test_a_log_lists_the_terms_of_its_template(line, term):
    assert term in set(mw.extract(["\n".join(line.format(at % 60) for at in range(400))]))


def test_a_term_that_the_text_defines_leads_one_that_it_only_uses():
    uses = "We checked the {0}. The {0} failed twice. Nobody liked the old {0}. "
    text = uses.format("fuel pump") + uses.format("heat pump")
    for defined, other in ("heat pump", "fuel pump"), ("fuel pump", "heat pump"):
        found = scores([f"{text}Such a machine is called a {defined}. They sold us a {other}."])
        assert found[defined] > found[other]


def test_a_chinese_verb_and_its_object_are_no_term():
    text = (
        "要扩大生产规模，企业应增加农民收入。控制参数是关键。增加农民收入，扩大生产规模。"
        "我们调整了控制参数。新的控制参数使产品生产出来。"
    )
    listed = set(mw.extract([text]))
    assert "控制参数" in listed
    assert not {"扩大生产规模", "增加农民收入", "生产出来"} & listed


def test_the_parts_make_the_score(samples):
    survey, _ = survey_candidates(samples.sharded, Settings())
    term, key, base, bonus = combined.parts(survey, Settings()).values()
    expected = combined.score(survey, Settings())
    assert sigmoid(term) * (base + bonus * sigmoid(key)) == pytest.approx(expected, abs=1e-6)


def test_figures_and_locatives_make_no_candidates():
    assert not {"20世纪", "图7", "图像中"} & set(scores(["20世纪，见图7，在图像中。"]))


def test_scores_are_probabilities_whatever_the_shards(samples):
    whole = mw.extract(samples, all=True, explain=True).table
    tiny = Workers(shard_characters=1, partition_rows=50)
    split = mw.Corpus.from_files(ROOT / "samples", workers=tiny)
    assert mw.extract(split, all=True, explain=True).table.equals(whole)
    assert whole["score"].is_between(0, 1).all()
    assert whole["score"].is_sorted(descending=True)


def test_explanations_add_up_to_the_score(samples):
    table = mw.extract(mw.Corpus.from_files(ROOT / "samples" / "en"), explain=True).table
    bias = shipped_ranker().model.weights["english_phrase"]["bias"][0]
    rules = ("key term", "few mentions", "fragment", "label", "odd form", "one word")
    for score, explanation in table.select("score", "explanation").rows():
        parts = (reason.rsplit(" ", 1) for reason in explanation.split("; "))
        effects = {topic: float(effect) for topic, effect in parts}
        factor = np.exp(sum(effects.pop(rule, 0) for rule in rules))
        expected = factor / (1 + np.exp(-bias - sum(effects.values())))
        assert score == pytest.approx(expected, abs=0.07)  # each part is rounded


def test_single_words_and_abbreviations(samples):
    table = mw.extract(samples, min_words=1).table
    assert {"gasoline", "电解液", "crude oil"} <= set(table["term"])
    assert table.filter(term="碳纳米管")["abbreviation"].item() == "CNT"


@given(st.lists(st.integers(5, 99), min_size=1))
def test_the_cut_has_the_best_expected_f1(percents):
    probability = np.array(percents) / 100 + 1e-4

    def expected(cut):
        listed = probability[probability >= cut]
        return 2 * listed.sum() / (len(listed) + probability.sum())

    assert expected(best_cut(probability)) == pytest.approx(max(map(expected, probability)))


@pytest.mark.parametrize(("complete", "gain"), [(True, 10), (False, 5)])
def test_training_carries_over_to_unseen_text(complete, gain, tmp_path):
    """A user who wants only names gets them, in documents that the ranker never saw."""
    folder = ROOT / "training" / "en-commodity-news"
    files = sorted(folder.glob("[0-9]*.txt"))
    names = {t for t in (folder / "gold.txt").read_text("utf-8").splitlines() if t.istitle()}
    mw.train(mw.Corpus.from_files(files[::2]), names, complete=complete).save(
        tmp_path / "names.json"
    )
    unseen = mw.Corpus.from_files(files[1::2])
    before, after = (
        len(names & set(mw.extract(unseen, all=True, ranker=ranker)[:30]))
        for ranker in (None, tmp_path / "names.json")
    )
    assert after >= before + gain


def test_train_with_rejected_terms_through_the_command(samples, tmp_path):
    before = scores(samples)
    rejected = [term for term in before if term.endswith(" fuel")]
    (tmp_path / "yes.txt").write_text("crude oil\nsulfur content\n", encoding="utf-8")
    (tmp_path / "no.txt").write_text("\n".join(rejected), encoding="utf-8")
    lists = ["--gold", "yes.txt", "--rejected", "no.txt", "-o", "ranker.json"]
    command = [sys.executable, "-m", "multiword", "train", ROOT / "samples", *lists]
    subprocess.run(command, cwd=tmp_path, check=True)
    after = scores(samples, ranker=tmp_path / "ranker.json")
    assert after["diesel fuel"] < before["diesel fuel"] - 0.02
    assert after["纳米材料"] == before["纳米材料"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "`gold`"),
        ({"gold": ["heat pump"]}, "None of the 1 accepted"),
        ({"gold": ["crude oil"], "rejected": []}, "No rejected term"),
    ],
)
def test_nothing_to_learn_from(samples, arguments, message):
    with pytest.raises(mw.InputError, match=message):
        mw.train(samples, **arguments)


def test_decisions_keep_and_drop_terms(samples, tmp_path):
    review = tmp_path / "review.csv"
    review.write_text("term,decision\nCrude Oils,reject\na large share,accept\n", encoding="utf-8")
    listed = list(mw.extract(samples, decisions=review, top=5, min_count=3))
    assert (len(listed), listed[-1]) == (5, "a large share")
    assert "crude oil" not in set(mw.extract(samples, decisions=review))


def test_a_saved_ranker_is_the_same_file(tmp_path):
    (tmp_path / "copy.json").write_bytes(Ranker.open(SHIPPED).to_json())
    assert (tmp_path / "copy.json").read_text("utf-8") == SHIPPED.read_text("utf-8")


@pytest.mark.parametrize(
    ("change", "message"),
    [({"version": 99}, "newer"), ({"weights": {}}, "damaged"), ({"format": "x"}, "not a ranker")],
)
def test_a_newer_or_damaged_ranker_is_refused(change, message, tmp_path):
    path = tmp_path / "ranker.json"
    path.write_text(json.dumps(json.loads(SHIPPED.read_bytes()) | change), encoding="utf-8")
    with pytest.raises(mw.InputError, match=message):
        Ranker.open(path)


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("frozen").glob("*.json")))
def test_every_released_format_opens_whole(path, samples):
    ranker, stored = Ranker.open(path), json.loads(path.read_bytes())
    features = *FEATURES, *RELATIVES
    sizes = {"bias": 1} | {feature.name: feature.binning.size for feature in features}
    for kind, curves in stored["weights"].items():
        assert {name: ranker.model.weights[kind][name].tolist() for name in curves} == curves
        assert {name: len(curve) for name, curve in curves.items()}.items() <= sizes.items()
        assert stored["words"][kind].items() <= ranker.model.words[kind].items()
    assert {"crude oil", "纳米材料"} <= set(mw.extract(samples, ranker=ranker)[:20])
    assert (Tag.DIGIT, Tag.NOUN) == (17, 39)  # classes are stored by number


def test_a_version_1_ranker_shows_what_it_was_taught(samples, tmp_path):
    untaught = Path(__file__).with_name("frozen") / "version-1.json"
    stored = json.loads(untaught.read_bytes())
    stored["words"]["english_phrase"]["last"]["oil"] = -12.0
    stored["weights"]["chinese_phrase"]["bias"] = [-20.0]
    (tmp_path / "taught.json").write_text(json.dumps(stored), encoding="utf-8")
    before = set(mw.extract(samples, ranker=untaught))
    after = set(mw.extract(samples, ranker=tmp_path / "taught.json"))
    assert {"crude oil", "纳米材料"} <= before - after
    assert "diesel fuel" in after


def test_the_cut_leaves_out_what_is_unlikely():
    assert best_cut(np.array([0.01, 0.02, 0.04])) == 0.05

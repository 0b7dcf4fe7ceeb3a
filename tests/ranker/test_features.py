"""The shipped weights mean something only beside the features that they were fitted on."""

import json
import zlib
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import multiword as mw
from multiword.concordance.cues import Cue
from multiword.extraction.combined import first_pass
from multiword.extraction.pipeline import among, survey_candidates
from multiword.extraction.ranker import relatives
from multiword.extraction.ranker.evidence import KINDS
from multiword.extraction.ranker.features import FEATURES, FLAWS, PROMINENCE, RETIRED
from multiword.extraction.ranker.flags import MOST_ROWS, count_flags, pack_flags
from multiword.extraction.ranker.mentions import summarise_mentions
from multiword.extraction.ranker.model import BIAS
from multiword.extraction.ranker.relatives import RELATIVES
from multiword.extraction.ranker.stored import shipped_ranker
from multiword.extraction.settings import Settings
from multiword.extraction.training import label

TEXTS = [
    "Heat Pump Basics\n\nThe heat pump (HP) is quiet. We installed a new heat pump in 3 old "
    'houses, and the "ground-source heat pump" failed. The Food and Drug Administration tests '
    "the degree of freedom of sales figures. Running water quickly cooled the owner's system.",
    "Pump 12 340 56 78\nHeat pumps use crude oil. To store crude oil, they built large tanks.",
    "A degree of freedom is lost. 市场经济和科学技术促进经济发展，对外开放政策因地制宜。",
    "本文提出一种纳米材料。我们对纳米材料进行分析，研究了“神经网络”和支持向量机（SVM）。"
    "中华人民共和国的经济增长实事求是，非线性系统十分重要。3维模型使用深度学习方法。",
    "Chiller\n\nChiller: a pump. A chiller is a machine, or cooler. It is called a chiller, which "
    "helps. Icing refers to frost. The pick is a chiller. 这叫做卷组（volume group）。 It was an A "
    "share. We buy a share, a share and a share of a quality of life, and a quality of life. "
    "Time to market is short, so time to market counts.",
    "大力扩大规模，改造社会，生产出来。卷组很大，删除卷组，新的卷组是空的。",
    "A 5 mln-dlr loan. " + "It cost 7 mln dlrs.\n\nSummary\n\n" * 5,
]


def test_the_shipped_weights_are_those_of_the_features():
    def declared(*features):
        return {BIAS: 1} | {f.name: f.binning.size for f in features if f.name not in RETIRED}

    def sizes(curves):
        return {name: len(curve) for name, curve in curves.items()}

    model = shipped_ranker().model
    assert [sizes(model.weights[kind]) for kind in KINDS] == [declared(*FEATURES, *RELATIVES)] * 4
    assert sizes(model.key).items() <= declared(*FEATURES, *PROMINENCE).items()
    assert sizes(model.flaws) | {BIAS: 1} == declared(*FLAWS)


def test_each_feature_keeps_its_bins():
    """Stored rankers rely on them. Add a new feature's checksum; never change an old one's."""
    bins = label(mw.Corpus.from_texts(TEXTS).sharded, (), None, Settings(min_words=1)).bins
    assert not [name for name, column in bins.items() if column.min() == column.max()]
    # The second pass's depend on the first pass's weights.
    bins = {feature.name: bins[feature.name] for feature in (*FEATURES, *PROMINENCE, *FLAWS)}
    golden = json.loads(Path(__file__).with_name("bins.json").read_bytes())
    assert {name: zlib.crc32(column.tobytes()) for name, column in bins.items()} == golden


@given(arrays(bool, st.tuples(st.integers(1, 70), st.integers(2, MOST_ROWS))))
def test_any_number_of_packed_flags_is_counted(flags):
    counts = count_flags(pack_flags(list(flags)), np.array([0, 1]))[:, : len(flags)]
    assert counts.tolist() == [flags[:, 0].tolist(), flags[:, 1:].sum(axis=1).tolist()]


MENTION = st.tuples(st.booleans(), st.integers(0, 2), st.integers(0, 2 ** len(Cue) - 1))


@given(st.lists(st.lists(MENTION, min_size=1, max_size=6), min_size=1, max_size=5))
def test_mentions_are_summed_up_for_each_term(terms):
    key = np.repeat(np.arange(len(terms)), list(map(len, terms)))
    new_document, passage, cues = np.array([row for rows in terms for row in rows]).T
    starts = np.searchsorted(key, np.arange(len(terms)))
    new_document[starts] = 1
    columns = {"key": key, "new_document": new_document > 0, "passage": passage, "cues": cues}
    found = summarise_mentions(columns, starts)
    for term, rows in enumerate(terms):
        places = zip(np.cumsum(new_document)[key == term], passage[key == term], strict=True)
        sizes = [len(list(run)) for _, run in groupby(places)]
        assert (found["passages"][term], found["most_in_passage"][term]) == (len(sizes), max(sizes))
        times = [sum(cue in Cue(flags) for *_, flags in rows) for cue in Cue]
        assert found["cue_counts"][term].tolist() == times


def test_the_second_pass_sees_each_phrases_relatives(monkeypatch):
    monkeypatch.setattr(relatives, "_BLOCK", 3)
    text = "A heat pump. A fuel pump. A heat pump valve. A solar heat pump. A heat pump valve."
    survey, _ = survey_candidates(mw.Corpus.from_texts([text]).sharded, Settings())
    families = first_pass(survey, Settings())

    def find(phrase):
        term = np.flatnonzero(among(survey, [phrase]))
        return relatives.Relatives(families, term), families.found["probability"][term].item()

    (heat_pump, own), (_, fuel), (valve, with_valve), (_, solar) = map(
        find, ["heat pump", "fuel pump", "heat pump valve", "solar heat pump"]
    )
    assert heat_pump.terms_with_word("last", "last") == pytest.approx(1 + fuel + solar)
    assert valve.without("last") == pytest.approx(own)
    assert families.held["last"][heat_pump.rows] == pytest.approx(with_valve * 2 / 4)
    assert families.held["first"][heat_pump.rows] == pytest.approx(solar / 4)

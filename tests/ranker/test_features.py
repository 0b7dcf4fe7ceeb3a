"""The shipped weights mean something only beside the features that they were fitted on."""

import json
import zlib
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import multiword as mw
from multiword.extraction.ranker.evidence import KINDS
from multiword.extraction.ranker.features import FEATURES, FLAWS, PROMINENCE
from multiword.extraction.ranker.flags import MOST_ROWS, count_flags, pack_flags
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
    "A 5 mln-dlr loan. " + "It cost 7 mln dlrs.\n\nSummary\n\n" * 5,
]


def test_the_shipped_weights_are_those_of_the_features():
    def declared(*features):
        return {BIAS: 1} | {feature.name: feature.binning.size for feature in features}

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

import numpy as np
import pytest

import multiword as mw
from multiword.concordance.cues import Cue, cues_of


def cues(marked):
    """Of the run between braces."""
    text = marked.replace("{", "").replace("}", "")
    shard = mw.Corpus.from_texts([text]).sharded.shards[0].open()
    start = np.flatnonzero(shard.start == marked.index("{") + 1)
    end = np.flatnonzero(shard.end == marked.index("}")) + 1
    return Cue(cues_of(shard, start, end).item())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("This device is called a {heat pump}.", Cue.CALLED),
        ("This device is called a {heat} pump.", Cue(0)),
        ("It is referred to as the “{heat pump}” here.", Cue.CALLED | Cue.QUOTED),
        ("A {heat pump} (HP) is a device.", Cue.IS_A | Cue.SUBJECT | Cue.BRACKET),
        ("A heat {pump} is a device.", Cue(0)),
        ("The price of the {heat pump} is a worry.", Cue(0)),
        ("In this Act “{personal data}” means any record.", Cue.MEANS | Cue.QUOTED),
        ("They fit a {heat pump}, which moves heat.", Cue.EXPLAINED),
        ("They fit a {heat pump} (Figure 2).", Cue(0)),
        ("They fit a chiller, or {heat pump}.", Cue.RENAMED),
        ("The best choice is a {heat pump}.", Cue.COMPLEMENT),
        ("It ends.\n\n2.1 {Heat Pumps}\n\nThey move heat.", Cue.HEADING),
        ("{Heat pump}: a device.", Cue.LABEL),
        ("这种结构被称为{线程池}（thread pool）。", Cue.CALLED | Cue.TRANSLATED),
        ("這種結構稱為{線程池}。", Cue.CALLED),
        ("本法所称{个人信息}，包括姓名。", Cue.CALLED),
        ("{线程池}是指一组线程。", Cue.MEANS | Cue.SUBJECT),
        ("{线程池}是一种结构。", Cue.IS_A | Cue.SUBJECT),
        ("Unclosed {heat pump} (", Cue(0)),
    ],
)
def test_cues(text, expected):
    assert cues(text) == expected

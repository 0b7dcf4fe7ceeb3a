import numpy as np
import polars as pl
import pytest
from counting import slow

from multiword.extraction.abbreviations import find_abbreviations
from multiword.extraction.listing import list_terms
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.settings import Settings


def abbreviations(*texts, method="combined", workers=slow.Workers, **options):
    found = rank_terms(slow.corpus_of(texts, workers), Settings(method, all=True, **options))
    terms = list_terms(found.survey, found.terms, found.score)["term"]
    shorts = find_abbreviations(found.survey, found.score, found.terms)
    return {term: short for term, short in zip(terms, shorts, strict=True) if short}


DEFINED = [
    ("They have chronic heart failure (HF) now.", "heart failure", "HF"),
    ("Patients with HF (heart failure) tire.", "heart failure", "HF"),
    ("We train support vector machines (SVMs).", "support vector machines", "SVM"),
    ("An annual average amount (AAA) is paid.", "annual average amount", "AAA"),
    ("It has one degree of freedom (DOF).", "degree of freedom", "DOF"),
    ("The Department of Justice (DJ) sued.", "Department of Justice", "DJ"),
    ("Pure deoxyribonucleic acid (DNA) is stable.", "deoxyribonucleic acid", "DNA"),
    ("A horizontal-axis wind turbine (HAWT) turns.", "horizontal-axis wind turbine", "HAWT"),
    ("Use an extensible markup language (XML).", "extensible markup language", "XML"),
    ('It is "heart failure" (HF; Smith, 2001).', "heart failure", "HF"),
    ("本文研究支持向量机（SVM）的性质。", "支持向量机", "SVM"),
    ("利用支持向量机（SVM）分类。", "支持向量机", "SVM"),
    ("这是中央处理器（CPU）。", "中央处理器", "CPU"),
    ("支持向量机（SVM）是分类器。", "支持向量机", "SVM"),
    ("利用人工神经网络（ANN）分类。", "人工神经网络", "ANN"),
    ("采用信息技术（IT）。", "信息技术", "IT"),
    ("利用改进支持向量机（ＳＶＭ）分类。", "支持向量机", "SVM"),
    ("训练支持向量机(support vector machine, SVM)。", "支持向量机", "SVM"),
    ("采用遗传算法（Genetic Algorithm，简称GA）求解。", "遗传算法", "GA"),
    ("提出模糊神经网络（FNN）。神经网络很多，神经网络很好。", "模糊神经网络", "FNN"),
    ("採用地理信息系統（簡稱GIS）。", "地理信息系統", "GIS"),
    (
        "用区域卷积神经网络（R-CNN，region convolutional neural network）。",
        "区域卷积神经网络",
        "R-CNN",
    ),
    ("我们使用SVM（支持向量机）分类。", "支持向量机", "SVM"),
    ("治疗慢性乙型肝炎（以下简称“乙肝”）很难。", "乙型肝炎", "乙肝"),
    ("这是环境影响评价（简称：环评）的要求。", "环境影响评价", "环评"),
]


@pytest.mark.parametrize("method", ["combined", "ami", "frequency"])
@pytest.mark.parametrize(("text", "term", "short"), DEFINED)
def test_an_abbreviation_goes_to_its_term_alone(text, term, short, method):
    assert abbreviations(text, method=method) == {term: short}


@pytest.mark.parametrize(
    "text",
    [
        "They have heart failure (WHO).",
        "They have heart failure (FH).",
        "They have heart failure (Smith, 2001) and heart failure (2001).",
        "We measure wind speed (m/s) and rated power (MW).",
        "They have heart failure [HF].",
        "They have heart, failure (HF).",
        "(HF) opens, and heart failure (HF",
        "采用神经网络（Smith, 2001）和神经网络（WHO，2001）和神经网络（1998）。",
        "采用神经网络（LeCun）。",
        "测量发电功率（MW）、工作频率（MHz）和抗压强度（MPa）。",
        "使用计算设备（CPU、GPU）。",
        "合成金属配合物（II）。",
        "参见电子文献[EB/OL]。",
        "比较GDP（亿元人民币）。",
        "研究基于内容的图像检索（CBIR）。",
        "这是北京交通大学（以下简称“学校”）。",
        "根据农田保护条例（以下简称《条例》）。",
        "使用 QUIC 协议（UDP）。",
        "使用 QUIC 传输协议（UDP）。",
        "这是数据类型(BIT)。",
        "请求方法（GET）。",
        "默认请求方法（GET）。",
        "图像有三个颜色通道（RGB）。",
        "写入光盘存储（CD/DVD）。",
        "网络传输协议（TCP）可靠，网络传输协议（UDP）不可靠。",
        "",
    ],
)
def test_other_brackets_define_nothing(text):
    assert abbreviations(text) == {}


@pytest.mark.parametrize(
    "text",
    [
        "An artificial neural network (ANN) is a neural network.",
        "提出模糊神经网络（FNN）。神经网络很好。",
    ],
)
def test_a_fragment_does_not_stand_in_for_a_full_form_that_is_too_rare(text):
    assert abbreviations(text, min_count=2) == {}


@pytest.mark.parametrize("workers", [slow.Workers, slow.tiny_workers])
def test_the_most_frequent_abbreviation_wins_and_then_the_first(workers):
    texts = [f"It is a degree of freedom ({short})." for short in ("DF", "DOF", "DOF", "DF")]
    assert abbreviations(*texts[:3], workers=workers) == {"degree of freedom": "DOF"}
    assert abbreviations(*texts, workers=workers) == {"degree of freedom": "DF"}


def test_neither_sharding_nor_the_terms_asked_for_change_the_result():
    texts = [text for text, _, _ in DEFINED]
    assert abbreviations(*texts) == abbreviations(*texts, workers=slow.tiny_workers)
    found = rank_terms(slow.corpus_of(texts), Settings("frequency"))
    whole = find_abbreviations(found.survey, found.score, found.terms)
    assert whole.dtype == pl.String
    assert whole.count() > 10
    for rows in np.arange(0), np.arange(len(whole))[::-3]:
        part = find_abbreviations(found.survey, found.score, found.terms[rows])
        assert part.equals(whole.gather(rows), check_dtypes=True)


def test_an_excluded_phrase_may_end_with_its_bracket():
    text = "They take beta blockers (BB) for heart failure (HF)."
    assert abbreviations(text, exclude=("heart failure (HF)",))["beta blockers"] == "BB"

import pytest
from counting import slow

import multiword as mw
from multiword.errors import InputError
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.settings import Settings
from multiword.extraction.tabulating import tabulate


def listed(texts, workers=slow.Workers, **options):
    settings = Settings(**{"min_words": 1, "all": "top" not in options} | options)
    return tabulate(rank_terms(slow.corpus_of(texts, workers), settings))


def kinds(texts, **options):
    table = listed(texts, **options)
    return dict(zip(table["term"].str.to_lowercase(), table["kind"], strict=True))


CASES = {
    "We met Ada Lovelace in town.": {"ada lovelace": "name"},
    "It was made by Red Hat last year.": {"red hat": "name"},
    "Files are shared with Samba today.": {"samba": "name"},
    "The Free Software Foundation (FSF) wrote it.": {"free software foundation": "name"},
    "It boots from the Master Boot Record (MBR) first.": {"master boot record": "term"},
    "Packet Filtering\n\nSee “Advanced Packet Filtering” for more.": {"packet filtering": "term"},
    "Each Contracting Power shall report in April.": {"contracting power": "term", "april": "term"},
    "We use the Fourier transform here.": {"fourier transform": "term", "fourier": "name"},
    "Install OpenSSH with IPv6 on a RAID array.": {"openssh": "name", "ipv6": "abbreviation"},
    "Then systemd starts, and the mailutil command runs.": {"systemd": "name", "mailutil": "name"},
    "It reads an inode. The enzyme is an ATPase.": {"inode": "term", "atpase": "term"},
    "Cells make Bcl-2 and RNA polymerase II.": {
        "bcl-2": "abbreviation",
        "rna polymerase ii": "term",
    },
    "It runs on Node.js now.": {"node.js": "name"},
    "Prices in the EU are held in RAM.": {"eu": "name", "ram": "abbreviation"},
    "陈晓霞在复旦大学研究深度和卫星。": {"陈晓霞": "name", "复旦大学": "name", "深度": "term"},
    "陳曉霞在臺灣研究衛星。": {"陳曉霞": "name", "臺灣": "name", "衛星": "term"},
    "熊倪教授说，高通量和方差很重要。": {"熊倪": "name", "高通量": "term", "方差": "term"},
    "这是布洛芬，由帕萨雷拉和伊恩·默多克发现。": {
        "布洛芬": "term",
        "帕萨雷拉": "name",
        "伊恩·默多克": "name",
    },
    "他在湖北省教委和重点中学工作。": {"湖北省教委": "name", "重点中学": "term"},
    "他读了《土壤化学》和土壤物理。": {"土壤化学": "name", "土壤物理": "term"},
}


@pytest.mark.parametrize(("text", "expected"), CASES.items())
def test_kinds(text, expected):
    found = kinds([text])
    assert {term: found.get(term) for term in expected} == expected


def test_a_text_in_small_letters_has_no_programs_at_its_sentences_starts():
    assert kinds(["chromatin is dense. the cell is small."])["chromatin"] == "term"
    assert kinds(["It starts.\n\nudev is next. The disk is found."])["udev"] == "name"


def test_sharding_changes_no_kind():
    assert kinds(list(CASES)) == kinds(list(CASES), workers=slow.tiny_workers)


@pytest.mark.parametrize("method", ["combined", "ami", "c-value"])
@pytest.mark.parametrize(("column", "value"), [("language", "zh"), ("kind", "name")])
def test_filters_apply_before_top(method, column, value):
    texts = [text for text in CASES if "(" not in text]
    whole = listed(texts, method=method, all=False)
    expected = whole.filter(whole[column] == value).head(3)
    assert len(expected) == 3
    assert listed(texts, method=method, top=3, **{column: value}).equals(expected)


@pytest.mark.parametrize("options", [{"language": "fr"}, {"kind": "term,nam"}, {"kind": ""}])
def test_unknown_filters_are_refused(options):
    with pytest.raises(InputError, match="Choose from"):
        Settings(**options)


DEFINING = [
    "They have heart failure (HF). HF is common, and HF kills.",
    "The aim is care, and our aim is cure.",
    "It is an acute immune myopathy (AIM).",
    "这是环境影响评价（简称环评）。环评很重要。",
]


def test_an_abbreviation_is_not_listed_beside_its_term():
    table = listed(DEFINING)
    assert {"HF", "环评", "AIM"} <= set(table["abbreviation"])
    assert {"HF", "环评"}.isdisjoint(table["term"])
    assert "aim" in table["term"]
    assert set(listed(DEFINING, kind="abbreviation", min_words=2)["term"]) == {"HF", "环评"}
    assert "HF" in listed(DEFINING, accepted=("HF",))["term"]


def test_top_loses_no_abbreviation_whose_term_falls_below_it():
    whole = listed(DEFINING, method="frequency")
    for top in 1, 3, len(whole) - 1, len(whole):
        table = listed(DEFINING, method="frequency", top=top)
        assert len(table) == top
        assert ("HF" in table["term"]) != ("heart failure" in table["term"])


@pytest.mark.parametrize("option", ["exclude", "rejected"])
@pytest.mark.parametrize("min_count", [1, 2])
def test_excluding_a_term_excludes_its_abbreviation(option, min_count):
    unwanted = "heart failures", "acute immune myopathy", "环境影响评价"
    terms = listed(DEFINING, min_count=min_count, **{option: unwanted})["term"]
    assert {"HF", "环评"}.isdisjoint(terms)
    assert "aim" in terms


@pytest.mark.parametrize("options", [{"language": "en"}, {"kind": "name"}, {"new_words": True}])
def test_filters_with_no_candidates(options):
    assert not mw.extract(["of the"], **options)

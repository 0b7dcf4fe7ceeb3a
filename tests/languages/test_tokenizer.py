from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import multiword as mw
from multiword.arrays import fingerprints, stable_sort
from multiword.corpus.parts import LONGEST_PART
from multiword.languages.english import words as english
from multiword.languages.tags import FIRST_NOUN, FIRST_WORD, Tag
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.document import Document, TaggedWord


def tokens_of(*texts, dictionary=()):
    """For each text: its tokens as written, with tag, gap and offsets."""
    found = Tokenizer(dictionary).tokenize([Document("", text) for text in texts])
    written = found.written.split("\0")
    rows = list(zip(found.word, found.tag, found.gap, found.start, found.end, strict=True))
    return [
        [(written[w], t, g, s - low, e - low) for w, t, g, s, e in rows if low <= s < high - 1]
        for low, high in pairwise([*found.text_starts, len(found.text)])
    ]


def words(text, **options):
    return [word for word, tag, *_ in tokens_of(text, **options)[0] if tag >= FIRST_WORD]


def counts(*texts, **options):
    table = mw.extract(texts, all=True, min_count=1, **options).table
    return dict(zip(table["term"], table["count"], strict=True))


def test_colour_codes_are_no_part_of_a_word():
    text = "We sell \x1b[1;32mcrude\x1b[0m oil here."
    assert words(text) == ["We", "sell", "crude", "oil", "here"]
    table = mw.extract([text], all=True).table
    assert dict(table["term", "example"].rows())["crude oil"] == "We sell crude oil here."


def test_a_broken_name_is_an_ordinary_word_in_a_heading():
    found = counts("Sliding Win dows", "We fit sliding windows.")
    assert found["sliding windows"] == 2


PIECES = [
    *"crude oil The of and 's U.S. 3.5 A ＧＰＵ 纳米 材料 神經網絡 的 𠮷 é ﬁn http://a.b/c".split(),  # noqa: SIM905
    *" \n\r\t\0\xad\u200b\u3000-.,，。()+@①",
    "\r\n",
    "-\n",
    "   ",
    "we know that the price of crude oil fell again. It\n",
]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=30)


UNTIDY = [*"¹²⁻[]·股幂等:/wE", "<b>", "</b>", "<br>", "&eacute;", "E. ", "coli", "ﬂ ", "ow", "- "]
untidy = st.lists(st.sampled_from(PIECES + UNTIDY * 2), max_size=25).map("".join)


@given(st.lists(texts | untidy, min_size=1, max_size=4))
def test_no_text_affects_another(batch):
    assert tokens_of(*batch) == [tokens_of(text)[0] for text in batch]


@given(texts)
def test_offsets_slice_the_source(text):
    found = tokens_of(text)[0]
    for word, tag, _, start, end in found:
        if tag >= FIRST_WORD:
            source = text[start:end]
            assert (source[0], source[-1]) == (word[0], word[-1])
            assert [c for c in source if c.isalnum()] == [c for c in word if c.isalnum()]
    covered = [at for *_, start, end in found for at in range(start, end)]
    assert covered == sorted(set(covered))
    assert {at for at, character in enumerate(text) if character.isalnum()} <= set(covered)


@given(st.lists(st.integers(0, 2**64 - 1) | st.integers(2**63, 2**63 + 9) | st.integers(0, 9)))
def test_stable_sort_equals_pythons(keys):
    ordered, order = stable_sort(np.array(keys, np.uint64))
    assert ordered.tolist() == sorted(keys)
    assert order.tolist() == sorted(range(len(keys)), key=keys.__getitem__)


@given(st.lists(st.integers(1, 3), max_size=12))
def test_fingerprints_are_equal_just_when_the_runs_are(values):
    runs = [(i, j) for j in range(len(values) + 1) for i in range(j + 1)]
    prints = fingerprints(np.array(values, np.uint32), *np.array(runs).T).tolist()
    contents = [tuple(values[i:j]) for i, j in runs]
    assert len(set(prints)) == len(set(contents)) == len(set(zip(prints, contents, strict=True)))


def test_marks_inside_words():
    text = "The U.S. spent 1,000.5 on R&D, I/O and C++ (see www.a.org/b-c or a.b@c.org); don't."
    assert " ".join(words(text)) == "The U.S. spent 1,000.5 on R&D I/O and C++ see or don't"


@pytest.mark.parametrize(
    ("plural", "singular"),
    [
        ("batteries", "battery"),
        ("movies", "movie"),
        ("boxes", "box"),
        ("analyses", "analysis"),
        ("matrices", "matrix"),
        ("GPUs", "gpu"),
        ("controls", "control"),
        ("nanotubes", "nanotube"),
        ("physics", "physics"),
        ("learning", "learning"),
        ("Reynolds", "reynolds"),
    ],
)
def test_singular(plural, singular):
    assert english.forms(plural)[1] == singular


@given(
    st.lists(st.sampled_from([*"sS1.'ﬁ@", "AID", "IT", "PLC", "Window", "men", "box"]), min_size=1)
)
def test_one_word_has_the_forms_that_a_column_gives_it(pieces):
    word = "".join(pieces)
    exact, lemma, *_ = english.describe(["oil", word])
    assert (exact[1], lemma[1]) == english.forms(word)


def test_a_chinese_full_stop_ends_a_sentence_between_latin_words():
    assert [tag for word, tag, *_ in tokens_of("(block device)。RAID")[0] if word == "。"] == [
        Tag.STOP
    ]


def test_a_capitalised_contraction_is_a_function_word():
    assert set(counts("Don't oil pumps. I'm glad.")) == {"oil pumps"}


def test_only_the_head_loses_its_plural():
    found = counts("The futures market fell. Two futures markets rose. A future market may open.")
    assert (found["futures market"], found["future market"]) == (2, 1)


def test_traditional_and_simplified_are_one_term():
    table = mw.extract(["神經網絡是熱點。神經網絡很大。神经网络很好。"]).table
    assert table.select("term", "count", "variants").row(0) == ("神經網絡", 3, ["神经网络"])


def test_compounds_are_split_and_foreign_names_are_not():
    assert words("线性方程组，澳大利亚，存在主义") == ["线性", "方程组", "澳大利亚", "存在", "主义"]


def test_a_dictionary_keeps_words_whole():
    assert "置乱加" not in words("置乱加算法")
    assert words("置亂加算法", dictionary=("置乱加",)) == ["置亂加", "算法"]
    assert "置乱加" not in words("置乱加算法")


def test_a_blank_separates_chinese_unless_the_text_is_segmented():
    assert "电池纳米材料" not in counts("关键词：锂离子电池 纳米材料 石墨")
    assert counts("我们 研究 了 光伏 组件 的 价格 。 光伏 组件 很 贵 。")["光伏组件"] == 2


WRAPPED = (
    "The committee met on Monday to discuss the falling price of {}"
    " and agreed that members would keep their output at the level\n"
    "set in March, although several delegates said that their stocks\n"
    "were still rising."
)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \n"])
@pytest.mark.parametrize("broken", ["crude\noil", "cru-\nde oil", "cru\xad\nde oil"])
def test_a_wrapped_line_is_joined(broken, end):
    assert counts(WRAPPED.format(broken).replace("\n", end))["crude oil"] == 1


def test_a_real_hyphen_at_a_line_end_stays():
    assert "wind-turbine blades" in counts(WRAPPED.format("wind-\nturbine blades"))


def test_a_short_first_line_of_wrapped_text_is_joined():
    body = WRAPPED.format("crude\noil")
    assert counts(f"Talks on palm\noil {body}")["palm oil"] == 1
    assert counts(f"A cargo for the Soviet\nUnion {body}\n    {body}")["Soviet Union"] == 1


@pytest.mark.parametrize(
    ("text", "invented"),
    [
        ("heat pump\ngear box\nwind farm\n", "pump gear"),
        ("cheap stainless steel kitchen sink with drain board\n" * 4, "board cheap"),
        ("Market Report\n" + WRAPPED.format("crude\noil"), "Report The"),
        ("Prices of Heavy Fuel in the Northern Spot Market\nOil prices rose.", "Market Oil"),
        ("结合二维混沌映射与小波变换的图像加密方案\n混沌映射可能退化。", "方案混沌"),
        ("Wheat price      Loan rate\tRelease level", "price Loan"),
    ],
)
def test_titles_items_records_and_cells_stay_apart(text, invented):
    assert mw.Corpus.from_texts([text]).concordance([invented]).is_empty()


def test_a_long_document_is_cut_between_sentences():
    sentence = "Nobody expected that the price of crude oil would fall so far. "
    copies = 3 * LONGEST_PART // len(sentence)
    corpus = mw.Corpus.from_texts([sentence * copies])
    row = mw.extract(corpus, all=True).table.filter(term="crude oil").row(0, named=True)
    assert (len(corpus), row["count"], row["documents"]) == (1, copies, 1)
    assert corpus.concordance(["crude oil"])["start"][-1] == (sentence * copies).rindex("crude")


def test_given_words_and_tags_overrule_ours():
    given_words = [TaggedWord(0, 1, "NOUN"), TaggedWord(1, 3, "VERB"), TaggedWord(3, 5, "NOUN")]
    found = Tokenizer().tokenize([Document("", "纳米材学习", given_words)])
    assert found.start[1:-1].tolist() == [1, 2, 4]
    assert (found.tag[1:-1] >= FIRST_NOUN).tolist() == [True, False, True]


@pytest.mark.parametrize(
    "text",
    [
        "Les éoliennes produisent de l'électricité lorsque le vent souffle suffisamment fort, "
        "mais leur rendement dépend aussi de la hauteur du mât et de la forme des pales.",
        "Die Anlage erzeugt Strom, sobald der Wind stark genug weht, und speist ihn über einen "
        "Umrichter in das öffentliche Netz ein, das ihn zu den Verbrauchern bringt.",
        "Ветряные турбины вырабатывают электричество, когда ветер достаточно силён, и передают "
        "его в общую сеть через преобразователь.",
        "風力発電は、風の力で羽根を回して電気をつくるしくみです。風がよわいときには発電できないので、"
        "ほかの方法と組み合わせて使われることが多くなっています。",
    ],
)
def test_another_language_is_named(text):
    with pytest.raises(mw.InputError, match="neither Chinese nor English"):
        mw.extract([text])


def test_jargon_is_still_english():
    text = (
        "Phosphatidylinositol 3-kinase phosphorylates phosphoinositides in lymphoblastoid cells. "
        "Immunoprecipitation showed that tyrosine phosphorylation precedes transactivation."
    )
    assert "tyrosine phosphorylation" in counts(text)

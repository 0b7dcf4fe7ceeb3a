import pytest
from counting import slow

import multiword as mw
from multiword.errors import InputError
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.settings import Settings
from multiword.extraction.tabulating import tabulate

TEXTS = [
    "幻读是一种并发问题。数据库事务会出现幻读，隔离级别可以避免幻读。",
    "线程池管理线程。任务交给线程池，线程池的大小很重要。数据库事务在线程池中执行。",
    "先获取锁，再读文件。在内存中获取锁，然后读文件。在内存中，元数据很小。它是元数据。",
    "超参数的取值较高。调整超参数，效果较高。",
]
NEW = {"幻读", "线程池", "元数据", "超参数"}


@pytest.mark.parametrize("method", ["combined", "frequency", "mi", "repetition"])
def test_words_are_listed_and_phrases_are_not(method):
    assert set(mw.extract(TEXTS, method, new_words=True).to_polars()["term"]) == NEW


def test_all_and_sharding_change_nothing():
    ranking = rank_terms(
        slow.corpus_of(TEXTS, slow.tiny_workers), Settings(new_words=True, all=True)
    )
    assert set(tabulate(ranking)["term"]) == NEW


def test_a_word_of_the_users_dictionary_is_not_new():
    corpus = mw.Corpus.from_texts(TEXTS, dictionary=["幻读", "线程池"])
    assert set(mw.extract(corpus, new_words=True).to_polars()["term"]) == {"元数据", "超参数"}


def test_traditional_words_are_judged_as_simplified_ones():
    texts = ["幻讀是問題。它會出現幻讀。資料庫的問題。資料庫。"]
    assert mw.extract(texts, new_words=True).to_polars()["term"].to_list() == ["幻讀"]


def test_english_has_none():
    for text in "A thread pool. The thread pool.", "":
        with pytest.warns(UserWarning, match="They are Chinese"):
            assert len(mw.extract([text], new_words=True)) == 0
    with pytest.raises(InputError, match="Chinese"):
        Settings(new_words=True, language="en")


def test_letters_make_words_but_not_labels_or_phrases():
    text = "把{0}，和{0}的结果。它是{0}。"
    phrases = "K线", "T细胞", "pH值", "A组", "DNA片段", "Ⅱ型孪晶"
    found = set(mw.extract([text.format(one) for one in phrases], new_words=True))
    assert found - {"孪晶"} == {"K线", "T细胞", "pH值"}


def test_what_occurs_only_inside_a_new_word_is_none():
    assert list(mw.extract(["齐泽克说。他是齐泽克，和齐泽克的书。"], new_words=True)) == ["齐泽克"]

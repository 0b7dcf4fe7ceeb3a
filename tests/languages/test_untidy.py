"""Text as journals, web pages, PDFs and OCR leave it."""

import pytest

import multiword as mw
from multiword.languages.tags import FIRST_WORD
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.document import Document


def words(text):
    found = Tokenizer().tokenize([Document("", text)])
    written = found.written.split("\0")
    return " ".join(written[word] for word in found.word[found.tag >= FIRST_WORD])


def counts(text, **options):
    table = mw.extract([text], all=True, min_count=1, **options).table
    return dict(zip(table["term"], table["count"], strict=True))


def occurrences(text, term, **options):
    lines = mw.Corpus.from_texts([text]).concordance([term], **options)
    return [text[start:end] for start, end in lines.select("start", "end").rows()]


@pytest.mark.parametrize(
    "word",
    """Node.js d3.js ASP.NET .NET .deb Ph.D. sources.list iron(III) Ca(OH)2 benzo[a]pyrene Na+ Cl−
    Cl- Na⁺ Ca²⁺ SO₄²⁻ Na+/K+ g++ kW·h m² cm³ χ² R² sp³ mol⁻¹ 10⁻³ ¹⁴C 1ˢᵗ""".split(),  # noqa: SIM905
)
def test_marks_that_belong_to_a_word(word):
    assert words(f"the {word} test") == f"the {word} test"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the pump failed.The valve", "the pump failed The valve"),
        ("a vector machine(SVM)is", "a vector machine SVM is"),
        ("the file(s) A,B,C", "the file s A B C"),
        ("failure¹² and pump²,³ and HF³⁻⁵", "failure and pump and HF"),
        ("risk¹˒², too.⁷ So the pumpᵃ,ᵇ and valve[¹²]", "risk too So the pump and valve"),
        ("vitamin D² in 2019¹²", "vitamin D in 2019"),
        ("COVID-19¹² and vitamin D³⁻⁵ log²", "COVID 19 and vitamin D log"),
        ("a pump.the end of libc.so", "a pump the end of libc.so"),
        ("m achine, the rmal, tur - bine, tur¬ bine", "machine thermal turbine turbine"),
        ("in formation, de facto, air - line", "in formation de facto air line"),
        ('a <input type="b c" hidden> <B>d</B> <img alt="e">', "a d"),
        ("¹The pump²and", "The pump and"),
        ("心力¹²衰竭", "心力 衰竭"),
        ("of ﬁ ce, signiﬁ cant, con ﬁ rm", "ofﬁce signiﬁcant conﬁrm"),
        ("fl ow, tur- bine, the ﬁ eld", "flow turbine the ﬁeld"),
        ("staﬀ members, air ﬂow, wifi hostapd", "staﬀ members air ﬂow wifi hostapd"),
        ('a<br>b <a href="http://x.org/y">c</a> pump<sup>12</sup>', "a b c pump"),
        ("the <table> element of <IBM>", "the table element of IBM"),
        ("caf&eacute; R&amp;D it&#39;s AT&T;", "café R&D it 's AT&T"),
    ],
)
def test_what_is_read(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    "term",
    [
        *["E. coli strain", "A. thaliana root", "John F. Kennedy Airport", "George W. Bush"],
        *["St. Louis encephalitis", "N,N-dimethylformamide solution", "α,β-unsaturated ketone"],
        *["N,N'-diphenyl urea", "3',5'-cyclic AMP", "(S)-ibuprofen dose", "5'-end cap"],
        *["poly(vinyl chloride) pipe", "马丁·路德", "约翰·F·肯尼迪", "A股市场", "for循环"],
        *["J. K. Rowling", "Pd(0) catalyst", "bis(2-ethylhexyl) phthalate", "NAD(P)H oxidase"],
        *[
            "CD4+T细胞",
            "Na⁺/K⁺ pump",
            "⁹⁹ᵐTc scan",
            "N,N-二甲基甲酰胺",
            "铁(III)离子",
            "Cr（Ⅵ）离子",
        ],
        *["heart failure with reduced ejection fraction", "software as a service"],
        *["reinforcement learning from human feedback", "peer to peer network"],
        *["heart failure with preserved ejection fraction", "tragedy of the commons"],
    ],
)
def test_a_term_is_listed_whole_and_found_again(term):
    text = f"We saw the {term}. It is the {term}, too."
    assert counts(text)[term] == 2
    assert occurrences(text, term) == [term] * 2


@pytest.mark.parametrize(
    ("text", "invented"),
    [
        ("They take vitamin D. Patients feel better.", "D Patients"),
        ("See Appendix A. Results follow.", "A Results"),
        ("Both pre- and post-war prices rose.", "preand"),
        ("关键词：锂离子电池 纳米材料 石墨。", "电池纳米"),
        ("<td>heat</td><td>pump</td>", "heat pump"),
        ("学习 惯性导航", "学习惯性"),
        ("They develop mental models.", "developmental"),
    ],
)
def test_no_neighbours_are_invented(text, invented):
    assert not occurrences(text, invented)


@pytest.mark.parametrize(
    ("term", "written"),
    [
        *[("heat pump", "heat&nbsp;pump"), ("heat pump", "heat</b> pump"), ("café", "caf&eacute;")],
        *[("wind turbine", "wind tur bine"), ("wind turbine", "wind- turbine")],
        *[("machine learning", "m achine learn\u200bing"), ("wind turbine", "wind tur¬\nbine")],
        *[("固态电解质", "固 态电解 质"), ("风力发电", "⻛⼒发电"), ("E. coli", "E.coli")],
    ],
)
def test_offsets_slice_an_untidy_occurrence(term, written):
    assert occurrences(f"So, {written}, too.", term) == [written]


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (
            "heat pump",
            "The engineers came to the site in March and found that the old heat\n\npump had been "
            "running for nearly twelve years without any service, so\n\nthey advised the owners "
            "of the house to order a new and smaller heat\n\npump before the winter.",
        ),
        (
            "纳米材料",
            "近年来许多研究小组在不同条件下制备并且表征了多种纳米材\n\n料，这些工作表明制备温度对"
            "产物的结构和性能有很大的影响\n\n，因此有必要在更多的条件下更加深入地研究这一类纳米材\n\n料。",
        ),
    ],
)
def test_blank_lines_inside_a_paragraph(term, text):
    assert counts(text)[term] == 2


@pytest.mark.parametrize("page_break", ["\n\n", "\n\n\n", "\n\n\f", "\r\r\n"])
def test_a_page_break_inside_a_paragraph(page_break):
    text = (
        "The engineers came to the site in March. They found that it had\n"
        f"been running for twelve years, and wrote to the World Health{page_break}"
        "Organization about it. Then they advised the owners of the house\nto move."
    )
    assert len(occurrences(text, "World Health Organization")) == 1


@pytest.mark.parametrize("text", ["固态电 解质的性能", "表明：固态电 解质好。", "固态 电解质很好."])
def test_a_blank_inside_a_chinese_word_or_sentence(text):
    assert len(occurrences(text, "固态电解质")) == 1


def test_a_function_word_stands_only_in_what_the_text_fixes():
    term = "heart failure with mild ejection fraction"
    assert term not in counts(f"We saw {term}.")
    assert term in counts(f"We saw {term} (HFmEF).")
    free = "Men with gout ail. Men with gout rest. Gout hurts. We treat gout."
    assert "men with gout" not in map(str.lower, counts(free))


@pytest.mark.parametrize("word", ["幂等", "幻读", "卷组", "线程池"])
def test_a_new_word_is_a_candidate(word):
    assert counts(f"系统必须支持{word}。{word}是基础。", min_words=1)[word] == 2


def test_chinese_scraps_are_no_candidates():
    found = counts(
        "他如实地记录数据，自动地产生报告，加快企业改革，获得1项专利，判断消息是否丢失，"
        "用脚本来配置五个模块，在文件中设置参数，使用三维模型和n个词元。"
    )
    scraps = {"如实地", "地产生", "加快企业", "1项", "消息是否", "来配置", "五个模块", "中设置"}
    assert not {*scraps, "个词元"} & set(found)
    assert {"企业改革", "三维模型"} <= set(found)


KOREAN = "풍력 발전은 바람의 힘으로 날개를 돌려 전기를 만드는 방법이다."
JAPANESE = (
    "風力発電は、風の力で羽根を回して電気をつくるしくみです。風がよわいときには発電できません。"
)
RUSSIAN = "Ветряные турбины вырабатывают электричество, когда ветер достаточно силён."


@pytest.mark.parametrize("read_as", ["gb18030", "cp1252"])
@pytest.mark.parametrize(
    ("text", "saved_as"),
    [
        *[(KOREAN, "euc-kr"), (JAPANESE, "shift-jis"), (JAPANESE, "euc-jp")],
        *[(RUSSIAN, "cp1251"), (RUSSIAN, "koi8-r"), (RUSSIAN, "utf-8")],
    ],
)
def test_misread_bytes_are_refused(text, saved_as, read_as):
    with pytest.raises(mw.InputError, match="neither Chinese nor English"):
        mw.extract([text.encode(saved_as).decode(read_as, "ignore")])


def test_classical_chinese_is_chinese():
    assert counts("北冥有鱼，其名为鲲。鲲之大，不知其几千里也。化而为鸟，其名为鹏。", min_words=1)


COMPOUNDS = "A filesystem fails. Two file systems fail. The file-system fails. We like filesystems."


@pytest.mark.parametrize("term", ["filesystem", "file system", "File-Systems"])
def test_a_compound_is_one_term_however_it_is_spaced(term):
    assert len(occurrences(COMPOUNDS, term)) == 4
    assert list(counts(COMPOUNDS, min_words=1).values()).count(4) == 1
    assert 4 not in counts(COMPOUNDS, min_words=1, exclude=[term]).values()


def test_a_compound_may_stand_anywhere_in_a_term():
    text = (
        "The filesystems of servers. A file system of servers. The data base key, a database key."
    )
    assert len(occurrences(text, "file systems of servers")) == 2
    assert len(occurrences(text, "database keys")) == 2


def test_exact_keeps_compounds_apart():
    assert occurrences(COMPOUNDS, "filesystem", exact=True) == ["filesystem"]


@pytest.mark.parametrize(
    "phrase", ["a part", "in to", "the rapist", "no table", "for tune", "set up", "man age", "1 2"]
)
def test_some_words_never_join(phrase):
    closed = phrase.replace(" ", "")
    assert occurrences(f"{phrase}; {closed}", closed) == [closed]
    assert occurrences(f"{phrase}; {closed}", phrase) == [phrase]


def test_no_token_holds_a_blank():
    (note,) = mw.annotate(["A poly(vinyl chloride) pipe."], ["pipe"])
    assert "poly(vinyl_chloride)" in note.tokens


@pytest.mark.parametrize("heading", ["Sliding Gates", "Sliding Windows", "Northern Philippines"])
def test_a_name_that_only_occurs_as_an_ordinary_word(heading):
    assert list(counts(heading).values()) == [1]


def test_a_tag_does_not_reach_into_the_next_text():
    assert "heat pump" in list(mw.extract(['<a href="x', 'A heat pump is 3">'], all=True))

"""What a report says agrees with the other commands, and with counting by hand."""

from collections import Counter

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

import multiword as mw
from multiword.api import report as api
from multiword.distributions import TABLE_MODELS
from multiword.report.evidence import STRETCHES, TOP_DOCUMENTS, _spelt_inside
from multiword.report.notebook import facts_html, terms_html
from multiword.runtime.workers import Workers

MARKUP = "</script><img src=x onerror=alert(1)>"
ENTRY = ("language", "kind", "definition")


@pytest.fixture(scope="module")
def content(sample_corpus, content_of):
    return content_of(mw.write_report(sample_corpus))


def test_it_lists_what_extract_does(content, sample_corpus):
    table, terms = mw.extract(sample_corpus, top=2000, explain=True).table, content["terms"]
    for name in ("term", "count", "documents", "variants", "abbreviation", "example", *ENTRY):
        assert terms[name] == table[name].to_list()
    assert terms["score"] == pytest.approx(table["score"].to_list(), rel=1e-4)
    said = ["; ".join(f"{topic} {effect:+.1f}" for topic, effect in r) for r in terms["reasons"]]
    assert said == table["explanation"].to_list()
    assert set(terms["language"]) == {"en", "zh"}


def test_lines_and_documents_are_those_of_the_concordance(content, sample_corpus):
    terms, sources = content["terms"], content["sources"]
    found = sample_corpus.concordance(terms["term"], width=60).partition_by("term", as_dict=True)
    for row, term in enumerate(terms["term"]):
        lines = found[term,].select("left", "match", "right", "document").rows()
        shown = [(*line[:3], sources[line[3]]) for line in terms["lines"][row]]
        assert len(shown) == min(10, terms["count"][row])
        assert set(shown) <= set(lines)
        most = Counter(line[3] for line in lines).most_common(TOP_DOCUMENTS)
        assert [(sources[source], count) for source, count in terms["most"][row]] == most


def test_the_models_are_those_of_fit(content, sample_corpus):
    terms = content["terms"]
    fits = mw.fit(sample_corpus, terms["term"])
    assert terms["model"] == fits.summary["model"].to_list()
    best = [bar["terms"] for bar in content["models"]["best"]]
    assert best == [terms["model"].count(name) for name in TABLE_MODELS]
    for row in (0, 7, len(fits) - 1):
        table = fits.paper_table(terms["term"][row]).select("poisson", "zib", "g").rows()
        shown = [shares[3:] for shares in terms["shares"][row]]
        shown += zip(*terms["errors"][row], strict=True)
        for ours, theirs in zip(shown, table, strict=True):
            assert list(ours) == pytest.approx(theirs, abs=6e-4)


WORDS = st.sampled_from(["oil", "gas", "fuel", "tank", "the"])


@settings(max_examples=12)
@given(st.lists(st.lists(WORDS, min_size=1, max_size=25), min_size=1, max_size=5))
def test_nesting_and_dispersion_against_a_slow_count(content_of, documents):
    workers = Workers(shard_characters=150)
    corpus = mw.Corpus.from_texts([" ".join(words) for words in documents], workers=workers)
    terms = content_of(mw.write_report(corpus, all=True, max_words=3))["terms"]
    total = sum(map(len, documents))
    for row, term in enumerate(terms["term"]):
        inside = [at for at, other in enumerate(terms["term"]) if other in term and at != row]
        assert terms["shorter"][row] == inside
        expected, before = [0] * STRETCHES, 0
        for words in documents:
            for at in range(len(words)):
                if words[at : at + len(term.split())] == term.split():
                    expected[(before + at) * STRETCHES // total] += 1
            before += len(words)
        assert terms["dispersion"][row] == expected


def test_chinese_terms_nest_by_their_characters_but_latin_words_stay_whole():
    terms = ["通货膨胀率", "oil", "通货膨胀", "C语言", "BASIC语言", "c语言标准", "soil"]
    pairs = _spelt_inside(terms).filter(pl.col("inner") != pl.col("outer"))
    assert sorted(pairs.select("inner", "outer").rows()) == [(2, 0), (3, 5)]


def test_only_translated_text_has_translations(content, content_of, samples):
    assert "translation" not in content["terms"]
    corpus = mw.Corpus.from_files(samples.with_name("samples-translated"))
    page = content_of(mw.write_report(corpus, language="en"))
    terms = page["terms"]
    pairs = dict(mw.pair(corpus, terms=terms["term"]).table["term", "translation"].rows())
    assert dict(zip(terms["term"], terms["translation"], strict=True)) == pairs
    for choices in terms["translations"]:
        for translation, _, _, cited in choices:
            assert cited and all(translation in page["segments"][at]["zh"] for at in cited)


def test_too_much_text_to_align_is_still_reported(content_of, samples, monkeypatch):
    monkeypatch.setattr("multiword.alignment.units.BYTES_PER_UNIT", 10**15)
    corpus = mw.Corpus.from_files(samples.with_name("samples-translated"))
    with pytest.warns(Warning, match="no translations.*`memory"):
        terms = content_of(mw.write_report(corpus))["terms"]
    assert terms["term"] and "translation" not in terms


def test_curves_agree_with_evaluate(sample_corpus, content_of):
    gold = ["crude oils", "fuel oil", "纳米材料", "锂离子电池", "wind turbine"]
    content = content_of(mw.write_report(sample_corpus, gold=gold, compare="c-value, ami"))
    curves = content["gold"]["curves"]
    assert [curve["method"] for curve in curves] == ["combined", "c-value", "ami"]
    for curve in curves:
        result = mw.evaluate(mw.extract(sample_corpus, curve["method"], all=True), gold)
        assert curve["averagePrecision"] == round(result.average_precision, 4) > 0
        assert curve["points"][-1]["recall"] == curve["recall"] == round(result.recall, 4)
    assert "crude oil" in [content["terms"]["term"][row] for row in content["gold"]["rows"]]


def test_the_page_does_not_depend_on_shards_or_name_a_folder(samples, sample_corpus):
    workers = Workers(threads=1, shard_characters=5000)
    split = mw.Corpus.from_files([samples / "en", samples / "zh"], workers=workers)
    page = mw.write_report(sample_corpus).html
    same = mw.write_report(split).html == page
    assert same and len(split.sharded.shards) > 1
    assert str(samples) not in page


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"path": "terms.xlsx"}, "must end in .html"),
        ({"examples": 0}, "`examples"),
        ({"top": 0}, "`top"),
        ({"top": 5, "all": True}, "not both"),
        ({"compare": "ami"}, "`gold"),
        ({"compare": "cvalue", "gold": ["crude oil"]}, "Did you mean 'c-value'"),
        ({"gold": []}, "holds no terms"),
    ],
)
def test_bad_options_are_refused(sample_corpus, options, message):
    with pytest.raises(mw.InputError, match=message):
        mw.write_report(sample_corpus, **options)


@pytest.mark.parametrize(("limit", "fix"), [("MOST_TERMS", "`top"), ("MOST_LINES", "`examples")])
def test_too_large_a_report_is_refused(sample_corpus, monkeypatch, limit, fix):
    monkeypatch.setattr(api, limit, 20)
    with pytest.raises(mw.InputError, match=f"at most 20 .*{fix}"):
        mw.write_report(sample_corpus)


def test_an_input_is_never_replaced(tmp_path):
    page = tmp_path / "page.html"
    page.write_bytes(b"<p>Crude oil is refined.</p>")
    with pytest.raises(mw.InputError, match="also an input"):
        mw.write_report(mw.Corpus.from_files(tmp_path), page)
    assert page.read_bytes() == b"<p>Crude oil is refined.</p>"


def test_a_workbook_with_decisions_does_what_the_download_does(sample_corpus, content_of, tmp_path):
    openpyxl = pytest.importorskip("openpyxl")
    terms, path = mw.extract(sample_corpus), tmp_path / "terms.xlsx"
    terms.save(path)
    book = openpyxl.load_workbook(path)
    column = [cell.value for cell in book.active[1]].index("decision") + 1
    book.active.cell(2, column, "reject")
    book.active.cell(11, column, "accept")
    book.save(path)
    assert list(mw.extract(sample_corpus, decisions=path, top=2)) == [terms[1], terms[9]]
    assert mw.train(sample_corpus, decisions=path).learnt_from == (1, 2)
    content = content_of(mw.write_report(sample_corpus, decisions=path, top=2))
    assert content["terms"]["term"] == [terms[0], terms[1], terms[9]]
    assert [(term, said["decision"]) for term, said in content["review"]] == [
        (terms[0], "reject"),
        (terms[9], "accept"),
    ]


@pytest.mark.parametrize("method", ["combined", "ami"])
def test_rejecting_terms_pulls_no_unseen_ones_into_the_export(sample_corpus, tmp_path, method):
    seen, path = list(mw.extract(sample_corpus, method)), tmp_path / "decisions.csv"
    pl.DataFrame({"term": seen[:60], "decision": "reject"}).write_csv(path)
    assert list(mw.extract(sample_corpus, method, decisions=path)) == seen[60:]


def test_notebook_tables_keep_text_as_text():
    table = pl.DataFrame(
        {
            "term": [MARKUP, "b", "c"],
            "score": [0.5, 0.25, 0.1],
            "count": [1200, 2, 1],
            "variants": [["<b>", "&amp;"], [], []],
            "abbreviation": pl.Series([None] * 3, dtype=pl.String),
        }
    )
    shown = html.fromstring(terms_html(table, rows=2))
    assert [[cell.text_content() for cell in row] for row in shown.iter("tr")] == [
        ["term", "score", "count", "variants"],
        [MARKUP, "0.500", "1,200", "<b>; &amp;"],
        ["b", "0.250", "2", ""],
    ]
    assert shown.findtext("caption") == "The first 2 of 3 terms"
    assert html.fromstring(terms_html(table.clear())).findtext("caption") == "0 terms"
    facts = html.fromstring(facts_html(MARKUP, {MARKUP: 1200}))
    assert facts.text_content() == f"{MARKUP}{MARKUP}1,200"

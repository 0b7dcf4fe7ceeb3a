import datetime
import json
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import multiword as mw
from multiword.cli import run
from multiword.corpus.fields import as_dates, groups_by
from multiword.reading.document import Document
from multiword.runtime.workers import Workers

CORPORA = Path(__file__).parents[3] / "shared" / "data" / "corpora"


def ids(corpus):
    return "".join(corpus.documents["id"])


def test_the_document_table(news):
    table = mw.Corpus.from_files(news).documents
    assert table.columns == ["document", "id", "topics", "date", "n", "folder", "file"]
    assert table.row(0) == (
        *("news.jsonl#a", "a", ["crude", "ship"], datetime.date(1987, 2, 26), 9),
        *(None, "news.jsonl"),
    )
    assert table["n"].to_list() == [9, 10, 2.5, None, 100]
    assert mw.Corpus.from_texts(["a b"]).documents.rows() == [("0",)]
    assert mw.Corpus.from_texts([]).documents.is_empty()


@pytest.mark.parametrize(
    ("conditions", "kept"),
    [
        (["topics=crude,grain"], "abcd"),
        (["Topics ＝ crude， ship"], "abd"),
        (["topics!=ship"], "bce"),
        (["topics="], "e"),
        (["topics=ship", "topics==grain"], "d"),
        (["n>9"], "be"),
        (["n<=9"], "ac"),
        (["n=10.0"], "b"),
        (["date<=1987-03"], "abc"),
        (["date>1987"], "d"),
        (["date>=1987/3/2", "date<1987-03-31"], "b"),
        (["date=1987-03"], "bc"),
        (["file=news.jsonl"], "abcde"),
    ],
)
def test_conditions(news, conditions, kept):
    assert ids(mw.Corpus.from_files(news).where(*conditions)) == kept
    assert ids(mw.Corpus.from_files(news, where=conditions)) == kept


def test_keywords_give_values_as_they_are(news):
    corpus = mw.Corpus.from_files(news)
    assert ids(corpus.where(topics=["crude", "grain"], n=(9, 2.5))) == "ac"
    assert ids(corpus.where(date=datetime.date(1987, 3, 2))) == "b"


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("topic=crude", "Did you mean 'topics'.*id, topics, date, n, folder, file"),
        ("topics=gold", r"has: crude \(2\), grain \(2\), ship \(2\)"),
        ("n>1000", "runs from 2.5 to 100"),
        ("date<1980", "runs from 1987-02-26 to April 1, 1988"),
        ("topics>3", "is no number"),
        ("date>01/02/1987", "a date such as"),
        ("topics", "Write it as"),
        ("n=__import__('os').getpid()", "No document has"),
    ],
)
def test_a_bad_condition_says_what_there_is(news, condition, message):
    with pytest.raises(mw.InputError, match=message):
        mw.Corpus.from_files(news, where=condition)


def test_what_is_passed_over_is_told(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text('text,year,by\nOne a.,2020,"Li, Wei"\nTwo b.,n/a,Li\nThree c.,2022,Wei\n')
    corpus = mw.Corpus.from_files(path)
    with pytest.warns(UserWarning, match="no number in 1 document, as in 'n/a'"):
        assert len(corpus.where("year>2000")) == 2
    with pytest.warns(UserWarning, match="No document has 'Lo'"):
        assert len(corpus.where("year=2020,Lo")) == 1
    assert corpus.where("by=Li, Wei").documents["year"].to_list() == [2020]


def test_files_have_a_folder_and_a_name(tmp_path):
    for name in "en/a.txt", "en/old/b.txt", "den/c#1.txt":
        (path := tmp_path / "all" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text("Crude oil rose.")
    corpus = mw.Corpus.from_files(tmp_path / "all")
    assert corpus.documents["file"].to_list() == ["c#1.txt", "a.txt", "b.txt"]
    assert corpus.where("folder=en").documents["folder"].to_list() == ["all/en", "all/en/old"]


SENTENCES = ["Crude oil rose.", "The oil price fell.", "碳纳米管很轻。", "Oil prices\nrose.", ""]


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.lists(st.sampled_from(SENTENCES)), st.booleans()), max_size=8))
def test_a_filtered_corpus_is_the_corpus_of_those_documents(drawn):
    documents = [
        Document(str(at), " ".join(sentences), fields={"keep": str(keep)})
        for at, (sentences, keep) in enumerate([*drawn, (SENTENCES, True)])
    ]
    whole = mw.Corpus.from_texts(documents, workers=Workers(shard_characters=120))
    filtered = whole.where(keep=True)
    alone = mw.Corpus.from_texts([one for one in documents if one.fields["keep"] == "True"])
    assert filtered.documents.equals(alone.documents)
    assert filtered.words == alone.words
    assert mw.extract(filtered, all=True).table.equals(mw.extract(alone, all=True).table)
    assert filtered.concordance(["oil price"]).equals(alone.concordance(["oil price"]))


def test_an_index_keeps_fields_and_loses_no_document_to_a_filter(news, tmp_path):
    index = tmp_path / "k.index"
    assert ids(mw.write_index(news, index, where="topics=crude")) == "ab"
    assert ids(mw.write_index(news, index, where="topics=ship", add=True)) == "abd"
    assert ids(mw.Corpus.from_files(index, where="date>1987")) == "d"
    for source in index, news:
        with pytest.raises(mw.InputError, match="holds 1 document that the input lacks"):
            mw.write_index(source, index, where="topics=crude")
    with pytest.raises(mw.InputError, match="that the input lacks"):
        mw.Corpus.open(index).where(id="a").save(index)
    assert ids(mw.write_index(index, index, where="id=a", replace=True)) == "a"


def test_annotate_filters_what_it_would_stream(news, tmp_path):
    terms, out = tmp_path / "terms.txt", tmp_path / "out.jsonl"
    terms.write_text("winter wheat\n")
    run(["annotate", str(news), "--terms", str(terms), "--where", "topics=grain", "-o", str(out)])
    assert [json.loads(line)["id"][-1] for line in out.read_text().splitlines()] == ["c", "d"]


@pytest.mark.skipif(not CORPORA.exists(), reason="needs the corpora in ../shared")
def test_the_papers_four_topics():
    chosen = mw.Corpus.from_files(
        CORPORA / "reuters.jsonl", where="topics=grain,crude,trade,interest"
    )
    subset = mw.Corpus.from_files(CORPORA / "reuters-four-topics.jsonl")
    assert len(chosen) == 2042
    tables = [mw.fit(corpus, ["crude oil", "last week"]).table for corpus in (chosen, subset)]
    assert pl.DataFrame.equals(*tables)


def with_field(*values):
    return mw.Corpus.from_texts(
        [Document(str(at), "Crude oil rose.", fields={"f": one}) for at, one in enumerate(values)]
    )


@pytest.mark.parametrize(
    ("written", "date"),
    [
        *((one, "2024-03-05") for one in ("20240305", "5 Mar. 2024", "March 5th, 2024")),
        *((one, "2024-03-05") for one in ("Tue, 05 Mar 2024 09:05:00 GMT", "5-MAR-2024 9:05")),
        ("Sept 5, 2024", "2024-09-05"),
        ("2024/3/5 9:05", "2024-03-05T09:05"),
        ("March 2024", "2024-03"),
        *((one, None) for one in ("5-Mar-24", "March 5", "05/03/2024", "20240231", "Room 2024")),
    ],
)
def test_dates_as_they_are_written(written, date):
    assert as_dates(pl.Series("f", [written])).to_list() == [date]


@pytest.mark.parametrize(
    ("values", "condition", "kept"),
    [
        (["True", "False"], "f=true", "0"),
        (["en", "EN"], "f=EN", "1"),
        (["1500", "1500.5"], "f=1500", "0"),
        (["2024", "20240305", "7"], "f=2024", "0"),
        (["20231231", "20240305"], "f>=2024", "1"),
        (["['a', 'b']", '["\\u0062"]', "a; b", "b|c", "['a' 'b']", "[]", "ab"], "f=b", "01234"),
        (["[]", "[draft]"], "f=", "0"),
        (["Oil; gas", "Oil"], "f=Oil; gas", "0"),
    ],
)
def test_odd_fields(values, condition, kept):
    assert "".join(with_field(*values).where(condition).documents["document"]) == kept


def test_a_long_number_is_not_rounded():
    with pytest.raises(mw.InputError, match="No document has"):
        with_field("1234567890123456789").where("f=1234567890123456788")
    for values in ["12345678901234567890"], ["1.1", "1.10"]:
        assert with_field(*values).documents["f"].to_list() == values
    assert with_field("TRUE", "false", "").documents["f"].to_list() == [True, False, None]


def test_commas_may_be_a_list_or_a_name():
    with pytest.warns(UserWarning, match="'a, b' counts as one value"):
        assert len(with_field("a, b", "b").where("f=b")) == 1


@pytest.mark.parametrize(
    ("by", "groups"),
    [
        ("folder=en,zh", ["en", "en", "zh"]),
        ("date=2023,2024", ["2023", "2024", "2024"]),
        ("date:month=2024", ["2024-01", "2024-02"]),
    ],
)
def test_groups_are_named_as_in_conditions(by, groups):
    folders, dates = ["a/en", "a/en/old", "a/zh"], ["2023-01-05", "2024-01-05", "2024-02-05"]
    table = pl.DataFrame({"folder": folders, "date": dates}).select(pl.all().str.split("|"))
    assert groups_by(table, by)["group"].to_list() == groups

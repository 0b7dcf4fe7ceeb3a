import json
import pickle
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from running import invoke

import multiword as mw
from multiword.api import streaming
from multiword.api.corpus import as_corpus
from multiword.corpus import parts
from multiword.runtime.workers import Workers

TERMS = ["crude oil", "oil price", "crude oil price", "price of oil", "纳米材料", "材料研究"]
PIECES = [
    *("crude ", "Crude-", "oil ", "oil", "prices ", "price ", "of ", "the ", " ", ". ", "\n", "\0"),
    *("\r\n", "\u200b", "😀", "\t", "\x1b", "纳米", "材料", "納米材料", "的", "研究", "。"),
]
texts = st.lists(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), max_size=6)


@pytest.mark.parametrize(
    ("text", "options", "tokens"),
    [
        ("Crude-oil prices rose.", {}, "crude_oil_price rose ."),
        ("The crude oils, a well-to-do buy", {}, "The crude_oil , a well-to-do buy"),
        ("crude. Oil", {}, "crude . Oil"),
        ("我们研究納米材料。", {}, "我们 研究 纳米材料 。"),
        ("The Crude Oil, too", {"lowercase": True, "words_only": True}, "the crude_oil too"),
        ("crude oil, crude oils", {"exact": True, "joiner": "+"}, "crude+oil , crude oils"),
        ("", {}, ""),
    ],
)
def test_tokens(text, options, tokens):
    assert mw.TermTokenizer(TERMS, **options)(text) == tokens.split()


@given(texts)
def test_spans_are_the_leftmost_longest_matches(documents):
    lines = as_corpus(documents).concordance(TERMS)
    annotations = list(mw.annotate(documents, TERMS))
    assert [annotation.text for annotation in annotations] == documents
    for annotation in annotations:
        found = lines.filter(document=annotation.name).select("start", "end", "term").rows()
        expected = []
        for span in sorted(found, key=lambda span: (span[0], -span[1])):
            if not expected or span[0] >= expected[-1][1]:
                expected.append(span)
        assert annotation.spans == expected
        assert " ".join(annotation.tokens).split() == annotation.tokens
        joined = [term.replace(" ", "_") for term in TERMS]
        assert sum(token in joined for token in annotation.tokens) == len(expected)


@given(texts)
def test_a_corpus_in_small_shards_gives_the_same(documents):
    corpus = mw.Corpus.from_texts(documents, workers=Workers(shard_characters=20))
    whole, sharded = (
        [(one.name, one.text, one.tokens, one.spans) for one in mw.annotate(source, TERMS)]
        for source in (documents, corpus)
    )
    assert whole == sharded


def test_a_long_document_is_put_together_again(monkeypatch):
    monkeypatch.setattr(parts, "LONGEST_PART", 64)
    text = "The use of crude oil rose. " * 20
    monkeypatch.setattr(streaming, "_usual_workers", lambda: Workers(shard_characters=50))
    found = list(mw.annotate([text, "", text], TERMS))
    assert [one.text for one in found] == [text, "", text]
    assert [text[start:end] for start, end, _ in found[2].spans] == ["crude oil"] * 20
    assert found[2].tokens == ["The", "use", "of", "crude_oil", "rose", "."] * 20


def test_an_endless_source_is_streamed(monkeypatch):
    endless = (f"crude oil {number}" for number in count())
    monkeypatch.setattr(streaming, "_usual_workers", lambda: Workers(shard_characters=100))
    found = mw.annotate(endless, TERMS)
    assert [one.tokens for one in islice(found, 2)] == [["crude_oil", "0"], ["crude_oil", "1"]]


def test_the_tokenizer_can_go_to_another_process():
    assert pickle.loads(pickle.dumps(mw.TermTokenizer(TERMS)))("crude oil") == ["crude_oil"]


def test_bad_input():
    with pytest.raises(mw.InputError, match="one string"):
        mw.annotate("crude oil", TERMS)
    with pytest.raises(mw.InputError, match="missing"):
        list(mw.annotate(["crude oil", None], TERMS))
    with pytest.raises(mw.InputError, match="one text"):
        mw.TermTokenizer(TERMS)(["crude oil"])


def test_the_spacy_component_sets_spans_and_is_saved(tmp_path):
    spacy = pytest.importorskip("spacy")

    nlp = spacy.blank("en")
    nlp.add_pipe("multiword_terms", "listed", config={"terms": ["US$ bond"], "spans_key": "b"})
    listed = tmp_path / "terms.txt"
    listed.write_text("\n".join(TERMS), encoding="utf-8")
    nlp.add_pipe("multiword_terms", config={"terms": str(listed)})
    nlp.to_disk(tmp_path / "saved")
    listed.unlink()
    nlp = spacy.load(tmp_path / "saved")
    docs = list(nlp.pipe(["So crude-oil prices rose.", "a US$ bond"]))
    assert docs[1].spans["b"][0].text == "US$ bond"
    assert [[(s.text, s.id_) for s in doc.spans["terms"]] for doc in docs] == [
        [("crude-oil prices", "crude oil price")],
        [],
    ]
    doc = nlp("crude oil")
    assert doc.spans["terms"][0].label_ == "TERM"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.txt").write_bytes("😀 Crude  oils.\n\n纳米材料".encode())
    (tmp_path / "terms.txt").write_text("\n".join(TERMS), encoding="utf-8")
    return lambda *more: invoke(["annotate", "in", "--terms", "terms.txt", *more])


def test_the_command_writes_tokens_or_spans(run, tmp_path):
    assert run().stdout == "😀 crude_oil . 纳米材料\n"
    assert run("-o", "out.jsonl").exit_code == 0
    record = json.loads((tmp_path / "out.jsonl").read_bytes())
    found = [record["text"][span["start"] : span["end"]] for span in record["spans"]]
    assert found == ["Crude  oils", "纳米材料"]


def test_the_command_reads_an_index(run):
    mw.Corpus.from_files("in").save("saved")
    result = invoke(["annotate", "saved", "--terms", "terms.txt"])
    assert result.stdout == run().stdout != ""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "in/a.txt"], "also an input"),
        (["-o", "terms.txt"], "also an input"),
        (["-o", "out.xlsx"], "txt, jsonl"),
        (["--joiner", " "], "--joiner"),
    ],
)
def test_the_command_refuses(run, arguments, message):
    assert message in str(run(*arguments).exception)

"""A forked process works or fails at once. Each case has a parent process of its own."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forking is Linux's default")

START = """
import multiprocessing
import multiword as mw

texts = ["The heat pump failed. A heat pump is quiet."] * 2

def child(code):
    try:
        return eval(code)
    except RuntimeError as error:
        return "spawn" if "'spawn'" in str(error) else error

def forked(*codes):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        print(*pool.map_async(child, codes).get(60), sep="\\n")
"""


def printed(script):
    done = subprocess.run([sys.executable, "-c", START + script], capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().splitlines()


def test_what_needs_polars_names_spawn():
    calls = [
        "mw.extract(texts)",
        "mw.TermVectorizer().fit_transform(texts)",
        "mw.TermVectorizer(['heat pump']).fit_transform(texts)",
        "mw.Corpus.from_texts(texts).concordance(['heat pump'])",
        "mw.fit(texts, ['heat pump'])",
        "mw.key_terms(texts, ['heat pump'])",
        "mw.evaluate(['heat pump'], ['heat pump'])",
        "terms.save('again.csv')",
        "mw.Corpus.from_files('terms.parquet', text_column='example')",
        "next(mw.annotate(texts, terms)).tokens[1]",
    ]
    script = f"terms = mw.extract(texts); terms.save('terms.parquet'); forked(*{calls})"
    assert printed(script) == ["spawn"] * 9 + ["heat_pump"]


def test_a_parent_that_has_only_imported_does_no_harm():
    assert printed("mw.extract; forked('mw.extract(texts)[0]')") == ["heat pump"]


def test_spacy_with_two_processes_and_a_parquet_list():
    pytest.importorskip("spacy")
    script = """
import spacy
mw.extract(texts).save("terms.parquet")
nlp = spacy.blank("en")
nlp.add_pipe("multiword_terms", config={"terms": "terms.parquet"})
print(*(doc.spans["terms"][0].text for doc in nlp.pipe(texts, n_process=2, batch_size=1)))
"""
    assert printed(script) == ["heat pump heat pump"]

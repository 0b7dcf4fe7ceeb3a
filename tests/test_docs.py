"""Runs the examples of the README and the docs, each page from top to bottom in a new folder.

Lines that name a scheduler are left to the cluster's own tests.
"""

import json
import re
import shlex
import shutil
from pathlib import Path

import polars as pl
import pytest
from running import invoke

import multiword as mw

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^(?:\$ )?multiword (.*)", re.MULTILINE)
TERMS = ["crude oil", "diesel fuel", "纳米材料"]


@pytest.fixture
def names(tmp_path, monkeypatch):
    """Lays out the files that examples speak of, and returns the variables that they do."""
    monkeypatch.chdir(tmp_path)
    for folder in ("samples", "papers", "new"):
        shutil.copytree(ROOT / "samples", folder)
    shutil.copytree(ROOT / "training" / "en-commodity-news", "news")
    files = sorted(Path("samples").glob("*/*.txt"))
    texts = [file.read_text(encoding="utf-8") for file in files]
    written = {
        "terms.txt": "\n".join(TERMS),
        "gold.txt": "\n".join(TERMS),
        "rejected.txt": "cold winter\n反应温度",
        "decisions.csv": "term,decision\ncrude oil,accept\ncold winter,reject\n",
        "labelled.jsonl": json.dumps({"text": texts[0], "terms": TERMS}),
        "pairs.jsonl": json.dumps({"translation": {"en": texts[0], "zh": texts[-1]}}),
    }
    for name, text in written.items():
        Path(name).write_text(text, encoding="utf-8")
    pl.DataFrame({"term": TERMS}).write_excel("terms.xlsx")
    pl.DataFrame({"doi": ["1"], "title": ["Oil"], "abstract": texts[:1]}).write_excel("papers.xlsx")
    labels = [file.parent.name for file in files]
    corpus = mw.Corpus.from_files("papers")
    return {
        "mw": mw,
        "corpus": corpus,
        "texts": texts,
        "text": texts[0],
        "labels": labels,
        "queries": TERMS,
    }


def libraries(code, names):
    for library in ("spacy", "jieba"):
        if re.search(rf"\b{library}\.|\bnlp\." if library == "spacy" else r"\bjieba\.", code):
            names[library] = pytest.importorskip(library)
    if "spacy" in names and "nlp" not in names:
        names["nlp"] = names["spacy"].blank("en")


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_examples(page, names):
    corpora = ROOT.parent / "shared" / "data" / "corpora"
    lacking = []
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            libraries(code, names)
            exec(re.sub(r".*scheduler=.*", "", code), names)
            continue
        for line in COMMAND.findall(code.replace("\\\n", " ")):
            arguments = shlex.split(line, comments=True)
            if re.fullmatch(r"(reuters|fudan).*\.jsonl", arguments[1]):
                arguments[1] = str(corpora / arguments[1])
                if not corpora.is_dir():
                    lacking.append(line)
                    continue
            if "--scheduler" not in line:
                invoke(arguments, catch_exceptions=False)
    if lacking:
        pytest.skip(f"ran all but {len(lacking)} examples, which need the corpora in ../shared")


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}

"""Runs the examples of the README and the docs, each page from top to bottom in a new folder.

What stands under a line that begins with "$ " must be how that command's output begins, in a
terminal of 100 columns; a last line of "..." is not compared. With RENEW=1 it is rewritten.
Lines that name a scheduler are left to the cluster's own tests.
"""

import io
import json
import os
import re
import shlex
import shutil
from contextlib import redirect_stdout
from pathlib import Path

import polars as pl
import pytest

import multiword as mw
from multiword.cli import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(
    r"^\$ ((?:multiword|head) (?:.*\\\n)*.*)\n((?:(?!\$ |\.\.\.\n).*\n)*)"
    r"|^(multiword (?:.*\\\n)*.*)",
    re.MULTILINE,
)
TERMS = ["crude oil", "diesel fuel", "纳米材料"]


@pytest.fixture
def names(tmp_path, monkeypatch):
    """Lays out the files that examples speak of, and returns the variables that they do."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")  # no colours
    for folder in ("samples", "papers", "new"):
        shutil.copytree(ROOT / "samples", folder)
    shutil.copytree(ROOT / "samples-translated", "samples-translated")
    shutil.copytree(ROOT / "training" / "en-commodity-news", "news")
    files = sorted(Path("samples").glob("*/*.txt"))
    texts = [file.read_text(encoding="utf-8") for file in files]
    written = {
        "terms.txt": "\n".join(TERMS),
        "two.txt": "The price of crude oils rose, traders said.\n我们研究纳米材料的性能。",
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
    desks = ["energy" if label == "en" else "science" for label in labels]
    dates = [f"2024-0{1 + at % 3}-15" for at in range(len(texts))]
    pl.DataFrame({"desk": desks, "date": dates, "text": texts}).write_csv("news.csv")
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


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


def printed_by(arguments):
    if arguments[0] == "head":
        return Path(arguments[-1]).read_text("utf-8-sig").splitlines()
    with redirect_stdout(Terminal(io.BytesIO(), "utf-8", write_through=True)) as terminal:
        run(arguments[1:])
    return terminal.buffer.getvalue().decode().splitlines()


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_examples(page, names):
    if page.name == "contextual.md" and not os.environ.get("TEST_ENCODERS"):
        pytest.skip("set TEST_ENCODERS=1 to download the encoders and run these")
    corpora = ROOT.parent / "shared" / "data" / "corpora"
    lacking = []
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            libraries(code, names)
            exec(re.sub(r".*scheduler=.*", "", code), names)
            continue
        for prompted, shown, bare in COMMAND.findall(code):
            arguments = shlex.split((prompted or bare).replace("\\\n", " "), comments=True)
            if re.fullmatch(r"(reuters|fudan).*\.jsonl", arguments[2 % len(arguments)]):
                arguments[2] = str(corpora / arguments[2])
                if not corpora.is_dir():
                    lacking.append(arguments)
                    continue
            if "--scheduler" in arguments:
                continue
            lines = printed_by(arguments)[: shown.count("\n")]
            printed = "".join(f"{line.rstrip()}\n" for line in lines)
            if os.environ.get("RENEW") and shown:
                old, new = (f"$ {prompted}\n{output}" for output in (shown, printed))
                page.write_text(page.read_text("utf-8").replace(old, new), "utf-8")
            else:
                assert printed == shown, prompted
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

"""Every format and command once, with nothing installed but the package and its extras."""

import contextlib
import gzip
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

import polars as pl

import multiword as mw
from multiword import cli
from multiword.export.formats import FORMATS as WRITTEN
from multiword.reading.formats import FORMATS as READ

SAMPLES = Path(__file__).resolve().parents[1] / "samples"
TEXT = "We refine crude oil. The crude oil is heavy."
WORDS = [("The", "DET"), ("crude", "ADJ"), ("oil", "NOUN"), ("flows", "VERB"), (".", "PUNCT")]
# A header and a picture, which the reader asks PDFium about with calls of their own.
PAGE = f"""BT /F 12 Tf 72 780 Td (Header) Tj 0 -400 Td ({TEXT}) Tj ET
BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"""
PDF = f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length {len(PAGE)}>> stream
{PAGE}
endstream endobj
trailer <</Root 1 0 R>>"""
DOCX = (
    '<document xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
    f"<body><p><r><t>{TEXT}</t></r></p></body></document>"
)


def pptx_parts(texts):
    office = "http://schemas.openxmlformats.org"
    paragraphs = "".join(f"<p><r><t>{text}</t></r></p>" for text in texts)
    return {
        "ppt/presentation.xml": f'<presentation xmlns:r="{office}/officeDocument/2006/'
        'relationships"><sldId r:id="a"/></presentation>',
        "ppt/_rels/presentation.xml.rels": '<Relationships><Relationship Id="a" Type="slide" '
        'Target="slide.xml"/></Relationships>',
        "ppt/slide.xml": f'<sld xmlns="{office}/drawingml/2006/main">{paragraphs}</sld>',
    }


def run(*arguments):
    cli.run(list(map(str, arguments)))


def check_inputs():
    for suffix, text in {
        "txt": TEXT,
        "md": f"# Oil\n\n{TEXT}",
        "jsonl": json.dumps({"text": TEXT}),
        "csv": f"id,text\n1,{TEXT}",
        "tsv": f"id\ttext\n1\t{TEXT}",
        "html": f"<p>{TEXT}</p>",
        "xml": f"<text>{TEXT}</text>",
        "tmx": f'<tmx><body><tu><tuv xml:lang="en"><seg>{TEXT}</seg></tuv></tu></body></tmx>',
        "sgm": f'<REUTERS NEWID="1"><TEXT><BODY>{TEXT}</BODY></TEXT></REUTERS>',
        "pos": " ".join(map("/".join, WORDS)),
        "conllu": "".join(
            f"{n}\t{word}\t_\t{tag}" + "\t_" * 6 + "\n" for n, (word, tag) in enumerate(WORDS, 1)
        ),
        "xlf": f'<xliff><file source-language="en"><trans-unit id="1"><source>{TEXT}</source>'
        "</trans-unit></file></xliff>",
        "po": f'msgid "{TEXT}"\nmsgstr "原油"',
        "srt": f"1\n00:00:01,000 --> 00:00:02,000\n{TEXT}",
        "vtt": f"WEBVTT\n\n00:01.000 --> 00:02.000\n{TEXT}",
        "tex": rf"\section{{Oil}} {TEXT}",
        "pdf": PDF,
    }.items():
        Path(f"in.{suffix}").write_text(text + "\n", encoding="utf-8")
    table = pl.DataFrame({"text": [TEXT]})
    table.write_parquet("in.parquet")
    table.write_excel("in.xlsx")
    Path("in.gz").write_bytes(gzip.compress(TEXT.encode()))
    for name, member, text in ("in.zip", "a.txt", TEXT), ("in.docx", "word/document.xml", DOCX):
        with zipfile.ZipFile(name, "w") as archive:
            archive.writestr(member, text)
    with zipfile.ZipFile("in.pptx", "w") as archive:
        for member, text in pptx_parts([TEXT]).items():
            archive.writestr(member, text)
    with tarfile.open("in.tar", "w") as archive:
        archive.add("in.txt")
    for name, format in READ.items():
        paths = [path for path in Path().glob("in.*") if path.suffix in format.suffixes]
        assert paths, f"Add an input for {name}."
        assert "crude oil" in set(mw.extract(mw.Corpus.from_files(paths), all=True)), name

    chinese = (SAMPLES / "zh" / "nanomaterials.txt").read_text("utf-8")
    Path("legacy.txt").write_bytes(chinese.encode("gb18030"))
    Path("traditional.txt").write_text("納米材料很輕。", encoding="utf-8")
    terms = mw.extract(mw.Corpus.from_files(["legacy.txt", "traditional.txt"])).table
    assert "納米材料" in terms.filter(term="纳米材料")["variants"].item()


def check_outputs_and_commands():
    run("index", SAMPLES, "-o", "samples.index")
    for name in WRITTEN.keys() - {"omegat"}:  # which needs the translations of `pair`
        run("extract", "samples.index", "--explain", "--format", name, "-o", f"out.{name}")
        assert Path(f"out.{name}").stat().st_size, name
    shutil.copytree(SAMPLES.with_name("samples-translated"), "translated")
    commands = {
        "train": "samples.index --gold out.xlsx -o ranker.json",
        "extract": "samples.index --ranker ranker.json --per-document 3 -o keys.csv",
        "evaluate": "out.parquet --gold out.tbx -o scores.csv",
        "fit": "samples.index --term 纳米材料 --plot chart.png -o fits.csv",
        "compare": "samples.index --by folder --where file!=x --plot chart.svg -o groups.csv",
        "pair": "translated --format omegat -o pairs.txt",
        "kwic": "samples.index --terms out.txt -o lines.csv",
        "annotate": "samples.index --terms out.csv -o joined.txt",
        "report": "samples.index --top 5 -o report.html",
        "index": "in.txt -o one.index",
    }
    assert set(commands) == set(cli.multiword.list_commands(None))
    for name in commands:
        run(name, *commands[name].split())
        assert Path(commands[name].split()[-1]).stat().st_size, name


def check_extras():
    import distributed
    import spacy

    assert mw.TermVectorizer().fit_transform([TEXT, TEXT]).nnz
    pipeline = spacy.blank("en")
    pipeline.add_pipe("multiword_terms", config={"terms": "out.txt"})
    assert any(pipeline(TEXT).spans.values())
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, **local) as cluster:
        command = [sys.executable, "-m", "multiword", "extract", SAMPLES, "-o", "cluster.txt"]
        subprocess.run([*command, "--scheduler", cluster.scheduler_address], check=True)
    assert Path("cluster.txt").read_bytes() == Path("out.txt").read_bytes()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        check_inputs()
        check_outputs_and_commands()
        check_extras()

"""The files that `run.py` times things on. Each is made once, off the clock, and kept."""

import csv
import gzip
import json
import random
import shutil
import subprocess
import tarfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl
from generate import generate

import multiword as mw
from multiword.languages.tokenizer import VERSION
from multiword.reading.read import read_sources
from multiword.reading.sources import find_sources

CORPORA = {"en": "reuters.jsonl", "zh": "fudan.jsonl"}
PAGE_BYTES = 4000
LISTED_TERMS = 20_000
GOLD_SHARE = 10
"""One listed term in this many stands in for a gold list."""
PARAGRAPHS = {"page": 4, "usual": 4000, "tenfold": 40_000}
ROWS = {"page": 60, "tenth": 60_000, "usual": 600_000}
WORDS = "the crude oil price of wind turbine blades rose in a spot market 纳米材料 研究"
TERM_WORDS = (
    ["crude ", "oil ", "prices ", "the ", "refinery, ", "said ", "barrels "],
    ["纳米", "材料", "的", "研究，", "锂离子", "电池", "性能"],
)

SLIDE = "<d:page><d:frame><d:text-box><t:p>{}</t:p></d:text-box></d:frame></d:page>"
SLIDES = (
    '<?xml version="1.0"?><office:document office:version="1.2" office:mimetype="application/'
    'vnd.oasis.opendocument.presentation" xmlns:office="ODF:office:1.0" xmlns:d="ODF:drawing:1.0" '
    'xmlns:t="ODF:text:1.0"><office:body><office:presentation>{}</office:presentation>'
    "</office:body></office:document>"
).replace("ODF", "urn:oasis:names:tc:opendocument:xmlns")


class Absent(Exception):
    """Why something cannot be measured on this machine."""


@dataclass(frozen=True)
class Inputs:
    """The files of one size, in one language or "mixed"."""

    work: Path
    shared: Path
    untuned: dict[str, list[Path]]
    language: str
    size: str

    def get(self, name: str) -> Path:
        path = self.work / f"{self.language}-{self.size}" / name
        if name == "index":  # one from other code would be split into words again on the clock
            path = path.with_suffix(f".{VERSION}")
        if not path.exists():
            draft = path.parent / "draft" / name
            shutil.rmtree(draft.parent, ignore_errors=True)
            draft.parent.mkdir(parents=True)
            if name in DERIVED:
                DERIVED[name](self, draft)
            else:
                write_sample(draft, PARAGRAPHS[self.size])
            draft.rename(path)
        return path


def existing(path: Path, remedy: str) -> Path:
    if not path.exists():
        raise Absent(f"{path} is missing. {remedy}")
    return path


def _text(inputs: Inputs, path: Path) -> None:
    if inputs.size == "untuned":
        remedy = f"Install Debian's documentation packages, or give --untuned-{inputs.language}."
        folders = [existing(folder, remedy) for folder in inputs.untuned[inputs.language]]
        pages = sorted(page for folder in folders for page in folder.rglob("*.html"))
        texts = [document.text for document in read_sources(find_sources(pages or folders))]
    else:
        corpus = existing(
            inputs.shared / "data" / "corpora" / CORPORA[inputs.language], "Give --shared."
        )
        if inputs.size == "usual":
            shutil.copyfile(corpus, path)
            return
        if inputs.size in ("generated", "tenfold"):
            factor = 10 if inputs.size == "tenfold" else 1
            generate(inputs.language, factor * corpus.stat().st_size, path)
            return
        texts = [json.loads(line)["text"] for line in corpus.read_bytes().splitlines()]
        if inputs.size == "page":
            long = next(text for text in texts if len(text.encode()) >= PAGE_BYTES)
            page = long.encode()[:PAGE_BYTES].decode(errors="ignore")
            cuts = [len(page) * part // 4 for part in range(5)]  # `fit --held-out` needs four
            texts = [page[start:end] for start, end in pairwise(cuts)]
        else:
            texts = texts[::10]
    pl.DataFrame({"text": texts}).write_ndjson(path)


def _grouped(inputs: Inputs, path: Path) -> None:
    texts = pl.scan_ndjson(inputs.get("text.jsonl")).select("text")
    texts.with_columns(part=pl.int_range(pl.len()) % 9).sink_ndjson(path)


def _index(inputs: Inputs, path: Path) -> None:
    mw.Corpus.from_files(inputs.get("grouped.jsonl")).save(path)


def _ranked(inputs: Inputs, path: Path) -> None:
    mw.extract(mw.Corpus.open(inputs.get("index")), all=True).save(path)


def _part_of_ranked(part: slice) -> Callable[[Inputs, Path], object]:
    return lambda inputs, path: path.write_bytes(
        b"".join(inputs.get("ranked.txt").read_bytes().splitlines(keepends=True)[part])
    )


def _phrase(inputs: Inputs, path: Path) -> None:
    """The best term of the whole corpus, so that its tenth is searched for the same one."""
    whole = replace(inputs, size="usual") if inputs.size == "tenth" else inputs
    _part_of_ranked(slice(1))(whole, path)


def _table(inputs: Inputs, path: Path) -> None:
    rows, chance = ROWS[inputs.size] // 2, np.random.default_rng(0)

    def phrases(words: list[str], length: int) -> pl.Expr:
        picks = chance.integers(len(words), size=(length, rows))
        return pl.concat_str(pl.lit(pl.Series(words).gather(pick)) for pick in picks)

    pl.concat(
        pl.select(
            term=phrases(words, 3) + pl.int_range(rows).cast(pl.String),
            score=chance.random(rows),
            count=chance.integers(1, 100, rows),
            documents=chance.integers(1, 100, rows),
            words=3,
            variants=pl.concat_list(phrases(words, 3)).list.head(pl.int_range(rows) % 10 // 9),
            abbreviation=pl.lit(None, pl.String),
            example=phrases(words, 22),
            source=phrases(words, 2),
        )
        for words in TERM_WORDS
    ).write_parquet(path)


DERIVED: dict[str, Callable[[Inputs, Path], object]] = {
    "text.jsonl": _text,
    "grouped.jsonl": _grouped,
    "index": _index,
    "ranked.txt": _ranked,
    "terms.txt": _part_of_ranked(slice(LISTED_TERMS)),
    "gold.txt": _part_of_ranked(slice(0, LISTED_TERMS, GOLD_SHARE)),
    "phrase.txt": _phrase,
    "table.parquet": _table,
}


def write_sample(path: Path, count: int) -> None:
    """Paragraphs of 1 KB in the format that the name says. Slow formats get a tenth as many."""
    kind, chance = path.name.removeprefix("sample"), random.Random(0)
    if kind in (".pdf", ".docx", ".pptx", ".tex", ".conllu"):
        count = max(count // 10, PARAGRAPHS["page"])
    elif kind == "-folder":
        count *= 5
    texts = [" ".join(chance.choices(WORDS.split(), k=170)) + "." for _ in range(count)]
    records = [{"id": str(number), "text": text} for number, text in enumerate(texts)]

    def each(template: str) -> str:
        return "".join(template.format(text) for text in texts)

    def lines() -> str:
        return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)

    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv></tu>\n'
    contents = {
        ".txt": lambda: each("{}\n\n"),
        ".md": lambda: each("{}\n\n"),
        ".jsonl": lines,
        ".json": lambda: json.dumps(records, ensure_ascii=False),
        ".html": lambda: "<html><meta charset=utf-8><body>" + each("<p>{}</p>\n"),
        ".xml": lambda: "<doc>" + each("<p>{}</p>\n") + "</doc>",
        ".tmx": lambda: "<tmx><body>" + each(unit) + "</body></tmx>",
        ".xlf": lambda: f"<xliff>{each('<trans-unit><source>{}</source></trans-unit>')}</xliff>",
        ".po": lambda: each('msgid "{}"\nmsgstr ""\n\n'),
        ".srt": lambda: each("1\n00:00:01,000 --> 00:00:02,000\n{}\n\n"),
        ".vtt": lambda: "WEBVTT\n\n" + each("00:01.000 --> 00:02.000\n{}\n\n"),
        ".tex": lambda: each("{}\n\n"),
        ".sgm": lambda: each("<REUTERS><TEXT><BODY>{}</BODY></TEXT></REUTERS>\n"),
        ".pos": lambda: each("{} \n").replace(" ", "/n "),
        ".conllu": lambda: "\n".join(
            "".join(
                f"{n}\t{word}\t_\tNOUN" + "\t_" * 6 + "\n" for n, word in enumerate(text.split(), 1)
            )
            for text in texts
        ),
    }
    if kind in contents:
        path.write_bytes(contents[kind]().encode())
    elif kind == "-gb18030.txt":
        path.write_bytes(each("{}\n\n").encode("gb18030"))
    elif kind == ".gz":
        path.write_bytes(gzip.compress(lines().encode()))
    elif kind in (".csv", ".tsv"):
        with path.open("w", encoding="utf-8", newline="") as stream:
            writer = csv.writer(stream, delimiter="," if kind == ".csv" else "\t")
            writer.writerows([("id", "text"), *enumerate(texts)])
    elif kind == ".parquet":
        pl.DataFrame(records).write_parquet(path)
    elif kind == ".xlsx":
        pl.DataFrame(records).write_excel(path)
    elif kind == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for number, text in enumerate(texts):
                archive.writestr(f"{number}.txt", text)
    elif kind == "-folder":
        _write_folder(path, texts)
    elif kind == ".tar":
        with tarfile.open(path, "w") as archive:
            archive.add(_write_folder(path.with_suffix(""), texts), "texts")
    elif kind in (".pdf", ".docx", ".pptx"):
        _convert(path, texts)
    else:
        raise Absent(f"write_sample in inputs.py cannot make a {kind} file yet.")


def _write_folder(folder: Path, texts: list[str]) -> Path:
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_bytes(text.encode())
    return folder


def _convert(path: Path, texts: list[str]) -> None:
    if not shutil.which("soffice"):
        raise Absent("LibreOffice, which makes the sample, is not installed.")
    plain = path.with_suffix(".txt")
    plain.write_text("\n".join(texts), encoding="utf-8-sig")
    if path.suffix == ".pptx":
        slides = (SLIDE.format(text) for text in texts)
        (plain := path.with_suffix(".fodp")).write_text(SLIDES.format("".join(slides)), "utf-8")
    profile = f"-env:UserInstallation={(path.parents[2] / 'office').resolve().as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", path.suffix[1:], plain.name]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True)

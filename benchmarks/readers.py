"""Time each reader on one generated text, and many small files against a bare loop.

    python benchmarks/readers.py [--megabytes 4]

PDF and DOCX are made by LibreOffice, and left out if `soffice` is not installed.
"""

import argparse
import csv
import gzip
import json
import os
import random
import shutil
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import polars as pl

from multiword.reading import find_sources, read_sources

SMALL_FILES = 20_000
WORDS = "the crude oil price of wind turbine blades rose in a spot market 纳米材料 研究"


def paragraphs(count: int) -> list[str]:
    chance = random.Random(0)
    return [" ".join(chance.choices(WORDS.split(), k=170)) + "." for _ in range(count)]


def seconds(job: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def read(path: Path) -> int:
    return sum(len(document.text) for document in read_sources(find_sources([path])))


def write_formats(folder: Path, texts: list[str]) -> None:
    def each(template: str) -> str:
        return "".join(template.format(text) for text in texts)

    records = [{"id": str(number), "text": text} for number, text in enumerate(texts)]
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv></tu>\n'
    words = [text.split() for text in texts]
    files = {
        "utf-8.txt": each("{}\n\n"),
        "a.jsonl": "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records),
        "a.json": json.dumps(records, ensure_ascii=False),
        "a.html": "<html><meta charset=utf-8><body>" + each("<p>{}</p>\n"),
        "a.md": each("{}\n\n"),
        "a.xml": "<doc>" + each("<p>{}</p>\n") + "</doc>",
        "a.tmx": "<tmx><body>" + each(unit) + "</body></tmx>",
        "a.sgm": each("<REUTERS><TEXT><BODY>{}</BODY></TEXT></REUTERS>\n"),
        "a.pos": "".join("/n ".join(sentence) + "/n\n" for sentence in words),
        "a.conllu": "\n".join(
            "".join(f"{n}\t{word}\t_\tNOUN" + "\t_" * 6 + "\n" for n, word in enumerate(one, 1))
            for one in words[: len(words) // 10]
        ),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content.encode())
    (folder / "gb18030.txt").write_bytes(files["utf-8.txt"].encode("gb18030"))
    (folder / "a.jsonl.gz").write_bytes(gzip.compress(files["a.jsonl"].encode()))
    with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, text in enumerate(texts):
            archive.writestr(f"{number}.txt", text)
    with (folder / "a.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("id", "text"), *enumerate(texts)])
    pl.DataFrame(records).write_parquet(folder / "a.parquet")
    pl.DataFrame(records).write_excel(folder / "a.xlsx")
    if shutil.which("soffice"):
        short = folder / "office.txt"
        short.write_text("\n".join(texts[:300]), encoding="utf-8-sig")
        profile = f"-env:UserInstallation={(folder / '.profile').as_uri()}"
        for suffix in ("pdf", "docx"):
            command = ["soffice", profile, "--headless", "--convert-to", suffix, short.name]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        short.unlink()


def bare_loop(folder: Path) -> int:
    characters = 0
    for name in sorted(os.listdir(folder)):  # noqa: PTH208
        with open(os.path.join(folder, name), encoding="utf-8") as stream:  # noqa: PTH118, PTH123
            characters += len(stream.read())
    return characters


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=4)
    with tempfile.TemporaryDirectory() as scratch:
        formats, small = Path(scratch, "formats"), Path(scratch, "small")
        formats.mkdir()
        small.mkdir()
        write_formats(formats, paragraphs(1000 * parser.parse_args().megabytes))
        print("file\tmillion characters of text a second")
        for path in sorted(formats.glob("[!.]*")):
            print(f"{path.name}\t{read(path) / seconds(lambda p=path: read(p)) / 1e6:.1f}")
        for number, text in enumerate(paragraphs(SMALL_FILES)):
            (small / f"{number}.txt").write_text(text, encoding="utf-8")
        ours, bare = seconds(lambda: read(small), 5), seconds(lambda: bare_loop(small), 5)
        print(f"{SMALL_FILES:,} files: {ours:.2f} s, bare loop {bare:.2f} s, {ours / bare:.2f}x")


if __name__ == "__main__":
    main()

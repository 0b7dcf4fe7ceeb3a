"""SRT and WebVTT, through webvtt-py. A sentence runs on over lines and cues."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from multiword.messages import counted
from multiword.reading.decoding import whole_text
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.formats import markup
from multiword.reading.formats.plain import from_paragraphs
from multiword.script import HAN

_TIMING = re.compile(r"^[ \t]*[\d:.,]+[ \t]*-->", re.M)
_HAN = re.compile(f"[{HAN}]")
_STOP = re.compile(r"。|(?<!\.)\.(?![.\w])")
_ELLIPSES = ("...", "…")


def read(file: File) -> Iterator[Document]:
    import webvtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    source = re.sub(r"\r\n?", "\n", whole_text(file)).lstrip()
    kind = "vtt" if source.startswith("WEBVTT") else "srt"
    with parsing("SRT or WebVTT", MalformedFileError, MalformedCaptionError):
        captions = webvtt.from_string(source, format=kind).captions if source else []
    cues = [caption.text.replace(r"\N", "\n") for caption in captions]
    if (lost := len(_TIMING.findall(source)) - len(cues)) > 0:
        reason = "A cue needs a start and an end such as 00:01:02,500, and text. Correct them."
        file.note(f"{file.name}, {counted(lost, 'cue')}", reason)
    return from_paragraphs(file, map(markup.paragraph, _passages(cues)))


def _passages(cues: list[str]) -> list[list[str]]:
    """A translation under each line makes passages of its own."""
    lines = [
        (bool(_HAN.search(line)), position, line)
        for cue in cues
        for position, line in enumerate(filter(None, map(str.strip, cue.splitlines())))
    ]
    sizes = Counter(is_chinese for is_chinese, _, _ in lines)
    stops = Counter(is_chinese for is_chinese, _, line in lines if _STOP.search(line))
    passages: list[list[str]] = []
    latest: dict[bool, list[str]] = {}
    for (was_chinese, _, above), (is_chinese, position, line) in pairwise([(False, 0, ""), *lines]):
        if position == 0 and line == above:  # rolling captions show each line again
            continue
        passage = latest.get(is_chinese, [])
        if passage and passage[-1].endswith(_ELLIPSES) and line.startswith(_ELLIPSES):
            passage[-1], line = passage[-1].rstrip(".…"), line.lstrip(".… ")
        ending = passage[-1][-1:] if passage else ""
        # Where full stops are not written, as is usual in Chinese, a cue's end is a clause's.
        has_stops = 4 * stops[is_chinese] >= sizes[is_chinese]
        runs_on = position > 0 and was_chinese == is_chinese
        runs_on |= (has_stops and ending.isalpha()) or (line[:1].islower() and ending not in ".!?")
        if passage and runs_on and not line.startswith(("-", "–", ">>")):  # or another speaker
            passage += ["\n", line]
        else:
            latest[is_chinese] = [line]
            passages.append(latest[is_chinese])
    return passages

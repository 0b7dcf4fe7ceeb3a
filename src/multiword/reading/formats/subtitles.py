"""SRT and WebVTT, through webvtt-py. A sentence runs on over lines and cues."""

import re
from collections.abc import Iterable, Iterator

from multiword.messages import counted
from multiword.reading.decoding import whole_text
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.formats import markup
from multiword.reading.formats.plain import from_paragraphs
from multiword.script import HAN

_TIMING = re.compile(r"^[ \t]*[\d:.,]+[ \t]*-->", re.M)
_HAN = re.compile(f"[{HAN}]")


def read(file: File) -> Iterator[Document]:
    import webvtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    source = re.sub(r"\r\n?", "\n", whole_text(file)).lstrip()
    kind = "vtt" if source.startswith("WEBVTT") else "srt"
    with parsing("SRT or WebVTT", MalformedFileError, MalformedCaptionError):
        captions = webvtt.from_string(source, format=kind).captions if source else []
    cues = [caption.text for caption in captions]
    if (lost := len(_TIMING.findall(source)) - len(cues)) > 0:
        reason = "A cue needs a start and an end such as 00:01:02,500, and text. Correct them."
        file.note(f"{file.name}, {counted(lost, 'cue')}", reason)
    return from_paragraphs(file, map(markup.paragraph, _passages(cues)))


def _passages(cues: Iterable[str]) -> list[list[str]]:
    passages: list[list[str]] = []
    last = ""
    for cue in cues:
        for position, line in enumerate(filter(None, map(str.strip, cue.splitlines()))):
            if position == 0 and line == last:  # rolling captions show each line again
                continue
            if last and _continues(last, line, is_new_cue=position == 0):
                passages[-1] += ["\n", line]
            else:
                passages.append([line])
            last = line
    return passages


def _continues(last: str, line: str, *, is_new_cue: bool) -> bool:
    """Chinese subtitles have no full stops, so there the end of a cue is that of a clause."""
    is_chinese = bool(_HAN.search(line))
    if is_chinese != bool(_HAN.search(last)) or line.startswith(("-", "–", ">>")):
        return False  # a translation, or another speaker
    return not is_new_cue or (not is_chinese and line[0].islower())

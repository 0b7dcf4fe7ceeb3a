"""Which documents translate which: by their records, by their files' names, or within a file."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from multiword.arrays import Array
from multiword.corpus.documents import DocumentTable
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.languages.tags import FIRST_WORD, Shape

_CODE = r"""(?<![a-z])(
    (zh|en)(-?(han[st]|cn|tw|hk|sg|mo|us|gb|uk|au|ca))* | chi | chn | chs | cht | zho
    | cn | tw | eng
)(?![a-z])"""
_WORD = r"""(?<![a-z])(
    english | (simplified|traditional)?chinese | simplified | traditional
    | source | target | src | tgt | original | translat(ion|ed)
)(?![a-z]) | (?<!\w)[中英](?!\w) | (
    [简簡繁正][体體](中文)? | [简簡繁]中 | [中英]文 | [原译譯][文稿] | 翻[译譯]稿? | [英汉漢][语語]
    | [中英][译譯][本文稿]?
)(版本?)?"""
_ENDING = r"((?<![a-z])([ce]|ch|[st]c) | en | zh | cn | [中英])\W*$"
_MARKS = [
    re.compile("|".join((_CODE, _WORD, _ENDING)[:kinds]), re.VERBOSE) for kinds in range(1, 4)
]
"""Marks of language, ever more loosely: "source" or "appendix C" may well be a file's own name."""
_WORD_JOINT = re.compile(r"_|(?<=[a-z])(?=[A-Z])")
_SUFFIX = re.compile(r"(\.[a-z][a-z0-9]{0,7})(\.(gz|bz2|xz))?$", re.IGNORECASE)
_LESSER_LANGUAGE = 0.2
"""The least share of a file's words for a language to be one of its own."""


class Match(NamedTuple):
    """The documents of a file and of its translation. They are the same if it holds both."""

    name: str
    en: list[int]
    zh: list[int]


@dataclass
class Matches:
    memories: dict[str, list[tuple[int, int]]] = field(default_factory=dict)
    """For each translation memory, the English and the Chinese document of each entry."""
    files: list[Match] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    untranslated: int = 0
    """Entries with one side only, or with no Chinese on their Chinese side."""


def match_documents(corpus: ShardedCorpus) -> Matches:
    table, words = DocumentTable(corpus), np.zeros((corpus.documents, 2), np.int64)
    for documents, counts in corpus.workers.map("Preparing", _count_words, corpus.shards):
        np.add.at(words, documents, counts)
    entries: dict[tuple[int, str, str], dict[str, int]] = defaultdict(dict)
    files: dict[tuple[int, str], list[int]] = defaultdict(list)
    for origin, (source, numbers) in enumerate(table.files.items()):
        for number in numbers.tolist():
            name, record = table.names[number], table.records[number]
            if record.language and record.pair:
                entries[origin, source.name or "stdin", record.pair][record.language] = number
            elif not source.name and name.isdigit() and corpus.documents > 2:
                files[origin, "the texts"].append(number)  # strings from Python have no names
            else:  # a file may hold records, and an archive files
                member = name[len(source.name) :].partition("#")[0]
                files[origin, source.name + member].append(number)

    matches = Matches()
    english, chinese = (words > 0).T.tolist()
    share = (words[:, 1] / words.sum(axis=1).clip(1)).tolist()
    for (_, file, _), sides in entries.items():
        # A memory may run in both directions, or have its languages' labels exchanged.
        both = sorted((sides[language] for language in sorted(sides)), key=share.__getitem__)
        if len(both) == 2 and english[both[0]] and chinese[both[1]]:
            matches.memories.setdefault(file, []).append((both[0], both[1]))
        else:
            matches.untranslated += 1
    found = []
    for (_, name), own in files.items():
        en, zh = words[own].sum(axis=0).tolist()
        found.append(_File(name, own, zh / max(en + zh, 1)))
    _match_files(found, matches)
    return matches


def _count_words(stored: StoredShard) -> tuple[Array, Array]:
    """Each part's document, and its English and its Chinese words."""
    shard = stored.open()
    han = ((shard.shape & Shape.HAN.value) > 0) & (shard.tag >= FIRST_WORD)
    chinese = np.add.reduceat(han, shard.part_token[:-1], dtype=np.int64)
    return shard.part_document, np.stack([shard.part_words - chinese, chinese], axis=1)


class _File(NamedTuple):
    name: str
    documents: list[int]
    chinese: float
    """The share of its words."""

    @property
    def is_mixed(self) -> bool:
        return _LESSER_LANGUAGE <= self.chinese <= 1 - _LESSER_LANGUAGE


def bare_name(name: str, looseness: int = 1) -> str:
    """A path without its marks of language, its case and its punctuation."""
    name = _WORD_JOINT.sub(" ", normalize("NFKC", name)).lower().replace(" ", "-")
    return " ".join(re.findall(r"\d+|[^\W\d]+", _MARKS[looseness].sub(" ", name)))


def _match_files(files: list[_File], matches: Matches) -> None:
    """By the whole path, then without the suffix, then without the folders; or else as two."""
    lone = len(files) == 2
    for simplify in (
        lambda name: bare_name(name, 0),
        lambda name: bare_name(_SUFFIX.sub("", name), 0),
        bare_name,
        lambda name: bare_name(_SUFFIX.sub("", name)),
        lambda name: bare_name(_SUFFIX.sub("", name), 2),
        lambda name: bare_name(_SUFFIX.sub("", name.rpartition("/")[2]), 0),
        lambda name: bare_name(_SUFFIX.sub("", name.rpartition("/")[2])),
        lambda name: "" if lone else name,
    ):
        groups: dict[str, list[_File]] = defaultdict(list)
        for file in files:
            groups[simplify(file.name)].append(file)
        files = []
        for group in groups.values():
            original, *others = sorted(group, key=lambda file: file.chinese)
            # A translation may be far from finished, but an original has next to no Chinese.
            translations = [one for one in others if one.chinese > 2 * original.chinese]
            if original.chinese < _LESSER_LANGUAGE and others and translations == others:
                matches.files += [
                    Match(f"{original.name} with {one.name}", original.documents, one.documents)
                    for one in translations
                ]
            else:
                files += group
    for file in sorted(files, key=lambda file: file.documents[0]):
        if file.is_mixed:
            matches.files.append(Match(file.name, file.documents, file.documents))
        else:
            matches.unmatched.append(file.name)

"""Which documents translate which: by their records, by their files' names, or within a file."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array
from multiword.corpus.documents import DocumentTable
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.languages.tags import FIRST_WORD, Shape

_LANGUAGE_MARK = re.compile(
    r"""(?<![a-z])(
        (zh|en)(-?(han[st]|cn|tw|hk|sg|mo|us|gb|uk|au|ca))* | chi | chn | chs | cht | zho | cn | tw
        | eng(lish)? | ((simplified|traditional)-?)?chinese
        | source | target | original | translat(ion|ed)
    )(?![a-z])
    | ([简簡繁正][体體](中文)? | [中英原译譯]文 | [英汉漢][语語] | [中英][译譯][本文]?)版?
    | (?<!\w)[中英](?!\w)""",
    re.VERBOSE,
)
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
            else:  # a file may hold records, and an archive files
                member = name[len(source.name) :].partition("#")[0]
                files[origin, source.name + member].append(number)

    matches = Matches()
    english, chinese = (words > 0).T.tolist()
    for (_, file, _), sides in entries.items():
        if len(sides) == 2 and english[sides["en"]] and chinese[sides["zh"]]:
            matches.memories.setdefault(file, []).append((sides["en"], sides["zh"]))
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


def bare_name(name: str) -> str:
    """A path without its marks of language, its case and its punctuation."""
    words = _LANGUAGE_MARK.sub(" ", _WORD_JOINT.sub(" ", name).lower().replace(" ", "-"))
    return " ".join(re.findall(r"\d+|[^\W\d]+", words))


def _match_files(files: list[_File], matches: Matches) -> None:
    """By the whole path, then without the suffix, then without the folders; or else as two."""
    lone = len(files) == 2
    for simplify in (
        bare_name,
        lambda name: bare_name(_SUFFIX.sub("", name)),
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

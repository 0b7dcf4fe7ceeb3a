"""How abbreviations are written in English and Chinese, and what they can stand for."""

import re
import unicodedata
from typing import NamedTuple

from multiword.languages.english.tables import CLASSES
from multiword.languages.english.words import is_everyday
from multiword.languages.tags import FIRST_CONTENT, Gap, Tag
from multiword.script import HAN

SHORT_FOR = frozenset({"简称", "簡稱", "缩写", "縮寫", "简写", "簡寫"})

_SAYS_SHORT = re.compile(
    rf"^.{{0,4}}?(?:{'|'.join(sorted(SHORT_FOR))})[为為作]?"
    r"|^(?:英文|英语|英語|即|[简簡]?[记記][为為作]?|or |hereafter |abbreviated (?:as |to )?)"
)
_SHORT = re.compile(r"(?=.*[A-Za-z].*[A-Za-z0-9])[A-Za-z0-9][A-Za-z0-9&/.+-]{1,11}").fullmatch
_PLURAL = re.compile(r"(?<=[A-Z][A-Z0-9])'?s$")
_NO_NAME = re.compile(
    r"[kKMGTmn]?(?:Hz|Pa|Wh?|VA|bps|eV|Ah)|[KMGT]i?[BVJ]|RMB|USD|EUR"  # units
    r"|I{2,3}|IV|VI{1,3}|IX|XI{1,3}"  # numerals
    r"|\w{2,}/.+"  # alternatives
).fullmatch
_CHINESE_SHORT = re.compile(f"[{HAN}]{{2,10}}").fullmatch
_BREAK, _QUOTE, _HYPHEN = int(Tag.BREAK), int(Tag.QUOTE), int(Gap.HYPHEN)  # for speed
_JOINTS = {int(Gap.SPACE): " ", _HYPHEN: "-"}
_SKIPPED_WORD = 2
"""What a content word that gives no letter costs, where a letter from inside a word costs 1."""


class Word(NamedTuple):
    text: str
    tag: int
    gap: int
    han: bool


def items(bracket: list[Word]) -> list[list[Word]]:
    """What a bracket holds, cut at commas and the like."""
    found: list[list[Word]] = [[]]
    for word in bracket:
        if word.tag <= _BREAK:
            found.append([])
        elif word.tag != _QUOTE:
            found[-1].append(word)
    return found


def _text(words: list[Word]) -> str:
    text = "".join([_JOINTS.get(word.gap, "") + word.text for word in words]).strip()
    return unicodedata.normalize("NFKC", text)


def _bare(words: list[Word]) -> str:
    """Without "abbreviated as" or a plural's s."""
    return _PLURAL.sub("", _SAYS_SHORT.sub("", _text(words)).strip())


def offered(bracket: list[Word]) -> list[str]:
    """The items of a bracket that are short enough to be an abbreviation in Latin letters."""
    return list(filter(_SHORT, map(_bare, items(bracket))))


def trailing(clause: list[Word]) -> str:
    """The last word of a clause, with any hyphens, if it looks like an abbreviation."""
    size = 1
    while size < len(clause) and clause[-size].gap == _HYPHEN:
        size += 1
    short = _bare(clause[-size:])
    return short if _SHORT(short) and sum(map(str.isupper, short)) > 1 else ""


def is_acronym(short: str) -> bool:
    """Whether it is an abbreviation by its look alone: mostly capitals, and no unit or code.

    An everyday word in capitals, such as GET or BIT, is more often a keyword.
    """
    word = short.lower()
    if short.isupper() and is_everyday(word) and CLASSES.get(word) != Tag.PRONOUN:
        return False
    capitals, digits = sum(map(str.isupper, short)), sum(map(str.isdigit, short))
    return capitals > 1 and 2 * capitals >= len(short) and digits < 3 and not _NO_NAME(short)


def size_of(short: str) -> int:
    """How many words it probably stands for."""
    return sum(c.isupper() or c.isdigit() for c in short)


def lends_initial(word: Word, short: str) -> bool:
    return _text([word]).lstrip("-")[0].casefold() in short.casefold()


def spelt_by(words: list[Word], short: str) -> int:
    """How many of the last words spell the abbreviation best; 0 if they do not spell it.

    A word gives its initial and perhaps later letters. Function words may give none.
    """
    letters = [c for c in short.casefold() if c.isalnum()]
    allowed = len(letters) - 1 if not short.islower() else 0
    if short.islower() and len(letters) < 3:
        return 0
    texts = [unicodedata.normalize("NFKC", word.text).casefold() for word in words]
    if letters[0] != "x" and not any(text[0] == letters[0] for text in texts):
        return 0
    costs, best = {len(letters): 0}, (allowed + 1, 0)  # by how many letters are left to spell
    for size, word in enumerate(reversed(words), 1):
        text = texts[-size]
        initials = (text[0], "x") if text.startswith("ex") else text[0]
        optional = word.tag < FIRST_CONTENT or word.gap == _HYPHEN
        further = {}
        if size > 1 or word.gap == _HYPHEN:
            further = {left: cost + _SKIPPED_WORD * (not optional) for left, cost in costs.items()}
        for left, cost in costs.items():
            for at in range(left):
                if letters[at] in initials and _gives(text, letters[at:left]):
                    total = cost + left - at - 1
                    further[at] = min(total, further.get(at, total))
        spelt = further.pop(0, None)
        if spelt is not None and not optional and (size > 1 or len(text) > len(letters) + 2):
            best = min(best, (spelt, size))
        costs = {left: cost for left, cost in further.items() if cost < best[0]}
        if word.han or not costs:
            break
    return best[1]


def _gives(word: str, letters: list[str]) -> bool:
    """Whether the letters are the word's initial and others of it in order. Ex- gives X too."""
    rest = iter(word[1:])
    opens = word[0] == letters[0] or (letters == ["x"] and word.startswith("ex"))
    return opens and all(letter in rest for letter in letters[1:])


def borrowed(bracket: list[Word]) -> tuple[str, int, bool] | None:
    """The English abbreviation of a Chinese term, its number of words, and whether it is sure.

    The bracket must hold nothing else but its full form, so citations and lists give none.
    It is sure if that full form is there, or a word such as 简称.
    """
    parts = [(item, text) for item in items(bracket) if (text := _bare(item))]
    shorts = [text for _, text in parts if _SHORT(text) and not text.islower()]
    if len(shorts) == len(parts) == 1:
        said = any(word.text in SHORT_FOR for word in bracket)
        return (shorts[0], size_of(shorts[0]), said) if said or is_acronym(shorts[0]) else None
    for short in shorts if len(parts) == 2 else ():
        for item, text in parts:
            full = [word for word in item if not word.han]
            if full and text != short and spelt_by(full, short):
                size = sum(word.tag >= FIRST_CONTENT or len(word.text) > 3 for word in full)
                return short, size, True
    return None


def chinese_short_form(bracket: list[Word]) -> str:
    """The 中科院 of （以下简称“中科院”）, or nothing."""
    if not any(word.text in SHORT_FOR for word in bracket):
        return ""
    texts = [_text(item) for item in items(bracket)]
    for text, following in zip(texts, [*texts[1:], ""], strict=True):
        if any(sign in text for sign in SHORT_FOR):
            short = _SAYS_SHORT.sub("", text) or following
            return short if _CHINESE_SHORT(short) else ""
    return ""


def shortened_to(words: list[Word], short: str) -> int:
    """The fewest last words that hold a Chinese short form's characters in order, or 0."""
    if _text(words).endswith(short):  # （以下简称《条例》） only refers to a name
        return 0
    for size in range(1, len(words) + 1):
        rest = iter(_text(words[-size:]))
        if all(character in rest for character in short):
            return size
    return 0

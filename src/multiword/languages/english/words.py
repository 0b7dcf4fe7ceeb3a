"""An English word's class, shape and singular, from the Brill lexicon and its spelling."""

import re
import unicodedata

import numpy as np

from multiword.arrays import Array
from multiword.languages.english import tables
from multiword.languages.strings import each, objects
from multiword.languages.tags import FIRST_CONTENT, Entries, Shape, Tag, listed
from multiword.languages.wordlists import brill_lexicon, zipf_frequencies

_PENN = listed(
    {
        Tag.NOUN: "NN NNS",
        Tag.PROPER: "NNP NNPS FW",
        Tag.ADJECTIVE: "JJ NN|JJ",
        Tag.VAGUE: "JJR JJS RBR RBS",
        Tag.VERB: "VB VBP",
        Tag.FINITE_VERB: "VBZ VBD",
        Tag.PARTICIPLE: "VBN",
        Tag.GERUND: "VBG",
        Tag.ADVERB: "RB RP IN",
        Tag.MEASURE: "CD",
    }
)
# Plain integers for what runs on every word: an enum's members are several times slower.
_NUMBER, _UNLISTED = int(Tag.NUMBER), len(Tag)
_FOREIGN, _NAME = int(Shape.FOREIGN), int(Shape.NAME)
_LOWER, _TITLE, _UPPER = int(Shape.LOWER), int(Shape.TITLE), int(Shape.UPPER)
_PLURAL, _KNOWN = int(Shape.PLURAL), int(Shape.KNOWN)
_NOUN_OR_VERB, _SHORTENED = int(Shape.NOUN_OR_VERB), int(Shape.SHORTENED)
_PENN_SHAPES = {"": 0, "FW": 0, "NNP": 0}
_PENN_SHAPES |= dict.fromkeys(("VB", "VBP", "VBZ"), _KNOWN | _NOUN_OR_VERB)
_LISTED_SHAPES = dict.fromkeys(tables.SHORTENED, _SHORTENED) | {"and": int(Shape.JOINING)}

_CLASSIFYING = ("al", "ic", "ar", "ary", "ory", "ian")
_SUFFIXES = {
    Tag.ATTRIBUTE: _CLASSIFYING,
    Tag.ADJECTIVE: ("ous", "ive", "able", "ible", "less", "ful"),
    Tag.GERUND: ("ing",),
    Tag.PARTICIPLE: ("ed",),
    Tag.ADVERB: ("ly",),
    Tag.VERB: ("ize",),
}
_PLURAL_ENDINGS = (("ies", "y"), ("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"))
_LEARNED_ENDINGS = (("ses", "sis"), ("ices", "ix"), ("ae", "a"), ("men", "man"))
_NUMERAL = re.compile(r"[\d.,/]+(?:st|nd|rd|th|s|\+)?").fullmatch
_ADDRESS = re.compile(r"://|@|^www\.").search
_MISREAD = re.compile("[à-ÿƒšœž]{2}|^[à-ÿƒšœž].?$|[а-я]{2}").search
"""What other scripts become as Windows-1252, and Cyrillic in any case."""
_LONGEST_WORD = 64
_LONGEST_ACRONYM = 5
_EVERYDAY = 4.5


def is_one_word(head: str, tail: str) -> bool:
    """Whether "head-" at a line's end and "tail" are one word (tur-bine, not wind-turbine)."""
    zipf = zipf_frequencies("en")
    rarer = min(zipf[head.lower()], zipf[tail.lower()])
    return zipf[(head + tail).lower()] > rarer - 1.5


def describe(spellings: list[str]) -> Entries:
    """What can be said of words of Latin or other letters and digits, out of context.

    Each test runs over the whole list at once, since a corpus has many thousands of words.
    """
    written = objects(spellings)
    odd = np.flatnonzero(~each(str.isalpha, written))
    numeral = each(_NUMERAL, written[odd])
    numerals, odd = odd[numeral], odd[~numeral]
    tag, shape = np.full(len(written), Tag.BREAK, np.uint8), np.zeros(len(written), np.uint16)
    zipf = np.zeros(len(written), np.float32)
    tag[numerals] = np.where(each(len, written[numerals], int) <= 2, Tag.DIGIT, Tag.NUMBER)
    zipf[numerals] = 6

    spelt = np.ones(len(written), bool)
    spelt[numerals] = spelt[odd[each(_ADDRESS, written[odd])]] = False
    exact, lemma, at = written.copy(), written.copy(), np.flatnonzero(spelt)
    text = _normal("\0".join([*written[at], ""]))
    written, words = (objects(form.split("\0")[:-1]) for form in (text, text.casefold()))
    exact[at] = lemma[at] = words
    short = each(len, words, int) <= _LONGEST_WORD
    at = at[short]
    exact[at], lemma[at], tag[at], shape[at], zipf[at] = _describe(written[short], words[short])
    return Entries(exact, lemma, tag, shape, zipf)


def forms(written: str) -> tuple[str, str]:
    """The folded form and the singular that `describe` gives a word."""
    if _NUMERAL(written) or _ADDRESS(written):
        return written, written
    written = _normal(written)
    word = written.casefold()
    if len(word) > _LONGEST_WORD:
        return word, word
    return _forms(written, word, brill_lexicon()[word])[:2]


def is_everyday(word: str) -> bool:
    """Whether a word in small letters is as common as "bit" or "fat" (but "ram" is not)."""
    zipf = zipf_frequencies("en")
    known = _PENN_SHAPES.get(brill_lexicon()[word], _KNOWN) & _KNOWN
    return bool(known) and max(zipf[form] for form in forms(word)) >= _EVERYDAY


def _normal(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text).replace("−", "-")


def _describe(written: Array, words: Array) -> Entries:
    penn = brill_lexicon().of(words.tolist())
    listed_tag = each(tables.CLASSES.get, words, np.uint8, _UNLISTED)
    lone = each(len, words, int) == 1
    shape: Array = _cases(written, words) | each(_PENN_SHAPES.get, penn, np.uint16, _KNOWN)
    shape |= each(_LISTED_SHAPES.get, words, np.uint16, 0)
    shape[lone] |= _SHORTENED
    ascii_, small = each(str.isascii, words), (shape & _LOWER) > 0
    foreign = small & each(tables.FOREIGN.__contains__, words)
    foreign[~ascii_] = list(map(_is_foreign, words[~ascii_], small[~ascii_]))
    shape[foreign] |= _FOREIGN

    # Only a few words can be plurals, or keep their capitals.
    exact, lemma, singular = words.copy(), words.copy(), words.copy()
    zipf = zipf_frequencies("en").of(words.tolist()).astype(np.float32)
    special = each(str.endswith, words, bool, ("s", "ae", "men"))
    special |= each(tables.IRREGULAR_PLURALS.__contains__, words) | (listed_tag < _NUMBER)
    if len(at := np.flatnonzero(special)):
        found = zip(
            *map(_forms, written[at].tolist(), words[at].tolist(), penn[at].tolist()), strict=True
        )
        exact[at], lemma[at], singular[at], flags = map(objects, found)
        shape[at] |= flags.astype(np.uint16)
        zipf[at] = np.maximum(zipf[at], zipf_frequencies("en").of(singular[at].tolist()))

    tag = np.where(listed_tag == _UNLISTED, _classes(words, penn, shape, lone), listed_tag)
    nouns = np.flatnonzero((tag == Tag.NOUN) & (listed_tag == _UNLISTED))
    shape[nouns[_have_past(singular[nouns].tolist())]] |= _NOUN_OR_VERB
    shape[listed_tag != _UNLISTED] &= ~np.uint16(_NOUN_OR_VERB)
    return Entries(exact, lemma, tag, shape, zipf)


def _cases(written: Array, words: Array) -> Array:
    case = np.where(each(str.istitle, written), _TITLE, _UPPER).astype(np.uint16)
    case[each(str.islower, written)] = _LOWER
    at = np.flatnonzero(case == _UPPER)
    case[at[written[at] == words[at]]] = _FOREIGN  # a script without capitals
    at = at[each(str.__contains__, written[at], bool, "'")]
    case[at[each(_is_contraction, written[at])]] = _TITLE
    return case


def _is_contraction(written: str) -> bool:
    """Whether it is capitalised as Don't is, which Python does not call a title."""
    return "'" in written and written[1:].islower()


def _is_foreign(word: str, small: bool) -> bool:
    """Of a word beyond ASCII. Names such as Müller and symbols such as α are English enough."""
    return (small and len(word) > 1 and word.isalpha()) or bool(_MISREAD(word))


def _classes(words: Array, penn: Array, shape: Array, lone: Array) -> Array:
    """By the lexicon, or else by the word's look."""
    tag = each(_PENN.get, penn, np.uint8, Tag.PROPER.value)
    at = np.flatnonzero(tag == Tag.ADJECTIVE)
    tag[at[each(str.endswith, words[at], bool, _CLASSIFYING)]] = Tag.ATTRIBUTE

    at = np.flatnonzero(tag == Tag.PROPER)
    small, size = (shape[at] & _LOWER) > 0, each(len, words[at], int)
    tag[at[small]] = Tag.NOUN
    telling = at[small | (size > 8)]
    for guess, suffixes in _SUFFIXES.items():
        tag[telling[each(str.endswith, words[telling], bool, suffixes)]] = guess
    tag[at[((shape[at] & _UPPER) > 0) & (size <= 6)]] = Tag.SYMBOL

    at = np.flatnonzero(~each(str.isalpha, words))
    tag[at[[not word.replace("'", "").isalpha() for word in words[at]]]] = tag[lone] = Tag.SYMBOL
    return tag


def _forms(written: str, word: str, penn: str) -> tuple[str, str, str, int]:
    """The folded form, the singular, the singular if it were no name, and the shape they show."""
    singular = tables.IRREGULAR_PLURALS.get(word, word)
    if singular == word and word.endswith(("s", "ae", "men")):
        singular = _singular(word, written, penn)
    plural = _PLURAL if singular != word else 0
    if written in tables.PLURAL_NAMES:
        return word, word, singular, _NAME
    if written.islower() or written.istitle():
        return word, singular, singular, plural
    if plural and len(word) < _LONGEST_ACRONYM and written.isupper():  # AIDS
        return word, word, singular, _NAME
    if _keeps_capitals(written):
        # No term holds a pronoun, so US is the country even in a headline.
        tag = tables.CLASSES.get(word, _UNLISTED)
        return written, written, singular, plural | _NAME * (tag != Tag.PRONOUN and tag < _NUMBER)
    if plural and _keeps_capitals(written[:-1]):  # PLCs
        return word, written[:-1], singular, plural
    return word, singular, singular, plural


def _keeps_capitals(written: str) -> bool:
    """Whether only its capitals tell it from another word: IT from it, or DoS from DOS."""
    function_word = tables.CLASSES.get(written.lower(), _UNLISTED) < _NUMBER
    return (function_word and written.isupper() and len(written) <= 3) or written == "DoS"


def _have_past(words: list[str]) -> Array:
    lexicon, stems = brill_lexicon(), [word.removesuffix("e") for word in words]
    plain = lexicon.of([f"{stem}ed" for stem in stems]).astype(bool)
    doubled = lexicon.of([f"{stem}{stem[-1:]}ed" for stem in stems]).astype(bool)
    return np.asarray(plain | doubled)


def _singular(word: str, written: str, penn: str) -> str:
    if len(word) < 3:
        return word
    if written[-1] == "s" and written[:-1].isupper():  # GPUs
        return word[:-1]
    shouted = written.isupper() and (penn or len(word) > _LONGEST_ACRONYM)
    if written[-1] == "S" and not shouted:  # HTTPS, SaaS
        return word
    if (
        penn not in {"", "NNS", "NNPS", "VBZ"}
        or tables.CLASSES.get(word, _UNLISTED) < FIRST_CONTENT
    ):
        return word
    if word.endswith(("ss", "sis", "itis", "'s")) or word in tables.NO_PLURALS:
        return word
    for ending, replacement in _PLURAL_ENDINGS + _LEARNED_ENDINGS:
        if word.endswith(ending):
            singular = word.removesuffix(ending) + replacement
            if brill_lexicon()[singular] in {"NN", "VB", "VBP"}:
                return singular
    if len(word) < 4 or not word.endswith("s") or word.endswith(("us", "is", "ics")):
        return word
    if word.endswith("ies"):
        singular = word[:-3] + "y"
    else:
        singular = word[: -2 if word.endswith(("sses", "xes", "ches", "shes", "oes")) else -1]
    zipf = zipf_frequencies("en")
    return word if (zipf[singular] or 1.5) < zipf[word] - 1.2 else singular  # Reynolds

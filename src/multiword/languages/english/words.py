"""An English word's class, shape and singular, from the Brill lexicon and its spelling."""

import re
import unicodedata

from multiword.languages.english import tables
from multiword.languages.tags import FIRST_CONTENT, Entry, Shape, Tag, listed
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
_NOUN, _PROPER, _SYMBOL = int(Tag.NOUN), int(Tag.PROPER), int(Tag.SYMBOL)
_ADJECTIVE, _NUMBER, _DIGIT = int(Tag.ADJECTIVE), int(Tag.NUMBER), int(Tag.DIGIT)
_FOREIGN, _NAME = int(Shape.FOREIGN), int(Shape.NAME)
_LOWER, _TITLE, _UPPER = int(Shape.LOWER), int(Shape.TITLE), int(Shape.UPPER)
_PLURAL, _KNOWN = int(Shape.PLURAL), int(Shape.KNOWN)
_NOUN_OR_VERB, _SHORTENED = int(Shape.NOUN_OR_VERB), int(Shape.SHORTENED)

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


def is_one_word(head: str, tail: str) -> bool:
    """Whether "head-" at a line's end and "tail" are one word (tur-bine, not wind-turbine)."""
    zipf = zipf_frequencies("en").get
    rarer = min(zipf(head.lower(), 0), zipf(tail.lower(), 0))
    return zipf((head + tail).lower(), 0) > rarer - 1.5


def describe(written: str) -> Entry:
    """What can be said of a word of Latin or other letters and digits, out of context."""
    if not written.isalpha():
        if _NUMERAL(written):
            return written, written, _DIGIT if len(written) <= 2 else _NUMBER, 0, 6.0
        if _ADDRESS(written):
            return written, written, Tag.BREAK, 0, 0.0
    if not written.isascii():
        written = unicodedata.normalize("NFKC", written).replace("−", "-")
    word = written.casefold()
    if len(word) > _LONGEST_WORD:
        return word, word, Tag.BREAK, 0, 0.0

    penn = brill_lexicon().get(word)
    shape = _shape(written, word, penn)
    zipf = zipf_frequencies("en").get
    singular, frequency = tables.IRREGULAR_PLURALS.get(word, word), zipf(word, 0.0)
    if singular == word and word.endswith(("s", "ae", "men")):
        singular = _singular(word, written, penn)
    if singular != word:
        shape |= _PLURAL
        frequency = max(frequency, zipf(singular, 0.0))

    tag = tables.CLASSES.get(word)
    if tag is None:
        tag = _PENN.get(penn or "")
        if len(word) == 1 or not word.replace("'", "").isalpha():
            tag = _SYMBOL
        elif tag is None or tag == _PROPER:
            tag = _guess(word, shape)
        elif tag == _ADJECTIVE and word.endswith(_CLASSIFYING):
            tag = Tag.ATTRIBUTE
        if penn in {"VB", "VBP", "VBZ"} or (tag == _NOUN and _has_past(singular)):
            shape |= _NOUN_OR_VERB
    if shape & _UPPER:
        if singular != word and len(word) < _LONGEST_ACRONYM and written.isupper():  # AIDS
            singular, shape = word, shape & ~_PLURAL | _NAME
        elif _keeps_capitals(written):
            # No term holds a pronoun, so US is the country even in a headline.
            word = singular = written
            shape |= _NAME if tag != Tag.PRONOUN and tag < _NUMBER else 0
        elif singular != word and _keeps_capitals(written[:-1]):  # PLCs
            singular = written[:-1]
    elif written in tables.PLURAL_NAMES:
        singular, shape = word, shape & ~_PLURAL | _NAME
    return word, singular, tag, shape, frequency


def _shape(written: str, word: str, penn: str | None) -> int:
    shape = _LOWER if written.islower() else _TITLE if written.istitle() else _UPPER
    if shape == _UPPER and word == written:  # a script without capitals
        shape = _FOREIGN
    elif _is_foreign(word, shape == _LOWER):
        shape |= _FOREIGN
    elif shape == _UPPER and "'" in word and written[1:].islower():  # Don't
        shape = _TITLE
    if penn and penn not in {"FW", "NNP"}:
        shape |= _KNOWN
    if word in tables.SHORTENED or len(word) == 1:
        shape |= _SHORTENED
    if word == "and":
        shape |= Shape.JOINING.value
    return shape


def _is_foreign(word: str, small: bool) -> bool:
    """Names such as Müller and symbols such as α are at home in English."""
    if word.isascii():
        return small and word in tables.FOREIGN
    return (small and len(word) > 1 and word.isalpha()) or bool(_MISREAD(word))


def _keeps_capitals(written: str) -> bool:
    """Whether only its capitals tell it from another word: IT from it, or DoS from DOS."""
    function_word = tables.CLASSES.get(written.lower(), _NOUN) < _NUMBER
    return (function_word and written.isupper() and len(written) <= 3) or written == "DoS"


def _has_past(word: str) -> bool:
    lexicon, stem = brill_lexicon(), word.removesuffix("e")
    return f"{stem}ed" in lexicon or f"{stem}{stem[-1:]}ed" in lexicon


def _guess(word: str, shape: int) -> int:
    if shape & _UPPER and len(word) <= 6:
        return _SYMBOL
    if shape & _LOWER or len(word) > 8:
        for tag, suffixes in _SUFFIXES.items():
            if word.endswith(suffixes):
                return tag
    return _NOUN if shape & _LOWER else _PROPER


def _singular(word: str, written: str, penn: str | None) -> str:
    if len(word) < 3:
        return word
    if written[-1] == "s" and written[:-1].isupper():  # GPUs
        return word[:-1]
    shouted = written.isupper() and (penn or len(word) > _LONGEST_ACRONYM)
    if written[-1] == "S" and not shouted:  # HTTPS, SaaS
        return word
    if penn not in {None, "NNS", "NNPS", "VBZ"} or tables.CLASSES.get(word, _NOUN) < FIRST_CONTENT:
        return word
    if word.endswith(("ss", "sis", "itis", "'s")) or word in tables.NO_PLURALS:
        return word
    for ending, replacement in _PLURAL_ENDINGS + _LEARNED_ENDINGS:
        singular = word.removesuffix(ending) + replacement
        if word.endswith(ending) and brill_lexicon().get(singular) in {"NN", "VB", "VBP"}:
            return singular
    if len(word) < 4 or not word.endswith("s") or word.endswith(("us", "is", "ics")):
        return word
    if word.endswith("ies"):
        singular = word[:-3] + "y"
    else:
        singular = word[: -2 if word.endswith(("sses", "xes", "ches", "shes", "oes")) else -1]
    zipf = zipf_frequencies("en").get
    return word if zipf(singular, 1.5) < zipf(word, 0) - 1.2 else singular  # Reynolds

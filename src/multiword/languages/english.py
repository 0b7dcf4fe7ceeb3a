"""English: a word's class and singular from the Brill lexicon, then a few context rules."""

import re
import unicodedata

import numpy as np

from multiword.arrays import Array
from multiword.languages.english_words import (
    CLASSES,
    FOREIGN,
    IRREGULAR_PLURALS,
    NO_PLURALS,
    PLURAL_NAMES,
    SHORTENED,
)
from multiword.languages.tags import (
    FIRST_CONTENT,
    FIRST_NOUN,
    FIRST_WORD,
    Gap,
    Shape,
    Tag,
    listed,
    tag_set,
)
from multiword.languages.wordlists import brill_lexicon, zipf_frequencies

Entry = tuple[str, str, int, int, float]
"""A word's folded form, its singular, its tag, its shape and its Zipf frequency."""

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
_NOUN, _PROPER, _SYMBOL = int(Tag.NOUN), int(Tag.PROPER), int(Tag.SYMBOL)
_ADJECTIVE, _ATTRIBUTE, _BREAK = int(Tag.ADJECTIVE), int(Tag.ATTRIBUTE), int(Tag.BREAK)
_NUMBER, _DIGIT = int(Tag.NUMBER), int(Tag.DIGIT)
_FOREIGN, _NAME = int(Shape.FOREIGN), int(Shape.NAME)
_LOWER, _TITLE, _UPPER = int(Shape.LOWER), int(Shape.TITLE), int(Shape.UPPER)
_PLURAL, _KNOWN = int(Shape.PLURAL), int(Shape.KNOWN)
_NOUN_OR_VERB, _SHORTENED = int(Shape.NOUN_OR_VERB), int(Shape.SHORTENED)

_CLASSIFYING = ("al", "ic", "ar", "ary", "ory", "ian")
_SUFFIXES = (
    (_CLASSIFYING, _ATTRIBUTE),
    (("ous", "ive", "able", "ible", "less", "ful"), _ADJECTIVE),
    (("ing",), int(Tag.GERUND)),
    (("ed",), int(Tag.PARTICIPLE)),
    (("ly",), int(Tag.ADVERB)),
    (("ize",), int(Tag.VERB)),
)
_ANY_SUFFIX = tuple(suffix for suffixes, _ in _SUFFIXES for suffix in suffixes)
_PLURAL_ENDINGS = (("ies", "y"), ("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"))
_LEARNED_ENDINGS = (("ses", "sis"), ("ices", "ix"), ("ae", "a"), ("men", "man"))
_NUMERAL = re.compile(r"[\d.,/]+(?:st|nd|rd|th|s|\+)?").fullmatch
_ADDRESS = re.compile(r"://|@|^www\.").search
_LONGEST_WORD = 64
_LONGEST_ACRONYM = 5


def is_one_word(head: str, tail: str) -> bool:
    """Whether "head-" at a line's end and "tail" are one word (tur-bine, not wind-turbine)."""
    zipf = zipf_frequencies("en").get
    rarer = min(zipf(head.lower(), 0), zipf(tail.lower(), 0))
    return zipf((head + tail).lower(), 0) > rarer - 1.5


def describe(written: str) -> Entry:
    """What can be said of a word of Latin or other letters and digits, out of context."""
    if written.isalpha():
        if not written.isascii():
            written = unicodedata.normalize("NFKC", written)
    elif _NUMERAL(written):
        return written, written, _DIGIT if len(written) <= 2 else _NUMBER, 0, 6.0
    elif _ADDRESS(written):
        return written, written, _BREAK, 0, 0.0
    else:
        written = unicodedata.normalize("NFKC", written)
    word = written.casefold()
    if len(word) > _LONGEST_WORD:
        return word, word, _BREAK, 0, 0.0

    lexicon = brill_lexicon()
    penn = lexicon.get(word)
    shape = _LOWER if written.islower() else _TITLE if written.istitle() else _UPPER
    if shape == _UPPER and word == written:  # a script without capitals
        shape = _FOREIGN
    elif shape == _LOWER and (word in FOREIGN or not (word.isascii() or len(word) == 1)):
        shape |= _FOREIGN
    elif shape == _UPPER and "'" in word and written[1:].islower():  # Don't
        shape = _TITLE
    if penn and penn != "FW" and penn != "NNP":
        shape |= _KNOWN
    if word in SHORTENED or len(word) == 1:
        shape |= _SHORTENED
    if word == "and":
        shape |= Shape.JOINING.value
    zipf = zipf_frequencies("en").get
    singular, frequency = IRREGULAR_PLURALS.get(word, word), zipf(word, 0.0)
    if singular is word and word.endswith(("s", "ae", "men")):
        singular = _singular(word, written, penn)
    if singular != word:
        shape |= _PLURAL
        frequency = max(frequency, zipf(singular, 0.0))

    tag = CLASSES.get(word)
    if tag is None:
        tag = _PENN.get(penn or "")
        if len(word) == 1 or not word.replace("'", "").isalpha():
            tag = _SYMBOL
        elif tag is None or tag == _PROPER:
            tag = _guess(word, shape)
        elif tag == _ADJECTIVE and word.endswith(_CLASSIFYING):
            tag = _ATTRIBUTE
        if penn in ("VB", "VBP", "VBZ") or (tag == _NOUN and _has_past(singular, lexicon)):
            shape |= _NOUN_OR_VERB
    if shape & _UPPER:
        if singular != word and len(word) < _LONGEST_ACRONYM and written.isupper():  # AIDS
            singular, shape = word, shape & ~_PLURAL | _NAME
        elif _keeps_capitals(written):
            # No term holds a pronoun, so US is the country even in a headline.
            word = singular = written
            shape |= _NAME * (tag != Tag.PRONOUN and tag < _NUMBER)
        elif singular != word and _keeps_capitals(written[:-1]):  # PLCs
            singular = written[:-1]
    elif written in PLURAL_NAMES:
        singular, shape = word, shape & ~_PLURAL | _NAME
    return word, singular, tag, shape, frequency


def _keeps_capitals(written: str) -> bool:
    """Whether only its capitals tell it from another word: IT from it, or DoS from DOS."""
    function_word = CLASSES.get(written.lower(), _NOUN) < _NUMBER
    return (function_word and written.isupper() and len(written) <= 3) or written == "DoS"


def _has_past(word: str, lexicon: dict[str, str]) -> bool:
    stem = word.removesuffix("e")
    return f"{stem}ed" in lexicon or f"{stem}{stem[-1:]}ed" in lexicon


def _guess(word: str, shape: int) -> int:
    if shape & _UPPER and len(word) <= 6:
        return _SYMBOL
    if (shape & _LOWER or len(word) > 8) and word.endswith(_ANY_SUFFIX):
        for suffixes, tag in _SUFFIXES:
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
    if penn not in (None, "NNS", "NNPS", "VBZ") or CLASSES.get(word, _NOUN) < FIRST_CONTENT:
        return word
    if word.endswith(("ss", "sis", "itis", "'s")) or word in NO_PLURALS:
        return word
    lexicon = brill_lexicon()
    for ending, replacement in _PLURAL_ENDINGS + _LEARNED_ENDINGS:
        singular = word.removesuffix(ending) + replacement
        if word.endswith(ending) and lexicon.get(singular) in ("NN", "VB", "VBP"):
            return singular
    if len(word) < 4 or not word.endswith("s") or word.endswith(("us", "is", "ics")):
        return word
    if word.endswith("ies"):
        singular = word[:-3] + "y"
    else:
        singular = word[: -2 if word.endswith(("sses", "xes", "ches", "shes", "oes")) else -1]
    zipf = zipf_frequencies("en").get
    return word if zipf(singular, 1.5) < zipf(word, 0) - 1.2 else singular  # Reynolds


_BEFORE_VERB = tag_set(Tag.MODAL, Tag.PRONOUN)
_BEFORE_NOUN = tag_set(
    Tag.DETERMINER, Tag.OF, Tag.POSSESSIVE, Tag.PREPOSITION, Tag.ADJECTIVE, Tag.ATTRIBUTE, Tag.VAGUE
)
_AFTER_NOUN = tag_set(Tag.STOP, Tag.BREAK, Tag.OPEN, Tag.CLOSE, Tag.OF, Tag.AUXILIARY, Tag.MODAL)


def _shouted(shapes: Array, at: Array) -> Array:
    """Whether each of these tokens stands beside an ordinary word in capitals."""
    loud = _UPPER | _KNOWN
    beside: Array = (shapes.take(at - 1) & loud == loud) | (shapes.take(at + 1) & loud == loud)
    return beside


def false_names(
    words: Array, tags: Array, shapes: Array, codes: Array, ends: Array, first_tokens: Array
) -> Array:
    """The `NAME` tokens that owe their capitals to a headline, a heading or a sentence's start."""
    at = np.flatnonzero((shapes & _NAME) > 0)
    heading = shapes.take(at - 1) & (_TITLE | _KNOWN) == _TITLE | _KNOWN  # Sliding Windows
    heading &= tags.take(at - 1) >= FIRST_CONTENT
    # "Teams work" and "Teams are", but not "Teams works", "Teams is" or "Windows 11".
    opening = (tags.take(at - 1) == Tag.STOP.value) & ((shapes.take(at + 1) & _LOWER) > 0)
    opening &= codes.take(ends.take(at + 1) - 1) != ord("s")
    # A text that has the word as a name elsewhere means the name here too.
    use = np.searchsorted(first_tokens, at, "right") << 32 | words.take(at)
    plain = ~np.isin(use, use[~(heading | opening)])
    return np.extract(np.where(shapes.take(at) & _UPPER, _shouted(shapes, at), plain), at)


def retag(tags: Array, shapes: Array, gaps: Array) -> None:
    """Mend tags from their neighbours. The first and last token must be boundaries."""
    at = np.flatnonzero((shapes & _NOUN_OR_VERB) > 0)
    before, after = tags.take(at - 1), tags.take(at + 1)
    plural = (shapes.take(at) & _PLURAL) > 0
    noun = _BEFORE_NOUN.take(before) | ((before >= FIRST_NOUN) & _AFTER_NOUN.take(after))
    verb = _BEFORE_VERB.take(before) | (after == Tag.DETERMINER.value)
    verb |= (before == Tag.TO.value) & ~plural & (after >= FIRST_CONTENT)
    tags[at[verb]] = np.where(plural[verb], Tag.FINITE_VERB.value, Tag.VERB.value)
    tags[at[noun]] = _NOUN

    at = np.flatnonzero(tags == Tag.GERUND.value)
    before, after = tags.take(at - 1), tags.take(at + 1)
    modified = (before >= Tag.ADJECTIVE.value) | (before == Tag.DETERMINER.value)
    ending = _AFTER_NOUN.take(after) | (after == Tag.CONJUNCTION.value)
    tags[at[modified & ending]] = Tag.NOMINAL_VERB

    # US, WHO, vitamin A: capitals that neither a headline nor a sentence's start explains.
    capital = (shapes & (_UPPER | _TITLE)) > 0
    at = np.flatnonzero(capital & (tags >= FIRST_WORD) & (tags < _NUMBER))
    shape, before = shapes.take(at), tags.take(at - 1)
    letter = ((shape & _TITLE) > 0) & ((shape & _SHORTENED) > 0) & (before >= FIRST_NOUN)
    letter &= (tags.take(at) != Tag.PRONOUN.value) | (tags.take(at + 1) != Tag.AUXILIARY.value)
    tags[at[(((shape & _UPPER) > 0) | letter) & ~_shouted(shapes, at)]] = _SYMBOL

    # A function word or a number inside a hyphenated word or a compound is only a part of it.
    at = np.flatnonzero(gaps >= Gap.HYPHEN.value)
    numbers = (tags.take(at - 1) == _NUMBER) | (tags.take(at - 1) == _DIGIT)
    numbers &= (tags.take(at) == _NUMBER) | (tags.take(at) == _DIGIT)
    tags[at[numbers]] = tags[at[numbers] - 1] = _NUMBER  # 1986-87
    at = np.concatenate([at[~numbers] - 1, at[~numbers]])
    at = at[(tags.take(at) >= FIRST_WORD) & (tags.take(at) < FIRST_CONTENT)]
    tags[at] = np.where(tags.take(at) == _NUMBER, _DIGIT, Tag.BOUND.value)

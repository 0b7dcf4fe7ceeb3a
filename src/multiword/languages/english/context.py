"""What an English word's neighbours say of it. The first and last token must be boundaries."""

import numpy as np

from multiword.arrays import Array, is_among
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, FIRST_WORD, Gap, Shape, Tag, tag_set

_BEFORE_VERB = tag_set(Tag.MODAL, Tag.PRONOUN)
_BEFORE_NOUN = tag_set(
    Tag.DETERMINER, Tag.OF, Tag.POSSESSIVE, Tag.PREPOSITION, Tag.ADJECTIVE, Tag.ATTRIBUTE, Tag.VAGUE
)
_AFTER_NOUN = tag_set(Tag.STOP, Tag.BREAK, Tag.OPEN, Tag.CLOSE, Tag.OF, Tag.AUXILIARY, Tag.MODAL)
_NUMERALS = tag_set(Tag.NUMBER, Tag.DIGIT)


def _has(shapes: Array, shape: Shape) -> Array:
    """Whether each has all the flags of this shape."""
    return np.asarray(shapes & shape.value == shape.value)


def _shouted(shapes: Array, at: Array) -> Array:
    """Whether each of these tokens stands beside an ordinary word in capitals."""
    loud = Shape.UPPER | Shape.KNOWN
    return _has(shapes[at - 1], loud) | _has(shapes[at + 1], loud)


def dots_of_initials(
    tags: Array, shapes: Array, gaps: Array, codes: Array, starts: Array, ends: Array, firsts: Array
) -> Array:
    """The dots in E. coli and John F. Kennedy, but not in "take vitamin D. Patients who"."""
    at = np.flatnonzero(tags[:-1] == Tag.STOP.value)[1:]
    at = at[_has(shapes.take(at - 1), Shape.SHORTENED)]
    at = at[codes[starts[at]] == ord(".")]
    at = at[(gaps[at] == Gap.NONE) & (gaps[at - 1] != Gap.HYPHEN) & (tags[at + 1] >= FIRST_CONTENT)]
    saint = (codes[starts[at - 1]] == ord("S")) & (codes[ends[at - 1] - 1] == ord("t"))
    initial = ends[at - 1] - starts[at - 1] == 1
    before, letter, after = shapes[at - 2], shapes[at - 1], shapes[at + 1]
    # An entry in a list of terms may begin at the initial.
    opens_text = firsts.take(firsts.searchsorted(at - 1), mode="clip") == at - 1
    species = _has(after, Shape.LOWER) & (_has(letter, Shape.TITLE) | (gaps[at + 1] == Gap.SPACE))
    given_name = _has(before, Shape.TITLE) & (tags[at - 2] >= FIRST_CONTENT)
    proper = given_name & (tags[at - 2] == Tag.PROPER)
    proper |= (tags[at + 1] == Tag.PROPER) & (given_name | (tags[at - 2] < FIRST_CONTENT))
    name = _has(after & letter, Shape.TITLE)
    name &= (initial & (proper | opens_text)) | (saint & ~given_name)  # St. Louis; Main St.
    opens_name = initial & _has(letter, Shape.TITLE) & (given_name | (tags[at - 2] < FIRST_CONTENT))
    name |= opens_name & is_among(at + 2, at[name])  # J. K. Rowling
    return np.extract((initial & species) | name, at)


def false_names(
    words: Array, tags: Array, shapes: Array, codes: Array, ends: Array, first_tokens: Array
) -> Array:
    """The `NAME` tokens that owe their capitals to a headline, a heading or a sentence's start."""
    at = np.flatnonzero(_has(shapes, Shape.NAME))
    heading = _has(shapes[at - 1], Shape.TITLE | Shape.KNOWN)  # Sliding Windows
    heading &= tags[at - 1] >= FIRST_CONTENT
    # "Teams work" and "Teams are", but not "Teams works", "Teams is" or "Windows 11".
    opening = (tags[at - 1] == Tag.STOP) & _has(shapes[at + 1], Shape.LOWER)
    opening &= codes[ends[at + 1] - 1] != ord("s")
    # A text that has the word as a name elsewhere means the name here too.
    text_and_word = np.searchsorted(first_tokens, at, "right") << 32 | words[at]
    plain = ~is_among(text_and_word, np.sort(text_and_word[~(heading | opening)]))
    return np.extract(np.where(_has(shapes[at], Shape.UPPER), _shouted(shapes, at), plain), at)


def retag(tags: Array, shapes: Array, gaps: Array) -> None:
    """Mend tags from their neighbours. Each rule sees what those before it have changed."""
    # "The control of", but "can control the".
    at = np.flatnonzero(_has(shapes, Shape.NOUN_OR_VERB))
    before, after, plural = tags.take(at - 1), tags.take(at + 1), _has(shapes[at], Shape.PLURAL)
    noun = _BEFORE_NOUN.take(before) | ((before >= FIRST_NOUN) & _AFTER_NOUN.take(after))
    verb = _BEFORE_VERB.take(before) | (after == Tag.DETERMINER.value)
    verb |= (before == Tag.TO.value) & ~plural & (after >= FIRST_CONTENT)
    tags[at[verb]] = np.where(plural[verb], Tag.FINITE_VERB, Tag.VERB)
    tags[at[noun]] = Tag.NOUN

    # A gerund that ends a phrase is its noun: "machine learning is".
    at = np.flatnonzero(tags == Tag.GERUND.value)
    before, after = tags[at - 1], tags[at + 1]
    modified = (before >= Tag.ADJECTIVE) | (before == Tag.DETERMINER)
    ending = _AFTER_NOUN[after] | (after == Tag.CONJUNCTION)
    tags[at[modified & ending]] = Tag.NOMINAL_VERB

    # US, WHO, vitamin A: capitals that neither a headline nor a sentence's start explains.
    capital = (shapes & (Shape.UPPER | Shape.TITLE).value) > 0
    at = np.flatnonzero(capital & (tags >= FIRST_WORD) & (tags < Tag.NUMBER.value))
    letter = _has(shapes[at], Shape.TITLE | Shape.SHORTENED) & (tags[at - 1] >= FIRST_NOUN)
    letter &= (tags[at] != Tag.PRONOUN) | (tags[at + 1] != Tag.AUXILIARY)  # not "I am"
    tags[at[(_has(shapes[at], Shape.UPPER) | letter) & ~_shouted(shapes, at)]] = Tag.SYMBOL

    # A股, for循环: no English function word governs a Chinese one.
    at = np.flatnonzero(_has(shapes[1:], Shape.HAN) & ~_has(shapes[:-1], Shape.HAN))
    at = at[(tags[at] >= FIRST_WORD) & (tags[at] < Tag.NUMBER)]
    tags[at[~_has(shapes[at], Shape.JOINING)]] = Tag.SYMBOL

    # A function word or a number inside a hyphenated word or a compound is only a part of it.
    at = np.flatnonzero(gaps >= Gap.HYPHEN.value)
    numbers = _NUMERALS.take(tags[at - 1]) & _NUMERALS.take(tags[at])
    tags[at[numbers]] = tags[at[numbers] - 1] = Tag.NUMBER  # 1986-87
    at = np.concatenate([at[~numbers] - 1, at[~numbers]])
    at = at[(tags[at] >= FIRST_WORD) & (tags[at] < FIRST_CONTENT)]
    tags[at] = np.where(tags[at] == Tag.NUMBER, Tag.DIGIT, Tag.BOUND)

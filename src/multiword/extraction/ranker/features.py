"""The ranker's features. To add one, declare it in `FEATURES` and run `training/rebuild.py`.

Users' rankers find features by name, so one whose meaning or binning changes needs a new name.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from multiword.arrays import Array
from multiword.concordance.cues import Cue
from multiword.counting.keys import KeyTable
from multiword.counting.vocabulary import HABITS
from multiword.extraction.measures.association import augmented_mutual_information
from multiword.extraction.ranker import predicates
from multiword.extraction.ranker.contexts import SHARES, tally
from multiword.extraction.ranker.evidence import Evidence
from multiword.languages.tags import Gap, Shape, Tag

E = TypeVar("E")
BINS = 256
KNOTS = 5
"""A feature's log-odds are a curve, straight between this many evenly spaced bins."""


class Binning(NamedTuple):
    bins: Callable[[Array], Array]
    """From a feature's values to numbers from 0 to 255, whose fractions are then dropped."""
    size: int = KNOTS
    """How many weights the feature has."""


def linear(low: float, high: float) -> Binning:
    """Ranges end where the training corpora do: beyond, more would only drown other features."""
    scale = np.float32((BINS - 1) / (high - low))
    return Binning(lambda x: ((x.astype(np.float32, copy=False) - low) * scale).clip(0, BINS - 1))


def log2(low: float, high: float) -> Binning:
    return Binning(lambda x: linear(low, high).bins(np.log2(x, dtype=np.float32)))


FLAG = Binning(lambda flags: flags * np.uint8(BINS - 1))
BINNED = Binning(np.asarray)
CLASSES = Binning(np.asarray, len(Tag))
"""Word classes have no order, so each has a weight."""


class Feature(NamedTuple, Generic[E]):
    name: str
    topic: str
    """What `--explain` calls it, together with its like."""
    binning: Binning
    value: Callable[[E], Array]

    def bins(self, evidence: E) -> Array:
        return self.binning.bins(self.value(evidence)).astype(np.uint8, copy=False)


def _neighbour_features(side: str) -> Iterator[Feature[Evidence]]:
    variety, usual = f"{side}_variety", f"usual_{side}_word"
    yield Feature(variety, "boundaries", log2(0, 4), lambda e: e.spans[variety])
    yield Feature(usual, "boundaries", BINNED, lambda e: e.spans[usual] * e.bins_per_occurrence)
    yield Feature(f"fixed_{side}", "boundaries", log2(0, 6), lambda e: e.sample / e.spans[variety])


def _edge_word_features(side: str) -> Iterator[Feature[Evidence]]:
    def of_word(
        name: str, topic: str, binning: Binning, value: Callable[..., Array]
    ) -> Feature[Evidence]:
        """From a `value` for each of the shard's spellings."""
        return Feature(f"{side}_{name}", topic, binning, lambda e: value(e).take(e.edge[side]))

    yield of_word("general_frequency", "keyness", _ZIPF, lambda e: e.zipf)
    yield of_word("keyness", "keyness", _KEYNESS, lambda e: e.keyness)
    yield of_word("size", "length", linear(1, 13), lambda e: e.shard.word_size)
    for name in HABITS:
        yield of_word(name, "words' habits", linear(0, 1), partial(Evidence.habit, name=name))
    for name, shape in _SHAPES.items():
        yield of_word(name, "spelling", FLAG, partial(Evidence.has_shape, shape=shape))
    yield Feature(f"{side}_elsewhere", "association", log2(0, 10), lambda e: e.elsewhere(side))


def _holds(name: str, *tags: Tag) -> Feature[Evidence]:
    return Feature(f"holds_{name}", "word classes", FLAG, lambda e: e.holds(*tags))


def _verb_habit(name: str, value: Callable[[Evidence], Array]) -> Feature[Evidence]:
    return Feature(name, "words' habits", _SHARE, value)


def _listed(name: str, side: str, table: KeyTable) -> Feature[Evidence]:
    return Feature(name, "word classes", FLAG, lambda e: e.places_in(table).take(e.edge[side]) >= 0)


def _of_pieces(name: str, value: Callable[[Evidence], Array]) -> Feature[Evidence]:
    """Only for a single word of several tokens."""

    def in_pieces(e: Evidence) -> Array:
        return np.where((e.kind >= 2) & (e.spans.length > 1), value(e), 1)

    return Feature(name, "boundaries", log2(0, 3), in_pieces)


def _cue(name: str, cue: Cue) -> Feature[Evidence]:
    return Feature(f"cue_{name}", "introduction", log2(0, 3), lambda e: 1 + e.cued(cue))


_ZIPF, _KEYNESS = linear(1.5, 6.5), linear(-1, 5)
_LINKS = Tag.OF, Tag.POSSESSIVE
_SHAPES = {
    "chinese": Shape.HAN,
    "acronym": Shape.UPPER,
    "noun_or_verb": Shape.NOUN_OR_VERB,
    "plural": Shape.PLURAL,
}
_DEFINING = Cue.CALLED | Cue.MEANS | Cue.IS_A | Cue.TRANSLATED
_SHARE = linear(0, 1)
FEATURES: tuple[Feature[Evidence], ...] = (
    Feature("count", "frequency", log2(0, 6), lambda e: e.count),
    Feature("seen_again", "frequency", FLAG, lambda e: e.count > 1),
    Feature("documents", "burstiness", log2(0, 4), lambda e: e.documents),
    Feature("count_per_document", "burstiness", log2(0, 5), lambda e: e.count / e.documents),
    Feature("repetition", "repetition", FLAG, lambda e: e.spans["repeated_once"]),
    Feature("ami", "association", linear(-40, 8), lambda e: augmented_mutual_information(e.spans)),
    *(Feature(s.name, s.topic, BINNED, partial(Evidence.share, name=s.name)) for s in SHARES),
    Feature("bounded_count", "boundaries", log2(0, 5), lambda e: 1 + e.times("bounded")),
    Feature("whole_phrase_count", "boundaries", log2(0, 5), lambda e: 1 + e.times("whole_phrase")),
    *_neighbour_features("left"),
    *_neighbour_features("right"),
    Feature("mean_general_frequency", "keyness", BINNED, lambda e: e.mean(_ZIPF.bins(e.zipf))),
    Feature("mean_keyness", "keyness", BINNED, lambda e: e.mean(_KEYNESS.bins(e.keyness))),
    *_edge_word_features("first"),
    *_edge_word_features("last"),
    Feature("words", "length", linear(2, 6), lambda e: e.spans.length),
    Feature("characters", "length", log2(1, 5), Evidence.characters),
    Feature("first_class", "word classes", CLASSES, lambda e: e.shard.tag.take(e.spans.start)),
    Feature("last_class", "word classes", CLASSES, lambda e: e.shard.tag.take(e.spans.end - 1)),
    Feature("class_before", "boundaries", CLASSES, lambda e: e.shard.tag.take(e.spans.start - 1)),
    Feature("class_after", "boundaries", CLASSES, lambda e: e.shard.tag.take(e.spans.end)),
    Feature(
        "count_with_link", "frequency", log2(0, 5), lambda e: np.where(e.holds(*_LINKS), e.count, 1)
    ),
    _holds("link", *_LINKS),
    _holds("verb", Tag.VERB, Tag.FINITE_VERB),
    _holds("participle", Tag.PARTICIPLE, Tag.GERUND),
    _holds("vague_word", Tag.VAGUE, Tag.DETERMINER, Tag.PREPOSITION, Tag.TO, Tag.CONJUNCTION),
    _holds("adverb", Tag.ADVERB, Tag.PLACE, Tag.PREFIX, Tag.BOUND),
    _holds("figure", Tag.NUMBER, Tag.DIGIT, Tag.MEASURE, Tag.UNIT, Tag.TIME, Tag.DATE),
    _holds("generic_noun", Tag.GENERIC),
    Feature("holds_hyphen", "word classes", FLAG, lambda e: e.holds_joint(Gap.HYPHEN)),
    Feature("holds_compound", "word classes", FLAG, lambda e: e.holds_joint(Gap.COMPOUND)),
    Feature("holds_idiom", "word classes", FLAG, lambda e: e.holds_joint(Gap.IDIOM)),
    Feature("holds_inner_plural", "word classes", FLAG, Evidence.holds_inner_plural),
    _holds("fixed_link", Tag.PREPOSITION, Tag.TO, Tag.CONJUNCTION),
    Feature("least_keyness", "keyness", _KEYNESS, lambda e: e.least(e.keyness, e.content, 5)),
    Feature("most_keyness", "keyness", _KEYNESS, lambda e: -e.least(-e.keyness, e.content, 1)),
    # A verb that seldom closes a phrase, or follows a noun, is acting as a verb: 扩大规模.
    _verb_habit("verb_closes", lambda e: e.least(e.habit("closes"), e.verbs, 1)),
    _verb_habit("verb_follows_noun", lambda e: e.least(e.habit("follows_noun"), e.verbs, 1)),
    _verb_habit("most_verb_signs", lambda e: -e.least(-e.habit("follows_verb_sign"), e.content, 0)),
    _listed("opens_with_transitive", "first", predicates.TRANSITIVE),
    _listed("opens_with_often_transitive", "first", predicates.OFTEN_TRANSITIVE),
    _listed("opens_with_manner", "first", predicates.MANNER),
    _listed("ends_like_clause", "last", predicates.ENDINGS),
    # Two characters that the dictionary lacks are mostly a chance meeting, unless they move as one.
    _of_pieces(
        "pieces_variety", lambda e: np.minimum(e.spans["left_variety"], e.spans["right_variety"])
    ),
    _of_pieces("pieces_bounded", lambda e: 1 + e.times("bounded")),
    *(_cue(str(cue.name).lower(), cue) for cue in ~Cue.RENAMED),
)
"""Of the first pass."""
RETIRED = {"holds_idiom", "last_chinese", "first_noun_or_verb", "fixed_left", "fixed_right"}
"""They earn nothing beside the others, and are computed only for users' rankers that have them."""

PROMINENCE: tuple[Feature[Evidence], ...] = (
    Feature("passages", "key term", log2(0, 8), lambda e: e.spans["passages"]),
    Feature("count_per_passage", "key term", log2(0, 5), lambda e: e.count / e.spans["passages"]),
    Feature("most_in_passage", "key term", log2(0, 6), lambda e: e.spans["most_in_passage"]),
    Feature("definitions", "key term", log2(0, 4), lambda e: 1 + e.cued(_DEFINING)),
    Feature("defined", "key term", _SHARE, lambda e: np.sqrt(e.cued(_DEFINING) / (e.count + 1))),
    Feature("kinds_of_cue", "key term", linear(0, 8), Evidence.kinds_of_cue),
    Feature("single_word", "key term", FLAG, lambda e: e.spans["spaced"] == 0),
)
"""What else tells a key term from other terms."""


def _usual_neighbour(e: Evidence) -> Array:
    usual = np.maximum(e.spans["usual_left_word"], e.spans["usual_right_word"])
    return np.asarray(np.square(np.square(usual / (e.sample + 0.5))))


def _between_marks(e: Evidence) -> Array:
    alone = np.minimum(tally(e.spans, "after_mark"), tally(e.spans, "before_mark")) / e.sample
    return np.asarray(np.square(np.square(alone * e.count / (e.count + 3))))


def _unproposed(e: Evidence) -> Array:
    occurrences = np.where(e.kind < 2, np.maximum(e.count * e.spans["spaced"], 1), e.count)
    return np.asarray(1 - 2 * e.spans["proposed"] / occurrences)


_NEAR_ONE = Binning(lambda x: linear(0, 4).bins(-np.log(np.maximum(1 - x, 1e-3))))
"""A straight line on this scale is a power of 1 - x."""
FLAWS: tuple[Feature[Evidence], ...] = (
    Feature("usual_neighbour", "fragment", _NEAR_ONE, _usual_neighbour),  # "Exchange Commission"
    Feature("between_marks", "label", _NEAR_ONE, _between_marks),  # a heading or a signature
    Feature("unproposed", "odd form", _NEAR_ONE, _unproposed),  # one "mln-dlr" proposes "mln dlrs"
)
"""Faults of frequent candidates, each 0 for a sound one. Only long texts show them."""

"""The methods by name. Help texts list them from `options.extraction.METHOD_NAMES`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from multiword.arrays import Array
from multiword.counting.spans import Spans
from multiword.counting.survey import Statistic, Survey
from multiword.distributions.measures import deviation_of_proportions, juilland_d, ridf
from multiword.extraction import combined, rescoring
from multiword.extraction.candidates import Pattern, content_words, ending_in_noun, noun_phrases
from multiword.extraction.measures import association, collocation, specificity, termhood
from multiword.extraction.measures.neighbours import NEIGHBOURS
from multiword.extraction.measures.repetition import REPEATS, select_repeated
from multiword.extraction.ranker.contexts import CONTEXTS
from multiword.extraction.settings import Settings

Score = Callable[[Survey, Settings], Array]
"""A number for each candidate; higher is better."""


@dataclass(frozen=True)
class Method:
    score: Score
    pattern: Pattern = noun_phrases
    """Which runs of words are candidates."""
    select: Callable[[Survey, Array, Array, Settings], Array] = termhood.select
    """From the scores and who is eligible: who is listed."""
    statistics: tuple[Statistic, ...] = ()
    column: Score | None = None
    """A further column under the method's name, where that is not its score."""
    shorter_first: bool = False
    """Whether length orders equal scores and counts, before their place does."""


def _measured(function: Callable[..., Array], *arguments: str) -> Score:
    return lambda survey, _: survey.measure(function, *arguments)


def _ami(survey: Survey, settings: Settings) -> Array:
    return survey.measure(association.augmented_mutual_information, settings.alpha, settings.beta)


def _terms_only(survey: Survey, score: Array, eligible: Array, settings: Settings) -> Array:
    """A piece of a typical term is as typical, so the default method says which are whole."""
    return _DEFAULT.select(survey, _DEFAULT.score(survey, settings), eligible, settings)


_DEFAULT = Method(combined.score, content_words, combined.select, (CONTEXTS,))
_paper_method = partial(Method, pattern=ending_in_noun, select=association.select)
_by_variance = partial(association.select, by_variance=True)
METHODS = {
    "combined": _DEFAULT,
    "contextual": replace(_DEFAULT, score=rescoring.score),
    # Any stretch of a sentence that occurs twice has the highest MI, so thousands tie at the top.
    "mi": _paper_method(_measured(association.mutual_information), shorter_first=True),
    "ami": _paper_method(_ami),
    "variance": _paper_method(_ami, select=_by_variance, column=_measured(association.variance)),
    "repetition": Method(lambda s, _: s.count, ending_in_noun, select_repeated, (REPEATS,)),
    "frequency": Method(lambda s, _: s.count),
    "c-value": Method(termhood.c_value),
    "nc-value": Method(termhood.nc_value),
    "combo-basic": Method(termhood.combo_basic),
    "log-likelihood": Method(partial(collocation.at_weakest_joint, collocation.log_likelihood)),
    "t-score": Method(partial(collocation.at_weakest_joint, collocation.t_score)),
    "npmi": Method(partial(collocation.at_weakest_joint, collocation.npmi)),
    "dice": Method(partial(collocation.at_weakest_joint, collocation.dice)),
    "accessor-variety": Method(_measured(Spans.__getitem__, "variety"), statistics=(NEIGHBOURS,)),
    "branching-entropy": Method(_measured(Spans.__getitem__, "entropy"), statistics=(NEIGHBOURS,)),
    "tf-idf": Method(specificity.tf_idf),
    "ridf": Method(lambda s, _: ridf(s.count, s.documents, s.totals.documents)),
    "keyness": Method(specificity.keyness, select=_terms_only, statistics=_DEFAULT.statistics),
    "dp": Method(partial(specificity.dispersion, deviation_of_proportions)),
    "juilland-d": Method(partial(specificity.dispersion, juilland_d)),
}

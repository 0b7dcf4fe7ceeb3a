"""What the page shows of each term's translations, where the corpus is a translated text."""

from typing import Any

import polars as pl

from multiword.alignment.bitext import MisalignedMemory, NotTranslated, align
from multiword.alignment.translations import translate
from multiword.alignment.units import TooMuchText
from multiword.extraction.pipeline import Ranking
from multiword.messages import warn
from multiword.report.evidence import by_term, numbered_matcher

CHOICES = 5
"""Translations of a term."""
EXAMPLES = 2
"""Aligned segments for its first translation. The others have one each."""


def describe_translations(
    ranking: Ranking, languages: list[str]
) -> tuple[dict[str, Any], list[dict[str, str]]]:
    """Columns for the terms, and the segments that they cite by number. Both may be empty."""
    try:
        bitext = align(ranking.survey.corpus)
    except (MisalignedMemory, TooMuchText) as error:
        warn(f"The page shows no translations. {error}")
        return {}, []
    except NotTranslated:
        return {}, []
    bitext.tell()
    found = translate(bitext, numbered_matcher(ranking), languages, EXAMPLES).table
    place, examples = pl.int_range(pl.len()).over("term"), pl.col("examples")
    found = found.rename({"row": "term"}).filter(place < CHOICES)
    found = found.with_columns(examples.list.head(pl.when(place == 0).then(EXAMPLES).otherwise(1)))
    rows = by_term(found, len(languages), "translation", "count", "confidence", "examples")
    segments: dict[tuple[str, str, str], int] = {}

    def cite(example: dict[str, str], language: str) -> int:
        own, other = example["text"], example["translation"]
        en, zh = (own, other) if language == "en" else (other, own)
        return segments.setdefault((en, zh, example["source"]), len(segments))

    choices = [
        [(*facts, [cite(example, language) for example in cited]) for *facts, cited in each]
        for each, language in zip(rows, languages, strict=True)
    ]
    # Only a translation that is good enough to be chosen has a confidence, and it comes first.
    chosen = [each[0][0] if each and each[0][2] is not None else None for each in rows]
    cited = [{"en": en, "zh": zh, "source": source} for en, zh, source in segments]
    return {"translation": chosen, "translations": choices}, cited

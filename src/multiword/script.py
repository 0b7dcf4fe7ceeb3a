"""What counts as a Chinese character, and so which language a term is in."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl

_HAN_RANGES = (
    (0x2E80, 0x2FD5),  # radicals, which PDFs put for the characters that they look like
    (0x3007, 0x3007),  # 〇
    (0x3400, 0x9FFF),  # unified ideographs
    (0xF900, 0xFAFF),  # compatibility ideographs
    (0x20000, 0x3FFFF),  # the two planes of rare ideographs
)

HAN = "".join(f"{chr(first)}-{chr(last)}" for first, last in _HAN_RANGES)
"""Chinese characters, for a character class in a Python or Polars pattern: `f"[{HAN}]"`."""
HAN_OR_PUNCTUATION = HAN + "\u2e80-\u303f\uff00-\uffef"
"""The same with Chinese punctuation and full-width forms: all that is set without spaces."""


def is_han(code: Any) -> Any:
    """Whether a code point, or each of an array of them, is a Chinese character."""
    return sum((code >= first) & (code <= last) for first, last in _HAN_RANGES) > 0


def language_of(terms: "pl.Expr") -> "pl.Expr":
    """For each term, "zh" if it holds a Chinese character and otherwise "en"."""
    return terms.str.contains(f"[{HAN}]").replace_strict({True: "zh", False: "en"})

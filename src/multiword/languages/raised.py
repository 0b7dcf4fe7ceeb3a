"""Telling a raised citation number from the raised part of a word, as in m² and Ca²⁺."""

import re

from multiword.arrays import Array
from multiword.languages.characters import Kind, is_one_of

_DIGITS, _LETTERS = "⁰¹²³⁴⁵⁶⁷⁸⁹", "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
_RAISED = _DIGITS + _LETTERS + "⁺⁻⁼⁽⁾"
_PUNCTUATION = ".,;:。，；：”’"
_RUN = re.compile(f"[{_RAISED}]+(?:[,，˒–-] ?[{_RAISED}]+)*").match
_WORD_BEFORE = re.compile(r"[A-Za-zÀ-ɏͰ-Ͽµ]*").match
_NAME_BEFORE = re.compile(r"\d{1,4}-?[A-Z]|[A-Z] [a-z]{4}").match  # backwards: COVID-19, vitamin D
_SIGNED = re.compile(r"⁻.*|.*[⁺⁻]").fullmatch  # mol⁻¹, Ca²⁺
_ISOTOPE = re.compile(r"(?!A |I |An|As|At|In|It|We|No|On|To|If|By|Of)[A-Z][a-z]?(?![A-Za-z])").match
# Not A to E, which name vitamins and types.
_HAS_POWERS = re.compile(r"[^A-E]|[kcdmnµμh]m|ft|in|yd|mi|mc|sp|sin|cos|tan|[Cc]hi|eta").fullmatch


def read_raised(text: str, codes: Array, kinds: Array, marks: Array) -> None:
    """Make each raised run a part of its word, or hide it as a citation.

    One that could be either, as after a figure, stays a mark: it is shown, and ends a phrase.
    """
    marks = marks[codes.take(marks) > 0xB0]
    end = 0
    for start in marks[is_one_of(codes.take(marks), _RAISED)].tolist():
        if start >= end and (run := _RUN(text, start)):
            end = run.end()
            backwards = text[max(start - 8, 0) : start][::-1]
            word = _WORD_BEFORE(backwards)
            base, before = word[0][::-1] if word else "", text[start - 1]
            isotope = kinds[start - 1] < Kind.DIGIT and _ISOTOPE(text, end)
            isotope = isotope and run[0].rstrip("ᵐ").isdigit()
            after_word = (len(base) > 1 or _NAME_BEFORE(backwards)) and kinds[end] < Kind.DIGIT
            if isotope or _belongs(run[0], base, before):
                kinds[start:end] = Kind.LOWER
            elif before == "[" and text[end] == "]" and kinds[end + 1] < Kind.DIGIT:
                kinds[start - 1 : end + 1] = Kind.INVISIBLE
            elif after_word or kinds[start - 1] == Kind.HAN or before in _PUNCTUATION:
                kinds[start:end] = Kind.INVISIBLE


def _belongs(run: str, base: str, before: str) -> bool:
    if _SIGNED(run):
        return before.isalnum()
    if run in {"²", "³"} or (len(base) == 1 and run[0] in _LETTERS):
        return bool(_HAS_POWERS(base)) or before == "米"
    return before.isdigit() and run in {"ˢᵗ", "ⁿᵈ", "ʳᵈ", "ᵗʰ"}

"""Lists with an entry on each line: bare terms, jieba's dictionaries and Solr's synonyms."""

import re

from multiword.reading.sheets import is_number
from multiword.script import HAN

_NOUN = r"n(?:[rstzwgx]|rt|rfg)?|vn|eng"
_TAGGED = rf"(.+?) \d+ (?:{_NOUN})|(\S*[{HAN}]\S*) (?:{_NOUN})"
_COUNTED = rf"\S*[{HAN}]\S* \d+(?: [a-z]+)?"
_ANY_JIEBA = rf"(.+?) \d+(?: [a-z]+)?|(.*[{HAN}].*) [a-z]{{1,4}}"
# The commas of 1,2-diol and N,N-dimethyl part nothing.
_SYNONYMS = rf"(?<!\\)(?:, |=>|,(?=[{HAN}])|(?<=[{HAN}]),)"
_FORM = re.compile(r"=>|((?:\\.|(?!=>)[^,])+)")
_LONGEST = 500  # a longer line is no dictionary's, and is not searched


def entries_of(lines: list[str]) -> list[list[str]]:
    """Each line's term, and its synonyms if every line of the file has some."""
    terms = [term for line in lines if (term := line.strip()) and not term.startswith("# ")]
    if terms and terms[0].lower() in ("term", "terms", "术语", "術語"):
        return [[term] for term in terms[1:]]
    if all(re.search(_SYNONYMS, term) for term in terms):
        return [_forms(line) or [line] for line in terms]
    return [[term] for term in terms]


def _forms(line: str) -> list[str]:
    forms = (re.sub(r"\\(.)", r"\1", form).strip() for form in _FORM.findall(line))
    return [form for form in forms if form and not is_number(form)]


def without_counts_and_tags(entries: list[str]) -> list[str]:
    """The words of jieba's lines, `word count tag`, in which count and tag are optional.

    A noun's tag shows such a line anywhere. "Windows 10" and "维生素 c" could be terms, so they
    are cut only in a list where such lines are the rule.
    """
    spaced = [entry for entry in entries if " " in entry and len(entry) < _LONGEST]
    alike = sum(bool(re.fullmatch(_TAGGED, one) or re.fullmatch(_COUNTED, one)) for one in spaced)
    is_dictionary = 2 * alike > len(spaced) and (alike > 1 or len(entries) <= 2)
    pattern = _ANY_JIEBA if is_dictionary else _TAGGED
    words = {one: found[1] or found[2] for one in spaced if (found := re.fullmatch(pattern, one))}
    return [words.get(entry, entry) for entry in entries]

"""Superscripts. Every reader writes them alike, and the tokenizer tells citations from powers."""

import re

_RAISED = str.maketrans(
    "0123456789+-−–=()abcdefghijklmnoprstuvwxyz",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
)
_SIGNS = {"st": "st", "nd": "nd", "rd": "rd", "th": "th", "TM": "™", "SM": "℠"}
_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_a-pr-z⁰¹²³⁴-⁹]")


def raised(text: str) -> str:
    """Text that was set above the line, in Unicode's superscript characters: `12,13` is `¹²,¹³`.

    The ending of 1st stays on the line. Words cannot be raised, and are set apart by brackets.
    """
    bare = text.strip()
    if bare in _SIGNS:
        return text.replace(bare, _SIGNS[bare])
    if _WORD.search(bare):
        return text if bare[0] in "[(" else text.replace(bare, f"[{bare}]")
    return text.translate(_RAISED)

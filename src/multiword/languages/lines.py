"""Telling a line that was wrapped from a title, a list item or a record."""

import re

import numpy as np

from multiword.arrays import Array, ranges, run_lengths
from multiword.languages.characters import Kind, decode, fold, is_one_of
from multiword.languages.english.words import is_one_word

NARROWEST, WIDEST = 36, 260
"""The wrap widths that are believed, in columns; a Chinese character takes two."""
FULL, OVERFULL = 0.86, 1.3
"""The shares of the wrap width that a full line reaches with the next word, and stays within."""

_FIRST_WIDE = 0x2E80  # from here on, most characters take two columns and need no spaces
_SOFT_HYPHEN = 0xAD
_MOST_BLANK_LINES = 3
_LAST_WORD, _FIRST_WORD = re.compile(r"[^\W\d_]*$"), re.compile(r"[^\W\d_]*")


def join_wrapped(codes: Array, kinds: Array, text_starts: Array) -> None:
    """Turn the line ends of wrapped lines in `kinds` into a space or into nothing.

    A newline must precede each text and follow the last.
    """
    newlines = np.flatnonzero(kinds == Kind.NEWLINE)
    returns = newlines[codes[newlines] == ord("\r")]
    kinds[returns[codes[returns + 1] == ord("\n")]] = Kind.INVISIBLE
    newlines = newlines[kinds[newlines] == Kind.NEWLINE]
    if len(newlines) > len(text_starts) + 1:  # some text has several lines
        lines = _Lines(codes, kinds, newlines, text_starts)
        lines.join(np.flatnonzero(lines.break_a_word() | lines.run_on()))


def _next(values: Array) -> Array:
    """For each line, the value of the line after it."""
    return np.append(values[1:], values[-1])


def _group_sum(groups: Array, values: Array) -> Array:
    """For each line, the sum of `values` over its whole text or paragraph."""
    return np.bincount(groups, values).take(groups)


class _Lines:
    """The lines of some texts. Each fact and each answer is a column with a row for each line."""

    def __init__(self, codes: Array, kinds: Array, newlines: Array, text_starts: Array) -> None:
        self.codes, self.kinds, self.newlines = codes, kinds, newlines
        starts = newlines[:-1] + 1
        sizes = run_lengths(np.searchsorted(starts, text_starts), len(starts))
        self.text = np.repeat(np.arange(len(sizes)), sizes)

        # A line's first and last character but for blanks. An empty line has first > last.
        ink = kinds > Kind.SPACE
        # In turn, the last character of a word and the last blank before the next.
        edges = np.flatnonzero(np.append(ink[1:] != ink[:-1], True))
        last, indented = newlines[1:] - 1, ~ink.take(starts)
        edge = np.searchsorted(edges, starts)
        first = np.where(indented, edges.take(edge) + 1, starts)
        word_last = edges.take(edge + indented)
        padded = np.flatnonzero(~ink.take(last))
        last[padded] = edges.take(np.searchsorted(edges, last.take(padded)) - 1)
        kept = ~self._are_spacing(starts, first, last)
        if not kept.all():
            starts, first, last, self.text = starts[kept], first[kept], last[kept], self.text[kept]
            word_last, self.newlines = word_last[kept], newlines[np.append(kept, True)]
        self.first, self.last, self.indent = first, last, first - starts
        self.before_small_letter = _next(kinds[first] == Kind.LOWER)

        self.width = np.where(first <= last, last + 1 - starts, 0)
        if (wide := codes >= _FIRST_WIDE).any():
            self.width += np.add.reduceat(wide.view(np.uint8), starts, dtype=np.int32)
        # What did not fit on a line is the next one's first word, or one Chinese character.
        word = np.minimum(word_last, last) - first + 1
        self.next_word_width = _next(np.where(wide[first], 2, np.minimum(word, 20)))
        self.continued = self._are_continued()

    def _are_spacing(self, starts: Array, first: Array, last: Array) -> Array:
        """Whether each is a blank line inside a sentence, as OCR and page breaks leave.

        A small letter follows, or the line before is as long as the one above it, or most long
        lines of its text break off before a blank one.
        """
        spacing = np.zeros(len(first), bool)
        at = np.flatnonzero(first <= last)
        if len(at) in (0, len(first)):
            return spacing
        starts, first, last, text = starts[at], first[at], last[at], self.text[at]
        blanks, length, indent = _next(at) - at - 1, last - starts, first - starts
        long = length >= NARROWEST // 2
        broken = (self.kinds[last] > Kind.MARK) | is_one_of(self.codes[last], ",，、")
        broken &= long & (blanks > 0) & (blanks <= _MOST_BLANK_LINES) & (text == _next(text))
        number = _group_sum(text, broken)
        spaced = (number > 1) & (2 * number > _group_sum(text, long))
        small = _next(self.kinds[first] == Kind.LOWER) & (_next(indent) <= indent)
        even = (blanks == 0) & (text == _next(text)) & (abs(_next(length) - length) < 0.1 * length)
        inside = np.flatnonzero(broken & (spaced | small | np.append(False, even[:-1])))
        spacing[ranges(at[inside] + 1, at[inside + 1])] = True
        return spacing

    def _are_continued(self) -> Array:
        """Whether more of the same text follows that opens no paragraph or numbered item."""
        codes, kinds, first = self.codes, self.kinds, self.first
        filled = first <= self.last
        same_text = np.append(self.text[1:] == self.text[:-1], False)
        new_paragraph = (_next(self.indent) > self.indent) & ~self.before_small_letter
        numbered = kinds[first] == Kind.DIGIT
        numbered &= is_one_of(codes.take(first + 1, mode="clip"), ".)、．")
        numbered &= kinds.take(first + 2, mode="clip") != Kind.DIGIT  # 3.5 numbers no item
        return np.asarray(filled & _next(filled) & same_text & ~new_paragraph & ~_next(numbered))

    def break_a_word(self) -> Array:
        """Whether a line ends in a hyphen and the rest of the word follows."""
        hyphen = (self.kinds[self.last] == Kind.HYPHEN) & (self.kinds[self.last - 1] >= Kind.UPPER)
        hyphen |= self.codes[self.last + 1] == _SOFT_HYPHEN
        return np.asarray(hyphen & self.continued & self.before_small_letter)

    def run_on(self) -> Array:
        """Whether a line ends only because the next word did not fit its text's wrap width."""
        long = self.width >= NARROWEST
        if not long.any():
            return long
        wrap = self._wrap_width(long)
        full = self.width + 1 + self.next_word_width >= FULL * wrap
        full &= (self.width <= OVERFULL * wrap) & (wrap <= WIDEST)
        stops, commas = self._stops_and_commas()

        # In wrapped text, most long lines that break off in mid-sentence are full.
        # One such line proves nothing unless it reads as prose.
        broken = self.continued & (self.kinds[self.last] != Kind.MARK)
        full_lines = _group_sum(self.text, broken & full)
        wrapped_text = 2 * full_lines >= _group_sum(self.text, broken & long)
        wrapped_text &= (full_lines > 1) | self.before_small_letter | (stops + commas > 0)
        cut_short = broken & (full_lines > 1) & self._run_on_though_short(full, wrap)
        joined = self.continued & wrapped_text & (full | cut_short)

        # Records of equal length look full too, but a paragraph ends a sentence somewhere.
        paragraph = np.cumsum(np.append(False, ~joined[:-1]))
        return np.asarray(joined & (_group_sum(paragraph, stops) > 0))

    def _wrap_width(self, long: Array) -> Array:
        """The ninth decile of a text's long lines, so that no table or address sets it."""
        text, width = self.text[long], self.width[long]
        by_text_and_width = np.sort(text << 32 | width) & 0xFFFFFFFF  # faster than np.lexsort
        number = np.bincount(text, minlength=self.text[-1] + 1)
        decile = by_text_and_width[np.cumsum(number) - 1 - number // 10]
        return np.where(number > 0, decile, WIDEST + 1).take(self.text)

    def _stops_and_commas(self) -> list[Array]:
        """How many sentences end in each line, and how many commas it has."""
        at = np.flatnonzero(self.kinds == Kind.MARK)
        mark = fold(self.codes[at])
        stop = (mark == ord("。")) | (is_one_of(mark, ".!?") & (self.kinds[at + 1] < Kind.DIGIT))
        found = at.compress(stop), at.compress(mark == ord(","))
        return [np.diff(np.searchsorted(places, self.newlines)) for places in found]

    def _run_on_though_short(self, full: Array, wrap: Array) -> Array:
        """An English line may be short because a dateline was cut or a word changed.

        It runs on into a small letter, or into a line without the indent of its text's paragraphs.
        """
        opens_paragraph = self.continued & full & (_next(self.indent) < self.indent)
        before_flush = _next((self.indent == 0) & (self.kinds[self.first] == Kind.UPPER))
        before_flush &= _group_sum(self.text, opens_paragraph) > 0
        before_flush &= self.kinds[self.last] >= Kind.DIGIT
        small = self.before_small_letter
        return (small & (3 * self.width >= wrap)) | ((small | before_flush) & _next(full))

    def join(self, lines: Array) -> None:
        """Join these lines to the next: with a space, unless in Chinese or after a hyphen."""
        codes, kinds = self.codes, self.kinds
        end, resume = self.last[lines], self.first[lines + 1]
        kinds[ranges(end + 1, resume)] = Kind.INVISIBLE
        before, after = kinds[end - 1], kinds[resume]
        hyphenated = (kinds[end] == Kind.HYPHEN) & (before >= Kind.HAN) & (after >= Kind.HAN)
        chinese = (codes[end] >= _FIRST_WIDE) | (codes[resume] >= _FIRST_WIDE)
        unspaced = hyphenated | chinese | (codes[end + 1] == _SOFT_HYPHEN)
        kinds[self.newlines[lines + 1][~unspaced]] = Kind.SPACE
        in_word = hyphenated & (before >= Kind.UPPER) & (after == Kind.LOWER)
        for hyphen, rest in zip(end[in_word].tolist(), resume[in_word].tolist(), strict=True):
            head = _LAST_WORD.findall(decode(codes[max(hyphen - 30, 0) : hyphen]))[0]
            tail = _FIRST_WORD.findall(decode(codes[rest : rest + 30]))[0]
            if is_one_word(head, tail):
                kinds[hyphen] = Kind.INVISIBLE

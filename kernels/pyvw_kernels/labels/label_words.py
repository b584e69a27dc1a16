"""Reads the parts of a label: keywords, and numbers between commas and colons."""

import math

from pyvw_kernels.lang.core import f32, inline, routine
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import BAR, COLON, COMMA, ZERO, load_word, word_of
from pyvw_kernels.parsing.header import finite
from pyvw_kernels.records.bandit_labels import TOUCHES_BAR
from pyvw_kernels.records.parsing import NO_FAULT

Fault = tuple[int, int, int]  # its kind, and where its text starts and ends
_CASE_BITS, _LOWER_E = word_of(b" " * 7), ord("e")


@inline
def is_word(text: Span[U8], start: int, end: int, word: int) -> bool:
    """In any letter case. The word has up to seven letters."""
    mask = (1 << 8 * min(end - start, 7)) - 1
    return end - start < 8 and (load_word(text, start) | _CASE_BITS) & mask == word


@inline
def next_byte(text: Span[U8], at: int, end: int, byte: int) -> int:
    while at < end and text[at] != byte:
        at += 1
    return at


@inline
def number_in(text: Span[U8], start: int, end: int) -> float:
    """NaN unless it is a finite number."""
    return finite(text, start, end) if start < end else f32(math.nan)


@routine
def touching_label(text: Span[U8], start: int) -> Fault:
    """Refuse the tag that starts here, if it is only numbers between commas and colons."""
    end = start
    while COMMA <= text[end] <= COLON or (end > start and text[end] | 32 == _LOWER_E):
        end += 1
    is_label = end > start and text[end] == BAR and ZERO <= text[end - 1] < COLON
    return TOUCHES_BAR if is_label else NO_FAULT, start, end

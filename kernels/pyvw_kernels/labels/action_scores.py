"""Writes a prediction that lists actions."""

from pyvw_kernels.labels.evaluation import score_at
from pyvw_kernels.lang.core import inline, routine
from pyvw_kernels.lang.vectors import store
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import COLON, COMMA, DOT, ZERO, load_word
from pyvw_kernels.readable.digits import put, put_fixed, put_integer
from pyvw_kernels.records.table import Block


@inline
def action_at(block: Block, index: int, place: int) -> int:
    return block.actions[index * block.score_stride + place]


@routine
def put_action_scores(block: Block, index: int, text: Span[U8], at: int) -> int:
    """`action:score,...`"""
    start = size = 0
    for place in range(block.outcomes[index].count):
        at, score = put(text, at, COMMA) if place else at, score_at(block, index, place)
        at = put(text, put_integer(text, at, action_at(block, index, place)), COLON)
        if 0 < size <= 8 and score == score_at(block, index, place - 1):  # as explorers' often are
            store(text, at, load_word(text, start))
        else:
            start, size = at, put_trimmed(text, at, score) - at
        at += size
    return at


@inline
def put_trimmed(text: Span[U8], start: int, number: float) -> int:
    """Up to six decimals."""
    at = put_fixed(text, start, number)
    if at - start < 8 or text[at - 7] != DOT:
        return at
    while text[at - 1] == ZERO:
        at -= 1
    return at - (text[at - 1] == DOT)

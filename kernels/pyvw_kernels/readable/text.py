"""Appends to a `Text`. What does not fit is only counted."""

from collections.abc import Callable

from pyvw_kernels.lang.core import constant_span, inline
from pyvw_kernels.lang.vectors import loader, store
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.readable.digits import put_general, put_integer
from pyvw_kernels.records.batch import SLACK
from pyvw_kernels.records.readable import Text

_STEP = 16
_LONGEST_NUMBER = 24
_load_step = loader(U8, _STEP)


@inline
def has_room(out: Text, size: int) -> bool:
    return out.size + size + SLACK <= len(out.bytes)


@inline
def add_byte(out: Text, byte: int) -> None:
    if has_room(out, 0):
        out.bytes[out.size] = byte
    out.size += 1


@inline
def add_bytes(out: Text, source: Span[U8], start: int, end: int) -> None:
    if has_room(out, end - start):
        for at in range(0, end - start, _STEP):
            store(out.bytes, out.size + at, _load_step(source, start + at))
    out.size += end - start


def adder(literal: bytes) -> Callable[[Text], None]:
    """Make a function that appends this literal."""
    padded, size = constant_span(U8, list(literal + bytes(_STEP))), len(literal)

    @inline
    def add(out: Text) -> None:
        add_bytes(out, padded(), 0, size)

    return add


@inline
def add_integer(out: Text, number: int) -> None:
    fits = has_room(out, 0)
    out.size = put_integer(out.bytes, out.size, number) if fits else out.size + _LONGEST_NUMBER


@inline
def add_float(out: Text, number: float) -> None:
    fits = has_room(out, 0)
    out.size = put_general(out.bytes, out.size, number) if fits else out.size + _LONGEST_NUMBER

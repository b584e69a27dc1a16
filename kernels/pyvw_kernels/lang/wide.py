"""Sixteen lanes of 32 bits, which are one register of AVX-512: the shape in which text is read."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from pyvw_kernels.lang.core import BYTE, inline
from pyvw_kernels.lang.lanes import Quads, join, load_quad, transposer
from pyvw_kernels.lang.vectors import Vector, constant, loader, shuffler, splatter
from pyvw_kernels.memory import F32, I32, U32, Span

WIDE = 16

load_wide, load_wide_floats = loader(I32, WIDE), loader(F32, WIDE)
wide_integers, wide_floats = splatter(I32, WIDE), splatter(F32, WIDE)
wide_numbers = constant(I32, list(range(WIDE)))
evens, odds = (shuffler(list(range(first, 2 * WIDE, 2))) for first in (0, 1))

_join_halves, _transpose = shuffler(list(range(WIDE))), transposer(WIDE)


@intrinsic
def has_compress(_typing: Any) -> Any:
    """Whether `compress` is one instruction. The compiler sets it for each CPU."""

    def emit(_context: Any, builder: Any, *_: Any) -> Any:
        name = "pyvw_has_compress"
        flag = builder.module.globals.get(name) or ir.GlobalVariable(builder.module, BYTE, name)
        return cgutils.is_not_null(builder, builder.load(flag))

    return types.boolean(), emit


@inline
def gather_wide(span: Span, places: Span[U32], at: int, step: int) -> Quads:
    """As `gather_quads`, at `places[at]`, `places[at + step]` and so on."""
    return _transpose(
        _every_fourth(span, places, at, 4 * step),
        _every_fourth(span, places, at + step, 4 * step),
        _every_fourth(span, places, at + 2 * step, 4 * step),
        _every_fourth(span, places, at + 3 * step, 4 * step),
    )


@inline
def _every_fourth(span: Span, places: Span[U32], at: int, step: int) -> Vector:
    return _join_halves(
        join(load_quad(span, places[at]), load_quad(span, places[at + step])),
        join(load_quad(span, places[at + 2 * step]), load_quad(span, places[at + 3 * step])),
    )

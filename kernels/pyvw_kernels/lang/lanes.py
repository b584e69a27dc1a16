"""Eight lanes of 32 bits: the shape in which features are expanded and learned."""

from collections.abc import Callable

from pyvw_kernels.lang.core import inline
from pyvw_kernels.lang.vectors import (
    Vector,
    constant,
    converter,
    loader,
    magnitude,
    nearest_whole,
    reinterpreter,
    select,
    shuffler,
    splatter,
    store,
    with_lane,
)
from pyvw_kernels.memory import F32, I32, Span
from pyvw_kernels.records.batch import LANES

LN2 = 0.6931471805599453

load_floats, load_integers = loader(F32, LANES), loader(I32, LANES)
floats, integers = splatter(F32, LANES), splatter(I32, LANES)
as_floats, as_integers = reinterpreter(F32), reinterpreter(I32)
to_floats, to_integers = converter(F32), converter(I32)
lane_numbers = constant(I32, list(range(LANES)))

load_quad = loader(F32, 4)
join = shuffler(list(range(8)))
_low_half, _high_half = shuffler([0, 1, 2, 3]), shuffler([4, 5, 6, 7])

Places = tuple[int, int, int, int, int, int, int, int]
Quads = tuple[Vector, Vector, Vector, Vector]


@inline
def places(numbers: Span, at: int, scale: int, offset: int) -> Places:
    """`numbers[at + lane] * scale + offset` for each lane."""
    return (
        numbers[at] * scale + offset,
        numbers[at + 1] * scale + offset,
        numbers[at + 2] * scale + offset,
        numbers[at + 3] * scale + offset,
        numbers[at + 4] * scale + offset,
        numbers[at + 5] * scale + offset,
        numbers[at + 6] * scale + offset,
        numbers[at + 7] * scale + offset,
    )


def transposer(count: int) -> Callable[[Vector, Vector, Vector, Vector], Quads]:
    """Make a function that transposes each four lanes of four vectors of this many."""
    zip_low, zip_high, pair_low, pair_high = (
        shuffler([first + lane for first in range(0, count, 4) for lane in order])
        for order in (
            (0, count, 1, count + 1),
            (2, count + 2, 3, count + 3),
            (0, 1, count, count + 1),
            (2, 3, count + 2, count + 3),
        )
    )

    @inline
    def transpose(a: Vector, b: Vector, c: Vector, d: Vector) -> Quads:
        ab_low, ab_high = zip_low(a, b), zip_high(a, b)
        cd_low, cd_high = zip_low(c, d), zip_high(c, d)
        return (
            pair_low(ab_low, cd_low),
            pair_high(ab_low, cd_low),
            pair_low(ab_high, cd_high),
            pair_high(ab_high, cd_high),
        )

    return transpose


_transpose = transposer(LANES)


@inline
def gather_quads(span: Span, at: Places) -> Quads:
    """Read 16 bytes at each place. Vector i of the result holds the i-th float of all eight."""
    return _transpose(
        join(load_quad(span, at[0]), load_quad(span, at[4])),
        join(load_quad(span, at[1]), load_quad(span, at[5])),
        join(load_quad(span, at[2]), load_quad(span, at[6])),
        join(load_quad(span, at[3]), load_quad(span, at[7])),
    )


@inline
def gather_integers(span: Span, at: Places) -> Vector:
    gathered = integers(0)
    for lane in range(LANES):
        gathered = with_lane(gathered, lane, span[at[lane]])
    return gathered


@inline
def scatter_quads(span: Span, at: Places, quads: Quads) -> None:
    """The reverse of `gather_quads`."""
    a, b, c, d = _transpose(quads[0], quads[1], quads[2], quads[3])
    store(span, at[0], _low_half(a, a))
    store(span, at[1], _low_half(b, b))
    store(span, at[2], _low_half(c, c))
    store(span, at[3], _low_half(d, d))
    store(span, at[4], _high_half(a, a))
    store(span, at[5], _high_half(b, b))
    store(span, at[6], _high_half(c, c))
    store(span, at[7], _high_half(d, d))


@inline
def load_quads(span: Span, at: int) -> Quads:
    """Four vectors in a row."""
    return (
        load_floats(span, at),
        load_floats(span, at + LANES),
        load_floats(span, at + 2 * LANES),
        load_floats(span, at + 3 * LANES),
    )


@inline
def store_quads(span: Span, at: int, quads: Quads) -> None:
    store(span, at, quads[0])
    store(span, at + LANES, quads[1])
    store(span, at + 2 * LANES, quads[2])
    store(span, at + 3 * LANES, quads[3])


@inline
def larger(a: Vector, b: Vector) -> Vector:
    return select(a > b, a, b)


@inline
def soft_threshold(values: Vector, amount: float) -> Vector:
    """Each value moved toward zero by `amount`, and no further than zero."""
    rest = larger(magnitude(values) - amount, 0)
    return as_floats(as_integers(rest) | (as_integers(values) & -0x80000000))


@inline
def log2(values: Vector) -> Vector:
    """For positive values: the exponent, plus the series of atanh for the rest."""
    exponent = ((as_integers(values) + 0x004AFB0D) >> 23) - 127  # leaves a rest near 1
    rest = as_floats(as_integers(values) - (exponent << 23))
    s = (rest - 1) / (rest + 1)
    s2 = s * s
    series = s * (1 + s2 * (1 / 3 + s2 * (1 / 5 + s2 * (1 / 7 + s2 * (1 / 9)))))
    return to_floats(exponent) + series * (2 / LN2)


@inline
def exp2(powers: Vector) -> Vector:
    """A whole power of two, times Taylor's series for the rest. Stays within float range."""
    powers = larger(select(powers < 127, powers, 127), -126)
    whole = nearest_whole(powers)
    x = (powers - whole) * LN2
    tail = 1 / 24 + x * (1 / 120 + x * (1 / 720 + x * (1 / 5040)))
    series = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * tail)))
    return series * as_floats((to_integers(whole) + 127) << 23)

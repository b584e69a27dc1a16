"""Vectors and bit tricks, as generic LLVM operations that compile for any CPU.

A vector takes Python's operators lane by lane, with a number standing for all lanes. Comparing
gives a vector of booleans. Integer lanes wrap around, and `>>` shifts zeros in.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin, models, register_model

from pyvw_kernels.lang.core import (
    STORED_AS,
    WORD,
    SpanType,
    address_of,
    load_from,
    numba_type,
    store_to,
)
from pyvw_kernels.memory import c_type

Vector = Any  # for annotations
_INDEX = ir.IntType(32)


class VectorType(types.Type):
    def __init__(self, lane: Any, count: int) -> None:
        self.lane, self.count = lane, count
        super().__init__(f"Vector_{count}_{lane}")


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: VectorType) -> None:
        lane = manager.lookup(vector.lane).get_value_type()
        super().__init__(manager, vector, ir.VectorType(lane, vector.count))


def _shuffle(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(_INDEX, len(order))(order))


def _as_vector(context: Any, builder: Any, value: Any, given: Any, kind: VectorType) -> Any:
    if isinstance(given, VectorType):
        return value
    lane = context.cast(builder, value, given, kind.lane)
    one = builder.insert_element(context.get_value_type(kind)(ir.Undefined), lane, _INDEX(0))
    return _shuffle(builder, one, one, [0] * kind.count)


def _call(builder: Any, name: str, result: Any, arguments: list[Any]) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _suffix(kind: Any) -> str:
    if isinstance(kind, ir.VectorType):
        return f"v{kind.count}{kind.element.intrinsic_name}"
    return kind.intrinsic_name


def _vector_among(kinds: tuple[Any, ...]) -> Any:
    vectors = {kind for kind in kinds if isinstance(kind, VectorType)}
    return vectors.pop() if len(vectors) == 1 else None


def _define_operator(operations: list[Any], on_floats: str, on_integers: str) -> None:
    is_comparison = not on_floats.isalpha() and bool(on_floats)

    class Template(templates.AbstractTemplate):
        def generic(self, arguments: tuple[Any, ...], _keywords: Any) -> Any:
            kind = _vector_among(arguments)
            if kind is None:
                return None
            result = VectorType(types.boolean, kind.count) if is_comparison else kind
            return result(*map(types.unliteral, arguments))

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = _vector_among(signature.args)
        left, right = (
            _as_vector(context, builder, value, given, kind)
            for value, given in zip(arguments, signature.args, strict=True)
        )
        is_float = isinstance(kind.lane, types.Float)
        if not is_comparison:
            return getattr(builder, on_floats if is_float else on_integers)(left, right)
        if is_float:
            return builder.fcmp_ordered(on_floats, left, right)
        compare = builder.icmp_signed if kind.lane.signed else builder.icmp_unsigned
        return compare(on_integers, left, right)

    for operation in operations:
        templates.infer_global(operation)(type("Template", (Template,), {}))
        lower_builtin(operation, VectorType, VectorType)(lower)
        lower_builtin(operation, VectorType, types.Number)(lower)
        lower_builtin(operation, types.Number, VectorType)(lower)


_define_operator([operator.add, operator.iadd], "fadd", "add")
_define_operator([operator.sub, operator.isub], "fsub", "sub")
_define_operator([operator.mul, operator.imul], "fmul", "mul")
_define_operator([operator.truediv, operator.itruediv], "fdiv", "")
_define_operator([operator.and_, operator.iand], "", "and_")
_define_operator([operator.or_, operator.ior], "", "or_")
_define_operator([operator.xor, operator.ixor], "", "xor")
_define_operator([operator.lshift], "", "shl")
_define_operator([operator.rshift], "", "lshr")
for _name, _sign in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define_operator([getattr(operator, _name)], _sign, _sign)


def _operation(typing: Callable[..., Any]) -> Any:
    """An intrinsic. `typing` gives its signature, and the function that emits its code."""
    return intrinsic(prefer_literal=False)(typing)


def _kind(element: Any, count: int) -> VectorType:
    return VectorType(STORED_AS[c_type(element)], count)


def loader(element: Any, count: int) -> Any:
    """Make `load(span, index)`, which reads `count` elements from there in any kind of span.

    With a count of 1 it gives a number.
    """
    kind = _kind(element, count)

    @_operation
    def load(_typing: Any, span: SpanType, index: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            size = count * kind.lane.bitwidth // 8
            address = address_of(context, builder, span, arguments[0], arguments[1], size=size)
            if count > 1:
                return load_from(builder, address, context.get_value_type(kind), span.region)
            value = load_from(builder, address, context.get_value_type(kind.lane), span.region)
            return context.cast(builder, value, kind.lane, numba_type(element))

        return (kind if count > 1 else numba_type(element))(span, types.int64), emit

    return load


@_operation
def store(_typing: Any, span: SpanType, index: Any, value: Any) -> Any:
    """Write all the bytes of a vector or a number, starting at `span[index]`."""
    value = types.unliteral(value)
    bits = value.count * value.lane.bitwidth if isinstance(value, VectorType) else value.bitwidth

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        address = address_of(context, builder, span, arguments[0], arguments[1], bits // 8)
        store_to(builder, address, arguments[2], span.region)

    return types.none(span, types.int64, value), emit


def splatter(element: Any, count: int) -> Any:
    """Make `splat(number)`, which gives a vector with that number in every lane."""
    kind = _kind(element, count)

    @_operation
    def splat(_typing: Any, number: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return _as_vector(context, builder, arguments[0], signature.args[0], kind)

        return kind(types.unliteral(number)), emit

    return splat


@_operation
def splat_like(_typing: Any, vector: VectorType, number: Any) -> Any:
    """A vector of the same kind, with that number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _as_vector(context, builder, arguments[1], signature.args[1], vector)

    return vector(vector, types.unliteral(number)), emit


def constant(element: Any, values: list[Any]) -> Any:
    """Make a function of no arguments that gives this vector."""
    kind = _kind(element, len(values))

    @_operation
    def vector(_typing: Any) -> Any:
        return kind(), lambda context, *_: context.get_value_type(kind)(values)

    return vector


def converter(element: Any) -> Any:
    """Make `convert(vector)`, which turns each lane's value into another type."""
    lane = STORED_AS[c_type(element)]

    @_operation
    def convert(_typing: Any, vector: VectorType) -> Any:
        kind = VectorType(lane, vector.count)
        if isinstance(lane, types.Float):
            how = "sitofp"
        elif isinstance(vector.lane, types.Float):
            how = "fptosi"
        else:
            how = "zext" if getattr(vector.lane, "bitwidth", 1) < lane.bitwidth else "trunc"

        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return getattr(builder, how)(arguments[0], context.get_value_type(kind))

        return kind(vector), emit

    return convert


def reinterpreter(element: Any) -> Any:
    """Make `reinterpret(vector)`, which reads the same bits as lanes of another type."""
    lane = STORED_AS[c_type(element)]

    @_operation
    def reinterpret(_typing: Any, vector: VectorType) -> Any:
        kind = VectorType(lane, vector.count * vector.lane.bitwidth // lane.bitwidth)

        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return builder.bitcast(arguments[0], context.get_value_type(kind))

        return kind(vector), emit

    return reinterpret


def shuffler(order: list[int]) -> Any:
    """Make `shuffle(first, second)`, which picks these lanes from the two vectors joined."""

    @_operation
    def shuffle(_typing: Any, first: VectorType, second: VectorType) -> Any:
        def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return _shuffle(builder, arguments[0], arguments[1], order)

        return VectorType(first.lane, len(order))(first, second), emit

    return shuffle


@_operation
def select(_typing: Any, condition: VectorType, chosen: Any, other: Any) -> Any:
    """`chosen` in the lanes where the condition holds, and `other` in the rest."""
    kind = _vector_among((chosen, other))

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        yes, no = (
            _as_vector(context, builder, arguments[at], signature.args[at], kind) for at in (1, 2)
        )
        return builder.select(arguments[0], yes, no)

    return kind(condition, types.unliteral(chosen), types.unliteral(other)), emit


@_operation
def compress(_typing: Any, vector: VectorType, chosen: VectorType) -> Any:
    """The chosen lanes, moved to the front in order. Zeros follow them."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        kind = ir.VectorType(ir.IntType(vector.lane.bitwidth), vector.count)  # floats crash LLVM
        given = [builder.bitcast(arguments[0], kind), arguments[1], kind(None)]
        packed = _call(builder, f"llvm.experimental.vector.compress.{_suffix(kind)}", kind, given)
        return builder.bitcast(packed, arguments[0].type)

    return vector(vector, chosen), emit


@_operation
def lane(_typing: Any, vector: VectorType, index: Any) -> Any:
    """One lane, as a number."""
    result = types.int64 if isinstance(vector.lane, types.Integer) else vector.lane

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return context.cast(builder, builder.extract_element(*arguments), vector.lane, result)

    return result(vector, types.int64), emit


@_operation
def with_lane(_typing: Any, vector: VectorType, index: Any, number: Any) -> Any:
    """The vector with one lane replaced."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value = context.cast(builder, arguments[2], signature.args[2], vector.lane)
        return builder.insert_element(arguments[0], value, arguments[1])

    return vector(vector, types.int64, number), emit


@_operation
def lane_bits(_typing: Any, condition: VectorType) -> Any:
    """An integer whose bit i is set where lane i holds."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        bits = builder.zext(builder.bitcast(arguments[0], ir.IntType(condition.count)), WORD)
        if condition.count <= 8:
            return bits
        # An empty instruction stops LLVM from carrying the lanes on one by one instead.
        kept = builder.asm(ir.FunctionType(WORD, [WORD]), "", "=r,0", [bits], side_effect=False)
        kept.attributes.add("readnone")
        return kept

    return types.int64(condition), emit


@_operation
def total(_typing: Any, vector: VectorType) -> Any:
    """The sum of the lanes, added in the same order on every CPU."""

    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        value, count = arguments[0], vector.count
        add = builder.fadd if isinstance(vector.lane, types.Float) else builder.add
        while count > 1:
            count //= 2
            low = _shuffle(builder, value, value, list(range(count)))
            high = _shuffle(builder, value, value, list(range(count, 2 * count)))
            value = add(low, high)
        return builder.extract_element(value, _INDEX(0))

    return vector.lane(vector), emit


def _llvm_function(name: str, *flags: Any) -> Any:
    @_operation
    def apply(_typing: Any, value: Any) -> Any:
        def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            kind = arguments[0].type
            return _call(builder, f"llvm.{name}.{_suffix(kind)}", kind, [arguments[0], *flags])

        return types.unliteral(value)(types.unliteral(value)), emit

    return apply


# Each takes a vector or a number.
sqrt = _llvm_function("sqrt")
magnitude = _llvm_function("fabs")
nearest_whole = _llvm_function("rint")
count_ones = _llvm_function("ctpop")
trailing_zeros = _llvm_function("cttz", ir.IntType(1)(0))
leading_zeros = _llvm_function("ctlz", ir.IntType(1)(0))


@_operation
def shift_down(_typing: Any, word: Any, count: Any) -> Any:
    """`word >> count` with zeros shifted in."""
    return types.int64(types.int64, types.int64), lambda _c, builder, _s, pair: builder.lshr(*pair)


def _prefetcher(is_for_writing: bool) -> Any:
    @_operation
    def fetch(_typing: Any, span: SpanType, index: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            address = address_of(context, builder, span, arguments[0], arguments[1], size=0)
            keep_close, is_data = _INDEX(3), _INDEX(1)
            how = _INDEX(int(is_for_writing)), keep_close, is_data
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), [address, *how])

        return types.none(span, types.int64), emit

    return fetch


# Each starts bringing `span[index]` into the cache. Any index is safe.
prefetch, prefetch_to_write = _prefetcher(False), _prefetcher(True)

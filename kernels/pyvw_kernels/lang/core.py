"""Decorators for kernel functions, and how Numba sees a `Span` and a `Record`.

Every integer read from memory becomes a 64-bit signed one, and a store narrows it again. So
kernels never meet Numba's rule that turns mixed signedness into floats.
"""

import ctypes
import inspect
import operator
from collections.abc import Callable
from typing import Any, TypeVar, get_args, get_origin

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from pyvw_kernels.memory import CHECKED, Record, Span, c_type

F = TypeVar("F", bound=Callable[..., Any])

BYTE, WORD = ir.IntType(8), ir.IntType(64)
f32: Callable[[float], float] = numba.float32
f64: Callable[[float], float] = numba.float64

_ANYWHERE = ""  # see `_within`
_OPTIONS = {
    "error_model": "numpy",
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "_nrt": False,
}


def inline(function: F) -> F:
    """A kernel function that is merged into its callers."""
    return _compiled(function, forceinline=True)


def routine(function: F) -> F:
    """A kernel function that may stay a call: for long or rarely used code."""
    return _compiled(function)


def export(function: F) -> F:
    """A kernel function that the driver calls. It returns an integer or nothing."""
    kernel = _compiled(function)
    kernel.is_exported = True
    return kernel


def _compiled(function: Callable[..., Any], **options: bool) -> Any:
    annotations = [p.annotation for p in inspect.signature(function).parameters.values()]
    # Rewrites slow compiling, but only they drop the code for an argument that is None.
    options["no_rewrites"] = not any(type(None) in get_args(kind) for kind in annotations)
    kernel = numba.njit(**_OPTIONS, **options)(function)
    call_template = kernel.get_call_template

    # Numba would compile the function again for each literal argument that it meets.
    def by_annotation(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        plain = (
            types.int64 if annotation is int else types.unliteral(argument)
            for annotation, argument in zip(annotations, arguments, strict=True)
        )
        return call_template(tuple(plain), keywords)

    kernel.get_call_template = by_annotation
    return kernel


class SpanType(types.Type):
    def __init__(self, element: Any) -> None:
        self.element = c_type(element)
        self.region = _ANYWHERE if issubclass(self.element, Record) else "numbers"
        super().__init__(f"Span_{self.element.__name__}")


class RecordType(types.Type):
    def __init__(self, record: Any) -> None:
        self.record = record
        super().__init__(f"{record.__module__}.{record.__name__}")


@register_model(SpanType)
class _SpanModel(models.StructModel):
    def __init__(self, manager: Any, span: SpanType) -> None:
        super().__init__(manager, span, [("address", types.voidptr), ("length", types.int64)])


register_model(RecordType)(models.OpaqueModel)

STORED_AS = {
    ctypes.c_uint8: types.uint8,
    ctypes.c_uint32: types.uint32,
    ctypes.c_int32: types.int32,
    ctypes.c_int64: types.int64,
    ctypes.c_float: types.float32,
    ctypes.c_double: types.float64,
}


def numba_type(annotation: Any) -> Any:
    """The type that a kernel sees for an annotated argument, field or element."""
    if get_origin(annotation) is Span:
        return SpanType(get_args(annotation)[0])
    if c_type(annotation) is ctypes.c_void_p:
        return RecordType(get_args(annotation)[0])
    kind = {int: ctypes.c_int64, float: ctypes.c_double}.get(annotation, c_type(annotation))
    if issubclass(kind, Record):
        return RecordType(kind)
    return types.int64 if isinstance(STORED_AS[kind], types.Integer) else STORED_AS[kind]


def address_of(
    context: Any, builder: Any, kind: SpanType, span: Any, index: Any, size: int | None = None
) -> Any:
    """The address of `span[index]`. The checked build makes sure `size` bytes there are inside."""
    item_size = ctypes.sizeof(kind.element)
    if CHECKED and size != 0:
        items = WORD(-(-(size or item_size) // item_size))
        last = builder.sub(builder.extract_value(span, 1), items)
        outside = builder.or_(
            builder.icmp_signed("<", index, WORD(0)), builder.icmp_signed(">", index, last)
        )
        with cgutils.if_unlikely(builder, outside):
            context.call_conv.return_user_exc(builder, IndexError)
    return builder.gep(builder.extract_value(span, 0), [builder.mul(index, WORD(item_size))])


def constant_span(element: Any, values: list[Any]) -> Any:
    """Make a function of no arguments that gives a read-only span of these values."""
    kind = SpanType(element)

    def emit(context: Any, builder: Any, *_: Any) -> Any:
        content = bytes((kind.element * len(values))(*values))
        address = context.insert_const_bytes(builder.module, content)
        address = builder.bitcast(address, cgutils.voidptr_t)
        return cgutils.make_anonymous_struct(builder, [address, WORD(len(values))])

    return intrinsic(lambda _typing: (kind(), emit))


@intrinsic
def onward(_typing: Any, span: SpanType, _start: Any) -> Any:
    """The rest of a span, from this index."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        whole, start = arguments
        address = address_of(context, builder, span, whole, start)
        length = builder.sub(builder.extract_value(whole, 1), start)
        return cgutils.make_anonymous_struct(builder, [address, length])

    return span(span, types.int64), emit


@intrinsic
def call(_typing: Any, _code: Any, _state: Any, records: Any) -> Any:
    """Call the exported function at an address, with its own record and then these."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        pointer = cgutils.voidptr_t
        # Numba's convention: a status, with the result and any exception passed by reference.
        given = [builder.bitcast(cgutils.alloca_once(builder, WORD), pointer) for _ in range(2)]
        given.append(builder.inttoptr(arguments[1], pointer))
        given += cgutils.unpack_tuple(builder, arguments[2])
        kind = ir.FunctionType(ir.IntType(32), [pointer] * len(given))
        status = builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), given)
        if CHECKED:
            with cgutils.if_unlikely(builder, builder.icmp_signed(">", status, status.type(0))):
                context.call_conv.return_user_exc(builder, IndexError)

    return types.none(types.int64, types.int64, records), emit


def load_from(builder: Any, address: Any, kind: Any, region: str) -> Any:
    return _within(region, builder.load(builder.bitcast(address, kind.as_pointer()), align=1))


def store_to(builder: Any, address: Any, value: Any, region: str) -> None:
    pointer = builder.bitcast(address, value.type.as_pointer())
    _within(region, builder.store(value, pointer, align=1))


def _within(region: str, access: Any) -> Any:
    """Promise LLVM that regions never overlap, so that it may keep fields in registers.

    Each field of each record is a region, and all spans of numbers are one more. So one call must
    not see the same memory both as records and as numbers.
    """
    if region != _ANYWHERE:
        node = access.module.add_metadata
        kind = node([region, node(["pyvw"]), WORD(0)])
        access.set_metadata("tbaa", node([kind, kind, WORD(0)]))
    return access


def _read(context: Any, builder: Any, address: Any, kind: Any, region: str) -> Any:
    if issubclass(kind, Record):
        return address
    value = load_from(builder, address, context.get_value_type(STORED_AS[kind]), region)
    return context.cast(builder, value, STORED_AS[kind], numba_type(kind))


def _write(
    context: Any, builder: Any, address: Any, kind: Any, value: Any, given: Any, region: str
) -> None:
    if issubclass(kind, Record):
        whole = load_from(builder, value, ir.ArrayType(BYTE, ctypes.sizeof(kind)), _ANYWHERE)
        store_to(builder, address, whole, _ANYWHERE)
    else:
        store_to(builder, address, context.cast(builder, value, given, STORED_AS[kind]), region)


def _typing(operation: Any) -> Callable[[F], F]:
    """Register how `operation` is typed when its first argument is a span."""

    def register(signature_for: F) -> F:
        @templates.infer_global(operation)
        class Template(templates.AbstractTemplate):
            def generic(self, arguments: tuple[Any, ...], _keywords: Any) -> Any:
                return signature_for(*arguments) if isinstance(arguments[0], SpanType) else None

        return signature_for

    return register


@_typing(operator.getitem)
def _getitem_signature(span: SpanType, index: Any) -> Any:
    if isinstance(index, (types.Integer, types.Boolean)):
        return numba_type(span.element)(span, types.int64)
    return None


@_typing(operator.setitem)
def _setitem_signature(span: SpanType, _index: Any, value: Any) -> Any:
    return types.none(span, types.int64, types.unliteral(value))


@_typing(len)
def _len_signature(span: SpanType) -> Any:
    return types.int64(span)


@lower_builtin(operator.getitem, SpanType, types.int64)
def _getitem(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.args[0]
    address = address_of(context, builder, kind, *arguments)
    return _read(context, builder, address, kind.element, kind.region)


@lower_builtin(operator.setitem, SpanType, types.int64, types.Any)
def _setitem(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.args[0]
    address = address_of(context, builder, kind, arguments[0], arguments[1])
    _write(context, builder, address, kind.element, arguments[2], signature.args[2], kind.region)
    return context.get_dummy_value()


@lower_builtin(len, SpanType)
def _len(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


@templates.infer_getattr
class _RecordFields(templates.AttributeTemplate):
    key = RecordType

    def generic_resolve(self, kind: RecordType, field: str) -> Any:
        annotation = kind.record.__annotations__.get(field)
        return annotation and numba_type(annotation)


@lower_getattr_generic(RecordType)
def _getattr(context: Any, builder: Any, kind: RecordType, record: Any, field: str) -> Any:
    annotation = kind.record.__annotations__[field]
    if get_origin(annotation) is not Span and c_type(annotation) is not ctypes.c_void_p:
        address = builder.gep(record, [WORD(getattr(kind.record, field).offset)])
        return _read(context, builder, address, c_type(annotation), f"{kind}.{field}")
    address = builder.gep(record, [WORD(getattr(kind.record, f"_{field}").offset)])
    span = load_from(builder, address, context.get_value_type(numba_type(annotation)), _ANYWHERE)
    # No kernel repoints a span or a reference, so LLVM may keep it in a register across stores.
    span.set_metadata("invariant.load", builder.module.add_metadata([]))
    return span


@lower_setattr_generic(RecordType)
def _setattr(context: Any, builder: Any, signature: Any, arguments: Any, field: str) -> None:
    record = signature.args[0].record
    address = builder.gep(arguments[0], [WORD(getattr(record, field).offset)])
    kind = c_type(record.__annotations__[field])
    region = f"{signature.args[0]}.{field}"
    _write(context, builder, address, kind, arguments[1], signature.args[1], region)

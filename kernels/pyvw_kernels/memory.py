"""Spans and records: memory that the driver owns and a kernel works on, declared once for both."""

import ctypes
import mmap
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar, get_args, get_origin

U8 = Annotated[int, ctypes.c_uint8]
U32 = Annotated[int, ctypes.c_uint32]
I32 = Annotated[int, ctypes.c_int32]
I64 = Annotated[int, ctypes.c_int64]
F32 = Annotated[float, ctypes.c_float]
F64 = Annotated[float, ctypes.c_double]

# The build for tests: every access is bounds-checked, and every span ends at a guard page.
CHECKED = bool(os.environ.get("PYVW_CHECKED"))

T = TypeVar("T")
# A field that points at another record. Only the driver sets one.
Ref = Annotated[T, ctypes.c_void_p]


def c_type(element: Any) -> Any:
    """The ctypes type behind `U32` and its kin, or behind a record class."""
    return getattr(element, "__metadata__", (element,))[0]


class Span(Generic[T]):
    """A flat array. A new one is zeroed, and takes memory only where it is written."""

    def __init__(self, element: Any, length: int = 0, over: Any = None) -> None:
        """Allocate `length` elements, or view those of the writable buffer `over`."""
        self.element = element
        self.item_size = ctypes.sizeof(c_type(element))
        self.memory = _allocate(length * self.item_size) if over is None else over
        self.bytes = memoryview(self.memory).cast("B")
        self._items = (c_type(element) * (len(self.bytes) // self.item_size)).from_buffer(
            self.bytes
        )
        self.address, self.length = ctypes.addressof(self._items), len(self._items)

    @staticmethod
    def of(element: Any, values: Iterable[Any]) -> "Span[Any]":
        items = list(values)
        span: Span[Any] = Span(element, len(items))
        span._items[:] = items
        return span

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> T:
        return self._items[index]

    def __setitem__(self, index: int, value: T) -> None:
        self._items[index] = value

    def first(self, count: int) -> memoryview:
        """The bytes of the first `count` elements."""
        return self.bytes[: count * self.item_size]


def _allocate(size: int) -> Any:
    if size == 0:
        return bytearray()
    try:
        pages = mmap.mmap(-1, size + CHECKED * (-size % mmap.PAGESIZE + mmap.PAGESIZE), _PRIVATE)
    except (OSError, OverflowError) as error:
        raise MemoryError from error
    if not CHECKED:
        return pages
    guard = len(pages) - mmap.PAGESIZE
    guard_page = ctypes.byref(ctypes.c_char.from_buffer(pages, guard))
    ctypes.CDLL(None).mprotect(guard_page, ctypes.c_size_t(mmap.PAGESIZE), 0)
    return memoryview(pages)[guard - size : guard]


_PRIVATE = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS


class _SpanField:
    """Keeps a record's span alive, and its address and length where a kernel finds them."""

    def __init__(self, name: str, element: Any) -> None:
        self.name, self.element = name, element

    def __get__(self, record: Any, _owner: type) -> Span[Any]:
        if self.name not in record.__dict__:
            record.__dict__[self.name] = Span(self.element)
        return record.__dict__[self.name]

    def __set__(self, record: Any, span: Span[Any]) -> None:
        if span.element != self.element:
            raise TypeError(f"{self.name} holds {self.element}, not {span.element}")
        record.__dict__[self.name] = span
        setattr(record, f"_{self.name}", (span.address, len(span)))


class _RefField:
    """Keeps the record that a field points at alive. Reading one that is not set makes it."""

    def __init__(self, name: str, kind: type) -> None:
        self.name, self.kind = name, kind

    def __get__(self, record: Any, _owner: type) -> Any:
        if self.name not in record.__dict__:
            self.__set__(record, self.kind())
        return record.__dict__[self.name]

    def __set__(self, record: Any, target: Any) -> None:
        record.__dict__[self.name] = target
        setattr(record, f"_{self.name}", ctypes.addressof(target))


if TYPE_CHECKING:
    from _ctypes import _PyCStructType as _StructureType
else:
    _StructureType = type(ctypes.Structure)


class _RecordType(_StructureType):
    def __init__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> None:
        super().__init__(name, bases, body)
        fields: list[tuple[str, Any]] = []
        for field, kind in getattr(cls, "__annotations__", {}).items():
            if get_origin(kind) is Span:
                setattr(cls, field, _SpanField(field, get_args(kind)[0]))
                fields.append((f"_{field}", ctypes.c_int64 * 2))
            elif c_type(kind) is ctypes.c_void_p:
                setattr(cls, field, _RefField(field, get_args(kind)[0]))
                fields.append((f"_{field}", ctypes.c_void_p))
            else:
                fields.append((field, c_type(kind)))
        cls._fields_ = fields


class Record(ctypes.Structure, metaclass=_RecordType):
    """A C struct of annotated numbers and spans. Kernels take it by reference."""

    def reserve(self, **lengths: int) -> None:
        """Replace each of these spans that is too short with a new, zeroed one."""
        spans = self.__dict__  # the daemon gets here many times for each line
        for name, length in lengths.items():
            span = spans[name] if name in spans else getattr(self, name)
            if span.length < length:
                setattr(self, name, Span(span.element, length))

"""Loads compiled units, and calls their functions."""

import contextlib
import ctypes
import threading
from typing import Any

from pyvw_cli.core import messages
from pyvw_cli.core.native import shipped, store
from pyvw_cli.core.native.opening import AddressFinder, open_file, open_object
from pyvw_kernels.memory import I64, Span, c_type
from pyvw_kernels.records.calls import MAX_WORDS, VARYING, Call

_address_finders: dict[str, AddressFinder] = {}
# The collector may finish a forgotten `Workspace` at any time, even in the middle of `load`.
_lock = threading.RLock()


class PreparedCall:
    """For another kernel to make. It keeps its arguments alive, and whatever is added to `kept`."""

    def __init__(self, code: int, arguments: tuple[Any, ...]) -> None:
        self.kept, words = list(arguments), list[int]()
        for argument in arguments:
            if isinstance(argument, Span):
                words += argument.address, argument.length
            else:
                words.append(argument if isinstance(argument, int) else ctypes.addressof(argument))
        assert len(words) <= MAX_WORDS
        words += [0] * (MAX_WORDS - len(words)) + [VARYING]
        self.record = Call(code=code, varying=words.index(VARYING), words=Span.of(I64, words))


class Kernel:
    """An exported function, named as `unit.function`. A call releases the GIL."""

    def __init__(self, name: str) -> None:
        self.unit, _, self.name = name.rpartition(".")
        self._function: Any = None

    def __call__(self, *arguments: Any) -> int:
        if self._function is None:
            self._function = self._bind(arguments)
        flat: list[Any] = []
        for argument in arguments:
            if isinstance(argument, Span):
                flat += argument.address, argument.length
            else:
                flat.append(argument)
        # Numba's convention: a status, with the result and any exception passed by reference.
        result = ctypes.c_int64()
        if self._function(result, ctypes.c_int64(), *flat) > 0:
            raise IndexError(f"{self.unit}.{self.name} reached outside a span")
        return result.value

    def prepare(self, *arguments: Any) -> PreparedCall:
        """One of the arguments may be `VARYING`, and none a float."""
        code = ctypes.cast(self._bind(arguments), ctypes.c_void_p).value
        return PreparedCall(code or 0, arguments)

    def _bind(self, arguments: tuple[Any, ...]) -> Any:
        load(self.unit)
        words = ["pyvw", self.name]
        kinds: list[Any] = [ctypes.POINTER(ctypes.c_int64)] * 2
        for argument in arguments:
            if isinstance(argument, Span):
                words.append(f"Span_{c_type(argument.element).__name__}")
                kinds += ctypes.c_void_p, ctypes.c_int64
            elif isinstance(argument, int):
                words.append("int")
                kinds.append(ctypes.c_int64)
            else:
                words.append(type(argument).__name__)
                is_float = isinstance(argument, float)
                kinds.append(ctypes.c_double if is_float else ctypes.POINTER(type(argument)))
        address = _address_finders[self.unit]("__".join(words))
        if not address:
            raise TypeError(f"{self.unit} exports no {self.name}({', '.join(words[2:])})")
        return ctypes.CFUNCTYPE(ctypes.c_int32, *kinds)(address)


def address(kernel: str, records: tuple[type, ...]) -> int:
    """Of the exported function that takes these records, or 0 if there is none."""
    unit, _, name = kernel.rpartition(".")
    load(unit)
    return _address_finders[unit]("__".join(("pyvw", name, *(r.__name__ for r in records))))


def load(*units: str) -> None:
    """Make these units ready. Naming them together lets the missing ones compile in parallel."""
    if all(unit in _address_finders for unit in units):
        return
    with _lock:
        missing = [u for u in dict.fromkeys(units) if u not in _address_finders and not _open(u)]
        if not missing:
            return
        from pyvw_cli.core.native.build import build

        messages.inform("compiling kernels for this machine (first use only)")
        for unit, code in build(missing).items():
            if not _open(unit):
                _address_finders[unit] = open_object(code)


def _open(unit: str) -> bool:
    for source in (shipped, store):
        for path in source.find(unit):
            with contextlib.suppress(OSError):  # such as a library that needs a later libc
                _address_finders[unit] = open_file(path)
                return True
    return False

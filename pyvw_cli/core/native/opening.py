"""Brings machine code into this process. Each way returns a finder of its symbols' addresses."""

import ctypes
from collections.abc import Callable

AddressFinder = Callable[[str], int]  # 0 for a missing symbol


def open_file(path: str) -> AddressFinder:
    if not path.endswith(".so"):
        with open(path, "rb") as file:
            return open_object(file.read())
    library = ctypes.CDLL(path)
    return lambda symbol: ctypes.cast(getattr(library, symbol, 0), ctypes.c_void_p).value or 0


def open_object(code: bytes) -> AddressFinder:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_default_triple().create_target_machine()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine.get_function_address

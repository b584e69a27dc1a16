"""Compiles units to object code. It runs as a process of its own, since Numba takes 150 MB.

A request is a unit's name and then CPUs, oldest first: the arguments, or each line of standard
input. The answer is a line of `object-code` and then a file for each CPU, in hexadecimal. A unit
without vectors skips the last of several CPUs, which adds only wider ones.
"""

import ctypes
import gc
import importlib
import inspect
import os
import re
import sys
import traceback
from collections.abc import Iterator
from typing import Any, get_args, get_origin

import llvmlite.binding as llvm

from pyvw_cli.core.native.levels import AVX512_LEVEL
from pyvw_kernels.memory import Span, c_type

_COMPRESS = "+avx512vbmi2"


def target_machine(cpu: str) -> llvm.TargetMachine:
    """For an LLVM CPU name, or `native` for this machine."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    llvm.initialize_native_asmparser()
    cpu, features = _described(cpu)
    if _COMPRESS in features:  # on most such CPUs, single loads and stores are faster
        features += ",+prefer-no-gather,+prefer-no-scatter"
    return llvm.Target.from_default_triple().create_target_machine(
        cpu=cpu, features=features, opt=3, reloc="pic", codemodel="small"
    )


def _described(cpu: str) -> tuple[str, str]:
    """Its name, and features that include any that the kernels ask about."""
    if cpu == "native":
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    return cpu, _COMPRESS * (cpu == AVX512_LEVEL)


def compile_unit(unit: str, cpus: list[str]) -> Iterator[bytes]:
    portable = _lower_unit(unit)
    if len(cpus) > 1 and not re.search(r"<\d+ x ", str(portable)):
        cpus = cpus[:-1]
    for cpu in cpus:
        module, machine = portable.clone(), target_machine(cpu)
        has_compress = int(_COMPRESS in _described(cpu)[1])
        module.link_in(llvm.parse_assembly(f"@pyvw_has_compress = constant i8 {has_compress}"))
        module.get_global_variable("pyvw_has_compress").linkage = "internal"
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        passes = llvm.create_pass_builder(machine, tuning)
        passes.getModulePassManager().run(module, passes)
        _check_symbols(unit, module)
        yield machine.emit_object(module)


def _lower_unit(unit: str) -> Any:
    """The unit as LLVM code that suits any CPU. This is most of the work."""
    module = llvm.parse_assembly("")
    exported = set()
    for name, kernel in vars(importlib.import_module(f"pyvw_kernels.{unit}")).items():
        if getattr(kernel, "is_exported", False):
            symbol, part = _lower(name, kernel)
            exported.add(symbol)
            module.link_in(part)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in exported:
            value.linkage = "internal"  # lets LLVM drop Numba's unused helpers
    return module


def _lower(name: str, kernel: Any) -> tuple[str, Any]:
    """The kernel as LLVM code. Its symbol spells out its arguments, so a wrong call finds none."""
    from pyvw_kernels.lang.core import numba_type

    kinds = [p.annotation for p in inspect.signature(kernel.py_func).parameters.values()]
    signature = tuple(map(numba_type, kinds))
    kernel.compile(signature)
    compiled = kernel.overloads[signature]
    words = (
        f"Span_{c_type(get_args(kind)[0]).__name__}" if get_origin(kind) is Span else kind.__name__
        for kind in kinds
    )
    symbol = "__".join(("pyvw", name, *words))
    part = llvm.parse_assembly(compiled.library.get_llvm_str())
    for value in (*part.functions, *part.global_variables):
        if value.name == compiled.fndesc.mangled_name:
            value.name = symbol
        elif not value.is_declaration:
            value.linkage = "internal"
    return symbol, part


def _check_symbols(unit: str, module: Any) -> None:
    """A symbol that only Numba's runtime has would crash the process that loads the code."""
    process = ctypes.CDLL(None)
    for function in module.functions:
        is_needed = function.is_declaration and not function.name.startswith("llvm.")
        if is_needed and (function.name.startswith("Py") or not hasattr(process, function.name)):
            raise RuntimeError(f"{unit} calls {function.name}, which is not in the C library")


def _start_numba() -> None:
    # The whole unit is optimised once, above. Numba would do it again for every function.
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]
    os.environ.update(NUMBA_OPT="0", NUMBA_LOOP_VECTORIZE="0", OPENBLAS_NUM_THREADS="1")
    os.environ.update(NUMBA_DISABLE_INTEL_SVML="1")  # a library that the code could not count on
    sys.modules["scipy"] = None  # type: ignore[assignment]  # Numba imports it if it can
    gc.disable()
    # Loops over a vector's lanes are unrolled. Unrolling others only makes compiling slow.
    for option in ("-unroll-runtime=false", "-unroll-allow-partial=false"):
        llvm.set_option("pyvw", option)

    from numba import njit
    from numba.core.codegen import JITCodeLibrary, JITCPUCodegen

    # Nothing runs in this process, so spare Numba making machine code for every function.
    JITCodeLibrary._finalize_specific = JITCodeLibrary._optimize_functions = lambda *_: None
    JITCPUCodegen.set_env = lambda *_: None
    njit("int64(int64)", no_cpython_wrapper=True)(lambda n: n + 1)  # loads the rest of Numba


def _answer(unit: str, *cpus: str) -> None:
    """In a fork, since what Numba has compiled before can change how it types the next."""
    if child := os.fork():
        if os.waitpid(child, 0)[1]:
            os._exit(1)
        return
    try:
        codes = [code.hex() for code in compile_unit(unit, list(cpus or ["native"]))]
        print("\nobject-code", *codes, flush=True)
        os._exit(0)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


if __name__ == "__main__":
    _start_numba()
    for request in [sys.argv[1:]] if sys.argv[1:] else map(str.split, sys.stdin):
        _answer(*request)
    os._exit(0)

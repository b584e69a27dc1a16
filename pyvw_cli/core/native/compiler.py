"""Compiles a unit to object code. It runs as a process of its own, since Numba takes 150 MB.

It takes the unit's name, and writes the code to standard output.
"""

import ctypes
import gc
import importlib
import inspect
import os
import sys
from typing import Any, get_args, get_origin

import llvmlite.binding as llvm

from pyvw_kernels.memory import Span, c_type


def target_machine() -> llvm.TargetMachine:
    """This CPU, or the one that PYVW_CPU names, such as `generic`."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    chosen = os.environ.get("PYVW_CPU")
    return llvm.Target.from_default_triple().create_target_machine(
        cpu=chosen or llvm.get_host_cpu_name(),
        features="" if chosen else llvm.get_host_cpu_features().flatten(),
        opt=3,
        reloc="pic",
        codemodel="small",
    )


def compile_unit(unit: str) -> bytes:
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
    machine = target_machine()
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    _check_symbols(unit, module)
    return machine.emit_object(module)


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


def _main(unit: str) -> None:
    # The whole unit is optimised once, above. Numba would do it again for every function.
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]
    os.environ.update(NUMBA_OPT="0", NUMBA_LOOP_VECTORIZE="0", OPENBLAS_NUM_THREADS="1")
    sys.modules["scipy"] = None  # type: ignore[assignment]  # Numba imports it if it can
    gc.disable()
    # Loops over a vector's lanes are unrolled. Unrolling others only makes compiling slow.
    for option in ("-unroll-runtime=false", "-unroll-allow-partial=false"):
        llvm.set_option("pyvw", option)
    sys.stdout.buffer.write(compile_unit(unit))
    sys.stdout.buffer.flush()
    os._exit(0)


if __name__ == "__main__":
    _main(sys.argv[1])

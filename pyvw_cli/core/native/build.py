"""Drives the compiler processes, and links and stores what they make."""

import contextlib
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.machine import core_count
from pyvw_cli.core.native import store

_COMPILER = "pyvw_cli.core.native.compiler"


def build(units: list[str]) -> dict[str, bytes]:
    """Compile on several cores. Returns each unit's object code, whether or not it was stored."""
    compilers: list[subprocess.Popen[bytes]] = []

    def make(unit: str) -> bytes:
        # A process for each unit: what Numba has compiled before can change how it types the next.
        pipe, command = subprocess.PIPE, [sys.executable, "-P", "-m", _COMPILER, unit]
        compiler = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe)
        compilers.append(compiler)
        code, log = compiler.communicate()
        if compiler.returncode:
            cause = log.decode(errors="replace").strip().rpartition("\n")[2] or "the compiler died"
            raise DataError(
                f"cannot compile the kernel '{unit}': {cause}\n"
                f"for details: {sys.executable} -m {_COMPILER} {unit} >/dev/null"
            )
        _store(unit, code)
        return code

    with ThreadPoolExecutor(min(core_count(), 4)) as threads:
        try:
            return dict(zip(units, threads.map(make, units), strict=True))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            for compiler in compilers:
                compiler.kill()


def _store(unit: str, code: bytes) -> None:
    """A shared library loads 40 ms sooner than an object file, but needs a linker to make."""
    with contextlib.suppress(OSError, subprocess.CalledProcessError):
        store.keep(unit, code, ".o")
        with tempfile.TemporaryDirectory() as scratch:
            source, library = os.path.join(scratch, "unit.o"), os.path.join(scratch, "unit.so")
            with open(source, "wb") as file:
                file.write(code)
            link = ["cc", "-shared", "-o", library, source, "-lm"]
            subprocess.run(link, check=True, capture_output=True, stdin=subprocess.DEVNULL)
            with open(library, "rb") as file:
                store.keep(unit, file.read(), ".so")

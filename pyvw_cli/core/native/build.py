"""Drives the compiler processes, and links what they make."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.machine import core_count
from pyvw_cli.core.native import store

T = TypeVar("T")

_COMPILER = "pyvw_cli.core.native.compiler"
_MAX_COMPILERS = 4  # each takes up to 300 MB


def build(units: list[str]) -> dict[str, bytes]:
    """Compile for this machine. Returns each unit's object code, whether or not it was stored."""

    def keep(unit: str, codes: list[bytes]) -> bytes:
        with contextlib.suppress(OSError):
            store.keep(unit, codes[0], ".o")
            if library := link(codes[0]):
                store.keep(unit, library, ".so")
        return codes[0]

    return compile_units(units, [os.environ.get("PYVW_CPU") or "native"], keep)


def compile_units(
    units: list[str], cpus: list[str], use: Callable[[str, list[bytes]], T]
) -> dict[str, T]:
    """Compile on several cores. `use` gets a unit's code for each CPU that it needs."""
    compilers: dict[int, _Compiler] = {}

    def make(unit: str) -> T:
        thread = threading.get_ident()
        if thread not in compilers:
            compilers[thread] = _Compiler()
        return use(unit, compilers[thread].compile(unit, cpus))

    threads = ThreadPoolExecutor(min(core_count(), _MAX_COMPILERS))
    try:
        return dict(zip(units, threads.map(make, units), strict=True))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for compiler in list(compilers.values()):
            compiler.kill()
        threads.shutdown()
        for compiler in compilers.values():
            compiler.process.communicate()


def link(code: bytes) -> bytes | None:
    """A shared library loads 40 ms sooner than an object file, but needs a linker to make."""
    with (
        contextlib.suppress(OSError, subprocess.CalledProcessError),
        tempfile.TemporaryDirectory() as scratch,
    ):
        source, library = os.path.join(scratch, "unit.o"), os.path.join(scratch, "unit.so")
        with open(source, "wb") as file:
            file.write(code)
        command = ["cc", "-shared", "-o", library, source, "-lm"]
        subprocess.run(command, check=True, capture_output=True, stdin=subprocess.DEVNULL)
        with open(library, "rb") as file:
            return file.read()
    return None


class _Compiler:
    """A process that imports Numba once, and then compiles one unit after another."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", _COMPILER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            process_group=0,  # so that its forks can be killed with it
        )

    def compile(self, unit: str, cpus: list[str]) -> list[bytes]:
        assert self.process.stdin and self.process.stdout
        with contextlib.suppress(BrokenPipeError):
            os.write(self.process.stdin.fileno(), " ".join([unit, *cpus]).encode() + b"\n")
        cause = "the compiler died"
        for line in self.process.stdout:
            text = line.decode(errors="replace").strip()
            if text.startswith("object-code "):
                return [bytes.fromhex(code) for code in text.split()[1:]]
            cause = text or cause
        raise DataError(
            f"cannot compile the kernel '{unit}': {cause}\n"
            f"for details: {sys.executable} -m {_COMPILER} {unit} >/dev/null"
        )

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            os.killpg(self.process.pid, signal.SIGKILL)

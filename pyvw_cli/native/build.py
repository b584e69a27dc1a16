"""Drives the compiler processes, and links and stores what they make."""

import contextlib
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

from pyvw_cli.errors import DataError
from pyvw_cli.machine import core_count
from pyvw_cli.native import store


def build(units: list[str]) -> dict[str, bytes]:
    """Compile on several cores. Gives each unit's object code, whether or not it was stored."""
    waiting, built = list(units), dict[str, bytes]()
    command = [sys.executable, "-P", "-m", "pyvw_cli.native.compiler"]
    pipe = subprocess.PIPE
    compilers = [
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
        for _ in range(min(len(units), core_count(), 4))
    ]

    def feed(compiler: subprocess.Popen[bytes]) -> None:
        with contextlib.suppress(IndexError):
            while unit := waiting.pop(0):
                built[unit] = _compile(compiler, unit)
                _store(unit, built[unit])

    with ThreadPoolExecutor(len(compilers)) as threads:
        try:
            list(threads.map(feed, compilers))
        finally:
            for compiler in compilers:
                compiler.kill()
                compiler.wait()
    return built


def _compile(compiler: subprocess.Popen[bytes], unit: str) -> bytes:
    assert compiler.stdin and compiler.stdout and compiler.stderr
    with contextlib.suppress(BrokenPipeError):
        os.write(compiler.stdin.fileno(), f"{unit}\n".encode())
    size = int.from_bytes(compiler.stdout.read(8), "little")
    code = compiler.stdout.read(size)
    if size == 0 or len(code) < size:
        lines = compiler.stderr.read().decode(errors="replace").strip().splitlines()
        raise DataError(
            f"cannot compile the kernel '{unit}': {lines[-1] if lines else 'the compiler died'}\n"
            f"for details: echo {unit} | {sys.executable} -m pyvw_cli.native.compiler >/dev/null"
        )
    return code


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

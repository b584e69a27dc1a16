"""Compiles every unit for a wheel. It takes the folder that becomes `shipped.FOLDER`."""

import platform
import sys
from pathlib import Path

import llvmlite.binding as llvm

from pyvw_cli.core.native import build, compiler, levels, shipped, store


def compile_all(folder: Path) -> None:
    """Leaves the folder empty on a kind of machine that has no levels."""
    cpus = levels.LEVELS.get(platform.machine())
    if not cpus:
        return
    if platform.machine() == "x86_64":
        machine, probe = compiler.target_machine("x86-64"), llvm.parse_assembly(levels.PROBE)
        probe.triple = machine.triple
        _write(folder / shipped.PROBE, machine.emit_object(probe))

    def write_levels(unit: str, codes: list[bytes]) -> None:
        for cpu, code in zip(cpus, codes, strict=False):
            _write(folder / cpu / unit, code)

    build.compile_units(store.all_units(), cpus, write_levels)


def _write(stem: Path, code: bytes) -> None:
    library = build.link(code)
    stem.parent.mkdir(parents=True, exist_ok=True)
    Path(f"{stem}.so" if library else f"{stem}.o").write_bytes(library or code)


if __name__ == "__main__":
    compile_all(Path(sys.argv[1]))

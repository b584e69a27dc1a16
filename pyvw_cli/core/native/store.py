"""The folder of compiled kernels.

A unit is a module of `pyvw_kernels` that exports functions. Its file is named
`UNIT-KEY-CHECKSUM.so` or `.o`: the key covers all that the code depends on, and the checksum
covers the key and the code, so that a damaged or misplaced file is never loaded.
"""

import contextlib
import functools
import os
import re
import sys
import zlib
from importlib.machinery import PathFinder

import pyvw_kernels
from pyvw_kernels.memory import CHECKED

_KERNELS = os.path.dirname(pyvw_kernels.__file__)
_COMPILER = os.path.join(os.path.dirname(__file__), "compiler.py")
_IMPORT = re.compile(rb"\nfrom pyvw_kernels\.([\w.]+) import (\w*)")


def folder() -> str:
    cache_home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.abspath(os.environ.get("PYVW_CACHE_DIR") or os.path.join(cache_home, "pyvw"))


def all_units() -> list[str]:
    modules = (
        os.path.relpath(os.path.join(parent, name[:-3]), _KERNELS).replace(os.sep, ".")
        for parent, _, names in os.walk(_KERNELS)
        for name in names
        if name.endswith(".py")
    )
    return sorted(unit for unit in modules if re.search(rb"\n@export\n|= export\(", _source(unit)))


def find(unit: str) -> list[str]:
    """The unit's intact files, a shared library before an object file."""
    prefix, home = _prefix(unit), folder()
    try:
        names = [name for name in os.listdir(home) if name.startswith(prefix) and _is_private(home)]
        paths = (os.path.join(home, name) for name in sorted(names, key=lambda n: n[-2:] != "so"))
        return [path for path in paths if _is_intact(unit, path)]
    except OSError:
        return []


def keep(unit: str, code: bytes, suffix: str) -> None:
    from pyvw_cli.core.files import Output

    os.makedirs(folder(), mode=0o700, exist_ok=True)
    if not _is_private(folder()):
        raise PermissionError(f"{folder()} is open to other users")
    path = os.path.join(folder(), _name(unit, code, suffix))
    with contextlib.suppress(FileNotFoundError):
        if not _is_intact(unit, path):
            os.unlink(path)  # whatever it is, write neither through it nor with its permissions
    with Output(path, mode=0o600) as output:
        output.write(code)


def _is_intact(unit: str, path: str) -> bool:
    if not os.path.isfile(path) or not _is_private(path) or not os.access(path, os.R_OK):
        return False
    return os.path.basename(path) == _name(unit, _read(path), os.path.splitext(path)[1])


def _is_private(path: str) -> bool:
    """Stored code runs with the user's rights, so nobody else may be able to write it."""
    status = os.stat(path)
    return status.st_uid in (os.geteuid(), 0) and not status.st_mode & 0o002


def _name(unit: str, code: bytes, suffix: str) -> str:
    prefix = _prefix(unit)
    return f"{prefix}{zlib.crc32(code, zlib.crc32((prefix + suffix).encode())):08x}{suffix}"


@functools.cache
def _prefix(unit: str) -> str:
    return f"{unit}-{source_checksum(unit)}{zlib.crc32(_toolchain()):08x}-"


def source_checksum(unit: str) -> str:
    everything = b"".join(map(_source, modules_of(unit)))
    return f"{zlib.crc32(everything):08x}{zlib.adler32(everything):08x}"


def modules_of(unit: str) -> list[str]:
    """The unit and every kernel module that it imports, however indirectly."""
    modules = [unit]
    for module in modules:
        modules.extend(name for name in _imports(module) if name not in modules)
    return modules


@functools.cache
def _imports(module: str) -> list[str]:
    """A module is imported by itself from its package, or some names from it."""
    found = _IMPORT.findall(_source(module))
    is_package = [b"." not in source and source != b"memory" for source, _ in found]
    return [
        (b".".join(pair) if is_whole else pair[0]).decode()
        for pair, is_whole in zip(found, is_package, strict=True)
    ]


@functools.cache
def _source(module: str) -> bytes:
    return _read(os.path.join(_KERNELS, *module.split(".")) + ".py")


@functools.cache
def _toolchain() -> bytes:
    """The compiler, Numba's version and the CPU, found without importing anything slow."""
    numba = PathFinder.find_spec("numba")
    version = b""
    if numba and numba.origin:
        version = _read(os.path.join(os.path.dirname(numba.origin), "_version.py"))
    settings = (CHECKED, os.environ.get("PYVW_CPU"), sys.platform, os.uname().machine)
    return _read(_COMPILER) + version + repr(settings).encode() + _cpu()


def _cpu() -> bytes:
    try:
        with open("/proc/cpuinfo", "rb", buffering=0) as info:
            return b"".join(re.findall(rb"\n(?:flags|Features)\s*:.*", info.read(8192))[:1])
    except OSError:
        return os.uname().nodename.encode()


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.readall()

"""The header of a vw 9 model file. docs/formats.md describes the layout."""

import os
import re
import struct
from typing import Any, BinaryIO

import mmh3

from pyvw_cli.core.errors import DamagedModelError, UsageError
from pyvw_cli.options import arguments
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import spell

VW_VERSION = b"9.11.2"
_OLDEST_VERSION = (8, 0, 3)  # the first with an id in its header
# vw saves neither, and under its later defaults the saved sums mean weights 100 times as large.
_FTRL_BEFORE_9_9 = {"ftrl_alpha": 0.005, "ftrl_beta": 0.1}
_LONGEST_TEXT = 100 << 20
# --classweight is among the private notes, because vw refuses class names in it.
_IN_OWN_FIELDS = ("id", "bit_precision", "ngram", "skips", "classweight")


class Header:
    """`private` follows a NUL in the option string: vw checksums it, and reads no further."""

    def __init__(self, options: Options, lowest: float, highest: float, private: bytes) -> None:
        self.options, self.lowest, self.highest, self.private = options, lowest, highest, private
        self.version, self.checksum = VW_VERSION, 0

    def option_string(self) -> str:
        given = {n: v for n, v in self.options.given.items() if n not in _IN_OWN_FIELDS}
        return "".join(f" {word}" for word in arguments.unparse(given))

    def pack(self) -> bytes:
        options = self.options
        fields = [*_counted(os.fsencode(options.id or "") + b"\0"), b"m"]
        fields += struct.pack("<f", self.lowest), struct.pack("<f", self.highest)
        fields += _word(options.bit_precision), _word(options.given.get("lda", 0))
        for settings in (options.ngram, options.skips):
            fields += _word(len(settings)), *(_gram_field(setting) for setting in settings)
        fields += _counted(os.fsencode(self.option_string()) + b"\0" + self.private)
        self.checksum = 0
        for field in fields:
            self.checksum = mmh3.hash(field, self.checksum, signed=False)
        return b"".join([*_counted(VW_VERSION + b"\0"), *fields, *_counted(_word(self.checksum))])


def _word(number: int) -> bytes:
    return number.to_bytes(4, "little")


def _counted(content: bytes) -> tuple[bytes, bytes]:
    return _word(len(content)), content


def _gram_field(setting: bytes) -> bytes:
    return re.sub(rb"(?<!\d)0+(?=\d)", b"", setting).ljust(3, b"\0")


def read_exactly(file: BinaryIO, size: int) -> bytes:
    content = file.read(size)
    if len(content) < size:
        raise DamagedModelError("it is cut short")
    return content


def read(file: BinaryIO) -> Header:
    checksum = 0

    def field(size: int) -> bytes:
        nonlocal checksum
        if size > _LONGEST_TEXT:
            raise DamagedModelError("its header is damaged")
        content = read_exactly(file, size)
        checksum = mmh3.hash(content, checksum, signed=False)
        return content

    def word() -> int:
        return int.from_bytes(field(4), "little")

    version = field(min(word(), 32))
    if not re.fullmatch(rb"\d+\.\d+\.\d+\0", version):
        raise DamagedModelError("it is not a binary vw model")
    release = tuple(map(int, version[:-1].split(b".")))
    if release < _OLDEST_VERSION:
        raise DamagedModelError(f"vw {version[:-1].decode()} wrote it; save it again with vw 9")
    checksum = 0
    name, _ = field(word()), field(1)
    lowest, highest = struct.unpack("<ff", field(4) + field(4))
    bits, _ = word(), word()
    grams, skips = ([field(3).rstrip(b"\0") for _ in range(min(word(), 1 << 16))] for _ in range(2))
    text, _, private = field(word()).partition(b"\0")
    expected = checksum
    if read_exactly(file, 8) != _word(4) + _word(expected):
        raise DamagedModelError("its header is damaged")

    # vw writes a space in a value, as in `-q ' a'`, as it is.
    words = [f"--{option}".replace(" ", "=", 1) for option in os.fsdecode(text).split(" --")[1:]]
    words += [f"--ngram={spell(gram)}" for gram in grams] + [f"--skips={spell(s)}" for s in skips]
    given: dict[str, Any] = _parse([*words, f"--bit_precision={bits}"])
    if "ftrl" in given and release < (9, 9):
        given = _FTRL_BEFORE_9_9 | given
    if name.rstrip(b"\0"):
        given["id"] = os.fsdecode(name.rstrip(b"\0"))
    header = Header(Options(given), lowest, highest, private)
    header.version = version[:-1]
    return header


def _parse(words: list[str]) -> dict[str, Any]:
    try:
        return arguments.parse(words).given
    except UsageError as error:
        raise DamagedModelError(f"of its options, {error}") from None

"""The values of the options about classes, and how a model keeps class names."""

import os
import re
from typing import Any

from pyvw_cli.options.option import FIXED, Option, optional, real, whole

MAX_CLASSES = 1 << 20
BALANCED = "balanced"  # as --classweight: to be worked out from the data


class _Auto(int):
    def __str__(self) -> str:
        return "auto"


AUTO = _Auto(-1)  # as a number of classes: to be found in the data


def count(word: str) -> int:
    try:
        return AUTO if word == "auto" else whole(1, MAX_CLASSES)(word)
    except ValueError as expected:
        raise ValueError(f"{expected}, or auto") from None


def class_count(help: str) -> Option[int | None]:
    """Declare the option that gives a layer's number of classes."""
    return optional(count, help, kept=FIXED, counts_classes=True)


def weight_pairs(word: str) -> list[tuple[str, float]]:
    try:
        items = (item.rpartition(":") for item in word.split(","))
        pairs = [(name.strip(), real(0, 1e18)(factor)) for name, _, factor in items]
        if all(name for name, _ in pairs):
            return pairs
    except ValueError:
        pass
    raise ValueError("CLASS:WEIGHT pairs between commas, with weights of 0 or more; or balanced")


def class_weights(word: str) -> str:
    if word != BALANCED:
        weight_pairs(word)
    return word


def names(word: str) -> str:
    listed = [name for name in word.split(",") if name]
    if not listed or len(set(listed)) < len(listed) or re.search(r"[ \t\r\n|]", word):
        raise ValueError("different names between commas, with no space or bar")
    return ",".join(listed)


def names_in(given: dict[str, Any]) -> list[bytes]:
    """The class names that these options hold, if any."""
    if "escaped_labels" in given:
        return [
            re.sub(rb"%([0-9a-fA-F]{2})", lambda code: bytes([int(code[1], 16)]), name)
            for name in os.fsencode(given["escaped_labels"]).split(b",")
        ]
    return os.fsencode(given["named_labels"]).split(b",") if "named_labels" in given else []


def with_names(given: dict[str, Any], listed: list[bytes]) -> dict[str, Any]:
    """These options with these names: as vw's option if vw would read them back, else as ours."""
    others = {n: value for n, value in given.items() if n not in ("named_labels", "escaped_labels")}
    joined = b",".join(listed)
    is_plain = not re.search(rb"^-[^0-9]|[\0-\x20\\\"'=]", joined)
    if is_plain and joined.count(b",") < len(listed) and not {"multilabel_oaa", "plt"} & set(given):
        return others | {"named_labels": os.fsdecode(joined)}
    escaped = (re.sub(rb"[^\w.]", lambda byte: b"%%%02x" % byte[0][0], name) for name in listed)
    return others | {"escaped_labels": b",".join(escaped).decode()}

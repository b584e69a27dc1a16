"""Tells a fitted model from other files, without loading NumPy."""

from typing import BinaryIO

from pyvw_cli.readers.text import is_regular

DOCUMENT = "pyvw-model"
_FIRST_NAME = 30  # where a zip archive names its first member


def is_fitted(file: BinaryIO) -> bool:
    head = file.read(_FIRST_NAME + len(DOCUMENT))
    file.seek(0)
    return head.startswith(b"PK") and head.endswith(DOCUMENT.encode())


def is_fitted_file(path: str | None) -> bool:
    if not path or not is_regular(path):
        return False
    with open(path, "rb") as file:
        return is_fitted(file)

"""Runs the converters inside the test's process, which is far quicker than starting one."""

import importlib

import numpy  # noqa: F401  # before Arrow: the converters load it without, and pandas needs both
import pytest

from pyvw_cli.core.errors import DataError


class Converter:
    def __init__(self, name, folder):
        self.name, self.folder = name, folder

    def file(self, content, name="input.csv"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run(self, *arguments):
        command = importlib.import_module(f"pyvw_cli.commands.{self.name}").command
        command.main(list(map(str, arguments)), standalone_mode=False)

    def lines(self, *arguments):
        self.run(*arguments, "-o", self.folder / "output")
        return (self.folder / "output").read_bytes().decode().split("\n")[:-1]

    def __call__(self, content, *arguments, name="input.csv"):
        return self.lines(self.file(content, name), *arguments)

    def error(self, content, *arguments, **options):
        with pytest.raises(DataError) as caught:
            self(content, *arguments, **options)
        assert str(caught.value).count("\n") <= 1
        return str(caught.value)

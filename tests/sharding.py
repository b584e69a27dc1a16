"""Helpers for the tests of merging, workers and clusters."""

import numpy as np

from support import pyvw


def scores(model, data):
    """Raw scores, as a flat array, without the tags of the sample of houses."""
    text = pyvw(data, "-t", "-i", model, "-r", "-", "--quiet").stdout
    return np.array([float(word.rpartition(":")[2]) for word in text.split() if word[:2] != "id"])


def trained(folder, *arguments, **options):
    """The bytes of the model that this command makes."""
    pyvw(*arguments, "-f", folder / "model", **options)
    return (folder / "model").read_bytes()


def cut(source, folder, *ends):
    """The file's lines as several files, each ending before the next of these lines."""
    lines, paths = source.read_text().splitlines(keepends=True), []
    for start, stop in zip((0, *ends), (*ends, None), strict=True):
        paths.append(folder / f"from{start}.vw")
        paths[-1].write_text("".join(lines[start:stop]))
    return paths


def summary(process):
    lines = process.stderr.partition("finished run")[2].splitlines()
    return dict(line.split(" = ") for line in lines if " = " in line)

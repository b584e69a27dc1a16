"""Random label text, read by the bounds-checked kernels, against a slow twin."""

import random
import re

import pytest

from support import environment, pyvw

NAMES = ["a", "ab", "b:c", "é"]
PIECES = [*NAMES, *NAMES, ":1", ":0.5", ":", ",", ",", " ", " ", "x", "2"]


def is_class(words):
    return words[0] in NAMES and all(map(str.isdigit, words[1:2])) and len(words) <= 2


def is_costs(words):
    names = [re.sub(r":(?:[0-9]+|0\.5[0-9]*)$", "", word) for word in words]
    return set(names) <= set(NAMES) and len(set(names)) == len(names)


def is_set(words):
    return len(words) == 1 and set(words[0].split(",")) <= {*NAMES, ""}


@pytest.mark.parametrize(
    ("flag", "is_good"), [("--oaa", is_class), ("--csoaa", is_costs), ("--multilabel_oaa", is_set)]
)
def test_exactly_the_bad_labels_are_skipped(flag, is_good):
    rng = random.Random(4)
    labels = ["".join(rng.choices(PIECES, k=rng.randrange(6))) for _ in range(5000)]
    lines = [f"{label} | f{number % 9}\n" for number, label in enumerate(labels)]
    are_good = [not label.split() or is_good(label.split()) for label in labels]
    flags = flag, len(NAMES), "--named_labels", ",".join(NAMES), "-p", "-", "--quiet"
    settings = environment(PYVW_CHECKED=1, PYVW_CHUNK_BYTES=700)
    mixed = pyvw(*flags, "--skip_bad_lines", stdin="".join(lines), env=settings).stdout.splitlines()
    assert [line != "nan" for line in mixed] == are_good
    clean = "".join(line for line, good in zip(lines, are_good, strict=True) if good)
    assert [line for line in mixed if line != "nan"] == pyvw(
        *flags, stdin=clean
    ).stdout.splitlines()

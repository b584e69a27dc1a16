"""Generated inputs that are not vw text: a corpus, tables, and columns of predictions."""

import json
import re
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.random import default_rng

from benchmarks.inputs import generators
from benchmarks.inputs.generators import join, tokens, zipf

# The numbers of values in Kaggle's cat-in-the-dat.
CATEGORY_SIZES = (*[2] * 5, 3, 6, 6, 6, 4, 222, 522, 1220, 2215, 11981, 3, 5, 6, 15, 26, 192, 7, 12)
CATEGORY_ROWS = 230_000
SCORED_ROWS = 10_000_000


def corpus(alphabet: str, seed: int) -> Iterator[bytes]:
    """JSON Lines of about 150 words, in sentences with capitals, commas and full stops."""

    def prose(words: list[str]) -> str:
        clauses = [" ".join(words[at : at + 7]) for at in range(0, len(words), 7)]
        sentences = (", ".join(clauses[at : at + 2]) for at in range(0, len(clauses), 2))
        return " ".join(f"{sentence.capitalize()}." for sentence in sentences)

    for block in generators.text(21, seed, ["neg", "pos"], spelling=generators.words(alphabet)):
        rows = (line.split() for line in block.decode().splitlines())
        records = ({"label": row[0], "text": prose(row[2:])} for row in rows)
        yield "".join(f"{json.dumps(record, ensure_ascii=False)}\n" for record in records).encode()


def click_table(clicks: Iterable[bytes]) -> Iterator[bytes]:
    """The rows of `generators.clicks`, as --csv reads them."""
    names = [f"n|i{at}" for at in range(13)] + [f"{'ua'[at > 7]}|c{at}" for at in range(26)]
    yield ",".join(["_label", *names]).encode() + b"\n"
    for block in clicks:
        yield re.sub(rb"( \|.)? [ic]\d+[:=]", b",", block.replace(b"=", b"=x"))


def click_log(seed: int) -> Iterator[bytes]:
    """Criteo's layout: a label, 13 counts and 26 codes, with tabs, gaps and no header."""
    random, rows = default_rng([22, seed]), 50_000
    counts = tokens(f"\t{count}" for count in range(-1, 20_000))
    sizes = random.permutation(np.geomspace(3, 300_000, 26).astype(int))
    codes = [tokens(f"\t{code:08x}" for code in random.integers(2**32, size=n)) for n in sizes]
    values = [
        counts[:3000],
        *(counts[1:n] for n in np.geomspace(10, 20_000, 12).astype(int)),
        *codes,
    ]
    gaps = random.choice([0, 0, 0.04, 0.45], len(values))
    while True:
        columns = [known[zipf(random, len(known), rows)] for known in values]
        for column, share in zip(columns, gaps, strict=True):
            column[random.random(rows) < share] = b"\t"
        labels = np.where(random.random(rows) < 0.25, b"1", b"0")
        yield join([labels, *columns, np.full(rows, b"\n")])


def categories(seed: int) -> Iterator[bytes]:
    """Rows fall into 40 hidden groups, and each group favours some values of each column."""
    random = default_rng([23, seed])
    groups = random.integers(40, size=CATEGORY_ROWS)
    columns = [np.where(groups % 3 == 0, b"1", b"0")]
    for size in CATEGORY_SIZES:
        shifts = random.integers(size, size=40)[groups] * (random.random(CATEGORY_ROWS) < 0.3)
        names = tokens(f",v{code:x}" for code in random.permutation(size))
        columns.append(names[(zipf(random, size, CATEGORY_ROWS) + shifts) % size])
    yield ",".join(["label", *(f"x{at}" for at in range(len(CATEGORY_SIZES)))]).encode() + b"\n"
    yield join([*columns, np.full(CATEGORY_ROWS, b"\n")])


def scored_rows(task: str, side: int, seed: int) -> Iterator[bytes]:
    """Labels (side 0) or predictions (side 1), with the six digits that `-p` writes."""
    random, rows = default_rng(seed), 100_000
    for _ in range(SCORED_ROWS // rows):
        signal, noise = random.normal(size=(2, rows))
        classes, guesses = random.integers(1, 21, size=(2, rows))
        columns = {
            "binary": (np.where(signal + noise > 0.5, 1, -1), signal),
            "multiclass": (classes, np.where(noise > 1, guesses, classes)),
            "regression": ((50 + 10 * signal + 3 * noise).round(2), 50 + 10 * signal),
        }
        yield b"%g\n" * rows % tuple(columns[task][side].tolist())

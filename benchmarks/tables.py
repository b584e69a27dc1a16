"""Generated inputs for the converters: a corpus, a click log and a table of categories."""

import json
import lzma
from collections.abc import Iterator

import numpy as np
from numpy.random import default_rng

from benchmarks import generators, tutorial
from benchmarks.generators import join, tokens, zipf

# The numbers of values in Kaggle's cat-in-the-dat.
CATEGORY_SIZES = (
    2,
    2,
    2,
    2,
    2,
    3,
    6,
    6,
    6,
    4,
    222,
    522,
    1220,
    2215,
    11981,
    3,
    5,
    6,
    15,
    26,
    192,
    7,
    12,
)
CATEGORY_ROWS = 230_000


def corpus(alphabet: str) -> Iterator[bytes]:
    """JSON Lines of about 150 words, in sentences with capitals, commas and full stops."""

    def prose(words: list[str]) -> str:
        clauses = [" ".join(words[at : at + 7]) for at in range(0, len(words), 7)]
        sentences = (", ".join(clauses[at : at + 2]) for at in range(0, len(clauses), 2))
        return " ".join(f"{sentence.capitalize()}." for sentence in sentences)

    for block in generators.text(21, spelling=generators.words(alphabet), labels=["neg", "pos"]):
        rows = (line.split() for line in block.decode().splitlines())
        records = ({"label": row[0], "text": prose(row[2:])} for row in rows)
        yield "".join(f"{json.dumps(record, ensure_ascii=False)}\n" for record in records).encode()


def imdb() -> Iterator[bytes]:
    yield lzma.decompress((tutorial.DATASETS / "imdb/train.jsonl.xz").read_bytes())


def click_log() -> Iterator[bytes]:
    """Criteo's layout: a label, 13 counts and 26 codes, with tabs, gaps and no header."""
    random, rows = default_rng(22), 50_000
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


def categories() -> Iterator[bytes]:
    """Rows fall into 40 hidden groups, and each group favours some values of each column."""
    random = default_rng(23)
    groups = random.integers(40, size=CATEGORY_ROWS)
    columns = [np.where(groups % 3 == 0, b"1", b"0")]
    for size in CATEGORY_SIZES:
        shifts = random.integers(size, size=40)[groups] * (random.random(CATEGORY_ROWS) < 0.3)
        names = tokens(f",v{code:x}" for code in random.permutation(size))
        columns.append(names[(zipf(random, size, CATEGORY_ROWS) + shifts) % size])
    yield ",".join(["label", *(f"x{at}" for at in range(len(CATEGORY_SIZES)))]).encode() + b"\n"
    yield join([*columns, np.full(CATEGORY_ROWS, b"\n")])

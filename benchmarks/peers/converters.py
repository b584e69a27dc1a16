"""Converters as users write them, to time and test ours against: NAME FILE."""

import csv
import itertools
import json
import re
import sys
from typing import Any


def findall_loop(path: str) -> None:
    """The mlcourse.ai tutorial's."""
    with open(path, encoding="utf-8") as lines, open(1, "w", closefd=False) as output:
        for record in map(json.loads, lines):
            words = re.findall(r"\w{3,}", record["text"].lower())
            output.write(f"{1 if record['label'] == 'pos' else -1} |text {' '.join(words)}\n")


def csv_loop(path: str) -> None:
    names = [f"c{at}{':' if at <= 14 else '='}" for at in range(2, 41)]
    with open(path, newline="") as file, open(1, "w", closefd=False) as output:
        for label, *cells in csv.reader(file, delimiter="\t"):
            features = [name + cell for name, cell in zip(names, cells, strict=True) if cell]
            output.write(f"{label} | {' '.join(features)}\n")


def dftovw(path: str) -> None:
    import pandas as pd
    from vowpalwabbit.dftovw import DFtoVW

    names = [f"c{at}" for at in range(1, 41)]
    for frame in pd.read_csv(path, sep="\t", names=names, chunksize=100_000):
        print("\n".join(DFtoVW.from_column_names(y="c1", x=names[1:], df=frame).convert_df()))


def lsa(frame: Any, dimensions: int = 100) -> tuple[Any, Any]:
    """The fitted vectoriser and SVD."""
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import CountVectorizer

    words = CountVectorizer(
        token_pattern=r"\S+", lowercase=False, ngram_range=(1, 2), min_df=10, max_df=0.2
    )
    counts = words.fit_transform(documents(frame))
    return words, TruncatedSVD(dimensions, random_state=0).fit(counts)


def documents(frame: Any) -> list[str]:
    return [
        " ".join(f"{name}={cell}" for name, cell in zip(frame, row, strict=True) if cell == cell)
        for row in frame.itertuples(index=False)
    ]


def svd(frame: Any) -> dict[tuple[str, str], Any]:
    """For each ordered pair of columns, a frame with a row for each value of the first."""
    import pandas as pd
    from sklearn.decomposition import TruncatedSVD

    fitted = {}
    for group, other in itertools.permutations(frame, 2):
        counts = frame.groupby([group, other]).size().unstack(fill_value=0)
        rank = min(5, counts.shape[1] - 1, counts.shape[0])
        vectors = TruncatedSVD(rank, random_state=0).fit_transform(counts)
        fitted[group, other] = pd.DataFrame(vectors, counts.index)
    return fitted


def entropy(frame: Any) -> dict[tuple[str, str], Any]:
    """Without `apply`, which would call Python for each value and take far longer."""
    import numpy as np

    fitted = {}
    for group, other in itertools.permutations(frame, 2):
        shares = frame.groupby(group)[other].value_counts(normalize=True)
        fitted[group, other] = (-shares * np.log(shares)).groupby(level=0).sum()
    return fitted


if __name__ == "__main__":
    name, path = sys.argv[1:]
    if name in ("lsa", "svd", "entropy"):
        import pandas

        globals()[name](pandas.read_csv(path).drop(columns="label"))
    else:
        globals()[name](path)

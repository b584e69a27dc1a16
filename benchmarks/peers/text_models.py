"""Other programs' usual ways from a corpus to predicted classes: PROGRAM TRAIN TEST FOLDER."""

import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

from xopen import xopen

_WORDS_AND_PUNCTUATION = r"\w+|[^\w\s]"


def read(path: Path) -> tuple[list[str], list[str]]:
    with xopen(path, encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    return [str(row["label"]) for row in rows], [row["text"] for row in rows]


def scikit_learn(labels: list[str], texts: list[str], tests: list[str], _work: Path) -> list[str]:
    """NBSVM on 1- to 3-grams for two classes, and otherwise an SVM on TF-IDF."""
    import numpy as np
    from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
    from sklearn.preprocessing import normalize
    from sklearn.svm import LinearSVC

    if len(set(labels)) > 2:
        words = TfidfVectorizer(sublinear_tf=True)
        return LinearSVC().fit(words.fit_transform(texts), labels).predict(words.transform(tests))
    grams = CountVectorizer(binary=True, ngram_range=(1, 3), token_pattern=_WORDS_AND_PUNCTUATION)
    train, is_first = grams.fit_transform(texts), np.array(labels) == labels[0]
    own, rest = (1 + np.asarray(train[rows].sum(axis=0)) for rows in (is_first, ~is_first))
    ratios = np.log(own / own.sum()) - np.log(rest / rest.sum())
    model = LinearSVC().fit(normalize(train.multiply(ratios)), labels)
    return model.predict(normalize(grams.transform(tests).multiply(ratios)))


def vw(labels: list[str], texts: list[str], tests: list[str], work: Path) -> list[str]:
    """As in the mlcourse.ai tutorial: words of three letters or more, and the hinge loss."""
    classes = sorted(set(labels))
    is_binary = len(classes) == 2
    numbers = dict(zip(classes, (-1, 1) if is_binary else range(1, len(classes) + 1), strict=True))
    heads = [f"{numbers[label]} |text" for label in labels]
    _write(work / "train", heads, texts, r"\w{3,}", shuffles=True)
    _write(work / "test", ["|text"] * len(tests), tests, r"\w{3,}")
    flags = "--ngram 2" if is_binary else f"--oaa {len(classes)}"
    for arguments in (
        f"-d train --loss_function hinge -b 24 {flags} -f model",
        "-d test -t -i model -p scores",
    ):
        command = [sys.executable, "-m", "vowpalwabbit", "--quiet", *arguments.split()]
        subprocess.run(command, cwd=work, check=True)
    scores = map(float, (work / "scores").read_text().split())
    return [classes[score > 0 if is_binary else int(score) - 1] for score in scores]


def fasttext(labels: list[str], texts: list[str], tests: list[str], work: Path) -> list[str]:
    from fasttext import train_supervised

    classes = sorted(set(labels))
    heads = [f"__label__{classes.index(label)}" for label in labels]
    _write(work / "train", heads, texts, _WORDS_AND_PUNCTUATION, shuffles=True)
    settings = {"dim": 20, "epoch": 25, "lr": 1.0, "thread": os.cpu_count(), "verbose": 0}
    model = train_supervised(str(work / "train"), wordNgrams=1 + (len(classes) == 2), **settings)
    found, _ = model.predict([_tokens(text, _WORDS_AND_PUNCTUATION) for text in tests])
    return [classes[int(best.removeprefix("__label__"))] for (best,) in found]


def _tokens(text: str, pattern: str) -> str:
    return " ".join(re.findall(pattern, text.lower()))


def _write(
    path: Path, heads: list[str], texts: list[str], pattern: str, *, shuffles: bool = False
) -> None:
    lines = [f"{head} {_tokens(text, pattern)}\n" for head, text in zip(heads, texts, strict=True)]
    if shuffles:
        random.Random(0).shuffle(lines)
    path.write_text("".join(lines), encoding="utf-8")


PEERS = {"scikit-learn": scikit_learn, "vw-pypi": vw, "fasttext": fasttext}

if __name__ == "__main__":
    train, test, work = map(Path, sys.argv[2:])
    predicted = PEERS[sys.argv[1]](*read(train), read(test)[1], work)
    (work / "predictions").write_text("".join(f"{name}\n" for name in predicted))

"""Small random corpora, as vw lines and as the matrices that scikit-learn takes."""

import numpy as np

from support import pyvw

WORDS = 120


def corpus(rows, classes, seed=0):
    """Counts of words whose frequencies depend on the class, and classes from 0."""
    rates = np.random.default_rng(99).gamma(2, 1, (classes, WORDS)) * 3 / np.arange(1, WORDS + 1)
    random = np.random.default_rng(seed)
    labels = random.choice(classes, rows, p=np.arange(2, classes + 2) / sum(range(2, classes + 2)))
    return random.poisson(rates[labels] * random.uniform(0.1, 1.5, (rows, 1))), labels


def write_rows(path, counts, labels, weights=None):
    """A word's name is its column, and vw takes a number as its own hash."""
    with open(path, "w") as file:
        for row, (words, label) in enumerate(zip(counts, labels, strict=True)):
            listed = np.random.default_rng(row).permutation(np.repeat(range(len(words)), words))
            print(label, *([] if weights is None else [weights[row]]), "|", *listed, file=file)
    return path


def written_labels(labels, classes):
    return 2 * labels - 1 if classes == 2 else labels + 1


def class_flags(classes):
    return [] if classes == 2 else ["--oaa", classes]


def numbers(text):
    """-p's or -r's lines as a matrix."""
    return np.array([[float(w.split(":")[-1]) for w in line.split()] for line in text.splitlines()])


def raw_scores(path, model="model"):
    return numbers(pyvw(path, "-t", "-i", model, "-r", "-").stdout)


def probabilities(path, classes, model="model"):
    """One column for each class."""
    flags = ["--link", "logistic"] if classes == 2 else ["--probabilities"]
    found = numbers(pyvw(path, "-t", "-i", model, *flags, "-p", "-").stdout)
    return np.hstack([1 - found, found]) if classes == 2 else found

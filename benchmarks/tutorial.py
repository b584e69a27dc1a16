"""The public data sets as the mlcourse.ai tutorial (topic 8) prepares them."""

import json
import lzma
import re
from pathlib import Path

from numpy.random import RandomState

DATASETS = Path(__file__).resolve().parents[2] / "shared" / "datasets"


def imdb(part: str) -> list[str]:
    reviews = _documents(f"imdb/{part}")
    order = RandomState(0).permutation(len(reviews))
    return [_line(1 if reviews[at]["label"] == "pos" else -1, reviews[at]) for at in order]


def news(multiclass: bool) -> tuple[list[str], list[str]]:
    """The training rows and the test rows."""
    from sklearn.model_selection import train_test_split

    posts = _documents("20news/train")
    groups = sorted({post["label"] for post in posts})
    labels = {
        group: rank if multiclass else 1 if group == "rec.autos" else -1
        for rank, group in enumerate(groups, 1)
    }
    order = RandomState(0).permutation(len(posts))[RandomState(42).permutation(len(posts))]
    lines = [_line(labels[posts[at]["label"]], posts[at]) for at in order]
    train, test = train_test_split(lines, random_state=7)
    return train, test


def _documents(name: str) -> list[dict[str, str]]:
    with lzma.open(DATASETS / f"{name}.jsonl.xz") as file:
        return [json.loads(line) for line in file]


def _line(label: int, document: dict[str, str]) -> str:
    words = re.findall(r"\w{3,}", document["text"].lower())
    return f"{label} |text {' '.join(words)}\n"

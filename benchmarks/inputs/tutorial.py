"""The public data sets, raw and as the mlcourse.ai tutorial (topic 8) prepares them."""

import json
import os
import re
from pathlib import Path

from numpy.random import RandomState
from xopen import xopen

_SHARED = Path(__file__).resolve().parents[3] / "shared" / "datasets"
DATASETS = Path(os.environ.get("PYVW_BENCH_DATASETS") or _SHARED).resolve()


class MissingData(Exception):
    pass


def public_file(name: str, part: str) -> Path:
    if path := min(DATASETS.glob(f"{name}/{part}.*"), default=None):
        return path
    raise MissingData(f"there is no {DATASETS / name / part}.*")


def json_lines(name: str, part: str) -> list[str]:
    with xopen(public_file(name, part), encoding="utf-8") as file:
        return list(file)


def documents(name: str, part: str) -> list[dict[str, str]]:
    return list(map(json.loads, json_lines(name, part)))


def imdb(part: str) -> list[str]:
    reviews = documents("imdb", part)
    order = RandomState(0).permutation(len(reviews))
    return [_line(1 if reviews[at]["label"] == "pos" else -1, reviews[at]) for at in order]


def news(multiclass: bool) -> tuple[list[str], list[str]]:
    """The training rows and the test rows."""
    from sklearn.model_selection import train_test_split

    posts = documents("20news", "train")
    groups = sorted({post["label"] for post in posts})
    labels = {
        group: rank if multiclass else 1 if group == "rec.autos" else -1
        for rank, group in enumerate(groups, 1)
    }
    order = RandomState(0).permutation(len(posts))[RandomState(42).permutation(len(posts))]
    lines = [_line(labels[posts[at]["label"]], posts[at]) for at in order]
    train, test = train_test_split(lines, random_state=7)
    return train, test


def _line(label: int, document: dict[str, str]) -> str:
    words = re.findall(r"\w{3,}", document["text"].lower())
    return f"{label} |text {' '.join(words)}\n"

"""`pyvw inspect`, against plain counting in Python and against vw's own listing of a model."""

import gzip
import json
import re
from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

from pyvw_cli.tools.inspection.sketches import DistinctCount, FrequentKeys
from support import HOUSES, REVIEWS, TOPICS, environment, pyvw, vw


def summary(*arguments, **options):
    return json.loads(pyvw("inspect", *arguments, "--json", **options).stdout)


def test_data_in_many_chunks_matches_plain_counting():
    rows = [line.replace("|text", "").split() for line in TOPICS.read_text().splitlines()]
    found = summary(TOPICS, "--ngram", 2, "--top", 5, env=environment(PYVW_CHUNK_BYTES=3000))
    counts = {label: Counter() for label, *_ in rows}
    for label, *words in rows:
        counts[label].update(f"text^{name}" for name in [*words, *map("^".join, pairwise(words))])
    lengths = sorted(2 * len(row) - 3 for row in rows)
    assert (found["rows"], found["features"]) == (len(rows), sum(lengths))
    assert found["row_length"]["max"] == lengths[-1]
    assert found["row_length"]["median"] == lengths[(len(rows) - 1) // 2]
    assert {name: c["rows"] for name, c in found["classes"].items()} == Counter(r[0] for r in rows)
    distinct = len(set().union(*counts.values()))
    assert found["distinct_features"] == distinct
    assert 8 <= 2 ** found["bits_needed"] / len(counts) / distinct < 16
    for label, features in found["frequent_features"].items():
        assert [f["count"] for f in features] == [n for _, n in counts[label].most_common(5)]
        assert all(counts[label][f["name"]] == f["count"] for f in features)


def test_namespaces_and_quantities():
    found, lines = summary(HOUSES), HOUSES.read_text().splitlines()
    labels = [float(line.split()[0]) for line in lines]
    expected = {"min": min(labels), "mean": np.mean(labels), "max": max(labels)}
    assert found["label"] == pytest.approx(expected)
    assert found["weight"] == sum(float(line.split()[1]) for line in lines)
    assert "classes" not in found
    for space in found["namespaces"]:
        (name,) = space["names"]
        parts = [part.split()[1:] for part in re.findall(rf"\|{name}[^|]*", "|".join(lines))]
        words = [word.split(":")[0] for part in parts for word in part]
        assert (space["rows"], space["features"]) == (sum(map(bool, parts)), len(words))
        assert space["distinct_features"] == len(set(words))


@pytest.mark.parametrize(
    "last, task, rows",
    [
        ("007", "multiclass", {"007": 1, "7": 1500, "8": 1500}),
        ("7,9", "multilabel", {"7": 1501, "8": 1500, "9": 1}),
        ("7.5", "regression", {}),
    ],
)
def test_a_label_that_first_shows_late(last, task, rows):
    lines = "7 | a\n8 | b\n" * 1500 + f"{last} | c c\n"
    found = summary("-", stdin=lines, env=environment(PYVW_CHUNK_BYTES=3000))
    assert found["task"] == task
    assert {name: counts["rows"] for name, counts in found.get("classes", {}).items()} == rows


@pytest.mark.parametrize("labels", [("a,b", "b", "c,b"), ("a:0 b:0 c:1", "a:2 b:1", "c:0 b:0")])
def test_lists_count_a_row_for_each_of_its_classes(labels):
    found = summary("-", stdin="{} | x y\n| z\n{} | y\n{} | w y\n".format(*labels))
    assert (found["rows"], found["unlabelled_rows"], found["weights_per_feature"]) == (4, 1, 3)
    frequent = found["frequent_features"]
    assert {name: {f["name"]: f["count"] for f in frequent[name]} for name in frequent} == {
        "a": {"x": 1, "y": 1},
        "b": {"x": 1, "y": 3, "w": 1},
        "c": {"w": 1, "y": 1},
    }


def test_a_stray_word_among_quantities_is_pointed_out():
    found = summary("-", stdin="1.5 | a\nNA | a\n2.5 | a\n")
    assert (found["label"]["mean"], found["text_labels"]) == (2, {"rows": 1, "first": "NA"})


def test_names_gaps_and_bad_lines_on_a_pipe():
    lines = (
        "cat 2 |a x y\n" * 3 + "# note\n| y\nsave\ndog -1 | z\ndog | z:1,5\n" + "dog |ab z\n" * 3
    )
    assert "<stdin>:8" in pyvw("inspect", "-", stdin=lines.replace("-1", "1"), exit_code=1).stderr
    found = summary("-", "--skip_bad_lines", stdin=gzip.compress(lines.encode()))
    assert (found["rows"], found["unlabelled_rows"], found["bad_lines"]) == (7, 1, 2)
    assert found["classes"] == {"cat": {"rows": 3, "weight": 6}, "dog": {"rows": 3, "weight": 3}}
    assert found["sorted_by_label"]
    assert [space["names"] for space in found["namespaces"]] == [[""], ["a", "ab"]]
    assert found["frequent_features"]["dog"] == [{"name": "ab^z", "count": 3}]


@pytest.mark.parametrize("data, flags", [(REVIEWS, "--ngram 2"), (TOPICS, "--oaa 4")])
def test_a_model_matches_vws_listing(tmp_path, data, flags):
    model, listing = tmp_path / "model", tmp_path / "listing"
    vw("-d", data, *flags.split(), "-b", 24, "-f", model, "--predict_only_model")
    vw("-d", data, "-t", "-i", model, "--invert_hash", listing, "--predict_only_model")
    listed = re.findall(r"(?m)^(\S+?)(?:\[\d\])?:(\d+):(\S+)$", listing.read_text())
    width = 4 if data == TOPICS else 1
    found = summary(model, "-d", data, "--top", 3)
    assert (found["written_by"], found["nonzero_weights"]) == ("vw", len(listed))
    assert found["used_rows"] == len({int(index) // width for _, index, _ in listed})
    assert flags in found["options"]
    for group, features in found["strongest_features"].items():
        slot, sign = (int(group) - 1, 1) if width > 1 else (0, 1 if group == "positive" else -1)
        own = [(name, float(w)) for name, at, w in listed if int(at) % width == slot]
        best = sorted((pair for pair in own if pair[0] != "Constant"), key=lambda p: -sign * p[1])
        assert {f["name"]: f["weight"] for f in features} == pytest.approx(dict(best[:3]), 1e-4)


@pytest.mark.parametrize("learner", ["--naive_bayes", "--nbsvm", "--tfidf", "--ftrl"])
def test_every_class_gets_its_own_word_whatever_the_learner(tmp_path, learner):
    lines = "a | the x\nb | the y\nc | the z\n" * 20
    pyvw("--oaa", "auto", learner, "-f", tmp_path / "model", stdin=lines)
    strongest = summary(tmp_path / "model", "-d", "-", stdin=lines)["strongest_features"]
    assert [strongest[name][0]["name"] for name in "abc"] == ["x", "y", "z"]


def test_reports_and_plots(tmp_path):
    model, picture = tmp_path / "model", tmp_path / "plot.svg"
    lines = "cheap$ | $1 price\ndear$ | $9 price\n" * 20
    pyvw("--oaa", "auto", "-f", model, stdin=lines)
    for arguments, title in ((["-"], "Class balance"), ([model, "-d", "-"], "weights")):
        report = pyvw("inspect", *arguments, "--plot", picture, stdin=lines).stdout
        assert re.search(r"(?m)^  dear\$ .*\$9 \(", report)
        assert {title, "dear$", "$9"} <= set(ElementTree.parse(picture).getroot().itertext())


@pytest.mark.parametrize(
    "content, flags, message",
    [
        (b"", "", "no examples"),
        (b"a,b\n1,2\n", "", "pyvw table"),
        (b"\7\0\0\0009.11.2\0\1", "", "cut short"),
        (b"1 | a\n", "--passes 2", "does not apply"),
        (b"1:0.5 2:1 | a\n1:x 2:1 | b\n", "", "file:2"),
    ],
)
def test_refusals(tmp_path, content, flags, message):
    (tmp_path / "file").write_bytes(content)
    process = pyvw("inspect", tmp_path / "file", *flags.split(), exit_code=None)
    assert process.returncode and message in process.stderr


@pytest.mark.parametrize("is_consecutive", [False, True])
def test_distinct_counts_past_the_bound_are_close(is_consecutive):
    rng, sketch = np.random.default_rng(0), DistinctCount(1 << 14)
    hashes = np.arange(300_000) if is_consecutive else rng.choice(1 << 32, 300_000, replace=False)
    for part in np.split(np.tile(hashes.astype(np.uint32), 2), 20):
        sketch.add(part)
    assert sketch.count() == pytest.approx(300_000, rel=0.03)
    assert not sketch.is_exact


def test_frequent_keys_survive_the_bound():
    stream, sketch = np.random.default_rng(0).zipf(1.3, 100_000), FrequentKeys(500)
    for part in np.split(stream, 10):
        sketch.add(part)
        keys, counts = sketch.counts()
    assert len(keys) == 500 and not sketch.is_exact
    assert counts[:20].tolist() == [np.count_nonzero(stream == key) for key in range(1, 21)]

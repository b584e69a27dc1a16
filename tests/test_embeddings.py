"""Each embedding against a plain version in pandas and scikit-learn."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy

from benchmarks.peers import converters as plain
from pyvw_cli.readers.tables import stream
from pyvw_cli.tools.table import lsa, pairs


def random_frame(rows, sizes, gaps=0.05):
    random = np.random.default_rng(0)
    groups = random.integers(12, size=rows)
    columns = {}
    for at, size in enumerate(sizes):
        codes = (random.geometric(min(0.6, 4 / size), rows) + groups * (at + 3)) % size
        columns[f"x{at}"] = pd.Series([f"v{code}" for code in codes]).mask(
            random.random(rows) < gaps
        )
    return pd.DataFrame(columns)


def embed(table, frame, encoding, *options):
    """Fits on small blocks, and checks that vw lines hold the same numbers as Parquet."""
    source = table.file(frame.assign(label=1).to_csv(index=False))
    saved, output = table.folder / "encoder", table.folder / "rows.parquet"
    table.run(source, "--encode", encoding, *options, "-f", saved, "-o", output)
    rows = pd.read_parquet(output).drop(columns="label")
    lines = table(frame[:20].to_csv(index=False), "-i", saved)
    parsed = pd.DataFrame([dict(f.split(":") for f in line.split()[1:]) for line in lines])
    parsed = parsed.astype(float).reindex(columns=rows.columns).fillna(0)
    np.testing.assert_allclose(parsed, rows[:20], rtol=1e-6)
    return rows


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(stream, "BLOCK_SIZE", 1 << 14)
    monkeypatch.setattr(pairs, "_BLOCK_ROWS", 250)
    monkeypatch.setattr(lsa, "_BLOCK_CELLS", 2000)


def assert_same_up_to_sign(found, expected, tolerance):
    signs = np.sign((found * expected).sum(0))
    np.testing.assert_allclose(found * signs, expected, atol=tolerance * abs(expected).max())


def test_entropy(table):
    frame = random_frame(3000, [2, 7, 40, 900])
    rows = embed(table, frame, "entropy")
    assert rows.shape == (3000, 12)
    for (group, other), timed in plain.entropy(frame).items():
        by_value = frame.groupby(group)[other].apply(lambda cells: entropy(cells.value_counts()))
        for reference in (by_value, timed):
            expected = frame[group].map(reference).fillna(0)
            np.testing.assert_allclose(rows[f"{group}~{other}"], expected, atol=1e-6)


def test_group_counts_and_svd(table):
    frame = random_frame(4000, [2, 4, 30, 500, 700])
    assert frame["x3"].nunique() > pairs._MAX_DENSE_SIDE
    rows, width = embed(table, frame, "svd"), 0
    for group, other in itertools.permutations(frame, 2):
        counts = pd.crosstab(frame[group], frame[other])
        rank = min(5, counts.shape[1] - 1, counts.shape[0])
        left, singular, _ = np.linalg.svd(counts.to_numpy(float), full_matrices=False)
        expected = pd.DataFrame((left * singular)[:, :rank], counts.index).reindex(frame[group])
        found = rows[[f"{group}~{other}.{number + 1}" for number in range(rank)]]
        assert_same_up_to_sign(found.to_numpy(), expected.fillna(0).to_numpy(), 1e-5)
        width += rank
    assert rows.shape[1] == width


@pytest.mark.parametrize("encoding", ["entropy", "svd"])
def test_stacks_of_small_pairs_give_what_each_pair_does(table, monkeypatch, encoding):
    frame = random_frame(1500, [9, 2, 30, 4, 12, 7, 200]).assign(same="s", empty=None)
    expected = embed(table, frame, encoding)
    monkeypatch.setattr(pairs, "_BLOCK_ROWS", 6000)
    pd.testing.assert_frame_equal(embed(table, frame, encoding), expected, atol=1e-4)


def test_lsa_is_exact_on_few_terms(table):
    frame = random_frame(2000, [3, 12, 30, 60])
    words, _ = plain.lsa(frame, 2)
    counts = words.transform(plain.documents(frame)).toarray()
    left, singular, _ = np.linalg.svd(counts, full_matrices=False)
    found = embed(table, frame, "lsa", "--dimensions", 8).to_numpy()
    assert_same_up_to_sign(found, (left * singular)[:, :8], 1e-3)


def test_lsa_on_many_terms_keeps_as_much_as_scikit_learn(table):
    frame = random_frame(12_000, [8, 20, 40, 100, 200, 300])
    words, svd = plain.lsa(frame, 22)
    assert len(words.vocabulary_) > lsa._MAX_EXACT_TERMS
    counts = words.transform(plain.documents(frame))
    best = np.linalg.eigvalsh((counts.T @ counts).toarray())[-22:].sum()
    kept = (embed(table, frame, "lsa", "--dimensions", 22).to_numpy(float) ** 2).sum()
    assert (svd.transform(counts) ** 2).sum() * 0.999 < kept < best * 1.0001


def test_degenerate_columns(table):
    ids = [f"v{at}" for at in range(400)]
    frame = pd.DataFrame({"a": ids, "b": ids, "same": "s", "empty": None})
    rows = embed(table, frame, "svd")
    np.testing.assert_allclose((rows.filter(like="a~b") ** 2).sum(), 1, rtol=1e-5)
    assert not embed(table, frame, "entropy").filter(regex="^[ab]~").any(axis=None)
    assert "at least 10 rows" in table.error(frame.to_csv(index=False), "--encode", "lsa")
    assert "--categorical" in table.error("label,a\n1,2\n", "--encode", "svd")

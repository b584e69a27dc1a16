"""Seeded, endless streams of vw text that a linear model can learn, though not perfectly.

The seed draws a world: the words, the categories and their effects. `stream` draws rows from it.

Tokens are NumPy byte strings, which are padded with zero bytes: dropping the zeros from a
block of tokens leaves its text, with no Python loop over rows.
"""

import itertools
import json
from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator, default_rng

LATIN = "abcdefghijklmnopqrstuvwxyz"
CYRILLIC = "абвгдежзиклмнопрстуфхцчшщыэюя"
VOCABULARY = 500_000
STOP_WORDS = 100
TOKENS_IN_A_BLOCK = 300_000
LABEL_NOISE = 0.05

Speller = Callable[[Generator], list[str]]


def words(alphabet: str = LATIN, prefix: str = "") -> Speller:
    """As in a language, common words are short, and a few rare ones pass 15 letters."""

    def spell(random: Generator) -> list[str]:
        typical = 0.55 * np.log(np.arange(VOCABULARY) + 2)
        lengths = np.minimum(1 + random.poisson(typical), 19)
        letters = np.array(list(alphabet))[random.integers(len(alphabet), size=lengths.sum())]
        text, ends = "".join(letters.tolist()), np.cumsum(lengths).tolist()
        return [prefix + text[start:end] for start, end in itertools.pairwise([0, *ends])]

    return spell


def numbers(random: Generator) -> list[str]:
    return list(map(str, random.permutation(VOCABULARY).tolist()))


def text(
    stream: int,
    seed: int,
    labels: list[str],
    row_length: int = 150,
    spelling: Speller | None = None,
    valued: bool = False,
) -> Iterator[bytes]:
    """Zipf-distributed words, of which some depend on the row's class."""
    random, classes = default_rng([stream, 1, seed]), len(labels)
    vocabulary = tokens(f" {word}" for word in (spelling or words())(default_rng(seed)))
    heads = tokens(f"\n{label} |text" for label in labels)
    vocabulary = np.concatenate([vocabulary, heads])
    values = tokens(f":{value:.6g}" for value in random.lognormal(-2, 0.6, 10_000))
    topical_share = min(0.5, 2 / row_length + 0.12)
    rows = max(1, TOKENS_IN_A_BLOCK // row_length)
    while True:
        lengths = 1 + np.maximum(1, random.gamma(4, row_length / 4, rows).round()).astype(int)
        topics = random.integers(classes, size=rows)
        ranks = zipf(random, VOCABULARY, lengths.sum())
        topical = np.flatnonzero(random.random(len(ranks), np.float32) < topical_share)
        own = zipf(random, (VOCABULARY - STOP_WORDS) // classes, len(topical))
        ranks[topical] = STOP_WORDS + own * classes + np.repeat(topics, lengths)[topical]
        mislabelled = random.random(rows) < LABEL_NOISE
        topics[mislabelled] = random.integers(classes, size=mislabelled.sum())
        starts = np.cumsum(lengths) - lengths
        ranks[starts] = VOCABULARY + topics
        columns = [vocabulary.take(ranks)]
        if valued:
            columns.append(values.take(random.integers(len(values), size=len(ranks))))
            columns[1][starts] = b""
        yield join(columns)[1:] + b"\n"


def clicks(stream: int, seed: int) -> Iterator[bytes]:
    """13 numbers in namespace `n`, 8 categories in `u` and 18 in `a`; a quarter are clicks."""
    world, random = default_rng(seed), default_rng([stream, 1, seed])
    sizes = world.permutation(np.geomspace(3, 300_000, 26).astype(int))
    categories = [
        tokens(f" c{column}={code:08x}" for code in world.integers(2**32, size=size).tolist())
        for column, size in enumerate(sizes)
    ]
    effects = [world.normal(0, 0.3, size) for size in sizes]
    # Counts, and logarithms of counts.
    amounts = [
        tokens(
            f" i{column}:{np.log(count + 1):.4g}" if column % 2 else f" i{column}:{count}"
            for count in range(1, 1001)
        )
        for column in range(13)
    ]
    slopes = world.normal(0, 0.1, 13)
    rows = TOKENS_IN_A_BLOCK // 40
    while True:
        counts = [zipf(random, 1000, rows) for _ in amounts]
        codes = [zipf(random, size, rows) for size in sizes]
        score = slopes @ np.log1p(counts) + sum(map(np.take, effects, codes))
        clicked = score - score.mean() + random.logistic(size=rows) > 1.5
        chosen = list(map(np.take, categories, codes))
        yield join(
            [
                np.where(clicked, b"1 |n", b"-1 |n"),
                *map(np.take, amounts, counts),
                np.full(rows, b" |u"),
                *chosen[:8],
                np.full(rows, b" |a"),
                *chosen[8:],
                np.full(rows, b"\n"),
            ]
        )


def bandit_events(
    stream: int, seed: int, actions: int = 10, has_all_costs: bool = False
) -> Iterator[bytes]:
    """A uniform log: 10 categories of a user in `u`, and 5 for each of some of 200 items in `a`."""
    world, random = default_rng(seed), default_rng([stream, 1, seed])
    sizes = np.geomspace(3, 3000, 10).astype(int)
    users = [tokens(f" u{at}={code}" for code in range(size)) for at, size in enumerate(sizes)]
    traits = world.integers([3, 10, 30, 50], size=(200, 4))
    items = tokens(
        f"|a item={item} kind={a} brand={b} size={c} shop={d}\n"
        for item, (a, b, c, d) in enumerate(traits.tolist())
    )
    labels = tokens(f"0:{cost}:{1 / actions:g} " for cost in (0, -1))
    rows = TOKENS_IN_A_BLOCK // (10 + 5 * actions)
    while True:
        codes = [zipf(random, size, rows) for size in sizes]
        offered = (random.integers(200, size=(rows, 1)) + 17 * np.arange(actions)) % 200
        chosen = random.integers(actions, size=rows)
        is_liked = traits[offered[np.arange(rows), chosen], 0] == codes[0]
        outcomes = labels.take(random.random(rows) < np.where(is_liked, 0.6, 0.1))
        columns = [np.full(rows, b"shared |u"), *map(np.take, users, codes), np.full(rows, b"\n")]
        for action in range(actions):
            label = np.where(chosen == action, outcomes, b"")
            if has_all_costs:  # for --csoaa_ldf
                is_liked = traits[offered[:, action], 0] == codes[0]
                is_taken = random.random(rows) < np.where(is_liked, 0.6, 0.1)
                label = np.where(is_taken, b"%d:0 " % (action + 1), b"%d:1 " % (action + 1))
            columns += label, items.take(offered[:, action])
        yield join([*columns, np.full(rows, b"\n")])


def decision_log(stream: int, seed: int) -> Iterator[bytes]:
    """The same events as --dsjson, with the other keys that a production log has."""
    random = default_rng([stream, 2, seed])
    for block in bandit_events(stream, seed):
        lines = []
        for event in block.decode().split("\n\n")[:-1]:
            labels, _, texts = zip(*(ln.partition("|") for ln in event.split("\n")), strict=True)
            shared, *actions = (
                {text[0]: dict(word.split("=") for word in text.split()[1:])} for text in texts
            )
            chosen, label = next((at, label) for at, label in enumerate(labels[1:]) if label)
            _, cost, probability = map(float, label.split(":"))
            record = {
                "_label_cost": cost,
                "_label_probability": probability,
                "_label_Action": chosen + 1,
                "_labelIndex": chosen,
                "Timestamp": "2024-05-01T10:00:00.0000000Z",
                "Version": "1",
                "EventId": random.bytes(16).hex(),
                "a": [(chosen + at) % len(actions) + 1 for at in range(len(actions))],
                "c": shared | {"_multi": actions},
                "p": [probability] * len(actions),
            }
            lines.append(json.dumps(record, separators=(",", ":")) + "\n")
        yield "".join(lines).encode()


def zipf(random: Generator, size: int, count: int) -> np.ndarray:
    """Ranks below `size`, each about as likely as 1 / (rank + 3)."""
    spread = np.exp(random.random(count) * np.log1p(size / 2.5))
    return np.minimum((2.5 * (spread - 1)).astype(np.intp), size - 1)


def tokens(strings: Iterator[str]) -> np.ndarray:
    return np.array([string.encode() for string in strings])


def join(columns: list[np.ndarray]) -> bytes:
    padded = np.hstack([column.view(np.uint8).reshape(len(column), -1) for column in columns])
    return padded.tobytes().translate(None, b"\0")

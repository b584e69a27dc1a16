"""Valid lines that cannot mean what they say, and their look-alikes that can."""

import random

import pytest

from differential import assert_matches_vw
from support import environment, refusal

_random = random.Random(1)
LABELLED = "1 |t warm\n-1 |t cold\n" * 30


def weighted(weights, tag=""):
    return "".join(f"{row % 2} {weight} {tag}| w{row % 3}\n" for row, weight in enumerate(weights))


@pytest.mark.parametrize(
    "ids",
    [
        range(50),
        range(4_100_000, 4_100_500, 7),
        [1_700_000_000 + _random.randrange(10**7) for _ in range(50)],
        _random.sample(range(1, 5000), 3000),
    ],
)
def test_ids_and_times_are_not_taken_for_weights(ids):
    assert "<stdin>:1:1: the number after each label" in refusal(stdin=weighted(ids))


@pytest.mark.parametrize(
    "rows",
    [
        weighted(_random.randrange(1, 300) for _ in range(500)),
        weighted(_random.randrange(10**4, 10**6) for _ in range(500)),
        weighted(row / 128 + 1 / 1024 for row in range(1, 100)),
        weighted(range(1, 50), "'row "),
        LABELLED + "1 |title:2 |t warm\n1 |title:2 news\n",
        LABELLED + "17|t warm\n18|t cold\n",
    ],
)
def test_look_alikes_train_as_in_vw(rows):
    assert_matches_vw(rows, "")


@pytest.mark.parametrize("line", ["1 |price:3.5", "1 |price:1 |product pen", "1 |t a |price:2 "])
def test_a_value_on_a_namespace_is_refused(line):
    message = refusal(stdin=f"{LABELLED}{line}\n", env=environment(PYVW_CHUNK_BYTES=200))
    assert "<stdin>:61:" in message and "`| price:" in message


@pytest.mark.parametrize("flags", ["", "-p /dev/null", "--shuffle", "--oaa auto", "--workers 2"])
def test_a_label_that_touches_the_bar_is_refused(flags):
    message = refusal(*flags.split(), stdin=f"{LABELLED}-1|t cold\n{LABELLED}")
    assert "<stdin>:61:1: '-1' touches the bar" in message

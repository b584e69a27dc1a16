"""The poisson and expectile losses, the links and the logistic loss's label range, beside vw."""

import random

import pytest

from differential import assert_matches_vw
from exchange import SCALED_HOUSES, assert_exchanges_models
from support import HOUSES, REVIEWS


def labelled(draw):
    """Rows whose labels depend on a word and a number."""
    source, rows = random.Random(4), []
    for _ in range(600):
        word, number = source.randrange(6), source.random()
        label = draw(source, (word / 5 + number) / 2)
        rows.append(f"{label:.4g} {source.choice((0.5, 1, 3))} | w{word} x:{number:.3f}\n")
    return "".join(rows)


COUNTS = labelled(lambda source, level: int(source.expovariate(1 / (0.2 + 4 * level))))
SHARES = labelled(lambda source, level: source.choice((0, 1, level)))
GRADES = labelled(lambda source, level: 2 + round(source.triangular(0, 12, 12 * level)) / 4)
POISSON, EXPECTILE = "--loss_function poisson", "--loss_function expectile --expectile_q"
LOGISTIC = "--loss_function logistic"

CASES = {
    f"{POISSON} --link poisson --passes 2 -c": COUNTS,
    f"{POISSON} --sgd -l 0.05": COUNTS,
    f"{POISSON} -l 50 --l2 1e-5": COUNTS,
    f"{POISSON} --link poisson --ftrl": COUNTS,
    f"{EXPECTILE} 0.1": HOUSES,
    f"{EXPECTILE} 0.5 --adaptive -l 0.3": SCALED_HOUSES,
    f"{EXPECTILE} 0.3 --l1 1e-5 --passes 2 -c": HOUSES,
    f"{LOGISTIC} --logistic_min 0 --logistic_max 1 --link logistic": SHARES,
    f"{LOGISTIC} --logistic_min 0 --sgd": SHARES,
    f"{LOGISTIC} --logistic_min 2 --logistic_max 5 --link glf1": GRADES,
    f"{LOGISTIC} --logistic_min 2 --logistic_max 5 --coin": GRADES,
    "--link logistic": HOUSES,
    "--link poisson": REVIEWS,
    "--link glf1 --loss_function hinge": REVIEWS,
}


@pytest.mark.parametrize("flags", CASES)
def test_matches_vw(flags):
    assert_matches_vw(CASES[flags], flags)


def test_models_pass_both_ways(tmp_path):
    loss = f"{LOGISTIC} --logistic_min 2 --logistic_max 5"
    assert_exchanges_models(GRADES, f"{loss} --link logistic", tmp_path, again=loss)

"""--rank beside vw, and beside a slow twin where vw's gradient is wrong."""

import random

import numpy as np
import pytest

from differential import assert_close, run_pyvw, run_vw
from exchange import assert_exchanges_models
from support import refusal

_generator = random.Random(0)
ROWS = [(_generator.randrange(9), _generator.randrange(10, 19)) for _ in range(400)]
RATINGS = "".join(
    f"{user * item % 5 + 1} {1 + user % 2} 'r|u u{user} age:0.{item} |i i{item} g{item % 3} |x y\n"
    for user, item in ROWS
)
CLICKS = "".join(f"{(user + item) % 2 * 2 - 1} |u {user} |i {item}\n" for user, item in ROWS)


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (RATINGS, "--rank 3 -q ui -l 0.1"),
        (RATINGS, "--rank 10 -q iu --l2 0.01 -l 0.05 --power_t 0 --decay_learning_rate 0.9 --passes 3 -c"),  # noqa: E501
        (CLICKS, "--rank 8 -q uu --loss_function hinge --binary -l 1 --initial_t 9"),
        (CLICKS, "--rank 2 -q ui --loss_function logistic --link logistic --noconstant"),
    ],
    ids=range(4),
)  # fmt: skip
def test_learns_as_vw_does(data, flags):
    ours, theirs = run_pyvw(data, f"{flags} -b 12"), run_vw(data, f"{flags} -b 12")
    assert_close(ours.predictions, theirs.predictions)
    assert_close(ours.table, theirs.table, 2e-4)
    assert_close(list(ours.summary.values()), list(theirs.summary.values()))


def test_both_programs_score_and_resume_both_models_alike(tmp_path):
    assert_exchanges_models(RATINGS, "--rank 3 -q ui -l 0.1 -b 12", tmp_path)


def test_each_pair_follows_its_own_gradient(tmp_path):
    def rows_after(data):
        run_pyvw(data, f"{flags} --readable_model {tmp_path}/text")
        lines = (tmp_path / "text").read_text().partition("Checksum")[2].splitlines()[1:]
        return np.loadtxt(lines)[:, 1:]

    flags = "--rank 2 -q ab -q cd -b 4 --noconstant --loss_function classic -l 3 --power_t 0"
    start, moved = rows_after("1 0 't|a\n"), rows_after("1 |a 1 |b 2 |c 3 |d 4\n")
    used = np.flatnonzero((start != moved).any(axis=1))
    steps = (moved - start)[used]
    lefts, rights = steps[:, 1:3].any(axis=1), steps[:, 3:].any(axis=1)
    wanted = start[used][rights, 3:] * steps[0, 0]
    assert lefts.sum() == 2
    assert np.sort(steps[lefts, 1:3], axis=0) == pytest.approx(np.sort(wanted, axis=0), abs=1e-5)


@pytest.mark.parametrize(
    ("flags", "message"),
    [("--oaa 3", "one number"), ("-q ::", "name its namespaces"), ("--cubic abc", "together")],
)
def test_refusals(flags, message):
    assert message in refusal("--rank", 2, *flags.split(), exit_code=2)

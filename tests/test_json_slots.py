"""The JSON of --ccb_explore_adf, --slates and --cats, beside vw."""

import random
from dataclasses import replace

import pytest

from differential import assert_same, run_pyvw, run_vw
from test_json import EVENTS, lines_of, parsed


def context(rng, slots, actions):
    return {
        "User": {"job": f"j{rng.randrange(3)}", "age": rng.random()},
        "_multi": [{"Item": {f"i{at}": rng.random()}} | own for at, own in enumerate(actions)],
        "_slots": [{"Slot": {"place": f"p{at}"}} | own for at, own in enumerate(slots)],
    }


def outcome(rng, actions):
    return {
        "_label_cost": -rng.randrange(2),
        "_a": actions,
        "_p": [1 / len(actions)] * len(actions),
    }


def ccb(rng):
    order = rng.sample(range(4), 4)
    outcomes = [outcome(rng, order), outcome(rng, order[1:3]) | {"_id": "x"}]
    return {"c": context(rng, [{}, {"_inc": order[1:3]}], [{}] * 4), "_outcomes": outcomes}


def flat_ccb(rng):
    order = rng.sample(range(3), 3)
    return context(rng, [outcome(rng, order), outcome(rng, order[1:])], [{}] * 3)


def slate(rng):
    outcomes = [{"_a": rng.sample(range(2), 2), "_p": [0.5, 0.5]}, {"_a": 1, "_p": 0.5}]
    actions = [{"_slot_id": slot} for slot in (0, 0, 1, 1)]
    cost = -float(rng.randrange(2))
    return {"_label_cost": cost, "_outcomes": outcomes, "c": context(rng, [{}, {}], actions)}


def continuous(rng):
    action = rng.uniform(0, 8)
    label = {"cost": abs(action - 3) / 8, "pdf_value": 0.125, "action": action}
    pdf = [{"left": 0, "right": 2, "pdf_value": 0.2}, {"left": 2, "right": 8, "pdf_value": 0.1}]
    given = rng.choice([pdf, [{"chosen_action": 5}]])
    return {"_label_ca": label, "pdf": given, "c": {"x": rng.random()}}


RANGE = "4 --min_value 0 --max_value 8 --bandwidth 1"


@pytest.mark.parametrize(
    ("make", "flags"),
    [
        (ccb, "--dsjson --ccb_explore_adf -q UI"),
        (flat_ccb, "--json --ccb_explore_adf -q SI"),
        (lambda rng: rng.choice(EVENTS), "--dsjson --ccb_explore_adf -q UI"),
        (slate, "--dsjson --slates -q UI"),
        (continuous, f"--dsjson --cats {RANGE}"),
        (continuous, f"--dsjson --cats_pdf {RANGE} --first_only"),
    ],
)
def test_matches_vw(make, flags):
    rng = random.Random(0)
    data = lines_of(make(rng) for _ in range(40))
    assert_same(run_pyvw(data, flags), replace(run_vw(data, flags), raw=[]))


@pytest.mark.parametrize(
    "outcomes",
    [
        [{"_label_cost": 1, "_a": [0, 1], "_p": [1]}],
        [{"_label_cost": 1, "_a": [0]}],
        [{"_label_cost": 1, "_a": 0, "_p": 1}] * 2,
    ],
)
def test_an_outcome_must_fit_its_slot(outcomes):
    event = {"c": {"_multi": [{}, {}], "_slots": [{}]}, "_outcomes": outcomes}
    assert (
        "does not fit its slot"
        in parsed(lines_of([event]), "--dsjson --ccb_explore_adf")[1].message
    )

"""--autolink, --baseline, --marginal, --interact, --replay_* and --top beside vw."""

import random

import pytest

import stacks
from differential import assert_close, assert_matches_vw, run_pyvw, run_vw
from exchange import assert_exchanges_models
from support import refusal

NUMBERS, CLASSES, COSTS = (
    "".join(stacks.examples(n, 160)) for n in ("numbers", "classes", "costs")
)


def _with_ids(data):
    generator = random.Random(0)
    lines = (
        f"{line} |m user u{generator.randrange(9)} kind {line.split()[2]}\n"
        for line in data.splitlines()
    )
    return "".join(lines)


def _vectors(labels):
    generator = random.Random(0)

    def vector():
        places = sorted(generator.sample(range(1, 9), 6))
        return "0:1 " + " ".join(f"{place}:{generator.uniform(-1, 1):.2f}" for place in places)

    lines = (f"{line} |u {vector()} |v {vector()}\n" for line in labels.splitlines())
    return "".join(lines)


def _events():
    lines = (line.replace(" |a", f" 'r{n}|a") for n, line in enumerate(NUMBERS.splitlines()))
    return "".join(f"{line}\n" + "\n" * (n % 5 == 4) for n, line in enumerate(lines))


MATCHING = {
    "--autolink 2 --sgd -l 0.1": NUMBERS,
    "--baseline --lr_multiplier 3": NUMBERS,
    "--baseline --global_only --lr_multiplier 0 --oaa 5 --scores": CLASSES,
    "--marginal m -q ma --decay 0.01": _with_ids(NUMBERS),
    "--marginal m --oaa 5 --scores --initial_numerator 0.25": _with_ids(CLASSES),
    "--interact uv -q ua": _vectors(NUMBERS),
    "--interact uv --oaa 5 --scores": _vectors(CLASSES),
    "--replay_m 20 --replay_m_count 2 --oaa 5 --scores": CLASSES,
    "--replay_c 20 --csoaa 5": COSTS,
}


@pytest.mark.parametrize("flags", MATCHING)
def test_learns_as_vw_does(flags):
    assert_matches_vw(MATCHING[flags], flags)


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (NUMBERS, "--baseline --global_only"),
        (_with_ids(NUMBERS), "--marginal m -l 0.02"),
        (_vectors(NUMBERS), "--interact uv"),
        (NUMBERS, "--replay_b 30"),
    ],
    ids=lambda value: value[:12],
)
def test_models_pass_both_ways(data, flags, tmp_path):
    assert_exchanges_models(data, flags, tmp_path, uses=[""], split=100)


def test_vw_scores_a_model_with_a_link(tmp_path):
    """Its own training writes the link's weights over their learning state."""
    run_pyvw(NUMBERS, f"--autolink 3 -f {tmp_path}/m")
    ours, theirs = (run(NUMBERS, f"-t -i {tmp_path}/m") for run in (run_pyvw, run_vw))
    assert_close(ours.raw, theirs.raw)


def test_the_loss_is_that_of_the_predictions():
    data, flags = NUMBERS, "--replay_b 10"
    ours = run_pyvw(data, flags)
    assert_close(ours.predictions, run_vw(data, flags).predictions)
    pairs = zip(data.splitlines(), ours.predictions, strict=True)
    loss = sum((float(row.split()[0]) - float(line)) ** 2 for row, line in pairs) / 160
    assert float(ours.summary["average loss"]) == pytest.approx(loss, abs=0.03)


def test_replay_keeps_its_examples_when_longer_ones_come():
    long = " ".join(f"w{n}:0.01" for n in range(40_000))
    data = NUMBERS * 300 + f"1 |c {long}\n" + NUMBERS
    ours, theirs = (run(data, "--replay_b 50 --sgd -l 0.01") for run in (run_pyvw, run_vw))
    assert_close(ours.predictions[-160:], theirs.predictions[-160:], 1e-3)


def test_top_lists_the_best_lines_as_vw_does():
    assert_matches_vw(_events(), "--top 2 --min_prediction -9 --max_prediction 9")


def test_policies_cost_what_vw_estimates(tmp_path):
    generator = random.Random(0)
    rows = [
        f"{generator.randint(1, 3)}:{generator.random():.2f}:0.33 |a x |p "
        + " ".join(f"{name}:{generator.randint(1, 3)}" for name in generator.sample("stuvw", 3))
        for _ in range(80)
    ]
    data = "\n".join([*rows, "|p new:1\n"])
    ours, theirs = (run(data, "--multiworld_test p") for run in (run_pyvw, run_vw))
    assert_close(ours.predictions, theirs.predictions)
    assert ours.summary == theirs.summary
    assert_exchanges_models(data, "--multiworld_test p", tmp_path, split=40)


@pytest.mark.parametrize(
    ("flags", "line", "message"),
    [
        ("--marginal m", "1 |m user", "pairs of a name and an id"),
        ("--interact ab", "1 |a 0:2 1:1 |b 0:1", "an anchor of value 1"),
        ("--interact ab", "1 |a 0:1 3:1 2:1 |b 0:1", "rising indices"),
        ("--multiworld_test p", "1:0:1 |p x:0.5", "POLICY:ACTION"),
        ("--top 2", "1 |a\nx |b", ":2:1: the label"),
        ("--lrq ab2 --replay_m 5", "1 |a", "namespaces"),
        ("--autolink 2 --marginal m", "1 |a", "adds features"),
        ("--replay_b 5 --bfgs --passes 2", "1 |a", "online optimizer"),
    ],
)
def test_refusals(flags, line, message):
    assert message in refusal(*flags.split(), stdin=f"{line}\n", exit_code=None)

"""Each bandit flag beside vw: learning, and then each program on the other's model."""

import random
import re
from pathlib import Path

import pytest

import stacks
from differential import assert_close, run_pyvw, run_vw
from support import pyvw, vw

COUNT = 50
EXPLORE = "--cb_explore_adf -q ab"
WARM = "--warm_cb 5 --cb_explore_adf --warm_start 15 --warm_start_update --interaction_update"
# These keep something of their own in the model file, or read it in their own way under -t.
WITH_STATE = [
    f"{EXPLORE} --first 70 --epsilon 0.1",
    f"{EXPLORE} --bag 3 --epsilon 0.1 --random_seed 7",
    f"{EXPLORE} --cover 3",
    f"{EXPLORE} --synthcover --synthcoverpsi 0.5 --synthcoversize 30",
    f"{EXPLORE} --squarecb --gamma_scale 30 --gamma_exponent 0.25",
    f"{EXPLORE} --regcb --mellowness 0.01",
    f"{EXPLORE} --rnd 2 --rnd_alpha 0.2 --rnd_invlambda 0.3 --cubic aab",
    f"{EXPLORE} --cb_sample --epsilon 0.5",
    "--cb 5 --cb_type dr -b 22",
    "--cb_explore 5 -q ab --cover 2 --cb_type ips --psi 0.1",
    "--cb_explore 5 --cb_force_legacy --cover 3",
    "--cbify 5 --flip_loss_sign",
]
OTHERS = [
    "--cb_adf --rank_all --cb_type dr --clip_p 0.3 -q ab",
    "--cb_adf --rank_all --cb_type ips --ftrl",
    "--cb_adf --rank_all --cb_type dm --coin",
    "--cb_adf --rank_all --cb_type sm -q ab",
    "--cb_adf --cb_dro --cb_dro_alpha 0.1 --cb_dro_tau 0.9 --cb_dro_wmax 10 --rank_all",
    f"{EXPLORE} --cb_dro --first_only --passes 2 -c --holdout_off",
    f"{EXPLORE} --softmax --lambda 5 --epsilon 0.2",
    f"{EXPLORE} --bag 4 --greedify --first_only --cb_type dr",
    f"{EXPLORE} --cover 2 --cb_type dr --nounif --epsilon 0.1",
    f"{EXPLORE} --regcb --regcbopt --cb_min_cost -1 --cb_max_cost 2 --ftrl",
    f"{EXPLORE} --explore_eval --target_rate 0.5 --softmax",
    "--cb_explore 5 --regcb",
    "--cb 5 --cb_force_legacy --cb_type dm",
    "--cb 5 --eval",
    "--cb_explore 5 --cb_force_legacy --first 30 --cb_type ips",
    "--cb_explore 5 --cb_force_legacy --bag 3",
    "--cbify 5 --cb_force_legacy --epsilon 0.3",
    "--cbify 5 --cbify_cs --squarecb --loss0 -1 --loss1 0 -q ab",
    "--cbify_ldf --epsilon 0.3",
    f"{WARM} --interaction 30 --choices_lambda 4 --corrupt_prob_warm_start 0.3",
    f"{WARM} --warm_cb_cs --sim_bandit --lambda_scheme 4 --choices_lambda 3 --epsilon 0.2",
]


def _data(flags):
    """vw's simulations need a cost for every class, in order, and no shared line."""
    generator, classes = random.Random(1), range(stacks.CLASSES)
    examples = stacks.examples(stacks.stack_of(flags.split()).label_type.name, 2 * COUNT)
    for at, example in enumerate(examples):
        costs = [f"{slot + 1}:{generator.random():.2f}" for slot in classes]
        if "--eval" in flags:
            examples[at] = f"{generator.choice(classes) + 1} {example}"
        elif "_cs" in flags:
            examples[at] = " ".join(costs) + example[example.index(" |") :]
        elif "_ldf" in flags:
            lines = (f"{costs[slot]} {stacks.features(generator, slot)}\n" for slot in classes)
            examples[at] = "".join(lines) + "\n"
    return "".join(examples[:COUNT]), "".join(examples[COUNT:])


def _from_one(match):
    return str(int(match[0]) + 1)


def assert_same_run(data, flags, stack_flags):
    ours, theirs = run_pyvw(data, flags.format("ours")), run_vw(data, flags.format("theirs"))
    if stacks.stack_of(stack_flags.split()).label_type.name == "bandit lines":
        theirs.predictions = [
            re.sub(r"(?<![^,])\d+", _from_one, line) for line in theirs.predictions
        ]
        theirs.log = re.sub(r"(?<= )\d+(?=:[-\d])", _from_one, theirs.log)
    assert len(theirs.predictions) >= COUNT, theirs.log
    assert_close(ours.predictions, theirs.predictions)
    assert_close(ours.table, theirs.table, 2e-4, "table")
    assert list(ours.summary) == list(theirs.summary)
    assert_close(list(ours.summary.values()), list(theirs.summary.values()), what="summary")


@pytest.mark.parametrize("flags", OTHERS)
def test_learns_as_vw_does(flags):
    assert_same_run(_data(flags)[0], flags, flags)


@pytest.mark.parametrize("flags", WITH_STATE)
def test_learns_resumes_and_scores_as_vw_does(flags, tmp_path):
    first, second = _data(flags)
    assert_same_run(first, f"{flags} -f {tmp_path}/{{}}", flags)
    assert_same_run(second, f"-i {tmp_path}/ours", flags)
    assert_same_run(second, f"-t -i {tmp_path}/theirs", flags)


def test_elimination_follows_vw_wherever_vw_gives_probabilities():
    flags = f"{EXPLORE} --squarecb --elim --mellowness 0.01"
    ours, theirs = (run(_data(flags)[0], flags).predictions for run in (run_pyvw, run_vw))
    pairs = [(own, other) for own, other in zip(ours, theirs, strict=True) if "-" not in other]
    assert COUNT * 1.5 < len(pairs) < len(ours)
    assert_close(*zip(*pairs, strict=True))
    for line in filter(None, ours):
        chances = [float(item.split(":")[1]) for item in line.split(",")]
        assert min(chances) >= 0 and sum(chances) == pytest.approx(1, abs=1e-4)


def test_a_tag_seeds_the_draw():
    events = (f"shared seed={n}|a x\n|b u\n|b v\n|b w\n\n" for n in range(COUNT))
    assert_same_run("".join(events) + "0:1:0.5 |b u\n\n", f"{EXPLORE} --cb_sample", EXPLORE)


def test_a_held_out_event_is_not_learned():
    events = stacks.examples("bandit events", 20)
    held = run_pyvw("".join(events), f"{EXPLORE} --softmax --passes 2").predictions
    without = run_vw("".join(events[:9] + events[10:]), f"{EXPLORE} --softmax").predictions
    assert_close(held[20:40], without[18:])


@pytest.mark.parametrize("flags", ["--cb 5", "--cb_explore 5 -q ab"])
def test_audit_shows_each_action_as_vw_does(flags, empty_folder):
    Path("log").write_text("".join(stacks.examples("bandit lines", 4)))
    ours, theirs = (
        [sorted(line.replace("@", ":").split()) for line in run(*words).stdout.splitlines()]
        for run in (pyvw, vw)
        for words in [f"-d log --audit --quiet {flags}".split()]
    )
    assert len(ours) > 40
    assert_close([" ".join(line) for line in ours], [" ".join(line) for line in theirs])

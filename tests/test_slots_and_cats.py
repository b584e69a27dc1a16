"""Bandits with several slots, and with continuous actions."""

import itertools
import json
import random
import re
from pathlib import Path

import pytest

import stacks
from differential import assert_close, assert_matches_vw, assert_same, run_pyvw, run_vw
from support import pyvw, refusal, vw

COUNT = 40
CCB, RANGE = "--ccb_explore_adf", "--min_value 0 --max_value 32"
CATS = f"--cats 8 {RANGE}"


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def _examples(flags, count=COUNT, seed=0):
    return "".join(stacks.examples(stacks.stack_of(flags.split()).label_type.name, count, seed))


@pytest.mark.parametrize(
    "flags",
    [
        f"{CCB} -q :: --cb_type dr --bag 3 --random_seed 5",
        "--slates -q ab --epsilon 0.4 --coin",
        f"--cats 16 {RANGE} --bandwidth 3 --epsilon 0.3 -q ab",
        f"--cats_pdf 8 {RANGE} --bandwidth 5 --link glf1 --loss_function logistic",
    ],
)
def test_learns_scores_and_resumes_as_vw_does(flags, tmp_path):
    first, second = _examples(flags), _examples(flags, seed=1)
    assert_same(
        *(run(first, f"{flags} -f {tmp_path}/{run.__name__}") for run in (run_pyvw, run_vw))
    )
    for writer, use in itertools.product(("run_pyvw", "run_vw"), ("-t", "")):
        reports = [run(second, f"{use} -i {tmp_path}/{writer}") for run in (run_pyvw, run_vw)]
        assert_close(*(report.predictions for report in reports))
        assert_close(*([report.summary["average loss"]] for report in reports))


@pytest.mark.parametrize(
    "flags",
    [
        f"{CCB} --all_slots_loss --cubic ::: --sgd --noconstant --hash_seed 3",
        f"{CCB} --ccb_no_slot_index -q ab --squarecb --ftrl",
        f"{CCB} -q ab --leave_duplicate_interactions --ngram 2 -c --passes 2 --holdout_off",
        f"--cats 10 {RANGE} --bandwidth 2.5 --coin -c --passes 3",
        f"--cats 2 {RANGE} --bandwidth 40 --sgd",
    ],
)
def test_options_give_vws_numbers(flags):
    assert_matches_vw(_examples(flags), flags)


def test_a_slot_is_a_plain_bandit_until_slots_differ_and_may_run_out_of_actions():
    head = "ccb shared |u x\nccb action |a p\nccb action |a q\nccb action |a r:2\n"
    single = f"{head}ccb slot 1:-1:0.5,0:0.25,2:0.25 |\n\n"
    several = f"{head}ccb slot 2:1:0.5 |\nccb slot 2 |\nccb slot seed=7|\n\n{head}ccb slot |\n\n"
    assert_matches_vw(single * 3 + several * 4, f"{CCB} -q ua --softmax -P 1")


def test_slots_go_on_from_a_plain_bandits_model(tmp_path):
    run_vw("".join(stacks.examples("bandit events", 20)), f"--cb_explore_adf -q ab -f {tmp_path}/m")
    assert_matches_vw(_examples(CCB), f"{CCB} -i {tmp_path}/m")


def test_audit_names_the_products_of_a_slot_as_vw_does():
    Path("log").write_text("ccb shared |u x\nccb action |a p\nccb slot 0:1:1 | s |b t:2\n")
    flags = ["-d", "log", CCB, "-q", "ab", "-q", "ua", "--cb_type", "dr", "--audit", "--quiet"]
    ours, theirs = (
        set(re.findall(r"\t([^\s:]*):(\d+):", run(*flags).stdout)) for run in (pyvw, vw)
    )
    assert ours == theirs and "a^p*b^t*_ccb_slot_index^index0" in dict(ours)


def test_a_slates_actions_may_come_in_any_order():
    def slate(*actions):
        lines = "".join(f"slates action {slot} |a {name}\n" for slot, name in actions)
        return f"slates shared 1 |u x\n{lines}slates slot 1:0.5 |\nslates slot 0:0.5 |\n\n" * 5

    actions = [(0, "p"), (0, "q"), (1, "r"), (1, "s")]
    mixed = slate(*(actions[at] for at in (2, 0, 3, 1)))
    assert_matches_vw(mixed, "--slates --softmax", vw_data=slate(*actions))


def test_first_only_follows_each_line():
    lines = "ca pdf 0:8:0.1 8:10:0.1 | a\nca chosen_action 17.5 | a\n| a\nca 3:1:0.2 | a\n" * 5
    assert_matches_vw(lines, f"{CATS} --first_only")


def test_a_density_over_negative_actions_is_that_over_positive_ones_moved():
    lines = _examples(CATS)
    moved = re.sub(r"ca ([\d.]+)", lambda found: f"ca {float(found[1]) - 32:.2f}", lines)
    ours = run_pyvw(moved, "--cats 8 --min_value -32 --max_value 0").predictions
    pairs = (map(float, line.split(",")) for line in ours)
    assert_close([f"{action + 32},{pdf}" for action, pdf in pairs], run_vw(lines, CATS).predictions)


def test_small_numbers_are_written_as_vw_writes_them():
    line = "ca 0.0001:1:1000 | a\n"
    flags = "--cats_pdf 16 --min_value 0 --max_value 0.001 --epsilon 1e-9"
    assert run_pyvw(line, flags).predictions == run_vw(line, flags).predictions


def _json_event(generator, flags):
    shared, cost = {"u": {"x": f"v{generator.randrange(3)}"}}, round(generator.random(), 2)
    if "cats" in flags:
        label = {"cost": cost, "pdf_value": 0.03125, "action": generator.randrange(32)}
        return {"_label_ca": label, "c": shared}
    actions = [{"a": {f"n{generator.randrange(6)}": 1, "y": at + 0.5}} for at in range(4)]
    context = shared | {"_multi": actions, "_slots": [{"s": {"k": 1}}, {"t": 2}]}
    if flags == CCB:
        context["_slots"][1]["_inc"] = [1, 2, 3]
        chosen = generator.choice([0, 1]), generator.choice([2, 3])
        outcomes = [{"_label_cost": cost * at - 1, "_a": [at], "_p": [0.5]} for at in chosen]
        return {"c": context, "_outcomes": outcomes, "pdrop": generator.choice([0, 0.5])}
    for at, action in enumerate(actions):
        action["_slot_id"] = at // 2
    outcomes = [{"_a": generator.sample([0, 1], 2), "_p": [0.75, 0.25]} for _ in range(2)]
    return {"_label_cost": cost, "_outcomes": outcomes, "c": context}


@pytest.mark.parametrize("flags", [CCB, "--slates", CATS])
def test_dsjson_gives_vws_numbers(flags):
    generator = random.Random(0)
    log = "".join(json.dumps(_json_event(generator, flags)) + "\n" for _ in range(COUNT))
    assert_matches_vw(log, f"{flags} --dsjson --chain_hash -q ua")


_EVENT = "ccb shared | u\nccb action | a\nccb action | b\n"
_SLATE = "slates shared 1 | u\nslates action 0 | a\n"


@pytest.mark.parametrize(
    ("flags", "text", "line", "message"),
    [
        (CCB, "shared | u\n0:1:0.5 | a\n", 1, "does not start with `ccb shared`"),
        (CCB, _EVENT, 3, "with no slot"),
        (CCB, f"{_EVENT}ccb slot |\nccb action | c\n", 5, "put a blank line before it"),
        (CCB, _EVENT + "ccb slot |\n" * 3, 6, "more slots than actions"),
        (CCB, f"{_EVENT}ccb slot 2:1:0.5 |\n", 4, "count from 0"),
        (CCB, f"{_EVENT}ccb slot 1,2 |\n", 4, "'2' is not one of the actions"),
        (CCB, f"{_EVENT}ccb slot 0:1:0 |\n", 4, "the probability is not above 0"),
        (CCB, f"{_EVENT}ccb slot 0:1:0.5,1:0.2 |\n", 4, "do not sum to 1"),
        (CCB, f"{_EVENT}ccb slot 0:1:0.5 1 |\n", 4, "could not have had"),
        (CCB, _EVENT + "ccb slot 0:1:0.5 |\n" * 2, 5, "could not have had"),
        (CCB, f"{_EVENT}ccb slot 0:1:0.5|\n", 4, "touches the bar"),
        ("--slates", f"{_SLATE}slates slot |\n", 3, "this slot has no action"),
        ("--slates", f"{_SLATE}slates slot 1:0.5 |\n", 3, "not one of the actions"),
        (
            "--slates",
            f"{_SLATE}slates action 1 | b\nslates slot 0:1 |\n",
            3,
            "not one of the slots",
        ),
        (CATS, "3:1:0.1 | a\n", 1, "not with `ca`"),
        (CATS, "ca 3:1 | a\n", 1, "the density is not a number above 0"),
        (CATS, "ca 3:1:0.1| a\n", 1, "touches the bar"),
        (CATS, "ca 3:1:0.1 | a\nca 33:1:0.1 | a\n", 2, "the action 33 is not from 0 to 32"),
        (CATS, "ca pdf 0:8:0.1 | a\n", 1, "does not have an area of 1"),
    ],
)
def test_a_bad_event_is_named_with_its_line(flags, text, line, message):
    Path("log").write_text(text)
    error = refusal("log", *flags.split())
    assert f"log:{line}:" in error and message in error


@pytest.mark.parametrize("flags", [CCB, "--slates", CATS])
def test_a_skipped_event_changes_no_other(flags):
    data, gap = _examples(flags, 5), [] if flags == CATS else [""]
    bad = "\n".join(["ca 1:x:1 | a", *gap, ""])
    skipping = run_pyvw(bad + data, f"{flags} --skip_bad_lines").predictions
    assert skipping == ["nan", *gap, *run_pyvw(data, flags).predictions]

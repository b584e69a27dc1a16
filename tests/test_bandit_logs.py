"""What pyvw does with a bandit's log where vw goes wrong, and that its explorers learn."""

import random
from pathlib import Path

import pytest

import stacks
from differential import assert_close, run_pyvw, run_vw
from support import pyvw, refusal
from test_daemon import Daemon

GOOD = "shared |s u\n0:1:0.5 |a x\n|a y\n\n"


@pytest.mark.parametrize(
    ("flags", "text", "message"),
    [
        ("--cb_adf", "|a x\n0:1:0 |a y\n", ":6:1: in '0:1:0', the probability is not above 0"),
        ("--cb_adf", "|a x\n0:1 |a y\n", ":6:1: '0:1' has a cost but no probability"),
        ("--cb_adf", "0:1:25 |a x\n", ":5:1: in '0:1:25', the probability"),
        ("--cb_adf", "0:1:1e-30 |a x\n", ":5:1: in '0:1:1e-30', the probability"),
        ("--cb_adf", "0:nan:0.5 |a x\n", ":5:1: in '0:nan:0.5', the cost is not"),
        ("--cb_adf", "|a x\n0:1:0.5|a y\n", ":6:1: '0:1:0.5' touches the bar"),
        ("--cb_adf", "shared|s u\n|a y\n", ":5:1: 'shared' touches the bar"),
        ("--cb_adf", GOOD[:-1] + GOOD, ":8:1: 'shared' comes after other lines"),
        ("--cb_adf", "0:1:0.5 |a x\n1:0:0.5 |a y\n", ":6:1: '1:0:0.5' is the second action"),
        ("--cb 3", "0:1:0.5 | x\n", ":2:1: '0' is not one of the actions"),
        ("--cb_explore 3", "4:1:0.5 | x\n", ":2:1: '4' is not one of the actions"),
        ("--cb 3", "1:1:0.5 2:1:0.5 | x\n", ":2:9: '2:1:0.5' is the second action"),
        ("--cb 3", "1:1:0.5| x\n", ":2:1: '1:1:0.5' touches the bar"),
    ],
)
def test_a_bad_label_names_its_line_and_saves_nothing(flags, text, message, empty_folder):
    Path("log").write_text((GOOD if "adf" in flags else "1:1:0.5 | x\n") + text)
    assert f"log{message}" in refusal("log", *flags.split(), "-f", "model")
    assert not Path("model").exists()


def test_a_bad_event_is_skipped_whole_and_shared_has_any_case():
    flags, events = "--cb_adf --rank_all -q ab", stacks.examples("bandit events", 6)
    bad = "shared |a a1\n0:1:0.5 |b b1\n0:1:0.5 |b b2\n\n"
    text = "".join([*events[:3], bad, *events[3:]]).replace("shared", "Shared")
    lines = run_pyvw(text, f"{flags} --skip_bad_lines").predictions
    assert lines[6:8] == ["nan", ""]
    assert_close(lines[:6] + lines[8:], run_vw("".join(events), flags).predictions)


@pytest.mark.parametrize("flags", ["", "-q ::", "--cb_force_legacy"])
def test_only_allowed_actions_are_chosen(flags):
    log = "1:0:0.3 | x\n2:0.5:0.3 | x\n3:1:0.3 | x\n" * 10 + "| x\n3 2 | x\n3:1:0.5 2 | x\n"
    chosen = [line for line in run_pyvw(log, f"--cb 3 {flags}").predictions if line]
    assert chosen[-3:] == ["1", "2", "2"]
    last = [line for line in run_pyvw(log, f"--cb_explore 3 {flags}").predictions if line][-1]
    assert last in ("2:0.975,3:0.025", "0.000000 0.975000 0.025000 ")


def test_names_of_digits_are_learned_as_words_are(tmp_path):
    generator = random.Random(0)
    causes = [generator.randrange(5) for _ in range(600)]
    digits, words = ("".join(f"{c + 1} | {start}{c}\n" for c in causes) for start in ("", "w"))
    ours = run_pyvw(digits, f"--cbify 5 -f {tmp_path}/model")
    assert ours.predictions == run_vw(words, "--cbify 5").predictions
    assert float(run_vw(digits, f"-t -i {tmp_path}/model").summary["average loss"]) < 0.1
    assert float(run_vw(digits, "--cbify 5").summary["average loss"]) > 0.7


def test_the_summary_says_what_the_policy_cannot_know():
    log = "shared |user u\n0:1:0.5 |item x\n|item y\n|item z\n\n|item x\n0:0:0.5 |item y\n\n" * 10
    unjoined = run_pyvw(log, "--cb_explore_adf -q ii").log
    assert "the shared features had no effect" in unjoined and "add -q ui" in unjoined
    assert "never tried action 2 of the event at input.vw:1;" in unjoined
    assert "no effect" not in run_pyvw(log, "--cb_explore_adf -q :i").log
    assert "never tried action 2, 4;" in run_pyvw("1:1:0.5 | x\n3:0:0.5 | x\n" * 5, "--cb 4").log


@pytest.mark.parametrize(
    "explorer",
    [
        "--epsilon 0.1",
        "--first 300",
        "--softmax --lambda 10",
        "--bag 4",
        "--cover 3",
        "--squarecb",
        "--regcb",
        "--regcbopt",
        "--synthcover",
        "--rnd 2",
    ],
)
def test_regret_falls_in_a_closed_loop(explorer):
    """The explorer draws each action, and learns only that one's cost. Chance is wrong 80%."""
    generator = random.Random(0)
    best = [generator.randrange(5) for _ in range(3000)]
    events = "".join(
        f"shared |u u{cause} n{generator.randrange(9)}\n"
        + "".join(f"{a + 1}:{int(a != cause)} |a a{a}\n" for a in range(5))
        + "\n"
        for cause in best
    )
    lines = run_pyvw(events, f"--cbify_ldf -q ua --quiet {explorer}").predictions
    regrets = [lines[5 * at + cause] == "0" for at, cause in enumerate(best)]
    early, late = sum(regrets[:30]) / 30, sum(regrets[-1000:]) / 1000
    assert late < min(early / 2, 0.15)


@pytest.mark.parametrize("flags", ["--cb 5", "--cb 5 -q ab", "--cb_explore_adf -q ab --bag 2"])
def test_the_daemon_learns_and_answers_as_a_run_does(flags, tmp_path):
    text = "".join(stacks.examples(stacks.stack_of(flags.split()).label_type.name, 80))
    daemon = Daemon(tmp_path, f"--daemon {flags}")
    try:
        assert daemon.ask(text) == run_pyvw(text, flags).predictions
    finally:
        daemon.stop()


def test_tune_finds_the_interaction(empty_folder):
    Path("log").write_text("".join(stacks.examples("bandit events", 1500)))
    assert "--quadratic" in pyvw("tune", "log", "--cb_explore_adf", "--trials", "8").stdout


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--softmax", "--softmax needs --cb_explore_adf"),
        ("--cb_explore_adf --softmax --bag 2", "--softmax and --bag cannot be used together"),
        ("--cb_explore_adf --squarecb --cb_type dr", "need --cb_type mtr"),
        ("--cb 3 --cb_explore 4", "different numbers of actions"),
    ],
)
def test_flags_that_do_not_fit_are_refused(flags, message):
    assert message in refusal(*flags.split(), exit_code=2)

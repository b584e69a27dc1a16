"""--csoaa_ldf and --wap_ldf beside vw, and their events' faults."""

import random
import re

import pytest

import stacks
from differential import assert_close, assert_matches_vw, run_pyvw, run_vw
from support import environment, pyvw, refusal

EVENTS = stacks.examples("events with costs", 200)
SHARED = "".join(EVENTS)
UNSHARED = re.sub(r"shared .*\n", "", SHARED)
ONE_NAMESPACE = re.sub(r"\|[ab]", "|", SHARED)
LOGISTIC = "--loss_function logistic"


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (SHARED, "--csoaa_ldf m -q ab"),
        (SHARED, f"--csoaa_ldf mc -q ab {LOGISTIC}"),
        (SHARED, "--csoaa_ldf m -q :: --cubic abb --csoaa_rank"),
        (SHARED, "--csoaa_ldf m -q ab --ngram 2 --sgd -l 0.05"),
        (SHARED, "--csoaa_ldf m -q ab --l1 1e-5 --l2 1e-4"),
        (SHARED, "--csoaa_ldf m -q ab --ftrl"),
        (SHARED, "--csoaa_ldf mc -q ab --coin"),
        (SHARED, "--csoaa_ldf m -q ab --pistol"),
        (SHARED, "--csoaa_ldf m -q ab --passes 3 -c --holdout_off"),
        (SHARED, "--wap_ldf m -q ab"),
        (SHARED, "--wap_ldf m -q ab --ftrl --csoaa_rank"),
        (UNSHARED, f"--csoaa_ldf mc --probabilities {LOGISTIC}"),
        (ONE_NAMESPACE, "--csoaa_ldf m -q :: --ngram 2"),
        (ONE_NAMESPACE, "--csoaa_ldf m -q :: --feature_limit 1"),
    ],
    ids=lambda value: value if value.startswith("--") else "",
)
def test_matches_vw(data, flags):
    assert_matches_vw(data, flags)


def test_shared_features_may_serve_only_in_products():
    flags = "--csoaa_ldf m -q ab --ignore_linear a"
    assert_close(run_pyvw(SHARED, flags).raw, run_vw(SHARED, flags).raw)


def test_probabilities_with_a_shared_line():
    """vw prints these rightly, but takes the loss of the line before the chosen one."""
    flags = f"--csoaa_ldf mc -q ab --probabilities {LOGISTIC}"
    ours = run_pyvw(SHARED, flags)
    assert_close(ours.predictions, run_vw(SHARED, flags).predictions)
    plain = run_vw(SHARED, flags.replace("--probabilities", ""))
    assert ours.summary["average loss"] == plain.summary["average loss"]


def test_the_holdout_takes_whole_events(tmp_path):
    """vw learns from these events too, and measures no loss on them."""
    ours = run_pyvw(SHARED, f"--csoaa_ldf m -q ab --passes 2 -f {tmp_path}/ours")
    kept = "".join(event for number, event in enumerate(EVENTS, 1) if number % 10)
    run_vw(kept, f"--csoaa_ldf m -q ab --passes 2 -c --holdout_off -f {tmp_path}/theirs")
    assert_close(*(run_pyvw(SHARED, f"-t -i {tmp_path}/{m}").raw for m in ("ours", "theirs")))
    assert ours.summary["average loss"].endswith(" h")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("chunk", [1, 300])
def test_chunks_end_between_events(chunk, ending):
    flags, expected = "--csoaa_ldf m -q ab", run_pyvw(SHARED, "--csoaa_ldf m -q ab").raw
    data = SHARED.replace("\n\n", "\n \n\n").rstrip()
    data = data.replace("\n1:", "\n# a note\n1:").replace("shared", "Shared").replace("\n", ending)
    assert run_pyvw(data, flags, env=environment(PYVW_CHUNK_BYTES=chunk)).raw == expected


@pytest.mark.parametrize(
    "flags", ["--shuffle", "--workers 2 --passes 3", "--bfgs --passes 9 --l2 1"]
)
def test_events_stay_whole(flags, empty_folder):
    (empty_folder / "events").write_text(SHARED)
    pyvw("events", "--csoaa_ldf", "m", "-q", "ab", "-f", "model", *flags.split())
    assert float(run_pyvw(SHARED, f"-t -i {empty_folder}/model").summary["average loss"]) < 0.02


def test_an_event_larger_than_a_block():
    generator = random.Random(0)
    shared = " ".join(f"w{generator.randrange(9999)}" for _ in range(600))
    lines = (f"{n}:{n % 7 / 7:.2f} |b b{n} c{n % 7} d{n % 11}\n" for n in range(1, 700))
    event = f"shared |a {shared}\n{''.join(lines)}\n"
    flags = "--csoaa_ldf m -q ab -b 22 -l 0.01"
    assert_close(run_pyvw(event * 2, flags).raw, run_vw(event * 2, flags).raw, 1e-3)


BAD_EVENTS = [
    ("1:0 | a\n2:1 | b\n1:1 | a\n2:0 | b\n", 3, "put a blank line before it"),
    ("1:0 | a\nshared | s\n2:1 | b\n", 2, "a shared line comes first"),
    ("shared | s\n", 1, "only its 'shared' line"),
    ("1:0 | a\n2 | b\n", 2, "some have none"),
    ("1:0 | a\n2:1| b\n", 2, "a space before the bar"),
    ("1:0 2:1 | a\n", 1, "not one class"),
    ("1:0 | a\n2:1 | b:1,5\n", 2, "comma"),
]


@pytest.mark.parametrize(("event", "line", "message"), BAD_EVENTS)
def test_a_bad_event_is_an_error_at_its_line(event, line, message):
    error = refusal("--csoaa_ldf", "m", stdin=f"1:0 | a\n2:1 | b\n\n{event}\n1:0 | a\n")
    assert f"<stdin>:{3 + line}:" in error and message in error


@pytest.mark.parametrize("event", [event for event, _, _ in BAD_EVENTS])
def test_skipping_takes_the_whole_event(event):
    flags = "--csoaa_ldf m -q ab --csoaa_rank --skip_bad_lines"
    lines = run_pyvw(f"{EVENTS[0]}{event}\n{EVENTS[1]}", flags).predictions
    assert lines[2:4] == ["nan", ""]
    assert lines[:2] + lines[4:] == run_pyvw(EVENTS[0] + EVENTS[1], flags).predictions


DEFINITIONS = "".join(f"label:{n} |l f{n} g:0.{n}\n" for n in range(1, 5))
SPELLED_OUT = re.sub(r"(?m)^([1-4]):.*", r"\g<0> |l f\1 g:0.\1", SHARED)


@pytest.mark.parametrize(
    ("opening", "ending"),
    [(f"{DEFINITIONS}\n", "\n"), (f"\ufeff# classes\n\n{DEFINITIONS}", "\r\n")],
)
def test_label_features_join_each_line_of_their_class(opening, ending):
    flags, data = "--csoaa_ldf m -q al", (opening + SHARED).replace("\n", ending)
    ours = run_pyvw(data, flags, env=environment(PYVW_CHUNK_BYTES=40))
    assert_close(ours.raw, run_vw(SPELLED_OUT, flags).raw)


def test_every_worker_has_the_label_features(empty_folder):
    (empty_folder / "events").write_text(f"{DEFINITIONS}\n{EVENTS[0] * 99}4:1 | z\n9:0 | y\n")
    flags = "--csoaa_ldf m -q: --workers 2 --invert_hash names".replace("-q:", "-q ::")
    pyvw("events", *flags.split())
    assert re.search(r"(?m)^z\*l\^f4:", (empty_folder / "names").read_text())


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (f"{EVENTS[0]}label:1 |l a\n", "lines go at the top of a file"),
        (f"label:1 |l a |m b\n{EVENTS[0]}", "label:1 has features outside |l"),
        (f"label:1 |l a\nlabel:01 |l b\n{EVENTS[0]}", "label:1 is defined twice"),
        (DEFINITIONS, "has label features and no events"),
        (f"{DEFINITIONS}\n1:0 | a\n2:x | b\n", "<stdin>:7:"),
    ],
)
def test_misplaced_label_features_are_refused(data, message):
    assert message in refusal("--csoaa_ldf", "m", stdin=data)


def test_names_and_tags_match_vw():
    data = re.sub(r"(?m)^(\d):(\S+) ", r"c\1:\2 't\1", SHARED).replace("shared", "***shared***")
    assert_matches_vw(data, "--csoaa_ldf m -q ab --named_labels c5,c4,c3,c2,c1 --cs_absolute_loss")


def test_a_models_mode_can_be_overridden(tmp_path):
    run_vw(SHARED, f"--csoaa_ldf m -q ab -f {tmp_path}/model")
    overridden = assert_matches_vw(SHARED, f"-i {tmp_path}/model --ldf_override mc")
    assert overridden.raw != run_pyvw(SHARED, f"-i {tmp_path}/model").raw


def test_costs_of_one_line_may_be_absolute():
    data = "".join(stacks.examples("costs", 100)).replace(":0 ", ":0.25 ")
    absolute = assert_matches_vw(data, "--csoaa 5 --cs_absolute_loss")
    assert float(absolute.summary["average loss"]) > 0.25


@pytest.mark.parametrize("command", ["eval events events", "inspect events", "compare events"])
@pytest.mark.parametrize("data", [DEFINITIONS + SHARED, UNSHARED], ids=["shared", "unshared"])
def test_tools_for_single_lines_refuse_events(command, data, empty_folder):
    (empty_folder / "events").write_text(data)
    assert "has events of several lines" in pyvw(*command.split(), exit_code=1).stderr


@pytest.mark.parametrize(
    ("command", "event"),
    [
        ("inspect", "shared |u a\n|a x\n|a y\n\n"),
        ("inspect", "shared |u a\n1 |a x\n2 |a y\n\n"),
        ("compare", "shared |u a\n1 |a x\n2 |a y\n\n"),
        ("compare", "0:1:0.5 |a x\n|a y\n\n"),
    ],
)
def test_events_without_costs_are_refused_too(command, event, empty_folder):
    (empty_folder / "events").write_text(event * 20)
    assert "has events of several lines" in pyvw(command, "events", exit_code=1).stderr


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_shared_may_be_a_class(gap, empty_folder):
    (empty_folder / "rooms").write_text(f"shared | x{gap}private | y{gap}" * 20)
    assert "private" in pyvw("inspect", "rooms").stdout


def test_tune_holds_out_whole_events(empty_folder):
    (empty_folder / "events").write_text(SHARED)
    pyvw("tune", "events", "--csoaa_ldf", "m", "--trials", "12", "-f", "model")
    assert float(run_pyvw(SHARED, f"-t -i {empty_folder}/model").summary["average loss"]) < 0.05

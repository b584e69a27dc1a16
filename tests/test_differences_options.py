"""Options that surprise in vw do what they say, or are refused by name."""

import math
import os
import re
import shutil

import pytest

from differential import assert_close, assert_matches_vw, run_pyvw, run_vw
from support import HOUSES, REVIEWS, TOPICS, pyvw, refusal

LOGISTIC = "--loss_function logistic"
PROBABILITIES = f"--oaa 4 {LOGISTIC} --probabilities"


@pytest.fixture
def model(tmp_path):
    return tmp_path / "model"


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (REVIEWS, LOGISTIC),
        (REVIEWS, "--loss_function hinge --l1 1e-4 --l2 1e-3"),
        (HOUSES, "--loss_function quantile --quantile_tau 0.9"),
        (HOUSES, "--min_prediction 2 --max_prediction 3"),
    ],
)
@pytest.mark.parametrize("mode", ["", "-t"])
def test_the_model_keeps_the_loss_penalties_and_range(data, flags, mode, model):
    run_pyvw(data, f"{flags} -f {model}")
    assert_matches_vw(data, f"{mode} -i {model}", vw_flags=f"{mode} -i {model} {flags}")


def test_the_command_line_overrides_the_models_loss(model):
    run_vw(REVIEWS, f"--loss_function hinge -f {model}.vw")
    run_pyvw(REVIEWS, f"--loss_function hinge -f {model}")
    flags = "--loss_function squared -i"
    assert_matches_vw(REVIEWS, f"{flags} {model}", vw_flags=f"{flags} {model}.vw")


def test_a_lower_bound_alone_leaves_the_upper_one_to_the_labels():
    """vw then keeps its upper bound at 0, and predicts the lower bound for every row."""
    report = run_pyvw(HOUSES, "--min_prediction 1.5")
    predictions = [float(line.split()[0]) for line in report.predictions]
    assert min(predictions) == 1.5 and max(predictions) > 4
    assert 0 < float(report.summary["average loss"]) < 0.3


def test_binary_with_a_logistic_link_thresholds_at_one_half():
    flags = f"{LOGISTIC} --binary"
    assert_matches_vw(REVIEWS, f"{flags} --link logistic", vw_flags=flags)


def test_binary_thresholds_a_regression_on_zero_and_one_at_one_half(model):
    rows = re.sub(r"(?m)^-1 ", "0 ", REVIEWS.read_text())
    run_pyvw(rows, f"-f {model}")
    expected = [
        str(int(float(score) > 0.5)) for score in run_vw(rows, f"-t -i {model}").predictions
    ]
    assert run_pyvw(rows, f"-t -i {model} --binary").predictions == expected


def test_a_model_keeps_an_interaction_with_the_nameless_namespace(model):
    rows, flags = HOUSES.read_text().replace("|size", "|"), "-q ' p'"
    run_pyvw(rows, f"{flags} -f {model}")
    assert_close(run_pyvw(rows, f"-i {model}").raw, run_vw(rows * 2, flags).raw[500:])


def test_a_link_does_not_change_what_classes_learn(model):
    flags = f"--oaa 4 {LOGISTIC}"
    ours, theirs = run_pyvw(TOPICS, f"{flags} --link logistic"), run_vw(TOPICS, flags)
    assert ours.predictions == theirs.predictions
    assert ours.summary == theirs.summary


def test_unlabelled_rows_add_nothing_to_the_loss_of_probabilities():
    mixed = TOPICS.read_text().replace("\n", "\n|text goal\n")
    ours, theirs = run_pyvw(mixed, PROBABILITIES), run_vw(TOPICS, PROBABILITIES)
    assert_close(ours.predictions, run_vw(mixed, PROBABILITIES).predictions)
    for name in ("average loss", "average multiclass log loss"):
        assert_close([ours.summary[name]], [theirs.summary[name]])


def test_the_holdout_log_loss_is_a_mean_over_held_out_rows():
    flags, labels = f"{PROBABILITIES} -c --passes 2", re.findall(r"(?m)^\d", TOPICS.read_text())
    held_out = list(zip(labels * 2, run_vw(TOPICS, flags).predictions, strict=True))[9::10]
    chances = [float(re.search(rf"{label}:(\S+)", line)[1]) for label, line in held_out]
    expected = -sum(map(math.log, chances)) / len(chances)
    assert_close(
        [run_pyvw(TOPICS, flags).summary["average multiclass log loss"]], [f"{expected} h"]
    )


def test_a_link_can_be_added_or_removed_when_scoring(model):
    run_pyvw(REVIEWS, f"{LOGISTIC} -f {model}.plain")
    run_pyvw(REVIEWS, f"{LOGISTIC} --link logistic -f {model}.linked")
    scores = run_vw(REVIEWS, f"-t -i {model}.plain").predictions
    chances = [str(1 / (1 + math.exp(-float(score)))) for score in scores]
    for flags, expected in [
        ("plain --link logistic", chances),
        ("linked", chances),
        ("linked --link identity", scores),
    ]:
        assert_close(run_pyvw(REVIEWS, f"-t -i {model}.{flags}").predictions, expected)


def test_too_few_rows_for_a_holdout_turn_it_off(model):
    rows = "1 | ripe red\n-1 | sour green\n1 | ripe green\n"
    ours = run_pyvw(rows, f"--passes 20 -l 0.05 -f {model}")
    run_vw(rows, f"-c --passes 20 -l 0.05 --holdout_off -f {model}.vw")
    assert_close(*(run_vw(rows, f"-t -i {name}").predictions for name in (model, f"{model}.vw")))
    assert re.search(r"holdout.*\boff\b", ours.log)


@pytest.mark.parametrize("name", ["/dev/stdout", "stdout", "-"])
def test_standard_output_holds_results_only(name, empty_folder):
    process = pyvw("-d", "-", "--ngram", 2, "-p", name, stdin=REVIEWS.read_text())
    assert_close(process.stdout.splitlines(), run_vw(REVIEWS, "--ngram 2").predictions)
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("-kcd f.vw", ""),
        ("--ngram 2 f.vw", "--ngram 2"),
        ("-q sp pe f.vw", "-q sp -q pe"),
        ("f.vw -b20 -l0.1 -qsp", "-b 20 -l 0.1 -q sp"),
        ("--data=f.vw --min_prediction=-1 --power_t=0", "--min_prediction -1 --power_t 0"),
    ],
)
def test_spellings_that_people_type(typed, meant, empty_folder):
    shutil.copy(HOUSES, "f.vw")
    ours = pyvw(*typed.split(), "-p", "-").stdout.splitlines()
    assert ours == run_pyvw(HOUSES, meant).predictions


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-t", "-i"),
        ("-l1 0.001", "--l1"),
        ("-oaa 10", "--oaa"),
        ("-readable_model x", "--readable_model"),
        ("--pases 3", "unknown.*--passes"),
        ("--los_function hinge", "unknown.*--loss_function"),
        ("--search 2", "--search.*support|support.*--search"),
        ("--ksvm", "--ksvm.*support|support.*--ksvm"),
        ("--loss_function hing", "hinge"),
        ("--link logit", "logistic"),
        ("-b", "-b"),
        ("-b many", "many"),
        ("-b 0", "-b|bit_precision"),
        ("-l -1", "-l|learning_rate"),
        ("-l nan", "-l|learning_rate"),
        ("--passes 0", "--passes"),
        ("--oaa 0", "--oaa"),
        ("--probabilities", "--oaa"),
        ("--skips 1", "--ngram"),
        ("-q abc", "abc"),
        ("--quantile_tau 2 --loss_function quantile", "--quantile_tau"),
        ("--min_prediction 2 --max_prediction 1", "--min_prediction"),
        ("--holdout_period 0 --passes 2", "--holdout_period"),
    ],
)
def test_a_wrong_command_line_is_refused_with_the_cure(flags, message, empty_folder):
    assert re.search(message, refusal("-d", REVIEWS, *flags.split(), exit_code=2), re.DOTALL)
    assert os.listdir() == []


def test_version_and_help():
    assert re.fullmatch(r"pyvw \d+\.\d+\.\d+\n", pyvw("--version").stdout)
    assert {"--loss_function", "--oaa", "--passes"} <= set(re.findall(r"--\w+", pyvw("-h").stdout))


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        ("--pases", "did you mean --passes?"),
        ("--loss", "did you mean --loss_function?"),
        ("--Learning-Rate", "did you mean --learning_rate?"),
        ("--search_span_bilou", "see: pyvw --help"),
        ("--search", "and use --oaa"),
        ("--span_server", "--scheduler on a Dask cluster"),
        ("--noop", "does not support"),
        ("--model_name", "see: pyvw --help"),
        ("-z", "see: pyvw --help"),
        ("table --no_header", "did you mean --no-header?"),
        ("table --lower", "see: pyvw table --help"),
    ],
)
def test_an_unknown_flag_suggests_only_a_near_spelling(words, ending):
    assert pyvw(*words.split(), exit_code=2).stderr.endswith(f"{ending}\n")

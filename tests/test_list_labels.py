"""--csoaa and --multilabel_oaa."""

import json
import random
import re

import pytest

from differential import assert_close, assert_matches_vw, run_pyvw, run_vw
from support import environment, pyvw, refusal, vw


def rows(seed, classes):
    """Features, and how well they fit each class."""
    rng = random.Random(seed)
    for number in range(400):
        words = [rng.randrange(3 * classes) for _ in range(6)]
        fits = [sum(word % classes == c for word in words) for c in range(classes)]
        text = " ".join(f"w{word}" for word in words)
        tag = f"'row{number}" * (number % 7 == 0)
        yield rng, fits, f" {tag}|a {text} |b size:{rng.uniform(0, 3):.3f}\n"


def costs(classes=5, first=1, listed=5):
    lines = []
    for rng, fits, features in rows(1, classes):
        chosen = rng.sample(range(classes), rng.randint(0, listed) if lines else listed)
        is_test = lines and rng.random() < 0.1
        items = (
            str(c + first) + f":{1 / (1 + fits[c]) - rng.random() / 2:.3f}" * (not is_test)
            for c in chosen
        )
        lines.append(" ".join(items) + features)
    return "".join(lines)


def sets(classes=6):
    return "".join(
        ",".join(str(c) for c, fit in enumerate(fits) if fit > 1) + features
        for _, fits, features in rows(2, classes)
    )


COSTS, SETS = costs(), sets()
FLAGS = [
    "",
    "--l1 1e-4 --l2 1e-3",
    "--sgd -l 0.05 -q ab",
    "--loss_function logistic --link logistic",
    "-c --passes 4",
    "--ftrl --l1 0.1",
    "--coin",
    "--ignore b --affix +1a",
    "--pistol --loss_function logistic",
]


def assert_sets_match_vw(data, flags):
    """vw writes no raw scores for these."""
    ours, theirs = run_pyvw(data, flags), run_vw(data, flags)
    assert ours.predictions == theirs.predictions and len(set(ours.predictions)) > 10
    assert (ours.table, ours.summary) == (theirs.table, theirs.summary)


def predictions(*arguments, **options):
    return pyvw(*arguments, "-p", "-", "--quiet", **options).stdout.splitlines()


@pytest.mark.parametrize("flags", [*FLAGS, "--loss_function quantile --indexing 1"])
def test_costs_match_vw(flags):
    assert_matches_vw(COSTS, f"--csoaa 5 {flags}")


def test_short_lists_of_many_classes_match_vw(tmp_path):
    data = costs(classes=40, listed=6)
    assert_matches_vw(data, "--csoaa 40")
    pyvw("--csoaa", 40, "-f", tmp_path / "model", stdin=data)
    assert_matches_vw(data, f"-t -i {tmp_path / 'model'}")


def test_classes_may_count_from_zero():
    report = assert_matches_vw(costs(first=0), "--csoaa 5", vw_flags="--csoaa 5 --indexing 0")
    assert "0" in report.predictions


@pytest.mark.parametrize("flags", [*FLAGS, "--loss_function hinge"])
def test_sets_match_vw(flags):
    assert_sets_match_vw(SETS, f"--multilabel_oaa 6 {flags}")


def test_probabilities_of_sets_take_one_line_and_keep_the_loss():
    flags = "--multilabel_oaa 6 --loss_function logistic"
    ours = run_pyvw(SETS, f"{flags} --probabilities")
    assert ours.summary == run_vw(SETS, flags).summary
    # vw's own lines go stale once it reuses an example's memory, so ask it for one class.
    alone = re.sub(r"(?m)^[\d,]+", lambda label: "1" if "2" in label[0] else "-1", SETS)
    theirs = run_vw(alone, "--loss_function logistic --link logistic").predictions
    assert_close(
        [line.split()[2] for line in ours.predictions], [f"2:{line.split()[0]}" for line in theirs]
    )
    assert_close(ours.predictions[:1], run_vw(SETS, f"{flags} --probabilities").predictions[:1])


@pytest.mark.parametrize("writer", [pyvw, vw])
@pytest.mark.parametrize("use", ["-t", ""])
def test_models_are_exchanged(writer, use, tmp_path):
    for data, flag, check in (
        (COSTS, "--csoaa=5", assert_matches_vw),
        (SETS, "--multilabel_oaa=6", assert_sets_match_vw),
    ):
        (tmp_path / "data").write_text(data)
        writer("-d", "data", flag, "-f", "model", cwd=tmp_path)
        check(data, f"-i {tmp_path / 'model'} {use}")


def test_named_costs_match_vw_and_auto():
    data = re.sub(r"(?<![\w.:-])(\d)(?=[: ])", lambda n: f"class{n[1]}", COSTS)
    names = ",".join(f"class{n}" for n in range(1, 6))
    report = assert_matches_vw(data, f"--csoaa 5 --named_labels {names}")
    assert predictions("--csoaa", "auto", stdin=data) == report.predictions


def test_sets_may_have_names_in_any_order(tmp_path):
    def named(text, step=1):
        return re.sub(
            r"(?m)^[\d,]+", lambda s: ",".join(f"c{n}" for n in s[0].split(",")[::step]), text
        )

    expected = pyvw("--multilabel_oaa", 6, "-p", "-", stdin=SETS).stdout
    flags = "--multilabel_oaa", "auto", "-p", "-", "-f", tmp_path / "model"
    assert pyvw(*flags, stdin=named(SETS, -1)).stdout == named(expected)
    assert predictions("-t", "-i", tmp_path / "model", stdin="c9 |a w1 w7 w13\n") == ["c1 "]


@pytest.mark.parametrize(
    ("data", "flag"), [(COSTS, "--csoaa=5"), (SETS, "--multilabel_oaa=6")], ids="cs"
)
@pytest.mark.parametrize("window", [1 << 20, 4000])
def test_shuffling_keeps_lists_with_their_rows(data, flag, window, tmp_path):
    """With a feature for each row and no other, the order of rows cannot matter."""
    labels = [line.partition("|")[0].partition("'")[0] for line in data.splitlines()]
    rows = "".join(f"{label}| {number}\n" for number, label in enumerate(labels))
    flags = flag, "--noconstant", "--sgd", "--power_t", 0, "-l", 0.1, "-f", tmp_path / "model"
    scores = []
    for order in ([], ["--shuffle"]):
        settings = environment(PYVW_SHUFFLE_BYTES=window, PYVW_CHUNK_BYTES=999)
        pyvw(*flags, *order, stdin=rows, env=settings)
        scores.append(pyvw("-t", "-i", tmp_path / "model", "-r", "-", stdin=rows).stdout)
    assert scores[0] == scores[1]


def test_the_audit_shows_the_listed_classes(tmp_path):
    (tmp_path / "data").write_text("5:1 2:-1 | a\n2:0.5 | a b\n4 2 | b\n| a\n")
    flags = "-d", "data", "--csoaa", 40, "--audit", "--quiet", "--noconstant"
    ours, theirs = (run(*flags, cwd=tmp_path).stdout.splitlines() for run in (pyvw, vw))
    assert_close(ours[:10:2], theirs[:10:2])
    assert [line.split(":")[:2] for line in ours[1:10:2]] == [
        line.split(":")[:2] for line in theirs[1:10:2]
    ]


def test_a_tab_between_costs_drops_none():
    plain = "1:2 2:1 3:3 | a\n" * 3
    assert run_pyvw(plain.replace(" ", "\t", 2), "--csoaa 3").raw == run_vw(plain, "--csoaa 3").raw


def test_a_class_without_a_cost_counts_as_the_worst():
    summary = run_pyvw("2:3 3:1 1 | a\n", "--csoaa 3").summary
    assert summary["average loss"] == "2.000000"


@pytest.mark.parametrize(
    ("flags", "label", "cause"),
    [
        ("--csoaa 3", "1:1 x:2", ":2:5: the class 'x'"),
        ("--csoaa 3", "1:1 2:cheap", "'2:cheap'"),
        ("--csoaa 3", "1:1 2:", "'2:'"),
        ("--csoaa 3", "1:1 1:2", "listed twice"),
        ("--csoaa 3", "1:1 4:2", "4 is not a class"),
        ("--csoaa 3", "1 4", "4 is not a class"),
        ("--csoaa 3 --loss_function logistic", "1:5", "the cost 5"),
        ("--multilabel_oaa 3", "0,3", "3 is not a class from 0 to 2"),
        ("--multilabel_oaa 3", "0, 1", "no space"),
        ("--multilabel_oaa 3", "0,1.5", "'1.5'"),
    ],
)
def test_bad_lists_are_explained(flags, label, cause):
    assert cause in refusal(*flags.split(), stdin=f"| a\n{label} | a\n")


def test_a_skipped_list_leaves_the_others_whole():
    lines = COSTS.splitlines(keepends=True)
    spoiled = "".join([*lines[:9], "1:1 2:1 3:x | a\n", *lines[9:]])
    got = predictions("--csoaa", 5, "--skip_bad_lines", stdin=spoiled)
    assert got.pop(9) == "nan"
    assert got == predictions("--csoaa", 5, stdin=COSTS)


@pytest.mark.parametrize(
    ("data", "flag", "metric"),
    [(COSTS, "--csoaa=5", "regret"), (SETS, "--multilabel_oaa=6", "f1_micro")],
    ids="cs",
)
def test_tune_goes_by_a_metric_for_lists(data, flag, metric):
    run = pyvw("tune", flag, "--trials", 6, stdin=data)
    assert flag.replace("=", " ") in run.stdout
    assert f"for the best {metric}" in run.stderr


@pytest.mark.parametrize("flags", ["--multilabel_oaa auto", "--plt auto --loss_function logistic"])
def test_a_comma_says_that_no_class_applies(flags, empty_folder):
    data = "a,b | x\n, | y\na | z\n" * 100
    (empty_folder / "data").write_text(data)
    pyvw("data", *flags.split(), "-f", "model")
    pyvw("data", "-t", "-i", "model", "-p", "p")
    lines = (empty_folder / "p").read_text().splitlines()
    assert [line.strip() for line in lines[1:3]] == ["", "a"]
    assert json.loads(pyvw("eval", "data", "p", "--json").stdout)["rows"] == 300
    assert json.loads(pyvw("inspect", "data", "--json").stdout)["unlabelled_rows"] == 0

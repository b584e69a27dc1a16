"""Every flag of the trainer, alone and mixed, gives vw's -p, -r, progress table and summary."""

from dataclasses import replace
from random import Random

import pytest

from differential import assert_matches_vw, assert_same, run_vw
from support import HOUSES, REVIEWS, TOPICS

FEATURES = [
    "plain", "other", "a_name_of_well_over_sixteen_bytes", "x", "ключ", "名前", "it's", "k=v",
    "7", "0042", "123456789", "-3", "1.5", "kg:2.5", "kg:-0.75", "kg:1e-2", "kg:.5", "kg:3.",
    "kg:+2", "kg:2E0", "none:0", "12:3", ":0.25", ":2", "city:oslo", "city:rome",
]  # fmt: skip
NAMESPACES = ["|", "|a", "|b", "|c:0.5", "|d:-2", "|apple", "|5", "|ёж", "|a"]


def every_syntax():
    """Rows that mix all that the text format allows."""
    random = Random(0)
    for number in range(300):
        names = [random.sample(FEATURES, random.randint(0, 5)) for _ in range(random.randint(1, 3))]
        label = sum("kg" in name for group in names for name in group) / 4 - random.random()
        importance, tag = random.choice(["0.5", "2", "1", "0"] if number else ["1"]), f"t{number}"
        head = random.choice(
            [
                *[f"{label:.3f} "] * 3,
                f"{label:.2e} {importance} ",
                f"{label:.3f} {importance} {random.uniform(-0.3, 0.3):.2f} ",
                f"{label:.3f} {tag}",
                f"{label:.3f} {importance} '{tag} ",
                f"'{tag} ",
                "",
            ]
        )
        space = random.choice([" ", " ", "  ", "\t"])
        groups = (space.join([random.choice(NAMESPACES), *group]) for group in names)
        yield f"{head}{' '.join(groups)}\n"


def weighted_topics():
    random = Random(0)
    for number, line in enumerate(TOPICS.read_text().splitlines()):
        label, features = line.split(" ", 1)
        head = random.choice(
            [f"{label} ", f"{label} 2.5 ", f"{label} 0.5 t{number}", f"'t{number} "]
        )
        yield f"{head if number else f'{label} '}{features} |n length:{len(line) / 50}\n"


INPUTS = {
    "reviews": REVIEWS,
    "houses": HOUSES,
    "topics": TOPICS,
    "syntax": "".join(every_syntax()),
    "weighted-topics": "".join(weighted_topics()),
}
RULES = [
    "", "--sgd", "--adaptive", "--normalized", "--invariant", "--adaptive --normalized",
    "--adaptive --invariant", "--normalized --invariant", "--adaptive --normalized --invariant",
    "--sgd --adaptive",
]  # fmt: skip
LOSSES = ["squared", "classic", "hinge", "logistic", "quantile"]
RATES = [
    "-l 0.1", "--learning_rate 2", "--power_t 0", "--power_t 0.3", "--power_t 1", "--initial_t 5",
    "--l1 1e-4", "--l2 1e-3", "--l1 1e-5 --l2 1e-4", "--noconstant",
]  # fmt: skip
CASES = {
    "reviews": [
        *(f"--loss_function {loss} {rule} -l 0.05" for loss in LOSSES for rule in RULES),
        *(f"--loss_function {loss}" for loss in LOSSES),
        *(f"--loss_function logistic {rate}" for rate in RATES),
        # At --sgd's default rate of 10, rounding errors grow until vw itself differs by whole
        # units when a row's words are reversed.
        *(f"--loss_function logistic --sgd -l 0.1 {rate}" for rate in RATES[2:]),
        "--sgd --examples 10",
        *(f"--loss_function logistic --link {link}" for link in ("identity", "logistic", "glf1")),
        "--loss_function=hinge -b20",
        "--binary",
        "--binary --loss_function logistic",
        "--binary --loss_function hinge --ngram 2",
        "--ngram 2",
        "--ngram 3 -b 22",
        "--ngram 2 --skips 1",
        "--ngram 3 --skips 2 --loss_function logistic",
        "--ngram t2 --skips t2",
        "-q tt -b 20 --loss_function logistic",
        "--cubic ttt -b 20 --loss_function logistic --examples 100",
        "-b 4",
        "--bit_precision 26",
        "-P 100",
        "-P 1.5",
        "--progress 1 --examples 20",
        "--examples 1",
        "--random_seed 7 --no_stdin",
        "-c",
        "-c --passes 3",
        "-c -k --passes 30 --loss_function logistic --ngram 2",
        "--cache_file rows --passes 3 --holdout_off",
        "-c --passes 4 --holdout_period 3 --binary",
        "-c --passes 4 --holdout_after 800",
        "-c --passes 30 --early_terminate 1 --loss_function hinge",
        "-c --passes 3 --decay_learning_rate 0.5",
        "-c --passes 3 --decay_learning_rate 0.8 --sgd -l 0.05 --holdout_off",
        "-c --passes 3 --l1 1e-4 --l2 1e-4 --loss_function logistic",
        "-c --passes 3 --examples 100",
    ],
    "houses": [
        *RATES,
        "",
        "--normalized",
        "--invariant",
        "--adaptive -l 0.01",
        "--sgd -l 1e-5",
        "--normalized --invariant --power_t 0.2 --initial_t 10",
        "--loss_function classic -l 0.1",
        "--loss_function quantile",
        "--loss_function quantile --quantile_tau 0.9",
        "--max_prediction 3",
        "--min_prediction -10 --max_prediction 10",
        "-q sp",
        "-q ps",
        "-q ss",
        "-q sp -q pe",
        "-q sp pe",
        "--quadratic s:",
        "-q::",
        "-q sp -q ps",
        "--cubic spe",
        "--cubic sse",
        "--cubic ses",
        "--cubic s::",
        "--cubic :::",
        "-q se --cubic spe --noconstant",
        "--ngram e2",
        "--ngram s2 --ngram e3 --skips s1",
        "--ngram 2 -q se",
        "-c --passes 5 -q :: --loss_function quantile --quantile_tau 0.3 --l2 1e-5",
    ],
    "topics": [
        *(f"--oaa 4 --loss_function {loss}" for loss in LOSSES),
        *(f"--oaa 4 {rule} -l 0.1" for rule in RULES),
        *(f"--oaa 4 {rate}" for rate in RATES),
        *(f"--oaa {classes}" for classes in (5, 8, 9, 20, 100)),
        "--oaa 4 --probabilities --loss_function logistic",
        "--oaa 11 --probabilities --loss_function logistic --ngram 2",
        "--oaa 4 -b 6",
        "--oaa 5 -b 7 -q tt",
        "--oaa 4 --ngram 2 --skips 1 --loss_function hinge",
        "--oaa 4 --cubic ttt -b 22",
        "--oaa 4 -c --passes 20",
        "--oaa 4 -c --passes 3 --holdout_off --probabilities --loss_function logistic",
    ],
    "weighted-topics": [
        "--oaa 4",
        "--oaa 4 -q tn --loss_function hinge",
        "--oaa 4 -c --passes 3 --holdout_period 4",
    ],
    "syntax": [
        "",
        "-P 1",
        "--hash strings -b 8",
        "--hash all -b 8",
        "--hash all",
        "--sgd -l 0.02",
        "--noconstant",
        "--loss_function quantile --l1 1e-4",
        "--ngram 2",
        "--ngram a3 --skips a1 -b 10",
        "-q ab",
        "-q aa",
        "-q ' a'",
        "-q ::",
        "--cubic abc",
        "--cubic a:: --sgd -l 1e-4",
        "-c --passes 3",
        "-c --passes 2 --holdout_off --hash all -q a:",
    ],
}


@pytest.mark.parametrize(
    ("name", "flags"), [(name, flags) for name, cases in CASES.items() for flags in cases]
)
def test_gives_vws_numbers(name, flags):
    assert_matches_vw(INPUTS[name], flags)


@pytest.mark.parametrize(
    ("flags", "part", "old", "new"),
    [
        ("", "predictions", "0", "0.0002"),
        ("", "raw", "0", "0.0002"),
        ("--oaa 4", "predictions", "4", "3"),
        ("", "log", "average loss = ", "average loss = 1"),
        ("", "log", "number of examples = 600", "number of examples = 601"),
        ("", "log", " 512 ", " 513 "),
    ],
)
def test_the_comparison_notices_a_difference(flags, part, old, new):
    report = run_vw(TOPICS, flags)
    if part == "log":
        changed = report.log.replace(old, new)
    else:
        changed = [new if line == old else line for line in getattr(report, part)]
    assert_same(report, report)
    with pytest.raises(AssertionError):
        assert_same(replace(report, **{part: changed}), report)

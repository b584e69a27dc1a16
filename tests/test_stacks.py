"""Stacks drawn from the registry, beside vw. A new layer is tested here unasked."""

import itertools
import random

import pytest

import stacks
from differential import assert_close, run_pyvw, run_vw
from support import refusal

COUNT = 60  # few, so that rounding errors have no time to grow
_generator = random.Random(1)
DRAWN = sorted({" ".join(stacks.draw(_generator, first)) for first in stacks.choices() * 2})
NAMED = [
    "--nn 3 --ftrl",
    "--nn 3 --coin",
    "--nn 3 --inpass",
    "--nn 3 --inpass --oaa 5",
    "--nn 3 --csoaa 5",
    "--nn 3 --multilabel_oaa 5",
    "--nn 3 --lrq ab2",
    "--nn 4 --dropout --random_seed 7",
    "--nn 4 --dropout --meanfield",
    "--nn 4 --multitask --dropout --inpass --oaa 5",
    "--nn 3 --multitask --lrq ab2 --csoaa 5",
    "--lrq ab9 --lrqdropout",
    "--lrq ab2 --lrqdropout -q ab --oaa 5",
    "--lrqfa ab9",
    "--lrqfa ba2 --oaa 5",
    "--freegrad --binary",
    "--freegrad --oaa 5",
    "--lrq ab2 --ftrl",
    "--lrq ab2 --coin",
    "--lrq ab2 --pistol",
    "--lrq ab2 -q ab",
    "--lrq ab2 -q :: --cubic abb --oaa 5",
    "--lrq ab2 --ngram 2",
    "--lrq ab2 --feature_limit 2 --csoaa 5",
]


def _data(flags):
    examples = stacks.examples(stacks.stack_of(flags.split()).label_type.name, 2 * COUNT)
    return "".join(examples[:COUNT]), "".join(examples[COUNT:])


def assert_mostly_same(ours, theirs):
    """Numbers agree, and so do all classes but those of a few ties."""
    assert len(ours.predictions) == len(theirs.predictions) >= COUNT, theirs.log
    differences = 0
    for pair in zip(ours.predictions, theirs.predictions, strict=True):
        try:
            assert_close(*([line] for line in pair), 1e-3)
        except AssertionError:
            if "." in "".join(pair):
                raise
            differences += 1
    assert differences <= 2


@pytest.mark.parametrize("flags", NAMED + DRAWN)
def test_learns_scores_and_resumes_as_vw_does(flags, tmp_path):
    first, second = _data(flags)
    reports = [run(first, f"{flags} -f {tmp_path}/{run.__name__}") for run in (run_pyvw, run_vw)]
    assert_mostly_same(*reports)
    assert_close(*([report.summary["average loss"]] for report in reports), 2 / COUNT)
    for writer, use in itertools.product(("run_pyvw", "run_vw"), ("-t", "")):
        loading = f"{use} -i {tmp_path}/{writer}"
        assert_mostly_same(run_pyvw(second, loading), run_vw(second, loading))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--ftrl --coin", "--ftrl and --coin cannot be used together: each is an optimizer"),
        ("--oaa 3 --csoaa 3", "--oaa and --csoaa cannot be used together"),
        ("--binary --oaa 3", "--binary and --oaa cannot be used together"),
        ("--nn 2 --bfgs --passes 9", "at its saddle point"),
        ("--nn 2 --conjugate_gradient --passes 9", "at its saddle point"),
        ("--baseline --cb 3 --cb_force_legacy", "cannot be used with bandits"),
        ("--baseline --cats 4 --min_value 0 --max_value 1", "cannot be used with bandits"),
        ("--inpass", "--inpass needs --nn"),
        ("--csoaa_rank", "--csoaa_rank needs --csoaa_ldf or --wap_ldf"),
        ("--coin --adaptive", "--coin and --adaptive cannot be used together"),
        ("--csoaa 3 --classweight 1:2", "--csoaa and --classweight cannot be used together"),
    ],
)
def test_layers_that_do_not_meet_are_refused(flags, message):
    assert message in refusal(*flags.split(), exit_code=2)


@pytest.mark.parametrize("top", ["", "--csoaa_ldf m", "--cb_explore_adf"])
@pytest.mark.parametrize("learner", ["--lrq ab2", "--bfgs --l2 1"])
def test_the_learner_does_not_change_the_count_of_features(top, learner):
    """In vw it does: --bfgs forgets the interactions, and --lrq counts those of its factors."""
    data, flags = _data(top)[0], f"{top} -q ab --passes 2 -c --holdout_off"
    reports = run_pyvw(data, f"{flags} {learner}"), run_vw(data, flags)
    ours, theirs = (report.summary["total feature number"] for report in reports)
    assert ours == theirs

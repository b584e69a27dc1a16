"""Flags about class output, saved models and messages, and those accepted for vw's sake."""

import re

import pytest

from differential import assert_close, assert_matches_vw, run_pyvw, run_vw
from support import HOUSES, REVIEWS, TOPICS, environment, pyvw, refusal, vw

FROM_ZERO = re.sub(r"(?m)^\d+", lambda label: str(int(label[0]) - 1), TOPICS.read_text())
OAA = f"--oaa {len({line.split()[0] for line in FROM_ZERO.splitlines()})}"


def assert_same_but_raw(data, flags):
    """vw writes no -r with --scores, and rotates it with --indexing 0."""
    ours, theirs = run_pyvw(data, flags), run_vw(data, flags)
    assert_close(ours.predictions, theirs.predictions)
    assert_close(ours.table, theirs.table, 2e-4)
    assert ours.summary == theirs.summary


@pytest.mark.parametrize(
    ("data", "flags"),
    [
        (TOPICS, "--indexing 1"),
        (TOPICS, "--scores"),
        (TOPICS, "--scores --loss_function hinge -c --passes 2"),
        (FROM_ZERO, "--indexing 0"),
        (FROM_ZERO, "--indexing 0 --scores"),
    ],
    ids=range(5),
)
def test_indexing_and_scores_match_vw(data, flags):
    assert_same_but_raw(data, f"{OAA} {flags}")


@pytest.mark.parametrize("writer", [pyvw, vw])
def test_the_model_keeps_its_indexing(writer, tmp_path):
    (tmp_path / "data").write_text(FROM_ZERO)
    writer("-d", "data", *OAA.split(), "--indexing", 0, "-f", "model", cwd=tmp_path)
    assert_same_but_raw(FROM_ZERO, f"-t -i {tmp_path / 'model'} --scores")


def test_a_given_indexing_does_not_flip():
    assert "0 is not a class" in refusal("--oaa", 3, "--indexing", 1, stdin="0 | a\n")


@pytest.mark.parametrize(
    ("data", "saving", "loading"),
    [
        (HOUSES, "--predict_only_model", ""),
        (REVIEWS, "--predict_only_model --l1 1e-4 --l2 1e-4", "-t"),
        (TOPICS, f"--predict_only_model {OAA}", "-t"),
        (REVIEWS, "--save_resume --sgd -l 0.05", "--sgd -l 0.05"),
        (HOUSES, "--id my_model", "--preserve_performance_counters"),
        (TOPICS, f"{OAA} --per_model_save_load", "--preserve_performance_counters"),
        (REVIEWS, "", "-t --preserve_performance_counters"),
    ],
)
def test_either_programs_model_goes_on_as_in_vw(data, saving, loading, tmp_path):
    for writer in (pyvw, vw):
        writer("-d", data, *saving.split(), "-f", tmp_path / writer.__name__)
    for name in ("pyvw", "vw"):
        flags = (f"{loading} -i {tmp_path / model}" for model in (name, "vw"))
        assert_matches_vw(data, next(flags), vw_flags=next(flags))
    flags = (f"{loading} -i {tmp_path / model}" for model in ("vw", "pyvw"))
    assert_matches_vw(data, next(flags), vw_flags=next(flags))


@pytest.mark.parametrize("flags", ["--holdout_off", "--predict_only_model --l2 1e-4"])
def test_each_pass_is_saved_under_vws_name(flags, tmp_path):
    folders = [tmp_path / writer.__name__ for writer in (pyvw, vw)]
    for writer, folder in zip((pyvw, vw), folders, strict=True):
        folder.mkdir()
        arguments = f"-d {REVIEWS} --cache_file ../{folder.name}.cache --passes 3 -f m {flags}"
        writer(*arguments.split(), "--save_per_pass", cwd=folder)
    ours, theirs = (sorted(folder.iterdir()) for folder in folders)
    assert [path.name for path in ours] == [path.name for path in theirs]
    for own, other in zip(ours, theirs, strict=True):
        assert_matches_vw(REVIEWS, f"-t -i {own}", vw_flags=f"-t -i {other}")


def test_the_id_survives_both_programs(tmp_path):
    pyvw(HOUSES, "--id", "prices_2", "-f", "first", cwd=tmp_path)
    vw("-d", HOUSES, "-i", "first", "-f", "second", cwd=tmp_path)
    pyvw(HOUSES, "-i", "second", "-f", "third", cwd=tmp_path)
    vw("-d", HOUSES, "-i", "third", "-t", "--readable_model", "text", cwd=tmp_path)
    assert "Id prices_2\n" in (tmp_path / "text").read_text()


def test_flags_for_vws_internals_change_nothing():
    shared = "--sparse_weights --example_queue_limit 64 --strict_parse --num_children 2"
    assert_matches_vw(REVIEWS, f"{shared} --onethread --ring_size 64", vw_flags=shared)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", {"average loss", "warning:", "hint:"}),
        ("--log_level warn", {"average loss", "warning:"}),
        ("--log_level error", {"average loss"}),
        ("--log_level off", {"average loss"}),
        ("--driver_output_off", {"warning:", "hint:"}),
    ],
)
def test_messages_are_switched_off_by_kind(flags, expected):
    log = pyvw("-q", "zz", *flags.split(), stdin="1 | a:nan b\n").stderr
    assert set(re.findall("average loss|warning:|hint:", log)) == expected
    assert ("average loss" in vw("-d", HOUSES, *flags.split()).stderr) == ("average loss" in log)


def test_testing_reports_the_loss_after_holdout_after(tmp_path):
    pyvw(REVIEWS, "-f", tmp_path / "model")
    assert_matches_vw(REVIEWS, f"-t -i {tmp_path}/model --holdout_after 50")


@pytest.mark.parametrize("flags", ["--predict_only_model", "--bfgs --l2 1 --passes 3"])
def test_class_zero_may_first_appear_when_a_model_of_weights_alone_is_resumed(flags, tmp_path):
    early, later, model = "1 | one\n2 | two\n" * 20, "0 | zero\n1 | one\n" * 20, tmp_path / "model"
    scores = []
    for indexing in ([], ["--indexing", 0]):
        pyvw("--oaa", 3, *indexing, *flags.split(), "-f", model, stdin=early)
        pyvw("-i", model, *flags.split(), "-f", model, stdin=later)
        scores.append(run_pyvw("| zero\n| one\n| two\n", f"-t -i {model} --scores").predictions)
    assert_close(*scores)


@pytest.mark.parametrize(("word", "answer"), [("ev", "plain,eval"), ("rev", "file,rev")])
def test_the_first_word_completes_to_a_command_or_else_a_file(word, answer):
    shell = environment(_PYVW_COMPLETE="bash_complete", COMP_WORDS=f"pyvw {word}", COMP_CWORD=1)
    assert pyvw(env=shell).stdout.split() == [answer]


@pytest.mark.parametrize("mode", ["-t", ""])
def test_converting_a_vw_model_of_classes_from_zero_changes_no_prediction(mode, tmp_path):
    run_vw(FROM_ZERO, f"{OAA} -f {tmp_path}/vw")
    pyvw("-i", tmp_path / "vw", "-d", "/dev/null", "-f", tmp_path / "ours")
    before, after = (run_pyvw(FROM_ZERO, f"{mode} -i {tmp_path}/{name}") for name in ("vw", "ours"))
    assert after.predictions == before.predictions


@pytest.mark.parametrize("mode", [["-t"], []])
def test_indexing_given_later_keeps_the_classes_that_were_learned(mode, tmp_path):
    rows, model = "1 | one\n2 | two\n" * 5, tmp_path / "model"
    pyvw("--oaa", 3, "-f", model, stdin=rows)
    predicted = pyvw(*mode, "-i", model, "--indexing", 0, "-p", "-", stdin=rows).stdout
    assert predicted.split() == ["1", "2"] * 5


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--id", "my model"], "spaces"), (["-i", "-"], "name the data")]
)
def test_a_flag_that_cannot_work_is_refused(arguments, cause):
    assert cause in pyvw(*arguments, stdin="1 | a\n", exit_code=2).stderr

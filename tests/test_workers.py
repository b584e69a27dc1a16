"""`--workers`."""

import gzip
import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.inputs import tutorial
from pyvw_cli.readers.text import Chunk, TextReader
from pyvw_cli.training.parallel import shards
from sharding import cut, scores, summary, trained
from support import REVIEWS, SAMPLES, TOPICS, environment, needs_datasets, pyvw, refusal

pytestmark = pytest.mark.usefixtures("empty_folder")


def lines_of(piece):
    reader, chunk, lines = TextReader(piece), Chunk(), []
    while reader.read(chunk, 16):
        lines += bytes(chunk.text.first(chunk.size)).splitlines()
    reader.close()
    return lines


@settings(max_examples=60)
@given(
    st.lists(st.text("ab\r\n", max_size=30).map(str.encode), min_size=1, max_size=3),
    st.integers(1, 9),
    st.booleans(),
)
def test_shards_hold_every_line_once(empty_folder, texts, count, is_striped):
    for number, text in enumerate(texts):
        (empty_folder / str(number)).write_bytes(text)
    split = shards.split([(str(n), "") for n in range(len(texts))], count, is_striped=is_striped)
    pieces = shards.in_input_order(split) if is_striped else list(itertools.chain(*split))
    expected = [line for text in texts for line in text.splitlines()]
    assert [line for piece in pieces for line in lines_of(piece)] == expected
    assert sum(map(shards.count_lines, pieces)) == len(expected) and len(split) <= count


def whole_files(source, folder, *ends):
    """Compressed files cannot be cut, so each is a shard."""
    paths = cut(source, folder, *ends)
    for path in paths:
        path.write_bytes(gzip.compress(path.read_bytes()))
    return paths


@pytest.mark.parametrize(
    ("data", "flags"), [(REVIEWS, []), (TOPICS, ["--oaa", 10, "--indexing", 1])]
)
def test_a_pass_is_the_merge_of_learners_that_ran_apart(data, flags, empty_folder):
    parts = whole_files(data, empty_folder, *((330, 660) if data == REVIEWS else (200, 400)))
    for part in parts:
        pyvw(part, *flags, "-f", f"{part}.model")
    pyvw("merge", *(f"{part}.model" for part in parts), "-f", "merged")
    pyvw(*parts, *flags, "--workers", 3, "-f", "sharded")
    np.testing.assert_allclose(scores("sharded", data), scores("merged", data), atol=1e-5)


@pytest.mark.parametrize(
    "flags",
    [
        [],
        ["--sgd", "-l", 0.05, "--decay_learning_rate", 0.5],
        ["--initial_weight", 0.01],
        ["--nbsvm", "--no_shuffle"],
    ],
)
def test_a_lone_shard_learns_as_one_learner_does(flags, empty_folder):
    common = [*whole_files(REVIEWS, empty_folder), *flags, "--passes", 12]
    alone, sharded = pyvw(*common, "-f", "alone"), pyvw(*common, "--workers", 2, "-f", "sharded")
    assert "only 1 of 2 shards" in sharded.stderr and summary(sharded) == summary(alone)
    np.testing.assert_array_equal(scores("sharded", REVIEWS), scores("alone", REVIEWS))


@pytest.mark.parametrize("flags", [[], ["--shuffle", "--l2", 1e-5], ["--nbsvm"]])
def test_the_model_depends_on_no_core_count_chunk_size_cache_or_pipe(flags, empty_folder):
    (empty_folder / "data").write_bytes(TOPICS.read_bytes())
    command = ["--oaa", 10, "--workers", 5, "--passes", 3, *flags]
    model = trained(empty_folder, "data", *command, env=environment(PYVW_THREADS=1))
    other = environment(PYVW_THREADS=5, PYVW_CHUNK_BYTES=999)
    assert trained(empty_folder, "data", *command, "-c", env=other) == model
    caches = {path: path.stat().st_mtime_ns for path in empty_folder.glob("data.pyvw.cache*")}
    assert trained(empty_folder, "data", *command, "-c") == model
    assert len(caches) == 5 and all(path.stat().st_mtime_ns == at for path, at in caches.items())
    assert trained(empty_folder, *command, stdin=TOPICS.read_bytes()) == model


@pytest.mark.parametrize("flags", [[], ["--sgd", "-l", 0.05, "--l1", 1e-5]])
def test_tables_merged_in_place_equal_those_merged_as_lists(flags, empty_folder):
    command = [REVIEWS, "--workers", 7, "--passes", 9, *flags]
    lists, in_place = (
        trained(empty_folder, *command, env=environment(PYVW_THREADS=cores)) for cores in (1, 7)
    )
    assert in_place == lists


@pytest.mark.parametrize(
    "flags", [[], ["--holdout_after", 77], ["--holdout_period", 7, "--shuffle"]]
)
def test_the_holdout_is_one_learner_s(flags, empty_folder):
    # The sum of the labels tells which rows were learned.
    (empty_folder / "data").write_text("".join(f"{n * n} | a\n\n" for n in range(200)))
    alone, sharded = (summary(pyvw("data", "--passes", 2, *flags, "--workers", n)) for n in (1, 3))
    assert sharded["weighted label sum"] == alone["weighted label sum"]
    assert sharded["average loss"].endswith(" h")


@pytest.mark.parametrize("flags", [["--min_df", 5, "--holdout_after", 450], ["--tfidf"]])
def test_the_counting_pass_is_over_all_shards(flags):
    for count in (1, 4):
        pyvw(TOPICS, "--oaa", 10, "--naive_bayes", *flags, "--workers", count, "-f", f"by{count}")
    np.testing.assert_allclose(scores("by4", TOPICS), scores("by1", TOPICS), atol=1e-5)


def test_weights_have_names_from_every_shard(empty_folder):
    pyvw("--workers", 2, "--invert_hash", "names", stdin="1 | first\n-1 | final\n")
    assert {"first", "final"} <= {*(empty_folder / "names").read_text().replace(":", " ").split()}


def test_early_stopping_saves_the_best_pass():
    process = pyvw(REVIEWS, "--workers", 2, "--passes", 50, "--save_per_pass", "-f", "model")
    used = int(summary(process)["passes used"])
    assert used < 50
    np.testing.assert_array_equal(scores("model", REVIEWS), scores(f"model.{used - 3}", REVIEWS))


def test_classes_that_only_one_shard_sees_are_known_to_all(empty_folder):
    for flags, names in ((["auto"], ["owl", "cat", "dog"]), ([3], ["1", "2", "0"])):
        (empty_folder / "data").write_text("".join(f"{n} | is{n}\n" * 30 for n in names))
        pyvw("data", "--oaa", *flags, "--workers", 3, "-f", "model")
        questions = "".join(f"| is{name}\n" for name in names)
        assert pyvw("-t", "-i", "model", "-p", "-", stdin=questions).stdout.split() == names


def test_shuffled_shards_of_sorted_rows_each_see_both_classes(empty_folder):
    (empty_folder / "data").write_text("".join(sorted(REVIEWS.read_text().splitlines(True))))
    errors = []
    for flags in (["--no_shuffle"], ["--shuffle"]):
        training = pyvw("data", "--binary", "--workers", 2, *flags, "-f", "model")
        assert ("sorted by label" in training.stderr) == ("--no_shuffle" in flags)
        test = pyvw(SAMPLES / "reviews.test.vw", "-t", "-i", "model")
        errors.append(float(summary(test)["average loss"]))
    assert errors[1] < errors[0] - 0.1


def test_predictions_keep_the_input_s_order(empty_folder):
    (empty_folder / "data").write_text("".join(f"1 'row{n}| a\n" for n in range(500)))
    expected = [f"row{n}" for n in range(500)]
    assert pyvw("data", "--workers", 7, "-p", "-", "-f", "m").stdout.split()[1::2] == expected
    assert pyvw("data", "--workers", 7, "-p", "-", "-t", "-i", "m").stdout.split()[1::2] == expected


@pytest.mark.parametrize("flags", [[], ["--passes", 2], ["--shuffle"], ["--oaa", "auto"]])
def test_a_bad_line_has_its_file_and_line(flags, empty_folder):
    rows, ending = ["1 | a", "", "-1 | b"] * 100, "\r\n"
    (empty_folder / "good").write_text(ending.join(rows))
    rows[251] = "1 -2 | a"
    (empty_folder / "bad").write_text(ending.join(rows))
    assert "error: bad:252:" in refusal("good", "bad", "--workers", 5, *flags, "-f", "model")
    assert not (empty_folder / "model").exists()


def test_skipped_lines_are_counted_over_all_shards(empty_folder):
    (empty_folder / "data").write_text("1 | a\n" * 50 + "x | a\n1 | a\n" * 30)
    process = pyvw("data", "--workers", 4, "--skip_bad_lines")
    assert "bad lines skipped: 30; one was data:51:1" in process.stderr


def test_negatives_written_in_two_ways_are_caught_across_shards(empty_folder):
    (empty_folder / "data").write_text("0 | ab\n" * 50 + "-1 | a\n" * 50)
    message = refusal("data", "--workers", 2, "--loss_function", "logistic")
    assert "data:51:1: the label -1 follows labels that use 0" in message


@pytest.mark.parametrize("flags", [["--ftrl"], ["--nn", 2], ["--examples", 5], ["--report"]])
def test_what_needs_one_learner_is_refused_by_name(flags):
    assert flags[0] in refusal(REVIEWS, "--workers", 2, *flags, exit_code=2)


@needs_datasets
def test_shards_lose_under_half_a_point_on_news(empty_folder):
    for name, lines in zip(("train", "test"), tutorial.news(multiclass=True), strict=True):
        (empty_folder / name).write_text("".join(lines))
    errors = []
    for count in (1, 2, 8):
        pyvw("train", "--oaa", 20, "-b", 22, "--passes", 5, "--workers", count, "-f", "model")
        errors.append(float(summary(pyvw("test", "-t", "-i", "model"))["average loss"]))
    assert max(errors[1:]) < errors[0] + 0.005

"""Input that vw misreads: pyvw gives the clean file's result, or names the cause."""

import bz2
import gzip
import lzma
import re

import pytest
from xopen import xopen

from differential import assert_close, assert_matches_vw, run_pyvw, run_vw
from support import REVIEWS, TOPICS, pyvw, refusal

pytestmark = pytest.mark.usefixtures("empty_folder")

CLEAN = "1 | ripe red\n-1 | sour green\n1 | ripe green\n-1 | sour red\n1 | ripe\n"
ZERO_ONE = re.sub(r"(?m)^-1 ", "0 ", REVIEWS.read_text())
FROM_ZERO = re.sub(r"(?m)^\d", lambda label: str(int(label[0]) - 1), TOPICS.read_text())


@pytest.mark.parametrize("loss", ["logistic", "hinge"])
def test_zero_is_the_negative_class(loss):
    flags = f"--loss_function {loss}"
    ours, theirs = run_pyvw(ZERO_ONE, flags), run_vw(REVIEWS, flags)
    assert_close(ours.predictions, theirs.predictions)
    assert_close([ours.summary["average loss"]], [theirs.summary["average loss"]])


@pytest.mark.parametrize("flags", ["--binary", "--binary --loss_function logistic"])
def test_binary_prints_the_users_own_labels(flags, empty_folder):
    def with_zeros(report):
        return [line.replace("-1", "0") for line in report.predictions]

    model, unlabelled = empty_folder / "model", re.sub(r"(?m)^\d ", "", ZERO_ONE)
    theirs = run_vw(REVIEWS, f"{flags} -f {model}"), run_vw(unlabelled, f"--binary -t -i {model}")
    ours = (
        run_pyvw(ZERO_ONE, f"{flags} -f {model}"),
        run_pyvw(unlabelled, f"--binary -t -i {model}"),
    )
    assert [report.predictions for report in ours] == list(map(with_zeros, theirs))


def test_with_a_logistic_range_labels_are_read_as_vw_reads_them():
    flags = "--loss_function logistic --logistic_min 0 --logistic_max 1"
    assert_matches_vw("1 | a\n0 | b\n0.25 | a b\n0.9 | a\n0 | b\n", flags)


LOGISTIC, HINGE = "--loss_function logistic", "--loss_function hinge"
RANGE_FLAGS = "--logistic_min.*--logistic_max"


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        ("0 | a\n1 | b\n-1 | c\n", LOGISTIC, f":3:.*{RANGE_FLAGS}"),
        ("-1 | a\n1 | b\n0 | c\n", HINGE, f":3:.*{RANGE_FLAGS}"),
        ("0 | a\n0.5 | b\n", LOGISTIC, f":2:.*{RANGE_FLAGS}"),
        ("0.5 | a\n0 | b\n", LOGISTIC, RANGE_FLAGS),
        ("0 | a\n-1 | b\n", "--binary", ":2:"),
        *(
            (f"1 | a\n{label} | b\n", "", f"in.vw:2:1.*{label}")
            for label in ("yes", "NA", "3-4", "1,5", "inf", "nan", "1e99")
        ),
        ("1 | a\n5 | b\n", LOGISTIC, ":2:.*5"),
        ("1 | a\n-2 | b\n", HINGE, ":2:.*-2"),
        ("1 | a\n7 | b\n", "--oaa 3", ":2:.*7"),
        ("1 | a\n-1 | b\n", "--oaa 3", ":2:.*-1"),
        ("1 | a\n1.5 | b\n", "--oaa 3", r":2:.*1\.5"),
        ("0 | a\n1 | b\n3 | c\n", "--oaa 3", ":3:"),
        ("3 | a\n1 | b\n0 | c\n", "--oaa 3", ":3:"),
        ("1 -2 | a\n", "", ":1:3.*-2"),
        ("1 heavy | a\n", "", ":1:3.*heavy"),
        ("1 | kg:1,5 red\n", "", ":1:.*1,5.*comma"),
        ("1 | kg:inf\n", "", ":1:.*inf"),
        ("1 | kg:-inf\n", "", ":1:.*inf"),
        ("1 | kg:3e19\n", "", ":1:.*3e19"),
        ("1 |a:1e15 kg:1e15\n", "", ":1:"),
        ("1| a\n-1| b\n", "", "label.*space"),
        ("1\xa0| a\n-1\xa0| b\n", "", "space"),
        ("7\t1 | a\n", "", ":1:.*key"),
        ('{"label": 1, "text": "a"}\n', "", "JSON.*convert"),
        ("label,size,colour\n1,2,red\n", "", "CSV.*convert"),
        ("1,2.5,3\n0,1.5,4\n", "", "CSV.*convert"),
        ("1 3:0.5 7:1\n-1 2:1\n", "", "libsvm"),
        ("label features\n1 | a\n", "", ":1:1"),
        ("1 | a\nsome stray words\n1 | b\n", "", ":2:1"),
        ("1 | a\n\n# note\nNA | b\n", "", ":4:1"),
    ],
)
def test_refused_with_the_cause(text, flags, cause, empty_folder):
    (empty_folder / "in.vw").write_text(text)
    assert re.search(cause, refusal("in.vw", *flags.split(), "-f", "model"), re.DOTALL)
    assert not (empty_folder / "model").exists()


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(CLEAN.replace(" |", "\t|"), id="tab before the bar"),
        pytest.param(CLEAN.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(CLEAN.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(CLEAN.replace("\n", "\r"), id="CR"),
        pytest.param(CLEAN.rstrip(), id="no final newline"),
        pytest.param(CLEAN.encode("utf-16"), id="UTF-16"),
        pytest.param(CLEAN.encode("utf-32"), id="UTF-32"),
        pytest.param(f"\ufeff{CLEAN}".replace("\n", "\r\n").encode("utf-16-be"), id="UTF-16 BE"),
        pytest.param(CLEAN.replace("\n", "\n  \t \n\n"), id="blank lines"),
        pytest.param(f"# fruit, 2024\n{CLEAN}#\n", id="comments"),
        pytest.param(gzip.compress(CLEAN.encode(), mtime=0), id="gzip"),
        pytest.param(bz2.compress(CLEAN.encode()), id="bzip2"),
        pytest.param(lzma.compress(CLEAN.encode()), id="xz"),
    ],
)
def test_gives_the_clean_files_result(text):
    from_file = assert_matches_vw(text, vw_data=CLEAN)
    assert pyvw("-p", "-", stdin=text).stdout.splitlines() == from_file.predictions


def test_zstd_is_read(empty_folder):
    with xopen("rows.zst", "wb") as file:
        file.write(CLEAN.encode())
    packed = (empty_folder / "rows.zst").read_bytes()
    from_file = assert_matches_vw(packed, vw_data=CLEAN)
    assert pyvw("-p", "-", stdin=packed).stdout.splitlines() == from_file.predictions


def test_a_class_may_be_written_as_a_decimal():
    assert_matches_vw("1.0 | a\n3.0 | b\n1 | a\n", "--oaa 3", vw_data="1 | a\n3 | b\n1 | a\n")


def test_scoring_counts_placeholder_classes_in_one_warning(empty_folder):
    scoring = f"-t -i {empty_folder}/model"
    run_pyvw(TOPICS, f"--oaa 4 -f {empty_folder}/model")
    report = run_pyvw("7 |text goal\n-1 |text rain\n9 |text oven\n2 |text bank\n", scoring)
    assert report.predictions == ["1", "3", "4", "2"]
    (warning,) = re.findall(r".*warning.*", report.log)
    assert re.search(r"\b3\b", warning)


def test_classes_from_zero_keep_their_names(empty_folder):
    model = empty_folder / "model"
    trained = run_pyvw(FROM_ZERO, f"--oaa 4 -f {model}")
    assert set(trained.predictions) == set("0123")
    assert float(trained.summary["average loss"]) < 0.15
    words = "|text goal\n|text bank\n|text rain\n|text oven\n"
    scored = run_pyvw(words, f"-t -i {model}")
    assert scored.predictions == run_vw(words, f"-t -i {model}").predictions == list("0123")
    for label, line in zip("0123", scored.raw, strict=True):
        scores = dict(pair.split(":") for pair in line.split())
        assert max(scores, key=lambda name: float(scores[name])) == label


@pytest.mark.parametrize(
    "feature", ["12:30pm", "user:nancy", "level:info", "grade:e", "v:1.2.3", "n:1e"]
)
def test_a_value_that_is_not_wholly_a_number_is_a_string(feature):
    """It learns as any other feature of value 1 does, and the rest of the line is kept."""
    rows = "1 | {0} red\n-1 | {0}x\n1 | red\n1 | {0}\n-1 | {0}x red\n"
    assert_matches_vw(rows.format(feature), vw_data=rows.format("city:oslo"))


def test_what_vw_reads_without_a_warning_hashes_as_in_vw():
    assert_matches_vw("1 | 12:30 price: 5 city:oslo\n-1 | 12 5\n1 | price\n1 | city:oslo\n", "-b 5")


def test_a_bar_ends_a_string_value():
    rows = "1 |a city:oslo{0}|b x\n-1 |b x\n1 |a city:oslo\n"
    assert_matches_vw(rows.format(""), vw_data=rows.format(" "))


def test_nan_is_missing_and_counted_in_one_warning():
    rows = "1 | kg:2 red\n-1 | {0} green\n1 | {0} red\n1 | kg:1\n"
    report = assert_matches_vw(rows.format("kg:nan"), vw_data=rows.format(""))
    (warning,) = re.findall(r".*warning.*", report.log)
    assert re.search(r"\b2\b", warning)


def test_a_bare_label_works_as_in_vw():
    assert_matches_vw("1 | a\n0.5\n1 | a\n")


def test_a_save_command_saves_the_model_so_far(empty_folder):
    pyvw(stdin=f"{CLEAN}save_early|\n-1 | ripe\n")
    run_vw(CLEAN, f"-f {empty_folder}/expected")
    scores = (run_vw(CLEAN, f"-t -i {empty_folder}/{name}") for name in ("early", "expected"))
    assert_close(*(report.predictions for report in scores))


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_a_truncated_archive_is_an_error(suffix, empty_folder):
    path = empty_folder / f"rows.{suffix}"
    with xopen(path, "wb") as file:
        file.write(REVIEWS.read_bytes())
    whole = path.read_bytes()
    for size in (len(whole) // 2, len(whole) - 1):
        path.write_bytes(whole[:size])
        assert path.name in refusal(path, "-f", "model")
        refusal("-f", "model", stdin=whole[:size])
    assert not (empty_folder / "model").exists()


@pytest.mark.parametrize("name", ["missing.vw", "missing.gz", "folder"])
def test_an_input_that_is_no_file_is_an_error(name, empty_folder):
    (empty_folder / "folder").mkdir()
    assert name in refusal("-d", name, exit_code=None)


def test_every_named_file_is_read_in_order(empty_folder):
    (empty_folder / "b.vw").write_text(CLEAN)
    ours = pyvw("-d", REVIEWS, "b.vw", "-p", "-").stdout.splitlines()
    assert_close(ours, run_vw(REVIEWS.read_text() + CLEAN).predictions)
    (empty_folder / "b.vw").write_text("1 | a\nNA | b\n")
    assert "b.vw:2:1" in refusal("-d", REVIEWS, "b.vw")


def test_skipped_lines_are_counted_and_keep_predictions_aligned():
    lines = CLEAN.splitlines(keepends=True)
    dirty = [lines[0], "NA | ripe\n", *lines[1:3], "1 | kg:1,5\n", *lines[3:]]
    ours, theirs = run_pyvw("".join(dirty), "--skip_bad_lines"), run_vw(CLEAN)
    assert len(ours.predictions) == len(dirty)
    assert_close([ours.predictions[dirty.index(line)] for line in lines], theirs.predictions)
    assert ours.summary["number of examples"] == "5"
    assert re.search(r"skipped.*\b2\b|\b2\b.*skipped", ours.log)

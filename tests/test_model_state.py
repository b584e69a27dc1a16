"""A model keeps all that scoring and resuming need."""

import pytest

from pyvw_cli.model import header as headers
from support import pyvw, refusal, vw

pytestmark = pytest.mark.usefixtures("empty_folder")
ROWS = "1 |t warm n:2\n-1 |t cold n:1\n" * 20


def scores(*flags, rows=ROWS):
    return pyvw(*flags, "-p", "-", stdin=rows).stdout


@pytest.mark.parametrize(
    ("rows", "flags"),
    [(ROWS, "--classweight=-1:5"), ("cat | a\ndog | a b\n" * 9, "--oaa auto --classweight cat:3")],
)
def test_class_weights_are_resumed_and_vw_loads_the_model(rows, flags, empty_folder):
    pyvw(*flags.split(), "-f", "whole", stdin=rows * 2)
    pyvw(*flags.split(), "-f", "half", stdin=rows)
    pyvw("-i", "half", "-f", "resumed", stdin=rows)
    whole, resumed = (pyvw("-ti", m, "-r-", stdin=rows).stdout for m in ("whole", "resumed"))
    assert whole == resumed
    (empty_folder / "rows").write_text(rows)
    vw("-d", "rows", "-t", "-i", "resumed")


@pytest.mark.parametrize("flags", ["-q ab", "--ngram 2 --interactions ab"])
def test_a_mask_brings_its_features(flags):
    rows = "1 |a p x |b p\n-1 |a p x |b q\n-1 |a q |b p\n1 |a q |b q\n" * 9
    pyvw(*flags.split(), "--predict_only_model", "-f", "mask", stdin=rows)
    masked = ("--feature_mask", "mask")
    assert scores(*masked, rows=rows) == scores(*masked, *flags.split(), rows=rows)


@pytest.mark.parametrize("flags", ["--l2 0.01", "--ftrl"])
def test_a_copy_saved_while_testing_resumes_as_the_original(flags):
    pyvw(*flags.split(), "-f", "model", stdin=ROWS)
    pyvw("-t", "-i", "model", stdin=ROWS + "save_copy\n")
    assert scores("-i", "copy") == scores("-i", "model")


def test_a_save_line_may_name_the_final_model(empty_folder):
    (empty_folder / "model").touch()  # as mktemp leaves it
    assert "saving regressor" in pyvw("-f", "model", stdin=ROWS + "save_./model\n").stderr


@pytest.mark.parametrize("flags", ["--loss_function squared", "--binary"])
def test_models_of_two_label_conventions_are_not_merged(flags):
    inputs = {"signed": ROWS, "zeros": ROWS.replace("-1", "0"), "ones": "1 | a\n"}
    for name, rows in inputs.items():
        pyvw(*flags.split(), "-f", name, stdin=rows)
    assert "negative label" in pyvw("merge", *inputs, "-f", "merged", exit_code=1).stderr
    pyvw("merge", "ones", "signed", "-f", "merged")


def test_a_bfgs_model_is_converted_without_passes():
    pyvw("--bfgs", "--passes=5", "--l2=1", "--holdout_off", "-f", "model", stdin=ROWS)
    pyvw("-i", "model", "--predict_only_model", "-f", "small")
    assert scores("-t", "-i", "small") == scores("-t", "-i", "model")
    assert "--passes" in refusal("-i", "model", stdin=ROWS, exit_code=2)


def test_the_state_of_vw_8_has_no_penalties(empty_folder, monkeypatch):
    pyvw("-f", "model", stdin=ROWS)
    with open("model", "rb") as file:
        header, body = headers.read(file), file.read()
    header.private = b""
    monkeypatch.setattr(headers, "VW_VERSION", b"8.11.0")
    penalties = 1 + 4 * 4 + 12 * 8  # after the flag, four floats and twelve wider fields
    (empty_folder / "old").write_bytes(header.pack() + body[:penalties] + body[penalties + 16 :])
    assert scores("-i", "old") == scores("-i", "model")

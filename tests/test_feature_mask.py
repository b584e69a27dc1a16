"""--feature_mask under every optimizer, and below the layers that make features."""

import re

import pytest

import stacks
from differential import assert_close, run_pyvw, run_vw

ROWS = "".join(stacks.examples("numbers", 80))
FEW = re.sub(r" [nm]\d", "", ROWS)


def _weights(path):
    lines = path.read_text().partition("\n:0\n")[2].splitlines()
    return {name: float(weight) for name, _, weight in (line.rsplit(":", 2) for line in lines)}


@pytest.mark.parametrize(
    "flags",
    ["--sgd -l 0.1", "--ftrl", "--coin", "--pistol", "--bfgs --passes 6 --l2 1"],
)
def test_masking_features_equals_leaving_them_out(flags, tmp_path):
    """vw ignores a mask under all but gradient descent."""
    mask, names = tmp_path / "mask", tmp_path / "names"
    run_pyvw(FEW, f"--predict_only_model -f {mask}")
    flags += f" --holdout_off --predict_only_model --invert_hash {names}"
    run_pyvw(FEW, f"{flags} --feature_mask {mask}")
    expected = _weights(names)
    run_pyvw(ROWS, f"{flags} --feature_mask {mask}")
    assert _weights(names) == pytest.approx(expected, abs=1e-4) and len(expected) > 10


@pytest.mark.parametrize("flags", ["--nn 2", "--nn 2 --inpass"])
def test_a_network_matches_vw(flags, tmp_path):
    run_vw(FEW, f"{flags} --predict_only_model -f {tmp_path}/mask")
    masked = f"-i {tmp_path}/mask --feature_mask {tmp_path}/mask"
    ours = run_pyvw(ROWS, masked).predictions
    assert_close(ours, run_vw(ROWS, masked).predictions, 1e-3)
    assert ours != run_pyvw(ROWS, f"-i {tmp_path}/mask").predictions


def test_masked_factors_stay_zero(tmp_path):
    """vw seeds them, and then learns them."""
    flags = f"--lrq ab2 --predict_only_model --invert_hash {tmp_path}/names"
    run_pyvw(FEW, f"{flags} -f {tmp_path}/mask")
    start = _weights(tmp_path / "names")
    run_pyvw(ROWS, f"{flags} --feature_mask {tmp_path}/mask")
    end = _weights(tmp_path / "names")
    assert end.keys() == start.keys() and end["b^b0[1]"] != start["b^b0[1]"]

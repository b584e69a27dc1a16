"""Checks that a learner's models can be resumed, and can pass between pyvw and vw."""

import pytest

from differential import assert_close, run_pyvw, run_vw
from support import HOUSES

# For learners that do not normalise: areas near 100 make them amplify every rounding error.
SCALED_HOUSES = HOUSES.read_text().replace("|size ", "|size:0.01 ")


def _cut(data, row):
    lines = (data if isinstance(data, str) else data.read_text()).splitlines(keepends=True)
    return "".join(lines[:row]), "".join(lines[row:])


def assert_same_loss(data, flags):
    """To 1%. Returns both reports."""
    reports = run_pyvw(data, flags), run_vw(data, flags)
    ours, theirs = (float(report.summary["average loss"].split()[0]) for report in reports)
    assert ours == pytest.approx(theirs, rel=0.01)
    return reports


def assert_exchanges_models(data, flags, folder, *, again="", uses=("-t", ""), split=301):
    """Both programs score, and resume, each one's model alike. `again` is what vw forgets."""
    first, second = _cut(data, split)
    scores = "--scores" if "--oaa" in flags else ""
    for writer in (run_pyvw, run_vw):
        writer(first, f"{flags} -f {folder}/model")
        for use in uses:
            loading = f"-i {folder}/model {use} {scores} {again}"
            ours, theirs = run_pyvw(second, loading), run_vw(second, loading)
            assert len(set(theirs.predictions)) > 10, theirs.log
            assert_close(ours.predictions, theirs.predictions, what=f"{writer.__name__} {use}")


def assert_resumes_exactly(data, flags, folder):
    first, second = _cut(data, 301)
    start = run_pyvw(first, f"{flags} -f {folder}/model")
    rest = run_pyvw(second, f"-i {folder}/model")
    assert start.raw + rest.raw == run_pyvw(data, flags).raw

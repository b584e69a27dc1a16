"""Checks that a learner's models can be resumed, and can pass between pyvw and vw."""

from differential import TOLERANCE, assert_close, run_pyvw, run_vw
from support import HOUSES

# For learners that do not normalise: areas near 100 make them amplify every rounding error.
SCALED_HOUSES = HOUSES.read_text().replace("|size ", "|size:0.01 ")


def halves(data):
    lines = (data if isinstance(data, str) else data.read_text()).splitlines(keepends=True)
    return "".join(lines[:301]), "".join(lines[301:])


def assert_exchanges_models(data, flags, folder, *, again="", uses=("-t", ""), tolerance=TOLERANCE):
    """Both programs score, and resume, each one's model alike. `again` is what vw forgets."""
    first, second = halves(data)
    scores = "--scores" if "--oaa" in flags else ""
    for writer in (run_pyvw, run_vw):
        writer(first, f"{flags} -f {folder}/model")
        for use in uses:
            loading = f"-i {folder}/model {use} {scores} {again}"
            ours, theirs = run_pyvw(second, loading), run_vw(second, loading)
            assert len(set(theirs.predictions)) > 10, theirs.log
            assert_close(
                ours.predictions, theirs.predictions, tolerance, f"{writer.__name__} {use}"
            )


def assert_resumes_exactly(data, flags, folder):
    first, second = halves(data)
    start = run_pyvw(first, f"{flags} -f {folder}/model")
    rest = run_pyvw(second, f"-i {folder}/model")
    assert start.raw + rest.raw == run_pyvw(data, flags).raw

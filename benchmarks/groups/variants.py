"""Topics, factorisation, the rarer optimisers, and --csv."""

import re
from collections.abc import Iterator

from benchmarks.generators import text
from benchmarks.groups.learners import ROUGHLY, TEXT_LOSS
from benchmarks.groups.main import LOGISTIC
from benchmarks.inputs import CLICKS, TEXT, Dataset
from benchmarks.workload import Workload


def _click_table() -> Iterator[bytes]:
    names = [f"n|i{at}" for at in range(13)] + [f"{'ua'[at > 7]}|c{at}" for at in range(26)]
    yield ",".join(["_label", *names]).encode() + b"\n"
    for block in CLICKS.blocks():
        yield re.sub(rb"( \|.)? [ic]\d+[:=]", b",", block.replace(b"=", b"=x"))


DOCUMENTS = Dataset("documents", lambda: text(13, classes=20, labels=[""] * 20))
MINIBATCHES = "--minibatch 256 -b 17 -f model"
PASSES = "-c -k --holdout_off --passes"
CSV = f"--csv {LOGISTIC}"

WORKLOADS = [
    Workload("lda-20", DOCUMENTS, f"--lda 20 {MINIBATCHES}", share=0.1, tolerance=ROUGHLY),
    Workload("lda-100", DOCUMENTS, f"--lda 100 {MINIBATCHES}", share=0.04, tolerance=ROUGHLY),
    Workload(
        "lda-sklearn",
        DOCUMENTS,
        f"--lda 20 {MINIBATCHES}",
        share=0.02,
        peer="-m benchmarks.sklearn_lda {data}",
        headline=False,
    ),
    Workload(
        "rank",
        CLICKS,
        f"--rank 10 -q ua -l 0.1 --ignore n {TEXT_LOSS} -b 20",
        tolerance=ROUGHLY,
    ),
    Workload("freegrad", TEXT, f"--freegrad {TEXT_LOSS}", share=0.4, tolerance=ROUGHLY),
    Workload("adax", TEXT, f"--adax --sparse_l2 1e-3 {TEXT_LOSS}", share=0.4, tolerance=ROUGHLY),
    Workload("svrg", TEXT, f"--svrg -l 0.001 {PASSES} 4 {TEXT_LOSS}", share=0.4, tolerance=ROUGHLY),
    Workload(
        "conjugate-gradient",
        TEXT,
        f"--conjugate_gradient --l2 1 {PASSES} 10 {TEXT_LOSS}",
        share=0.4,
        tolerance=ROUGHLY,
    ),
    # Not every build of vw reads CSV.
    Workload(
        "csv", Dataset("click-table", _click_table), CSV, share=0.6, peer=f"-m vowpalwabbit {CSV}"
    ),
]

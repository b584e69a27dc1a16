"""Topics, factorisation, the rarer optimisers, and --csv."""

from benchmarks.groups.learners import ROUGHLY, TEXT_LOSS
from benchmarks.groups.main import LOGISTIC
from benchmarks.inputs.catalog import CLICK_TABLE, CLICKS, DOCUMENTS, TEXT
from benchmarks.programs import PYPI_VW, script
from benchmarks.workload import Workload

MINIBATCHES = "--minibatch 256 -b 17 -f model"
PASSES = "-c -k --holdout_off --passes"
CSV = f"--csv {LOGISTIC}"

BENCHMARKS = [
    Workload("lda-20", DOCUMENTS, f"--lda 20 {MINIBATCHES}", share=0.1, tolerance=ROUGHLY),
    Workload("lda-100", DOCUMENTS, f"--lda 100 {MINIBATCHES}", share=0.04, tolerance=ROUGHLY),
    Workload(
        "lda-sklearn",
        DOCUMENTS,
        f"--lda 20 {MINIBATCHES}",
        share=0.02,
        peer=script("scikit-learn", "lda"),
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
    Workload("csv", CLICK_TABLE, CSV, share=0.6, peer=PYPI_VW, peer_flags=CSV),
]

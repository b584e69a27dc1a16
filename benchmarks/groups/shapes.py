"""The trainer away from its main path: other rows, sources, losses and class counts."""

from benchmarks.groups.main import HINGE, LOGISTIC
from benchmarks.inputs import catalog
from benchmarks.inputs.catalog import CLICKS, TEXT, TOPICS
from benchmarks.workload import Workload

LARGE_MODEL = f"{HINGE} --ngram 2 -b 28 -f model"

BENCHMARKS = [
    Workload("3-features", catalog.NARROW, HINGE, share=0.4),
    Workload("10000-features", catalog.WIDE, HINGE),
    Workload("long-names", catalog.LONG_NAMES, HINGE),
    Workload("numeric-names", catalog.NUMERIC_NAMES, HINGE),
    Workload("cyrillic-names", catalog.CYRILLIC_NAMES, HINGE),
    Workload("float-values", catalog.FLOAT_VALUES, HINGE),
    Workload("pipe", TEXT, HINGE, piped=True),
    Workload("gzip", TEXT, HINGE, compression=".gz"),
    Workload("zstd", TEXT, HINGE, compression=".zst"),
    Workload("squared", TEXT, "--loss_function squared"),
    Workload("classic", TEXT, "--loss_function classic"),
    Workload("logistic", TEXT, "--loss_function logistic"),
    Workload("quantile", TEXT, "--loss_function quantile --quantile_tau 0.7"),
    Workload("l1", TEXT, "--loss_function logistic --l1 1e-7"),
    Workload("l2", TEXT, "--loss_function logistic --l2 1e-7"),
    Workload("power_t", TEXT, "--loss_function logistic --power_t 0.3"),
    Workload("sgd", TEXT, "--loss_function logistic --sgd -l 0.5"),
    Workload("2-classes", catalog.TOPICS_2, "--oaa 2 -b 22"),
    Workload("20-classes", catalog.TOPICS_20, "--oaa 20 -b 24"),
    Workload("1000-classes", catalog.TOPICS_1000, "--oaa 1000 -b 26", share=0.04),
    Workload("probabilities", TOPICS, f"--oaa 10 {LOGISTIC} --probabilities -p predictions"),
    Workload("binary-scoring", TEXT, f"{HINGE} -t -i model -p out", prepare=f"{HINGE} -f model"),
    Workload("skips", TEXT, f"{HINGE} --ngram 2 --skips 2 -b 24", share=0.4),
    Workload("cubic", CLICKS, f"{LOGISTIC} --cubic nua", share=0.1),
    Workload("all-pairs", TEXT, f"{HINGE} -q ::", share=0.1),
    Workload("save-b28", TEXT, LARGE_MODEL, share=0.2),
    Workload("load-b28", TEXT, f"{HINGE} -t -i model", prepare=LARGE_MODEL, share=0.2),
]

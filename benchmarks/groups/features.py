"""Reading a model, and the options that choose and add features."""

from benchmarks.groups.main import HINGE, LOGISTIC
from benchmarks.inputs.catalog import CLICKS, TEXT, TOPICS
from benchmarks.workload import Workload

BIGRAMS = f"{HINGE} --ngram 2 -b 24"

BENCHMARKS = [
    Workload("readable-bigrams", TEXT, f"{BIGRAMS} --readable_model weights", share=0.2),
    Workload("readable-classes", TOPICS, "--oaa 10 -b 24 --readable_model weights", share=0.2),
    Workload("names-text", TEXT, f"{HINGE} --invert_hash names", share=0.2),
    Workload("names-bigrams", TEXT, f"{BIGRAMS} --invert_hash names", share=0.02),
    Workload("audit", TEXT, f"{HINGE} --audit", share=0.02),
    Workload("ignore", CLICKS, f"{LOGISTIC} --ignore n"),
    Workload("ignore-linear", CLICKS, f"{LOGISTIC} -q ua --ignore_linear u"),
    Workload("affix-spelling", TEXT, f"{HINGE} --affix +3t,-3t --spelling t"),
    Workload("sort", TEXT, f"{HINGE} --sort_features"),
    Workload("limit", TEXT, f"{HINGE} --feature_limit 50"),
]

"""The optimisers other than gradient descent, the network, and other kinds of label."""

from benchmarks.groups.main import LOGISTIC
from benchmarks.inputs.catalog import (
    CLICKS,
    NAMED_TOPICS,
    TEXT,
    TOPIC_COSTS,
    TOPIC_NAMES,
    TOPIC_SETS,
    TOPICS,
)
from benchmarks.workload import Workload

TEXT_LOSS = "--loss_function logistic"
BFGS = "--bfgs --l2 1 -c -k --passes 10"
ROUGHLY = 0.01  # these learners amplify rounding errors

BENCHMARKS = [
    Workload("ftrl-text", TEXT, f"--ftrl {TEXT_LOSS}"),
    Workload("ftrl-clicks", CLICKS, f"--ftrl --ftrl_alpha 0.005 --l1 1 {LOGISTIC}"),
    Workload("ftrl-classes", TOPICS, f"--ftrl --oaa 10 {LOGISTIC}", share=0.4),
    Workload("coin-text", TEXT, f"--coin {TEXT_LOSS}"),
    Workload("coin-clicks", CLICKS, f"--coin {LOGISTIC}"),
    Workload("pistol-text", TEXT, f"--pistol {TEXT_LOSS}"),
    Workload("pistol-clicks", CLICKS, f"--pistol {LOGISTIC}"),
    Workload("bfgs-text", TEXT, f"{BFGS} {TEXT_LOSS}", share=0.4, tolerance=ROUGHLY),
    Workload("bfgs-clicks", CLICKS, f"{BFGS} {TEXT_LOSS} -b 20", share=0.4, tolerance=ROUGHLY),
    Workload("nn-text", TEXT, f"--nn 10 {LOGISTIC}", share=0.4, tolerance=ROUGHLY),
    Workload("nn-clicks", CLICKS, f"--nn 10 {LOGISTIC}", share=0.4, tolerance=ROUGHLY),
    Workload("named-labels", NAMED_TOPICS, f"--oaa 10 --named_labels {TOPIC_NAMES} -b 24"),
    Workload("csoaa", TOPIC_COSTS, "--csoaa 10 -b 24"),
    Workload("multilabel", TOPIC_SETS, "--multilabel_oaa 10 -b 24 --loss_function logistic"),
    Workload("classweight", TEXT, "--loss_function hinge --classweight=-1:0.5,1:2"),
]

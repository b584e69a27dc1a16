"""The optimisers other than gradient descent, and the network."""

from benchmarks import labels
from benchmarks.groups.main import LOGISTIC
from benchmarks.inputs import CLICKS, TEXT, TOPICS
from benchmarks.workload import Workload

TEXT_LOSS = "--loss_function logistic"
BFGS = "--bfgs --l2 1 -c -k --passes 10"
ROUGHLY = 0.01  # these learners amplify rounding errors

WORKLOADS = [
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
    *labels.WORKLOADS,
]

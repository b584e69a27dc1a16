"""Trees for very many classes, low-rank pairs, ensembles, and the small reductions."""

import re

from benchmarks.generators import clicks, text
from benchmarks.inputs import CLICKS, TEXT, Dataset
from benchmarks.labels import COSTS
from benchmarks.workload import Workload

LOGISTIC = "--loss_function logistic -b 24"
ROUGHLY = 0.01  # these learners amplify rounding errors

CLASSES = Dataset("topics100", lambda: text(13, classes=100))
SETS = Dataset(
    "topics100-sets",
    lambda: text(13, classes=100, labels=[f"{n // 2},{50 + n * 7 % 50}" for n in range(100)]),
)
IDS = Dataset("clicks-ids", lambda: (re.sub(rb"\|u (\S+)", rb"|m id \1 |u", b) for b in clicks(3)))


def _workload(name: str, data: Dataset, flags: str, share: float = 0.2) -> Workload:
    return Workload(name, data, flags, share=share, tolerance=ROUGHLY)


WORKLOADS = [
    _workload("plt", SETS, f"--plt 100 {LOGISTIC}", 0.1),
    _workload("ect", CLASSES, f"--ect 100 {LOGISTIC}"),
    _workload("log-multi", CLASSES, "--log_multi 100 -b 24", 0.1),
    _workload("recall-tree", CLASSES, f"--recall_tree 100 {LOGISTIC}", 0.04),
    _workload("dropout", TEXT, f"--nn 10 --dropout {LOGISTIC}"),
    *(_workload(f"lrq-{k}", CLICKS, f"--lrq ua{k} {LOGISTIC}", 0.1) for k in (2, 4, 8)),
    _workload("lrqfa", CLICKS, f"--lrqfa ua4 {LOGISTIC}", 0.04),
    # vw does not keep the loss in its model.
    Workload(
        "lrq-predict",
        CLICKS,
        "-t -i model --loss_function logistic",
        f"--lrq ua4 {LOGISTIC} -f model",
        share=0.1,
    ),
    _workload("bootstrap", TEXT, f"--bootstrap 8 {LOGISTIC}"),
    _workload("boosting", TEXT, "--boosting 8 --binary -b 24"),
    _workload("confidence", TEXT, f"--confidence {LOGISTIC}"),
    _workload("active", TEXT, f"--active --simulation {LOGISTIC}"),
    _workload("cs-active", COSTS, "--cs_active 10 --simulation -b 24", 0.1),
    _workload("autolink", TEXT, f"--autolink 2 --sgd -l 0.1 {LOGISTIC}"),
    _workload("baseline", TEXT, f"--baseline {LOGISTIC}"),
    _workload("marginal", IDS, f"--marginal m {LOGISTIC}"),
    _workload("replay", TEXT, f"--replay_m 1000 {LOGISTIC}"),
]

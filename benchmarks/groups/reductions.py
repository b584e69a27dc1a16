"""Trees for very many classes, low-rank pairs, ensembles, and the small reductions."""

from benchmarks.groups.learners import ROUGHLY
from benchmarks.groups.main import LOGISTIC
from benchmarks.inputs.catalog import (
    CLICK_IDS,
    CLICKS,
    TEXT,
    TOPIC_COSTS,
    TOPIC_SETS_100,
    TOPICS_100,
)
from benchmarks.inputs.dataset import Dataset
from benchmarks.workload import Workload


def _workload(name: str, data: Dataset, flags: str, share: float = 0.2) -> Workload:
    return Workload(name, data, flags, share=share, tolerance=ROUGHLY)


BENCHMARKS = [
    _workload("plt", TOPIC_SETS_100, f"--plt 100 {LOGISTIC}", 0.1),
    _workload("ect", TOPICS_100, f"--ect 100 {LOGISTIC}"),
    _workload("log-multi", TOPICS_100, "--log_multi 100 -b 24", 0.1),
    _workload("recall-tree", TOPICS_100, f"--recall_tree 100 {LOGISTIC}", 0.04),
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
    _workload("cs-active", TOPIC_COSTS, "--cs_active 10 --simulation -b 24", 0.1),
    _workload("autolink", TEXT, f"--autolink 2 --sgd -l 0.1 {LOGISTIC}"),
    _workload("baseline", TEXT, f"--baseline {LOGISTIC}"),
    _workload("marginal", CLICK_IDS, f"--marginal m {LOGISTIC}"),
    _workload("replay", TEXT, f"--replay_m 1000 {LOGISTIC}"),
]

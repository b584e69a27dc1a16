"""The generated text of ten topics, under each kind of label, and the workloads that read it."""

from benchmarks.generators import text
from benchmarks.inputs import TEXT, Dataset
from benchmarks.workload import Workload

CLASSES = range(10)
NAMES = "art,business,cars,food,health,music,politics,science,sport,travel"


def _topics(name: str, labels: list[str]) -> Dataset:
    return Dataset(name, lambda: text(2, classes=len(labels), labels=labels))


NAMED = _topics("topics-named", NAMES.split(","))
COSTS = _topics(
    "topics-costs",
    [" ".join(f"{c + 1}:{abs(c - topic) ** 0.5:.3g}" for c in CLASSES) for topic in CLASSES],
)
SETS = _topics(
    "topics-sets",
    [",".join(map(str, sorted({topic, topic // 2, topic * 7 % 10}))) for topic in CLASSES],
)

WORKLOADS = [
    Workload("named-labels", NAMED, f"--oaa 10 --named_labels {NAMES} -b 24"),
    Workload("csoaa", COSTS, "--csoaa 10 -b 24"),
    Workload("multilabel", SETS, "--multilabel_oaa 10 -b 24 --loss_function logistic"),
    Workload("classweight", TEXT, "--loss_function hinge --classweight=-1:0.5,1:2"),
]

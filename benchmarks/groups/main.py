"""The headline: large text and click logs, then small jobs, where start-up decides."""

from benchmarks.inputs.catalog import CLICKS, IMDB, TEXT, TEXT_200, TOPICS, TOPICS_200
from benchmarks.workload import Workload

HINGE = "--loss_function hinge"
LOGISTIC = "--loss_function logistic -b 24"

BENCHMARKS = [
    Workload("text", TEXT, HINGE),
    Workload("text-bigrams", TEXT, f"{HINGE} --ngram 2 -b 24"),
    Workload("classes", TOPICS, "--oaa 10 -b 28 -f model"),
    Workload("scoring", TOPICS, "-t -i model -p predictions", prepare="--oaa 10 -b 24 -f model"),
    Workload("clicks", CLICKS, LOGISTIC),
    Workload("clicks-pairs", CLICKS, f"{LOGISTIC} -q ua"),
    Workload("clicks-passes", CLICKS, f"{LOGISTIC} -c -k --passes 5"),
    Workload("200-lines", TEXT_200, HINGE, headline=False),
    Workload("200-lines-b28", TOPICS_200, "--oaa 10 -b 28 -f model", headline=False),
    Workload("imdb", IMDB, HINGE, headline=False),
]

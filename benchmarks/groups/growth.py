"""Each main kind of work, on a tenth of the run's size and on all of it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.benchmark import BenchmarkSettings, Experiment
from benchmarks.groups import converters
from benchmarks.groups.main import HINGE, LOGISTIC
from benchmarks.inputs.catalog import CLICK_LOG, CLICKS, CORPUS, DECISIONS, EVENTS, TEXT, TOPICS
from benchmarks.programs import PYVW
from benchmarks.report import Row, megabytes, ratio, seconds
from benchmarks.workload import Workload, time_in_turns

WORKLOADS = [
    Workload("text", TEXT, HINGE),
    Workload("clicks-pairs", CLICKS, f"{LOGISTIC} -q ua"),
    Workload("classes", TOPICS, "--oaa 10 -b 24"),
    Workload("events", EVENTS, "--cb_explore_adf -q ua -p predictions"),
    Workload("dsjson", DECISIONS, "--dsjson --cb_explore_adf"),
    Workload("cached-passes", CLICKS, f"{LOGISTIC} -c -k --passes 5 --early_terminate 5"),
    Workload("scoring", TEXT, f"{HINGE} -t -i model -p out", prepare=f"{HINGE} -f model"),
    Workload("text-command", CORPUS, converters.TEXT),
    Workload("table", CLICK_LOG, converters.TABLE),
    Workload("eval", CLICKS, "eval {data} predictions", prepare=f"{LOGISTIC} -p predictions"),
    Workload(
        "predict",
        CLICK_LOG,
        "predict {data} --no-header -i model -o predictions.csv",
        prepare="fit {companion} --no-header --label c1 -f model",
        companion=CLICK_LOG.head("click-log-tsv-2000-lines", 2000),
    ),
]


def _growth(workload: Workload, settings: BenchmarkSettings) -> Iterator[Row]:
    tenth = replace(workload, share=workload.share / 10)
    small, large = time_in_turns([(tenth, PYVW), (workload, PYVW)], settings)
    yield {
        "Workload": workload.name,
        "Flags": f"`{workload.flags}`",
        "MB": megabytes(workload.path(settings).stat().st_size),
        "A tenth, s": seconds(small.seconds),
        "All, s": seconds(large.seconds),
        "Times as long": ratio(large.seconds, small.seconds),
        "A tenth, peak MB": megabytes(small.peak_bytes),
        "All, peak MB": megabytes(large.peak_bytes),
    }


BENCHMARKS = [Experiment(f"growth-{each.name}", partial(_growth, each)) for each in WORKLOADS]

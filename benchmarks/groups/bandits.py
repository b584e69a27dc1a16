"""Contextual bandits: logs of events with a line for each action, and a simulation."""

from benchmarks.inputs.catalog import COST_EVENTS, DECISIONS, EVENTS, TOPICS
from benchmarks.workload import Workload

ROUGHLY = 0.02  # a tie that falls the other way changes an importance-weighted loss

BENCHMARKS = [
    Workload(
        "epsilon-greedy",
        EVENTS,
        "--cb_explore_adf -q ua -p predictions",
        share=0.6,
        tolerance=ROUGHLY,
    ),
    Workload("squarecb", EVENTS, "--cb_explore_adf --squarecb -q ::", share=0.4, tolerance=ROUGHLY),
    Workload("dsjson", DECISIONS, "--dsjson --cb_explore_adf", tolerance=ROUGHLY),
    Workload(
        "dsjson-q", DECISIONS, "--dsjson --cb_explore_adf -q ua", tolerance=ROUGHLY, headline=False
    ),
    Workload("cbify", TOPICS, "--cbify 10", tolerance=ROUGHLY),
    Workload(
        "csoaa_ldf", COST_EVENTS, "--csoaa_ldf m -q ua", share=0.2, tolerance=1e-3, headline=False
    ),
]

"""Contextual bandits: logs of events with a line for each action, and a simulation."""

from benchmarks.generators import bandit_events, decision_log
from benchmarks.inputs import TOPICS, Dataset
from benchmarks.workload import Workload

EVENTS = Dataset("bandit-events", lambda: bandit_events(13))
COSTS = Dataset("cost-events", lambda: bandit_events(14, has_all_costs=True))
DECISIONS = Dataset("decision-log", lambda: decision_log(13))
ROUGHLY = 0.02  # a tie that falls the other way changes an importance-weighted loss

WORKLOADS = [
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
    Workload("csoaa_ldf", COSTS, "--csoaa_ldf m -q ua", share=0.2, tolerance=1e-3, headline=False),
]

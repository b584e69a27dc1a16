"""The settings and scratch of the bandit learners. Threads share what a `Span` of counts holds."""

from pyvw_kernels.memory import F32, I64, U32, Record, Ref, Span
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.stack import Link

CB_TYPES = ("mtr", "dr", "ips", "dm", "sm")
MTR, DR, IPS, DM, SM = range(len(CB_TYPES))


class EventCounts(Record):
    events: I64
    actions: I64


class CostModel(Record):
    """The regressor behind doubly robust costs."""

    scorer: Link
    task: Ref[Task]
    estimates: Span[F32]  # for each action


class CbAdfState(Record):
    base: Link
    cb_type: I64
    clip_p: F32
    step: I64  # the copies of the weights in one policy
    counts: Span[EventCounts]  # for each policy
    model: Ref[CostModel]
    ranked: Span[U32]  # scratch


class GreedyState(Record):
    base: Link
    epsilon: F32
    first_only: I64

"""The small reductions that change an example, or its turn, on its way to the base."""

from pyvw_kernels.memory import F32, F64, I64, U8, U32, Record, Ref, Span
from pyvw_kernels.records.batch import Cost
from pyvw_kernels.records.keys import KeyIndex
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.optimizers import Descent
from pyvw_kernels.records.reductions import LineRewriter
from pyvw_kernels.records.stack import Instance, Link, SharedData


class AutolinkState(Record):
    base: Link
    degree: I64
    cells: Span[U32]  # from a copy's offset on: one for each power
    made: Ref[Instance]


class BaselineState(Record):
    base: Link
    shared: Ref[SharedData]
    descent: Ref[Descent]  # whose rate is multiplied for the constant
    multiplier: F32  # 0 for the size of the largest label
    is_output: I64
    is_global: I64
    cells: Span[U32]  # the constant's, for each copy
    constant: Ref[Instance]
    residual: Ref[Instance]


class BufferedExample(Record):
    is_filled: I64
    lanes: I64
    offset: I64
    label: F32
    weight: F32
    initial: F32
    cost_count: I64


class ReplayBuffer(Record):
    lanes: I64  # of room for each example, in `made.block`
    classes: I64  # likewise, in `costs`
    examples: Span[BufferedExample]
    costs: Span[Cost]
    made: Ref[Instance]


class ReplayState(Record):
    base: Link
    shared: Ref[SharedData]
    replays: I64
    predicts_first: I64
    buffer: Ref[ReplayBuffer]


class Marginal(Record):
    numerator: F64
    denominator: F64


class MarginalTable(Record):
    index: Ref[KeyIndex]
    entries: Span[Marginal]


class MarginalState(Record):
    base: Link
    has_ids: Span[U8]  # for each namespace
    prior: Marginal
    retention: F64
    is_unweighted: I64
    table: Ref[MarginalTable]
    rewriter: Ref[LineRewriter]


class InteractState(Record):
    base: Link
    left: I64  # a namespace
    right: I64
    rewriter: Ref[LineRewriter]


class TopState(Record):
    base: Link
    shared: Ref[SharedData]
    task: Ref[Task]
    k: I64


class PolicyCost(Record):
    cost: F64  # summed, by inverse propensity
    last_event: F64  # the last that it was counted in


class PolicyTable(Record):
    events: F64
    reached: I64  # of the policies in `index`, which has those of the whole block
    index: Ref[KeyIndex]
    entries: Span[PolicyCost]


class MwtState(Record):
    base: Link
    has_policies: Span[U8]  # for each namespace
    table: Ref[PolicyTable]

"""The settings and scratch of the explorers. Threads share what a `counter` holds."""

from pyvw_kernels.memory import F32, F64, I64, U8, U32, Record, Ref, Span
from pyvw_kernels.records.bandits import CostModel
from pyvw_kernels.records.features import Factor
from pyvw_kernels.records.parsing import Parser
from pyvw_kernels.records.stack import Link, SharedData


class Votes(Record):
    """Scratch, for each action."""

    probabilities: Span[F32]
    scores: Span[F32]  # which break ties
    order: Span[U32]


class SoftmaxState(Record):
    base: Link
    epsilon: F32
    sharpness: F32


class FirstState(Record):
    base: Link
    epsilon: F32
    counter: Span[I64]  # the events left to explore


class BagState(Record):
    base: Link
    shared: Ref[SharedData]
    epsilon: F32
    first_only: I64
    size: I64
    greedify: I64
    votes: Ref[Votes]


class CoverSettings(Record):
    size: I64
    psi: F32
    epsilon: F32
    decays: I64
    nounif: I64
    counter: Span[I64]


class CoverState(Record):
    base: Link
    policies: Link  # the cost-sensitive learner
    settings: Ref[CoverSettings]
    first_only: I64
    cb_type: I64
    model: Ref[CostModel]
    votes: Ref[Votes]


class SynthCoverState(Record):
    base: Link
    epsilon: F32
    psi: F32
    size: I64
    cost_range: Span[F32]  # the lowest and highest so far
    votes: Ref[Votes]


class ConfidenceState(Record):
    """For RegCB and SquareCB."""

    base: Link
    shared: Ref[SharedData]
    counter: Span[I64]
    mellowness: F32
    min_cost: F32
    max_cost: F32
    is_testing: I64
    lower_bounds: Span[F32]  # scratch: on each action's cost

    is_optimistic: I64
    first_only: I64

    epsilon: F32
    gamma_scale: F32
    gamma_exponent: F32
    eliminates: I64


class RndState(Record):
    base: Link
    shared: Ref[SharedData]
    epsilon: F32
    alpha: F32
    prior_scale: F32
    size: I64
    bonuses: Span[F32]  # scratch

    # A feature's index in vw seeds its prior weight.
    index_scale: I64
    offset_scale: I64
    has_constant: I64
    permutes: I64
    is_linear: Span[U8]  # for each namespace
    interactions: Span[U32]
    factors: Span[Factor]  # scratch


class SampleState(Record):
    base: Link
    shared: Ref[SharedData]
    parser: Ref[Parser]  # hashes a tag


class WeightedRewards(Record):
    """Decayed sums over events, of an importance weight w and a reward r."""

    n: F64
    w: F64
    ww: F64
    wr: F64
    wwr: F64
    wwrr: F64
    min_reward: F64
    max_weight: F64


class DroState(Record):
    base: Link
    explores: I64
    tau: F64
    radius: F64  # the chi-squared quantile
    sums: Ref[WeightedRewards]


class ReplayStatistics(Record):
    events: I64
    updates: I64
    violations: I64
    update_weight: F32
    multiplier: F32
    chance_sum: F32
    rate: F32


class ExploreEvalState(Record):
    base: Link
    shared: Ref[SharedData]
    adapts_multiplier: I64
    target_rate: F32  # 0 without one
    replay: Ref[ReplayStatistics]

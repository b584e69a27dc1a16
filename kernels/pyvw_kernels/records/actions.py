"""The settings and scratch of the bandit layers that take single lines, with K actions."""

from pyvw_kernels.memory import F32, I64, U32, Record, Ref, Span
from pyvw_kernels.records.batch import Batch, Cost
from pyvw_kernels.records.exploration import CoverSettings
from pyvw_kernels.records.features import FeatureConfig, Features
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.stack import Instance, Link, SharedData, Targets

GREEDY, FIRST, BAG, COVER = range(4)  # the legacy explorers
UNIFORM_CORRUPTION, CIRCULAR_CORRUPTION, FIXED_CORRUPTION = 1, 2, 3


class Allowed(Record):
    """Scratch: the actions to choose among, counted from 0."""

    total: I64
    count: I64
    actions: Span[U32]  # in rising order
    costs: Span[F32]  # for each of all the actions


class ActionLines(Record):
    """Makes an event of one line, with a copy of its features for each allowed action.

    A feature's cell for an action is `(cell & kept) * multiplier + action * step`.
    """

    allowed: Ref[Allowed]
    event: Ref[Instance]
    width_bits: I64
    kept: I64
    multiplier: I64
    step: I64
    touches: I64  # the table's pages are not all noted as used
    features: Ref[Features]

    # Only where the copies are expanded one by one.
    expands: I64
    has_constant: I64
    config: Ref[FeatureConfig]
    lines: Ref[Batch]


class ActionWeightsState(Record):
    base: Link
    step: I64  # from one action's cell to the next's
    targets: Ref[Targets]  # with no problems, unless scoring them all at once pays


class CbToCbAdfState(Record):
    base: Link
    base_returns_prediction: I64
    copies: Ref[ActionLines]


class Simulator(Record):
    """Tells the cost of any action, from a supervised label."""

    task: Ref[Task]
    has_costs: I64
    loss0: F32
    loss1: F32
    seed: Span[I64]  # of the next draw


class CbifyState(Record):
    base: Link
    simulator: Ref[Simulator]
    copies: Ref[ActionLines]
    classes: Span[F32]  # scratch: those of an event's lines


class WarmProgress(Record):
    warm_count: I64
    interaction_count: I64
    variance_sum: F32
    costs: Span[F32]  # each policy's estimated cost so far


class WarmCbState(Record):
    base: Link
    supervised: Link
    shared: Ref[SharedData]
    simulator: Ref[Simulator]
    copies: Ref[ActionLines]
    progress: Ref[WarmProgress]
    warm_start: I64
    interaction: I64
    sim_bandit: I64
    # For each policy; empty if the phase is not learned from.
    warm_weights: Span[F32]
    interaction_weights: Span[F32]
    corruption: I64
    corruption_chance: F32
    overwrite_label: I64


class Logged(Record):
    """Scratch: a line's label, while the base has another."""

    action: I64  # from 0, or -1 without a cost
    cost: F32
    probability: F32
    count: I64
    items: Span[Cost]
    allowed: Ref[Allowed]


class LegacyModel(Record):
    """The regressors behind doubly robust costs, one for each action."""

    scorer: Link
    task: Ref[Task]
    first: I64  # the first action's copy of the weights
    estimates: Span[F32]


class CbAlgsState(Record):
    base: Link
    cb_type: I64
    evaluates: I64
    logged: Ref[Logged]
    model: Ref[LegacyModel]


class CbExploreState(Record):
    base: Link
    policies: Link  # the cost-sensitive learner
    shared: Ref[SharedData]
    explorer: I64
    epsilon: F32
    size: I64
    tau: Span[I64]
    cover: Ref[CoverSettings]
    logged: Ref[Logged]
    model: Ref[LegacyModel]
    chances: Span[F32]  # scratch: two for each action
    choices: Span[U32]  # scratch: each policy's, as a place among the allowed actions

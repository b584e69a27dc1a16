"""The reductions that learn several models together, or weigh their own uncertainty."""

from pyvw_kernels.memory import F32, F64, I64, Record, Ref, Span
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.stack import Link, SharedData, Targets

BOOSTING_ALGORITHMS = ("BBM", "logistic", "adaptive")
BBM, ADABOOST_OL_W, ADABOOST_OL = range(3)


class Members(Record):
    """The models of an ensemble."""

    shared: Ref[SharedData]
    task: Ref[Task]  # for its link
    targets: Ref[Targets]
    is_separable: I64
    is_output: I64  # no layer above changes the prediction


class BootstrapState(Record):
    base: Link
    members: Ref[Members]
    votes: I64


class Booster(Record):
    algorithm: I64
    rounds: I64  # examples learned from
    binomial: Span[F64]  # for BBM: the chance of k right among n, at `n * members + k`
    alphas: Span[F32]  # the members' weights
    stop_chances: Span[F32]  # for AdaBoost.OL: of predicting with the members up to each


class BoostingState(Record):
    base: Link
    members: Ref[Members]
    booster: Ref[Booster]


class SignConfidenceState(Record):
    base: Link
    is_after_learning: I64


class QueryHistory(Record):
    queries: I64
    rounds: I64
    loss_sum: F64
    unlearned_weight: F64  # of the examples that were only predicted


class ActiveState(Record):
    base: Link
    shared: Ref[SharedData]
    task: Ref[Task]
    history: Ref[QueryHistory]
    mellowness: F32


class CostRange(Record):
    lowest: F32
    highest: F32


class CsActiveState(Record):
    base: Link
    task: Ref[Task]
    history: Ref[QueryHistory]
    mellowness: F32
    classes: Ref[Members]
    range_factor: F32
    uses_domination: I64
    bounds: CostRange
    ranges: Span[CostRange]  # for each class of the label

"""The settings and scratch of the supervised reductions. Each thread has its own."""

from pyvw_kernels.memory import F32, I64, U8, U32, Record, Ref, Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.features import FeatureConfig, Features
from pyvw_kernels.records.learning import Task
from pyvw_kernels.records.stack import Instance, Link, SharedData, Targets

# What --csoaa_ldf predicts beside the best class.
NO_LIST, RANKING, PROBABILITIES = range(3)


class ScorerState(Record):
    base: Link
    shared: Ref[SharedData]
    is_separable: I64  # learning one problem changes no score of another


class ClassesState(Record):
    """For the reductions with one problem for each class."""

    base: Link
    task: Ref[Task]
    targets: Ref[Targets]
    scores_while_learning: I64


class LdfState(Record):
    base: Link
    is_classifier: I64
    output: I64
    pair: Ref[Instance]  # for --wap_ldf


class MaskState(Record):
    base: Link
    mask: Span[U8]  # for each cell, whether it may change
    allowed: Ref[Instance]


class NetworkState(Record):
    base: Link
    shared: Ref[SharedData]
    units: I64
    inpass: I64
    shows_reads: I64  # for --audit: vw reads each weight by predicting a feature of its own
    multitask: I64
    dropout_state: Span[I64]  # empty without dropout
    scales: Span[F32]  # of the activations: 1, or under dropout 0 or 2
    outputs: Span[U32]  # from a network's offset on: the cells of its output weights and bias
    biases: Span[U32]  # likewise: the cells that vw takes for its hidden biases
    hidden: Ref[Targets]
    layer: Ref[Instance]
    bias: Ref[Instance]
    probe: Ref[Instance]


class LineRewriter(Record):
    """See `reductions/rewriter.py`."""

    made: Ref[Instance]
    width_bits: I64
    has_constant: I64
    config: Ref[FeatureConfig]
    line: Ref[Batch]
    features: Ref[Features]


class FactorSide(Record):
    """One namespace of a low-rank pair."""

    namespace: I64
    rank: I64
    first: I64  # how far its factors are from a feature's own weight


class LrqState(Record):
    base: Link
    shared: Ref[SharedData]
    sides: Span[FactorSide]  # two for each pair
    seed_stride: I64  # vw seeds a factor from its index in floats
    start_scale: F32
    holds_first_copy: I64  # as vw's --lrqfa does, whichever copy is learning
    dropout_state: Span[I64]  # empty without dropout
    keeps_first_score: I64
    mask: Span[U8]  # that of --feature_mask, if there is one
    sums_factors: I64
    interacts: I64  # a pair's namespace is also in an interaction
    rewriter: Ref[LineRewriter]

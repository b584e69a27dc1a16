"""What the layers of a stack pass to each other. `reductions/stack.py` makes the calls."""

from pyvw_kernels.memory import F32, F64, I64, U32, Record, Ref, Span
from pyvw_kernels.records.batch import Batch, Cost
from pyvw_kernels.records.learning import Loss
from pyvw_kernels.records.table import Block, Table

# Past these, the lazy penalties lose precision and are applied to the whole table.
MIN_CONTRACTION, MAX_GRAVITY = 1e-9, 1e3


class SharedData(Record):
    """What all layers of one model have in common."""

    # Predictions are clipped to the range of the labels so far, unless a bound is fixed.
    lowest: F32
    highest: F32
    lowest_is_fixed: I64
    highest_is_fixed: I64

    time: F64  # the weight of all examples learned from
    # The penalties apply lazily: a true weight is the stored one, moved toward zero by
    # `gravity` and then scaled by `contraction`.
    gravity: F64
    contraction: F64
    random_state: I64
    example_counter: I64  # lines so far, as vw counts them: blank ones and each pass's end too


class Method(Record):
    """A compiled function, and the record that it takes first. `code` is 0 if there is none."""

    code: I64
    state: I64


class Link(Record):
    """A layer, as the one above sees it."""

    step: I64  # the copies of the weights that it needs for one problem
    predict: Method
    learn: Method
    update: Method
    sensitivity: Method
    # Shortcuts. Without one, `reductions/stack.py` loops over the methods above.
    predict_lines: Method
    multipredict: Method
    multiupdate: Method
    multilearn: Method


class Target(Record):
    """What one of the base's problems should learn from the example."""

    problem: I64
    label: F32
    score: F32
    prediction: F32


class Targets(Record):
    """Several of the base's problems, for one example."""

    problems: I64
    scores: Span[F32]  # one for each problem, before clipping
    count: I64
    items: Span[Target]


class Line(Record):
    """A line of an event, other than the shared one."""

    index: I64  # in the block
    kind: I64
    label: F32  # as in `Cost`
    cost: F32
    probability: F32
    weight: F32
    score: F32


class Instance(Record):
    """The example or event at hand: vw's `ec`. A layer rewrites its label for the base.

    One that adds features passes on an instance of its own, with its own block.
    """

    table: Ref[Table]
    block: Ref[Block]
    line: I64  # in the block
    offset: I64  # which copy of the weights is meant
    origin: I64  # the copy that the block's rows point at already

    # Where the features came from. `namespaces` is filled only if a layer asks for it.
    batch: Ref[Batch]
    namespaces: Ref[Batch]
    head: I64  # the event's first line in `namespaces`
    source: I64  # the line at hand there

    label: F32
    weight: F32
    initial: F32
    loss: Loss
    lowest: F32
    highest: F32
    cost_count: I64
    costs: Span[Cost]  # a label that is a list
    line_count: I64
    lines: Span[Line]

    is_scored: I64  # `score` is current, so an optimizer need not find it again
    score: F32  # vw's partial prediction: before clipping
    prediction: F32  # a clipped score, or a class
    sensitivity: F32
    count: I64  # of a prediction that is a list
    scores: Span[F32]
    actions: Span[U32]


class Driver(Record):
    """How examples enter a stack."""

    top: Link
    shared: Ref[SharedData]
    learn_returns_prediction: I64
    reuses_score: I64  # only the scorer stands above the optimizer
    is_multiline: I64
    advances_time: I64

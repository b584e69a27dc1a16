"""The weight table, and examples as places in it."""

from pyvw_kernels.memory import F32, I64, U8, U32, Record, Ref, Span
from pyvw_kernels.records.batch import Batch

MIN_BUCKETS = 8192  # as many as the first-level cache holds


class Table(Record):
    """A feature's hash picks a row. A row has a slot for each class: a weight and its state.

    Where there is a `directory` (`Weights` decides), rows are handed out on first use.
    That packs the common ones together and leaves the unused ones unallocated. Row `row_count`
    takes the padding lanes.
    """

    row_count: I64
    width: I64  # slots in a row
    width_bits: I64  # vw rounds the width up to a power of two, and its indices follow that
    slot_size: I64  # floats
    row_size: I64
    # A slot's floats are side by side, or else each is in a plane with those of the other slots.
    slot_step: I64
    field_step: I64
    is_frozen: I64  # only read, so unknown rows need not be handed out
    rows_used: I64
    padding: I64  # the place that padding lanes point at
    weights: Span[F32]
    directory: Span[U32]

    # A flag for each memory page's worth of rows, so that saving a sparse table skips the rest.
    page_bits: I64
    pages_touched: I64
    touched: Span[U8]


class Outcome(Record):
    feature_count: U32
    lowest: F32  # the range that this example's scores are clipped to
    highest: F32
    prediction: F32
    margin: F32  # the clipped score that a simple label's loss is measured on
    count: U32  # of a prediction that is a list
    line_score: F32  # of a line of an event


class Block(Record):
    """Consecutive examples of a batch, ready to learn from.

    Features come in groups of eight, in which no row repeats unless the table is frozen. So one
    vector step equals eight scalar ones. A short group is padded with features of value 0.
    """

    first: I64  # in the batch
    count: I64
    longest: I64  # of the examples, in lanes
    fetched: I64  # features whose rows have been asked for
    fetch_limit: I64
    starts: Span[U32]
    rows: Span[U32]
    values: Span[F32]
    score_stride: I64  # an example's list starts at its index times this
    scores: Span[F32]  # before clipping
    actions: Span[U32]  # beside them, where a prediction lists actions
    outcomes: Span[Outcome]

    is_predicted: I64
    namespaces: Ref[Batch]  # only if a layer needs them: see `Features`

    # Only for events.
    max_lines: I64
    shared: Span[U32]  # for each line, where the lanes start and stop that all lines have,
    # which come just before its interactions

    # Only where `repeats` has been asked.
    lasts: Span[U32]  # for each lane, its row's last lane, counted from the example's start
    buckets: Span[U32]  # scratch: four for each lane of an example, or MIN_BUCKETS


class Transfer(Record):
    """Weights on their way to or from a model file, as records of an index and some floats."""

    index_size: I64
    fields: Span[U32]  # which floats of a slot a record holds
    records: Span[U8]


class WeightStatistics(Record):
    used_rows: I64
    live_weights: I64  # not zero, even after the L1 penalty

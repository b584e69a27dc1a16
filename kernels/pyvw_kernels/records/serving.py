"""Answering one request at a time."""

from pyvw_kernels.memory import F32, I64, U8, Record, Ref, Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.calls import Call
from pyvw_kernels.records.features import Features
from pyvw_kernels.records.optimizers import Normalizer
from pyvw_kernels.records.parsing import Parser
from pyvw_kernels.records.progress import LabelStatistics, LabelValidation, LossStatistics
from pyvw_kernels.records.stack import SharedData
from pyvw_kernels.records.table import Block, Table

# What became of a request. One that is declined has changed nothing.
ANSWERED, NEEDS_FOLLOW_UP, DECLINED = range(3)


class Undo(Record):
    """All that learning from some examples may change, and its values from before."""

    table: Ref[Table]
    lane_size: I64  # the floats that a feature reaches: its row, or the rows of all actions
    shared: Span[SharedData]  # of one, so that it can be assigned whole
    normalizers: Span[Normalizer]
    own_floats: Span[I64]  # the places in the table that layers learn outside the examples' rows

    old_rows: Span[F32]
    old_shared: SharedData
    old_normalizers: Span[Normalizer]
    old_floats: Span[F32]


class Chain(Record):
    """The calls that take a request from text to its reply, and the records that they share."""

    status: I64
    reply_size: I64

    text: Span[U8]
    parser: Ref[Parser]
    parsed: Ref[Batch]
    batch: Ref[Batch]  # the same, unless it is rewritten
    features: Ref[Features]
    block: Ref[Block]
    validation: Ref[LabelValidation]
    stats: Ref[LossStatistics]
    shared: Ref[SharedData]

    # What the buffers have room for.
    max_bytes: I64
    max_lines: I64
    max_lanes: I64  # of one line
    unmet_namespaces: Span[U8]  # each would add interactions to a wildcard

    # While it is open how the user writes labels, a request that tells is declined.
    is_unsettled: I64
    seen: Ref[LabelStatistics]
    scanned: Ref[LabelStatistics]

    learns: I64
    undo: Ref[Undo]

    parse: Span[Call]
    scan_labels: Span[Call]
    expand: Span[Call]
    place: Span[Call]
    validate: Span[Call]
    run: Span[Call]
    evaluate: Span[Call]
    format: Span[Call]

"""What --audit's layer reports, and the features that it lists."""

from pyvw_kernels.memory import F32, I64, U8, Record, Ref, Span
from pyvw_kernels.records.detail import Entry
from pyvw_kernels.records.stack import Link, Method, SharedData
from pyvw_kernels.records.table import Table


class AuditState(Record):
    base: Link
    note: Method
    show: Method
    score: Span[U8]  # as text, for `show`
    score_size: I64
    renews_weights: I64  # the optimizer's `learn` stores the weights that it scored with
    update_scores: I64  # the optimizer's `update` scores the example again


class Term(Record):
    """One feature of a score."""

    index: I64  # vw's, before a copy's offset is added
    value: F32
    name_start: I64
    name_end: I64


class Audit(Record):
    shared: Ref[SharedData]
    table: Ref[Table]
    gradients_field: I64  # of a slot, shown after an @; 0 for none
    terms: Span[Term]
    entries: Span[Entry]  # scratch
    keys: Span[I64]  # likewise

"""The settings, scratch and faults of bandits that fill several slots at once."""

from pyvw_kernels.memory import I64, U8, U32, Record, Ref, Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.features import FeatureConfig, Features
from pyvw_kernels.records.stack import Instance, Link

MAX_SLOTS = 1024  # in one event
# vw's letters for a slot's features that have no namespace, and for its index.
SLOT_NAMESPACE, SLOT_INDEX_NAMESPACE = 139, 140

(
    BAD_LINE_KIND,
    LINE_OUT_OF_ORDER,
    NO_SLOTS,
    TOO_MANY_SLOTS,
    EMPTY_SLOT,
    NO_SUCH_ACTION,
    NO_SUCH_SLOT,
    ACTION_NOT_OFFERED,
    BAD_DISTRIBUTION,
    NO_SLOT_CHOICE,
    EXTRA_WORD,
) = range(120, 131)


class SlotLines(Record):
    """Makes the event that a bandit sees for one slot."""

    event: Ref[Instance]
    lines: Ref[Batch]  # a shared line, and then the actions on offer
    features: Ref[Features]
    plain: Ref[FeatureConfig]
    indexed: Ref[FeatureConfig]  # with the products of the slot's index
    index_hashes: Span[U32]
    shared_sizes: Span[I64]  # scratch: for each namespace
    slot_sizes: Span[I64]
    longest: I64  # a bound on the features of any line that the block will make


class CcbState(Record):
    base: Link
    maker: Ref[SlotLines]
    may_index: I64
    has_slots: Span[U8]  # whether any event so far had several slots, or one with features
    counts_every_line: I64
    is_taken: Span[U8]  # scratch: for each action
    is_offered: Span[U8]
    offered: Span[U32]

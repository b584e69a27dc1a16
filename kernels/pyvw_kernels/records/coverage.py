"""Which actions a bandit's log offered, and which it tried."""

from pyvw_kernels.memory import I64, U32, Record, Span


class ActionCount(Record):
    key: I64  # of its features' names
    offered: I64
    tried: I64
    # Where it was first offered.
    line: I64  # of the event, in its batch
    place: I64


class ActionCoverage(Record):
    count: I64  # once it reaches the room in `actions`, counting stops
    actions: Span[ActionCount]
    buckets: Span[U32]  # an action's place plus 1, by its key; a power of two, at most half full

"""Weights on their way between learners."""

from pyvw_kernels.memory import F32, U32, Record


class SlotEntry(Record):
    """One slot of the table. Lists of entries are sorted by index."""

    index: U32
    weight: F32
    gradients: F32
    scale: F32
    share: F32  # what the three floats count for in an average

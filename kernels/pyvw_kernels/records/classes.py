"""How labels that are names or lists are read."""

from pyvw_kernels.memory import I64, U8, U32, Record, Span

UNKNOWN_CLASS = -1  # the label of a name that the model lacks


class LabelReader(Record):
    first_class: I64  # the first name's label
    refuses_unknown: I64
    list_count: I64
    last_list: Span[I64]  # for each class, the last list that held it
    names: Span[U8]
    name_starts: Span[U32]  # and where the last name ends; empty if classes are numbers
    buckets: Span[U32]  # a name's place plus 1, by its hash; a power of two, at most half full

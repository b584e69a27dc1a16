"""The settings and faults of bandits whose action is a real number."""

from pyvw_kernels.memory import F32, I64, Record, Ref
from pyvw_kernels.records.stack import Link, SharedData

MAX_SEGMENTS = 256  # of a density that a line gives
# A label that is not empty lists these, as `Cost`s: the log's outcome, with a cost of NaN if there
# is none; an action to explore around, or NaN; and a density, as each segment's ends and height.
OUTCOME, CHOSEN_ACTION, FIRST_SEGMENT = range(3)

NO_CA, BAD_CA_OUTCOME, BAD_DENSITY, BAD_SEGMENT, BAD_PDF, BAD_CHOSEN_ACTION = range(140, 146)


class ActionRange(Record):
    """It is cut into equal parts, one for each leaf of the tree."""

    lowest: F32
    highest: F32
    leaves: I64
    bandwidth: F32


class CatsTree(Record):
    """Node `n` has the children `2n + 1` and `2n + 2`."""

    leaves: I64
    depth: I64
    # Nodes at the ends of the range, where smoothing leaves only one way to go.
    right_only: I64
    left_only: I64
    is_smooth: I64  # a node predicts a number from -1 to 1, and not only a side
    seed: I64


class CatsPdfState(Record):
    base: Link
    tree: Ref[CatsTree]
    span: Ref[ActionRange]
    tree_bandwidth: I64  # in leaves
    epsilon: F32
    first_only: I64


class CatsState(Record):
    base: Link
    shared: Ref[SharedData]
    span: Ref[ActionRange]

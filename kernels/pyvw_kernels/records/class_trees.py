"""The reductions that reach one of very many classes in few steps."""

from pyvw_kernels.memory import F32, F64, I64, U8, U32, Record, Ref, Span
from pyvw_kernels.records.keys import KeyIndex
from pyvw_kernels.records.reductions import ClassesState
from pyvw_kernels.records.stack import Instance, Link, SharedData, Targets

LABEL_BITS = 32  # a key is a node above a class


class SubsampleState(Record):
    base: Link
    oaa: Ref[ClassesState]
    negatives: I64
    order: Span[U32]  # of the classes, shuffled once
    position: Span[I64]  # one, in `order`


class PltMetrics(Record):
    examples: I64
    hits: I64
    predicted: I64
    listed: I64
    hits_at: Span[F64]  # for each rank: examples with a right label there
    recall_at: Span[F64]  # likewise, each divided by its number of labels


class PltState(Record):
    """Node n has the children from `arity * n + 1` on. The last nodes are the labels."""

    base: Link
    shared: Ref[SharedData]
    arity: I64
    first_leaf: I64
    threshold: F32
    top_k: I64
    times: Span[F32]  # for each node, the weight that it has learned from
    metrics: Ref[PltMetrics]
    targets: Ref[Targets]
    is_positive: Span[U8]
    waiting: I64  # nodes to visit, as a stack or a heap
    nodes: Span[U32]
    chances: Span[F32]


class Match(Record):
    """Of a tournament. The first K stand for the classes themselves."""

    tournament: U32
    left: U32
    right: U32
    winner: U32  # the match that it goes on to, or 0
    loser: U32
    is_final: U32


class EctState(Record):
    base: Link
    classes: I64
    matches: Span[Match]
    finals: Span[U32]  # of each tournament
    height: I64  # of the playoff among their winners
    has_won: Span[U8]


class LomNode(Record):
    name: I64  # in its classes' keys; a node that is used again gets a new one
    parent: I64
    left: I64  # 0 in a leaf
    right: I64
    problem: I64
    size: I64  # a leaf's examples, or the least size of the leaves below
    class_count: I64
    top_class: I64
    top_count: I64
    margin_sum: F64
    mean_margin: F32
    trained: I64


class ClassMargin(Record):
    """One class at one node, laid out as in vw's files."""

    margin_sum: F64
    mean_margin: F32
    trained: U32
    label: U32
    seen: U32


class LomTree(Record):
    swap_resistance: I64
    problems_used: I64
    names_used: I64
    nodes: Span[LomNode]
    index: Ref[KeyIndex]
    entries: Span[ClassMargin]


class LogMultiState(Record):
    base: Link
    tree: Ref[LomTree]


class RecallNode(Record):
    parent: I64
    left: I64  # 0 in a leaf
    right: I64
    router: I64
    depth: I64
    cell: I64  # of its own feature, for the first copy of the weights
    cells_left: I64  # in that row
    later_cell: I64  # the same, for the copies in the next row
    first: I64  # of its classes' entries, plus 1
    last: I64
    weight: F64
    entropy: F64
    recall_bound: F32


class ClassWeight(Record):
    """One class at one node, in a list with the heaviest first."""

    weight: F64
    label: I64
    before: I64  # an entry plus 1, or 0
    after: I64


class RecallTree(Record):
    routers: I64
    max_candidates: I64
    depth_penalty: F32
    node_only: I64
    routes_at_random: I64
    nodes: Span[RecallNode]
    index: Ref[KeyIndex]
    entries: Span[ClassWeight]


class RecallTreeState(Record):
    base: Link
    shared: Ref[SharedData]
    tree: Ref[RecallTree]
    made: Ref[Instance]

"""Replaces two namespaces by their element-wise product.

Each starts with an anchor. Two features match if their indices are equally far from their anchors'.
"""

from pyvw_kernels.features.ranges import features_in, segments
from pyvw_kernels.lang.core import export, inline, routine
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.stack import Instance, Targets
from pyvw_kernels.records.wrappers import InteractState
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.made import begin, learn_made, predict_made
from pyvw_kernels.reductions.rewriter import (
    append,
    cell_of,
    clear,
    close_namespace,
    copy_namespace,
    finish,
)


@export
def predict(state: InteractState, ec: Instance) -> None:
    predict_made(state.base, _rewrite(state, ec), ec)


@export
def multipredict(state: InteractState, ec: Instance, targets: Targets) -> None:
    stack.multipredict(state.base, _rewrite(state, ec), targets)


@export
def learn(state: InteractState, ec: Instance) -> None:
    learn_made(state.base, _rewrite(state, ec), ec)


@export
def update(state: InteractState, ec: Instance) -> None:
    stack.update(state.base, _rewrite(state, ec), 0)


@export
def are_vectors(state: InteractState, lines: Batch) -> int:
    """Whether each line that has both namespaces has them anchored and in order."""
    for line in range(lines.count):
        left, right = features_in(lines, line, state.left), features_in(lines, line, state.right)
        if len(left) and len(right):
            for own in (left, right):
                if lines.values[own.start] != ONE:
                    return False
                for feature in range(own.start + 1, own.stop - 1):
                    if _place(state, lines, own, feature + 1) < _place(state, lines, own, feature):
                        return False
    return True


@inline
def _place(state: InteractState, lines: Batch, vector: range, feature: int) -> int:
    distance = int(lines.hashes[feature]) - int(lines.hashes[vector.start])
    return cell_of(state.rewriter, distance << state.rewriter.width_bits)


@routine
def _rewrite(state: InteractState, ec: Instance) -> Instance:
    rewriter, lines = state.rewriter, ec.namespaces
    left = features_in(lines, ec.source, state.left)
    right = features_in(lines, ec.source, state.right)
    begin(rewriter.made, ec)
    clear(rewriter)
    for segment in segments(lines, ec.source):
        namespace = lines.segments[segment].namespace
        if not (len(left) and len(right)) or namespace not in (state.left, state.right):
            copy_namespace(rewriter, lines, segment)
        elif namespace == state.left:
            _multiply(state, lines, left, right)
            close_namespace(rewriter, namespace)
    return finish(rewriter, ec)


@inline
def _multiply(state: InteractState, lines: Batch, left: range, right: range) -> None:
    own, other = left.start, right.start
    while own < left.stop and other < right.stop:
        gap = _place(state, lines, left, own) - _place(state, lines, right, other)
        if gap == 0:
            index = lines.hashes[own] << state.rewriter.width_bits
            append(state.rewriter, index, lines.values[own] * lines.values[other])
        own, other = own + (gap <= 0), other + (gap >= 0)

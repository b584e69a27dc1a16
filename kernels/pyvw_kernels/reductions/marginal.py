"""Replaces each pair of a name and an id by the name, valued at that id's mean label so far."""

from pyvw_kernels.features.ranges import features_of, segments
from pyvw_kernels.lang.core import export, f32, f64, inline, routine
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.wrappers import MarginalState
from pyvw_kernels.reductions import key_index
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
def predict(state: MarginalState, ec: Instance) -> None:
    predict_made(state.base, _rewrite(state, ec), ec)


@export
def learn(state: MarginalState, ec: Instance) -> None:
    learn_made(state.base, _rewrite(state, ec), ec)
    _count_label(state, ec)


@export
def count_ids(state: MarginalState, lines: Batch) -> int:
    """Returns -1 unless they all come in pairs, without values."""
    count = 0
    for segment in range(lines.examples[lines.count].first_segment):
        if state.has_ids[lines.segments[segment].namespace]:
            own = features_of(lines, segment)
            for feature in own:
                if len(own) % 2 or lines.values[feature] != ONE:
                    return -1
            count += len(own) // 2
    return count


@inline
def _key_of(state: MarginalState, ec: Instance, feature: int) -> int:
    index = ec.namespaces.hashes[feature] << state.rewriter.width_bits
    return cell_of(state.rewriter, index) + ec.offset


@routine
def _rewrite(state: MarginalState, ec: Instance) -> Instance:
    rewriter, lines, table = state.rewriter, ec.namespaces, state.table
    begin(rewriter.made, ec)
    clear(rewriter)
    for segment in segments(lines, ec.source):
        namespace, own = lines.segments[segment].namespace, features_of(lines, segment)
        if not state.has_ids[namespace]:
            copy_namespace(rewriter, lines, segment)
            continue
        for name in range(own.start, own.stop, 2):
            number = key_index.find(table.index, _key_of(state, ec, name + 1))
            marginal = table.entries[number] if number >= 0 else state.prior
            mean = f32(marginal.numerator / marginal.denominator)
            if mean != 0:
                append(rewriter, lines.hashes[name] << rewriter.width_bits, mean)
        close_namespace(rewriter, namespace)
    return finish(rewriter, ec)


@inline
def _count_label(state: MarginalState, ec: Instance) -> None:
    lines, table, weight = ec.namespaces, state.table, ONE if state.is_unweighted else ec.weight
    for segment in segments(lines, ec.source):
        own = features_of(lines, segment)
        if not state.has_ids[lines.segments[segment].namespace]:
            continue
        for feature in range(own.start + 1, own.stop, 2):
            key = _key_of(state, ec, feature)
            number = key_index.find(table.index, key)
            if number < 0:
                number = key_index.add(table.index, key)
                table.entries[number] = state.prior
            marginal = table.entries[number]
            marginal.numerator = marginal.numerator * state.retention + f64(ec.label * weight)
            marginal.denominator = marginal.denominator * state.retention + weight

"""Rewrites the namespaces of the line at hand, and expands their interactions again.

The new line has vw's indices as its hashes, so it expands into cells.
"""

from pyvw_kernels.features.expansion import expand_examples
from pyvw_kernels.features.ranges import features_of, line_features
from pyvw_kernels.lang.core import inline, routine
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.batch import CONSTANT_NAMESPACE, Batch
from pyvw_kernels.records.features import CONSTANT_HASH
from pyvw_kernels.records.reductions import LineRewriter
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.weights.grouping import group
from pyvw_kernels.weights.table import touch_cell


@inline
def cell_of(rewriter: LineRewriter, index: int) -> int:
    return index & (rewriter.made.table.row_count - 1)


@inline
def clear(rewriter: LineRewriter) -> None:
    rewriter.line.examples[1].first_segment = rewriter.line.segments[1].first_feature = 0


@inline
def append(rewriter: LineRewriter, index: int, value: float) -> None:
    line = rewriter.line
    end = line.segments[line.examples[1].first_segment + 1]
    line.hashes[end.first_feature], line.values[end.first_feature] = index, value
    end.first_feature += 1


@inline
def close_namespace(rewriter: LineRewriter, namespace: int) -> None:
    """Give it the features appended since the last one."""
    line = rewriter.line
    count = line.examples[1].first_segment
    own, end = line.segments[count], line.segments[count + 1]
    if end.first_feature > own.first_feature:
        own.namespace, end.first_value = namespace, end.first_feature
        line.segments[count + 2].first_feature = end.first_feature
        line.examples[1].first_segment = count + 1


@inline
def copy_namespace(rewriter: LineRewriter, lines: Batch, segment: int) -> None:
    for feature in features_of(lines, segment):
        append(rewriter, lines.hashes[feature] << rewriter.width_bits, lines.values[feature])
    close_namespace(rewriter, lines.segments[segment].namespace)


@inline
def add_constant(rewriter: LineRewriter) -> None:
    if rewriter.has_constant:
        append(rewriter, CONSTANT_HASH << rewriter.width_bits, ONE)
        close_namespace(rewriter, CONSTANT_NAMESPACE)


@routine
def expand(rewriter: LineRewriter, ec: Instance) -> None:
    """Make the new line's features those of `rewriter.made`."""
    features, made = rewriter.features, rewriter.made
    expand_examples(rewriter.config, rewriter.line, 0, 1, features, None)
    for at in range(features.starts[features.count]):
        features.hashes[at] = cell_of(rewriter, features.hashes[at] + ec.offset)
        if not made.table.is_frozen:
            touch_cell(made.table, features.hashes[at])
    group(made.table, features, made.block)


@inline
def finish(rewriter: LineRewriter, ec: Instance) -> Instance:
    """For a line that takes the place of the one at hand."""
    add_constant(rewriter)
    expand(rewriter, ec)
    if ec.line_count == 0:  # vw's table counts the features as written, and the new interactions
        count = rewriter.features.starts[1] + rewriter.has_constant
        count += len(line_features(ec.namespaces, ec.source)) - len(line_features(rewriter.line, 0))
        ec.block.outcomes[ec.source].feature_count = count
    return rewriter.made

"""Expands and groups a few examples at a time, so that their features never leave the cache."""

from pyvw_kernels.features.expansion import expand
from pyvw_kernels.lang.core import export
from pyvw_kernels.records.batch import LANES, SLACK, Batch
from pyvw_kernels.records.features import FeatureConfig, Features
from pyvw_kernels.records.table import Block, Table
from pyvw_kernels.weights.grouping import append, clear

_FEATURES_AT_A_TIME = 2048


@export
def make_block(
    config: FeatureConfig,
    batch: Batch,
    first: int,
    stop: int,
    features: Features,
    table: Table,
    block: Block,
) -> None:
    """As `expand` and then `group`. It stops before an example that is refused, or may not fit."""
    clear(block, first)
    at, count, room = first, 1, features.room
    while at < stop:
        # At worst every feature takes a group to itself.
        features.room = min(room, (len(block.rows) - SLACK - block.starts[block.count]) // LANES)
        expand(config, batch, at, min(at + count, stop), features)
        append(table, features, block)
        if features.needed:
            break
        size = features.starts[features.count]
        at, room = at + count, room - size
        count = max(min(count * _FEATURES_AT_A_TIME // (size + 1), 2 * count), 1)

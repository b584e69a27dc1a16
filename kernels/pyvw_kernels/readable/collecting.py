"""Names each row of the table after the first feature that falls in it."""

from pyvw_kernels.lang.core import export
from pyvw_kernels.lang.vectors import count_ones, prefetch
from pyvw_kernels.readable.finding import is_named, name_number, rank
from pyvw_kernels.readable.naming import add_name
from pyvw_kernels.readable.text import has_room
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.detail import Detail
from pyvw_kernels.records.features import FeatureConfig, Features
from pyvw_kernels.records.readable import Names, Text

_AHEAD = 32


@export
def collect(
    names: Names, out: Text, config: FeatureConfig, batch: Batch, features: Features, detail: Detail
) -> int:
    """Returns 0, or the size of text that it needs to go on."""
    hashes, mask = features.hashes, names.row_count - 1
    for feature in range(features.starts[features.count]):
        prefetch(names.is_named, (hashes[feature + _AHEAD] & mask) >> 6)
        row = hashes[feature] & mask
        if not is_named(names, row):
            add_name(out, config, batch, detail, feature)
            if not has_room(out, 0):
                needed, out.size = out.size, names.starts[names.count]
                return needed + 1
            names.is_named[row >> 6] |= 1 << (row & 63)
            names.rows[names.count] = row
            names.count += 1
            names.starts[names.count] = out.size
    return 0


@export
def spell(out: Text, config: FeatureConfig, batch: Batch, detail: Detail, feature: int) -> None:
    out.size = 0
    add_name(out, config, batch, detail, feature)


@export
def index(names: Names) -> None:
    total = 0
    for word in range(len(names.is_named)):
        if names.is_named[word]:
            names.first_ranks[word] = total
            total += count_ones(names.is_named[word])
    for number in range(names.count):
        names.by_rank[rank(names, names.rows[number])] = number


@export
def find(names: Names, row: int) -> int:
    return name_number(names, row)

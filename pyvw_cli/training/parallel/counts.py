"""The counting pass's table, in a form that can travel and be added up."""

import io
from typing import NamedTuple

from pyvw_cli.model.model import Model
from pyvw_cli.readers.features import counts as tables
from pyvw_kernels.records.statistics import Counts


class Packed(NamedTuple):
    shape: tuple[int, int, bool]  # rows, classes, and whether there are document frequencies
    content: bytes  # as in a model file: only the cells that hold anything


def of(model: Model) -> Counts:
    assert model.statistics
    return model.statistics.counts


def _shape(counts: Counts) -> tuple[int, int, bool]:
    return counts.row_count, counts.classes, counts.columns > counts.classes


def pack(counts: Counts) -> Packed:
    return Packed(_shape(counts), b"".join(map(bytes, tables.section(counts))))


def add_to(counts: Counts, packed: Packed) -> None:
    tables.read_section(counts, io.BytesIO(packed.content).read)


def add(left: Packed, right: Packed) -> Packed:
    counts = tables.new_counts(*left.shape)
    add_to(counts, left)
    add_to(counts, right)
    return pack(counts)


def follow(model: Model, packed: Packed) -> None:
    """Add these counts to the model's, and set all that depends on them."""
    assert model.statistics
    add_to(of(model), packed)
    model.statistics.settle()
    if of(model).classes:
        model.optimizer.follow_counts()


def start_afresh(model: Model, earlier: Packed) -> None:
    """Weigh features by the earlier counts, and count from nothing."""
    assert model.statistics
    add_to(of(model), earlier)
    model.statistics.settle()
    model.statistics.counts = tables.new_counts(*earlier.shape)

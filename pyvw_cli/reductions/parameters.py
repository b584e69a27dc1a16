"""What the layers of one model work on."""

import functools
from typing import TYPE_CHECKING

from pyvw_cli.labels.label_type import LabelType
from pyvw_cli.reductions.weights import Weights
from pyvw_kernels.records.features import CONSTANT_HASH
from pyvw_kernels.records.stack import Instance, SharedData
from pyvw_kernels.records.table import Block, Table

if TYPE_CHECKING:
    from pyvw_cli.readers.features.weighing import Statistics


class Parameters:
    def __init__(
        self,
        label_type: LabelType,
        shared: SharedData,
        weights: Weights,
        statistics: "Statistics | None",
    ) -> None:
        self.task, self.shared, self.statistics = label_type.task, shared, statistics
        self.weights, self.table = weights, weights.table

    @functools.cached_property
    def cells(self) -> Table:
        """The table with every slot as a row of its own."""
        return self.weights.as_cells()

    def bias_cells(self, step: int) -> range:
        """The cell of the constant feature's weight, for each class. `step` is the gap between."""
        first = self.weights.find_cell(CONSTANT_HASH << self.table.width_bits)
        return range(first, first + self.task.classes * step, step)

    def apply_penalties(self) -> None:
        shared = self.shared
        if (shared.gravity, shared.contraction) != (0, 1):
            self.weights.shrink(shared.gravity, shared.contraction)
            shared.gravity, shared.contraction = 0, 1

    def make_instance(self, cells: Table | None = None) -> Instance:
        """For a layer that makes up examples. `make_room` must size it."""
        block = Block()
        block.reserve(starts=2, outcomes=1)
        return Instance(table=cells or self.cells, block=block)

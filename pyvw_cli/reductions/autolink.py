"""--autolink: a learned polynomial link."""

from pyvw_cli.options.option import FIXED, optional, whole
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Reduction, Room, make_room
from pyvw_cli.reductions.rewriter import refuse_wildcards
from pyvw_kernels.memory import U32, Span
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.wrappers import AutolinkState

MAX_DEGREE = 32
_FIRST_HASH = 524267083


class Autolink(Reduction):
    autolink = optional(
        whole(1, MAX_DEGREE), "Learn a link function: a polynomial of this degree.", kept=FIXED
    )

    unit, makes_features, needs_online_optimizer = "reductions.autolink", True, True

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        refuse_wildcards(self.options, "--autolink")
        self.learn_returns_prediction = below[-1].learn_returns_prediction
        # Layers below step on from a cell, which must then have vw's neighbours.
        self.needs_direct_table = any(layer.problems > 1 for layer in below)

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        count = parameters.table.width + MAX_DEGREE
        cells = (parameters.weights.find_cell(_FIRST_HASH + n) for n in range(count))
        self._cells = Span.of(U32, cells)

    def make_state(self) -> AutolinkState:
        made = self.parameters.make_instance()
        return AutolinkState(degree=self.autolink, cells=self._cells, made=made)

    def reserve(self, state: AutolinkState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        return ec, room._replace(lanes=make_room(state.made, ec, room.lanes + MAX_DEGREE))

    def own_cells(self) -> list[int]:
        return list(self._cells.bytes.cast("I"))

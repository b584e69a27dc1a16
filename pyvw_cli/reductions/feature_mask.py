"""--feature_mask: only the weights that are not zero in another model may change."""

from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import PREDICTING, Reduction, Room, make_room
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.reductions import MaskState
from pyvw_kernels.records.stack import Instance


class FeatureMask(Reduction):
    """`model/mask.py` fills `mask`."""

    unit, inherits = "reductions.feature_mask", PREDICTING
    is_mergeable = True

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        self.learn_returns_prediction = below[-1].learn_returns_prediction

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self.mask: Span[int] = Span(U8, (parameters.table.row_count + 2) * parameters.table.width)

    def make_state(self) -> MaskState:
        return MaskState(mask=self.mask, allowed=self.parameters.make_instance())

    def reserve(self, state: MaskState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        return state.allowed, room._replace(lanes=make_room(state.allowed, ec, room.lanes))

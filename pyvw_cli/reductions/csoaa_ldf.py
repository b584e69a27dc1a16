"""--csoaa_ldf and --wap_ldf: each class has a line of features, and one regressor scores them."""
# ruff: noqa: E501

from pyvw_cli.core.errors import UsageError
from pyvw_cli.labels.ldf import LdfLabel
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, KEPT, choice, optional, switch
from pyvw_cli.reductions.reduction import Reduction, Room, make_room
from pyvw_kernels.records import reductions
from pyvw_kernels.records.reductions import LdfState
from pyvw_kernels.records.stack import Instance

_MODES = choice("m", "mc", "multiline", "multiline-classifier")


class _Ldf(Reduction):
    section = "Classes"
    csoaa_rank = switch("With --csoaa_ldf or --wap_ldf, predict every class's score, the lowest first.", kept=KEPT)  # fmt: skip
    ldf_override = optional(_MODES, "Learn in this mode, whichever the model's --csoaa_ldf has.")

    unit, label_type = "reductions.csoaa_ldf", LdfLabel
    takes = ("probabilities", "cs_absolute_loss")  # its loss is absolute anyway
    learn_returns_prediction, is_mergeable = False, True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.prediction_type = "action scores" if self.csoaa_rank else "classes"
        if self.csoaa_rank and options.probabilities:
            raise UsageError("--csoaa_rank predicts scores, so it cannot give --probabilities")

    def make_state(self) -> LdfState:
        output = reductions.PROBABILITIES if self.options.probabilities else reductions.NO_LIST
        return LdfState(output=reductions.RANKING if self.csoaa_rank else output)


class CsoaaLdf(_Ldf):
    csoaa_ldf = optional(_MODES, "Choose among an event's lines: m learns their costs, and mc which is cheapest.", kept=FIXED)  # fmt: skip

    def make_state(self) -> LdfState:
        state = super().make_state()
        state.is_classifier = (self.ldf_override or self.csoaa_ldf) in (
            "mc",
            "multiline-classifier",
        )
        return state


class WapLdf(_Ldf):
    wap_ldf = optional(_MODES, "Choose among an event's lines, by learning which of each two is cheaper.", kept=FIXED)  # fmt: skip

    makes_features = True

    def methods(self) -> dict[str, str]:
        return {"learn": "reductions.wap_ldf.learn"}

    def make_state(self) -> LdfState:
        state = super().make_state()
        state.pair = self.parameters.make_instance()
        return state

    def reserve(self, state: LdfState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        return ec, room._replace(lanes=make_room(state.pair, ec, 2 * room.lanes))

"""--baseline: the constant learns apart from the features."""
# ruff: noqa: E501

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, Option, real, switch
from pyvw_cli.options.statistics import weighs
from pyvw_cli.reductions.optimizers.optimizer import Optimizer
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import PREDICTING, Reduction, Room, make_room
from pyvw_kernels.memory import U32, Span
from pyvw_kernels.records.features import CONSTANT_HASH
from pyvw_kernels.records.optimizers import Descent
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.wrappers import BaselineState

_GLOBAL_HASH = CONSTANT_HASH - 17


class Baseline(Reduction):
    # fmt: off
    baseline = switch("Learn the constant by itself, and the features from what it leaves.", kept=FIXED)
    lr_multiplier = Option(real(0), 1.0, "Scales --baseline's step size; 0 takes the largest label.")
    global_only = switch("Give --baseline a constant of its own.", kept=FIXED)
    # fmt: on

    unit, learn_returns_prediction = "reductions.baseline", False
    makes_features = needs_online_optimizer = True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.inherits = () if self.global_only else PREDICTING

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        if any(layer.is_bandit for layer in above) or "nn" in self.given or weighs(self.options):
            raise UsageError(
                "--baseline cannot be used with bandits, --nn or the options for text models"
            )
        assert isinstance(below[0], Optimizer)
        self._descent = below[0].state if isinstance(below[0].state, Descent) else Descent()
        self._is_output = all(layer.label_type.is_default for layer in above)

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        index = (_GLOBAL_HASH if self.global_only else CONSTANT_HASH) << parameters.table.width_bits
        first = parameters.weights.find_cell(index)
        self._cells = Span.of(U32, range(first, first + parameters.table.width))

    def methods(self) -> dict[str, str]:
        return {"predict": f"{self.unit}.predict_with_global"} if self.global_only else {}

    def make_state(self) -> BaselineState:
        return BaselineState(
            shared=self.parameters.shared,
            descent=self._descent,
            multiplier=1 if self.options.loss_function == "logistic" else self.lr_multiplier,
            is_output=self._is_output,
            is_global=self.global_only,
            cells=self._cells,
            constant=self.parameters.make_instance(),
            residual=self.parameters.make_instance(),
        )

    def reserve(self, state: BaselineState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        make_room(state.constant, ec, 1)
        return ec, room._replace(lanes=make_room(state.residual, ec, room.lanes))

    def own_cells(self) -> list[int]:
        return list(self._cells.bytes.cast("I"))

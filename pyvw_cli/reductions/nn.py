"""--nn: a network with one hidden layer."""

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, KEPT, optional, switch, whole
from pyvw_cli.reductions.optimizers.optimizer import Optimizer
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Reduction, Room, make_room
from pyvw_kernels.memory import F32, I64, U32, Span
from pyvw_kernels.records.features import CONSTANT_HASH
from pyvw_kernels.records.reductions import NetworkState
from pyvw_kernels.records.stack import Instance

MAX_UNITS = 4096
_OUTPUT_HASH = 533357803


class NeuralNetwork(Reduction):
    nn = optional(whole(1, MAX_UNITS), "Learn a network with this many hidden units.", kept=FIXED)
    inpass = switch("Let the network's output see the features too.", kept=FIXED)
    multitask = switch("Let all classes share one hidden layer.", kept=FIXED)
    dropout = switch(
        "Learn each example with a random half of the units, then the rest.", kept=KEPT
    )
    meanfield = switch("Turn --dropout off. Predicting always uses every unit.")

    unit, makes_features, is_random = "reductions.nn", True, True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._units = self.nn or 0
        self.problems = self._units + 1
        self._dropout_state: Span[int] = Span(I64, self.dropout and not self.meanfield)
        self.needs_online_optimizer = bool(self._dropout_state)
        if options.constant:
            raise UsageError("--nn and -C cannot be used together: a network has no one constant")

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        assert isinstance(below[0], Optimizer)
        has_start = self.inpass or self.options.initial_regressor or self.options.fills_table
        if below[0].is_batch and not (has_start or self.options.testonly):
            flag = below[0].flag
            raise UsageError(
                f"{flag} would leave a new network at its saddle point, with nothing learned\n"
                f"train it without {flag} first, and go on with -i MODEL {flag}"
            )
        # vw's index for the hidden biases counts floats, so it may fall inside a slot.
        self._bias_index, self._bias_shift = divmod(CONSTANT_HASH, below[0].vw_stride)
        self.needs_direct_table = self._bias_shift > 0

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        find, width = parameters.weights.find_cell, parameters.table.width
        self._outputs = Span.of(U32, (find(_OUTPUT_HASH + self._units + n) for n in range(width)))
        count = width * (not self.options.noconstant)
        self._biases = Span.of(U32, (find(self._bias_index + n) for n in range(count)))

    def start(self) -> None:
        if self._dropout_state:
            self._dropout_state[0] = self.starting_seed()

    def methods(self) -> dict[str, str]:
        return {"multipredict": "reductions.nn.predict_tasks"} if self.multitask else {}

    def make_state(self) -> NetworkState:
        parameters, hidden = self.parameters, self.make_targets()
        hidden.problems = self._units
        shift = self._bias_shift * (not parameters.table.is_frozen)
        return NetworkState(
            shared=parameters.shared,
            units=self._units,
            inpass=self.inpass,
            shows_reads=self.options.audit,
            multitask=self.multitask,
            dropout_state=self._dropout_state,
            scales=Span(F32, self._units),
            outputs=self._outputs,
            biases=self._biases,
            hidden=hidden,
            layer=parameters.make_instance(),
            probe=parameters.make_instance(),
            bias=parameters.make_instance(parameters.weights.as_cells(shift)),
        )

    def reserve(self, state: NetworkState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        make_room(state.bias, ec, 1)
        make_room(state.probe, ec, 1)
        lanes = make_room(state.layer, ec, room.lanes * self.inpass + self.problems)
        return ec, room._replace(lanes=max(lanes, room.lanes))

    def name_features(self, indices: list[int], words: dict[int, bytes]) -> dict[int, bytes]:
        mask = (1 << self.options.bit_precision) - 1
        outputs = [(_OUTPUT_HASH + unit) & mask for unit in range(self.problems)]
        if len(indices) == 1 and indices[0] not in words:
            return {indices[0]: b"OutputWeight" if indices[0] in outputs else b"HiddenBias"}
        names = {index: b"OutputLayer%d" % unit for unit, index in enumerate(outputs)}
        return names | {outputs[-1]: b"OutputLayerConst"}

    def own_cells(self) -> list[int]:
        return [*self._outputs.bytes.cast("I"), *self._biases.bytes.cast("I")]

"""All that a model's file holds: its options, its layers' state and its weights."""

from pyvw_cli.core.errors import DataError
from pyvw_cli.options.declared import Options
from pyvw_cli.readers.features.making import make_statistics
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.stack import Stack
from pyvw_cli.reductions.weights import Weights
from pyvw_kernels.records.stack import SharedData

_MARGIN_LIMIT = 50.0  # the range of scores where they are not on the labels' scale


class ModelState:
    def __init__(self, options: Options) -> None:
        self.stack = stack = Stack(options)
        self.options, self.is_training = stack.options, not options.testonly
        self.optimizer, self.label_type = stack.optimizer, stack.label_type
        self.task = self.label_type.task
        self.shared = SharedData(time=self.optimizer.initial_time)
        self.shared.gravity, self.shared.contraction = options.l1_state, options.l2_state
        self.seed(options.random_seed)
        limit = _MARGIN_LIMIT * (options.loss_function in ("logistic", "poisson"))
        self.set_range(0 - limit, limit)  # a bare minus would make -0
        self.first_class_is_known = self.label_type.first_class_is_fixed
        self.negative_label_is_known = False
        self.is_from_vw = False
        self.began_in_vw = False  # which does not record that classes start at 0
        self.forget_weights()

    def forget_weights(self) -> None:
        options, stack, optimizer = self.options, self.stack, self.optimizer
        keeps_state = self.is_training or options.final_regressor is not None
        keeps_state |= stack.has("needs_sensitivity")
        # Made-up features may fall in the slots by which vw rounds a row up.
        is_rounded = stack.has("makes_features")
        self.weights = Weights(
            options.bit_precision,
            1 << (stack.width - 1).bit_length() if is_rounded else stack.width,
            optimizer.slot_size if keeps_state or not optimizer.is_linear else 1,
            in_planes=optimizer.in_planes,
            is_frozen=not self.is_training,
            is_sparse=optimizer.is_sparse and not options.fills_table,
            spare_slots=max(layer.spare_slots for layer in stack.layers),
            row_padding=max(layer.row_padding for layer in stack.layers),
            is_direct=stack.has("needs_direct_table"),
        )
        self.table = self.weights.table
        self.statistics = make_statistics(options, self.table.row_count)
        self.attach_layers()

    def attach_layers(self) -> None:
        self.parameters = Parameters(self.label_type, self.shared, self.weights, self.statistics)
        for layer in self.stack.layers:
            layer.attach(self.parameters)

    def seed(self, state: int) -> None:
        self.shared.random_state = (state + (1 << 63)) % (1 << 64) - (1 << 63)

    def set_range(self, lowest: float, highest: float) -> None:
        """Clip predictions to this range, except at a bound that the options fix."""
        shared, given = self.shared, self.options.given
        shared.lowest_is_fixed = "min_prediction" in given
        shared.highest_is_fixed = "max_prediction" in given
        shared.lowest = given.get(
            "min_prediction", min(lowest, given.get("max_prediction", lowest))
        )
        shared.highest = given.get("max_prediction", max(highest, shared.lowest))

    def apply_penalties(self) -> None:
        self.parameters.apply_penalties()

    def count_classes_from_zero(self) -> None:
        """So far class K has stood in for class 0, which neither was ever the label of."""
        self.task.first_class, self.first_class_is_known = 0, True
        is_loaded = bool(self.options.initial_regressor)  # perhaps without its time
        has_learned = is_loaded or self.shared.time > self.optimizer.initial_time
        if self.is_training and not self.began_in_vw and has_learned:
            self.move_last_class_first()

    def move_last_class_first(self) -> None:
        if self.table.width != self.task.classes:
            raise DataError("class 0 comes too late for this learner; retrain with --indexing 0")
        self.weights.rotate_slots()
        normalizers, size = self.optimizer.normalizers.bytes, self.optimizer.normalizers.item_size
        normalizers[:] = bytes(normalizers[-size:]) + bytes(normalizers[:-size])

"""Gradient descent, in any mix of vw's three refinements."""
# ruff: noqa: E501

import ctypes
import math

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FOR_RESUMING, Option, real, switch
from pyvw_cli.reductions.optimizers.optimizer import (
    STARTING_OPTIONS,
    STEP_OPTIONS,
    WEIGHT,
    Optimizer,
)
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Reduction
from pyvw_cli.reductions.weights import CLASS_LANES
from pyvw_kernels.memory import Span
from pyvw_kernels.records.batch import LANES
from pyvw_kernels.records.optimizers import Descent, Normalizer

GRADIENTS, SCALE = 1, 2  # a slot's other floats
_MIN_PLANE_CLASSES = 5


class GradientDescent(Optimizer):
    section = "Learning"
    # fmt: off
    sgd = switch("Plain gradient descent. The default is --adaptive --normalized --invariant.", kept=FOR_RESUMING, family="update")
    adaptive = switch("Give each feature its own decaying step size.", kept=FOR_RESUMING, family="update")
    normalized = switch("Make steps independent of each feature's scale.", kept=FOR_RESUMING, family="update")
    invariant = switch("Never overshoot, whatever an example's weight.", kept=FOR_RESUMING, family="update")
    adax = switch("Let adaptive steps decay with squared values, not squared gradients.")
    sparse_l2 = Option(real(0), 0.0, "Pull each example's prediction toward 0, by its own features.")
    # fmt: on

    unit, is_mergeable = "optimizers.gd", True
    sensitivity = "optimizers.sensitivity.of_descent"
    takes = (*STEP_OPTIONS, *STARTING_OPTIONS, "constant", "l1", "l2")

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.state = state = Descent(power_t=options.power_t, l1=options.l1, l2=options.l2)
        chosen = self.adaptive, self.normalized, self.invariant
        chosen = chosen if self.sgd or any(chosen) else (True, True, True)
        state.is_adaptive, state.is_normalized, state.is_invariant = chosen
        self.is_adaptive, self.is_normalized, _ = chosen
        self.fields = (WEIGHT, *[GRADIENTS] * self.is_adaptive, *[SCALE] * self.is_normalized)
        self.is_separable = self.allows_hogwild = not options.l1 and not options.l2
        is_scale_free = self.is_adaptive and self.is_normalized
        if self.adax and not self.is_adaptive:
            raise UsageError("--adax needs --adaptive")
        state.is_adax, state.sparse_l2 = self.adax, self.sparse_l2
        self._is_variant = bool(self.adax or self.sparse_l2)
        if self._is_variant:
            self.unit, self.allows_hogwild = "optimizers.gd_variants", False
        self.sensitivity *= not self.adax  # its kernel follows the gradients
        self.can_fuse = is_scale_free and options.power_t == 0.5 and not self._is_variant
        self.set_rate(self.given.get("learning_rate", 0.5 if is_scale_free else 10))
        if self.fields == (WEIGHT,):
            self.vw_stride, self.initial_time = 1, self.given.get("initial_t", 1.0)
            if self.initial_time > 0:
                self.set_rate(self.rate * ctypes.c_float(self.initial_time**options.power_t).value)

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        self.normalizers = Span(Normalizer, math.prod(layer.problems for layer in above))
        self.normalizers[0] = Normalizer(self.options.initial_t, self.options.initial_t)
        self.state.normalizers = self.normalizers

    def choose_layout(self, above: list[Reduction]) -> None:
        """Many classes that are updated together become the lanes of a vector."""
        if len(above) == 2 and above[1].updates_together and not self._is_variant:
            self.in_planes = above[1].problems >= _MIN_PLANE_CLASSES
        if self.in_planes:
            self.unit, self.slot_size = "optimizers.many_classes", 3
            self.state.reserve(class_lanes=3 * (above[1].problems + CLASS_LANES))

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self.state.shared = parameters.shared

    def share_table(self) -> None:
        self.state.is_hogwild = True

    def make_scratch(self, lanes: int) -> None:
        self.state.reserve(scratch=lanes * (CLASS_LANES if self.in_planes else LANES))

    def fill_state(self) -> None:
        if self.is_adaptive and self.options.initial_t > 0:
            self.parameters.weights.fill(GRADIENTS, self.options.initial_t)
        else:
            self.state.has_unit_scales = True

    def expect_any_state(self) -> None:
        self.state.has_unit_scales = False

    def set_rate(self, rate: float) -> None:
        self.state.rate = rate
        self.rate = self.state.rate

"""--rank: matrix factorisation."""

import ctypes

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.labels.simple import SimpleLabel
from pyvw_cli.options.declared import Options
from pyvw_cli.options.namespaces import WILDCARD
from pyvw_cli.options.option import FIXED, Option, whole
from pyvw_cli.readers.features.expander import concrete_interactions
from pyvw_cli.reductions.optimizers.dense import DenseOptimizer
from pyvw_cli.reductions.optimizers.optimizer import STEP_OPTIONS
from pyvw_cli.reductions.reduction import Reduction
from pyvw_kernels.memory import U32, Span
from pyvw_kernels.records.batch import LANES
from pyvw_kernels.records.factors import Factorization

_randomize = Kernel("optimizers.factorization.randomize")


class MatrixFactorization(DenseOptimizer):
    rank = Option(
        whole(1, 4096), 0, "Give each pair of -q this many factors, not weights.", kept=FIXED
    )

    unit, needs_namespaces = "optimizers.factorization", True
    takes = (*STEP_OPTIONS, "l2")

    def __init__(self, options: Options) -> None:
        count = 2 * options.get("rank") + 1
        super().__init__(options, count, count + -count % 4)
        if any(WILDCARD in pair for pair in options.quadratic):
            raise UsageError("--rank needs -q to name its namespaces, as in -q ui")
        self.vw_stride = 1 << count.bit_length()
        self.initial_time = self.given.get("initial_t", 1.0)
        self.state = Factorization()
        boost = self.initial_time**options.power_t if self.initial_time else 1
        self.set_rate(self.given.get("learning_rate", 10) * ctypes.c_float(boost).value)

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        if any(layer.unit for layer in above if layer.unit != "reductions.scorer") or not (
            issubclass(above[-1].label_type, SimpleLabel)
        ):
            raise UsageError("--rank predicts one number, and takes no other learner; try --lrq")

    def feature_options(self) -> Options:
        return self.options.without("quadratic")

    def fill_state(self) -> None:
        _randomize(self.parameters.table, len(self.fields), self.vw_stride)

    def make_state(self) -> Factorization:
        options = self.options
        pairs = concrete_interactions(options.quadratic, [], options.leave_duplicate_interactions)
        state = Factorization() if options.testonly else self.state
        state.shared, state.is_training = self.parameters.shared, not options.testonly
        state.rank, state.power_t, state.l2 = self.rank, options.power_t, options.l2
        state.pairs = Span.of(U32, b"".join(pairs))
        state.reserve(sums=len(state.pairs) * (self.rank + LANES))
        return state

    def set_rate(self, rate: float) -> None:
        self.state.rate = rate
        self.rate = self.state.rate

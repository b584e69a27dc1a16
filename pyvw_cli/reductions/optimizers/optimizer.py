"""What every optimizer provides. The linear ones predict from the first float of each slot."""

from typing import Any

from pyvw_cli.options.declared import Options
from pyvw_cli.reductions.reduction import Reduction
from pyvw_kernels.memory import Span
from pyvw_kernels.records.optimizers import Normalizer

WEIGHT = 0  # a slot's first float
STEP_OPTIONS = ("learning_rate", "power_t", "initial_t", "decay_learning_rate")
STARTING_OPTIONS = (
    "initial_weight",
    "random_weights",
    "normal_weights",
    "truncated_normal_weights",
)


class Optimizer(Reduction):
    """Its `unit` exports `learn`, and perhaps `update` and `multiupdate`."""

    is_optimizer = True
    ignores: tuple[str, ...] = ("no_bias_regularization",)
    sensitivity = ""  # its kernel, if it has one
    slot_size = 4  # floats
    vw_stride = 4  # the floats of a slot in vw, whose random seeds follow its indices
    fields: tuple[int, ...] = (WEIGHT,)  # those that resuming needs
    saves_state = True
    saves_regularizer = False
    is_linear = True  # or see `DenseOptimizer`
    listed_offset = 0.0  # what a readable model adds to each number of a row
    is_sparse = True  # it touches only the rows of the input's features
    in_planes = False  # see `Table`
    is_adaptive = False  # a slot's second float is its summed squared gradients
    can_fuse = False  # `optimizers/fused.py` is its loop
    counts_first = False  # its weights come from counts: see `follow_counts`
    is_batch = False  # it learns between passes, from sums over each
    needs_passes = False  # so a single example teaches it nothing
    table_heading = ""  # of its own progress table, in place of the usual one
    state: Any  # one record serves all threads, since only one learns: see `Model.fork`

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.rate, self.initial_time = options.learning_rate, options.initial_t
        self.normalizers: Span[Normalizer] = Span(Normalizer, 1)

    @property
    def is_online(self) -> bool:
        return not (self.counts_first or self.is_batch)

    @property
    def has_update_rule(self) -> bool:
        """Without one, its weights come from counts alone, and a pass only scores."""
        return bool(self.unit)

    def choose_layout(self, above: list[Reduction]) -> None:
        """Set `in_planes`, once the layers above have met theirs."""

    def feature_options(self) -> Options:
        """Those by which its examples are expanded."""
        return self.options

    def settle(self) -> None:
        """Called before the weights are saved or listed."""

    def make_scratch(self, lanes: int) -> None:
        """Get ready to learn from an example of this many lanes."""

    def share_table(self) -> None:
        """From now on, other threads change the weights while it learns."""

    def expect_any_state(self) -> None:
        """Call it before anything but its own updates changes the slots' learning state."""

    def fill_state(self) -> None:
        """Set the starting values that are not zero. A loaded model has its own."""

    def set_rate(self, rate: float) -> None:
        self.rate = rate

    def follow_counts(self) -> None:
        """Called when the counts for each class have changed."""

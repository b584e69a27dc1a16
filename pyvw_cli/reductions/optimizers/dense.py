"""What the learners share whose model is not linear, but a row of numbers for each feature."""

from pyvw_cli.options.declared import Options
from pyvw_cli.reductions.optimizers.optimizer import STARTING_OPTIONS, Optimizer
from pyvw_cli.reductions.parameters import Parameters


class DenseOptimizer(Optimizer):
    """Every row starts at random, and is saved. Its `unit` exports `predict` too.

    Like a reduction, it has a state for each thread.
    """

    is_linear = is_sparse = saves_state = False
    needs_direct_table = True
    ignores: tuple[str, ...] = (*Optimizer.ignores, *STARTING_OPTIONS, "sgd", "l1")

    def __init__(self, options: Options, count: int, slot_size: int) -> None:
        """A row has `count` numbers, in `slot_size` floats."""
        super().__init__(options)
        self.fields, self.slot_size = tuple(range(count)), slot_size
        self.refuse("audit", "feature_mask", "cubic", "interactions", "ignore_linear")

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        parameters.weights.expect_rows(parameters.table.row_count)

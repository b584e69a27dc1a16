"""A model that learns, predicts, saves and loads. Every command reaches the weights through one."""

from collections.abc import Callable
from typing import Self

from pyvw_cli.core import messages
from pyvw_cli.core.errors import DataError
from pyvw_cli.core.files import is_special
from pyvw_cli.core.native import loader
from pyvw_cli.model import starting
from pyvw_cli.model.state import ModelState
from pyvw_cli.options import rules
from pyvw_cli.options.declared import Options
from pyvw_cli.readers import parser
from pyvw_cli.readers.features import making
from pyvw_cli.readers.features.expander import DIRECT_UNIT, Expander
from pyvw_cli.reductions import runner, weights
from pyvw_cli.reductions.runner import Runner
from pyvw_cli.reductions.stack import Stack
from pyvw_kernels.records.batch import FOLLOWING, LANES, SLACK, Batch
from pyvw_kernels.records.features import Features
from pyvw_kernels.records.progress import LossStatistics, Mean
from pyvw_kernels.records.stack import MAX_GRAVITY, MIN_CONTRACTION, SharedData
from pyvw_kernels.records.table import Block

# A block's features, times its copies, are the work between two chances to notice Ctrl-C.
_MAX_BLOCK_FEATURES, _MAX_BLOCK_WORK, _MAX_BLOCK_SCORES = 1 << 20, 1 << 25, 1 << 19

BlockRun = Callable[[Batch, Block, int, int, bool], int]


class Model(ModelState):
    def __init__(self, options: Options) -> None:
        """A model whose weights are all zero. `create` and `load` make one that is ready."""
        super().__init__(options)
        self.saved_stats: LossStatistics | None = None  # the progress figures in its file
        self._keeps_namespaces = self.stack.has("needs_namespaces")
        self._is_ordered = self.stack.has("is_ordered")
        width = max(self.table.width, self.task.classes)
        self._room = room = min(_MAX_BLOCK_FEATURES, _MAX_BLOCK_WORK // width)
        self._expander = making.make_expander(self.optimizer.feature_options(), room)
        # Whether nothing stands between expanding a line and grouping its features.
        self._is_direct = type(self._expander) is Expander and not (
            self._keeps_namespaces or self.statistics or self.label_type.is_multiline
        )
        self._max_block_examples = max(_MAX_BLOCK_SCORES // width, 1)

    @classmethod
    def create(cls, options: Options) -> Self:
        model = cls(options)
        loader.load(*model.units())
        if model.is_training:
            model.optimizer.fill_state()
        starting.set_weights(model)
        model.start()
        return model

    @classmethod
    def load(cls, path: str, command: Options) -> Self:
        """The command line's options go over those that the file keeps."""
        from pyvw_cli.model.file import ModelFile

        source = ModelFile(path)
        options = rules.merged(command, source.options)
        rules.check(options)
        model = cls(options)
        loader.load(*model.units())
        starting.set_weights(model)
        model.saved_stats = source.load(model)
        if options.indexing == 0 and source.options.indexing is None and not model.began_in_vw:
            model.move_last_class_first()  # it met neither class 0 nor class K, and counted from 1
        model.start()
        return model

    def save(self, path: str, stats: LossStatistics) -> None:
        from pyvw_cli.model import file

        if self.table.slot_size == self.optimizer.slot_size or not file.is_resumable(self):
            return file.save(self, stats, path)
        # A run that only scores loads only the weights, so the rest is read again.
        source = self.options.initial_regressor
        if not source or is_special(source):
            raise DataError(f"cannot save {path}: -t without -f keeps no learning state\nadd -f")
        whole = ModelState(Options(self.options.given | {"final_regressor": path}))
        file.save(whole, file.ModelFile(source).load(whole), path)

    def units(self) -> list[str]:
        """The kernels that it runs, the slowest to compile first."""
        options = self.options
        return [
            *parser.units(options),
            *runner.units(self.stack),
            *(
                [DIRECT_UNIT]
                if self._is_direct
                else [*making.units(options), weights.GROUPING_UNIT]
            ),
            self.label_type.unit,
            weights.UNIT,
        ]

    def attach_layers(self) -> None:
        super().attach_layers()
        self.run = Runner(self.stack, self.parameters).run

    def fork(self) -> Self:
        """A learner for another thread: the same weights, with sums and scratch of its own."""
        import copy

        self.optimizer.expect_any_state()
        fork = copy.copy(self)
        fork.stack, fork.shared = Stack(self.options), SharedData.from_buffer_copy(self.shared)
        fork.optimizer = fork.stack.optimizer
        fork.attach_layers()
        fork.optimizer.share_table()
        return fork

    def start(self) -> None:
        """Call it once the model has its starting weights."""
        for flag in self.stack.ignored_flags() if self.is_training else ():
            messages.warn(f"{flag} has no effect on this learner, as in vw")
        if self.options.feature_mask:
            from pyvw_cli.model import mask

            mask.load(self)
        for layer in self.stack.layers:
            layer.start()

    def prepare(self, batch: Batch, first: int, block: Block) -> None:
        """Make a block of examples from `first` on, and predict it if the order cannot matter.

        Any thread may call this while another learns.
        """
        if not self._make_block_directly(batch, first, block):
            kept = block.namespaces if self._keeps_namespaces else None
            expanded = self.expand(batch, first, kept)
            if self.statistics:
                self.statistics.weigh(expanded, expanded)
            self.weights.place(expanded, block, batch if self.label_type.is_multiline else None)
        self.reserve_scores(block)
        may_shift = self.task.has_classes and self.began_in_vw and not self.first_class_is_known
        block.is_predicted = not (self.is_training or self._is_ordered or may_shift)
        if block.is_predicted:
            self.predict(batch, block, 0, block.count)

    def _make_block_directly(self, batch: Batch, first: int, block: Block) -> bool:
        if not self._is_direct or self.weights.free_bits:
            return False
        stop = min(batch.count, first + self._max_block_examples)
        weights.reserve_block(block, stop - first, self._room // LANES)
        self._expander.make_block(batch, first, stop, self.table, block)
        if block.count:
            self.weights.find_rows(block)
        return block.count > 0

    def reserve_scores(self, block: Block) -> None:
        block.score_stride = self.label_type.score_stride(block)
        size = (block.score_stride << block.count.bit_length()) + SLACK
        block.reserve(scores=size, actions=size * self.label_type.lists_actions)

    def expand(self, batch: Batch, first: int, namespaces: Batch | None = None) -> Features:
        """The features of a block's worth of examples. They last until the thread's next call."""
        stop = min(batch.count, first + self._max_block_examples)
        while stop < batch.count and batch.examples[stop].role == FOLLOWING:
            stop += 1
        return self._expander.expand(batch, first, stop, namespaces)

    def predict(self, batch: Batch, block: Block, first: int, stop: int) -> None:
        """Predict this range of a prepared block. Any number of threads may at once."""
        self.run(batch, block, first, stop, False)

    def learn(
        self, batch: Batch, block: Block, first: int, stop: int, run: BlockRun | None = None
    ) -> None:
        """Predict and learn from this range of a prepared block, in order.

        `run` stands in for the model's own, to guard it.
        """
        while first < stop:
            first = (run or self.run)(batch, block, first, stop, True)
            self.settle_penalties()

    def settle_penalties(self) -> None:
        if self.shared.contraction < MIN_CONTRACTION or self.shared.gravity > MAX_GRAVITY:
            self.apply_penalties()

    def end_pass(self, holdout: Mean | None) -> bool:
        """Returns whether further passes would be of no use."""
        self.optimizer.set_rate(self.optimizer.rate * self.options.decay_learning_rate)
        self.shared.example_counter += self.options.passes > 1
        if self.options.predict_only_model:
            self.apply_penalties()
        has_converged = [layer.end_pass(holdout) for layer in reversed(self.stack.layers)]
        return any(has_converged)

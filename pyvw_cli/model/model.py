"""A model in memory: options, task, learner and weights, and the steps that use them."""

import ctypes
from typing import TYPE_CHECKING

from pyvw_cli.core.errors import DataError
from pyvw_cli.model import features, weights
from pyvw_cli.model.weights import Weights
from pyvw_cli.options.declared import Options
from pyvw_cli.options.statistics import weighs
from pyvw_cli.reductions.rule import Rule, choose
from pyvw_kernels.memory import Span
from pyvw_kernels.records import learning
from pyvw_kernels.records.batch import LANES, Batch
from pyvw_kernels.records.features import Features
from pyvw_kernels.records.learning import LINKS, LOSSES, Learner, Normaliser, Task
from pyvw_kernels.records.table import Block

if TYPE_CHECKING:
    from pyvw_cli.model.statistics.weighing import Statistics

WEIGHT, GRADIENTS, SCALE = range(3)  # a slot's floats
_KINDS = {
    "oaa": learning.ONE_AGAINST_ALL,
    "csoaa": learning.COST_SENSITIVE,
    "multilabel_oaa": learning.MULTILABEL,
}
_MARGIN_LIMIT = 50.0  # the range of scores where they are not on the labels' scale
# A block's features, times its classes, are the work between two chances to notice Ctrl-C.
_MOST_BLOCK_FEATURES, _MOST_BLOCK_WORK, _MOST_BLOCK_SCORES = 1 << 20, 1 << 25, 1 << 19


def units(options: Options) -> list[str]:
    """The kernels that a model with these options runs."""
    rule = choose(options)
    return [
        (rule.scoring if options.testonly else rule.learning).unit,
        features.unit(options),
        weights.UNIT,
    ]


def refinements(options: Options) -> tuple[bool, bool, bool]:
    """Whether the update is adaptive, normalized and invariant."""
    chosen = options.adaptive, options.normalized, options.invariant
    return chosen if options.sgd or any(chosen) else (True, True, True)


def saved_fields(options: Options) -> list[int]:
    """The floats of a slot that resuming needs."""
    is_adaptive, is_normalized, _ = refinements(options)
    return choose(options).fields or [WEIGHT] + [GRADIENTS] * is_adaptive + [SCALE] * is_normalized


class Model:
    def __init__(self, options: Options) -> None:
        """An untrained model. `model.file.load` makes a trained one."""
        self.options, self.is_training = options, not options.testonly
        self.rule, self.task = choose(options), _make_task(options)
        self.learner = _make_learner(options, self.rule, self.task.classes)
        self.learn_range = self.rule.learn  # a daemon puts its guard here
        self.task.reports_forecast = self.is_training and self.rule.reports_forecast
        self.first_class_is_known = bool(
            options.indexing is not None or self.task.names or options.multilabel_oaa
        )
        self.negative_label_is_known = False
        self.is_from_vw = False
        self.began_in_vw = False  # which does not record that classes start at 0
        self.forget_weights()
        classes = self.table.width
        self._expander = features.make_expander(
            options, min(_MOST_BLOCK_FEATURES, _MOST_BLOCK_WORK // classes)
        )
        self._most_block_examples = max(_MOST_BLOCK_SCORES // classes, 1)

    def forget_weights(self) -> None:
        options = self.options
        keeps_state = self.is_training or options.final_regressor is not None
        self.weights = Weights(
            options.bit_precision,
            self.rule.width(self.task.classes),
            self.rule.slot_size if keeps_state else 1,
            in_planes=self.rule.in_planes,
            is_frozen=not self.is_training,
            is_sparse=self.rule.is_sparse and not options.fills_table,
        )
        self.table = self.weights.table
        self.statistics = _make_statistics(options, self.table.row_count)
        self.rule.attach(self)

    def initialise(self) -> None:
        """Set the starting values that are not zero. A loaded model has its own."""
        if self.is_training and self.learner.is_adaptive and self.options.initial_t > 0:
            self.weights.fill(GRADIENTS, self.options.initial_t)

    def prepare(self, batch: Batch, first: int, block: Block) -> None:
        """Make a block of examples from `first` on, and score it if the weights are frozen.

        Any thread may call this while another learns.
        """
        expanded = self.expand(batch, first)
        if self.statistics:
            self.statistics.weigh(expanded, expanded)
        self.weights.place(expanded, block)
        if not self.is_training:
            self.rule.score(self, batch, block)

    def expand(self, batch: Batch, first: int) -> Features:
        """The features of a block's worth of examples. They last until the thread's next call."""
        return self._expander.expand(
            batch, first, min(batch.count, first + self._most_block_examples)
        )

    def learn(self, batch: Batch, block: Block, first: int, stop: int) -> None:
        """Score and learn from this range of the block, in order."""
        learner = self.learner
        learner.reserve(scratch=LANES << block.longest.bit_length())
        while first < stop:
            first = self.learn_range(self, batch, block, first, stop)
            if (
                learner.contraction < learning.LEAST_CONTRACTION
                or learner.gravity > learning.MOST_GRAVITY
            ):
                self.apply_penalties()

    def end_pass(self) -> None:
        self.learner.rate *= self.options.decay_learning_rate
        if self.options.predict_only_model:
            self.apply_penalties()

    def apply_penalties(self) -> None:
        learner = self.learner
        if (learner.gravity, learner.contraction) != (0, 1):
            self.weights.shrink(learner.gravity, learner.contraction)
            learner.gravity, learner.contraction = 0, 1

    def count_classes_from_zero(self) -> None:
        """So far class K has stood in for class 0, which neither was ever the label of."""
        self.task.first_class, self.first_class_is_known = 0, True
        is_loaded = bool(self.options.initial_regressor)  # perhaps without its time
        has_learned = is_loaded or self.learner.time > initial_time(self.options)
        if self.is_training and not self.began_in_vw and has_learned:
            self.move_last_class_first()

    def move_last_class_first(self) -> None:
        if self.table.width != self.task.classes:
            raise DataError("class 0 comes too late for this learner; retrain with --indexing 0")
        self.weights.rotate_slots()
        normalisers, size = self.learner.normalisers.bytes, self.learner.normalisers.item_size
        normalisers[:] = bytes(normalisers[-size:]) + bytes(normalisers[:-size])


def class_name(task: Task, label: float) -> str:
    """A class as the user writes it."""
    if not task.names:
        return f"{label:.0f}"
    slot, starts = int(label) - task.first_class, task.name_starts
    if not 0 <= slot < task.classes:
        return "unknown"
    return bytes(task.names.bytes[starts[slot] : starts[slot + 1]]).decode(errors="replace")


def initial_time(options: Options) -> float:
    is_plain = refinements(options)[:2] == (False, False)
    return 1.0 if is_plain and "initial_t" not in options.given else options.initial_t


def task_kind(options: Options) -> int:
    return _KINDS.get(options.class_option, learning.BINARY * options.binary)


def first_class(options: Options) -> int:
    """Its label, until the data shows otherwise."""
    return int(not options.multilabel_oaa) if options.indexing is None else options.indexing


def _make_statistics(options: Options, row_count: int) -> "Statistics | None":
    if not weighs(options):
        return None
    from pyvw_cli.model.statistics.weighing import Statistics

    return Statistics(options, row_count)


def _make_task(options: Options) -> Task:
    task = Task(classes=options.classes or 1, link=LINKS.index(options.link))
    task.kind, task.first_class = task_kind(options), first_class(options)
    if options.probabilities and options.multilabel_oaa:  # each class's own, so not summing to 1
        task.class_output, task.link = learning.CLASS_SCORES, learning.LOGISTIC_LINK
    elif options.probabilities or options.scores:
        task.class_output = (
            learning.CLASS_SCORES if options.scores else learning.CLASS_PROBABILITIES
        )
    if names := options.class_names:
        from pyvw_cli.labels.reading import pack_names

        task.names, task.name_starts = pack_names(names)
    task.loss.kind = LOSSES.index(options.loss_function)
    task.loss.asymmetry = options.expectile_q or options.quantile_tau
    task.loss.lowest_label = task.negative_label = options.logistic_min
    task.loss.highest_label = task.positive_label = options.logistic_max
    return task


def _make_learner(options: Options, rule: Rule, classes: int) -> Learner:
    learner = Learner(power_t=options.power_t, l1=options.l1, l2=options.l2, contraction=1)
    learner.is_adaptive, learner.is_normalized, learner.is_invariant = refinements(options)
    learner.time = initial_time(options)
    is_scale_free = learner.is_adaptive and learner.is_normalized
    learner.rate = options.given.get("learning_rate", 0.5 if is_scale_free else 10)
    if not learner.is_adaptive and not learner.is_normalized and learner.time > 0:
        learner.rate *= ctypes.c_float(learner.time**options.power_t).value
    learner.normalisers = Span(Normaliser, rule.normaliser_count(classes))
    learner.reserve(
        targets=(options.classes + 1) * options.has_lists,
        notes=classes,
        class_lanes=classes + LANES,
    )
    learner.normalisers[0] = Normaliser(options.initial_t, options.initial_t)
    limit = _MARGIN_LIMIT * (options.loss_function in ("logistic", "poisson"))
    set_range(learner, options, 0 - limit, limit)  # a bare minus would make -0
    return learner


def set_range(learner: Learner, options: Options, lowest: float, highest: float) -> None:
    """Clip predictions to this range, except at a bound that the options fix."""
    learner.lowest_is_fixed = options.min_prediction is not None
    learner.highest_is_fixed = options.max_prediction is not None
    learner.lowest = options.given.get(
        "min_prediction", min(lowest, options.given.get("max_prediction", lowest))
    )
    learner.highest = options.given.get("max_prediction", max(highest, learner.lowest))

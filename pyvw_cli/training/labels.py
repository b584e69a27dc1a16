"""Validates labels in order, and settles how the user writes negatives and classes."""

from pyvw_cli.core.native.loader import PreparedCall
from pyvw_cli.model.model import Model
from pyvw_cli.readers.sources import Job, Source, example_error
from pyvw_cli.training.label_errors import LATE_ZERO, explain
from pyvw_cli.training.plausibility import PlausibilityChecks
from pyvw_kernels.memory import Span
from pyvw_kernels.records import progress
from pyvw_kernels.records.batch import LABELLED, SKIPPED, Batch
from pyvw_kernels.records.calls import VARYING
from pyvw_kernels.records.progress import ClassCount, LabelValidation


class Labels:
    def __init__(self, model: Model, learns: bool = True) -> None:
        """Without `learns`, labels are only scored, and settle nothing for a model in training."""
        self.learns = learns and model.is_training
        self._may_settle = learns or not model.is_training
        self.model, options = model, model.options
        self.validation = validation = LabelValidation(
            is_training=self.learns, example_limit=options.examples
        )
        validation.class_counts = Span(ClassCount, max(model.task.classes, 2))
        validation.lowest_label, validation.highest_label = model.label_type.label_range()
        learns_signs = model.task.is_binary or model.label_type.learns_signs
        if options.loss_function in ("logistic", "hinge") or learns_signs:
            validation.reads_zero_as_negative = options.given.keys().isdisjoint(
                ("logistic_min", "logistic_max")
            )
        self._validate, self._scan_labels = map(
            model.label_type.kernel, ("validate", "scan_labels")
        )
        self._class_weights = None
        if options.classweight:
            from pyvw_cli.labels.weighting import ClassWeights

            is_signed = bool(validation.reads_zero_as_negative and not options.classes)
            self._class_weights = ClassWeights(options, zero_is_negative=is_signed)
        self.first_skipped = ""  # the first label that --skip_bad_lines passed over
        self.seen = progress.LabelStatistics()
        self._late_zero: int | None = None  # its index in the batch being validated
        self.checks = None if options.is_daemon else PlausibilityChecks(model)
        self._has_labels = False
        self.has_predicted = False
        self._may_start_at_zero = model.is_training or model.began_in_vw
        if model.task.is_binary and (model.shared.lowest, model.shared.highest) == (0, 1):
            model.task.threshold = 0.5 * (not model.is_training)  # it learned 0 and 1 as numbers

    def go_on_from(self, other: "Labels") -> None:
        self.has_predicted = other.has_predicted
        for name in ("labelled", "saw_zero", "saw_signed"):
            setattr(self.validation, name, getattr(other.validation, name))

    def hold_out(self, is_on: bool) -> None:
        options = self.model.options
        self.validation.holdout_after = options.holdout_after * is_on
        self.validation.holdout_period = options.holdout_period * (
            is_on and not options.holdout_after
        )

    def class_counts(self) -> list[tuple[int, int]]:
        """How many examples of each class were trained on, and how many held out."""
        numbers = self.validation.class_counts.bytes.cast("q")
        return list(zip(numbers[::2], numbers[1::2], strict=True))

    def start_pass(self) -> None:
        self.validation.position = 0

    def end_pass(self) -> None:
        checks, self.checks = self.checks, None
        if checks:
            checks.finish(has_labels=self._has_labels)

    @property
    def is_unsettled(self) -> bool:
        """Whether predictions might be written in labels other than the user's."""
        model = self.model
        if not self._may_settle:
            return False
        if model.task.has_classes:
            return self._may_start_at_zero and not model.first_class_is_known
        is_open = self.validation.reads_zero_as_negative and not model.negative_label_is_known
        return bool(model.task.is_binary and is_open)

    def preview(self, source: Source | None) -> None:
        """Look ahead in a file, so that even the first predictions use the user's labels."""
        job, options, count = Job(), self.model.options, 0
        while source and self.is_unsettled and source.fetch(job):
            source.load(job)
            self.scan_labels(job.batch)
            count += job.batch.count
            if 0 <= options.examples <= count or (job.fault and not options.skip_bad_lines):
                break

    def scan_labels(self, batch: Batch) -> None:
        model, seen = self.model, self.seen
        self._scan_labels(model.task, batch, seen)
        if model.task.is_binary:
            self._settle_negative(seen.has_zero, seen.has_negative)
        elif model.is_training and seen.has_zero_first:
            model.count_classes_from_zero()
        elif seen.has_last_class:
            model.first_class_is_known = True
        elif seen.has_zero and seen.has_positive:  # under -t, labels all 0 are placeholders
            model.count_classes_from_zero()

    def _find_late_zero(self, batch: Batch) -> int | None:
        """The example whose label 0 would change what is already written or learned."""
        model, options = self.model, self.model.options
        writes = options.predictions or options.raw_predictions or options.audit
        is_written = self.has_predicted and writes and not options.is_daemon
        is_symmetric = model.table.width == model.task.classes and not options.draws_weights
        has_learned = self.has_predicted or options.initial_regressor
        is_learned = has_learned and model.is_training and not model.began_in_vw
        if not (is_written or (is_learned and options.classes and not is_symmetric)):
            return None
        seen = progress.LabelStatistics.from_buffer_copy(self.seen)
        self._scan_labels(model.task, batch, seen)
        if model.task.is_binary:
            is_late: int = seen.has_zero and not seen.has_negative
        elif model.is_training:
            is_late = seen.has_zero_first
        else:
            is_late = seen.has_zero and seen.has_positive and not seen.has_last_class
        zeros = (index for index in range(batch.count) if _has_zero(batch, index))
        return next(zeros, 0) if is_late else None

    def _settle_negative(self, is_zero: int, is_signed: int) -> None:
        if (is_zero or is_signed) and self._may_settle and not self.model.negative_label_is_known:
            self.model.task.negative_label = -1 if is_signed else 0
            self.model.negative_label_is_known = True

    def validate(self, job: Job, first: int, stop: int) -> int:
        """Validate this range of the batch. Returns where it stopped, for `validation.stop`."""
        validation, model = self.validation, self.model
        if job.shuffled_inputs:
            validation.position, validation.stop = (
                validation.position + stop - first,
                progress.VALID,
            )
            return stop
        if first == 0:
            self._late_zero = self._find_late_zero(job.batch) if self.is_unsettled else None
            if self.is_unsettled and self._late_zero is None:
                self.scan_labels(job.batch)
            if self.checks:
                self.checks.watch(job)
        is_late = self._late_zero is not None and self._late_zero < stop
        if is_late:
            stop = self._late_zero or 0
        tagged = validation.tagged_without_label
        reached = self._validate(validation, model.task, job.batch, first, stop)
        while reached < stop and self._may_skip(job.batch.examples[reached].label):
            self.first_skipped = self.first_skipped or str(self.error(job, reached))
            job.batch.examples[reached].role = SKIPPED
            reached = self._validate(validation, model.task, job.batch, reached, stop)
        if (
            is_late
            and validation.stop == progress.VALID
            and validation.position != validation.example_limit
        ):
            validation.stop = LATE_ZERO
        if self.checks and validation.tagged_without_label > tagged:
            self.checks.watch_tags(job)
        self._has_labels |= reached - first > validation.tagged_without_label - tagged
        if self._class_weights and self.learns:
            self._class_weights.apply(job.batch, first, reached)
        self.settle_negative()
        return reached

    def prepare_calls(self, batch: Batch) -> list[PreparedCall]:
        """Those of `validate`, for a whole batch whose labels settle nothing."""
        calls = [self._validate.prepare(self.validation, self.model.task, batch, 0, VARYING)]
        if self._class_weights and self.learns:
            calls.append(self._class_weights.prepare_call(batch))
        return calls

    def settle_negative(self) -> None:
        self._settle_negative(self.validation.saw_zero, self.validation.saw_signed)

    def _may_skip(self, label: float) -> bool:
        """Not where two conventions are mixed: the earlier lines may be the wrong ones."""
        options = self.model.options
        if not options.skip_bad_lines:
            return False
        if self.validation.stop == progress.NOT_A_CLASS:
            has_fixed_start = self.model.label_type.first_class_is_fixed
            return bool(has_fixed_start or label not in (0, options.classes))
        return self.validation.stop == progress.LABEL_OUT_OF_RANGE

    def error(self, job: Job, index: int) -> Exception:
        """Why validation stopped at this example."""
        label = job.batch.examples[index].label
        return example_error(job, index, explain(self.model, self.validation, label))


def _has_zero(batch: Batch, index: int) -> bool:
    example = batch.examples[index]
    costs = range(example.first_cost, batch.examples[index + 1].first_cost)
    if costs:  # a list names its classes even without their costs
        return any(batch.costs[at].label == 0 for at in costs)
    return example.role == LABELLED and example.label == 0

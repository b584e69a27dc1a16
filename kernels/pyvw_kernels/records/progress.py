"""What a run keeps count of, example by example."""

from pyvw_kernels.memory import F32, F64, I64, Record, Span

# Why validation stopped at an example.
(
    VALID,
    LIMIT_REACHED,
    SAVE_REQUESTED,
    LABEL_OUT_OF_RANGE,
    MIXED_NEGATIVES,
    NOT_A_CLASS,
) = range(6)


class ClassCount(Record):
    trained: I64
    held_out: I64


class LabelStatistics(Record):
    has_zero: I64
    has_zero_first: I64  # before any label equal to the number of classes
    has_negative: I64
    has_positive: I64
    has_last_class: I64


class LabelValidation(Record):
    """Checks labels in input order, and picks the holdout."""

    is_training: I64
    reads_zero_as_negative: I64
    lowest_label: F32
    highest_label: F32
    example_limit: I64
    holdout_period: I64  # 0 without a holdout by period
    holdout_after: I64  # 0 without a holdout at the end

    stop: I64
    position: I64  # examples so far in this pass
    saw_zero: I64
    saw_signed: I64  # -1 or a fraction
    unknown_classes: I64
    skipped: I64
    tagged_without_label: I64

    previous_label: F32
    labelled: I64
    rises: I64
    falls: I64
    class_counts: Span[ClassCount]  # without classes: labels up to 0, and above


class Mean(Record):
    total: F64
    weight: F64


class LossStatistics(Record):
    """The figures of the progress table and the summary."""

    pass_count: I64
    example_count: I64
    feature_count: I64
    unlabelled_weight: F64
    label_sum: F64
    squared_label_sum: F64  # of this run alone: no model keeps it
    loss: Mean
    recent_loss: Mean
    holdout_loss: Mean
    recent_holdout_loss: Mean
    pass_holdout_loss: Mean
    log_loss: Mean
    holdout_log_loss: Mean

    next_row_weight: F64  # a progress row is due at this much weight
    row_is_due: I64

    distinct_labels: I64  # counted up to 3
    first_label: F32
    second_label: F32
    clipped: I64
    not_a_number: I64

"""What is being learned, and the state of the learner beside its weights."""

from pyvw_kernels.memory import F32, F64, I64, U8, U32, Record, Span
from pyvw_kernels.records.rules import Inner, Objective

LOSSES = ("squared", "classic", "hinge", "logistic", "quantile", "expectile", "poisson")
SQUARED, CLASSIC, HINGE, LOGISTIC, QUANTILE, EXPECTILE, POISSON = range(len(LOSSES))

LINKS = ("identity", "logistic", "glf1", "poisson")
IDENTITY_LINK, LOGISTIC_LINK, GLF1_LINK, POISSON_LINK = range(len(LINKS))

# Past these, the lazy penalties lose precision and are applied to the whole table.
LEAST_CONTRACTION, MOST_GRAVITY = 1e-9, 1e3

# What a prediction is. The last three have classes, and the last two labels that are lists.
REGRESSION, BINARY, ONE_AGAINST_ALL, COST_SENSITIVE, MULTILABEL = range(5)

# What -p writes for classes.
BEST_CLASS, CLASS_SCORES, CLASS_PROBABILITIES = range(3)


class Loss(Record):
    kind: I64
    asymmetry: F32  # the quantile's tau or the expectile's q
    lowest_label: F32  # of the logistic loss
    highest_label: F32


class Task(Record):
    kind: I64
    loss: Loss
    link: I64
    classes: I64  # 1 without classes
    first_class: I64  # its label: 0 or 1
    class_output: I64
    reports_forecast: I64  # in place of the score that the loss is measured on
    threshold: F32  # of --binary
    negative_label: F32  # as --binary prints it
    positive_label: F32
    names: Span[U8]  # of the classes
    name_starts: Span[U32]  # empty if classes are numbers


class Normaliser(Record):
    """The running size of examples, measured in each feature's own scale."""

    weighted_norm: F64
    weight: F64


class Target(Record):
    slot: I64
    value: F32


class Note(Record):
    """One class's lesson, kept until the other classes have theirs."""

    prediction: F32
    label: F32
    gradient: F32


class Learner(Record):
    rate: F32
    power_t: F32
    is_adaptive: I64
    is_normalized: I64
    is_invariant: I64
    l1: F32
    l2: F32

    # Predictions are clipped to the range of the labels so far, unless a bound is fixed.
    lowest: F32
    highest: F32
    lowest_is_fixed: I64
    highest_is_fixed: I64

    time: F64  # the weight of all examples learned from
    # The penalties apply lazily: a true weight is the stored one, moved toward zero by
    # `gravity` and then scaled by `contraction`.
    gravity: F64
    contraction: F64
    normalisers: Span[Normaliser]  # one for each class
    targets: Span[Target]  # scratch, for a label that is a list
    notes: Span[Note]  # scratch: one for each class
    class_lanes: Span[F32]  # scratch: one for each class
    scratch: Span[F32]  # eight for each feature of an example

    # Of other rules than gradient descent.
    alpha: F32
    beta: F32
    objective: Objective
    inner: Span[Inner]  # one, if any

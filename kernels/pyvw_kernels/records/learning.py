"""What is being learned: the loss, the link and the classes."""

from pyvw_kernels.memory import F32, I64, U8, U32, Record, Span

LOSSES = ("squared", "classic", "hinge", "logistic", "quantile", "expectile", "poisson")
SQUARED, CLASSIC, HINGE, LOGISTIC, QUANTILE, EXPECTILE, POISSON = range(len(LOSSES))

LINKS = ("identity", "logistic", "glf1", "poisson")
IDENTITY_LINK, LOGISTIC_LINK, GLF1_LINK, POISSON_LINK = range(len(LINKS))

# What -p writes for classes.
BEST_CLASS, CLASS_SCORES, CLASS_PROBABILITIES = range(3)


class Loss(Record):
    kind: I64
    asymmetry: F32  # the quantile's tau or the expectile's q
    lowest_label: F32  # of the logistic loss
    highest_label: F32


class Task(Record):
    loss: Loss
    link: I64
    is_regression: I64
    is_binary: I64
    has_classes: I64
    classes: I64  # 1 without classes
    first_class: I64  # its label: 0 or 1
    class_output: I64
    threshold: F32  # of --binary
    negative_label: F32  # as --binary prints it
    positive_label: F32
    names: Span[U8]  # of the classes
    name_starts: Span[U32]  # empty if classes are numbers

"""Explains a label that validation stopped at."""

from pyvw_cli.model.model import Model
from pyvw_kernels.records import progress
from pyvw_kernels.records.progress import LabelValidation

LATE_ZERO = -1  # a `validation.stop` of the driver's own


def explain(model: Model, validation: LabelValidation, label: float) -> str:
    if validation.stop == LATE_ZERO and model.options.classes:
        return (
            "class 0 comes too late: the rows before took the classes to start at 1\n"
            "pass --indexing 0"
        )
    if validation.stop == LATE_ZERO:
        return (
            "the label 0 comes too late: the rows before took -1 for the negative class\n"
            "pass the data as a file with -d, or write -1 for 0"
        )
    if validation.stop == progress.MIXED_NEGATIVES:
        earlier = "0 as the negative class" if validation.saw_zero else "-1 or fractions"
        return (
            f"the label {label:g} follows labels that use {earlier}\nuse 0 and 1, or -1 and 1; "
            "for probabilities, give the logistic loss --logistic_min and --logistic_max"
        )
    if validation.stop == progress.NOT_A_CLASS:
        return _explain_class(model, label)
    return model.label_type.explain_range(label) or _explain_range(model, validation, label)


def _explain_class(model: Model, label: float) -> str:
    if model.task.names:
        return "the label is none of the class names"
    first, count = model.task.first_class, model.task.classes
    labels, either = f"{first} to {first + count - 1}", f"1 to {count}, or else 0 to {count - 1}"
    message = (
        f"the label {label:g} is not a class from {labels}\n"
        f"--{model.options.class_option} {count} takes the labels "
        f"{either if 'indexing' in model.label_type.takes else labels}"
    )
    if first and model.first_class_is_known and model.stack.has("is_bandit"):
        message += "; for classes from 0, pass --indexing 0"
    return message


def _explain_range(model: Model, validation: LabelValidation, label: float) -> str:
    user = "--binary" if model.options.binary else f"the {model.options.loss_function} loss"
    bounds = f"{user}, {validation.lowest_label:g} to {validation.highest_label:g}"
    if model.label_type.is_list:
        return f"the cost {label:g} is outside the range of {bounds}"
    return f"the label {label:g} is outside the range of {bounds}\nfor classes, use --oaa"

"""What `tune` and `compare` need of a run's labels: the classes' names, and lists as arrays."""

from typing import Any

import numpy as np

from pyvw_cli.model.model import Model
from pyvw_cli.options.classes import AUTO, with_names
from pyvw_cli.options.declared import Options
from pyvw_cli.tools.evaluation import metrics
from pyvw_cli.tools.evaluation.metrics import ClassSets, Evaluation
from pyvw_cli.training.classes import with_classes
from pyvw_kernels.records.batch import Batch, Cost, Example

OPTION_OF_TASK = {"multiclass": "oaa", "costs": "csoaa", "multilabel": "multilabel_oaa"}


def find_class_names(options: Options, paths: list[str], option: str) -> list[bytes]:
    return with_classes(Options(options.given | {"data": paths, option: AUTO})).class_names


def naming_options(option: str, names: list[bytes]) -> dict[str, Any]:
    return with_names({option: len(names)}, names)


def label_matrix(model: Model, batch: Batch, first: int, stop: int) -> np.ndarray:
    """A column for each class: 1 or 0 for sets, and for costs the cost or NaN."""
    examples = np.frombuffer(batch.examples.first(stop + 1), np.dtype(Example))
    bounds = examples["first_cost"][first:]
    items = np.frombuffer(batch.costs.first(bounds[-1]), np.dtype(Cost))[bounds[0] :]
    rows = np.repeat(np.arange(stop - first), np.diff(bounds))
    slots = items["label"].astype(int) - model.task.first_class
    is_known = (slots >= 0) & (slots < model.task.classes)  # a skipped line may list any
    has_costs = model.options.class_option == "csoaa"
    matrix = np.full((stop - first, model.task.classes), np.nan if has_costs else 0, np.float32)
    matrix[rows[is_known], slots[is_known]] = items["cost"][is_known] if has_costs else 1
    return matrix


def evaluate_matrix(task: str, labels: np.ndarray, predicted: np.ndarray) -> Evaluation:
    """`predicted` is a column's number for costs, and a row of truth values for sets."""
    if task == "multilabel":
        sides = (ClassSets(*np.nonzero(matrix)) for matrix in (labels, predicted))
        return metrics.multilabel(next(sides), next(sides), len(labels))
    listed = np.nonzero(~np.isnan(labels))
    return metrics.cost_sensitive(ClassSets(*listed), labels[listed], predicted)

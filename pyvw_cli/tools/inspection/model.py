"""Summarises a saved model."""

import math
import shlex
from collections.abc import Iterator
from typing import Any

import numpy as np

from pyvw_cli.core.errors import UsageError
from pyvw_cli.labels.classes import CostSensitiveLabel
from pyvw_cli.labels.ldf import LdfLabel
from pyvw_cli.model import file
from pyvw_cli.model.model import Model
from pyvw_cli.options import arguments, rules
from pyvw_cli.options.declared import Options
from pyvw_cli.reductions.optimizers.optimizer import WEIGHT
from pyvw_cli.reductions.weights import bits_for, features_behind
from pyvw_cli.tools.inspection.topics import summarise_rows
from pyvw_cli.training.readable.names import FeatureNames
from pyvw_kernels.records.features import CONSTANT_HASH

_SMALLEST_DECADE, _DECADES = -46, 85  # every float's size


def summarise_model(command: Options, top: int) -> dict[str, Any]:
    """The model is `-i`. With `-d`, the summary names its strongest features."""
    assert command.initial_regressor
    saved = file.ModelFile(command.initial_regressor)
    model = Model(rules.merged(Options(command.given | {"testonly": True}), saved.options))
    stats = saved.load(model)
    described = {
        "kind": "model",
        "written_by": "vw" if model.is_from_vw else "pyvw",
        "options": shlex.join(arguments.unparse(saved.options.given)),
    }
    if not model.optimizer.is_linear:
        return described | summarise_rows(model, command.data, top)
    table, classes = model.table, _class_names(model)
    used_rows, decades = 0, np.zeros(_DECADES, np.int64)
    for rows, _, weights in _nonzero_weights(model):
        used_rows += int(np.count_nonzero(np.diff(rows, prepend=-1)))
        sizes = np.floor(np.log10(np.abs(weights))).astype(int) - _SMALLEST_DECADE
        decades += np.bincount(sizes, minlength=_DECADES)
    fill = used_rows / table.row_count
    summary: dict[str, Any] = {
        **described,
        "classes": classes,
        "examples": stats.example_count or None,  # a model only for predicting keeps no count
        "bits": model.options.bit_precision,
        "weights_per_feature": table.width,
        "table_rows": table.row_count,
        "used_rows": used_rows,
        "fill": fill,
        "nonzero_weights": int(decades.sum()),
        "bits_needed": bits_for(features_behind(fill) * table.row_count, table.width),
        "weights_by_power_of_ten": [
            (int(at) + _SMALLEST_DECADE, int(decades[at])) for at in np.flatnonzero(decades)
        ],
    }
    if command.data:
        if model.table.width != model.task.classes:
            raise UsageError("only a linear model has strongest features; leave out the data")
        names = FeatureNames(model.options, table.row_count)
        names.read(list(command.data))
        summary["strongest_features"] = _strongest(model, classes, names, top)
    return summary


def _class_names(model: Model) -> list[str]:
    task = model.task
    return [
        model.label_type.class_name(task.first_class + slot)
        for slot in range(model.options.classes)
    ]


def _nonzero_weights(model: Model) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Rows, slots and weights, in pieces of whole rows."""
    index_size = file.record_size(model.options.bit_precision, [])
    layout = np.dtype([("index", f"<u{index_size}"), ("weight", "<f4")])
    for piece in file.records(model, [WEIGHT]):
        records = np.frombuffer(piece, layout)
        rows, slots = np.divmod(records["index"].astype(np.int64), 1 << model.table.width_bits)
        yield rows, slots, records["weight"].astype(np.float64)


def _against_the_mean(
    rows: np.ndarray, slots: np.ndarray, weights: np.ndarray, width: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Naive Bayes stores each weight relative to one class, which would get no features."""
    distinct, places = np.unique(rows, return_inverse=True)
    table = np.zeros((len(distinct), width))
    table[places, slots] = weights
    table -= table.mean(axis=1, keepdims=True)
    return np.repeat(distinct, width), np.tile(np.arange(width), len(distinct)), table.ravel()


def _strongest(
    model: Model, classes: list[str], names: FeatureNames, top: int
) -> dict[str, list[dict[str, Any]]]:
    """For each class, the named features that speak most for it. Without classes, both signs."""
    is_named = names.indexed().is_named.bytes
    constant_row = math.nan if model.options.noconstant else CONSTANT_HASH % model.table.row_count
    favour = (
        -1 if isinstance(model.label_type, (CostSensitiveLabel, LdfLabel)) else 1
    )  # the cheapest class wins
    best = np.empty(0, [("group", np.int64), ("row", np.int64), ("weight", np.float64)])
    for rows, slots, weights in _nonzero_weights(model):
        if classes and model.options.get("naive_bayes"):
            rows, slots, weights = _against_the_mean(rows, slots, weights, len(classes))
        piece = np.empty(len(rows), best.dtype)
        piece["group"], piece["row"] = slots if classes else weights < 0, rows
        piece["weight"] = weights
        is_wanted = (np.frombuffer(is_named, np.uint8)[rows >> 3] >> (rows & 7)) & 1 == 1
        is_wanted &= (rows != constant_row) & (favour * weights > 0 if classes else True)
        best = np.concatenate([best, piece[is_wanted]])
        best = best[np.lexsort((-np.abs(best["weight"]), best["group"]))]
        ranks = np.arange(len(best)) - np.searchsorted(best["group"], best["group"])
        best = best[ranks < top]
    groups = classes or ["positive", "negative"]
    strongest: dict[str, list[dict[str, Any]]] = {name: [] for name in groups}
    for group, row, weight in best.tolist():
        strongest[groups[group]].append({"name": names.get(row), "weight": weight})
    return strongest

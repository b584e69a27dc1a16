"""Summarises a model that has a row of numbers for each feature: topics, or factors."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyvw_cli.core.errors import UsageError
from pyvw_cli.model.model import Model
from pyvw_cli.training.readable.names import FeatureNames


def summarise_rows(model: Model, data: tuple[str, ...], top: int) -> dict[str, Any]:
    table, topics = model.table, model.options.get("lda")
    summary: dict[str, Any] = {
        "bits": model.options.bit_precision,
        "table_rows": table.row_count,
        "weights_per_feature": len(model.optimizer.fields),
    }
    if not topics:
        if data:
            raise UsageError("only a linear model has strongest features; leave out the data")
        return summary
    floats = np.frombuffer(table.weights.first(table.row_count * table.row_size), np.float32)
    lambdas, rho = floats.reshape(table.row_count, -1), model.optimizer.listed_offset
    rows = np.arange(table.row_count)
    name_of: Callable[[int], str | None] = str
    if data:
        names = FeatureNames(model.options, table.row_count)
        names.read(list(data))
        is_named = np.frombuffer(names.indexed().is_named.bytes, np.uint8)
        rows, name_of = np.flatnonzero(np.unpackbits(is_named, bitorder="little")), names.get
    totals = lambdas.sum(axis=0, dtype=np.float64) + rho * table.row_count
    words = {
        f"topic {topic}": [
            {"name": name_of(row), "weight": float((lambdas[row, topic] + rho) / totals[topic])}
            for row in rows[_largest(lambdas[rows, topic], top)].tolist()
        ]
        for topic in range(topics)
    }
    return summary | {"has_names": bool(data), "strongest_features": words}


def _largest(values: np.ndarray, count: int) -> np.ndarray:
    """Their places, from the top down."""
    places = np.argpartition(-values, count)[:count] if count < len(values) else np.argsort(values)
    return places[np.argsort(-values[places], kind="stable")]

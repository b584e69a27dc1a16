"""The model file: NumPy's .npz archive, of one JSON document and the arrays that it names."""

import dataclasses
import io
import json
from typing import Any

import numpy as np

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.files import Output
from pyvw_cli.tools.fitting.encoders.binning import EDGES, Binner
from pyvw_cli.tools.fitting.encoders.crosses import Crosses
from pyvw_cli.tools.fitting.encoders.encoder import Intercept, Standardiser
from pyvw_cli.tools.fitting.encoders.forest import CategoryBins, Forest
from pyvw_cli.tools.fitting.encoders.grams import Grams
from pyvw_cli.tools.fitting.encoders.sparse import padded_width
from pyvw_cli.tools.fitting.inputs.schema import Schema
from pyvw_cli.tools.fitting.inputs.target import FitTarget
from pyvw_cli.tools.fitting.model import FittedModel
from pyvw_cli.tools.fitting.signature import DOCUMENT, is_fitted
from pyvw_cli.tools.table.plan import Input, Plan

FORMAT_VERSION = 1
# Files hold these names, and those of the types' fields.
_TYPES: dict[str, Any] = {
    "schema": Schema,
    "plan": Plan,
    "input": Input,
    "target": FitTarget,
    "binner": Binner,
    "intercept": Intercept,
    "numbers": Standardiser,
    "crosses": Crosses,
    "grams": Grams,
    "leaves": Forest,
    "category bins": CategoryBins,
}
_NAMES = {kind: name for name, kind in _TYPES.items()}


def save(model: FittedModel, path: str) -> None:
    arrays: dict[str, Any] = {}

    def plain(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            arrays[str(len(arrays))] = value
            return {"type": "array", "name": str(len(arrays) - 1)}
        if type(value) in _NAMES:
            names = getattr(value, "_fields", None) or [f.name for f in dataclasses.fields(value)]
            fields = {name: plain(getattr(value, name)) for name in names}
            return {"type": _NAMES[type(value)], "fields": fields}
        if isinstance(value, dict):
            return {"type": "pairs", "pairs": plain(list(value.items()))}
        return list(map(plain, value)) if isinstance(value, list | tuple) else value

    document = {"version": FORMAT_VERSION, "model": plain(vars(model))}
    text = np.frombuffer(json.dumps(document).encode(), np.uint8)
    with Output(path) as output, open(output.descriptor, "wb", closefd=False) as file:
        np.savez(file, **{DOCUMENT: text}, **arrays)  # type: ignore[arg-type]


def load(path: str) -> FittedModel:
    with open(path, "rb") as file:
        content = file if file.seekable() else io.BytesIO(file.read())
        if not is_fitted(content):
            raise DataError(
                f"{path} is not a model from pyvw fit\n"
                f"a model of the trainer's predicts with: pyvw DATA -t -i {path} -p PREDICTIONS"
            )
        try:
            return _read(np.load(content, allow_pickle=False), path)
        except (DataError, MemoryError):
            raise
        except Exception as error:  # zipfile, NumPy and json have many ways to fail
            raise DataError(f"cannot load the model {path}: it is damaged or cut short") from error


def _read(archive: Any, path: str) -> FittedModel:
    def built(value: Any) -> Any:
        if not isinstance(value, dict):
            return list(map(built, value)) if isinstance(value, list) else value
        if value["type"] == "array":
            return np.ascontiguousarray(archive[value["name"]])
        if value["type"] == "pairs":
            return dict(built(value["pairs"]))
        return _TYPES[value["type"]](**{name: built(own) for name, own in value["fields"].items()})

    document = json.loads(archive[DOCUMENT].tobytes())
    if document["version"] > FORMAT_VERSION:
        raise DataError(f"cannot load the model {path}: a later version of pyvw wrote it")
    model = FittedModel(**built(document["model"]))
    _check(model)
    return model


def _check(model: FittedModel) -> None:
    schema, width = model.schema, padded_width(model.target.outputs)
    numbers, codes = len(schema.number_columns), len(model.binner.columns(schema))
    if model.binner.edges.shape != (numbers, EDGES) or not all(
        weights.shape == (encoder.feature_count, width)
        and encoder.fits(numbers, codes, len(schema.text_columns))
        for encoder, weights in model.weights.items()
    ):
        raise ValueError("the parts do not fit together")

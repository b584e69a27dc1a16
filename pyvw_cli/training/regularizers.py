"""Per-feature regularizers for --bfgs: a Gaussian prior on each weight, in vw's file.

After a model's header and a byte of 1, the file lists the floats that are not zero, each after its
place. Twice a weight's index is the place of its precision, and the next is that of its mean.
"""

import os

import numpy as np

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.files import Output
from pyvw_cli.model import file
from pyvw_cli.model.model import Model
from pyvw_cli.reductions.optimizers.bfgs import Bfgs
from pyvw_cli.reductions.optimizers.line_search import Prior, slots_of
from pyvw_cli.reductions.optimizers.optimizer import WEIGHT
from pyvw_cli.training.readable.listing import header_lines

_ENTRY = np.dtype([("place", "<u4"), ("value", "<f4")])


def _by_index(model: Model) -> tuple[np.ndarray, np.ndarray]:
    """Zeros for every pair in vw's order, and the view of those that have a cell."""
    pairs = np.zeros((model.table.row_count, 1 << model.table.width_bits, 2), np.float32)
    return pairs.reshape(-1), pairs[:, : model.table.width]


def load(model: Model, source: file.ModelFile) -> None:
    """Without -i, the run also starts from the means."""
    assert isinstance(model.optimizer, Bfgs)
    body, (floats, cells) = source.read_rest(), _by_index(model)
    entries = np.frombuffer(body[1:], _ENTRY, max(len(body) - 1, 0) // _ENTRY.itemsize)
    is_whole = body[:1] == b"\1" and len(body) == 1 + entries.nbytes and source.options.is_batch
    if is_whole := is_whole and bool((entries["place"] < len(floats)).all()):
        floats[entries["place"]] = entries["value"]
    if not is_whole or not np.isfinite(floats).all() or (cells[..., 0] < 0).any():
        path = model.options.get("input_feature_regularizer")
        raise DataError(f"{path} is damaged, or not from --output_feature_regularizer_binary")
    model.optimizer.prior = prior = Prior(cells[..., 0].ravel(), cells[..., 1].ravel())
    if not model.options.initial_regressor:
        model.weights.expect_rows(model.table.row_count)
        slots_of(model.table)[:, WEIGHT] = prior.means
        model.set_range(*source.label_range)


def save(model: Model) -> None:
    """The posterior, by Laplace's approximation: the loss's curvature adds to the precision."""
    assert isinstance(model.optimizer, Bfgs)
    floats, cells = _by_index(model)
    if model.optimizer.search is None:
        raise DataError("there is no regularizer to save: --bfgs learned nothing")
    cells[..., 0] = model.optimizer.search.precisions().reshape(cells.shape[:2])
    cells[..., 1] = slots_of(model.table)[:, WEIGHT].reshape(cells.shape[:2])
    entries = np.empty(np.count_nonzero(floats), _ENTRY)
    entries["place"] = np.flatnonzero(floats)
    entries["value"] = floats[entries["place"]]
    header = file.make_header(model)
    header.options.given.pop("l2", None)  # it is in the precisions
    if path := model.options.get("output_feature_regularizer_binary"):
        with Output(path) as output:
            output.write(header.pack() + b"\1" + entries.tobytes())
    if path := model.options.get("output_feature_regularizer_text"):
        lines = [*header_lines(header), ":1", *(f"{at}:{x:g}" for at, x in entries.tolist()), ""]
        with Output(path, durable=False) as output:
            output.write(os.fsencode("\n".join(lines)))

"""--audit_regressor: a model's weights under the names of the input's features."""

import struct
from collections.abc import Iterator

from pyvw_cli.core import messages
from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import Output
from pyvw_cli.model import file
from pyvw_cli.model.model import Model
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.readers.passes import input_paths
from pyvw_cli.reductions.optimizers.optimizer import WEIGHT
from pyvw_cli.training.readable.names import FeatureNames

_OUTPUTS = ("final_regressor", "predictions", "raw_predictions", "readable_model", "invert_hash")


def run(command: Options) -> None:
    """Nothing is learned or predicted."""
    assert command.initial_regressor and command.audit_regressor
    for name in command.given.keys() & {*_OUTPUTS, "audit", "report", "plot", "extra_metrics"}:
        raise UsageError(f"--audit_regressor and {DECLARED[name].flag} cannot be used together")
    model = Model.load(command.initial_regressor, Options(command.given | {"testonly": True}))
    is_linear = model.optimizer.is_linear and model.table.width == model.task.classes
    if not is_linear and not model.options.get("lda"):
        raise UsageError("--audit_regressor is for linear and topic models; try --invert_hash")
    names = FeatureNames(model.options, model.table.row_count)
    names.read(input_paths(command))
    with Output(command.audit_regressor, durable=False) as output:
        output.write(b"".join((_weight_lines if is_linear else _topic_lines)(model, names)))


def _weight_lines(model: Model, names: FeatureNames) -> Iterator[bytes]:
    """`[class:]name:index:weight`, in the order that the input brings the names."""
    layout = "<If" if file.record_size(file.index_bits(model), []) == 4 else "<Qf"
    weights: dict[int, float] = {}
    for piece in file.records(model, [WEIGHT]):
        weights.update(struct.iter_unpack(layout, piece))
    bits, found = model.table.width_bits, 0
    for row, name in names.items():
        for slot in range(model.table.width):
            if weight := weights.get(index := row << bits | slot):
                yield b"%d:" % slot * (bits > 0) + b"%s:%d:%g\n" % (name, index, weight)
                found += 1
    messages.report(f"Regressor contains {len(weights)} values")
    if found < len(weights):
        messages.warn(f"the input names only {found} of the model's {len(weights)} weights")


def _topic_lines(model: Model, names: FeatureNames) -> Iterator[bytes]:
    table, topics = model.table, model.task.classes
    floats = table.weights.bytes.cast("f")
    for row, name in names.items():
        weights = floats[row * table.row_size : row * table.row_size + topics]
        title = b"" if b"^" in name else b" ^"
        yield b"\t%s%s:%d" % (title, name, row) + b":%g" * topics % tuple(weights) + b"\n"

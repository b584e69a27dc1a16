"""--extra_metrics: how often the stack was asked to learn and to predict."""

import json

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.files import Output
from pyvw_cli.model.model import Model
from pyvw_kernels.records.batch import HELD_OUT, LABELLED, UNLABELLED, Batch, Example
from pyvw_kernels.records.table import Block


class CallCounts:
    def __init__(self, model: Model) -> None:
        if model.label_type.is_multiline:
            raise UsageError("--extra_metrics is for single lines, and this learner has events")
        self._model, self._examples, self._learned = model, 0, 0

    def count(self, batch: Batch, block: Block, first: int, stop: int) -> None:
        size, offset = batch.examples.item_size, vars(Example)["role"].offset
        examples = batch.examples.bytes[(block.first + first) * size : (block.first + stop) * size]
        roles = bytes(examples[offset::size])
        self._examples += sum(map(roles.count, (LABELLED, UNLABELLED, HELD_OUT)))
        self._learned += roles.count(LABELLED) * self._model.is_training

    def save(self, path: str) -> None:
        only_learned = self._learned * self._model.stack.layers[-1].learn_returns_prediction
        counts = {
            "total_learn_calls": self._learned,
            "total_predict_calls": self._examples - only_learned,
        }
        with Output(path, durable=False) as output:
            output.write(json.dumps({"extra_metrics": counts}, separators=(",", ":")).encode())

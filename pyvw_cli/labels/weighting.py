"""--classweight: scales the importance of training examples by their class."""

import os
import re

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.native.loader import Kernel, PreparedCall
from pyvw_cli.options.classes import BALANCED, weight_pairs
from pyvw_cli.options.declared import Options
from pyvw_kernels.memory import F32, I64, Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.calls import VARYING

_weigh = Kernel("labels.weighting.weigh")


class ClassWeights:
    def __init__(self, options: Options, *, zero_is_negative: bool) -> None:
        if BALANCED in options.classweight:
            raise UsageError(
                f"--classweight {BALANCED} counts the input's labels first, which this run cannot\n"
                "give the weights, as in -1:0.5,1:5"
            )
        labels = {name: label for label, name in enumerate(options.class_names, 1)}
        factors = {
            labels.get(os.fsencode(name)) or _label(options, name): factor
            for word in options.classweight
            for name, factor in weight_pairs(word)
        }
        if zero_is_negative and 0 in factors:  # by now, such a label has become -1
            factors.setdefault(-1, factors[0])
        self._labels = Span.of(I64, sorted(factors))
        self._factors = Span.of(F32, [factors[label] for label in sorted(factors)])

    def apply(self, batch: Batch, first: int, stop: int) -> None:
        _weigh(self._labels, self._factors, batch, first, stop)

    def prepare_call(self, batch: Batch) -> PreparedCall:
        return _weigh.prepare(self._labels, self._factors, batch, 0, VARYING)


def _label(options: Options, name: str) -> int:
    if re.fullmatch(r"[-+]?[0-9]{1,9}", name):
        lowest = int(bool(options.class_names) or options.indexing == 1)
        highest = options.classes - (options.indexing == 0)
        if not options.classes or lowest <= int(name) <= highest:
            return int(name)
    raise UsageError(f"--classweight names '{name}', which is not a class")

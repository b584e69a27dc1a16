"""What the learners share that run gradient descent on examples of their own making."""

from typing import Any

from pyvw_cli.core.errors import UsageError
from pyvw_cli.model.model import Model, refinements
from pyvw_cli.options.declared import Options
from pyvw_cli.reductions.rule import Rule
from pyvw_kernels.memory import Record, Span
from pyvw_kernels.records.batch import SLACK
from pyvw_kernels.records.rules import Inner
from pyvw_kernels.records.table import Block, Table


def pointer(record: Record) -> Span[Any]:
    """A span whose one element is this very record."""
    return Span(type(record), over=record)


def as_signed(state: int) -> int:
    """A random state of 64 bits, as kernels take it."""
    return (state + (1 << 63)) % (1 << 64) - (1 << 63)


class Wrapper(Rule):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.inner, self._example = Inner(), Block()
        self._example.reserve(starts=2, scores=1, outcomes=1)
        self.inner.example = pointer(self._example)

    def attach(self, model: Model) -> None:
        size = model.table.slot_size
        cells = Table(width=1, slot_size=size, slot_step=size, row_size=size)
        cells.weights = model.table.weights
        self.inner.cells = pointer(cells)
        model.learner.inner = pointer(self.inner)

    def make_room(self, model: Model, lanes: int) -> None:
        """For an example of this many features, padding included."""
        size = 1 << (lanes + SLACK).bit_length()
        self._example.reserve(rows=size, values=size)
        model.learner.reserve(scratch=4 * size)


class Layered(Wrapper):
    """Gives each class `depth` more slots in a row."""

    def __init__(self, options: Options, depth: int) -> None:
        super().__init__(options)
        self.inner.depth, self.slots_per_class = depth, depth + 1
        # vw's indices count its floats, and plain descent keeps only one for each weight.
        self.vw_slot_size = 4 if any(refinements(options)[:2]) else 1
        slots = max(options.classes, 1) * self.slots_per_class
        if slots > 1 << options.bit_precision:
            raise UsageError(f"this learner keeps {slots} weights a feature, and needs a larger -b")

"""--nn: a network with one hidden layer."""

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import Model
from pyvw_cli.options.declared import Options
from pyvw_cli.reductions.inner import Layered, as_signed
from pyvw_cli.reductions.starting import find_cell
from pyvw_kernels.memory import F32, U32, Span
from pyvw_kernels.records.features import CONSTANT_HASH

_OUTPUT_HASH = 533357803


class Network(Layered):
    learning, scoring = Kernel("rules.network.learn"), Kernel("rules.network.score_block")

    def __init__(self, options: Options) -> None:
        super().__init__(options, options.nn or 0)
        self.inner.random_state = as_signed(options.random_seed)

    def width(self, classes: int) -> int:
        """The output's weights may fall in the slots by which vw rounds a row up."""
        return 1 << (super().width(classes) - 1).bit_length()

    def attach(self, model: Model) -> None:
        super().attach(model)
        inner, count = self.inner, model.task.classes * self.slots_per_class

        def cells(first: int) -> Span[int]:
            return Span.of(U32, (find_cell(model.table, first + slot) for slot in range(count)))

        inner.hidden, inner.outputs = Span(F32, count), cells(_OUTPUT_HASH + inner.depth)
        if not self.options.noconstant:
            inner.spares = cells(CONSTANT_HASH // self.vw_slot_size)
        self.make_room(model, self.slots_per_class)

    def notes(self) -> dict[str, int]:
        return {"random_state": self.inner.random_state}

    def restore(self, notes: dict[str, str], stored: Options) -> None:
        if "random_seed" not in self.options.given:
            self.inner.random_state = as_signed(int(notes.get("random_state", stored.random_seed)))

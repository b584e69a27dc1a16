"""--interact: the element-wise product of two namespaces."""

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options.option import FIXED, optional
from pyvw_cli.reductions.reduction import Room
from pyvw_cli.reductions.rewriter import LineReduction
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.wrappers import InteractState

_are_vectors = Kernel("reductions.interact.are_vectors")


def two_letters(word: str) -> str:
    if not (len(word) == len(set(word) - set(" :")) == 2 and word.isascii()):
        raise ValueError("the first letters of two namespaces")
    return word


class Interact(LineReduction):
    interact = optional(
        two_letters, "Replace two namespaces by their element-wise product.", kept=FIXED
    )

    unit = "reductions.interact"

    def make_state(self) -> InteractState:
        left, right = self.given["interact"].encode()
        return InteractState(left=left, right=right, rewriter=self.make_rewriter())

    def reserve(self, state: InteractState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        if not _are_vectors(state, ec.namespaces):
            raise DataError(
                "a namespace of --interact is not an anchor of value 1, and then rising indices\n"
                "write it as `|a 0:1 2:0.5 7:0.3`"
            )
        return super().reserve(state, ec, room)

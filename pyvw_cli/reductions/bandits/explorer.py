"""--cb_explore_adf: what its explorers have in common."""
# ruff: noqa: E501

from collections.abc import Callable
from typing import Any

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.option import KEPT, optional, real, switch
from pyvw_cli.reductions.bandits.cb_adf import PROBABILITIES, BanditReduction
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Reduction, Room
from pyvw_kernels.memory import I64, Span
from pyvw_kernels.records.exploration import Votes

EXPLORERS = ("softmax", "rnd", "regcb", "regcbopt", "squarecb", "synthcover", "first", "cover", "bag")  # fmt: skip
DEFAULT_EPSILON = 0.05


class Explorer(BanditReduction):
    """Turns a ranking of the actions into a probability for each."""

    # fmt: off
    cb_explore_adf = switch("As --cb_adf, but predict a probability for each action, so as to explore.", kept=KEPT)
    epsilon = optional(real(0, 1), "The share of the probability that is spread evenly: 0.05, or 0 with another explorer.", kept=KEPT)
    first_only = switch("Among actions that tie, favour only the first.", kept=KEPT)
    # fmt: on

    prediction_type, learn_returns_prediction = PROBABILITIES, False

    @classmethod
    def is_chosen(cls, given: dict[str, Any]) -> bool:
        if "cb_explore_adf" in given:
            return True
        others = ("first", "bag", "cover") if "cb_explore" in given else ()
        if names := [name for name in EXPLORERS if name in given and name not in others]:
            raise UsageError(f"--{names[0]} needs --cb_explore_adf")
        return False  # --cb_force_legacy has its own

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {"cb_adf": True} | given


class Counting(Reduction):
    """A layer whose part of the model file is `counter`."""

    counted: tuple[Any, int] = (I64, 1)

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self.counter: Span[Any] = Span(*self.counted)

    def save_state(self, can_resume: bool) -> bytes:
        return bytes(self.counter.bytes)

    def load_state(self, read: Callable[[int], bytes], version: tuple[int, ...]) -> None:
        self.counter.bytes[:] = read(len(self.counter.bytes))


def reserve_votes(votes: Votes, room: Room) -> None:
    votes.reserve(probabilities=room.lines, scores=room.lines, order=room.lines)

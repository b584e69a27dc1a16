"""The explorers that only reshape one policy's ranking."""
# ruff: noqa: E501

from typing import Any

from pyvw_cli.options.option import FIXED, KEPT, Option, optional, real, switch, whole
from pyvw_cli.reductions.bandits.explorer import (
    DEFAULT_EPSILON,
    EXPLORERS,
    Counting,
    Explorer,
    reserve_votes,
)
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Room
from pyvw_kernels.memory import F32
from pyvw_kernels.records.bandits import GreedyState
from pyvw_kernels.records.exploration import FirstState, SoftmaxState, SynthCoverState, Votes
from pyvw_kernels.records.stack import Instance


class Greedy(Explorer):
    unit = "reductions.bandits.greedy"

    @classmethod
    def is_chosen(cls, given: dict[str, Any]) -> bool:
        return given.keys().isdisjoint(EXPLORERS)

    def make_state(self) -> GreedyState:
        epsilon = DEFAULT_EPSILON if self.epsilon is None else self.epsilon
        return GreedyState(epsilon=epsilon, first_only=self.first_only)


class Softmax(Explorer):
    softmax = switch("Explore with probabilities that fall exponentially with the score.", kept=KEPT)  # fmt: skip
    vars()["lambda"] = Option(real(), 1.0, "How steeply those of --softmax fall.", kept=KEPT)

    unit = "reductions.bandits.softmax"

    def make_state(self) -> SoftmaxState:
        return SoftmaxState(epsilon=self.epsilon or 0, sharpness=abs(getattr(self, "lambda")))


class First(Explorer, Counting):
    first = optional(whole(0), "Explore uniformly for this many events, and then exploit.", kept=FIXED)  # fmt: skip

    unit = "reductions.bandits.first"

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self.counter[0] = self.first

    def make_state(self) -> FirstState:
        return FirstState(epsilon=self.epsilon or 0, counter=self.counter)


class SynthCover(Explorer, Counting):
    # fmt: off
    synthcover = switch("Explore as --cover would, at the price of one policy.", kept=FIXED)
    synthcoversize = Option(whole(1, 1 << 16), 100, "The votes that --synthcover deals out.", kept=KEPT)
    synthcoverpsi = Option(real(1e-30), 0.1, "How widely --synthcover spreads them.", kept=KEPT)
    # fmt: on

    unit, counted = "reductions.bandits.synthcover", (F32, 2)

    def make_state(self) -> SynthCoverState:
        return SynthCoverState(
            epsilon=self.epsilon or 0,
            psi=self.synthcoverpsi,
            size=self.synthcoversize,
            cost_range=self.counter,
            votes=Votes(),
        )

    def reserve(self, state: SynthCoverState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        reserve_votes(state.votes, room)
        return ec, room

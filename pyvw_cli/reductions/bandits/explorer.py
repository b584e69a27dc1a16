"""--cb_explore_adf: what its explorers have in common, and the default one."""
# ruff: noqa: E501

from typing import Any

from pyvw_cli.options.option import KEPT, optional, real, switch
from pyvw_cli.reductions.bandits.cb_adf import PROBABILITIES, BanditReduction
from pyvw_kernels.records.bandits import GreedyState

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
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {"cb_adf": True} | given


class Greedy(Explorer):
    unit = "reductions.bandits.greedy"

    @classmethod
    def is_chosen(cls, given: dict[str, Any]) -> bool:
        return given.keys().isdisjoint(EXPLORERS)

    def make_state(self) -> GreedyState:
        epsilon = DEFAULT_EPSILON if self.epsilon is None else self.epsilon
        return GreedyState(epsilon=epsilon, first_only=self.first_only)

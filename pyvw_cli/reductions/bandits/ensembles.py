"""The explorers that learn several policies, and explore where those disagree."""
# ruff: noqa: E501

import math

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.declared import MAX_FACTORS, Options
from pyvw_cli.options.namespaces import WILDCARD
from pyvw_cli.options.option import FIXED, KEPT, Option, optional, real, switch, whole
from pyvw_cli.readers.features.expander import concrete_interactions, interaction_terms
from pyvw_cli.reductions.bandits.explorer import Counting, Explorer, reserve_votes
from pyvw_cli.reductions.optimizers.gd import GradientDescent
from pyvw_cli.reductions.optimizers.optimizer import Optimizer
from pyvw_cli.reductions.reduction import Reduction, Room
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.records.bandits import CB_TYPES, CostModel
from pyvw_kernels.records.exploration import BagState, CoverSettings, CoverState, RndState, Votes
from pyvw_kernels.records.stack import Instance, Link

_POLICIES = whole(1, 4096)


class Bag(Explorer):
    # fmt: off
    bag = optional(_POLICIES, "Explore by the votes of this many policies, each trained on a resampled log.", kept=FIXED)
    greedify = switch("With --bag, the first policy learns each event exactly once.", kept=KEPT)
    # fmt: on

    unit, is_random = "reductions.bandits.bag", True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.problems = self.given["bag"]

    def make_state(self) -> BagState:
        return BagState(
            shared=self.parameters.shared,
            epsilon=self.epsilon or 0,
            first_only=self.first_only,
            size=self.problems,
            greedify=self.greedify,
            votes=Votes(),
        )

    def reserve(self, state: BagState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        reserve_votes(state.votes, room)
        return ec, room


class Cover(Explorer, Counting):
    # fmt: off
    cover = optional(_POLICIES, "Explore by the votes of this many policies, trained to disagree.", kept=FIXED)
    psi = Option(real(0), 1.0, "How much --cover rewards disagreement.", kept=KEPT)
    nounif = switch("With --cover, never try an action that has no vote.", kept=KEPT)
    # fmt: on

    unit, learn_returns_prediction = "reductions.bandits.cover", True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._cb_type = self.given["cb_type"]
        if self._cb_type in ("dm", "sm"):
            raise UsageError("--cover needs --cb_type mtr, dr or ips")
        self.problems = (self.given["cover"] + 1) * (2 if self._cb_type == "mtr" else 1)

    def make_state(self) -> CoverState:
        return CoverState(
            settings=cover_settings(self.options, self.counter),
            first_only=self.first_only,
            cb_type=CB_TYPES.index(self._cb_type),
            model=CostModel(task=self.parameters.task),
            votes=Votes(),
        )

    def reach(self, state: CoverState, links: dict[str, Link]) -> None:
        state.policies = links["reductions.csoaa_ldf"]
        state.model.scorer = links["reductions.scorer"]

    def reserve(self, state: CoverState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        reserve_votes(state.votes, room)
        state.model.reserve(estimates=room.lines)
        return ec, room


def cover_settings(options: Options, counter: Span[int]) -> CoverSettings:
    return CoverSettings(
        size=options.given["cover"],
        psi=options.get("psi"),
        epsilon=options.given.get("epsilon", 1),
        decays="epsilon" not in options.given,
        nounif=options.get("nounif"),
        counter=counter,
    )


class Rnd(Explorer):
    # fmt: off
    rnd = optional(_POLICIES, "Explore where this many policies have not yet learned a random function.", kept=FIXED)
    rnd_alpha = Option(real(1e-30), 0.1, "The noise in that function: more explores familiar features more.", kept=KEPT)
    rnd_invlambda = Option(real(1e-30), 0.1, "That function's variance: more explores new features more.", kept=KEPT)
    # fmt: on

    unit, is_random, needs_namespaces = "reductions.bandits.rnd", True, True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.problems = self.given["rnd"] + 1

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        assert isinstance(below[0], Optimizer)
        is_plain = self.options.testonly and isinstance(below[0], GradientDescent)
        self._stride = 1 if is_plain else below[0].vw_stride
        self._reads_cells = any(layer.makes_features for layer in above)

    def make_state(self) -> RndState:
        options, ignored = self.options, b"".join(self.options.ignore_linear)
        # vw leaves out the interactions that have a wildcard.
        terms = [term for term in interaction_terms(options) if WILDCARD not in term]
        terms = concrete_interactions(terms, [], options.leave_duplicate_interactions)
        width_bits = 0 if self._reads_cells else self.parameters.table.width_bits
        state = RndState(
            shared=self.parameters.shared,
            epsilon=self.epsilon or 0,
            alpha=self.rnd_alpha,
            prior_scale=math.sqrt(self.rnd_invlambda),
            size=self.problems - 1,
            index_scale=self._stride << width_bits,
            offset_scale=self._stride,
            has_constant=not options.noconstant and not self._reads_cells,
            permutes=options.permutations,
            is_linear=Span.of(U8, (letter not in ignored for letter in range(256))),
            interactions=Span.of(U32, (n for term in terms for n in (len(term), *term))),
        )
        state.reserve(factors=MAX_FACTORS)
        return state

    def reserve(self, state: RndState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        state.reserve(bonuses=room.lines)
        return ec, room

"""--cb and --cb_explore: a bandit whose examples are single lines, with actions from 1 to K."""
# ruff: noqa: E501

import math
from typing import Any

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.labels.bandits import BanditLineLabel
from pyvw_cli.options.classes import MAX_CLASSES
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, optional, switch, whole
from pyvw_cli.readers.features.expander import MAX_FEATURES, interaction_terms, make_features
from pyvw_cli.reductions.bandits.cb_adf import PROBABILITIES, BanditReduction
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Reduction, Room, make_feature_config, make_room
from pyvw_kernels.records.actions import ActionLines, ActionWeightsState, Allowed, CbToCbAdfState
from pyvw_kernels.records.batch import LANES, SLACK, Batch
from pyvw_kernels.records.stack import Instance, Targets

_MAX_DIRECT_STEP = 2  # with more policies, scoring all their weights for each is wasteful


def is_legacy(given: dict[str, Any]) -> bool:
    return "cb_force_legacy" in given or "eval" in given


def with_hashed_digits(given: dict[str, Any]) -> dict[str, Any]:
    """The action takes the low bits of a feature's hash, in which names of digits would differ.

    A saved model, which names its base's options too, keeps the hashing that it has.
    """
    return given if "csoaa_rank" in given else {"hash": "all"} | given


def make_allowed(total: int) -> Allowed:
    allowed = Allowed(total=total)
    allowed.reserve(actions=total, costs=total)
    return allowed


class ActionWeights(Reduction):
    """Spares `CopiesLines` its copies, where no feature's hash depends on the action."""

    unit = "reductions.bandits.action_weights"

    @classmethod
    def is_chosen(cls, given: dict[str, Any]) -> bool:
        return not (is_legacy(given) or interaction_terms(Options(given)) or "rnd" in given)

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        self._step = math.prod(layer.problems for layer in (*below, *above))
        self._is_direct = self._step <= _MAX_DIRECT_STEP and not any(
            layer.unit for layer in below[1:]
        )
        self.spare_slots = self.options.classes * self._step  # where the padding lanes go

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        parameters.weights.free_bits = self.spare_slots.bit_length() - parameters.table.width_bits

    def make_state(self) -> ActionWeightsState:
        count = (self.spare_slots - self._step + 1) * self._is_direct
        targets = Targets(problems=count)
        targets.reserve(scores=count * self.parameters.table.slot_step + SLACK)
        return ActionWeightsState(step=self._step, targets=targets)


class CopiesLines(BanditReduction):
    """Gives its base an event, with a copy of the example's features for each action."""

    makes_features = needs_direct_table = follows_blocks = copies_features = True
    base_prediction_type = PROBABILITIES

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        self._step = math.prod(layer.problems for layer in below)
        self.needs_namespaces = not any(isinstance(layer, ActionWeights) for layer in below)
        flag = f"--{self.options.class_option}"
        if any(layer.needs_namespaces and layer.makes_features for layer in below):
            raise UsageError(f"{flag} cannot learn low-rank products; use -q, or --cb_adf")
        if self.needs_namespaces and self.options.ignore_linear:
            raise UsageError(f"{flag} cannot take --ignore_linear with these options; use --cb_adf")
        if self.needs_namespaces and self.options.invert_hash:
            raise UsageError(
                f"--invert_hash cannot name the weights of {flag} with these options; use --audit"
            )
        if self.options.classes * self._step >= 1 << self.options.bit_precision:
            raise UsageError(f"{flag} {self.options.classes} needs a larger -b")

    def make_copies(self) -> ActionLines:
        options, table, count = self.options, self.parameters.table, self.options.classes
        copies = ActionLines(
            allowed=make_allowed(count),
            event=self.parameters.make_instance(),
            width_bits=table.width_bits,
            kept=-1 << (count * self._step).bit_length(),
            multiplier=1,
            step=self._step,
            touches=not table.is_frozen and 0 in bytes(table.touched.bytes),
            features=make_features(),
            expands=self.needs_namespaces,
            has_constant=not options.noconstant,
            config=make_feature_config(options),
            lines=Batch(),
        )
        if not copies.expands:
            copies.event.table = table
            copies.touches &= -copies.kept >> table.width_bits > 1 << table.page_bits
        copies.features.reserve(starts=count + 1)
        copies.event.reserve(lines=count, scores=2 * count + SLACK, actions=2 * count + SLACK)
        copies.event.block.reserve(starts=count + 1, outcomes=count, shared=2 * count)
        return copies

    def reserve(self, state: Any, ec: Instance, room: Room) -> tuple[Instance, Room]:
        copies, count = state.copies, self.options.classes
        if not copies.expands:
            copies.event.batch, copies.event.block = ec.batch, ec.block
            return copies.event, Room(room.lanes, count + 1)
        size = count * room.lanes
        if size > 2 * MAX_FEATURES:
            raise DataError(
                f"an example has over {MAX_FEATURES:,} features, with a copy for each action"
            )
        copies.features.room = size
        copies.features.reserve(hashes=size + SLACK, values=size + SLACK)
        # At worst each feature takes a group of lanes to itself.
        make_room(copies.event, ec, LANES * size)
        copies.config.interactions = ec.namespaces.interactions
        copies.lines.reserve(examples=count + 1, segments=size + 1, indices=size)
        copies.lines.reserve(hashes=size + SLACK, values=size + SLACK)
        copies.event.namespaces = copies.lines
        return copies.event, Room(LANES * room.lanes, count + 1)


class WithActions(BanditReduction):
    # fmt: off
    cb = optional(whole(1, MAX_CLASSES), "Learn from a bandit's log of single lines, with this many actions.", kept=FIXED, counts_classes=True)
    cb_explore = optional(whole(1, MAX_CLASSES), "As --cb, but predict a probability for each action.", kept=FIXED, counts_classes=True)
    cb_force_legacy = switch("Reduce --cb, --cb_explore and --cbify to --csoaa, as vw 8 did.", kept=FIXED)
    # fmt: on

    label_type = BanditLineLabel

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if {self.cb, self.cb_explore} - {None, options.classes}:
            raise UsageError("the options give different numbers of actions")


class CbToCbAdf(WithActions, CopiesLines):
    unit = "reductions.bandits.cb_to_cb_adf"

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if "cb_explore_adf" not in self.given:
            self.base_prediction_type = self.prediction_type

    @classmethod
    def is_chosen(cls, given: dict[str, Any]) -> bool:
        return not is_legacy(given)

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        base = "cb_explore_adf" if "cb_explore" in given else "cb_adf"
        return with_hashed_digits({base: True} | given)

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        super().stack_on(below, above)
        self._base_returns_prediction = below[-1].learn_returns_prediction

    def make_state(self) -> CbToCbAdfState:
        return CbToCbAdfState(
            base_returns_prediction=self._base_returns_prediction, copies=self.make_copies()
        )

"""--ccb_explore_adf and --slates: bandits that fill several slots in one event."""
# ruff: noqa: E501

from collections.abc import Callable
from typing import Any

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.labels.slots import CcbLabel, SlatesLabel
from pyvw_cli.options.namespaces import WILDCARD
from pyvw_cli.options.option import FIXED, KEPT, switch
from pyvw_cli.readers.features.expander import (
    MAX_FEATURES,
    Interactions,
    interaction_terms,
    make_features,
)
from pyvw_cli.reductions.bandits.cb_adf import PROBABILITIES, BanditReduction
from pyvw_cli.reductions.bandits.explorer import Counting
from pyvw_cli.reductions.reduction import Reduction, Room, make_feature_config, make_room
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.records.batch import LANES, SLACK, Batch
from pyvw_kernels.records.features import FeatureConfig
from pyvw_kernels.records.slots import (
    MAX_SLOTS,
    SLOT_INDEX_NAMESPACE,
    SLOT_NAMESPACE,
    CcbState,
    SlotLines,
)
from pyvw_kernels.records.stack import Instance

_measure = Kernel("reductions.bandits.ccb.measure")

DECISIONS = "a distribution for each slot"
_UNUSABLE = ("explore_eval", "rnd", "lrq", "lrqfa", "ignore_linear", "experimental_full_name_interactions")  # fmt: skip


class Ccb(Counting, BanditReduction):
    """`counter` says whether slots have been told apart yet. Until then, it is a plain bandit."""

    # fmt: off
    ccb_explore_adf = switch("As --cb_explore_adf, but fill each of an event's slots with a different action.", kept=KEPT)
    all_slots_loss = switch("With --ccb_explore_adf, report the loss of all slots, and not only the first.")
    ccb_no_slot_index = switch("Add no feature for a slot's position, nor its products with the others.", kept=FIXED)
    # fmt: on

    unit, label_type, counted = _measure.unit, CcbLabel, (U8, 1)
    prediction_type, base_prediction_type = DECISIONS, PROBABILITIES
    makes_features = needs_namespaces = needs_direct_table = is_ordered = True

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {"cb_explore_adf": True, "cb_sample": True} | given

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        flag = above[-1].flag if above else self.flag
        if other := next((name for name in _UNUSABLE if name in self.given), ""):
            raise UsageError(f"--{other} and {flag} cannot be used together")
        if any(layer.needs_namespaces for layer in below):
            raise UsageError(f"{flag} cannot use a learner that reads namespaces itself")

    def make_state(self) -> CcbState:
        import mmh3

        options, terms = self.options, interaction_terms(self.options)
        seed = mmh3.hash(b"_id", options.hash_seed, signed=False)
        hashes = (mmh3.hash(b"index%d" % slot, seed, signed=False) for slot in range(MAX_SLOTS))
        self._maker = maker = SlotLines(
            event=self.parameters.make_instance(self.parameters.table),
            lines=Batch(),
            features=make_features(),
            plain=self._make_config(),
            indexed=self._make_config(),
            index_hashes=Span.of(U32, hashes),
        )
        maker.reserve(shared_sizes=256, slot_sizes=256)
        # As in vw, the index adds each interaction a second time, alone and with itself.
        index = bytes([SLOT_INDEX_NAMESPACE])
        indexed = (*terms, *terms, *(term + index for term in (*terms, bytes([WILDCARD]))))
        maker.interactions = [
            Interactions(options, own, config, {SLOT_NAMESPACE})
            for own, config in ((terms, maker.plain), (indexed, maker.indexed))
        ]
        return CcbState(
            maker=maker,
            may_index=not self.ccb_no_slot_index,
            has_slots=self.counter,
            counts_every_line="slates" in self.given,
        )

    def _make_config(self) -> FeatureConfig:
        has_constant = not self.options.noconstant
        return make_feature_config(self.options, has_constant=has_constant, is_multiline=True)

    def reserve(self, state: CcbState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        maker, lines = state.maker, room.lines + 2
        event, features = maker.event, maker.features
        for interactions in maker.interactions:
            interactions.meet(ec.batch)
        if (needed := _measure(state, ec)) > MAX_FEATURES:
            raise DataError(f"an event has over {MAX_FEATURES:,} features for one of its slots")
        features.room = max(features.room, 2 << needed.bit_length())
        size = features.room + SLACK
        features.reserve(starts=lines, shared=2 * lines, hashes=size, values=size)
        maker.lines.reserve(examples=lines, segments=size, hashes=size, values=size)
        # At worst each feature takes a group of lanes to itself.
        make_room(event, ec, LANES * features.room // 2)
        event.block.reserve(starts=lines, outcomes=lines, shared=2 * lines)
        event.reserve(lines=lines, scores=2 * lines, actions=2 * lines)
        state.reserve(is_taken=lines, is_offered=lines, offered=lines)
        pairs = lines * min(lines // 4 + 1, MAX_SLOTS)
        ec.reserve(scores=pairs, actions=pairs)
        return event, Room(LANES << maker.longest.bit_length(), lines)

    def name_features(self, indices: list[int], words: dict[int, bytes]) -> dict[int, bytes]:
        from pyvw_cli.reductions.bandits.slot_names import name_slot_features

        return name_slot_features(self._maker, self.options.bit_precision, indices, words)

    def load_state(self, read: Callable[[int], bytes], version: tuple[int, ...]) -> None:
        if "ccb_explore_adf" in self.stored.given:  # or it goes on from a plain bandit's model
            super().load_state(read, version)


class Slates(BanditReduction):
    """Its reader leaves the labels of --ccb_explore_adf, so it has no kernel."""

    slates = switch("As --ccb_explore_adf, but each slot has its own actions, and the whole slate one cost.", kept=FIXED)  # fmt: skip

    label_type, base_label_type = SlatesLabel, CcbLabel
    prediction_type = base_prediction_type = DECISIONS

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {"ccb_explore_adf": True} | given

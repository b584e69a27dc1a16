"""--lrq: quadratic features of low rank."""

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.labels.simple import SimpleLabel
from pyvw_cli.options.declared import MAX_FACTORS, Options
from pyvw_cli.options.namespaces import WILDCARD
from pyvw_cli.options.option import FIXED, ranked_pair, repeated, spell
from pyvw_cli.readers.features.expander import MAX_FEATURES, interaction_terms
from pyvw_cli.reductions.optimizers.optimizer import Optimizer
from pyvw_cli.reductions.reduction import Reduction, Room, make_room
from pyvw_kernels.memory import U32, Span
from pyvw_kernels.records.batch import LANES, SLACK, Batch
from pyvw_kernels.records.features import FeatureConfig, Features
from pyvw_kernels.records.reductions import LrqState
from pyvw_kernels.records.stack import Instance

_measure = Kernel("reductions.lrq.measure")

MAX_RANK = 4096


class LowRankQuadratic(Reduction):
    lrq = repeated(
        ranked_pair(MAX_RANK),
        "Add products of two namespaces' features, at a low rank: ab4.",
        kept=FIXED,
    )

    unit = "reductions.lrq"
    makes_features = needs_namespaces = needs_direct_table = True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._pairs = sorted(set(self.lrq))
        self.problems = 1 + max(int(pair[2:]) for pair in self._pairs)
        paired = {letter for pair in self._pairs for letter in pair[:2]}
        self._interacts = bool((paired | {WILDCARD}) & set(b"".join(interaction_terms(options))))
        only_multiplied = set(b"".join(options.ignore_linear))
        if paired & only_multiplied or (self._interacts and only_multiplied):
            raise UsageError("--lrq adds to its namespaces, so --ignore_linear would undo it")

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        assert isinstance(below[0], Optimizer)
        self._seed_stride = below[0].vw_stride
        self.learn_returns_prediction = below[-1].learn_returns_prediction
        self._is_output = issubclass(above[-1].label_type, SimpleLabel)

    def describe(self) -> list[str]:
        pairs = " ".join(map(spell, self._pairs))
        return [f"creating low rank quadratic features for pairs: {pairs}"]

    def make_state(self) -> LrqState:
        state = LrqState(
            shared=self.parameters.shared,
            pairs=Span.of(U32, (n for pair in self._pairs for n in (*pair[:2], int(pair[2:])))),
            width_bits=self.parameters.table.width_bits,
            seed_stride=self._seed_stride,
            keeps_first_score=self._is_output,
            made=self.parameters.make_instance(),
            interacts=self._interacts,
            has_constant=not self.options.noconstant,
            config=FeatureConfig(permutes=self.options.permutations, first_pattern=Span(U32, 257)),
            line=Batch(),
            features=Features(),
        )
        state.line.reserve(examples=2, segments=260 + len(self._pairs))
        state.features.reserve(starts=2, groups=256, group_order=257, factors=MAX_FACTORS)
        return state

    def reserve(self, state: LrqState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        if self._interacts:
            state.config.interactions = ec.namespaces.interactions
        count = _measure(state, ec.namespaces)
        if count > MAX_FEATURES:
            raise DataError(
                f"--lrq gives an example {count:,} features, and the limit is {MAX_FEATURES:,}"
            )
        count += room.lanes
        if self._interacts:  # at worst each feature then takes a group of lanes to itself
            state.features.room = size = 1 << count.bit_length()
            for record in (state.line, state.features):
                record.reserve(hashes=size + SLACK, values=size + SLACK)
            count *= LANES
        return state.made, room._replace(lanes=make_room(state.made, ec, count))

    def notes(self) -> dict[str, int]:
        return {"turn": self.parameters.shared.example_counter % 2}

    def restore(self, notes: dict[str, str]) -> None:
        self.parameters.shared.example_counter = int(notes.get("turn", 0))

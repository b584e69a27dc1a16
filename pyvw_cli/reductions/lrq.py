"""--lrq and --lrqfa: quadratic features of low rank."""

import itertools
import re

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.labels.simple import SimpleLabel
from pyvw_cli.options.declared import Options
from pyvw_cli.options.namespaces import WILDCARD
from pyvw_cli.options.option import FIXED, letters, optional, repeated, spell, switch
from pyvw_cli.readers.features.expander import MAX_FEATURES, interaction_terms
from pyvw_cli.reductions.feature_mask import FeatureMask
from pyvw_cli.reductions.optimizers.optimizer import Optimizer
from pyvw_cli.reductions.reduction import Reduction, Room, make_room
from pyvw_cli.reductions.rewriter import NamespaceReduction, reserve_line
from pyvw_kernels.memory import I64, U8, Span
from pyvw_kernels.records.reductions import FactorSide, LrqState
from pyvw_kernels.records.stack import Instance

_measure = Kernel("reductions.lrq.measure")

MAX_RANK = 4096
_DROPOUT_SEED_BITS = 8675309


class _Factorization(NamespaceReduction):
    unit = "reductions.lrq"

    def __init__(self, options: Options, sides: list[FactorSide]) -> None:
        """`sides` has two for each pair."""
        super().__init__(options)
        self._sides = Span.of(FactorSide, sides)
        self.problems = max(side.first + side.rank for side in sides)
        paired = {side.namespace for side in sides}
        self._interacts = bool((paired | {WILDCARD}) & set(b"".join(interaction_terms(options))))
        self.rewrites_line = self._interacts
        only_multiplied = set(b"".join(options.ignore_linear))
        if paired & only_multiplied or (self._interacts and only_multiplied):
            raise UsageError(
                f"{self.flag} adds to its namespaces, so --ignore_linear would undo it"
            )

    @property
    def _rewriting(self) -> str:
        return f"{self.flag} with a namespace that is in an interaction"

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        super().stack_on(below, above)
        assert isinstance(below[0], Optimizer)
        self._seed_stride = below[0].vw_stride
        self._masks = [layer for layer in below if isinstance(layer, FeatureMask)]
        self._is_output = issubclass(above[-1].label_type, SimpleLabel)

    def make_state(self) -> LrqState:
        return LrqState(
            shared=self.parameters.shared,
            sides=self._sides,
            seed_stride=self._seed_stride,
            start_scale=1,
            keeps_first_score=self._is_output,
            mask=self._masks[0].mask if self._masks else Span(U8),
            interacts=self._interacts,
            sums_factors=not (self._interacts or self.options.audit),
            rewriter=self.make_rewriter(len(self._sides)),
        )

    def reserve(self, state: LrqState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        rewriter = state.rewriter
        if self._interacts:
            rewriter.config.interactions = ec.namespaces.interactions
        count = _measure(state, ec.namespaces)
        if count > MAX_FEATURES:
            raise DataError(
                f"{self.flag} gives an example {count:,} features, "
                f"and the limit is {MAX_FEATURES:,}"
            )
        count += room.lanes
        lanes = reserve_line(rewriter, ec, count) if self._interacts else count
        return rewriter.made, room._replace(lanes=make_room(rewriter.made, ec, lanes))

    def name_features(self, indices: list[int], words: dict[int, bytes]) -> dict[int, bytes]:
        names, low_bits = {}, (1 << self.parameters.table.width_bits) - 1
        kind = self.flag.lstrip("-").encode()
        for index in indices:
            if (factor := index & low_bits) and (word := words.get(index - factor)):
                title, caret, rest = word.partition(b"^")
                letter = title[:1] if caret else b" "
                names[index] = b"%s^%s^%s^%d" % (kind, letter, rest or word, self._number(factor))
        return names

    def _number(self, factor: int) -> int:
        return factor

    def notes(self) -> dict[str, int]:
        return {"turn": self.parameters.shared.example_counter % 2}

    def restore(self, notes: dict[str, str]) -> None:
        self.parameters.shared.example_counter = int(notes.get("turn", 0))


def pair(word: str) -> bytes:
    match = re.fullmatch(rb"[^:]{2}([0-9]{1,10})", letters(word))
    if not match or not 1 <= int(match[1]) <= MAX_RANK:
        raise ValueError(f"two namespaces' letters and a rank from 1 to {MAX_RANK}, as in ab4")
    return match[0]


class LowRankQuadratic(_Factorization):
    lrq = repeated(
        pair,
        "Add products of two namespaces' features, at a low rank: ab4.",
        kept=FIXED,
    )
    lrqdropout = switch("Let each example learn a random half of the factors.", kept=FIXED)

    def __init__(self, options: Options) -> None:
        self._pairs = sorted(set(options.given["lrq"]))
        sides = [FactorSide(side, int(pair[2:]), 1) for pair in self._pairs for side in pair[:2]]
        super().__init__(options, sides)
        self._dropout_state: Span[int] = Span(I64, self.lrqdropout)
        self.needs_online_optimizer = self.lrqdropout

    def describe(self) -> list[str]:
        pairs = "(using dropout) " * self.lrqdropout + " ".join(map(spell, self._pairs))
        return [f"creating low rank quadratic features for pairs: {pairs}"]

    def start(self) -> None:
        if self.lrqdropout:
            self._dropout_state[0] = self.starting_seed() | _DROPOUT_SEED_BITS

    def make_state(self) -> LrqState:
        state = super().make_state()
        state.dropout_state = self._dropout_state
        return state


def ranked_fields(word: str) -> bytes:
    match = re.fullmatch(rb"([^:]+[^:0-9])([0-9]{1,10})", letters(word))
    if not match or len(set(match[1])) < len(match[1]) or not 1 <= int(match[2]) <= MAX_RANK:
        raise ValueError(f"different namespaces' letters and a rank from 1 to {MAX_RANK}: abc4")
    return match[0]


class FieldAwareLrq(_Factorization):
    """A feature has factors of its own for each other namespace (Juan et al., 2016)."""

    lrqfa = optional(
        ranked_fields, "The same for all pairs of some namespaces, field-aware: abc4.", kept=FIXED
    )

    def __init__(self, options: Options) -> None:
        given = options.given["lrqfa"]
        fields = given.rstrip(b"0123456789")
        self._rank = rank = int(given[len(fields) :])
        sides = [
            FactorSide(fields[own], rank, 1 + other * rank)
            for first, second in itertools.combinations(range(len(fields)), 2)
            for own, other in ((second, first), (first, second))
        ]
        super().__init__(options, sides)

    def make_state(self) -> LrqState:
        state = super().make_state()
        state.start_scale, state.holds_first_copy = 0.5 / self._rank**0.5, True
        return state

    def _number(self, factor: int) -> int:
        """Each field's factors count from 1."""
        return (factor - 1) % self._rank + 1

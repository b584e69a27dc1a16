"""--marginal: an id becomes its mean label."""
# ruff: noqa: E501

import ctypes
import struct
from collections.abc import Callable

from pyvw_cli.core.errors import DamagedModelError, DataError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options.option import FIXED, KEPT, Option, letters, optional, real, switch
from pyvw_cli.reductions.key_index import load_entries, numbered_keys, reserve_entries
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Reduction, Room
from pyvw_cli.reductions.rewriter import LineReduction
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.wrappers import Marginal, MarginalState, MarginalTable

_count_ids = Kernel("reductions.marginal.count_ids")

_COUNT, _RECORD = struct.Struct("<Q"), struct.Struct("<Q16s")


def id_namespaces(word: str) -> bytes:
    if not word or ":" in word:
        raise ValueError("the first letters of some namespaces")
    return letters(word)


class MarginalReduction(LineReduction):
    # fmt: off
    marginal = optional(id_namespaces, "In these namespaces, turn each `name id` into the id's mean label.", kept=FIXED)
    initial_numerator = Option(real(), 0.5, "A new id's sum of labels.", kept=KEPT)
    initial_denominator = Option(real(1e-30), 1.0, "A new id's sum of weights.", kept=KEPT)
    decay = Option(real(0, 1), 0.0, "The share of those sums that each new label forgets.", kept=KEPT)
    unweighted_marginals = switch("Let those means ignore the examples' weights.", kept=KEPT)
    # fmt: on

    unit, needs_online_optimizer = "reductions.marginal", True

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        super().stack_on(below, above)
        self.learn_returns_prediction = True

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self._table = MarginalTable()
        reserve_entries(self._table, 0)

    def make_state(self) -> MarginalState:
        prior = (
            ctypes.c_float(n).value for n in (self.initial_numerator, self.initial_denominator)
        )
        return MarginalState(
            has_ids=Span.of(U8, (letter in self.given["marginal"] for letter in range(256))),
            prior=Marginal(*prior),
            retention=ctypes.c_float(1 - self.decay).value,
            is_unweighted=self.unweighted_marginals,
            table=self._table,
            rewriter=self.make_rewriter(),
        )

    def reserve(self, state: MarginalState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        if (count := _count_ids(state, ec.namespaces)) < 0:
            raise DataError(
                "a namespace of --marginal is not pairs of a name and an id, without values\n"
                "write it as `|m user u17 item i4`"
            )
        if not self.options.testonly:
            reserve_entries(self._table, count * self.parameters.table.width)
        return super().reserve(state, ec, room)

    def save_state(self, can_resume: bool) -> bytes:
        entries = self._table.entries
        records = [_RECORD.pack(key, bytes(entries[n])) for key, n in numbered_keys(self._table)]
        return b"".join([_COUNT.pack(len(records)), *records])

    def load_state(self, read: Callable[[int], bytes], version: tuple[int, ...]) -> None:
        (count,), cells = _COUNT.unpack(read(_COUNT.size)), 1 << self.options.bit_precision
        records = list(_RECORD.iter_unpack(read(count * _RECORD.size))) if count <= cells else []
        if len(records) < count or any(key >= cells for key, _ in records):
            raise DamagedModelError("its marginals are damaged")
        load_entries(self._table, [key for key, _ in records], b"".join(own for _, own in records))

"""--multiworld_test: estimates the costs of policies that are given as features."""

import struct
from collections.abc import Callable

from pyvw_cli.core.errors import DamagedModelError, DataError, UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.labels.policies import MAX_POLICIES, PolicyLabel
from pyvw_cli.options.option import FIXED, optional
from pyvw_cli.reductions.key_index import load_entries, reserve_entries
from pyvw_cli.reductions.marginal import id_namespaces
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Reduction, Room
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.wrappers import MwtState, PolicyCost, PolicyTable

_number_policies = Kernel("reductions.mwt.number_policies")

_HEADING, _POLICY = struct.Struct("<dQ"), struct.Struct("<dI?")


class MultiworldTest(Reduction):
    multiworld_test = optional(
        id_namespaces, "Estimate the cost of each POLICY:ACTION in these namespaces.", kept=FIXED
    )

    unit, label_type, prediction_type = "reductions.mwt", PolicyLabel, "costs of policies"
    needs_namespaces = is_ordered = needs_online_optimizer = True

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        if not all(layer.is_passive for layer in below[1:]):
            raise UsageError("--multiworld_test learns no weights, so it takes no other learner")

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self._table = PolicyTable()
        reserve_entries(self._table, MAX_POLICIES + 1)

    def make_state(self) -> MwtState:
        chosen = (letter in self.given["multiworld_test"] for letter in range(256))
        return MwtState(has_policies=Span.of(U8, chosen), table=self._table)

    def reserve(self, state: MwtState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        if not _number_policies(state, ec, MAX_POLICIES):
            raise DataError("a policy's value is not an action; write each as `POLICY:ACTION`")
        if self._table.index.count > MAX_POLICIES:
            raise DataError(f"--multiworld_test takes at most {MAX_POLICIES} policies")
        return ec, room

    def save_state(self, can_resume: bool) -> bytes:
        table, count = self._table, self._table.reached
        costs = (_POLICY.pack(table.entries[n].cost, 0, True) for n in range(count))
        return b"".join([_HEADING.pack(table.events, count), table.index.keys.first(count), *costs])

    def load_state(self, read: Callable[[int], bytes], version: tuple[int, ...]) -> None:
        self._table.events, count = _HEADING.unpack(read(_HEADING.size))
        if count > MAX_POLICIES:
            raise DamagedModelError(f"it has more than {MAX_POLICIES} policies")
        keys = list(struct.unpack(f"<{count}q", read(8 * count)))
        costs = (PolicyCost(cost) for cost, *_ in _POLICY.iter_unpack(read(count * _POLICY.size)))
        load_entries(self._table, keys, b"".join(map(bytes, costs)))
        self._table.reached = count

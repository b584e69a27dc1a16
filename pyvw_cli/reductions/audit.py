"""--audit's layer, just above the optimizer. `training/readable/audit.py` listens to it."""

import ctypes
from collections.abc import Callable
from typing import Any

from pyvw_cli.options.declared import Options
from pyvw_cli.reductions.optimizers.ftrl import Pistol
from pyvw_cli.reductions.optimizers.gd import GradientDescent
from pyvw_cli.reductions.reduction import Reduction
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.audit import AuditState
from pyvw_kernels.records.batch import SLACK
from pyvw_kernels.records.stack import Instance, Method

# A kernel's signature: its result, its exception, the state and the instance.
_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 4)


class AuditLayer(Reduction):
    """`show` is given each score. Where learning will change its weights, `note` comes first."""

    unit, inherits = "reductions.audit", ("multiupdate",)
    is_mergeable = is_ordered = is_observer = True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.note: Callable[[Instance], None] = lambda _ec: None
        self.show: Callable[[Instance, bytes], None] = lambda _ec, _score: None
        self._callbacks = _CALLBACK(self._note), _CALLBACK(self._show)

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        self._optimizer = below[0]
        # A made-up feature is known only by its cell, which must then tell its index.
        self.needs_direct_table = any(
            layer.makes_features or layer.label_type.is_multiline for layer in above
        )

    def make_state(self) -> AuditState:
        self._state = state = AuditState(  # one thread makes all scores
            score=Span(U8, SLACK),
            update_scores=not isinstance(self._optimizer, GradientDescent),
            renews_weights=isinstance(self._optimizer, Pistol),
        )
        state.note, state.show = (
            Method(ctypes.cast(callback, ctypes.c_void_p).value, ctypes.addressof(state))
            for callback in self._callbacks
        )
        return state

    def _note(self, _result: Any, _exception: Any, _state: int, ec: int) -> int:
        self.note(Instance.from_address(ec))
        return 0

    def _show(self, _result: Any, _exception: Any, _state: int, ec: int) -> int:
        self.show(Instance.from_address(ec), bytes(self._state.score.first(self._state.score_size)))
        return 0

"""Links a stack's compiled layers by their addresses, and runs blocks through them."""

import ctypes
import threading
from typing import Any

from pyvw_cli.core.native import loader
from pyvw_cli.core.native.loader import Kernel, PreparedCall
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import PREDICTING, Reduction, Room
from pyvw_cli.reductions.stack import Stack
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.calls import VARYING
from pyvw_kernels.records.stack import Driver, Instance, Link, Method, Targets
from pyvw_kernels.records.table import Block

_run = Kernel("reductions.driver.run")
_learn_fused, _predict_fused = Kernel("optimizers.fused.learn"), Kernel("optimizers.fused.predict")

_LINEAR_UNIT = "optimizers.linear"
_METHODS = [name for name, kind in Link.__annotations__.items() if kind is Method]


def _is_bare(stack: Stack) -> bool:
    """Whether only the scorer stands between the driver and a linear optimizer."""
    above = [layer.unit for layer in stack.layers[1:] if layer.unit]
    return stack.optimizer.is_linear and above == ["reductions.scorer"]


def _is_fused(stack: Stack, learns: bool) -> bool:
    return _is_bare(stack) and (not learns or stack.optimizer.can_fuse)


def units(stack: Stack) -> list[str]:
    """The kernels that a run of this stack needs."""
    learns = not stack.options.testonly and stack.optimizer.has_update_rule
    if _is_fused(stack, learns):
        return [_learn_fused.unit]
    layers = stack.layers[stack.optimizer.is_linear and not learns :]
    others = [Kernel(name).unit for layer in layers for name in layer.methods().values()]
    if stack.has("needs_sensitivity"):
        others.append(Kernel(stack.optimizer.sensitivity).unit)
    return [*(layer.unit for layer in layers if layer.unit), *others, _LINEAR_UNIT, _run.unit]


class Runner(threading.local):
    """Usable from many threads at once: each gets its own scratch. Only one may learn."""

    def __init__(self, stack: Stack, parameters: Parameters) -> None:
        self._stack, self._shared = stack, parameters.shared
        self._ec = Instance(table=parameters.table, loss=parameters.task.loss)
        self._ec.namespaces = Batch()
        self._may_learn = not stack.options.testonly and stack.optimizer.has_update_rule
        self._is_fused = _is_fused(stack, False), _is_fused(stack, True)
        self._needs_namespaces = stack.has("needs_namespaces")
        self._always_reserves = (
            self._needs_namespaces or stack.has("follows_blocks") or stack.has("grows")
        )
        self._driver: Driver | None = None
        self._states: list[tuple[Reduction, Any]] = []
        self._room = Room(0, 0)

    def run(self, batch: Batch, block: Block, first: int, stop: int, learns: bool) -> int:
        """Returns the index to go on from: early, when the lazy penalties must be applied."""
        kernel, state, rest = self._choose_kernel(batch, block, learns)
        return kernel(state, self._ec, first, stop, *rest)

    def prepare_call(self, batch: Batch, block: Block, learns: bool) -> PreparedCall:
        """For whole blocks that are no larger than this one now says it is."""
        kernel, state, rest = self._choose_kernel(batch, block, learns)
        call = kernel.prepare(state, self._ec, 0, VARYING, *rest)
        call.kept += self._states
        return call

    def _choose_kernel(
        self, batch: Batch, block: Block, learns: bool
    ) -> tuple[Kernel, Any, tuple[int, ...]]:
        """With its first argument and any last ones, and with its scratch made ready."""
        ec, optimizer, learns = self._ec, self._stack.optimizer, learns and self._may_learn
        ec.batch, ec.block = batch, block
        if self._is_fused[learns] and not learns:
            return _predict_fused, self._shared, ()
        if self._is_fused[learns]:
            optimizer.make_scratch(2 << block.longest.bit_length())
            return _learn_fused, optimizer.state, ()
        self._driver = self._driver or self._link()
        ec.reserve(costs=len(batch.costs))
        if self._needs_namespaces:
            ec.namespaces = block.namespaces
        is_larger = block.longest >= self._room.lanes or block.max_lines >= self._room.lines
        if is_larger or self._always_reserves:
            self._reserve(block)
        return _run, self._driver, (learns,)

    def _reserve(self, block: Block) -> None:
        ec, classes = self._ec, self._stack.label_type.task.classes
        self._room = room = Room(
            max(1 << block.longest.bit_length(), self._room.lanes),
            max(1 << block.max_lines.bit_length(), self._room.lines),
        )
        size = max(2 * room.lines, classes)
        ec.reserve(lines=room.lines, scores=size, actions=size)
        for layer, state in reversed(self._states):
            ec, room = layer.reserve(state, ec, room)
        if self._may_learn:
            self._stack.optimizer.make_scratch(room.lanes)

    def _link(self) -> Driver:
        stack, link = self._stack, Link(step=1)
        is_linear = stack.optimizer.is_linear
        for name in PREDICTING * is_linear:
            setattr(link, name, _method(f"{_LINEAR_UNIT}.{name}", name, self._shared))
        if stack.has("needs_sensitivity"):
            link.sensitivity = _method(stack.optimizer.sensitivity, "", stack.optimizer.state)
        if self._may_learn and is_linear:
            link = _linked(stack.optimizer, stack.optimizer.state, link, PREDICTING)
        links: dict[str, Link] = {}
        for layer in stack.layers[is_linear:]:
            if layer.unit:
                state = layer.make_state()
                state.base = link
                self._states.append((layer, state))
                layer.reach(state, links)
                links[layer.unit] = link = _linked(layer, state, link, layer.inherits)
        return Driver(
            top=link,
            shared=self._shared,
            learn_returns_prediction=stack.layers[-1].learn_returns_prediction,
            reuses_score=_is_bare(stack),
            is_multiline=stack.label_type.is_multiline,
            advances_time=stack.label_type.advances_time,
        )


def _linked(layer: Reduction, state: Any, base: Link, inherited: tuple[str, ...]) -> Link:
    link, others = Link(step=base.step * layer.problems), layer.methods()
    for name in _METHODS:
        own = _method(others.get(name, f"{layer.unit}.{name}"), name, state)
        is_inherited = name in inherited or name == "sensitivity"
        setattr(link, name, getattr(base, name) if is_inherited and not own.code else own)
    if not link.update.code:
        link.update = link.learn
    return link


def _method(kernel: str, name: str, state: Any) -> Method:
    records: tuple[type, ...] = (type(state), Instance, Targets)[: 2 + name.startswith("multi")]
    return Method(loader.address(kernel, records), ctypes.addressof(state))

"""--replay_b, --replay_m and --replay_c: experience replay, at three levels of a stack."""
# ruff: noqa: E501

from pyvw_cli.core.errors import DataError, UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.labels.classes import CostSensitiveLabel
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import KEPT, Option, optional, whole
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import PREDICTING, Reduction, Room
from pyvw_kernels.memory import Span
from pyvw_kernels.records.batch import SLACK
from pyvw_kernels.records.progress import Mean
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.wrappers import ReplayBuffer, ReplayState

_flush = Kernel("reductions.replay.flush")

MAX_EXAMPLES, MAX_REPLAYS, _MAX_LANES = 1 << 24, 1000, 1 << 31
_FLUSHED_AT_ONCE = 1 << 12


class _Replay(Reduction):
    unit, inherits = "reductions.replay", PREDICTING
    is_random = grows = makes_features = needs_online_optimizer = True
    learn_returns_prediction = False

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        name, self._level = self.flag.lstrip("-"), self.flag[-1]
        self._size, self._replays = options.get(name), options.get(f"{name}_count")

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        has_events = any(layer.label_type.is_multiline for layer in above)
        if has_events or any(layer.needs_namespaces for layer in below):
            raise UsageError(f"{self.flag} keeps neither events nor an example's namespaces")
        if self._level == "b" and "nn" in self.given:
            raise UsageError("--replay_b cannot replay the parts of a network; use --replay_m")
        self._predicts_first = not all(layer.is_passive for layer in above)
        self._scores = 1 + max(layer.problems for layer in below)

    def describe(self) -> list[str]:
        return [
            f"experience replay level={self._level}, buffer={self._size}, replay count={self._replays}"
        ]

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        classes = parameters.task.classes * self.label_type.is_list
        self._buffer = ReplayBuffer(classes=classes, made=parameters.make_instance())
        self._buffer.reserve(examples=self._size, costs=self._size * classes)
        self._buffer.made.reserve(costs=classes, scores=self._scores)
        self._state: ReplayState | None = None

    def make_state(self) -> ReplayState:
        self._state = ReplayState(
            shared=self.parameters.shared,
            replays=self._replays,
            predicts_first=self._predicts_first,
            buffer=self._buffer,
        )
        return self._state

    def reserve(self, state: ReplayState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        self._buffer.made.batch = ec.batch
        if room.lanes > self._buffer.lanes and not self.options.testonly:
            self._widen(room.lanes)
        return ec, room

    def _widen(self, lanes: int) -> None:
        """Give each example this much room. Only what it fills takes memory."""
        buffer, block = self._buffer, self._buffer.made.block
        if self._size * lanes > _MAX_LANES:
            raise DataError(f"{self.flag} {self._size} is too large for examples this long")
        for name in ("rows", "values"):
            old = getattr(block, name)
            new: Span[float] = Span(old.element, self._size * lanes + 4 * SLACK)
            for place in range(self._size if buffer.lanes else 0):
                kept = old.bytes[4 * place * buffer.lanes :][: 4 * buffer.examples[place].lanes]
                new.bytes[4 * place * lanes :][: len(kept)] = kept
            setattr(block, name, new)
        buffer.lanes = lanes

    def end_pass(self, holdout: Mean | None) -> bool:
        for first in range(0, self._size if self._state else 0, _FLUSHED_AT_ONCE):
            _flush(self._state, first, min(first + _FLUSHED_AT_ONCE, self._size))
        return False


def _size(help: str) -> Option[int | None]:
    return optional(whole(1, MAX_EXAMPLES), help, kept=KEPT)


def _count(flag: str) -> Option[int]:
    return Option(whole(1, MAX_REPLAYS), 1, f"How often {flag} learns from each, on average.")


class ScoreReplay(_Replay):
    replay_b = _size("Learn in a shuffled order, through a buffer of this many examples.")
    replay_b_count = _count("--replay_b")


class LabelReplay(_Replay):
    replay_m = _size("The same, above a network or an ensemble.")
    replay_m_count = _count("--replay_m")


class CostReplay(_Replay):
    replay_c = _size("The same, for whole examples of --csoaa.")
    replay_c_count = _count("--replay_c")

    label_type = base_label_type = CostSensitiveLabel
    prediction_type = base_prediction_type = "classes"

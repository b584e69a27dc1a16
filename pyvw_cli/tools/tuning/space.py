"""The flags that a search may set, and the values that it may give them."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options import arguments
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.reductions.stack import Stack

_MARGIN_LOSSES = ("squared", "hinge", "logistic")
# Where and how a run reads and writes. These change no weight, so trials go without them.
_PLUMBING_SECTIONS = ("Input", "Models and output", "Reading a model", "Messages")
_NOT_PLUMBING = ("initial_regressor", "skip_bad_lines", "examples", "json", "dsjson")


class Range(NamedTuple):
    low: float
    high: float
    is_optional: bool = False  # the search may also leave the flag out

    def first(self) -> float:
        return self.low

    def all(self) -> Iterable[Any]:
        """Of a range of whole numbers."""
        return range(int(self.low), int(self.high) + 1)

    def largest(self) -> Any:
        return self.high

    def size(self) -> float:
        return self.high - self.low + 1 if isinstance(self.low, int) else math.inf

    def suggest(self, trial: Any, name: str) -> float | None:
        if self.is_optional and not trial.suggest_categorical(f"has {name}", (False, True)):
            return None
        is_wide = 0 < 10 * self.low <= self.high
        if isinstance(self.low, int):
            return trial.suggest_int(name, self.low, self.high, log=is_wide)
        value = trial.suggest_float(name, self.low, self.high, log=is_wide)
        return min(max(float(f"{value:.3g}"), self.low), self.high)  # short enough to type


class Categorical(NamedTuple):
    values: tuple[Any, ...]  # None leaves the flag out

    def first(self) -> Any:
        return self.values[0]

    def all(self) -> Iterable[Any]:
        return self.values

    def largest(self) -> Any:
        return max(value or 0 for value in self.values)

    def size(self) -> float:
        return len(self.values)

    def suggest(self, trial: Any, name: str) -> Any:
        return self.values[trial.suggest_categorical(name, range(len(self.values)))]


Space = dict[str, Range | Categorical]


def without_plumbing(options: Options) -> Options:
    return Options(
        {
            name: value
            for name, value in options.given.items()
            if DECLARED[name].section not in _PLUMBING_SECTIONS or name in _NOT_PLUMBING
        }
    )


def read(requests: tuple[str, ...], command: Options) -> Space:
    """The user's `NAME=LOW..HIGH` and `NAME=A,B,C`."""
    space: Space = {}
    for request in requests:
        word, _, values = request.lstrip("-").partition("=")
        if not word or not values:
            raise UsageError(f"--try needs NAME=LOW..HIGH or NAME=A,B,C, not '{request}'")
        name = arguments.named(word).name
        if DECLARED[name].section in _PLUMBING_SECTIONS:
            raise UsageError(f"--try {word}: that flag is no setting of the learner")
        if name in space or (name in command.given and not DECLARED[name].repeats):
            raise UsageError(f"{DECLARED[name].flag} is set twice; give it once, or --try it once")
        space[name] = _read_range(name, values) if ".." in values else _read_choices(name, values)
    return space


def _read_range(name: str, text: str) -> Range:
    low, high = (_read_value(name, word) for word in text.split("..", 1))
    if not all(type(bound) in (int, float) for bound in (low, high)):
        raise UsageError(f"{DECLARED[name].flag} takes no range; list its choices, as in a,b,c")
    if low >= high:
        raise UsageError(f"--try {name}={text}: the lower bound must come first")
    return Range(low, high)


def _read_choices(name: str, text: str) -> Categorical:
    return Categorical(tuple(dict.fromkeys(_read_value(name, word) for word in text.split(","))))


def _read_value(name: str, word: str) -> Any:
    option = DECLARED[name]
    if word == "off":
        return None
    if option.read is None:
        if word != "on":
            raise UsageError(f"{option.flag} takes no value; try it as {name}=off,on")
        return True
    words = word.split("+") if option.repeats else [word]
    return arguments.parse([f"--{name}={word}" for word in words]).given[name]


def default(options: Options, *, is_classifier: bool) -> Space:
    """What is worth searching, of the flags that these options leave open."""
    space = _of_update_rule(options)
    if not (
        options.predictions or options.raw_predictions or options.no_shuffle or options.is_batch
    ):
        space["shuffle"] = Categorical((None, True))
    if not options.initial_regressor:
        # Classes share the table, and collisions often cost more than any step size gains.
        space["bit_precision"] = Range(18, 24)
        writes_probabilities = options.probabilities or options.link != "identity"
        if is_classifier:
            losses = ("logistic",) if writes_probabilities else _MARGIN_LOSSES
            space["loss_function"] = Categorical(losses)
    stack, settled = Stack(options), set(options.given)
    if not stack.optimizer.has_update_rule:
        settled |= {"passes", "shuffle"}
    return {
        name: values for name, values in space.items() if name not in settled and stack.takes(name)
    }


def _of_update_rule(options: Options) -> Space:
    passes = Range(1, 10)
    if options.is_batch:
        return {"l2": Range(1e-3, 100.0)}
    if options.get("ftrl"):  # its penalties are on the sum of the losses, and not on each
        penalties: Space = {name: Range(1e-3, 10.0, is_optional=True) for name in ("l1", "l2")}
        return {"ftrl_alpha": Range(0.005, 5.0), **penalties, "passes": passes}
    if options.get("coin") or options.get("pistol"):
        return {"ftrl_alpha": Range(0.1, 10.0), "passes": passes}
    return {
        "learning_rate": Range(0.01, 20.0),
        "power_t": Range(0.0, 0.7, is_optional=True),
        "l1": Range(1e-9, 1e-4, is_optional=True),
        "l2": Range(1e-9, 1e-3, is_optional=True),
        "passes": passes,
    }


def applied(command: Options, setting: dict[str, Any]) -> Options:
    """The command with a setting's flags added."""
    given = dict(command.given)
    for name, value in setting.items():
        if value is not None:
            given[name] = (*given.get(name, ()), *value) if DECLARED[name].repeats else value
    has_own_holdout = given.keys() & {"holdout_period", "holdout_after", "early_terminate"}
    if given.get("passes", 1) > 1 and not has_own_holdout:
        given["holdout_off"] = True  # the search has settled the passes, so every row can teach
    return Options(given)

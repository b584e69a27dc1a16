"""Builds a model's layers from its options."""

import itertools
import math

from pyvw_cli.core.errors import UsageError
from pyvw_cli.labels.label_type import top_label_type
from pyvw_cli.options import registry
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.options.inputs import FULL_NAMES
from pyvw_cli.options.statistics import weighs
from pyvw_cli.reductions.optimizers.optimizer import Optimizer
from pyvw_cli.reductions.reduction import Reduction


class Stack:
    """`layers` go from the optimizer up. Making one refuses the options that do not fit."""

    def __init__(self, options: Options) -> None:
        chosen, given = registry.resolve(options.given)
        self.options = Options(given)
        self.layers: list[Reduction] = [kind(self.options) for kind in chosen]
        assert isinstance(self.layers[0], Optimizer)
        self.optimizer: Optimizer = self.layers[0]
        self.label_type = top_label_type([kind.label_type for kind in chosen])(self.options)
        self.width = math.prod(layer.problems for layer in self.layers)  # copies of the weights
        self._match_types()
        self._match_options()
        for level, layer in enumerate(self.layers):
            layer.stack_on(_acting(self.layers[:level]), _acting(self.layers[level + 1 :]))
        self.optimizer.choose_layout(_acting(self.layers[1:]))
        if self.width > 1 << options.bit_precision:
            flags = (layer.flag for layer in self.layers if layer.problems > 1)
            raise UsageError(
                f"{' with '.join(flags)} needs a larger -b: it keeps {self.width} weights a feature"
            )
        if options.csv and self.label_type.is_multiline:
            raise UsageError(f"--csv has an example on each row, and {self._top} has events")
        if FULL_NAMES in given and (self.has("needs_namespaces") or not self.optimizer.is_linear):
            raise UsageError(f"these learners cannot use --{FULL_NAMES}; use -q")
        if weighs(options) and self.label_type.is_multiline:
            raise UsageError(
                f"the options for text models weigh single lines, and {self._top} has events"
            )

    @property
    def _top(self) -> str:
        return next((layer.flag for layer in reversed(self.layers) if layer.flag), "")

    def _match_types(self) -> None:
        for base, layer in itertools.pairwise(self.layers):
            if layer.is_optimizer:
                cause = "each is an optimizer"
            elif layer.needs_online_optimizer and not self.optimizer.is_online:
                base, cause = self.optimizer, f"{layer.flag} needs an online optimizer"
            elif not issubclass(base.label_type, layer.base_label_type):
                cause = f"{layer.flag} needs a base that learns from {layer.base_label_type.name}"
            elif base.prediction_type != layer.base_prediction_type:
                cause = f"{layer.flag} needs a base that predicts {layer.base_prediction_type}"
            else:
                continue
            raise UsageError(
                f"{base.flag or 'a linear model'} and {layer.flag} cannot be used together: {cause}"
            )

    def _match_options(self) -> None:
        for name in self.options.given:
            if not self.takes(name) and not any(name in layer.ignores for layer in self.layers):
                raise self._unusable(name)

    def takes(self, name: str) -> bool:
        """Whether the option has an effect on this stack."""
        if not DECLARED[name].needs_layer or name in self.label_type.takes:
            return True
        return any(_takes(type(layer), name) or name in layer.takes for layer in self.layers)

    def _unusable(self, name: str) -> UsageError:
        flag, kinds = DECLARED[name].flag, registry.load_all()
        takers = [kind for kind in kinds if _takes(kind, name) or name in kind.label_type.takes]
        if takers[0] is not kinds[0]:
            needed = dict.fromkeys(map(registry.flag_of, takers))
            return UsageError(f"{flag} needs {' or '.join(needed)}")
        # A plain model takes it, so something in this stack stands in the way.
        other = self._top if name in kinds[0].label_type.takes else self.optimizer.flag
        return UsageError(f"{other} and {flag} cannot be used together")

    def has(self, trait: str) -> bool:
        """Whether any layer has this attribute set."""
        return any(getattr(layer, trait) for layer in self.layers)

    def ignored_flags(self) -> list[str]:
        """Models store some of these unasked, at their defaults."""
        names = (name for layer in self.layers for name in layer.ignores)
        return [DECLARED[name].flag for name in self.options.changed(names)]


def _acting(layers: list[Reduction]) -> list[Reduction]:
    return [layer for layer in layers if not layer.is_observer]


def _takes(kind: type[Reduction], name: str) -> bool:
    return issubclass(kind, DECLARED[name].owner) or name in kind.takes

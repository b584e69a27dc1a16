"""What every layer of a stack provides. docs/architecture.md walks through adding one."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

from pyvw_cli.core.errors import UsageError
from pyvw_cli.labels.label_type import LabelType
from pyvw_cli.labels.simple import SimpleLabel
from pyvw_cli.options import registry
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_cli.reductions.parameters import Parameters
from pyvw_kernels.memory import U32, Span
from pyvw_kernels.records.batch import SLACK
from pyvw_kernels.records.features import FeatureConfig
from pyvw_kernels.records.progress import Mean
from pyvw_kernels.records.stack import Instance, Link, Targets

PREDICTING = ("predict", "multipredict", "predict_lines")  # of a layer's methods


class Room(NamedTuple):
    """Bounds on the examples that reach a layer."""

    lanes: int  # of one line
    lines: int  # of one event


class Reduction:
    """Its own options are class attributes, declared as those of `Options` are."""

    section = "Other learners"  # of its options, in --help
    unit = ""  # the kernel module that exports its methods
    inherits: tuple[str, ...] = ()  # the base's methods that serve as its own

    # The problem that it solves, and the one that it reduces that to.
    label_type: ClassVar[type[LabelType]] = SimpleLabel
    prediction_type = "numbers"
    base_label_type: ClassVar[type[LabelType]] = SimpleLabel
    base_prediction_type = "numbers"
    problems = 1  # of the base's, each with its own copy of the weights

    takes: tuple[str, ...] = ()  # of the general options that only some stacks take
    ignores: tuple[str, ...] = ()  # those that vw accepts to no effect
    # What it does.
    is_optimizer = False
    is_bandit = False
    is_observer = False  # it changes no result, so other layers never meet it
    is_passive = False  # it hands each example on once, with its label as given
    is_separable = False  # learning one problem changes no score of another
    learn_returns_prediction = True  # or the driver must predict first
    updates_together = False  # it calls only `multiupdate` and `multilearn`
    makes_features = False  # so it reads weights outside the input's own
    copies_features = False  # the base's examples have the input's, in order, at other indices
    is_random = False  # it draws from `SharedData.random_state`, which models then keep

    # How its work may be shared out.
    is_mergeable = False  # averaging the weights averages the models
    allows_hogwild = False  # it learns only into the table, and the optimizer's normalizers
    is_ordered = False  # predicting changes its state, so threads cannot share that work

    # What it needs of the rest.
    needs_online_optimizer = False  # one that moves the weights with each example
    needs_sensitivity = False  # of the optimizer, also under -t
    needs_namespaces = False  # in `Instance.namespaces`
    needs_direct_table = False  # with every weight at vw's own index
    follows_blocks = False  # so `reserve` is called for each, and not only for a larger one
    grows = False  # as that, and its state grows with the examples
    row_padding = 0  # floats after each row; `Weights.find_cell` does not count them
    spare_slots = 0  # that it steps over, after the table's last row

    stored: Options  # those of the file that `load_state` reads

    def __init__(self, options: Options) -> None:
        self.options, self.given = options, options.given
        self.flag = registry.flag_of(type(self), self.given)  # for messages

    def refuse(self, *names: str) -> None:
        """These options cannot be used with it."""
        for name in names:
            if name in self.given:
                raise UsageError(f"{self.flag} and {DECLARED[name].flag} cannot be used together")

    @classmethod
    def is_chosen(cls, given: dict[str, Any]) -> bool:
        """Whether it belongs in the stack, given that one of its registered options is there."""
        return True

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        """The options, with any that choose and set up the layers below."""
        return given

    def stack_on(self, below: list["Reduction"], above: list["Reduction"]) -> None:
        """Meet the other layers, each list bottom first. Refuse here what cannot work."""

    def attach(self, parameters: Parameters) -> None:
        """Called whenever the model has a new, empty table."""
        self.parameters = parameters

    def start(self) -> None:
        """Called once the model has its starting weights."""

    def make_state(self) -> Any:
        """The record that its methods take first, for one thread. Its `base` is then filled in."""
        raise NotImplementedError

    def reach(self, state: Any, links: dict[str, Link]) -> None:
        """Take any layer further down than its base. `links` has them by their units."""

    def reserve(self, state: Any, ec: Instance, room: Room) -> tuple[Instance, Room]:
        """Size the scratch for the block in `ec`. Returns the same two things for the base."""
        return ec, room

    def methods(self) -> dict[str, str]:
        """Kernels to take in place of those that `unit` exports, by the method's name."""
        return {}

    def own_cells(self) -> list[int]:
        """The weights that it learns outside the rows of any example's features."""
        return []

    def name_features(self, indices: list[int], words: dict[int, bytes]) -> dict[int, bytes]:
        """For --audit, names for those of an example's features that it made up, by vw's index.

        `words` has the names of the input's own.
        """
        return {}

    def describe(self) -> list[str]:
        """vw's lines about it."""
        return []

    def summarize(self) -> list[str]:
        """Its own lines after the closing summary."""
        return []

    def end_pass(self, holdout: Mean | None) -> bool:
        """Returns whether further passes would be of no use."""
        return False

    def save_state(self, can_resume: bool) -> bytes:
        """Its part of vw's model file, which precedes its base's."""
        return b""

    def load_state(self, read: Callable[[int], bytes], version: tuple[int, ...]) -> None:
        """Take back what `save_state` returned, or that version of vw wrote."""

    def notes(self) -> dict[str, int]:
        """What resuming needs, and vw's format has no place for."""
        return {}

    def restore(self, notes: dict[str, str]) -> None:
        """Take back what `notes` returned. A model of vw's has none."""

    def starting_seed(self) -> int:
        """In `start`, the generator's state before any weights were drawn from it."""
        options = self.options
        return (
            options.random_seed if options.random_weights else self.parameters.shared.random_state
        )

    def make_targets(self) -> Targets:
        targets, table = Targets(problems=self.problems), self.parameters.table
        targets.reserve(items=self.problems, scores=self.problems * table.slot_step + SLACK)
        return targets


def make_room(made: Instance, ec: Instance, lanes: int) -> int:
    """Size a made-up example that stands in for `ec`. Returns its lanes, rounded up."""
    lanes = 1 << (lanes + SLACK).bit_length()
    made.block.reserve(rows=lanes + SLACK, values=lanes + SLACK)
    made.batch, made.namespaces = ec.batch, ec.namespaces
    return lanes


def make_feature_config(options: Options, **fields: int) -> FeatureConfig:
    """For expanding made-up lines, whose n-grams are there already."""
    return FeatureConfig(permutes=options.permutations, first_pattern=Span(U32, 257), **fields)

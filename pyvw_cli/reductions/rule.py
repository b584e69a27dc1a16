"""How a model learns: gradient descent, or the rule that an option puts in its place."""

import importlib
from typing import TYPE_CHECKING

from pyvw_cli.core import messages
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options.declared import DECLARED, Options
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.table import Block

if TYPE_CHECKING:
    from pyvw_cli.model.model import Model
    from pyvw_cli.training.progress import Progress

# The option that chooses a rule, and the rule's module and class in this package.
RULES = {
    "naive_bayes": "bayes.NaiveBayes",
    "nbsvm": "bayes.Nbsvm",
    "multinomial": "bayes.Multinomial",
    "ftrl": "leaders.Ftrl",
    "pistol": "leaders.Pistol",
    "coin": "leaders.Coin",
    "bfgs": "bfgs.Bfgs",
    "nn": "network.Network",
    "lrq": "low_rank.LowRank",
    "feature_mask": "masked.Masked",
}
_score_lists = Kernel("classes.targets.score_block")


class Rule:
    """Gradient descent. Other rules override what they do differently."""

    learning, scoring = Kernel("rules.gradient.learn"), Kernel("scoring.score_block")
    slot_size = 4  # floats
    is_sparse = True  # it needs no row to be at a fixed place, and touches only those in use
    in_planes = False  # see `Table`
    fields: list[int] | None = None  # those that a model file holds, if not gradient descent's
    saves_state = True
    reports_forecast = False  # vw predicts in a call of its own, before it sees the label
    table_heading = ""  # of the rule's own progress table, in place of the usual one
    ignored: tuple[str, ...] = ("no_bias_regularization",)  # options that vw accepts to no effect
    slots_per_class = 1

    def __init__(self, options: Options) -> None:
        self.options = options

    def width(self, classes: int) -> int:
        """The slots in a row of the table."""
        return classes * self.slots_per_class

    def normaliser_count(self, classes: int) -> int:
        return classes * self.slots_per_class

    def describe(self) -> list[str]:
        """vw's lines about the rule."""
        return []

    def attach(self, model: "Model") -> None:
        """Called whenever the model has a new, empty table."""

    def start(self, model: "Model") -> None:
        """Called once the model has its starting weights."""
        for name in self.ignored:
            # Models store some of these unasked, at their defaults.
            if model.is_training and getattr(self.options, name) != DECLARED[name].default:
                messages.warn(f"{DECLARED[name].flag} has no effect on this learner, as in vw")

    def follow_counts(self, model: "Model") -> None:
        """Called when the counts for each class have changed, under the rules that keep any."""

    def score(self, model: "Model", batch: Batch, block: Block) -> None:
        """Score the block without learning, on any thread."""
        if model.options.csoaa and model.first_class_is_known and self.scoring is Rule.scoring:
            _score_lists(model.learner, model.task, model.table, batch, block)
        else:
            self.scoring(model.learner, model.table, batch, block)

    def learn(self, model: "Model", batch: Batch, block: Block, first: int, stop: int) -> int:
        """Learn from the start of this range, or all of it. Gives the index to go on from."""
        return self.learning(model.learner, model.task, model.table, batch, block, first, stop)

    def end_pass(self, model: "Model", progress: "Progress") -> bool:
        """Gives whether further passes would be of no use."""
        return False

    def notes(self) -> dict[str, int]:
        """What resuming needs, and vw's format has no place for."""
        return {}

    def restore(self, notes: dict[str, str], stored: Options) -> None:
        """Take back what `notes` gave. A model of vw's has only its options."""


class ManyClasses(Rule):
    learning, slot_size, in_planes = Kernel("rules.many_classes.learn"), 3, True


def choose(options: Options) -> Rule:
    for name, place in RULES.items():
        if name in options.given:
            module, _, kind = place.partition(".")
            return getattr(importlib.import_module(f"{__package__}.{module}"), kind)(options)
    # Under a penalty, each class of a list must be scored after the step of the one before.
    goes_in_turn = options.has_lists and (options.l1 or options.l2)
    return (ManyClasses if options.classes > 4 and not goes_in_turn else Rule)(options)

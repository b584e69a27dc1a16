"""The base of the layers that change a line's namespaces."""

from typing import Any

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.declared import Options
from pyvw_cli.options.namespaces import WILDCARD
from pyvw_cli.options.statistics import weighs
from pyvw_cli.readers.features.expander import interaction_terms, make_features
from pyvw_cli.reductions.reduction import Reduction, Room, make_feature_config, make_room
from pyvw_kernels.records.batch import LANES, SLACK, Batch
from pyvw_kernels.records.reductions import LineRewriter
from pyvw_kernels.records.stack import Instance


class NamespaceReduction(Reduction):
    makes_features = needs_namespaces = needs_direct_table = True
    rewrites_line = False  # which loses any features that a layer above has added

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        self.learn_returns_prediction = below[-1].learn_returns_prediction
        for layer in below:
            if isinstance(layer, NamespaceReduction):
                raise UsageError(
                    f"{layer.flag} and {self.flag} cannot be used together: each changes namespaces"
                )
        if self.rewrites_line and any(layer.makes_features for layer in above):
            raise UsageError(f"{self._rewriting} cannot be used under a learner that adds features")

    @property
    def _rewriting(self) -> str:
        return self.flag

    def make_rewriter(self, added_namespaces: int = 0) -> LineRewriter:
        rewriter = LineRewriter(
            made=self.parameters.make_instance(),
            width_bits=self.parameters.table.width_bits,
            has_constant=not self.options.noconstant,
            config=make_feature_config(self.options),
            line=Batch(),
            features=make_features(),
        )
        rewriter.line.reserve(examples=2, segments=260 + added_namespaces)
        rewriter.features.reserve(starts=2)
        return rewriter


class LineReduction(NamespaceReduction):
    """Its state's `rewriter` makes each line anew, with no more features than it had."""

    rewrites_line = True

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        super().stack_on(below, above)
        if self.options.ignore_linear or weighs(self.options):
            raise UsageError(f"{self.flag} would undo --ignore_linear and the text models' weights")

    def reserve(self, state: Any, ec: Instance, room: Room) -> tuple[Instance, Room]:
        made, lanes = state.rewriter.made, reserve_line(state.rewriter, ec, room.lanes)
        return made, room._replace(lanes=make_room(made, ec, lanes))


def refuse_wildcards(options: Options, flag: str) -> None:
    """In vw, they would also stand for the features that this layer adds."""
    if WILDCARD in b"".join(interaction_terms(options)):
        raise UsageError(f"{flag} needs interactions that name their namespaces, without :")


def reserve_line(rewriter: LineRewriter, ec: Instance, count: int) -> int:
    """Get ready for a line that expands to this many features. Returns a bound on its lanes."""
    rewriter.config.interactions = ec.namespaces.interactions
    rewriter.features.room = size = 1 << count.bit_length()
    for record in (rewriter.line, rewriter.features):
        record.reserve(hashes=size + SLACK, values=size + SLACK)
    return count * LANES  # at worst each feature takes a group to itself

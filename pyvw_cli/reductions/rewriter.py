"""The base of the layers that change a line's namespaces."""

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.declared import MAX_FACTORS
from pyvw_cli.reductions.reduction import Reduction
from pyvw_kernels.memory import U32, Span
from pyvw_kernels.records.batch import LANES, SLACK, Batch
from pyvw_kernels.records.features import FeatureConfig, Features
from pyvw_kernels.records.reductions import LineRewriter
from pyvw_kernels.records.stack import Instance


class NamespaceReduction(Reduction):
    makes_features = needs_namespaces = needs_direct_table = True
    flag = ""  # in messages

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        self.learn_returns_prediction = below[-1].learn_returns_prediction
        for layer in below:
            if isinstance(layer, NamespaceReduction):
                raise UsageError(
                    f"{layer.flag} and {self.flag} cannot be used together: each changes namespaces"
                )

    def make_rewriter(self, added_namespaces: int = 0) -> LineRewriter:
        rewriter = LineRewriter(
            made=self.parameters.make_instance(),
            width_bits=self.parameters.table.width_bits,
            has_constant=not self.options.noconstant,
            config=FeatureConfig(permutes=self.options.permutations, first_pattern=Span(U32, 257)),
            line=Batch(),
            features=Features(),
        )
        rewriter.line.reserve(examples=2, segments=260 + added_namespaces)
        rewriter.features.reserve(starts=2, groups=256, group_order=257, factors=MAX_FACTORS)
        return rewriter


def reserve_line(rewriter: LineRewriter, ec: Instance, count: int) -> int:
    """Get ready for a line that expands to this many features. Returns a bound on its lanes."""
    rewriter.config.interactions = ec.namespaces.interactions
    rewriter.features.room = size = 1 << count.bit_length()
    for record in (rewriter.line, rewriter.features):
        record.reserve(hashes=size + SLACK, values=size + SLACK)
    return count * LANES  # at worst each feature takes a group to itself

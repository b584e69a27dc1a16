"""--cats and --cats_pdf: a bandit whose action is a real number."""
# ruff: noqa: E501

import ctypes
import math
from typing import Any

from pyvw_cli.core.errors import UsageError
from pyvw_cli.labels.continuous import ContinuousLabel, DensityLabel
from pyvw_cli.labels.simple import SimpleLabel
from pyvw_cli.options.classes import MAX_CLASSES
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, KEPT, optional, real, switch, whole
from pyvw_cli.reductions.bandits.cb_adf import BanditReduction
from pyvw_cli.reductions.bandits.explorer import DEFAULT_EPSILON
from pyvw_cli.reductions.binary import Binary
from pyvw_cli.reductions.reduction import Reduction, Room
from pyvw_kernels.records.batch import LARGEST_VALUE
from pyvw_kernels.records.continuous import (
    MAX_SEGMENTS,
    ActionRange,
    CatsPdfState,
    CatsState,
    CatsTree,
)
from pyvw_kernels.records.stack import Instance

DENSITIES = "densities"
_LEAVES, _ACTION = whole(2, MAX_CLASSES), real(-LARGEST_VALUE, LARGEST_VALUE)
_PART = "Internal to --cats_pdf."
_MIN_RELATIVE_WIDTH = 2.0**-22  # of a leaf or a window, or a float cannot tell its ends apart


def _single(number: float) -> float:
    """vw's leaves and windows follow from sums in single precision."""
    return ctypes.c_float(number).value


class CatsPdf(BanditReduction):
    # fmt: off
    cats_pdf = optional(_LEAVES, "As --cats, but predict the whole density and draw no action.", kept=FIXED)
    min_value = optional(_ACTION, "The lowest action of --cats.", kept=FIXED)
    max_value = optional(_ACTION, "The highest action of --cats.", kept=FIXED)
    bandwidth = optional(real(0), "How far --cats spreads its choice to each side; by default, half of one part.", kept=FIXED)
    cats_tree = optional(_LEAVES, _PART, kept=FIXED)
    pmf_to_pdf = optional(_LEAVES, _PART, kept=FIXED)
    tree_bandwidth = optional(whole(0), _PART)
    cb_explore_pdf = switch(_PART, kept=KEPT)
    get_pmf = switch(_PART, kept=KEPT)
    # fmt: on

    unit, takes = "reductions.bandits.cats_pdf", ("epsilon", "first_only")
    label_type, base_label_type = DensityLabel, SimpleLabel
    prediction_type, learn_returns_prediction = DENSITIES, False
    needs_online_optimizer = True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        leaves, flag = self.given["cats_pdf"], "--cats" if "cats" in self.given else "--cats_pdf"
        if {self.given.get("cats"), self.cats_tree, self.pmf_to_pdf} - {None, leaves}:
            raise UsageError("the options give different numbers of actions")
        if self.min_value is None or self.max_value is None or self.min_value >= self.max_value:
            raise UsageError(f"{flag} needs a --min_value, and a --max_value above it")
        if self.given.get("link", "glf1") != "glf1":
            raise UsageError(f"{flag} takes no --link but glf1")
        self.span = span = ActionRange(self.min_value, self.max_value, leaves)
        width = _single(_single(span.highest - span.lowest) / leaves)
        span.bandwidth = self.bandwidth or width / 2
        if min(width, span.bandwidth) <= max(-span.lowest, span.highest) * _MIN_RELATIVE_WIDTH:
            raise UsageError(f"the parts or the --bandwidth of {flag} are too narrow for actions this large; shift the actions toward 0")  # fmt: skip
        parts = int(min(_single(span.bandwidth / width), MAX_CLASSES))
        parts += math.fmod(span.bandwidth, width) != 0
        self._reach, self.problems = parts * (span.bandwidth > width / 2), leaves - 1
        self.base_prediction_type = (Binary if options.binary else Reduction).prediction_type

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        return given if "link" in given else {"binary": True} | given

    def make_state(self) -> CatsPdfState:
        import mmh3

        leaves, epsilon = self.span.leaves, self.options.get("epsilon")
        windows, seed = leaves // self._reach if self._reach else 0, mmh3.hash(b"vw", signed=False)
        tree = CatsTree(
            leaves=leaves,
            depth=(2 * leaves - 1).bit_length() - 1,
            right_only=windows // 2 - 1 or -1,  # the root always chooses
            left_only=windows - 2 or -1,
            is_smooth=not self.options.binary,
            seed=mmh3.hash(seed.to_bytes(8, "little"), seed, signed=False),
        )
        return CatsPdfState(
            tree=tree,
            span=self.span,
            tree_bandwidth=self._reach,
            epsilon=DEFAULT_EPSILON if epsilon is None else epsilon,
            first_only=self.options.get("first_only"),
        )

    def reserve(self, state: CatsPdfState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        ec.reserve(scores=3 * MAX_SEGMENTS)
        return ec, room


class Cats(BanditReduction):
    # fmt: off
    cats = optional(_LEAVES, "Learn a bandit's continuous action, with its range cut into this many parts.", kept=FIXED)
    sample_pdf = switch("Internal to --cats.", kept=KEPT)
    # fmt: on

    unit, is_random, is_ordered = "reductions.bandits.cats", True, True
    label_type, base_label_type = ContinuousLabel, DensityLabel
    prediction_type, base_prediction_type = "continuous actions", DENSITIES

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {"cats_pdf": given["cats"]} | given

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        assert isinstance(below[-1], CatsPdf)
        self._span = below[-1].span

    def make_state(self) -> CatsState:
        return CatsState(shared=self.parameters.shared, span=self._span)

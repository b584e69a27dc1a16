"""A bandit's label whose action is a real number: `ca ACTION:COST:DENSITY`."""
# ruff: noqa: E501

from typing import Any, ClassVar

from pyvw_cli.labels.bandits import FAULTS
from pyvw_cli.labels.label_type import MAX_NUMBER_BYTES, LabelType, listed_scores, short_number
from pyvw_cli.options.declared import Options
from pyvw_kernels.records import continuous
from pyvw_kernels.records.batch import UNLABELLED, Batch
from pyvw_kernels.records.continuous import MAX_SEGMENTS, OUTCOME
from pyvw_kernels.records.json import CONTINUOUS_FORM
from pyvw_kernels.records.table import Block

_FORM = "a label is `ca ACTION:COST:DENSITY`"
_PDF_FORM = "a density is `ca pdf LEFT:RIGHT:HEIGHT ...`"


class ContinuousLabel(LabelType):
    """The prediction is a drawn action, and its density."""

    name, unit, reader = "continuous actions", "labels.continuous", "labels.continuous_reading.read_labels"  # fmt: skip
    is_list, json_form = True, CONTINUOUS_FORM
    faults: ClassVar[dict[int, tuple[str, str]]] = FAULTS | {
        continuous.NO_CA: ("the label starts with {}, and not with `ca`", _FORM),
        continuous.BAD_CA_OUTCOME: ("{} is not the line's one action, with a finite cost", f"{_FORM}; leave it out where there is no cost, and begin a tag with '"),
        continuous.BAD_DENSITY: ("in {}, the density is not a number above 0", f"{_FORM}; give the density with which the action was drawn, or pass --skip_bad_lines"),
        continuous.BAD_SEGMENT: ("{} is not a segment with a height of 0 or more", _PDF_FORM),
        continuous.BAD_PDF: (f"{{}} does not have an area of 1, or has over {MAX_SEGMENTS} segments", _PDF_FORM),
        continuous.BAD_CHOSEN_ACTION: ("in {}, the action is not a finite number", "write `ca chosen_action NUMBER`"),
    }  # fmt: skip

    def label_range(self) -> tuple[float, float]:
        return self.options.get("min_value"), self.options.get("max_value")

    def explain_range(self, number: float) -> str:
        lowest, highest = self.label_range()
        return f"the action {number:g} is not from {lowest:g} to {highest:g}\n{_FORM}; --min_value and --max_value must hold every action"

    def max_line_bytes(self, *, is_raw: bool) -> int:
        return 2 * MAX_NUMBER_BYTES

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        example = batch.examples[block.first + index]
        prediction = self._prediction_text(self.value(batch, block, index))
        if example.role == UNLABELLED:
            return "", prediction
        own = batch.costs[example.first_cost + OUTCOME]
        numbers = ",".join(map(short_number, (own.label, own.cost, own.probability)))
        return f"{{{numbers}}}", prediction

    def value(self, batch: Batch, block: Block, index: int) -> Any:
        return block.outcomes[index].prediction, block.scores[index]

    def _prediction_text(self, value: Any) -> str:
        return ",".join(map(short_number, value))


class DensityLabel(ContinuousLabel):
    """The prediction is the whole density."""

    name, ends_with_blank = "continuous actions, for a density", True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.renamed = {"evaluate": "evaluate_densities", "format_lines": "format_densities"}
        self._numbers = 3 * (MAX_SEGMENTS if "first_only" in options.given else 3)

    def score_stride(self, block: Block) -> int:
        return self._numbers

    def max_line_bytes(self, *, is_raw: bool) -> int:
        return self._numbers * MAX_NUMBER_BYTES // 2

    def value(self, batch: Batch, block: Block, index: int) -> Any:
        numbers = listed_scores(block, index)
        return [tuple(numbers[at : at + 3]) for at in range(0, len(numbers), 3)]

    def _prediction_text(self, value: Any) -> str:
        return ",".join("{}-{}:{}".format(*map(short_number, segment)) for segment in value)

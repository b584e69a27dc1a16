"""What every label type provides. Its kernel module exports the functions that `kernel` finds."""

import itertools
import math
from typing import Any, ClassVar

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options import registry
from pyvw_cli.options.declared import Options
from pyvw_kernels.memory import F32, U8, U32, Span
from pyvw_kernels.records import learning
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.json import PLAIN_FORM
from pyvw_kernels.records.learning import LINKS, LOSSES, Task
from pyvw_kernels.records.progress import LossStatistics
from pyvw_kernels.records.table import Block

MAX_NUMBER_BYTES = 48
MAX_PAIR_BYTES = MAX_NUMBER_BYTES + 16  # an action and its score

# What a prediction is in Python. A row has a number for each class.
NUMBER_VALUE, CLASS_VALUE, ROW_VALUE, OTHER_VALUE = range(4)

_put_rows = Kernel("labels.class_scores.put_rows")


class LabelType:
    name: ClassVar[str]  # in messages: "a stack that takes ..."
    unit: ClassVar[str]  # exports `validate`, `evaluate`, `format_lines` and perhaps `scan_labels`
    reader = ""  # the kernel that reads a label's text, unless that is a plain number
    label_words = 3  # label, weight and initial prediction, where the parser reads them
    is_default = False  # that of a layer with no say in the output
    learns_signs = False  # whatever the loss, so a label of 0 stands for -1
    is_multiline = False
    takes_label_features = False  # see `readers/label_features.py`
    json_form = PLAIN_FORM  # how the keys of a JSON label become its text
    is_list = False  # a line's label is in `Batch.costs`
    lists_classes = False  # that list names several of the classes
    is_bandit_log = False  # a label has the cost of only one action
    first_class_is_fixed = False  # or the data may show that classes start at 0
    lists_actions = False  # its predictions fill `Block.actions`
    describes_unlabelled = False  # or the progress table says "unknown"
    advances_time = True  # which decays the learning rate
    takes: tuple[str, ...] = ()  # of the options that only some stacks take
    name_pattern = b""  # finds the class names in a label's text, for `auto`
    faults: ClassVar[dict[int, tuple[str, str]]] = {}  # its reader's own, each with a hint

    def __init__(self, options: Options) -> None:
        self.options, names = options, options.class_names
        self.renamed: dict[str, str] = {}  # its kernels that go by another name, or unit and name
        self.task = task = Task(has_classes=bool(options.classes), link=LINKS.index(options.link))
        task.classes = options.classes or len(names) or 1
        task.first_class = 1 if options.indexing is None else options.indexing
        self.first_class_is_fixed |= bool(options.indexing is not None or names)
        starts = itertools.accumulate(map(len, names), initial=0) if names else ()
        task.names = Span(U8, over=bytearray(b"".join(names)))
        task.name_starts = Span.of(U32, starts)
        task.loss.kind = LOSSES.index(options.loss_function)
        task.loss.asymmetry = options.expectile_q or options.quantile_tau
        task.loss.lowest_label = task.negative_label = options.logistic_min
        task.loss.highest_label = task.positive_label = options.logistic_max

    @property
    def spans_lines(self) -> bool:
        """Whether an example takes the input's lines up to a blank one."""
        return self.is_multiline and not self.options.reads_json

    @property
    def ends_with_blank(self) -> bool:
        """Whether a blank line follows each prediction of -p."""
        return self.is_multiline

    def kernel(self, name: str) -> Kernel:
        name = self.renamed.get(name, name)
        return Kernel(name if "." in name else f"{self.unit}.{name}")

    def label_range(self) -> tuple[float, float]:
        """What the loss can learn from."""
        options = self.options
        if options.loss_function in ("logistic", "hinge") or self.task.is_binary:
            return options.logistic_min, options.logistic_max
        return 0 if options.loss_function == "poisson" else -math.inf, math.inf

    def explain_range(self, number: float) -> str:
        """Why a number is refused, where `label_range` does not come from the loss."""
        return ""

    def score_stride(self, block: Block) -> int:
        """The room in `Block.scores` for each line."""
        return self.task.classes if self.task.has_classes else 1

    def max_line_bytes(self, *, is_raw: bool) -> int:
        """The most that one line of the input adds to -p or -r, without its tag."""
        has_many = is_raw or self.task.class_output != learning.BEST_CLASS
        return self.max_class_bytes() * (self.task.classes if has_many else 1)

    def max_block_bytes(self, block: Block, lines: int, *, is_raw: bool) -> int:
        """As `max_line_bytes`, for this many of the block's lines."""
        return lines * self.max_line_bytes(is_raw=is_raw)

    def max_class_bytes(self) -> int:
        """The most that one class takes, with its score."""
        return MAX_NUMBER_BYTES + max(map(len, self.options.class_names), default=0)

    def describe(self, batch: Batch, block: Block, index: int) -> tuple[str, str]:
        """A labelled example's label and its prediction, for the progress table."""
        raise NotImplementedError

    def value_form(self) -> int:
        """Any but the last lets many predictions be gathered at once."""
        return OTHER_VALUE

    def value(self, batch: Batch, block: Block, index: int) -> Any:
        """An evaluated example's prediction, as vowpalwabbit's `predict` returns it."""
        if (form := self.value_form()) == CLASS_VALUE:
            return int(block.outcomes[index].prediction)
        if form == OTHER_VALUE:
            raise UsageError(f"the predictions for {self.name} can only be written, with -p")
        row: Span[float] = Span(F32, over=bytearray(4 * self.task.classes))
        self.put_rows(block, index, index + 1, row)
        return row.bytes.cast("f").tolist()

    def put_rows(self, block: Block, first: int, stop: int, rows: Span[float]) -> None:
        _put_rows(self.task, block, first, stop, rows)

    def summarize(self, stats: LossStatistics) -> list[str]:
        """Its own lines of the closing summary."""
        return []

    def class_name(self, label: float) -> str:
        """A class as the user writes it."""
        task = self.task
        if not task.names:
            return f"{label:.0f}"
        slot, starts = int(label) - task.first_class, task.name_starts
        if not 0 <= slot < task.classes:
            return "unknown"
        return bytes(task.names.bytes[starts[slot] : starts[slot + 1]]).decode(errors="replace")


def short_number(number: float) -> str:
    """For the progress table."""
    return f"{number:.2f}".rstrip("0").rstrip(".")


def listed_scores(block: Block, index: int) -> list[float]:
    start = index * block.score_stride
    return list(block.scores.bytes.cast("f")[start : start + block.outcomes[index].count])


def scores_by_action(block: Block, index: int) -> list[float]:
    """A ranking's scores, with the lowest action's first."""
    start, scores = index * block.score_stride, listed_scores(block, index)
    actions = block.actions.bytes.cast("I")[start : start + len(scores)]
    return [score for _, score in sorted(zip(actions, scores, strict=True))]


def top_label_type(kinds: list[type[LabelType]]) -> type[LabelType]:
    """Of a stack's label types, bottom first, the one for its input and output."""
    return next((kind for kind in reversed(kinds) if not kind.is_default), kinds[-1])


def label_type_of(options: Options) -> LabelType:
    """That of the top of the stack that these options ask for."""
    layers, given = registry.resolve(options.given)
    return top_label_type([kind.label_type for kind in layers])(Options(given))

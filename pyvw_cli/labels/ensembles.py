"""Labels that are one number, where a layer gives the prediction a form of its own."""

from pyvw_cli.labels.label_type import MAX_NUMBER_BYTES
from pyvw_cli.labels.simple import SimpleLabel
from pyvw_cli.options.declared import Options
from pyvw_kernels.records.table import Block


class _OwnOutputLabel(SimpleLabel):
    is_default = False

    def __init__(self, options: Options, numbers: int, **kernels: str) -> None:
        """`numbers` are those of one prediction. `kernels` replace those of a simple label."""
        super().__init__(options)
        self.task.is_regression, self.task.is_binary = not options.binary, options.binary
        self._numbers = numbers
        self.renamed = {name: f"labels.ensembles.{own}" for name, own in kernels.items()}
        if "format_lines" in kernels:  # a report reads one number from each line
            self.takes = ("classweight",)

    def score_stride(self, block: Block) -> int:
        return self._numbers

    def max_line_bytes(self, *, is_raw: bool) -> int:
        return MAX_NUMBER_BYTES * (self._numbers + 2)


class BootstrapLabel(_OwnOutputLabel):
    def __init__(self, options: Options) -> None:
        evaluate = "evaluate_votes" if options.get("bs_type") == "vote" else "evaluate_means"
        numbers = options.get("bootstrap") + 1
        super().__init__(options, numbers, evaluate=evaluate, format_lines="format_ranges")


class BoostingLabel(_OwnOutputLabel):
    learns_signs = True

    def __init__(self, options: Options) -> None:
        super().__init__(options, 1, evaluate="evaluate_signs")


class ConfidenceLabel(_OwnOutputLabel):
    def __init__(self, options: Options) -> None:
        kernels = {} if options.testonly else {"format_lines": "format_confidences"}
        super().__init__(options, 2, **kernels)

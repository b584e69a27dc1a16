"""--naive_bayes and --nbsvm, whose weights start from each class's counts."""
# ruff: noqa: E501

from pyvw_cli.core.errors import UsageError
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, Option, real, switch
from pyvw_cli.reductions.optimizers.optimizer import Optimizer
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Reduction
from pyvw_kernels.memory import F64, Span
from pyvw_kernels.records.optimizers import NbsvmState
from pyvw_kernels.records.statistics import Counts, Evidence, Weighing

_add_up = Kernel("optimizers.bayes.add_up")
_set_likelihoods = Kernel("optimizers.bayes.set_likelihoods")
_set_ratios = Kernel("optimizers.bayes.set_ratios")

# Of NBSVM, chosen on validation splits: what stands for the constant's log-count ratio, and where
# a weight's summed squared gradients start, which keeps its first steps short.
BIAS_SCALE, FIRST_GRADIENTS = 0.1, 0.001


class _FromCounts(Optimizer):
    section = "Text models"
    smoothing = Option(real(1e-6, 1e6), 1.0, "Added to each count of --naive_bayes; 3 by default with --nbsvm.", kept=FIXED)  # fmt: skip

    losses: tuple[str, ...]
    saves_state, is_sparse, counts_first, is_mergeable = False, False, True, True

    def stack_on(self, below: list[Reduction], above: list[Reduction]) -> None:
        if above[-1].label_type.is_list or above[0].unit != "reductions.scorer":
            raise UsageError(f"{self.flag} counts plain features under one label, so it stands alone or under --oaa")  # fmt: skip
        if self.given.get("loss_function", "logistic") not in self.losses:
            raise UsageError(f"{self.flag} needs --loss_function {' or '.join(self.losses)}")

    def _evidence(self) -> tuple[Counts, Weighing, Evidence]:
        assert self.parameters.statistics
        counts, weighing = self.parameters.statistics.counts, self.parameters.statistics.weighing
        evidence = Evidence(smoothing=self.smoothing, totals=Span(F64, counts.classes))
        _add_up(counts, weighing, evidence)
        self.parameters.weights.expect_rows(evidence.vocabulary)
        return counts, weighing, evidence


class NaiveBayes(_FromCounts):
    """Its weights come from the counts alone. The pass after the counting only scores."""

    naive_bayes = switch("Learn multinomial Naive Bayes.", kept=FIXED)

    losses, slot_size = ("logistic",), 1

    def follow_counts(self) -> None:
        _set_likelihoods(*self._evidence(), self.parameters.task, self.parameters.table)


class Nbsvm(_FromCounts):
    nbsvm = switch("Learn from presence features scaled by their Naive Bayes log-count ratio.", kept=FIXED)  # fmt: skip
    nb_pull = Option(real(0, 1e3), 1.5, "The weight of Naive Bayes in the model that --nbsvm starts from.")  # fmt: skip

    unit, losses = "optimizers.nbsvm", ("logistic", "hinge")
    takes = ("learning_rate", "decay_learning_rate")

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        if options.tfidf:
            raise UsageError("--nbsvm and --tfidf cannot be used together: each scales features")
        self.state = NbsvmState(rate=self.rate, strength=self.nb_pull)
        self.state.bias_scale, self.state.first_gradients = BIAS_SCALE, FIRST_GRADIENTS

    def attach(self, parameters: Parameters) -> None:
        """Two classes' counts are as large as the slot that they turn into, so they can use its
        memory. At -b 24, clearing a second table would take a quarter of the run.
        """
        super().attach(parameters)
        table, statistics = parameters.table, parameters.statistics
        assert statistics
        self.state.reserve(own_scales=table.width, rest_scales=table.width)
        if not table.is_frozen and not parameters.task.has_classes and not statistics.is_stored:
            statistics.counts.cells = Span(F64, over=table.weights.memory)

    def make_scratch(self, lanes: int) -> None:
        self.state.reserve(ratios=lanes)

    def set_rate(self, rate: float) -> None:
        self.state.rate = self.rate = rate

    def follow_counts(self) -> None:
        """Only once: it may use the counts up."""
        _set_ratios(*self._evidence(), self.parameters.task, self.parameters.table, self.state)

"""--naive_bayes, --nbsvm and --multinomial."""

from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.model.model import WEIGHT, Model
from pyvw_cli.reductions.rule import Rule
from pyvw_kernels.memory import F32, F64, Span
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.statistics import Counts, Evidence, Pull, Weighing
from pyvw_kernels.records.table import Block

_add_up = Kernel("statistics.bayes.add_up")
_set_likelihoods = Kernel("statistics.bayes.set_likelihoods")
_set_ratios = Kernel("statistics.bayes.set_ratios")

# Of NBSVM, chosen on validation splits: what stands for the constant's log-count ratio, and where
# a weight's summed squared gradients start, which keeps its first steps short.
BIAS_SCALE, FIRST_GRADIENTS = 0.1, 0.001


class Multinomial(Rule):
    learning = Kernel("rules.multinomial.learn")
    scoring = Kernel("statistics.softmax.score_range")

    def score(self, model: Model, batch: Batch, block: Block) -> None:
        self.scoring(model.learner, model.table, batch, block, 0, block.count)


class NaiveBayes(Multinomial):
    """Its weights come from the counts alone. The pass after the counting only scores."""

    learning = Multinomial.scoring
    slot_size, fields, saves_state, is_sparse = 1, [WEIGHT], False, False

    def follow_counts(self, model: Model) -> None:
        _set_likelihoods(*_evidence(model), model.task, model.table)

    def learn(self, model: Model, batch: Batch, block: Block, first: int, stop: int) -> int:
        self.learning(model.learner, model.table, batch, block, first, stop)
        return stop


class Nbsvm(Rule):
    learning = Kernel("rules.nbsvm.learn")
    fields, saves_state, is_sparse = [WEIGHT], False, False

    def attach(self, model: Model) -> None:
        """Two classes' counts are as large as the slot that they turn into, so they can use its
        memory. At -b 24, clearing a second table would take a quarter of the run.
        """
        assert model.statistics
        if model.is_training and not model.options.oaa and not model.statistics.is_stored:
            model.statistics.counts.cells = Span(F64, over=model.table.weights.memory)

    def follow_counts(self, model: Model) -> None:
        """Only once: it may use the counts up."""
        self._pull = pull = Pull(strength=model.options.nb_pull)
        pull.bias_scale, pull.first_gradients = BIAS_SCALE, FIRST_GRADIENTS
        pull.own_scales, pull.rest_scales = (Span(F32, model.table.width) for _ in range(2))
        _set_ratios(*_evidence(model), model.task, model.table, pull)

    def learn(self, model: Model, batch: Batch, block: Block, first: int, stop: int) -> int:
        self.learning(model.learner, model.task, model.table, batch, block, first, stop, self._pull)
        return stop


def _evidence(model: Model) -> tuple[Counts, Weighing, Evidence]:
    assert model.statistics
    counts, weighing = model.statistics.counts, model.statistics.weighing
    evidence = Evidence(smoothing=model.options.smoothing, totals=Span(F64, counts.classes))
    _add_up(counts, weighing, evidence)
    model.weights.expect_rows(evidence.vocabulary)
    return counts, weighing, evidence

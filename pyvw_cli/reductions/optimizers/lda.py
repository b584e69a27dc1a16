"""--lda: a topic model."""
# ruff: noqa: E501

import math
from typing import Any

from pyvw_cli.core import messages
from pyvw_cli.core.native.loader import Kernel
from pyvw_cli.labels.documents import NoLabel
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, FOR_RESUMING, KEPT, Option, real, whole
from pyvw_cli.reductions.optimizers.dense import DenseOptimizer
from pyvw_cli.reductions.parameters import Parameters
from pyvw_cli.reductions.reduction import Room
from pyvw_kernels.memory import F32, Span
from pyvw_kernels.records.batch import LANES
from pyvw_kernels.records.factors import LdaState
from pyvw_kernels.records.progress import Mean
from pyvw_kernels.records.stack import Instance

_randomize, _sum_topics = Kernel("optimizers.lda.randomize"), Kernel("optimizers.lda.sum_topics")
_end_pass, _apply_decay = Kernel("optimizers.lda.end_pass"), Kernel("optimizers.lda.apply_decay")

MAX_TOPICS = 1 << 16


class Lda(DenseOptimizer):
    section = "Topics"
    # fmt: off
    lda = Option(whole(1, MAX_TOPICS), 0, "Find this many topics, and predict each document's weight for each.", kept=FIXED)
    lda_alpha = Option(real(1e-9, 1e9), 0.1, "The prior of a document's topics; lower gives it fewer.", kept=KEPT)
    lda_rho = Option(real(1e-9, 1e9), 0.1, "The prior of a topic's words; lower gives it fewer.", kept=KEPT)
    lda_D = Option(real(1, 1e15), 10000.0, "The number of documents in the corpus.", kept=FOR_RESUMING)
    lda_epsilon = Option(real(0), 0.001, "Settle a document once its topics change by less than this share.")
    minibatch = Option(whole(1), 1, "Update the topics after this many documents.")
    math_mode = Option(whole(0, 2), 1, "No effect: the functions are always exact, as with vw's --math-mode 1.")
    # fmt: on

    unit, label_type, prediction_type = "optimizers.lda", NoLabel, "topics"
    takes = ("learning_rate", "power_t", "initial_t")
    ignores = (*DenseOptimizer.ignores, "l2", "decay_learning_rate")

    @classmethod
    def imply(cls, given: dict[str, Any]) -> dict[str, Any]:
        """vw learns from every document, even those that it calls held out."""
        holds_out = "holdout_period" in given or "holdout_after" in given
        return given | {"noconstant": True} | ({} if holds_out else {"holdout_off": True})

    def __init__(self, options: Options) -> None:
        topics = options.get("lda")
        super().__init__(options, topics, topics + -topics % LANES)
        self.refuse("quadratic", "raw_predictions")
        self.vw_stride, self.listed_offset = 1 << (2 * topics).bit_length(), self.lda_rho
        self.rate = min(self.rate, 1) * (not options.testonly)

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        self.state = self._new_state()

    def _new_state(self) -> LdaState:
        topics, alpha, size = self.lda, self.lda_alpha, self.slot_size
        state = LdaState(
            topics=topics,
            minibatch=self.minibatch,
            rate=self.rate,
            power_t=self.options.power_t,
            documents=self.lda_D,
            rho=self.lda_rho,
            epsilon=self.lda_epsilon,
            prior_bound=math.lgamma(alpha * topics) - topics * math.lgamma(alpha),
            alphas=Span.of(F32, [alpha] * topics + [0] * (size - topics)),
            time=self.initial_time,
        )
        rows = self.parameters.table.row_count + 1  # of which only those in use take memory
        state.reserve(row_log_decays=rows, entries=rows, entry_rows=rows, word_of_entry=rows)
        state.reserve(betas=rows * size, statistics=rows * size * (not self.options.testonly))
        state.reserve(totals=size, log_norms=size, gammas=size, thetas=size, sums=size)
        return state

    def fill_state(self) -> None:
        _randomize(self.state, self.parameters.table, self.vw_stride)

    def start(self) -> None:
        if self.options.learning_rate > 1 and not self.options.testonly:
            messages.warn("--lda takes a learning rate of at most 1, and uses that")
        _sum_topics(self.state, self.parameters.table)

    def make_state(self) -> LdaState:
        if not self.options.testonly:
            return self.state
        state = self._new_state()
        state.log_norms = self.state.log_norms
        return state

    def reserve(self, state: LdaState, ec: Instance, room: Room) -> tuple[Instance, Room]:
        words = room.lanes + 2 * LANES
        state.reserve(words=words, counts=words, likelihoods=words)
        return ec, room

    def end_pass(self, holdout: Mean | None) -> bool:
        _end_pass(self.state, self.parameters.table)
        return False

    def settle(self) -> None:
        _apply_decay(self.state, self.parameters.table)

"""Scores of classes that compete: each becomes the log-odds of its softmax probability.

Log-odds are what the rest of the trainer takes a class's score to be, so the logistic link, the
logistic loss and --probabilities all give the softmax's figures.
"""

import math

from pyvw_kernels.lang.core import export, f64, inline
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.learning import Learner
from pyvw_kernels.records.table import Block, Table
from pyvw_kernels.scoring import score


@export
def score_range(
    learner: Learner, table: Table, batch: Batch, block: Block, first: int, stop: int
) -> None:
    for index in range(first, stop):
        score_softly(learner, table, block, index, batch.examples[block.first + index].initial)


@inline
def score_softly(learner: Learner, table: Table, block: Block, index: int, initial: float) -> None:
    score(learner, table, block, index, initial)
    if table.width == 1:
        return
    scores, start, stop = block.scores, index * table.width, (index + 1) * table.width
    best = start
    for at in range(start, stop):
        best = at if scores[at] > scores[best] else best
    highest, second = f64(scores[best]), -math.inf
    for at in range(start, stop):
        second = second if at == best else max(second, scores[at])
    # Summed apart from the best class, the others keep their precision when it is far ahead.
    others = 0.0
    for at in range(start, stop):
        others += 0.0 if at == best else math.exp(scores[at] - second)
    total = 1 + others * math.exp(second - highest)
    for at in range(start, stop):
        if at != best:
            gap = scores[at] - highest
            scores[at] = gap - math.log(total - math.exp(gap))
    scores[best] = highest - second - math.log(others)

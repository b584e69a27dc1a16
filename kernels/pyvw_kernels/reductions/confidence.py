"""Confidence: the weight of contrary evidence that would flip a prediction's sign.

The prediction lists its score, and then that.
"""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.records.batch import UNLABELLED
from pyvw_kernels.records.ensembles import SignConfidenceState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack


@export
def predict(state: SignConfidenceState, ec: Instance) -> None:
    _measure(state, ec, False)


@export
def learn(state: SignConfidenceState, ec: Instance) -> None:
    _measure(state, ec, True)


@inline
def _measure(state: SignConfidenceState, ec: Instance, learns: bool) -> None:
    ec.prediction = 0  # vw takes a labelled example's gradient there
    if ec.batch.examples[ec.block.first + ec.source].role == UNLABELLED:
        stack.predict(state.base, ec, 0)
        ec.label = -1 if ec.prediction > 0 else 1
    sensitivity = stack.sensitivity(state.base, ec, 0)
    if learns:
        stack.learn(state.base, ec, 0)
    else:
        stack.predict(state.base, ec, 0)
    if state.is_after_learning:
        sensitivity = stack.sensitivity(state.base, ec, 0)
    ec.count, ec.scores[0], ec.scores[1] = 2, ec.score, abs(ec.prediction) / sensitivity
    ec.score = ec.prediction  # on which the loss is measured

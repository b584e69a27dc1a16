"""From scores to answers, and how good those are."""

import numpy as np

from pyvw_cli.tools.evaluation import metrics
from pyvw_cli.tools.evaluation.metrics import Evaluation
from pyvw_cli.tools.fitting.inputs.target import FitTarget


def decide(target: FitTarget, scores: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Answers in the form of `FitTarget.read`. The offsets are thresholds or log class weights."""
    shifted = scores + offsets
    if target.task == "regression":
        return shifted[:, 0].astype(np.float64) * target.deviation + target.mean
    if target.task == "multiclass":
        return shifted.argmax(axis=1)
    return shifted > 0 if target.task == "multilabel" else (shifted[:, 0] > 0).astype(np.int32)


def evaluate(
    target: FitTarget,
    scores: np.ndarray,
    offsets: np.ndarray,
    truths: np.ndarray,
    importance: np.ndarray,
    others: tuple[str, ...] = (),
    beta: float | None = None,
) -> Evaluation:
    """`others` are the classes among the truths that the model lacks."""
    answers = decide(target, scores, offsets)
    if target.task == "regression":
        return metrics.regression(truths, answers, importance)
    if target.task == "multilabel":
        sets = (metrics.ClassSets(*np.nonzero(lists)) for lists in (truths, answers))
        return metrics.multilabel(next(sets), next(sets), len(truths))
    chances = target.expected(scores.astype(np.float64))
    if target.task == "binary":
        threshold = float(target.expected(-offsets.astype(np.float64))[0])
        return metrics.binary(
            truths == 1,
            chances[:, 0],
            importance,
            scale="probabilities",
            threshold=threshold,
            beta=beta,
            names=target.classes,
        )
    own = chances[np.arange(len(truths)), truths.clip(max=target.outputs - 1)]
    return metrics.multiclass(
        truths,
        answers,
        [*target.classes, *others],
        importance,
        truth_probabilities=own * (truths < target.outputs),
        beta=beta,
    )

"""The online loop that every update rule shares: score an example, then learn from it."""

from collections.abc import Callable

from pyvw_kernels.classes.targets import score_class, score_short_list, set_targets
from pyvw_kernels.lang.core import f32, inline
from pyvw_kernels.lessons import Lesson
from pyvw_kernels.records.batch import LABELLED, Batch
from pyvw_kernels.records.learning import (
    LEAST_CONTRACTION,
    MOST_GRAVITY,
    ONE_AGAINST_ALL,
    Learner,
    Task,
)
from pyvw_kernels.records.table import Block, Table
from pyvw_kernels.scoring import clipped, score

Update = Callable[[Learner, Task, Lesson], None]


@inline
def _nothing(
    _learner: Learner, _task: Task, _table: Table, _block: Block, _index: int, _weight: float
) -> None:
    pass


def online_learner(
    update: Update, score: Callable[..., None] = score, finish: Callable[..., None] = _nothing
) -> Callable[..., int]:
    """`update` is called for each class that an example teaches, and then `finish` once."""

    def learn(
        learner: Learner,
        task: Task,
        table: Table,
        batch: Batch,
        block: Block,
        first: int,
        stop: int,
    ) -> int:
        """Learn from the block's examples in this range. Gives the index to go on from.

        It returns early when the lazy penalties must be applied, to keep their precision.
        """
        has_classes, has_lists = task.kind >= ONE_AGAINST_ALL, task.kind > ONE_AGAINST_ALL
        for index in range(first, stop):
            example = batch.examples[block.first + index]
            label, weight, is_labelled = example.label, example.weight, example.role == LABELLED
            before, outcome = (learner.lowest, learner.highest), block.outcomes[index]
            if is_labelled and not has_classes:
                _widen_range(learner, label, label)
            if not (has_lists and score_short_list(learner, task, table, batch, block, index)):
                score(learner, table, block, index, example.initial)
            outcome.initial = example.initial
            outcome.forecast = clipped(block.scores[index], before[0], before[1])
            if not is_labelled:
                continue
            lowest, highest = learner.lowest, learner.highest
            steps = task.classes if weight > 0 else 0
            if has_lists:
                steps = set_targets(learner, task, batch, block.first + index)
            right_slot = int(label) - task.first_class
            for step in range(steps):
                if has_lists:
                    slot, target = learner.targets[step].slot, learner.targets[step].value
                    prediction = _predict_in_turn(learner, task, table, block, index, slot, target)
                else:
                    slot = step
                    prediction = clipped(block.scores[index * task.classes + slot], lowest, highest)
                    target = f32(1 if slot == right_slot else -1) if has_classes else label
                    _widen_range(learner, target, target)
                update(learner, task, Lesson(table, block, index, slot, prediction, target, weight))
            finish(learner, task, table, block, index, weight)
            learner.time += weight
            if learner.contraction < LEAST_CONTRACTION or learner.gravity > MOST_GRAVITY:
                return index + 1
        return stop

    return learn


def with_usual_case(loop: Callable[..., int], is_usual: Callable[..., bool]) -> Callable[..., int]:
    """The usual case gets a copy of the loop, in which the compiler knows what `is_usual` tests."""
    loop = inline(loop)

    def learn(
        learner: Learner,
        task: Task,
        table: Table,
        batch: Batch,
        block: Block,
        first: int,
        stop: int,
    ) -> int:
        if is_usual(learner, task, table):
            return loop(learner, task, table, batch, block, first, stop)
        return loop(learner, task, table, batch, block, first, stop)

    return learn


@inline
def rescored(learner: Learner, task: Task, lesson: Lesson, dot: float) -> float:
    """The prediction of a rule that makes its weights afresh. It is judged, but for --oaa."""
    if task.kind != ONE_AGAINST_ALL:
        dot += lesson.block.outcomes[lesson.example].initial
        lesson.block.scores[lesson.example * task.classes + lesson.slot] = dot
    return clipped(dot, learner.lowest, learner.highest)


@inline
def _predict_in_turn(
    learner: Learner, task: Task, table: Table, block: Block, index: int, slot: int, target: float
) -> float:
    """vw scores a list's classes one by one, under the range and penalties of those before."""
    _widen_range(learner, target, target)
    if learner.gravity != 0 or learner.contraction != 1:
        score_class(learner, table, block, index, slot)
    block.outcomes[index].lowest, block.outcomes[index].highest = learner.lowest, learner.highest
    return clipped(block.scores[index * task.classes + slot], learner.lowest, learner.highest)


@inline
def _widen_range(learner: Learner, low: float, high: float) -> None:
    if not learner.lowest_is_fixed:
        learner.lowest = min(learner.lowest, low)
    if not learner.highest_is_fixed:
        learner.highest = max(learner.highest, high)

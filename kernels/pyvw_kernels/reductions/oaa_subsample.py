"""One against some: the right class learns, and a few wrong ones stand in for the rest."""

from pyvw_kernels.lang.core import export, f32
from pyvw_kernels.memory import U32, Span
from pyvw_kernels.records.class_trees import SubsampleState
from pyvw_kernels.records.stack import Instance, SharedData
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.oaa import choose_class
from pyvw_kernels.weights.randomness import draw


@export
def shuffle(shared: SharedData, order: Span[U32]) -> None:
    for at in range(len(order)):
        other = min(at + int(draw(shared) * f32(len(order) - at)), len(order) - 1)
        order[at], order[other] = order[other], order[at]


@export
def predict(sample: SubsampleState, ec: Instance) -> None:
    stack.multipredict(sample.base, ec, sample.oaa.targets)
    choose_class(sample.oaa, ec)


@export
def learn(sample: SubsampleState, ec: Instance) -> None:
    classes, right = len(sample.order), int(ec.label) - sample.oaa.task.first_class
    ec.label = 1
    stack.learn(sample.base, ec, right)
    weight, remaining = ec.weight, sample.negatives
    ec.weight *= f32(classes) / f32(sample.negatives)
    while remaining:
        problem = sample.order[sample.position[0]]
        sample.position[0] = (sample.position[0] + 1) % classes
        if problem != right:
            ec.label = -1
            stack.learn(sample.base, ec, problem)
            remaining -= 1
    ec.weight = weight

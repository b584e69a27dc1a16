"""Scores and teaches an ensemble's members. Where it can, one pass over the features scores all."""

from pyvw_kernels.labels.evaluation import linked
from pyvw_kernels.lang.core import inline
from pyvw_kernels.records.ensembles import Members
from pyvw_kernels.records.stack import Instance, Link
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.scorer import widen


@inline
def score_all(base: Link, members: Members, ec: Instance) -> None:
    ec.lowest, ec.highest = members.shared.lowest, members.shared.highest
    stack.multipredict(base, ec, members.targets)


@inline
def margin_of(members: Members, ec: Instance, member: int) -> float:
    return stack.in_range(ec, members.targets.scores[member])


@inline
def output_of(members: Members, ec: Instance, member: int) -> float:
    return linked(members.task, margin_of(members, ec, member))


@inline
def learn_member(base: Link, members: Members, ec: Instance, member: int, weight: float) -> None:
    """If the members are separable, `score_all` must have come first."""
    given, ec.weight = ec.weight, weight
    if members.is_separable:
        widen(members.shared, ec.label)
        ec.lowest, ec.highest = members.shared.lowest, members.shared.highest
        ec.prediction = margin_of(members, ec, member)
        stack.update(base, ec, member)
    else:
        stack.learn(base, ec, member)
        is_first = stack.in_range(ec, ec.score) == ec.prediction  # --lrq learns twice
        members.targets.scores[member] = ec.score if is_first else ec.prediction
    ec.weight = given

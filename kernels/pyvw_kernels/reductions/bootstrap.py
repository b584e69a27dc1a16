"""The online bootstrap (Oza and Russell, 2001): each member weighs an example by a Poisson draw.

As an output, the prediction lists its own score and then the members'.
"""

import math

from pyvw_kernels.lang.core import export, f32, inline
from pyvw_kernels.records.ensembles import BootstrapState, Members
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions.members import learn_member, margin_of, output_of, score_all
from pyvw_kernels.weights.randomness import draw
from pyvw_kernels.weights.variates import draw_poisson


@export
def predict(bootstrap: BootstrapState, ec: Instance) -> None:
    members = bootstrap.members
    score_all(bootstrap.base, members, ec)
    for _ in range(0 if ec.table.is_frozen else members.targets.problems):
        draw(members.shared)  # as vw does
    _combine(bootstrap, ec)


@export
def learn(bootstrap: BootstrapState, ec: Instance) -> None:
    members = bootstrap.members
    if members.is_separable:
        score_all(bootstrap.base, members, ec)
    for member in range(members.targets.problems):
        copies = draw_poisson(members.shared)
        learn_member(bootstrap.base, members, ec, member, ec.weight * f32(copies))
    _combine(bootstrap, ec)


@inline
def _combine(bootstrap: BootstrapState, ec: Instance) -> None:
    members, total, count = bootstrap.members, 0.0, bootstrap.members.targets.problems
    for member in range(count):
        total += margin_of(members, ec, member)
    is_voted = bootstrap.votes and not math.isnan(total)
    ec.score = ec.prediction = _vote(members, ec) if is_voted else f32(total) / f32(count)
    if members.is_output:
        ec.count, ec.scores[0] = count + 1, ec.score
        for member in range(count):
            ec.scores[member + 1] = members.targets.scores[member]


@inline
def _vote(members: Members, ec: Instance) -> float:
    """The commonest rounded prediction. Ties go as in vw: to the least, or by Boyer and Moore."""
    votes, count = members.targets.items, members.targets.problems
    leader, lead = f32(0), 0
    for member in range(count):
        votes[member].label = vote = f32(math.floor(output_of(members, ec, member) + 0.5))
        leader = leader if lead else vote
        lead += 1 if vote == leader else -1
    best, most, kinds = leader, 1, 0
    for member in range(count):
        vote, same, is_first = votes[member].label, 0, True
        for other in range(count):
            same += votes[other].label == vote
            is_first &= other >= member or votes[other].label != vote
        kinds += is_first
        if same > most or (same == most > 1 and vote < best):
            best, most = vote, same
    return best if kinds > 2 else leader

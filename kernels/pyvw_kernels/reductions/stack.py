"""The calls that a layer makes on its base. `problem` picks one of the base's copies."""

from pyvw_kernels.lang.core import call, inline
from pyvw_kernels.optimizers.linear import clipped
from pyvw_kernels.records.stack import Instance, Line, Link, Method, Target, Targets

_SHORT_LIST = 8  # with this many problems for each target, scoring them singly is faster


@inline
def _call_at(method: Method, ec: Instance, offset: int) -> None:
    ec.offset += offset
    call(method.code, method.state, (ec,))
    ec.offset -= offset


@inline
def predict(base: Link, ec: Instance, problem: int) -> None:
    _call_at(base.predict, ec, problem * base.step)


@inline
def learn(base: Link, ec: Instance, problem: int) -> None:
    _call_at(base.learn, ec, problem * base.step)


@inline
def update(base: Link, ec: Instance, problem: int) -> None:
    """Learn, given that `ec.prediction` is the base's own."""
    _call_at(base.update, ec, problem * base.step)


@inline
def sensitivity(base: Link, ec: Instance, problem: int) -> float:
    """How far learning from the example would move its prediction, for each unit of weight."""
    _call_at(base.sensitivity, ec, problem * base.step)
    return ec.sensitivity


@inline
def select(ec: Instance, line: Line) -> None:
    """Make this line of the event the example at hand."""
    ec.line = ec.source = line.index


@inline
def predict_lines(base: Link, ec: Instance) -> None:
    """Set the score of each of the event's lines."""
    if base.predict_lines.code:
        _call_at(base.predict_lines, ec, 0)
        return
    for at in range(ec.line_count):
        select(ec, ec.lines[at])
        predict(base, ec, 0)
        ec.lines[at].score = ec.score


@inline
def multipredict(base: Link, ec: Instance, targets: Targets) -> None:
    """Set `targets.scores`."""
    if base.multipredict.code:
        call(base.multipredict.code, base.multipredict.state, (ec, targets))
        return
    for problem in range(targets.problems):
        predict(base, ec, problem)
        targets.scores[problem] = ec.score


@inline
def predict_targets(base: Link, ec: Instance, targets: Targets) -> None:
    """Set each target's score."""
    is_short = targets.count * _SHORT_LIST <= targets.problems or not base.multipredict.code
    if not is_short:
        multipredict(base, ec, targets)
    for at in range(targets.count):
        target = targets.items[at]
        if is_short:
            predict(base, ec, target.problem)
        target.score = ec.score if is_short else targets.scores[target.problem]


@inline
def multiupdate(base: Link, ec: Instance, targets: Targets) -> None:
    """Update each target's problem from the target's prediction."""
    if base.multiupdate.code:
        call(base.multiupdate.code, base.multiupdate.state, (ec, targets))
        return
    for at in range(targets.count):
        ec.label, ec.prediction = targets.items[at].label, targets.items[at].prediction
        update(base, ec, targets.items[at].problem)


@inline
def multilearn(base: Link, ec: Instance, targets: Targets) -> None:
    """Learn each target in turn, and set its score and prediction."""
    if base.multilearn.code:
        call(base.multilearn.code, base.multilearn.state, (ec, targets))
        return
    for at in range(targets.count):
        target = targets.items[at]
        ec.label = target.label
        learn(base, ec, target.problem)
        target.score, target.prediction = ec.score, ec.prediction


@inline
def add_target(targets: Targets, problem: int, label: float) -> Target:
    target = targets.items[targets.count]
    target.problem, target.label = problem, label
    targets.count += 1
    return target


@inline
def in_range(ec: Instance, score: float) -> float:
    return clipped(score, ec.lowest, ec.highest)

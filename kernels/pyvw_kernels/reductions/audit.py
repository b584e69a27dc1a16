"""Tells the driver of each score that the optimizer makes, as vw's --audit does."""

from pyvw_kernels.lang.core import call, export, inline, routine
from pyvw_kernels.readable.digits import put_fixed
from pyvw_kernels.records.audit import AuditState
from pyvw_kernels.records.stack import Instance, Method, Targets
from pyvw_kernels.reductions import stack


@export
def predict(audit: AuditState, ec: Instance) -> None:
    stack.predict(audit.base, ec, 0)
    _report(audit, ec, ec.score)


@export
def multipredict(audit: AuditState, ec: Instance, targets: Targets) -> None:
    """Where the layer above has listed targets, only those matter to it."""
    stack.multipredict(audit.base, ec, targets)
    for at in range(targets.count or targets.problems):
        problem = targets.items[at].problem if targets.count else at
        ec.offset += problem
        _report(audit, ec, targets.scores[problem])
        ec.offset -= problem


@export
def predict_lines(audit: AuditState, ec: Instance) -> None:
    stack.predict_lines(audit.base, ec)
    for at in range(ec.line_count):
        stack.select(ec, ec.lines[at])
        _report(audit, ec, ec.lines[at].score)


@export
def learn(audit: AuditState, ec: Instance) -> None:
    if not audit.renews_weights:
        _tell(audit.note, ec)
    stack.learn(audit.base, ec, 0)
    _report(audit, ec, ec.score)


@export
def update(audit: AuditState, ec: Instance) -> None:
    if audit.update_scores:
        learn(audit, ec)
    else:
        stack.update(audit.base, ec, 0)


@routine
def _report(audit: AuditState, ec: Instance, score: float) -> None:
    audit.score_size = put_fixed(audit.score, 0, stack.in_range(ec, score))
    _tell(audit.show, ec)


@inline
def _tell(method: Method, ec: Instance) -> None:
    call(method.code, method.state, (ec,))

"""Takes one request from its text to its reply in one call, through the units of a batch run.

Whatever is unusual or wrong, it leaves to the driver.
"""

from pyvw_kernels.lang.calls import call_each
from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.parsing.characters import LF
from pyvw_kernels.records.batch import FOLLOWING, LABELLED
from pyvw_kernels.records.parsing import NO_FAULT
from pyvw_kernels.records.progress import VALID
from pyvw_kernels.records.serving import ANSWERED, DECLINED, NEEDS_FOLLOW_UP, Chain
from pyvw_kernels.records.stack import MAX_GRAVITY, MIN_CONTRACTION
from pyvw_kernels.serving.undo import count_overflows, remember, restore


@export
def answer(chain: Chain, request: Span[U8]) -> None:
    chain.status = DECLINED
    if not (_parse(chain, request) and _is_usual(chain) and _prepare(chain)):
        return
    count, validation, shared = chain.batch.count, chain.validation, chain.shared
    conventions = validation.saw_zero + validation.saw_signed
    call_each(chain.validate, count)
    if validation.stop != VALID or not _run(chain, count):
        return
    call_each(chain.evaluate, count)
    chain.reply_size = call_each(chain.format, count)
    is_due = (shared.contraction < MIN_CONTRACTION) | (shared.gravity > MAX_GRAVITY)
    is_due |= validation.saw_zero + validation.saw_signed != conventions
    is_due |= (chain.stats.row_is_due | chain.stats.not_a_number) != 0
    chain.status = NEEDS_FOLLOW_UP if is_due else ANSWERED


@inline
def _parse(chain: Chain, request: Span[U8]) -> bool:
    size = len(request)
    if size >= chain.max_bytes:
        return False
    for at in range(size):
        chain.text[at] = request[at]
    chain.text[size] = LF
    call_each(chain.parse, size + 1)
    lines = chain.parsed.count
    chain.batch.count, chain.batch.line_count = lines, chain.parsed.line_count
    return chain.parser.fault == NO_FAULT and 0 < lines <= chain.max_lines


@inline
def _is_usual(chain: Chain) -> bool:
    """Whether it is one event, and tells nothing new of namespaces or labels."""
    batch, surprises = chain.batch, 0
    for line in range(1, batch.count):
        surprises += batch.examples[line].role != FOLLOWING
    for at in range(len(chain.unmet_namespaces)):
        surprises += batch.namespaces[chain.unmet_namespaces[at]] != 0
    if chain.is_unsettled and not surprises:
        scanned = chain.scanned
        scanned.has_zero = scanned.has_negative = scanned.has_last_class = 0
        scanned.has_positive = chain.seen.has_positive
        call_each(chain.scan_labels, 0)
        if scanned.has_zero | scanned.has_negative | scanned.has_last_class | chain.seen.has_zero:
            return False
        chain.seen.has_positive = scanned.has_positive
    return not surprises


@inline
def _prepare(chain: Chain) -> bool:
    count = chain.batch.count
    call_each(chain.expand, count)
    if chain.features.count < count:
        return False
    call_each(chain.place, count)
    return chain.block.longest <= chain.max_lanes


@inline
def _run(chain: Chain, count: int) -> bool:
    undo, block = chain.undo, chain.block
    if not chain.learns:
        call_each(chain.run, count)
        return True
    if block.starts[count] * undo.lane_size <= len(undo.old_rows):
        remember(undo, block, 0, count)
        call_each(chain.run, count)
        if not count_overflows(undo, block, 0, count):
            return True
        restore(undo, block, 0, count)
        for at in range(count * block.score_stride):
            block.scores[at] = 0
    chain.validation.position -= 1
    chain.validation.labelled -= chain.batch.examples[0].role == LABELLED
    return False

"""Lets only the weights change that a mask allows."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.reductions import MaskState
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.made import add_features, begin, learn_made


@export
def learn(mask: MaskState, ec: Instance) -> None:
    allowed = mask.allowed
    stack.predict(mask.base, ec, 0)
    _drop_masked(mask, ec)
    if mask.base.update.code != mask.base.learn.code:
        stack.update(mask.base, allowed, 0)
        return
    # This optimizer scores the example again, so it is given what the rest would have added.
    stack.predict(mask.base, allowed, 0)
    allowed.initial += ec.score - allowed.score
    learn_made(mask.base, allowed, ec)


@export
def update(mask: MaskState, ec: Instance) -> None:
    if mask.base.update.code == mask.base.learn.code:
        learn(mask, ec)
    else:
        _drop_masked(mask, ec)
        stack.update(mask.base, mask.allowed, 0)


@inline
def _drop_masked(mask: MaskState, ec: Instance) -> None:
    begin(mask.allowed, ec)
    add_features(mask.allowed, ec, ONE)
    block = mask.allowed.block
    for at in range(block.starts[1]):
        if not mask.mask[block.rows[at]]:
            block.rows[at], block.values[at] = mask.allowed.table.padding, 0

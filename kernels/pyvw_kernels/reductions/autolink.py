"""Learns a polynomial link: the powers of a first prediction are features of a second."""

from pyvw_kernels.lang.core import export, inline
from pyvw_kernels.optimizers.losses import ONE
from pyvw_kernels.records.stack import Instance
from pyvw_kernels.records.wrappers import AutolinkState
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.made import add_blank, add_features, begin, learn_made, predict_made


@export
def predict(autolink: AutolinkState, ec: Instance) -> None:
    predict_made(autolink.base, _with_powers(autolink, ec), ec)


@export
def learn(autolink: AutolinkState, ec: Instance) -> None:
    learn_made(autolink.base, _with_powers(autolink, ec), ec)


@inline
def _with_powers(autolink: AutolinkState, ec: Instance) -> Instance:
    made, power = autolink.made, ONE
    stack.predict(autolink.base, ec, 0)
    begin(made, ec)
    add_features(made, ec, ONE)
    first = add_blank(made, autolink.degree)
    for at in range(autolink.degree):
        power *= ec.prediction
        if power != 0:
            made.block.rows[first + at] = autolink.cells[ec.offset + at]
            made.block.values[first + at] = power
    return made

"""A network with one hidden layer of tanh units, as vw trains it.

Each hidden unit is one of the base's problems, which learns by squared loss toward the value that
would have made the output better. The output is one more, with weights at fixed places.
"""

from pyvw_kernels.lang.core import export, f32, inline, routine
from pyvw_kernels.lang.lanes import LN2, as_floats, integers
from pyvw_kernels.lang.vectors import lane, sqrt
from pyvw_kernels.optimizers.linear import clipped, weight_at
from pyvw_kernels.optimizers.losses import ONE, TWO, ZERO, first_derivative
from pyvw_kernels.records.learning import SQUARED
from pyvw_kernels.records.reductions import NetworkState
from pyvw_kernels.records.stack import Instance, Targets
from pyvw_kernels.reductions import stack
from pyvw_kernels.reductions.made import add_blank, add_features, begin, predict_made
from pyvw_kernels.weights.randomness import advanced, draw, uniform

_LIMIT = f32(3)  # of a hidden unit, before tanh
_HALF = f32(0.5)


@export
def predict(nn: NetworkState, ec: Instance) -> None:
    _score_units(nn, ec, False)
    _predict_output(nn, ec)


@export
def predict_tasks(nn: NetworkState, ec: Instance, targets: Targets) -> None:
    """For networks that share their hidden layer."""
    _score_units(nn, ec, False)
    offset = ec.offset
    for task in range(targets.problems):
        _predict_output(nn, ec)
        targets.scores[task] = ec.score
        ec.offset += nn.units + 1
    ec.offset = offset


@export
def learn(nn: NetworkState, ec: Instance) -> None:
    drops = len(nn.dropout_state) > 0
    _score_units(nn, ec, drops)
    _backpropagate(nn, ec)
    made = nn.layer.score, nn.layer.prediction
    if drops:
        for unit in range(nn.units):
            nn.scales[unit] = TWO - nn.scales[unit]
        _backpropagate(nn, ec)
    ec.score, ec.prediction = made


@inline
def _predict_output(nn: NetworkState, ec: Instance) -> None:
    _make_layer(nn, ec)
    predict_made(nn.base, nn.layer, ec)


@routine
def _backpropagate(nn: NetworkState, ec: Instance) -> None:
    layer, first = nn.layer, _make_layer(nn, ec)
    stack.learn(nn.base, layer, 0)
    error = first_derivative(ec.loss, layer.prediction, ec.label)
    given, hidden_offset = (ec.label, ec.loss.kind, ec.lowest, ec.highest), _hidden_offset(nn, ec)
    ec.loss.kind, ec.lowest, ec.highest = SQUARED, -_LIMIT, _LIMIT
    for unit in range(nn.units if error else 0):
        hidden, scale = nn.hidden.scores[unit], nn.scales[unit]
        activation = layer.block.values[first + unit] / max(scale, ONE)
        if scale:
            _show_read(nn, ec, ec.offset + nn.units, nn.outputs[ec.offset + unit], _LIMIT)
        onward = _limited(weight_at(nn.shared, layer.table, layer.block.rows[first + unit]))
        derivative = scale * (ONE - activation * activation)
        ec.label, ec.prediction = _limited(hidden - _HALF * onward * error * derivative), hidden
        if ec.label != hidden:
            stack.update(nn.base, ec, hidden_offset + unit)
    ec.label, ec.loss.kind, ec.lowest, ec.highest = given


@inline
def _hidden_offset(nn: NetworkState, ec: Instance) -> int:
    """From the network's own copies of the weights to those of its hidden units."""
    return -ec.offset if nn.multitask else 0


@routine
def _score_units(nn: NetworkState, ec: Instance, drops: bool) -> None:
    offset = ec.offset
    ec.offset += _hidden_offset(nn, ec)
    for unit in range(nn.units if nn.shows_reads else 0):
        _show_read(nn, ec, ec.offset + unit, _bias_cell(nn, ec, unit), _LIMIT)
    if not ec.table.is_frozen:
        _seed_biases(nn, ec)
    given, ec.lowest, ec.highest = (ec.lowest, ec.highest), -_LIMIT, _LIMIT
    stack.multipredict(nn.base, ec, nn.hidden)
    ec.lowest, ec.highest = given
    ec.offset = offset
    for unit in range(nn.units):
        nn.hidden.scores[unit], nn.scales[unit] = _limited(nn.hidden.scores[unit]), ONE
    for unit in range(nn.units if drops else 0):
        nn.dropout_state[0] = advanced(nn.dropout_state[0])
        nn.scales[unit] = ZERO if uniform(nn.dropout_state[0]) < _HALF else TWO


@routine
def _make_layer(nn: NetworkState, ec: Instance) -> int:
    """Make `nn.layer` the output's example. Returns where its activations start."""
    layer = nn.layer
    _seed_outputs(nn, ec)
    ec.offset += nn.units
    begin(layer, ec)
    if nn.inpass:
        add_features(layer, ec, ONE)
    ec.offset -= nn.units
    count = nn.units + (not nn.inpass)  # the example's own constant is then the output's bias
    first = add_blank(layer, count)
    for unit in range(count):
        layer.block.rows[first + unit] = nn.outputs[ec.offset + unit]
        layer.block.values[first + unit] = ONE
    for unit in range(nn.units):
        layer.block.values[first + unit] = nn.scales[unit] * _tanh(nn.hidden.scores[unit])
    return first


@inline
def _limited(score: float) -> float:
    return clipped(score, -_LIMIT, _LIMIT)


@inline
def _tanh(hidden: float) -> float:
    """By Mineiro's fast power of two. A model's weights have learned its errors of about 1e-4."""
    power = f32(-2 / LN2) * hidden
    fraction = power - f32(int(power)) + f32(power < 0)
    exponent = power + f32(121.2740575) + f32(27.7280233) / (f32(4.84252568) - fraction)
    exponent -= f32(1.49012907) * fraction
    return f32(2) / (ONE + lane(as_floats(integers(int(exponent * f32(1 << 23)))), 0)) - ONE


@inline
def _seed_biases(nn: NetworkState, ec: Instance) -> None:
    """vw seeds its hidden biases at places that no example reads.

    That draws random numbers and moves the normalizers, so its results depend on it.
    """
    for unit in range(nn.units):
        # Without a constant feature, vw tries again for each example.
        cell = _bias_cell(nn, ec, unit)
        if cell < 0 or weight_at(nn.shared, nn.bias.table, cell) == 0:
            _make_probe(nn.bias, ec, ec.offset + unit, cell, _LIMIT)
            nn.bias.label = draw(nn.shared) - _HALF
            stack.learn(nn.base, nn.bias, 0)


@inline
def _bias_cell(nn: NetworkState, ec: Instance, unit: int) -> int:
    return nn.biases[ec.offset + unit] if len(nn.biases) else -1


@inline
def _seed_outputs(nn: NetworkState, ec: Instance) -> None:
    """Step each output weight that is zero toward a random value, so that the units differ."""
    for unit in range(nn.units):
        cell, offset = nn.outputs[ec.offset + unit], ec.offset + nn.units
        _show_read(nn, ec, offset, cell, ONE)
        if not ec.table.is_frozen and weight_at(nn.shared, nn.layer.table, cell) == 0:
            _make_probe(nn.probe, ec, offset, cell, ONE)
            nn.probe.label = (draw(nn.shared) - _HALF) / sqrt(f32(nn.units))
            stack.update(nn.base, nn.probe, 0)


@inline
def _show_read(nn: NetworkState, ec: Instance, offset: int, cell: int, limit: float) -> None:
    if nn.shows_reads:
        _make_probe(nn.probe, ec, offset, cell, limit)
        stack.predict(nn.base, nn.probe, 0)


@routine
def _make_probe(made: Instance, ec: Instance, offset: int, cell: int, limit: float) -> None:
    """An example with only this cell, if there is one."""
    begin(made, ec)
    made.offset = made.origin = offset
    add_blank(made, 1)
    if cell >= 0:
        made.block.rows[0], made.block.values[0] = cell, 1
    made.loss.kind, made.lowest, made.highest = SQUARED, -limit, limit
    made.weight, made.initial, made.prediction = ONE, ZERO, ZERO

"""--normal_weights and --truncated_normal_weights. As in vw, a weight's index is its seed."""

import math

from pyvw_kernels.lang.core import export, f32, f64, inline
from pyvw_kernels.lang.vectors import nearest_whole
from pyvw_kernels.records.table import Table
from pyvw_kernels.weights.randomness import advanced, uniform
from pyvw_kernels.weights.table import place_of


@inline
def _normal(state: int) -> float:
    """Marsaglia's polar method."""
    while True:
        first = advanced(state)
        state = advanced(first)
        x, y = f32(2) * uniform(first) - f32(1), f32(2) * uniform(state) - f32(1)
        square = x * x + y * y
        if 0 < square < 1:
            return x * math.sqrt(f32(-2) * math.log(square) / square)


@export
def draw(table: Table, vw_stride: int, truncates: int) -> None:
    """Truncating wraps a weight that is beyond two standard deviations back toward zero."""
    total, squares, count = 0.0, 0.0, table.row_count << table.width_bits
    for index in range(count if truncates else 0):
        weight = f64(_normal(index * vw_stride))
        total, squares = total + weight, squares + weight * weight
    limit = 2 * math.sqrt(squares / count - (total / count) ** 2)
    for row in range(table.row_count):
        start = place_of(table, row) * table.row_size
        for slot in range(table.width):
            weight = f64(_normal((row << table.width_bits | slot) * vw_stride))
            if truncates and abs(weight) > limit:
                weight -= limit * nearest_whole(weight / limit)
            table.weights[start + slot * table.slot_step] = weight

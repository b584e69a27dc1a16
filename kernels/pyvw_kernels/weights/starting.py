"""Sets weights before learning starts."""

from pyvw_kernels.lang.core import export, f32
from pyvw_kernels.memory import U8, Span
from pyvw_kernels.records.table import Table
from pyvw_kernels.weights.randomness import advanced, uniform
from pyvw_kernels.weights.table import place_of, start_of


@export
def find_cell(table: Table, index: int) -> int:
    """Which of all the table's slots holds the weight that vw has at this index."""
    row = (index >> table.width_bits) & (table.row_count - 1)
    return place_of(table, row) * table.width + (index & ((1 << table.width_bits) - 1))


@export
def randomize(table: Table, state: int) -> int:
    """Draw every weight from -0.5 to 0.5. Returns the generator's state after that."""
    for row in range(table.row_count):
        start = place_of(table, row) * table.row_size
        for slot in range(1 << table.width_bits):
            state = advanced(state)
            if slot < table.width:
                table.weights[start + slot * table.slot_step] = uniform(state) - f32(0.5)
    return state


@export
def copy_mask(source: Table, table: Table, mask: Span[U8], copies_weights: int) -> None:
    """Mark the cells of `table` whose weights in `source`, which has its shape, are not zero."""
    for row in range(source.row_count):
        if source.touched[row >> source.page_bits]:
            start = start_of(source, row)
            for slot in range(source.width):
                weight = source.weights[start + slot * source.slot_step]
                if weight != 0:
                    cell = place_of(table, row) * table.width + slot
                    mask[cell] = 1
                    if copies_weights:
                        table.weights[cell * table.slot_size] = weight

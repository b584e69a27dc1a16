"""Finds single weights by vw's indices and hashes."""

import math

import mmh3

from pyvw_cli.model.model import Model
from pyvw_cli.options.declared import Options


def hash_name(options: Options, name: str, seed: int) -> int:
    """As the parser does."""
    text = name.encode(errors="surrogateescape")
    if options.hash != "all":
        text = text.strip(bytes(range(ord(" ") + 1)))
        if text.isdigit() or not text:
            return (seed + int(text or 0)) & 0xFFFFFFFF
    return mmh3.hash(text, seed & 0xFFFFFFFF, signed=False)


def get_weight(model: Model, index: int, field: int) -> float:
    """With the penalties that are still due."""
    table, shared = model.table, model.shared
    row, slot = divmod(index % (1 << model.options.bit_precision), 1 << table.width_bits)
    if slot >= table.width:  # vw rounds a row up
        return 0.0
    value = table.weights[
        _place(model, table.directory[row] if table.directory else row, slot, field)
    ]
    if field:
        return value
    return math.copysign(max(abs(value) - shared.gravity, 0), value) * shared.contraction


def set_weight(model: Model, index: int, field: int, value: float) -> None:
    if index % (1 << model.table.width_bits) >= model.table.width:
        return  # no score reads it
    if not abs(value) < 3.4e38:
        raise ValueError(f"the weight {value} is not finite")
    model.apply_penalties()
    if field:
        model.optimizer.expect_any_state()
    row, slot = divmod(model.weights.find_cell(index % (1 << 62)), model.table.width)
    model.table.weights[_place(model, row, slot, field)] = value


def _place(model: Model, row: int, slot: int, field: int) -> int:
    table = model.table
    if not 0 <= field < table.slot_size:
        raise IndexError(f"the offset must be below {table.slot_size}")
    return row * table.row_size + slot * table.slot_step + field * table.field_step

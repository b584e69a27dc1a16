"""Frees the low bits of features' hashes, for a layer that puts its own weights side by side."""

from pyvw_kernels.lang.core import export
from pyvw_kernels.lang.lanes import LANES, load_integers
from pyvw_kernels.lang.vectors import store
from pyvw_kernels.records.features import Features


@export
def clear_low_bits(features: Features, bits: int) -> None:
    for at in range(0, features.starts[features.count], LANES):
        store(features.hashes, at, load_integers(features.hashes, at) & -1 << bits)

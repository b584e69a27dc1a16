"""The inner loop of LSA."""

from pyvw_kernels.lang.core import export
from pyvw_kernels.lang.vectors import loader, prefetch, splatter, store
from pyvw_kernels.memory import F32, U32, Span
from pyvw_kernels.records.cells import PANEL

_load = loader(F32, PANEL)
_splat = splatter(F32, PANEL)


@export
def apply(lengths: Span[U32], terms: Span[U32], panel: Span[F32], product: Span[F32]) -> None:
    """Add XᵀX times the panel to the product. Each row of X has ones at its `lengths` terms."""
    start = 0
    for row in range(len(lengths)):
        end = start + lengths[row]
        projection = _splat(0.0)
        for at in range(start, end):
            ahead = terms[min(at + 32, len(terms) - 1)] * PANEL
            for line in (0, 16):
                prefetch(panel, ahead + line)
                prefetch(product, ahead + line)
            projection += _load(panel, terms[at] * PANEL)
        for at in range(start, end):
            place = terms[at] * PANEL
            store(product, place, _load(product, place) + projection)
        start = end

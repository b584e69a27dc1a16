"""--classweight."""

from pyvw_kernels.lang.core import export
from pyvw_kernels.memory import F32, I64, Span
from pyvw_kernels.records.batch import LABELLED, Batch


@export
def weigh(labels: Span[I64], factors: Span[F32], batch: Batch, first: int, stop: int) -> None:
    """Scale the weights of the training examples in this range. `labels` ascend."""
    for index in range(first, stop):
        example = batch.examples[index]
        if example.role != LABELLED:
            continue
        label = int(min(max(example.label, -1e18), 1e18))  # vw too drops a fraction
        low, size = 0, len(labels)
        while size > 1:
            half = size >> 1
            low, size = low + half * (labels[low + half] <= label), size - half
        example.weight *= factors[low] if labels[low] == label else 1

"""NumPy's view of a kernel's memory."""

from typing import Any

import numpy as np

from pyvw_kernels.memory import Span, c_type


def as_array(span: Span[Any], count: int) -> np.ndarray:
    return np.frombuffer(span.first(count), np.dtype(c_type(span.element)))
